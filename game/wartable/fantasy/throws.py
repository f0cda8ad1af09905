"""Numbers that are rolled, such as D3, 2D6 and D6+1."""

import re
from collections.abc import Sequence
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from wartable.engine.words import signed
from wartable.geometry.massed.bases import Numbers

_NOTATION = re.compile(r"([1-9]\d?)?d([36])([+-]\d{1,2})?")


class Throw(NamedTuple):
    dice: int
    sides: int
    """3 or 6. A D3 is half a D6, rounded up."""
    bonus: int = 0

    def __str__(self) -> str:
        count, bonus = self.dice if self.dice > 1 else "", signed(self.bonus) if self.bonus else ""
        return f"{count}D{self.sides}{bonus}"

    @property
    def mean(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.bonus

    @property
    def most(self) -> int:
        return self.dice * self.sides + self.bonus

    def plus(self, amount: int) -> "Throw":
        return self._replace(bonus=self.bonus + amount)

    def results(self, faces: Sequence[int], least: int) -> list[int]:
        """One for each throw that these D6 make up."""
        values = [(face + 1) // 2 if self.sides == 3 else face for face in faces]
        starts = range(0, len(values), self.dice)
        return [max(least, sum(values[n : n + self.dice]) + self.bonus) for n in starts]


def read(text: str) -> Throw | None:
    """None if it is not dice notation."""
    parts = _NOTATION.fullmatch(text.lower().replace(" ", ""))
    return Throw(int(parts[1] or 1), int(parts[2]), int(parts[3] or 0)) if parts else None


@cache
def odds(throw: Throw, least: int) -> Numbers:
    """The chance of each result, from none."""
    totals = reduce(np.convolve, [np.full(throw.sides, 1 / throw.sides)] * throw.dice)
    results = np.maximum(least, np.arange(len(totals)) + throw.dice + throw.bonus)
    chances: Numbers = np.bincount(results, totals).astype(float)
    chances.flags.writeable = False
    return chances
