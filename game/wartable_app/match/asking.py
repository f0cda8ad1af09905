"""How often each person with a hidden hand is offered a chance to play from it.

The choice is public and open to any hand, so it may be a bluff. It is saved in the game's tags.
"""

from collections.abc import Mapping
from enum import StrEnum

from wartable.engine.game import Game

TAG = "asking"


class Asking(StrEnum):
    NEVER = "never"
    KEY_MOMENTS = "key-moments"
    ALWAYS = "always"


def asking(game: Game, seat: int) -> Asking:
    stored = game.tags.get(TAG)
    chosen = stored.get(str(seat)) if isinstance(stored, Mapping) else None
    return next((each for each in Asking if each == chosen), Asking.KEY_MOMENTS)


def set_asking(game: Game, seat: int, level: Asking) -> None:
    levels = {str(each): asking(game, each).value for each in range(len(game.sides))}
    game.tags[TAG] = levels | {str(seat): level.value}
