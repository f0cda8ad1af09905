"""What goes into the appraisal of some places, and what comes out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wartable.bots.verdicts import Verdict
from wartable.geometry.massed.bases import Flags, Indexes, Numbers


class Stands(NamedTuple):
    """Some places where a unit might stand."""

    points: Indexes
    """On the chart: a row for its middle and for each of its four sides, and a column a place."""
    gaps: Numbers
    """A row for each enemy unit."""
    present: Numbers
    """Its OC in range: a row for each place, and a column for each objective."""
    cover: Flags


class Freedom(NamedTuple):
    """What is left to a unit in this turn, each from 0 to 1."""

    shoot: float = 1.0
    charge: float = 1.0
    act: float = 1.0
    score: float = 1.0


WAITING = Freedom(0, 0, 0, 0)
"""Before the battle, or aboard a transport."""


class Term(NamedTuple):
    """One part of the worth of some places: the best, at each, of several things."""

    values: Numbers
    """A row for each thing, and a column for each place."""
    reasons: list[str]

    @property
    def best(self) -> Numbers:
        best: Numbers = self.values.max(axis=0, initial=0.0)
        return best


class Appraisal(NamedTuple):
    total: Numbers
    terms: tuple[Term, ...]
    shots: Numbers
    danger: Numbers

    def verdict(self, place: int) -> Verdict:
        parts = [e for t in self.terms for e in zip(t.values[:, place], t.reasons, strict=True)]
        most, reason = max(parts, key=lambda each: each[0], default=(0.0, ""))
        return Verdict(float(self.total[place]), reason if most > 0.05 else "to keep out of harm")


def term(count: int, rows: Sequence[tuple[str, ArrayLike]]) -> Term:
    values = np.array([each for _, each in rows], dtype=float).reshape(len(rows), count)
    return Term(values, [reason for reason, _ in rows])
