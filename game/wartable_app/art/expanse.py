"""The surface of an open table, at any zoom and any pan.

The whole of it is baked once, at a middling scale, and kept on disk. Closer in, only the patches
in view are baked, each with its part of the whole as a stand-in.
"""

import itertools
import math
from collections.abc import Callable

import pygame

from wartable_app.art.bakery import Baked, Recipe
from wartable_app.art.paint import Size
from wartable_app.art.svg import Point

Sketch = Callable[[pygame.Surface, Point, float], None]
"""Draws the table quickly, given the pixel of its (0, 0) and the pixels to an inch."""
Bake = Callable[[Size, Point, float], pygame.Surface]
"""Paints any part of it properly, on the bake thread."""

VOID = "#08090C"
_WHOLE_INCH = 34
_MOST_PIXELS = 1_500_000
_PATCH = 256
_SPARE_PATCHES = 16
"""How many are kept beyond those in view."""


class Expanse:
    def __init__(
        self,
        key: str,
        bounds: tuple[float, float, float, float],
        rim: float,
        sketch: Sketch,
        bake: Bake,
    ) -> None:
        """`key` holds all that the picture depends on. `bounds` and `rim` are in inches."""
        left, top, right, bottom = bounds
        self._bake = bake
        self._corner = left - rim, top - rim
        self._extent = right - left + 2 * rim, bottom - top + 2 * rim
        roomiest = math.sqrt(_MOST_PIXELS / (self._extent[0] * self._extent[1]))
        self._whole_inch = max(1, min(_WHOLE_INCH, int(roomiest)))
        self._whole = self._bake_whole(key, sketch)
        self._inch = 0.0
        self._shrunk: pygame.Surface | None = None
        self._patches: dict[tuple[int, int], Baked] = {}

    def _size(self, inch: float) -> Size:
        return max(1, round(self._extent[0] * inch)), max(1, round(self._extent[1] * inch))

    def _bake_whole(self, key: str, sketch: Sketch) -> Baked:
        inch, bake = self._whole_inch, self._bake
        size, origin = self._size(inch), (-self._corner[0] * inch, -self._corner[1] * inch)

        def stand_in() -> pygame.Surface:
            picture = pygame.Surface(size, 0, 32)
            picture.fill(VOID)
            sketch(picture, origin, inch)
            return picture

        return Baked(
            Recipe(key, size, 2 * _MOST_PIXELS, stand_in, lambda at: bake(at, origin, inch))
        )

    def _bake_patch(self, area: pygame.Rect) -> Baked:
        inch, bake = self._inch, self._bake
        origin = -self._corner[0] * inch - area.x, -self._corner[1] * inch - area.y
        return Baked(
            Recipe(
                key=None,
                size=area.size,
                most_pixels=_PATCH**2,
                stand_in=lambda: self._enlarged(area),
                bake=lambda size: bake(size, origin, inch),
            )
        )

    def _enlarged(self, area: pygame.Rect) -> pygame.Surface:
        zoom, whole = self._inch / self._whole_inch, self._whole.picture
        source = pygame.Rect([edge / zoom for edge in area]).inflate(4, 4).clip(whole.get_rect())
        picture = pygame.Surface(area.size, 0, 32)
        larger = pygame.transform.smoothscale_by(whole.subsurface(source), zoom)
        picture.blit(larger, (round(source.x * zoom) - area.x, round(source.y * zoom) - area.y))
        return picture

    @property
    def done(self) -> bool:
        return self._whole.done and all(patch.done for patch in self._patches.values())

    def arrived(self) -> bool:
        """True if a better picture has come since this was last asked."""
        changes = [patch.arrived() for patch in self._patches.values()]
        if not self._whole.arrived():
            return any(changes)
        self._shrunk = None
        self._patches.clear()
        return True

    def finish(self) -> None:
        """Wait for all that the last `draw` asked for."""
        for baked in (self._whole, *self._patches.values()):
            baked.finished()
        self._shrunk = None

    def draw(self, target: pygame.Surface, origin: Point, inch: float) -> None:
        """Fill the target's clip. `origin` is the pixel of the table's (0, 0)."""
        if inch != self._inch:
            self._inch, self._shrunk = inch, None
            self._patches.clear()
        left, top = (round(origin[axis] + self._corner[axis] * inch) for axis in (0, 1))
        place = pygame.Rect((left, top), self._size(inch))
        if not place.contains(target.get_clip()):
            target.fill(VOID)
        if inch > self._whole_inch:
            self._draw_patches(target, place)
            return
        if self._shrunk is None:
            self._shrunk = pygame.transform.smoothscale(self._whole.picture, place.size)
        target.blit(self._shrunk, place)

    def _draw_patches(self, target: pygame.Surface, place: pygame.Rect) -> None:
        seen = place.clip(target.get_clip()).move(-place.x, -place.y)
        if not seen:
            return
        corners = itertools.product(
            range(seen.left // _PATCH * _PATCH, seen.right, _PATCH),
            range(seen.top // _PATCH * _PATCH, seen.bottom, _PATCH),
        )
        middle = (seen.centerx - _PATCH / 2, seen.centery - _PATCH / 2)
        for corner in sorted(corners, key=lambda corner: math.dist(corner, middle)):
            area = pygame.Rect(corner, (_PATCH, _PATCH)).clip((0, 0), place.size)
            # Put back at the end, so that those longest out of sight come first.
            kept = self._patches.pop(corner, None)
            patch = self._patches[corner] = kept or self._bake_patch(area)
            target.blit(patch.picture, area.move(place.topleft))
        most = (target.width // _PATCH + 2) * (target.height // _PATCH + 2) + _SPARE_PATCHES
        for corner in list(self._patches)[:-most]:
            del self._patches[corner]
