"""The small pieces that abilities are written with."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import inf

from wartable.doubles import keywords
from wartable.doubles.combat import damage
from wartable.doubles.forces import Amount, Trait
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import control
from wartable.doubles.options import Use
from wartable.doubles.powers import effects, records
from wartable.doubles.powers.boons import Boon, Change, Stat, Until
from wartable.doubles.powers.moments import When
from wartable.doubles.powers.terms import At, Cue, Offer, Passive, Reach, Trigger, Usable
from wartable.doubles.state import Model, Place, Unit
from wartable.engine.dice import D3, D6
from wartable.engine.events import Dice
from wartable.engine.requests import Flow, Interlude
from wartable.geometry.plane import Point

Offers = Callable[[Cue], Iterable[Offer]]
ANY, ONES = 6, 1
STATUS = Change(Stat.STATUS)

COMMAND_START = At(When.PHASE_START, ("command",), own_turn=True)
COMMAND_STEP = At(When.COMMAND_ABILITIES, own_turn=True)
COMMAND_END = At(When.PHASE_END, ("command",), own_turn=True)
FIGHT_START = At(When.PHASE_START, ("fight",))
TO_SHOOT = At(When.CHOSEN, ("shoot",), own_turn=True)
TO_FIGHT = At(When.CHOSEN, ("fight",))


def change(stat: Stat, amount: int = 1, *when: str) -> Change:
    return Change(stat, amount, when)


def weapons(name: str, value: int = 0, *when: str) -> Change:
    return Change(Stat.WEAPON_TRAIT, 1, when, Trait(name, Amount(value)))


def core(name: str, value: int = 0, *when: str) -> Change:
    return Change(Stat.UNIT_TRAIT, 1, when, Trait(name, Amount(value)))


def for_unit(*changes: Change) -> Passive:
    return Passive(changes, Reach.UNIT)


def for_model(*changes: Change) -> Passive:
    return Passive(changes, Reach.MODEL)


def for_army(*changes: Change) -> Passive:
    return Passive(changes, Reach.FRIENDS)


def objective_rerolls(*when: str) -> Passive:
    """Wound rolls of 1, or any against a unit in range of an objective."""
    every = change(Stat.REROLL_WOUND, ANY, *when, "target-on-objective")
    return for_unit(every, change(Stat.REROLL_WOUND, ONES, *when))


def give(cue: Cue, unit: Unit, until: Until, *changes: Change, detail: str = "") -> None:
    """With no changes, it is only a record."""
    effects.grant(cue.battle, Boon(cue.ability, cue.seat, unit.id, until, changes, detail))


def giving(until: Until, *changes: Change) -> Callable[[Cue, Offer], Interlude]:
    def act(cue: Cue, offer: Offer) -> Interlude:
        give(cue, target(offer), until, *changes)
        return ()

    return act


def target(offer: Offer) -> Unit:
    assert offer.unit
    return offer.unit


def friends(cue: Cue, wanted: str) -> list[Unit]:
    return [each for each in cue.friends() if keywords.has(cue.battle, each, wanted)]


def is_friend(cue: Cue, unit: Unit, wanted: str) -> bool:
    living = bool(cue.battle.unit[unit.id].models)
    return unit.seat in cue.seats and living and keywords.has(cue.battle, unit, wanted)


def the_subject(wanted: str) -> Offers:
    """The unit that the moment is about, if it is a friend with these keywords."""
    return lambda cue: [Offer(cue.subject)] * is_friend(cue, cue.subject, wanted)


def the_targets(cue: Cue, wanted: str) -> list[Unit]:
    return [each for each in cue.moment.others if is_friend(cue, each, wanted)]


def reaches(cue: Cue, other: Unit, inches: float) -> bool:
    """Measured from the models that have the ability. Their own unit is always in range."""
    gaps = zip(cue.bearer.models, survey(cue.battle).model_gaps(cue.bearer, other), strict=False)
    nearest = min([gap for model, gap in gaps if model.squad == cue.squad], default=inf)
    return other is cue.bearer or bool(nearest <= inches + 1e-6)


def only(model: Model) -> str:
    """The condition that keeps a boon to one model."""
    return f"model:{model.id}"


def tell(cue: Cue, title: str, note: str = "", unit: Unit | None = None) -> None:
    rule, id_ = effects.rule_of(cue.ability), unit.id if unit else ""
    heading = f"{cue.name}: {title}"
    cue.battle.note("ability", rule, cue.decider, heading, note, ability=cue.ability, unit=id_)


def roll(
    cue: Cue, unit: Unit, purpose: str, count: int = 1, need: int = 0, sides: int = 6
) -> Flow[tuple[int, ...]]:
    """Rolled for a unit, and logged."""
    battle, die = cue.battle, D3 if sides == 3 else D6
    rule, title = effects.rule_of(cue.ability), f"{cue.name}: {purpose}"
    faces = yield from battle.roll(
        unit.seat, rule, title + f", on {need}+" * bool(need), count, die
    )
    good, expected = tuple(each >= need for each in faces if need), count * (7 - need) / 6
    note = f"{sum(good)} of {count} on {need}+; {round(expected, 1):g} expected." if need else ""
    dice = Dice(die.name, faces, good)
    battle.note("ability-roll", rule, unit.seat, title, note, dice=dice, unit=unit.id, need=need)
    return faces


def must_choose(cue: Cue, prompt: str, offers: list[Offer]) -> Flow[Offer]:
    """A decision of kind "ability", which cannot be declined."""
    options = {
        Use(cue.ability, target(e).id, e.detail, label=e.words or target(e).name): e for e in offers
    }
    rule = effects.rule_of(cue.ability)
    about = {"abilities": (cue.ability,), "unit": cue.unit.id if cue.unit else ""}
    answer = yield cue.battle.ask(
        cue.decider, "ability", rule, f"{cue.name}: {prompt}", lambda: list(options), about=about
    )
    return options[answer]


def secure(cue: Cue) -> Interlude:
    for objective in control.controlled_by(cue.battle, cue.bearer):
        control.secure(cue.battle, objective, cue.team)
    return ()


def rallies(wanted: str) -> Usable:
    """Once a battle, as any phase starts, a friend within 12" stops being battle-shocked."""

    def offers(cue: Cue) -> list[Offer]:
        shocked = [e for e in cue.battle.state.units if e.shocked and is_friend(cue, e, wanted)]
        return [Offer(e, words=f"rally {e.name}") for e in shocked if reaches(cue, e, 12)]

    def act(cue: Cue, offer: Offer) -> Interlude:
        target(offer).shocked = False
        return ()

    return Usable(At(When.PHASE_START), offers, act, Until.BATTLE)


