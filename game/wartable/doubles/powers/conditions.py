"""The conditions in `Change.when`: a name, perhaps "not-" before it and ":value" after."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.ground import sight
from wartable.doubles.ground.survey import survey
from wartable.doubles.powers import records
from wartable.doubles.powers.terms import Striking
from wartable.doubles.state import Model, Unit, seats_of


class Case(NamedTuple):
    battle: Battle
    unit: Unit
    """The one that would be changed."""
    model: Model | None
    attack: Striking | None


Test = Callable[[Case, str], bool]


def hold(when: tuple[str, ...], case: Case) -> bool:
    for each in when:
        test, value, wanted = _parsed(each)
        if test(case, value) != wanted:
            return False
    return True


def known(condition: str) -> bool:
    return condition.removeprefix("not-").partition(":")[0] in _TESTS


@cache
def _parsed(condition: str) -> tuple[Test, str, bool]:
    name, _, value = condition.removeprefix("not-").partition(":")
    return _TESTS[name], value, not condition.startswith("not-")


def _target(test: Callable[[Case, Unit, str], object]) -> Test:
    return lambda case, value: bool(case.attack and test(case, case.attack.target, value))


def _status(case: Case, value: str) -> bool:
    """An ability's id, perhaps with "=" and a detail."""
    source, _, detail = value.partition("=")
    return any(e.changes for e in records.find(case.battle, source, case.unit, detail or None))


def _carrier(case: Case, value: str) -> bool:
    """As `_status`, of the transport that it is in."""
    craft = case.battle.unit.get(case.unit.transport)
    return craft is not None and _status(case._replace(unit=craft), value)


def _marked(case: Case, target: Unit, source: str) -> bool:
    """By the attacker's army, or by one that is friendly to it."""
    marks = records.find(case.battle, source, target)
    return any(case.battle.friendly(each.seat, case.unit) for each in marks)


def _whole(unit: Unit) -> bool:
    """At starting strength, which for a lone model is counted in wounds."""
    return len(unit.models) >= unit.strength and (unit.strength > 1 or not unit.models[0].damage)


def _weapon(case: Case, name: str) -> bool:
    weapon = case.attack and case.attack.weapon
    return bool(weapon and weapon.name.casefold() == name)


def _weapon_has(case: Case, name: str) -> bool:
    profile = case.attack and case.attack.profile
    return bool(profile and any(each.name == name for each in profile.traits))


def _aboard(case: Case, value: str) -> bool:
    """Such as "3 infantry", for at least three such passengers."""
    least, _, wanted = value.partition(" ")
    battle = case.battle
    riders = [(unit, each) for unit in battle.passengers(case.unit) for each in unit.models]
    return sum(not wanted or keywords.model_has(battle, *e, wanted) for e in riders) >= int(least)


def _near(case: Case, value: str) -> bool:
    """Such as "3 vehicle", for another friendly unit."""
    inches, _, wanted = value.partition(" ")
    battle, unit = case.battle, case.unit
    return any(
        other.id != unit.id
        and battle.friendly(unit.seat, other)
        and keywords.has(battle, other, wanted)
        and survey(battle).within(unit, other, float(inches))
        for other in battle.units(unit.team)
    )


def _fielded(case: Case, wanted: str) -> bool:
    """In its army, or anywhere in a unified force."""
    battle, unit = case.battle, case.unit
    armies = [battle.army(each) for each in seats_of(unit.team) if battle.friendly(each, unit)]
    return any(keywords.matches(e.keywords, wanted) for army in armies for e in army.squads)


def _detachment(case: Case, names: str) -> bool:
    chosen = case.battle.army(case.unit.seat).detachments
    return any(each.casefold() in names.split("/") for each in chosen)


def _own_phase(case: Case, phase: str) -> bool:
    state = case.battle.state
    return state.turn == case.unit.team and state.phase == phase


def _screened(case: Case, target: Unit, source: str) -> bool:
    """From most of the attackers, by a unit that has that ability on it."""
    assert case.attack
    battle, attacker = case.battle, case.attack.attacker
    screens = [battle.unit[each.unit] for each in records.find(battle, source) if each.changes]
    flags = [sight.screened_by(battle, attacker, target, e) for e in screens if e.id != target.id]
    return any(2 * each.sum() > len(each) for each in flags)


_TESTS: dict[str, Test] = {
    "melee": lambda c, _: bool(c.attack and c.attack.melee),
    "ranged": lambda c, _: bool(c.attack and not c.attack.melee),
    "split": lambda c, _: bool(c.attack and c.attack.split),
    "weapon": _weapon,
    "weapon-has": _weapon_has,
    "is": lambda c, wanted: keywords.has(c.battle, c.unit, wanted),
    "model": lambda c, id_: bool(c.model and str(c.model.id) == id_),
    "save": lambda c, n: bool(c.model and str(c.battle.kind(c.unit, c.model).stats.save) == n),
    "attached": lambda c, _: len(c.unit.squads) > 1,
    "shocked": lambda c, _: c.unit.shocked,
    "did": lambda c, deed: deed in c.unit.did,
    "own-phase": _own_phase,
    "status": _status,
    "carrier": _carrier,
    "aboard": _aboard,
    "near": _near,
    "fielded": _fielded,
    "detachment": _detachment,
    "target-is": _target(lambda c, unit, wanted: keywords.has(c.battle, unit, wanted)),
    "target-shocked": _target(lambda c, unit, _: unit.shocked),
    "target-whole": _target(lambda c, unit, _: _whole(unit)),
    "target-on-objective": _target(lambda c, unit, _: survey(c.battle).objectives(unit)),
    "target-marked": _target(_marked),
    "target-screened": _target(_screened),
}
