"""A battle at the start of a phase, as the keys of a position file."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from typing import Any

from wartable.doubles import RULESET
from wartable.doubles.battle import Battle
from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Army
from wartable.doubles.layouts import Layout
from wartable.doubles.soundness import MOST_SQUADS, check_army, check_content
from wartable.doubles.starting import usual_armies
from wartable.doubles.state import ROUNDS, SEATS, TEAMS, Phase, Player, State, Team
from wartable.engine.faults import require, require_within
from wartable.storage.doubles import position_forces as forces
from wartable.storage.doubles import position_places as standing
from wartable.storage.doubles import position_teams as teams
from wartable.storage.doubles.content import load_content
from wartable.storage.doubles.position_forces import Barracks, Troop
from wartable.storage.doubles.position_format import (
    MOMENTS,
    Ongoing,
    Sheet,
    SideEntry,
    TeamEntry,
    sheet_of,
)
from wartable.storage.doubles.position_units import mustered, set_out, unit_keys
from wartable.storage.files import FilePath
from wartable.storage.position_words import blamed, by_id_or_name, free_name, given, plain
from wartable.storage.validation import require_known

_USUAL = (0, 0, 1, 2)
"""Each side's army by default, among the usual ones, as in a new game."""
_RECORDS = tuple(each.name for each in fields(Ongoing) if each.name != "boons")


def read(document: Mapping[str, Any], path: FilePath, own_content: bool) -> tuple[State, Catalogue]:
    """Raises BadFile."""
    sheet = sheet_of(document, path)
    with blamed(path, ""):
        require(len(sheet.sides) <= len(SEATS), "a battle has four sides")
        require(len(sheet.teams) <= len(TEAMS), "a battle has two teams")
        most = MOST_SQUADS * len(SEATS)
        require(len(sheet.units) <= most, f"a position has at most {most} units")
    with blamed(path, "content"):
        catalogue = _widened(load_content(own_content), sheet)
    with blamed(path, "layout"):
        layout = _layout(sheet, catalogue)
    barracks, pair = Barracks(catalogue), [*sheet.teams, TeamEntry(), TeamEntry()][: len(TEAMS)]
    armies, players = list[Army](), list[Player]()
    for seat, side in zip(SEATS, [*sheet.sides, *[SideEntry()] * len(SEATS)], strict=False):
        with blamed(path, f"side {seat + 1}"):
            armies.append(_army(seat, side, catalogue, barracks))
            name = side.name or free_name(armies[-1].name, [each.name for each in players])
            players.append(Player("", name, done=side.done, pain=side.pain))
    with blamed(path, "teams"):
        mission = teams.briefed(catalogue.deck, pair)
    units, troops = mustered(sheet.units, armies, barracks, path)
    records = [Team(e.name or f"Team {n + 1}", 2 * n, 2 * n) for n, e in enumerate(pair)]
    state = State(players, records, units, mission)
    with blamed(path, ""):
        _read_moment(state, sheet)
        battle = barracks.enlisted(state, armies, troops, layout)
    set_out(battle, sheet.units, path)
    teams.take_stock(battle)
    for team, entry in enumerate(pair):
        with blamed(path, f"team {team + 1}"):
            teams.read_team(battle, team, entry)
    state.boons = sheet.ongoing.boons
    for key in _RECORDS:
        if (record := getattr(sheet.ongoing, key)) is not None:
            setattr(mission, key, record)
    with blamed(path, ""):
        RULESET.check(state, battle.content)
    return state, battle.content


def moment_word(state: State) -> str:
    between = state.phase is Phase.BETWEEN
    return next(
        word
        for word, (phase, ending) in MOMENTS.items()
        if phase is state.phase and (ending is state.ending or not between)
    )


def round_to_come(state: State) -> bool:
    """Whether `state.round` has yet to count the round that is beginning."""
    return state.phase is Phase.TURN and state.turn == state.first


def usual_army(seat: int, catalogue: Catalogue) -> Army:
    usual = usual_armies(catalogue)
    return catalogue.armies[usual[_USUAL[seat] % len(usual)]]


def _widened(catalogue: Catalogue, sheet: Sheet) -> Catalogue:
    own = {
        key: getattr(catalogue, key) | {each.id: each for each in getattr(sheet.content, key)}
        for key in ("armies", "weapons", "abilities")
    }
    catalogue = replace(catalogue, **own)
    for army in sheet.content.armies:
        check_army(army, catalogue)
    return catalogue


def _layout(sheet: Sheet, catalogue: Catalogue) -> Layout:
    if sheet.layout:
        own = sheet.areas or sheet.objectives
        require(not own, 'it has its own "areas" and "objectives", so give it or them')
        found: Layout = by_id_or_name(sheet.layout, catalogue.layouts, "layout")
        return found
    layout = standing.drawn(sheet.areas, sheet.objectives)
    check_content(Catalogue({}, {}, {}, {layout.id: layout}, catalogue.deck))
    return layout


