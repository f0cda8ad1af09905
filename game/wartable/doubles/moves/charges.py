"""The Charge phase. The roll comes first, and the move then shows which targets are chosen."""

from collections.abc import Collection
from math import ceil
from typing import Any

from wartable.doubles import keywords, teamwork, turns
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import moving
from wartable.doubles.moves.movers import Mover
from wartable.doubles.options import Order
from wartable.doubles.powers import effects, rolls, windows
from wartable.doubles.powers.boons import Stat
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import Phase, Place, Unit
from wartable.engine.dice import D6, two_dice
from wartable.engine.events import Dice
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import inches, signed
from wartable.geometry.massed.bases import SLACK

RANGE = 12
_DECLARE, _ROLL = "charge.declare", "charge.roll"
_EXCUSES = {"advance": Stat.CHARGE_AFTER_ADVANCE, "fall-back": Stat.CHARGE_AFTER_FALL_BACK}


def in_reach(battle: Battle, unit: Unit, distance: float = RANGE) -> list[str]:
    """The enemy units so near that it could close with: only FLY can meet an AIRCRAFT."""
    return survey(battle).rivals_within(unit, distance)


def why_not(battle: Battle, unit: Unit, flying: bool = False) -> tuple[str, str] | None:
    """The rule and the reason, if it cannot declare a charge, whoever's turn it is."""
    if unit.place is not Place.TABLE:
        return "core.off-battlefield", f"{unit.name} is not on the table."
    if survey(battle).engaged(unit):
        return _DECLARE, f"{unit.name} is already engaged."
    if not in_reach(battle, unit):
        return _DECLARE, f"No enemy that {unit.name} could charge is within 12″."
    if keywords.has(battle, unit, "aircraft"):
        return "reserves.aircraft", "An AIRCRAFT cannot charge."
    if "no-charge" in unit.did:
        return _DECLARE, f"What {unit.name} did this turn bars it from charging."
    for move, excuse in _EXCUSES.items():
        if move in unit.did and not effects.on(battle, unit, excuse):
            did = "advanced" if move == "advance" else "fell back"
            return _DECLARE, f"{unit.name} {did} this turn."
    if flying and not moving.can_fly(battle, unit):
        return "move.fly", f"{unit.name} cannot fly."
    return None


def orders_for(battle: Battle, unit: Unit) -> list[Order]:
    if unit.acted or why_not(battle, unit):
        return []
    label = f"{unit.name}: Charge"
    flown = [Order(unit.id, "charge", True, label=f"{label}, flying")]
    return [Order(unit.id, "charge", label=label), *flown * moving.can_fly(battle, unit)]


def distance(
    battle: Battle, unit: Unit, rolled: int, flying: bool = False, cap: int = RANGE
) -> float:
    """How far that total on the dice would take it."""
    total = min(cap, rolled + effects.total(battle, unit, Stat.CHARGE))
    return max(0.0, total - moving.flying_cost(battle, unit, flying))


def need(battle: Battle, unit: Unit, target: str, flying: bool = False, cap: int = RANGE) -> int:
    """The least total on the dice that lets it choose the target: 13 if none will."""
    total = ceil(
        survey(battle).gap(unit, target) - SLACK + moving.flying_cost(battle, unit, flying)
    )
    return 13 if total > cap else min(13, max(2, total - effects.total(battle, unit, Stat.CHARGE)))


def chance(
    battle: Battle, unit: Unit, target: str, flying: bool = False, cap: int = RANGE
) -> float:
    """Of rolling enough, with a re-roll that an ability gives. The way may yet be barred."""
    once = two_dice(need(battle, unit, target, flying, cap))
    again = any(each.change.amount > 1 for each in effects.on(battle, unit, Stat.REROLL_CHARGE))
    return once + (1 - once) * once * again


