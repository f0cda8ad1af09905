"""An open board that hands the pointer to a mode, which is how a table answers one decision."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import pygame

from wartable_app.tables.open_board import OpenBoard
from wartable_app.widgets import Point


class _Mode(Protocol):
    spot: Any

    @property
    def clickable(self) -> bool: ...

    def hover(self, spot: Any) -> None: ...

    def click(self, spot: Any) -> None: ...

    def grip(self, spot: Any) -> bool: ...

    def drag(self, spot: Any) -> None: ...

    def drop(self, spot: Any) -> None: ...

    def rotate(self, steps: int) -> None: ...

    def back(self) -> bool: ...


M = TypeVar("M", bound=_Mode)
S = TypeVar("S")
"""The mode's spot: where the pointer is on the table, and what is there."""


class ModeBoard(OpenBoard, Generic[M, S]):
    dwell_seconds: ClassVar[float]
    """A pointer that crosses a piece sooner than this does not inspect it."""

    def __init__(self) -> None:
        super().__init__()
        self.changed: Callable[[bool], object] = lambda fully: None
        """It is told whether the input was more than a movement of the pointer."""
        self.shown: M | None = None
        self._dwelling = 0.0

    @property
    def mode(self) -> M:
        assert self.shown is not None
        return self.shown

    # For subclasses

    def spot_at(self, pos: Point) -> S:
        raise NotImplementedError

    def repaint(self) -> None:
        raise NotImplementedError

    @property
    def _pointed_at(self) -> object:
        """The piece that the pointer would inspect by resting where it is, or None."""
        raise NotImplementedError

    def _stirred(self, pos: Point) -> None:
        """The pointer is here, and the mode has yet to hear of it."""

    def _dwell(self, dt: float) -> None:
        """Call it from `tick`."""
        if self._dwelling:
            self._dwelling = max(0, self._dwelling - dt)
            if not self._dwelling:
                self.changed(False)

    # Input

    def cursor_at(self, pos: Point) -> int | None:
        hand = pygame.SYSTEM_CURSOR_HAND if self.shown and self.mode.clickable else None
        return super().cursor_at(pos) or hand

    def _spot(self, pos: Point) -> S:
        spot = self.mode.spot = self.spot_at(pos)
        return spot

    def _point(self, pos: Point | None) -> bool:
        """Whether that is anywhere new."""
        pointed_at = self._pointed_at
        if pos:
            self._stirred(pos)
        before: S | None = self.mode.spot
        self.mode.spot = None
        spot = self._spot(pos) if pos else None
        if spot != before:
            self.mode.hover(spot)
        if self._pointed_at is None:
            self._dwelling = 0
        elif pointed_at is not self._pointed_at:
            self._dwelling = self.dwell_seconds
            self.animate()
        return spot != before

    def lens_moved(self) -> None:
        self.repaint()
        if self.showing:
            self.screen.pointer.look_again()

    def pointed(self, pos: Point | None) -> None:
        if self.shown and self._point(pos):
            self.changed(False)

    def clicked(self, pos: Point, button: int) -> None:
        if button == pygame.BUTTON_RIGHT:
            self.mode.back()
        elif button == pygame.BUTTON_LEFT:
            self.mode.click(self._spot(pos))
        self.changed(True)

    def gripped(self, pos: Point) -> bool:
        self._point(pos)
        return self.mode.grip(self._spot(pos))

    def dragged(self, pos: Point) -> None:
        self.mode.drag(self._spot(pos))
        self.changed(False)

    def dropped(self, pos: Point) -> None:
        self.mode.drop(self._spot(pos))
        self.changed(True)

    def wheeled(self, steps: int) -> None:
        self.mode.rotate(steps)
        self.changed(True)
