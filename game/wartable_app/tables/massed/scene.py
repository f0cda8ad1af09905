"""The picture of the battlefield that is kept between frames: ground, marks, units and plates."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, NamedTuple

from pygame import Rect, Surface

from wartable.geometry.plane import Point
from wartable_app.art import overlays, palette
from wartable_app.art.expanse import Expanse
from wartable_app.art.palette import Colour
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import outlines, plates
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
        self._labels: list[Rect] = []
        self._drawn_for: object = None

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

    def picture(self, lens: Lens, scale: float, mode: Mode[B, U], inspected: str | None) -> Surface:
        """It adds its labels to those of the lens, which is a `local` one."""
        lit = {**mode.rings()}, {**mode.notes()}, {*mode.faint()}, {*mode.aloft()}, mode.floor_key()
        ghost = mode.ghost_key()
        wanted = lens.frame, lens.origin, lens.inch, scale, self.names, inspected, lit, ghost
        if wanted != self._drawn_for:
            if self._picture.size != lens.frame.size:
                self._picture = Surface(lens.frame.size, 0, 32)
            self._draw(self._picture, lens, scale, mode, inspected)
            self._drawn_for, self._labels = wanted, lens.labels
        lens.labels = [*self._labels]
        return self._picture

    def _draw(
        self, surface: Surface, lens: Lens, scale: float, mode: Mode[B, U], inspected: str | None
    ) -> None:
        figures, aloft, faint = self.figures, mode.aloft(), mode.faint()
        if self.ground:
            self.ground.draw(surface, lens.origin, lens.inch)
        else:
            surface.fill(palette.INK)
        mode.draw_floor(surface, lens, scale)
        self.draw_marks(surface, lens, scale)
        units = [each for each in figures.on_table() if each.id not in aloft]
        pointed = next((each for each in units if each.id == inspected), None)
        captions = [
            (words, colour, outlines.draw_reach(surface, lens, points, reach, colour))
            for words, points, reach, colour in (self.ranges(pointed) if pointed else ())
        ]
        named, rings = self._lay_plates(surface, lens, scale, mode, units), mode.rings()
        for unit in units:
            if ring := rings.get(unit.id):
                outlines.draw_ring(surface, lens.pixels(figures.outline(unit)), ring)
        for unit in units:
            figures.draw(surface, lens, unit, faint=unit.id in faint)
        surface.blits(named)
        for words, colour, edge in captions:
            _caption(surface, lens, overlays.plate(words, scale, colour), edge)

    def _lay_plates(
        self, surface: Surface, lens: Lens, scale: float, mode: Mode[B, U], units: list[U]
    ) -> list[tuple[Surface, Rect]]:
        """It draws only their lines. One that would cover something, or stray, has no name."""
        figures, notes, frame = self.figures, mode.notes(), lens.frame.inflate(-4, -4)
        boxes = {each.id: figures.box(each, lens) for each in units}
        taken, laid = [*boxes.values(), *lens.labels, *mode.ghost_areas(lens, scale)], []
        for unit in sorted(units, key=lambda each: (each.id not in notes, -len(each.models))):
            if not frame.colliderect(around := boxes[unit.id]):
                continue
            plate = self._plates[unit.id]._replace(note=notes.get(unit.id, ""))
            up = figures.plate_above(unit)
            picture = plates.picture(plate, scale)
            place = plates.squarely(picture.size, around, taken, frame, up) if self.names else None
            if place is None:
                picture = plates.picture(plate._replace(name=""), scale)
                place = plates.best_place(picture.size, around, taken, frame, up)
            taken.append(place)
            laid.append((unit, picture, place))
            plates.draw_leader(surface, place, around, palette.side(plate.livery))
        self.plates = {unit.id: place for unit, _, place in laid}
        lens.labels = taken
        return [(picture, place) for _, picture, place in laid[::-1]]


def _caption(surface: Surface, lens: Lens, plate: Surface, edge: list[tuple[float, float]]) -> None:
    """On the edge, as near to the middle of the view as it hides nothing; or else left out."""
    frame = lens.frame
    places = [plate.get_rect(center=each) for each in edge]
    places.sort(
        key=lambda each: abs(each.centery - frame.centery) + abs(each.centerx - frame.centerx)
    )
    free = (each for each in places if frame.contains(each) and each.collidelist(lens.labels) < 0)
    if place := next(free, None):
        surface.blit(plate, place)
        lens.labels.append(place)
