"""The Charge phase."""

from math import ceil, inf
from typing import Any

from wartable.engine.dice import D6
from wartable.engine.events import Dice
from wartable.engine.options import Done, Option
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.errors import IllegalChoice
from wartable.fantasy import moving, shooting, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import WARLORD
from wartable.fantasy.movers.charging import Charging, Closing
from wartable.fantasy.moving import SHORT_MOVE
from wartable.fantasy.options import Charge
from wartable.fantasy.state import Phase, Place, Unit
from wartable.fantasy.words import only_flees, refusal
from wartable.geometry.massed.bases import SLACK

DECLARING_RANGE = 12.0
_END = Done(label="End the Charge phase")
_RULE = "charge.roll"


def charge_phase(battle: Battle) -> Flow[Phase]:
    """One charge."""
    seat = battle.state.turn

    def offer() -> list[Option]:
        charges = [
            Charge(unit.id, target.id, label=f"{unit.name}: charge {target.name}")
            for unit in battle.on_table(seat)
            if not why_not(battle, unit)
            for target in battle.on_table(1 - seat)
            if not why_not(battle, unit, target)
        ]
        return [*charges, _END]

    def check(answer: Option) -> None:
        if isinstance(answer, Charge):
            unit = battle.named(answer.unit, seat, _RULE)
            if reason := why_not(battle, unit, battle.named(answer.target, 1 - seat, _RULE)):
                raise reason

    prompt = "Choose a unit to charge, and its target."
    answer = yield battle.ask(seat, "charge", _RULE, prompt, offer, check=check)
    if not isinstance(answer, Charge):
        return battle.begin(Phase.COMBAT)
    yield from _charge(battle, battle.unit[answer.unit], battle.unit[answer.target])
    return Phase.CHARGE


def why_not(battle: Battle, unit: Unit, target: Unit | None = None) -> IllegalChoice | None:
    if unit.routed:
        return only_flees(unit.name)
    if battle.foes(unit):
        return refusal("charge.not-engaged", f"{unit.name} cannot charge while in combat.")
    if unit.acted:
        return refusal("ruling.charge-sequence", f"{unit.name} already tried in this turn.")
    if unit.order in ("advance", "retreat"):
        done = "advanced" if unit.order == "advance" else "retreated"
        return refusal(f"move.{unit.order}", f"{unit.name} {done}, and so cannot charge.")
    if target and not battle.layout.within(unit.id, target.id, DECLARING_RANGE):
        return refusal("ruling.charge-sequence", f"It is more than 12″ to {target.name}.")
    return None


def roll_needed(battle: Battle, unit: Unit, target: Unit) -> float:
    """The least total of 2D6 that gets there by a legal path; infinite if none does."""
    bonus = stats.charge_bonus(battle, unit).value
    contact = _charger(battle, unit, "charge", 12 + bonus, target).contact
    return inf if contact is None else max(2, ceil(contact.length - SLACK) - bonus)


def _charger(battle: Battle, unit: Unit, kind: str, allowance: float, target: Unit) -> Charging:
    mover = moving.mover(battle, unit, kind, max(0, allowance), target.id)
    assert isinstance(mover, Charging)
    return mover


def _charge(battle: Battle, unit: Unit, target: Unit) -> Flow[None]:
    unit.acted, title = True, f"{unit.name} declared a charge on {target.name}"
    about: dict[str, Any] = {"unit": unit.id, "target": target.id}
    battle.note("declared", "ruling.charge-sequence", unit.seat, title, "", dice=None, **about)
    yield from shooting.overwatch(battle, target, unit)
    if unit.place is not Place.TABLE or target.place is not Place.TABLE:
        return
    need, bonus = roll_needed(battle, unit, target), stats.charge_bonus(battle, unit)
    needing = "with no way through" if need == inf else f"needing {need}"
    faces = yield from battle.roll(unit.seat, _RULE, f"{unit.name}: charge, {needing}", 2)
    mover = _charger(battle, unit, "charge", sum(faces) + bonus.value, target)
    home = sum(faces) >= need and bool(mover.proposals)
    outcome = "The charge gets there." if home else "Nobody moves."
    note = f"{sum(faces)}, {needing}{f' ({bonus.working})' if bonus.effects else ''}. {outcome}"
    dice, title = Dice(D6.name, faces, (home, home)), f"{unit.name}: charge roll"
    battle.note("charge-roll", _RULE, unit.seat, title, note, dice=dice, home=home, **about)
    if not home:
        return
    prompt = f"Move {unit.name} up to {inches(mover.move.allowance)} into {target.name}."
    yield from moving.ask_where(battle, mover, _RULE, prompt)
    unit.charged = True
    battle.credit(unit.seat, "charge", unit)
    yield from _defenders_close(battle, target, unit)
    yield from _moment_of_courage(battle, target, unit)


def _defenders_close(battle: Battle, unit: Unit, charger: Unit) -> Flow[None]:
    mover = moving.mover(battle, unit, "close", SHORT_MOVE, charger.id)
    assert isinstance(mover, Closing)
    if not unit.routed and not mover.complete:
        stuck = not mover.proposals
        prompt = f"{unit.name} must close with {charger.name}, by up to 3″."
        prompt += f" {moving.NO_NEARER}" * stuck
        yield from moving.ask_where(battle, mover, mover.rule, prompt, "Stay put" * stuck)


def _moment_of_courage(battle: Battle, charged: Unit, charger: Unit) -> Flow[None]:
    rule, layout = "charge.moment-of-courage", battle.layout
    warlords = [
        each
        for each in battle.on_table(charged.seat)
        if battle.has(each, WARLORD) and layout.within(each.id, charged.id, SHORT_MOVE)
    ]

    def joiner(warlord: Unit) -> Charging:
        return _charger(battle, warlord, "courage", SHORT_MOVE, charger)

    while able := [e for e in warlords if not (e.routed or battle.foes(e)) and joiner(e).proposals]:
        choices = {each.id: f"{each.name}: join the fight" for each in able}
        prompt = f"Moment of Courage: a warlord may move 3″ to fight {charger.name}."
        picked = yield from battle.pick(
            *(charged.seat, "courage", rule, prompt, choices),
            decline="Stay out of it",
            window=True,
            target=charger.id,
        )
        if not picked:
            return
        warlord = battle.unit[picked]
        prompt = f"Move {warlord.name} up to 3″ into {charger.name}."
        yield from moving.ask_where(battle, joiner(warlord), rule, prompt)
