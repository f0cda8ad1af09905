"""Computer players, for any ruleset."""

from collections.abc import Callable

from wartable.bots.bot import Bot, RandomBot

__all__ = ["NAMES", "Bot", "make"]

_MAKERS: dict[str, Callable[[int], Bot]] = {"random": RandomBot}

NAMES = tuple(_MAKERS)
"""Weakest first."""


def make(name: str, seed: int) -> Bot:
    key = str(name).strip().casefold()
    if key not in _MAKERS:
        raise ValueError(f'There is no bot "{name}". There is: {", ".join(NAMES)}.')
    return _MAKERS[key](seed)
