"""The odds of close combat attacks, and of a charge."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, TypeAlias

from wartable.geometry.plane import EPSILON, ahead, bearing
from wartable.geometry.routes import Route
from wartable.underhive import hits, parrying, strikes
from wartable.underhive.armoury import Wielded
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import move
from wartable.underhive.dice import D3
from wartable.underhive.forecast import chances
from wartable.underhive.forecast.harm import (
    Fate,
    Tally,
    Victim,
    fate_of,
    scenery_fate,
    scratch,
    wound_chance,
)
from wartable.underhive.hooks import Hit
from wartable.underhive.measuring import Target
from wartable.underhive.options import Strike
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.strides import Manner, Mover, Stride, fearsome
from wartable.underhive.strikes import Bout
from wartable.underhive.targeting import target_named
from wartable.underhive.words import Modifier

LONGEST_DETOUR = 2.5
FARTHEST_MEASURED = 13.0
"""A charge any longer than this is not measured."""

_Roll: TypeAlias = tuple[tuple[int, int], ...]
"""The dice that hit, in order: each as its handful and its kind of hit."""


class AttackDice(NamedTuple):
    weapon: str
    dice: int
    need: int
    """0 where it hits without a roll, and 7 where it cannot."""
    modifiers: tuple[Modifier, ...]


class StrikeForecast(NamedTuple):
    dice: list[AttackDice]
    """Against the first target in its arc."""
    fates: dict[str, Fate]
    """Of each target in its arc, if that one took every die."""


class ChargeForecast(NamedTuple):
    distance: float | None
    """By the shortest way into contact; None if there is none, and perhaps if it is hopeless."""
    chance: float
    """Of getting there, a Fearsome enemy's test included."""
    route: Route | None
    fate: Fate
    """From its best strike, once it is there."""


class _Handful(NamedTuple):
    """Dice that are rolled alike."""

    weapon: Wielded
    dice: int
    faces: list[tuple[Hit, float]]


def strike_forecast(battle: Battle, fighter: Fighter, strike: Strike, bout: Bout) -> StrikeForecast:
    """For a legal strike. The defender parries and steps aside from the most dangerous hits.

    A Crushing Blow is the first die that can make one. A weapon's plainest hits are resolved
    first. Reaction attacks and a Coup de Grace are left out, as is all that `harm` leaves out.
    """
    targets = [found for each in bout.targets if (found := target_named(battle, each))]
    ahead = strikes.in_front(battle, fighter, targets, strike.facing)
    dice = strikes.dice_for(battle, fighter, bout, strikes.weapons_of(battle, fighter, strike))
    turned = strike.facing is not None
    rows = [
        AttackDice(
            weapon.name, len([*alike]), *_need(battle, fighter, bout, weapon, target, turned)
        )
        for target in ahead[:1]
        for weapon, alike in groupby(dice)
    ]
    fates = {each.id: _fate(battle, fighter, bout, dice, each, turned) for each in ahead}
    return StrikeForecast(rows, fates)


def _need(
    battle: Battle, fighter: Fighter, bout: Bout, weapon: Wielded, target: Target, turned: bool
) -> tuple[int, tuple[Modifier, ...]]:
    if strikes.hits_unrolled(weapon, target):
        return 0, ()
    changes = strikes.modifiers(battle, fighter, bout, weapon, target, turned)
    return strikes.need(battle, fighter, changes), tuple(changes)


def _fate(
    battle: Battle, fighter: Fighter, bout: Bout, dice: list[Wielded], target: Target, turned: bool
) -> Fate:
    handfuls = [*_handfuls(battle, fighter, bout, dice, target, turned)]
    if not isinstance(target, Fighter):
        tally = Tally()
        kinds = [_kinds(each, tally) for each in handfuls]
        runs = _runs(handfuls, _rolls(handfuls, kinds)).items()
        return scenery_fate(target, [([tally.hits[n] for n in run], share) for run, share in runs])
    battle = scratch(battle)
    victim = Victim(battle, battle.fighter[target.id])
    kinds = [_kinds(each, victim) for each in handfuls]
    rolls = _defended(victim, handfuls, kinds, _rolls(handfuls, kinds))
    return fate_of(victim.after({victim.start: 1.0}, _runs(handfuls, rolls)))


