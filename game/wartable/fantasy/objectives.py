"""Objective markers, which the book does not have: our quests need something to fight over."""

from wartable.fantasy import stats
from wartable.fantasy.battle import Battle
from wartable.geometry.massed.bases import SLACK, gap_between
from wartable.geometry.plane import Point

HOLDING_RANGE = 3.0
RULE = "objective.control"


def near(battle: Battle, at: Point, distance: float = HOLDING_RANGE) -> list[int]:
    """The seats with a unit that is not routed within this of a point."""
    bases, spot = battle.layout.bases, stats.point(at)
    units = (each for each in battle.on_table() if not each.routed)
    return sorted({e.seat for e in units if gap_between(bases[e.id], spot) <= distance + SLACK})


def control(battle: Battle) -> tuple[int | None, ...]:
    """Who would hold each marker if the round ended now. One that nobody is near stays held."""
    present = (near(battle, at) for at in battle.battlefield.markers)
    return tuple(
        holder if not seats else seats[0] if len(seats) == 1 else None
        for seats, holder in zip(present, battle.state.control, strict=True)
    )


def settle_control(battle: Battle) -> None:
    now = control(battle)
    for number, (old, new) in enumerate(zip(battle.state.control, now, strict=True), 1):
        if new != old:
            name = None if new is None else battle.players[new].name
            title = f"{name} took marker {number}" if name else f"Marker {number} is contested"
            battle.note("marker", RULE, new, title, marker=number)
    battle.state.control = now
