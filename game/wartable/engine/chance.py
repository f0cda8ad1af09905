"""The seeded stream that answers requests for chance."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from wartable.engine.requests import Chance, Face, Roll

T = TypeVar("T")

_MASK = (1 << 64) - 1
_GAMMA = 0x9E3779B97F4A7C15


def _mix(value: int) -> int:
    """SplitMix64's output function."""
    value &= _MASK
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
    return value ^ value >> 31


@lru_cache(maxsize=256)
def _origin(seed: int) -> int:
    return _mix(seed + _GAMMA)


class Stream:
    """The random numbers for a game's `index`-th request for chance.

    They depend on the seed and the index alone. So a fork copies two integers, and neither
    reloading nor undoing changes a roll. The arithmetic is part of the save format.
    """

    __slots__ = ("_state",)

    def __init__(self, seed: int, index: int = 0) -> None:
        self._state = _mix(_origin(seed) + index * _GAMMA)

    def below(self, limit: int) -> int:
        self._state += _GAMMA
        return _mix(self._state) * limit >> 64

    def sample(self, pile: Sequence[T], count: int) -> tuple[T, ...]:
        if count == 1:
            return (pile[self.below(len(pile))],)
        left = list(pile)
        return tuple([left.pop(self.below(len(left))) for _ in range(count)])

    def answer(self, request: Chance) -> tuple[Face, ...]:
        if isinstance(request, Roll):
            faces = request.die.faces
            return tuple([faces[self.below(len(faces))] for _ in range(request.count)])
        return self.sample(request.pile, request.count)
