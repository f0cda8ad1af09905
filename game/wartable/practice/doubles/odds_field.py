"""Lays out a battle on a bare table for the odds calculator: the attacker west, the target east."""

from dataclasses import replace

import numpy as np

from wartable.doubles.battle import Battle
from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Squad
from wartable.doubles.ground.survey import survey
from wartable.doubles.layouts import HEIGHT
from wartable.doubles.mission import briefing
from wartable.doubles.powers.boons import Boon, Until
from wartable.doubles.state import Phase, Player, State, Team, Unit
from wartable.geometry.massed.bases import SNUG
from wartable.practice.doubles.odds_inputs import Inputs, Party
from wartable.storage.doubles import position_forces as forces
from wartable.storage.doubles import position_places as standing
from wartable.storage.doubles.position_units import next_to_suffer, surviving

ATTACKER, TARGET = "attacker", "target"
_PHASES = {"shoot": Phase.SHOOTING, "shock": Phase.COMMAND}
_DID = {"moved": ("normal",), "advance": ("advance",), "charge": ("charge",)}
_FAR_ENOUGH = 6.0
"""Too far for Heavy."""
_CLOSINGS = 12


def lay_out(content: Catalogue, inputs: Inputs) -> Battle:
    attacker, target = inputs.attacker, inputs.target
    armed = tuple(_armed(each, inputs.weapons) for each in attacker.troop)
    units, troops = [_unit(ATTACKER, 0, attacker)], {ATTACKER: armed}
    boons = [Boon(name, 0, ATTACKER, Until.TURN, (each,)) for name, each in attacker.effects]
    if target:
        units, troops[TARGET] = [*units, _unit(TARGET, 2, target)], target.troop
        boons += [Boon(name, 2, TARGET, Until.TURN, (each,)) for name, each in target.effects]
    units[0].did = _DID.get(inputs.move, ())
    units[0].travelled = _FAR_ENOUGH * bool(units[0].did)
    armies = [each.army for each in (attacker, attacker, target or attacker, target or attacker)]
    plain = standing.OPEN_TABLE
    players, teams = [Player("", each.name) for each in armies], [Team("", n, n) for n in (0, 2)]
    state = State(players, teams, units, briefing.brief(content.deck, plain.dispositions), round=2)
    state.phase, state.boons = _PHASES.get(inputs.action, Phase.FIGHT), tuple(boons)
    if inputs.move == "snap":
        state.phase, state.turn = Phase.MOVEMENT, 1
    battle = inputs.barracks.enlisted(state, armies, troops, plain)
    for unit, east in zip(units, (5.0, 90.0), strict=False):
        standing.stand(unit, standing.in_ranks(battle, unit, np.array([east, HEIGHT / 2])))
    for _ in range(_CLOSINGS if target else 0):
        spare = survey(battle).gap(*units) - max(inputs.range, SNUG)
        standing.stand(units[1], standing.places_in(units[1]) - (spare, 0))
    return battle


def _armed(squad: Squad, weapons: tuple[str, ...]) -> Squad:
    kept = (replace(e, weapons=tuple(w for w in e.weapons if w in weapons)) for e in squad.models)
    return replace(squad, models=tuple(kept))


def _unit(id_: str, seat: int, party: Party) -> Unit:
    unit = forces.recruited(id_, seat, forces.name_of(party.troop), party.troop)
    left = surviving(unit.models, party.models)
    unit.fallen, hurt = (
        tuple(each for each in unit.models if each not in left),
        next_to_suffer(left),
    )
    unit.models = tuple(e._replace(damage=party.damage) if e is hurt else e for e in left)
    unit.facing = 180.0 * unit.team
    return unit
