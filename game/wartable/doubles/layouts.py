"""Terrain layouts, as frozen values. The origin is the table's top left corner."""

from dataclasses import dataclass

from wartable.geometry.plane import Point, Polygon

WIDTH, HEIGHT = 60.0, 44.0
CENTRE = Point(WIDTH / 2, HEIGHT / 2)


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    dense: bool
    """If not, it is light."""
    outline: Polygon
    walls: tuple[Polygon, ...]
    """The parts of it that stand up."""
    low: bool = False
    """Whether it is at most 2" high, so that anything can cross it."""


@dataclass(frozen=True, slots=True)
class Area:
    """A terrain area, known by its place in the layout."""

    name: str
    outlines: tuple[Polygon, ...]
    """More than one where touching footprints count as one area."""
    features: tuple[Feature, ...]


@dataclass(frozen=True, slots=True)
class Objective:
    """Known by its place in the layout."""

    name: str
    kind: str
    """One of home, expansion and central."""
    at: Point
    area: int | None
    """None for a marker in the open."""
    side: int | None = None
    """For a home objective: 0 is the Attacker's, and 1 the Defender's."""


@dataclass(frozen=True, slots=True)
class Layout:
    id: str
    name: str
    dispositions: tuple[str, str]
    letter: str
    deployment: str
    zones: tuple[Polygon, Polygon]
    """The Attacker's, then the Defender's; likewise below."""
    territories: tuple[Polygon, Polygon]
    areas: tuple[Area, ...]
    objectives: tuple[Objective, ...]
