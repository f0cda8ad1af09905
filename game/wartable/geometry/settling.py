"""The places at which the nearest free point outside some margins may lie."""

from collections.abc import Iterable
from itertools import combinations

from wartable.geometry.edges import Edge, circle_cuts, circles_cut, edge_cuts
from wartable.geometry.margins import flanks
from wartable.geometry.plane import EPSILON, Disc, Point, distance, nearest, nearest_on_segment


def resting_places(point: Point, rims: Iterable[tuple[Edge, float]], within: float) -> list[Point]:
    """The nearest point of each margin's sides and corners, and where two meet; nearest first."""
    within += EPSILON
    circles: list[tuple[float, float, float]] = []
    lines: list[Edge] = []
    places = []
    for edge, radius in rims:
        foot = nearest(point, Disc(Point(edge[0], edge[1]), radius))
        if distance(point, foot) <= within:
            circles.append((edge[0], edge[1], radius))
            places.append(foot)
        for line in flanks(edge, radius)[:1]:
            foot = nearest_on_segment(point, Point(*line[:2]), Point(*line[2:4]))
            if distance(point, foot) <= within:
                lines.append(line)
                places.append(foot)
    places += (cut for a, b in combinations(circles, 2) for cut in circles_cut(*a, *b))
    places += (cut for a, b in combinations(lines, 2) for cut in edge_cuts(a, b))
    places += (cut for line in lines for circle in circles for cut in circle_cuts(line, *circle))
    ranked = sorted((distance(point, place), place) for place in places)
    return [place for apart, place in ranked if apart <= within]
