"""Where the keyboard's cursor goes on the battlefield. Ways are as they lie on the screen."""

from collections.abc import Iterable
from math import dist

from wartable.geometry.hexes import Hex
from wartable_app.tables.underworlds.camera import Camera

WAYS = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}
"""The axis and the sign of each."""
_NEXT_ROW = 1.6
"""In hex radii: a little over the distance between two rows."""


class Cursor:
    """Across the grain of the hexes it zigzags, and keeps to the line that it set out on."""

    def __init__(self) -> None:
        self.at: Hex | None = None
        self._course: tuple[int, Hex] | None = None
        """The axis that it is travelling along, and where it began to."""

    def jump(self, to: Hex | None) -> None:
        self.at, self._course = to, None

    def step(self, camera: Camera, way: str) -> None:
        if self.at is None:
            return
        (axis, sign), radius = WAYS[way], camera.hexagon.radius
        if self._course is None or self._course[0] != axis:
            self._course = axis, self.at
        here, line = camera.pixel(self.at)[axis], camera.pixel(self._course[1])[1 - axis]
        costs = {}
        for each in camera.field.hexes:
            pixel = camera.pixel(each)
            ahead, aside = sign * (pixel[axis] - here) / radius, (pixel[1 - axis] - line) / radius
            if ahead > 0.1 and abs(aside) < _NEXT_ROW:
                costs[each] = round(ahead + abs(aside), 2), aside
        self.at = min(costs, key=costs.__getitem__, default=self.at)

    def step_through(self, camera: Camera, hexes: Iterable[Hex], step: int) -> None:
        """To the next of these in reading order, or the one before, and round again."""

        def order(hex_: Hex) -> tuple[int, int]:
            x, y = camera.pixel(hex_)
            return step * round(y), step * round(x)

        ring = sorted(hexes, key=order)
        later = [each for each in ring if self.at is None or order(each) > order(self.at)]
        self.jump(next(iter(later or ring), self.at))

    def jump_to_nearest(self, camera: Camera, hexes: Iterable[Hex]) -> None:
        here = camera.pixel(self.at) if self.at else camera.bounds().center
        self.jump(min(hexes, key=lambda each: dist(camera.pixel(each), here), default=self.at))
