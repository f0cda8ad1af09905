"""The Movement phase. A unit is dragged with no order given first, which goes with its place."""

from functools import partial

from wartable.doubles.battle import Battle, refusal
from wartable.doubles.moves import movement, moving
from wartable.doubles.options import Order
from wartable.doubles.state import Place, Unit
from wartable.engine.options import Done, Option
from wartable.engine.requests import Decision
from wartable_app.tables.doubles.mode import Mode, Spot, named
from wartable_app.tables.doubles.moving.forming import once_rolled
from wartable_app.tables.doubles.moving.placing import InHand, Placing, first_proposal
from wartable_app.tables.kit import Host
from wartable_app.tables.massed.card import Line
from wartable_app.tables.massed.fitting import NEARLY
from wartable_app.tables.massed.ghost import Ghost, Wish
from wartable_app.tables.massed.mode import ending_buttons
from wartable_app.tables.massed.outlines import Ring
from wartable_app.widgets import Button, Column, Confirm, Row, Widget, Words

_USUAL = "normal", "retreat", "escape", "ingress", "disembark"
"""A unit that is picked up has the first of these that it can be given."""
_ESCAPE = "It may cross enemies, but each model makes a hazard roll and it tests for battle-shock."
FLYING = "It passes over all models and terrain, for 2″ less unless it can hover."


