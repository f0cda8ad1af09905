"""The stratagems that every force has. Command Re-roll and Insane Bravery are in `rolls`."""

from collections.abc import Iterator

from wartable.doubles import keywords
from wartable.doubles.combat import fighting, shooting
from wartable.doubles.ground import sight
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import charges, reserves
from wartable.doubles.powers import effects, records, rolls, stratagems
from wartable.doubles.powers.boons import Stat, Until
from wartable.doubles.powers.moments import When
from wartable.doubles.powers.phrases import (
    TO_FIGHT,
    change,
    core,
    for_army,
    friends,
    give,
    giving,
    is_friend,
    only,
    point,
    roll,
    target,
    weapons,
    wound,
)
from wartable.doubles.powers.terms import At, Cue, Offer, Part, Usable
from wartable.doubles.state import Place, Unit
from wartable.engine.requests import Flow, Interlude

_BEACON, _FRAY = "beacon", "into-the-fray"
_MOST_IMPACTS = 6


def _challengers(cue: Cue) -> Iterator[Offer]:
    """Only against a unit in which there is a CHARACTER to single out."""
    battle, unit = cue.battle, cue.subject
    if not is_friend(cue, unit, "character"):
        return
    foes = [battle.unit[each] for each in survey(battle).foes(unit)]
    if any(len(e.models) > 1 and keywords.has(battle, e, "character") for e in foes):
        for model in unit.models:
            if (kind := battle.kind(unit, model)).character:
                yield Offer(unit, only(model), f"{kind.name} gains Precision")


def _challenge(cue: Cue, offer: Offer) -> Interlude:
    give(cue, target(offer), Until.PHASE, weapons("precision", 0, "melee", offer.detail))
    return ()


def _throwers(cue: Cue) -> Iterator[Offer]:
    battle, ground = cue.battle, survey(cue.battle)
    for unit in friends(cue, "explosives/grenades"):
        near = [e for e in ground.enemies_within(unit, 8) if not ground.engaged(e)]
        if near and _may_throw(cue, unit):
            for enemy in map(battle.unit.__getitem__, near):
                if sight.visible(battle, unit, enemy, 8):
                    yield Offer(unit, enemy.id, f"{unit.name}, at {enemy.name}")


def _may_throw(cue: Cue, unit: Unit) -> bool:
    if unit.acted or survey(cue.battle).engaged(unit) or {"advance", "no-shooting"} & {*unit.did}:
        return False
    return (
        "fall-back" not in unit.did
        or effects.total(cue.battle, unit, Stat.SHOOT_AFTER_FALL_BACK) > 0
    )


def _throw(cue: Cue, offer: Offer) -> Flow[None]:
    unit, enemy = target(offer), cue.battle.unit[offer.detail]
    faces = yield from roll(cue, unit, f"mortal wounds on {enemy.name}", 6, need=4)
    yield from wound(cue, enemy, sum(each >= 4 for each in faces), unit)


def _rammed(cue: Cue) -> Iterator[Offer]:
    if is_friend(cue, unit := cue.subject, "monster/vehicle"):
        for id_ in survey(cue.battle).foes(unit):
            yield Offer(unit, id_, f"{unit.name}, into {cue.battle.unit[id_].name}")


def _ram(cue: Cue, offer: Offer) -> Flow[None]:
    """With the toughest of its models that are engaged."""
    battle, unit, enemy = cue.battle, target(offer), cue.battle.unit[offer.detail]
    engaged = zip(unit.models, survey(battle).fighting(unit, enemy), strict=True)
    count = max(battle.kind(unit, each).stats.toughness for each, near in engaged if near)
    count += effects.total(battle, unit, Stat.TOUGHNESS)
    faces = yield from roll(cue, unit, f"mortal wounds on {enemy.name}", max(1, count), need=5)
    yield from wound(cue, enemy, min(_MOST_IMPACTS, sum(each >= 5 for each in faces)), unit)
    yield from wound(cue, unit, min(_MOST_IMPACTS, faces.count(1)))


