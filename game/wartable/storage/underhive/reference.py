"""The weapons' numbers and the Tactics cards, as entries of the rule reference."""

from wartable.storage.reference import RuleEntry
from wartable.storage.underhive.content import load_lists
from wartable.underhive.content import Catalogue, Mode, Tactic, Weapon
from wartable.underhive.lists import profiles

_EDITION = "Underhive cards"
_SPELT_OUT = {"Acc": "Accuracy", "Str": "Strength", "D": "Damage"}


def reference_entries() -> list[RuleEntry]:
    """With the player's own files, unless they have a fault."""
    content, _ = load_lists()
    cards = (_card(card, content) for card in content.tactics.values())
    return [*map(_weapon, content.weapons.values()), *cards]


def _weapon(weapon: Weapon) -> RuleEntry:
    traits = (rule for mode in weapon.modes for rule in profiles.traits(mode).values())
    return RuleEntry(
        weapon.rule,
        weapon.name,
        weapon.name,
        "\n\n".join(map(_mode, weapon.modes)),
        _EDITION,
        "Your own weapons",
        "approximate" if weapon.approximate else "card",
        tuple(dict.fromkeys(traits)),
    )


def _mode(mode: Mode) -> str:
    numbers = ", ".join(
        f"{_SPELT_OUT.get(key, key)} {value}"
        for key, value in profiles.numbers(mode).items()
        if value.strip(f" /{profiles.NOTHING}")
    )
    heading = f"{mode.name}{' (bought separately)' * mode.extra}: " if mode.name else ""
    return heading + ". ".join(filter(None, (numbers, ", ".join(profiles.traits(mode))))) + "."


def _card(card: Tactic, content: Catalogue) -> RuleEntry:
    owner = content.houses[card.house].name if card.house else "Gang"
    return RuleEntry(
        f"underhive.tactic.{card.id}",
        card.name,
        card.name,
        card.text,
        _EDITION,
        f"{owner} Tactics cards",
        "approximate" if card.approximate else "card",
        ("underhive.tactics.play",),
    )
