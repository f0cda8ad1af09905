"""The abilities that we have put in our own words, as entries of the rule reference."""

from wartable.storage.doubles.texts import titled, wordings
from wartable.storage.reference import RuleEntry

_EDITION = "Warhammer 40,000, 11th edition, as played in Wartable"


def reference_entries() -> list[RuleEntry]:
    """It leaves the datasheets alone, so that the reference never waits for them."""
    entries = []
    for id_, wording in wordings().items():
        faction, _, own = id_.partition("/")
        name = wording.name or titled(own.replace("-", " "))
        section = titled(faction.replace("-", " "))
        status = "approximate" if wording.approximate else "card"
        rule = f"doubles.{faction}.{own}"
        if faction != "core":
            entries.append(RuleEntry(rule, name, name, wording.text, _EDITION, section, status))
    return entries
