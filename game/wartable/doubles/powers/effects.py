"""What abilities are doing to a unit now."""

from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.forces import Trait
from wartable.doubles.ground.survey import survey
from wartable.doubles.powers import conditions, library, records
from wartable.doubles.powers.boons import Boon, Change, Stat, Until
from wartable.doubles.powers.library import Source
from wartable.doubles.powers.terms import Passive, Reach
from wartable.doubles.powers.terms import Striking as Striking
from wartable.doubles.state import Model, Unit, team_of

_PRINTED = {"core/insane-bravery": "core.insane-bravery"}
_NESTED = Until.ATTACK, Until.PHASE, Until.TURN, Until.ROUND
_BROKEN = "lost-invulnerable"


class Applied(NamedTuple):
    change: Change
    title: str
    rule: str


def on(
    battle: Battle,
    unit: Unit,
    stat: Stat,
    *,
    model: Model | None = None,
    attack: Striking | None = None,
) -> list[Applied]:
    """With no model, only what all its models have. Copies of one ability count once."""
    found = by_source(battle, unit, stat, model, attack)
    return [Applied(change, *credit(battle, source)) for source, change in found]


def by_source(
    battle: Battle, unit: Unit, stat: Stat, model: Model | None, attack: Striking | None
) -> list[tuple[str, Change]]:
    """Of one ability's changes to a stat, only the greatest."""
    found = []
    for source, passive, change in library.index(battle).passives.get(stat, ()):
        if _reaches(battle, source, passive, unit, model):
            found.append((source.ability, change))
    for boon in battle.state.boons:
        if boon.unit == unit.id:
            found += [(boon.source, each) for each in boon.changes if each.stat is stat]
    if not found:
        return found
    case = conditions.Case(battle, unit, model, attack)
    best: dict[tuple[str, Trait | None], Change] = {}
    for id_, change in found:
        rival = best.get((id_, change.trait))
        greater = not rival or abs(change.amount) > abs(rival.amount)
        if greater and conditions.hold(change.when, case):
            best[id_, change.trait] = change
    return [(id_, change) for (id_, _), change in best.items()]


def credit(battle: Battle, source: str) -> tuple[str, str]:
    """The title and the rule under which a change is shown."""
    if ability := battle.content.abilities.get(source):
        return ability.name, battle.cite(rule_of(source))
    return source, battle.cite("ability.by-hand")


def rule_of(ability: str) -> str:
    """Its entry in the reference."""
    book, _, own = ability.partition("/")
    if not enforced(ability):
        return "ability.by-hand"
    return _PRINTED.get(ability) or f"{'stratagem' if book == 'core' else book}.{own}"


def total(
    battle: Battle,
    unit: Unit,
    stat: Stat,
    *,
    model: Model | None = None,
    attack: Striking | None = None,
) -> int:
    return sum([change.amount for _, change in by_source(battle, unit, stat, model, attack)])


def trait(
    battle: Battle,
    unit: Unit,
    name: str,
    *,
    model: Model | None = None,
    attack: Striking | None = None,
) -> Trait | None:
    """A core ability, printed or granted: that model's best, or the worst if all have one."""
    models = [model] if model else {each.squad: each for each in unit.models}.values()
    sign, found = -1 if name == "feel-no-pain" else 1, []
    for one in models:
        granted = on(battle, unit, Stat.UNIT_TRAIT, model=one, attack=attack)
        had = (*battle.squad(unit, one).traits, *[each.change.trait for each in granted])
        own = [each for each in had if each and each.name == name]
        if not own:
            return None
        found.append(max(own, key=lambda each: sign * each.value.mean))
    return min(found, key=lambda each: sign * each.value.mean, default=None)


def invulnerable(battle: Battle, unit: Unit, model: Model, attack: Striking | None = None) -> int:
    """Its best such save, printed or granted, or 0."""
    if records.find(battle, _BROKEN, unit, str(model.id)):
        return 0
    stats = battle.kind(unit, model).stats
    printed = stats.melee_invulnerable if attack and attack.melee else stats.invulnerable
    granted = by_source(battle, unit, Stat.INVULNERABLE, model, attack)
    return min(filter(None, (printed, *[each.amount for _, each in granted])), default=0)


def lose_invulnerable(battle: Battle, unit: Unit, model: Model) -> None:
    """For when a model has lost a wound that is not mortal: nothing, unless its save is fragile."""
    fragile = on(battle, unit, Stat.FRAGILE_INVULNERABLE, model=model)
    if fragile and invulnerable(battle, unit, model):
        grant(battle, Boon(_BROKEN, unit.seat, unit.id, Until.BATTLE, detail=str(model.id)))
        _, title, rule = fragile[0]
        note = f"{battle.kind(unit, model).name} has no invulnerable save from now on."
        battle.note("ability", rule, unit.seat, f"{title} fails", note, unit=unit.id)


def next_to_fight(battle: Battle) -> Unit | None:
    """A unit that must be picked before any other."""
    for boon in battle.state.boons:
        if any(each.stat is Stat.FIGHTS_NEXT for each in boon.changes):
            unit = battle.unit[boon.unit]
            if unit.models and not unit.acted:
                return unit
    return None


def grant(battle: Battle, boon: Boon) -> None:
    if boon not in battle.state.boons:
        battle.state.boons += (boon,)


def expire(battle: Battle, until: Until, seat: int | None = None) -> None:
    """The end of a turn is the end of a phase too, and so on."""
    over = _NESTED[: _NESTED.index(until) + 1] if until in _NESTED else (until,)
    state = battle.state
    state.boons = tuple(e for e in state.boons if e.until not in over or seat not in (None, e.seat))


def enforced(ability: str) -> bool:
    return ability in library.powers()


def _reaches(
    battle: Battle, source: Source, passive: Passive, unit: Unit, model: Model | None
) -> bool:
    """`unit` may be just the slain models of one, making their last attacks."""
    reach = passive.reach
    if reach is Reach.UNIT or reach is Reach.MODEL:
        if unit.seat != source.seat or source.squad not in unit.squads:
            return False
        if reach is Reach.MODEL:
            return all(each.squad == source.squad for each in ((model,) if model else unit.models))
        return library.lives(unit, source) or library.lives(battle.unit[unit.id], source)
    friend, enemy = unit.seat in source.seats, unit.team != team_of(source.seat)
    if not (friend if reach is Reach.FRIENDS else enemy):
        return False
    if source.squad < 0:
        return True
    bearer = library.bearer(battle, source)
    if not bearer or not library.lives(bearer, source):
        return False
    return not passive.within or survey(battle).within(bearer, unit, passive.within)
