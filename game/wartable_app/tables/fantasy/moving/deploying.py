"""Deployment: a tray of waiting units, and the ghost of one of them in the lit zone."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.fantasy import setting_up
from wartable.fantasy.battle import Battle
from wartable.fantasy.movers.deploying import ZONES
from wartable.fantasy.options import Formation, Pick
from wartable.fantasy.state import Unit
from wartable.geometry.plane import Point
from wartable_app.art import overlays, palette
from wartable_app.tables.fantasy.moving.placing import Placing
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed.mode import ending_buttons, named
from wartable_app.tables.massed.tray import Tray, Waiting
from wartable_app.widgets import Widget, Words


class Deploying(Placing):
    title = "deployment"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._units = setting_up.waiting(battle, decision.seat)
        self._suggested = {e.unit: e for e in decision.options if isinstance(e, Formation)}
        listed = [
            Waiting(each.id, each.name, each.size, self.figures.portrait(each, 26))
            for each in self._units
        ]
        self._tray = Tray(listed, self, lambda: self.changed())
        self.take(next(iter(self._suggested), self._units[0].id))

    def handles(self, option: Option) -> bool:
        return True

    def waiting(self) -> list[str]:
        return [each.id for each in self._units]

    def instruction(self) -> Words | None:
        if self.hand is None:
            return None
        return ["Drag ", named(self.hand.unit), " within the lit zone, then confirm."]

    def tray(self) -> Widget | None:
        return self._tray

    def buttons(self) -> list[Widget]:
        buttons: list[Widget] = []
        if hand := self.hand:
            go = self.go_button(hand, "Deploy here", lambda: self.host.choose(hand.answer))
            buttons += [*self.tools(hand), go]
        rest = next(each for each in self.decision.options if isinstance(each, Pick))
        press = self.after_watching.guard(partial(self.host.choose, rest))
        return buttons + ending_buttons(str(rest), press, primary=False)

    def floor_key(self) -> object:
        return self.decision.seat

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        for seat, player in enumerate(self.battle.players):
            region = [(lens.pixels(_corners(player.edge)), ())]
            if seat == self.decision.seat:
                overlays.draw_reach(surface, region, palette.side(seat))
            else:
                overlays.draw_zone(surface, region, palette.side(seat), 0.3)

    def focus(self) -> Sequence[Point]:
        """With the zone's corners, so that the tray keeps off all of it."""
        return [*super().focus(), *_corners(self.battle.players[self.decision.seat].edge)]

    def click_listed(self, unit: Unit) -> None:
        if unit in self._units:
            self.take(unit.id)

    # What the tray does

    def take(self, unit: str) -> None:
        if self.hand and self.hand.unit.id == unit:
            return
        taken = self.battle.unit[unit]
        mover = setting_up.deployer(self.battle, taken)
        handling = self.take_up(taken, mover, self._suggested.get(unit)).handling
        ranked = handling.ghost.drawn_up(handling.ghost.files)
        if unit not in self._suggested or not ranked.faults:
            handling.opening = handling.ghost = ranked
        self._tray.select(unit)

    def carry(self, at: Point, *, dropped: bool) -> None:
        if hand := self.hand:
            if hand.handling.hold is None:
                hand.handling.grip_unit(at)
            (hand.handling.drop if dropped else hand.handling.drag)(at)
            self.changed()


def _corners(edge: str) -> list[Point]:
    left, top, right, bottom = ZONES[edge]
    return [Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom)]
