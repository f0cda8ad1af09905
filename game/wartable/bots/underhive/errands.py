"""What each fighter is there to do, by the scenario and its side's part in it."""

from collections.abc import Callable
from math import dist
from typing import NamedTuple

from wartable.bots.underhive.ways import FAR, Way, chart_for, way_to
from wartable.geometry.plane import Disc, Point
from wartable.underhive.battle import Battle
from wartable.underhive.scenarios import looters
from wartable.underhive.scenarios.briefing import briefing
from wartable.underhive.scenarios.captives import held
from wartable.underhive.scenarios.exits import at_exit
from wartable.underhive.scenarios.forgotten_riches import holder
from wartable.underhive.scenarios.relic import intact_relics, is_defiled
from wartable.underhive.scenarios.rescue_mission import loose
from wartable.underhive.scenarios.the_marauders import MAYHEM
from wartable.underhive.scenarios.zones import depth, rim_squares
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.terrain import Kind, Marker

HUNT, QUEST, HAUL = 0.2, 0.36, 0.5
"""What an inch is worth: towards the enemy, towards a prize, and carrying one home."""
PRIZE = 14.0
"""A casket, a relic, a captive or the target."""
FOR_PRIZES = frozenset(
    {"forgotten-riches", "sneak-attack", "smash-and-grab"}
    | {"looters", "border-dispute", "sabotage", "rescue-mission"}
)
"""The scenarios in which each point is a prize."""
FLIGHT, GETTING_AWAY = 0.6, 4.0
"""What an inch towards the way out is worth, and being there."""
GUARD_POST, INTRUSION = 5.0, 16.0
"""How far a guard strays from what it guards, and how near an enemy must come to draw it out."""
CASKETS_TO_WIN, LOOT_TO_WIN, BEARERS = 3, 2, 2
FEW = 3
"""With no more enemies than this, the battle may end before the job is done."""


class Errand(NamedTuple):
    goals: tuple[Point, ...]
    pull: float = HUNT
    near: float = 0.0
    """Being any nearer than this is no better."""
    hunting: bool = False
    prizes: tuple[Marker, ...] = ()
    """What it would open, defile, wreck or set free."""
    cargo: Marker | None = None
    """The casket that it should carry home."""
    zeal: float = 1.0
    """How much harm to the enemy counts."""
    leaving: bool = False
    edge: str = ""
    """The one that it must leave by, if not any."""

    def is_away(self, battle: Battle, base: Disc) -> bool:
        return self.leaving and at_exit(battle.field.floor, base, self.edge)


def errand_for(battle: Battle, fighter: Fighter) -> Errand:
    special = _BY_SCENARIO.get(battle.scenario.rules)
    return (special and special(battle, fighter)) or _hunt(battle, fighter)


def needs_company(battle: Battle) -> bool:
    return battle.scenario.rules == "forgotten-riches"


def is_home(battle: Battle, seat: int, at: Point) -> bool:
    """Whether a casket that lay there would be the seat's."""
    if battle.scenario.rules == "looters":
        return looters.is_at_the_edge(battle, at)
    return holder(battle, at) == seat


def way_home(battle: Battle, seat: int) -> Way:
    """For a casket."""
    floor = battle.field.floor
    if battle.scenario.rules == "looters":
        exits = _exits(battle, looters.escape_edge(battle))
        return way_to(chart_for(battle, seat, laden=True), *exits)
    tile = battle.state.mission.homes[seat]
    own = [at for at in floor.open_squares if floor.tile_at(at) == tile]
    goals = [at for at in own if holder(battle, at) == seat]
    return way_to(chart_for(battle, seat, laden=True), *goals or own)


def _standing(fighters: list[Fighter]) -> list[Fighter]:
    return [each for each in fighters if each.posture is not Posture.INJURED]


def _hunt(battle: Battle, fighter: Fighter, among: list[Fighter] | None = None) -> Errand:
    enemies = among or _standing(battle.enemies(fighter)) or battle.enemies(fighter)
    return Errand(tuple([each.at for each in enemies]) or (fighter.at,), hunting=True)


def _zeal(battle: Battle, fighter: Fighter) -> float:
    """For a side that would not win if the battle ended now."""
    enemy = battle.players[1 - fighter.seat]
    few = enemy.bottled or len(_standing(battle.enemies(fighter))) <= FEW
    return 0.2 if few else 0.8


def _seize(battle: Battle, fighter: Fighter, prizes: list[Marker]) -> Errand:
    goals = tuple([each.at for each in prizes])
    return Errand(goals, QUEST, 1.5, prizes=tuple(prizes), zeal=_zeal(battle, fighter))


def _guard(battle: Battle, fighter: Fighter, prizes: list[Marker]) -> Errand:
    """Stay by the prizes, and go for whoever comes near them."""
    goals = tuple([each.at for each in prizes])
    way = way_to(chart_for(battle, 1 - fighter.seat), *goals)
    limit = INTRUSION * (1 + battle.state.quiet_rounds)
    intruders = [each for each in _standing(battle.enemies(fighter)) if way.cost(each.at) <= limit]
    return _hunt(battle, fighter, intruders) if intruders else Errand(goals, HUNT, GUARD_POST)


def _exits(battle: Battle, edge: str = "") -> tuple[Point, ...]:
    floor = battle.field.floor
    rim = rim_squares(floor)
    return tuple([at for at in rim if not edge or depth(floor, edge, at) <= 1]) or rim


def _leave(battle: Battle, edge: str = "") -> Errand:
    return Errand(_exits(battle, edge), FLIGHT, zeal=0.8, leaving=True, edge=edge)


