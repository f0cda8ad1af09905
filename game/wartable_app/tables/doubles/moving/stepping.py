"""Steps in which each unit has one kind of move: the unit and its place are chosen together."""

from functools import partial

from wartable.doubles.battle import Battle
from wartable.doubles.moves import deployment, moving, piling, scouts
from wartable.doubles.options import Order
from wartable.doubles.state import Unit
from wartable.engine.options import Done, Option, Pass
from wartable.engine.requests import Decision
from wartable.geometry.plane import Point
from wartable_app.tables.doubles.mode import Spot, named
from wartable_app.tables.doubles.moving.placing import DOINGS, InHand, Placing, first_proposal
from wartable_app.tables.kit import Host
from wartable_app.tables.massed.mode import ending
from wartable_app.tables.massed.outlines import Ring
from wartable_app.widgets import Row, Widget, Words


class Stepping(Placing):
    """Scouts, pile-ins and consolidations."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._orders = {each.unit: each for each in decision.options if isinstance(each, Order)}
        self._step: str = decision.about["step"]
        self.title = DOINGS[self._step][0].lower()
        self.pick_up(battle.unit[next(iter(self._orders))])

    def pick_up(self, unit: Unit) -> None:
        battle = self.battle
        if self._step != "scout":
            mover = piling.mover(battle, unit, self._step)
        else:
            mover = moving.mover(battle, unit, "scout", scouts.allowance(battle, unit))
        if mover:
            self.take_up(unit, mover, first_proposal(mover))

    def handles(self, option: Option) -> bool:
        return isinstance(option, Order | Done)

    def waiting(self) -> list[str]:
        return [*self._orders]

    def instruction(self) -> Words | None:
        if (hand := self.hand) is None:
            return None
        how = "drag its models" if hand.handling.singly else "drag it"
        other = ", or pick another unit" * (len(self._orders) > 1)
        return [named(hand.unit), f": {'accept, or ' * hand.aloft}{how}{other}."]

    def rings(self) -> dict[str, Ring]:
        rings: dict[str, Ring] = dict.fromkeys(self._orders, "choice")
        return rings | dict(super().rings())

    def buttons(self) -> list[Widget]:
        if (hand := self.hand) is None:
            return ending(self)
        stay = self.small_button("Stay put", "stay", partial(self._stay, hand), "It does not move.")
        go = [self.go_button(hand, hand.verb, partial(self._go, hand))] * hand.aloft
        return [*self.tools(hand), Row(stay), *go, *ending(self)]

    def click_listed(self, unit: Unit) -> None:
        if unit.id in self._orders and unit.id != self.selected:
            self.pick_up(unit)

    def grip(self, spot: Spot) -> bool:
        if super().grip(spot):
            return True
        if spot.unit:
            self.click_listed(spot.unit)
        return super().grip(spot)

    def _go(self, hand: InHand) -> None:
        self.host.choose(self._orders[hand.unit.id], hand.answer)

    def _stay(self, hand: InHand) -> None:
        where = hand.mover.formation(hand.terms.march.starts, "Stay put")
        stay = where if self._step == "scout" else Pass(label="Stay put")
        self.host.choose(self._orders[hand.unit.id], stay)


class Deploying(Stepping):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.lay_tray([battle.unit[each] for each in self._orders], "Still to deploy")
        if self._tray:
            self._tray.select(self.selected)

    def pick_up(self, unit: Unit) -> None:
        battle = self.battle
        self.take_up(unit, deployment.mover(battle, unit), deployment.suggested(battle, unit))

    def instruction(self) -> Words | None:
        if self.hand is None:
            return None
        return ["Drag ", named(self.hand.unit), " within the lit ground, then confirm."]

    def buttons(self) -> list[Widget]:
        if (hand := self.hand) is None:
            return []
        if hand.ghost.faults and not hand.mover.proposals:
            tip = "No room was found for it, so it may go into reserves."
            choose = partial(self.host.choose, self._orders[hand.unit.id])
            return [*self.tools(hand), Row(self.small_button("No room…", "stay", choose, tip))]
        return [*self.tools(hand), self.go_button(hand, hand.verb, partial(self._go, hand))]

    def focus(self) -> list[Point]:
        """With the zone's corners, so that the tray keeps off all of it."""
        battle = self.battle
        return [*super().focus(), *battle.layout.zones[battle.side(battle.state.picking)]]
