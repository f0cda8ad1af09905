"""Where to move to, given what the fighter can still do when it gets there."""

from functools import cached_property
from math import dist
from typing import NamedTuple

from wartable.bots.underhive import errands
from wartable.bots.underhive.deeds import Deed, deeds_near, places_by, with_door_worked
from wartable.bots.underhive.ground import TRAP, Ground
from wartable.geometry.plane import Point, bearing
from wartable.underhive import traps
from wartable.underhive.floor import centre_of, mouths
from wartable.underhive.options import Go
from wartable.underhive.state import Posture
from wartable.underhive.strides import Manner, Mover, Stride
from wartable.underhive.terrain import SQUARE, Door

LEAP = 0.12
"""The share of its worth that a leap puts at risk."""
HASTY = 0.9
"""A shot that is only estimated counts for a little less than one in hand."""
_PLACES_BY_EACH = 2


class Plan(NamedTuple):
    value: float
    go: Go


class Walker:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self._opened: dict[str, Ground] = {}
        self._places: dict[Stride, dict[Point, float]] = {}

    @cached_property
    def deeds(self) -> list[Deed]:
        return deeds_near(self.ground) if self.ground.fighter.posture is not Posture.INJURED else []

    def opened(self, door: Door) -> Ground:
        if door.id not in self._opened:
            self._opened[door.id] = with_door_worked(self.ground, door)
        return self._opened[door.id]

    def gain(self, deed: Deed, place: Point) -> float:
        """From doing it there with one action."""
        if deed.double:
            return 0.0
        if deed.door is None:
            return deed.chance * deed.worth
        return deed.chance * (deed.worth + self.ground.door_gain(self.opened(deed.door), place))

    def places(self, stride: Stride) -> dict[Point, float]:
        """Legal places to end, each with the risk of getting there."""
        if stride not in self._places:
            self._places[stride] = self._find_places(stride)
        return self._places[stride]

    def last_moves(self, stride: Stride, *, prone: bool = False) -> list[Plan]:
        """For a move that ends the activation."""
        hopes = [
            Plan(self.ground.promise(place, prone) - risk, Go(place))
            for place, risk in self.places(stride).items()
        ]
        return self._contenders(hopes, prone)

    def _contenders(self, hopes: list[Plan], prone: bool = False) -> list[Plan]:
        """The plans with their peril counted, leaving out those that cannot be the best."""
        plans: list[Plan] = []
        for hope in sorted(hopes, key=_value, reverse=True):
            if plans and hope.value < best(plans) - self.ground.slack:
                break
            plans.append(Plan(hope.value - self.ground.peril(hope.go.to, prone), hope.go))
        return plans

    def first_moves(self, stride: Stride, *, shot: float, walks_on: bool) -> list[Plan]:
        """For a move with an action to follow. `shot` is how much a shot would count."""
        ground, plans = self.ground, []
        for place, risk in self.places(stride).items():
            opening = ground.opening(place)
            gains = [(0.0, None), (shot * HASTY * opening.worth, opening.at)]
            deeds = [each for each in self.deeds if walks_on and each.within(ground, place)]
            gains += [(self.gain(each, place), each.at) for each in deeds]
            gain, at = max(gains, key=lambda each: each[0])
            go = Go(place, None if at is None else bearing(place, at))
            plans.append(Plan(ground.promise(place) + gain - risk, go))
        plans = self._contenders(plans)
        return [*plans, *self.double_move(stride)] if walks_on else plans

    def carries(self, stride: Stride) -> list[Plan]:
        ground, plans = self.ground, []
        for place, risk in self.places(stride).items():
            apart = ground.standing(place) - ground.progress(place)
            plans.append(Plan(apart + self.stowed(place) - risk, Go(place)))
        return plans

    def stowed(self, place: Point) -> float:
        """The progress of a fighter that has put its cargo down there."""
        ground = self.ground
        secured = errands.is_home(ground.battle, ground.fighter.seat, place)
        return (
            ground.haul(place) + errands.PRIZE * secured - ground.errand.pull * ground.errand.near
        )

    def faced(self, go: Go) -> Go:
        return go if go.facing is not None else Go(go.to, self.ground.facing(go.to))

    def double_move(self, stride: Stride) -> list[Plan]:
        ground, fighter = self.ground, self.ground.fighter
        best = max(self.last_moves(stride._replace(allowance=2 * stride.allowance)), key=_value)
        mover = Mover(ground.battle, fighter, stride)
        halfway = mover.reach().toward(best.go.to)
        if halfway == fighter.at or not mover.allows(halfway):
            return []
        return [Plan(best.value - ground.hazard(halfway) / 2, Go(halfway))]

    def _find_places(self, stride: Stride) -> dict[Point, float]:
        ground, fighter = self.ground, self.ground.fighter
        mover = Mover(ground.battle, fighter, stride)
        spots = [fighter.at, *ground.spots(mover)]
        if stride.manner is not Manner.WALK:
            spots = [*filter(mover.allows, [*spots, *mover.places()])]
        near = stride.allowance + traps.RISK_RANGE + SQUARE
        mined = any(dist(fighter.at, each.at) <= near for each in ground.battle.field.traps)
        found = {place: (self._risk(mover, place) or 0.0) if mined else 0.0 for place in spots}
        for choices in self._landmarks(mover):
            count = 0
            for place in choices:
                if count < _PLACES_BY_EACH and dist(place, fighter.at) <= stride.allowance:
                    risk = self._risk(mover, place)
                    if risk is not None:
                        found[place], count = risk, count + 1
        return found

    def _landmarks(self, mover: Mover) -> list[list[Point]]:
        """For each thing worth going to, the places that would do."""
        ground, battle, fighter = self.ground, self.ground.battle, self.ground.fighter
        found = [places_by(ground, each.shape, each.door, each.reach) for each in self.deeds]
        fallen = [each for each in battle.friends(fighter) if each.posture is Posture.INJURED]
        found += [places_by(ground, battle.base(each)) for each in fallen]
        found += [[*map(centre_of, mouths(each))] for each in battle.state.terrain.ductways]
        way = (
            ground.home
            if mover.stride.rule == "action.carry" and ground.errand.cargo
            else ground.way
        )
        squares = int(mover.stride.allowance / SQUARE)
        found.append([way.onward(fighter.at, count) for count in (squares + 1, squares)])
        found.append([mover.reach().toward(way.onward(fighter.at, squares + 2))])
        return found

    def _risk(self, mover: Mover, place: Point) -> float | None:
        """Of the leaps and traps on the way; None if it cannot go there."""
        ground, battle = self.ground, self.ground.battle
        if mover.course().hindrance(place):
            return None
        route = mover.way(place)
        if route is None or mover.objection(route):
            return None
        leaps = sum([mover.course().hurdles[each.hurdle].risky for each in route.crossings])
        limit = traps.RISK_RANGE + ground.radius
        untried = [
            e for e in traps.untried(battle, ground.fighter) if e.id != mover.stride.safe_from
        ]
        passed = sum([route.first_within(each.shape, limit) is not None for each in untried])
        return (LEAP * leaps + TRAP * passed) * ground.worth


def _value(plan: Plan) -> float:
    return plan.value


def best(plans: list[Plan]) -> float:
    return max(map(_value, plans))
