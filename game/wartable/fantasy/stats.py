"""Characteristics as they stand: worked out from abilities, auras and spells, and never stored."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from wartable.engine.words import signed
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import CAVALRY, MOUNTED, Ability, Modifier, Spell
from wartable.fantasy.state import Enchantment, Place, Unit
from wartable.fantasy.words import cite
from wartable.geometry.massed.bases import SLACK, Bases, gap_between
from wartable.geometry.plane import Point


class Effect(NamedTuple):
    """A modifier, and where it comes from."""

    modifier: Modifier
    title: str
    rule: str


class Stat(NamedTuple):
    printed: int
    effects: tuple[Effect, ...] = ()

    @property
    def value(self) -> int:
        return self.printed + sum([each.modifier.amount for each in self.effects])

    @property
    def working(self) -> str:
        """Such as "Banner +1, Demoralized −1"."""
        return ", ".join([f"{each.title} {signed(each.modifier.amount)}" for each in self.effects])


def effects_on(battle: Battle, unit: Unit) -> list[Effect]:
    """All that reaches the whole unit. The same aura or spell counts once."""
    content = battle.content
    sources: dict[str, tuple[Ability | Spell, str]] = {}
    for ability in [content.abilities[each] for each in battle.type(unit).abilities]:
        if not ability.aura:
            sources[ability.name] = ability, "unit.scope"
    if unit.place is Place.TABLE:
        for ability in _auras_on(battle, unit):
            sources.setdefault(ability.name, (ability, "aura.includes-source"))
        for each in battle.state.spells:
            if _enchants(battle, each, unit):
                spell = content.spells[each.spell]
                sources.setdefault(f"spell {spell.name}", (spell, "magic.casters"))
    return [
        Effect(modifier, source.name, cite(rule))
        for source, rule in sources.values()
        for modifier in source.modifiers
    ]


def model_effects(battle: Battle, unit: Unit, kind: int) -> list[Effect]:
    """What one kind of its models has besides."""
    own = [battle.content.abilities[each] for each in battle.type(unit).models[kind].abilities]
    return [
        Effect(modifier, each.name, cite("unit.scope"))
        for each in own
        if not each.aura
        for modifier in each.modifiers
    ]


def among(effects: Iterable[Effect], stat: str, *occasions: str) -> tuple[Effect, ...]:
    when = ("", *occasions)
    return tuple([e for e in effects if e.modifier.stat == stat and e.modifier.when in when])


def speed(battle: Battle, unit: Unit) -> int:
    return max(0, Stat(battle.type(unit).speed, among(effects_on(battle, unit), "speed")).value)


def charge_bonus(battle: Battle, unit: Unit) -> Stat:
    return Stat(0, among(effects_on(battle, unit), "charge"))


def initiative(battle: Battle, unit: Unit, *, charging: bool | None = None) -> Stat:
    """With `charging`, as it would be if the unit had or had not charged."""
    charged = unit.charged if charging is None else charging
    effects = among(effects_on(battle, unit), "initiative", "melee", *["charging"] * charged)
    if charged:
        bonus = 2 if battle.has(unit, CAVALRY) or battle.has(unit, MOUNTED) else 1
        effects += (_ruled("initiative", bonus, "Charging", "charge.initiative"),)
    return Stat(battle.type(unit).initiative, effects)


def demoralized(unit: Unit) -> bool:
    return len(unit.models) <= unit.size // 2


def nerve(battle: Battle, unit: Unit) -> Stat:
    """That of its best model."""
    kinds = battle.type(unit).models
    own = [
        Stat(kinds[kind].nerve, among(model_effects(battle, unit, kind), "nerve"))
        for kind in dict.fromkeys(each.kind for each in unit.models)
    ]
    best = max(own, key=lambda each: each.value, default=Stat(kinds[-1].nerve))
    effects = best.effects + among(effects_on(battle, unit), "nerve")
    if demoralized(unit):
        effects += (_ruled("nerve", -1, "Demoralized", "morale.demoralized"),)
    if unit.routed:
        effects += (_ruled("nerve", -1, "Routed", "rout.end-of-round"),)
    return Stat(best.printed, effects)


def auras_of(battle: Battle, unit: Unit) -> Iterator[tuple[Ability, Bases]]:
    """Each aura that it gives off, with the bases that it is measured from."""
    type_, abilities = battle.type(unit), battle.content.abilities
    if unit.routed:
        return
    for id_ in type_.abilities:
        if abilities[id_].aura:
            yield abilities[id_], battle.layout.bases[unit.id]
    for number, kind in enumerate(type_.models):
        for id_ in kind.abilities:
            bearers = [each.kind == number for each in unit.models] if abilities[id_].aura else []
            if any(bearers):
                yield abilities[id_], battle.layout.bases[unit.id][bearers]


def point(at: Point) -> Bases:
    return np.array([[*at, 0.0]])


def _auras_on(battle: Battle, unit: Unit) -> Iterator[Ability]:
    layout = battle.layout
    for friend in battle.on_table(unit.seat):
        for aura, bearers in auras_of(battle, friend):
            if (
                (not aura.keyword or friend is unit or battle.has(unit, aura.keyword))
                and layout.within(friend.id, unit.id, aura.aura)
                and gap_between(bearers, layout.bases[unit.id]) <= aura.aura + SLACK
            ):
                yield aura


def _enchants(battle: Battle, enchantment: Enchantment, unit: Unit) -> bool:
    spell = battle.content.spells[enchantment.spell]
    if enchantment.at is None or not spell.modifiers:
        return enchantment.target == unit.id
    side = "friend" if battle.unit[enchantment.caster].seat == unit.seat else "enemy"
    away = gap_between(point(enchantment.at), battle.layout.bases[unit.id])
    return spell.affects in ("any", side) and away <= spell.area + SLACK


def _ruled(stat: str, amount: int, title: str, rule: str) -> Effect:
    return Effect(Modifier(stat, amount), title, cite(rule))
