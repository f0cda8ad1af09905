"""The map: a layout with its objectives and markers, whose places can be clicked and measured."""

from collections.abc import Callable, Collection
from math import dist

from pygame import Rect, Surface

from wartable.doubles.battle import Battle
from wartable.doubles.layouts import HEIGHT, WIDTH
from wartable.doubles.mission import control
from wartable.doubles.mission.regions import area_place, objective_place, regions
from wartable.doubles.state import Phase
from wartable.geometry import plane
from wartable.geometry.plane import Point as Inches
from wartable_app.art import overlays, paint, palette, text
from wartable_app.tables.doubles.art import markers
from wartable_app.tables.doubles.scene import (
    MARKER_RADIUS,
    centre,
    footprints,
    operations,
    temptations,
)
from wartable_app.tables.doubles.scoring.keeper import drawing, measures
from wartable_app.tables.lens import Lens
from wartable_app.widgets import Point, Tip, Widget

_BOUNDS = -0.4, -0.4, WIDTH + 0.4, HEIGHT + 0.4
_RADIUS = 1.3 * MARKER_RADIUS


def attacker_of(battle: Battle) -> int | None:
    return None if battle.state.phase is Phase.MISSION else battle.state.attacker


class Plan(Widget):
    """Places go by names such as "objective:2", "area:11", "zone:0" and "territory:0"."""

    keyed_elsewhere = True

    def __init__(self, battle: Battle, press: Callable[[str], object]) -> None:
        super().__init__(name="plan", grow=1)
        self.battle, self._press = battle, press
        self.lens = Lens()
        self._lit: Collection[str] = ()
        self._measuring = False
        self._pointed = ""
        self._picture: Surface | None = None

    def show(self, battle: Battle, lit: Collection[str] = (), *, measuring: bool = False) -> None:
        self.battle, self._lit, self._measuring = battle, lit, measuring
        self._picture = None
        self.redraw()

    def point_out(self, place: str) -> None:
        """While measuring, this place has all its tapes, in gold."""
        if place != self._pointed:
            self._pointed, self._picture = place, None
            self.redraw()

    def spot_of(self, place: str) -> Point:
        at = centre(self.battle.layout, *regions(self.battle, 0).spot(place))
        x, y = self.lens.pixel(at)
        return round(x), round(y)

    def place_at(self, pos: Point) -> str:
        """An objective's terrain area counts as the objective."""
        if not self.battle.state.layout:
            return ""
        layout, at = self.battle.layout, self.lens.point(pos)
        for number, objective in enumerate(layout.objectives):
            if dist(at, objective.at) <= _RADIUS:
                return objective_place(number)
        for number, area in enumerate(layout.areas):
            if any(plane.clearance(*at, each) <= 0.3 for each in area.outlines):
                on_it = regions(self.battle, 0).spot(area_place(number))[0]
                return area_place(number) if on_it is None else objective_place(on_it)
        return ""

    def arrange(self) -> None:
        self.lens.set_up(self.rect, _BOUNDS, self.scale)
        self._picture = None

    def on_hover(self, pos: Point | None) -> None:
        self.point_out(self.place_at(pos) if pos else "")

    def on_press(self, pos: Point, button: int) -> bool:
        if button == 1 and (place := self.place_at(pos)):
            self._press(place)
        return False

    def tooltip_at(self, pos: Point) -> Tip | None:
        place = self.place_at(pos)
        if not place or self._measuring:
            return None
        area = Rect(0, 0, 4 * self.lens.inch, 4 * self.lens.inch)
        return Tip(area.move_to(center=self.spot_of(place)), regions(self.battle, 0).name(place))

    def draw(self, surface: Surface) -> None:
        if self._picture is None:
            self._picture = Surface(self.rect.size)
            self._picture.fill(palette.INK)
            if self.battle.state.layout:
                self._paint(self._picture, self.lens.local())
        surface.blit(self._picture, self.rect)

    def _paint(self, surface: Surface, lens: Lens) -> None:
        battle, layout, where = self.battle, self.battle.layout, regions(self.battle, 0)
        style = text.Style(14, face="semibold").scaled(self.scale)
        drawing.draw_layout(surface, lens, layout, attacker_of(battle))
        for place in {*self._lit, self._pointed}:
            for outline in footprints(layout, *where.spot(place)):
                fill = 0.25 if place == self._pointed else 0.08
                overlays.draw_outline(surface, lens.pixels(outline), fill=fill)
        radius = round(_RADIUS * lens.inch)
        pieces = [
            (markers.objective(number + 1, control.holder(battle, number), radius), each.at)
            for number, each in enumerate(layout.objectives)
        ]
        pieces += [(markers.operation(e.team, 0.7 * radius), at) for e, at in operations(battle)]
        for team, at in temptations(battle):
            pieces.append((markers.team_badge("bullseye-arrow", team, radius / 2), at))
        for picture, at in pieces:
            paint.stamp(surface, picture, lens.pixel(at))
            lens.labels.append(Rect(0, 0, 2 * radius, 2 * radius).move_to(center=lens.pixel(at)))
        for number in range(len(layout.areas)):
            places = drawing.around(centre(layout, None, number))
            drawing.label(
                surface, lens, measures.letter(number), style.coloured(palette.GOLD), places
            )
        if self._measuring:
            self._measure(surface, lens, style)
        self._name_zones(surface, lens, style)

    def _measure(self, surface: Surface, lens: Lens, style: text.Style) -> None:
        layout, chosen = self.battle.layout, self._pointed_corners()
        drawing.draw_tapes(surface, lens, chosen, style.coloured(palette.GOLD))
        groups = [
            (measures.inner_corners(zone), drawing.zone_colour(side, attacker_of(self.battle)))
            for side, zone in enumerate(layout.zones)
        ]
        firsts = [measures.corners(each)[0] for area in layout.areas for each in area.outlines]
        for corners, colour in (*groups, (firsts, drawing.TAPE)):
            ink = style.coloured(palette.mix(colour, palette.INK, 0.4 * bool(chosen)))
            drawing.draw_tapes(surface, lens, [at for at in corners if at not in chosen], ink)

    def _pointed_corners(self) -> list[Inches]:
        layout, (kind, _, number) = self.battle.layout, self._pointed.partition(":")
        if kind in ("zone", "territory"):
            both = layout.zones if kind == "zone" else layout.territories
            return measures.inner_corners(both[int(number)])
        outlines = footprints(layout, *regions(self.battle, 0).spot(self._pointed))
        if kind == "objective" and not outlines:
            return [layout.objectives[int(number)].at]
        return [at for each in outlines for at in measures.corners(each)]

    def _name_zones(self, surface: Surface, lens: Lens, style: text.Style) -> None:
        attacker = attacker_of(self.battle)
        spots = [Inches(x, y) for y in (1.5, HEIGHT - 1.5, 4, HEIGHT - 4) for x in range(5, 56, 5)]
        for side, zone in enumerate(self.battle.layout.zones):
            inside = [at for at in spots if plane.clearance(at.x, at.y, zone) < -1]
            ink = style.coloured(drawing.zone_colour(side, attacker))
            drawing.label(surface, lens, drawing.ROLES[side], ink, inside or [zone[0]])
