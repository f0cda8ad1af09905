"""Keeps one event's folder up to date, and remembers its changes for undo."""

import errno
import os
import shutil
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Self

from wartable.engine.game import Game
from wartable.errors import BadFile
from wartable.event.record import Event
from wartable.storage import saves
from wartable.storage.event.shelf import ARMIES, EVENTS, GAMES, event_text, read_event
from wartable.storage.files import FilePath, files_in, write_atomically
from wartable.storage.save_reader import SUFFIX
from wartable.storage.versioned import set_aside

UNDO_STEPS = 500


def game_path(folder: Path, event: Event, round_: int, table: int) -> Path:
    """Named for all that a game starts from, so that no other pairing picks it up."""
    played = event.rounds[round_ - 1]
    teams = map(event.team, played.tables[table - 1].teams)
    sides = "-v-".join(f"{each.id}-{each.disposition}" for each in teams)
    return folder / GAMES / f"round-{round_}{played.layout.lower()}-{sides}{SUFFIX}"


class EventFile:
    """An event and its folder, which is locked against other windows until `close`."""

    def __init__(self, event: Event, folder: Path, lock: FileIO | None) -> None:
        """Use `create` or `open`."""
        self.event, self.folder, self.path = event, folder, folder / EVENTS.main_file
        self.notice = ""
        """What the organiser should be told on opening it, if anything."""
        self.past: list[tuple[str, Event]] = []
        """Each change since it was opened: what it was, and the event before it."""
        self.undone: list[tuple[str, Event]] = []
        self._lock, self._closed = lock, False
        self._written: Event | None = None

    @classmethod
    def create(cls, event: Event) -> Self:
        """In a new folder, named after the event. Raises OSError."""
        folder = EVENTS.new_folder(event.name)
        file = cls(event, folder, EVENTS.locked(folder))
        try:
            file.write()
        except OSError:
            file._abandon()
            raise
        return file

    @classmethod
    def open(cls, path: FilePath) -> Self:
        """Its folder or its file. One from elsewhere is copied into the player's folder.

        Raises BadFile.
        """
        path = EVENTS.main_path(path).absolute()
        if not EVENTS.is_shelved(path):
            return cls._copy_of(path)
        lock = EVENTS.locked(path.parent)
        try:
            file = cls(read_event(path), path.parent, lock)
        except BaseException:
            if lock:
                lock.close()
            raise
        file._written = file.event
        return file

    @classmethod
    def _copy_of(cls, path: Path) -> Self:
        event, file = read_event(path), None
        kept = [*files_in(path.parent / GAMES, SUFFIX), *files_in(path.parent / ARMIES, ".toml")]
        try:
            file = cls.create(event)
            for source in filter(Path.is_file, kept):
                (file.folder / source.parent.name).mkdir(exist_ok=True)
                shutil.copyfile(source, file.folder / source.parent.name / source.name)
                os.utime(file.folder / source.parent.name / source.name, (0, path.stat().st_mtime))
        except OSError as error:
            if file:
                file._abandon()
            cause = f"it cannot be copied into {EVENTS.home} ({error.strerror})"
            raise BadFile(path, cause) from None
        file.notice = "The event goes on in a copy, among your own. The original is unchanged."
        return file

    def change(self, what: str, event: Event) -> None:
        """`what` names it for undo. Like `undo` and `redo`, it is to be followed by `write`."""
        if event != self.event:
            self.past = [*self.past[1 - UNDO_STEPS :], (what, self.event)]
            self.event, self.undone = event, []

    def undo(self) -> str:
        return self._step(self.past, self.undone)

    def redo(self) -> str:
        return self._step(self.undone, self.past)

    def _step(self, source: list[tuple[str, Event]], target: list[tuple[str, Event]]) -> str:
        what, event = source.pop()
        target.append((what, self.event))
        self.event = event
        return what

    def write(self) -> None:
        """Record the event as it stands. Raises OSError; a later write then makes up for it."""
        if self._closed:
            raise OSError(errno.EBADF, "The event has been closed", os.fspath(self.path))
        if self.event is not self._written or not self.path.exists():
            write_atomically(self.path, event_text(self.event))
            self._written = self.event

    def close(self) -> None:
        """Let other windows have it. Nothing is written."""
        if self._lock:
            with suppress(OSError):
                self._lock.close()
        self._lock, self._closed = None, True

    def _abandon(self) -> None:
        self.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Games

    def game_path(self, round_: int, table: int) -> Path:
        """For `Autosave(game, path, fixed=True)`."""
        return game_path(self.folder, self.event, round_, table)

    def has_game(self, round_: int, table: int) -> bool:
        return os.path.lexists(self.game_path(round_, table))

    def load_game(self, round_: int, table: int) -> Game:
        """Under way or finished. Raises BadFile."""
        game = saves.load(path := self.game_path(round_, table))
        if game.ruleset.name != "doubles":
            raise BadFile(path, "it holds a different game")
        return game

    def discard_game(self, round_: int, table: int) -> None:
        """Make way for a fresh start, keeping the file under another name. Raises OSError."""
        with suppress(FileNotFoundError):
            set_aside(self.game_path(round_, table), "earlier")

    def table_left_open(self) -> int | None:
        """The table of the latest round that has been played at since the event last changed."""
        times = {}
        for number, table in enumerate(
            self.event.rounds[-1].tables if self.event.rounds else (), 1
        ):
            with suppress(OSError):
                played = self.game_path(len(self.event.rounds), number).stat().st_mtime_ns
                if table.result is None and played >= self.path.stat().st_mtime_ns:
                    times[number] = played
        return max(times, key=times.__getitem__, default=None)
