"""What an event changes in the picture, so that the board keeps step with an animation."""

from wartable.engine.events import Event
from wartable.geometry.plane import Point
from wartable.underhive.battle import Battle
from wartable.underhive.state import Fighter, Place, Posture, State
from wartable.underhive.terrain import Ductway

_POSTURES = {"pinned": Posture.PINNED, "stood": Posture.UPRIGHT, "injured": Posture.INJURED}


def catch_up(battle: Battle, event: Event, after: State) -> bool:
    """Whether anything changed. What the event does not tell is taken from `after`."""
    if event.kind in ("terrain", "placed") and "piece" in event.data:
        _change_piece(battle.state, event.data["piece"], after)
        return True
    if event.kind == "round":
        for fighter, later in zip(battle.fighters, after.fighters, strict=True):
            fighter.ready = later.ready
        return True
    fighter_id = event.data.get("fighter")
    later_ = next((each for each in after.fighters if each.id == fighter_id), None)
    return later_ is not None and _change_fighter(battle.fighter[later_.id], event, later_)


def _change_piece(state: State, id_: str, after: State) -> None:
    terrain, piece = state.terrain, after.terrain.piece(id_)
    if piece is None:
        state.terrain = terrain.without(id_)
    elif terrain.piece(id_) is None:
        state.terrain = terrain.plus(piece)
    elif not isinstance(piece, Ductway):
        state.terrain = terrain.changed(piece)


def _change_fighter(fighter: Fighter, event: Event, later: Fighter) -> bool:
    data = event.data
    match event.kind:
        case "move":
            fighter.at, fighter.facing = Point(*data["path"][-1]), data["facing"]
        case "turn":
            fighter.facing = data["facing"]
        case "deployed":
            fighter.place, fighter.at, fighter.facing = (
                Place.TABLE,
                Point(*data["at"]),
                later.facing,
            )
        case "removed":
            fighter.place = Place(data["place"])
        case "flesh":
            fighter.flesh_wounds = min(fighter.flesh_wounds + 1, later.flesh_wounds)
        case "broken" | "rallied":
            fighter.broken = event.kind == "broken"
        case "blaze":
            fighter.burning = data.get("burning", later.burning)
        case "ammo":
            fighter.empty, fighter.lost = later.empty, later.lost
        case kind if kind in _POSTURES:
            fighter.posture = _POSTURES[kind]
        case _:
            return False
    return True
