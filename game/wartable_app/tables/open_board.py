"""A widget that shows an open table through a lens, and tells clicks and drags from panning."""

from collections.abc import Sequence
from functools import partial
from math import dist, exp

import pygame

from wartable.geometry.plane import Point as Place
from wartable_app.tables.lens import Bounds, Lens, bounds_of
from wartable_app.widgets import Point, Screen, Widget

_DRAG_FROM = 8
_PAN_PER_NOTCH, _PAN_PER_KEY = 40, 70
_ELBOW_ROOM = 3.0
"""The inches kept in view round what the lens follows."""
_CLOSE_STEPS = 4
_GLIDE_SECONDS = 0.09
_SIDEWAYS_SECONDS = 0.3
"""After a touchpad has scrolled sideways, it pans both ways for this long."""
_PANS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}


def shift_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)


class OpenBoard(Widget):
    """Any button pans by dragging, but the left one asks `gripped`."""

    ticks_beneath = True

    def __init__(self) -> None:
        super().__init__(name="board")
        self.lens = Lens()
        self.bounds: Bounds = self.lens.bounds
        self._pressed_at: Point | None = None
        self._button = 0
        self._panning = self._gripping = False
        self._goal: Place | None = None
        self._close_up: Bounds | None = None
        self._sideways_at = -_SIDEWAYS_SECONDS
        self._notches = 0.0

    # For subclasses

    def lens_moved(self) -> None:
        self.redraw(self.rect)

    def pointed(self, pos: Point | None) -> None:
        """The pointer has moved, and is not dragging."""

    def clicked(self, pos: Point, button: int) -> None:
        """A press and a release in one place."""

    def gripped(self, pos: Point) -> bool:
        """A drag has begun here. True takes `dragged` and `dropped`; False pans."""
        return False

    def dragged(self, pos: Point) -> None:
        """The pointer has moved since `gripped`."""

    def dropped(self, pos: Point) -> None:
        """The end of the drag."""

    def wheeled(self, steps: int) -> None:
        """Whole notches of the wheel, downwards, with Shift held or during a gripped drag."""

    # The lens

    @property
    def dragging(self) -> bool:
        return self.pressed and (self._panning or self._gripping)

    def arrange(self) -> None:
        self.take_in(self.bounds)

    def take_in(self, bounds: Bounds) -> None:
        if self.rect and (self.rect, bounds) != (self.lens.frame, self.lens.bounds):
            self.lens.set_up(self.rect, bounds, self.scale)
            if self._close_up:
                self.lens.close_in(self._close_up, _CLOSE_STEPS)
            self.lens_moved()
        self.bounds = bounds

    def close_in(self, places: Sequence[Place]) -> None:
        """Keep zoomed to these through any change of size, until the player moves the lens."""
        self._close_up = bounds_of(places, _ELBOW_ROOM) if places else None
        if self.rect and self._close_up:
            self.lens.close_in(self._close_up, _CLOSE_STEPS)
            self.lens_moved()

    def follow(self, places: Sequence[Place]) -> None:
        """Pan as little as brings them into view."""
        if not places or not self.lens.zoomed or self.dragging:
            return
        goal = self.lens.middle_for(bounds_of(places, _ELBOW_ROOM))
        if goal != self.lens.middle:
            self._goal = goal
            self.animate()

    def zoom(self, steps: float, about: Point | None = None) -> None:
        before = self.lens.inch
        self.lens.zoom_by(steps, about or self.rect.center)
        if self.lens.inch != before:
            self._moved_by_hand()

    def fit(self) -> None:
        self.lens.fit()
        self._moved_by_hand()

    def pan(self, dx: float, dy: float) -> None:
        before = self.lens.origin
        self.lens.pan_by(dx, dy)
        if self.lens.origin != before:
            self._moved_by_hand()

    def _moved_by_hand(self) -> None:
        self._goal = self._close_up = None
        self.lens_moved()

    def tick(self, dt: float) -> bool:
        if goal := self._goal:
            (x, y), settings = self.lens.middle, self.app.settings
            glides = settings.pace and not settings.reduced_motion
            share = 1 - exp(-dt / _GLIDE_SECONDS) if glides else 1
            self.lens.look_at(Place(x + (goal.x - x) * share, y + (goal.y - y) * share))
            if dt and dist((x, y), self.lens.middle) * self.lens.inch < 0.5:
                self.lens.look_at(goal)
                self._goal = None
            self.lens_moved()
        return self._goal is not None

    # Input

    def attach(self, screen: Screen | None, scale: float) -> None:
        super().attach(screen, scale)
        if screen:
            screen.bind("board.zoom-in", partial(self.zoom, 1))
            screen.bind("board.zoom-out", partial(self.zoom, -1))
            screen.bind("board.fit", self.fit)
            for way in _PANS:
                screen.bind(f"board.pan-{way}", partial(self._arrow, way))

    def _arrow(self, way: str) -> None:
        """The arrows stay with the controls for a player who has tabbed to one."""
        if self.screen.focus.ring_shows or not (self.showing and self.lens.zoomed):
            keymap = self.app.keymap
            others = [each.name for each in keymap.actions_for(keymap[f"board.pan-{way}"].keys[0])]
            self.screen.perform([each for each in others if not each.startswith("board.")])
        else:
            self.pan(*(self.px(_PAN_PER_KEY) * each for each in _PANS[way]))

    def cursor_at(self, pos: Point) -> int | None:
        return pygame.SYSTEM_CURSOR_SIZEALL if self.pressed and self._panning else None

    def on_hover(self, pos: Point | None) -> None:
        if not self.pressed:
            self.pointed(pos)

    def on_press(self, pos: Point, button: int) -> bool:
        self._pressed_at, self._button = pos, button
        self._panning = self._gripping = False
        return True

    def on_drag(self, pos: Point) -> None:
        start = self._pressed_at
        if start is None or not (self.dragging or dist(start, pos) > self.px(_DRAG_FROM)):
            return
        if not self.dragging:
            self._gripping = self._button == pygame.BUTTON_LEFT and self.gripped(start)
            self._panning = not self._gripping
        if self._gripping:
            self.dragged(pos)
        else:
            self._pressed_at = pos
            self.pan(pos[0] - start[0], pos[1] - start[1])

    def on_release(self, pos: Point, button: int) -> None:
        gripping, panning = self._gripping, self._panning
        self._gripping = self._panning = False
        if gripping:
            self.dropped(pos)
        elif not panning:
            self.clicked(pos, button)

    def on_wheel(self, pos: Point, dx: float, dy: float) -> bool:
        if shift_held() or (self.pressed and self._gripping):
            self._notches -= dy or dx
            if steps := int(self._notches):
                self._notches -= steps
                self.wheeled(steps)
            return True
        if abs(dx) > abs(dy):
            self._sideways_at = self.app.time
        if self.app.time - self._sideways_at < _SIDEWAYS_SECONDS:
            self._sideways_at = self.app.time
            self.pan(-dx * self.px(_PAN_PER_NOTCH), dy * self.px(_PAN_PER_NOTCH))
        else:
            self.zoom(dy, pos)
        return True
