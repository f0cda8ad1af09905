"""Plays a campaign at random: any option, made-up battles, corrections and ransoms."""

from random import Random

from wartable import IllegalChoice
from wartable.campaign import findings, questions
from wartable.campaign.arbitration.corrections import CORRECTIONS
from wartable.campaign.arbitration.opening import Entrant, begin
from wartable.campaign.books import Role, Season, Stage
from wartable.campaign.fighting import by_hand
from wartable.campaign.options import (
    Begin,
    BuyBack,
    Challenge,
    Correct,
    Dismiss,
    Enrol,
    Goods,
    Hire,
    Learn,
    MoveOn,
    Ransom,
)
from wartable.campaign.report import FLED, OUT, Crew, Fact, Outcome, Report
from wartable.engine.options import Done
from wartable.storage.campaign.lists import load_lists


def new_campaign(seed, gangs=3, people=2, **terms):
    houses = ("escher", "goliath")
    entrants = [Entrant(houses[n % 2], bot=None if n < people else "easy") for n in range(gangs)]
    return begin(load_lists(own=False), seed, "Test", entrants, **{"cycles": 2} | terms)


class Wanderer:
    def __init__(self, seed):
        self.random = Random(seed)

    def answer(self, campaign):
        """A legal one. Each type of option is as likely as the next, so that steps end."""
        decision, random = campaign.decision, self.random
        if decision.kind == "hub":
            return self._at_the_hub(campaign)
        options = decision.options
        if decision.kind == "found" and random.random() < 0.8:
            options = _towards_a_gang(campaign) or options
        elif random.random() < 0.9:
            options = [each for each in options if not isinstance(each, Dismiss)] or options
        kind = random.choice(sorted({each.type for each in options}))
        return random.choice([each for each in options if each.type == kind])

    def _at_the_hub(self, campaign):
        books, options, random = campaign.books, campaign.decision.options, self.random
        makers = [self.correction] * 4 + [self._ransom] * 2 + [self._challenge, self._newcomer]
        if random.random() < 0.6 and is_legal(campaign, whim := random.choice(makers)(campaign)):
            return whim
        fighting = [each for each in books.meetings if each.stage is Stage.FIGHTING]
        beginnings = [each for each in options if isinstance(each, Begin)]
        if beginnings and not (fighting and random.random() < 0.5):
            return random.choice(beginnings)
        if not fighting:
            return MoveOn()
        if random.random() < 0.1:
            return options[-1]
        meeting = random.choice(fighting)
        reports = (self._report(campaign, meeting) for _ in range(200))
        return next(each for each in reports if is_legal(campaign, each))

    def correction(self, campaign):
        books, random = campaign.books, self.random
        what = random.choice([*CORRECTIONS])
        row, gang = CORRECTIONS[what], random.choice(books.gangs).id
        fighters = [each.id for each in row.fighters(books, gang)] if row.fighters else []
        fighter = random.choice([*fighters, *[None] * row.stash] or [None])
        amount = random.choice([-2, -1, 1, row.amount.most // 9]) if row.amount else 0
        thing = f"Name {random.randrange(9)}" if row.thing else ""
        if row.choices:
            thing = random.choice([*row.choices(campaign.lists, books, gang, fighter)] or [""])
        return Correct(what, gang, "A whim", fighter, amount, thing)

    def _ransom(self, campaign):
        books, random = campaign.books, self.random
        one, other = random.sample(range(len(books.gangs)), 2)

        def goods(gang):
            owned = books.captives(gang), books.stash(gang), books.holdings(gang)
            things = (tuple(each.id for each in some if random.random() < 0.7) for some in owned)
            purse, turf = books.gangs[gang].credits, books.gangs[gang].turf
            return Goods(random.randint(0, purse), *things, random.randrange(turf))

        return Ransom(one, other, goods(one), goods(other))

    def _challenge(self, campaign):
        return Challenge(*self.random.sample(range(len(campaign.books.gangs)), 2))

    def _newcomer(self, campaign):
        return Enrol("goliath" if campaign.books.season is Season.DOWNTIME else "nobody")

    def _report(self, campaign, meeting):
        """One that might be entered by hand, though it may contradict itself."""
        books, random = campaign.books, self.random
        crews = tuple(self._crew(campaign, meeting, gang) for gang in meeting.gangs)
        facts = []
        for question in questions.questions_for(books, meeting):
            names = questions.candidates(meeting, crews, question)
            values = random.sample(names, random.randint(0, min(len(names), question.most)))
            if question.side is None:
                values = [random.randint(question.least, min(question.most, 3))]
            facts += [Fact(question.name, tuple(values))] * (random.random() < 0.7)
        return Report(meeting.id, crews, findings.winner_of(meeting, crews, facts), tuple(facts))

    def _crew(self, campaign, meeting, gang):
        books, random = campaign.books, self.random
        eligible = [each for each in by_hand.eligible(books, meeting, gang) if each.available]
        routed = random.random() < 0.4
        ends = by_hand.ends_in(meeting.scenario, gang == meeting.attacker)
        ends = (OUT, OUT, OUT, FLED) if routed else [each for each in ends if each != FLED]
        outcomes = []
        for fighter in random.sample(eligible, min(len(eligible), 6)):
            end = random.choice(ends)
            deeds = by_hand.deeds_of(books, fighter.id, (), random.randrange(4))
            spent = tuple(each.id for each in by_hand.spendable(campaign.lists, books, fighter.id))
            outcomes.append(Outcome(fighter.id, end, int(end == OUT), deeds=deeds, spent=spent))
        return Crew(gang, tuple(outcomes), random.randrange(6), bottled=routed)


def _towards_a_gang(campaign):
    """The founding options that lead to a legal gang of at least five."""
    options, roster = campaign.decision.options, campaign.books.roster(campaign.decision.seat)
    led = any(each.role is Role.LEADER for each in roster)
    wishes = (
        lambda each: isinstance(each, Learn),
        lambda each: not led and (each == Hire("leader") or isinstance(each, BuyBack)),
        lambda each: isinstance(each, Hire | BuyBack) and len(roster) < 5,
        lambda each: isinstance(each, Done),
        lambda each: led and each == Hire("ganger"),
        lambda each: isinstance(each, Dismiss),
    )
    return next(filter(None, ([*filter(wish, options)] for wish in wishes)), ())


def is_legal(campaign, answer):
    try:
        campaign.legal(answer)
    except IllegalChoice:
        return False
    return True
