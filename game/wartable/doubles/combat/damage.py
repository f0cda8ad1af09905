"""Losing and regaining wounds, and the one place where models die."""

from collections.abc import Iterable

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.combat import casualties, dice
from wartable.doubles.combat.ledger import Ledger
from wartable.doubles.combat.terms import Test
from wartable.doubles.forces import Amount
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import hooks
from wartable.doubles.moves import transports, upkeep
from wartable.doubles.powers import effects, windows
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.powers.terms import Striking
from wartable.doubles.state import Model, Place, Unit
from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.geometry.massed.bases import SLACK, Bases, least_gaps

DEMISE_RANGE = 6
HAZARD_NEED = 3


def mortal_wounds(
    battle: Battle,
    unit: Unit,
    count: int,
    rule: str,
    source: str,
    by: Unit | None = None,
    *,
    how: str = "",
) -> Flow[None]:
    """One at a time, so they spill. `source` is their cause in words, and `by` its unit."""
    if count <= 0 or not unit.models:
        return
    title = f"{unit.name} suffered {counted(count, 'mortal wound')}"
    battle.note("mortal-wounds", rule, unit.seat, title, source, unit=unit.id, count=count)
    ledger = Ledger(battle, unit, battle.dying)
    tough = any(shrug(battle, unit, each) for each in {e.squad: e for e in unit.models}.values())
    doomed = not tough and count >= sum(map(ledger.left, ledger.models))
    while count and ledger.standing():
        victim = yield from ledger.mortal_victim(count, doomed=doomed)
        taken = min(count, ledger.left(victim))
        count -= taken
        yield from suffer(ledger, victim, taken, shrug(battle, unit, victim))
    yield from settle(ledger, by, how)


def hazard(
    battle: Battle, unit: Unit, count: int, modifier: int = 0, *, rule: str = "attack.hazard"
) -> Flow[int]:
    """How many of the rolls failed."""
    if count <= 0 or not unit.models:
        return 0
    test, title = Test(max(1, HAZARD_NEED - modifier)), f"{unit.name} rolled for hazards"
    faces = yield from dice.tested(battle, unit, "hazard", rule, title, test, count)
    failed = sum([face < test.need for face in faces])
    each = hazard_wounds(battle, unit)
    why = f"{counted(failed, 'hazard roll')} failed."
    yield from mortal_wounds(battle, unit, failed * each, "attack.hazard", why, how="hazard")
    return failed


def hazard_wounds(battle: Battle, unit: Unit) -> int:
    """For each roll that fails."""
    return 3 if keywords.all_have(battle, unit, "monster/vehicle") else 1


def shrug(battle: Battle, unit: Unit, model: Model, attack: Striking | None = None) -> int:
    """What its Feel No Pain needs, or 0."""
    trait = effects.trait(battle, unit, "feel-no-pain", model=model, attack=attack)
    return trait.value.plus if trait else 0


def suffer(ledger: Ledger, model: Model, wounds: int, feel_no_pain: int) -> Flow[int]:
    """The wounds that one model does lose."""
    if feel_no_pain:
        battle, unit = ledger.battle, ledger.unit
        rule, title = "attack.feel-no-pain", f"{battle.kind(unit, model).name}: Feel No Pain"
        faces = yield from dice.tested(
            battle, unit, "feel-no-pain", rule, title, Test(feel_no_pain), wounds, final=True
        )
        wounds = sum([face < feel_no_pain for face in faces])
    return ledger.chalk(model, wounds)


def settle(ledger: Ledger, by: Unit | None, how: str) -> Flow[None]:
    """What was chalked up is done. `how` is ranged, melee, hazard or nothing."""
    battle, unit = ledger.battle, ledger.unit
    if not ledger.lost or not (lost := (yield from casualties.chosen(ledger, by))):
        return
    left = {e.id: _wounds(battle, unit, e) - e.damage - lost.get(e.id, 0) for e in unit.models}
    unit.models = tuple(
        each._replace(damage=each.damage + lost[each.id])
        if each.id in lost and left[each.id] > 0
        else each
        for each in unit.models
    )
    slain = [each for each in unit.models if left[each.id] <= 0]
    hurt = [each for each in unit.models if each.id in lost and left[each.id] > 0]
    notes = [f"{battle.kind(unit, e).name}: {counted(left[e.id], 'wound')} left." for e in hurt]
    notes += [f"{ledger.wasted} damage was wasted, since it does not spill."] * bool(ledger.wasted)
    rule = "attack.no-spill" if ledger.wasted else "attack.allocation"
    _log_losses(battle, unit, rule, slain, hurt, " ".join(notes))
    yield from _remove(battle, unit, slain, by, how, triggers=True)


def remove_models(
    battle: Battle,
    unit: Unit,
    models: Iterable[Model],
    rule: str,
    *,
    by: Unit | None = None,
    triggers: bool = True,
    note: str = "",
) -> Flow[None]:
    """They are destroyed outright. Without `triggers`, only the mission hears of it."""
    named = {each.id: each for each in models}
    if slain := [each for each in unit.models if each.id in named]:
        _log_losses(battle, unit, rule, slain, [], note)
        yield from _remove(battle, unit, slain, by, "", triggers=triggers)


def destroy(
    battle: Battle, unit: Unit, rule: str, *, by: Unit | None = None, triggers: bool = True
) -> Flow[None]:
    yield from remove_models(battle, unit, unit.models, rule, by=by, triggers=triggers)


