"""Logging, rolling and asking, for a ruleset's battle to build on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from wartable.engine.dice import D6
from wartable.engine.events import Dice, Event, Secret
from wartable.engine.forms import guarded
from wartable.engine.options import Option, Pass
from wartable.engine.requests import Ask, Die, Flow, Roll


@dataclass(frozen=True, slots=True)
class Pick(Option):
    """One of a few units, cards or plain alternatives."""

    type = "pick"
    what: str


class Recorder:
    """Logs and asks. Rule ids that it is given may leave out the book's name."""

    book: ClassVar[str]
    option_types: ClassVar[tuple[type[Option], ...]]
    events: list[Event]

    @classmethod
    def cite(cls, rule: str) -> str:
        return rule if rule.startswith(f"{cls.book}.") else f"{cls.book}.{rule}"

    def note(
        self,
        kind: str,
        rule: str,
        seat: int | None,
        title: str,
        note: str = "",
        *,
        dice: Dice | None = None,
        secret: Secret | None = None,
        reveals: bool = False,
        **data: Any,
    ) -> None:
        rule = self.cite(rule)
        self.events.append(Event(kind, rule, seat, title, note, data, dice, secret, reveals))

    def ask(
        self,
        seat: int,
        kind: str,
        rule: str,
        prompt: str,
        offer: Callable[[], Sequence[Option]],
        *,
        check: Callable[[Option], None] | None = None,
        **details: Any,
    ) -> Ask:
        check = check and guarded(check, self.cite(rule), self.option_types)
        return Ask(seat, kind, prompt, self.cite(rule), offer, check, **details)

    def pick(
        self,
        seat: int,
        kind: str,
        rule: str,
        prompt: str,
        choices: Mapping[str, str],
        *,
        decline: str = "",
        window: bool = False,
        **about: Any,
    ) -> Flow[str]:
        """One of the keys of `choices`, whose values are the labels; or "", by `decline`."""
        no = Pass(label=decline) if decline else None
        options: list[Option] = [Pick(key, label=label) for key, label in choices.items()]
        options += [no] if no else []
        answer = yield self.ask(
            seat, kind, rule, prompt, lambda: options, about=about, decline=no, window=window
        )
        return answer.what if isinstance(answer, Pick) else ""


class Clerk(Recorder):
    """It also rolls pools of dice."""

    def roll(
        self, seat: int, rule: str, purpose: str, count: int = 1, die: Die = D6
    ) -> Flow[tuple[int, ...]]:
        """The faces, which the caller logs."""
        faces: tuple[int, ...] = yield Roll(seat, die, count, None, purpose, self.cite(rule))
        return faces
