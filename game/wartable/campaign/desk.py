"""The books together with their lists and ledger: what every campaign rule is handed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from wartable.campaign.books import Books, Step
from wartable.campaign.changes import Planned
from wartable.campaign.content import Lists
from wartable.campaign.ledger import Change, Entry
from wartable.engine.events import Dice
from wartable.engine.options import PASS, Option
from wartable.engine.requests import Ask, Die, Draw, Flow, Roll
from wartable.underhive.dice import D6
from wartable.underhive.options import Pick


def cite(rule: str) -> str:
    whole = not rule or rule.startswith(("campaign.", "underhive."))
    return rule if whole else f"campaign.{rule}"


class Desk:
    """A seat is a gang's id, or ARBITRATOR. Rule ids may leave out "campaign."."""

    def __init__(self, lists: Lists, books: Books, ledger: list[Entry]) -> None:
        self.lists = lists
        self.books = books
        self.ledger = ledger

    def post(
        self,
        gang: int | None,
        rule: str,
        cause: str,
        *changes: Change,
        note: str = "",
        faces: Sequence[int] = (),
        die: Die = D6,
        about: Iterable[int] = (),
    ) -> None:
        """Write an entry, and make its changes. Nothing else may alter the books.

        It goes in the history of each fighter that a change names, and of those in `about`.
        """
        books = self.books
        named = [*about, *(getattr(each, "fighter", None) for each in changes)]
        fighters = tuple(dict.fromkeys(each for each in named if each is not None))
        dice = Dice(die.name, tuple(faces)) if faces else None
        step = books.step
        for change in changes:
            change.apply(books)
        when = step, books.war, books.cycle
        self.ledger.append(Entry(cause, cite(rule), gang, changes, *when, note, dice, fighters))

    def record(self, *changes: Change) -> None:
        """Book-keeping that nobody is shown."""
        self.post(None, "", "", *changes)

    def plan(self, *steps: Step) -> None:
        """Steps to take when this one ends, ahead of any that are already planned."""
        self.record(Planned(steps))

    def roll(
        self, gang: int | None, rule: str, purpose: str, count: int = 1, die: Die = D6
    ) -> Flow[tuple[int, ...]]:
        """The faces, which the caller must `post`, so that every roll is shown."""
        faces: tuple[int, ...] = yield Roll(gang, die, count, None, purpose, cite(rule))
        return faces

    def draw(self, gang: int | None, pile: Sequence[int]) -> Flow[int]:
        drawn: tuple[int] = yield Draw(gang, tuple(pile))
        return drawn[0]

    def roll_off(self, first: int, second: int, rule: str, purpose: str) -> Flow[int]:
        """The winning gang."""
        names = [self.books.gangs[each].name for each in (first, second)]
        while True:
            (one,) = yield from self.roll(first, rule, purpose)
            (two,) = yield from self.roll(second, rule, f"{purpose}, against a {one}")
            note = f"{names[0]} roll {one}, {names[1]} {two}. "
            note += "Both roll again." if one == two else f"{names[two > one]} win it."
            self.post(None, rule, purpose, note=note, faces=(one, two))
            if one != two:
                return first if one > two else second

    def ask(
        self,
        seat: int,
        kind: str,
        rule: str,
        prompt: str,
        offer: Callable[[], Sequence[Option]],
        **details: Any,
    ) -> Ask:
        """`details` are those of `Ask`. A `check` says why an answer is refused."""
        return Ask(seat, kind, prompt, cite(rule), offer, **details)

    def pick(
        self, seat: int, kind: str, rule: str, prompt: str, choices: Mapping[str, str], **about: Any
    ) -> Flow[str]:
        """One of the keys of `choices`, whose values are the labels."""
        options = [Pick(key, label=label) for key, label in choices.items()]
        answer: Pick = yield self.ask(seat, kind, rule, prompt, lambda: options, about=about)
        return answer.what

    def may_pick(
        self, seat: int, kind: str, rule: str, prompt: str, choices: Mapping[str, str], **about: Any
    ) -> Flow[str | None]:
        """As `pick`, but None if the seat declines."""
        options = [*(Pick(key, label=label) for key, label in choices.items()), PASS]
        ask = self.ask(seat, kind, rule, prompt, lambda: options, about=about, decline=PASS)
        answer = yield ask
        return answer.what if isinstance(answer, Pick) else None
