"""Who has which keyword."""

from collections.abc import Iterable
from functools import lru_cache

from wartable.doubles.battle import Battle
from wartable.doubles.state import Model, Unit


def has(battle: Battle, unit: Unit, wanted: str) -> bool:
    """A unit has all of its living models' keywords. `wanted` is as for `matches`."""
    keywords = tuple([each for squad in battle.squads(unit) for each in squad.keywords])
    return matches(keywords, wanted)


def model_has(battle: Battle, unit: Unit, model: Model, wanted: str) -> bool:
    keywords = battle.squad(unit, model).keywords
    if not battle.kind(unit, model).character:
        keywords = tuple([each for each in keywords if each != "character"])
    return matches(keywords, wanted)


def all_have(battle: Battle, unit: Unit, wanted: str) -> bool:
    return all(model_has(battle, unit, each, wanted) for each in unit.models)


@lru_cache(maxsize=4096)
def matches(keywords: tuple[str, ...], wanted: str) -> bool:
    """Such as "monster/vehicle" for either, "drukhari+infantry" for both, or "non-vehicle"."""
    if wanted.startswith("non-"):
        return not matches(keywords, wanted.removeprefix("non-"))
    had = _singular(keywords)
    return any(_singular(each.split("+")) <= had for each in wanted.split("/"))


def _singular(keywords: Iterable[str]) -> set[str]:
    return {each.strip().casefold().removesuffix("s") for each in keywords}
