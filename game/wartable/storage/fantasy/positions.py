"""A battle at the start of a phase, as the keys of a position file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from wartable.engine.faults import require, require_within
from wartable.fantasy import RULESET, soundness
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Army, Battlefield, Catalogue, Muster, Obstacle
from wartable.fantasy.integrity import MOST_UNITS
from wartable.fantasy.mustering import narrowed
from wartable.fantasy.state import (
    ROUNDS,
    SEATS,
    Deed,
    Enchantment,
    Phase,
    Player,
    Score,
    State,
)
from wartable.geometry.plane import Point
from wartable.storage.fantasy.battlefields import KINDS
from wartable.storage.fantasy.content import load_content
from wartable.storage.fantasy.position_format import (
    DeedEntry,
    ObstacleEntry,
    OwnContent,
    ScoreEntry,
    Sheet,
    SideEntry,
    SpellEntry,
    sheet_of,
)
from wartable.storage.fantasy.position_units import mustered, set_out, unit_keys, unit_named
from wartable.storage.files import FilePath
from wartable.storage.position_words import blamed, by_id_or_name, free_name, given
from wartable.storage.validation import require_known

OPEN_FIELD = Battlefield("open-field", "Open field", (), ())
"""A position's own obstacles and markers are put on this."""

_SHELVES = tuple(each.name for each in fields(OwnContent))
_EDGES = ("south", "north")
_FACTIONS = ("kingdom", "orcs")
"""Of a side that has no units."""
_EARLIER = "Scored earlier"


def read(document: Mapping[str, Any], path: FilePath, own_content: bool) -> tuple[State, Catalogue]:
    """Raises BadFile."""
    sheet = sheet_of(document, path)
    own = {key: getattr(sheet.content, key) for key in _SHELVES}
    catalogue = widened(load_content(own_content), own)
    with blamed(path, "content"):
        RULESET.check(*_empty(catalogue))
    with blamed(path, ""):
        require(len(sheet.sides) <= len(SEATS), "a battle has two sides")
        most = MOST_UNITS * len(SEATS)
        require(len(sheet.units) <= most, f"a position has at most {most} units")
    with blamed(path, "battlefield"):
        field = _battlefield(sheet, catalogue)
    catalogue = widened(catalogue, {"battlefields": [field]})
    sides = [*sheet.sides, SideEntry(), SideEntry()][: len(SEATS)]
    state = State([], mustered(sheet.units, catalogue, path), field.id)
    factions = []
    for seat, side in enumerate(sides):
        with blamed(path, f"side {seat + 1}"):
            factions.append(_faction(state, seat, side, catalogue))
            name = catalogue.factions[factions[-1]].name
            name = side.name or free_name(name, [each.name for each in state.players])
            state.players.append(Player("", name, (), edge=_edge(sides, seat)))
    battle = Battle(state, enlisted(state, catalogue, factions), [])
    set_out(battle, sheet.units, path)
    state.control = (None,) * len(field.markers)
    for seat, side in enumerate(sides):
        with blamed(path, f"side {seat + 1}"):
            _read_side(battle, seat, side)
    for entry in sheet.spells:
        with blamed(path, f'spell "{entry.spell}"'):
            state.spells += (_enchantment(battle, entry),)
    with blamed(path, ""):
        _read_moment(battle, sheet)
        RULESET.check(state, battle.content)
    return state, battle.content


def widened(catalogue: Catalogue, own: Mapping[str, Iterable[Any]]) -> Catalogue:
    """With more on some of its shelves."""
    shelves = {
        key: getattr(catalogue, key) | {each.id: each for each in items}
        for key, items in own.items()
    }
    return replace(catalogue, **shelves)


