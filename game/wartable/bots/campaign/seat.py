"""One gang's view of one decision."""

from collections.abc import Iterator
from typing import TypeAlias

from wartable.bots.campaign.prowess import Build, Taste, build_of
from wartable.campaign import values
from wartable.campaign.books import Member, Role
from wartable.campaign.driver import Campaign
from wartable.engine.options import Option

Wishes: TypeAlias = Iterator[Option]
"""Answers, best first. The first that is legal is given."""


class Seat:
    def __init__(self, campaign: Campaign, seed: int) -> None:
        self.campaign = campaign
        self.lists, self.books, self.decision = campaign.lists, campaign.books, campaign.decision
        self.gang = self.books.gangs[self.decision.seat]
        self.taste = Taste(self.lists, seed, self.gang.id)
        self.roster = self.books.roster(self.gang.id)
        self.fighters = [e for e in self.roster if e.role not in (Role.HANGER_ON, Role.HIRED_GUN)]
        """Its own, without hirelings."""

    def whim(self, *about: object) -> float:
        return self.taste.whim(*about)

    def build(self, fighter: int) -> Build:
        return build_of(self.lists, self.books, fighter)

    def prowess(self, fighter: int) -> float:
        return self.taste.prowess(self.build(fighter))

    def value(self, fighter: int) -> int:
        return values.fighter_value(self.lists, self.books, fighter)

    def count(self, *roles: Role) -> int:
        return sum(each.role in roles for each in self.roster)

    def fit(self, gang: int | None = None) -> list[Member]:
        """Those of a gang, or of its own, that could join a crew."""
        roster = self.roster if gang is None else self.books.roster(gang)
        return [each for each in roster if each.available and each.role is not Role.HANGER_ON]

    def cost(self, role: Role) -> int:
        return self.lists.houses[self.gang.house].recruits[role].cost

    @property
    def rival(self) -> int | None:
        meeting = self.books.step.meeting
        return None if meeting is None else self.books.meetings[meeting].rival(self.gang.id)

    def answered(self, kind: type[Option]) -> list[Option]:
        """Its answers of this type so far in the step."""
        tail = self.campaign.bookmark.tail
        return [e.answer for e in tail if e.seat == self.gang.id and isinstance(e.answer, kind)]
