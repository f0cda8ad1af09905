"""The ground that quests ask for, numbered: the markers come last."""

from functools import lru_cache

import numpy as np

from wartable.fantasy.battle import Battle
from wartable.fantasy.movers.deploying import DEPTH
from wartable.fantasy.objectives import HOLDING_RANGE
from wartable.fantasy.quest_tests import CENTRE, CENTRE_RANGE
from wartable.fantasy.state import HEIGHT, Model, Unit
from wartable.geometry.massed.bases import Numbers, apart, places_of
from wartable.geometry.plane import Point

HALF, ZONE, QUARTERS, MIDDLE, MARKERS = 0, 1, range(2, 6), 6, 7
"""The half and the deployment zone are the enemy's. MARKERS is the first of them."""
_SIDES = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)])
_AIMS = (
    "to stand in the enemy's half",
    "to reach the enemy's deployment zone",
    *(f"to stand in the {a}-{b} quarter" for a in ("north", "south") for b in ("west", "east")),
    "to stand by the centre",
)


def aim_of(zone: int) -> str:
    return _AIMS[zone] if zone < MARKERS else f"to stand by marker {zone - MARKERS + 1}"


def shortfalls(battle: Battle, unit: Unit, shapes: Numbers) -> Numbers:
    """How far the unit would be from each zone: a row for each set of its models' places."""
    north = battle.players[unit.seat].edge == "north"
    return _shortfalls(battle.battlefield.markers, north, battle.radius(unit), shapes)


def shortfalls_now(battle: Battle, unit: Unit) -> list[float]:
    north = battle.players[unit.seat].edge == "north"
    return _now(battle.battlefield.markers, north, battle.radius(unit), unit.models)


@lru_cache(maxsize=256)
def _now(
    markers: tuple[Point, ...], north: bool, radius: float, models: tuple[Model, ...]
) -> list[float]:
    shape = places_of(each.at for each in models)
    row: list[float] = _shortfalls(markers, north, radius, shape[None])[0].tolist()
    return row


def _shortfalls(markers: tuple[Point, ...], north: bool, radius: float, shapes: Numbers) -> Numbers:
    found = np.empty((len(shapes), MARKERS + len(markers)))
    gone = shapes[..., 1].max(axis=1) if north else HEIGHT - shapes[..., 1].min(axis=1)
    found[:, HALF], found[:, ZONE] = CENTRE.y - gone, HEIGHT - DEPTH - gone
    found[:, QUARTERS] = ((shapes.mean(axis=1) - CENTRE)[:, None] * _SIDES).max(axis=2)
    away = apart(shapes.reshape(-1, 2), places_of([CENTRE, *markers]))
    found[:, MIDDLE:] = away.reshape(*shapes.shape[:2], -1).min(axis=1) - radius - HOLDING_RANGE
    found[:, MIDDLE] += HOLDING_RANGE - CENTRE_RANGE
    return found
