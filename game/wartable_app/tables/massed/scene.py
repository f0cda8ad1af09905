"""The battlefield as it is kept between frames: a picture of the ground and units, and labels.

The labels are laid apart from the picture, so that they can make way for a ghost as it moves.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, NamedTuple

from pygame import Rect, Surface

from wartable.geometry.plane import Point
from wartable_app.art import overlays, palette
from wartable_app.art.expanse import Expanse
from wartable_app.art.palette import Colour
from wartable_app.tables.lens import Lens, Pixel
from wartable_app.tables.massed import outlines, plates, tabletop
from wartable_app.tables.massed.figures import Figures, U
from wartable_app.tables.massed.mode import B, Mode


class Range(NamedTuple):
    caption: str
    points: tuple[Point, ...]
    reach: outlines.Reach
    colour: Colour


class Scene(ABC, Generic[B, U]):
    def __init__(self) -> None:
        self.battle: B
        self.figures: Figures[U]
        self.ground: Expanse | None = None
        self.names = True
        """Whether the plates have the units' names."""
        self.plates: dict[str, Rect] = {}
        """Where each unit's is, in the picture."""
        self._plates: dict[str, plates.Plate] = {}
        self._picture = Surface((0, 0))
        self._drawn_for: object = None
        self._marks: list[Rect] = []
        self._boxes: dict[str, Rect] = {}
        """Round the units in view, in the order in which they get their plates."""
        self._captions: list[tuple[str, Colour, list[Pixel]]] = []
        self._labels: list[tuple[Surface, Rect]] = []
        self._laid_for: object = None
        self._taken: list[Rect] = []
        self._covered: set[str] = set()
        """The units whose plates found no place clear of the ghost."""

    def show(self, mode: Mode[B, U]) -> None:
        """Call it again after any change to the state. A subclass sets `ground`."""
        self.battle, self.figures, self._drawn_for = mode.battle, mode.figures, None
        self._plates = {each.id: mode.figures.plate(each) for each in mode.figures.on_table()}

    @abstractmethod
    def draw_marks(self, surface: Surface, lens: Lens, scale: float) -> None:
        """Under the units. What plates should keep off goes in `lens.labels`."""

    @abstractmethod
    def ranges(self, unit: U) -> Iterable[Range]:
        """What a unit shows when it is pointed at."""

    def forget(self) -> None:
        self._drawn_for = None

    def draw(
        self, canvas: Surface, lens: Lens, scale: float, mode: Mode[B, U], inspected: str | None
    ) -> None:
        """It adds its labels to those of the lens, which is a `local` one."""
        lit = {**mode.rings()}, {**mode.notes()}, {*mode.faint()}, {*mode.aloft()}, mode.floor_key()
        wanted = lens.frame, lens.origin, lens.inch, scale, inspected, lit
        if stale := wanted != self._drawn_for:
            if self._picture.size != lens.frame.size:
                self._picture = Surface(lens.frame.size, 0, 32)
            self._paint(self._picture, lens, scale, mode, inspected)
            self._drawn_for, self._marks = wanted, [*lens.labels]
        ghost, settled = mode.ghost_areas(lens, scale), (self.names, mode.ghost_key())
        if stale or settled != self._laid_for or self._under(ghost) - self._covered:
            lens.labels = [*self._marks]
            self._lay_labels(lens, scale, mode, ghost)
            self._laid_for, self._covered, self._taken = settled, self._under(ghost), lens.labels
        lens.labels = [*self._taken]
        canvas.blit(self._picture)
        for id_, around in self._boxes.items():
            colour = palette.side(self._plates[id_].livery)
            plates.draw_leader(canvas, self.plates[id_], around, colour)
        canvas.blits(self._labels)

    def _under(self, areas: list[Rect]) -> set[str]:
        return {id_ for id_, place in self.plates.items() if place.collidelist(areas) >= 0}

    def _paint(
        self, surface: Surface, lens: Lens, scale: float, mode: Mode[B, U], inspected: str | None
    ) -> None:
        figures, aloft, faint = self.figures, mode.aloft(), mode.faint()
        left, top, right, bottom = lens.bounds
        table = lens.box((Point(left, top), Point(right, bottom)))
        if self.ground:
            self.ground.draw(surface, lens.origin, lens.inch)
        else:
            surface.fill(palette.INK)
        tabletop.draw_around(surface, table, scale)
        surface.set_clip(table)
        mode.draw_floor(surface, lens, scale)
        self.draw_marks(surface, lens, scale)
        units = [each for each in figures.on_table() if each.id not in aloft]
        pointed = next((each for each in units if each.id == inspected), None)
        self._captions = [
            (words, colour, outlines.draw_reach(surface, lens, points, reach, colour))
            for words, points, reach, colour in (self.ranges(pointed) if pointed else ())
        ]
        surface.set_clip(None)
        rings, notes = mode.rings(), mode.notes()
        for unit in units:
            if ring := rings.get(unit.id):
                outlines.draw_ring(surface, lens.pixels(figures.outline(unit)), ring)
        for unit in units:
            figures.draw(surface, lens, unit, faint=unit.id in faint)
        units.sort(key=lambda each: (each.id not in notes, -len(each.models)))
        boxes = ((each.id, figures.box(each, lens)) for each in units)
        self._boxes = {id_: box for id_, box in boxes if box.colliderect(lens.frame)}

    def _lay_labels(self, lens: Lens, scale: float, mode: Mode[B, U], ghost: list[Rect]) -> None:
        notes, figures = mode.notes(), self.figures
        wanted = [
            plates.Wanted(
                self._plates[id_]._replace(note=notes.get(id_, "")),
                around,
                figures.plate_above(figures.unit[id_]),
            )
            for id_, around in self._boxes.items()
        ]
        lens.labels += *self._boxes.values(), *ghost
        laid = plates.lay(wanted, lens.labels, lens.frame.inflate(-4, -4), scale, self.names)
        self.plates = {id_: place for id_, (_, place) in zip(self._boxes, laid, strict=True)}
        self._labels = laid[::-1]
        lens.labels += self.plates.values()
        for words, colour, edge in self._captions:
            plate = overlays.plate(words, scale, colour)
            if place := _caption_place(lens, plate, edge):
                self._labels.append((plate, place))
                lens.labels.append(place)


def _caption_place(lens: Lens, plate: Surface, edge: list[Pixel]) -> Rect | None:
    """On the edge, as near to the middle of the view as it hides nothing."""
    frame = lens.frame
    places = [plate.get_rect(center=each) for each in edge]
    places.sort(
        key=lambda each: abs(each.centery - frame.centery) + abs(each.centerx - frame.centerx)
    )
    free = (each for each in places if frame.contains(each) and each.collidelist(lens.labels) < 0)
    return next(free, None)
