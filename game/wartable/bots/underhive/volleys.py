"""Which shot to take: the weapon, its profile, and the target or the point."""

from collections.abc import Iterator
from itertools import combinations
from math import dist
from typing import NamedTuple

from wartable.bots.underhive.deeds import with_door_worked, wrecking_worth
from wartable.bots.underhive.ground import Ground
from wartable.bots.underhive.menace import FRIENDLY_FIRE, firing_cost, hit_worth
from wartable.bots.underhive.worth import harm
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point, ahead, bearing
from wartable.underhive import aiming, blasts
from wartable.underhive.aiming import Stance
from wartable.underhive.areas import FLAME_LENGTH
from wartable.underhive.armoury import Wielded, long_range, wielded
from wartable.underhive.forecast import Fate, ShotForecast, chances, shot_forecast
from wartable.underhive.measuring import Target
from wartable.underhive.options import Shoot
from wartable.underhive.state import Fighter
from wartable.underhive.targeting import Gunner, target_named
from wartable.underhive.terrain import Door, Kind, Marker

FORECAST = 4
"""How many of the likeliest shots are worked out in full."""
CLEARING = {Kind.LAIR: 10.0}
CLEARING_A_TRAP, SAFE_FROM_A_TRAP, IN_THE_WAY = 1.0, 3.5, 14.0
DENT = 0.35
"""Damage to scenery, as a share of destroying it."""
NOISE = 1.0
"""The cost of a shot that sentries may hear."""


class Shot(NamedTuple):
    option: Shoot
    worth: float
    facing: float
    unwieldy: bool


def best_shots(ground: Ground, stance: Stance) -> list[Shot]:
    """The few legal shots most worth taking, the best first."""
    gunner = Gunner(ground.battle, ground.fighter, stance)
    offered = gunner.options()
    direct = [each for each in offered if each.point is None]
    guesses = [(each, _guess(ground, each, stance)) for each in direct]
    for weapon in gunner.weapons() if offered and not stance.through else ():
        if weapon.area and not weapon.has("smoke"):
            guesses += _best_point(ground, gunner, weapon, offered)
    likeliest = sorted(guesses, key=lambda each: -each[1])[:FORECAST]
    shots = [weigh(ground, each, stance) for each, guess in likeliest if guess > 0]
    return sorted([each for each in shots if each.worth > 0], key=lambda each: -each.worth)


def scenery_worth(ground: Ground, piece: Target, fate: Fate) -> float:
    here = ground.fighter.at
    if isinstance(piece, Marker) and piece.kind is Kind.TARGET:
        return wrecking_worth(piece, fate)
    if isinstance(piece, Door):
        prize = with_door_worked(ground, piece).progress(here) - ground.progress(here)
    elif isinstance(piece, Fighter) or dist(here, piece.at) > IN_THE_WAY:
        prize = 0.0
    else:
        friends = ground.battle.on_table(ground.fighter.seat)
        safe = all(dist(each.at, piece.at) > SAFE_FROM_A_TRAP for each in friends)
        prize = CLEARING.get(piece.kind, CLEARING_A_TRAP * safe)
    return prize * (fate.out + DENT * (fate.wounded - fate.out))


def _weapons(ground: Ground, shot: Shoot) -> list[Wielded]:
    guns = shot.gun, shot.second
    return [found for gun in guns if (found := wielded(ground.battle, ground.fighter, gun))]


def _guess(ground: Ground, shot: Shoot, stance: Stance) -> float:
    battle, fighter = ground.battle, ground.fighter
    target = target_named(battle, shot.target)
    assert target is not None
    total = 0.0
    for weapon in _weapons(ground, shot):
        chance = sum(chances.naturals(aiming.aim(battle, fighter, weapon, target, stance)).values())
        if isinstance(target, Fighter):
            total += (
                chance
                * hit_worth(battle, fighter, weapon, target, ground.upset)
                * ground.errand.zeal
            )
        else:
            total += chance * scenery_worth(ground, target, Fate(wounded=weapon.mode.strength / 8))
        total -= firing_cost(battle, fighter, weapon) / 2
    return total * (0.7 if shot.second else 1.0)


