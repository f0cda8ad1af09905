"""Saving throws and damage, for one batch of attacks."""

from collections.abc import Hashable

from wartable.doubles.battle import Battle
from wartable.doubles.combat import damage, dice, guards, pools, reach
from wartable.doubles.combat.ledger import Group, Ledger
from wartable.doubles.combat.terms import NEVER, Guard, Pool
from wartable.doubles.ground import sight
from wartable.doubles.powers import effects
from wartable.doubles.state import Model
from wartable.engine.requests import Flow
from wartable.engine.words import counted, listed


def take(pool: Pool, ledger: Ledger, wounds: int, devastating: int) -> Flow[None]:
    """Mortal wounds come after all the normal damage."""
    battle, unit = ledger.battle, ledger.unit
    before, standing, failed = sum(ledger.lost.values()), len(ledger.standing()), 0
    first = (yield from _precision(pool, ledger)) if wounds or devastating else None
    if wounds and standing:
        failed = yield from _save(pool, ledger, wounds, first)
    if devastating:
        title = f"{counted(devastating, 'devastating wound')}, with no save"
        battle.note("critical", "weapon.devastating-wounds", pool.attack.attacker.seat, title)
    for done in range(devastating):
        if not ledger.standing():
            break
        if first and ledger.left(first[0]) > 0:
            victim = first[0]
        else:
            victim = yield from ledger.mortal_victim((devastating - done) * _most(pool))
        yield from _hurt(pool, ledger, victim, guards.guard_of(battle, pool, victim))
    if failed or devastating:
        lost, slain = sum(ledger.lost.values()) - before, standing - len(ledger.standing())
        title = f"{unit.name} lost {counted(lost, 'wound')} to {listed(pool.names)}"
        note = f"{failed + devastating} unsaved, at Damage {pool.blow.damage}; {slain} slain."
        battle.note("damage", "attack.save", unit.seat, title, note, unit=unit.id, wounds=lost)


def singled_out(battle: Battle, pool: Pool, groups: list[Group]) -> list[Group]:
    """The characters that Precision can pick, the most valuable first."""
    unit, target = pool.attack.attacker, pool.attack.target
    if not pool.blow.precision or len(groups) < 2:
        return []
    seen = sight.sightings(battle, unit, target, ground=reach.ground_for(battle, unit))
    ids = {each.id for each in pool.models}
    seen = seen[[each.id in ids for each in unit.models]]
    visible = [each for each, eyes in zip(target.models, seen.T, strict=True) if eyes.any()]
    return [e for e in groups[::-1] if battle.kind(target, e[0]).character and e[0] in visible]


def _save(pool: Pool, ledger: Ledger, wounds: int, first: Group | None) -> Flow[int]:
    """How many fail."""
    battle, unit = ledger.battle, ledger.unit
    order = yield from ledger.ordered(wounds, _most(pool), first)
    queue = [each for group in order for each in group]
    known: dict[Hashable, Guard] = {}

    def guard(model: Model) -> Guard:
        if (key := pools.likeness(battle, unit, model)) not in known:
            known[key] = guards.guard_of(battle, pool, model)
        return known[key]

    faces, needs = (1,) * wounds, [guard(each).save.need for each in queue[:wounds]]
    if min(needs) < NEVER:
        title, test = f"{unit.name} rolled to save", guard(queue[0]).save
        if len(set(needs)) > 1:
            title += f", lowest die first: {ledger.name(order[0])}"
        terms = {"model": queue[0], "attack": pool.attack}
        faces = yield from dice.tested(
            battle, unit, "save", "attack.save", title, test, wounds, terms=terms
        )
        known.clear()
    failed = 0
    for face in sorted(faces):
        if queue and face < guard(victim := queue[0]).save.need:
            failed += 1
            lost = yield from _hurt(pool, ledger, victim, guard(victim))
            if ledger.left(victim) <= 0:
                del queue[0]
            elif lost:
                effects.lose_invulnerable(battle, unit, victim)
                known.clear()
    return failed


def _precision(pool: Pool, ledger: Ledger) -> Flow[Group | None]:
    battle, unit = ledger.battle, pool.attack.attacker
    marks = {str(each[0].id): each for each in singled_out(battle, pool, ledger.groups())}
    if not marks:
        return None
    choices = {key: ledger.name(each) for key, each in marks.items()}
    rule, prompt = "weapon.precision", f"Precision: single out a character in {ledger.unit.name}?"
    picked = yield from battle.pick(
        unit.seat, "precision", rule, prompt, choices, decline="No", unit=ledger.unit.id
    )
    if picked:
        battle.note("precision", rule, unit.seat, f"Precision singles out {choices[picked]}")
    return marks.get(picked)


def _hurt(pool: Pool, ledger: Ledger, victim: Model, guard: Guard) -> Flow[int]:
    """Damage is not rolled if the least would slay."""
    battle, amount = ledger.battle, pool.blow.damage
    rolled, short = amount.plus + amount.dice, ledger.left(victim) - guard.taken - amount.plus
    if amount.dice and (guard.feel_no_pain or max(1, rolled + guard.taken) < ledger.left(victim)):
        title = f"{listed(pool.names)}: damage to {battle.kind(ledger.unit, victim).name}"
        rolled = yield from dice.summed(
            *(battle, pool.attack.attacker, "damage", "attack.save", title, [amount]),
            model=pool.models[0],
            attack=pool.attack,
            enough=0 if guard.feel_no_pain else short,
        )
    wounds = max(1, rolled + guard.taken)
    return (yield from damage.suffer(ledger, victim, wounds, guard.feel_no_pain))


def _most(pool: Pool) -> int:
    amount = pool.blow.damage
    return max(1, amount.plus + amount.dice * amount.sides)
