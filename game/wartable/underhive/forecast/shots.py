"""The odds of a ranged attack."""

from collections import defaultdict
from math import dist, prod
from typing import NamedTuple

from wartable.geometry.plane import EPSILON, Point
from wartable.underhive import aiming, blasts, hits, scenery
from wartable.underhive.aiming import Stance
from wartable.underhive.armoury import Wielded, wielded
from wartable.underhive.battle import Battle
from wartable.underhive.forecast import chances
from wartable.underhive.forecast.harm import (
    Barrage,
    Fate,
    Harm,
    Spread,
    Victim,
    fate_of,
    mixed,
    scenery_fate,
    scratch,
)
from wartable.underhive.hooks import Aim, Hit
from wartable.underhive.measuring import Target
from wartable.underhive.options import Shoot
from wartable.underhive.shooting import stance_for
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.targeting import Gunner, target_named


class ShotForecast(NamedTuple):
    aims: tuple[Aim, ...]
    """The hit roll of each weapon fired. A template has none."""
    facing: float
    priority: float | None
    """The chance of passing Target Priority, if it must be tested."""
    closest: tuple[str, ...]
    """Who must be shot instead, if that test fails."""
    at_risk: tuple[str, ...]
    """Who a miss may stray into."""
    fates: dict[str, Fate]
    """Of all who are aimed at or covered."""
    wound_need: int
    """This and the next three are for a plain hit on the target, or on whoever is nearest the
    point. 0 where there is no such roll; a save of 7 is none."""
    save_need: int
    strength: int
    toughness: int
    runs_dry: float
    """The chance that a weapon is left Out of Ammo, without ransacking a cache."""
    wreckage: dict[str, Fate]
    """Of a sabotage target that a blast or a template covers."""


def shot_forecast(battle: Battle, fighter: Fighter, shot: Shoot, stance: Stance) -> ShotForecast:
    """For a legal shot. The fates take it that Target Priority is passed.

    Rapid Fire rolls all its dice and puts every hit on the target. A blast's fates are those of
    landing on target, times the chance of that: scattering and dodging clear are left out, as is
    all that `harm` leaves out.
    """
    facing = Gunner(battle, fighter, stance).facing_for(shot)
    stance = stance_for(battle, fighter, shot, stance)._replace(may_turn=False)
    guns = [each for gun in (shot.gun, shot.second) if (each := wielded(battle, fighter, gun))]
    dry = 1 - prod([1 - chances.dry_chance(battle, fighter, each) for each in guns])
    blank = ShotForecast((), facing, None, (), (), {}, 0, hits.CANNOT, 0, 0, dry, {})
    if guns[0].area:
        place = shot.point or battle.fighter[shot.target]
        return _area(battle, fighter, guns[0], place, stance, blank)
    named = (
        target_named(battle, shot.target),
        target_named(battle, shot.second_target or shot.target),
    )
    pairs = [(gun, target) for gun, target in zip(guns, named, strict=False) if target]
    targets = {target.id: (gun, target) for gun, target in reversed(pairs)}
    gunner = Gunner(battle, fighter, stance)
    tests = [found for pair in targets.values() if (found := gunner.distractions(*pair, facing))]
    strays = [] if stance.through else [aiming.at_risk(battle, fighter, t) for _, t in pairs]
    fates = {}
    for id_, (_, target) in reversed(targets.items()):
        fired = [
            (gun, 1 - chances.overload_chance(guns[0]) * index)
            for index, (gun, each) in enumerate(pairs)
            if each.id == id_
        ]
        fates[id_] = direct_fate(battle, fighter, fired, target, stance)
    return _with_numbers(battle, fighter, *pairs[0], fighter.at, blank)._replace(
        aims=tuple([aiming.aim(battle, fighter, *pair, stance) for pair in pairs]),
        priority=chances.check_chance(battle, fighter, "cool") ** len(tests) if tests else None,
        closest=tuple(dict.fromkeys([each.id for found in tests for each in found])),
        at_risk=tuple(dict.fromkeys([each.id for found in strays for each in found])),
        fates=fates,
    )


