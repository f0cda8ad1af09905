"""Changes to the calendar, the gangs and their meetings."""

from dataclasses import dataclass

from wartable.campaign.books import Books, Gang, Meeting, Season, Stage, Step, Territory
from wartable.campaign.ledger import Change
from wartable.campaign.report import Report


@dataclass(frozen=True, slots=True)
class Opened(Change):
    """The campaign's name and house rule."""

    type = "opened"

    name: str
    reroll_height: bool

    def apply(self, books: Books) -> None:
        books.name, books.reroll_height = self.name, self.reroll_height


@dataclass(frozen=True, slots=True)
class Dated(Change):
    type = "dated"

    war: int
    cycle: int
    cycles: int
    season: Season

    def apply(self, books: Books) -> None:
        books.war, books.cycle, books.cycles = self.war, self.cycle, self.cycles
        books.season = self.season


@dataclass(frozen=True, slots=True)
class Planned(Change):
    """Steps to take next: after the one under way, and before any that already wait."""

    type = "planned"

    steps: tuple[Step, ...]

    def apply(self, books: Books) -> None:
        books.agenda = (books.step, *self.steps, *books.agenda[1:])


@dataclass(frozen=True, slots=True)
class Finished(Change):
    """The step under way is over."""

    type = "finished"

    def apply(self, books: Books) -> None:
        books.agenda = books.agenda[1:]


@dataclass(frozen=True, slots=True)
class Enrolled(Change):
    """A new gang, with nothing. Its id is the next in the list."""

    type = "enrolled"

    name: str
    house: str
    player: str
    bot: str | None
    parent: int | None = None

    def apply(self, books: Books) -> None:
        who = self.name, self.house, self.player, self.bot
        books.gangs.append(Gang(len(books.gangs), *who, parent=self.parent))


@dataclass(frozen=True, slots=True)
class Handed(Change):
    """A gang's name, and who runs it."""

    type = "handed"

    gang: int
    name: str
    player: str
    bot: str | None

    def apply(self, books: Books) -> None:
        gang = books.gangs[self.gang]
        gang.name, gang.player, gang.bot = self.name, self.player, self.bot


@dataclass(frozen=True, slots=True)
class Placed(Change):
    type = "placed"

    gang: int
    zone: str
    active: bool
    overlord: bool

    def apply(self, books: Books) -> None:
        gang = books.gangs[self.gang]
        gang.zone, gang.active, gang.overlord = self.zone, self.active, self.overlord


@dataclass(frozen=True, slots=True)
class Credits(Change):
    type = "credits"

    gang: int
    amount: int

    def apply(self, books: Books) -> None:
        books.gangs[self.gang].credits += self.amount


@dataclass(frozen=True, slots=True)
class Reputation(Change):
    type = "reputation"

    gang: int
    amount: int

    def apply(self, books: Books) -> None:
        books.gangs[self.gang].reputation += self.amount


@dataclass(frozen=True, slots=True)
class Turf(Change):
    type = "turf"

    gang: int
    amount: int

    def apply(self, books: Books) -> None:
        books.gangs[self.gang].turf += self.amount


@dataclass(frozen=True, slots=True)
class Rated(Change):
    type = "rated"

    gang: int
    rating: int

    def apply(self, books: Books) -> None:
        books.gangs[self.gang].rating = self.rating


@dataclass(frozen=True, slots=True)
class Claimed(Change):
    """A new Special Territory. Its id is the next in the list."""

    type = "claimed"

    gang: int
    kind: str

    def apply(self, books: Books) -> None:
        books.territories.append(Territory(len(books.territories), self.kind, self.gang))


@dataclass(frozen=True, slots=True)
class Ceded(Change):
    """A territory passes from `gang` to `to`, or is lost."""

    type = "ceded"

    territory: int
    gang: int
    to: int | None

    def apply(self, books: Books) -> None:
        books.territories[self.territory].gang = self.to


@dataclass(frozen=True, slots=True)
class Matched(Change):
    """A new meeting in the present Cycle. Its id is the next in the list."""

    type = "matched"

    first: int
    second: int
    showdown: bool = False

    def apply(self, books: Books) -> None:
        gangs = self.first, self.second
        meeting = Meeting(len(books.meetings), books.war, books.cycle, gangs, self.showdown)
        books.meetings.append(meeting)


@dataclass(frozen=True, slots=True)
class Staged(Change):
    type = "staged"

    meeting: int
    stage: Stage

    def apply(self, books: Books) -> None:
        books.meetings[self.meeting].stage = self.stage


@dataclass(frozen=True, slots=True)
class Briefed(Change):
    type = "briefed"

    meeting: int
    scenario: str
    attacker: int | None

    def apply(self, books: Books) -> None:
        meeting = books.meetings[self.meeting]
        meeting.scenario, meeting.attacker = self.scenario, self.attacker


@dataclass(frozen=True, slots=True)
class Reported(Change):
    type = "reported"

    report: Report

    def apply(self, books: Books) -> None:
        meeting = books.meetings[self.report.meeting]
        meeting.report, meeting.stage = self.report, Stage.SETTLING


@dataclass(frozen=True, slots=True)
class Jotted(Change):
    type = "jotted"

    meeting: int
    key: str
    values: tuple[int, ...]

    def apply(self, books: Books) -> None:
        books.meetings[self.meeting].jottings[self.key] = self.values
