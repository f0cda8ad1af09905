"""The Fight step: who may fight, in what order, and one unit's fight."""

from collections.abc import Sequence

from wartable.doubles import teamwork
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.combat import aiming, attacks, proposals
from wartable.doubles.combat.reach import Reach
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import piling
from wartable.doubles.options import Attack, Use
from wartable.doubles.powers import effects, windows
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import TEAMS, Phase, Place, Unit
from wartable.engine.clerk import Pick
from wartable.engine.options import Option
from wartable.engine.requests import Flow

ENGAGED = "engaged"
"""In `Unit.did`: it was engaged as the Fight step began."""
STRIKING_DISTANCE = 5
_RULE = "fight.order"


def fight_step(battle: Battle) -> Flow[Phase]:
    state = battle.state
    if not any("fight" in each.did or ENGAGED in each.did for each in state.units):
        state.picking = state.turn
        for unit in filter(survey(battle).engaged, battle.units()):
            unit.did += (ENGAGED,)
    if not (units := due(battle)):
        return teamwork.begin(battle, Phase.CONSOLIDATE)
    team = units[0].team
    waiting = any(eligible(battle, each) for each in battle.units(state.picking))
    if waiting and _passes(battle, state.picking):
        title = f"{battle.teams[state.picking].name} passed"
        note = f"None of their units that could fight is within {STRIKING_DISTANCE}″ of an enemy."
        battle.note("pass", "fight.pass", battle.captain(state.picking), title, note)
    if (yield from _pick_and_fight(battle, units)):
        state.picking = 1 - team
    return Phase.FIGHT


def eligible(battle: Battle, unit: Unit) -> bool:
    """Whether it has a fight still to make."""
    if unit.place is not Place.TABLE or "fight" in unit.did:
        return False
    return "charge" in unit.did or ENGAGED in unit.did or survey(battle).engaged(unit)


def fights_first(battle: Battle, unit: Unit) -> bool:
    return "charge" in unit.did or bool(effects.trait(battle, unit, "fights-first"))


def due(battle: Battle) -> list[Unit]:
    """The units, all of one team, from which the next to fight is picked."""
    if (urgent := effects.next_to_fight(battle)) and eligible(battle, urgent):
        return [urgent]
    teams = [each for each in TEAMS if not _passes(battle, each)]
    ready = [each for each in battle.units() if each.team in teams and eligible(battle, each)]
    ready = [each for each in ready if fights_first(battle, each)] or ready
    return [each for each in ready if each.team == battle.state.picking] or ready


def may_overrun(battle: Battle, unit: Unit) -> bool:
    return ENGAGED not in unit.did or not survey(battle).engaged(unit)


def open_to(battle: Battle, unit: Unit) -> list[Option]:
    """A `Pick` of the unit has it overrun if it may, and then choose its targets."""
    found: list[Option] = [*proposals.offered(Reach(battle, unit, melee=True))]
    if may_overrun(battle, unit) and _is_near(battle, unit):
        found.append(Pick(unit.id, label=f"{unit.name}: overrun, then fight"))
    return found or [Pick(unit.id, label=f"{unit.name}: nothing to fight")]


def fight(battle: Battle, unit: Unit, plan: Attack | None = None) -> Flow[None]:
    """With no plan, it may overrun before it chooses its targets."""
    unit.did += ("fight",)
    unit.acted |= battle.state.phase is Phase.FIGHT
    if not plan and may_overrun(battle, unit) and _is_near(battle, unit):
        yield from piling.overrun(battle, unit)
    if arms := (yield from attacks.chosen(battle, unit, plan, melee=True)):
        yield from attacks.make(battle, unit, arms)
    else:
        title = f"{unit.name} had nothing to fight"
        battle.note("attack", "fight.eligible", unit.seat, title, unit=unit.id, targets=())
        yield from windows.fire(battle, Moment(When.ATTACKED, unit, (), "melee"))


def strike(battle: Battle, unit: Unit) -> Flow[bool]:
    """Out of its turn; whether it had a target. `unit` may be just the slain models of one."""
    if arms := (yield from proposals.declared(Reach(battle, unit, melee=True))):
        yield from attacks.make(battle, unit, arms, safe=unit is not battle.unit[unit.id])
    return bool(arms)


def _passes(battle: Battle, team: int) -> bool:
    """A team with nothing in striking distance can only gain by waiting, so it is not asked."""
    return not any(eligible(battle, each) and _is_near(battle, each) for each in battle.units(team))


def _is_near(battle: Battle, unit: Unit) -> bool:
    return bool(survey(battle).enemies_within(unit, STRIKING_DISTANCE))


def _pick_and_fight(battle: Battle, units: Sequence[Unit]) -> Flow[bool]:
    """Whether a unit fought, rather than an ability being used."""
    team = units[0].team

    def offer(seat: int) -> list[Option]:
        own = [each for each in units if each.seat == seat and eligible(battle, each)]
        fights = [each for unit in own for each in open_to(battle, unit)]
        return [*fights, *windows.open_to(battle, seat)] if fights else []

    def check(seat: int, answer: Option) -> None:
        if isinstance(answer, Use):
            raise refusal(*windows.why_not(battle, seat, answer))
        if not isinstance(answer, Attack | Pick):
            raise refusal(_RULE, "Choose a unit to fight.")
        unit = battle.named(answer.what if isinstance(answer, Pick) else answer.unit, seat, _RULE)
        if not eligible(battle, unit):
            why = "has fought" if "fight" in unit.did else "is not engaged, and did not charge"
            raise refusal("fight.eligible", f"{unit.name} {why}.")
        if unit not in units:
            raise refusal(_RULE, f"{units[0].name} must fight before {unit.name}.")
        if isinstance(answer, Attack):
            aiming.read(Reach(battle, unit, melee=True), answer.aims)

    first = all(fights_first(battle, each) for each in units)
    prompt = f"Choose a unit {'with Fights First ' * first}to fight."
    answer = yield from teamwork.next_choice(
        battle, team, "fight", _RULE, prompt, offer, check, lambda _: ""
    )
    if isinstance(answer, Use):
        yield from windows.take(battle, battle.teams[team].lead, answer)
    elif isinstance(answer, Pick):
        yield from fight(battle, battle.unit[answer.what], None)
    elif isinstance(answer, Attack):
        yield from fight(battle, battle.unit[answer.unit], answer)
    return isinstance(answer, Attack | Pick)
