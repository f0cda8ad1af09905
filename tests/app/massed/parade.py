"""A bare board with one unit on it, under rules of its own: bases of any size, 2" apart at most."""

from typing import NamedTuple

import numpy as np

from wartable.geometry.massed.bases import NO_BASES, bases_at, places_of
from wartable.geometry.massed.field import Field
from wartable.geometry.massed.march import March
from wartable.geometry.plane import Point
from wartable_app.tables import open_board
from wartable_app.tables.massed import drawing, handling
from wartable_app.tables.massed.ghost import Ghost
from wartable_app.tables.massed.terms import Terms


class Fault(NamedTuple):
    model: int
    rule: str
    reason: str


def block(files, ranks, left=20, top=20, step=1.0):
    return [(left + x * step, top + y * step) for y in range(ranks) for x in range(files)]


def terms(places, radii=0.5, allowance=6, rocks=(), others=(), zone=None, **more):
    """It faces north. `rocks` are left, top, right and bottom; `others`, x, y and radius."""
    solids = tuple((Point(a, b), Point(c, b), Point(c, d), Point(a, d)) for a, b, c, d in rocks)
    barriers = np.array(others, dtype=float).reshape(-1, 3)
    bases = bases_at(places_of(places), np.array(radii))
    march = March(Field(60, 44, solids), bases, allowance, 2.0, barriers, NO_BASES, zone=zone)

    def faults(ends):
        return [Fault(model, "", snag) for model, snag in march.snags(ends).items()]

    return Terms(march, faults, 270.0, **more)


class Parade(open_board.OpenBoard):
    def __init__(self, terms):
        super().__init__()
        self.bounds, self.grow = (0, 0, 60, 44), 1
        self.handling = handling.Handling(Ghost.at(terms))

    def attach(self, screen, scale):
        if screen:
            for action, perform in handling.keys(lambda: self.handling).items():
                screen.bind(action, perform)
            screen.bind("back", self.handling.back)
        super().attach(screen, scale)

    def draw(self, surface):
        drawing.draw_ghost(surface, self.lens, self.scale, self.handling, None)

    def clicked(self, pos, button):
        self.handling.click(self.lens.point(pos))

    def gripped(self, pos):
        return self.handling.grip(self.lens.point(pos))

    def dragged(self, pos):
        self.handling.drag(self.lens.point(pos))

    def dropped(self, pos):
        self.handling.drop(self.lens.point(pos))

    def wheeled(self, steps):
        self.handling.rotate(steps)
