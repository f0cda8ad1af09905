"""The Movement phase."""

from wartable.doubles import keywords, shock, teamwork, turns
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.combat import damage
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import moving, reserves, transports
from wartable.doubles.moves.movers import Mover
from wartable.doubles.options import Order
from wartable.doubles.powers import effects, rolls, windows
from wartable.doubles.powers.boons import Stat
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import Phase, Place, Unit
from wartable.engine.dice import D6
from wartable.engine.events import Dice
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import inches, signed

_RULE = "move.phase"
ORDERS = {
    "normal": ("Move", "move.normal"),
    "advance": ("Advance", "move.advance"),
    "retreat": ("Fall back", "move.fall-back"),
    "escape": ("Desperate Escape", "move.desperate-escape"),
    "stationary": ("Remain stationary", "move.stationary"),
    "disembark": ("Disembark", "transport.disembark"),
    "ingress": ("Arrive", "reserves.ingress"),
}
"""Each one's label and rule."""
_FLOWN = ("normal", "advance", "retreat", "escape")
_BY_PLACE = {Place.EMBARKED: ("disembark",), Place.RESERVES: ("ingress",)}


def speed(battle: Battle, unit: Unit) -> int:
    """That of its slowest model, with modifiers."""
    slowest = min(battle.kind(unit, each).stats.move for each in unit.models)
    return slowest and max(1, slowest + effects.total(battle, unit, Stat.MOVE))


def why_not(battle: Battle, unit: Unit, order: str, flying: bool = False) -> tuple[str, str] | None:
    """The rule and the reason, if it cannot be given that order in its Movement phase."""
    if order not in ORDERS:
        return _RULE, "That is not an order for the Movement phase."
    if unit.acted:
        return _RULE, f"{unit.name} has already been chosen in this phase."
    if flying and not (order in _FLOWN and moving.can_fly(battle, unit)):
        return "move.fly", f"{unit.name} cannot fly in that move."
    if order == "disembark":
        return transports.why_not_disembark(battle, unit)
    if order == "ingress":
        return reserves.why_not(battle, unit)
    if unit.place is not Place.TABLE:
        return "core.off-battlefield", f"{unit.name} is not on the table."
    if order == "stationary":
        return None
    if keywords.has(battle, unit, "aircraft"):
        return "reserves.aircraft", "An AIRCRAFT moves only by arriving from reserves."
    if not battle.kind(unit, unit.models[0]).stats.move:
        return "move.normal", f"{unit.name} has no Move."
    if survey(battle).engaged(unit) != (order in ("retreat", "escape")):
        if order in ("retreat", "escape"):
            return "move.fall-back", "Only an engaged unit can fall back."
        return ORDERS[order][1], f"{unit.name} is engaged, so it can only fall back."
    if order == "retreat" and (unit.shocked or effects.on(battle, unit, Stat.DESPERATE_ESCAPE)):
        return "move.desperate-escape", f"{unit.name} can fall back only by Desperate Escape."
    return None


def orders_for(battle: Battle, unit: Unit) -> list[Order]:
    if unit.acted or unit.place is Place.DESTROYED:
        return []
    found, flies = [], moving.can_fly(battle, unit)
    for order in _BY_PLACE.get(unit.place, (*_FLOWN, "stationary")):
        if not why_not(battle, unit, order):
            label = f"{unit.name}: {ORDERS[order][0]}"
            found.append(Order(unit.id, order, label=label))
            if flies and order in _FLOWN:
                found.append(Order(unit.id, order, True, label=f"{label}, flying"))
    return found


def preview(battle: Battle, order: Order, rolled: int = 1) -> Mover | None:
    """What the order would ask, with that face on any advance die. None if it asks nothing."""
    unit = battle.unit[order.unit]
    if order.order == "ingress":
        return reserves.mover(battle, unit)
    if order.order == "disembark":
        return transports.mover(battle, unit)
    if order.order not in _FLOWN:
        return None
    far = speed(battle, unit) - moving.flying_cost(battle, unit, order.flying)
    if order.order == "advance":
        far += max(0, rolled + effects.total(battle, unit, Stat.ADVANCE))
    return moving.mover(battle, unit, order.order, far, flying=order.flying)


