"""Keeps a unit in ranks and files as it moves."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from wartable.fantasy.layout import Layout
from wartable.fantasy.movers import Mover
from wartable.fantasy.movers.deploying import usual_frontage
from wartable.geometry.massed import heading
from wartable.geometry.massed.bases import (
    SLACK,
    SNUG,
    TOUCH,
    Numbers,
    Places,
    bases_at,
    least_gaps,
    left_of,
    norms,
    rounded,
)
from wartable.geometry.massed.ranks import drawn_up, slots
from wartable.geometry.plane import Point, bearing, direction

_NOTCH = 15
"""Facings are kept to multiples of this, so that a battle line looks like one."""
_WORTH_TURNING = 35
_SHARES = np.linspace(1, 0, 41)


def facing_for(facing: float, step: Places) -> float:
    """The way to face something that lies a `step` away, for a unit that now has this facing."""
    wanted = bearing(Point(0, 0), Point(*step.tolist())) if norms(step) > 1 else facing
    turn = abs((wanted - facing + 180) % 360 - 180)
    return facing if turn < _WORTH_TURNING else float(round(wanted / _NOTCH) * _NOTCH % 360)


def outline(count: int, radius: float, facing: float) -> Places:
    """A few models' places that mark out the unit in its usual ranks, round the origin."""
    files = usual_frontage(count, radius)
    places = slots(count, 2 * radius + SNUG, np.zeros(2), facing, files)
    last = (count - 1) // files * files
    return places[sorted({0, files // 2, files - 1, last, (last + count) // 2, count - 1})]


def in_ranks(places: Places, radius: float, facing: float) -> bool:
    """Whether the models stand on a square grid, with no more than a rank's worth of holes."""
    ahead = np.array(direction(facing))
    grid = (places - places[0]) @ np.stack([ahead, left_of(ahead)], axis=1) / (2 * radius + SNUG)
    ranks, files = np.ptp(grid, axis=0).round() + 1
    return bool(np.abs(grid - grid.round()).max() < 0.1 and ranks * files - len(places) < files)


def fighting(layout: Layout, unit: str, places: Places) -> int:
    """How many of an engaged unit's models could fight from these places."""
    own = bases_at(places, layout.bodies[unit].radius)
    front = least_gaps(own, layout.bases_of_all(layout.foes(unit))) <= TOUCH
    return int((least_gaps(own, own[front]) <= TOUCH).sum())


def marches(mover: Mover, goal: Places, facing: float) -> Iterator[tuple[Places, float]]:
    """Legal ends, with their facings, that bring the unit's middle to a goal or towards it.

    It wheels if it can, keeps its facing in case that costs too much ground, narrows its front
    if it must, and only then breaks ranks.
    """
    march, old = mover.march, mover.move.facing
    count, radius = len(march.starts), float(march.radii[0])
    usual, found = usual_frontage(count, radius), False
    for files in dict.fromkeys((usual, min(usual, ceil(count**0.5)))):
        for way in dict.fromkeys((facing, old)):
            ends = _ranked(mover, goal, way, files)
            if ends is not None and not mover.faults(ends):
                yield ends, way
                found = True
                if norms(ends.mean(axis=0) - goal) < 0.25:
                    return
        if found:
            return
    ends = heading.toward(march, goal)
    if ends is not None and not mover.faults(ends):
        yield ends, facing if count == 1 else old


def _ranked(mover: Mover, goal: Places, facing: float, files: int) -> Places | None:
    """In ranks, as far towards the goal as every model's allowance goes in a straight line."""
    march = mover.march
    middle = march.starts.mean(axis=0)
    block = drawn_up(march.bases, middle, facing, files)
    tried: Numbers = block + _SHARES[:, None, None] * (goal - middle)
    able = norms(tried - march.starts).max(axis=1) <= march.allowance + SLACK / 4
    return rounded(tried[able.argmax()]) if able.any() else None
