"""Batches of identical attacks: how many dice, and what each needs."""

from collections import Counter
from collections.abc import Hashable, Iterable

from wartable.doubles.battle import Battle
from wartable.doubles.combat import dice
from wartable.doubles.combat.terms import Arm, Blow, Modifier, Pool, Test
from wartable.doubles.forces import Amount, Weapon
from wartable.doubles.powers import effects, rolls
from wartable.doubles.powers.boons import Stat
from wartable.doubles.powers.terms import Striking
from wartable.doubles.state import Model, Unit

_COVER = Modifier("cover", -1, "doubles.attack.cover")
_PLUNGING = Modifier("Plunging Fire", 1, "doubles.attack.plunging-fire")
_DAMAGED = Modifier("Damaged", -1, "doubles.attack.damaged")
_HEAVY = Modifier("Heavy", 1, "doubles.weapon.heavy")
_LANCE = Modifier("Lance", 1, "doubles.weapon.lance")


def gather(battle: Battle, unit: Unit, arms: Iterable[Arm]) -> list[Pool]:
    """One target after another, in the order in which they are first named."""
    alike: dict[Hashable, list[Arm]] = {}
    for arm in arms:
        key = likeness(battle, unit, arm.model), arm.weapon.id, arm.mode, arm.target.id
        alike.setdefault((key, arm.stance, arm.share, not arm.lender), []).append(arm)
    targets = [*dict.fromkeys([same[0].target.id for same in alike.values()])]
    found: dict[tuple[str, Blow], Pool] = {}
    for same in sorted(alike.values(), key=lambda each: targets.index(each[0].target.id)):
        arm = same[0]
        attack = striking(unit, arm, split=len(targets) > 1)
        amounts = attacks_of(battle, arm, attack) * sum([each.copies for each in same])
        blow, models = _blow(battle, arm, attack), tuple([each.model for each in same])
        old = found.get((arm.target.id, blow)) or Pool(attack, (), (), (), blow)
        found[arm.target.id, blow] = old._replace(
            models=tuple(dict.fromkeys(old.models + models)),
            names=tuple(dict.fromkeys((*old.names, name_of(arm.weapon, arm.mode)))),
            attacks=dice.gathered([*old.attacks, *amounts]),
        )
    return [each for each in found.values() if each.mean > 0]


def likeness(battle: Battle, unit: Unit, model: Model) -> Hashable:
    """Equal for models that every ability treats alike."""
    lone = battle.kind(unit, model).character
    return model.squad, model.kind, model.damage, model.id if lone else -1


def striking(unit: Unit, arm: Arm, *, split: bool = False) -> Striking:
    profile = arm.profile
    return Striking(
        unit, arm.target, arm.weapon, profile, not profile.range, bool(arm.lender), split
    )


def name_of(weapon: Weapon, index: int) -> str:
    name = weapon.profiles[index].name
    if len(weapon.profiles) == 1 or name.casefold() == weapon.name.casefold():
        return weapon.name
    return name if weapon.name.casefold() in name.casefold() else f"{weapon.name} ({name})"


