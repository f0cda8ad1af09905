"""How rules and refusals are written."""

from wartable.errors import IllegalChoice


def cite(rule: str) -> str:
    """A rule's whole id. Within this package, the ruleset's own name is left off."""
    return rule if rule.startswith("fantasy.") else f"fantasy.{rule}"


def refusal(rule: str, reason: str) -> IllegalChoice:
    return IllegalChoice(cite(rule), reason)
