"""Keeps one game's own file up to date, by appending a line for each change."""

import errno
import os
from contextlib import suppress
from datetime import datetime
from io import FileIO
from pathlib import Path
from typing import Any

from wartable.engine.game import Game
from wartable.engine.record import How
from wartable.errors import BadFile
from wartable.storage import folders, locks, migrations, save_writer, shelf
from wartable.storage.files import FilePath, append_line, write_atomically
from wartable.storage.save_reader import SUFFIX, SaveFile
from wartable.storage.save_writer import Written
from wartable.storage.versioned import set_aside


class Autosave:
    """The autosave of one game, locked against other windows until `close`.

    `path` is the file that the game was loaded from. It is carried on only if it is an autosave
    that nobody else holds or has played on in. Otherwise it stays as it is, and the first `write`
    starts a new file.

    With `fixed`, the game is always kept at `path`, wherever that is. A file there that cannot be
    carried on is set aside under another name, unless another window holds it: then writes fail.
    """

    def __init__(self, game: Game, path: FilePath | None = None, *, fixed: bool = False) -> None:
        self.path = Path(path) if fixed and path else _new_path(game)
        self._fixed = fixed
        self._file: FileIO | None = None
        self._size = 0
        """Where the last whole line ends."""
        self._written = Written(())
        if path is not None and not game.diverged:
            self._carry_on(game, Path(path))

    def write(self, game: Game) -> None:
        """Record the game as it stands. Raises OSError; a later write then makes up for it."""
        if self._file and not os.fstat(self._file.fileno()).st_nlink:
            self.close()  # Somebody has deleted or replaced the file.
        if self._file is None and self._size:
            self._carry_on(game, self.path)
        try:
            changed = self._append(game, self._file) if self._file else self._begin(game)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(self.path)) from error
        if changed and game.over and not self._fixed:
            shelf.clear_out_finished()

    def close(self) -> None:
        """Let other windows have the file."""
        file, self._file = self._file, None
        if file:
            with suppress(OSError):
                file.close()

    def _begin(self, game: Game) -> bool:
        text, written = save_writer.whole(game, autosave=True)
        save_writer.require_room(len(text), written)
        if self._fixed:
            self._make_way()
        elif self._size:
            self.path, self._size = _new_path(game), 0
        write_atomically(self.path, text)
        self._file = FileIO(self.path, "r+")
        # This fails only where there are no locks, and there no window carries on an old file.
        locks.take(self._file.fileno())
        self._size, self._written = len(text), written
        return True

    def _make_way(self) -> None:
        if locks.is_taken(self.path):
            raise OSError(errno.EBUSY, "The game is being played elsewhere")
        if self.path.exists():
            set_aside(self.path, "earlier")

    def _append(self, game: Game, file: FileIO) -> bool:
        line, written = save_writer.addition(game, self._written)
        save_writer.require_room(self._size + len(line), written)
        if line:
            append_line(file, self._size, line)
        self._size += len(line)
        self._written = written
        return bool(line)

    def _carry_on(self, game: Game, path: Path) -> None:
        with suppress(OSError, BadFile):
            if not (self._fixed or path.parent.samefile(folders.autosaves())):
                return
            self._file = file = FileIO(path, "r+")
            if locks.take(file.fileno()):
                stored = SaveFile(path)
                count = _chapters_shared(game, stored)
                raw = path.read_bytes()
                size = raw.rfind(b"\n") + 1
                # An editor may have left it in UTF-16, or without its last line ending.
                appendable = b'"format"' in raw[:size] and (size == len(raw) or stored.torn)
                if count and appendable:
                    self.path, self._size = path, size
                    # Today's rules have rerun the last chapter, so it is written afresh.
                    self._written = Written(game.chapters[: count - 1])
                    return
        self.close()


def _new_path(game: Game) -> Path:
    stem = f"{game.ruleset.name}-{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(4).hex()}"
    return folders.autosaves() / f"{stem}{SUFFIX}"


def _chapters_shared(game: Game, file: SaveFile) -> int:
    """How many chapters an autosave has, or 0 if it holds anything that the game does not."""
    header = file.header
    wanted = migrations.current_version(), game.ruleset.name, game.seed, True
    if (header.version, header.ruleset, header.seed, header.autosave) != wanted:
        return 0
    *history, last = stored = file.document()["chapters"]
    chapters = game.chapters
    if len(stored) > len(chapters):
        return 0
    for old, new in zip(history, chapters, strict=False):
        same = old["entries"] == save_writer.stored_entries(new.tail)
        if not same or len(old["events"]) != len(new.events):
            return 0
    theirs = _unforced(last["entries"])
    ours = _unforced(save_writer.stored_entries(chapters[len(history)].tail))
    return len(stored) if theirs == ours[: len(theirs)] else 0


def _unforced(entries: list[Any]) -> list[Any]:
    """Forced entries come and go between releases."""
    return [each for each in entries if not (isinstance(each, list) and each[:1] == [How.FORCED])]
