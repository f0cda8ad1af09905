"""The picture of the battlefield that is kept between frames: ground, marks, units and plates."""

from pygame import Rect, Surface

from wartable.engine.words import inches
from wartable.fantasy import objectives, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.pools import weapons_of
from wartable.fantasy.state import Place, Unit
from wartable.geometry.plane import Point, ahead
from wartable_app.art import overlays, paint, palette
from wartable_app.art.palette import Colour
from wartable_app.tables.fantasy import figures, plates, shapes
from wartable_app.tables.fantasy.art import markers
from wartable_app.tables.fantasy.art.ground import Ground
from wartable_app.tables.fantasy.mode import Mode
from wartable_app.tables.lens import Lens

MARKER_RADIUS = 1.1
"""In inches, as drawn. The rules measure to its centre."""
_FAINT = 90


class Scene:
    def __init__(self) -> None:
        self.battle: Battle
        self.ground: Ground | None = None
        self.names = True
        """Whether the plates have the units' names."""
        self.plates: dict[str, Rect] = {}
        """Where each unit's is, in the picture."""
        self._field: object = None
        self._plates: dict[str, plates.Plate] = {}
        self._holders: tuple[int | None, ...] = ()
        self._picture = Surface((0, 0))
        self._labels: list[Rect] = []
        self._drawn_for: object = None

    def show(self, battle: Battle) -> None:
        """Call it again after any change to the state."""
        self.battle, self._drawn_for = battle, None
        if battle.battlefield != self._field:
            self._field, self.ground = battle.battlefield, Ground(battle.battlefield)
        self._plates = {each.id: _plate(battle, each) for each in battle.on_table()}
        self._holders = objectives.control(battle)

    def forget(self) -> None:
        self._drawn_for = None

    def picture(self, lens: Lens, scale: float, mode: Mode, inspected: str | None) -> Surface:
        """It adds its labels to those of the lens, which is a `local` one."""
        lit = {**mode.rings()}, {**mode.notes()}, {*mode.faint()}, {*mode.aloft()}, mode.floor_key()
        wanted = lens.frame, lens.origin, lens.inch, scale, self.names, inspected, lit
        if wanted != self._drawn_for:
            if self._picture.size != lens.frame.size:
                self._picture = Surface(lens.frame.size, 0, 32)
            self._draw(self._picture, lens, scale, mode, inspected)
            self._drawn_for, self._labels = wanted, lens.labels
        lens.labels = [*self._labels]
        return self._picture

    def _draw(
        self, surface: Surface, lens: Lens, scale: float, mode: Mode, inspected: str | None
    ) -> None:
        assert self.ground is not None
        battle, aloft, faint = self.battle, mode.aloft(), mode.faint()
        self.ground.draw(surface, lens.origin, lens.inch)
        mode.draw_floor(surface, lens, scale)
        self._draw_marks(surface, lens)
        self._draw_sigils(surface, lens)
        units = [each for each in battle.on_table() if each.id not in aloft]
        captions = self._draw_ranges(surface, lens, battle.unit.get(inspected or ""))
        named, rings = self._lay_plates(surface, lens, scale, mode, units), mode.rings()
        for unit in units:
            if ring := rings.get(unit.id):
                shapes.draw_ring(surface, lens.pixels(shapes.outline(battle, unit)), ring)
        for unit in units:
            draw_unit(surface, lens, battle, unit, faint=unit.id in faint)
        surface.blits(named)
        for words, colour, edge in captions:
            _caption(surface, lens, overlays.plate(words, scale, colour), edge)

    def _draw_marks(self, surface: Surface, lens: Lens) -> None:
        battle = self.battle
        for number, at in enumerate(battle.battlefield.markers, 1):
            holder, centre = self._holders[number - 1], lens.pixel(at)
            colour = palette.GOLD if holder is None else palette.side(holder)
            reach = objectives.HOLDING_RANGE * lens.inch
            overlays.draw_ring(surface, centre, reach, palette.mix(colour, palette.INK, 0.55))
        for each in battle.state.spells:
            if each.at and (area := battle.content.spells[each.spell].area):
                centre = lens.pixel(each.at)
                overlays.draw_ring(surface, centre, area * lens.inch, palette.VIOLET, 0.2, True)

    def _draw_sigils(self, surface: Surface, lens: Lens) -> None:
        """A marker that is stood on has its number on its ring as well."""
        battle, radius = self.battle, MARKER_RADIUS * lens.inch
        sigils = []
        for number, at in enumerate(battle.battlefield.markers, 1):
            holder = self._holders[number - 1]
            sigils.append((markers.objective(number, holder, round(radius)), at))
            if shapes.standing_at(battle, at)[1]:
                around = (ahead(at, way, objectives.HOLDING_RANGE) for way in range(0, 360, 45))
                if free := next((e for e in around if not shapes.standing_at(battle, e)[0]), None):
                    small = markers.objective(number, holder, max(10, round(radius * 0.7)))
                    sigils.append((small, free))
        for each in battle.state.spells:
            if each.at:
                spell, seat = battle.content.spells[each.spell], battle.unit[each.caster].seat
                sigils.append((markers.spell(spell, seat, round(radius * 0.8)), each.at))
        for picture, at in sigils:
            paint.stamp(surface, picture, lens.pixel(at))
            lens.labels.append(Rect(0, 0, 2 * radius, 2 * radius).move_to(center=lens.pixel(at)))

    def _draw_ranges(
        self, surface: Surface, lens: Lens, unit: Unit | None
    ) -> list[tuple[str, Colour, list[tuple[float, float]]]]:
        """Its auras and its ranged weapons. Returns a caption and an edge for each."""
        if unit is None or unit.place is not Place.TABLE:
            return []
        battle, radius = self.battle, self.battle.radius(unit)
        ranges = [
            (
                aura.name,
                aura.aura,
                tuple([Point(x, y) for x, y, _ in bases.tolist()]),
                palette.GREEN,
            )
            for aura, bases in stats.auras_of(battle, unit)
        ]
        ranges += [
            (each.name, each.range, shapes.places(unit), overlays.RULER)
            for each in weapons_of(battle, unit, "ranged")
        ]
        return [
            (
                f"{name} {inches(reach)}",
                colour,
                shapes.draw_reach(surface, lens, points, reach + radius, colour),
            )
            for name, reach, points, colour in ranges
        ]

    def _lay_plates(
        self, surface: Surface, lens: Lens, scale: float, mode: Mode, units: list[Unit]
    ) -> list[tuple[Surface, Rect]]:
        """It draws only their lines. One that would cover something goes without its name."""
        battle, notes, frame = self.battle, mode.notes(), lens.frame.inflate(-4, -4)
        boxes = {each.id: shapes.box(battle, each, lens) for each in units}
        taken, laid = [*boxes.values(), *lens.labels], []
        for unit in sorted(units, key=lambda each: (each.id not in notes, -len(each.models))):
            if not frame.colliderect(around := boxes[unit.id]):
                continue
            plate = self._plates[unit.id]._replace(note=notes.get(unit.id, ""))
            up = battle.players[unit.seat].edge == "north"
            for name in (plate.name, "") if self.names else ("",):
                picture = plates.picture(plate._replace(name=name), scale)
                place = plates.best_place(picture.size, around, taken, frame, up)
                if place.inflate(-4, -4).collidelist(taken) < 0:
                    break
            taken.append(place)
            laid.append((unit, picture, place))
            plates.draw_leader(surface, place, around, palette.side(unit.seat))
        self.plates = {unit.id: place for unit, _, place in laid}
        lens.labels = taken
        return [(picture, place) for _, picture, place in laid[::-1]]


