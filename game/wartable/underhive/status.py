"""Active, Engaged, Pinned or Seriously Injured: always read from where the bases stand."""

from enum import StrEnum
from math import dist

from wartable.geometry.plane import Disc, Shape, gap, segment_gap
from wartable.underhive.battle import Battle
from wartable.underhive.state import Fighter, Place, Posture

TOUCH = 0.01
"""Bases this near to something are in contact with it."""
ACROSS_BARRICADE = 0.5


class Status(StrEnum):
    ACTIVE = "Active"
    ENGAGED = "Engaged"
    PINNED = "Pinned"
    INJURED = "Seriously Injured"


def status(battle: Battle, fighter: Fighter) -> Status:
    if fighter.posture is Posture.UPRIGHT:
        return Status.ENGAGED if foes(battle, fighter) else Status.ACTIVE
    return Status.PINNED if fighter.posture is Posture.PINNED else Status.INJURED


def is_active(battle: Battle, fighter: Fighter) -> bool:
    """A Broken fighter never counts as Active."""
    return is_up(fighter) and not fighter.broken and not foes(battle, fighter)


def is_up(fighter: Fighter) -> bool:
    return fighter.place is Place.TABLE and fighter.posture is Posture.UPRIGHT


def foes(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """The enemies that it is Engaged with."""
    if not is_up(fighter):
        return []
    touched = contacts(battle, fighter, battle.base(fighter))
    return [each for each in touched if each.posture is Posture.UPRIGHT]


def contacts(battle: Battle, fighter: Fighter, base: Disc) -> list[Fighter]:
    """The upright and Pinned enemies that its base would be in contact with there."""
    found = []
    for enemy in battle.enemies(fighter):
        between = dist(base.centre, enemy.at) - base.radius - battle.radius(enemy)
        if between > ACROSS_BARRICADE + TOUCH or enemy.posture is Posture.INJURED:
            continue
        if between <= TOUCH or barricade_between(battle, base, battle.base(enemy)):
            found.append(enemy)
    return found


def barricade_between(battle: Battle, one: Disc, other: Disc) -> bool:
    """Whether they touch one barricade from opposite sides."""
    return any(
        touches(one, shape)
        and touches(other, shape)
        and segment_gap(one.centre, other.centre, shape) <= 0
        for shape in battle.field.barricades
    )


def touches(base: Disc, shape: Shape) -> bool:
    return gap(base, shape) <= TOUCH
