"""The Shooting phase, and overwatch."""

from wartable.engine.options import Done, Option, Pass
from wartable.engine.requests import Flow
from wartable.errors import IllegalChoice
from wartable.fantasy import attacks, casualties
from wartable.fantasy.battle import Battle
from wartable.fantasy.declaring import attacks_open, check_aims
from wartable.fantasy.options import Attack
from wartable.fantasy.pools import pools_for, weapons_of
from wartable.fantasy.state import Phase, Unit
from wartable.fantasy.words import only_flees, refusal

_END = Done(label="End the Shooting phase")
_HOLD_FIRE = Pass(label="Hold fire")
_RULE = "shooting.valid-target"


def shooting_phase(battle: Battle) -> Flow[Phase]:
    """One unit's shooting."""
    seat = battle.state.turn
    able = [each for each in battle.on_table(seat) if not why_not(battle, each)]
    enemies = battle.on_table(1 - seat)
    shots = [shot for unit in able for shot in attacks_open(battle, unit, "ranged", enemies)]
    prompt = "Choose a unit to shoot, and its target."

    def check(answer: Option) -> None:
        if not isinstance(answer, Attack):
            raise refusal(_RULE, prompt)
        unit = battle.named(answer.unit, seat, _RULE)
        if reason := why_not(battle, unit):
            raise reason
        check_aims(battle, unit, "ranged", answer.aims)

    answer = yield battle.ask(
        seat, "shoot", _RULE, prompt, lambda: [*shots, _END], check=check, free=bool(shots)
    )
    if isinstance(answer, Attack):
        battle.unit[answer.unit].acted = True
        yield from _fire(battle, answer)
        return Phase.SHOOTING
    for unit in battle.on_table(seat):
        unit.forfeits_shooting = False
    return battle.begin(Phase.CHARGE)


def why_not(battle: Battle, unit: Unit) -> IllegalChoice | None:
    """Why it may not shoot in its own Shooting phase, whatever the target."""
    if unit.acted:
        return refusal("attack.split", f"{unit.name} already shot in this phase.")
    if unit.order in ("advance", "retreat"):
        done = "advanced" if unit.order == "advance" else "retreated"
        return refusal(f"move.{unit.order}", f"{unit.name} {done}, and so cannot shoot.")
    if unit.forfeits_shooting:
        return refusal("charge.overwatch-cost", f"{unit.name} gave up this phase to overwatch.")
    return _barred(battle, unit)


def overwatch_open(battle: Battle, unit: Unit, charger: Unit) -> list[Option]:
    if unit.shot or _barred(battle, unit):
        return []
    return attacks_open(battle, unit, "ranged", [charger])


def overwatch(battle: Battle, unit: Unit, charger: Unit) -> Flow[None]:
    if not (shots := overwatch_open(battle, unit, charger)):
        return
    rule = "charge.overwatch"
    prompt = f"{unit.name} may shoot {charger.name}, giving up the next Shooting phase."

    def check(answer: Option) -> None:
        at_charger = isinstance(answer, Attack) and all(e.target == charger.id for e in answer.aims)
        if not (at_charger and isinstance(answer, Attack) and answer.unit == unit.id):
            raise refusal(rule, prompt)
        check_aims(battle, unit, "ranged", answer.aims)

    answer = yield battle.ask(
        *(unit.seat, "overwatch", rule, prompt, lambda: [*shots, _HOLD_FIRE]),
        check=check,
        free=True,
        decline=_HOLD_FIRE,
        window=True,
        about={"unit": unit.id, "target": charger.id},
    )
    if isinstance(answer, Attack):
        unit.forfeits_shooting = True
        battle.note("overwatch", rule, unit.seat, f"{unit.name} fired overwatch", unit=unit.id)
        yield from _fire(battle, answer)


def _barred(battle: Battle, unit: Unit) -> IllegalChoice | None:
    if not weapons_of(battle, unit, "ranged"):
        return refusal("weapon.kinds", f"No model of {unit.name} has a ranged weapon.")
    if unit.routed:
        return only_flees(unit.name)
    if battle.foes(unit):
        return refusal("shooting.not-engaged", f"{unit.name} cannot shoot while in combat.")
    if unit.struck_back:
        return refusal("attack.struck-back", f"{unit.name} struck back in this round.")
    return None


def _fire(battle: Battle, attack: Attack) -> Flow[None]:
    unit = battle.unit[attack.unit]
    unit.shot = True
    blows = yield from attacks.strike(battle, pools_for(battle, unit, attack.aims))
    yield from casualties.suffer(battle, blows)
