"""The terrain as geometry: what blocks, what screens and what endangers."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from wartable.geometry.plane import Disc, Shape
from wartable.geometry.walls import Walls
from wartable.underhive.content import Tile
from wartable.underhive.floor import Floor, floor_of
from wartable.underhive.terrain import LOW, OBSTACLES, TRAPS, Kind, Marker, Terrain, marker_radius


class Field:
    def __init__(self, floor: Floor, terrain: Terrain) -> None:
        self.floor = floor
        self.terrain = terrain
        markers = terrain.markers
        self.obstacles = [(each, each.shape) for each in markers if each.kind in OBSTACLES]
        self.barricades = [shape for each, shape in self.obstacles if each.kind is Kind.BARRICADE]
        self.low = [(each, each.shape) for each in markers if each.kind in LOW]
        self.traps = [each for each in markers if each.kind in TRAPS]
        craters = [each.shape for each in self.all(Kind.CRATER)]
        self.pitfalls: list[Shape] = [*floor.pitfalls, *craters]
        self.clouds = [Disc(each.at, marker_radius(each.kind)) for each in self.all(Kind.SMOKE)]

    @cached_property
    def walls(self) -> Walls:
        """Shut doors and the table's edge included."""
        shut = tuple([door.shape for door in self.terrain.doors if not door.open])
        return self.floor.walls.plus(shut) if shut else self.floor.walls

    def all(self, kind: Kind) -> list[Marker]:
        return [each for each in self.terrain.markers if each.kind is kind]


def field_of(tiles: Mapping[str, Tile], terrain: Terrain) -> Field:
    """Its `terrain` is the very one given."""
    return _field(floor_of(tiles, terrain.tiles), id(terrain), terrain)


@lru_cache(maxsize=64)
def _field(floor: Floor, _identity: int, terrain: Terrain) -> Field:
    return Field(floor, terrain)
