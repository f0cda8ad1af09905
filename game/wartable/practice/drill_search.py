"""Weighs lines of play over every way that the dice can fall, with each seat choosing well."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, TypeAlias

from wartable.engine.odds import exact_odds
from wartable.engine.options import Option
from wartable.engine.requests import Face, Flow, Roll
from wartable.practice.drill_line import Line

MOST_LINES = 20_000
Worth: TypeAlias = tuple[Fraction, ...]
"""The player wants the first figure high. Any others are carried along with it."""


def _falls(roll: Roll) -> dict[tuple[Face, ...], Fraction]:
    def flow() -> Flow[Any]:
        return (yield roll)

    return exact_odds(flow, lambda ask: ask.offer()[0])


class Search:
    """One piece of judging. It raises ValueError rather than try over `most` lines."""

    def __init__(self, score: Callable[[Line], Worth], most: int, *, is_chance: bool) -> None:
        self._score, self._is_chance = score, is_chance
        self._most = self._left = most

    def worth(self, line: Line) -> Worth:
        self._left -= 1
        if self._left < 0:
            raise ValueError(
                f"there are over {self._most:,} lines of play; "
                'add an "opening" or "dice", or shorten the "limit"'
            )
        if line.decision:
            return self.choice(line)[1]
        if line.roll is None:
            return self._score(line)
        parts = [
            [share * figure for figure in self.worth(line.fork().rolled(faces))]
            for faces, share in _falls(line.roll).items()
        ]
        return tuple(sum(column, Fraction()) for column in zip(*parts, strict=True))

    def choice(self, line: Line) -> tuple[Option, Worth]:
        """The best option for whoever decides. An opponent with nothing to gain declines."""
        decision = line.decision
        assert decision is not None
        found = []
        for option in sorted(decision.options, key=lambda each: each != decision.decline):
            worth = self.worth(line.fork().choose(option))
            found.append((option, worth))
            if self._is_chance and worth[0] == line.ours:
                break
        return (max if line.ours else min)(found, key=lambda each: each[1][0])

    def resisted(self, line: Line) -> Line:
        """Play on until the decision is the player's, or there is none."""
        while line.decision and not line.ours:
            line.choose(self.choice(line)[0])
        return line

    def answers(self, line: Line) -> Iterator[tuple[Line, Worth]]:
        """Every answer that the listed options make, up to the limit or the first open roll."""
        if self.resisted(line).decision is None:
            yield line, self.worth(line)
            return
        assert line.decision is not None
        for option in line.decision.options:
            yield from self.answers(line.fork().choose(option))
