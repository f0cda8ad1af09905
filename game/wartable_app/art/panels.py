"""Rounded panels, glows, shadows, key caps and bars.

Each is drawn from a few small cached slices, so its cost barely depends on its size.
"""

from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from wartable_app.art import palette, text
from wartable_app.art.cache import picture_cache
from wartable_app.art.palette import Colour

_TILE = 128
_KEY_HEIGHT = 22
_KEY_TEXT = text.Style(14, palette.MUTED, "semibold")


@dataclass(frozen=True, slots=True)
class Look:
    """How a panel looks, in design units. Colours may be translucent, or None for none."""

    fill: Colour | None = palette.PANEL
    edge: Colour | None = palette.LINE
    radius: float = 8
    border: float = 1
    shadow: float = 0
    glow: Colour | None = None


PANEL = Look(shadow=16)
INSET = Look("#1C1F27", "#30343F", radius=6)
WELL = Look("#0E0F14", palette.LINE, radius=6)
SELECTED = Look(palette.SELECTED, palette.SELECTED_EDGE, radius=6)
GILDED = Look("#1B1814", palette.GOLD_EDGE, shadow=16)
LIT = Look(palette.GOLD_PANEL, palette.GOLD, border=2, glow=palette.faded(palette.GOLD, 0.5))
FLOATING = Look("#191B22", "#565B6B", shadow=16)
BARE = Look(None, None, radius=6)
BUTTON = Look(palette.RAISED, palette.EDGE, radius=6, shadow=6)
PRIMARY = Look(palette.BUTTON, palette.BUTTON_EDGE, 6, glow=palette.faded(palette.GOLD, 0.32))
DISABLED = Look("#131419", "#2C2F39", radius=6)
_KEY = Look("#101116", "#4A4F5D", radius=4)
_KEY_ON_GOLD = Look("#D3A344", "#8A6620", radius=4)

GLOW_SPREAD = 16
"""How far a glow reaches beyond its panel, in design units."""


def _distance(
    size: tuple[int, int], radius: int, margin: int = 0, drop: int = 0
) -> NDArray[np.float32]:
    """Each pixel's signed distance from a rounded box that has `margin` around it."""
    x, y = (
        np.abs(np.arange(side + 2 * margin, dtype=np.float32) + 0.5 - margin - side / 2 - shift)
        - (side / 2 - radius)
        for side, shift in zip(size, (0, drop), strict=True)
    )
    x, y = x[:, None], y[None, :]
    outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
    distance: NDArray[np.float32] = outside + np.minimum(np.maximum(x, y), 0) - radius
    return distance


def _lit_from_above(colour: Colour | None, height: int, fall: float) -> NDArray[np.float32]:
    """A column of the colour that darkens downwards, as RGBA with the opacity multiplied in."""
    rgba = np.array(pygame.Color(colour or "#00000000"), np.float32) / 255
    column: NDArray[np.float32] = np.tile(rgba, (height, 1))
    light = np.linspace(1 + fall / 2, 1 - fall / 2, height, dtype=np.float32)[:, None]
    # A dark colour steps in all its channels together, or its few shades would show as hues.
    shaded = rgba[:3] + rgba[:3].mean() * (light - 1) if rgba[:3].max() < 0.25 else rgba[:3] * light
    column[:, :3] = np.clip(shaded, 0, 1) * rgba[3]
    return column


@picture_cache(megabytes=8)
def _ends(
    height: int, fill: Colour | None, edge: Colour | None, radius: int, border: int
) -> Surface:
    """The narrowest panel: its two ends, with one column between them."""
    size = (2 * max(radius, border) + 1, height)
    distance = _distance(size, radius)
    rim = np.clip(distance + border + 0.5, 0, 1)[..., None]
    rgba = (1 - rim) * _lit_from_above(fill, height, 0.24)
    rgba += rim * _lit_from_above(edge or fill, height, 0.32 if edge else 0.24)
    picture = Surface(size, pygame.SRCALPHA)
    opacity = rgba[..., 3]
    colours = rgba[..., :3] / np.maximum(opacity, 1e-4)[..., None]
    pygame.surfarray.pixels3d(picture)[:] = np.minimum(colours * 255 + 0.5, 255)
    pygame.surfarray.pixels_alpha(picture)[:] = opacity * np.clip(0.5 - distance, 0, 1) * 255 + 0.5
    return picture


