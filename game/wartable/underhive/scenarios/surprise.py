"""A first round in which nobody is quite ready."""

from wartable.engine.requests import Flow
from wartable.underhive.battle import Battle
from wartable.underhive.checks import check
from wartable.underhive.state import Fighter

_RULE = "scenario.surprise"


def surprise(battle: Battle, fighter: Fighter) -> Flow[None]:
    activation = battle.state.activation
    if battle.state.round > 1 or activation is None:
        return
    if not (yield from check(battle, fighter, "cool", "Surprise", _RULE)):
        activation.left = min(activation.left, 1)
        title = f"{fighter.name} is taken by surprise, and has one action"
        battle.note("surprised", _RULE, fighter.seat, title, fighter=fighter.id)


def surprise_status(battle: Battle) -> list[str]:
    line = "Surprise: a fighter who fails a Cool check has one action"
    return [line] if battle.state.round <= 1 else []
