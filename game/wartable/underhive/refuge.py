"""Where a Broken fighter may run to."""

from functools import cached_property
from math import inf
from typing import NamedTuple

from wartable.engine.words import inches
from wartable.errors import IllegalChoice
from wartable.geometry.plane import EPSILON, Disc, Point, gap
from wartable.geometry.routes import Route
from wartable.underhive.measuring import reaches
from wartable.underhive.sight import cover, watchers
from wartable.underhive.state import Fighter
from wartable.underhive.strides import MANY_SPOTS, SAMPLING, SPOTS, Mover, first_within
from wartable.underhive.words import refusal

PANIC_DISTANCE = 3.0


class Refuge(NamedTuple):
    """How good a place is to run to. Greater is better."""

    unseen: bool
    covered: int
    """How many enemies it is hidden or in cover from."""
    distance: float
    """From the nearest enemy; 0 where it has any cover, since distance then does not count."""


class Runner(Mover):
    """It tries many places, and accepts any that is as good as the best of them."""

    def route(self, to: Point, via: tuple[Point, ...] = ()) -> Route:
        route = super().route(to, via)
        best, found = self._best, self.refuge(to)
        if found >= best._replace(distance=best.distance - SAMPLING):
            return route
        if best.unseen:
            reason = "It can get out of every enemy's sight, so it must."
        elif best.covered > found.covered:
            reason = "It can get into cover from more enemies than that, so it must."
        else:
            reason = f"With no cover in reach, it must get {inches(best.distance)} from the enemy."
        raise refusal("broken.run-priorities", reason)

    def places(self) -> list[Point]:
        return [place for place, refuge in self._tried if refuge == self._best][:SPOTS]

    def objection(self, route: Route) -> IllegalChoice | None:
        battle, limit = self.battle, PANIC_DISTANCE - 2 * EPSILON
        for each in self._feared:
            if first_within(battle, route, self.radius, battle.base(each), limit) is not None:
                reason = f"It may not run to within 3″ of {each.name}."
                return refusal("broken.run-three-inches", reason)
        return super().objection(route)

    def refuge(self, place: Point) -> Refuge:
        battle, fighter, base = self.battle, self.fighter, Disc(place, self.radius)
        seeing = watchers(battle, fighter, base)
        exposed = sum([not cover(battle, each, fighter, base) for each in seeing])
        covered = len(self._enemies) - exposed
        if covered or not seeing:
            return Refuge(not seeing, covered, 0.0)
        walls = battle.field.walls
        nearest = min(walls.distance(base, battle.base(each), inf) for each in self._enemies)
        return Refuge(False, 0, nearest)

    @cached_property
    def _tried(self) -> list[tuple[Point, Refuge]]:
        tried: list[tuple[Point, Refuge]] = []
        hidden = 0
        for place in [self.fighter.at, *self.reach().spots(MANY_SPOTS)]:
            if not self._feared or self.allows(place):
                tried.append((place, self.refuge(place)))
                hidden += tried[-1][1].unseen
                if hidden == SPOTS:
                    break
        return tried

    @cached_property
    def _best(self) -> Refuge:
        return max(refuge for _, refuge in self._tried)

    @cached_property
    def _feared(self) -> list[Fighter]:
        """The enemies that a run could bring it too near to."""
        battle, base = self.battle, self.battle.base(self.fighter)
        return [
            each
            for each in self._enemies
            if gap(base, battle.base(each)) < PANIC_DISTANCE + self.stride.allowance
            and not reaches(battle, base, battle.base(each), PANIC_DISTANCE)
        ]
