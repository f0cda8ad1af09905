"""Units that start mission actions, and what stops them."""

from wartable.doubles import keywords
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.ground import sight
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import control, markers, tasks
from wartable.doubles.mission.cards import Action
from wartable.doubles.mission.record import Task
from wartable.doubles.mission.regions import regions
from wartable.doubles.options import Act
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Stat
from wartable.doubles.state import Place, Unit, team_of
from wartable.engine.requests import Flow

SURVEIL_RANGE = 18
_START, _STOP = "acting.eligible", "acting.interrupted"
_BARRING = {
    "action": "has already started an action in this turn",
    "advance": "has advanced",
    "fall-back": "has fallen back",
    "shoot": "has already shot",
}


def open_to(battle: Battle, seat: int) -> list[Act]:
    """What the seat's units may start in its Shooting phase."""
    team, acts = team_of(seat), []
    given = tasks.given(battle, team) if team == battle.state.turn else []
    given = [each for each in given if not tasks.why_closed(battle, team, each)]
    for unit in battle.units(team) if given else ():
        if unit.seat != seat or why_not(battle, unit):
            continue
        for action in given:
            for place in _in_reach(battle, unit, action):
                if not tasks.why_taken(battle, team, action, place):
                    label = f"{unit.name}: {action.name}, {tasks.place_name(battle, team, place)}"
                    acts.append(Act(unit.id, action.id, place, label=label))
    return acts


def why_not(battle: Battle, unit: Unit) -> tuple[str, str] | None:
    """The rule and the reason, if it can start no action at all."""
    if unit.place is not Place.TABLE:
        return _START, f"{unit.name} is not on the table."
    if keywords.has(battle, unit, "aircraft/fortification"):
        return _START, "Aircraft and fortifications cannot start actions."
    if unit.shocked and not _acts_while_shocked(battle, unit):
        return "core.battle-shock-effects", f"{unit.name} is battle-shocked."
    if not any(control.unshaken(battle, unit, each) for each in unit.models):
        return _START, f"{unit.name} has no Objective Control."
    for done in (each for each in _BARRING if each in unit.did):
        if done != "advance" or not effects.on(battle, unit, Stat.ACT_AFTER_ADVANCE):
            return _START, f"{unit.name} {_BARRING[done]}."
    if survey(battle).engaged(unit) and not keywords.has(battle, unit, "titanic"):
        return _START, f"{unit.name} is engaged."
    return None


def check(battle: Battle, seat: int, act: Act) -> None:
    """Raises IllegalChoice."""
    unit = battle.named(act.unit, seat, _START)
    action = next((e for e in tasks.given(battle, unit.team) if e.id == act.action), None)
    if action is None or unit.team != battle.state.turn:
        raise refusal(_START, "None of your cards gives you that action now.")
    if barred := why_not(battle, unit):
        raise refusal(*barred)
    rule = f"action.{action.id}"
    if closed := tasks.why_closed(battle, unit.team, action):
        raise refusal(rule, closed)
    if act.place not in _in_reach(battle, unit, action):
        raise refusal(rule, f"{unit.name} cannot do that there. {action.text}")
    if taken := tasks.why_taken(battle, unit.team, action, act.place):
        raise refusal(rule, taken)


def start(battle: Battle, act: Act) -> None:
    unit = battle.unit[act.unit]
    unit.did += ("action", "no-charge")
    unit.did += () if keywords.has(battle, unit, "titanic") else ("no-shooting",)
    task = Task(unit.team, unit.id, act.action, act.place)
    if battle.content.deck.actions[act.action].completes == "at-once":
        tasks.complete(battle, task)
    else:
        tasks.begin(battle, task)


def under_way(battle: Battle, unit: Unit) -> Task | None:
    every = battle.state.mission.tasks
    return next((e for e in every if e.unit == unit.id and e.stage == "under-way"), None)


def interrupt(battle: Battle, unit: Unit, why: str) -> None:
    if task := under_way(battle, unit):
        tasks.fail(battle, task, _STOP, why)


def on_shock(battle: Battle, unit: Unit) -> None:
    if (task := under_way(battle, unit)) and not _acts_while_shocked(battle, unit):
        tasks.fail(battle, task, "core.battle-shock-actions", "It is battle-shocked.")


def finish(battle: Battle) -> list[Task]:
    """As the turn ends. Returns the sweeps, for each of which a marker is still to be removed."""
    sweeps = []
    for task in battle.state.mission.tasks:
        if task.stage != "under-way":
            continue
        action = battle.content.deck.actions[task.action]
        if why := _why_unfinished(battle, task, action):
            tasks.fail(battle, task, f"action.{action.id}", why)
        else:
            tasks.complete(battle, task)
            sweeps += [task] * action.sweeps
    return sweeps


def sweep(battle: Battle, team: int) -> Flow[None]:
    if lying := markers.removable(battle):
        names = {key: markers.label(battle, each) for key, each in lying.items()}
        rule, prompt = "action.sensor-sweep", "Choose the marker that the sensor sweep removes."
        key = yield from battle.pick(battle.captain(team), "sweep", rule, prompt, names)
        markers.take(battle, team, lying[key], rule)


def _in_reach(battle: Battle, unit: Unit, action: Action) -> list[str]:
    ground = survey(battle)
    if action.where == "enemy":
        near = ground.enemies_within(unit, SURVEIL_RANGE)
        return [each for each in near if sight.visible(battle, unit, battle.unit[each])]
    where, objectives, areas = (
        regions(battle, unit.team),
        ground.objectives(unit),
        ground.areas(unit),
    )
    sites = tasks.sites(battle, unit.team, action) if objectives or areas else []
    spots = ((each, *where.spot(each)) for each in sites)
    return [place for place, objective, area in spots if objective in objectives or area in areas]


def _why_unfinished(battle: Battle, task: Task, action: Action) -> str:
    objective, area = regions(battle, task.team).spot(task.place)
    if action.completes == "control":
        held = objective in control.controlled_by(battle, battle.unit[task.unit])
        return "" if held else "It does not control the objective."
    ground = survey(battle)
    opposed = any(area in ground.areas(each) for each in ground.against(task.team))
    return "An enemy unit is in the terrain area." if opposed else ""


def _acts_while_shocked(battle: Battle, unit: Unit) -> bool:
    return bool(effects.on(battle, unit, Stat.ACT_WHILE_SHOCKED))
