"""Roughly what a gambit is for, from the phrases that it is written in."""

from enum import Flag, auto

from wartable.underworlds.content import Card


class Use(Flag):
    SHOVE = auto()
    """Pushes an enemy."""
    NUDGE = auto()
    """Pushes a friend."""
    STING = auto()
    """Damages an enemy nearby."""
    SNIPE = auto()
    """Damages an enemy on an objective."""
    BOOST = auto()
    """Inspires a friend, adds to its damage, or turns a blow aside."""


def uses(card: Card) -> Use:
    words = repr((card.do, [each.gives for each in card.modifiers])).casefold()
    found = Use(0)
    if any(each in words for each in ("takes the damage instead", "+1 damage")):
        found |= Use.BOOST
    if card.on or card.cast or "by=" in words.replace("by=''", ""):
        return found
    on_foes = "[enemy" in words or "[friendly" not in words
    if "push chosen" in words:
        found |= Use.SHOVE if on_foes else Use.NUDGE
    if "push chosen" in words and "[any]" in words:
        found |= Use.SHOVE | Use.NUDGE
    if "deal" in words and on_foes:
        found |= Use.SNIPE if "holding an objective" in words else Use.STING
    if "inspire chosen" in words and not on_foes:
        found |= Use.BOOST
    return found
