"""Seeded tables like those of a game, and the same tables as shapely sees them."""

from random import Random
from typing import NamedTuple

import shapely

from wartable.geometry.course import Course, Hurdle
from wartable.geometry.plane import Disc, Point, ahead, bearing, distance, rectangle
from wartable.geometry.walls import Walls


def box(left, top, right, bottom):
    return (Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom))


def room(*solids, size=20):
    return Walls([box(0, 0, size, size)], solids)


def drawn(shape, growth=0, segments=32):
    if isinstance(shape, Disc):
        return shapely.Point(shape.centre).buffer(shape.radius + growth, quad_segs=segments)
    polygon = shapely.Polygon(shape)
    return polygon.buffer(growth, quad_segs=segments) if growth else polygon


class Table(NamedTuple):
    walls: Walls
    course: Course
    solid: shapely.Geometry
    """All the walls and shut doors, with a frame round the table."""
    size: float
    rng: Random

    def anywhere(self, near=None, within=6):
        if near:
            return ahead(near, self.rng.uniform(0, 360), within * self.rng.random() ** 0.5)
        return Point(self.rng.uniform(0, self.size), self.rng.uniform(0, self.size))

    def standing(self, near=None, within=6):
        """A standing place. About half of them touch something."""
        while True:
            if place := self.course.settle(self.anywhere(near, within), 1):
                return place


def table(seed, cells=9, things=2, walled=0.16, pits=True):
    """Two-inch wall squares, with doors in gaps. Odd seeds turn the whole table askew."""
    rng = Random(seed)
    size, turn = 2 * cells, rng.uniform(0, 90) if seed % 2 else 0
    middle = Point(cells, cells)

    def placed(x, y):
        point = Point(x, y)
        return (
            ahead(middle, bearing(middle, point) + turn, distance(middle, point)) if turn else point
        )

    grid = [(x, y) for x in range(1, size, 2) for y in range(1, size, 2)]
    blocks = set()
    while len(blocks) < walled * len(grid):
        (x, y), (dx, dy) = rng.choice(grid), rng.choice([(2, 0), (0, 2)])
        blocks |= {(x + dx * step, y + dy * step) for step in range(rng.randint(1, cells // 3))}
    free = [cell for cell in grid if cell not in blocks]
    floor = [rectangle(placed(*cell), 2, 2, turn) for cell in free]
    doors = [
        rectangle(placed(x, y), 2, 1, turn + quarter)
        for x, y in free
        for dx, dy, quarter in ((2, 0, 0), (0, 2, 90))
        if {(x - dx, y - dy), (x + dx, y + dy)} <= blocks
    ][:things]
    walls = Walls(floor).plus(doors)

    def somewhere():
        x, y = rng.choice(free)
        return placed(x + rng.uniform(-0.5, 0.5), y + rng.uniform(-0.5, 0.5))

    hurdles = [
        Hurdle("barricade", rectangle(somewhere(), 2, 0.3, rng.uniform(0, 180)), toll=2)
        for _ in range(things)
    ]
    if pits:
        hurdles.append(Hurdle("pit", rng.choice(floor), widest=2, risky=True))
        hurdles.append(Hurdle("pit", Disc(somewhere(), 1.1), widest=2, risky=True))
    course = Course(
        walls,
        rng.choice([0.5, 0.63]),
        [Disc(somewhere(), 1.5) for _ in range(things)],
        hurdles,
        [Disc(somewhere(), 0.5) for _ in range(things)],
    )
    ground = shapely.union_all([drawn(p).buffer(1e-9, join_style="mitre") for p in floor])
    frame = shapely.box(-size, -size, 2 * size, 2 * size).difference(ground)
    return Table(walls, course, shapely.union_all([frame, *map(drawn, doors)]), size, rng)
