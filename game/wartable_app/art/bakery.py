"""Slow pictures: a stand-in at once, the real one from a background thread, then from disk.

Keep the `Baked` that a ground or backdrop gives you for as long as its size holds, and blit its
`.picture`. While `.done` is false, ask `.arrived()` each frame: it is true once, when the picture
has changed. Dropping a `Baked` cancels a bake that has not begun, so resizing queues no work.
"""

import contextlib
import hashlib
import os
import weakref
import zlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pygame

from wartable.storage import folders
from wartable_app.art.paint import Size

MOST_FILES = 20
_EDITION = 1
"""Raise this when a baked picture's look changes, so that old files are passed over."""


@dataclass(frozen=True, slots=True)
class Recipe:
    """How to make one opaque picture.

    `key` holds all that it depends on but its size. `bake` draws it at the size it is given, which
    has at most `most_pixels`; it runs on another thread, so it uses no font and no picture cache.
    A picture with no key is not kept on disk.
    """

    key: str | None
    size: Size
    most_pixels: int
    stand_in: Callable[[], pygame.Surface]
    bake: Callable[[Size], pygame.Surface]

    @property
    def baked_size(self) -> Size:
        width, height = self.size
        scale = min(1, (self.most_pixels / max(1, width * height)) ** 0.5)
        return max(8, round(width * scale)), max(8, round(height * scale))


def _file_for(recipe: Recipe) -> Path | None:
    if recipe.key is None:
        return None
    name = hashlib.sha256(ascii((_EDITION, recipe.key, recipe.baked_size)).encode()).hexdigest()
    return folders.cache() / f"{name[:24]}.baked"


def _load(file: Path, size: Size) -> pygame.Surface | None:
    try:
        stored = pygame.image.frombuffer(zlib.decompress(file.read_bytes()), size, "RGB")
    except (OSError, zlib.error, ValueError):
        return None
    with contextlib.suppress(OSError):
        file.touch()
    picture = pygame.Surface(size, 0, 32)
    picture.blit(stored)
    return picture


def _store(file: Path, picture: pygame.Surface) -> None:
    """Keep the picture if we can, and drop those that have gone longest unused."""
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_stem(f"{file.stem}-{os.getpid()}")
        partial.write_bytes(zlib.compress(pygame.image.tobytes(picture, "RGB"), 1))
        partial.replace(file)
        by_age = sorted(file.parent.glob("*.baked"), key=lambda kept: kept.stat().st_mtime_ns)
        for old in by_age[:-MOST_FILES]:
            old.unlink()


def _fitted(picture: pygame.Surface, size: Size) -> pygame.Surface:
    return picture if picture.size == size else pygame.transform.smoothscale(picture, size)


def _bake(recipe: Recipe, file: Path | None) -> pygame.Surface:
    picture = recipe.bake(recipe.baked_size)
    if file:
        _store(file, picture)
    return _fitted(picture, recipe.size)


@cache
def _oven() -> ThreadPoolExecutor:
    pygame.register_quit(_close_oven)
    return ThreadPoolExecutor(1, "bake")


def _close_oven() -> None:
    """No bake may be drawing while pygame shuts down."""
    _oven().shutdown(cancel_futures=True)
    _oven.cache_clear()


class Baked:
    def __init__(self, recipe: Recipe) -> None:
        file = _file_for(recipe)
        stored = _load(file, recipe.baked_size) if file else None
        self.picture = recipe.stand_in() if stored is None else _fitted(stored, recipe.size)
        self._baking: Future[pygame.Surface] | None = None
        if stored is None:
            self._baking = _oven().submit(_bake, recipe, file)
            weakref.finalize(self, _cancel, weakref.ref(self._baking))

    @property
    def done(self) -> bool:
        return self._baking is None

    def arrived(self) -> bool:
        """Take the finished picture, if it is ready. True if `picture` has just changed."""
        if self._baking is None or not self._baking.done():
            return False
        baking, self._baking = self._baking, None
        if baking.cancelled():
            return False
        self.picture = baking.result()
        return True

    def finished(self) -> pygame.Surface:
        """The real picture, waiting for it if need be."""
        if self._baking is not None and not self._baking.done():
            wait([self._baking])
        self.arrived()
        return self.picture


def _cancel(baking: weakref.ref[Future[pygame.Surface]]) -> None:
    if (waiting := baking()) is not None:
        waiting.cancel()
