"""The Move phase. A unit is dragged with no order given first: the order goes with its place."""

from collections.abc import Callable, Mapping
from functools import partial

from wartable.engine.options import Done, Option
from wartable.engine.requests import Decision
from wartable.engine.words import inches
from wartable.fantasy import move_phase, moving, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.options import Order
from wartable.fantasy.state import Unit
from wartable_app.tables.fantasy.mode import Mode, Spot
from wartable_app.tables.fantasy.moving.forming import carry_on
from wartable_app.tables.fantasy.moving.placing import InHand, Placing
from wartable_app.tables.kit import Host
from wartable_app.tables.massed.card import Line
from wartable_app.tables.massed.ghost import Ghost
from wartable_app.tables.massed.mode import ending_buttons, named
from wartable_app.tables.massed.outlines import Ring
from wartable_app.widgets import Button, Confirm, Row, Widget, Words

_GIVES_UP = "gives up shooting and charging"


class Ordering(Placing):
    title = "move"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._waiting = [battle.unit[each] for each in self.waiting()]
        self._scattered = [each for each in self._waiting if move_phase.must_mend(battle, each)]

    # What it shows

    def handles(self, option: Option) -> bool:
        return True

    def instruction(self) -> Words | None:
        hand = self.hand
        if hand is None and self._scattered:
            return [named(self._scattered[0]), " must move to get back in coherency."]
        if hand is None:
            return "Drag a unit to move it. Any that you leave will hold."
        if not hand.aloft:
            engaged = self.battle.foes(hand.unit)
            how = ": shuffle in combat, or retreat." if engaged else ": drag it, or click a place."
            return [named(hand.unit), how]
        if hand.handling.hold:
            return "The wheel turns it. Charge rolls (≈) are estimates until you let go."
        if hand.ghost.faults:
            return "Not there. Drag it again, or press Fit."
        if hand.ghost.at_limit and not self.battle.foes(hand.unit):
            return "That is its full Speed. Confirm, or press Advance to go further."
        return "Confirm, or grab the next unit. Shift-drag moves one model."

    def reminders(self) -> list[Line]:
        if (hand := self.hand) is None:
            return []
        if hand.kind == "retreat" or self.battle.foes(hand.unit):
            return [Line("run", f"A retreat leaves the combat, but {_GIVES_UP}.")]
        return [Line("chevron-double-up", f"An advance adds D6″, but {_GIVES_UP}.")]

    def rings(self) -> Mapping[str, Ring]:
        rings: dict[str, Ring] = {each.id: "choice" for each in self._waiting}
        rings |= dict.fromkeys([each.id for each in self._scattered], "danger")
        rings.pop(self.selected or "", None)
        return rings | dict(super().rings())

    def notes(self) -> Mapping[str, str]:
        return {each.id: "must close up" for each in self._scattered}

    def buttons(self) -> list[Widget]:
        hand, buttons = self.hand, list[Widget]()
        if hand:
            buttons += [*self.tools(hand), self._other_orders(hand)]
        if hand and hand.aloft:
            words = "Retreat here" if hand.kind == "retreat" else "Move here"
            buttons.append(self.go_button(hand, words, partial(self._confirm, hand)))
        else:
            buttons.append(self._next_button())
        end = self.after_watching.guard(self._end)
        return buttons + ending_buttons("End the Move phase", end, primary=False)

    @property
    def clickable(self) -> bool:
        return super().clickable or bool(self.spot and self.spot.unit in self._waiting)

    def _next_button(self) -> Widget:
        """It keeps the main button's place, so that a double click never ends the phase."""

        def press() -> None:
            self.next_unit()
            self.changed()

        guarded = self.after_watching.guard(press)
        return Button("Next unit", guarded, icon="arrow-right", action="table.go", height=44)

    def _other_orders(self, hand: InHand) -> Widget:
        unit, speed = hand.unit, inches(hand.terms.march.allowance)

        def button(words: str, order: str, press: Callable[[], object], tip: str) -> Button:
            made = Button(words, press, size=15, action=f"fantasy.{order}", name=order, grow=1)
            refusal = move_phase.why_not(self.battle, unit, order)
            made.tooltip, made.disabled = tip, refusal.reason if refusal else ""
            return made

        stay = partial(self.host.choose, self._order(unit, "hold"))
        hold = button("Hold", "hold", stay, "It stays where it is, and may still shoot and charge.")
        if hand.kind == "retreat":
            shuffle = partial(self._switch, hand, "move")
            other = button("Stay in", "retreat", shuffle, "Stay in combat after all.")
        elif self.battle.foes(unit):
            tip = f"Move up to {speed} out of combat. It {_GIVES_UP}."
            other = button("Retreat", "retreat", partial(self._switch, hand, "retreat"), tip)
        else:
            tip = f"Roll a D6, then move up to {speed} plus the roll. It {_GIVES_UP}."
            other = button("Advance", "advance", partial(self._advance, hand), tip)
            if hand.ghost.at_limit:
                other.icon = "chevron-double-up"
        return Row(other, hold, gap=8)

    # Picking a unit up

    def click_listed(self, unit: Unit) -> None:
        hand = self.hand
        if hand and unit is hand.unit:
            return
        if unit in self._waiting:
            self._go_on_to(unit, None)
        elif hand is None or not hand.handling.changed:
            self.hand, self.selected = None, unit.id

    def grip(self, spot: Spot) -> bool:
        if super().grip(spot):
            return True
        unit = spot.unit
        if unit is None or unit.seat != self.decision.seat:
            return False
        if refusal := move_phase.why_not(self.battle, unit, "move"):
            self.refuse(refusal)
        else:
            self._go_on_to(unit, spot)
        return True

    def back(self) -> bool:
        if super().back():
            return True
        had, self.hand, self.selected = self.hand, None, None
        return had is not None

    def pick_up(self, unit: Unit, spot: Spot | None) -> None:
        """With `spot`, it is being dragged from there."""
        mover = moving.mover(self.battle, unit, "move", stats.speed(self.battle, unit))
        mended = next(iter(mover.proposals), None) if unit in self._scattered else None
        hand = self.take_up(unit, mover, mended)
        if spot and not (spot.shift and hand.handling.grip(spot.at, shift=True)):
            hand.handling.grip_unit(spot.at)

    def _go_on_to(self, unit: Unit, spot: Spot | None) -> None:
        """The unit in hand first makes the move that it has been given."""
        hand = self.hand
        if not (hand and hand.aloft and (hand.handling.changed or hand.kind == "retreat")):
            self.pick_up(unit, spot)
            self.changed()
        elif self.is_legal(hand):
            self.hurried, self.sequel = True, partial(_resume, unit.id, spot)
            self._confirm(hand)

    # Orders

    @staticmethod
    def _order(unit: Unit, order: str) -> Order:
        return Order(unit.id, order, label=f"{unit.name}: {order}")

    def _confirm(self, hand: InHand, *then: Option) -> None:
        self.host.choose(self._order(hand.unit, hand.kind), hand.answer, *then)

    def _advance(self, hand: InHand) -> None:
        self.sequel = partial(carry_on, hand.ghost.wish) if hand.aloft else None
        self.host.choose(self._order(hand.unit, "advance"))

    def _switch(self, hand: InHand, kind: str) -> None:
        """Between a move and a retreat. A ghost that is legal for the other stays where it is."""
        mover = moving.mover(self.battle, hand.unit, kind, hand.terms.march.allowance)
        opening = next(iter(mover.proposals), None)
        now = self.take_up(hand.unit, mover, opening)
        kept = Ghost(now.terms, hand.ghost.wish, hand.ghost.ends)
        if hand.aloft and not kept.faults:
            now.handling.ghost = kept
        elif opening is None:
            self.host.app.toast("There seems to be no room to get clear, but you may try.")
        self.changed()

    def _end(self) -> None:
        """A move that has been laid out is made first."""
        hand, end = self.hand, Done(label="End the Move phase")
        moves = hand if hand and hand.aloft else None
        if moves and not self.is_legal(moves):
            return
        others = [each for each in self._waiting if not (moves and each is moves.unit)]
        army = self.battle.on_table(self.decision.seat)
        if stray := next((each for each in others if each in self._scattered), None):
            refusal = move_phase.why_not(self.battle, stray, "hold")
            assert refusal is not None
            self.refuse(refusal)
        elif moves:
            self._confirm(moves, *[end] * bool(others))
        elif any(each.order for each in army):
            self.host.choose(end)
        else:
            app, words = self.host.app, "None of your units has moved. They will all hold."
            go_on = partial(self.host.choose, end)
            app.push(Confirm(app, "End the Move phase?", words, go_on, yes="All hold"))


def _resume(id_: str, spot: Spot | None, mode: Mode) -> None:
    if isinstance(mode, Ordering) and id_ in mode.waiting():
        mode.pick_up(mode.battle.unit[id_], spot)
