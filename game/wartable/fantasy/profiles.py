"""Weapons, modifiers and spells in words, for cards, the army builder and the reference."""

from collections.abc import Iterable

from wartable.engine.words import counted, inches, listed, signed
from wartable.fantasy.content import Ability, Modifier, Spell, Weapon

_STATS = {
    "speed": "{} Speed",
    "initiative": "{} Initiative",
    "nerve": "{} Nerve",
    "damage": "{} Damage",
    "attacks": "{} to attacks",
    "hit": "{} to hit",
    "block": "{} to block",
    "charge": "{} to charge rolls",
    "pierce": "enemy {} to block",
    "evade": "enemy {} to hit",
}
_ATTACKING = {
    "melee": " in melee",
    "ranged": " when shooting",
    "spell": " with spells",
    "charging": " on the charge",
}
_DEFENDING = {"melee": " in melee", "ranged": " against shooting", "spell": " against spells"}
_TARGETS = {"enemy": "an enemy unit", "friend": "a friendly unit", "point": "a point"}
_LASTS = {"turn": "until your next Magic phase", "dispelled": "until dispelled"}


def modifier_text(modifier: Modifier) -> str:
    """Such as "+1 Damage on the charge"."""
    stat, amount, when = modifier
    if stat.startswith("reroll-"):
        faces = "failures" if amount >= 5 else listed(f"{n}s" for n in range(1, amount + 1))
        text = f"re-roll {faces} to {stat.removeprefix('reroll-')}"
    else:
        text = _STATS[stat].format(signed(-amount if stat in ("pierce", "evade") else amount))
    occasions = _DEFENDING if stat in ("block", "reroll-block") else _ATTACKING
    return text + occasions.get(when, "")


def modifiers_text(modifiers: Iterable[Modifier]) -> str:
    return ", ".join(map(modifier_text, modifiers))


def weapon_text(weapon: Weapon) -> str:
    """Such as "24″, 1 attack, 4+ to hit, Damage 1"."""
    roll = weapon.attacks_roll
    parts = (
        inches(weapon.range) if weapon.range else "",
        f"{roll} attacks" if roll else counted(weapon.attacks, "attack"),
        f"{weapon.to_hit}+ to hit, Damage {weapon.damage_roll or weapon.damage}",
        modifiers_text(weapon.modifiers),
        f"a template of radius {inches(weapon.blast)}" if weapon.blast else "",
    )
    return ", ".join(filter(None, parts))


def ability_text(ability: Ability) -> str:
    """What its numbers say, for one that has no text of its own."""
    text = modifiers_text(ability.modifiers)
    if ability.aura:
        whom = " ".join(filter(None, ("Friendly", ability.keyword, "units")))
        return f"{whom} within {inches(ability.aura)}: {text}."
    return f"{text[:1].upper()}{text[1:]}."


def spell_text(spell: Spell, attack: Weapon | None) -> str:
    """What its numbers say, for one that has no text of its own."""
    where = "the caster"
    if spell.target != "self":
        where = f"{_TARGETS[spell.target]}{' in sight' * spell.needs_sight}"
        where += f" within {inches(spell.range)}"
    side = {"friend": "friendly ", "enemy": "enemy "}.get(spell.affects, "")
    whom = "one enemy unit" if spell.singles_out else f"each {side}{'model' if attack else 'unit'}"
    parts = (
        "it disperses" * spell.disperses,
        "the caster's unit is placed there" * spell.carries,
        f"on {whom} within {inches(spell.area)}" if spell.area else "",
        weapon_text(attack) if attack else "",
        f"heals {spell.heals}" if spell.heals else "",
        modifiers_text(spell.modifiers),
        "again as each of your Magic phases begins" * spell.repeats,
        _LASTS.get(spell.lasts, ""),
    )
    return f"On {where}: {'; '.join(filter(None, parts))}."