def _haul(battle: Battle, fighter: Fighter, caskets: list[Marker], wanted: int) -> Errand | None:
    """The caskets that are quickest to bring home each get the nearest two fighters."""
    seat = fighter.seat
    home, chart = way_home(battle, seat), chart_for(battle, seat)
    afield = [e for e in caskets if not is_home(battle, seat, e.at) and home.cost(e.at) < FAR]
    free = [each for each in _standing(battle.on_table(seat)) if not each.broken]
    for casket in sorted(afield, key=lambda each: home.cost(each.at))[: max(0, wanted)]:
        way = way_to(chart, casket.at)
        free.sort(key=lambda each: way.cost(each.at))
        bearers, free = free[:BEARERS], free[BEARERS:]
        if any(each is fighter for each in bearers):
            return Errand((casket.at,), QUEST, 1.5, cargo=casket)
    return None


def _sneak_attack(battle: Battle, fighter: Fighter) -> Errand | None:
    relics = [each for each in battle.field.all(Kind.RELIC) if each.owner == battle.defender]
    if not relics or is_defiled(battle, battle.defender):
        return None
    return (_guard if fighter.seat == battle.defender else _seize)(battle, fighter, relics)


def _smash_and_grab(battle: Battle, fighter: Fighter) -> Errand | None:
    caskets = battle.field.all(Kind.CASKET)
    if not caskets or battle.state.mission.looted >= LOOT_TO_WIN:
        return None
    if fighter.seat != battle.defender:
        return _seize(battle, fighter, caskets)
    return _guard(battle, fighter, [e for e in caskets if e.contents == Kind.CACHE] or caskets)


def _forgotten_riches(battle: Battle, fighter: Fighter) -> Errand | None:
    if not battle.state.mission.homes:
        return None
    own, other = battle.players[fighter.seat].points, battle.players[1 - fighter.seat].points
    hauling = _haul(battle, fighter, battle.field.all(Kind.CASKET), CASKETS_TO_WIN - own)
    zeal = 1.0 if own > other else _zeal(battle, fighter)
    return (hauling or _hunt(battle, fighter))._replace(zeal=zeal)


def _marauders(battle: Battle, fighter: Fighter) -> Errand | None:
    """A raider who has drawn blood gets away, if the way out is near and others carry on."""
    mission = battle.state.mission
    if fighter.seat == battle.defender or mission.purpose != MAYHEM or not fighter.drew_blood:
        return None
    if not briefing(battle, fighter.seat).areas or len(_standing(battle.friends(fighter))) < FEW:
        return None
    floor, edge = battle.field.floor, mission.edges[fighter.seat]
    exits = [at for at in floor.open_squares if depth(floor, edge, at) <= 1]
    near = any(dist(fighter.at, at) <= INTRUSION for at in exits)
    return Errand(tuple(exits), QUEST, leaving=True, edge=edge) if near else None


def _looters(battle: Battle, fighter: Fighter) -> Errand | None:
    """The looters go home once they have enough, or can claim no more."""
    loot, claimed = looters.loot(battle), battle.state.mission.claimed
    if fighter.seat == battle.defender:
        return _guard(battle, fighter, loot) if loot else None
    if not battle.state.mission.edges:
        return None
    if battle.players[fighter.seat].bottled or not loot or claimed >= CASKETS_TO_WIN:
        return _leave(battle, looters.escape_edge(battle))
    hauling = _haul(battle, fighter, loot, looters.CASKETS)
    return (hauling or _hunt(battle, fighter))._replace(zeal=_zeal(battle, fighter))


def _ambush(battle: Battle, fighter: Fighter) -> Errand | None:
    return _leave(battle) if fighter.seat == battle.defender else None


def _border_dispute(battle: Battle, fighter: Fighter) -> Errand | None:
    """The nearest two go for the enemy's relic, and the nearest to their own defend it."""
    seat, chart = fighter.seat, chart_for(battle, fighter.seat)
    able = [each for each in _standing(battle.on_table(seat)) if not each.broken]

    def is_nearest(relics: list[Marker]) -> bool:
        way = way_to(chart, *[each.at for each in relics])
        nearest = sorted(able, key=lambda each: way.cost(each.at))[:BEARERS]
        return any(each is fighter for each in nearest)

    ours, theirs = intact_relics(battle, seat), intact_relics(battle, 1 - seat)
    if ours and is_nearest(ours) and (defence := _guard(battle, fighter, ours)).hunting:
        return defence
    if theirs and is_nearest(theirs):
        return _seize(battle, fighter, theirs)._replace(zeal=1.0)
    return None


def _sabotage(battle: Battle, fighter: Fighter) -> Errand | None:
    targets = battle.field.all(Kind.TARGET)
    if fighter.seat == battle.defender:
        return _guard(battle, fighter, targets) if targets else None
    if battle.state.mission.wrecked:
        return _leave(battle)
    return _seize(battle, fighter, targets) if targets else None


def _rescue_mission(battle: Battle, fighter: Fighter) -> Errand | None:
    """The rescuers cover the captives until the last of them is away."""
    cells, running = [cell for _, cell in held(battle)], loose(battle)
    if fighter.seat == battle.defender:
        if running:
            return _hunt(battle, fighter, running)
        return _guard(battle, fighter, cells) if cells else None
    if any(each is fighter for each in running) or not (cells or running):
        return _leave(battle)
    return _seize(battle, fighter, cells) if cells else None


_BY_SCENARIO: dict[str, Callable[[Battle, Fighter], Errand | None]] = {
    "sneak-attack": _sneak_attack,
    "smash-and-grab": _smash_and_grab,
    "forgotten-riches": _forgotten_riches,
    "the-marauders": _marauders,
    "looters": _looters,
    "ambush": _ambush,
    "border-dispute": _border_dispute,
    "sabotage": _sabotage,
    "rescue-mission": _rescue_mission,
}
