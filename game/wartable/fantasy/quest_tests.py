"""The tests that quest cards are made of. Each counts something, for a card to compare."""

from collections.abc import Callable
from typing import TypeAlias

from wartable.fantasy import objectives
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Condition
from wartable.fantasy.movers.deploying import ZONES
from wartable.fantasy.state import HEIGHT, WIDTH, Unit
from wartable.geometry.plane import Box, Point

Count: TypeAlias = Callable[[Battle, int, str], int]
"""Given a seat and the condition's `detail`."""
CENTRE, CENTRE_RANGE = Point(WIDTH / 2, HEIGHT / 2), 6.0


def progress(battle: Battle, seat: int, condition: Condition) -> int:
    """As things stand now. The condition is met once this reaches its `count`."""
    return TESTS[condition.test](battle, seat, condition.detail)


def _markers(battle: Battle, seat: int, detail: str) -> int:
    """Those held: all, or one by its number, or those in the "enemy" or its "own" half."""
    north = battle.players[seat].edge == "north"
    markers = zip(battle.battlefield.markers, objectives.control(battle), strict=True)
    held = [(number, at) for number, (at, holder) in enumerate(markers, 1) if holder == seat]
    if detail in ("own", "enemy"):
        sign = 1 if north == (detail == "enemy") else -1
        return sum((at.y - CENTRE.y) * sign > 0 for _, at in held)
    return sum(detail in ("", str(number)) for number, _ in held)


def _marker_lead(battle: Battle, seat: int, _: str) -> int:
    control = objectives.control(battle)
    return control.count(seat) - control.count(1 - seat)


def _deeds(kind: str) -> Count:
    """This round's: all, or those done in one way, or to or by units with a keyword."""

    def count(battle: Battle, seat: int, detail: str) -> int:
        deeds = (each for each in battle.players[seat].deeds if each.kind == kind)
        return sum(
            each.number
            for each in deeds
            if detail in ("", each.how) or battle.has(battle.unit[each.unit], detail)
        )

    return count


def _standing_in(battle: Battle, seat: int, box: Box) -> list[Unit]:
    """Those, not routed, with the centre of a base there."""
    left, top, right, bottom = box
    return [
        unit
        for unit in battle.on_table(seat)
        if not unit.routed
        and any(left <= each.at.x <= right and top <= each.at.y <= bottom for each in unit.models)
    ]


def _half(battle: Battle, seat: int) -> Box:
    top = 0.0 if battle.players[seat].edge == "north" else CENTRE.y
    return 0.0, top, WIDTH, top + CENTRE.y


def _invaders(battle: Battle, seat: int, detail: str) -> int:
    """Its units in the enemy's "zone", or else half."""
    zone = ZONES[battle.players[1 - seat].edge]
    return len(_standing_in(battle, seat, zone if detail == "zone" else _half(battle, 1 - seat)))


def _unbreached(battle: Battle, seat: int, detail: str) -> int:
    """1 if no enemy is in its own "zone", or else half."""
    return int(not _invaders(battle, 1 - seat, detail))


def _quarters(battle: Battle, seat: int, _: str) -> int:
    """How many quarters of the table hold the middle of one of its units."""
    middles = (
        battle.layout.bases[each.id][:, :2].mean(axis=0)
        for each in battle.on_table(seat)
        if not each.routed
    )
    return len({(x < CENTRE.x, y < CENTRE.y) for x, y in middles})


def _centre(battle: Battle, seat: int, detail: str) -> int:
    """1 if it has a unit within 6" of the centre; with "alone", if the enemy also has none."""
    there = objectives.near(battle, CENTRE, CENTRE_RANGE)
    return int(there == [seat] if detail == "alone" else seat in there)


TESTS: dict[str, Count] = {
    "markers": _markers,
    "marker-lead": _marker_lead,
    "invaders": _invaders,
    "unbreached": _unbreached,
    "quarters": _quarters,
    "centre": _centre,
    **{e: _deeds(e) for e in ("slay", "destroy", "rout", "rally", "cast", "dispel", "charge")},
}
