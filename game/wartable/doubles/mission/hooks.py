"""What the battle, or the scorekeeper, tells the mission."""

from collections.abc import Iterable

from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import (
    actions,
    briefing,
    facts,
    judging,
    markers,
    naming,
    score,
    secondaries,
    table_facts,
)
from wartable.doubles.mission.facts import Fact, Facts
from wartable.doubles.mission.judging import Occasion
from wartable.doubles.mission.record import Fallen, Footing, Loss
from wartable.doubles.state import TEAMS, Model, Unit
from wartable.engine.requests import Flow

announce_missions = briefing.announce
choose_secondaries = briefing.choose_secondaries


def known(battle: Battle) -> Facts:
    """The source of facts that this game is played with."""
    state = battle.state
    return facts.told(state.mission) if state.keeping_score else table_facts.seen(battle)


def battle_start(battle: Battle) -> Flow[None]:
    for team in (battle.state.first, 1 - battle.state.first):
        if markers.primary(battle, team).special == "hide":
            yield from markers.hide(battle, team)


def turn_start(battle: Battle) -> Flow[None]:
    mission, team = battle.state.mission, battle.state.turn
    mission.held_before = mission.holders.copy()
    mission.earlier_losses, mission.losses = mission.losses, ()
    mission.tasks = mission.fallen = mission.departed = ()
    lost = mission.told.get(Fact("kills", 1 - team).key)
    mission.told = {} if lost is None else {Fact("losses-before", team).key: lost}
    ground = survey(battle)
    footings = (Footing(e.id, ground.areas(e), ground.objectives(e)) for e in battle.units())
    mission.footings = tuple(each for each in footings if each.areas or each.objectives)
    yield from naming.at_turn_start(battle, team)


def command_start(battle: Battle) -> Flow[None]:
    yield from secondaries.draw(battle, battle.state.turn)


def command_end(battle: Battle) -> Flow[None]:
    _score_primaries(battle, Occasion.COMMAND)
    yield from secondaries.offer_swap(battle, battle.state.turn)


def turn_end(battle: Battle) -> Flow[None]:
    """Actions and consecrations, then primaries, then secondaries and the discard for CP."""
    state, team = battle.state, battle.state.turn
    for task in actions.finish(battle):
        yield from actions.sweep(battle, task.team)
    yield from naming.consecrate(battle, team)
    _score_primaries(battle, Occasion.TURN)
    yield from secondaries.achieve(battle, team, Occasion.TURN, known(battle))
    yield from secondaries.achieve(battle, 1 - team, Occasion.ENEMY_TURN, known(battle))
    if team == state.first or state.round < state.last_round:
        yield from secondaries.offer_discards(battle, team)


def battle_end(battle: Battle) -> Flow[None]:
    _score_primaries(battle, Occasion.BATTLE)
    reward_paint(battle)
    yield from ()


def reward_paint(battle: Battle) -> None:
    """However the battle ends."""
    for team in TEAMS:
        if known(battle)(Fact("painted", team)):
            score.grant(battle, score.battle_ready(team))


def moved(battle: Battle, unit: Unit, kind: str) -> None:
    """After any move. Standing still is none."""
    if kind not in ("pile-in", "consolidate"):
        actions.interrupt(battle, unit, "It moved.")
    for objective in markers.clearable(battle, unit.team):
        if objective in survey(battle).objectives(unit):
            markers.clear(battle, unit.team, objective)


def left_table(battle: Battle, unit: Unit) -> None:
    actions.interrupt(battle, unit, "It left the table.")
    if unit.id not in battle.state.mission.departed:
        battle.state.mission.departed += (unit.id,)


def shocked(battle: Battle, unit: Unit) -> None:
    actions.on_shock(battle, unit)


def slain(battle: Battle, unit: Unit, models: Iterable[Model]) -> None:
    """Only those that a card could count are kept."""
    kinds = (battle.kind(unit, each) for each in models)
    fallen = (Fallen(unit.team, each.character, each.stats.wounds) for each in kinds)
    battle.state.mission.fallen += tuple(
        each for each in fallen if each.character or each.wounds >= table_facts.GIANT
    )


def destroyed(battle: Battle, unit: Unit, killer: Unit | None) -> None:
    """`killer` is the unit whose attack or rule did it, if any."""
    mission = battle.state.mission
    left_table(battle, unit)
    if killer is None or killer is unit:
        mission.losses += (Loss(unit.id),)
        return
    mission.losses += (Loss(unit.id, killer.id, bool(survey(battle).objectives(killer))),)
    plan = mission.plans[killer.team]
    consecrates = markers.primary(battle, killer.team).special == "consecrate"
    if consecrates and killer.id not in plan.consecrators:
        plan.consecrators += (killer.id,)


def _score_primaries(battle: Battle, ending: Occasion) -> None:
    source = known(battle)
    for team, card, occasion in judging.cards_due(battle, ending):
        if card is markers.primary(battle, team):
            reading = judging.read(battle, team, card, occasion, source)
            if reading.vp:
                score.grant(battle, score.worth(battle.state, reading))
