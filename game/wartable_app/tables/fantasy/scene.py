"""What the fantasy battle has on its ground: markers, spells, auras and ranges."""

from collections.abc import Iterator

from pygame import Rect, Surface

from wartable.engine.words import inches
from wartable.fantasy import objectives, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.pools import weapons_of
from wartable.fantasy.state import Unit
from wartable.geometry.plane import Point, ahead
from wartable_app.art import overlays, paint, palette
from wartable_app.tables.fantasy.art import markers
from wartable_app.tables.fantasy.art.ground import Ground
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed.markers import objective
from wartable_app.tables.massed.mode import Mode
from wartable_app.tables.massed.scene import Range, Scene

MARKER_RADIUS = 1.1
"""In inches, as drawn. The rules measure to its centre."""


class FantasyScene(Scene[Battle, Unit]):
    def __init__(self) -> None:
        super().__init__()
        self._field: object = None
        self._holders: tuple[int | None, ...] = ()

    def show(self, mode: Mode[Battle, Unit]) -> None:
        super().show(mode)
        battle = self.battle
        if battle.battlefield != self._field:
            self._field, self.ground = battle.battlefield, Ground(battle.battlefield)
        self._holders = objectives.control(battle)

    def draw_marks(self, surface: Surface, lens: Lens, scale: float) -> None:
        battle = self.battle
        for number, at in enumerate(battle.battlefield.markers, 1):
            holder, centre = self._holders[number - 1], lens.pixel(at)
            colour = palette.GOLD if holder is None else palette.side(holder)
            reach = objectives.HOLDING_RANGE * lens.inch
            overlays.draw_ring(surface, centre, reach, palette.mix(colour, palette.INK, 0.35), 0.1)
        for each in battle.state.spells:
            if each.at and (area := battle.content.spells[each.spell].area):
                centre = lens.pixel(each.at)
                overlays.draw_ring(surface, centre, area * lens.inch, palette.VIOLET, 0.2, True)
        self._draw_sigils(surface, lens, scale)

    def _draw_sigils(self, surface: Surface, lens: Lens, scale: float) -> None:
        """A marker that is stood on has its number on its ring as well, as a plain label."""
        battle, radius = self.battle, MARKER_RADIUS * lens.inch
        sigils, standing_at = [], self.figures.standing_at
        for number, at in enumerate(battle.battlefield.markers, 1):
            holder = self._holders[number - 1]
            sigils.append((objective(number, holder, round(radius)), at))
            if standing_at(at)[1]:
                colour = palette.GOLD if holder is None else palette.side(holder)
                label = overlays.plate(f"◆{number}", scale, colour)
                sigils.append((label, self._clearest(label, at, lens)))
        for each in battle.state.spells:
            if each.at:
                spell, seat = battle.content.spells[each.spell], battle.unit[each.caster].seat
                sigils.append((markers.spell(spell, seat, round(radius * 0.8)), each.at))
        for picture, at in sigils:
            paint.stamp(surface, picture, lens.pixel(at))
            lens.labels.append(Rect(0, 0, 2 * radius, 2 * radius).move_to(center=lens.pixel(at)))

    def _clearest(self, label: Surface, marker: Point, lens: Lens) -> Point:
        """Where on the marker's ring the units would hide least of the label."""
        boxes = [self.figures.box(each, lens) for each in self.figures.on_table()]

        def hidden(at: Point) -> int:
            place = label.get_rect(center=lens.pixel(at))
            return sum(each.width * each.height for each in map(place.clip, boxes))

        around = (ahead(marker, way, objectives.HOLDING_RANGE) for way in range(0, 360, 45))
        return min(around, key=hidden)

    def ranges(self, unit: Unit) -> Iterator[Range]:
        """Its auras and its ranged weapons."""
        battle, radius = self.battle, self.battle.radius(unit)
        for aura, bases in stats.auras_of(battle, unit):
            points = tuple([Point(x, y) for x, y, _ in bases.tolist()])
            yield Range(
                f"{aura.name} {inches(aura.aura)}", points, aura.aura + radius, palette.GREEN
            )
        for each in weapons_of(battle, unit, "ranged"):
            words, points = f"{each.name} {inches(each.range)}", self.figures.places(unit)
            yield Range(words, points, each.range + radius, overlays.RULER)
