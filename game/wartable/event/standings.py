"""What each team has done, and the ranking that follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from wartable.event.record import DRAW, LOSS, WIN, Event, Team

ABSENT = "-"
"""In a win path: a round that the team missed, or whose result is not in."""
TIE_BREAKS = ("record", "opponents", "total-vp")


@dataclass(slots=True)
class History:
    path: str = ""
    """A letter for each round. A bye is a win."""
    opponents: list[int] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    byes: list[int] = field(default_factory=list)
    """The numbers of those rounds."""

    @property
    def wins(self) -> int:
        return self.path.count(WIN)

    @property
    def draws(self) -> int:
        return self.path.count(DRAW)

    @property
    def losses(self) -> int:
        return self.path.count(LOSS)

    @property
    def record(self) -> tuple[int, int]:
        """Higher is better."""
        return self.wins, self.draws

    @property
    def vp(self) -> Fraction:
        """A bye is worth the average of the games played."""
        return sum(self.scores) + len(self.byes) * _mean(self.scores)


class Standing(NamedTuple):
    place: int
    shared: bool
    team: Team
    history: History
    opponents: Fraction
    """The average wins of the opponents played."""
    behind_on: str
    """Which of TIE_BREAKS puts it below the place above. Empty for first place."""


def histories(event: Event, rounds: int | None = None) -> dict[int, History]:
    """By team, over the first `rounds` rounds or all."""
    found = {each.id: History() for each in event.teams}
    for number, round_ in enumerate(event.rounds[:rounds], 1):
        if round_.bye is not None:
            found[round_.bye].path += WIN
            found[round_.bye].byes.append(number)
        for table in round_.tables:
            for side, team in enumerate(table.teams):
                if table.result:
                    found[team].path += table.result.outcome(side)
                    found[team].opponents.append(table.teams[1 - side])
                    found[team].scores.append(table.result.vp[side])
        for each in found.values():
            each.path = each.path.ljust(number, ABSENT)
    return found


def standings(event: Event) -> list[Standing]:
    """Best first, and by name within a shared place."""
    past = histories(event)
    merits = {id_: _merit(each, past) for id_, each in past.items()}
    order = sorted(event.teams, key=lambda each: each.name.casefold())
    order.sort(key=lambda each: merits[each.id], reverse=True)
    ranked: list[Standing] = []
    for number, team in enumerate(order, 1):
        merit = merits[team.id]
        above = merits[ranked[-1].team.id] if ranked else merit
        if ranked and merit == above:
            ranked[-1] = ranked[-1]._replace(shared=True)
            ranked.append(ranked[-1]._replace(team=team, history=past[team.id]))
        else:
            differing = (
                name for name, a, b in zip(TIE_BREAKS, merit, above, strict=True) if a != b
            )
            ranked.append(
                Standing(number, False, team, past[team.id], merit[1], next(differing, ""))
            )
    return ranked


def _merit(own: History, past: Mapping[int, History]) -> tuple[tuple[int, int], Fraction, Fraction]:
    return own.record, _mean([past[each].wins for each in own.opponents]), own.vp


def _mean(numbers: list[int]) -> Fraction:
    return Fraction(sum(numbers), len(numbers) or 1)
