"""What is remembered, from one move to the next, about a size of base among some walls."""

from functools import lru_cache

from wartable.geometry.edges import Edge
from wartable.geometry.margins import Margin, Ray, corner_pivots, passes, rim_cuts
from wartable.geometry.plane import EPSILON, Disc, Point
from wartable.geometry.tangents import Leg, Pivot, tangents
from wartable.geometry.walls import Walls

_MOST_KEPT = 60_000


class Chart:
    """Everything is worked out when first asked for, and none of it depends on what came before."""

    def __init__(self, walls: Walls, radius: float) -> None:
        self.walls, self.radius = walls, radius
        self.pivots = [pivot for ring in walls.loops for pivot in corner_pivots(ring, radius)]
        self._legs: dict[Pivot, dict[Margin | None, list[Leg]]] = {}
        self._stops: dict[Pivot, list[float]] = {}
        self._usable: dict[Margin, list[Pivot]] = {}
        self._kept = 0

    def edges_along(self, ray: Ray, length: float) -> list[Edge]:
        (x, y, dx, dy), radius = ray, self.radius
        left, right = (x, x + dx * length) if dx > 0 else (x + dx * length, x)
        top, bottom = (y, y + dy * length) if dy > 0 else (y + dy * length, y)
        return self.walls.edges_near(left - radius, top - radius, right + radius, bottom + radius)

    def is_open(self, leg: Leg) -> bool:
        """Whether the leg keeps clear of the walls."""
        if leg.open is None:
            edges = self.edges_along(leg.ray, leg.length)
            leg.open = not passes(edges, self.radius - EPSILON, leg.ray, 0.0, leg.length, True)
        return leg.open

    def usable_pivots(self, margin: Margin) -> list[Pivot]:
        """The margin's pivots, less the corners that a wall takes the place of."""
        pivots = self._usable.get(margin)
        if pivots is None:
            self._keep(8)
            pivots = self._usable[margin] = [
                pivot
                for pivot in margin.pivots
                if pivot.faces is None
                or self.walls.fits(Disc(Point(pivot.x, pivot.y), 1.5 * EPSILON))
            ]
        return pivots

    def legs(self, source: Pivot, margins: list[Margin]) -> list[list[Leg]]:
        """The legs to the walls' pivots and to each margin's, each list shortest first."""
        known = self._legs.setdefault(source, {})
        found = []
        for margin in (None, *margins):
            legs = known.get(margin)
            if legs is None:
                targets = self.pivots if margin is None else self.usable_pivots(margin)
                legs = known[margin] = tangents(source, targets)
                self._keep(1 + len(legs))
            found.append(legs)
        return found

    def stops(self, pivot: Pivot) -> list[float]:
        """The headings at which a wall stops one who is going round the pivot."""
        stops = self._stops.get(pivot)
        if stops is None:
            x, y, far = pivot.x, pivot.y, pivot.radius + self.radius
            edges = self.walls.edges_near(x - far, y - far, x + far, y + far)
            cuts = rim_cuts(edges, self.radius - EPSILON, x, y, pivot.radius)
            stops = self._stops[pivot] = [pivot.heading_at(*cut) for cut in cuts]
            self._keep(1)
        return stops

    def _keep(self, count: int) -> None:
        self._kept += count
        if self._kept > _MOST_KEPT:
            self._legs, self._stops, self._usable, self._kept = {}, {}, {}, 0


@lru_cache(maxsize=6)
def chart_of(walls: Walls, radius: float) -> Chart:
    return Chart(walls, radius)
