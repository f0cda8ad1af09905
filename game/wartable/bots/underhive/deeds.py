"""What one action can do at arm's length: to the fallen, to prizes and to doors."""

from dataclasses import replace
from math import dist
from typing import NamedTuple

from wartable.bots.underhive import errands
from wartable.bots.underhive.ground import Ground
from wartable.bots.underhive.worth import remaining, worth
from wartable.geometry.plane import Disc, Point, Shape, ahead, gap
from wartable.underhive import doors, strikes
from wartable.underhive.actions.fixtures import (
    SMASH,
    TERMINAL,
    force_needed,
    strip_kit,
)
from wartable.underhive.actions.registry import ACTIONS
from wartable.underhive.characteristics import move, strength
from wartable.underhive.forecast import Fate, strike_forecast
from wartable.underhive.forecast.chances import at_least, check_chance
from wartable.underhive.forecast.harm import scratch
from wartable.underhive.measuring import reaches
from wartable.underhive.options import Act
from wartable.underhive.scenarios.captives import FREED_ON
from wartable.underhive.state import Posture
from wartable.underhive.status import TOUCH
from wartable.underhive.strikes import Bout
from wartable.underhive.terrain import DOOR_THICKNESS, SQUARE, TERMINAL_RADIUS, Door, Kind, Marker

FINISHING = 0.45
"""The share of a fallen enemy's worth that a Coup de Grace makes sure of."""
CRUSHED = 0.8
"""The share that a door takes from one that it shuts on."""
RIGHT_CASKET = 0.6
WRECKING = 3 * errands.PRIZE


class Deed(NamedTuple):
    act: Act
    shape: Shape
    at: Point
    worth: float
    """For a door, only the harm that it would do: the rest depends on where one stands."""
    chance: float = 1.0
    reach: float = doors.ARMS_LENGTH
    door: Door | None = None

    @property
    def double(self) -> bool:
        return ACTIONS[self.act.action].cost.actions > 1

    def within(self, ground: Ground, place: Point) -> bool:
        base = Disc(place, ground.radius)
        if self.door and self.door.open and gap(base, self.shape) < 0:
            return False
        return reaches(ground.battle, base, self.shape, self.reach)


def deeds_near(ground: Ground) -> list[Deed]:
    """Those that two moves could bring within reach."""
    battle, fighter, errand = ground.battle, ground.fighter, ground.errand
    limit = 2 * move(battle, fighter) + SQUARE
    found = [
        Deed(
            Act("coup-de-grace", e.id),
            battle.base(e),
            e.at,
            FINISHING * errand.zeal * worth(battle, e),
        )
        for e in ground.enemies
        if e.posture is Posture.INJURED
    ]
    for prize in errand.prizes:
        if prize.kind is Kind.RELIC:
            found.append(Deed(Act("defile", prize.id), prize.shape, prize.at, 2 * errands.PRIZE))
            continue
        if prize.kind is Kind.CAPTIVE:
            act, chance = Act("free-captive", prize.id), at_least(FREED_ON)
            found.append(Deed(act, prize.shape, prize.at, errands.PRIZE, chance))
            continue
        if prize.kind is Kind.TARGET:
            if dist(prize.at, fighter.at) <= limit:
                value = wrecking_worth(prize, battering(ground, prize))
                found.append(
                    Deed(Act("fight", prize.id), prize.shape, prize.at, value, reach=TOUCH)
                )
            continue
        smash = at_least(SMASH - strength(battle, fighter))
        pick = check_chance(battle, fighter, "intelligence", strip_kit(battle, fighter))
        for name, chance in (("smash-open", smash), ("bypass-lock", pick)):
            value = RIGHT_CASKET * errands.PRIZE
            found.append(Deed(Act(name, prize.id), prize.shape, prize.at, value, chance))
    if cargo := errand.cargo:
        value = errands.HAUL * min(move(battle, fighter), ground.home.cost(cargo.at) + 1) / 2
        found.append(Deed(Act("carry", cargo.id), cargo.shape, cargo.at, value))
    for door in battle.state.terrain.doors:
        if not door.open and dist(door.at, fighter.at) <= limit:
            found += _ways_through(ground, door)
        elif door.open and ground.shuts_doors and doors.has_codes(battle, fighter, door):
            found += _slamming(ground, door)
    return [each for each in found if dist(each.at, fighter.at) <= limit]


def battering(ground: Ground, piece: Door | Marker) -> Fate:
    """What its best close combat attacks would do to a piece."""
    battle, fighter, bout = ground.battle, ground.fighter, Bout((piece.id,))
    options = strikes.options(battle, fighter, bout, [piece])
    fates = [strike_forecast(battle, fighter, each, bout).fates[piece.id] for each in options]
    return max(fates, key=lambda fate: (fate.out, fate.wounded))


def wrecking_worth(target: Marker, fate: Fate) -> float:
    """Short of the last, it counts a Wound or so for each attack that does any harm."""
    return WRECKING * (fate.out + (fate.wounded - fate.out) / max(2, target.wounds - 1))


def _ways_through(ground: Ground, door: Door) -> list[Deed]:
    battle, fighter = ground.battle, ground.fighter
    opening = Deed(Act("operate-door", door.id), door.shape, door.at, 0.0, door=door)
    if doors.has_codes(battle, fighter, door):
        return [opening]
    force = at_least(force_needed(battle, fighter, door) - strength(battle, fighter))
    hack = check_chance(battle, fighter, "intelligence", [TERMINAL, *strip_kit(battle, fighter)])
    hacking = opening._replace(act=Act("access-terminal", door.id), chance=hack)
    return [
        opening._replace(act=Act("force-door", door.id), chance=force, reach=TOUCH),
        *(hacking._replace(shape=Disc(at, TERMINAL_RADIUS)) for at in door.terminals),
    ]


def _slamming(ground: Ground, door: Door) -> list[Deed]:
    """On an enemy in the doorway, or in the face of those beyond it."""
    battle, value = ground.battle, 0.0
    for each in battle.on_table():
        if gap(battle.base(each), door.shape) < 0 and each is not ground.fighter:
            if each.seat == ground.fighter.seat:
                return []
            slow = 1 - check_chance(battle, each, "initiative")
            value += slow * CRUSHED * remaining(battle, each) * ground.errand.zeal
    return [Deed(Act("operate-door", door.id), door.shape, door.at, value, door=door)]


def with_door_worked(ground: Ground, door: Door) -> Ground:
    battle = scratch(ground.battle)
    battle.state.terrain = battle.state.terrain.changed(replace(door, open=not door.open))
    return ground.in_(battle)


def places_by(
    ground: Ground, shape: Shape, door: Door | None = None, reach: float = 1.0
) -> list[Point]:
    """Where a base would stand close by it, the nearest to the fighter first."""
    if isinstance(shape, Disc):
        span = shape.radius + ground.radius + min(0.4, reach / 2)
        places = [ahead(shape.centre, way, span) for way in range(0, 360, 45)]
    else:
        assert door is not None
        span, room = DOOR_THICKNESS / 2 + ground.radius, door.length / 2 - ground.radius
        places = [
            ahead(ahead(door.at, door.bearing + side, span), door.bearing, aside)
            for side in (90, -90)
            for aside in (0.0, room, -room)
        ]
    return sorted(places, key=lambda each: dist(each, ground.fighter.at))