def _best_point(
    ground: Ground, gunner: Gunner, weapon: Wielded, offered: list[Shoot]
) -> list[tuple[Shoot, float]]:
    battle, fighter = ground.battle, ground.fighter
    listed = [each.point for each in offered if each.gun == weapon.gun and each.point is not None]
    found = []
    for point in dict.fromkeys([*_aim_points(ground, weapon), *listed, *ground.marks(weapon)]):
        landing = blasts.in_range(battle, fighter, weapon, point) if weapon.lobbed else point
        caught = filter(blasts.coverage(battle, fighter, weapon, landing), battle.on_table())
        origin = landing if weapon.lobbed else fighter.at
        value = sum([ground.area_worth(weapon, each, origin) for each in caught])
        for piece in blasts.pieces_hit(battle, fighter, weapon, landing):
            value += wrecking_worth(piece, Fate(wounded=weapon.mode.strength / 8))
        if weapon.lobbed and value > 0:
            aim = aiming.aim(battle, fighter, weapon, landing, gunner.stance)
            lands = sum(chances.naturals(aim).values()) if point != fighter.at else 1.0
            value = lands * value + (1 - lands) * ground.scatter_worth(weapon, landing)
        found.append((Shoot(weapon.gun, point=point, action=gunner.stance.action), value))
    for shot, value in sorted(found, key=lambda each: -each[1]):
        if value > 0 and _allowed(gunner, shot):
            return [(shot, value * ground.errand.zeal - firing_cost(battle, fighter, weapon) / 2)]
    return []


def _allowed(gunner: Gunner, shot: Shoot) -> bool:
    try:
        gunner.check(shot)
    except IllegalChoice:
        return False
    return True


def _aim_points(ground: Ground, weapon: Wielded) -> Iterator[Point]:
    """On each enemy and between each pair; and for a blast, beside each, to reach round corners."""
    battle, fighter = ground.battle, ground.fighter
    width = weapon.mode.blast
    limit = (long_range(battle, fighter, weapon) + width / 2) if weapon.lobbed else FLAME_LENGTH
    near = [each for each in ground.enemies if dist(each.at, fighter.at) <= limit + 1]
    near = sorted(near, key=lambda each: dist(each.at, fighter.at))[:5]
    yield from [each.at for each in near]
    for one, other in combinations([each.at for each in near], 2):
        if dist(one, other) <= max(width, 3.0) + 1:
            yield Point((one.x + other.x) / 2, (one.y + other.y) / 2)
    for each in near[:3] if weapon.lobbed else ():
        back = bearing(each.at, fighter.at)
        yield from [ahead(each.at, back + turn, width / 2) for turn in (0, 90, 180, 270)]


def weigh(ground: Ground, shot: Shoot, stance: Stance) -> Shot:
    battle, fighter, weapons = ground.battle, ground.fighter, _weapons(ground, shot)
    forecast = shot_forecast(battle, fighter, shot, stance)
    fates = forecast.fates | forecast.wreckage
    value = sum([_fate_worth(ground, id_, fate) for id_, fate in fates.items()])
    if forecast.priority is not None:
        value *= forecast.priority + (1 - forecast.priority) / 2
    for aim in forecast.aims:
        misses = 1 - sum(chances.naturals(aim).values())
        if shot.point is not None:
            value += misses * ground.scatter_worth(aim.weapon, shot.point)
        else:
            value += misses * _strays(ground, aim.weapon, forecast)
    value -= sum([firing_cost(battle, fighter, each) for each in weapons]) * (not stance.dying)
    value -= sum(map(ground.thrift, weapons)) * (not stance.dying)
    value -= NOISE * any(each.sentry for each in ground.enemies)
    return Shot(shot, value, forecast.facing, any(each.has("unwieldy") for each in weapons))


def _fate_worth(ground: Ground, id_: str, fate: Fate) -> float:
    battle = ground.battle
    target = target_named(battle, id_)
    assert target is not None
    if not isinstance(target, Fighter):
        return scenery_worth(ground, target, fate)
    if target.seat == ground.fighter.seat:
        return -FRIENDLY_FIRE * harm(battle, target, fate)
    return (harm(battle, target, fate) + ground.upset(target, fate)) * ground.errand.zeal


def _strays(ground: Ground, weapon: Wielded, forecast: ShotForecast) -> float:
    battle = ground.battle
    at_risk = [battle.fighter[each] for each in forecast.at_risk]
    worths = [hit_worth(battle, ground.fighter, weapon, each) for each in at_risk]
    return sum([each / 2**place for place, each in enumerate(worths, 1)])
