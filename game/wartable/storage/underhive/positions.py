"""A battle at the start of a phase, as the keys of a position file."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

from wartable.engine.faults import require, require_within
from wartable.storage.files import FilePath
from wartable.storage.position_words import blamed, given, named, spelling
from wartable.storage.underhive.content import load_content
from wartable.storage.underhive.position_fighters import (
    boon_keys,
    fighter_keys,
    fighter_named,
    read_boons,
    read_fighters,
    word_for,
)
from wartable.storage.underhive.position_format import (
    MissionEntry,
    OwnContent,
    Sheet,
    SideEntry,
    sheet_of,
)
from wartable.storage.underhive.position_gangs import (
    card_keys,
    gang_keys,
    read_gangs,
    shipped_as,
    sides_of,
)
from wartable.storage.underhive.position_terrain import is_drawn, read_terrain, terrain_keys
from wartable.underhive import RULESET
from wartable.underhive.battle import Battle
from wartable.underhive.content import Catalogue
from wartable.underhive.mission import FIGHTER_LISTS, Mission
from wartable.underhive.scenarios.standard import rules_of
from wartable.underhive.scenarios.the_marauders import PURPOSES
from wartable.underhive.state import SEATS, Phase, Score, State
from wartable.underhive.tactics.deck import deck

_SHELVES = ("weapons", "perks", "tactics", "scenarios", "tiles")
_NOBODY = "nobody"
_HEAD_START = ("Scored earlier", "underhive.round.phases")


def read(document: Mapping[str, Any], path: FilePath, own_content: bool) -> tuple[State, Catalogue]:
    """Raises BadFile."""
    sheet = sheet_of(document, path)
    own = {key: getattr(sheet.content, key) for key in _SHELVES}
    catalogue = widened(load_content(own_content), own, sheet.content.houses)
    with blamed(path, "scenario"):
        known = {each.name: each for each in catalogue.scenarios.values()} | catalogue.scenarios
        scenario = named(sheet.scenario, known, "scenario")
    gangs, entries = read_gangs(sheet, catalogue, path)
    with blamed(path, ""):
        state, content = RULESET.start(catalogue, gangs=gangs, scenario=scenario.id)
        RULESET.check(state, content)
    state.terrain, faces = read_terrain(sheet, catalogue, path)
    state.battlefield, state.tile_count = "map", len(state.terrain.tiles)
    battle = Battle(state, replace(content, tiles=faces), [])
    read_fighters(battle, entries, path)
    for seat, side in enumerate(sides_of(sheet, path)):
        with blamed(path, f"side {seat + 1}"):
            _read_side(battle, seat, side)
    with blamed(path, "mission"):
        _read_mission(battle, sheet.mission)
    with blamed(path, ""):
        _read_moment(battle, sheet)
        rules_of(battle).adopt(battle)
        RULESET.check(state, battle.content)
    return state, battle.content


def widened(
    catalogue: Catalogue, own: Mapping[str, Iterable[Any]], houses: Iterable[str]
) -> Catalogue:
    """With more on some of its shelves. A House that it lacks has the first one's recruits."""
    shelves = {
        key: getattr(catalogue, key) | {each.id: each for each in items}
        for key, items in own.items()
    }
    first = next(iter(load_content(False).houses.values()))
    stand_ins = {id_: replace(first, id=id_, name=id_.title()) for id_ in houses}
    return replace(catalogue, **shelves, houses=catalogue.houses | stand_ins)


def head_start(points: int) -> tuple[Score, ...]:
    """Points that were scored before the position."""
    return (Score(points, *_HEAD_START),) if points else ()


def complete_mission(battle: Battle) -> None:
    """Fill in what the scenario cannot be played without."""
    mission = battle.state.mission
    usual = {
        "edges": ("west", "east"),
        "homes": (0, len(battle.state.terrain.tiles) - 1),
        "purpose": next(iter(PURPOSES)),
    }
    for key in battle.rules.settles:
        setattr(mission, key, getattr(mission, key) or usual[key])


def _read_side(battle: Battle, seat: int, side: SideEntry) -> None:
    player, cards = battle.players[seat], deck(battle, seat)
    known = {battle.content.tactics[id_].name: id_ for id_ in cards} | {id_: id_ for id_ in cards}
    player.hand, player.played = (
        tuple(named(word, known, "Tactics card for this gang called") for word in words)
        for words in (side.hand, side.played)
    )
    scores = (Score(each.points, each.title, each.rule) for each in side.scores)
    player.scores = (*head_start(side.points), *scores)
    player.boons = read_boons(battle, side.boons)
    player.bottled, player.steadied = side.bottled, side.steadied


def _read_mission(battle: Battle, entry: MissionEntry) -> None:
    battle.state.mission = replace(
        Mission(**asdict(entry)),
        homes=tuple(each - 1 for each in entry.homes),
        purpose=entry.purpose and named(entry.purpose, {p: p for p in PURPOSES}, "purpose"),
        quarry=fighter_named(battle, entry.quarry),
        wrecker=fighter_named(battle, entry.wrecker),
    )
    for key in FIGHTER_LISTS:
        ids = tuple(fighter_named(battle, word) for word in getattr(entry, key))
        setattr(battle.state.mission, key, ids)
    complete_mission(battle)


