"""The conditions in `Change.when`: a name, perhaps "not-" before it and ":value" after."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.powers.terms import Striking
from wartable.doubles.state import Model, Unit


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


_TESTS: dict[str, Test] = {
    "melee": lambda c, _: bool(c.attack and c.attack.melee),
    "ranged": lambda c, _: bool(c.attack and not c.attack.melee),
    "is": lambda c, wanted: keywords.has(c.battle, c.unit, wanted),
}
