"""The Move phase: hold, move, advance or retreat."""

from wartable.engine.dice import D6
from wartable.engine.events import Dice
from wartable.engine.options import Done, Option
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.errors import IllegalChoice
from wartable.fantasy import moving, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.options import Order
from wartable.fantasy.state import Phase, Unit
from wartable.fantasy.words import only_flees, refusal

RULES = {
    "move": "move.normal",
    "advance": "move.advance",
    "retreat": "move.retreat",
    "hold": "move.hold",
}
_END = Done(label="End the Move phase")


def move_phase(battle: Battle) -> Flow[Phase]:
    """One unit's move."""
    seat = battle.state.turn
    waiting = [each for each in battle.on_table(seat) if not each.order and not each.routed]
    if not waiting:
        return battle.begin(Phase.UPKEEP)

    def offer() -> list[Option]:
        orders: list[Option] = [
            Order(unit.id, order, label=f"{unit.name}: {order}")
            for unit in waiting
            for order in RULES
            if not why_not(battle, unit, order)
        ]
        return orders if any(must_mend(battle, each) for each in waiting) else [*orders, _END]

    def check(answer: Option) -> None:
        if isinstance(answer, Done):
            raise _mending(next(each for each in waiting if must_mend(battle, each)))
        if isinstance(answer, Order) and answer.order in RULES:
            unit = battle.named(answer.unit, seat, "move.one-choice")
            if reason := why_not(battle, unit, answer.order):
                raise reason

    prompt = "Move your units. Any that you leave will hold."
    answer = yield battle.ask(seat, "order", "move.one-choice", prompt, offer, check=check)
    if isinstance(answer, Order):
        yield from _carry_out(battle, battle.unit[answer.unit], answer.order)
        return Phase.MOVE
    for unit in waiting:
        unit.order = "hold"
    return battle.begin(Phase.UPKEEP)


def why_not(battle: Battle, unit: Unit, order: str) -> IllegalChoice | None:
    engaged = battle.foes(unit)
    if unit.routed:
        return only_flees(unit.name)
    if unit.order:
        return refusal("move.one-choice", f"{unit.name} already had a move in this turn.")
    if order == "hold" and must_mend(battle, unit):
        return _mending(unit)
    if order == "advance" and engaged:
        return refusal("move.advance", f"{unit.name} cannot advance while in combat.")
    if order == "retreat" and not engaged:
        return refusal("move.retreat", f"{unit.name} can retreat only from a combat.")
    return None


def must_mend(battle: Battle, unit: Unit) -> bool:
    return battle.layout.groups(unit.id) > 1


def _mending(unit: Unit) -> IllegalChoice:
    return refusal("coherency.restore", f"{unit.name} must move to get back in coherency.")


def _carry_out(battle: Battle, unit: Unit, order: str) -> Flow[None]:
    unit.order, rule, extra = order, RULES[order], 0
    if order == "hold":
        battle.note("held", rule, unit.seat, f"{unit.name} held", unit=unit.id)
        return
    if order == "advance":
        title = f"{unit.name}: advance"
        (extra,) = yield from battle.roll(unit.seat, rule, title)
        speed = stats.speed(battle, unit)
        note = f"Speed {speed} plus {extra} is {inches(speed + extra)}."
        battle.note(
            "roll", rule, unit.seat, title, note, dice=Dice(D6.name, (extra,)), unit=unit.id
        )
    if order == "move" and battle.foes(unit):
        rule = "move.in-combat"
    mover = moving.mover(battle, unit, order, stats.speed(battle, unit) + extra)
    prompt = f"{order.capitalize()} {unit.name} up to {inches(mover.move.allowance)}."
    # A way out that the search has missed is still the player's to take.
    stuck = order == "retreat" and not mover.proposals
    prompt += " There seems to be no room to get clear." * stuck
    yield from moving.ask_where(battle, mover, rule, prompt, "Stay in combat" * stuck)
    if order == "retreat" and battle.foes(unit):
        yield from _carry_out(battle, unit, "hold")
