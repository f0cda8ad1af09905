"""The weapons' numbers and the Tactics cards, as entries of the rule reference."""

from collections.abc import Iterator

from wartable.engine.words import listed
from wartable.storage.reference import RuleEntry, load_reference
from wartable.storage.underhive.content import load_lists
from wartable.underhive.content import Catalogue, House, Mode, Tactic, Weapon
from wartable.underhive.lists import profiles
from wartable.underhive.lists.roster import name_of

_EDITION = "Underhive cards"
_SPELT_OUT = {"Acc": "Accuracy", "Str": "Strength", "D": "Damage"}


def reference_entries() -> list[RuleEntry]:
    """With the player's own files, but for any that has a fault."""
    content, _ = load_lists()
    cards = (_card(card, content) for card in content.tactics.values())
    printed = {each.id for each in load_reference("underhive").entries}
    lists = (entry for house in content.houses.values() for entry in _lists(house, content))
    unprinted = (each for each in lists if each.id not in printed)
    return [*map(_weapon, content.weapons.values()), *cards, *unprinted]


def _lists(house: House, content: Catalogue) -> Iterator[RuleEntry]:
    """What a refusal in the builder links to, for a House of the player's own."""
    prices = house.weapons | house.status_weapons | house.wargear
    armour = [each for each in house.wargear if each.startswith("armour.")]
    parts = {
        "weapons": [*house.weapons, *house.status_weapons],
        "wargear": [each for each in house.wargear if each not in armour],
        "armour": armour,
        "skills": [*house.skills, *house.leader_skills],
    }
    for part, wares in parts.items():
        named = (f"{name_of(content, each)} {prices.get(each, '')}".strip() for each in wares)
        title, text = f"{house.name} {part}", f"On its list: {listed(named)}."
        id_ = f"underhive.skirmish.{house.id}-{part}"
        yield RuleEntry(id_, title, title, text, _EDITION, "Your own Houses", "card", ())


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
