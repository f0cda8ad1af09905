"""A `Mover` says where one unit may go in one kind of move, and why not, and changes nothing.

The rules, the screen and the bots all use the same ones.
"""

from collections.abc import Mapping
from typing import Any

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import radii_of, survey
from wartable.doubles.moves.movers import claiming, closing, placing, walking
from wartable.doubles.moves.movers.mover import Move, Mover, Traveller
from wartable.geometry.massed.mover import Fault

__all__ = ["Fault", "Move", "Mover", "mover_asked", "mover_for"]

_KINDS: dict[str, type[Mover]] = {
    "normal": walking.Walking,
    "advance": walking.Walking,
    "scout": walking.Scouting,
    "free": walking.Shifting,
    "retreat": walking.FallingBack,
    "escape": walking.FallingBack,
    "charge": closing.Charging,
    "surge": closing.Surging,
    "pile-in": closing.PilingIn,
    "consolidate": closing.PilingIn,
    "claim": claiming.Claiming,
    "deploy": placing.Deploying,
    "infiltrate": placing.Infiltrating,
    "ingress": placing.Placing,
    "rapid": placing.Alighting,
    "tactical": placing.Alighting,
    "combat": placing.Alighting,
    "emergency": placing.Bailing,
    "return": placing.Returning,
}


def mover_for(battle: Battle, move: Move) -> Mover:
    ground, unit = survey(battle), battle.unit[move.unit]
    returning = [battle.kind(unit, each).base / 2 for each in unit.fallen if each.id == move.model]
    traveller = Traveller(
        unit.team,
        battle.side(unit.team),
        tuple(returning) or radii_of(battle, unit),
        keywords.all_have(battle, unit, "infantry/beast/swarm/mobile"),
        keywords.has(battle, unit, "monster/vehicle"),
    )
    class_ = placing.Alighting if move.kind == "ingress" and move.anchor else _KINDS[move.kind]
    return ground.remembered((move, traveller), lambda: class_(ground, move, traveller))


def mover_asked(battle: Battle, about: Mapping[str, Any]) -> Mover:
    """The one that a "formation" decision goes by."""
    return mover_for(battle, Move(*(about[each] for each in Move._fields)))
