"""Scenery, bystanders and short cuts for the tests of rounds, moves and terrain."""

from tests.underhive.table import fighter, position
from wartable import IllegalChoice
from wartable.geometry.plane import Point
from wartable.underhive.state import Phase, Place, Posture
from wartable.underhive.terrain import Door, Kind, Marker

PINNED, INJURED, UPRIGHT = Posture.PINNED, Posture.INJURED, Posture.UPRIGHT

ZED = fighter("zed", (23, 23))
"""An enemy in the far corner, whose turn keeps the round from ending."""

PARTITION = {(6, row) for row in range(12)}
"""A wall right across the floor, from x = 12 to 14."""

DOORWAY = PARTITION - {(6, 6)}
"""The same, with a gap from y = 12 to 14."""

SHOT_DOWN = "4 1 4 serious"
"""A lasgun's hit roll, Firepower die, wound roll and Injury die."""

SHOT_PINNED = "4 1 1"
"""A lasgun hits, and fails to wound."""


def door(**fields):
    """Fills the gap in DOORWAY, from x = 12.5 to 13.5."""
    return Door("door", Point(13, 13), 2, 90, **fields)


def marker(kind, at, bearing=0, **fields):
    """Its id is its kind, unless one is given."""
    return Marker(fields.pop("id", kind), Kind(kind), Point(*at), bearing, **fields)


def kind_of(table, id_):
    piece = table.state.terrain.piece(id_)
    return piece and piece.kind.value


def end_phase(*fighters, **more):
    """Play the End phase of a battle's last round."""
    return position(*fighters, phase=Phase.END, last_round=1, **more)


def is_out(table, name):
    return table[name].place is Place.OUT


def allowed(table, answer):
    try:
        table.game.legal(answer)
    except IllegalChoice:
        return False
    return True


def labels(table):
    return [each.label for each in table.decision.options]


def acting(table):
    """The name of the fighter whose action is asked for."""
    assert table.decision.kind == "action"
    return table.battle.fighter[table.state.activation.fighter].name


def notes(table, rule):
    """The lines of the log that cite a rule."""
    return [each.text for each in table.game.view().log if each.rule == f"underhive.{rule}"]
