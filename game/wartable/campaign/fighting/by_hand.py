"""What can be said of a battle that was fought with real miniatures."""

from collections.abc import Sequence

from wartable.campaign import jottings
from wartable.campaign.books import Books, Item, Meeting, Member, Role
from wartable.campaign.content import Lists
from wartable.campaign.fighting.line_up import is_limited
from wartable.campaign.questions import SCORED
from wartable.campaign.report import ENDS, FLED, LEFT, OUT, STANDING, Crew, Deed
from wartable.underhive.campaigning import experience
from wartable.underhive.effects.traits import PLUGS

OTHER_XP = experience.MENTOR
"""Beyond taking out and rallying, only a Mentor gives XP during a battle."""
_WAY_OUT = {
    "the-marauders": True,
    "looters": True,
    "ambush": False,
    "sabotage": True,
    "rescue-mission": True,
}
"""The scenarios that let one side leave by an edge, and whether that is the attacker."""
_KILL_POINTS = {Role.LEADER: 3, Role.CHAMPION: 2}
_HOME_TURF = ("the-marauders", "sneak-attack", "looters", "sabotage", "rescue-mission")


def earns_xp(member: Member) -> bool:
    return member.role not in (Role.HANGER_ON, Role.HIRED_GUN)


def rolls_injuries(member: Member) -> bool:
    return member.role is not Role.HIRED_GUN


def facts_of_a_captive(end: str | None) -> dict[str, bool]:
    """What its end settles of whether it got loose, and away. None is that it took no part."""
    return {} if end == STANDING else {"freed": end is not None, "escaped": end == LEFT}


def casualty_points(books: Books, scenario: str, enemy: Crew) -> int:
    """What the enemy's fallen and fled are worth, before any bonus."""
    lost = [books.fighters[each.fighter] for each in enemy.fighters if each.end in (OUT, FLED)]
    if scenario == "the-marauders":
        return len(lost)
    return sum([_KILL_POINTS.get(each.role, 1) for each in lost]) if scenario in SCORED else 0


def deeds_of(
    books: Books, fighter: int, took_out: Sequence[int], rallies: int, other: int = 0
) -> tuple[Deed, ...]:
    """`other` is the extra points from a Mentor. The scenario's own XP comes with its rewards."""
    if not earns_xp(books.fighters[fighter]):
        return ()
    enemies = [books.fighters[each] for each in took_out]
    deeds = [deed for e in enemies for deed in experience.deeds_for_taking_out(e.name, e.role)]
    deeds += [experience.RALLYING] * rallies
    mentored = [Deed(other, "Other XP earned in the battle", OTHER_XP)] if other else []
    return (*[Deed(*each) for each in deeds], *mentored)


def eligible(books: Books, meeting: Meeting, gang: int) -> list[Member]:
    """Who may have taken part. A Rescue Mission's captive does so only if it gets loose."""
    captives = meeting.jottings.get(jottings.CAPTIVES, ())
    home = meeting.scenario in _HOME_TURF and gang != meeting.attacker
    return [
        each
        for each in books.roster(gang)
        if each.id in captives or (each.available and (home or each.role is not Role.HANGER_ON))
    ]


def spendable(lists: Lists, books: Books, fighter: int) -> list[Item]:
    gear = books.gear(fighter)
    return [each for each in gear if each.ware == PLUGS or is_limited(lists.catalogue, each.ware)]


def ends_in(scenario: str, attacking: bool | None = None) -> tuple[str, ...]:
    """How a fighter can end that scenario: on one side, or by default on either."""
    may_leave = scenario in _WAY_OUT and attacking in (None, _WAY_OUT[scenario])
    return tuple([each for each in ENDS if may_leave or each != LEFT])
