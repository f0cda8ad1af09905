"""The actions that move a fighter, or get it up or down."""

from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.underhive import injuries, movement
from wartable.underhive.actions.registry import ACTIVE, Action, Cost, register
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import move
from wartable.underhive.options import Act
from wartable.underhive.state import Fighter
from wartable.underhive.status import Status
from wartable.underhive.strides import Manner, Stride

GRAPNEL = 12.0
_MOVES = {
    "move": (1.0, "moves"),
    "carry": (1.0, "moves with the load"),
    "take-cover": (0.5, "takes cover"),
    "crawl": (0.5, "crawls"),
    "run-and-gun": (2.0, "runs"),
}


def stride_for(battle: Battle, fighter: Fighter, action: str, *, begun: bool = False) -> Stride:
    """The move that an action brings. `begun` is whether it is already counted as taken."""
    if action == "grapnel":
        return Stride(GRAPNEL, "action.grapnel", "swings across", Manner.GRAPNEL)
    activation = battle.state.activation
    moves = activation.taken.count("move") if activation and activation.fighter == fighter.id else 0
    if action == "move" and moves - begun > 0 and battle.has(fighter, "skill.sprint"):
        return Stride(2.0 * move(battle, fighter), "skill.sprint", "sprints")
    share, verb = _MOVES[action]
    return Stride(share * move(battle, fighter), f"action.{action}", verb)


def go(battle: Battle, fighter: Fighter, act: Act) -> Flow[bool]:
    stride = stride_for(battle, fighter, act.action, begun=True)._replace(carrying=act.target)
    return (yield from movement.ask_move(battle, fighter, stride))


def _move(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    if (yield from go(battle, fighter, act)) and act.action == "take-cover":
        injuries.lie_down(battle, fighter, "action.take-cover")


def _stand_up(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    injuries.stand(battle, fighter, "action.stand-up")
    yield from movement.face_anew(battle, fighter, "action.stand-up")


def _register(
    name: str, title: str, cost: Cost, statuses: tuple[Status, ...], perk: str = ""
) -> None:
    def detail(battle: Battle, fighter: Fighter) -> str:
        length = inches(stride_for(battle, fighter, name).allowance)
        return f"{length}, then Pinned" if name == "take-cover" else f"Up to {length}"

    register(Action(name, title, cost, statuses, _move, detail=detail, perk=perk))


_register("move", "Move", Cost.SIMPLE, ACTIVE)
_register("take-cover", "Take Cover", Cost.BASIC, ACTIVE)
_register("crawl", "Crawl", Cost.DOUBLE, (Status.PINNED, Status.INJURED))
_register("grapnel", "Grapnel", Cost.DOUBLE, ACTIVE, "wargear.grapnel-launcher")
register(
    Action("stand-up", "Stand Up", Cost.BASIC, (Status.PINNED,), _stand_up, detail="Any facing")
)
