"""Lays out a battle on a bare table for the odds calculator: the attacker west, the target east."""

from dataclasses import replace

import numpy as np

from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Catalogue
from wartable.fantasy.mustering import models_of
from wartable.fantasy.state import HEIGHT, WIDTH, Phase, Player, State, Unit
from wartable.fantasy.words import refusal
from wartable.geometry.massed.bases import SNUG
from wartable.practice.fantasy.odds_inputs import Inputs, Troop
from wartable.storage.fantasy import position_places as standing
from wartable.storage.fantasy.positions import OPEN_FIELD, widened

ATTACKER, TARGET, FRIEND = "attacker", "target", "friend"
_EAST, _WEST = 0.0, 180.0


def lay_out(content: Catalogue, inputs: Inputs) -> Battle:
    """Front ranks face each other, model to model. Raises IllegalChoice."""
    troops = {ATTACKER: inputs.attacker, TARGET: inputs.target, FRIEND: inputs.friend}
    units, types, abilities = [], [], []
    for id_, troop in troops.items():
        if troop:
            own = [replace(each, id=f"on {id_}: {each.id}") for each in troop.effects]
            ids = (*troop.type.abilities, *(each.id for each in own))
            types.append(replace(troop.type, id=id_, abilities=ids))
            units.append(_unit(id_, troop))
            abilities += own
    content = widened(
        content, {"units": types, "abilities": abilities, "battlefields": [OPEN_FIELD]}
    )
    players = [Player("", "", (), edge=edge) for edge in ("south", "north")]
    state = State(players, units, OPEN_FIELD.id, phase=Phase.CHARGE, round=1)
    battle = Battle(state, content, [])
    _place(battle, [each for each in troops.values() if each], max(inputs.range, SNUG))
    return battle


def _unit(id_: str, troop: Troop) -> Unit:
    *rest, last = models_of(troop.type, troop.size)[: troop.models]
    models = (*rest, last._replace(damage=troop.damage))
    unit = Unit(id_, int(id_ == TARGET), id_, troop.type.name, troop.size, models)
    unit.facing = _EAST if id_ == ATTACKER else _WEST
    unit.charged, unit.fought, unit.routed = troop.charged, troop.fought, troop.routed
    return unit


def _place(battle: Battle, troops: list[Troop], gap: float) -> None:
    """A friend touches the back of the target, where it hides nothing."""
    blocks, edge, line = [], 0.0, 0.0
    for unit, troop, space in zip(battle.state.units, troops, (0, gap, SNUG), strict=False):
        radius = battle.radius(unit)
        places = standing.in_ranks(troop.models, radius, np.zeros(2), unit.facing, troop.frontage)
        places += edge + space + radius - places[:, 0].min(), line - places[0, 1]
        last = places[np.round(places[:, 0], 2).argmax()]
        edge, line = last[0] + radius, last[1]
        blocks.append(places)
    every = np.concatenate(blocks)
    shift = np.round(np.array([WIDTH, HEIGHT]) / 2 - (every.min(axis=0) + every.max(axis=0)) / 2, 1)
    for unit, places in zip(battle.state.units, blocks, strict=True):
        if standing.fault_at(battle, unit, places + shift):
            raise refusal(
                "ruling.deployment", "These ranks, so far apart, do not fit on the table."
            )
        standing.stand(unit, places + shift)