def enlisted(state: State, catalogue: Catalogue, factions: Sequence[str]) -> Catalogue:
    """The content that a state needs. Each player is given an army of the units that it has."""
    armies = []
    for seat, player in enumerate(state.players):
        player.army = f"side-{seat + 1}"
        units = tuple(Muster(each.type, each.size) for each in state.units if each.seat == seat)
        armies.append(Army(player.army, player.name, factions[seat], units))
    content = narrowed(catalogue, armies, state.battlefield)
    return widened(content, {"factions": [catalogue.factions[each] for each in factions]})


def head_start(points: int) -> tuple[Score, ...]:
    """Points that were scored before the position."""
    return (Score(points, "", _EARLIER, 0),) if points else ()


def deal(content: Catalogue, player: Player) -> None:
    """Its deck is every quest that is nowhere else."""
    gone = {*player.hand, *player.discarded, *(each.quest for each in player.scores)}
    player.deck = tuple(each for each in content.quests if each not in gone)


def _empty(catalogue: Catalogue) -> tuple[State, Catalogue]:
    """A battle that can be at fault only in its content."""
    players = [Player("", "", (), edge=edge) for edge in _EDGES]
    content = widened(catalogue, {"battlefields": [OPEN_FIELD]})
    content = replace(content, armies={"": Army("", "", "", ())})
    return State(players, [], OPEN_FIELD.id), content


def _battlefield(sheet: Sheet, catalogue: Catalogue) -> Battlefield:
    if sheet.battlefield:
        drawn = sheet.obstacles or sheet.markers
        require(not drawn, 'it has its own "obstacles" and "markers", so give it or them')
        found: Battlefield = by_id_or_name(sheet.battlefield, catalogue.battlefields, "battlefield")
        return found
    obstacles, markers = map(_obstacle, sheet.obstacles), (Point(*e) for e in sheet.markers)
    field = replace(OPEN_FIELD, obstacles=tuple(obstacles), markers=tuple(markers))
    soundness.check_battlefield(field)
    return field


def _obstacle(entry: ObstacleEntry) -> Obstacle:
    require_known(entry.kind, KINDS, "kind of obstacle")
    corners = entry.outline
    if len(corners) == 2:
        (left, top), (right, bottom) = corners
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return Obstacle(entry.kind, tuple(Point(*each) for each in corners))


def _faction(state: State, seat: int, side: SideEntry, catalogue: Catalogue) -> str:
    if side.faction:
        id_: str = by_id_or_name(side.faction, catalogue.factions, "faction").id
        return id_
    own = (catalogue.units[each.type].faction for each in state.units if each.seat == seat)
    return next(own, _FACTIONS[seat])


def _edge(sides: Sequence[SideEntry], seat: int) -> str:
    other = sides[1 - seat].edge
    return sides[seat].edge or (_EDGES[1 - _EDGES.index(other)] if other else _EDGES[seat])


def _read_side(battle: Battle, seat: int, side: SideEntry) -> None:
    def quest(word: str) -> str:
        id_: str = by_id_or_name(word, battle.content.quests, "quest").id
        return id_

    state, player = battle.state, battle.players[seat]
    player.hand, player.discarded = tuple(map(quest, side.hand)), tuple(map(quest, side.discarded))
    scores = (Score(e.points, quest(e.quest), e.condition, e.round) for e in side.scores)
    player.scores, player.owed = (*head_start(side.points), *scores), side.owed
    deal(battle.content, player)
    player.deeds = tuple(
        Deed(each.kind, unit_named(battle, each.unit).id, each.how, each.number)
        for each in side.deeds
    )
    for number in side.holds:
        require(1 <= number <= len(state.control), f"there is no marker {number}")
        require(state.control[number - 1] is None, f"marker {number} is held twice")
        state.control = (*state.control[: number - 1], seat, *state.control[number:])


