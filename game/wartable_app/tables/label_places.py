"""Where a mark's label goes: against its ring, on the side where it hides least."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from math import dist, inf
from typing import TYPE_CHECKING

from pygame import Rect, Vector2

from wartable.practice.marks import Pointed
from wartable_app.widgets import Point, Size

if TYPE_CHECKING:
    from wartable_app.tables.marker import Circle

_WAYS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)]
"""The sides of a ring, in order of preference. Tables put badges and notes above a piece."""
_SLANTS = [(x, y) for y in (0.4, 0.7, -0.4, -0.7) for x in (1, -1)]
"""More places round a token, which find the gaps in a crowd."""
_CLEAR = 2
_STEPS_OUT = (0, 1, 2)
"""How far from its ring a label may stand, in its own heights. A tail joins them."""
_ACROSS, _DOWN = (0.1, 0.3, 0.5, 0.7, 0.9), (0.25, 0.75)
"""The points of a label at which the table is looked at, as shares of its size."""
_UNDER_A_PANEL, _ON_A_PIECE, _IN_ANOTHER_RING, _BESIDE_THE_TABLE = 6, 2, 0.4, 0.3
"""What each such point costs. Captions may lie beside the table."""
_A_STEP_OUT, _ON_AN_ARROW, _ON_A_LABEL, _OFF_THE_BOARD = 2, 2.5, 100, 200
"""What the whole label costs."""


class LabelPlaces:
    """`paths` are the circles of each mark, and `point` says what is at a pixel."""

    def __init__(
        self,
        board: Rect,
        paths: Sequence[Sequence[Circle]],
        point: Callable[[Point], Pointed | None],
        covered: Callable[[Point], bool],
    ) -> None:
        self._board, self._point, self._covered = board, point, covered
        self._rings = {path[-1] for path in paths if not path[-1].outline}
        self._arrows = [(a.centre, b.centre) for path in paths for a, b in pairwise(path)]
        self._taken: list[Rect] = []

    def take(self, circle: Circle, size: Size) -> Rect:
        """The place for one more label, which later ones keep off."""
        best, least = Rect(), inf
        for steps, box in _places(circle, size):
            if least <= (far := steps * _A_STEP_OUT):
                break
            if (cost := far + self._cost(box, circle)) < least:
                best, least = box, cost
        best.clamp_ip(self._board)
        while (hit := best.collidelist(self._taken)) >= 0:
            best.left = self._taken[hit].right + 2
        self._taken.append(best)
        return best

    def _cost(self, box: Rect, own: Circle) -> float:
        if not self._board.contains(box):
            return _OFF_THE_BOARD
        if box.collidelist(self._taken) >= 0:
            return _ON_A_LABEL
        points = [
            (box.x + round(box.w * across), box.y + round(box.h * down))
            for across, down in product(_ACROSS, _DOWN)
        ]
        hidden = sum(self._cost_at(each, own) for each in points)
        return hidden + _ON_AN_ARROW * any(box.clipline(*arrow) for arrow in self._arrows)

    def _cost_at(self, pos: Point, own: Circle) -> float:
        if self._covered(pos):
            return _UNDER_A_PANEL
        if (at := self._point(pos)) is None:
            return _BESIDE_THE_TABLE
        if at.piece and not self._just_outside(own, pos, at.piece):
            return _ON_A_PIECE
        others = self._rings - {own}
        return _IN_ANOTHER_RING * any(dist(pos, each.centre) < each.radius for each in others)

    def _just_outside(self, own: Circle, pos: Point, piece: str) -> bool:
        """A round piece can be pointed at from a little beyond its ring."""
        if own.outline or dist(pos, own.centre) < own.radius:
            return False
        within = self._point((round(own.centre[0]), round(own.centre[1])))
        return within is not None and within.piece == piece


def _places(circle: Circle, size: Size) -> Iterator[tuple[int, Rect]]:
    """Each with its steps out. Only a unit, or a ring that has room, may have it across."""
    box, centre, half = Rect((0, 0), size), Vector2(circle.centre), Vector2(size) / 2

    def beyond(edge: Vector2, way: Vector2) -> Rect:
        return box.move_to(center=edge + way.elementwise() * (half + Vector2(_CLEAR)))

    if circle.outline:
        for way in map(Vector2, _WAYS):
            yield 0, beyond(_furthest(circle.outline, way.normalize()), way)
    if circle.outline or half.length() < circle.radius:
        yield 0, box.move_to(center=centre)
    if not circle.outline:
        for steps, way in product(_STEPS_OUT, map(Vector2, (*_WAYS, *_SLANTS))):
            yield steps, beyond(centre + way.normalize() * (circle.radius + steps * box.h), way)


def _furthest(outline: Sequence[tuple[float, float]], way: Vector2) -> Vector2:
    """The middle of the side that faces this way, or else its corner."""
    reach = max(map(way.dot, outline))
    side = [Vector2(each) for each in outline if way.dot(each) > reach - 2]
    return sum(side, Vector2()) / len(side)
