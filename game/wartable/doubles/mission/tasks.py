"""Which actions a team's cards give it, where they can be done, and what comes of them."""

from wartable.doubles.battle import Battle
from wartable.doubles.mission import markers
from wartable.doubles.mission.cards import Action
from wartable.doubles.mission.record import Task
from wartable.doubles.mission.regions import area_place, objective_place, regions


def given(battle: Battle, team: int) -> list[Action]:
    deck, plan = battle.content.deck, battle.state.mission.plans[team]
    cards = (deck.card(each) for each in (plan.primary, *plan.hand))
    return [deck.actions[each.action] for each in cards if each.action]


def started(battle: Battle, team: int, action: Action) -> list[Task]:
    return [e for e in battle.state.mission.tasks if e.team == team and e.action == action.id]


def why_closed(battle: Battle, team: int, action: Action) -> str:
    """Why no unit of the team may start it now, if that is so."""
    if battle.state.round < action.first_round:
        return f"{action.name} cannot start before round {action.first_round}."
    if action.once and started(battle, team, action):
        return f"{action.name} can be started only once in a turn."
    if action.sweeps and len(battle.state.mission.markers) == 1:
        return "Only one marker is left on the table."
    return ""


def sites(battle: Battle, team: int, action: Action) -> list[str]:
    """All the objectives or areas of the kind that it needs."""
    where = regions(battle, team)
    match action.where:
        case "objective":
            return [objective_place(each) for each in where.away]
        case "central":
            return [objective_place(each) for each in where.central]
        case "trap":
            under = {where.layout.objectives[each].area for each in where.away}
            areas = [e for e in where.areas if e in under or e in where.areas_outside_zone]
            return [area_place(each) for each in areas]
        case "away":
            return [area_place(each) for each in where.areas_outside_territory]
        case "enemy-territory":
            return [area_place(each) for each in where.deep_areas]
    return []


def why_taken(battle: Battle, team: int, action: Action, place: str) -> str:
    if action.unmarked and markers.has(battle, team, place):
        return "You already have a marker there."
    if any(each.place == place for each in started(battle, team, action)):
        return f"Another unit has already chosen that for {action.name} in this turn."
    return ""


def open_sites(battle: Battle, team: int, action: Action) -> list[str]:
    return [e for e in sites(battle, team, action) if not why_taken(battle, team, action, e)]


def place_name(battle: Battle, team: int, place: str) -> str:
    return battle.unit[place].name if place in battle.unit else regions(battle, team).name(place)


def complete(battle: Battle, task: Task) -> None:
    """All but a sweep's choice of marker."""
    action = battle.content.deck.actions[task.action]
    _tell(battle, task._replace(stage="done"), "completes", f"action.{action.id}", "")
    if action.marker:
        markers.put(battle, task.team, action.marker, task.place, f"action.{action.id}")


def fail(battle: Battle, task: Task, rule: str, why: str) -> None:
    _tell(battle, task._replace(stage="failed"), "fails to complete", rule, why)


def begin(battle: Battle, task: Task) -> None:
    _tell(battle, task, "starts", f"action.{task.action}", "It is judged at the end of the turn.")


def _tell(battle: Battle, task: Task, verb: str, rule: str, note: str) -> None:
    mission, unit = battle.state.mission, battle.unit.get(task.unit)
    before = task._replace(stage="under-way")
    mission.tasks = (*(each for each in mission.tasks if each != before), task)
    who = unit.name if unit else battle.teams[task.team].name
    name = battle.content.deck.actions[task.action].name
    battle.note(
        "action",
        rule,
        unit.seat if unit else battle.captain(task.team),
        f"{who} {verb} {name}: {place_name(battle, task.team, task.place)}",
        note,
        unit=task.unit,
        action=task.action,
        place=task.place,
        stage=task.stage,
    )
