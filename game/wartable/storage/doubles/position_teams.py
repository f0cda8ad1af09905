"""A position's teams, their cards and their scores, to and from their keys."""

from collections.abc import Iterable, Sequence
from typing import Any

from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import briefing, control
from wartable.doubles.mission.cards import Deck
from wartable.doubles.mission.record import Award, Footing, Marker, Mission, Plan, Source
from wartable.doubles.mission.score import BATTLE_CAP, ROUND_CAP, room
from wartable.doubles.state import ROUNDS, seats_of
from wartable.engine.faults import require, require_within
from wartable.storage.doubles.position_format import MarkerEntry, ScoreEntry, TeamEntry
from wartable.storage.doubles.position_units import unit_named
from wartable.storage.position_words import by_id_or_name, given

MOST_CP = 99


def briefed(deck: Deck, teams: Sequence[TeamEntry]) -> Mission:
    ids = [by_id_or_name(each.disposition, deck.dispositions, "Disposition").id for each in teams]
    cards = [e.primary and by_id_or_name(e.primary, deck.primaries, "primary").id for e in teams]
    return briefing.brief(deck, ids, cards)


def deal(deck: Deck, plan: Plan) -> None:
    """Its deck is every secondary that is nowhere else."""
    gone = {*plan.hand, *plan.achieved, *plan.discarded}
    plan.deck = () if plan.fixed else tuple(e for e in deck.secondaries if e not in gone)


def head_start(team: int, card: str, points: int) -> tuple[Award, ...]:
    """Primary VP from before the position, in as few rounds as the cap allows."""
    shares = (min(ROUND_CAP, left) for left in range(points, 0, -ROUND_CAP))
    return tuple(Award(team, n, "primary", card, vp, vp) for n, vp in enumerate(shares, 1))


def take_stock(battle: Battle) -> None:
    """As if the turn had begun with everything where it stands."""
    mission = battle.state.mission
    control.settle(Battle(battle.state, battle.content, []))
    mission.held_before, mission.footings = mission.holders.copy(), footings(battle)


def footings(battle: Battle) -> tuple[Footing, ...]:
    ground = survey(battle)
    found = (Footing(e.id, ground.areas(e), ground.objectives(e)) for e in battle.units())
    return tuple(each for each in found if each.areas or each.objectives)


def read_team(battle: Battle, team: int, entry: TeamEntry) -> None:
    """After `take_stock`. Raises ValueError."""
    deck, record = battle.content.deck, battle.teams[team]
    plan = battle.state.mission.plans[team]
    require_within("cp", entry.cp, 0, MOST_CP)
    first, second = seats_of(team)
    require_within("captain", entry.captain, first + 1, second + 1)
    record.captain = record.lead = entry.captain - 1 if entry.captain else first
    record.cp, record.extra_cp_round = entry.cp, entry.extra_cp_round
    plan.hand, plan.achieved, plan.discarded = (
        tuple(by_id_or_name(each, deck.secondaries, "secondary").id for each in cards)
        for cards in (entry.hand, entry.achieved, entry.discarded)
    )
    plan.fixed, plan.swapped = entry.fixed, entry.swapped
    for card in map(deck.card, plan.hand if plan.fixed else ()):
        require(card.can_be_fixed, f"{card.name} cannot be a Fixed card")
    deal(deck, plan)
    plan.beacon = entry.beacon and unit_named(battle, entry.beacon).id
    plan.condemned, plan.consecrators = (
        tuple(unit_named(battle, each).id for each in names)
        for names in (entry.condemned, entry.consecrators)
    )
    plan.tempting = None if entry.tempting is None else _objective(battle, entry.tempting)
    plan.guards = tuple((_objective(battle, n), unit_named(battle, e).id) for n, e in entry.guards)
    _read_scores(battle, team, entry)
    _read_ground(battle, team, entry)


def _objective(battle: Battle, number: int) -> int:
    require(1 <= number <= len(battle.layout.objectives), f"there is no objective {number}")
    return number - 1


def _read_scores(battle: Battle, team: int, entry: TeamEntry) -> None:
    state, deck = battle.state, battle.content.deck
    primary = state.mission.plans[team].primary
    require_within("points", entry.points, 0, BATTLE_CAP)
    state.mission.awards += head_start(team, primary, entry.points)
    for each in entry.scores:
        card = each.card and by_id_or_name(each.card, deck.secondaries, "secondary").id
        source: Source = "secondary" if card else "primary"
        require_within("round", each.round, 0, ROUNDS)
        require_within("points", each.points, 0, room(state, team, source, each.round, card)[0])
        award = Award(team, each.round, source, card or primary, each.points, each.points)
        state.mission.awards += (award,)


def _read_ground(battle: Battle, team: int, entry: TeamEntry) -> None:
    mission = battle.state.mission

    def with_only(holders: dict[int, int], numbers: Iterable[int]) -> dict[int, int]:
        theirs = {key: each for key, each in holders.items() if each != team}
        return theirs | {_objective(battle, each): team for each in numbers}

    if entry.holds is not None:
        mission.holders = with_only(mission.holders, entry.holds)
    mission.holders |= with_only({}, entry.secured)
    mission.secured += tuple(each - 1 for each in entry.secured)
    held = _numbers(mission.holders, team) if entry.held is None else entry.held
    mission.held_before = with_only(mission.held_before, held)
    for each in entry.markers:
        places = (None if number is None else number - 1 for number in (each.objective, each.area))
        mission.markers += (Marker(team, each.status, *places),)


def _numbers(holders: dict[int, int], team: int) -> list[int]:
    return sorted(key + 1 for key, each in holders.items() if each == team)


def _from_one(place: int | None) -> int | None:
    return None if place is None else place + 1


def team_keys(battle: Battle, team: int) -> dict[str, Any]:
    mission, record = battle.state.mission, battle.teams[team]
    plan, holds = mission.plans[team], _numbers(mission.holders, team)
    held = _numbers(mission.held_before, team)
    scores = [
        {"points": e.vp, "card": e.card if e.source == "secondary" else None, "round": e.round}
        for e in mission.awards
        if e.team == team and e.source != "paint"
    ]
    markers = [
        {"status": e.status, "objective": _from_one(e.objective), "area": _from_one(e.area)}
        for e in mission.markers
        if e.team == team
    ]
    cards = ("disposition", "primary", "hand", "achieved", "discarded", "fixed", "swapped")
    keys = {
        "name": record.name,
        "captain": record.captain + 1 if record.captain % 2 else None,
        "cp": record.cp,
        "extra_cp_round": record.extra_cp_round,
        **{key: getattr(plan, key) for key in (*cards, "beacon", "condemned", "consecrators")},
        "holds": holds,
        "held": None if held == holds else held,
        "secured": [each + 1 for each in mission.secured if each + 1 in holds],
        "tempting": _from_one(plan.tempting),
        "guards": [(objective + 1, unit) for objective, unit in plan.guards],
        "scores": [given(each, ScoreEntry(-1, "", -1)) for each in scores],
        "markers": [given(each, MarkerEntry("?")) for each in markers],
    }
    return given(keys, TeamEntry())
