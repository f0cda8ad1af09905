"""Moves a whole unit as far as it will go towards somewhere, in its ranks where there is room."""

import numpy as np

from wartable.geometry.massed.bases import (
    SLACK,
    Bases,
    Places,
    compass,
    norms,
    rings,
    rounded,
)
from wartable.geometry.massed.lanes import along
from wartable.geometry.massed.march import March
from wartable.geometry.massed.settling import settle, straggle

_AROUND = compass(12)
_SHARES = (1.0, 0.5, 0.1)
_IN_HAND = 0.05
"""Kept back from the allowance, since the way to a place on a path may bend at other corners."""


def shifted(march: March, step: Places) -> Places | None:
    """The unit just as it stands, moved by `step` cut down to the allowance, if that is legal."""
    ends = rounded(march.starts + _within(march, step))
    return None if march.snags(ends) else ends


def toward(march: March, goal: Places) -> Places | None:
    """With its middle at `goal`, or as far along the shortest way there as it can get."""
    step = goal - march.starts.mean(axis=0)
    if (ends := shifted(march, step)) is not None:
        return ends
    lead = int(norms(march.starts - march.starts.mean(axis=0)).argmin())
    goals = np.concatenate([goal[None], *(goal + _AROUND * each for each in (2, 4, 7))])
    for tier in np.split(goals, [1, 13, 25]):
        tier = tier[march.field.to_solids(tier) >= march.radii[lead]]
        if way := march.way(lead, tier):
            return follow(march, lead, way[0])
    return settle(march, march.starts + _within(march, step))


def approach(march: March, targets: Bases, short: float) -> Places | None:
    """Along the shortest way to some bases, stopping with its foremost model `short` of them."""
    distances = norms(march.starts[:, None] - targets[:, :2]) - targets[:, 2]
    lead = int(distances.min(axis=1).argmin())
    nearest = targets[np.argsort(distances[lead], kind="stable")[:6]]
    radius = float(march.radii[lead])
    goals = rings(nearest, radius + short, _AROUND)
    clear = (norms(goals[:, None] - targets[:, :2]) - targets[:, 2]).min(axis=1)
    way = march.way(lead, goals[clear >= radius + short - SLACK])
    return None if way is None else follow(march, lead, way[0])


def follow(march: March, lead: int, path: Places) -> Places | None:
    """The unit keeps its shape round one model that goes down a path."""
    step = along(path, march.allowance) - march.starts[lead]
    return settle(march, march.starts + _within(march, step))


def onward(march: March, step: Places, most_groups: int = 1) -> Places | None:
    """As far along `step` as it can get, in no more groups than that; None if it cannot move."""
    for share in _SHARES:
        wishes = rounded(march.starts + _within(march, step) * share)
        if not march.snags(wishes, most_groups):
            return wishes
        for search in (settle, straggle):
            ends = search(march, wishes)
            if ends is not None and not march.snags(ends, most_groups):
                return ends
    return None


def in_file(march: March, goal: Places) -> Places | None:
    """Each model as far as it can get down its own shortest way to one place."""
    ways = (march.way(model, goal[None]) for model in march.everyone.tolist())
    wishes = [
        along(way[0], march.allowance - _IN_HAND) if way else start
        for way, start in zip(ways, march.starts, strict=True)
    ]
    return settle(march, np.array(wishes))


def _within(march: March, step: Places) -> Places:
    length = float(norms(step))
    return step * min(1.0, max(0.0, march.allowance - SLACK / 2) / length) if length else step
