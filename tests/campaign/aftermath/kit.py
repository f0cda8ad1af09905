"""Short ways to set up and read the steps after a battle."""

from wartable.campaign.books import Role
from wartable.campaign.changes import Claimed
from wartable.campaign.fighter_changes import Acquired, Joined, Moved
from wartable.campaign.report import OUT, Crew, Outcome
from wartable.underhive.options import Pick


def crew(gang, *fighters, **terms):
    """A bare id is a fighter that ended on its feet."""
    outcomes = (each if isinstance(each, Outcome) else Outcome(each) for each in fighters)
    return Crew(gang, tuple(outcomes), **terms)


def out(fighter, *rolls, skulls=1, by=None):
    return Outcome(fighter, OUT, max(skulls, len(rolls)), rolls, by)


def pick(what):
    return Pick(str(what))


def offered(club):
    return [each.what for each in club.decision.options if isinstance(each, Pick)]


def claim(club, gang, *kinds):
    club.set(*(Claimed(gang, each) for each in kinds))


def held(club, gang):
    return [each.kind for each in club.books.holdings(gang)]


def stashed(club, gang):
    return [each.ware for each in club.books.stash(gang)]


def hireling(club, gang, kind, *included):
    """The id of a new Hanger-on or Hired Gun, with the kit that came in its price."""
    line, id_ = club.lists.hirelings[kind], len(club.books.fighters)
    role = Role.HIRED_GUN if line.hired_gun else Role.HANGER_ON
    club.set(Joined(id_, gang, line.name, kind, role, line.profile, line.cost))
    for ware in included:
        item = len(club.books.items)
        club.set(Acquired(item, gang, ware, included=True), Moved(item, gang, id_))
    return id_


def settled(club):
    """Whether the step has ended, having used every die."""
    return club.decision.kind in ("continue", "hub") and not club.dice