def draw_unit(
    surface: Surface, lens: Lens, battle: Battle, unit: Unit, *, faint: bool = False
) -> None:
    looks: dict[tuple[int, int], Surface] = {}
    for model in unit.models:
        if (look := (model.kind, model.damage)) not in looks:
            looks[look] = figures.token(battle, unit, model, lens.inch)
            if faint:
                looks[look] = looks[look].copy()
                looks[look].set_alpha(_FAINT)
        paint.stamp(surface, looks[look], lens.pixel(model.at))


def _plate(battle: Battle, unit: Unit) -> plates.Plate:
    left, whole = figures.strength(battle, unit)
    badges = {each.glyph: each.colour for each in figures.statuses(battle, unit) if each.glyph}
    strength = f"{left}" if left == whole else f"{left}/{whole}"
    return plates.Plate(unit.seat, unit.name, strength, unit.size == 1, tuple(badges.items()))


def _caption(surface: Surface, lens: Lens, plate: Surface, edge: list[tuple[float, float]]) -> None:
    """On the edge, where it hides least and is nearest to the middle of the view."""
    frame = lens.frame
    places = [plate.get_rect(center=each) for each in edge]
    places.sort(
        key=lambda each: abs(each.centery - frame.centery) + abs(each.centerx - frame.centerx)
    )
    if places := [each for each in places if frame.contains(each)]:
        place = min(places, key=lambda each: len(each.collidelistall(lens.labels)))
        surface.blit(plate, place)
        lens.labels.append(place)