def wound(cue: Cue, unit: Unit, count: int, by: Unit | None = None) -> Flow[None]:
    """With mortal wounds."""
    if count and unit.models:
        rule = effects.rule_of(cue.ability)
        yield from damage.mortal_wounds(cue.battle, unit, count, rule, cue.name, by=by)


def owe_last_acts(cue: Cue, unit: Unit, slain: Iterable[Model]) -> None:
    for model in slain:
        give(cue, unit, Until.PHASE, detail=only(model))


def owed_last_acts(cue: Cue, unit: Unit) -> Unit | None:
    """The slain models that have yet to strike, as a unit that is not in the state.

    Those that are slain by another model's last attacks wait until that model has been removed.
    """
    if len(cue.battle.dying) > len(cue.moment.models):
        return None
    owed = {each.detail: each for each in records.find(cue.battle, cue.ability, unit)}
    slain = tuple(each for each in (*unit.models, *unit.fallen) if only(each) in owed)
    if not slain:
        return None
    records.drop(cue.battle, [owed[only(each)] for each in slain])
    return replace(unit, models=slain, place=Place.TABLE)


def point(text: str) -> Point | None:
    """From "x,y"."""
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        return None
    return Point(x, y)


SECURES = Trigger(COMMAND_END, secure)
DISCOUNT = for_unit(change(Stat.DISCOUNT))
FALLS_BACK_FREELY = change(Stat.SHOOT_AFTER_FALL_BACK), change(Stat.CHARGE_AFTER_FALL_BACK)
