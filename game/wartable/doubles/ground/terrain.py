"""A layout as geometry."""

from functools import cached_property

import numpy as np

from wartable.doubles.layouts import HEIGHT, WIDTH, Layout
from wartable.geometry.massed.bases import SLACK, Bases, Flags, Numbers
from wartable.geometry.massed.field import Field
from wartable.geometry.massed.regions import Regions

MARKER_RADIUS = 20 / 25.4
MARKER_RANGE = 3.0
OPEN_TABLE = Field(WIDTH, HEIGHT, ())
_MOST_KEPT = 64


class Terrain:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        areas = [*enumerate(layout.areas)]
        self.outlines = Regions([each for _, area in areas for each in area.outlines])
        self.outline_areas = np.array([n for n, area in areas for _ in area.outlines], dtype=int)
        self.obscuring: Flags = np.array([bool(area.features) for _, area in areas], dtype=bool)
        """The areas with a feature on them."""
        walls = [(n, e, wall) for n, area in areas for e in area.features for wall in e.walls]
        self._walls = tuple([wall for _, _, wall in walls])
        self.walls = Regions(self._walls)
        self.wall_areas = np.array([n for n, _, _ in walls], dtype=int)
        self.dense: Flags = np.array([e.dense for _, e, _ in walls], dtype=bool)
        self.solid: Flags = np.array([e.dense and not e.low for _, e, _ in walls], dtype=bool)
        """The walls that block sight, and that most models must go round."""

    @cached_property
    def footing(self) -> Field:
        """With every wall, since no model may end on one."""
        return Field(WIDTH, HEIGHT, self._walls)

    @cached_property
    def barring(self) -> Field:
        """With the solid walls."""
        return Field(WIDTH, HEIGHT, tuple([self._walls[e] for e in np.nonzero(self.solid)[0]]))

    def area_gaps(self, bases: Bases) -> Numbers:
        """A row for each base, and a column for each area: below 0 where it is within it."""
        gaps = self.outlines.clearances(bases[:, :2]) - bases[:, 2:]
        if not self.layout.areas:
            return gaps
        firsts = np.searchsorted(self.outline_areas, np.arange(len(self.layout.areas)))
        return np.minimum.reduceat(gaps, firsts, axis=1)

    def objective_gaps(self, bases: Bases, area_gaps: Numbers | None = None) -> Numbers:
        """A row for each base, with how far it is from being in range of each objective."""
        areas = self.area_gaps(bases) if area_gaps is None else area_gaps
        gaps = np.empty((len(bases), len(self.layout.objectives)))
        for number, each in enumerate(self.layout.objectives):
            if each.area is None:
                away = np.hypot(*(bases[:, :2] - each.at).T) - bases[:, 2]
                gaps[:, number] = away - MARKER_RADIUS - MARKER_RANGE - SLACK
            else:
                gaps[:, number] = areas[:, each.area]
        return gaps


_known: dict[int, Terrain] = {}


def terrain_of(layout: Layout) -> Terrain:
    key = id(layout)  # hashing a layout is slow; the entry keeps it alive
    if (terrain := _known.get(key)) is None:
        if len(_known) >= _MOST_KEPT:
            _known.clear()
        terrain = _known[key] = Terrain(layout)
    return terrain
