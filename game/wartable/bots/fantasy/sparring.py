"""What one unit can expect to do to another, wherever they stand.

These are quick estimates for weighing many places. `fantasy.forecast` has the exact odds.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, exp, pi
from typing import NamedTuple

from wartable.engine.dice import two_dice
from wartable.fantasy import stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import (
    CAVALRY,
    MOUNTED,
    Catalogue,
    Modifier,
    Spell,
    UnitType,
    Weapon,
)
from wartable.fantasy.forecast import Toll, chance_of
from wartable.fantasy.pools import Test
from wartable.fantasy.state import Unit
from wartable.fantasy.stats import Stat

UNDISPELLED = 0.75
STRAY = 0.35
"""What something that disperses catches, as a share of what it was aimed at."""
_WIDEST_FRONT = 6.0
_RANKS_FIGHTING = 2.0
_FAILS = tuple(map(two_dice, range(14)))


class Arm(NamedTuple):
    weapon: Weapon
    copies: int
    modifiers: tuple[Modifier, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """All that a unit's odds depend on. Units that are alike share one."""

    type: UnitType
    arms: tuple[Arm, ...]
    spells: tuple[tuple[Spell, Weapon], ...]
    """Those that attack."""
    modifiers: tuple[Modifier, ...]
    models: int
    size: int
    health: int
    """What is left, of all its models together."""
    full_health: int
    nerve: int
    """Before it is Demoralized."""
    tests: bool
    """Whether new losses would bring a morale test that it does not owe already."""
    speed: int
    charge: int
    range: float
    """Of its longest ranged weapon."""


class Harm(NamedTuple):
    share: float = 0.0
    """Of the unit's Health at full strength."""
    slain: float = 0.0
    destroyed: float = 0.0
    routed: float = 0.0
    """Like `destroyed`, a chance."""


def profile_of(battle: Battle, unit: Unit, extra: tuple[Modifier, ...] = ()) -> Profile:
    modifiers = (*(each.modifier for each in stats.effects_on(battle, unit)), *extra)
    kinds, damage = tuple([e.kind for e in unit.models]), sum([e.damage for e in unit.models])
    tests = not (unit.routed or unit.shaken)
    return _profile(battle.content, unit.type, unit.size, kinds, damage, modifiers, tests)


def total(modifiers: Iterable[Modifier], stat: str, *occasions: str) -> int:
    return sum([e.amount for e in modifiers if e.stat == stat and e.when in ("", *occasions)])


def at_least(count: float, mean: float) -> float:
    """The chance of so many rare events, given how many are expected."""
    term, fewer = exp(-mean), 0.0
    for number in range(ceil(count)):
        fewer += term
        term *= mean / (number + 1)
    return max(0.0, 1 - fewer)


@lru_cache(maxsize=4096)
def volleys(unit: Profile, target: Profile) -> tuple[tuple[float, Harm], ...]:
    """For each of its ranges, the harm from all the weapons that reach so far."""
    blows = [(e.weapon.range, _blows(e, target, "ranged")) for e in unit.arms if e.weapon.range]
    return _by_range(target, blows)


@lru_cache(maxsize=4096)
def bolts(unit: Profile, target: Profile) -> tuple[tuple[float, Harm], ...]:
    """As `volleys`, for its spells, allowing for those that fail."""
    blows, boosts = [], tuple([each for each in unit.modifiers if each.when == "spell"])
    for spell, weapon in unit.spells:
        count, damage = _blows(Arm(weapon, 1, (*weapon.modifiers, *boosts)), target, "spell")
        if spell.area and not spell.singles_out:
            count *= _covered(target, spell.area) * (STRAY if spell.disperses else 1)
        blows.append((spell.range, (count * two_dice(spell.casting_value) * UNDISPELLED, damage)))
    return _by_range(target, blows)


@lru_cache(maxsize=8192)
def exchange(
    unit: Profile, target: Profile, charging: bool, strikes: bool, answers: bool
) -> tuple[Harm, Harm]:
    """The harm dealt and taken in a round of melee, by Initiative, if each has yet to fight."""
    lead = _initiative(unit, charging) - _initiative(target, False)
    dealt = _melee(unit, target, charging, 0) if strikes else Harm()
    taken = _melee(target, unit, False, dealt.slain * (lead > 0), dealt.destroyed * (lead > 0))
    if not answers:
        return dealt, Harm()
    if lead < 0 and strikes:
        dealt = _melee(unit, target, charging, taken.slain, taken.destroyed)
    return dealt, taken


def harm_in(target: Profile, toll: Toll) -> Harm:
    """From an exact forecast."""
    if target.models == 1:
        routed = _flinches(target, toll.damage, 1.0) * (1 - toll.slain[-1])
    else:
        odds = enumerate(toll.slain[1:-1], 1)
        routed = sum(chance * _routs(target, target.models - dead) for dead, chance in odds)
    return Harm(toll.damage / target.full_health, toll.mean, toll.slain[-1], routed)


