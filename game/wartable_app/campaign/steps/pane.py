"""What every pane of the guided screen has in common."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wartable.campaign.books import Books, Gang
from wartable.campaign.content import Lists
from wartable.engine.options import PASS, Done, Option, Pass
from wartable.engine.requests import Decision
from wartable.engine.words import capitalised
from wartable_app.campaign.sitting import Sitting
from wartable_app.campaign.steps.record import Record
from wartable_app.tables.grace import Grace
from wartable_app.widgets import Button, Row
from wartable_app.widgets.buttons import Kind


class Caution(NamedTuple):
    """What to ask before a step is ended for good."""

    title: str
    lines: Sequence[str]
    yes: str
    dangerous: bool = False


class Pane(Row):
    """The middle of the screen while one gang makes one kind of decision.

    `changed` has the whole screen shown afresh.
    """

    finish = ""
    """The words on the button that ends it, if it is a run of answers that ends in Done."""
    delegate = "Choose for me"
    """The words on the button that hands it to the Steward."""
    brief_record = False

    def __init__(self, sitting: Sitting, changed: Callable[[], None]) -> None:
        super().__init__(gap=12)
        self.sitting, self.changed = sitting, changed
        self.grace = Grace(sitting.app)
        """It runs when a press may be the second of two that were meant for something else."""
        self.record = Record(sitting, brief=self.brief_record)
        self.start()

    @property
    def books(self) -> Books:
        return self.sitting.books

    @property
    def lists(self) -> Lists:
        return self.sitting.lists

    @property
    def decision(self) -> Decision:
        return self.sitting.campaign.decision

    @property
    def gang(self) -> Gang:
        return self.books.gangs[self.decision.seat]

    @property
    def prompt(self) -> str:
        words = self.decision.prompt.removeprefix(f"{self.gang.name}: ")
        return capitalised(words)

    def choose(self, option: Option) -> bool:
        if taken := self.sitting.choose(option):
            self.changed()
        return taken

    def choose_once(self, option: Option) -> None:
        """For an answer whose button another may take the place of."""
        if not self.grace.running and self.choose(option):
            self.grace.start()

    def start(self) -> None:
        """Make the widgets that outlast a refresh, such as those that keep their scrolling."""

    def refresh(self) -> None:
        raise NotImplementedError

    def step(self, places: int) -> None:
        """Select something further up or down its list."""

    def finisher(self) -> tuple[str, Option] | None:
        """The words and the answer of the screen's last button."""
        ways = (each for each in self.decision.options if isinstance(each, Done | Pass))
        option = next(ways, Done() if self.finish else None)
        if option is None:
            return None
        return self.finish or ("Decline" if str(option) == str(PASS) else str(option)), option

    def caution(self) -> Caution | None:
        return None

    def button(self, words: str, option: Option, name: str, kind: Kind = "plain") -> Button:
        """A small one, which says why if the rules refuse its answer."""
        return Button(
            words,
            lambda: self.choose(option),
            size=14,
            height=30,
            kind=kind,
            name=name,
            anchor="centre",
            disabled=self.sitting.why_not(option),
        )
