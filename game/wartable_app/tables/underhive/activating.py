"""Choosing who acts, and who comes along in a group."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Surface

from wartable.engine.options import DONE, Option
from wartable.engine.requests import Decision
from wartable.geometry.plane import Point
from wartable.underhive.actions.moves import stride_for
from wartable.underhive.battle import Battle
from wartable.underhive.options import Act, Activate
from wartable.underhive.state import Fighter
from wartable.underhive.status import is_active
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.parts import main_button
from wartable_app.tables.underhive.lights import Light
from wartable_app.tables.underhive.mode import Ring, Spot, named
from wartable_app.tables.underhive.picking import Picking
from wartable_app.tables.underhive.walking import Walking
from wartable_app.widgets import Widget, Words


def switch_to(host: Host, fighter: Fighter) -> bool:
    """Take back an activation in which nothing has been done, and activate this fighter."""
    if not host.can_take_back():
        return False
    while host.decision and host.decision.kind != "activate":
        if not host.take_back():
            return False
    host.choose(Activate(fighter.id))
    return True


class Activating(Picking):
    title = "turn"

    def handles(self, option: Option) -> bool:
        return isinstance(option, Activate)

    def instruction(self) -> Words | None:
        if self.clickable and self.spot and self.spot.fighter:
            return ["Click to activate ", named(self.spot.fighter), "."]
        return "Click one of your Ready fighters, ringed in gold."

    def focus(self) -> Sequence[Point]:
        """One will do, as they may be all over the table."""
        return [self.battle.fighter[self.selected].at] if self.selected else super().focus()[:1]

    def rings(self) -> Mapping[str, Ring]:
        chosen = [*self.decision.about.get("group", ()), *filter(None, [self.selected])]
        marked: dict[str, Ring] = dict.fromkeys(chosen, "selected")
        return {**super().rings(), **marked}

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        """The prompt line says what a click does."""

    def buttons(self) -> list[Widget]:
        options = self.named.get(self.selected or "", ())
        return [main_button(str(each), partial(self.host.choose, each)) for each in options]

    def next_fighter(self) -> None:
        ids = [*self.named]
        after = ids.index(self.selected) + 1 if self.selected in ids else 0
        self.selected = ids[after % len(ids)] if ids else None

    def click_listed(self, fighter: Fighter) -> None:
        refusal = self.host.refusal(Activate(fighter.id))
        if refusal and fighter.seat == self.decision.seat:
            self.refuse(refusal)
        super().click_listed(fighter)

    def back(self) -> bool:
        was, self.selected = self.selected, None
        return was is not None


class Grouping(Activating):
    """A leader that has nobody with it yet may simply be moved, unless dice come first."""

    title = "group"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._leader = leader = battle.fighter[decision.about["fighter"]]
        self._alone = len(decision.about["group"]) == 1
        self._walking: Walking | None = None
        tested_first = leader.burning or battle.rules.activating(battle, leader)
        if self._alone and is_active(battle, leader) and not tested_first:
            stride = stride_for(battle, leader, "move")
            self._walking = Walking(host, battle, decision, stride, Act("move", label="Move"))
            self._walking.first = (DONE,)

    def lights(self) -> tuple[Light, ...]:
        return self._walking.lights() if self._walking else ()

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        if self._walking:
            self._walking.draw_floor(surface, lens, scale)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        if self._walking:
            self._walking.draw_over(surface, lens, scale)

    def hover(self, spot: Spot | None) -> None:
        if self._walking:
            self._walking.hover(None if spot is None or spot.fighter else spot)

    def grip(self, spot: Spot) -> bool:
        return bool(self._walking and self._walking.plan and self._walking.grip(spot))

    def drag(self, spot: Spot) -> None:
        if self._walking:
            self._walking.drag(spot)

    def drop(self, spot: Spot) -> None:
        if self._walking:
            self._walking.drop(spot)

    def instruction(self) -> Words | None:
        if self._walking and self._walking.plan:
            return ["Click to move ", named(self._leader), " there, with no group."]
        return [
            "Click a ringed friend to act with ",
            named(self._leader),
            ", or the floor to begin.",
        ]

    def buttons(self) -> list[Widget]:
        begin = main_button(
            "Act alone" if self._alone else "Begin", partial(self.host.choose, DONE)
        )
        return super().buttons() or [begin]

    def click(self, spot: Spot) -> None:
        self.hover(spot)
        if self._walking and self._walking.plan and not spot.shift:
            self._walking.click(spot)
        else:
            self.click_listed(spot.fighter or self._leader)

    def click_listed(self, fighter: Fighter) -> None:
        if fighter.id in self.named:
            self.pick(fighter.id)
        elif fighter.id in self.decision.about["group"] or fighter.seat != self.decision.seat:
            self.host.choose(DONE)
        elif not (fighter.ready and switch_to(self.host, fighter)):
            super().click_listed(fighter)

    def back(self) -> bool:
        return self.host.take_back()
