"""The shape of a hex on screen: `Hexagon(radius, flat_top)`, with the radius to a corner."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wartable_app.art import svg
from wartable_app.art.paint import Field
from wartable_app.art.svg import Point

_COS_30 = math.sqrt(3) / 2
DRAWN_RADIUS = 43
"""Hex art is measured for this radius and magnified by `Hexagon.scale`."""


class Hexagon(NamedTuple):
    radius: float
    flat_top: bool

    @property
    def scale(self) -> float:
        return self.radius / DRAWN_RADIUS

    @property
    def apothem(self) -> float:
        """From the centre to the middle of a side."""
        return self.radius * _COS_30

    @property
    def bearings(self) -> range:
        """The directions of the six sides, in degrees clockwise from east."""
        return range(30 if self.flat_top else 0, 360, 60)

    def corners(self, radius: float) -> list[Point]:
        """The corners of a hex that lies the same way, about the origin."""
        return svg.regular(6, radius, self.bearings[0] - 30)

    def depth(self, dx: Field, dy: Field) -> Field:
        """How many pixels inside the hex an offset from its centre is; negative outside."""
        to_corner, to_side = (np.abs(dx), np.abs(dy)) if self.flat_top else (np.abs(dy), np.abs(dx))
        inside: Field = self.apothem - np.maximum(to_side, to_corner * _COS_30 + to_side / 2)
        return inside

    def sides(self, centres: Sequence[Point]) -> Iterator[tuple[int, int, int | None]]:
        """Each side of each hex: the hex's index, the bearing, and the index of the hex beyond."""
        if not centres:
            return
        places = np.array([complex(*centre) for centre in centres])
        for bearing in self.bearings:
            beyond = places + complex(*svg.polar(2 * self.apothem, bearing))
            gaps = np.abs(beyond[:, None] - places[None, :])
            for index, nearest in enumerate(gaps.argmin(1).tolist()):
                yield index, bearing, nearest if gaps[index, nearest] < self.radius / 2 else None