def preview(
    battle: Battle,
    unit: Unit,
    rolled: int,
    flying: bool = False,
    among: Collection[str] | None = None,
    cap: int = RANGE,
) -> Mover:
    """The move that so much on the dice would allow. It has no targets if the roll falls short."""
    far = distance(battle, unit, rolled, flying, cap)
    targets = [e for e in in_reach(battle, unit, min(far, RANGE)) if among is None or e in among]
    return moving.mover(battle, unit, "charge", far, targets=tuple(targets), flying=flying)


def charge_phase(battle: Battle) -> Flow[Phase]:
    def offer(seat: int) -> list[Order]:
        own = (each for each in battle.units() if each.seat == seat)
        return [order for each in own for order in orders_for(battle, each)]

    def check(seat: int, answer: Option) -> None:
        if isinstance(answer, Order) and answer.order == "charge":
            unit = battle.named(answer.unit, seat, _DECLARE)
            again = _DECLARE, f"{unit.name} has already declared a charge."
            raise refusal(*(why_not(battle, unit, answer.flying) or again))
        raise refusal(_DECLARE, "Choose a unit to charge with.")

    prompt = "Choose a unit to charge. It rolls before it chooses its targets."
    order = yield from teamwork.next_choice(
        battle, battle.state.turn, "order", _DECLARE, prompt, offer, check,
        lambda _: "No more charges", about={"step": "charge"},
    )  # fmt: skip
    if not isinstance(order, Order):
        return turns.end(battle, Phase.CHARGE)
    battle.unit[order.unit].acted = True
    yield from charge(battle, battle.unit[order.unit], flying=order.flying)
    return Phase.CHARGE


def charge(
    battle: Battle,
    unit: Unit,
    *,
    among: Collection[str] | None = None,
    cap: int = RANGE,
    flying: bool | None = None,
) -> Flow[bool]:
    """Whether it made a charge move. Its owner is asked about flying if that is not given."""
    if flying is None:
        ways = {"ground": "On the ground"} | (
            {"fly": "Flying"} if moving.can_fly(battle, unit) else {}
        )
        asking = unit.seat, "flight", "move.fly", f"How does {unit.name} charge?", ways
        flying = len(ways) > 1 and (yield from battle.pick(*asking, unit=unit.id)) == "fly"
    yield from windows.fire(battle, Moment(When.CHOSEN, unit, detail="charge"))
    if unit.place is not Place.TABLE:
        return False
    open_ = [each for each in in_reach(battle, unit) if among is None or each in among]
    needs = [need(battle, unit, each, flying, cap) for each in open_]
    least = min(needs, default=13)
    enough = max((each for each in needs if each <= RANGE), default=least)
    purpose = f"{unit.name}: charge, needing {least}+ for the nearest target"
    faces = yield from battle.roll(unit.seat, _ROLL, purpose, 2)
    faces = yield from rolls.rerolled(battle, unit, "charge", faces, need=least, enough=enough)
    going = preview(battle, unit, sum(faces), flying, among, cap)
    _tell_roll(battle, unit, going, faces, least)
    if not going.move.targets:
        return False
    prompt = f"Move {unit.name} up to {inches(going.move.allowance)}, to engage its targets."
    return (yield from moving.make(battle, going, "charge.move", prompt, "Do not charge"))


def _tell_roll(
    battle: Battle, unit: Unit, going: Mover, faces: tuple[int, ...], least: int
) -> None:
    made = bool(going.move.targets)
    notes = [f"It needed {least}." if least <= RANGE else "No roll could reach."]
    notes += [
        f"{e.title} {signed(e.change.amount)}." for e in effects.on(battle, unit, Stat.CHARGE)
    ]
    title = f"{unit.name} rolled {sum(faces)} to charge{'' if made else ', and fell short'}"
    dice = Dice(D6.name, faces, (made, made))
    data: dict[str, Any] = {"unit": unit.id, "need": least, "home": made}
    battle.note("charge-roll", _ROLL, unit.seat, title, " ".join(notes), dice=dice, **data)
