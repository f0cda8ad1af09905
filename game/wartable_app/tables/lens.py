"""Where an open table, measured in inches, lies on the screen. It zooms in steps, and pans."""

from collections.abc import Iterable
from copy import copy
from math import cos, sin, tau
from typing import TypeAlias

from pygame import Rect

from wartable.geometry.plane import Disc, Point, Shape

Pixel: TypeAlias = tuple[float, float]
Bounds: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom, in inches."""

ZOOM_STEP = 1.25
_CLOSEST = 72.0
"""The most design units to an inch."""
_SIDES = 40


def bounds_of(points: Iterable[Point], margin: float = 0.0) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


class Lens:
    """At its widest it shows all of `bounds` in `frame`, and it never loses sight of them."""

    def __init__(self) -> None:
        self.frame = Rect(0, 0, 1, 1)
        self.bounds: Bounds = (0.0, 0.0, 1.0, 1.0)
        self.middle = Point(0.5, 0.5)
        """The point at the centre of the frame."""
        self.inch = 1.0
        """In pixels."""
        self.origin: Pixel = (0.0, 0.0)
        """The pixel of the point (0, 0)."""
        self.labels: list[Rect] = []
        """What labels cover in the drawing that is being made. Each `local` lens has its own."""
        self._scale = 1.0
        self._steps = 0.0

    @property
    def zoomed(self) -> bool:
        return round(self._steps) > 0

    def pixel(self, point: Point) -> Pixel:
        return self.origin[0] + point.x * self.inch, self.origin[1] + point.y * self.inch

    def pixels(self, points: Iterable[Point]) -> list[Pixel]:
        return [self.pixel(each) for each in points]

    def outline(self, shape: Shape) -> list[Pixel]:
        if not isinstance(shape, Disc):
            return self.pixels(shape)
        (x, y), radius = self.pixel(shape.centre), shape.radius * self.inch
        turns = [tau * side / _SIDES for side in range(_SIDES)]
        return [(x + radius * cos(turn), y + radius * sin(turn)) for turn in turns]

    def box(self, shape: Shape) -> Rect:
        xs, ys = zip(*self.outline(shape), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def point(self, pixel: Pixel) -> Point:
        x, y = self.origin
        return Point((pixel[0] - x) / self.inch, (pixel[1] - y) / self.inch)

    def local(self) -> "Lens":
        """For drawing on a picture that has the frame's size."""
        twin = copy(self)
        twin.frame, twin.labels = Rect((0, 0), self.frame.size), []
        twin.origin = self.origin[0] - self.frame.x, self.origin[1] - self.frame.y
        return twin

    def set_up(self, frame: Rect, bounds: Bounds, scale: float) -> None:
        if bounds != self.bounds:
            self._steps = 0
        self.frame, self.bounds, self._scale = frame.copy(), bounds, scale
        self.look_at(self.middle)

    def fit(self) -> None:
        self._steps = 0
        self.look_at(self.middle)

    def close_in(self, wanted: Bounds, most_steps: int) -> None:
        """Zoom as far as keeps all of `wanted` in view."""
        left, top, right, bottom = wanted
        inch = min(self.frame.width / (right - left), self.frame.height / (bottom - top))
        self._steps = sum(self._inch_at(each + 1) <= inch for each in range(most_steps))
        self.look_at(Point((left + right) / 2, (top + bottom) / 2))

    def zoom_by(self, steps: float, about: Pixel) -> None:
        """Parts of a step, as a touchpad gives, add up. The point under `about` stays there."""
        held = self.point(about)
        most = 0
        while self._inch_at(most + 1) <= _CLOSEST * self._scale:
            most += 1
        self._steps = min(max(self._steps + steps, 0), most)
        self.look_at(self.middle)
        x, y = self.pixel(held)
        self.pan_by(about[0] - x, about[1] - y)

    def pan_by(self, dx: float, dy: float) -> None:
        self.look_at(Point(self.middle.x - dx / self.inch, self.middle.y - dy / self.inch))

    def look_at(self, middle: Point) -> None:
        self.inch = self._inch_at(round(self._steps))
        self.middle = x, y = self._allowed(middle)
        frame = self.frame
        self.origin = round(frame.centerx - x * self.inch), round(frame.centery - y * self.inch)

    def middle_for(self, wanted: Bounds) -> Point:
        """The nearest `middle` that has all of `wanted` in view, or else is centred on it."""
        place = []
        for axis in (0, 1):
            half, low, high = self.frame.size[axis] / self.inch / 2, wanted[axis], wanted[axis + 2]
            place.append(_between(self.middle[axis], high - half, low + half))
        return self._allowed(Point(*place))

    def _allowed(self, middle: Point) -> Point:
        place = []
        for axis in (0, 1):
            half = self.frame.size[axis] / self.inch / 2
            low, high = self.bounds[axis], self.bounds[axis + 2]
            place.append(_between(middle[axis], low + half, high - half))
        return Point(*place)

    def _inch_at(self, steps: int) -> float:
        left, top, right, bottom = self.bounds
        widest = min(self.frame.width / (right - left), self.frame.height / (bottom - top))
        return max(1.0, int(widest * ZOOM_STEP**steps * 4) / 4)


def _between(value: float, low: float, high: float) -> float:
    return min(max(value, low), high) if low <= high else (low + high) / 2
