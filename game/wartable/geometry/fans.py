"""The region within reach, as the fans of tangents that leave the start and each pivot."""

from itertools import islice, pairwise
from math import ceil, radians, tau

from wartable.geometry.course import Course
from wartable.geometry.obstacles import Obstacles
from wartable.geometry.plane import Disc, Point, Polygon, distance
from wartable.geometry.wayfinding import Arrival, explore, legs_from

_GOLDEN = 0.6180339887498949
_LEAST_SPACING = 0.05
_LEAST_FAN = 0.08
"""A fan with less than this share of the area for one spot is passed over."""

_STEP = radians(6)
_FINEST = 4e-3
_LONGEST_SIDE = 0.45
_OVERRUN = 0.4
_SEAM = 0.004
_ARC_SEGMENTS = 12


def spread(course: Course, obstacles: Obstacles, budget: float, count: int) -> list[Point]:
    """Standing places from along the fans, each as far as can be from those before it."""
    start = obstacles.start
    places: list[complex] = []
    share = 0.0
    most_fans = 2 + count * count // 24  # a few spots are wanted quickly, and many thoroughly
    for arrival in islice(explore(obstacles, start, budget), most_fans):
        width = _width(arrival, budget)
        if arrival.previous is None:
            rays = 4 + ceil(count / 3)
        else:
            left = 1 - arrival.cost / max(budget, _LEAST_SPACING)
            deserved = count * width / tau * left * left
            rays = ceil(deserved) if deserved > _LEAST_FAN else 0
        for step in range(rays):
            sweep = width * (step + (0.4 if arrival.previous else 0)) / rays
            ray = x, y, dx, dy = arrival.leaving(sweep)
            length = obstacles.run(ray, budget - arrival.cost_after(sweep, obstacles))
            if length >= 0:
                share = (share + _GOLDEN) % 1
                for along in (1, 0.55 + 0.25 * share, 0.2 + 0.25 * share):
                    places.append(complex(x + dx * length * along, y + dy * length * along))
    spots: list[Point] = []
    gaps = [abs(place - complex(*start)) for place in places]
    while len(spots) < count and (widest := max(gaps, default=0.0)) > _LEAST_SPACING:
        index = gaps.index(widest)
        chosen = places.pop(index)
        del gaps[index]
        spot = Point(chosen.real, chosen.imag)
        if course.hindrance(spot) is None:
            spots.append(spot)
            gaps = [
                apart if (apart := abs(place - chosen)) < gap else gap
                for place, gap in zip(places, gaps, strict=True)
            ]
    return spots


def region(
    course: Course, obstacles: Obstacles, budget: float
) -> list[tuple[Polygon, tuple[Polygon, ...]]]:
    """The shells and holes of all the fans, less the places where the base cannot stand.

    The fans run a little way into what stops them, so that cutting that away leaves a true edge.
    """
    import shapely

    outlines = [
        _fan(obstacles, each, budget) for each in explore(obstacles, obstacles.start, budget)
    ]
    fans = shapely.make_valid(
        [shapely.Polygon(outline) for outline in outlines],
        method="structure",
        keep_collapsed=False,
    )
    reached = shapely.buffer(shapely.union_all(fans), _SEAM, join_style="bevel")
    if reached.is_empty:
        return []
    left, top, right, bottom = reached.bounds
    radius = course.radius
    edges = course.walls.bare.edges_near(
        left - radius, top - radius, right + radius, bottom + radius
    )
    lines = shapely.line_merge(shapely.MultiLineString([(e[:2], e[2:4]) for e in edges]))
    barred = [shapely.buffer(lines, radius, quad_segs=_ARC_SEGMENTS)]
    for margin, _, _ in course.things:
        x0, y0, x1, y1 = margin.box
        if x0 < right and left < x1 and y0 < bottom and top < y1:
            shape = margin.shape
            core = (
                shapely.Point(shape.centre) if isinstance(shape, Disc) else shapely.Polygon(shape)
            )
            barred.append(shapely.buffer(core, margin.radius, quad_segs=_ARC_SEGMENTS))
    parts = shapely.get_parts(shapely.difference(reached, shapely.union_all(barred)))
    rings = (
        [
            tuple(Point(x, y) for x, y in shapely.get_coordinates(ring).tolist()[:-1])
            for ring in shapely.get_rings(shapely.simplify(part, _SEAM / 2))
        ]
        for part in parts
        if part.area > _LEAST_SPACING**2
    )
    return [(shell, tuple(holes)) for shell, *holes in rings]


def _width(arrival: Arrival, budget: float) -> float:
    radius = arrival.leg.target.radius
    return max(0.0, min(arrival.room, (budget - arrival.cost) / radius)) if radius else tau


def _fan(obstacles: Obstacles, arrival: Arrival, budget: float) -> list[Point]:
    """Rays go closer where the rim jumps: at each tangent to another pivot, and wherever found."""
    pivot, width, left = arrival.leg.target, _width(arrival, budget), budget - arrival.cost
    steps = max(1, ceil(width / _STEP))
    even = [width * step / steps for step in range(steps + 1)]
    feet = [Point(*arrival.leaving(sweep)[:2]) for sweep in reversed(even)]
    sweeps = set(even)
    for legs in legs_from(obstacles, pivot, left):
        for leg in legs:
            sweep = pivot.sweep(arrival.leg.heading, leg.heading)
            if sweep < width and leg.length < left and obstacles.chart.is_open(leg):
                sweeps |= {max(0.0, sweep - _FINEST / 20), min(width, sweep + _FINEST / 20)}

    def tip(sweep: float) -> tuple[float, Point]:
        ray = x, y, dx, dy = arrival.leaving(sweep)
        length = obstacles.run(
            ray, max(0.0, budget - arrival.cost_after(sweep, obstacles)), _OVERRUN
        )
        return sweep, Point(x + dx * length, y + dy * length)

    def between(first: tuple[float, Point], last: tuple[float, Point]) -> list[Point]:
        if last[0] - first[0] < _FINEST or distance(first[1], last[1]) < _LONGEST_SIDE:
            return []
        middle = tip((first[0] + last[0]) / 2)
        return [*between(first, middle), middle[1], *between(middle, last)]

    tips = [tip(sweep) for sweep in sorted(sweeps)]
    rim = [tips[0][1]]
    for first, last in pairwise(tips):
        rim += [*between(first, last), last[1]]
    return rim + feet if pivot.radius else rim
