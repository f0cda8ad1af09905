"""The Arbitrator's small forms: a challenge, a newcomer, a hand-over and the next Turf War."""

from __future__ import annotations

from wartable.campaign.arbitration.cycles import MOST_CYCLES
from wartable.campaign.arbitration.entrants import Entrant
from wartable.campaign.options import Challenge, Enrol, Hand, MoveOn
from wartable.engine.options import Option
from wartable_app.art import palette, text
from wartable_app.campaign import parts
from wartable_app.campaign.entrant_fields import EntrantFields
from wartable_app.campaign.sitting import Sitting
from wartable_app.tables.parts import stepper
from wartable_app.widgets import Answer, Column, Dialog, Dropdown, Row, Stack, Text, Widget


class Form(Dialog):
    """It builds one answer. Until that is legal it says why, and cannot be sent."""

    def __init__(self, sitting: Sitting, title: str, yes: str, about: str, rule: str) -> None:
        self.sitting = sitting
        self.fields = Column(gap=8)
        self._objection = Stack(min_height=24)
        body = Column(parts.explained(about, rule), self.fields, self._objection, gap=12)
        answers = Answer("Cancel", action="back"), Answer(yes, self._send, "confirm", "primary")
        super().__init__(sitting.app, title, body, answers, width=680)

    def answer(self) -> Option:
        raise NotImplementedError

    def on_enter(self) -> None:
        self.review()

    def review(self, _: object = None) -> None:
        refusal = self.sitting.refusal(self.answer())
        self.buttons[-1].disabled = refusal.reason if refusal else ""
        style = text.NOTE.coloured(palette.GOLD)
        self._objection.set(
            parts.explained(refusal.reason, refusal.rule, style) if refusal else None
        )

    def _give(self, answer: Answer) -> None:
        """The answer goes first, so that the screen beneath resumes on what follows from it."""
        if answer.then:
            answer.then()
        self.close()

    def _send(self) -> None:
        self.sitting.choose(self.answer())


def field(title: str, control: Widget) -> Widget:
    return Row(Text(title, width=160), Stack(control, grow=1), gap=10, align="centre")


class ChallengeDialog(Form):
    def __init__(self, sitting: Sitting) -> None:
        about = "Any two gangs may fight an extra battle in this Cycle."
        super().__init__(sitting, "A challenge", "Add it", about, "campaign.structure.match-ups")
        active = [each for each in sitting.books.gangs if each.active]
        first = min(active, key=lambda each: each.bot is not None)
        second = min(active, key=lambda each: (each is first, each.zone != first.zone))
        zoned = len({each.zone for each in active}) > 1
        names = {each.id: each.name + f" ({each.zone})" * zoned for each in active}
        self._first = Dropdown(names, first.id, self.review, name="challenger")
        self._second = Dropdown(names, second.id, self.review, name="challenged")
        self.fields.set(field("The challenger", self._first), field("Against", self._second))

    def answer(self) -> Option:
        return Challenge(self._first.value, self._second.value)


class EnrolDialog(Form):
    def __init__(self, sitting: Sitting) -> None:
        about = "A new player founds a gang on 1,000 credits, and joins the next Turf War."
        super().__init__(sitting, "A newcomer", "Enrol", about, "campaign.next-war.new-gang")
        entrant = Entrant(next(iter(sitting.lists.houses)))
        self._entry = entry = EntrantFields(sitting.lists, entrant, self.review)
        self.fields.set(
            field("Gang", entry.name),
            field("House", entry.house),
            field("Run by", entry.runner),
            field("Player's name", entry.player),
        )

    def answer(self) -> Option:
        return Enrol(*self._entry.entrant)


class HandDialog(Form):
    def __init__(self, sitting: Sitting, gang: int) -> None:
        about = "A bot can take over from a player who has left, or a person from a bot."
        rule, now = "campaign.structure.players", sitting.books.gangs[gang]
        super().__init__(sitting, "Who runs this gang?", "Change", about, rule)
        self._gang = gang
        entrant = Entrant(now.house, now.name, now.player, now.bot)
        self._entry = entry = EntrantFields(sitting.lists, entrant, self.review)
        entry.name.placeholder, entry.player.placeholder = now.name, now.player
        self.fields.set(
            field("Gang", entry.name),
            field("Run by", entry.runner),
            field("Player's name", entry.player),
        )

    def answer(self) -> Option:
        return Hand(self._gang, *self._entry.entrant[1:])


class NextWarDialog(Form):
    def __init__(self, sitting: Sitting) -> None:
        about = "Its length is fixed now. No newcomer can join once it has started."
        title = f"Turf War {sitting.books.war + 1}"
        super().__init__(sitting, title, "Start it", about, "campaign.structure.cycles")
        self._cycles = sitting.books.cycles
        cycles = stepper(self._cycles, 1, MOST_CYCLES, self._set_cycles, "cycles")
        self.fields.set(field("Cycles", cycles))

    def _set_cycles(self, cycles: int) -> None:
        self._cycles = cycles

    def answer(self) -> Option:
        return MoveOn(self._cycles)