def _read_moment(battle: Battle, sheet: Sheet) -> None:
    state = battle.state
    state.group = tuple(fighter_named(battle, word) for word in sheet.group if word)
    seats = {battle.fighter[id_].seat for id_ in state.group}
    require(len(seats) <= 1, 'the fighters of a "group" are of one gang')
    require(len({*state.group}) == len(state.group), 'a fighter is in the "group" twice')
    state.phase = Phase(sheet.phase or _usual_phase(state))
    require(state.group or state.phase is not Phase.ACTIVATION, 'an activation needs a "group"')
    require_within("round", sheet.round, 1, sheet.last_round or 10_000)
    state.round = sheet.round - (state.phase is Phase.PRIORITY)
    priority = _usual_priority(state) if sheet.priority is None else sheet.priority
    state.priority = priority - 1 if isinstance(priority, int) else None
    state.turn = sheet.turn - 1 if sheet.turn else _usual_turn(battle)
    sided = battle.scenario.has_attacker
    require(sided or not sheet.attacker, f'{battle.scenario.name} has no "attacker"')
    state.attacker = (sheet.attacker or 1) - 1 if sided else None
    state.drill, state.cut_short = sheet.group_actions, sheet.cut_short
    state.last_round, state.quiet_rounds = sheet.last_round, sheet.quiet_rounds
    state.toll = sheet.toll
    state.automatic, state.open_measuring = sheet.setup == "automatic", sheet.measuring == "open"


def _usual_phase(state: State) -> Phase:
    return Phase.ACTIVATION if state.group else Phase.TURN


def _usual_priority(state: State) -> int | str:
    """Nobody has it before the first round."""
    return 1 if state.round else _NOBODY


def _usual_turn(battle: Battle) -> int:
    group = battle.state.group
    return battle.fighter[group[0]].seat if group else battle.in_order[0]


def write(state: State, content: Catalogue) -> dict[str, Any]:
    """Only what differs from the defaults. The battle's set-up must be over."""
    battle, shipped = Battle(state, content, []), load_content(False)
    own = _own_content(battle, shipped)
    catalogue = widened(shipped, {key: getattr(own, key) for key in _SHELVES}, own.houses)
    gangs = [battle.gang(seat) for seat in SEATS]
    found = [shipped_as(gangs[seat], seat, shipped, gangs[1 - seat]) for seat in SEATS]
    sides = [
        gang_keys(gangs[seat], found[seat], seat, shipped) | _side_keys(battle, seat)
        for seat in SEATS
    ]
    while sides and not sides[-1]:
        sides.pop()
    fighters = []
    for fighter in state.fighters:
        card, gang = battle.card(fighter), found[fighter.seat]
        old = gang.fighters[fighter.card] if gang and fighter.card < len(gang.fighters) else None
        keys = card_keys(card, old, gangs[fighter.seat].house, catalogue)
        keys |= fighter_keys(battle, fighter)
        rivals = {spelling(each.name) for each in gangs[1 - fighter.seat].fighters}
        side = {"side": fighter.seat + 1} if not old or spelling(card.name) in rivals else {}
        if keys != {"place": "home"}:
            fighters.append({"name": card.name, **side, **keys})
    return (
        _moment_keys(battle)
        | terrain_keys(state.terrain, content, shipped)
        | {
            key: value
            for key, value in (
                ("mission", _mission_keys(battle)),
                ("sides", sides),
                ("fighters", fighters),
                ("content", _dumped(own)),
            )
            if value
        }
    )


def _own_content(battle: Battle, shipped: Catalogue) -> OwnContent:
    shelves: dict[str, Any] = {
        key: tuple(
            each
            for id_, each in getattr(battle.content, key).items()
            if each != getattr(shipped, key).get(id_)
        )
        for key in _SHELVES
        if key != "tiles" or not is_drawn(battle.state.terrain)
    }
    houses = {each.house for each in battle.content.gangs.values()} - {*shipped.houses}
    return OwnContent(**shelves, houses=tuple(sorted(houses)))


def _dumped(own: OwnContent) -> Any:
    if own == OwnContent():
        return {}
    from pydantic import TypeAdapter

    return TypeAdapter(OwnContent).dump_python(own, mode="json", exclude_defaults=True)


def _side_keys(battle: Battle, seat: int) -> dict[str, Any]:
    player = battle.players[seat]
    early = player.scores[:1] if player.scores and player.scores[0][1:] == _HEAD_START else ()
    keys = {
        "hand": player.hand,
        "played": player.played,
        "points": sum(each.points for each in early),
        "scores": [each._asdict() for each in player.scores[len(early) :]],
        "boons": boon_keys(battle, player.boons),
        "bottled": player.bottled,
        "steadied": player.steadied,
    }
    return given(keys, SideEntry())


def _mission_keys(battle: Battle) -> dict[str, Any]:
    mission = battle.state.mission
    keys: dict[str, Any] = {"homes": [n + 1 for n in mission.homes]}
    keys |= {key: word_for(battle, getattr(mission, key)) for key in ("quarry", "wrecker")}
    keys |= {key: [word_for(battle, id_) for id_ in getattr(mission, key)] for key in FIGHTER_LISTS}
    return given(asdict(mission) | keys, MissionEntry())


def _moment_keys(battle: Battle) -> dict[str, Any]:
    state = battle.state
    priority = _NOBODY if state.priority is None else state.priority + 1
    keys = {
        "scenario": state.scenario,
        "attacker": 2 if state.attacker else None,
        "round": state.round + (state.phase is Phase.PRIORITY),
        "last_round": state.last_round,
        "phase": None if state.phase is _usual_phase(state) else state.phase,
        "priority": None if priority == _usual_priority(state) else priority,
        "turn": None if state.turn == _usual_turn(battle) else state.turn + 1,
        "group": [word_for(battle, id_) for id_ in state.group],
        "group_actions": state.drill,
        "cut_short": state.cut_short,
        "quiet_rounds": state.quiet_rounds,
        "toll": state.toll,
        "setup": "automatic" if state.automatic else "full",
        "measuring": "open" if state.open_measuring else "book",
    }
    return given(keys, Sheet())
