"""Where a fighter can be moved or pushed, and by which hexes."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from wartable.engine.words import counted
from wartable.errors import IllegalChoice
from wartable.geometry.grid import HexSet
from wartable.geometry.hexes import Hex
from wartable.underworlds.battle import Battle
from wartable.underworlds.options import Route
from wartable.underworlds.state import Fighter

MOVE_RULE = "underworlds.move.path"
PUSH_RULE = "underworlds.move.push"


@cache
def route_to(hex_: Hex) -> Route:
    return Route(hex_, label=f"To {hex_}")


class Walk:
    """A fighter's journey of up to `steps` hexes, or of exactly that many."""

    def __init__(
        self,
        battle: Battle,
        fighter: Fighter,
        steps: int,
        exact: bool = False,
        rule: str = MOVE_RULE,
    ) -> None:
        assert fighter.at is not None
        self.battle = battle
        self.fighter = fighter
        self.start = fighter.at
        self.steps = steps
        self.exact = exact
        self.rule = rule
        self.passable = battle.empty_hexes() | battle.field.bit[fighter.at]

    @classmethod
    def described(cls, battle: Battle, about: Mapping[str, Any]) -> "Walk":
        """The walk that a decision is `about`."""
        return cls(battle, battle.fighter[about["fighter"]], about["steps"], about["exact"])

    @property
    def about(self) -> dict[str, Any]:
        return {"fighter": self.fighter.id, "steps": self.steps, "exact": self.exact}

    def ends(self) -> HexSet:
        field, passable = self.battle.field, self.passable
        start = reached = field.bit[self.start]
        if not self.exact:
            return field.flood(start, passable, self.steps) ^ start
        for _ in range(self.steps):
            reached = field.beside(reached) & passable
        return reached & ~start

    def path(self, route: Route) -> tuple[Hex, ...]:
        """Each hex entered, taking the least harm and then the fewest steps."""
        if len(route.via) >= max(self.steps, 1):
            raise self._too_far()
        stops = (*route.via, route.to)
        for stop in stops:
            self._check_enterable(stop)
        if route.to == self.start:
            raise IllegalChoice(self.rule, "It must end somewhere new.")
        lethal = self.battle.lethal_hexes()
        if not route.via:
            return tuple(self._leg(self.start, route.to, self.steps, lethal, self.exact))
        legs = list(zip((self.start, *stops), stops, strict=False))
        path: list[Hex] = []
        for index, (start, end) in enumerate(legs):
            later = sum(len(self._leg(*leg, self.steps, 0, False)) for leg in legs[index + 1 :])
            exact = self.exact and index == len(legs) - 1
            path += self._leg(start, end, self.steps - len(path) - later, lethal, exact)
        return tuple(path)

    def _check_enterable(self, hex_: Hex) -> None:
        field = self.battle.field
        if hex_ not in field.bit:
            raise IllegalChoice("underworlds.hex.incomplete", "That is not on the battlefield.")
        if field.bit[hex_] & field.blocked:
            raise IllegalChoice("underworlds.hex.blocked", "That hex is blocked.")
        if not field.bit[hex_] & self.passable:
            raise IllegalChoice("underworlds.hex.occupied-and-empty", "That hex is occupied.")

    def _leg(self, start: Hex, end: Hex, steps: int, lethal: HexSet, exact: bool) -> list[Hex]:
        """`reach[harm][step]` is where `step` steps lead through `harm` lethal hexes at most."""
        field = self.battle.field
        goal, safe, harmful = field.bit[end], self.passable & ~lethal, self.passable & lethal
        reach: list[list[HexSet]] = []
        for harm in range(steps + 1 if harmful else 1):
            layers = [field.bit[start]]
            reach.append(layers)
            for step in range(1, steps + 1):
                layer = field.beside(layers[-1]) & safe
                if harm:
                    layer |= field.beside(reach[harm - 1][step - 1]) & harmful
                layers.append(layer)
                if layer & goal and (step == steps or not exact):
                    return self._trace_back(reach, end, lethal)
        raise self._too_far()

    def _trace_back(self, reach: list[list[HexSet]], end: Hex, lethal: HexSet) -> list[Hex]:
        field, harm, path = self.battle.field, len(reach) - 1, [end]
        for step in range(len(reach[-1]) - 2, 0, -1):
            here = field.bit[path[-1]]
            harm -= bool(here & lethal)
            path.append(field.first(field.beside(here) & reach[harm][step]))
        return path[::-1]

    def _too_far(self) -> IllegalChoice:
        name, hexes = self.fighter.name, counted(self.steps, "hex", "hexes")
        if self.exact:
            return IllegalChoice("underworlds.ruling.push-length", f"{name} must go just {hexes}.")
        return IllegalChoice(self.rule, f"{name} can’t get there in {hexes}.")
