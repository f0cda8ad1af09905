"""What has been filled in so far, and the report that it makes."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from enum import StrEnum

from pydantic import TypeAdapter, ValidationError

from wartable.campaign import findings, questions
from wartable.campaign.books import Meeting, Member, Role
from wartable.campaign.fighting import by_hand
from wartable.campaign.report import BY_HAND, ENDS, OUT, STANDING, Crew, Deed, Fact, Outcome, Report
from wartable.errors import IllegalChoice
from wartable.underhive.lasting import D66
from wartable_app.campaign.sitting import Sitting
from wartable_app.match.keeper import cause_of

ABSENT = "absent"


class Nerve(StrEnum):
    HELD = "held"
    BOTTLED = "bottled"
    QUIT = "quit"
    GAVE_UP = "gave-up"


NERVES = {
    Nerve.HELD: "Did not bottle out",
    Nerve.BOTTLED: "Bottled out",
    Nerve.QUIT: "Bottled out by choice, and fled",
    Nerve.GAVE_UP: "Gave up the game",
}


@dataclass(slots=True)
class Line:
    """One fighter's. What its `end` makes pointless is kept, in case that is changed back."""

    end: str = STANDING
    by: int | None = None
    skulls: int = 1
    rolls: str = ""
    """As typed."""
    rallies: int = 0
    other: int = 0
    spent: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Tally:
    """One gang's."""

    nerve: Nerve = Nerve.HELD
    points: int = 0
    """Besides those for casualties."""
    caches: int = 0


@dataclass(slots=True)
class Draft:
    page: int = 0
    lines: dict[int, Line] = field(default_factory=dict)
    tallies: dict[int, Tally] = field(default_factory=dict)
    facts: dict[str, list[int]] = field(default_factory=dict)


def read_rolls(typed: str) -> tuple[int, ...]:
    """Digits, two to a roll, with anything but letters between. Raises ValueError."""
    digits = re.sub(r"[\W_]", "", typed)
    pairs = [digits[at : at + 2] for at in range(0, len(digits), 2)]
    for pair in pairs:
        if pair not in map(str, D66):
            raise ValueError(f"“{pair}” is no D66 roll: type two dice from 1 to 6, such as 34.")
    return tuple(map(int, pairs))


