"""Computer players, for any ruleset."""

from collections.abc import Callable
from functools import partial

from wartable.bots.bot import Bot, RandomBot
from wartable.bots.search import SearchBot, Skill

__all__ = ["NAMES", "Bot", "make"]

_MAKERS: dict[str, Callable[[int], Bot]] = {
    "random": RandomBot,
    "easy": partial(SearchBot, Skill(forks=60, samples=3, caution=0, blur=3)),
    "standard": partial(SearchBot, Skill(forks=120, samples=20, caution=1, blur=0)),
}

NAMES = tuple(_MAKERS)
"""Weakest first."""


def make(name: str, seed: int) -> Bot:
    key = str(name).strip().casefold()
    if key not in _MAKERS:
        raise ValueError(f'There is no bot "{name}". There is: {", ".join(NAMES)}.')
    return _MAKERS[key](seed)