def _army(seat: int, side: SideEntry, catalogue: Catalogue, barracks: Barracks) -> Army:
    require(not (side.army and side.faction), 'give either "army" or "faction"')
    if side.faction:
        return barracks.bare_army(side.faction)
    if side.army:
        found: Army = by_id_or_name(side.army, catalogue.armies, "army")
        return found
    return usual_army(seat, catalogue)


def _read_moment(state: State, sheet: Sheet) -> None:
    require_within("last_round", sheet.last_round, 1, ROUNDS)
    require_within("round", sheet.round, 1, sheet.last_round)
    require_known(sheet.phase, MOMENTS, "phase")
    state.phase, state.ending = MOMENTS[sheet.phase]
    state.attacker, state.first = sheet.attacker - 1, sheet.first - 1
    state.turn = (sheet.turn or sheet.first) - 1
    state.picking = sheet.picking - 1 if sheet.picking else state.turn
    state.round, state.last_round = sheet.round - round_to_come(state), sheet.last_round


def write(state: State, content: Catalogue) -> dict[str, Any]:
    """Only what differs from the defaults. The battle's set-up must be over."""
    battle, shipped = Battle(state, content, []), load_content(False)
    sides, kinds, own = [], dict[str, dict[str, Any]](), list[Army]()
    for seat, player in enumerate(state.players):
        troops = {e.id: forces.troop_of(battle, e) for e in state.units if e.seat == seat}
        source, spelt = _spelt(battle.army(seat), troops, shipped)
        own += [battle.army(seat)] * (source.get("army") == player.army)
        kinds |= spelt
        keys = {"name": player.name, **source, "pain": player.pain, "done": player.done}
        sides.append(given(keys, SideEntry()))
    units = [{"side": e.seat + 1} | kinds[e.id] | unit_keys(battle, e) for e in state.units]
    moment = {
        "round": state.round + round_to_come(state),
        "last_round": state.last_round,
        "phase": moment_word(state),
        "first": state.first + 1,
        "turn": None if state.turn == state.first else state.turn + 1,
        "picking": None if state.picking == state.turn else state.picking + 1,
        "attacker": state.attacker + 1,
        **standing.layout_keys(battle.layout),
        "teams": [teams.team_keys(battle, team) for team in TEAMS],
    }
    ongoing = {key: getattr(state.mission, key) for key in _RECORDS} | {"boons": state.boons}
    ongoing = {key: _table(each) for key, each in ongoing.items() if each or key == "footings"}
    if state.mission.footings == teams.footings(battle):
        del ongoing["footings"]
    rest = {"sides": sides, "units": units, "ongoing": ongoing}
    rest["content"] = _own_content(own, content, shipped)
    return given(moment, Sheet()) | {key: each for key, each in rest.items() if each}


def _spelt(
    army: Army, troops: dict[str, Troop], shipped: Catalogue
) -> tuple[dict[str, str], dict[str, dict[str, Any]]]:
    """The keys that say what a side's army is, and what each of its units is."""
    barracks = Barracks(shipped)
    sources = [({"army": each.id}, each) for each in shipped.armies.values()]
    with suppress(ValueError):
        sources.append(({"faction": forces.codex_of(army).id}, barracks.bare_army(army.faction)))
    for keys, source in sorted(sources, key=lambda each: each[1].name != army.name):
        if _rules(source) == _rules(army):
            spelt = {id_: _kind(each, source, barracks) for id_, each in troops.items()}
            if all(spelt.values()):
                return keys, spelt
    return {"army": army.id}, {id_: _kind(each, army, barracks) for id_, each in troops.items()}


def _rules(army: Army) -> tuple[object, ...]:
    return army.faction, army.faction_keywords, army.abilities


def _kind(troop: Troop, army: Army, barracks: Barracks) -> dict[str, Any]:
    """Empty if it is neither standard nor in the army's list."""
    size, leaders = forces.size_of(troop[0]), [each.sheet for each in troop[1:]]
    with suppress(ValueError):
        if len(leaders) <= 2 and forces.alike(
            troop, barracks.troop(army, troop[0].sheet, size, leaders)
        ):
            keys = {"type": troop[0].sheet, "size": size, "leaders": leaders}
            return {key: each for key, each in keys.items() if each}
    listed = forces.troops_of(army).items()
    return next(({"squad": n + 1} for n, each in listed if forces.alike(troop, each)), {})


def _own_content(armies: Sequence[Army], content: Catalogue, shipped: Catalogue) -> dict[str, Any]:
    if not armies:
        return {}
    shelves = {
        key: [e for id_, e in getattr(content, key).items() if e != getattr(shipped, key).get(id_)]
        for key in ("weapons", "abilities")
    }
    return {key: _table(each) for key, each in ({"armies": armies} | shelves).items() if each}


def _table(value: Any) -> Any:
    """As TOML can hold it: a record is a table, without what is None."""
    names = [each.name for each in fields(value)] if is_dataclass(value) else None
    if names := names or getattr(value, "_fields", None):
        return {key: _table(each) for key in names if (each := getattr(value, key)) is not None}
    return [_table(each) for each in value] if isinstance(value, tuple | list) else plain(value)
