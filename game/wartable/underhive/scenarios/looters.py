"""Looters: four caskets to be carried off one edge, before the whole gang turns out."""

from wartable.engine.requests import Flow, Interlude
from wartable.geometry.plane import Disc, Point
from wartable.underhive import pieces
from wartable.underhive.battle import Battle
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.deployment import set_up_gang
from wartable.underhive.scenarios.exits import at_exit, offer_exits, way_out
from wartable.underhive.scenarios.placement import blank, place_marker, unasked
from wartable.underhive.scenarios.reinforcements import (
    reinforce_at_random,
    reserves,
    still_to_come,
)
from wartable.underhive.scenarios.scoring import declare, tally
from wartable.underhive.scenarios.standard import Area, Mark, Standard, sides
from wartable.underhive.scenarios.survey import Plan, against
from wartable.underhive.scenarios.zones import OPPOSITE, Zone
from wartable.underhive.state import Fighter
from wartable.underhive.terrain import Kind, Marker, marker_radius

CASKETS = 4
_RULE = "scenario.looters"
_DEPLOYMENT, _CLAIM = f"{_RULE}.deployment", f"{_RULE}.claim"
_GUARD_POST, _ENTRY_DEPTH = 3.0, 6.0
_A_STRIDE = 4


@scenario("looters")
class Looters(Standard):
    has_sides = places_caskets = True
    settles = ("edges",)

    def deploy(self, battle: Battle) -> Flow[dict[int, Zone]]:
        (attacker, defender), floor = sides(battle), battle.field.floor
        casket, anywhere = blank(Kind.CASKET), Zone(_DEPLOYMENT, "anywhere")
        plan = Plan(elbow_room=4)
        for _ in range(CASKETS):
            if placed := (yield from place_marker(battle, defender, casket, anywhere, plan)):
                battle.state.mission.caskets += (placed.id,)
        _count(battle, 0)
        stores = [Disc(each.at, marker_radius(each.kind)) for each in loot(battle)]
        goals = tuple([each.centre for each in stores])
        guards = zones.beside(battle, _DEPLOYMENT, stores, _GUARD_POST, "a casket")
        yield from set_up_gang(battle, defender, guards, Plan(goals))

        edge = yield from _name_edge(battle, goals)
        limit = zones.near_edge(floor, edge, _ENTRY_DEPTH)
        strip = zones.strip(floor, edge, _ENTRY_DEPTH)
        entry = Zone(_DEPLOYMENT, limit.demand, (limit,), guide=lambda: (strip,))
        yield from set_up_gang(
            battle, attacker, entry, against(battle, attacker, 0)._replace(goals=goals)
        )
        return {attacker: entry, defender: guards}

    def adopt(self, battle: Battle) -> None:
        mission = battle.state.mission
        others = [e.id for e in battle.field.all(Kind.CASKET) if e.id not in mission.caskets]
        mission.caskets += tuple(others[: max(0, CASKETS - mission.claimed - len(loot(battle)))])

    def opened(self, battle: Battle, fighter: Fighter, casket: Marker) -> None:
        if casket.kind is Kind.EMPTY:
            battle.state.mission.duds += (casket.id,)

    def is_portable(self, battle: Battle, marker: Marker) -> bool:
        return super().is_portable(battle, marker) or marker.id in battle.state.mission.duds

    def closing(self, battle: Battle) -> Flow[None]:
        attacker, mission = sides(battle)[0], battle.state.mission
        for casket in [] if battle.players[attacker].bottled else loot(battle):
            if is_at_the_edge(battle, casket.at):
                pieces.remove(battle, casket, _CLAIM, "A casket is carried off")
                _count(battle, min(CASKETS, mission.claimed + 1))
                battle.note("score", _CLAIM, attacker, _claimed(battle), points=1)
        yield from offer_exits(battle, attacker, escape_edge(battle))

    def reinforce(self, battle: Battle) -> Interlude:
        return reinforce_at_random(battle, [sides(battle)[1]], battle.state.round)

    def progress(self, battle: Battle) -> int:
        """It changes as the loot is carried towards the edge."""
        floor, edge = battle.field.floor, escape_edge(battle)
        haul = sum([int(zones.depth(floor, edge, each.at) / _A_STRIDE) for each in loot(battle)])
        return haul + len(loot(battle)) + len(reserves(battle, sides(battle)[1]))

    def finish(self, battle: Battle) -> Interlude:
        attacker, defender = sides(battle)
        winner = attacker if 2 * battle.state.mission.claimed > CASKETS else defender
        declare(battle, winner, f"{battle.players[winner].name} win: {_claimed(battle)}.", _RULE)
        return ()

    def conceded(self, battle: Battle, seat: int) -> None:
        if seat == battle.defender:
            _count(battle, CASKETS)

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        attacker, defender = sides(battle)
        terms = "Loot within 1″ of the escape edge is claimed in the End phase"
        if battle.players[attacker].bottled:
            terms = "The looters have bottled out, and can claim no more"
        return [_claimed(battle), terms, still_to_come(battle, defender)]

    def areas(self, battle: Battle) -> list[Area]:
        if not battle.state.mission.edges:
            return []
        return way_out(battle, sides(battle)[0], escape_edge(battle), "Escape edge")

    def marks(self, battle: Battle, seat: int | None) -> list[Mark]:
        return [Mark(each.id, "Loot") for each in loot(battle)]


def loot(battle: Battle) -> list[Marker]:
    """What is on the table and can still be claimed."""
    ours = [
        each for each in battle.state.terrain.markers if each.id in battle.state.mission.caskets
    ]
    return [each for each in ours if battle.rules.is_portable(battle, each)]


def escape_edge(battle: Battle) -> str:
    return battle.state.mission.edges[sides(battle)[0]]


def is_at_the_edge(battle: Battle, at: Point) -> bool:
    """Whether a casket that lay at this point could be claimed."""
    return at_exit(battle.field.floor, Disc(at, marker_radius(Kind.CASKET)), escape_edge(battle))


def _claimed(battle: Battle) -> str:
    return f"{battle.state.mission.claimed} of {CASKETS} caskets claimed"


def _count(battle: Battle, claimed: int) -> None:
    attacker, defender = sides(battle)
    battle.state.mission.claimed = claimed
    tally(battle, attacker, claimed, "Casket claimed", _CLAIM)
    tally(battle, defender, CASKETS - claimed, "Casket not claimed", _CLAIM)


def _name_edge(battle: Battle, caskets: tuple[Point, ...]) -> Flow[str]:
    attacker, floor = sides(battle)[0], battle.field.floor
    nearest_first = sorted(
        OPPOSITE, key=lambda edge: sum([zones.depth(floor, edge, at) for at in caskets])
    )
    edge = nearest_first[0]
    if not unasked(battle):
        prompt = "Name your escape edge. You set up beside it, and must bring the loot to it."
        edge = yield from battle.pick(
            *(attacker, "escape", _DEPLOYMENT, prompt),
            {edge: edge.capitalize() for edge in nearest_first},
            zones={edge: (zones.strip(floor, edge, _ENTRY_DEPTH),) for edge in nearest_first},
        )
    battle.state.mission.edges = zones.facing_edges(attacker, edge)
    title = f"{battle.players[attacker].name} will escape by the {edge} edge"
    battle.note("edge", _DEPLOYMENT, attacker, title, edge=edge)
    return edge