class Ordering(Placing):
    title = "movement"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        orders = (each for each in decision.options if isinstance(each, Order))
        self._orders = {(each.unit, each.order, each.flying): each for each in orders}
        self._done = next((each for each in decision.options if isinstance(each, Done)), None)
        self._waiting = [battle.unit[each] for each in self.waiting()]
        self._order = next(iter(self._orders.values()))
        """That of the unit in hand."""
        away = [each for each in self._waiting if each.place is not Place.TABLE]
        self.lay_tray(away, "Off the table")
        if self.selected:
            self.pick_up(battle.unit[self.selected], None)

    # What it shows

    def handles(self, option: Option) -> bool:
        return isinstance(option, Order | Done)

    def waiting(self) -> list[str]:
        return [*dict.fromkeys(unit for unit, _, _ in self._orders)]

    def instruction(self) -> Words | None:
        hand = self.hand
        if hand is None:
            return "Drag a unit to move it. Any that you leave remain stationary."
        if hand.terms.placing:
            return ["Drag ", named(hand.unit), " within the lit ground, then confirm."]
        if not hand.aloft and hand.kind != "normal":
            return [named(hand.unit), " is engaged: drag it clear to fall back."]
        if not hand.aloft:
            return [named(hand.unit), ": drag it, or click a place."]
        if hand.handling.hold:
            return "The wheel turns it as you drag."
        if hand.ghost.faults:
            return "Not there. Drag it again, or press Fit."
        return "Confirm, or grab the next unit. Shift-drag moves one model."

    def reminders(self) -> list[Line]:
        kind = self.hand.kind if self.hand else ""
        if kind == "normal" and self.hand and self.hand.ghost.at_limit:
            return [Line("chevron-double-up", "An advance would add D6″.")]
        return [*super().reminders(), *[Line("skull", _ESCAPE)] * (kind == "escape")]

    def rings(self) -> dict[str, Ring]:
        rings: dict[str, Ring] = {each.id: "choice" for each in self._waiting}
        return rings | dict(super().rings())

    def buttons(self) -> list[Widget]:
        hand, buttons = self.hand, list[Widget]()
        if hand:
            buttons += self.tools(hand)
        if hand and not hand.terms.placing:
            buttons.append(self._other_orders(hand))
        if hand and hand.aloft:
            buttons.append(self.go_button(hand, hand.verb, partial(self._confirm, hand)))
        elif self._done:
            press = self.after_watching.guard(self._next)
            buttons.append(
                Button("Next unit", press, icon="arrow-right", action="table.go", height=44)
            )
        if self._done:
            end = self.after_watching.guard(partial(self._end, self._done))
            return buttons + ending_buttons("End my moves", end, primary=False)
        if hand and not hand.aloft:
            return buttons + ending_buttons("Stay put", partial(self._confirm, hand), primary=False)
        return buttons

    @property
    def clickable(self) -> bool:
        return super().clickable or bool(self.spot and self.spot.unit in self._waiting)

    def _other_orders(self, hand: InHand) -> Widget:
        unit, now = hand.unit, self._order

        def button(words: str, name: str, order: str, flying: bool, tip: str) -> Button:
            given = Order(unit.id, order, flying)
            made = self.small_button(words, name, partial(self._give, hand, given), tip)
            why = movement.why_not(self.battle, unit, order, flying)
            made.disabled = why[1] if why else ""
            return made

        if now.order == "normal":
            tip = "Roll a D6, and add it to the move. As a rule it then cannot charge."
            row = [button("Advance", "advance", "advance", now.flying, tip)]
        elif now.order == "retreat":
            row = [button("Escape", "escape", "escape", now.flying, _ESCAPE)]
        else:
            tip = "Fall back in good order, round the enemy."
            row = [button("Retreat", "escape", "retreat", now.flying, tip)]
        if (unit.id, "stationary", False) in self._orders:
            row.append(button("Stay", "stay", "stationary", False, "It remains stationary."))
        if not moving.can_fly(self.battle, unit):
            return Row(*row, gap=5)
        fly = button("Fly", "fly", now.order, not now.flying, FLYING)
        fly.kind, fly.grow = "primary" if now.flying else "plain", 0
        return Column(Row(*row, gap=5), fly, gap=5)

    # Picking a unit up

    def click_listed(self, unit: Unit) -> None:
        hand = self.hand
        if hand and unit is hand.unit:
            return
        if self._usual(unit):
            self._go_on_to(unit, None)
        elif self._done and (hand is None or not hand.handling.changed):
            self.hand, self.selected = None, unit.id
            if unit.seat == self.decision.seat and unit.place in (Place.RESERVES, Place.EMBARKED):
                self._say_why_not(unit)

    def grip(self, spot: Spot) -> bool:
        if super().grip(spot):
            return True
        unit = spot.unit
        if unit is None or unit.team != self._waiting[0].team:
            return False
        if self._usual(unit):
            self._go_on_to(unit, spot)
        else:
            self._say_why_not(unit)
        return True

    def back(self) -> bool:
        if super().back():
            return True
        if self.hand is None or self._done is None:
            return False
        self.hand = self.selected = None
        if self._tray:
            self._tray.select(None)
        return True

    def pick_up(self, unit: Unit, spot: Spot | None) -> None:
        """With `spot`, it is being dragged from there."""
        if (order := self._usual(unit)) is None:
            return
        hand = self._preview(order)
        if spot and not (spot.shift and hand.handling.grip(spot.at, shift=True)):
            hand.handling.grip_unit(spot.at)

    def _usual(self, unit: Unit) -> Order | None:
        return next(filter(None, (self._orders.get((unit.id, e, False)) for e in _USUAL)), None)

    def _preview(self, order: Order) -> InHand:
        mover, self._order = movement.preview(self.battle, order), order
        assert mover is not None
        opening = None if order.order in ("retreat", "escape") else first_proposal(mover)
        return self.take_up(self.battle.unit[order.unit], mover, opening)

    def _say_why_not(self, unit: Unit) -> None:
        order = {Place.RESERVES: "ingress", Place.EMBARKED: "disembark"}.get(unit.place, "normal")
        why = movement.why_not(self.battle, unit, order)
        if unit.seat != self.decision.seat:
            owner = self.battle.players[unit.seat].name
            why = "sequence.shared-turn", f"{unit.name} is for {owner} to move."
        self.refuse(refusal(*why or ("transport.disembark", self.decision.prompt)))

    def _next(self) -> None:
        self.next_unit()
        self.changed()

    def next_unit(self) -> None:
        if units := [each for each in self._waiting if self._usual(each)]:
            ids = [each.id for each in units]
            after = ids.index(self.selected) + 1 if self.selected in ids else 0
            self.click_listed(units[after % len(units)])

    def _laid_out(self) -> InHand | None:
        """The unit in hand, if the player has put it somewhere."""
        return self.hand if self.hand and self.hand.aloft and self.hand.handling.changed else None

    def _go_on_to(self, unit: Unit, spot: Spot | None) -> None:
        """The unit in hand first makes the move that it has been given."""
        if (hand := self._laid_out()) is None:
            self.pick_up(unit, spot)
            self.changed()
        elif self.is_legal(hand):
            self.hurried, self.sequel = hand.kind == "normal", partial(_resume, unit.id, spot)
            self._confirm(hand)

    # Orders

    def _confirm(self, hand: InHand, *then: Option) -> None:
        """Hazard rolls or an ability may come first, after which the place is asked for again."""
        if self.sequel is None or hand.kind in ("escape", "combat"):
            self.sequel = partial(once_rolled, hand.unit.id, partial(_carry_on, hand.ghost.wish))
        self.host.choose(self._order, hand.answer, *then)

    def _give(self, hand: InHand, order: Order) -> None:
        """An advance is rolled for, and another way of moving keeps the ghost where it can."""
        order, wish = self._orders[order.unit, order.order, order.flying], hand.ghost.wish
        if order.order not in ("advance", "stationary"):
            now = self._preview(order)
            if hand.aloft:
                _carry_on(wish, now)
            self.changed()
            return
        if order.order == "advance" and hand.aloft:
            self.sequel = partial(once_rolled, order.unit, partial(_carry_on, wish))
        self.host.choose(order)

    def _end(self, done: Done) -> None:
        """A move that has been laid out is made first."""
        app, seat = self.host.app, self.decision.seat
        hand = self._laid_out()
        if hand and not self.is_legal(hand):
            return
        left = [each for each in self._waiting if not (hand and each is hand.unit)]
        go_on = partial(self.host.choose, done)
        if hand:
            go_on = partial(self._confirm, hand, *[done] * bool(left))
        if away := [each.name for each in left if each.place is Place.RESERVES]:
            words = f"Still in reserves, and able to arrive now: {', '.join(away)}."
        elif not (hand or any(each.acted for each in self.battle.units() if each.seat == seat)):
            words = "None of your units has moved. They will all remain stationary."
        else:
            go_on()
            return
        app.push(Confirm(app, "End your moves?", words, go_on, yes="End them"))


def _carry_on(wish: Wish, hand: InHand) -> None:
    """The ghost goes on towards where it was being dragged."""
    if len(wish.shape) == len(hand.ghost.ends):
        hand.handling.ghost = Ghost.granting(hand.terms, wish).fitted(NEARLY)


def _resume(id_: str, spot: Spot | None, mode: Mode) -> None:
    if isinstance(mode, Ordering):
        mode.pick_up(mode.battle.unit[id_], spot)
