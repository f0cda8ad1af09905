"""The circles that a shortest route bends round, and the straight legs between them."""

from collections.abc import Iterable
from math import atan2, pi, sqrt, tau

from wartable.geometry.plane import EPSILON

_LEEWAY = 5e-3
"""How far, in radians, a leg may seem to meet a corner from behind and still be tried."""


class Pivot:
    """A circle and a way round it: `sense` is 1 if the bearing grows as one goes, else -1.

    At a corner, `faces` holds the directions of the two edges that leave it.
    """

    __slots__ = ("faces", "offset", "radius", "sense", "x", "y")

    def __init__(
        self,
        x: float,
        y: float,
        radius: float = 0.0,
        sense: int = 1,
        faces: tuple[float, float, float, float] | None = None,
    ) -> None:
        self.x, self.y, self.radius, self.sense, self.faces = x, y, radius, sense, faces
        self.offset = radius * sense

    def heading_at(self, x: float, y: float) -> float:
        """The heading, in radians, of one who is going round it at this point."""
        return atan2(y - self.y, x - self.x) + self.sense * pi / 2

    def sweep(self, heading: float, to_heading: float) -> float:
        """How far round it one goes between two headings."""
        sweep = (to_heading - heading) * self.sense % tau
        return sweep if sweep < tau - 1e-7 else 0.0


class Leg:
    """A straight line that ends at a tangent to `target`."""

    __slots__ = ("end_x", "end_y", "heading", "length", "open", "ray", "target")

    def __init__(
        self, x: float, y: float, dx: float, dy: float, length: float, target: Pivot
    ) -> None:
        self.ray = x, y, dx, dy
        self.length, self.target = length, target
        self.end_x, self.end_y = x + dx * length, y + dy * length
        self.heading = atan2(dy, dx)
        self.open: bool | None = None
        """Whether it keeps clear of the walls, once that has been worked out."""


def pivots_at(
    x: float, y: float, radius: float, faces: tuple[float, float, float, float] | None = None
) -> list[Pivot]:
    return [Pivot(x, y, radius, sense, faces) for sense in (1, -1)]


def tangents(source: Pivot, targets: Iterable[Pivot]) -> list[Leg]:
    """The legs from one pivot to others, shortest first, whatever may be in their way."""
    x, y, offset, sense, faces = source.x, source.y, source.offset, source.sense, source.faces
    legs = []
    for target in targets:
        across, down, shift = target.x - x, target.y - y, target.offset - offset
        square = across * across + down * down
        if square > shift * shift + 1e-18:
            length = sqrt(square - shift * shift)
            dx, dy = (length * across + shift * down), (length * down - shift * across)
            dx, dy = dx / square, dy / square
        elif square > 1e-18 and (apart := sqrt(square)) >= abs(shift) - EPSILON:
            length, apart = 0.0, apart if shift > 0 else -apart
            dx, dy = down / apart, -across / apart
        else:
            continue
        if faces and (
            (dy * faces[0] - dx * faces[1]) * sense > _LEEWAY
            or (dy * faces[2] - dx * faces[3]) * sense > _LEEWAY
        ):
            continue
        if (far := target.faces) and (
            (dy * far[0] - dx * far[1]) * target.sense > _LEEWAY
            or (dy * far[2] - dx * far[3]) * target.sense > _LEEWAY
        ):
            continue
        legs.append(Leg(x + offset * dy, y - offset * dx, dx, dy, length, target))
    if len(legs) > 1:
        legs.sort(key=lambda leg: leg.length)
    return legs
