"""The Necrons' army rule, the abilities of their datasheets, and the Hand of the Dynasty."""

from collections.abc import Callable, Iterator

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.combat import damage, shooting
from wartable.doubles.ground.survey import ENGAGEMENT, survey
from wartable.doubles.mission import control
from wartable.doubles.powers import effects, records, rolls
from wartable.doubles.powers.boons import Stat, Until
from wartable.doubles.powers.moments import When
from wartable.doubles.powers.phrases import (
    ANY,
    COMMAND_END,
    COMMAND_STEP,
    DISCOUNT,
    FALLS_BACK_FREELY,
    FIGHT_START,
    ONES,
    change,
    core,
    for_army,
    for_model,
    for_unit,
    friends,
    give,
    giving,
    objective_rerolls,
    rallies,
    roll,
    target,
    the_targets,
    weapons,
    wound,
)
from wartable.doubles.powers.terms import At, Cue, Offer, Part, Passive, Reach, Trigger, Usable
from wartable.doubles.state import Unit
from wartable.engine.requests import Flow, Interlude

_WARRIORS = "necron warriors"
_SOLDIERS = f"immortals/{_WARRIORS}"
_REPAIRED = "repaired"


def _missing(battle: Battle, unit: Unit) -> int:
    """The wounds that it could regain, which a destroyed CHARACTER's are not."""
    fallen = (battle.kind(unit, each) for each in unit.fallen)
    lost = sum(each.stats.wounds for each in fallen if not each.character)
    return lost + sum(each.damage for each in unit.models)


def _reanimate(cue: Cue, unit: Unit) -> Flow[None]:
    battle = cue.battle
    if missing := _missing(battle, unit):
        faces = yield from roll(cue, unit, f"wounds that {unit.name} regains", sides=3)
        (count,) = yield from rolls.rerolled(
            battle, unit, "reanimation", faces, enough=missing, sides=3
        )
        rule = effects.rule_of(cue.ability)
        yield from damage.heal(battle, unit, count, rule, cue.name, revive=True)


def _protocols(cue: Cue) -> Flow[None]:
    for unit in friends(cue, "necrons"):
        yield from _reanimate(cue, unit)


def _noting(wanted: str) -> Callable[[Cue], Interlude]:
    """Keeps, until the attacks are over, which friends were targets and what they had lost."""

    def act(cue: Cue) -> Interlude:
        for unit in the_targets(cue, wanted):
            give(cue, unit, Until.ATTACK, detail=f"{cue.subject.id} {_missing(cue.battle, unit)}")
        return ()

    return act


def _attacked(cue: Cue) -> Iterator[tuple[Unit, int]]:
    """The living units that `_noting` kept for this attacker, and the wounds that each lost."""
    for boon in records.find(cue.battle, cue.ability):
        attacker, _, before = boon.detail.rpartition(" ")
        unit = cue.battle.unit[boon.unit]
        if attacker == cue.subject.id and unit.models and unit.seat in cue.seats:
            yield unit, _missing(cue.battle, unit) - int(before)


def _mauled(cue: Cue) -> Iterator[Offer]:
    battle = cue.battle
    for unit, lost in _attacked(cue):
        fresh = lost > 0 and not records.find(battle, cue.ability, unit, _REPAIRED)
        if fresh and survey(battle).within(cue.bearer, unit, 3):
            yield Offer(unit, cue.bearer.id, f"{cue.bearer.name} reanimates {unit.name}")


def _repair(cue: Cue, offer: Offer) -> Flow[None]:
    give(cue, target(offer), Until.TURN, detail=_REPAIRED)
    yield from _reanimate(cue, target(offer))


def _sacrifices(cue: Cue) -> Iterator[Offer]:
    battle, unit, ground = cue.battle, cue.bearer, survey(cue.battle)
    for enemy in map(battle.unit.__getitem__, ground.foes(unit)):
        for model, near in zip(unit.models, ground.fighting(unit, enemy), strict=True):
            if near and model.squad == cue.squad:
                left = battle.kind(unit, model).stats.wounds - model.damage
                words = f"base {model.id + 1} of {unit.name} ({left}W), on {enemy.name}"
                yield Offer(unit, f"{model.id} {enemy.id}", words)


