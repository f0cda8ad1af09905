"""Who controls each objective."""

from itertools import compress

from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission.record import NOBODY
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Stat
from wartable.doubles.state import Model, Unit

RULE = "objective.control"


def holder(battle: Battle, objective: int) -> int | None:
    """The team that controlled it as the last phase ended."""
    return battle.state.mission.holders.get(objective)


def of_model(battle: Battle, unit: Unit, model: Model) -> int:
    """Its OC."""
    return 0 if unit.shocked else unshaken(battle, unit, model)


def unshaken(battle: Battle, unit: Unit, model: Model) -> int:
    """Its OC, battle-shock aside. A penalty does not take it below 1."""
    printed = battle.kind(unit, model).stats.control
    return max(min(printed, 1), printed + effects.total(battle, unit, Stat.CONTROL, model=model))


def of_unit(battle: Battle, unit: Unit, objective: int) -> int:
    near = compress(unit.models, survey(battle).in_range(unit, objective))
    return sum(of_model(battle, unit, each) for each in near)


def levels(battle: Battle) -> list[list[int]]:
    """For each objective, each team's OC in range."""
    ground, totals = survey(battle), [[0, 0] for _ in battle.layout.objectives]
    for unit in battle.units():
        for objective in ground.objectives(unit):
            totals[objective][unit.team] += of_unit(battle, unit, objective)
    return totals


def controlled_by(battle: Battle, unit: Unit) -> list[int]:
    """The objectives that its team controls, and that it is in range of with some OC."""
    ours = [e for e in survey(battle).objectives(unit) if holder(battle, e) == unit.team]
    return ours if any(of_model(battle, unit, each) for each in unit.models) else []


def settle(battle: Battle) -> None:
    """As each phase and turn ends."""
    for objective, (first, second) in enumerate(levels(battle)):
        if first != second:
            note = f"OC {max(first, second)} against {min(first, second)}."
            hand_to(battle, objective, int(second > first), note)
        elif objective not in battle.state.mission.secured:
            hand_to(battle, objective, NOBODY, f"Both teams have OC {first}." * bool(first))


def hand_to(battle: Battle, objective: int, team: int, note: str = "") -> None:
    mission = battle.state.mission
    if mission.holders.get(objective, NOBODY) == team:
        return
    mission.secured = tuple(each for each in mission.secured if each != objective)
    name = battle.layout.objectives[objective].name
    if team == NOBODY:
        del mission.holders[objective]
        battle.note("control", RULE, None, f"Nobody controls {name}", note, objective=objective)
    else:
        mission.holders[objective] = team
        title, seat = f"{battle.teams[team].name} controls {name}", battle.captain(team)
        battle.note("control", RULE, seat, title, note, objective=objective, team=team)


def secure(battle: Battle, objective: int, team: int) -> None:
    """If the team controls it, it stays so until the enemy has the greater OC there."""
    mission = battle.state.mission
    if holder(battle, objective) == team and objective not in mission.secured:
        mission.secured += (objective,)
        title = f"{battle.layout.objectives[objective].name} is secured"
        seat = battle.captain(team)
        battle.note("secured", "objective.secured", seat, title, objective=objective, team=team)
