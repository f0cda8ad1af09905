"""Brings a unit near to something, from a table of the places that each model can reach."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np

from wartable.geometry.massed.bases import (
    SLACK,
    Bases,
    Flags,
    Indexes,
    Numbers,
    Places,
    bases_at,
    gaps,
    norms,
    rounded,
)
from wartable.geometry.massed.march import March

_TURNS = np.radians([0, 15, -15, 30, -30, 50, -50, 75, -75])
_FAN = np.round(np.outer([1.0, 0.85, 0.7, 0.55, 0.4, 0.25, 0.1], np.exp(1j * _TURNS)).ravel(), 9)
_TIER = 20.0
"""A better tier is worth more than any distance."""
_STRAIN = 0.05
_PASSES = 2


class _Choice(NamedTuple):
    """One model's places, the best first."""

    bases: Bases
    tiers: Indexes


class Nearing:
    """`away` measures bases from the aim, and each of `marks` that a base is within is a tier.

    `suits` is given models and a base for each, and says which the move allows.
    """

    def __init__(
        self,
        march: March,
        away: Callable[[Bases], Numbers],
        marks: tuple[float, ...],
        suits: Callable[[Indexes, Bases], Flags],
        goals: Places,
        common: Callable[[float], Places],
    ) -> None:
        """`goals` has a place for each model to head for; `common` has more, by radius."""
        self._march, self._away, self._marks = march, away, np.array(marks) + SLACK
        self._suits = suits
        movers, spots = _candidates(march, goals, common)
        bases = bases_at(spots, march.radii[movers])
        good = suits(movers, bases)
        movers, bases = movers[good], bases[good]
        lengths = march.lengths(movers, bases[:, :2])
        tiers = self.tiers(bases)
        costs = tiers * _TIER + np.maximum(away(bases), -1) + _STRAIN * lengths
        order = np.argsort(costs, kind="stable")[: int((costs < inf).sum())]
        rows = (order[movers[order] == each] for each in march.everyone)
        self._choices = [_Choice(bases[each], tiers[each]) for each in rows]
        self.arrives = bool((tiers[order] < len(marks)).any())
        """Whether any model can get within the last mark."""
        self._order: list[int] = np.argsort(away(march.bases), kind="stable").tolist()

    def tiers(self, bases: Bases) -> Indexes:
        """0 is the best."""
        return np.searchsorted(self._marks, self._away(bases))

    def grown(self, *, may_stay: bool) -> Places | None:
        """The foremost first, each as near as it can get while in touch with those before it."""
        march = self._march
        bases, placed = march.bases.copy(), list[int]()
        # Those that cannot move come first, so that the rest keep in touch with them.
        for model in sorted(self._order, key=lambda each: len(self._choices[each].bases) > 1):
            spots = self._choices[model].bases
            away = gaps(spots, bases)
            taken = np.delete(march.everyone, model) if may_stay else placed
            free = (away[:, taken] >= -SLACK / 2).all(axis=1)
            free &= (away[:, placed] <= march.span).all(axis=1)
            linked = free & (away[:, placed] <= march.link).any(axis=1)
            if free.any():
                bases[model] = spots[(linked if linked.any() else free).argmax()]
            elif not may_stay:
                return None
            placed.append(model)
        return None if march.adrift(bases[:, :2]) else bases[:, :2]

    def crept(self) -> Places:
        """From where they stand, one at a time, never parting the unit."""
        bases = self._march.bases.copy()
        for model in self._order * 2:
            if (spot := self._first_free(bases, model, self._choices[model].bases)) is not None:
                bases[model] = spot
        return bases[:, :2]

    def improved(self, ends: Places) -> Places:
        """With any that do not suit put right if they can be, and then none able to do better."""
        bases = bases_at(ends, self._march.radii)
        for _ in range(_PASSES):
            suited = self._suits(self._march.everyone, bases)
            for model in (each for each in self._order if not suited[each]):
                if (spot := self._first_free(bases, model, self._choices[model].bases)) is not None:
                    bases[model] = spot
        while found := next(iter(self._better(bases, first=True).items()), None):
            bases[found[0]] = found[1]
        return bases[:, :2]

    def laggards(self, ends: Places) -> dict[int, int]:
        """Each model that could reach a better tier with the rest where they are, and which."""
        better = self._better(bases_at(ends, self._march.radii))
        return {model: int(self.tiers(base[None])[0]) for model, base in better.items()}

    def _better(self, bases: Bases, *, first: bool = False) -> dict[int, Bases]:
        found, tiers = dict[int, Bases](), self.tiers(bases)
        for model in self._order:
            spots, ranks = self._choices[model]
            if len(ranks) and ranks[0] < tiers[model]:
                spot = self._first_free(bases, model, spots[ranks < tiers[model]])
                if spot is not None:
                    found[model] = spot
                    if first:
                        break
        return found

    def _first_free(self, bases: Bases, model: int, spots: Bases) -> Bases | None:
        march, friends = self._march, np.delete(bases, model, axis=0)
        away = gaps(spots, friends)
        free = ((away >= -SLACK / 2) & (away <= march.span)).all(axis=1)
        if len(friends):
            lonely = (gaps(friends, friends) <= march.link + SLACK).sum(axis=1) < 2
            near = away <= march.link
            free &= near.any(axis=1) & near[:, lonely].all(axis=1)
        return spots[free.argmax()] if free.any() else None


def _candidates(
    march: March, goals: Places, common: Callable[[float], Places]
) -> tuple[Indexes, Places]:
    """Pairs of a model and a place where it has room, within the allowance as the crow flies."""
    way = (goals - march.starts) @ np.array([1, 1j])
    strides = way / np.maximum(np.abs(way), 1e-9) * (march.allowance - SLACK / 2)
    steps = np.concatenate([np.outer(strides, _FAN), way[:, None], 0 * way[:, None]], axis=1)
    own = march.starts[:, None] + np.stack([steps.real, steps.imag], axis=-1)
    owners, places = np.repeat(march.everyone, steps.shape[1]), rounded(own.reshape(-1, 2))
    free = march.stands(owners, places)
    movers, spots = [owners[free]], [places[free]]
    for radius in dict.fromkeys(march.radii.tolist()):
        (alike,) = np.nonzero(march.radii == radius)
        places = rounded(common(radius))
        near = norms(places[:, None] - march.starts[alike]) <= march.allowance + SLACK
        (wanted,) = np.nonzero(near.any(axis=1))
        wanted = wanted[march.stands(np.full(len(wanted), alike[0]), places[wanted])]
        rows, columns = np.nonzero(near[wanted])
        movers.append(alike[columns])
        spots.append(places[wanted[rows]])
    return np.concatenate(movers), np.concatenate(spots)