def movement_phase(battle: Battle) -> Flow[Phase]:
    def offer(seat: int) -> list[Order]:
        own = (each for each in battle.state.units if each.seat == seat)
        return [order for each in own for order in orders_for(battle, each)]

    def check(seat: int, answer: Option) -> None:
        _refuse(battle, seat, answer)

    prompt, done = "Choose a unit, and how it moves.", "The rest remain stationary"
    order = yield from teamwork.next_choice(
        battle, battle.state.turn, "order", _RULE, prompt, offer, check, lambda _: done,
        about={"step": "movement"},
    )  # fmt: skip
    if not isinstance(order, Order):
        return turns.end(battle, Phase.MOVEMENT)
    unit = battle.unit[order.unit]
    if order.order == "disembark" and (yield from transports.disembark(battle, unit)) == "tactical":
        order = yield from _move_on(battle, unit)
    unit.acted = True
    if order.order == "ingress":
        yield from reserves.ingress(battle, unit)
    elif order.order == "stationary":
        battle.note("held", "move.stationary", unit.seat, f"{unit.name} stood still", unit=unit.id)
    elif order.order in _FLOWN:
        yield from _move(battle, unit, order)
    return Phase.MOVEMENT


def _refuse(battle: Battle, seat: int, answer: Option) -> None:
    if isinstance(answer, Order):
        unit = battle.named(answer.unit, seat, _RULE)
        if why := why_not(battle, unit, answer.order, answer.flying):
            raise refusal(*why)
    raise refusal(_RULE, "Choose one of the orders that a unit can be given now.")


def _move_on(battle: Battle, unit: Unit) -> Flow[Order]:
    """After a tactical disembarkation."""
    orders = [each for each in orders_for(battle, unit) if each.order in ("normal", "advance")]
    if not orders:
        return Order(unit.id, "disembark")
    prompt = f"{unit.name} now makes a normal move or advances."
    order: Order = yield battle.ask(
        *(unit.seat, "order", "transport.disembark", prompt, lambda: orders),
        check=lambda answer: _refuse(battle, unit.seat, answer),
        about={"step": "movement", "unit": unit.id},
    )
    return order


def _move(battle: Battle, unit: Unit, order: Order) -> Flow[None]:
    rule, rolled = ORDERS[order.order][1], 0
    falling = order.order in ("retreat", "escape")
    yield from windows.fire(
        battle, Moment(When.CHOSEN, unit, detail="fall-back" if falling else order.order)
    )
    if falling and effects.on(battle, unit, Stat.DESPERATE_ESCAPE):
        order, rule = Order(unit.id, "escape", order.flying), ORDERS["escape"][1]
    if order.order == "escape" and unit.place is Place.TABLE:
        modifier = effects.total(battle, unit, Stat.DESPERATE_ESCAPE)
        yield from damage.hazard(battle, unit, len(unit.models), modifier)
    if order.order == "advance" and unit.place is Place.TABLE:
        rolled = yield from _roll_advance(battle, unit)
    going = preview(battle, order, rolled) if unit.place is Place.TABLE else None
    if going is None:
        return
    prompt = f"Move {unit.name} up to {inches(going.move.allowance)}."
    went = yield from moving.make(battle, going, rule, prompt)
    unit.did += ("advance",) * bool(rolled and not went)
    if went and order.order == "escape" and unit.place is Place.TABLE and not unit.shocked:
        yield from shock.roll(battle, unit, "It made a desperate escape.")
    if went and unit.place is Place.TABLE:
        yield from transports.offer_embarking(battle, unit)


def _roll_advance(battle: Battle, unit: Unit) -> Flow[int]:
    rule = "move.advance"
    faces = yield from battle.roll(unit.seat, rule, f"{unit.name}: advance")
    faces = yield from rolls.rerolled(battle, unit, "advance", faces)
    changes = effects.on(battle, unit, Stat.ADVANCE)
    note = " ".join(f"{each.title} {signed(each.change.amount)}." for each in changes)
    title, dice = f"{unit.name} rolled {faces[0]} to advance", Dice(D6.name, faces, (True,))
    battle.note("advance-roll", rule, unit.seat, title, note, dice=dice, unit=unit.id)
    return faces[0]