def _arrivals(cue: Cue) -> Iterator[Offer]:
    battle = cue.battle
    for unit in cue.friends(Place.RESERVES):
        if not keywords.has(battle, unit, "aircraft") and not reserves.why_not(battle, unit):
            yield Offer(unit)
            if beacon := stratagems.beacon(battle, unit):
                name = effects.credit(battle, beacon.source)[0]
                yield Offer(unit, _BEACON, f"{unit.name}, at its {name}", extra=-1)


def _arrive(cue: Cue, offer: Offer) -> Flow[None]:
    battle, unit = cue.battle, target(offer)
    beacon = stratagems.beacon(battle, unit) if offer.detail else None
    arrived = yield from reserves.ingress(battle, unit, near=beacon and point(beacon.detail))
    if beacon and arrived:
        records.drop(battle, [beacon])


def _watchers(cue: Cue) -> Iterator[Offer]:
    battle = cue.battle
    for unit in friends(cue, "non-titanic"):
        if not survey(battle).engaged(unit) and shooting.can_shoot(battle, unit, snap=True):
            yield Offer(unit)


def _overwatch(cue: Cue, offer: Offer) -> Flow[None]:
    yield from shooting.shoot(cue.battle, target(offer), snap=True)


def _interveners(cue: Cue) -> Iterator[Offer]:
    battle = cue.battle
    for unit in friends(cue, "non-vehicle") + friends(cue, "vehicle+character/vehicle+walker"):
        if not survey(battle).engaged(unit) and not charges.why_not(battle, unit):
            if _quarry(cue, unit, ""):
                yield Offer(unit, "", f"{unit.name} charges a unit that has charged")
            if _quarry(cue, unit, _FRAY):
                yield Offer(unit, _FRAY, f"{unit.name} charges any enemy within 6″", extra=1)


def _quarry(cue: Cue, unit: Unit, mode: str) -> list[str]:
    near = survey(cue.battle).enemies_within(unit, 6 if mode else 12)
    return [each for each in near if mode or "charge" in cue.battle.unit[each].did]


def _intervene(cue: Cue, offer: Offer) -> Flow[None]:
    unit, cap = target(offer), 6 if offer.detail else 12
    among = _quarry(cue, unit, offer.detail)
    yield from charges.charge(cue.battle, unit, among=among, cap=cap)


def _counterers(cue: Cue) -> list[Offer]:
    """Only while the enemy still has a unit that might go first."""
    battle = cue.battle
    waiting = [e for e in battle.units() if e.id != cue.subject.id and fighting.eligible(battle, e)]
    if cue.subject.team == cue.team or all(each.team == cue.team for each in waiting):
        return []
    return [Offer(e, words=f"{e.name} fights next") for e in waiting if e.seat in cue.seats]


_SMOKE = "core/smokescreen"
_THEIR_MOVES_END = At(When.PHASE_END, ("movement",), own_turn=False)

POWERS: dict[str, tuple[Part, ...]] = {
    rolls.COMMAND_REROLL: (),
    rolls.INSANE_BRAVERY: (),
    "core/epic-challenge": (Usable(TO_FIGHT, _challengers, _challenge),),
    "core/explosives": (Usable(At(When.OWN_CHOICE, ("shooting",), True), _throwers, _throw),),
    "core/crushing-impact": (Usable(At(When.MOVED, ("charge",), True), _rammed, _ram),),
    "core/rapid-ingress": (Usable(_THEIR_MOVES_END, _arrivals, _arrive),),
    "core/fire-overwatch": (Usable(_THEIR_MOVES_END, _watchers, _overwatch),),
    _SMOKE: (
        Usable(
            At(When.PHASE_START, ("shooting",), own_turn=False),
            lambda cue: map(Offer, friends(cue, "smoke")),
            giving(Until.PHASE, change(Stat.COVER)),
        ),
        for_army(change(Stat.COVER, 1, f"target-screened:{_SMOKE}")),
    ),
    "core/heroic-intervention": (
        Usable(At(When.PHASE_END, ("charge",), own_turn=False), _interveners, _intervene),
    ),
    "core/counter-offensive": (
        Usable(
            At(When.ATTACKED, ("melee",), own_turn=False),
            _counterers,
            giving(Until.PHASE, change(Stat.FIGHTS_NEXT), core("fights-first")),
        ),
    ),
}