def heal(
    battle: Battle, unit: Unit, count: int, rule: str, source: str, revive: bool = False
) -> Flow[int]:
    """The wounds regained. With `revive`, a whole unit gets a model back, but no CHARACTER."""
    regained = returned = 0
    while regained < count and unit.models:
        if hurt := [each for each in unit.models if each.damage]:
            needs = sum(each.damage for each in hurt)
            hurt = hurt[:1] if needs <= count - regained else hurt
            model = yield from _which(battle, unit, hurt, rule, "regains a wound")
            mended = model._replace(damage=model.damage - 1)
            unit.models = tuple(mended if each.id == model.id else each for each in unit.models)
        else:
            kinds = {(e.squad, e.kind, e.spent): e for e in unit.fallen if revive}.values()
            if not (dead := [each for each in kinds if not battle.kind(unit, each).character]):
                break
            dead.sort(key=lambda each: battle.kind(unit, each).count)
            model = yield from _which(battle, unit, dead, rule, "returns")
            weak = model._replace(damage=_wounds(battle, unit, model) - 1)
            if not (yield from upkeep.return_model(battle, unit, weak)):
                break
            returned += 1
        regained += 1
    if regained:
        title = f"{source}: {unit.name} regained {counted(regained, 'wound')}"
        note = f"{counted(returned, 'model')} returned." * bool(returned)
        battle.note("healed", rule, unit.seat, title, note, unit=unit.id, count=regained)
    return regained


def _which(battle: Battle, unit: Unit, models: list[Model], rule: str, does: str) -> Flow[Model]:
    if len(models) == 1:
        return models[0]
    names = {str(each.id): f"{battle.kind(unit, each).name} {each.id + 1}" for each in models}
    prompt = f"{unit.name}: choose the model that {does}."
    picked = yield from battle.pick(unit.seat, "heal", rule, prompt, names, unit=unit.id)
    return next(each for each in models if str(each.id) == picked)


def _wounds(battle: Battle, unit: Unit, model: Model) -> int:
    return battle.kind(unit, model).stats.wounds


def _log_losses(
    battle: Battle, unit: Unit, rule: str, slain: list[Model], hurt: list[Model], note: str
) -> None:
    fate = f"lost {counted(len(slain), 'model')}" if slain else "took damage"
    battle.note(
        *("casualties", rule, unit.seat, f"{unit.name} {fate}", note),
        unit=unit.id,
        slain=tuple([(each.id, *each.at) for each in slain if unit.place is Place.TABLE]),
        hurt=(hurt[0].id, hurt[0].damage) if hurt else (),
    )


def _remove(
    battle: Battle, unit: Unit, slain: list[Model], by: Unit | None, how: str, *, triggers: bool
) -> Flow[None]:
    killers = (by,) if by else ()
    if slain and triggers:
        earlier = battle.dying
        battle.dying |= {(unit.id, each.id) for each in slain}
        yield from windows.fire(battle, Moment(When.SLAIN, unit, killers, how, tuple(slain)))
        battle.dying = earlier
    ids, on_table = {each.id for each in slain}, unit.place is Place.TABLE
    if not (slain := [each for each in unit.models if each.id in ids]):
        return
    blasts = _demises(battle, unit, slain) if triggers and on_table else []
    unit.models = tuple([each for each in unit.models if each.id not in ids])
    unit.fallen += tuple([each._replace(damage=0) for each in slain])
    hooks.slain(battle, unit, slain)
    if last := not unit.models:
        unit.place, unit.transport, unit.shocked = Place.DESTROYED, "", False
        title = f"Destroyed: {unit.name}"
        battle.note("destroyed", "core.destroyed", unit.seat, title, unit=unit.id, how=how)
        hooks.destroyed(battle, unit, by and battle.unit[by.id])
        if on_table and battle.passengers(unit):
            yield from transports.emergency_disembark(battle, unit)
        for passenger in battle.passengers(unit):
            yield from destroy(battle, passenger, "core.destroyed", triggers=triggers)
    for base, amount in blasts:
        yield from _explode(battle, unit, base, amount)
    if last and triggers:
        yield from windows.fire(battle, Moment(When.DESTROYED, unit, killers, how))


def _demises(battle: Battle, unit: Unit, slain: list[Model]) -> list[tuple[Bases, Amount]]:
    found = []
    for model in slain:
        if trait := effects.trait(battle, unit, "deadly-demise", model=model):
            found.append((survey(battle).of(unit)[[unit.models.index(model)]], trait.value))
    return found


def _explode(battle: Battle, unit: Unit, base: Bases, amount: Amount) -> Flow[None]:
    """A random number of wounds is rolled for each unit."""
    rule, title, ground = "attack.deadly-demise", f"{unit.name}: Deadly Demise", survey(battle)
    near = [e for e in battle.units() if least_gaps(base, ground.of(e))[0] <= DEMISE_RANGE + SLACK]
    if not near:
        return
    (face,) = yield from dice.tested(battle, unit, "demise", rule, title, Test(6), 1, final=True)
    for victim in near if face == 6 else ():
        if victim.models:
            why = f"{title}, on {victim.name}"
            count = yield from dice.summed(battle, unit, "amount", rule, why, [amount])
            by = unit if victim.team != unit.team else None
            yield from mortal_wounds(battle, victim, count, rule, f"{title}.", by)
