"""Builds a campaign in any state, and plays one step of it with scripted dice.

club = Club("escher", "goliath")
boss = club.hire(0, "leader", "lasgun", xp=6)
club.play(Task.ACTIONS, 0, club.fought(winner=0), dice=[4])
club.choose(Act(boss, "work-turf"))
assert club.gang(0).credits == 40
"""

from collections import deque

import pytest

from wartable import IllegalChoice
from wartable.campaign import changes, fighter_changes, jottings
from wartable.campaign.books import Role, Season, Stage, Step
from wartable.campaign.desk import Desk
from wartable.campaign.driver import Campaign
from wartable.campaign.ledger import add_up
from wartable.campaign.report import Crew, Fact, Report
from wartable.engine.requests import Draw
from wartable.storage.campaign.lists import load_lists


class Club:
    """Gangs are 0, 1 and so on, and people run them. They start with Reputation 1 and Turf 1."""

    def __init__(self, *houses, cycle=2, cycles=4, reroll_height=False):
        self.lists = load_lists(own=False)
        self.campaign = None
        self.dice = deque()
        self._ledger = []
        self.set(
            changes.Opened("Test", reroll_height), changes.Dated(1, cycle, cycles, Season.CYCLES)
        )
        for gang, house in enumerate(houses or ("escher", "goliath")):
            self.set(
                changes.Enrolled(f"Gang {gang}", house, f"Player {gang}", None),
                changes.Placed(gang, "Irontree", True, False),
                changes.Reputation(gang, 1),
                changes.Turf(gang, 1),
            )

    @property
    def ledger(self):
        return self.campaign.ledger if self.campaign else self._ledger

    @property
    def books(self):
        return self.campaign.books if self.campaign else add_up(self._ledger)

    @property
    def decision(self):
        return self.campaign.decision

    def gang(self, gang):
        return self.books.gangs[gang]

    def fighter(self, fighter):
        return self.books.fighters[fighter]

    def set(self, *changed):
        """Change the books outside the rules. Any step under way is dropped."""
        self._ledger, self.campaign = list(self.ledger), None
        desk = Desk(self.lists, add_up(self._ledger), self._ledger)
        desk.record(*[changes.Finished()] * len(desk.books.agenda), *changed)

    def hire(self, gang, role, *wares, xp=0, skills=(), advancements=0):
        """The new fighter's id."""
        books = self.books
        line = "ganger" if role == "specialist" else role
        recruit = self.lists.houses[books.gangs[gang].house].recruits[line]
        id_ = len(books.fighters)
        card = Role(role), recruit.profile, recruit.cost, recruit.armour
        self.set(
            fighter_changes.Joined(id_, gang, f"{role.title()} {id_}", line, *card),
            fighter_changes.Experience(id_, xp),
            fighter_changes.Advanced(id_, 0, advancements),
            *(fighter_changes.Learned(id_, f"skill.{each}") for each in skills),
        )
        for ware in wares:
            self.give(gang, ware, id_)
        return id_

    def give(self, gang, ware, fighter=None, on=None):
        """The new item's id."""
        item = len(self.books.items)
        self.set(
            fighter_changes.Acquired(item, gang, ware),
            fighter_changes.Moved(item, gang, fighter, on),
        )
        return item

    def meeting(self, scenario="stand-off", gangs=(0, 1), *, attacker=None, showdown=False):
        """The id of a meeting that waits for its report."""
        books = self.books
        id_ = len(books.meetings)
        fighters = [each for gang in gangs for each in books.roster(gang)]
        resting = tuple(each.id for each in fighters if each.recovery != "none")
        standing = tuple(books.gangs[each].reputation for each in gangs)
        self.set(
            changes.Matched(*gangs, showdown),
            changes.Briefed(id_, scenario, attacker),
            changes.Jotted(id_, jottings.RESTING, resting),
            changes.Jotted(id_, jottings.REPUTATIONS, standing),
            changes.Staged(id_, Stage.FIGHTING),
        )
        return id_

    def fought(self, *crews, scenario="stand-off", winner=None, facts=(), **terms):
        """The id of a meeting whose report is in. `facts` maps a name to its values."""
        id_ = self.meeting(scenario, **terms)
        given = {each.gang: each for each in crews}
        crews = tuple(given.get(gang, Crew(gang)) for gang in self.books.meetings[id_].gangs)
        told = tuple(Fact(name, tuple(values)) for name, values in dict(facts).items())
        self.set(changes.Reported(Report(id_, crews, winner, told)))
        return id_

    def play(self, task=None, gang=None, meeting=None, *, dice=()):
        """Start one step, or with no task go to the hub.

        `dice` are the faces of every roll to come, and any draw of more than one thing, in
        order. A roll that finds too few fails.
        """
        self.set()
        if task is not None:
            self.set(changes.Planned((Step(task, gang, meeting),)), changes.Finished())
        self.dice = deque(dice)
        self.campaign = Campaign(self.lists, 0, self._ledger, script=self._script)

    def choose(self, answer, *, dice=()):
        self.dice.extend(dice)
        self.campaign.choose(answer)

    def refuses(self, answer):
        """The id of the rule that refuses it."""
        before = len(self.ledger)
        with pytest.raises(IllegalChoice) as refusal:
            self.campaign.choose(answer)
        assert len(self.ledger) == before
        return refusal.value.rule

    def _script(self, request):
        if isinstance(request, Draw) and len(request.pile) == request.count:
            return request.pile
        assert len(self.dice) >= request.count, f"no dice for {request}"
        return [self.dice.popleft() for _ in range(request.count)]
