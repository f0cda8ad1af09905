"""Units drawn up in ranks and files."""

import numpy as np

from wartable.geometry.massed.bases import (
    SNUG,
    Bases,
    Indexes,
    Places,
    apart,
    left_of,
    rounded,
)
from wartable.geometry.plane import direction

_MOST_SWAPS = 3


def slots(count: int, step: float, centre: Places, facing: float, frontage: int) -> Places:
    """From the left of the front rank. A short last rank stands in the middle files."""
    frontage = max(1, min(frontage, count))
    rank, file = np.divmod(np.arange(count), frontage)
    file[rank == rank[-1]] += (-count % frontage) // 2
    ahead = np.array(direction(facing))
    places: Places = -step * (rank[:, None] * ahead + file[:, None] * left_of(ahead))
    places += centre - places.mean(axis=0)
    return places


def drawn_up(
    bases: Bases, centre: Places, facing: float, frontage: int, spacing: float = 0.0
) -> Places:
    """A place in the ranks for each model, shared out so that none has far to go."""
    step = 2 * float(bases[:, 2].max()) + max(spacing, SNUG)
    places = slots(len(bases), step, centre, facing, frontage)
    return rounded(places[_shared_out(bases[:, :2], places, facing, frontage)])


def frontage_of(bases: Bases, facing: float) -> int:
    """How many files wide a unit stands, or would if it were tidied."""
    across = bases[:, :2] @ left_of(np.array(direction(facing)))
    files = float(np.ptp(across)) / (2 * float(bases[:, 2].max())) + 1
    return min(len(bases), round(files))


def _shared_out(starts: Places, places: Places, facing: float, frontage: int) -> Indexes:
    """By depth and then from the left, and then by swaps that lessen the squared distances."""
    ahead, frontage = np.array(direction(facing)), max(1, frontage)
    by_depth = np.argsort(np.round(-starts @ ahead, 2), kind="stable")
    leftward, slot = starts @ left_of(ahead), np.empty(len(starts), dtype=np.intp)
    for first in range(0, len(starts), frontage):
        rank = by_depth[first : first + frontage]
        slot[rank[np.argsort(-leftward[rank], kind="stable")]] = first + np.arange(len(rank))
    costs = apart(starts, places) ** 2
    for _ in range(_MOST_SWAPS * len(starts)):
        crossed = costs[:, slot]
        gains = crossed.diagonal()[:, None] + crossed.diagonal() - crossed - crossed.T
        one, two = divmod(int(gains.argmax()), len(starts))
        if gains[one, two] < 1e-6:
            break
        slot[one], slot[two] = slot[two], slot[one]
    return slot