def attacks_of(battle: Battle, arm: Arm, attack: Striking) -> list[Amount]:
    """For one copy of the weapon."""
    if arm.share > 0:
        return [Amount(arm.share)]
    more = effects.total(battle, attack.attacker, Stat.ATTACKS, model=arm.model, attack=attack)
    own, traits = _raised(arm.profile.attacks, more), arm.traits
    amounts = [own._replace(plus=own.plus + arm.share)]
    if arm.stance.close and "rapid-fire" in traits:
        amounts.append(traits["rapid-fire"].value)
    for name in ("blast",) if arm.share else ("blast", "cleave"):
        if name in traits:
            amounts.append(Amount((traits[name].value.plus or 1) * (len(arm.target.models) // 5)))
    return amounts


def wound_test(blow: Blow, strength: int, toughness: int) -> Test:
    if strength > toughness:
        base = 2 if strength >= 2 * toughness else 3
    else:
        base = 4 if strength == toughness else 6 if 2 * strength <= toughness else 5
    test = blow.wound
    need = min(test.critical, max(2, base - _net(test.modifiers)))
    basis = f"S{strength} against T{toughness}" + f", {test.basis}" * bool(test.basis)
    return Test(need, test.critical, test.reroll, basis, test.modifiers)


def toughness_of(battle: Battle, attack: Striking, living: Iterable[Model]) -> int:
    """The highest among the bodyguard while any of it lives, and then among the rest."""
    target = attack.target
    kinds = {(each.squad, each.kind): each for each in living}.values()
    counted = [each for each in kinds if each.squad == target.squads[0]] or kinds
    values = (
        battle.kind(target, each).stats.toughness
        + effects.total(battle, target, Stat.TOUGHNESS, model=each, attack=attack)
        for each in counted
    )
    return max([1, *values])


def modifiers(
    battle: Battle, unit: Unit, stat: Stat, model: Model | None, attack: Striking
) -> list[Modifier]:
    found = effects.on(battle, unit, stat, model=model, attack=attack)
    return [Modifier(each.title, each.change.amount, each.rule) for each in found]


def hazards(arms: Iterable[Arm]) -> int:
    """One roll for each Hazardous weapon, however its attacks are split."""
    used = Counter[Hashable]()
    for arm in arms:
        if "hazardous" in arm.traits:
            key = arm.model.id, arm.weapon.id, arm.lender
            used[key] = arm.copies + used[key] * (not arm.share)
    return used.total()


def _blow(battle: Battle, arm: Arm, attack: Striking) -> Blow:
    unit, model, profile, traits = attack.attacker, arm.model, arm.profile, arm.traits

    def total(stat: Stat) -> int:
        return effects.total(battle, unit, stat, model=model, attack=attack)

    melta = traits["melta"].value if arm.stance.close and "melta" in traits else Amount()
    extra = total(Stat.DAMAGE) + int(melta.mean)
    sustained = traits.get("sustained-hits")
    return Blow(
        _hit_test(battle, arm, attack),
        _raised(profile.strength, total(Stat.STRENGTH)),
        _wound_terms(battle, arm, attack),
        profile.ap - total(Stat.AP),
        profile.damage._replace(plus=profile.damage.plus + extra),
        (sustained.value if sustained.value.mean else Amount(1)) if sustained else Amount(),
        lethal="lethal-hits" in traits,
        devastating="devastating-wounds" in traits,
        precision="precision" in traits,
        twin_linked="twin-linked" in traits,
        final=arm.stance.snap or bool(arm.stance.indirect),
        reroll_damage=rolls.allowance(battle, unit, "damage", model, attack)[1],
    )


def _hit_test(battle: Battle, arm: Arm, attack: Striking) -> Test:
    unit, model, stance, traits = attack.attacker, arm.model, arm.stance, arm.traits
    if "torrent" in traits or not arm.profile.skill:
        return Test(0, basis="hits automatically")
    critical = _lowest(battle, Stat.CRITICAL_HIT, model, attack)
    if stance.snap:
        need = _lowest(battle, Stat.OVERWATCH, model, attack)
        return Test(need, max(need, critical), basis="a snap shot")
    covered = not attack.melee and "ignores-cover" not in traits and _covered(battle, arm, attack)
    to_skill = [_COVER] * covered + [_PLUNGING] * stance.plunging
    to_roll = [*stance.penalties, *[_HEAVY] * (stance.steady and "heavy" in traits)]
    to_roll += [_DAMAGED] * _is_damaged(battle, unit, model)
    to_roll += modifiers(battle, unit, Stat.HIT, model, attack)
    to_roll += modifiers(battle, attack.target, Stat.TO_BE_HIT, None, attack)
    if "psychic" in traits:
        to_skill, to_roll = ([e for e in each if e.amount > 0] for each in (to_skill, to_roll))
    skill = min(6, max(2, arm.profile.skill - sum([each.amount for each in to_skill])))
    need = max(2, stance.indirect, min(critical, skill - _net(to_roll)))
    basis = f"{'WS' if attack.melee else 'BS'} {arm.profile.skill}+"
    basis += f", indirect: no less than {stance.indirect}" * bool(stance.indirect)
    reroll = 0 if stance.indirect else rolls.allowance(battle, unit, "hit", model, attack)[1]
    return Test(need, max(need, critical), reroll, basis, (*to_skill, *to_roll))


def _wound_terms(battle: Battle, arm: Arm, attack: Striking) -> Test:
    unit, model, traits = attack.attacker, arm.model, arm.traits
    changes = [_LANCE] * ("lance" in traits and "charge" in unit.did)
    changes += modifiers(battle, unit, Stat.WOUND, model, attack)
    changes += modifiers(battle, attack.target, Stat.TO_BE_WOUNDED, None, attack)
    anti = traits["anti"].value.plus if "anti" in traits else 6
    critical = max(2, min(anti, _lowest(battle, Stat.CRITICAL_WOUND, model, attack)))
    reroll = rolls.allowance(battle, unit, "wound", model, attack)[1]
    basis = f"critical on {critical}+" * (critical < 6)
    return Test(0, critical, 6 if "twin-linked" in traits else reroll, basis, tuple(changes))


def _covered(battle: Battle, arm: Arm, attack: Striking) -> bool:
    target = attack.target
    return bool(
        arm.stance.cover
        or arm.stance.indirect
        or effects.by_source(battle, target, Stat.COVER, None, attack)
        or effects.trait(battle, target, "stealth", attack=attack)
    )


def _is_damaged(battle: Battle, unit: Unit, model: Model) -> bool:
    trait = effects.trait(battle, unit, "damaged", model=model) if model.damage else None
    left = battle.kind(unit, model).stats.wounds - model.damage
    return trait is not None and left <= trait.value.plus


def _lowest(battle: Battle, stat: Stat, model: Model, attack: Striking) -> int:
    found = effects.by_source(battle, attack.attacker, stat, model, attack)
    return max(2, min([6, *[each.amount for _, each in found]]))


def _net(changes: Iterable[Modifier]) -> int:
    return max(-1, min(1, sum([each.amount for each in changes])))


def _raised(amount: Amount, more: int) -> Amount:
    """Never to less than 1."""
    return amount._replace(plus=max(1 - amount.dice, amount.plus + more)) if more else amount