def direct_fate(
    battle: Battle,
    fighter: Fighter,
    fired: list[tuple[Wielded, float]],
    target: Target,
    stance: Stance,
) -> Fate:
    """`fired` has each weapon in turn, with the chance that it gets to fire."""
    if not isinstance(target, Fighter):
        runs: list[tuple[list[Hit], float]] = [([], 1.0)]
        for weapon, fires in fired:
            more = _runs(battle, aiming.aim(battle, fighter, weapon, target, stance), fires)
            runs = [(run + extra, chance * share) for run, chance in runs for extra, share in more]
        return scenery_fate(target, runs)
    battle = scratch(battle)
    fighter, victim = battle.fighter[fighter.id], Victim(battle, battle.fighter[target.id])
    spread: Spread = {victim.start: 1.0}
    for weapon, fires in fired:
        by_posture: dict[Posture, Spread] = defaultdict(dict)
        for condition, chance in spread.items():
            lying = Posture.INJURED if condition.harm is Harm.OUT else condition.posture
            by_posture[lying][condition] = chance
        parts = []
        for posture, before in by_posture.items():
            seen = victim.become(victim.start._replace(posture=posture))
            aim = aiming.aim(battle, fighter, weapon, seen, stance)
            parts.append((victim.after(before, barrage(victim, aim, fires)), 1.0))
        spread = mixed(parts)
    return fate_of(spread)


def barrage(victim: Victim, aim: Aim, fires: float = 1.0) -> Barrage:
    found: dict[tuple[int, ...], float] = defaultdict(float)
    for run, chance in _runs(victim.battle, aim, fires):
        found[tuple(map(victim.number, run))] += chance
    return found


def _runs(battle: Battle, aim: Aim, fires: float) -> list[tuple[list[Hit], float]]:
    """Each run of hits that one hit roll can score, with its chance. A miss is an empty one."""
    assert aim.target is not None
    runs, counts = [], chances.shots(aim.weapon)
    for natural, chance in chances.naturals(aim).items():
        first, later = (
            hits.score(battle, aim.shooter, aim.weapon, aim.target, natural, first=first)
            for first in (True, False)
        )
        for count, share in counts.items():
            runs.append(([first, *[later] * (count - 1)], fires * chance * share))
    return [*runs, ([], 1 - sum([chance for _, chance in runs]))]


def caught_fate(
    battle: Battle, fighter: Fighter, weapon: Wielded, on: Fighter, origin: Point, stance: Stance
) -> Fate:
    """Of a fighter that a blast or a template from `origin` covers."""
    battle = scratch(battle)
    victim = Victim(battle, battle.fighter[on.id])
    hit = blasts.area_hit(battle, battle.fighter[fighter.id], weapon, victim.fighter, origin)
    hit.area = not stance.through
    return fate_of(victim.after({victim.start: 1.0}, victim.caught(hit)))


def _area(
    battle: Battle,
    fighter: Fighter,
    weapon: Wielded,
    place: Fighter | Point,
    stance: Stance,
    blank: ShotForecast,
) -> ShotForecast:
    origin, lands = fighter.at, 1.0
    if weapon.lobbed:
        assert isinstance(place, Point)
        origin = place = blasts.in_range(battle, fighter, weapon, place)
        if not (stance.dying and weapon.has("grenade") and dist(fighter.at, place) < EPSILON):
            aim = aiming.aim(battle, fighter, weapon, place, stance)
            blank, lands = blank._replace(aims=(aim,)), sum(chances.naturals(aim).values())
    wreckage = {
        each.id: scenery_fate(each, [([hits.score(battle, fighter, weapon, each)], lands)])
        for each in blasts.pieces_hit(battle, fighter, weapon, place)
    }
    blank = blank._replace(wreckage=wreckage)
    centre = place if isinstance(place, Point) else place.at
    caught = [*filter(blasts.coverage(battle, fighter, weapon, place), battle.on_table())]
    caught.sort(key=lambda each: dist(each.at, centre))
    if not caught:
        return blank
    fates = {
        e.id: caught_fate(battle, fighter, weapon, e, origin, stance).scaled(lands) for e in caught
    }
    return _with_numbers(battle, fighter, weapon, caught[0], origin, blank)._replace(fates=fates)


def _with_numbers(
    battle: Battle,
    fighter: Fighter,
    weapon: Wielded,
    target: Target,
    origin: Point,
    forecast: ShotForecast,
) -> ShotForecast:
    hit = hits.score(battle, fighter, weapon, target)
    hit.origin = origin
    if isinstance(target, Fighter):
        guard = hits.guard_against(battle, hit, target)
    else:
        guard = scenery.guard_of(target)
    if not scenery.harmful(hit):
        gassed = weapon.has("gas") and isinstance(target, Fighter)
        need = min(6, guard.toughness) if gassed else 0
        return forecast._replace(wound_need=need, toughness=guard.toughness)
    return forecast._replace(
        wound_need=hits.wound_need(hit.strength, guard.toughness),
        save_need=hits.save_need(hit, guard),
        strength=hit.strength,
        toughness=guard.toughness,
    )
