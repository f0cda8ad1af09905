"""A unit's shape: where each model stands, measured from the unit's middle."""

from math import inf

import numpy as np

from wartable.geometry.massed.bases import (
    SLACK,
    Indexes,
    Numbers,
    Places,
    apart,
    bases_at,
    left_of,
    nooks,
    norms,
)
from wartable.geometry.massed.march import March
from wartable.geometry.massed.ranks import slots
from wartable.geometry.plane import direction
from wartable_app.tables.massed.terms import Terms

_NEVER = 1e6
_PRIDE = 1e3
"""How much more a leader's place counts than the distance that anybody walks."""


def shape_of(places: Places) -> Places:
    shape: Places = places - places.mean(axis=0)
    return shape


def axes(facing: float) -> tuple[Places, Places]:
    """Forwards, and to the left."""
    ahead = np.array(direction(facing))
    return ahead, left_of(ahead)


def turned(shape: Places, degrees: float) -> Places:
    cos, sin = direction(degrees % 360)
    swung: Places = shape @ np.array([[cos, sin], [-sin, cos]])
    return swung


def ranked(terms: Terms, facing: float, files: int) -> Places:
    """In ranks, with the leaders at the front and the rest where they have least far to go."""
    starts, (ahead, left) = terms.march.starts, axes(facing)
    places = slots(len(starts), terms.step, np.zeros(2), facing, files)
    costs = apart(shape_of(starts), places) ** 2
    costs[[*terms.leaders]] += _PRIDE * (np.abs(places @ left) / files - places @ ahead)
    return places[_cheapest(costs)]


def thrifty(march: March, shape: Places) -> Places:
    """The same figure, with models of a size changing places so as to walk less."""
    costs = apart(shape_of(march.starts), shape) ** 2
    return shape[_cheapest(costs + _NEVER * (march.radii[:, None] != march.radii))]


def nearest_middle(march: March, shape: Places, aim: Places) -> Places:
    """The nearest place to `aim` that keeps the shape on the table, in its zone and in range.

    A shape that is out of range everywhere stays within the allowance of where the unit stands.
    """
    box = np.array(march.zone or (0, 0, march.field.width, march.field.height))
    low = box[:2] - (shape - march.radii[:, None]).min(axis=0)
    high = box[2:] - (shape + march.radii[:, None]).max(axis=0)
    ranged = _in_range(march, shape, aim)
    return _in_range(march, shape, np.clip(ranged, np.minimum(low, high), np.maximum(low, high)))


def _in_range(march: March, shape: Places, aim: Places) -> Places:
    # Each model keeps the middle within a disc, and the answer lies in all of them.
    centres, reach = march.starts - shape, march.allowance
    if reach == inf or norms(aim - centres).max() <= reach + SLACK / 4:
        return aim
    for tried in (drawn_in(aim, centres, reach), nooks(bases_at(centres, 0.0), reach)):
        sound = tried[apart(tried, centres).max(axis=1) <= reach + SLACK / 4]
        if len(sound):
            best: Places = sound[norms(sound - aim).argmin()]
            return best
    return drawn_in(aim, centres.mean(axis=0), reach)


def drawn_in(aim: Places, centres: Places, reach: float) -> Places:
    """The nearest place to `aim` within reach of a centre, or of each of several."""
    way = aim - centres
    places: Places = centres + way * np.minimum(1, reach / np.maximum(norms(way), 1e-9))[..., None]
    return places


def _cheapest(costs: Numbers) -> Indexes:
    """A column for each row, at the least total cost: the Hungarian method."""
    count = len(costs)
    rows, columns, owner = np.zeros(count), np.zeros(count + 1), np.full(count + 1, -1)
    for row in range(count):
        owner[count], column = row, count
        slack, before = np.full(count, inf), np.zeros(count, dtype=np.intp)
        seen = np.zeros(count + 1, dtype=bool)
        while owner[column] >= 0:
            seen[column] = True
            reduced = costs[owner[column]] - rows[owner[column]] - columns[:count]
            better = (reduced < slack) & ~seen[:count]
            slack[better], before[better] = reduced[better], column
            column = int(np.where(seen[:count], inf, slack).argmin())
            least = slack[column]
            rows[owner[seen]] += least
            columns[seen] -= least
            slack -= least
        while column != count:
            owner[column], column = owner[before[column]], int(before[column])
    return np.argsort(owner[:count])
