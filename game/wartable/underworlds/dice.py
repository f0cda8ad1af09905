"""The three dice and their symbols."""

from typing import Literal, TypeAlias

from wartable.engine.requests import Die

CRITICAL, SINGLE, DOUBLE = "critical", "single", "double"
SMASH, FURY, BLOCK, DODGE, CHANNEL, FOCUS = "smash", "fury", "block", "dodge", "channel", "focus"

ATTACK_DIE = Die("attack", (CRITICAL, SMASH, SMASH, FURY, SINGLE, DOUBLE))
DEFENCE_DIE = Die("defence", (CRITICAL, BLOCK, BLOCK, DODGE, SINGLE, DOUBLE))
MAGIC_DIE = Die("magic", (CRITICAL, CHANNEL, CHANNEL, CHANNEL, FOCUS, FOCUS))
DICE = {die.name: die for die in (ATTACK_DIE, DEFENCE_DIE, MAGIC_DIE)}

AttackSymbol: TypeAlias = Literal["smash", "fury", "channel", "focus"]
DefenceSymbol: TypeAlias = Literal["block", "dodge"]
CastingSymbol: TypeAlias = Literal["channel", "focus", "critical"]


def symbol_name(symbol: str) -> str:
    return f"{symbol.title()} support" if symbol in (SINGLE, DOUBLE) else symbol.title()
