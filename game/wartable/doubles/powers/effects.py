"""What abilities are doing to a unit now. Nothing here but `grant` and `expire` changes anything."""

from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.forces import Trait
from wartable.doubles.powers import conditions, library
from wartable.doubles.powers.boons import Boon, Change, Stat, Until
from wartable.doubles.powers.library import Source
from wartable.doubles.powers.terms import Passive, Reach
from wartable.doubles.powers.terms import Striking as Striking
from wartable.doubles.state import Model, Unit

_RULES = {"army": "force.army-rules", "stratagem": "stratagem.using"}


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
    found: dict[tuple[str, Trait | None], Applied] = {}
    case = conditions.Case(battle, unit, model, attack)
    for source, passive, change in library.index(battle).passives.get(stat, ()):
        if _reaches(battle, source, passive, unit, model) and conditions.hold(change.when, case):
            _keep(found, battle, source.ability, change)
    for boon in battle.state.boons:
        if boon.unit == unit.id:
            for change in boon.changes:
                if change.stat is stat and conditions.hold(change.when, case):
                    _keep(found, battle, boon.source, change)
    return list(found.values())


def total(
    battle: Battle,
    unit: Unit,
    stat: Stat,
    *,
    model: Model | None = None,
    attack: Striking | None = None,
) -> int:
    return sum(each.change.amount for each in on(battle, unit, stat, model=model, attack=attack))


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


def grant(battle: Battle, boon: Boon) -> None:
    if boon not in battle.state.boons:
        battle.state.boons += (boon,)


def expire(battle: Battle, until: Until, seat: int | None = None) -> None:
    """The end of a turn is the end of a phase too, and so on."""
    order = Until.PHASE, Until.TURN, Until.ROUND
    over = order[: order.index(until) + 1] if until in order else (until,)
    state = battle.state
    state.boons = tuple(e for e in state.boons if e.until not in over or seat not in (None, e.seat))


def enforced(ability: str) -> bool:
    return ability in library.powers()


def _keep(
    found: dict[tuple[str, Trait | None], Applied], battle: Battle, source: str, change: Change
) -> None:
    """Of one ability's changes to a stat, the greatest."""
    key = source, change.trait
    if key in found and abs(found[key].change.amount) >= abs(change.amount):
        return
    if ability := battle.content.abilities.get(source):
        title, rule = ability.name, _RULES.get(ability.kind, "ability.in-effect")
    else:
        title, rule = f"{source} (by hand)", "ability.by-hand"
    found[key] = Applied(change, title, battle.cite(rule))


def _reaches(
    battle: Battle, source: Source, passive: Passive, unit: Unit, model: Model | None
) -> bool:
    if passive.reach is Reach.UNIT:
        return library.lives(unit, source)
    if passive.reach is Reach.MODEL:
        models = (model,) if model else unit.models
        return unit.seat == source.seat and all(each.squad == source.squad for each in models)
    return unit.seat in source.seats
