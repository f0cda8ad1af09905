"""Legal places near to where the player has put a unit, or one of its models."""

from collections.abc import Iterator
from math import inf

import numpy as np

from wartable.geometry.massed.bases import (
    SLACK,
    SNUG,
    Flags,
    Places,
    bases_at,
    compass,
    gaps,
    joined,
    least_gaps,
    nooks,
    norms,
    rounded,
)
from wartable.geometry.massed.closing import press
from wartable.geometry.massed.march import March
from wartable.geometry.massed.settling import settle, straggle
from wartable_app.tables.massed.shapes import drawn_in
from wartable_app.tables.massed.terms import Terms

NEARLY = 1.25
"""A unit is nearly legal if its models need shift no more than this, on average."""
_SLIDES = np.concatenate([compass(16) * each for each in (0.06, 0.15, 0.3, 0.5, 0.75, 1.0)])
_MOST_SLIDES = 10
_STEPS_BACK = np.array([0.08, 0.2, 0.45, 0.9])
_NOOK_PULL = 0.6
"""A place that touches two bases counts as this much nearer than it is."""


def fitted(terms: Terms, wishes: Places, within: float = inf) -> Places | None:
    """Legal places that are no farther than that on average: in the same shape, if may be."""
    for tried in _ideas(terms, wishes):
        ends = rounded(tried)
        if norms(ends - wishes).mean() <= within and not terms.faults(ends):
            return ends
    return None


def pressed_in(terms: Terms, ends: Places) -> Places:
    """Legal `ends`, with as many more models against the targets as will go."""
    closer = press(terms.march, terms.targets, ends) if len(terms.targets) else ends
    return ends if terms.faults(closer) else closer


def eased_back(march: March, ends: Places) -> Places:
    """A little way back, if all that is wrong is that a bend makes some paths too long."""
    way = (march.starts - ends).mean(axis=0)
    if march.allowance == inf or norms(way) < 1 or not march.stands(march.everyone, ends).all():
        return ends
    (late,) = np.nonzero(march.lengths(march.everyone, ends) == inf)
    if not len(late):
        return ends
    tried = rounded(ends + (way / norms(way) * _STEPS_BACK[:, None])[:, None])
    late = late[:: -(-len(late) // 4)]
    lengths = march.lengths(np.tile(late, len(tried)), tried[:, late].reshape(-1, 2))
    for each in tried[(lengths < inf).reshape(len(tried), -1).all(axis=1)][:2]:
        if march.allows(march.everyone, each).all():
            found: Places = each
            return found
    return ends


def snapped(terms: Terms, ends: Places, model: int, aim: Places, pull: float) -> Places:
    """Where one model goes: out of any base that it is on, and against any within `pull`."""
    march, radius = terms.march, float(terms.march.radii[model])
    if not terms.placing:
        aim = drawn_in(aim, march.starts[model], march.allowance)
    others = joined([np.delete(bases_at(ends, march.radii), model, axis=0), terms.targets])
    away = gaps(bases_at(aim[None], radius), others)[0]
    near, snug = others[away <= radius + pull], radius + SNUG
    out = aim - near[:, :2]
    beside = near[:, :2] + out * ((near[:, 2] + snug) / np.maximum(norms(out), 1e-9))[:, None]
    between = nooks(near, snug)
    spots = rounded(np.concatenate([between, beside]))
    costs = norms(spots - aim)
    costs[: len(between)] *= _NOOK_PULL
    sound = costs <= (pull + 2 * radius if away.min(initial=inf) < -SLACK else pull)
    sound &= least_gaps(bases_at(spots, radius), others) >= -SLACK
    spots, costs = spots[sound], costs[sound]
    if len(spots) and (allowed := march.allows(np.full(len(spots), model), spots)).any():
        best: Places = spots[allowed][costs[allowed].argmin()]
        return best
    return rounded(aim)


def _ideas(terms: Terms, wishes: Places) -> Iterator[Places]:
    march, closing = terms.march, len(terms.targets) > 0
    slides = rounded(wishes + np.concatenate([np.zeros((1, 2)), _SLIDES])[:, None])
    for ends in slides[_have_room(march, slides)][:_MOST_SLIDES]:
        yield _against(terms, ends) if closing else ends
    for search in (settle, straggle):
        if (found := search(march, wishes)) is not None:
            yield found
            if closing:
                yield _against(terms, found)
                yield press(march, terms.targets, found)


def _have_room(march: March, several: Places) -> Flags:
    """For each of several placings of the whole unit."""
    room: Flags = norms(several - march.starts).max(axis=1) <= march.allowance + SLACK
    movers = np.tile(march.everyone, room.sum())
    stand = march.stands(movers, several[room].reshape(-1, 2))
    room[room] = stand.reshape(-1, len(march.starts)).all(axis=1)
    return room


def _against(terms: Terms, ends: Places) -> Places:
    """The whole unit shifted by the least that brings it to its targets."""
    between = gaps(bases_at(ends, terms.march.radii), terms.targets)
    model, target = np.unravel_index(between.argmin(), between.shape)
    way = terms.targets[target, :2] - ends[model]
    shifted: Places = ends + way / norms(way) * max(0.0, between.min() - SNUG)
    return shifted
