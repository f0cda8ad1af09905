"""The scenario as it stands, for screens and bots. A masked state is enough for it."""

from typing import NamedTuple

from wartable.underhive.battle import Battle
from wartable.underhive.scenarios.standard import Area, Mark, rules_of
from wartable.underhive.words import cite


class Briefing(NamedTuple):
    name: str
    rule: str
    role: str
    """Attacker or Defender, or empty where the seat is neither."""
    goal: str
    status: tuple[str, ...]
    areas: tuple[Area, ...]
    marks: tuple[Mark, ...]


def briefing(battle: Battle, seat: int | None) -> Briefing:
    """What one seat is told or, with none, an onlooker."""
    scenario, rules = battle.scenario, rules_of(battle)
    role, goal = "", scenario.goals[0]
    if seat is not None and battle.defender is not None:
        role = "Defender" if seat == battle.defender else "Attacker"
        goal = scenario.goals[-1 if seat == battle.defender else 0]
    elif len(scenario.goals) > 1:
        goal = f"Attacker: {scenario.goals[0]} Defender: {scenario.goals[1]}"
    settled = battle.defender is not None or not scenario.has_attacker
    return Briefing(
        *(scenario.name, cite(f"scenario.{scenario.rules}"), role, goal),
        status=tuple(rules.status(battle, seat)) if settled else (),
        areas=tuple(rules.areas(battle)),
        marks=tuple(rules.marks(battle, seat)),
    )
