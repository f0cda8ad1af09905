"""The questions that a fantasy drill may ask, each answered by the rules."""

from collections.abc import Iterable, Sequence
from math import inf

from wartable.engine.faults import require
from wartable.engine.words import counted, inches, listed
from wartable.errors import IllegalChoice
from wartable.fantasy import charges, declaring, pools, quests, shooting, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.casualties import Allocation
from wartable.fantasy.content import Spell
from wartable.fantasy.magic import targets
from wartable.fantasy.options import Aim
from wartable.fantasy.state import Enchantment, Place, Unit
from wartable.fantasy.stats import Stat
from wartable.fantasy.words import cite
from wartable.practice.drill_terms import Choices, Finding, one_of
from wartable.storage.fantasy.position_units import unit_named
from wartable.storage.position_words import by_id_or_name
from wartable.storage.sides import seat_of

_MOST_CHOICES = 11


def spell_named(battle: Battle, word: str) -> Spell:
    spell: Spell = by_id_or_name(word, battle.content.spells, "spell")
    return spell


def _standing(battle: Battle, name: str) -> Unit:
    unit = unit_named(battle, name)
    require(unit.place is Place.TABLE, f"{unit.name} is not on the table")
    return unit


def _unless(unit: Unit, reason: IllegalChoice | None, otherwise: str, rule: str) -> Finding:
    if reason is None:
        return Finding(True, otherwise, cite(rule))
    named = reason.reason if unit.name in reason.reason else f"{unit.name}: {reason.reason}"
    return Finding(False, named, reason.rule)


