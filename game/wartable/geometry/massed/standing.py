"""Standing a unit on the table outside play: in ranks, and clear of all else."""

from collections.abc import Callable

import numpy as np

from wartable.geometry.massed.bases import (
    SLACK,
    SNUG,
    TOUCH,
    Bases,
    Flags,
    Places,
    compass,
    least_gaps,
    rounded,
)
from wartable.geometry.massed.field import Field
from wartable.geometry.massed.ranks import slots

_AROUND = compass(16)
_STRIDE = 0.25
_HALVINGS = 11


def in_ranks(count: int, radius: float, at: Places, facing: float, frontage: int) -> Places:
    """Centred on `at`. The first models, which lead the unit, are in the middle of the front."""
    places = slots(count, 2 * radius + SNUG, at, facing, frontage)
    files = min(frontage, count)
    ranks, across = np.divmod(np.arange(count), files)
    return rounded(places[np.lexsort((np.abs(2 * across - files + 1), ranks))])


def shifted_clear(field: Field, others: Bases, bases: Bases, reach: float) -> Places | None:
    """The same shape, shifted as little as makes room, so that it ends against what it was on."""
    fits, places = _fitting(field, others, bases, reach), bases[:, :2]
    if fits(np.zeros((1, 2)))[0]:
        return rounded(places)
    for distance in np.arange(_STRIDE, reach + SLACK, _STRIDE).tolist():
        ways = _AROUND[fits(distance * _AROUND)]
        if len(ways):
            near, far = np.zeros(len(ways)), np.full(len(ways), distance)
            for _ in range(_HALVINGS):
                between = (near + far) / 2
                clear = fits(between[:, None] * ways)
                near, far = np.where(clear, near, between), np.where(clear, between, far)
            return rounded(places + (far[:, None] * ways)[far.argmin()])
    return None


def _fitting(field: Field, others: Bases, bases: Bases, reach: float) -> Callable[[Places], Flags]:
    """For each of some shifts, whether the whole unit has room."""
    field = field.around(bases[:, :2], reach + float(bases[:, 2].max()))
    others = others[least_gaps(others, bases) <= reach + TOUCH]

    def fits(shifts: Places) -> Flags:
        tried = (bases + np.pad(shifts, ((0, 0), (0, 1)))[:, None]).reshape(-1, 3)
        room = np.minimum(field.to_edge(tried[:, :2]), field.to_solids(tried[:, :2])) - tried[:, 2]
        room = np.minimum(room, least_gaps(tried, others))
        clear: Flags = room.reshape(len(shifts), -1).min(axis=1) >= 0
        return clear

    return fits
