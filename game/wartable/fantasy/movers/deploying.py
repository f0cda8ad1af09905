"""Placing a unit in its deployment zone."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil, inf

import numpy as np

from wartable.fantasy.layout import COHERENCY, Layout
from wartable.fantasy.movers.mover import Move, Mover
from wartable.fantasy.state import HEIGHT, WIDTH
from wartable.geometry.massed.bases import (
    NO_BASES,
    SNUG,
    Flags,
    Places,
    bases_at,
    least_gaps,
    norms,
    rounded,
)
from wartable.geometry.massed.march import March
from wartable.geometry.massed.ranks import slots
from wartable.geometry.plane import Box

DEPTH = 12.0
ZONES: dict[str, Box] = {
    "north": (0.0, 0.0, WIDTH, DEPTH),
    "south": (0.0, HEIGHT - DEPTH, WIDTH, HEIGHT),
}
FORWARD = {"north": 90.0, "south": 270.0}
_WIDEST = 8.5
"""In inches, for a unit in its usual ranks."""
_ELBOW_ROOM = (1.5, 0.0)


def usual_frontage(count: int, radius: float) -> int:
    ranks = max(ceil(count / max(1, int(_WIDEST / (2 * radius)))), 1 + (count > 5))
    return ceil(count / ranks)


class Deploying(Mover):
    def __init__(self, layout: Layout, unit: str, count: int, radius: float, edge: str) -> None:
        super().__init__(layout, Move(unit, "deploy", inf, FORWARD[edge], edge))
        self._count, self._radius = count, radius

    @cached_property
    def march(self) -> March:
        layout, middle = self.layout, np.array([WIDTH, HEIGHT]) / 2
        bases = bases_at(
            self._block(middle, usual_frontage(self._count, self._radius)), self._radius
        )
        barriers = layout.bases_of_all(layout.others())
        zone = ZONES[self.move.target]
        return March(layout.field, bases, inf, COHERENCY, barriers, NO_BASES, zone=zone)

    def near(self, x: float, back: float = 0.0) -> Places | None:
        """In ranks, as near as there is room to a place on the zone's front line, or behind it."""
        march, usual = self.march, usual_frontage(self._count, self._radius)
        inward = 1 if self.move.target == "south" else -1
        line = HEIGHT - DEPTH if inward > 0 else DEPTH
        grid = np.mgrid[-WIDTH:WIDTH:1.0, 0:DEPTH:1.0].reshape(2, -1).T
        grid = grid[(grid[:, 0] + x > 0) & (grid[:, 0] + x < WIDTH)]
        grid = grid[np.argsort(norms((grid - (0, back)) * (1, 2)), kind="stable")]
        for frontage in dict.fromkeys((usual, ceil(self._count**0.5), self._count, 2)):
            block = self._block(np.zeros(2), frontage)
            front = line + inward * (self._radius + SNUG - (block[:, 1] * inward).min())
            centres = grid * (1, inward) + (x, front)
            for room in _ELBOW_ROOM:
                for batch in np.array_split(centres, [8, 64, 256]):
                    ends = rounded(batch[:, None] + block)
                    flat = ends.reshape(-1, 2)
                    fits = march.stands(np.zeros(len(flat), dtype=np.intp), flat)
                    fits &= self._clear(flat, room)
                    if (whole := fits.reshape(-1, self._count).all(axis=1)).any():
                        found: Places = ends[whole.argmax()]
                        return found
        return None

    def _clear(self, places: Places, room: float) -> Flags:
        return least_gaps(bases_at(places, self._radius), self.march.barriers) >= room

    def _block(self, centre: Places, frontage: int) -> Places:
        return slots(self._count, 2 * self._radius + SNUG, centre, self.move.facing, frontage)

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        for label, share in (("In the centre", 0.5), ("To the west", 0.25), ("To the east", 0.75)):
            yield label, self.near(WIDTH * share)

    def _most_groups(self) -> int:
        return 1

    def _facing(self, ends: Places) -> float:
        return self.move.facing
