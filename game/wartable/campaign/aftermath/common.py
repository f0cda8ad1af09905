"""What the steps after a battle share."""

from collections.abc import Iterable

from wartable.campaign.books import Books, Fate, Meeting, Member, Role, Step, Task
from wartable.campaign.changes import Jotted
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Experience
from wartable.campaign.fighting.by_hand import earns_xp
from wartable.campaign.outfitting import advancements
from wartable.engine.requests import Flow

HURT = "hurt"
"""A jotting: the fighters that went into recovery after this battle."""
FALLEN = "fallen"
"""A jotting: the fighters that went Out of Action, or succumbed."""


def meeting_of(desk: Desk, step: Step) -> Meeting:
    assert step.meeting is not None
    return desk.books.meetings[step.meeting]


def gang_of(step: Step) -> int:
    assert step.gang is not None
    return step.gang


def jotted(meeting: Meeting, key: str) -> tuple[int, ...]:
    return meeting.jottings.get(key, ())


def jot(desk: Desk, meeting: Meeting, key: str, values: Iterable[int]) -> None:
    if (values := tuple(values)) != jotted(meeting, key):
        desk.record(Jotted(meeting.id, key, values))


def jot_also(desk: Desk, meeting: Meeting, key: str, value: int) -> None:
    jot(desk, meeting, key, (*jotted(meeting, key), value))


def is_planned(books: Books, task: Task, gang: int) -> bool:
    return any((each.task, each.gang) == (task, gang) for each in books.agenda)


def leader_of(books: Books, gang: int) -> Member | None:
    leaders = (each for each in books.roster(gang) if each.role is Role.LEADER)
    return next((each for each in leaders if each.fate is not Fate.KILLED), None)


def award_xp(desk: Desk, fighter: Member, xp: int, rule: str, why: str) -> None:
    if earns_xp(fighter) and xp > 0:
        cause, note = f"{fighter.name} gains {xp} XP: {why}", xp_sum(fighter, xp)
        desk.post(fighter.gang, rule, cause, Experience(fighter.id, xp), note=note)


def xp_sum(fighter: Member, xp: int) -> str:
    return f"{fighter.xp} + {xp} = {fighter.xp + xp} XP."


def advance_gangers(desk: Desk, gangs: Iterable[int]) -> Flow[None]:
    """Every Ganger with 6 XP rolls, however and whenever it came by them."""
    for gang in gangs:
        for each in desk.books.roster(gang):
            yield from advancements.ganger_advancement(desk, each.id)


def added(faces: Iterable[int]) -> str:
    """Such as "(3 + 4)" or "5", ready to be multiplied."""
    terms = [str(each) for each in faces]
    return f"({' + '.join(terms)})" if len(terms) > 1 else "".join(terms) or "0"
