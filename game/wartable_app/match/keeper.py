"""Keeps a game's autosave, and carries on when the disk will not have it."""

from pathlib import Path

from wartable.engine.game import Game
from wartable.storage.autosave import Autosave


class Keeper:
    def __init__(
        self, game: Game, path: Path | None, kept: bool = True, fixed: bool = False
    ) -> None:
        """A game that is not `kept` is written only when it has to be rescued.

        A `fixed` one is kept at `path`, wherever that is.
        """
        self.kept = kept
        self._game = game
        self._autosave = Autosave(game, path, fixed=fixed)
        self._error: OSError | None = None

    @property
    def failing(self) -> bool:
        """Whether the autosave lags behind the game."""
        return self._error is not None

    def write(self) -> None:
        if self.kept:
            self._write()

    def _write(self) -> None:
        try:
            self._autosave.write(self._game)
        except OSError as error:
            self._error = error
        else:
            self._error = None

    @property
    def problem(self) -> str:
        """What to tell the player while it is failing."""
        if self._error is None:
            return ""
        return (
            f"The game could not be autosaved: {cause_of(self._error)}. "
            "Play on: it is saved as soon as it can be."
        )

    def saved_path(self) -> Path:
        """Where the last `write` went. Raises its error if it failed."""
        if not self.kept:
            self._write()
        if self._error:
            raise self._error
        return self._autosave.path

    def close(self) -> None:
        self._autosave.close()


def cause_of(error: OSError) -> str:
    return error.strerror or str(error) or type(error).__name__
