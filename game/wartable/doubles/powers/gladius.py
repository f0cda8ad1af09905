"""The Gladius Task Force: Combat Doctrines, with its stratagems and enhancements."""

from collections.abc import Iterator

from wartable.doubles import keywords
from wartable.doubles.combat import fighting
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import moving
from wartable.doubles.powers import effects, records
from wartable.doubles.powers.astartes import ASTARTES
from wartable.doubles.powers.boons import Boon, Stat, Until
from wartable.doubles.powers.moments import When
from wartable.doubles.powers.phrases import (
    ANY,
    COMMAND_START,
    COMMAND_STEP,
    FALLS_BACK_FREELY,
    STATUS,
    TO_FIGHT,
    TO_SHOOT,
    change,
    core,
    for_model,
    for_unit,
    friends,
    giving,
    is_friend,
    owe_last_acts,
    owed_last_acts,
    roll,
    target,
    the_subject,
    the_targets,
    weapons,
)
from wartable.doubles.powers.terms import At, Cue, Offer, Part, Trigger, Usable
from wartable.doubles.state import Unit
from wartable.engine.requests import Flow, Interlude

_RULE = "adeptus-astartes/combat-doctrines"
_DOCTRINES = {
    "devastator": (change(Stat.SHOOT_AFTER_ADVANCE),),
    "tactical": FALLS_BACK_FREELY,
    "assault": (change(Stat.CHARGE_AFTER_ADVANCE),),
}
_DEVASTATOR, _ASSAULT = f"status:{_RULE}=devastator", f"status:{_RULE}=assault"
_CHOSEN = "chosen"


def _astartes(cue: Cue) -> list[Unit]:
    """On the table or off it."""
    return [each for each in cue.battle.state.units if is_friend(cue, each, ASTARTES)]


def _recorded(cue: Cue, detail: str) -> bool:
    found = records.find(cue.battle, _RULE, None, detail)
    return any(not each.unit and each.seat in cue.seats for each in found)


def _record(cue: Cue, until: Until, detail: str) -> None:
    effects.grant(cue.battle, Boon(_RULE, cue.seat, "", until, (), detail))


def _adopt(cue: Cue, unit: Unit, doctrine: str) -> None:
    """A unit follows one doctrine at a time."""
    records.drop(cue.battle, records.find(cue.battle, _RULE, unit))
    changes = _DOCTRINES[doctrine]
    effects.grant(cue.battle, Boon(_RULE, cue.seat, unit.id, Until.NEXT_COMMAND, changes, doctrine))


def _follows(cue: Cue, unit: Unit, doctrine: str) -> bool:
    return bool(records.find(cue.battle, _RULE, unit, doctrine))


def _unused(cue: Cue) -> list[Offer]:
    left = [] if _recorded(cue, _CHOSEN) else [e for e in _DOCTRINES if not _recorded(cue, e)]
    return [Offer(None, each, f"{each.title()} Doctrine") for each in left]


def _declare(cue: Cue, offer: Offer) -> Interlude:
    _record(cue, Until.PHASE, _CHOSEN)
    _record(cue, Until.BATTLE, offer.detail)
    for unit in _astartes(cue):
        _adopt(cue, unit, offer.detail)
    return ()


def _adept(cue: Cue) -> list[Offer]:
    words = f"Tactical Doctrine for {cue.bearer.name} alone"
    return [] if _recorded(cue, _CHOSEN) else [Offer(cue.bearer, "tactical", words)]


def _declare_alone(cue: Cue, offer: Offer) -> Interlude:
    _record(cue, Until.PHASE, _CHOSEN)
    return _adapt(cue, offer)


def _adaptations(cue: Cue) -> Iterator[Offer]:
    for unit in _astartes(cue):
        for doctrine in _DOCTRINES:
            if not _follows(cue, unit, doctrine):
                yield Offer(unit, doctrine, f"{doctrine.title()} Doctrine for {unit.name}")


def _adapt(cue: Cue, offer: Offer) -> Interlude:
    _adopt(cue, target(offer), offer.detail)
    return ()


def _under_fire(cue: Cue) -> list[Offer]:
    phases = "shooting", "fight", "consolidate"
    return [*map(Offer, the_targets(cue, ASTARTES))] if cue.battle.state.phase in phases else []