def _handfuls(
    battle: Battle, fighter: Fighter, bout: Bout, dice: list[Wielded], target: Target, turned: bool
) -> Iterator[_Handful]:
    crushes = battle.has(fighter, "skill.crushing-blow")
    crushes = crushes and not dice[0].has("pistol") and not dice[0].has("demolition")
    marked = [(weapon, crushes and not index) for index, weapon in enumerate(dice)]
    for (weapon, crushing), alike in groupby(marked):
        need, _ = _need(battle, fighter, bout, weapon, target, turned)
        granted = strikes.granted(fighter, bout, crushing)
        naturals = dict.fromkeys(range(need, 7), chances.SIXTH) if need else {0: 1.0}
        faces = [
            (hits.score(battle, fighter, weapon, target, face, melee=True, granted=granted), chance)
            for face, chance in naturals.items()
        ]
        yield _Handful(weapon, len([*alike]), faces)


def _kinds(handful: _Handful, tally: Tally) -> dict[int, float]:
    """One die's chance of each kind of hit."""
    kinds: dict[int, float] = defaultdict(float)
    for hit, chance in handful.faces:
        kinds[tally.number(hit)] += chance
    return kinds


def _rolls(handfuls: list[_Handful], kinds: list[dict[int, float]]) -> dict[_Roll, float]:
    rolls: dict[_Roll, float] = {(): 1.0}
    for index, handful in enumerate(handfuls):
        for _ in range(handful.dice):
            before, rolls = rolls, defaultdict(float)
            for roll, chance in before.items():
                for more, share in _with_die(roll, index, kinds[index]):
                    rolls[more] += chance * share
    return rolls


def _with_die(roll: _Roll, index: int, kinds: dict[int, float]) -> list[tuple[_Roll, float]]:
    found = [(tuple(sorted((*roll, (index, kind)))), chance) for kind, chance in kinds.items()]
    return [*found, (roll, 1 - sum(kinds.values()))]


def _without(roll: _Roll, die: tuple[int, int]) -> _Roll:
    place = roll.index(die)
    return roll[:place] + roll[place + 1 :]


def _defended(
    victim: Victim,
    handfuls: list[_Handful],
    kinds: list[dict[int, float]],
    rolls: dict[_Roll, float],
) -> dict[_Roll, float]:
    battle, fighter = victim.battle, victim.fighter
    parries, steps_aside = (
        parrying.parries(battle, fighter),
        battle.has(fighter, "skill.step-aside"),
    )
    if not parries and not steps_aside:
        return rolls
    danger = [_danger(victim, hit) for hit in victim.hits]
    parried: dict[_Roll, float] = defaultdict(float)
    for roll, chance in rolls.items():
        left, again = [*parries], []
        for die in sorted(roll, key=lambda die: -danger[die[1]]):
            if parrying.can_parry(weapon := handfuls[die[0]].weapon, left):
                left.remove(True if weapon.has("power") else min(left))
                roll = _without(roll, die)
                again.append(die[0])
        ends = [(roll, chance)]
        for index in again:
            ends = [(r, p * q) for end, p in ends for r, q in _with_die(end, index, kinds[index])]
        for end, share in ends:
            parried[end] += share
    avoids = chances.check_chance(battle, fighter, "initiative") * steps_aside
    landed: dict[_Roll, float] = defaultdict(float)
    for roll, chance in parried.items():
        landed[roll] += chance * (1 - avoids)
        worst = max(roll, key=lambda die: danger[die[1]], default=None)
        landed[_without(roll, worst) if worst else roll] += chance * avoids
    return landed


def _danger(victim: Victim, hit: Hit) -> float:
    guard = hits.guard_against(victim.battle, hit, victim.fighter)
    unsaved = 1 - chances.at_least(hits.save_need(hit, guard))
    return wound_chance(hit, guard.toughness) * unsaved * hit.total_damage


