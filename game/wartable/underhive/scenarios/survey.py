"""Finds the legal places in a zone, best first, and says why any other is not one."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from heapq import heapify, heappop, heappush
from itertools import product
from typing import NamedTuple

from wartable.geometry.plane import (
    EPSILON,
    Disc,
    Point,
    ahead,
    bearing,
    bounds,
    clearance,
    distance,
    nearest,
    segment_gap,
)
from wartable.underhive.battle import Battle
from wartable.underhive.content import Rank
from wartable.underhive.floor import Floor, Square, beside, centre_of, doorway, spread, square_at
from wartable.underhive.placing import obstruction
from wartable.underhive.scenarios.zones import Limit, Zone, away, enemy_bases, middle
from wartable.underhive.state import Fighter
from wartable.underhive.terrain import SQUARE, Kind, marker_radius
from wartable.underhive.words import refusal

_NUDGES = tuple(product((-1.0, -0.35, 0.0, 0.35), repeat=2))
"""From a square's centre to the other places in it that are tried when a zone is crowded."""
_HALF_DIAGONAL = 1.5
_GIVE = 1.0
"""How much worse than the least bad place another may be, once a zone is full."""
_WATCHERS = 4
_GROUP_REACH = 4.5
_AT_A_DOOR, _NEARLY_AT_A_DOOR = 1.35, 1.8
"""From a base's centre to a door: well within reach of it, and looking as if it were."""
_CLOSET, _SHUT_IN = 12, 3.0
"""The fewest squares that make a room, and what a place loses for being in less."""

# What a place gains or loses.
_PER_INCH, _EXPOSED, _COVERED, _HAZARD, _CROWDED, _IN_COMPANY = 0.2, 3.5, 2.8, 5.0, 0.8, 1.5


class Plan(NamedTuple):
    """What makes one legal place better than another."""

    goals: tuple[Point, ...] = ()
    """What to head for. With none, the middle of the table."""
    standoff: float = 0.0
    """The best walking distance from the nearest goal."""
    threats: tuple[Point, ...] = ()
    """Where enemies are, or soon will be."""
    elbow_room: float = 2.5
    """How far apart to keep, centre to centre."""
    on_watch: bool = False
    """Whether to look down the longest view rather than towards a goal, and to stand alone."""


def against(battle: Battle, seat: int, standoff: float) -> Plan:
    """To close with the enemies that are on the table."""
    enemies = tuple([each.at for each in battle.on_table(1 - seat)])
    return Plan(enemies, standoff, enemies)


