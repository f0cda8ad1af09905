"""How numbers, rules and refusals are written."""

from collections.abc import Iterable
from dataclasses import astuple
from typing import NamedTuple, TypeVar

from wartable.engine.options import Option
from wartable.engine.words import signed
from wartable.errors import IllegalChoice

Wanted = TypeVar("Wanted", bound=Option)
_LARGEST = 1e6
_MOST_PARTS = 100


class Modifier(NamedTuple):
    amount: int
    title: str
    rule: str


def cite(rule: str) -> str:
    """A rule's whole id. Within this package, the ruleset's own name is left off."""
    return rule if rule.startswith(("underhive.", "campaign.")) else f"underhive.{rule}"


def refusal(rule: str, reason: str) -> IllegalChoice:
    return IllegalChoice(cite(rule), reason)


def expect(answer: Option, kind: type[Wanted], rule: str, reason: str) -> Wanted:
    """Refuse a free answer of the wrong sort, or with numbers that no table could hold."""
    if not isinstance(answer, kind):
        raise refusal(rule, reason)
    if not _sound(astuple(answer)):
        raise refusal(rule, "That answer has too many parts, or a number that is out of range.")
    return answer


def _sound(value: object) -> bool:
    if isinstance(value, tuple):
        return len(value) <= _MOST_PARTS and all(map(_sound, value))
    return abs(value) < _LARGEST if isinstance(value, int | float) else True


def itemised(modifiers: Iterable[Modifier]) -> str:
    return ", ".join([f"{each.title} {signed(each.amount)}" for each in modifiers if each.amount])
