"""The formula behind the points costs, which docs/armies.md sets out."""

from collections.abc import Sequence
from math import sqrt

from wartable.fantasy.content import Catalogue, ModelType, Modifier, UnitType, Weapon

SCALE = 13
AURA, SPELL, CASTER_LEVEL = 2, 15, 15
"""Points for each inch of an aura, each spell and each level."""
_USUAL_ARMOR = 5


def cost(unit: UnitType, content: Catalogue) -> int:
    """At its smallest, to the nearest 5."""
    models = sum(each.count * _worth(unit, each, content) for each in unit.models)
    abilities = (*unit.abilities, *(id_ for each in unit.models for id_ in each.abilities))
    auras = AURA * sum(content.abilities[each].aura for each in abilities)
    magic = SPELL * len(unit.spells) + CASTER_LEVEL * (unit.caster or 0)
    return max(5, 5 * round((models + auras + magic) / 5))


def model_cost(unit: UnitType, content: Catalogue) -> int:
    """Of one more of the rank and file."""
    return max(1, round(_worth(unit, unit.models[-1], content)))


def _worth(unit: UnitType, model: ModelType, content: Catalogue) -> float:
    abilities = [content.abilities[each] for each in (*unit.abilities, *model.abilities)]
    rules = [modifier for each in abilities if not each.aura for modifier in each.modifiers]
    attack = sum(_attack(content.weapons[each], rules) for each in model.weapons)
    saves = _total(rules, "block") + _total(rules, "evade") + _total(rules, "reroll-block") / 2
    staying = model.health / (1 - _chance(unit.armor - saves))
    speed, initiative = unit.speed - 6, unit.initiative + _total(rules, "initiative") - 3
    nerve = max(each.nerve for each in unit.models) - 9
    handling = max(0.5, 1 + 0.04 * speed + 0.03 * initiative + 0.08 * nerve)
    return SCALE * sqrt(max(attack, 0.1) * staying) * handling


def _attack(weapon: Weapon, rules: Sequence[Modifier]) -> float:
    """The harm that it does to a usual target in a round."""
    occasions = ("ranged",) if weapon.range else ("melee", "charging")
    own = [each for each in (*weapon.modifiers, *rules) if each.when in ("", *occasions)]

    def total(stat: str) -> float:
        return _total(own, stat, halved=("charging",))

    hits = _chance(weapon.to_hit - total("hit")) * (1 + total("reroll-hit") / 6)
    unblocked = 1 - _chance(_USUAL_ARMOR + total("pierce"))
    attacks = weapon.attacks_roll.mean if weapon.attacks_roll else weapon.attacks
    printed = weapon.damage_roll.mean if weapon.damage_roll else weapon.damage
    damage: float = max(1, printed + total("damage")) ** 0.75
    reach = 1 + weapon.range / 24
    caught = 3 * (weapon.blast + 0.5) ** 2 if weapon.blast else 1
    return max(0, attacks + total("attacks")) * hits * unblocked * damage * reach * caught


def _total(
    modifiers: Sequence[Modifier],
    stat: str,
    halved: Sequence[str] = ("melee", "ranged", "spell", "charging"),
) -> float:
    """What applies only some of the time counts half."""
    return sum(e.amount / (2 if e.when in halved else 1) for e in modifiers if e.stat == stat)


def _chance(need: float) -> float:
    return (7 - min(6, max(2, need))) / 6
