"""Painting with numpy. Light always comes from the upper left.

A *field* is a float32 array indexed [x, y]: a mask (0 to 1), a height map (in pixels) or noise.
A *picture* is three fields, indexed [channel, x, y], so fields and `rgb` colours broadcast over it.
Nothing here keeps state, so all of it may run on any thread.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from wartable_app.art.palette import Colour

Field = NDArray[np.floating[Any]]
Size = tuple[int, int]

_STRIP_PIXELS = 120_000


def rgb(colour: Colour) -> Field:
    """A colour as a picture of one pixel."""
    return np.array(tuple(pygame.Color(colour))[:3], np.float32).reshape(3, 1, 1) / 255


def grid(size: Size) -> tuple[Field, Field]:
    """The x and the y of pixel centres, as a column and a row that broadcast to a field."""
    xs, ys = (np.arange(length, dtype=np.float32) + 0.5 for length in size)
    return xs[:, None], ys[None, :]


def blend(under: Field, over: Field, mask: Field | float) -> Field:
    return under + (over - under) * mask


def ramp(start: float, end: float, field: Field) -> Field:
    """0 where the field is at `start`, easing to 1 at `end`."""
    part = np.clip((field - start) / (end - start), 0, 1)
    eased: Field = part * part * (3 - 2 * part)
    return eased


def spot(dx: Field, dy: Field, reach: float) -> Field:
    """A soft pool of light, 1 where both offsets are 0."""
    # The floor keeps far pixels out of the denormal range, where arithmetic crawls.
    across, down = (np.exp(-np.minimum((offset / reach) ** 2, 20)) for offset in (dx, dy))
    pool: Field = across * down
    return pool


def noise(size: Size, grain: float, seed: int, smoothness: float = 1.5) -> Field:
    """Tileable fractal noise with mean 0 and deviation 1; `grain` is its largest feature."""
    width, height = (max(4, length) for length in size)
    across = np.fft.fftfreq(width).astype(np.float32)[:, None]
    down = np.fft.rfftfreq(height).astype(np.float32)[None, :]
    strength = (across**2 + down**2 + grain**-2) ** (-smoothness / 2)
    white = np.random.default_rng(seed).standard_normal((*strength.shape, 2), dtype=np.float32)
    field = np.fft.irfft2(white.view(np.complex64)[..., 0] * strength, (width, height))
    field = (field - field.mean()) / field.std()
    return np.asarray(field[: size[0], : size[1]], np.float32)


def stretched(field: Field, size: Size) -> Field:
    """The field or picture resampled to a larger size."""
    for axis, length in ((-1, size[1]), (-2, size[0])):
        old = field.shape[axis]
        places = np.clip((np.arange(length, dtype=np.float32) + 0.5) * old / length - 0.5, 0, None)
        before = places.astype(np.intp)
        weight = (places % 1).reshape((-1,) + (1,) * (-1 - axis))
        after = np.minimum(before + 1, old - 1)
        field = blend(field.take(before, axis), field.take(after, axis), weight)
    return field


def blur(field: Field, radius: float) -> Field:
    """Two box blurs each way, over a field or a picture."""
    reach = max(1, round(radius))
    span = 2 * reach + 1
    margins = [(0, 0)] * (field.ndim - 1) + [(reach + 1, reach)]
    for _ in range(4):
        sums = np.cumsum(np.pad(field, margins, "edge"), -1, dtype=np.float32)
        field = ((sums[..., span:] - sums[..., :-span]) / span).swapaxes(-1, -2)
    return field


def shifted(field: Field, dx: float, dy: float) -> Field:
    return np.roll(field, (round(dx), round(dy)), (-2, -1))


def centred(mask: Field, size: Size) -> Field:
    """The mask in the middle of a larger, empty one."""
    spare = (size[0] - mask.shape[0], size[1] - mask.shape[1])
    return np.pad(mask, [(gap // 2, gap - gap // 2) for gap in spare])


def relief(height: Field) -> Field:
    """How brightly a height map is lit; level ground gives 1."""
    slope_x, slope_y = np.gradient(height)
    facing = (0.8 * slope_x + slope_y + 1) / np.sqrt(slope_x**2 + slope_y**2 + 1)
    lit: Field = np.maximum(facing, 0)
    return lit


def cast_shadows(height: Field, reach: int) -> Field:
    """1 where higher ground within `reach` pixels hides the light."""
    skyline = height.copy()
    step = 1
    while step <= reach / 2:
        dx = max(1, round(step * 0.8))
        np.maximum(skyline[dx:, step:], skyline[:-dx, :-step] - step, out=skyline[dx:, step:])
        step *= 2
    return ramp(0, reach / 7, skyline - height)


def dulled(surface: pygame.Surface, grey: float, light: float) -> pygame.Surface:
    """A copy that has lost `grey` of its colour, and keeps `light` of its brightness."""
    copy = surface.copy()
    pixels = pygame.surfarray.pixels3d(copy)
    colours = pixels.astype(np.float32)
    level = (colours[..., 0] + colours[..., 1] + colours[..., 2])[..., None] / 3
    pixels[:] = blend(colours, level, grey) * light
    return copy


def to_surface(picture: Field, alpha: Field | None = None) -> pygame.Surface:
    """A picture as a surface, opaque unless given an alpha mask. Highlights roll off softly."""
    flags = 0 if alpha is None else pygame.SRCALPHA
    surface = pygame.Surface(picture.shape[1:], flags, 32)
    pixels = pygame.surfarray.pixels3d(surface)
    for index, channel in enumerate(picture):
        excess = np.maximum(channel - 0.85, 0)
        pixels[..., index] = np.clip((channel - excess + excess / (1 + 5 * excess)) * 255, 0, 255)
    if alpha is not None:
        pygame.surfarray.pixels_alpha(surface)[:] = np.clip(alpha * 255, 0, 255)
    return surface


def tinted(mask: Field, colour: Colour) -> pygame.Surface:
    """One colour, as opaque as the mask."""
    surface = pygame.Surface(mask.shape, pygame.SRCALPHA)
    surface.fill(colour)
    opacity = pygame.Color(colour).a
    pygame.surfarray.pixels_alpha(surface)[:] = np.clip(mask, 0, 1) * opacity
    return surface


def mask_of(surface: pygame.Surface) -> Field:
    return pygame.surfarray.array_alpha(surface).astype(np.float32) / 255


def stamp(target: pygame.Surface, sprite: pygame.Surface, centre: tuple[float, float]) -> None:
    """Blit a sprite by its centre."""
    corner = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
    target.blit(sprite, corner)


def overlaid(sprite: pygame.Surface, *others: pygame.Surface) -> pygame.Surface:
    """A copy of the sprite with the others centred on it."""
    result = sprite.copy()
    for other in others:
        stamp(result, other, (result.width / 2, result.height / 2))
    return result


def tiled(tile: Field, area: pygame.Rect) -> Field:
    """The part of an endlessly repeated tile that lies under the area."""
    columns = tile.take(np.arange(area.left, area.right), 0, mode="wrap")
    return columns.take(np.arange(area.top, area.bottom), 1, mode="wrap")


def in_strips(size: Size, margin: int, draw: Callable[[pygame.Rect], Field]) -> pygame.Surface:
    """A large picture drawn a strip at a time, which bounds the memory and every pause.

    Strips overlap by `margin` on each side, so that blurs and shadows leave no seam.
    """
    surface = pygame.Surface(size, 0, 32)
    width = max(3 * margin, _STRIP_PIXELS // size[1], 2)
    for left in range(0, size[0], width):
        strip = pygame.Rect(left, 0, width, size[1]).inflate(2 * margin, 0).clip(surface.get_rect())
        surface.blit(to_surface(draw(strip)[:, left - strip.left :][:, :width]), (left, 0))
    return surface
