"""Props for close combat: Ann and bob stand base to base, face to face, with Ann to the west."""

import re

from tests.underhive.table import fighter
from wartable.geometry.plane import Point
from wartable.underhive.armoury import usable
from wartable.underhive.status import foes
from wartable.underhive.terrain import Kind, Marker


def ann(*kit, at=(10, 12), **changes):
    return fighter("Ann", at, *kit, **changes)


def bob(*kit, at=(11, 12), facing=180, **changes):
    return fighter("bob", at, *kit, facing=facing, **changes)


def barricade(x, y=12):
    """It runs north and south, 2" long and 0.3" thick."""
    return Marker("barricade", Kind.BARRICADE, Point(x, y), 90.0)


def fight(table, dice, *then, using="ttack with", name="Ann"):
    """A Fight action. Unless `using` says otherwise, with as many weapons as it can."""
    battle, attacker = table.battle, table[name]
    armed = any(each.fights for each in usable(battle, attacker))
    asked = armed or len(foes(battle, attacker)) > 1
    table.act(name, "fight", "", *[using] * asked, *then, dice=dice)
    return table


def labels(table):
    return [each.label for each in table.decision.options]


def asked(table):
    """Who is being asked, and what kind of thing."""
    return table.decision.seat, table.decision.kind


def needs(table, roll):
    """What each roll to "hit", "wound" or "save" has needed so far."""
    return [int(each) for each in re.findall(rf"To {roll}, on (\d)\+", " ".join(table.log))]


def strengths(table):
    """The Strength of each wound roll so far."""
    return [int(each) for each in re.findall(r"Strength (\d+) against", " ".join(table.log))]


def told(table, words):
    return any(words in line for line in table.log)


def place(table, name):
    return tuple(round(each, 2) for each in table[name].at)
