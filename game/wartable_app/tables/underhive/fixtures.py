"""What a click on a door or a ductway means, and why it may mean nothing."""

from collections.abc import Sequence
from math import dist

from wartable.engine.options import Option
from wartable.errors import IllegalChoice
from wartable.geometry.plane import contains
from wartable.underhive import doors, ductways
from wartable.underhive.battle import Battle
from wartable.underhive.options import Act
from wartable.underhive.state import Fighter
from wartable.underhive.terrain import Door, Ductway
from wartable.underhive.words import refusal
from wartable_app.tables.kit import Host
from wartable_app.tables.underhive.mode import Spot

_DOOR_HANDLE = 0.5
"""Only this near its middle does a click shut an open door; the rest is floor."""


def uses(options: Sequence[Option]) -> list[Act]:
    """Those that name a thing. A door that can be opened is attacked only from the action bar."""
    acts = [each for each in options if isinstance(each, Act) and each.target]
    opened = {each.target for each in acts if each.action == "operate-door"}
    acts = [each for each in acts if each.action != "fight" or each.target not in opened]
    return sorted(acts, key=lambda each: each.action == "fight")


def in_doorway(spot: Spot) -> bool:
    door = spot.piece
    if not (isinstance(door, Door) and door.open):
        return False
    return dist(door.at, spot.at) > _DOOR_HANDLE and contains(door.shape, spot.at)


def fixture_at(spot: Spot | None) -> Door | Ductway | None:
    """A shut door or a ductway, where pointing cannot mean the floor."""
    piece = spot and spot.piece
    if spot and (isinstance(piece, Ductway) or (isinstance(piece, Door) and not piece.open)):
        return piece if contains(piece.shape, spot.at) else None
    return None


def why_not_use(
    host: Host, battle: Battle, fighter: Fighter, fixture: Door | Ductway
) -> IllegalChoice | None:
    if isinstance(fixture, Ductway):
        if all(each != fixture for each, _ in ductways.far_ends(battle, fighter)):
            return refusal("terrain.ductway", "To use the ductway, move within 1″ of its mouth.")
        return host.refusal(Act("crawl-through", fixture.id))
    if fixture.terminals and not doors.has_codes(battle, fighter, fixture):
        return refusal("terrain.locked-door", "It is locked: go to its terminal, or force it.")
    if fixture not in doors.within_reach(battle, fighter):
        return refusal("action.operate-door", "To open the door, move within 1″ of it.")
    return host.refusal(Act("operate-door", fixture.id))
