"""How the gangs and their meetings stand."""

from collections import Counter
from typing import NamedTuple

from wartable.campaign.books import Books, Gang, Meeting, Stage

_UNDER_WAY = (Stage.PREPARING, Stage.FIGHTING, Stage.SETTLING)


class Standing(NamedTuple):
    """The battles are those of the present Turf War."""

    gang: Gang
    place: int
    """From 1. Gangs that are wholly level share one."""
    won: int
    drawn: int
    lost: int

    @property
    def fought(self) -> int:
        return self.won + self.drawn + self.lost


def merit(gang: Gang) -> tuple[int, int, int]:
    """What ranks it, weightiest first."""
    return gang.reputation, gang.rating, gang.turf


def zones(books: Books) -> dict[str, list[Gang]]:
    """The gangs that take part. Those that have yet to be given a Zone come last, under ""."""
    found: dict[str, list[Gang]] = {}
    for gang in sorted(books.gangs, key=lambda each: (not each.zone, each.zone)):
        if gang.active:
            found.setdefault(gang.zone, []).append(gang)
    return found


def standings(books: Books) -> dict[str, list[Standing]]:
    """Each Zone's table, best first."""
    results = Counter(
        (gang, None if meeting.report.winner is None else meeting.report.winner == gang)
        for meeting in books.meetings
        if meeting.war == books.war and meeting.report is not None
        for gang in meeting.gangs
    )
    return {
        zone: [
            Standing(
                gang,
                1 + sum(merit(each) > merit(gang) for each in gangs),
                *(results[gang.id, won] for won in (True, None, False)),
            )
            for gang in sorted(gangs, key=merit, reverse=True)
        ]
        for zone, gangs in zones(books).items()
    }


def this_cycle(books: Books) -> list[Meeting]:
    """The present Cycle's meetings or, once there are any, the Showdowns."""
    now = [each for each in books.meetings if (each.war, each.cycle) == (books.war, books.cycle)]
    return [each for each in now if each.showdown] or now


def under_way(books: Books, gang: int) -> Meeting | None:
    """The meeting that the gang has begun and not finished."""
    begun = (each for each in books.meetings if each.stage in _UNDER_WAY)
    return next((each for each in begun if gang in each.gangs), None)


def in_battle(books: Books, gang: int) -> bool:
    """Whether a battle has been drawn up from its roster, and its report is awaited."""
    meeting = under_way(books, gang)
    return meeting is not None and meeting.stage is Stage.FIGHTING


def billing(books: Books, meeting: Meeting) -> str:
    return " against ".join(books.gangs[each].name for each in meeting.gangs)


def figures(gang: Gang) -> str:
    return f"Reputation {gang.reputation}, Gang Rating {gang.rating:,}, Turf Size {gang.turf}"
