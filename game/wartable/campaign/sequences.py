"""The order of the steps before and after a battle."""

from wartable.campaign.books import Meeting, Step, Task

_UPDATE_ROSTER = (Task.RECOVER, Task.RETIRE, Task.TRADE, Task.RATE)


def pre_battle(meeting: Meeting) -> list[Step]:
    """One ORDER plans the gangs' Advancements, and the next their Hired Guns.

    The battlefield, Tactics cards, crews and deployment follow within the battle itself.
    """
    tasks = Task.ORDER, Task.ORDER, Task.SCENARIO, Task.MUSTER
    return [Step(task, None, meeting.id) for task in tasks]


def post_battle(meeting: Meeting) -> list[Step]:
    return [
        Step(Task.WRAP_UP, None, meeting.id),
        *_each(meeting, Task.INCOME),
        Step(Task.REWARDS, None, meeting.id),
        *_each(meeting, Task.ACTIONS),
        *_each(meeting, *_UPDATE_ROSTER),
        Step(Task.REPORT, None, meeting.id),
    ]


def showdown_preparation(meeting: Meeting) -> list[Step]:
    """Nobody recovers. The steps know it from the real sequence by the want of a report."""
    steps = _each(meeting, Task.INCOME, Task.ACTIONS, *_UPDATE_ROSTER[1:])
    return [*steps, Step(Task.REPORT, None, meeting.id)]


def _each(meeting: Meeting, *tasks: Task) -> list[Step]:
    """One gang takes all of these steps before the other begins."""
    return [Step(task, gang, meeting.id) for gang in meeting.gangs for task in tasks]
