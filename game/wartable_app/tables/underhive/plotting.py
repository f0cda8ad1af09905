"""From a point under the pointer to a move that can be made, and what it would expose."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, pairwise
from math import dist
from typing import NamedTuple

from wartable.engine.words import inches
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Disc, Point, Shape, ahead, bearing, gap, nearest
from wartable.geometry.routes import Reach, Route
from wartable.underhive import sight
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import in_sludge
from wartable.underhive.forecast import leap_risks
from wartable.underhive.measuring import within
from wartable.underhive.movement import mover_for, natural_facing
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.status import contacts
from wartable.underhive.strides import Manner, Mover, Stride
from wartable.underhive.words import refusal
from wartable_app.tables.underhive.landmarks import Menace, menaces
from wartable_app.tables.underhive.panels import percent

_SETTLE = 1.5
"""How far a base is shifted from the pointer to find room."""
_MAGNET = 0.3
"""A base this near to a barricade or a shut door is put in contact with it."""
_OVERSHOOT = 0.8
"""A pointer this far beyond a move still means that one move, at full stretch."""
_NEAR_FOE = 1.0
_BACKING, _SPARE = 0.1, 0.001


class Leg(NamedTuple):
    """One move."""

    points: tuple[Point, ...]
    cost: float

    @property
    def end(self) -> Point:
        return self.points[-1]

    @property
    def heading(self) -> float | None:
        return bearing(*self.points[-2:]) if self.cost else None


class Plan(NamedTuple):
    legs: tuple[Leg, ...]
    hurdles: tuple[str, ...]
    """What it crosses, in words."""

    @property
    def end(self) -> Point:
        return self.legs[-1].end

    @property
    def cost(self) -> float:
        return sum(each.cost for each in self.legs)


class Outlook(NamedTuple):
    """How things would stand at the end of a plan."""

    facing: float
    watchers: list[tuple[Fighter, sight.Cover]]
    """The enemies with a line of sight to it, and its cover from each."""
    seen: list[Fighter]
    touched: list[Fighter]
    """The enemies that it would be in contact with."""
    in_sludge: bool
    menaces: list[Menace]
    """Those that it would be in range of. None by the book, where that is not measured."""


def outlook(battle: Battle, fighter: Fighter, plan: Plan, facing: float | None) -> Outlook:
    then = Battle(battle.state.copy(), battle.content, [])
    there = then.fighter[fighter.id]
    there.at = plan.end
    there.facing = natural_facing(then, there, plan.legs[-1].heading) if facing is None else facing
    armed = [each for each in sight.watchers(then, there) if each.posture is not Posture.INJURED]
    measured = menaces(then) if then.state.open_measuring else []
    return Outlook(
        there.facing,
        [(each, sight.cover(then, each, there)) for each in armed],
        [each for each in then.enemies(there) if sight.sees(then, there, each)],
        contacts(then, there, then.base(there)),
        in_sludge(then, there),
        [each for each in measured if within(then, there, *each)],
    )


class Plotter:
    def __init__(
        self, battle: Battle, fighter: Fighter, stride: Stride, second: Stride | None = None
    ) -> None:
        """`second` is a move that a plan may go on with."""
        self.mover = mover_for(battle, fighter, stride)
        self.second = second
        self.closes = stride.manner in (Manner.CHARGE, Manner.CONSOLIDATE)
        self.fallbacks: list[Point] = []
        """Places known to be legal, for a pointer that is near one."""
        self._battle, self._fighter = battle, fighter
        farthest = stride.allowance + (second.allowance if second else 0) + _OVERSHOOT
        self._far = Reach(self.mover.course(), fighter.at, farthest)
        shut = [door.shape for door in battle.state.terrain.doors if not door.open]
        self._magnets: list[Shape] = [*battle.field.barricades, *shut]

    def exactly(self, to: Point, via: tuple[Point, ...] = ()) -> Plan:
        """Raises IllegalChoice."""
        route = self.mover.route(to, via)
        return Plan((Leg(tuple(route.points), route.cost),), _hurdles(self.mover, route))

    def plan(self, at: Point, via: tuple[Point, ...] = ()) -> Plan | None:
        """The move that a pointer there most likely means."""
        goal = self._settled(at)
        for place in [*self._contacts(at), *self._against(goal), goal]:
            if plan := self._attempt(place, via):
                return plan
        if near := [each for each in self.fallbacks if dist(each, at) < _SETTLE]:
            return self._attempt(min(near, key=lambda each: dist(each, at)), via)
        far = None if via else self._far_route(goal)
        return self._along(far) if far else None

    def objection(self, at: Point, via: tuple[Point, ...]) -> IllegalChoice:
        """Why there is no plan. By the book, it gives away no distance."""
        goal, stride = self._settled(at), self.mover.stride
        too_far = refusal(stride.rule, f"That is beyond a move of {inches(stride.allowance)}.")
        measured = not self.mover.course().hindrance(goal) and not self.mover.way(goal, via)
        if measured and not self._battle.state.open_measuring:
            return too_far
        try:
            self.mover.route(goal, via)
        except IllegalChoice as objection:
            return objection
        return too_far

    def _attempt(self, to: Point, via: tuple[Point, ...]) -> Plan | None:
        if self.mover.way(to, via):
            with suppress(IllegalChoice):
                return self.exactly(to, via)
        return None

    def _far_route(self, goal: Point) -> Route | None:
        return next(filter(None, map(self._far.route, [*self._against(goal), goal])), None)

    def _along(self, far: Route) -> Plan | None:
        """As much of a longer route as one move covers, or else two."""
        allowance = self.mover.stride.allowance
        stops = self._stops(far, allowance)
        found = next(
            ((along, plan) for along, at in stops if (plan := self._attempt(at, ()))), None
        )
        if found is None:
            return None
        begins, first = found
        if far.length - begins <= _OVERSHOOT:
            return first
        if self.second is None:
            return None
        ends, end = next(self._stops(far, first.cost + self.second.allowance), (0.0, far.end))
        if ends <= begins or far.length - ends > _OVERSHOOT:
            return None
        marks = accumulate(dist(*each) for each in pairwise(far.points))
        between = [
            at for at, mark in zip(far.points[1:], marks, strict=True) if begins < mark < ends
        ]
        rest = Leg((first.end, *between, end), self._cost(far, ends) - self._cost(far, begins))
        return Plan((*first.legs, rest), _hurdles(self.mover, far))

    def _cost(self, route: Route, along: float) -> float:
        hurdles = self.mover.course().hurdles
        return along + sum(
            hurdles[each.hurdle].toll for each in route.crossings if each.enters < along
        )

    def _stops(self, route: Route, allowance: float) -> Iterator[tuple[float, Point]]:
        """Where along a route the base could stand within an allowance, the farthest first."""
        along = min(route.length, allowance - _SPARE)
        while along > 0:
            at = route.at(along) if along < route.length else route.end
            if self._cost(route, along) <= allowance and not self.mover.course().hindrance(at):
                yield along, at
            along -= _BACKING

    def _settled(self, at: Point) -> Point:
        return self.mover.course().settle(at, _SETTLE) or at

    def _contacts(self, at: Point) -> list[Point]:
        if not self.closes:
            return []
        battle, mover = self._battle, self.mover
        base = Disc(at, mover.radius)
        near = [
            each
            for each in battle.enemies(self._fighter)
            if gap(base, battle.base(each)) < _NEAR_FOE
        ]
        near.sort(key=lambda each: dist(at, each.at))
        for enemy in near:
            on_it = dist(at, enemy.at) < battle.radius(enemy)
            if places := mover.contacts_with(enemy, None if on_it else at):
                return places
        return []

    def _against(self, place: Point) -> list[Point]:
        radius = self.mover.radius
        edges = [nearest(place, each) for each in self._magnets]
        near = [each for each in edges if 0 < dist(place, each) < radius + _MAGNET]
        return [ahead(edge, bearing(edge, place), radius) for edge in near]


def _hurdles(mover: Mover, route: Route) -> tuple[str, ...]:
    crossed = [mover.course().hurdles[each.hurdle] for each in route.crossings]
    return tuple(
        _leap(mover, each.name) if each.risky else f"{inches(each.toll)} for the {each.name}"
        for each in crossed
    )


def _leap(mover: Mover, gap_name: str) -> str:
    baulks, falls = leap_risks(mover.battle, mover.fighter)
    return f"Leaps the {gap_name}: {percent(baulks)} to baulk, about {percent(falls)} to fall"
