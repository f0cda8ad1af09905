"""A club whose gangs each have a Leader and a Ganger, and the quick ways through a sequence."""

from tests.campaign.club import Club
from wartable.campaign import audit, changes, values
from wartable.campaign.options import Begin
from wartable.engine.options import Done

ESCHER_PAIR, GOLIATH_PAIR = 120 + 50, 145 + 60


class Rivals(Club):
    """Gang n's Leader is fighter 2n, and its Ganger 2n + 1."""

    def __init__(self, *houses, **terms):
        super().__init__(*houses, **terms)
        for gang in range(len(self.books.gangs)):
            self.hire(gang, "leader")
            self.hire(gang, "ganger")
        self.rate()

    def rate(self):
        books = self.books
        fresh = ((each.id, values.rating(self.lists, books, each.id)) for each in books.gangs)
        self.set(*(changes.Rated(*each) for each in fresh))

    def matched(self, first=0, second=1, showdown=False):
        self.set(changes.Matched(first, second, showdown))
        return len(self.books.meetings) - 1

    def begin(self, meeting, dice=()):
        self.play(dice=dice)
        self.choose(Begin(meeting))

    def skip(self, *, to="hub", dice=()):
        """Answer Done until a decision of that kind, and give the steps on the way."""
        self.dice.extend(dice)
        start = len(self.ledger)
        while self.decision.kind != to:
            self.choose(Done())
        return list(dict.fromkeys(each.step for each in self.ledger[start:]))

    def picks(self):
        return [getattr(each, "what", None) for each in self.decision.options]

    def cited(self, rule):
        return [each for each in self.ledger if each.rule == f"campaign.{rule}"]

    def faults(self):
        return audit.faults(self.lists, self.books, self.ledger)
