"""Fighters whose profiles the player makes up for the odds calculator."""

from dataclasses import replace
from typing import Any

from wartable.practice.odds_form import Form, plain
from wartable.underworlds.clauses import Modifier
from wartable.underworlds.content import FighterCard, Weapon

CUSTOM = "custom"
BYSTANDER = FighterCard(
    id="bystander", name="a friend", move=3, defence=1, defence_symbol="block", wounds=4
)


def _titled(*words: str) -> dict[str, str]:
    return {plain(each): each.capitalize() for each in words}


def custom_attacker(form: Form) -> FighterCard:
    reach = form.number("weapon-range", "Weapon’s Range", 1, 1, 5)
    dice = form.number("dice", "Dice", 2, 1, 6, "underworlds.attack.dice")
    symbol: Any = form.one_of("symbol", "Symbol", _titled("smash", "fury", "channel", "focus"))
    damage = form.number("damage", "Damage", 2, 0, 10, "underworlds.combat.damage")
    words = _titled("cleave", "ensnare", "knockback 1")
    gives = [words[each].lower() for each in form.some_of("keywords", "Keywords", words)]
    spell = symbol in ("channel", "focus")
    if count := form.number("re-rolls", "Re-rolls", 0, 0, 3, "underworlds.dice.re-roll"):
        gives.append(
            f"re-roll {count} {'magic' if spell else 'attack'} {'dice' if count > 1 else 'die'}"
        )
    gives += [f"innate {symbol}"] * form.number("innate", "Innate successes", 0, 0, 1)
    modifiers = tuple(Modifier(gives=each) for each in gives)
    weapon = Weapon(
        name="Custom weapon",
        range=reach,
        dice=dice,
        symbol=symbol,
        damage=damage,
        modifiers=modifiers,
    )
    return replace(BYSTANDER, id="attacker", name="Attacker", wizard=int(spell), attacks=(weapon,))


def custom_wizard(form: Form) -> FighterCard:
    level = form.number("level", "Wizard’s level", 2, 1, 3, "underworlds.spell.wizard")
    return replace(BYSTANDER, id="wizard", name="Wizard", wizard=level)


def custom_target(form: Form) -> FighterCard:
    dice = form.number("defence", "Defence dice", 1, 0, 4, "underworlds.combat.defence-roll")
    symbol: Any = form.one_of("defence-symbol", "Defence symbol", _titled("block", "dodge"))
    wounds = form.number("wounds", "Wounds", 4, 1, 12)
    return replace(
        BYSTANDER, id="target", name="Target", defence=dice, defence_symbol=symbol, wounds=wounds
    )
