"""Merges pieces of floor into the outlines of the open ground."""

from collections.abc import Sequence

from wartable.geometry.plane import EPSILON, Point, Polygon, distance, nearest_on_segment

_CRACK = 1e-4
"""Rounding leaves cracks between pieces of floor; those up to twice this wide are closed."""


def outlines(floor: Sequence[Polygon], solids: Sequence[Polygon]) -> tuple[Polygon, ...]:
    """The rings round the floor less the solids, directed as edges are."""
    import shapely

    def merged(polygons: Sequence[Polygon]) -> shapely.Geometry:
        points = [point for polygon in polygons for point in polygon]
        owners = [index for index, polygon in enumerate(polygons) for _ in polygon]
        return shapely.union_all(shapely.polygons(shapely.linearrings(points, indices=owners)))

    if not floor:
        return ()
    ground = shapely.simplify(merged(floor), EPSILON / 10)
    for growth in (_CRACK, -_CRACK):
        ground = shapely.buffer(ground, growth, join_style="mitre", mitre_limit=1000)
    if solids:
        ground = shapely.difference(ground, merged(solids))
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(ground)))
    tidied = (_tidy(shapely.get_coordinates(ring).tolist()[:-1]) for ring in rings)
    return tuple(ring for ring in tidied if len(ring) > 2)


def _tidy(coordinates: list[list[float]]) -> Polygon:
    """The ring without rounding noise, and without points that are not corners."""
    ring = [Point(round(x, 10) + 0.0, round(y, 10) + 0.0) for x, y in coordinates]
    for index in reversed(range(len(ring))):
        point, before, after = ring[index], ring[index - 1], ring[(index + 1) % len(ring)]
        if distance(point, nearest_on_segment(point, before, after)) < EPSILON / 10:
            del ring[index]
    return tuple(ring)