class Survey:
    """Costs nothing until it is asked. Good for as long as walls and enemies stay put."""

    def __init__(self, battle: Battle, zone: Zone, plan: Plan) -> None:
        self.battle = battle
        self.zone = zone
        self.plan = plan
        self._areas: dict[float, list[Point]] = {}
        self._merits: dict[Point, float] = {}
        self._exposures: dict[Point, float] = {}

    def spots(self, what: Fighter | Kind) -> Iterator[Point]:
        """The best places in the zone; or, if it has none, those that are nearest to being so."""
        found = False
        for at in self._inside(what):
            found = True
            yield at
        if not found:
            yield from [at for _, at in self._outside(what)]

    def check(self, what: Fighter | Kind, at: Point) -> None:
        base, rule = Disc(at, self._radius(what)), self.zone.rule
        name = what.name if isinstance(what, Fighter) else "It"
        if hindrance := self._hindrance(what, base):
            raise refusal(*hindrance)
        limits = self._limits()
        broken = [limit for limit in limits if limit.excess(base) > EPSILON]
        if not broken:
            return
        if next(self._inside(what), None) is not None:
            raise refusal(rule, f"{name} must be set up {broken[0].demand}.")
        if _excess(limits, base) > min(self._outside(what), default=(0.0,))[0] + _GIVE:
            reason = f"There is no room {broken[0].demand}: {name} must be as near that as can be."
            raise refusal("scenario.no-room", reason)

    def facing(self, at: Point) -> float:
        walls, steps, square = self.battle.field.walls, self._steps, square_at(at)
        if self.plan.on_watch or not steps.get(square):
            return float(max(range(0, 360, 45), key=lambda way: walls.ray(at, way, 12)))
        path: list[Point] = []
        while len(path) < 4 and steps[square]:
            square = min([each for each in beside(square) if each in steps], key=steps.__getitem__)
            path.append(centre_of(square))
        seen = next((each for each in reversed(path) if walls.clear(at, each)), path[0])
        return float(round(bearing(at, seen)) % 360)

    def describe(self, at: Point) -> str:
        place = f"at {at.x:.1f}, {at.y:.1f}"
        if not self.plan.threats:
            return place
        if not self._watchers(at):
            return f"out of sight {place}"
        return f"{'in cover' if self._covered(at) else 'in the open'} {place}"

    def _inside(self, what: Fighter | Kind) -> Iterator[Point]:
        radius, spacing = self._radius(what), self.zone.spacing()
        if radius not in self._areas:
            area = self.zone.area
            self._areas[radius] = [at for at in self._plain if _holds(area, Disc(at, radius))]
        found = False
        for at in self._ranked(what, self._areas[radius]):
            base = Disc(at, radius)
            if _holds(spacing, base) and not self._hindrance(what, base):
                found = True
                yield at
        if found:
            return
        limits = self._limits()
        squares = self.battle.field.floor.open_squares
        close = [at for at in squares if _holds(limits, Disc(at, radius), _HALF_DIAGONAL)]
        for x, y in self._ranked(what, close):
            for dx, dy in _NUDGES:
                base = Disc(Point(x + dx, y + dy), radius)
                if _holds(limits, base) and not self._hindrance(what, base):
                    yield base.centre

    def _outside(self, what: Fighter | Kind) -> list[tuple[float, Point]]:
        radius, limits = self._radius(what), self._limits()
        found: list[tuple[float, Point]] = []
        for excess, at in sorted([(_excess(limits, Disc(at, radius)), at) for at in self._plain]):
            if found and excess > found[0][0] + _GIVE:
                break
            if not self._hindrance(what, Disc(at, radius)):
                found.append((excess, at))
        return found

    def _limits(self) -> list[Limit]:
        return [*self.zone.area, *self.zone.spacing()]

    def _radius(self, what: Fighter | Kind) -> float:
        return self.battle.radius(what) if isinstance(what, Fighter) else marker_radius(what)

    def _hindrance(self, what: Fighter | Kind, base: Disc) -> tuple[str, str] | None:
        """The rule and the reason, for a place that no want of room makes legal."""
        battle = self.battle
        if reason := obstruction(battle, base):
            return self.zone.rule, reason
        if not battle.field.floor.connected(base.centre, battle.state.terrain.ductways):
            return "scenario.sealed-pocket", "That corner is walled off from the rest of the table."
        if isinstance(what, Fighter):
            limit = away(battle, enemy_bases(battle, what.seat), 1, "every enemy")
            if limit.excess(base) > EPSILON:
                return "move.one-inch", f"{what.name} must be {limit.demand}."
        return None

    @cached_property
    def _plain(self) -> list[Point]:
        """The middle of each square, and the places that hug a barricade or obstacle."""
        field = self.battle.field
        hugging = [
            ahead(marker.at, marker.bearing + side, 0.85 if marker.kind is Kind.BARRICADE else 1.45)
            for marker, _ in field.obstacles
            for side in (90, 270)
        ]
        places = map(self._up_to_a_door, (*field.floor.open_squares, *hugging))
        return [Point(round(x, 2), round(y, 2)) for x, y in places]

    def _up_to_a_door(self, at: Point) -> Point:
        """A step nearer, from where a door would be just out of reach."""
        for door in self.battle.state.terrain.doors:
            if distance(at, door.at) < door.length + _NEARLY_AT_A_DOOR:
                face = nearest(at, door.shape)
                if _AT_A_DOOR < distance(at, face) < _NEARLY_AT_A_DOOR:
                    return ahead(face, bearing(face, at), _AT_A_DOOR)
        return at

    @cached_property
    def _closets(self) -> set[Square]:
        """The squares that shut doors box in."""
        floor, doors = self.battle.field.floor, self.battle.state.terrain.doors
        shut = {square for door in doors if not door.open for square in doorway(door)}
        ground = set(map(square_at, floor.open_squares)) - shut
        found: set[Square] = set()
        while shut and ground:
            room = spread([min(ground)], lambda at: [to for to in beside(at) if to in ground])
            ground.difference_update(room)
            found.update(room if len(room) < _CLOSET else ())
        return found

    def _ranked(self, what: Fighter | Kind, places: Sequence[Point]) -> Iterator[Point]:
        battle, room = self.battle, self.plan.elbow_room
        chiefs: list[Point] = []
        if isinstance(what, Fighter):
            friends = battle.on_table(what.seat)
            others = [each.at for each in friends]
            if battle.card(what).rank is Rank.GANGER and not self.plan.on_watch:
                chiefs = [each.at for each in friends if battle.card(each).rank is not Rank.GANGER]
        else:
            others = [each.at for each in battle.field.all(what)]
        chief = chiefs[len(others) % len(chiefs)] if chiefs else None

        def worth(at: Point) -> float:
            total = self._merit(at)
            x, y = at
            for other in others:
                if abs(other[0] - x) < room and abs(other[1] - y) < room:
                    total -= _CROWDED * max(0.0, room - distance(at, other))
            if chief:
                apart = distance(at, chief)
                joins = apart <= _GROUP_REACH and battle.field.walls.clear(at, chief)
                total += _IN_COMPANY if joins else -_PER_INCH * apart / 2
            return total

        # Exposure is slow to find and only ever counts against a place, so it is left till last.
        heap = [(-worth(at), True, at) for at in places]
        heapify(heap)
        while heap:
            cost, provisional, at = heappop(heap)
            if provisional:
                heappush(heap, (cost + self._exposure(at), False, at))
            else:
                yield at

    def _merit(self, at: Point) -> float:
        if at not in self._merits:
            field = self.battle.field
            walk = SQUARE * self._steps.get(square_at(at), 50)
            merit = -_PER_INCH * abs(walk - self.plan.standoff)
            if centre_of(square_at(at)) in _hazardous(field.floor):
                merit -= _HAZARD
            if square_at(at) in self._closets:
                merit -= _SHUT_IN
            self._merits[at] = merit
        return self._merits[at]

    def _exposure(self, at: Point) -> float:
        if at not in self._exposures:
            seen = self._watchers(at)
            self._exposures[at] = _EXPOSED - _COVERED * self._covered(at) if seen else 0.0
        return self._exposures[at]

    def _watchers(self, at: Point) -> bool:
        clear = self.battle.field.walls.clear
        return any(clear(at, each) for each in self._threats)

    @cached_property
    def _threats(self) -> tuple[Point, ...]:
        threats = self.plan.threats
        return threats[:: max(1, len(threats) // _WATCHERS)]

    def _covered(self, at: Point) -> bool:
        threat = min(self._threats, key=lambda each: distance(at, each))
        return any(
            distance(at, marker.at) < 2.5 and segment_gap(at, threat, shape) <= 0
            for marker, shape in self.battle.field.obstacles
        )

    @cached_property
    def _steps(self) -> dict[Square, int]:
        """From each square to the nearest goal, through any doors."""
        floor = self.battle.field.floor
        ground = floor.areas[0] if floor.areas else frozenset()

        def start(goal: Point) -> Square:
            if (square := square_at(goal)) in ground:
                return square
            return square_at(min(floor.open_squares, key=partial(distance, goal), default=goal))

        starts = map(start, self.plan.goals or (middle(floor),))
        return spread(starts, lambda square: [each for each in beside(square) if each in ground])


def _holds(limits: Sequence[Limit], base: Disc, give: float = EPSILON) -> bool:
    return all(limit.excess(base) <= give for limit in limits)


def _excess(limits: Sequence[Limit], base: Disc) -> float:
    return sum([max(0.0, limit.excess(base)) for limit in limits])


@lru_cache(maxsize=16)
def _hazardous(floor: Floor) -> frozenset[Point]:
    """The squares in sludge, or so near a pitfall that being Pinned there risks a fall."""
    found: set[Point] = set()
    for shapes, reach in ((floor.pitfalls, 1.7), (floor.sludge, 0.6)):
        for shape in shapes:
            left, top, right, bottom = bounds(shape)
            found.update(
                at
                for at in floor.open_squares
                if left - reach < at.x < right + reach and top - reach < at.y < bottom + reach
                if clearance(*at, shape) < reach
            )
    return frozenset(found)
