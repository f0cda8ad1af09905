"""Where a unit would end its move, as the player has it so far."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from wartable.geometry.massed.bases import SLACK, Numbers, Places, bases_at, norms, rounded
from wartable.geometry.massed.ranks import frontage_of
from wartable_app.tables.massed import fitting, shapes
from wartable_app.tables.massed.terms import Fault, Terms

_WORTH_SWAPPING = 0.2
"""How much nearer its aim a unit must get before its models change places."""
_BENT = 0.03
_MOST_PATHS = 3


class Wish(NamedTuple):
    """What the player has asked for, which the allowance may not grant."""

    aim: Places
    """For the unit's middle."""
    facing: float
    shape: Places
    swapped: Places | None = None
    """The same figure for less walking, if it has been turned or drawn up."""
    files: int = 0
    """0 unless it has been drawn up in ranks."""


class Ghost:
    """It never changes: each control gives another, so all is worked out once at most."""

    def __init__(self, terms: Terms, wish: Wish, ends: Places) -> None:
        self.terms, self.wish, self.ends = terms, wish, ends
        self.facing = wish.facing
        self.middle: Places = ends.mean(axis=0)

    @classmethod
    def at(cls, terms: Terms, ends: Places | None = None, facing: float | None = None) -> "Ghost":
        """At some places, or else just as the unit stands."""
        ends = terms.march.starts if ends is None else ends
        facing = terms.facing if facing is None else facing
        return cls(terms, Wish(ends.mean(axis=0), facing, shapes.shape_of(ends)), ends)

    @classmethod
    def granting(cls, terms: Terms, wish: Wish) -> "Ghost":
        """As near to the wish as the allowance, the zone and the table's edges permit."""
        march, shape = terms.march, wish.shape
        middle = shapes.nearest_middle(march, shape, wish.aim)
        if wish.swapped is not None:
            other = shapes.nearest_middle(march, wish.swapped, wish.aim)
            gain = norms(middle - wish.aim) - norms(other - wish.aim)
            overdone = norms(shape + middle - march.starts).max() > march.allowance + SLACK
            if overdone or gain > _WORTH_SWAPPING:
                shape, middle = wish.swapped, other
        return cls(terms, wish, fitting.eased_back(march, rounded(shape + middle)))

    # What it is like

    @cached_property
    def faults(self) -> Sequence[Fault]:
        return self.terms.faults(self.ends)

    @cached_property
    def illegal(self) -> set[int]:
        return {each.model for each in self.faults if each.model is not None}

    @cached_property
    def moved(self) -> bool:
        terms = self.terms
        return terms.placing or bool(norms(self.ends - terms.march.starts).max() > SLACK)

    @cached_property
    def distance(self) -> float:
        """How far its farthest model goes. One that has no way there counts in a straight line."""
        return float(np.where(self._lengths < inf, self._lengths, self._straight).max())

    @cached_property
    def paths(self) -> list[Places]:
        """A few of those that bend, the longest first."""
        lengths = self._lengths
        (bent,) = np.nonzero((lengths < inf) & (lengths > self._straight + _BENT))
        bent = bent[np.argsort(-lengths[bent])][:: max(1, -(-len(bent) // _MOST_PATHS))]
        found = (self.terms.march.path(each, self.ends[each]) for each in bent.tolist())
        return [each for each in found if each is not None]

    @property
    def at_limit(self) -> bool:
        """Whether it has been asked to go farther than it can."""
        spent = self.distance > self.terms.march.allowance - 1
        return spent and bool(norms(self.wish.aim - self.middle) > _WORTH_SWAPPING)

    @cached_property
    def files(self) -> int:
        """How many models wide it stands."""
        radius = self.terms.step / 2
        return self.wish.files or frontage_of(bases_at(self.ends, radius), self.facing)

    def same_as(self, other: "Ghost") -> bool:
        return self.facing == other.facing and bool(norms(self.ends - other.ends).max() <= SLACK)

    @cached_property
    def _straight(self) -> Numbers:
        return norms(self.ends - self.terms.march.starts)

    @cached_property
    def _lengths(self) -> Numbers:
        return self.terms.march.lengths(self.terms.march.everyone, self.ends)

    # What it can become

    def carried(self, aim: Places) -> "Ghost":
        return self.granting(self.terms, self.wish._replace(aim=aim))

    def turned(self, degrees: float) -> "Ghost":
        """Clockwise, about its middle."""
        shape = shapes.turned(self.wish.shape, degrees)
        return self._reshaped(self.wish._replace(facing=(self.facing + degrees) % 360, shape=shape))

    def drawn_up(self, files: int) -> "Ghost":
        """In ranks of that many. The front rank stays where it is."""
        files = min(max(1, files), len(self.ends))
        shape, ahead = shapes.ranked(self.terms, self.facing, files), shapes.axes(self.facing)[0]
        aim = self.wish.aim + ahead * ((self.wish.shape @ ahead).max() - (shape @ ahead).max())
        return self._reshaped(Wish(aim, self.facing, shape, files=files))

    def as_it_stands(self) -> "Ghost":
        """Here, but in the shape and with the facing that the unit began with."""
        return Ghost.at(self.terms).carried(self.wish.aim)

    def with_model(self, model: int, aim: Places, pull: float = 0.0) -> "Ghost":
        ends = self.ends.copy()
        ends[model] = fitting.snapped(self.terms, ends, model, aim, pull)
        return Ghost.at(self.terms, ends, self.facing)

    def fitted(self, within: float = inf) -> "Ghost":
        """Made legal, if it can be. It gets its shape back when it is next carried."""
        ends = fitting.fitted(self.terms, self.ends, within) if self.faults else None
        return self if ends is None else Ghost(self.terms, self.wish, ends)

    def pressed_in(self) -> "Ghost":
        return Ghost(self.terms, self.wish, fitting.pressed_in(self.terms, self.ends))

    def _reshaped(self, wish: Wish) -> "Ghost":
        terms = self.terms
        swapped = None if terms.placing else shapes.thrifty(terms.march, wish.shape)
        return self.granting(terms, wish._replace(swapped=swapped))
