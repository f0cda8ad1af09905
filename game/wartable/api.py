"""The public functions. Each loads what it needs on first use, so `import wartable` is quick."""

import secrets
from os import PathLike
from typing import TYPE_CHECKING, Any

from wartable import registry
from wartable.engine.game import Game

if TYPE_CHECKING:
    from wartable.bots import Bot


def new_game(
    ruleset: str,
    seed: int | None = None,
    *,
    bluff_safe: bool = False,
    own_content: bool = True,
    pick_dice: bool = False,
    **keywords: Any,
) -> Game:
    """Start a game with a ready-made set-up, which the ruleset's own keywords change.

    With `bluff_safe`, a seat is asked whenever it might be able to act, so that being asked gives
    nothing away. `own_content` is whether to read the player's content folder; a faulty file
    there raises BadFile. With `pick_dice`, each roll is a decision.
    """
    rules = registry.ruleset(ruleset)
    content = registry.part("wartable.storage", ruleset).load_content(own_content)
    state, content = rules.start(content, **keywords)
    seats = range(len(rules.sides(state, content))) if bluff_safe else ()
    return Game.begin(rules, content, state, _seed(seed), seats, picks_dice=bool(pick_dice))


def save(game: Game, path: str | PathLike[str]) -> None:
    """Write the whole game, or raise OSError and leave any older file as it was."""
    from wartable.storage import saves

    saves.save(game, path)


def load(path: str | PathLike[str]) -> Game:
    """Open a save or an autosave, or begin a game from a position file. Raises BadFile."""
    from wartable.storage import positions

    return positions.open_game(path)


def bot(
    name: str,
    seed: int | None = None,
    *,
    seconds: float | None = None,
    iterations: int | None = None,
) -> "Bot":
    """A computer player for any ruleset: `bot(name).choose(game)` returns an option.

    The hard bot thinks for `seconds` a decision, or for a repeatable count of `iterations`.
    """
    from wartable import bots

    return bots.make(name, _seed(seed), seconds=seconds, iterations=iterations)


def _seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbits(48)
    if not isinstance(seed, int):
        raise TypeError(f"A seed is a whole number, not {seed!r}.")
    return seed
