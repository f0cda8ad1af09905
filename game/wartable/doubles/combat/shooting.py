"""The Shooting phase, and shots that are fired outside it."""

from collections.abc import Iterator

from wartable.doubles import teamwork, turns
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.combat import aiming, attacks, proposals
from wartable.doubles.combat.reach import Reach, Reason
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import actions
from wartable.doubles.options import Act, Attack, Use
from wartable.doubles.powers import effects, windows
from wartable.doubles.powers.boons import Stat
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import Phase, Place, Unit
from wartable.engine.clerk import Pick
from wartable.engine.options import Option
from wartable.engine.requests import Flow

_RULE = "shooting.eligible"


def shooting_phase(battle: Battle) -> Flow[Phase]:
    """A `Pick` of a unit is legal too: it is chosen to shoot, and is asked for targets after."""
    team = battle.state.turn

    def offer(seat: int) -> Iterator[Option]:
        for unit in battle.units(team):
            yield from open_to(battle, unit) if unit.seat == seat else ()
        yield from actions.open_to(battle, seat)
        yield from windows.open_to(battle, seat)

    def check(seat: int, answer: Option) -> None:
        if isinstance(answer, Act):
            actions.check(battle, seat, answer)
            return
        if isinstance(answer, Use):
            raise refusal(*windows.why_not(battle, seat, answer))
        if not isinstance(answer, Attack | Pick):
            raise refusal(_RULE, "Choose a unit to shoot or to start an action.")
        unit = battle.named(answer.what if isinstance(answer, Pick) else answer.unit, seat, _RULE)
        if barred := why_not(battle, unit):
            raise refusal(*barred)
        if isinstance(answer, Attack):
            aiming.read(Reach(battle, unit), answer.aims)

    prompt = "Choose a unit to shoot, or to start an action."
    answer = yield from teamwork.next_choice(
        battle, team, "shoot", _RULE, prompt, offer, check, lambda _: "End my shooting"
    )
    if answer is None:
        return turns.end(battle, Phase.SHOOTING)
    if isinstance(answer, Act):
        actions.start(battle, answer)
    elif isinstance(answer, Use):
        yield from windows.take(battle, battle.teams[team].lead, answer)
    elif isinstance(answer, Pick):
        yield from _take_turn(battle, battle.unit[answer.what], None)
    else:
        assert isinstance(answer, Attack)
        yield from _take_turn(battle, battle.unit[answer.unit], answer)
    return Phase.SHOOTING


def open_to(battle: Battle, unit: Unit) -> list[Attack]:
    return [] if why_not(battle, unit) else proposals.offered(Reach(battle, unit))


def why_not(battle: Battle, unit: Unit, snap: bool = False) -> Reason | None:
    """Why it is not eligible to shoot, whatever its weapons and targets."""
    name, did = unit.name, unit.did
    if unit.place is not Place.TABLE:
        return "core.off-battlefield", f"{name} is not on the table."
    if "no-shooting" in did:
        why = "has started an action" if "action" in did else "cannot shoot in this turn"
        return _RULE, f"{name} {why}."
    engaged = survey(battle).engaged(unit)
    if snap:
        return ("shooting.snap", f"{name} is engaged.") if engaged else None
    if "shoot" in did:
        return _RULE, f"{name} has already shot."
    if "fall-back" in did and not effects.on(battle, unit, Stat.SHOOT_AFTER_FALL_BACK):
        return _RULE, f"{name} has fallen back."
    if engaged and Reach(battle, unit).hurried:
        return "shooting.close-quarters", f"{name} has advanced, and is engaged."
    return None


def can_shoot(battle: Battle, unit: Unit, snap: bool = False, only: Unit | None = None) -> bool:
    """Whether it is eligible, and has a target."""
    if why_not(battle, unit, snap):
        return False
    reach = Reach(battle, unit, snap=snap, only=only)
    return any(reach.arms(each) for each in ([only] if only else battle.units(1 - unit.team)))


def shoot(
    battle: Battle, unit: Unit, *, snap: bool = False, safe: bool = False, only: Unit | None = None
) -> Flow[bool]:
    """Out of its turn; whether it had a target. `unit` and `safe` are as for `attacks.make`."""
    if arms := (yield from proposals.declared(Reach(battle, unit, snap=snap, only=only))):
        yield from attacks.make(battle, unit, arms, safe=safe)
    return bool(arms)


def _take_turn(battle: Battle, unit: Unit, plan: Attack | None) -> Flow[None]:
    arms = yield from attacks.chosen(battle, unit, plan, melee=False)
    unit.acted, unit.did = True, (*unit.did, "shoot")
    for passenger in battle.passengers(unit) if Reach(battle, unit).deck else ():
        passenger.did += ("no-shooting",)
    if arms:
        yield from attacks.make(battle, unit, arms)
    else:
        yield from windows.fire(battle, Moment(When.ATTACKED, unit, (), "ranged"))
