"""Determining attacks: who may attack what, with how many dice, and what each die needs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from wartable.fantasy import stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Weapon
from wartable.fantasy.options import Aim
from wartable.fantasy.state import Model, Place, Unit
from wartable.fantasy.stats import Effect, Stat
from wartable.fantasy.throws import Throw
from wartable.fantasy.words import cite

_ORC = re.compile(r"\borcs?\b", re.IGNORECASE)


class Test(NamedTuple):
    """One die. A natural 6 always passes, and a natural 1 always fails."""

    target: int
    modifier: Stat = Stat(0)
    reroll: int = 0
    """The highest face that is rolled again if it fails."""
    mishap: int = 0
    """The highest face that hits a friend instead."""

    @property
    def need(self) -> int:
        """The lowest face that passes."""
        return min(6, max(2, self.mishap + 1, self.target - self.modifier.value))


class Pool(NamedTuple):
    """Attacks that are rolled together."""

    attacker: str
    target: str
    weapon: Weapon
    how: str
    """One of melee, ranged and spell."""
    models: tuple[int, ...]
    attacks: int
    test: Test
    damage: int
    pierce: Stat
    friend: str = ""
    """The unit that a mishap hits."""
    attacks_roll: Throw | None = None
    """With one, it is thrown `throws` times, and `attacks` is only about the mean total."""
    throws: int = 1
    damage_roll: Throw | None = None
    """With one, `damage` is only about the mean."""

    @property
    def attacks_text(self) -> str:
        """Such as "12", "D3" or "5 × D6+1"."""
        if not self.attacks_roll:
            return str(self.attacks)
        return f"{self.throws} × " * (self.throws > 1) + str(self.attacks_roll)

    @property
    def damage_text(self) -> str:
        return str(self.damage_roll or self.damage)

    def times(self, count: int) -> "Pool":
        return self._replace(attacks=self.attacks * count, throws=self.throws * count)


def weapons_of(battle: Battle, unit: Unit, how: str) -> list[Weapon]:
    """The melee or ranged weapons of its living models."""
    kinds = [battle.type(unit).models[kind] for kind in sorted({e.kind for e in unit.models})]
    ids = dict.fromkeys(each for kind in kinds for each in kind.weapons)
    weapons = [battle.content.weapons[each] for each in ids]
    return [each for each in weapons if bool(each.range) == (how == "ranged")]


def eligible(battle: Battle, unit: Unit, weapon: Weapon, target: Unit) -> list[Model]:
    """The models that can attack it with this weapon from where they stand."""
    layout = battle.layout
    if weapon.range and layout.within(unit.id, target.id, weapon.range):
        able = layout.reaching(unit.id, target.id, weapon.range)
    elif not weapon.range and target.id in layout.foes(unit.id):
        able = layout.fighting(unit.id, target.id)
    else:
        return []
    models = zip(unit.models, able.tolist(), strict=True)
    return [each for each, can in models if can and weapon.id in battle.kind(unit, each).weapons]


def pools_for(battle: Battle, unit: Unit, aims: Iterable[Aim]) -> list[Pool]:
    found = []
    for aim in aims:
        weapon, target = battle.content.weapons[aim.weapon], battle.unit[aim.target]
        found += pools_of(battle, unit, weapon, target, eligible(battle, unit, weapon, target))
    return found


def pools_of(
    battle: Battle,
    unit: Unit,
    weapon: Weapon,
    target: Unit,
    models: Sequence[Model],
    *,
    charging: bool | None = None,
) -> list[Pool]:
    """The attacks of these models, wherever they stand. `charging` is as for Initiative."""
    how = "ranged" if weapon.range else "melee"
    charged = how == "melee" and (unit.charged if charging is None else charging)
    shared, pools = stats.effects_on(battle, unit), list[Pool]()
    for kind, count in Counter(each.kind for each in models).items():
        effects = shared + stats.model_effects(battle, unit, kind)
        pool = _pool(battle, unit, weapon, target, effects, how, *["charging"] * charged)
        ids = tuple([each.id for each in models if each.kind == kind])
        copies = max(1, battle.type(unit).models[kind].weapons.count(weapon.id))
        pool = pool._replace(models=ids).times(count * copies)
        twin = next((n for n, each in enumerate(pools) if _alike(each, pool)), None)
        if twin is None:
            pools.append(pool)
        else:
            old = pools[twin]
            pools[twin] = old._replace(
                models=old.models + ids,
                attacks=old.attacks + pool.attacks,
                throws=old.throws + pool.throws,
            )
    return [each for each in pools if each.attacks]


def spell_pool(battle: Battle, caster: Unit, weapon: Weapon, target: Unit, times: int = 1) -> Pool:
    """Of what is on the caster, only what names spells counts."""
    effects = [each for each in stats.effects_on(battle, caster) if each.modifier.when == "spell"]
    return _pool(battle, caster, weapon, target, effects, "spell").times(times)


def block_test(battle: Battle, pool: Pool, victim: Unit) -> Test:
    effects = stats.effects_on(battle, victim)
    bonus = (*stats.among(effects, "block", pool.how), *map(_against, pool.pierce.effects))
    reroll = _highest(stats.among(effects, "reroll-block", pool.how))
    return Test(battle.type(victim).armor, Stat(0, bonus), reroll)


def is_orc(battle: Battle, unit: Unit) -> bool:
    return bool(_ORC.search(battle.type(unit).name))


def _pool(
    battle: Battle, unit: Unit, weapon: Weapon, target: Unit, effects: list[Effect], *when: str
) -> Pool:
    """For one model."""
    how = when[0]
    own = [Effect(each, weapon.name, cite("attack.count")) for each in weapon.modifiers]

    def stat(name: str, printed: int = 0) -> Stat:
        return Stat(printed, stats.among([*own, *effects], name, *when))

    evasion = stats.among(stats.effects_on(battle, target), "evade", how)
    modifier = Stat(0, (*stat("hit").effects, *map(_against, evasion)))
    friend = None if how == "melee" else _friend_at_risk(battle, unit, target)
    mishap = 0 if friend is None else 1 + is_orc(battle, unit)
    test = Test(weapon.to_hit, modifier, _highest(stat("reroll-hit").effects), mishap)
    attacks = max(0, stat("attacks", weapon.attacks).value)
    damage = max(1, stat("damage", weapon.damage).value)
    attacks_roll = weapon.attacks_roll and weapon.attacks_roll.plus(stat("attacks").value)
    damage_roll = weapon.damage_roll and weapon.damage_roll.plus(stat("damage").value)
    if attacks_roll:
        attacks = max(int(attacks_roll.most > 0), ceil(attacks_roll.mean))
    rest = attacks, test, damage, stat("pierce"), friend.id if friend else ""
    return Pool(unit.id, target.id, weapon, how, (), *rest, attacks_roll, 1, damage_roll)


def _friend_at_risk(battle: Battle, unit: Unit, target: Unit) -> Unit | None:
    friends = battle.foes(target) if target.seat != unit.seat else []
    if unit.place is not Place.TABLE:
        return next(iter(friends), None)
    return min(friends, key=lambda each: battle.layout.gap(unit.id, each.id), default=None)


def _alike(one: Pool, other: Pool) -> bool:
    terms = attrgetter("test", "damage", "pierce", "attacks_roll", "damage_roll")
    return bool(terms(one) == terms(other))


def _against(effect: Effect) -> Effect:
    return effect._replace(modifier=effect.modifier._replace(amount=-effect.modifier.amount))


def _highest(effects: Iterable[Effect]) -> int:
    return max((each.modifier.amount for each in effects), default=0)
