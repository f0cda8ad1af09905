"""The teardrop shape of a flame template."""

from math import asin, degrees, hypot, sqrt
from typing import NamedTuple

from wartable.geometry.plane import (
    EPSILON,
    Arc,
    Disc,
    Point,
    Polygon,
    ahead,
    bearing,
    direction,
    distance,
)

_TIP_STEPS, _BULB_STEPS = 8, 40


class Teardrop(NamedTuple):
    """The hull of two discs. `tip` is its very end, and `length` is measured over all."""

    tip: Point
    bearing: float
    length: float
    tip_width: float
    bulb_width: float

    def touches(self, disc: Disc) -> bool:
        return self._clearance(disc.centre) <= disc.radius + EPSILON

    def outline(self) -> Polygon:
        small, big = self._discs()
        side = 90 + degrees(asin(self._flare()))
        return tuple(
            ahead(disc.centre, facing + half * (2 * step / steps - 1), disc.radius)
            for disc, facing, half, steps in (
                (small, self.bearing + 180, 180 - side, _TIP_STEPS),
                (big, self.bearing, side, _BULB_STEPS),
            )
            for step in range(steps + 1 if disc.radius else 1)
        )

    def within(self, eye: Point, arc: Arc) -> bool:
        """Whether all of it is in the arc."""
        if arc.half_angle >= 180:
            return True
        if self._clearance(eye) < -EPSILON:
            return False
        discs = self._discs()
        axis = bearing(eye, discs[1].centre)
        for centre, radius in discs:
            apart = distance(eye, centre)
            if apart > EPSILON:
                turn = _signed(axis - arc.facing) + _signed(bearing(eye, centre) - axis)
                half = degrees(asin(min(1.0, (radius - EPSILON) / apart)))
                if abs(turn) + half > arc.half_angle:
                    return False
        return True

    def _discs(self) -> tuple[Disc, Disc]:
        small, big = self.tip_width / 2, self.bulb_width / 2
        return (
            Disc(ahead(self.tip, self.bearing, small), small),
            Disc(ahead(self.tip, self.bearing, self.length - big), big),
        )

    def _flare(self) -> float:
        """The sine of the angle between a straight side and the axis."""
        growth = (self.bulb_width - self.tip_width) / 2
        apart = self.length - (self.bulb_width + self.tip_width) / 2
        return growth / max(apart, abs(growth), EPSILON)

    def _clearance(self, point: Point) -> float:
        (small, big), (dx, dy) = self._discs(), direction(self.bearing)
        x, y = point[0] - small.centre.x, point[1] - small.centre.y
        along, aside = x * dx + y * dy, abs(y * dx - x * dy)
        apart, sine = distance(small.centre, big.centre), self._flare()
        cosine = sqrt(1 - sine * sine)
        up_the_side = along * cosine + aside * sine
        if 0 < up_the_side < apart * cosine:
            return aside * cosine - along * sine - small.radius
        return min(hypot(along, aside) - small.radius, hypot(along - apart, aside) - big.radius)


def _signed(turn: float) -> float:
    return (turn + 180) % 360 - 180