def _enchantment(battle: Battle, entry: SpellEntry) -> Enchantment:
    caster = unit_named(battle, entry.caster)
    known = {id_: battle.content.spells[id_] for id_ in battle.type(caster).spells}
    spell = by_id_or_name(entry.spell, known, f"spell of {caster.name} called")
    on = entry.on or caster.name * (spell.target == "self")
    key = "at" if spell.target == "point" else "on"
    require(entry.at if key == "at" else on, f'the key "{key}" is missing')
    target, at = on and unit_named(battle, on).id, entry.at and Point(*entry.at)
    return Enchantment(spell.id, caster.id, target, at, entry.challenged)


def _read_moment(battle: Battle, sheet: Sheet) -> None:
    state = battle.state
    require_within("last_round", sheet.last_round, 1, ROUNDS)
    require_within("round", sheet.round, 1, sheet.last_round)
    state.phase, state.last_round = Phase(sheet.phase), sheet.last_round
    state.round = sheet.round - (state.phase is Phase.ROUND)
    state.first = state.roll_off_winner = sheet.first - 1
    state.turn = (sheet.turn or sheet.first) - 1
    spells = battle.content.spells
    state.attempted = tuple(by_id_or_name(e, spells, "spell").name for e in sheet.attempted)


def write(state: State, content: Catalogue) -> dict[str, Any]:
    """Only what differs from the defaults. The battle's set-up must be over."""
    battle, shipped = Battle(state, content, []), load_content(False)
    field, drawn = battle.battlefield, state.battlefield == OPEN_FIELD.id
    keys = {
        "round": state.round + (state.phase is Phase.ROUND),
        "last_round": state.last_round,
        "phase": state.phase,
        "first": state.first + 1,
        "turn": None if state.turn == state.first else state.turn + 1,
        "attempted": state.attempted,
        "battlefield": None if drawn else field.id,
        "markers": field.markers if drawn else None,
        "obstacles": [{"kind": e.kind, "outline": e.outline} for e in field.obstacles if drawn],
        "sides": [_side_keys(battle, seat) for seat in SEATS],
        "units": [unit_keys(battle, each) for each in state.units],
        "spells": [_spell_keys(battle, each) for each in state.spells],
    }
    return given(keys, Sheet()) | _own_content(content, shipped)


def _side_keys(battle: Battle, seat: int) -> dict[str, Any]:
    player = battle.players[seat]
    faction = battle.content.armies[player.army].faction
    usual = _faction(battle.state, seat, SideEntry(), battle.content)
    deeds = (each._asdict() | {"unit": battle.unit[each.unit].name} for each in player.deeds)
    keys = {
        "name": player.name,
        "faction": None if faction == usual else faction,
        "edge": player.edge,
        "hand": player.hand,
        "discarded": player.discarded,
        "owed": player.owed,
        "points": sum(each.points for each in player.scores if not each.quest),
        "holds": [n for n, holder in enumerate(battle.state.control, 1) if holder == seat],
        "scores": [given(e._asdict(), ScoreEntry(-1, "")) for e in player.scores if e.quest],
        "deeds": [given(each, DeedEntry("", "")) for each in deeds],
    }
    return given(keys, SideEntry())


def _spell_keys(battle: Battle, cast: Enchantment) -> dict[str, Any]:
    keys = {
        "spell": cast.spell,
        "caster": battle.unit[cast.caster].name,
        "on": cast.target and battle.unit[cast.target].name,
        "at": cast.at,
        "challenged": cast.challenged,
    }
    return given(keys, SpellEntry("", ""))


def _own_content(content: Catalogue, shipped: Catalogue) -> dict[str, Any]:
    shelves: dict[str, Any] = {
        key: tuple(
            each
            for id_, each in getattr(content, key).items()
            if each != getattr(shipped, key).get(id_) and id_ != OPEN_FIELD.id
        )
        for key in _SHELVES
    }
    if not any(shelves.values()):
        return {}
    from pydantic import TypeAdapter

    adapter = TypeAdapter(OwnContent)
    return {
        "content": adapter.dump_python(OwnContent(**shelves), mode="json", exclude_defaults=True)
    }
