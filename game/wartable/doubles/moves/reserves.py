"""Arriving from strategic reserves."""

from math import inf

from wartable.doubles.battle import Battle
from wartable.doubles.moves import moving
from wartable.doubles.moves.movers import Mover
from wartable.doubles.powers import effects
from wartable.doubles.state import Place, Unit
from wartable.engine.requests import Flow
from wartable.geometry.plane import Point

FIRST_ROUND = 2
ANY_ZONE_FROM = 3


def why_not(battle: Battle, unit: Unit) -> tuple[str, str] | None:
    if unit.place is not Place.RESERVES:
        return "reserves.ingress", f"{unit.name} is not in strategic reserves."
    if battle.state.round < FIRST_ROUND:
        return "reserves.ingress", "Reserves cannot arrive in the first battle round."
    return None


def limits(battle: Battle, unit: Unit) -> tuple[str, ...]:
    if effects.trait(battle, unit, "deep-strike"):
        return ("distant",)
    return ("distant", "edge", *["not-zone"] * (battle.state.round < ANY_ZONE_FROM))


def mover(battle: Battle, unit: Unit, near: Point | None = None, within: float = 3.0) -> Mover:
    """With `near`, it arrives wholly within that distance of the point, and not by an edge."""
    if near is None:
        return moving.mover(battle, unit, "ingress", inf, limits=limits(battle, unit))
    terms = {"limits": ("distant",), "anchor": (*near, 0.0), "reach": float(within)}
    return moving.mover(battle, unit, "ingress", inf, **terms)


def ingress(
    battle: Battle, unit: Unit, *, near: Point | None = None, within: float = 3.0
) -> Flow[bool]:
    """Whether it arrived."""
    coming = mover(battle, unit, near, within)
    by_edge = "edge" in coming.move.limits
    rule = "reserves.ingress" if by_edge else "reserves.deep-strike"
    prompt = f"Set up {unit.name} {'within 6″ of an edge and ' * by_edge}over 8″ from the enemy."
    return moving.make(battle, coming, rule, prompt, "Stay in reserves")
