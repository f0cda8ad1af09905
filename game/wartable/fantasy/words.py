"""How rules and refusals are written.

The name of a unit or an army may be singular or plural. So the log is in the past tense, and
no verb or pronoun ever has to agree with a name.
"""

from wartable.errors import IllegalChoice


def cite(rule: str) -> str:
    """A rule's whole id. Within this package, the ruleset's own name is left off."""
    return rule if rule.startswith("fantasy.") else f"fantasy.{rule}"


def refusal(rule: str, reason: str) -> IllegalChoice:
    return IllegalChoice(cite(rule), reason)


def only_flees(name: str) -> IllegalChoice:
    return refusal("ruling.routed-units", f"{name} can only flee while routed.")
