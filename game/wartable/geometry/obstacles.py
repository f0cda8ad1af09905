"""What is in the way of one move, and what it costs to get past."""

from collections.abc import Collection
from functools import cached_property
from math import hypot, inf, tau

from wartable.geometry.course import Course, Hurdle
from wartable.geometry.leaps import lanes, run_inside
from wartable.geometry.margins import Escape, Margin, Ray, Span, contact, passes, rim_cuts
from wartable.geometry.plane import EPSILON, Point
from wartable.geometry.route import Bend
from wartable.geometry.tangents import Leg, Pivot

_SHORT_OF = 1e-3


class Obstacles:
    """The part of a course within `length` of the start. Risky hurdles block unless `bold`."""

    def __init__(
        self,
        course: Course,
        start: Point,
        length: float,
        bold: bool = False,
        ignored: Collection[tuple[str, int]] = (),
    ) -> None:
        self.chart, self.start = course.chart, start
        self.margins: list[Margin] = []
        self.blocks: list[Margin] = []
        self.hurdles: list[tuple[int, Margin, Hurdle]] = []
        """Those that may be crossed, with their indices in the course."""
        self.shuns_risk = False
        """Whether a bolder move would have more ways to go."""
        for margin, kind, index in course.solids_near(start, length + 2 * EPSILON):
            if ignored and (kind, index) in ignored:
                continue
            self.margins.append(margin)
            if kind == "hurdle":
                hurdle = course.hurdles[index]
                if hurdle.risky and not bold:
                    self.shuns_risk = True
                elif margin.width == course.radius and not isinstance(margin, Escape):
                    self.hurdles.append((index, margin, hurdle))
                    continue
            self.blocks.append(margin)
        self._turns: dict[Pivot, tuple[list[float], list[tuple[Margin, float]]]] = {}

    @cached_property
    def leaps(self) -> dict[Pivot, Leg]:
        """Each place to take off from, and the leap from it."""
        leaps = {}
        for _, margin, hurdle in self.hurdles:
            if hurdle.widest < inf:
                for (x, y), (u, v) in lanes(margin, hurdle.widest, self.start):
                    if length := hypot(u - x, v - y):
                        dx, dy = (u - x) / length, (v - y) / length
                        leaps[Pivot(x, y)] = Leg(x, y, dx, dy, length, Pivot(u, v))
        return leaps

    def toll(self, leg: Leg) -> float:
        """What the leg costs beyond its length; infinite if it cannot be taken."""
        if not self.chart.is_open(leg):
            return inf
        ray, length = leg.ray, leg.length
        x, y, _, _ = ray
        west, east = (x, leg.end_x) if x < leg.end_x else (leg.end_x, x)
        north, south = (y, leg.end_y) if y < leg.end_y else (leg.end_y, y)
        for margin in self.blocks:
            left, top, right, bottom = margin.box
            near = left < east and west < right and top < south and north < bottom
            if near and passes(margin.blocking(ray), margin.radius - EPSILON, ray, 0, length, True):
                return inf
        toll = 0.0
        for _, margin, hurdle in self.hurdles:
            left, top, right, bottom = margin.box
            if left < east and west < right and top < south and north < bottom:
                for span in margin.spans(ray, length):
                    if hurdle.widest < inf and (span[1] > length or _too_wide(hurdle, ray, span)):
                        return inf
                    if span[0] >= 0:
                        toll += hurdle.toll
        return toll

    def room(self, pivot: Pivot, heading: float) -> float:
        """How far round the pivot, in radians, one can go from this heading."""
        room, sense = tau, pivot.sense
        for stop in self._turn(pivot)[0]:
            if (sweep := (stop - heading) * sense % tau) < room:
                room = sweep
        return room

    def bend_toll(self, pivot: Pivot, heading: float, sweep: float) -> float:
        if not (sweep and pivot.radius and (hurdles := self._turn(pivot)[1])):
            return 0.0
        bend = Bend(pivot, heading, sweep * pivot.radius)
        return sum(toll for margin, toll in hurdles for at, _ in bend.spans(margin) if at >= 0)

    def run(self, ray: Ray, budget: float, overrun: float = 0.0) -> float:
        """How far straight on the budget lasts, tolls paid.

        The run may be let `overrun` into whatever stops it, but never past the middle.
        """
        chart = self.chart
        length = min(budget, chart.walls.span)
        stop = contact(chart.edges_along(ray, length), chart.radius, ray, length)
        if stop:
            length = stop[0]
        x, y, dx, dy = ray
        west, east = (x, x + dx * length) if dx > 0 else (x + dx * length, x)
        north, south = (y, y + dy * length) if dy > 0 else (y + dy * length, y)
        for margin in self.blocks:
            left, top, right, bottom = margin.box
            near = left < east and west < right and top < south and north < bottom
            if near and (span := contact(margin.blocking(ray), margin.radius, ray, length)):
                stop, length = span, span[0]
        met = []
        for index, margin, hurdle in self.hurdles:
            left, top, right, bottom = margin.box
            if left < east and west < right and top < south and north < bottom:
                met += [(span, index, hurdle) for span in margin.spans(ray, length) if span[0] >= 0]
        for span, _, hurdle in sorted(met):
            if span[0] >= budget:
                break
            if span[0] + hurdle.toll > budget or _too_wide(hurdle, ray, span):
                stop, length = span, max(0.0, span[0] - _SHORT_OF)
                break
            budget -= hurdle.toll
        if stop and overrun:
            length = max(length, min(length + overrun, (stop[0] + stop[1]) / 2))
        return min(length, budget)

    @cached_property
    def _bend_tolls(self) -> list[tuple[Margin, float]]:
        return [(margin, inf) for margin in self.blocks] + [
            (margin, hurdle.toll if hurdle.widest == inf else inf)
            for _, margin, hurdle in self.hurdles
        ]

    def _turn(self, pivot: Pivot) -> tuple[list[float], list[tuple[Margin, float]]]:
        """The headings at which something stops one going round it, and the tolls on the way."""
        known = self._turns.get(pivot)
        if known is None:
            x, y, radius = pivot.x, pivot.y, pivot.radius
            stops, tolls = list(self.chart.stops(pivot)), []
            for margin, toll in self._bend_tolls:
                left, top, right, bottom = margin.box
                if left - radius < x < right + radius and top - radius < y < bottom + radius:
                    if toll < inf and pivot not in margin.pivots:
                        tolls.append((margin, toll))
                    else:
                        cuts = rim_cuts(margin.edges, margin.radius - EPSILON, x, y, radius)
                        stops += [pivot.heading_at(*cut) for cut in cuts]
            known = self._turns[pivot] = stops, tolls
        return known


def _too_wide(hurdle: Hurdle, ray: Ray, span: Span) -> bool:
    if hurdle.widest == inf:
        return False
    return span[0] < 0 or run_inside(hurdle.shape, ray, span) > hurdle.widest + EPSILON