@lru_cache(maxsize=2048)
def _profile(
    content: Catalogue,
    id_: str,
    size: int,
    kinds: tuple[int, ...],
    damage: int,
    modifiers: tuple[Modifier, ...],
    tests: bool,
) -> Profile:
    type_, arms, nerves = content.units[id_], Counter[tuple[Weapon, tuple[Modifier, ...]]](), []
    for number, count in Counter(kinds).items():
        kind = type_.models[number]
        abilities = (content.abilities[each] for each in kind.abilities)
        own = [modifier for each in abilities if not each.aura for modifier in each.modifiers]
        nerves.append(kind.nerve + total(own, "nerve"))
        for weapon in (content.weapons[each] for each in kind.weapons):
            arms[weapon, (*weapon.modifiers, *own, *modifiers)] += count
    spells = [content.spells[each] for each in type_.spells]
    extra = (size - type_.least) * type_.models[-1].health
    return Profile(
        type_,
        tuple([Arm(weapon, count, rules) for (weapon, rules), count in arms.items()]),
        tuple([(each, content.weapons[each.weapon]) for each in spells if each.weapon]),
        modifiers,
        models=len(kinds),
        size=size,
        health=sum([type_.models[each].health for each in kinds]) - damage,
        full_health=sum([each.count * each.health for each in type_.models]) + extra,
        nerve=max(nerves, default=0) + total(modifiers, "nerve"),
        tests=tests,
        speed=max(0, type_.speed + total(modifiers, "speed")),
        charge=total(modifiers, "charge"),
        range=max((weapon.range for weapon, _ in arms), default=0),
    )


def _initiative(unit: Profile, charging: bool) -> int:
    bonus = charging * (2 if {CAVALRY, MOUNTED} & {*unit.type.keywords} else 1)
    occasions = "melee", "charging" * charging
    return unit.type.initiative + bonus + total(unit.modifiers, "initiative", *occasions)


def _melee(unit: Profile, target: Profile, charging: bool, lost: float, dead: float = 0) -> Harm:
    """The dead are taken from the back, where they might not have fought anyway."""
    front = min(_WIDEST_FRONT, target.models * target.type.base) / unit.type.base + 2
    fighting = min(unit.models - lost, _RANKS_FIGHTING * front) / unit.models
    share = 1 - dead if unit.models == 1 else max(0.0, fighting)
    occasions = "melee", "charging" * charging
    blows = (_blows(each, target, *occasions) for each in unit.arms if not each.weapon.range)
    return _harm(target, [(count * share, damage) for count, damage in blows])


def _blows(arm: Arm, target: Profile, *occasions: str) -> tuple[float, int]:
    """How many get past the armor, and the Damage of each."""
    attacks, hits, unblocked, damage = _odds(
        arm.weapon, arm.modifiers, target.type.armor, target.modifiers, occasions
    )
    if arm.weapon.blast:
        hits = (hits + STRAY * (1 - hits)) * _covered(target, arm.weapon.blast)
    return arm.copies * attacks * hits * unblocked, damage


@lru_cache(maxsize=4096)
def _odds(
    weapon: Weapon,
    own: tuple[Modifier, ...],
    armor: int,
    theirs: tuple[Modifier, ...],
    occasions: tuple[str, ...],
) -> tuple[int, float, float, int]:
    def passes(need: int, bonus: int, rules: Iterable[Modifier], reroll: str) -> float:
        faces = (total([each], reroll, *occasions) for each in rules)
        return chance_of(Test(need, Stat(bonus), max(faces, default=0)))

    how = occasions[0]
    aim = total(own, "hit", *occasions) - total(theirs, "evade", how)
    guard = total(theirs, "block", how) - total(own, "pierce", *occasions)
    return (
        max(0, weapon.attacks + total(own, "attacks", *occasions)),
        passes(weapon.to_hit, aim, own, "reroll-hit"),
        1 - passes(armor, guard, theirs, "reroll-block"),
        max(1, weapon.damage + total(own, "damage", *occasions)),
    )


def _covered(target: Profile, radius: float) -> float:
    base = target.type.base
    return max(1.0, min(0.8 * target.models, 0.7 * pi * (radius / base + 0.5) ** 2))


def _by_range(
    target: Profile, blows: list[tuple[float, tuple[float, int]]]
) -> tuple[tuple[float, Harm], ...]:
    ranges = sorted({reach for reach, _ in blows})
    return tuple([(e, _harm(target, [b for reach, b in blows if reach >= e])) for e in ranges])


def _harm(target: Profile, blows: Iterable[tuple[float, int]]) -> Harm:
    each = min(target.health, target.type.models[-1].health)
    count = damage = 0.0
    for number, dealt in blows:
        count, damage = count + number, damage + number * each / ceil(each / dealt)
    if count <= 0:
        return Harm()
    weight = damage / count
    destroyed = at_least(round(target.health / weight), count)
    damage = min(damage, target.health * (1 + destroyed) / 2)
    if target.models == 1:
        slain, routed = destroyed, _flinches(target, count, weight) * (1 - destroyed)
    else:
        slain = damage / each
        bereft = max(0.0, at_least(round(each / weight), count) - destroyed)
        routed = bereft * _routs(target, target.models - slain)
    return Harm(damage / target.full_health, slain, destroyed, routed)


def _flinches(target: Profile, blows: float, weight: float) -> float:
    """The chance that a lone model is hurt enough to test, and fails."""
    spare = target.health - ceil(target.type.models[-1].health / 2)
    return at_least(max(1, round(spare / weight)), blows) * _routs(target, 1)


def _routs(target: Profile, left: float) -> float:
    return target.tests * _FAILS[min(13, max(0, target.nerve - (left <= target.size // 2)))]
