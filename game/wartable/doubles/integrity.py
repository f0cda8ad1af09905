"""Whether a state and content from a file make a playable game."""

from functools import lru_cache

from wartable.doubles import soundness
from wartable.doubles.battle import Battle
from wartable.doubles.content import Catalogue
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import soundness as mission
from wartable.doubles.powers import conditions
from wartable.doubles.powers.boons import Boon
from wartable.doubles.state import ROUNDS, SEATS, TEAMS, Phase, Place, State, Unit, seats_of
from wartable.engine.faults import about, require, require_among, require_within
from wartable.geometry.massed.bases import TOUCH, gaps, joined

_LARGEST = 10_000
_PHASES = [*Phase]
_ENDINGS = (Phase.COMMAND, Phase.MOVEMENT, Phase.SHOOTING, Phase.CHARGE, Phase.FIGHT)
_check_content = lru_cache(maxsize=1)(soundness.check_content)


def check(state: State, content: Catalogue) -> None:
    """Raises ValueError, naming what is wrong."""
    _check_content(content)
    _check_sides(state, content)
    battle = Battle(state, content, [])
    named = all(battle.unit) and len(battle.unit) == len(state.units)
    require(named, "each unit needs an id of its own")
    for unit in state.units:
        with about(f'unit "{unit.name}"'):
            _check_unit(battle, unit)
    for player in state.players:
        for id_ in (*player.reserving, *(each for pair in player.embarking for each in pair)):
            require_among(id_, battle.unit, "unit")
    for boon in state.boons:
        with about(f'effect "{boon.source}"'):
            _check_boon(battle, boon)
    if state.layout or state.phase is not Phase.MISSION:
        require_among(state.layout, content.layouts, "layout")
    mission.check(state, content)
    if battle.units():
        _check_bases(battle)
    # A player can concede with any phase half done.
    if state.result is None:
        with about(f'in the phase "{state.phase}"'):
            _check_phase(battle)


def _check_sides(state: State, content: Catalogue) -> None:
    require(len(state.players) == len(SEATS), "a battle has four players")
    require(len(state.teams) == len(TEAMS), "a battle has two teams")
    for player in state.players:
        require_among(player.army, content.armies, "army")
        require_within("pain", player.pain, 0, _LARGEST)
    for number, team in enumerate(state.teams):
        own = {team.captain, team.lead} <= set(seats_of(number))
        require(own, f"{team.name} is led by a seat of the other team")
        require_within("cp", team.cp, 0, _LARGEST)
        require_within("skips", team.skips, 0, soundness.MOST_SQUADS)
    for name in ("attacker", "first", "turn", "picking"):
        require_within(name, getattr(state, name), 0, 1)
    for seat in state.result.winners if state.result else ():
        require(seat in SEATS, f"there is no seat {seat}")
    require_within("last_round", state.last_round, 1, ROUNDS)
    require_within("round", state.round, 0, state.last_round)


def _check_unit(battle: Battle, unit: Unit) -> None:
    require(unit.seat in SEATS, f"there is no seat {unit.seat}")
    squads, models = battle.army(unit.seat).squads, unit.models + unit.fallen
    require(unit.squads and set(unit.squads) <= set(range(len(squads))), "it is not in its army")
    require_within("strength", unit.strength, max(1, len(models)), soundness.MOST_MODELS)
    require_within("facing", unit.facing, -_LARGEST, _LARGEST)
    require(len({each.id for each in models}) == len(models), "each model needs an id of its own")
    for model in models:
        known = model.squad in unit.squads and 0 <= model.kind < len(squads[model.squad].models)
        require(known, f"it has no such model as number {model.id}")
        require(all(abs(each) <= _LARGEST for each in model.at), "a model is nowhere")
    for model in unit.models:
        require_within("damage", model.damage, 0, battle.kind(unit, model).stats.wounds - 1)
    if battle.state.result is None:
        alive = unit.place is not Place.DESTROYED
        require(bool(unit.models) == alive, "it must have models unless it is destroyed")
    if unit.place is Place.EMBARKED:
        require_among(unit.transport, battle.unit, "unit")
        transport = battle.unit[unit.transport]
        carries = transport.team == unit.team and any(e.hold for e in battle.squads(transport))
        require(carries and transport is not unit, f"{transport.name} cannot carry it")


def _check_boon(battle: Battle, boon: Boon) -> None:
    require(boon.seat in SEATS, f"there is no seat {boon.seat}")
    require_among(boon.unit, ("", *battle.unit), "unit")
    for change in boon.changes:
        require_within("amount", change.amount, -100, 100)
        soundness.check_traits([change.trait] if change.trait else [])
        for condition in change.when:
            require(conditions.known(condition), f'there is no condition "{condition}"')


def _check_bases(battle: Battle) -> None:
    require(battle.state.layout, "units are on a table that has no layout")
    bases = joined(survey(battle).bases.values())
    require((gaps(bases, bases) < -TOUCH).sum() <= len(bases), "two bases overlap")


def _check_phase(battle: Battle) -> None:
    """That the earlier phases have left what this one starts from."""
    state, place = battle.state, _PHASES.index(battle.state.phase)
    if place < _PHASES.index(Phase.TURN):
        require(not state.round, "the first round cannot have begun")
    elif state.phase is not Phase.TURN or state.turn != state.first:
        require(state.round, "the first round has begun")
    else:
        require(state.round < state.last_round, "there is no round left to begin")
    if place > _PHASES.index(Phase.REDEPLOYMENT):
        require(not battle.units(place=Place.WAITING), "every unit has been deployed")
    if state.phase is Phase.BETWEEN:
        require(state.ending in _ENDINGS, f'"{state.ending}" is no phase of a turn')
