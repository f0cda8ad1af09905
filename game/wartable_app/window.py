"""The one window: its size, its pixels and its pointer."""

import os
from contextlib import suppress

import pygame
from pygame import Surface

from wartable_app.art import logo
from wartable_app.widgets import Point, Size
from wartable_app.widgets.screen import DESIGN_SIZE

TITLE = "Wartable"
MIN_SIZE = (1280, 680)
_LONGEST_SIDE = 3000
_DESKTOP_SHARE = 0.86
_KEY_REPEAT_MS = (380, 35)


def first_size(desktop: Size, last: object = None) -> Size:
    """As it last was, if the desktop has room; else most of it, in the shape of the design."""
    match last:
        case [int(width), int(height)] if width <= desktop[0] and height <= desktop[1]:
            pass
        case _:
            fit = _DESKTOP_SHARE * min(desktop[0] / DESIGN_SIZE[0], desktop[1] / DESIGN_SIZE[1])
            width, height = (round(side * fit) for side in DESIGN_SIZE)
    return max(width, MIN_SIZE[0]), max(height, MIN_SIZE[1])


class Window:
    def __init__(self, size: Size | None = None, last_size: object = None) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        pygame.display.init()
        if pygame.display.get_driver() == "x11":
            # Through OpenGL, showing a frame takes 17 ms without a graphics card; directly, 1 ms.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        size = size or first_size(pygame.display.get_desktop_sizes()[0], last_size)
        self.native = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
        self.native.minimum_size = MIN_SIZE
        self.native.set_icon(logo.window_icon())
        pygame.key.set_repeat(*_KEY_REPEAT_MS)
        self._canvas: Surface | None = None
        self._full_screen = False
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        self._typing: bool | None = None

    @property
    def surface(self) -> Surface:
        """What to draw on. A window under the least size shows a larger picture, shrunk.

        A tiling window manager can make one, and so can full screen on a small display.
        """
        real = self.native.get_surface()
        (width, height), (least_width, least_height) = real.size, MIN_SIZE
        if width >= least_width and height >= least_height:
            self._canvas = None
            return real
        zoom = max(least_width / max(1, width), least_height / max(1, height))
        size = (
            max(least_width, min(round(width * zoom), _LONGEST_SIDE)),
            max(least_height, min(round(height * zoom), _LONGEST_SIDE)),
        )
        if self._canvas is None or self._canvas.size != size:
            self._canvas = Surface(size, 0, 32)
        return self._canvas

    def show(self) -> None:
        """Put what has been drawn on the screen."""
        if self._canvas is not None:
            real = self.native.get_surface()
            real.blit(pygame.transform.smoothscale(self._canvas, real.size))
        self.native.flip()

    def to_pixels(self, pos: Point) -> Point:
        """A mouse position on the surface, which has more pixels than the window under HiDPI."""
        pixels, points = self.surface.size, self.native.size
        return pos[0] * pixels[0] // max(1, points[0]), pos[1] * pixels[1] // max(1, points[1])

    def set_full_screen(self, full_screen: bool) -> None:
        if full_screen == self._full_screen:
            return
        if full_screen:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()
        self._full_screen = full_screen

    def set_cursor(self, cursor: int) -> None:
        if cursor != self._cursor:
            self._cursor = cursor
            with suppress(pygame.error):  # Not every system has these cursors.
                pygame.mouse.set_cursor(cursor)

    def set_typing(self, typing: bool) -> None:
        """Input methods take over the keys, so they are on only while a text box has the focus."""
        if typing != self._typing:
            self._typing = typing
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()
