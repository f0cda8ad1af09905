"""The panes in which the record has the middle: reading on, and entering real dice."""

from wartable.engine.picking import BY_CHANCE
from wartable_app.campaign.steps.pane import Pane
from wartable_app.campaign.steps.roster import WIDTH, RosterList
from wartable_app.practice.dice.card import RollCard
from wartable_app.widgets import Button, Column

ROLL_FOR_ME = "steps.roll"


class ContinuePane(Pane):
    delegate = ""

    def start(self) -> None:
        step = self.books.step
        gangs = (self.gang.id,) if step.meeting is None else self.books.meetings[step.meeting].gangs
        self._rosters = {each: RosterList(self.sitting) for each in gangs}
        first, *others = self._rosters.values()
        self.set(first, self.record, *others)

    def refresh(self) -> None:
        for gang, roster in self._rosters.items():
            roster.show_gang(gang)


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
            self.set(
                self._roster,
                self.record,
                Column(self._card, by_chance, gap=10, width=WIDTH, justify="end"),
            )
        self.screen.focus.set(self._card.entry, by_keyboard=False)
