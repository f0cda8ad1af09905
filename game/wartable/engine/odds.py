"""Exact odds, from running the rules themselves on every way that chance can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, TypeVar

from wartable.engine.options import Option
from wartable.engine.requests import Ask, Chance, Draw, Face, Flow

Outcome = TypeVar("Outcome", bound=Hashable)


def exact_odds(
    begin: Callable[[], Flow[Outcome]], policy: Callable[[Ask], Option]
) -> dict[Outcome, Fraction]:
    """The chance of each value that a flow can return.

    `begin` starts the flow on a fresh state each time, and `policy` makes its choices. The order
    in which dice fall and cards are drawn must not matter to it.
    """
    odds: defaultdict[Outcome, Fraction] = defaultdict(Fraction)
    branches: list[tuple[list[Any], Fraction]] = [([], Fraction(1))]
    while branches:
        answers, chance = branches.pop()
        flow = begin()
        try:
            request = next(flow)
            for answer in answers:
                request = flow.send(answer)
            while True:
                if isinstance(request, Ask):
                    answer = policy(request)
                else:
                    (answer, share), *others = _falls(request)
                    branches += [([*answers, other], chance * part) for other, part in others]
                    chance *= share
                answers.append(answer)
                request = flow.send(answer)
        except StopIteration as stop:
            odds[stop.value] += chance
    return dict(odds)


def _falls(request: Chance) -> Iterator[tuple[tuple[Face, ...], Fraction]]:
    """Each distinct result, with its chance."""
    if isinstance(request, Draw):
        for items in combinations(request.pile, request.count):
            yield items, Fraction(1, comb(len(request.pile), request.count))
        return
    first_alike: dict[Hashable, Face] = {}
    sides = Counter(
        first_alike.setdefault(request.alike(face) if request.alike else face, face)
        for face in request.die.faces
    )
    for faces in combinations_with_replacement(sides, request.count):
        orders = factorial(request.count) // prod(map(factorial, Counter(faces).values()))
        ways = orders * prod(sides[face] for face in faces)
        yield faces, Fraction(ways, len(request.die.faces) ** request.count)
