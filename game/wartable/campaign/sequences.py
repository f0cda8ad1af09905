"""The order of the steps before and after a battle."""

from wartable.campaign.books import Meeting, Step, Task

_UPDATE_ROSTER = (Task.RECOVER, Task.RETIRE, Task.TRADE, Task.RATE)


def pre_battle(meeting: Meeting, buying_order: tuple[int, int]) -> list[Step]:
    """The battlefield, Tactics cards, crews and deployment follow within the battle itself."""
    buying = (Task.ADVANCE, Task.HIRED_GUNS)
    return [
        *(Step(task, gang, meeting.id) for task in buying for gang in buying_order),
        Step(Task.SCENARIO, None, meeting.id),
        Step(Task.MUSTER, None, meeting.id),
    ]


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
    return _each(meeting, Task.INCOME, Task.ACTIONS, *_UPDATE_ROSTER[1:])


def _each(meeting: Meeting, *tasks: Task) -> list[Step]:
    """One gang takes all of these steps before the other begins."""
    return [Step(task, gang, meeting.id) for gang in meeting.gangs for task in tasks]
