"""The battlefield on screen: ground, lit hexes, tokens and fighters. It zooms and pans."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

import pygame
from pygame import Rect, Surface

from wartable.geometry.hexes import Hex
from wartable.practice import marks as practice
from wartable.underworlds.battle import Battle
from wartable.underworlds.sheets import FighterSheet
from wartable_app.art import paint, palette
from wartable_app.art.bakery import Baked
from wartable_app.art.cache import picture_cache
from wartable_app.tables.marker import Circle
from wartable_app.tables.underworlds import pieces
from wartable_app.tables.underworlds.art import overlays
from wartable_app.tables.underworlds.art.ground import MOST_PIXELS, Plan, ground
from wartable_app.tables.underworlds.art.territories import draw_territories
from wartable_app.tables.underworlds.art.vignette import vignette
from wartable_app.tables.underworlds.board_picture import territories
from wartable_app.tables.underworlds.camera import Camera, Spot
from wartable_app.tables.underworlds.hex_notes import hex_notes
from wartable_app.tables.underworlds.marks import Marks, Motion
from wartable_app.tables.underworlds.scene import Scene
from wartable_app.widgets import Point, Size, Tip, Widget

_BACKDROP_LIGHT = "#707070"
_BLURRED_FROM = 1.3
"""The zoom at which the ground needs more pixels."""
_DRAG_FROM = 8
_STIR = 6
"""How far the pointer must move to count as having moved."""
_PAN_PER_NOTCH = 40


@picture_cache(megabytes=6)
def _dusk(size: Size, axis: int) -> Surface:
    """Darkness that deepens to the right (axis 0), or quickly downwards."""
    along = paint.grid(size)[axis] / size[axis]
    opacity = paint.ramp(0, 0.14, along) * 0.7 if axis else paint.ramp(0, 1, along)
    return pygame.transform.scale(paint.tinted(opacity, palette.INK), size)


class Board(Widget):
    """A game with a look of its own sets `scene_type` and overrides "A game's share"."""

    ticks_beneath = True
    tooltip_delay = 0.6
    ringed = False
    keyed_elsewhere = True
    scene_type = Scene

    def __init__(
        self,
        hover: Callable[[Point | None], object],
        click: Callable[[Spot | None, int], object],
        moved: Callable[[], object],
        focused: Callable[[bool], object],
    ) -> None:
        super().__init__(name="board")
        self._hover, self._click, self._moved = hover, click, moved
        self._focused = focused
        self.camera: Camera | None = None
        self.cursor: Hex | None = None
        """The keyboard's."""
        self.marks = Marks()
        self.motion = Motion()
        self.marks_sides = False
        """Whether every fighter has its side's mark, as well as the shape of its rim."""
        self.beside: Sequence[Rect] = ()
        """What else its tooltips should not hide."""
        self.sheets: Mapping[str, FighterSheet] = {}
        self.battle: Battle | None = None
        self._pieces: dict[str, tuple[Hex, pieces.Piece]] = {}
        self._areas: Sequence[Rect] = ()
        self._ground: Baked | None = None
        self._close_up: Baked | None = None
        """The same ground in more pixels, baked once the player zooms in."""
        self._in_view: Surface | None = None
        self._live = Rect()
        self._tether: Rect | None = None
        self._grip: Point | None = None
        self._dragged = False
        self._hushed_at: Point | None = None

    # A game's share

    def notes_at(self, battle: Battle, at: Hex) -> list[str]:
        """The lines of a hex's tooltip."""
        return hex_notes(battle, at)

    def ground_for(self, plan: Plan) -> Baked:
        return ground(plan)

    def backdrop(self, size: Size) -> Baked:
        """Until there is a battlefield."""
        return vignette(size)

    # What it shows

    @property
    def has_field(self) -> bool:
        return bool(self.battle and self.battle.state.placements)

    def show(self, battle: Battle, sheets: Mapping[str, FighterSheet]) -> None:
        self.battle, self.sheets = battle, sheets
        self._pieces = {
            key: (sheet.fighter.at, pieces.piece_of(sheet)._replace(marked=self.marks_sides))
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
        """No tooltip until the pointer, or the cursor, has moved again."""
        pointer = self.screen.pointer.pos if self.showing else None
        self._hushed_at = self.focus_point if self.cursor else pointer

    def put_cursor(self, at: Hex | None) -> None:
        self.cursor, self._hushed_at = at, None
        self.bring_into_view([at])
        self.redraw(self._live)

    def _aim_camera(self) -> None:
        self.camera = self._ground = self._close_up = None
        if self.battle and self.battle.state.placements and self.rect:
            self.camera = Camera(self.battle.field, self.rect.copy(), self._areas)
            self._ground = self.ground_for(self.camera.plan())
        elif self.battle and self.rect:
            self._ground = self.backdrop(self.rect.size)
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
        bakes = [each for each in (self._ground, self._close_up) if each]
        for baked in bakes:
            if baked.arrived():
                self._look_again()
        return not all(each.done for each in bakes)

    # Drawing

    def draw(self, surface: Surface) -> None:
        camera, battle, clip = self.camera, self.battle, surface.get_clip()
        if self._ground:
            surface.blit(self._ground_in_view(self._ground.picture), self.rect)
        if self._tether:
            surface.fill(palette.GOLD, self._tether.clip(clip))
        if camera and battle and clip.colliderect(self._live):
            surface.set_clip(clip.clip(self._live))
            shown = self.sheets, self._pieces, self.marks, self.motion
            self.scene_type(camera, battle, *shown).draw(surface)
            if self.cursor in camera.field.bit and self.cursor and self.motion == Motion():
                brackets = overlays.cursor(camera.hexagon, 1 if self.focused else 0.4)
                paint.stamp(surface, brackets, camera.pixel(self.cursor))
            surface.set_clip(clip)

    def _ground_in_view(self, picture: Surface) -> Surface:
        """It darkens towards the log and under the hand."""
        if self._in_view is None:
            part = self.camera.ground_in_view() if self.camera else picture.get_rect()
            if self._close_up and self._close_up.done and part.size != self.rect.size:
                detail, picture = (
                    self._close_up.picture.width / picture.width,
                    self._close_up.picture,
                )
                part = Rect([round(each * detail) for each in part]).clip(picture.get_rect())
            rough = self._grip or part.size == self.rect.size
            resize = pygame.transform.scale if rough else pygame.transform.smoothscale
            seen = resize(picture.subsurface(part), self.rect.size)
            width, height = seen.size
            across, down = self.px(44), self.rect.bottom - self._areas[0].bottom + self.px(6)
            if self.camera:
                self._mark_territories(seen, self.camera)
                seen.blit(_dusk((width, down), 1), (0, height - down))
            else:
                seen.fill(_BACKDROP_LIGHT, special_flags=pygame.BLEND_MULT)
            seen.blit(_dusk((across, height), 0), (width - across, 0))
            self._in_view = seen
        return self._in_view

    def _mark_territories(self, seen: Surface, camera: Camera) -> None:
        """Two are told apart by their stone, and by which is on the left."""
        regions, (left, top) = territories(camera.field), self.rect.topleft
        if len(regions) > 2:
            centres = [[(x - left, y - top) for x, y in map(camera.pixel, own)] for own in regions]
            draw_territories(seen, camera.hexagon, dict(enumerate(centres)))

    # For the practice tools, to which a token goes by the name of its hex

    def locate(self, spot: practice.Spot) -> Circle | None:
        if (camera := self.camera) is None:
            return None
        if not isinstance(spot, str):
            at: Hex | None = Hex(*map(round, spot))
        elif spot in self.sheets:
            at = self.sheets[spot].fighter.at
        else:
            at = next((each for each in camera.field.hexes if str(each) == spot), None)
        if at is None or at not in camera.field.bit:
            return None
        return Circle(camera.pixel(at), camera.hexagon.radius * 0.92)

    def pointed_at(self, pos: Point) -> practice.Pointed | None:
        spot = self.spot(pos)
        if spot is None or self.battle is None:
            return None
        state = self.battle.state
        token = spot.at in state.lethal_tokens
        token |= any(each.at == spot.at for each in state.features)
        token |= any(each.at == spot.at for each in state.traps)
        piece = self.fighter_at(spot.at) or (str(spot.at) if token else None)
        return practice.Pointed(spot.at, piece)

    # Input

    @property
    def focusable(self) -> bool:
        return self.camera is not None

    @property
    def focus_point(self) -> Point:
        return self.camera.box(self.cursor).center if self.camera and self.cursor else (-1, -1)

    def on_focus(self, focused: bool) -> None:
        self._focused(focused)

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
        if not (spot and self.camera and self.battle):
            return None
        words = self.notes_at(self.battle, spot.at)
        if fighter := self.fighter_at(spot.at):
            way = "Press {key:inspect}" if self.cursor else "Right-click"
            words = [pieces.summary(self.sheets[fighter]), *words, f"{way} for its card."]
        if not words:
            return None
        fighters = [self.camera.box(at).scale_by(0.85) for at, _ in self._pieces.values()]
        return Tip(self.camera.box(spot.at), "\n".join(words), [*fighters, *self.beside])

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
                self._bake_close_up(camera)
                self._camera_moved()

    def _bake_close_up(self, camera: Camera) -> None:
        width, height = self.rect.size
        detail = math.sqrt(MOST_PIXELS / (width * height))
        if self._close_up is None and min(detail, camera.zoom) > _BLURRED_FROM:
            size = int(width * detail), int(height * detail)
            self._close_up = self.ground_for(camera.plan().resized(size))
            self.animate()

    def bring_into_view(self, hexes: Iterable[Hex | None]) -> None:
        """While zoomed in, pan no further than brings these into the clear."""
        camera = self.camera
        boxes = [camera.box(at) for at in hexes if at in camera.field.bit and at] if camera else []
        if camera and boxes and camera.zoom > 1 and not self._grip:
            wanted = boxes[0].unionall(boxes[1:])
            offset = complex(*wanted.clamp(self._areas[0]).center) - complex(*wanted.center)
            if offset:
                camera.pan_by(offset)
                self._look_again()

    def _camera_moved(self) -> None:
        self._look_again()
        self._moved()
