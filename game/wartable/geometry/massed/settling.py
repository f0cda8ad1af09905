"""Finds legal places for a unit's models, one model at a time, as near as may be to a wish."""

from collections.abc import Callable, Sequence
from math import inf
from typing import TypeAlias

import numpy as np

from wartable.geometry.massed.bases import (
    NO_BASES,
    SLACK,
    SNUG,
    Bases,
    Numbers,
    Places,
    bases_at,
    compass,
    gaps,
    joined,
    least_gaps,
    nooks,
    norms,
    rings,
    rounded,
)
from wartable.geometry.massed.march import March

Cost: TypeAlias = Callable[[Places], Numbers]
"""How bad each of some places is: infinite for one that will not do."""

_AROUND, _FINELY = compass(12), compass(36)
_SHARES = np.array([1.0, 0.8, 0.6, 0.4, 0.2])
_TURNS = np.radians([0, 12, -12, 25, -25, 45, -45, 70, -70, 100, -100, 140, -140, 180])
_FAN = np.round(np.outer(_SHARES, np.exp(1j * _TURNS)).ravel(), 9)
_NEARBY = np.concatenate([compass(16) * each for each in (0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 9)])
_FIRST_BATCH = 12


def settle(march: March, wishes: Places) -> Places | None:
    """The unit in one legal group, with each model near its wish; or None if none is found."""
    wishes = rounded(wishes)
    if not march.snags(wishes):
        return wishes
    granted = march.allows(march.everyone, wishes)
    # The group grows from the model with the least room to spare, which the others can wait for.
    strain = norms(wishes - march.starts) + np.where(granted, 0, 1000)
    first = int(strain.argmax())
    ends, placed = wishes.copy(), list[int]()
    for model in np.argsort(norms(wishes - wishes[first]), kind="stable").tolist():
        friends = bases_at(ends[placed], march.radii[placed])
        away = gaps(bases_at(wishes[[model]], march.radii[model]), friends)[0].tolist()
        fits = not placed or (-SLACK <= min(away) <= march.link and max(away) <= march.span)
        if not (granted[model] and fits):
            spot = best_spot(march, model, wishes[model], friends, [friends] if placed else [])
            if spot is None:
                return None
            ends[model] = spot
        placed.append(model)
    return ends


def straggle(march: March, wishes: Places) -> Places:
    """Each model as near its wish as it can get by itself, or else where it began."""
    ends = march.starts.copy()
    # Those in front go first, and make room for the rest.
    onward = (wishes - march.starts).sum(axis=0)
    for model in np.argsort(-march.starts @ onward, kind="stable").tolist():
        if norms(wishes[model] - march.starts[model]) > SLACK:
            taken = np.delete(bases_at(ends, march.radii), model, axis=0)
            spot = best_spot(march, model, wishes[model], taken, [])
            ends[model] = ends[model] if spot is None else spot
    return ends


def best_spot(
    march: March,
    model: int,
    goal: Places,
    taken: Bases,
    links: Sequence[Bases],
    cost: Cost | None = None,
    magnets: Bases = NO_BASES,
    *,
    loose: bool = False,
) -> Places | None:
    """The cheapest legal place that is clear of `taken` and in touch with each of `links`.

    It tries places on the way to `goal`, and snug against `links` and `magnets`. By default
    the cost is the distance from the goal. If `loose`, it also tries a whole link's length away.
    """
    start, radius = march.starts[model], float(march.radii[model])
    near = joined([*links, magnets])
    reach = march.allowance + SLACK
    near = near[least_gaps(near, march.bases[[model]]) <= reach]
    snug = radius + SNUG
    tried = [_on_the_way(march, start, goal), rings(near, snug, _AROUND), nooks(near, snug)]
    if loose:
        tried.append(rings(joined(links), radius + march.link - SLACK, _FINELY))
    toward = start - near[:, :2]
    toward *= ((near[:, 2] + snug) / np.maximum(norms(toward), 1e-9))[:, None]
    spots = rounded(np.concatenate([*tried, near[:, :2] + toward]))
    spots = spots[norms(spots - start) <= reach]
    spots = spots[least_gaps(bases_at(spots, radius), taken) >= -SLACK]
    for group in links:
        away = gaps(bases_at(spots, radius), group)
        spots = spots[(away <= march.link + SLACK).any(axis=1) & (away <= march.span).all(axis=1)]
    costs = cost(spots) if cost else norms(spots - goal)
    order = np.argsort(costs, kind="stable")[: int((costs < inf).sum())]
    for batch in (order[:_FIRST_BATCH], order[_FIRST_BATCH:]):
        allowed = march.allows(np.full(len(batch), model), spots[batch])
        if allowed.any():
            spot: Places = spots[batch[allowed.argmax()]]
            return spot
    return None


def _on_the_way(march: March, start: Places, goal: Places) -> Places:
    if march.allowance == inf:
        return np.concatenate([goal[None], goal + _NEARBY])
    heading = complex(*(goal - start))
    stride = heading / abs(heading) * (march.allowance - SLACK) if heading else 0j
    steps = _FAN * stride
    fan = start + np.stack([steps.real, steps.imag], axis=1)
    return np.concatenate([[start, goal], fan, goal + _NEARBY[:48]])
