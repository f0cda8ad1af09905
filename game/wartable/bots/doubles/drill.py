"""Draws a unit up in tidy ranks, as near as may be to a chosen place."""

import numpy as np

from wartable.doubles.moves.movers import Mover
from wartable.doubles.moves.movers.placing import Alighting, Placing
from wartable.doubles.options import Formation
from wartable.geometry.massed.bases import Places, apart, norms
from wartable.geometry.massed.ranks import slots
from wartable.geometry.massed.settling import settle
from wartable.geometry.plane import Point, bearing

ELBOW = 0.12
"""The room between neighbours."""
WAIT = 0.8
"""How much ground it gives up for its stragglers."""


def drawn_up(mover: Mover, goal: Places, towards: Places) -> Formation | None:
    """A legal answer with its middle near `goal` and its front to `towards`, if one is found."""
    facing = round(bearing(Point(*goal.tolist()), Point(*towards.tolist())) / 45) * 45.0 % 360
    if isinstance(mover, Alighting):
        ends = mover.near(goal)
    elif isinstance(mover, Placing):
        ends = _ranks(mover, goal, facing)
        ends = mover.near(goal) if mover.faults(ends) else ends
    else:
        starts = mover.march.starts
        wishes = _matched(starts, _ranks(mover, goal, facing))
        ends = settle(mover.march, _within(starts, wishes, mover.move.allowance))
    if ends is None:
        return None
    ends = np.round(ends, 3)
    return None if mover.faults(ends) else mover.formation(ends, "", facing)


def _ranks(mover: Mover, goal: Places, facing: float) -> Places:
    radii = mover.traveller.radii
    return slots(len(radii), 2 * max(radii) + ELBOW, goal, facing, round((1.3 * len(radii)) ** 0.5))


def _matched(starts: Places, ranks: Places) -> Places:
    """The models with farthest to go choose their places first."""
    away, wishes = apart(starts, ranks), np.empty_like(ranks)
    for model in np.argsort(-away.min(axis=1), kind="stable").tolist():
        place = int(away[model].argmin())
        wishes[model], away[:, place] = ranks[place], np.inf
    return wishes


def _within(starts: Places, wishes: Places, allowance: float) -> Places:
    """The whole block stops a little short; a model that is still too far goes what it can."""
    steps = wishes - starts
    onward = steps.mean(axis=0) / max(float(norms(steps.mean(axis=0))), 1e-9)
    far = max(0.0, allowance - 0.02)
    steps = steps - onward * np.clip(norms(steps).max() - far, 0, WAIT)
    ends: Places = starts + steps * np.minimum(1, far / np.maximum(norms(steps), 1e-9))[:, None]
    return ends
