"""What Doubles has on its ground: the layout, objectives, operation markers and ranges."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import dist

from pygame import Rect, Surface

from wartable.doubles.battle import Battle
from wartable.doubles.layouts import HEIGHT, WIDTH, Layout
from wartable.doubles.mission import control
from wartable.doubles.mission.record import Marker
from wartable.doubles.powers import notices
from wartable.doubles.state import Unit
from wartable.engine.words import inches
from wartable.geometry.plane import Point, Polygon, ahead
from wartable_app.art import marks, overlays, paint, palette
from wartable_app.tables.doubles.art import markers
from wartable_app.tables.doubles.art.ground import Ground
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed.mode import Mode
from wartable_app.tables.massed.outlines import middle
from wartable_app.tables.massed.scene import Range, Scene

MARKER_RADIUS, OPERATION_RADIUS = 1.0, 0.65
"""In inches, as drawn."""
_MOST_RANGES = 3


def footprints(layout: Layout, objective: int | None, area: int | None) -> tuple[Polygon, ...]:
    """Of a place's terrain area, if it has one."""
    area = area if objective is None else layout.objectives[objective].area
    return () if area is None else layout.areas[area].outlines


def centre(layout: Layout, objective: int | None, area: int | None) -> Point:
    if objective is not None:
        return layout.objectives[objective].at
    return middle(footprints(layout, None, area)[0])


def operations(battle: Battle) -> Iterator[tuple[Marker, Point]]:
    """Each operation marker, and where it is drawn."""
    laid = Counter[Point]()
    for marker in battle.state.mission.markers:
        at = centre(battle.layout, marker.objective, marker.area)
        yield marker, ahead(at, 150 + 60 * laid[at], MARKER_RADIUS + OPERATION_RADIUS)
        laid[at] += 1


def temptations(battle: Battle) -> Iterator[tuple[int, Point]]:
    """Each team that has a tempting target, and where its badge is drawn."""
    for team, plan in enumerate(battle.state.mission.plans):
        if plan.tempting is not None:
            at = battle.layout.objectives[plan.tempting].at
            yield team, ahead(at, 30 + 60 * team, MARKER_RADIUS + 2 * OPERATION_RADIUS)


def zone_marks(battle: Battle) -> Iterator[tuple[int, Point]]:
    """Each team, and where its mark lies in its zone: beside the longest stretch of table edge."""

    def stretch(side: tuple[Point, Point]) -> float:
        x, y = middle(side)
        return dist(*side) * (min(x, y, WIDTH - x, HEIGHT - y) < 0.01)

    attacker = battle.state.attacker
    for zone, team in zip(battle.layout.zones, (attacker, 1 - attacker), strict=True):
        x, y = middle(max(pairwise((*zone, zone[0])), key=stretch))
        inset = MARKER_RADIUS + 0.3
        yield team, Point(min(max(x, inset), WIDTH - inset), min(max(y, inset), HEIGHT - inset))


class DoublesScene(Scene[Battle, Unit]):
    def __init__(self) -> None:
        super().__init__()
        self._laid: object = None
        self.objectives: list[Point] = []
        """Where each one's marker is drawn: beside any models that stand on it."""

    def show(self, mode: Mode[Battle, Unit]) -> None:
        super().show(mode)
        state = self.battle.state
        layout = self.battle.layout if state.layout else None
        if (layout, state.attacker) != self._laid:
            self._laid = layout, state.attacker
            self.ground = Ground(layout, state.attacker) if layout else None
        self.objectives = [self._clear(each.at) for each in layout.objectives] if layout else []

    def _clear(self, at: Point) -> Point:
        around = (ahead(at, way, far) for far in (1.5, 3) for way in range(0, 360, 60))
        tokens = [place for _, _, place in notices.tokens(self.battle)]
        free = (e for e in (at, *around) if all(dist(e, each) > MARKER_RADIUS for each in tokens))
        return next((each for each in free if not self.figures.standing_at(each)[0]), at)

    def draw_marks(self, surface: Surface, lens: Lens, scale: float) -> None:
        battle, pictures = self.battle, []
        for team, at in zone_marks(battle) if self.ground else ():
            mark = marks.side_mark(team, max(4, round(OPERATION_RADIUS * lens.inch)))
            paint.stamp(surface, mark, lens.pixel(at))
        for number, at in enumerate(self.objectives):
            holder = control.holder(battle, number)
            colour = palette.FAINT if holder is None else palette.side(holder)
            for outline in footprints(battle.layout, number, None):
                overlays.draw_outline(surface, lens.pixels(outline), colour, 0.06)
            radius = round(MARKER_RADIUS * lens.inch)
            pictures.append((markers.objective(number + 1, holder, radius), at, radius))
        for marker, at in operations(battle):
            radius = round(OPERATION_RADIUS * lens.inch)
            pictures.append((markers.operation(marker.team, radius), at, radius))
        for _, unit, at in notices.tokens(battle):
            radius = round(OPERATION_RADIUS * lens.inch)
            badge = markers.team_badge("access-point", unit.team, radius)
            pictures.append((badge, at, radius))
        for team, at in temptations(battle):
            radius = round(OPERATION_RADIUS * lens.inch)
            badge = markers.team_badge("bullseye-arrow", team, radius)
            pictures.append((badge, at, radius))
        for picture, at, radius in pictures:
            paint.stamp(surface, picture, lens.pixel(at))
            lens.labels.append(Rect(0, 0, 2 * radius, 2 * radius).move_to(center=lens.pixel(at)))

    def ranges(self, unit: Unit) -> Iterator[Range]:
        """Of its guns, the longest first."""
        battle, names = self.battle, dict[float, str]()
        for id_ in (each for model in unit.models for each in battle.kind(unit, model).weapons):
            weapon = battle.content.weapons[id_]
            if reach := max(each.range for each in weapon.profiles):
                names.setdefault(reach, weapon.name)
        for reach in sorted(names, reverse=True)[:_MOST_RANGES]:
            words, points = f"{names[reach]} {inches(reach)}", self.figures.places(unit)
            yield Range(words, points, self.figures.reach(unit, reach), overlays.RULER)
