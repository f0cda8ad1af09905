"""What a ruleset's `advice` module is given, and what it gives back."""

import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple, SupportsFloat

from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.practice.marks import Mark
from wartable.storage.reference import load_reference


class Step(NamedTuple):
    """One answer, with the imagined game just before it."""

    game: Game
    decision: Decision
    option: Option


class Line(NamedTuple):
    """A whole move."""

    steps: Sequence[Step]
    after: Game | None
    """Where it leads if nobody reacts; None if that depends on chance."""


class Advice(NamedTuple):
    title: str
    reasons: Sequence[str]
    """Sentences, the weightiest first."""
    marks: Sequence[Mark] = ()
    gist: Hashable = None
    """The same for moves that hardly differ. None leaves that to the title."""


def percent(chance: SupportsFloat) -> str:
    """Only what is certain is rounded to 0% or 100%."""
    share = float(chance)
    if 1e-9 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"


def purpose(reason: str) -> str:
    """A bot's reason, such as "to charge" or "as it is safe", as a sentence."""
    reason = reason.removeprefix("as ")
    return f"{reason[0].upper()}{reason[1:]}."


def passed_up(better: Option, reason: str) -> str:
    return f"The bot prefers “{better}”{f', {reason}' * bool(reason)}."


def gist_of_rule(rule: str) -> str:
    """The first two sentences of its entry in the reference."""
    entries = load_reference(rule.partition(".")[0]).entries
    words = " ".join(next((each.text for each in entries if each.id == rule), "").split())
    return " ".join(re.split(r"(?<=\.) ", words)[:2])
