"""Battlefields, read from orthogonal Tiled maps on which a square is an inch."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from wartable.engine.faults import require
from wartable.errors import BadFile
from wartable.fantasy import soundness
from wartable.fantasy.content import Battlefield, Obstacle
from wartable.fantasy.movers.deploying import ZONES
from wartable.fantasy.state import HEIGHT, WIDTH
from wartable.geometry.plane import Point, bounds, contains
from wartable.storage import folders
from wartable.storage.entries import as_id, folded
from wartable.storage.fantasy.dialect import CONTENT, LONGEST_NAME
from wartable.storage.files import files_in, stem_of
from wartable.storage.tiled import MapObject, SquareMap, read_square_map
from wartable.storage.validation import require_known

KINDS = ("crag", "ruin", "wood", "house", "tower", "wall", "stones", "barrow")
GROUNDS = ("grass", "heath", "waste", "marsh", "snow", "ash")
MARKERS = 6

_FOLDER = folders.MAPS / "fantasy"
_MOST_OF_A_ZONE = 0.25
_DECIMALS = 3
_GUIDES = "guides"
"""The layer for shapes that only help with drawing, such as the deployment zones."""


def load_battlefields(own: Sequence[Path]) -> dict[str, Battlefield]:
    """By id. The player's replace those of the same id."""
    return {each.id: each for each in (*_shipped(), *map(read_battlefield, own))}


def read_battlefield(path: Path) -> Battlefield:
    """Its id comes from the name of the file."""
    drawn = read_square_map(path)
    drawn.require_size(WIDTH, HEIGHT, "a battlefield", path)
    for cell, kind in drawn.tiles.items():
        if folded(kind) in (*KINDS, "marker"):
            cause = f"a painted {folded(kind)} would not count; draw it on an object layer"
            raise BadFile(path, cause, drawn.place(cell))
    obstacles: list[Obstacle] = []
    markers: dict[int, MapObject] = {}
    for each in drawn.objects:
        if folded(each.layer) == _GUIDES and not each.kind:
            continue
        try:
            if _kind(each) == "marker":
                markers[_number(each, markers)] = each
            else:
                obstacles.append(_obstacle(each))
                most = soundness.MOST_OBSTACLES
                require(len(obstacles) <= most, f"a battlefield has at most {most} obstacles")
        except ValueError as fault:
            raise BadFile(path, str(fault), each.place) from None
    _check_zones(obstacles, path)
    id_ = as_id(stem_of(path)) or "battlefield"
    name, blurb, ground = _properties(drawn, path)
    places = _markers(markers, obstacles, path)
    name = name or id_.replace("-", " ").title()[:LONGEST_NAME]
    return Battlefield(id_, name, tuple(obstacles), places, blurb, ground)


@cache
def _shipped() -> tuple[Battlefield, ...]:
    return tuple(map(read_battlefield, files_in(_FOLDER, ".tmx")))


def _properties(drawn: SquareMap, path: Path) -> tuple[str, str, str]:
    given = {folded(key): str(value) for key, value in drawn.properties.items()}
    try:
        name, blurb = (CONTENT.worded(given.get(key, ""), key) for key in ("name", "blurb"))
        ground = folded(given.get("ground", "")) or GROUNDS[0]
        require_known(ground, GROUNDS, "ground")
    except ValueError as fault:
        raise BadFile(path, str(fault), "Map Properties") from None
    return name, blurb, ground


def _kind(drawn: MapObject) -> str:
    """Its class, or else what its layer is called."""
    known, layer = (*KINDS, "marker"), folded(drawn.layer)
    kind = folded(drawn.kind) or next((e for e in known if layer in (e, f"{e}s")), "")
    require(kind, f"set its Class to one of {', '.join(known)}")
    require_known(kind, known, "class")
    return kind


def _obstacle(drawn: MapObject) -> Obstacle:
    from shapely import Polygon

    solid = drawn.form not in ("point", "polyline")
    require(solid, "draw an obstacle as a rectangle, an ellipse or a polygon")
    outline = tuple(dict.fromkeys(map(_rounded, drawn.points)))
    left, top, right, bottom = bounds(outline)
    require(right > 0 and left < WIDTH and bottom > 0 and top < HEIGHT, "it is off the table")
    require(len(outline) < 4 or Polygon(outline).is_valid, "its outline crosses itself")
    soundness.check_outline(outline)
    return Obstacle(_kind(drawn), outline)


def _number(drawn: MapObject, taken: dict[int, MapObject]) -> int:
    numbers = {str(each): each for each in range(1, MARKERS + 1)}
    number = numbers.get(folded(drawn.name), 0)
    require(number, f"set a marker's Name to its number, from 1 to {MARKERS}")
    require(number not in taken, f"there is another marker {number}")
    return number


def _markers(
    drawn: dict[int, MapObject], obstacles: Sequence[Obstacle], path: Path
) -> tuple[Point, ...]:
    places = []
    for number in range(1, MARKERS + 1):
        if number not in drawn:
            raise BadFile(path, f'there is no marker {number}; add a point of the class "marker"')
        left, top, right, bottom = bounds(drawn[number].points)
        at = _rounded(Point((left + right) / 2, (top + bottom) / 2))
        if not soundness.is_on_table(at):
            raise BadFile(path, "it is off the table", drawn[number].place)
        if any(contains(each.outline, at) for each in obstacles):
            raise BadFile(path, "it is inside an obstacle", drawn[number].place)
        places.append(at)
    return tuple(places)


def _check_zones(obstacles: Sequence[Obstacle], path: Path) -> None:
    from shapely import Polygon, box, union_all

    solid = union_all([Polygon(each.outline) for each in obstacles])
    for edge, corners in ZONES.items():
        zone = box(*corners)
        if solid.intersection(zone).area > _MOST_OF_A_ZONE * zone.area:
            raise BadFile(path, f"obstacles cover over a quarter of the {edge} deployment zone")


def _rounded(at: Point) -> Point:
    return Point(round(at.x, _DECIMALS), round(at.y, _DECIMALS))
