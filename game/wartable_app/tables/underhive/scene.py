"""The picture of the battlefield: ground, light, pieces, fighters and a mode's overlays."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect, Surface

from wartable.geometry.ground import outlines
from wartable.geometry.plane import Disc, Point, Shape
from wartable.underhive.battle import Battle
from wartable.underhive.scenarios.briefing import briefing
from wartable.underhive.scenarios.standard import Area, Mark
from wartable.underhive.state import Fighter, Place
from wartable.underhive.terrain import Piece, marker_radius
from wartable_app.art import overlays, palette
from wartable_app.art.expanse import VOID
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive import landmarks
from wartable_app.tables.underhive.art import fighters, pieces
from wartable_app.tables.underhive.art.ground import Ground
from wartable_app.tables.underhive.lights import Light, ground_within
from wartable_app.tables.underhive.mode import Mode
from wartable_app.tables.underhive.panels import figure_of
from wartable_app.tables.underhive.plates import Plates

_LABELS_FROM = 14
"""Hazards are labelled from this many design units to an inch."""
_MARK_RADIUS = 0.95
_MENACE_OPACITY = 0.55


def _middle(shape: Shape) -> Point:
    if isinstance(shape, Disc):
        return shape.centre
    return Point(*(sum(axis) / len(shape) for axis in zip(*shape, strict=True)))


def _joined(shapes: Sequence[Shape]) -> list[Shape]:
    """Without the seams between polygons."""
    discs = [each for each in shapes if isinstance(each, Disc)]
    return [*discs, *outlines([each for each in shapes if not isinstance(each, Disc)], ())]


def _as_seen_by(seat: int, battle: Battle, area: Area) -> Area:
    if area.seat == seat:
        return area
    return area._replace(label=f"{battle.players[area.seat].name}: {area.label.lower()}")


def _figure(battle: Battle, fighter: Fighter) -> fighters.Figure:
    """On the table its posture has a badge too, as the token may be very small."""
    figure = figure_of(battle, fighter)
    if figure.posture == "standing":
        return figure
    return replace(figure, badges=(*figure.badges, figure.posture))


class Scene:
    """It keeps the marked ground, and that with light on it, as they are slow to draw."""

    def __init__(self) -> None:
        self.ground: Ground | None = None
        self.battle: Battle
        self._figures: dict[str, fighters.Figure] = {}
        self._areas: tuple[Area, ...] = ()
        self._marks: tuple[Mark, ...] = ()
        self._marked = self._picture = Surface((0, 0))
        self._marked_for: object = None
        self._labels: list[Rect] = []
        """The labels and pieces on the marked ground."""
        self._lit: list[tuple[tuple[Light, ...], Surface]] = []
        """The last two, since the pointer goes to and fro between a fighter and the floor."""

    def show(self, battle: Battle, seat: int) -> None:
        """Fighters may move and turn afterwards, but any other change needs another call."""
        self.battle, floor = battle, battle.field.floor
        if not floor.tiles:
            self.ground = None
        elif self.ground is None or self.ground.floor != floor:
            self.ground = Ground(floor)
        self._figures = {each.id: _figure(battle, each) for each in battle.on_table()}
        told = briefing(battle, seat)
        self._areas = tuple(_as_seen_by(seat, battle, each) for each in told.areas)
        self._marks = told.marks

    def relight(self) -> None:
        """A better picture of the ground has come."""
        self._marked_for = None

    def picture(
        self, lens: Lens, scale: float, mode: Mode, lights: tuple[Light, ...], pointed: str | None
    ) -> Surface:
        lens, terrain = lens.local(), self.battle.state.terrain
        if self._picture.size != lens.frame.size:
            self._marked, self._picture = (Surface(lens.frame.size, 0, 32) for _ in range(2))
        measured = self.battle.state.open_measuring
        wanted = (
            lens.frame,
            lens.origin,
            lens.inch,
            scale,
            self.ground,
            self._areas,
            terrain,
            measured,
        )
        if wanted != self._marked_for:
            self._marked_for, self._lit = wanted, []
            self._draw_ground(lens, scale)
            self._labels = lens.labels
        lens.labels = [*self._labels]
        surface = self._picture
        surface.blit(self._lit_by(lights, lens))
        mode.draw_floor(surface, lens, scale)
        self._draw_marks(surface, lens, scale)
        self._draw_fighters(surface, lens, mode, pointed)
        pieces.draw_smoke(surface, terrain, lens.origin, lens.inch)
        mode.draw_over(surface, lens, scale)
        return surface

    def _lit_by(self, lights: tuple[Light, ...], lens: Lens) -> Surface:
        if not lights:
            return self._marked
        self._lit.sort(key=lambda each: each[0] == lights)
        if not self._lit or self._lit[-1][0] != lights:
            surface = self._lit.pop(0)[1] if len(self._lit) > 1 else Surface(lens.frame.size, 0, 32)
            surface.blit(self._marked)
            for light in lights:
                light.draw(surface, lens)
            self._lit.append((lights, surface))
        return self._lit[-1][1]

    def _draw_ground(self, lens: Lens, scale: float) -> None:
        surface, battle = self._marked, self.battle
        if self.ground is None:
            surface.fill(VOID)
            return
        self.ground.draw(surface, lens.origin, lens.inch)
        for area in self._areas:
            region = [(lens.outline(each), ()) for each in _joined(area.shapes)]
            overlays.draw_zone(surface, region, palette.side(area.seat))
        menaces, terrain = landmarks.menaces(battle), battle.state.terrain
        for marker, inches in menaces if battle.state.open_measuring else ():
            shape = Disc(marker.at, marker_radius(marker.kind))
            zone = ground_within(battle.field.walls, shape, inches)
            overlays.draw_zone(surface, zone.pixels(lens), zone.colour, _MENACE_OPACITY)
        pieces.draw_terrain(surface, terrain, lens.origin, lens.inch)
        plates = Plates(surface, lens, scale, None)
        solid: list[Piece] = [*terrain.doors, *terrain.ductways, *terrain.markers]
        lens.labels += [lens.box(each.shape) for each in solid]
        for marker, _ in menaces:
            plates.put(marker.name.capitalize(), marker.at, _MARK_RADIUS, palette.DANGER_TEXT)

    def _draw_marks(self, surface: Surface, lens: Lens, scale: float) -> None:
        battle = self.battle
        plates = Plates(surface, lens, scale, battle)
        for hazard in landmarks.hazards(battle) if lens.inch >= _LABELS_FROM * scale else ():
            below = lens.point(lens.box(hazard.shape).midbottom)
            plates.put(hazard.name, below, 0.01, palette.MUTED)
        for area in self._areas:
            if area.shapes:
                plates.put(area.label, _middle(area.shapes[0]), 0, palette.side(area.seat))
        for mark in self._marks:
            fighter = battle.fighter.get(mark.id)
            thing = fighter or battle.state.terrain.piece(mark.id)
            if thing and (fighter is None or fighter.place is Place.TABLE):
                radius = _MARK_RADIUS * lens.inch
                overlays.draw_ring(surface, lens.pixel(thing.at), radius, dashed=True)
                plates.put(mark.label, thing.at, _MARK_RADIUS, palette.GOLD)

    def _draw_fighters(self, surface: Surface, lens: Lens, mode: Mode, pointed: str | None) -> None:
        battle, rings, facings = self.battle, mode.rings(), mode.facings()
        crowd = []
        for fighter in sorted(battle.on_table(), key=lambda each: each.id in rings):
            figure, ring = self._figures[fighter.id], rings.get(fighter.id)
            facing = facings.get(fighter.id, fighter.facing)
            if figure.facing not in (None, facing):
                figure = replace(figure, facing=facing)
            if fighter.id == pointed and ring in (None, "choice"):
                ring = "selected" if ring else "hover"
            radius = battle.radius(fighter) * lens.inch
            crowd.append(fighters.Standing(figure, lens.pixel(fighter.at), radius, ring))
        fighters.draw_fighters(surface, crowd)
