"""Good places for things, judged square by square so that no exact geometry is needed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import hypot
from typing import TypeVar

from wartable.engine.chance import Stream
from wartable.geometry.plane import (
    Point,
    Polygon,
    ahead,
    bounds,
    clearance,
    contains,
    distance,
    segment_gap,
)
from wartable.underhive.field import Field
from wartable.underhive.floor import (
    BIG_BASE,
    OPEN,
    STEPS,
    WALL,
    Floor,
    Square,
    beside,
    centre_of,
    doorway,
    mouths,
    spread,
    square_at,
)
from wartable.underhive.terrain import SQUARE, Door, Ductway, Kind, Piece

T = TypeVar("T")

LONG_WAY = 8
"""The steps that it takes to walk round a wall for a way through it to matter."""
NO_WAY = 24
"""The steps beyond which one detour is as bad as another."""
ELBOW_ROOM = 4.5
"""Inches between the middles of pieces of a kind."""
DUCTWAYS_APART = 8.0
FIRE_LANE = 6
"""The squares that a straight run of floor needs before it is worth a barricade."""


@lru_cache(maxsize=16)
def footpaths(floor: Floor) -> dict[Square, tuple[Square, ...]]:
    """For each square with footing, those to whose middle a 32 mm base can walk straight."""
    ground = {square for square, mark in floor.squares.items() if mark == OPEN} - floor.holes
    cut = {step for pitfall in floor.pitfalls for step in _steps_over(pitfall, ground)}
    return {
        square: tuple([to for to in beside(square) if to in ground and (square, to) not in cut])
        for square in sorted(ground)
    }


def _steps_over(pitfall: Polygon, ground: set[Square]) -> Iterator[tuple[Square, Square]]:
    left, top, right, bottom = (int(side // SQUARE) for side in bounds(pitfall))
    box = product(range(left - 1, right + 2), range(top - 1, bottom + 2))
    reach = hypot(SQUARE / 2, BIG_BASE)
    for square in ground.intersection(box):
        if clearance(*centre_of(square), pitfall) < reach:
            for other in ground.intersection(beside(square)):
                if segment_gap(centre_of(square), centre_of(other), pitfall) < BIG_BASE:
                    yield from ((square, other), (other, square))


class Planner:
    """Its suggestions come lazily, so each takes account of what was noted after the last."""

    def __init__(self, field: Field, stream: Stream | None = None) -> None:
        terrain = field.terrain
        self.floor = field.floor
        self.stream = stream or Stream(terrain.serial, len(field.floor.open_squares))
        self.paths = footpaths(field.floor)
        self.doors: list[Point] = []
        self.markers: list[Point] = []
        self.mouths: list[Point] = []
        self.closed: set[Square] = set()
        """The squares that cannot be walked through freely."""
        pieces: tuple[Piece, ...] = (*terrain.doors, *terrain.ductways, *terrain.markers)
        for piece in pieces:
            self.note(piece)

    def note(self, piece: Piece) -> None:
        if isinstance(piece, Door):
            self.doors.append(piece.at)
            self.closed.update(doorway(piece) if piece.terminals else ())
        elif isinstance(piece, Ductway):
            self.mouths.extend(map(centre_of, mouths(piece)))
        else:
            self.markers.append(piece.at)
            if piece.kind is Kind.OBSTACLE:
                self.closed.add(square_at(piece.at))

    def shuffled(self, things: Sequence[T]) -> tuple[T, ...]:
        return self.stream.sample(things, len(things))

    def detour(self, start: Square, end: Square, avoiding: Collection[Square] = ()) -> int:
        """The steps from one to the other, up to `NO_WAY`."""
        seen, front = {start, *self.closed, *avoiding}, {start}
        for steps in range(1, NO_WAY):
            front = {to for square in front for to in self.paths[square]} - seen
            if end in front:
                return steps
            seen |= front
        return NO_WAY

    def can_spare(self, squares: Collection[Square]) -> bool:
        """Whether all that lies round these squares stays joined without them."""
        shut = self.closed.union(squares)
        near = [to for square in squares for to in self.paths.get(square, ()) if to not in shut]
        return bool(near) and all(self.detour(near[0], to, squares) < NO_WAY for to in near[1:])

    def doorways(self) -> Iterator[Door]:
        """The gaps that are real ways from one place to another, and not near a door."""
        for slot in self.shuffled(self.floor.door_slots):
            if not clear_of(slot.at, self.doors, ELBOW_ROOM):
                continue
            gap, (dc, dr) = doorway(slot), STEPS[slot.bearing == 0]
            before, behind = ([(c + s * dc, r + s * dr) for c, r in gap] for s in (1, -1))
            open_ = all(square in self.paths for square in (*before, *behind))
            if open_ and self._is_dry(gap) and self.detour(before[0], behind[0], gap) > LONG_WAY:
                yield slot

    def short_cuts(self, slots: Sequence[Ductway]) -> Iterator[Ductway]:
        """All of the slots, with those that save a long walk first."""
        poor = []
        for slot in self.shuffled(slots):
            saved = (
                self.detour(*mouths(slot)) if clear_of(slot.at, self.mouths, DUCTWAYS_APART) else 0
            )
            if saved > LONG_WAY:
                yield slot
            else:
                poor.append((saved, slot))
        yield from (slot for _, slot in sorted(poor, key=lambda pair: -pair[0]))

    def cover(self) -> Iterator[tuple[Point, float]]:
        """Barricades across long lines of fire, each with a way round it close by."""
        for square in self.shuffled(list(self.paths)):
            for dc, dr in STEPS[:2] if self.stream.below(2) else STEPS[1::-1]:
                column, row = square
                pair = square, (column + dc, row + dr)
                runs = self._run(pair[0], -dc, -dr), self._run(pair[1], dc, dr)
                if pair[1] not in self.paths[square] or min(runs) < 2 or sum(runs) < FIRE_LANE:
                    continue
                flanks = [[(c + s * dr, r + s * dc) for c, r in pair] for s in (1, -1)]
                at = ahead(centre_of(square), 90.0 * dr, SQUARE / 2)
                if any(self._leads_round(pair, each) for each in flanks) and self._is_roomy(at):
                    yield at, 90.0 * dc
                    break

    def open_ground(self) -> Iterator[tuple[Point, float]]:
        """Obstacles in the more open squares, where nobody has far to go round them."""
        for square in self.shuffled([at for at, onward in self.paths.items() if len(onward) > 2]):
            walls = sum(self.floor.squares.get(each, WALL) == WALL for each in _round(square))
            if walls <= 2 and self._is_roomy(centre_of(square)) and self._skirts(square):
                yield centre_of(square), 0.0

    def nooks(self) -> Iterator[tuple[Point, float]]:
        """Obstacles wherever they are in nobody's way, for want of open ground."""
        for square in self.shuffled([at for at, onward in self.paths.items() if onward]):
            at = centre_of(square)
            clear = clear_of(at, (*self.doors, *self.mouths, *self.markers), 1.5 * SQUARE)
            if clear and self._skirts(square):
                yield at, 0.0

    def _skirts(self, square: Square) -> bool:
        """Whether every way into the square leads on to every other, through those round it."""
        ring = _round(square) - self.closed
        ways = self.paths[square]
        reached = spread(ways[:1], lambda at: [to for to in self.paths[at] if to in ring])
        return all(way in ring and way in reached for way in ways)

    def _is_dry(self, squares: Iterable[Square]) -> bool:
        middles = map(centre_of, squares)
        return all(
            clearance(*at, pool) >= SQUARE / 2 for at in middles for pool in self.floor.sludge
        )

    def _run(self, square: Square, dc: int, dr: int) -> int:
        length = 0
        while self.floor.squares.get((square[0] + length * dc, square[1] + length * dr)) == OPEN:
            length += 1
        return length

    def _leads_round(self, pair: Sequence[Square], flank: Sequence[Square]) -> bool:
        way = pair[0], flank[0], flank[1], pair[1]
        steps = pairwise(way)
        return self.closed.isdisjoint(way) and all(to in self.paths.get(at, ()) for at, to in steps)

    def _is_roomy(self, at: Point) -> bool:
        return (
            clear_of(at, self.markers, ELBOW_ROOM)
            and clear_of(at, self.doors, 1.5 * SQUARE)
            and clear_of(at, self.mouths, SQUARE)
            and all(clearance(*at, pitfall) >= SQUARE for pitfall in self.floor.pitfalls)
            and not any(contains(pool, at) for pool in self.floor.sludge)
        )


def _round(square: Square) -> set[Square]:
    column, row = square
    return {*product((column - 1, column, column + 1), (row - 1, row, row + 1))} - {square}


def clear_of(at: Point, others: Iterable[Point], least: float) -> bool:
    return all(distance(at, other) >= least for other in others)
