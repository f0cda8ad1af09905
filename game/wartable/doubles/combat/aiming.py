"""Reading a declared attack, and refusing one that breaks a rule."""

from collections import Counter
from collections.abc import Hashable, Sequence

from wartable.doubles.battle import refusal
from wartable.doubles.combat import pools
from wartable.doubles.combat.reach import Held, Reach
from wartable.doubles.combat.terms import Arm
from wartable.doubles.ground import sight
from wartable.doubles.options import Aim
from wartable.engine.words import counted

MOST_AIMS = 200


def read(reach: Reach, aims: Sequence[Aim], *, partial: bool = False) -> list[Arm]:
    """Raises IllegalChoice. A `partial` attack may leave out models that must fight."""
    rule = _rule(reach)
    if not 0 < len(aims) <= MOST_AIMS:
        raise refusal(rule, f"An attack has from 1 to {MOST_AIMS} weapons and targets.")
    taken, found = Counter[Hashable](), dict[int, list[Arm]]()
    for place in sorted(range(len(aims)), key=lambda n: (not aims[n].number, not aims[n].models)):
        earlier = [each for arms in found.values() for each in arms]
        found[place] = _read_one(reach, aims[place], taken, earlier)
    arms = [each for place in sorted(found) for each in found[place]]
    if reach.snap and len({each.target.id for each in arms}) > 1:
        raise refusal("shooting.snap", "A snap shot has one target.")
    if reach.melee and not partial:
        _check_all_fight(reach, arms)
    return as_fired(reach, arms)


def as_fired(reach: Reach, arms: list[Arm]) -> list[Arm]:
    """If any shot is indirect, so are those of all the unit's Indirect Fire weapons."""
    if not any(each.stance.indirect for each in arms):
        return arms
    return [
        each._replace(stance=each.stance._replace(indirect=reach.indirect_need(each.target)))
        if "indirect-fire" in each.traits
        else each
        for each in arms
    ]


def bearer(arm: Arm) -> tuple[str, int]:
    return arm.lender or ("", arm.model.id)


def _rule(reach: Reach) -> str:
    return "fight.attacks" if reach.melee else "shooting.targets"


def _read_one(reach: Reach, aim: Aim, taken: Counter[Hashable], earlier: list[Arm]) -> list[Arm]:
    """An aim that names no models passes over those that cannot follow it."""
    rule = "core.firing-deck" if aim.passenger else _rule(reach)
    if (target := reach.battle.unit.get(aim.target)) is None:
        raise refusal(rule, "There is no such target.")
    if barred := reach.why_not(target):
        raise refusal(*barred)
    held = [e for e in reach.held if e.weapon.id == aim.weapon and e.bearer[0] == aim.passenger]
    if not held or aim.profile not in reach.profiles(held[0].weapon):
        raise refusal(rule, f"{reach.unit.name} has no such weapon to use now.")
    if aim.models:
        held = [each for each in held if each.bearer[1] in aim.models]
    if aim.number < 0 or len(held) < len(aim.models):
        raise refusal(rule, "Name living models that carry the weapon, once each.")
    arms, reasons = list[Arm](), []
    for each in held:
        arm = reach.arm(each, aim.profile, target)
        if isinstance(arm, Arm):
            arm = _clash(reach, arm, [*earlier, *arms]) or _claim(reach, each, arm, aim, taken)
        if isinstance(arm, Arm):
            arms.append(arm)
        else:
            reasons.append(arm)
    if reasons and (aim.models or not arms):
        unseen = "cannot see" in reasons[0][1] and reach.unit is reach.battle.unit[reach.unit.id]
        why = sight.why_unseen(reach.battle, reach.unit, target) if unseen else None
        raise refusal(*why or reasons[0])
    return arms


def _clash(reach: Reach, arm: Arm, earlier: list[Arm]) -> tuple[str, str] | None:
    """What forbids it, given the weapons that are chosen already."""
    own = [each for each in earlier if bearer(each) == bearer(arm)]
    if arm.lender:
        if own:
            return "core.firing-deck", "Each passenger lends only one weapon."
        if sum(bool(each.lender) for each in earlier) >= reach.deck:
            return "core.firing-deck", f"Only {counted(reach.deck, 'passenger')} may fire."
    elif reach.melee:
        for other in own:
            main = all("extra-attacks" not in each.traits for each in (arm, other))
            if other.mode != arm.mode if other.weapon is arm.weapon else main:
                reason = "A model fights with one weapon and profile, besides Extra Attacks."
                return "fight.one-weapon", reason
    elif not reach.is_large(arm.model):
        sorts = {"close-quarters" in each.traits for each in (arm, *own)}
        reason = "A model fires its Close-Quarters weapons or its others."
        return ("weapon.close-quarters", reason) if len(sorts) > 1 else None
    return None


def _claim(
    reach: Reach, held: Held, arm: Arm, aim: Aim, taken: Counter[Hashable]
) -> Arm | tuple[str, str]:
    """Its part of a gun's copies, or of a melee weapon's attacks."""
    key, name = (held.bearer, aim.weapon), held.weapon.name
    whole = _fewest(reach, arm) if reach.melee else held.copies
    left = whole - taken[key]
    if left <= 0 or aim.number > left:
        things = "attacks with" if reach.melee else "copies of"
        return _rule(reach), f"That is more {things} {name} than the model has."
    before, taken[key] = taken[key], taken[key] + (aim.number or left)
    if not reach.melee:
        return arm._replace(copies=aim.number or left)
    sure = not arm.profile.attacks.dice
    share = 0 if aim.number == whole and sure else aim.number or -before
    return arm._replace(copies=held.copies if "extra-attacks" in arm.traits else 1, share=share)


def _fewest(reach: Reach, arm: Arm) -> int:
    """The attacks that it is sure to have, and so can share out."""
    own = pools.attacks_of(reach.battle, arm, pools.striking(reach.unit, arm, split=True))[0]
    return own.plus + own.dice


def _check_all_fight(reach: Reach, arms: list[Arm]) -> None:
    fighting = {each.model.id for each in arms if "extra-attacks" not in each.traits}
    for target in reach.targets:
        for arm in reach.arms(target):
            if arm.model.id not in fighting and "extra-attacks" not in arm.traits:
                name = reach.battle.kind(reach.unit, arm.model).name
                raise refusal(
                    "fight.attacks", f"Every engaged model must fight, and {name} does not."
                )
    for arm in (each for each in arms if each.share > 0):
        parts = [e.share for e in arms if e.model.id == arm.model.id and e.weapon is arm.weapon]
        short = arm.profile.attacks.dice or sum(parts) < _fewest(reach, arm._replace(share=0))
        if min(parts) > 0 and short:
            raise refusal("fight.attacks", f"Every attack with {arm.weapon.name} needs a target.")
