"""Props for the shooting tests. Ann stands at (2, 12) and faces east, along the line y = 12.

A shot's dice run: to hit, Firepower, any Ammo check, to wound, to save, Injury.
"""

import re
from dataclasses import replace

import pytest

from tests.underhive.table import catalogue, fighter, position
from wartable.geometry.plane import Point
from wartable.underhive.content import Mode, Weapon
from wartable.underhive.state import Place, Posture
from wartable.underhive.terrain import Kind, Marker

UPRIGHT, PINNED, INJURED = Posture.UPRIGHT, Posture.PINNED, Posture.INJURED


def rule(*ids):
    return pytest.mark.rule(*(f"underhive.{each}" for each in ids))


def away(gap):
    """The centre of a base that is this far from Ann's."""
    return (3 + gap, 12)


def ann(*kit, **changes):
    return fighter("Ann", (2, 12), *kit, **changes)


def bob(gap, *kit, **changes):
    """He faces Ann, and has Wounds to spare."""
    return fighter("bob", away(gap), *kit, **{"facing": 180, "wounds": 9} | changes)


def scene(*fighters, **more):
    """With an onlooker in the far corner, so that the round goes on whoever falls."""
    return position(*fighters, fighter("zed", (23, 23)), **more)


def marker(kind, at, bearing=90):
    """A barricade is 2" by 0.3", and by default lies across the line of fire."""
    return Marker(kind, Kind(kind), Point(*at), bearing)


def screen(gap, share):
    """A barricade just in front of bob, which hides about this share of his width."""
    return marker("barricade", (2.2 + gap, 12 + 1.5 - share))


def with_heavy_stubber():
    """No weapon in the book rolls two Firepower dice, though the rule allows for it."""
    mode = Mode("standard", "", 12, 24, 0, 0, 4, False, 0, 1, 4, ("rapid-fire",), rapid_fire=2)
    stubber = Weapon("stubber", "Stubber", "heavy", (mode,), "underhive.trait.rapid-fire")
    return replace(catalogue(), weapons=catalogue().weapons | {"stubber": stubber})


def events(table, kind):
    return [each for each in table.game.view().log if each.kind == kind]


def needs(table, kind="hit-roll"):
    """The number that each roll of this kind has needed, as the log shows it."""
    found = [re.search(r"on (\d)\+", each.title) for each in events(table, kind)]
    return [int(each[1]) for each in found if each]


def to_hit(table, target="bob", strays=0, **shot):
    """Have Ann miss, and give the roll that she needed."""
    table.shoot("Ann", target, dice="1 1" + " 6" * strays, **shot)
    return needs(table)[-1]


def refused(table, target="bob", **shot):
    """The rule that forbids Ann's shot."""
    answer = table.activate("Ann").shot("Ann", target, **shot)
    return table.refusal(answer).removeprefix("underhive.")


def lost(table, name="bob"):
    """How many Wounds it has lost."""
    return table.battle.card(table[name]).profile.wounds - table[name].wounds


def is_out(table, name="bob"):
    return table[name].place is Place.OUT


def pinned(table):
    return {each.name for each in table.state.fighters if each.posture is PINNED}


def near(*point):
    return pytest.approx(point, abs=0.01)
