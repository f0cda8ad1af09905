"""The battlefield on screen: ground, lit hexes, tokens and fighters. It zooms and pans."""

import math
from collections.abc import Callable, Mapping, Sequence

import pygame
from pygame import Rect, Surface

from wartable.geometry.hexes import Hex
from wartable.underworlds.battle import Battle
from wartable.underworlds.sheets import FighterSheet
from wartable_app.art import dice, marks, paint, palette, text, tokens
from wartable_app.art.bakery import Baked
from wartable_app.art.cache import picture_cache
from wartable_app.art.paint import stamp
from wartable_app.art.palette import Colour
from wartable_app.tables.underworlds import pieces
from wartable_app.tables.underworlds.art import features, overlays
from wartable_app.tables.underworlds.art.ground import ground
from wartable_app.tables.underworlds.art.vignette import vignette
from wartable_app.tables.underworlds.camera import Camera, Spot
from wartable_app.tables.underworlds.marks import Marks, Motion
from wartable_app.widgets import Point, Size, Tip, Widget

_BACKDROP_LIGHT = "#707070"
_DRAG_FROM = 8
_STIR = 6
"""How far the pointer must move to count as having moved."""
_PAN_PER_NOTCH = 40


@picture_cache(megabytes=2)
def _caption(words: str, size: int, colour: Colour) -> Surface:
    """Bold lettering with a dark edge, to read over anything."""
    dark = text.render(words, text.Style(size, palette.INK, "bold"))
    edge = max(1, size // 14)
    picture = Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    picture.fblits([(dark, (x * edge, y * edge)) for x in range(3) for y in range(3)])
    picture.blit(text.render(words, text.Style(size, colour, "bold")), (edge, edge))
    return picture


@picture_cache(megabytes=6)
def _dusk(size: Size, axis: int) -> Surface:
    """Darkness that deepens to the right (axis 0), or quickly downwards."""
    along = paint.grid(size)[axis] / size[axis]
    opacity = paint.ramp(0, 0.14, along) * 0.7 if axis else paint.ramp(0, 1, along)
    return pygame.transform.scale(paint.tinted(opacity, palette.INK), size)


def _faded(sprite: Surface, opacity: float) -> Surface:
    if opacity >= 1:
        return sprite
    copy = sprite.copy()
    copy.set_alpha(round(255 * max(0, opacity)))
    return copy


class Board(Widget):
    tooltip_delay = 0.6

    def __init__(
        self,
        hover: Callable[[Point | None], object],
        click: Callable[[Spot | None, int], object],
        moved: Callable[[], object],
    ) -> None:
        super().__init__(name="board")
        self._hover, self._click, self._moved = hover, click, moved
        self.camera: Camera | None = None
        self.marks = Marks()
        self.motion = Motion()
        self.sheets: Mapping[str, FighterSheet] = {}
        self._battle: Battle | None = None
        self._pieces: dict[str, tuple[Hex, pieces.Piece]] = {}
        self._areas: Sequence[Rect] = ()
        self._ground: Baked | None = None
        self._in_view: Surface | None = None
        self._live = Rect()
        self._tether: Rect | None = None
        self._grip: Point | None = None
        self._dragged = False
        self._hushed_at: Point | None = None

    # What it shows

    def show(self, battle: Battle, sheets: Mapping[str, FighterSheet]) -> None:
        self._battle, self.sheets = battle, sheets
        self._pieces = {
            key: (sheet.fighter.at, pieces.piece_of(sheet))
            for key, sheet in sheets.items()
            if sheet.fighter.at
        }
        field = battle.field if battle.state.placements else None
        if self._ground is None or field is not (self.camera and self.camera.field):
            self._aim_camera()
        self.redraw(self._live)

    def fit(self, rect: Rect, areas: Sequence[Rect]) -> None:
        """Cover `rect` with ground, and keep the hexes within one of `areas`."""
        if (rect, areas) != (self.rect, self._areas):
            self._areas = areas
            self.place(rect)
            self._aim_camera()

    def mark(self, marks: Marks) -> None:
        if marks != self.marks:
            self.marks = marks
            self.redraw(self._live)

    def move(self, motion: Motion) -> None:
        if motion != self.motion:
            self.motion = motion
            self.redraw(self._live)

    def tether(self, line: Rect | None) -> None:
        """The line from a target to its odds."""
        if line != self._tether:
            for each in filter(None, (line, self._tether)):
                self.redraw(each)
            self._tether = line

    def hush(self) -> None:
        """No tooltip until the pointer has moved again."""
        self._hushed_at = self.screen.pointer.pos if self.showing else None

    def _aim_camera(self) -> None:
        self.camera = self._ground = None
        if self._battle and self._battle.state.placements and self.rect:
            self.camera = Camera(self._battle.field, self.rect.copy(), self._areas)
            self._ground = ground(self.camera.plan())
        elif self._battle and self.rect:
            self._ground = vignette(self.rect.size)
        self.animate()
        self._look_again()

    def _look_again(self) -> None:
        self._in_view = None
        if self.camera:
            margin = round(2.5 * self.camera.hexagon.radius)
            self._live = self.camera.bounds().inflate(margin, margin).clip(self.rect)
            if self.camera.zoom > 1:
                self._live.height = min(self._live.height, self._areas[0].bottom - self._live.top)
        self.redraw()

    def tick(self, dt: float) -> bool:
        if self._ground and self._ground.arrived():
            self._look_again()
        return bool(self._ground and not self._ground.done)

    # Drawing

    def draw(self, surface: Surface) -> None:
        camera, battle, clip = self.camera, self._battle, surface.get_clip()
        if self._ground:
            surface.blit(self._ground_in_view(self._ground.picture), self.rect)
        if self._tether:
            surface.fill(palette.GOLD, self._tether.clip(clip))
        if camera and battle and clip.colliderect(self._live):
            surface.set_clip(clip.clip(self._live))
            self._draw_floor(surface, camera, battle)
            self._draw_plan(surface, camera)
            self._draw_fighters(surface, camera)
            self._draw_warnings(surface, camera, battle)
            self._draw_motion(surface, camera)
            surface.set_clip(clip)

    def _ground_in_view(self, picture: Surface) -> Surface:
        """It darkens towards the log and under the hand."""
        if self._in_view is None:
            part = self.camera.ground_in_view() if self.camera else picture.get_rect()
            rough = self._grip or part.size == self.rect.size
            resize = pygame.transform.scale if rough else pygame.transform.smoothscale
            seen = resize(picture.subsurface(part), self.rect.size)
            width, height = seen.size
            across, down = self.px(44), self.rect.bottom - self._areas[0].bottom + self.px(6)
            if self.camera:
                seen.blit(_dusk((width, down), 1), (0, height - down))
            else:
                seen.fill(_BACKDROP_LIGHT, special_flags=pygame.BLEND_MULT)
            seen.blit(_dusk((across, height), 0), (width - across, 0))
            self._in_view = seen
        return self._in_view

    def _draw_floor(self, surface: Surface, camera: Camera, battle: Battle) -> None:
        hexagon, lit, state = camera.hexagon, self.marks, battle.state
        for at in (*state.lethal_tokens, *(each.at for each in state.features if each.flipped)):
            stamp(surface, features.lethal_token(hexagon), camera.pixel(at))
        lethal = battle.lethal_hexes()
        taken = battle.field.set_of(each.at for each in state.features)
        for hexes, fill, edge in (
            (lit.reach, palette.REACH_FILL, palette.REACH_OUTLINE),
            (lit.places, palette.GOLD, palette.GOLD),
        ):
            for at in hexes:
                if not lethal & battle.field.bit[at]:
                    dot = not taken & battle.field.bit[at]
                    stamp(surface, overlays.hex_fill(hexagon, fill, dot=dot), camera.pixel(at))
            own = self._pieces.get(lit.selected or "") if hexes and hexes is lit.reach else None
            region = [camera.pixel(at) for at in (*hexes, *(own[:1] if own else ()))]
            overlays.draw_region_outline(surface, hexagon, region, edge)
        for at in lit.targets:
            stamp(surface, overlays.hex_fill(hexagon, palette.GOLD), camera.pixel(at))
        if lit.pointed:
            stamp(surface, overlays.target_hex(hexagon), camera.pixel(lit.pointed))
        for at, number, flipped in state.features:
            radius = round(hexagon.radius * 2 / 3)
            x, y = camera.pixel(at)
            if flipped:
                stamp(surface, features.objective_badge(number, radius // 2), (x, y - radius))
            else:
                stamp(surface, features.objective(number or None, radius), (x, y))

    def _draw_plan(self, surface: Surface, camera: Camera) -> None:
        hexagon, lit = camera.hexagon, self.marks
        radius = round(hexagon.radius * pieces.TOKEN_SHARE)
        if selected := self._pieces.get(lit.selected or ""):
            glow = marks.glow(round(2 * hexagon.radius), palette.side(selected[1].seat))
            stamp(surface, glow, camera.pixel(selected[0]))
            stamp(surface, overlays.selection_ring(radius), camera.pixel(selected[0]))
        for at in lit.waypoints:
            stamp(surface, overlays.hex_outline(hexagon, palette.WHITE, 3), camera.pixel(at))
        overlays.draw_path(surface, hexagon, [camera.pixel(at) for at in lit.path])
        if lit.ghost:
            sheet = self.sheets[lit.ghost[0]]
            ghost = tokens.ghost(pieces.glyph_of(sheet), sheet.fighter.seat, radius)
            stamp(surface, ghost, camera.pixel(lit.ghost[1]))
        if lit.token:
            token = features.lethal_token(hexagon)
            if lit.token[0] == "feature":
                token = features.objective(None, round(hexagon.radius * 2 / 3))
            stamp(surface, _faded(token, 0.75), camera.pixel(lit.token[1]))

    def _draw_fighters(self, surface: Surface, camera: Camera) -> None:
        """Badges and wound pips lie over every token, mark and arrow."""
        hexagon, lit = camera.hexagon, self.marks
        self._draw_layer(surface, camera, pieces.token)
        for at in lit.targets:
            stamp(surface, overlays.reticle(hexagon), camera.pixel(at))
        if lit.arrow:
            start, end = map(camera.pixel, lit.arrow)
            overlays.draw_attack_arrow(surface, hexagon, start, end)
        self._draw_layer(surface, camera, pieces.badges)

    def _draw_layer(
        self, surface: Surface, camera: Camera, picture: Callable[[pieces.Piece, int], Surface]
    ) -> None:
        radius, motion = round(camera.hexagon.radius * pieces.TOKEN_SHARE), self.motion
        for key in sorted(self._pieces, key=lambda key: key == motion.fighter):
            at, piece = self._pieces[key]
            sprite, place = picture(piece, radius), camera.pixel(at)
            if key == motion.fighter:
                sprite = _faded(sprite, motion.opacity)
                place = place if motion.at is None else camera.pixel(motion.at)
            stamp(surface, sprite, place)

    def _draw_warnings(self, surface: Surface, camera: Camera, battle: Battle) -> None:
        hexagon, lit = camera.hexagon, self.marks
        for at in lit.path[1:]:
            if battle.lethal_hexes() & battle.field.bit[at]:
                x, y = camera.pixel(at)
                size = max(text.MIN_SIZE, round(16 * hexagon.scale))
                warning = _caption("1 damage", size, palette.DANGER_TEXT)
                stamp(surface, warning, (x, y - hexagon.radius * 0.75))
        if lit.scatter:
            token = features.scatter_token(hexagon, (camera.degrees + 60 * lit.scatter[1]) % 360)
            stamp(surface, token, camera.pixel(lit.scatter[0]))
        for at, face in lit.faces:
            stamp(surface, dice.die("attack", face, round(hexagon.radius)), camera.pixel(at))

    def _draw_motion(self, surface: Surface, camera: Camera) -> None:
        motion, radius = self.motion, camera.hexagon.radius
        if motion.bolt is not None:
            for share, colour in ((0.8, motion.colour), (0.3, palette.WHITE)):
                glow = marks.glow(round(radius * share), colour, 1)
                stamp(surface, glow, camera.pixel(motion.bolt))
        if motion.flash is None:
            return
        x, y = camera.pixel(motion.flash)
        glow = marks.glow(round(radius * 1.7), motion.colour, 0.9)
        stamp(surface, _faded(glow, 1 - motion.progress), (x, y))
        if motion.caption:
            size = round((34 if len(motion.caption) < 4 else 20) * camera.hexagon.scale)
            caption = _caption(motion.caption, max(16, size), motion.colour)
            rise = radius * (0.4 + 0.7 * motion.progress**0.5)
            stamp(surface, _faded(caption, 4 * (1 - motion.progress)), (x, y - rise))

    # Input

    def spot(self, pos: Point | None) -> Spot | None:
        return self.camera.spot(pos) if self.camera and pos else None

    def fighter_at(self, hex_: Hex) -> str | None:
        return next((key for key, (at, _) in self._pieces.items() if at == hex_), None)

    def cursor_at(self, pos: Point) -> int | None:
        if self._grip and self._dragged:
            return pygame.SYSTEM_CURSOR_SIZEALL
        return pygame.SYSTEM_CURSOR_HAND if self.marks.pointed or self.marks.ghost else None

    def tooltip_at(self, pos: Point) -> Tip | None:
        spot = None if self._hushed_at or self.marks.path or self.marks.pointed else self.spot(pos)
        if not (spot and self.camera and self._battle):
            return None
        words = _terrain(self._battle, spot.at)
        if fighter := self.fighter_at(spot.at):
            words = [pieces.summary(self.sheets[fighter]), "Right-click for its card."]
        return Tip(self.camera.box(spot.at), "\n".join(words)) if words else None

    def on_hover(self, pos: Point | None) -> None:
        if pos and self._hushed_at and math.dist(pos, self._hushed_at) > self.px(_STIR):
            self._hushed_at = None
        self._hover(pos)

    def on_press(self, pos: Point, button: int) -> bool:
        self._grip, self._dragged = pos, False
        return True

    def on_drag(self, pos: Point) -> None:
        if not (self._grip and self.camera) or self.camera.zoom == 1:
            return
        offset = complex(*pos) - complex(*self._grip)
        if self._dragged or abs(offset) > self.px(_DRAG_FROM):
            self._grip, self._dragged = pos, True
            self.camera.pan_by(offset)
            self._camera_moved()

    def on_release(self, pos: Point, button: int) -> None:
        self._grip, self._hushed_at = None, pos
        if self._dragged:
            self._look_again()
        else:
            self._click(self.spot(pos), button)

    def on_wheel(self, pos: Point, dx: float, dy: float) -> bool:
        if self.camera and abs(dx) > abs(dy):
            self.camera.pan_by(-dx * self.px(_PAN_PER_NOTCH))
            self._camera_moved()
        else:
            self.zoom(dy, pos)
        return True

    def zoom(self, steps: float, about: Point | None = None) -> None:
        if camera := self.camera:
            before = camera.zoom
            camera.zoom_by(steps, about or self._areas[0].center)
            if camera.zoom != before:
                self._camera_moved()

    def _camera_moved(self) -> None:
        self._look_again()
        self._moved()


def _terrain(battle: Battle, at: Hex) -> list[str]:
    """What there is to say of a hex that is not plain."""
    field, bit = battle.field, battle.field.bit[at]
    words = [
        line
        for applies, line in (
            (field.blocked & bit, "Blocked: no fighter enters it or sees through it."),
            (battle.lethal_hexes() & bit, "Lethal: 1 damage to a fighter that enters."),
            (field.starting & bit, "Starting hex."),
        )
        if applies
    ]
    if number := battle.objective_at(at):
        words.append(f"Objective {number}: a fighter here holds it.")
    elif any(each.at == at and not each.number for each in battle.state.features):
        words.append("A feature token, face down.")
    owners = zip(battle.players, field.territory, strict=True)
    owner = next((f"territory of {each.name}" for each, own in owners if own & bit), "")
    return [f"{at}, {owner or 'no one’s territory'}", *words] if words or not owner else []
