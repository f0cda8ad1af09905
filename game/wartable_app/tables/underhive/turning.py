"""Turning a fighter on the spot: it faces the pointer, or goes round with the keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.geometry.plane import Point, ahead, bearing
from wartable.underhive.battle import Battle
from wartable.underhive.options import Turn
from wartable.underhive.sight import arc_of, in_sight
from wartable.underhive.words import cite
from wartable_app.art import overlays
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.parts import main_button
from wartable_app.tables.underhive.lights import Light, draw_arc, sight_of
from wartable_app.tables.underhive.mode import Deciding, Ring, Spot, named
from wartable_app.widgets import Widget, Words

TURN_STEP = 15
_THROW_LINE = 3.0


class Turning(Deciding):
    """`answer` is given the facing, where it is not simply the decision's answer."""

    title = "facing"
    inspects = False

    def __init__(
        self,
        host: Host,
        battle: Battle,
        decision: Decision,
        answer: Callable[[Turn], object] | None = None,
    ) -> None:
        super().__init__(host, battle, decision)
        self.fighter = battle.fighter[decision.about["fighter"]]
        self._asked = answer is None
        self._answer = answer or host.choose
        self._throwing = decision.rule == cite("action.throw-opponent")
        """Whether the answer is the way that the fighter flies, and not the way that it faces."""
        first = decision.options[0]
        self._usual = first if self._asked and isinstance(first, Turn) else None
        self._face(self._usual.facing if self._usual else self.fighter.facing)

    def _face(self, facing: float) -> None:
        battle, fighter = self.battle, self.fighter
        self.facing = facing % 360
        self._sight = sight_of(battle, fighter, self.facing)
        arc = arc_of(fighter)._replace(facing=self.facing)
        enemies = battle.enemies(fighter)
        self._seen = [
            each.id for each in enemies if in_sight(battle, fighter, battle.base(each), arc)
        ]

    def handles(self, option: Option) -> bool:
        return isinstance(option, Turn)

    def instruction(self) -> Words | None:
        if self._throwing:
            return "Click the way that the throw is to go."
        free = "" if self._asked else " The turn is free."
        return ["Click the way that ", named(self.fighter), f" is to face.{free}"]

    def buttons(self) -> list[Widget]:
        usual = self._usual
        if usual:
            return [main_button(str(usual), partial(self._answer, usual))]
        return [main_button("Face this way", self._commit)]

    def focus(self) -> Sequence[Point]:
        return [self.fighter.at]

    def lights(self) -> tuple[Light, ...]:
        return () if self._throwing else (self._sight,)

    def facings(self) -> Mapping[str, float]:
        return {} if self._throwing else {self.fighter.id: self.facing}

    def rings(self) -> Mapping[str, Ring]:
        seen: dict[str, Ring] = dict.fromkeys(() if self._throwing else self._seen, "choice")
        return seen | {self.fighter.id: "selected"}

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        at = self.fighter.at
        if self._throwing:
            overlays.draw_ruler(surface, lens.pixels((at, ahead(at, self.facing, _THROW_LINE))))
        else:
            draw_arc(surface, lens, self.battle, at, self.facing)

    @property
    def clickable(self) -> bool:
        return True

    def _commit(self) -> None:
        self._answer(Turn(self.facing, label="Turn"))

    def hover(self, spot: Spot | None) -> None:
        if spot and spot.fighter is not self.fighter:
            self._face(round(bearing(self.fighter.at, (spot.fighter or spot).at), 1))
        elif self._usual:
            self._face(self._usual.facing)

    def click(self, spot: Spot) -> None:
        self.hover(spot)
        self._commit()

    def grip(self, spot: Spot) -> bool:
        return spot.fighter is self.fighter

    def drag(self, spot: Spot) -> None:
        self.hover(spot)

    def drop(self, spot: Spot) -> None:
        self.click(spot)

    def rotate(self, steps: int) -> None:
        self._usual = None
        self._face(self.facing + steps * TURN_STEP)
