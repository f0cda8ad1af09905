"""The attack sequence, from declared targets to the removal of the slain."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from wartable.doubles.battle import Battle
from wartable.doubles.combat import aiming, damage, dice, guards, means, pools, proposals, saves
from wartable.doubles.combat.ledger import Ledger
from wartable.doubles.combat.reach import Reach
from wartable.doubles.combat.terms import Arm, Pool, Test
from wartable.doubles.options import Attack
from wartable.doubles.powers import windows
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import Model, Place, Unit
from wartable.engine.requests import Flow
from wartable.engine.words import counted, listed
from wartable.errors import IllegalChoice


def chosen(battle: Battle, unit: Unit, plan: Attack | None, *, melee: bool) -> Flow[list[Arm]]:
    """A unit is chosen before it aims, so a plan is asked for again if an ability alters things."""
    before = Battle(battle.state.copy(), battle.content, [])
    yield from windows.fire(battle, Moment(When.CHOSEN, unit, detail="fight" if melee else "shoot"))
    if unit.place is not Place.TABLE:
        return []
    reach = Reach(battle, unit, melee=melee)
    former = Reach(before, before.unit[unit.id], melee=melee)
    same = battle.state.boons == before.state.boons
    if plan and (same or proposals.offered(former) == proposals.offered(reach)):
        with suppress(IllegalChoice):
            return aiming.read(reach, plan.aims)
    return (yield from proposals.declared(reach, plan))


def make(battle: Battle, unit: Unit, arms: Sequence[Arm], *, safe: bool = False) -> Flow[None]:
    """`unit` may be just the slain models of one. If it is `safe` it makes no hazard rolls."""
    how, whole = "ranged" if arms[0].profile.range else "melee", battle.unit[unit.id]
    targets = tuple({each.target.id: each.target for each in arms}.values())
    title = f"{unit.name} {'fought' if how == 'melee' else 'shot at'} "
    title += listed([each.name for each in targets])
    rule = "fight.attacks" if how == "melee" else "shooting.targets"
    ids = tuple([each.id for each in targets])
    battle.note("attack", rule, unit.seat, title, unit=unit.id, targets=ids, how=how)
    _spend(whole, arms)
    yield from windows.fire(battle, Moment(When.TARGETED, unit, targets, how))
    living = {each.id for each in unit.models}
    able = [each for each in arms if each.model.id in living and each.target.place is Place.TABLE]
    ledgers, struck = {each.id: Ledger(battle, each) for each in targets}, dict[str, Unit]()
    waiting = pools.gather(battle, unit, able)
    while waiting:
        pool = waiting.pop(0)
        target, ledger = pool.attack.target, ledgers[pool.attack.target.id]
        ledger.more_to_come = any(each.attack.target is target for each in waiting)
        if ledger.standing() and (yield from resolve(pool, ledger)):
            struck[target.id] = target
    if how == "ranged":
        whole.last_shot = battle.state.turn_number
    for ledger in ledgers.values():
        yield from damage.settle(ledger, whole, how)
    if not safe:
        yield from damage.hazard(battle, whole, pools.hazards(able), rule="weapon.hazardous")
    yield from windows.fire(battle, Moment(When.ATTACKED, unit, tuple(struck.values()), how))


def resolve(pool: Pool, ledger: Ledger) -> Flow[bool]:
    """Whether any of one batch hit."""
    battle, unit = ledger.battle, pool.attack.attacker
    title = f"{listed(pool.names)}: number of attacks"
    count = yield from dice.summed(
        battle, unit, "attacks", "attack.batches", title, pool.attacks, **_terms(pool)
    )
    hits, criticals = yield from _hit(battle, pool, count)
    if hits and ledger.standing():
        wounds, devastating = yield from _wound(pool, ledger, hits, criticals)
        yield from saves.take(pool, ledger, wounds, devastating)
    return bool(hits)


def _hit(battle: Battle, pool: Pool, count: int) -> Flow[tuple[int, int]]:
    """All the hits, and the critical ones among them."""
    unit, blow, test = pool.attack.attacker, pool.blow, pool.blow.hit
    title = f"{unit.name} attacked {pool.attack.target.name} with {listed(pool.names)}"
    if not test.need:
        note, about = f"{counted(count, 'automatic hit')}.", _about(pool)
        battle.note("auto-hit", "core.automatic-success", unit.seat, title, note, **about)
        return count, 0
    terms = _terms(pool, critical=test.critical * bool(blow.lethal or blow.sustained.mean))
    faces = yield from dice.tested(
        *(battle, unit, "hit", "attack.hit", title, test, count),
        final=blow.final,
        terms=terms,
        **_about(pool),
    )
    hits, criticals = _count(faces, test.need), _count(faces, test.critical)
    if criticals and blow.sustained.mean:
        rule, amounts = "weapon.sustained-hits", [blow.sustained] * criticals
        more = yield from dice.summed(battle, unit, "amount", rule, "Sustained Hits", amounts)
        battle.note("critical", rule, unit.seat, f"Sustained Hits: {counted(more, 'more hit')}")
        hits += more
    return hits, criticals


def _wound(pool: Pool, ledger: Ledger, hits: int, criticals: int) -> Flow[tuple[int, int]]:
    """The wounds that may be saved, and the devastating ones."""
    battle, unit, blow = ledger.battle, pool.attack.attacker, pool.blow
    rule, title = "attack.wound", f"{listed(pool.names)} rolled to wound {ledger.unit.name}"
    toughness = pools.toughness_of(battle, pool.attack, ledger.standing())
    strength = yield from dice.summed(battle, unit, "amount", rule, "Strength", [blow.strength])
    test, sure = pools.wound_test(blow, strength, toughness), criticals * blow.lethal
    if sure and blow.devastating:
        sure = yield from _lethal(pool, ledger, test, sure)
    if sure:
        news = f"Lethal Hits: {counted(sure, 'automatic wound')}"
        battle.note("critical", "weapon.lethal-hits", unit.seat, news)
    terms = _terms(pool, critical=test.critical * blow.devastating, twin_linked=blow.twin_linked)
    faces = yield from dice.tested(
        battle, unit, "wound", rule, title, test, hits - sure, terms=terms, **_about(pool)
    )
    devastating = _count(faces, test.critical) * blow.devastating
    return sure + _count(faces, test.need) - devastating, devastating


def _lethal(pool: Pool, ledger: Ledger, test: Test, criticals: int) -> Flow[int]:
    """How many wound automatically, which gives up their chance to be devastating."""
    battle, unit = ledger.battle, pool.attack.attacker
    save = guards.guard_of(battle, pool, ledger.groups()[0][0]).save
    counts = sorted(range(criticals + 1), reverse=means.keeps_lethal(pool.blow, test, save))
    choices = {str(each): f"{each} automatic, {criticals - each} rolled" for each in counts}
    prompt = "Lethal Hits cannot be devastating. How many critical hits wound automatically?"
    rule = "weapon.lethal-hits"
    return int((yield from battle.pick(unit.seat, "lethal", rule, prompt, choices, unit=unit.id)))


def _spend(unit: Unit, arms: Sequence[Arm]) -> None:
    used: dict[int, tuple[str, ...]] = {}
    for arm in arms:
        if "one-shot" in arm.traits:
            used[arm.model.id] = used.get(arm.model.id, ()) + (arm.weapon.id,) * arm.copies

    def after(models: tuple[Model, ...]) -> tuple[Model, ...]:
        return tuple([e._replace(spent=e.spent + used.get(e.id, ())) for e in models])

    if used:
        unit.models, unit.fallen = after(unit.models), after(unit.fallen)


def _count(faces: Sequence[int], least: int) -> int:
    return sum([face >= least for face in faces])


def _terms(pool: Pool, **more: Any) -> dict[str, Any]:
    return {"model": pool.models[0], "attack": pool.attack, **more}


def _about(pool: Pool) -> dict[str, Any]:
    attack = pool.attack
    assert attack.weapon
    return {
        "unit": attack.attacker.id,
        "target": attack.target.id,
        "weapon": attack.weapon.id,
        "how": "melee" if attack.melee else "ranged",
        "models": tuple([each.id for each in pool.models]),
    }