def _yet_to_fight(cue: Cue) -> list[Offer]:
    return [Offer(each) for each in the_targets(cue, ASTARTES) if "fight" not in each.did]


def _fall_fighting(cue: Cue) -> Interlude:
    unit = cue.subject
    sworn = any(each.changes for each in records.find(cue.battle, cue.ability, unit))
    if sworn and unit.seat in cue.seats and "fight" not in unit.did and cue.moment.detail:
        owe_last_acts(cue, unit, cue.moment.models)
    return ()


def _last_blows(cue: Cue) -> Flow[None]:
    for unit in cue.battle.state.units:
        if unit.seat in cue.seats and (ghost := owed_last_acts(cue, unit)):
            yield from fighting.strike(cue.battle, ghost)


def _approached(cue: Cue) -> Iterator[Offer]:
    battle, ground = cue.battle, survey(cue.battle)
    if cue.subject.team != cue.team and battle.state.phase == "movement":
        for unit in friends(cue, ASTARTES):
            free = ground.within(unit, cue.subject, 8) and not ground.engaged(unit)
            if free and keywords.has(battle, unit, "infantry/mounted"):
                far = "6" if _follows(cue, unit, "tactical") else "D6"
                yield Offer(unit, words=f"{unit.name} moves {far}″")


def _reposition(cue: Cue, offer: Offer) -> Flow[None]:
    unit, rule, far = target(offer), effects.rule_of(cue.ability), 6
    if not _follows(cue, unit, "tactical"):
        (far,) = yield from roll(cue, unit, f"the move of {unit.name}")
    yield from moving.ask_move(cue.battle, unit, "normal", far, rule=rule, source=cue.name)


_OWN: dict[str, tuple[Part, ...]] = {
    "adaptive-strategy": (Usable(COMMAND_STEP, _adaptations, _adapt),),
    "honour-the-chapter": (
        Usable(
            TO_FIGHT,
            the_subject(ASTARTES),
            giving(
                Until.PHASE, weapons("lance", 0, "melee"), change(Stat.AP, 1, "melee", _ASSAULT)
            ),
        ),
    ),
    "storm-of-fire": (
        Usable(
            TO_SHOOT,
            the_subject(ASTARTES),
            giving(
                Until.PHASE,
                weapons("ignores-cover", 0, "ranged"),
                change(Stat.AP, 1, "ranged", _DEVASTATOR),
            ),
        ),
    ),
    "only-in-death-does-duty-end": (
        Usable(At(When.TARGETED, ("melee",)), _yet_to_fight, giving(Until.PHASE, STATUS)),
        Trigger(At(When.SLAIN), _fall_fighting),
        Trigger(At(When.SLAIN), _last_blows),
        Trigger(At(When.ATTACKED), _last_blows),
    ),
    "squad-tactics": (
        Usable(At(When.MOVED, ("normal", "advance", "fall-back"), False), _approached, _reposition),
    ),
    "artificer-armour": (
        for_model(
            *(change(Stat.SAVE, save - 2, f"save:{save}") for save in range(3, 8)),
            core("feel-no-pain", 5),
        ),
    ),
    "the-honour-vehement": (
        for_model(
            *(change(stat, 2, "melee", _ASSAULT) for stat in (Stat.ATTACKS, Stat.STRENGTH)),
            *(change(stat, 1, "melee") for stat in (Stat.ATTACKS, Stat.STRENGTH)),
        ),
    ),
    "adept-of-the-codex": (Usable(COMMAND_START, _adept, _declare_alone),),
    "fire-discipline": (
        for_unit(
            weapons("sustained-hits", 1, "attached", "ranged"),
            change(Stat.REROLL_ADVANCE, ANY, "attached", _DEVASTATOR),
        ),
    ),
}
POWERS: dict[str, tuple[Part, ...]] = {
    _RULE: (Usable(COMMAND_START, _unused, _declare),),
    "adeptus-astartes/armour-of-contempt-1st-company-task-force": (
        Usable(At(When.TARGETED), _under_fire, giving(Until.ATTACK, change(Stat.AP_TAKEN, -1))),
    ),
    **{f"adeptus-astartes/{id_}-gladius-task-force": parts for id_, parts in _OWN.items()},
}