def _number(right: int, most: int, reason: str, rule: str) -> Choices:
    """The choices are a run of numbers that does not give the answer away by its middle."""
    least = max(0, min(right // _MOST_CHOICES * _MOST_CHOICES, most + 1 - _MOST_CHOICES))
    return one_of(range(least, min(most + 1, least + _MOST_CHOICES)), right, reason, cite(rule))


def _worked(stat: Stat) -> str:
    return f"{stat.value} ({stat.printed}, {stat.working})" if stat.effects else str(stat.value)


def _enemies(battle: Battle, unit: Unit) -> Iterable[Unit]:
    return battle.on_table(1 - unit.seat)


def _side(battle: Battle, side: int) -> Iterable[Unit]:
    return battle.on_table(seat_of(side, len(battle.players)))


def shot_targets(battle: Battle, unit: str) -> dict[str, Finding]:
    one, found = _standing(battle, unit), {}
    weapons = pools.weapons_of(battle, one, "ranged")
    require(weapons, f"{one.name} has no ranged weapon")
    for enemy in _enemies(battle, one):
        reasons = [declaring.why_not_at(battle, one, each, enemy) for each in weapons]
        words = f"At least one model sees {enemy.name} within range."
        reason = reasons[0] if all(reasons) else None
        found[enemy.id] = _unless(enemy, reason, words, "shooting.valid-target")
    return found


def may_shoot(battle: Battle, side: int = 1) -> dict[str, Finding]:
    rule = "ruling.move-and-shoot"
    return {
        each.id: _unless(each, shooting.why_not(battle, each), f"{each.name} may shoot.", rule)
        for each in _side(battle, side)
    }


def attackers(battle: Battle, unit: str, target: str) -> Choices:
    """In melee if they are in contact, and otherwise by shooting."""
    one, other = _standing(battle, unit), _standing(battle, target)
    melee = other in battle.foes(one)
    weapons = pools.weapons_of(battle, one, "melee" if melee else "ranged")
    able = len({e.id for weapon in weapons for e in pools.eligible(battle, one, weapon, other)})
    how = "touch the enemy, or a comrade who does" if melee else "have both sight and range"
    reason = f"{able} of the {len(one.models)} models {how}."
    rule = "combat.who-fights" if melee else "shooting.who-shoots"
    return _number(able, len(one.models), reason, rule)


def slain_by(battle: Battle, unit: str, blows: Sequence[int]) -> Choices:
    one = _standing(battle, unit)
    require(all(type(each) is int and each > 0 for each in blows), '"blows" lists each Damage')
    harm = Allocation(battle, one, blows).preferring(())
    reason = (
        f"The hits slay {counted(len(harm.slain), 'model')}, and {harm.wasted} damage is wasted."
    )
    return _number(len(harm.slain), len(one.models), reason, "damage.no-spill")


def hits_a_friend(battle: Battle, unit: str, target: str) -> Choices:
    one, other = _standing(battle, unit), _standing(battle, target)
    aims = [Aim(each.id, other.id) for each in pools.weapons_of(battle, one, "ranged")]
    found = pools.pools_for(battle, one, aims)
    require(found, f"{one.name} cannot shoot {other.name}")
    worst, rule = found[0].test.mishap, "shooting.friendly-fire"
    reason = f"No friend is in combat with {other.name}."
    if worst:
        faces = listed(map(str, range(1, worst + 1)), "or")
        reason = f"Each {faces} to hit strikes {battle.unit[found[0].friend].name}."
        rule = "shooting.orc-friendly-fire" if worst > 1 else rule
    return Choices({str(n): Finding(n <= worst, reason, cite(rule)) for n in range(1, 7)})


def chargeable(battle: Battle, unit: str, roll: int = 12) -> dict[str, Finding]:
    one, found = _standing(battle, unit), {}
    for enemy in _enemies(battle, one):
        if reason := charges.why_not(battle, one, enemy):
            found[enemy.id] = _unless(enemy, reason, "", "")
            continue
        need, gap = charges.roll_needed(battle, one, enemy), battle.layout.gap(one.id, enemy.id)
        way = "no roll gets round to it" if need == inf else f"the way there needs {need}"
        words = f"It is {inches(gap)} to {enemy.name}, and {way}."
        found[enemy.id] = Finding(need <= roll, words, cite("charge.roll"))
    return found


def strikes_before(battle: Battle, unit: str) -> dict[str, Finding]:
    """If it charged each in turn."""
    one, found = _standing(battle, unit), {}
    ours = stats.initiative(battle, one, charging=True)
    for enemy in _enemies(battle, one):
        theirs = stats.initiative(battle, enemy)
        words = f"Initiative {ours.value} against {_worked(theirs)} for {enemy.name}."
        rule = "combat.simultaneous" if ours.value == theirs.value else "combat.initiative"
        found[enemy.id] = Finding(ours.value > theirs.value, words, cite(rule))
    return found


def may_overwatch(battle: Battle, unit: str) -> dict[str, Finding]:
    """Each enemy, if it were the one charged."""
    one, found = _standing(battle, unit), {}
    for enemy in _enemies(battle, one):
        able = bool(shooting.overwatch_open(battle, enemy, one))
        words = f"{enemy.name} could {'' if able else 'not '}shoot {one.name}."
        if enemy.shot:
            words = f"{enemy.name} already shot in this round."
        elif battle.foes(enemy):
            words = f"{enemy.name} cannot fire overwatch while in combat."
        found[enemy.id] = Finding(able, words, cite("charge.overwatch"))
    return found


def _thinned(unit: Unit, losses: int) -> Unit:
    """The rank and file fall first."""
    require(0 <= losses < len(unit.models), f"{unit.name} cannot lose {losses} and live")
    unit.models = unit.models[: len(unit.models) - losses]
    return unit


def demoralized(battle: Battle, side: int = 1, losses: int = 0) -> dict[str, Finding]:
    units = [_thinned(each, losses) for each in _side(battle, side)]
    return {
        each.id: Finding(
            stats.demoralized(each),
            f"{each.name}: {len(each.models)} left of {each.size}, and half is {each.size // 2}.",
            cite("ruling.demoralized"),
        )
        for each in units
    }


def routs_on(battle: Battle, unit: str, losses: int = 0) -> Choices:
    """The lowest total that fails."""
    nerve = stats.nerve(battle, _thinned(_standing(battle, unit), losses))
    reason = f"Its Nerve is {_worked(nerve)}, and it fails on that or more."
    totals = range(min(5, nerve.value), max(12, nerve.value) + 1)
    return one_of(totals, nerve.value, reason, cite("morale.test"))


def dispellers(battle: Battle, unit: str, spell: str) -> dict[str, Finding]:
    """Of a spell that is in play, or else of one that has just been cast on a unit."""
    one, id_ = _standing(battle, unit), spell_named(battle, spell).id
    lasting = (each for each in battle.state.spells if each[:2] == (id_, one.id))
    cast, found = next(lasting, Enchantment(id_, one.id)), {}
    for each in _enemies(battle, one):
        words = f"{each.name} is a level {battle.type(each).caster} Caster, and is near enough."
        reason = targets.why_not_dispel(battle, each, cast)
        found[each.id] = _unless(each, reason, words, "magic.dispel-range")
    return found


def spell_targets(battle: Battle, unit: str, spell: str) -> dict[str, Finding]:
    one, cast, found = _standing(battle, unit), spell_named(battle, spell), {}
    require(cast.target != "point", f"{cast.name} is cast at a point")
    for each in battle.on_table(1 - one.seat if cast.target == "enemy" else one.seat):
        reason = targets.why_not_on(battle, one, cast, each)
        words = f"{cast.name} may be cast on {each.name}."
        found[each.id] = _unless(each, reason, words, "magic.casters")
    return found


def scores(battle: Battle, side: int = 1) -> Choices:
    """If the round ended now."""
    seat = seat_of(side, len(battle.players))
    met = {
        battle.content.quests[each].name: best.points
        for each in battle.players[seat].hand
        if (best := quests.best_met(battle, seat, each))
    }
    cards = listed(f"{name} for {points}" for name, points in met.items())
    best_of_all = max(met.values(), default=0)
    reason = f"Completed: {cards}. Only the best one is scored."
    return _number(best_of_all, max(10, best_of_all), reason, "quest.score")
