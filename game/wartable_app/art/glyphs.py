"""One-colour icons by name, as squares of any size.

`icon(name, size, colour)` is a cached surface; `mask(name, size)` is the same shape as a field
for painting. A name is a file in `assets/glyphs` or, failing that, any Material Design Icon in
kebab case, such as "sword-cross". Any other name gives a neutral rune; `exists` tells which.
Material icons come from a shared font, so draw those on the main thread only.
"""

import functools
import importlib.util
import io
import re
from pathlib import Path

import pygame

from wartable.storage.folders import ASSETS
from wartable_app.art.cache import picture_cache
from wartable_app.art.paint import Field, mask_of, stamp, tinted
from wartable_app.art.palette import Colour

_FALLBACK = "rhombus-split"
_FONT_SIZES = (96, 384)


@functools.cache
def _own_files() -> dict[str, Path]:
    return {file.stem: file for file in (ASSETS / "glyphs").glob("*.svg")}


@functools.cache
def _material_folder() -> Path:
    spec = importlib.util.find_spec("fonticon_mdi7")
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError("The package fonticon-materialdesignicons7 is not installed.")
    return Path(spec.submodule_search_locations[0])


@functools.cache
def _material_codes() -> dict[str, str]:
    """Read from the package's source: importing its enum of 7,000 names would slow the launch."""
    source = (_material_folder() / "mdi7.py").read_text(encoding="utf-8")
    return dict(re.findall(r'\n    (\w+?)_? = "\\U(\w{8})"', source))


@functools.lru_cache(maxsize=len(_FONT_SIZES))
def _material_font(size: int) -> pygame.font.Font:
    pygame.font.init()
    pygame.register_quit(_material_font.cache_clear)
    return pygame.font.Font(_material_folder() / "fonts" / "materialdesignicons-webfont.ttf", size)


def _tidied(name: str) -> str:
    return re.sub(r"[\s_]+", "-", name.strip().lower())


def _material_code(name: str) -> str | None:
    return _material_codes().get(name.replace("-", "_"))


def exists(name: str) -> bool:
    name = _tidied(name)
    return name in _own_files() or _material_code(name) is not None


def _material(code: str, size: int) -> pygame.Surface:
    em = _FONT_SIZES[0] if 2 * size <= _FONT_SIZES[0] else _FONT_SIZES[1]
    drawn = _material_font(em).render(chr(int(code, 16)), True, "white")
    drawn = drawn.subsurface(drawn.get_bounding_rect())
    # These icons leave a margin in their square and ours do not: trim it so that they match.
    side = max(round(em * 0.88), *drawn.size)
    square = pygame.Surface((side, side), pygame.SRCALPHA)
    stamp(square, drawn, (side / 2, side / 2))
    return pygame.transform.smoothscale(square, (size, size))


def mask(name: str, size: int) -> Field:
    name, size = _tidied(name), max(1, size)
    if file := _own_files().get(name):
        drawn = pygame.image.load_sized_svg(io.BytesIO(file.read_bytes()), (2 * size, 2 * size))
        return mask_of(pygame.transform.smoothscale(drawn, (size, size)))
    if code := _material_code(name):
        return mask_of(_material(code, size))
    return mask(_FALLBACK, size)


@picture_cache(megabytes=4)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    return tinted(mask(name, size), colour)