def _runs(handfuls: list[_Handful], rolls: dict[_Roll, float]) -> dict[tuple[int, ...], float]:
    """The hits that each roll scores: a Rapid Fire pistol's die may be several."""
    counts = [chances.shots(e.weapon) if e.weapon.has("pistol") else {1: 1.0} for e in handfuls]
    found: dict[tuple[int, ...], float] = defaultdict(float)
    for roll, chance in rolls.items():
        runs: list[tuple[tuple[int, ...], float]] = [((), chance)]
        for index, kind in roll:
            runs = [(run + (kind,) * n, p * q) for run, p in runs for n, q in counts[index].items()]
        for run, share in runs:
            found[run] += share
    return found


def best_strike(battle: Battle, fighter: Fighter, bout: Bout, enemy: Fighter) -> Fate:
    """Of the ways to arm, the likeliest to put the enemy down."""
    fates = [
        strike_forecast(battle, fighter, strike, bout).fates[enemy.id]
        for strike in strikes.options(battle, fighter, bout, [enemy])
    ]
    return max(fates, key=lambda fate: (fate.down, fate.wounded))


def charge_route(battle: Battle, fighter: Fighter, enemy: Fighter, limit: float) -> Route | None:
    """The shortest way into contact. One that is too long to roll for may not be found."""
    walls, ends = battle.field.walls, (battle.base(fighter), battle.base(enemy))
    least = walls.distance(*ends, limit)
    if least > limit:
        return None
    farthest = move(battle, fighter) + max(map(int, D3.faces))
    longest = farthest if least <= farthest else least + LONGEST_DETOUR
    stride = Stride(longest, "action.charge", "charges", Manner.CHARGE, (enemy.id,))
    mover, line = Mover(battle, fighter, stride), walls.measure(*ends) or ()
    # Round a corner, the nearest side is the one that faces the last straight run.
    side = line[-2] if len(line) > 2 else fighter.at
    nearest = mover.way(ahead(enemy.at, bearing(enemy.at, side), ends[0].radius + ends[1].radius))
    if nearest and mover.objection(nearest):
        nearest = None
    if least > farthest or (nearest and nearest.cost <= least + EPSILON):
        return nearest
    routes = [route for each in mover.contacts_with(enemy, side) if (route := mover.way(each))]
    return min(routes, key=lambda route: route.cost, default=None)


def charge_chance(battle: Battle, fighter: Fighter, enemy: Fighter, distance: float) -> float:
    reach = move(battle, fighter) + EPSILON
    chance = sum([reach + int(face) >= distance for face in D3.faces]) / len(D3.faces)
    if skill := fearsome(battle, enemy):
        stat = "willpower" if skill == "skill.fearsome" else "cool"
        chance *= chances.check_chance(battle, fighter, stat)
    return chance


def charge_forecast(battle: Battle, fighter: Fighter, enemy: Fighter) -> ChargeForecast:
    """Traps and leaps on the way, and Overwatch, are left out."""
    route = charge_route(battle, fighter, enemy, FARTHEST_MEASURED)
    if route is None:
        return ChargeForecast(None, 0.0, None, Fate())
    chance = charge_chance(battle, fighter, enemy, route.cost)
    if enemy.posture is Posture.INJURED:
        return ChargeForecast(route.cost, chance, route, Fate(1.0, 0.0, 1.0, 1.0, 1.0, 1.0))
    battle = scratch(battle)
    fighter, enemy = battle.fighter[fighter.id], battle.fighter[enemy.id]
    fighter.at, fighter.facing = route.end, bearing(route.end, enemy.at)
    if enemy.posture is Posture.PINNED:
        enemy.posture, enemy.facing = Posture.UPRIGHT, bearing(enemy.at, route.end)
    fate = best_strike(battle, fighter, Bout((enemy.id,), charging=True), enemy)
    return ChargeForecast(route.cost, chance, route, fate)