def _self_destruct(cue: Cue, offer: Offer) -> Flow[None]:
    battle, unit, (id_, _, enemy_id) = cue.battle, cue.bearer, offer.detail.partition(" ")
    enemy = battle.unit[enemy_id]
    (face,) = yield from roll(cue, unit, f"the blast on {enemy.name}")
    face += keywords.has(battle, enemy, "vehicle")
    count = 3 * (face >= 6)
    if 2 <= face <= 5:
        (count,) = yield from roll(cue, unit, f"mortal wounds on {enemy.name}", sides=3)
    yield from wound(cue, enemy, count, unit)
    if spent := [each for each in unit.models if str(each.id) == id_]:
        yield from damage.remove_models(battle, unit, spent, effects.rule_of(cue.ability))


def _garrisons(cue: Cue) -> list[Offer]:
    return [*map(Offer, friends(cue, "immortals"))]


def _conquests(cue: Cue) -> Iterator[Offer]:
    battle = cue.battle
    for unit in friends(cue, _SOLDIERS):
        for objective in control.controlled_by(battle, unit):
            if objective not in battle.state.mission.secured:
                name = battle.layout.objectives[objective].name
                yield Offer(unit, str(objective), f"{unit.name} secures {name}")


def _conquer(cue: Cue, offer: Offer) -> Interlude:
    control.secure(cue.battle, int(offer.detail), cue.team)
    return ()


def _answerers(cue: Cue) -> Iterator[Offer]:
    battle, enemy = cue.battle, cue.subject
    for unit, _ in _attacked(cue) if battle.state.phase == "shooting" else ():
        if shooting.can_shoot(battle, unit, snap=True, only=enemy):
            yield Offer(unit, words=f"{unit.name} shoots back at {enemy.name}")


def _answer(cue: Cue, offer: Offer) -> Flow[None]:
    yield from shooting.shoot(cue.battle, target(offer), snap=True, only=cue.subject)


_OWN: dict[str, tuple[Part, ...]] = {
    "reanimation-protocols": (Trigger(COMMAND_END, _protocols),),
    "implacable-resilience": (for_model(change(Stat.DAMAGE_TAKEN, -1)),),
    "my-will-be-done": (DISCOUNT,),
    "adaptive-strategy": (for_unit(*FALLS_BACK_FREELY),),
    "engrammatic-logic": (rallies("necrons"),),
    "their-number-is-legion": (for_unit(change(Stat.REROLL_REANIMATION, ANY)),),
    "implacable-eradication": (objective_rerolls(),),
    "whirling-onslaught": (
        for_unit(
            change(Stat.REROLL_HIT, ANY, "melee", "did:charge"),
            change(Stat.REROLL_HIT, ONES, "melee"),
        ),
    ),
    "chittering-swarm": (
        Passive((change(Stat.CONTROL, -1),), Reach.ENEMIES, ENGAGEMENT),
        for_model(change(Stat.CONTROL, 1, "near:6 cryptek")),
    ),
    "self-destruction": (Usable(FIGHT_START, _sacrifices, _self_destruct, Until.PHASE),),
    "sentinel-construct": (for_unit(change(Stat.OVERWATCH, 5)),),
    "repair-barge": (
        Trigger(At(When.TARGETED), _noting(_WARRIORS)),
        Usable(At(When.ATTACKED), _mauled, _repair, Until.TURN),
    ),
    "hypermotility-protocols": (
        for_army(
            weapons("assault", 0, f"is:{_SOLDIERS}", "not-melee"),
            change(Stat.ACT_AFTER_ADVANCE, 1, f"is:{_SOLDIERS}"),
        ),
    ),
    "dominance-protocols-hand-of-the-dynasty": (
        Usable(COMMAND_STEP, _garrisons, giving(Until.TURN, change(Stat.CONTROL))),
    ),
    "will-of-the-conqueror-hand-of-the-dynasty": (
        Usable(At(When.PHASE_END, ("movement",), own_turn=True), _conquests, _conquer),
    ),
    "nanosaturation-hand-of-the-dynasty": (
        Trigger(At(When.TARGETED, ("ranged",), own_turn=False), _noting(_SOLDIERS)),
        Usable(At(When.ATTACKED, ("ranged",), own_turn=False), _answerers, _answer),
    ),
    "enlivened-sentinels-upgrade-hand-of-the-dynasty": (for_unit(core("scouts", 5)),),
    "tools-of-dominion-upgrade-hand-of-the-dynasty": (
        for_unit(weapons("rapid-fire", 1, "ranged")),
    ),
}
POWERS = {f"necrons/{id_}": parts for id_, parts in _OWN.items()}
