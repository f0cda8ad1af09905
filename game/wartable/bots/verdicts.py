"""What every part of a massed battle's judgement hands back."""

from typing import NamedTuple, TypeAlias

from wartable.engine.options import Option


class Verdict(NamedTuple):
    value: float
    """In victory points, now and to come. Only those of one decision can be compared."""
    reason: str = ""
    """A few words for a player, such as "to hold marker 3"."""


Verdicts: TypeAlias = dict[Option, Verdict]


def best(verdicts: Verdicts) -> Option:
    return max(verdicts, key=lambda each: verdicts[each].value)