@picture_cache(megabytes=16)
def _middle(ends: Surface) -> Surface:
    column = ends.subsurface(ends.width // 2, 0, 1, ends.height)
    if pygame.surfarray.array_alpha(column).min() == 255:
        opaque = Surface(column.size)
        opaque.blit(column)
        column = opaque
    return pygame.transform.scale(column, (_TILE, ends.height))


def _tile(target: Surface, picture: Surface, source: Rect, area: Rect) -> None:
    """Cover `area` with repeats of one part of a picture."""
    if not area.colliderect(target.get_clip()):
        return
    for x in range(area.left, area.right, source.width):
        for y in range(area.top, area.bottom, source.height):
            size = (min(source.width, area.right - x), min(source.height, area.bottom - y))
            target.blit(picture, (x, y), (source.topleft, size))


def draw_box(
    target: Surface,
    rect: Rect,
    fill: Colour | None,
    edge: Colour | None = None,
    radius: int = 0,
    border: int = 1,
) -> None:
    """A smooth rounded box, in screen pixels."""
    if rect.width <= 0 or rect.height <= 0 or not (fill or edge):
        return
    radius = min(radius, rect.width // 2, rect.height // 2)
    ends = _ends(rect.height, fill, edge, radius, border)
    end = min(ends.width // 2, rect.width // 2)
    target.blit(ends, rect, (0, 0, end, rect.height))
    target.blit(ends, (rect.right - end, rect.top), (ends.width - end, 0, end, rect.height))
    middle = _middle(ends)
    _tile(target, middle, middle.get_rect(), rect.inflate(-2 * end, 0))


@picture_cache(megabytes=8)
def _halo(colour: Colour, radius: int, spread: int, drop: int) -> Surface:
    side = 2 * (radius + drop) + _TILE
    margin = spread + drop
    fade = np.clip((spread - _distance((side, side), radius, margin, drop)) / (1.6 * spread), 0, 1)
    outside = np.clip(_distance((side, side), radius, margin) + 1.5, 0, 1)
    picture = Surface(fade.shape, pygame.SRCALPHA)
    picture.fill(colour)
    strength = fade * fade * (3 - 2 * fade) * outside
    pygame.surfarray.pixels_alpha(picture)[:] = strength * pygame.Color(colour).a
    return picture


def draw_halo(
    target: Surface, rect: Rect, colour: Colour, radius: int, spread: int, drop: int = 0
) -> None:
    """A glow or shadow around a rounded box, in screen pixels. The box itself is left clear."""
    half = min(rect.size) // 2
    if half <= 0 or spread <= 0:
        return
    picture = _halo(colour, min(radius, half), spread, drop)
    outer = rect.inflate(2 * (spread + drop), 2 * (spread + drop))
    corner = spread + drop + min(radius + drop, half)
    middle = (picture.width - _TILE) // 2

    def slices(start: int, length: int) -> list[tuple[int, int, int, int]]:
        return [
            (0, corner, start, corner),
            (middle, _TILE, start + corner, length - 2 * corner),
            (picture.width - corner, corner, start + length - corner, corner),
        ]

    for column, (u, source_width, x, width) in enumerate(slices(outer.left, outer.width)):
        for row, (v, source_height, y, height) in enumerate(slices(outer.top, outer.height)):
            if (column, row) != (1, 1):
                source = Rect(u, v, source_width, source_height)
                _tile(target, picture, source, Rect(x, y, width, height))


def draw_panel(target: Surface, rect: Rect, look: Look, scale: float) -> None:
    """A panel with its shadow and glow."""
    radius = round(look.radius * scale)
    if look.shadow:
        spread = round(look.shadow * scale)
        draw_halo(target, rect, "#000000CC", radius, spread, spread // 4)
    if look.glow:
        draw_halo(target, rect, look.glow, radius, round(GLOW_SPREAD * scale))
    draw_box(target, rect, look.fill, look.edge, radius, max(1, round(look.border * scale)))


def key_cap_size(key: str, scale: float) -> tuple[int, int]:
    height = max(19, round(_KEY_HEIGHT * scale))
    return max(height, text.width(key, _KEY_TEXT.scaled(scale)) + round(12 * scale)), height


def draw_key_cap(
    target: Surface, key: str, midright: tuple[int, int], scale: float, on_gold: bool = False
) -> None:
    """The name of a key, as on a button."""
    rect = Rect((0, 0), key_cap_size(key, scale))
    rect.midright = midright
    draw_panel(target, rect, _KEY_ON_GOLD if on_gold else _KEY, scale)
    style = _KEY_TEXT.coloured(palette.BUTTON_TEXT) if on_gold else _KEY_TEXT
    text.draw(target, key, style.scaled(scale), rect.center, "centre")


def draw_bar(target: Surface, rect: Rect, share: float, colour: Colour = palette.GOLD) -> None:
    """A track that is filled from the left, for odds and progress."""
    draw_box(target, rect, "#2C2F39", radius=rect.height)
    if share > 0:
        width = max(rect.height, round(rect.width * min(share, 1)))
        draw_box(target, Rect(rect.topleft, (width, rect.height)), colour, radius=rect.height)
