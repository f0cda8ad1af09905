"""The battlefield on screen. It hands the pointer to the mode, in inches."""

from collections.abc import Callable
from functools import partial
from typing import Generic

import pygame
from pygame import Rect, Surface

from wartable.geometry.plane import Point as Place
from wartable_app.art import overlays, palette
from wartable_app.tables.lens import Bounds
from wartable_app.tables.massed.animation import Animation
from wartable_app.tables.massed.figures import U
from wartable_app.tables.massed.mode import B, Deciding, Mode, Spot
from wartable_app.tables.massed.scene import Scene
from wartable_app.tables.mode_board import ModeBoard
from wartable_app.tables.open_board import shift_held
from wartable_app.tables.parts import explanation
from wartable_app.widgets import Point, Tip


class Board(ModeBoard[Mode[B, U], Spot[U]], Generic[B, U]):
    dwell_seconds = 0.18

    def __init__(self, scene: Scene[B, U], bounds: Bounds) -> None:
        super().__init__()
        self.bounds = bounds
        self.skip: Callable[[], object] = lambda: None
        """It ends the animation."""
        self._skipped = False
        self._left_at: Point | None = None
        """Where the pointer was as a decision opened. Until it moves, it points at nothing."""
        self.scene = scene
        self.listed: U | None = None
        """The unit pointed at in an army list."""
        self._canvas = Surface((0, 0))
        self._stale = True

    def show(self, mode: Mode[B, U]) -> None:
        self.shown, self.listed, self._dwelling = mode, None, 0
        self._left_at = None
        self.scene.show(mode)
        self.follow(mode.focus())
        if self.showing and self.hovered and not self.pressed:
            self._point(self.screen.pointer.pos)
            if isinstance(mode, Deciding):
                self._left_at = self.screen.pointer.pos
                mode.found_resting()
        self.repaint()

    def repaint(self) -> None:
        self._stale = True
        self.redraw(self.rect)

    def toggle_names(self) -> None:
        self.scene.names = not self.scene.names
        self.repaint()

    @property
    def _pointed_at(self) -> U | None:
        spot = self.mode.spot
        return spot.unit if spot and not (self.dragging or self._left_at) else None

    def _stirred(self, pos: Point) -> None:
        if pos != self._left_at:
            self._left_at = None

    @property
    def inspected(self) -> U | None:
        """The unit that the pointer has rested on."""
        return self.listed or (None if self._dwelling else self._pointed_at)

    def draw(self, surface: Surface) -> None:
        if self.shown is None or not self.rect:
            return
        if self._canvas.size != self.rect.size:
            self._canvas, self._stale = Surface(self.rect.size, 0, 32), True
        if self._stale:
            self._stale = False
            self._compose(self._canvas)
        surface.blit(self._canvas, self.rect)

    def _compose(self, canvas: Surface) -> None:
        mode, lens, unit = self.mode, self.lens.local(), self.inspected
        ranged = unit.id if unit and mode.inspects and mode.host.shows_sight else None
        self.scene.draw(canvas, lens, self.scale, mode, ranged)
        unit = self.listed or self._pointed_at
        if unit and mode.figures.stands(unit) and unit.id not in mode.aloft():
            polygon = lens.pixels(mode.figures.outline(unit))
            overlays.draw_outline(canvas, polygon, palette.FOCUS, 0)
        mode.draw_over(canvas, lens, self.scale)
        pygame.draw.rect(canvas, palette.LINE, canvas.get_rect(), 1)
        if self.scene.ground and not self.scene.ground.done:
            self.animate()

    def tick(self, dt: float) -> bool:
        gliding, ground = super().tick(dt), self.scene.ground
        if ground and ground.arrived():
            self.scene.forget()
            self.repaint()
        self._dwell(dt)
        return bool(gliding or self._dwelling or (ground and not ground.done))

    def tooltip_at(self, pos: Point) -> Tip | None:
        if self.shown is None or self.pressed or self._left_at or not self.mode.inspects:
            return None
        return self.tip_at(self.lens.point(pos))

    def tip_at(self, at: Place) -> Tip | None:
        """For what lies on the ground there: see `tip`."""
        return None

    def tip(self, at: Place, radius: float, title: str, words: str, footnote: str) -> Tip:
        side = 2 * radius * self.lens.inch
        area = Rect(0, 0, side, side).move_to(center=self.lens.pixel(at))
        return Tip(area, partial(explanation, title, words, footnote))

    # Input

    def on_press(self, pos: Point, button: int) -> bool:
        """A press that skips an animation is no click, but it may go on to be a drag."""
        self._skipped = isinstance(self.shown, Animation)
        if self._skipped:
            self.skip()
        return super().on_press(pos, button)

    def on_drag(self, pos: Point) -> None:
        if self.dragging or not isinstance(self.shown, Animation):
            super().on_drag(pos)

    def clicked(self, pos: Point, button: int) -> None:
        if not self._skipped:
            super().clicked(pos, button)

    def spot_at(self, pos: Point) -> Spot[U]:
        figures, at = self.mode.figures, self.lens.point(pos)
        unit, model = figures.standing_at(at)
        if model is None:
            local = pos[0] - self.rect.x, pos[1] - self.rect.y
            on = (id_ for id_, rect in self.scene.plates.items() if rect.collidepoint(local))
            plated = figures.unit.get(next(on, ""))
            unit = plated if plated and figures.stands(plated) else unit
        return Spot(at, unit, model, shift_held())
