"""A cache of pictures that is bounded by their size, since a 4K picture is no small entry."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")

_emptiers: list[Callable[[], None]] = []


def forget_pictures() -> None:
    """Empty every picture cache."""
    for empty in _emptiers:
        empty()


def picture_cache(megabytes: float) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Remember a function's pictures, dropping the least recently used. Never draw on them."""
    limit = megabytes * 2**20 / 4

    def decorate(make: Callable[P, Surface]) -> Callable[P, Surface]:
        pictures: OrderedDict[Hashable, Surface] = OrderedDict()
        pixels = 0

        @wraps(make)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Surface:
            nonlocal pixels
            key = (args, tuple(kwargs.items()))
            picture = pictures.get(key)
            if picture is not None:
                pictures.move_to_end(key)
                return picture
            picture = pictures[key] = make(*args, **kwargs)
            pixels += picture.width * picture.height
            while pixels > limit and len(pictures) > 1:
                _, oldest = pictures.popitem(last=False)
                pixels -= oldest.width * oldest.height
            return picture

        def empty() -> None:
            nonlocal pixels
            pictures.clear()
            pixels = 0

        _emptiers.append(empty)
        return cached

    return decorate
