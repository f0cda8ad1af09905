"""The panes in which the record has the middle: reading on, real dice, and waiting for bots."""

from wartable.campaign.books import Task
from wartable.engine.options import Option
from wartable.engine.picking import BY_CHANCE
from wartable_app.art import palette, text
from wartable_app.campaign import digest
from wartable_app.campaign.steps.pane import Pane
from wartable_app.campaign.steps.record import sequence_so_far
from wartable_app.campaign.steps.roster import WIDTH, RosterList
from wartable_app.practice.dice.card import RollCard
from wartable_app.widgets import Button, Column, Icon, Panel, Text

ROLL_FOR_ME = "steps.roll"
_SUMMED_UP = (Task.WRAP_UP, Task.REWARDS, Task.REPORT)


class ContinuePane(Pane):
    delegate = ""

    def start(self) -> None:
        step = self.books.step
        gangs = (self.gang.id,) if step.meeting is None else self.books.meetings[step.meeting].gangs
        self._rosters = {each: RosterList(self.sitting) for each in gangs}
        first, *others = self._rosters.values()
        self._middle = Column(gap=10, grow=1)
        self.set(first, self._middle, *others)

    def refresh(self) -> None:
        for gang, roster in self._rosters.items():
            roster.show_gang(gang)
        step, summary = self.books.step, None
        if step.task in _SUMMED_UP and step.meeting is not None:
            meeting = self.books.meetings[step.meeting]
            if meeting.report:
                since_it_ended = sequence_so_far(self.sitting.campaign)
                summary = digest.summary(self.sitting, meeting, since_it_ended)
        self._middle.set(summary, self.record)


class BotsPane(Pane):
    """While bots have more to do than fits between two frames."""

    delegate = ""

    def start(self) -> None:
        self.set(self.record)

    def refresh(self) -> None:
        """The record is all there is to it."""

    @property
    def prompt(self) -> str:
        return "The bots are keeping their books. This takes a moment."

    def finisher(self) -> tuple[str, Option] | None:
        return None


class RollPane(Pane):
    delegate = ""

    def start(self) -> None:
        self._roster = RosterList(self.sitting)
        self._card: RollCard | None = None

    def refresh(self) -> None:
        self._roster.show_gang(self.gang.id)
        if self._card is None or self._card.roll is not self.decision:
            self._card = RollCard(self.decision, self.choose)
            by_chance = Button(
                "Roll for me",
                lambda: self.choose(BY_CHANCE),
                icon="dice-multiple",
                action=ROLL_FOR_ME,
            )
            question = Panel(
                Icon("dice-multiple", 40, palette.GOLD),
                Text(self.prompt, text.PROMPT, align="centre", name="question"),
                justify="centre",
                grow=1,
            )
            column = Column(question, self._card, by_chance, gap=10, width=WIDTH)
            self.set(self._roster, self.record, column)
        self.screen.focus.set(self._card.entry, by_keyboard=False)