class Form:
    """It goes on from the draft that the campaign's file holds, if there is one."""

    def __init__(self, sitting: Sitting, meeting: Meeting) -> None:
        self.sitting, self.meeting = sitting, meeting
        self.unsaved = ""
        """Why the draft could not be kept."""
        self.rosters = {
            each: by_hand.eligible(sitting.books, meeting, each) for each in meeting.gangs
        }
        try:
            self._take_up(TypeAdapter(Draft).validate_python(sitting.file.draft(meeting.id) or {}))
        except ValidationError:
            self.clear()
            sitting.app.toast("The draft of this battle cannot be read, so the form is empty.")

    def clear(self) -> None:
        self._take_up(Draft())

    def _take_up(self, kept: Draft) -> None:
        """Less whatever a correction has since made impossible."""
        self.draft = Draft(kept.page, facts=kept.facts)
        captives = questions.captives_of(self.meeting)
        for gang, roster in self.rosters.items():
            self.draft.tallies[gang] = kept.tallies.get(gang, Tally())
            enemies = [each.id for each in self.rosters[self.meeting.rival(gang)]]
            for member in roster:
                stays = member.role is Role.HANGER_ON or member.id in captives
                line = kept.lines.get(member.id, Line(ABSENT if stays else STANDING))
                line.end = line.end if line.end in ENDS else ABSENT
                line.by = line.by if line.by in enemies else None
                self.draft.lines[member.id] = line

    def keep(self) -> None:
        try:
            self.sitting.file.keep_draft(self.meeting.id, asdict(self.draft))
        except OSError as error:
            self.unsaved = cause_of(error)
        else:
            self.unsaved = ""

    def line(self, fighter: int) -> Line:
        return self.draft.lines[fighter]

    def end(self, fighter: int, end: str) -> None:
        """How a captive ended also answers the scenario's questions about it."""
        line = self.line(fighter)
        if end != line.end and fighter in questions.captives_of(self.meeting):
            for name, holds in by_hand.facts_of_a_captive(None if end == ABSENT else end).items():
                others = [each for each in self.draft.facts.get(name, []) if each != fighter]
                self.draft.facts[name] = others + [fighter] * holds
        line.end = end

    def crew(self, gang: int) -> list[Member]:
        return [each for each in self.rosters[gang] if self.line(each.id).end != ABSENT]

    def is_owed_rolls(self, member: Member) -> bool:
        return self.line(member.id).end == OUT and by_hand.rolls_injuries(member)

    def victims(self, fighter: int) -> list[int]:
        lines = self.draft.lines.items()
        return [victim for victim, line in lines if line.end == OUT and line.by == fighter]

    def deeds(self, fighter: int) -> tuple[Deed, ...]:
        line, books = self.line(fighter), self.sitting.books
        return by_hand.deeds_of(books, fighter, self.victims(fighter), line.rallies, line.other)

    def candidates(self, question: questions.Question) -> list[int]:
        crews = [
            Crew(gang, tuple(Outcome(each.id) for each in self.crew(gang))) for gang in self.rosters
        ]
        return questions.candidates(self.meeting, crews, question)

    def answer(self, question: questions.Question) -> list[int]:
        """Less any fighter that has since been left out of its crew."""
        given = self.draft.facts.get(question.name, [])
        if question.side is None:
            return given
        return [each for each in given if each in self.candidates(question)]

    def report(self) -> Report:
        """A D66 that cannot be read is left out: `fault` tells of it."""
        asked = questions.questions_for(self.sitting.books, self.meeting)
        facts = tuple(Fact(each.name, tuple(told)) for each in asked if (told := self.answer(each)))
        one, other = map(self._crew, self.meeting.gangs)
        crews = self._scored(one, other), self._scored(other, one)
        winner = findings.winner_of(self.meeting, crews, facts)
        return Report(self.meeting.id, crews, winner, facts, BY_HAND)

    def fault(self) -> IllegalChoice | None:
        """Why the report cannot go in as it is."""
        return next(self._misread(), None) or self.sitting.refusal(self.report())

    def _misread(self) -> Iterator[IllegalChoice]:
        for member in (each for roster in self.rosters.values() for each in roster):
            try:
                read_rolls(self.line(member.id).rolls * self.is_owed_rolls(member))
            except ValueError as error:
                yield IllegalChoice("campaign.injury.roll", f"{member.name}: {error}")

    def _crew(self, gang: int) -> Crew:
        tally = self.draft.tallies[gang]
        return Crew(
            gang,
            tuple(map(self._outcome, self.crew(gang))),
            tally.points,
            bottled=tally.nerve in (Nerve.BOTTLED, Nerve.QUIT),
            conceded=tally.nerve in (Nerve.QUIT, Nerve.GAVE_UP),
            caches=tally.caches,
        )

    def _scored(self, crew: Crew, enemy: Crew) -> Crew:
        points = by_hand.casualty_points(self.sitting.books, self.meeting.scenario, enemy)
        return crew._replace(points=crew.points + points)

    def _outcome(self, member: Member) -> Outcome:
        line, owed = self.line(member.id), self.is_owed_rolls(member)
        held = by_hand.spendable(self.sitting.lists, self.sitting.books, member.id)
        try:
            rolls = read_rolls(line.rolls * owed)
        except ValueError:
            rolls = ()
        return Outcome(
            member.id,
            line.end,
            line.skulls * owed,
            rolls,
            line.by if line.end == OUT else None,
            self.deeds(member.id),
            tuple(each.id for each in held if each.id in line.spent),
        )
