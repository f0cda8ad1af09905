"""Finds room for a unit that is being set up, or that is hemmed in."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import inf

import numpy as np

from wartable.geometry.massed.bases import (
    SLACK,
    SNUG,
    Bases,
    Flags,
    Indexes,
    Numbers,
    Places,
    bases_at,
    gaps,
    least_gaps,
    norms,
    rounded,
)
from wartable.geometry.massed.march import March

_ELBOW_ROOM = 0.15
_SEEDS_APART = 3.0
_TRIES = 6
_FINEST, _MOST_STEPS, _MOST_SEEDS = 0.4, 20, 150


def packed(
    march: March, spots: dict[float, Places], costs: dict[float, Numbers]
) -> dict[int, Places]:
    """Each model on the cheapest free spot for its radius that keeps the unit together.

    The largest go first, and one that finds no room is left out.
    """
    least = {radius: np.full(len(each), inf) for radius, each in spots.items()}
    costs, ends = {radius: each.copy() for radius, each in costs.items()}, dict[int, Places]()
    for model in np.argsort(-march.radii, kind="stable").tolist():
        own = float(march.radii[model])
        linked = np.where(least[own] <= march.link, costs[own], inf) if ends else costs[own]
        if linked.min(initial=inf) == inf:
            continue
        ends[model] = spots[own][linked.argmin()]
        for radius, each in spots.items():
            away = norms(each - ends[model]) - own - radius
            costs[radius][(away < -SLACK / 2) | (away > march.span)] = inf
            np.minimum(least[radius], away, out=least[radius])
    return ends


def standing(march: March, radius: float, spots: Places) -> Places:
    """Those of some places where a model of that radius has room."""
    spots, model = rounded(spots), int((march.radii == radius).argmax())
    free: Places = spots[march.stands(np.full(len(spots), model), spots)]
    return free


def whole(march: March, ends: dict[int, Places]) -> Places | None:
    return np.array([ends[e] for e in sorted(ends)]) if len(ends) == len(march.radii) else None


def around(march: March, seed: Places) -> Places | None:
    """The unit in a tidy knot about a place, or packed tight if it must be."""
    sizes = [*dict.fromkeys(march.radii.tolist())]
    width = 2 * float(np.median(march.radii))
    reach = min(march.span, float(np.sqrt((march.radii**2).sum())) * 2 + width)
    tidy = 2 * max(sizes) + _ELBOW_ROOM
    for step in (tidy, (width + SNUG) / 2):
        cloud = seed + _lattice(round(reach / step) + 1) * step
        spots = {each: standing(march, each, cloud) for each in sizes}
        costs = {each: norms(spots[each] - seed) for each in sizes}
        if (ends := whole(march, packed(march, spots, costs))) is not None:
            return ends
    return None


def best(march: March, seeds: Places, costs: Numbers) -> Places | None:
    """About the cheapest of some places that has room."""
    found = (around(march, seeds[each]) for each in _spaced(seeds, costs))
    return next((each for each in found if each is not None), None)


def rallied(
    march: March,
    suits: Callable[[Indexes, Bases], Flags] | None = None,
    arrived: Callable[[Bases], Flags] | None = None,
) -> Places | None:
    """Anywhere legal within the allowance, from a fine grid: slow, but it misses little.

    Every model's place `suits` it, and at least one has `arrived`.
    """
    step = max(_FINEST, march.allowance * len(march.radii) ** 0.25 / _MOST_STEPS)
    cloud = _lattice(int(march.allowance / step) + 1) * step
    movers = np.repeat(march.everyone, len(cloud))
    spots = bases_at(rounded(march.starts[:, None] + cloud).reshape(-1, 2), march.radii[movers])
    kept = suits(movers, spots) if suits else np.ones(len(movers), dtype=bool)
    kept[kept] = march.allows(movers[kept], spots[kept, :2])
    movers, spots = movers[kept], spots[kept]
    own = [spots[movers == each] for each in march.everyone]
    order = sorted(range(len(own)), key=lambda model: len(own[model]))
    (seeds,) = np.nonzero(arrived(spots) if arrived else movers == order[0])
    seeds = seeds[:: len(seeds) // _MOST_SEEDS + 1]
    spread = np.max([least_gaps(spots[seeds], each) for each in own], axis=0)
    for seed in seeds[[*_spaced(spots[seeds, :2], spread)]]:
        bases, placed = march.bases.copy(), [int(movers[seed])]
        bases[placed] = spots[seed]
        for model in (each for each in order if each != placed[0]):
            away = gaps(own[model], bases[placed])
            free = ((away >= 0) & (away <= march.span)).all(axis=1)
            costs = away[:, 0] + march.span * ~(away <= march.link).any(axis=1)
            bases[model] = own[model][np.where(free, costs, inf).argmin()]
            placed.append(model)
        if not march.snags(bases[:, :2]):
            return bases[:, :2]
    return None


def _spaced(seeds: Places, costs: Numbers) -> Iterator[int]:
    """The cheapest of some places that are not close together."""
    for _ in range(_TRIES):
        if costs.min(initial=inf) == inf:
            return
        yield (seed := int(costs.argmin()))
        costs = np.where(norms(seeds - seeds[seed]) < _SEEDS_APART, inf, costs)


@lru_cache(maxsize=32)
def _lattice(rings: int) -> Places:
    """Points one apart in a honeycomb, as far as that from the origin."""
    rows, columns = np.mgrid[-2 * rings : 2 * rings + 1, -rings : rings + 1].reshape(2, -1)
    points = np.stack([columns + rows % 2 / 2, rows * 0.75**0.5], axis=1)
    near: Places = points[norms(points) <= rings]
    return near
