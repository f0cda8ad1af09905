"""Keeps one campaign's folder up to date: its ledger, its battles and its half-filled forms."""

import errno
import json
import os
import shutil
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any, Self

from wartable.campaign.books import Stage
from wartable.campaign.driver import Campaign
from wartable.campaign.report import BY_BOTS
from wartable.engine.game import Game
from wartable.errors import BadFile
from wartable.storage import folders, saves
from wartable.storage.campaign import layout, reader, writer
from wartable.storage.campaign.shelf import is_shelved, list_campaigns
from wartable.storage.dossiers import InUse
from wartable.storage.files import FilePath, append_line, files_in, write_atomically
from wartable.storage.save_reader import SUFFIX
from wartable.storage.versioned import read_versioned, set_aside, spare_path

__all__ = ["CampaignFile", "InUse", "list_campaigns"]

BOT_BATTLES_KEPT = 20
MAX_DRAFT_BYTES = 200_000
_DRAFT = "wartable-draft"
_BEGUN = (Stage.FIGHTING, Stage.SETTLING, Stage.DONE)


class CampaignFile:
    """A campaign and its folder, which is locked against other windows until `close`."""

    def __init__(self, campaign: Campaign, folder: Path, lock: FileIO | None) -> None:
        """Use `create` or `open`."""
        self.campaign = campaign
        self.folder = folder
        self.path = folder / layout.LEDGER
        self.notice = ""
        """What the player should be told on opening it, if anything."""
        self._lock = lock
        self._file: FileIO | None = None
        self._size = 0
        """Where the last whole line ends, or 0 if the file must be written afresh."""
        self._written = writer.Written()
        self._keeps_original = False
        self._closed = False

    @classmethod
    def create(cls, campaign: Campaign) -> Self:
        """In a new folder, named after the campaign. Raises OSError."""
        folder = layout.CAMPAIGNS.new_folder(campaign.books.name)
        file = cls(campaign, folder, layout.CAMPAIGNS.locked(folder))
        try:
            file.write()
        except OSError:
            file.close()
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return file

    @classmethod
    def open(cls, path: FilePath) -> Self:
        """Its folder or its file. One from elsewhere is copied into the player's folder.

        Raises BadFile.
        """
        path = layout.ledger_path(path).absolute()
        if not is_shelved(path):
            return cls._copy_of(path)
        lock = layout.CAMPAIGNS.locked(path.parent)
        try:
            campaign, written, size = reader.read(path)
        except BaseException:
            if lock:
                lock.close()
            raise
        file = cls(campaign, path.parent, lock)
        file._written, file._size = written, size
        file._keeps_original = campaign.diverged or not size
        if campaign.diverged:
            file.notice = f"{_DIVERGED} A copy of the file as it was is kept beside it."
        file._set_aside_strays()
        return file

    @classmethod
    def _copy_of(cls, path: Path) -> Self:
        campaign = reader.read(path).campaign
        try:
            file = cls.create(campaign)
        except OSError as error:
            cause = f"it cannot be copied into {folders.campaigns()} ({error.strerror})"
            raise BadFile(path, cause) from None
        file.notice = "The campaign goes on in a copy, among your own. The original is unchanged."
        for meeting in campaign.books.meetings:
            for place in (layout.battle_path, layout.draft_path):
                source, target = place(path.parent, meeting.id), place(file.folder, meeting.id)
                try:
                    if meeting.stage in _BEGUN and source.is_file():
                        target.parent.mkdir(exist_ok=True)
                        shutil.copyfile(source, target)
                except OSError as error:
                    file.close()
                    shutil.rmtree(file.folder, ignore_errors=True)
                    raise BadFile(source, f"it cannot be copied ({error.strerror})") from None
        if campaign.diverged:
            file.notice += f" {_DIVERGED}"
        return file

    def write(self) -> None:
        """Record the campaign as it stands. Raises OSError; a later write then makes up for it."""
        if self._closed:
            raise OSError(errno.EBADF, "The campaign has been closed", os.fspath(self.path))
        before = self._written.summary
        try:
            if self._keeps_original and self.path.exists():
                shutil.copyfile(self.path, spare_path(self.path, "original"))
            self._keeps_original = False
            if file := self._opened():
                self._append(file)
            else:
                self._write_afresh()
            if before is None or before["battles"] != self._written.summary["battles"]:
                self._flush()
                self._clear_out()
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(self.path)) from error

    def close(self) -> None:
        """Let other windows have it. Nothing is written."""
        with suppress(OSError):
            self._flush()
        for file in filter(None, (self._file, self._lock)):
            with suppress(OSError):
                file.close()
        self._file = self._lock = None
        self._closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Battles

    def battle_path(self, meeting: int) -> Path:
        """For `Autosave(game, path, fixed=True)`."""
        return layout.battle_path(self.folder, meeting)

    def load_battle(self, meeting: int) -> Game | None:
        """Under way or finished, or None if none is kept. Raises BadFile."""
        path = self.battle_path(meeting)
        return saves.load(path) if os.path.lexists(path) else None

    def discard_battle(self, meeting: int) -> None:
        """Make way for a fresh start, keeping the file under another name. Raises OSError."""
        with suppress(FileNotFoundError):
            set_aside(self.battle_path(meeting), "earlier")

    # Forms

    def draft(self, meeting: int) -> Any:
        """What `keep_draft` was given, or None if there is none to be read. Check it before use."""
        path = layout.draft_path(self.folder, meeting)
        try:
            return read_versioned(path, _DRAFT, 1, MAX_DRAFT_BYTES).get("form")
        except BadFile:
            with suppress(OSError):
                set_aside(path)
            return None

    def keep_draft(self, meeting: int, form: object) -> None:
        """Any JSON value, kept until the meeting's report is in. Raises OSError."""
        text = json.dumps({"format": _DRAFT, "version": 1, "form": form}, allow_nan=False)
        write_atomically(layout.draft_path(self.folder, meeting), f"{text}\n")

    def _opened(self) -> FileIO | None:
        """The file, unless somebody has deleted, replaced or shortened it."""
        if self._size:
            with suppress(FileNotFoundError):
                self._file = self._file or FileIO(self.path, "r+")
                status = os.fstat(self._file.fileno())
                if status.st_size >= self._size and os.path.samestat(status, self.path.stat()):
                    return self._file
        if self._file:
            self._file.close()
        if self._size and self.path.exists():
            set_aside(self.path, "replaced")
        self._file, self._size = None, 0
        return None

    def _append(self, file: FileIO) -> None:
        line, written = writer.addition(self.campaign, self._written)
        if line:
            writer.require_room(self._size + len(line), written)
            append_line(file, self._size, line)
        self._size += len(line)
        self._written = written

    def _write_afresh(self) -> None:
        text, written = writer.whole(self.campaign)
        writer.require_room(len(text), written)
        write_atomically(self.path, text)
        self._size, self._written = len(text), written

    def _flush(self) -> None:
        if self._file:
            os.fsync(self._file.fileno())

    def _clear_out(self) -> None:
        """Forms that are done with, and all but the newest battles that nobody watched."""
        reported = [each.report for each in self.campaign.books.meetings if each.report]
        unwatched = [each.meeting for each in reported if each.way == BY_BOTS]
        spent = {layout.draft_path(self.folder, each.meeting) for each in reported}
        spent.update(map(self.battle_path, unwatched[:-BOT_BATTLES_KEPT]))
        for path in spent.intersection(self._kept()):
            with suppress(OSError):
                path.unlink()

    def _set_aside_strays(self) -> None:
        """If the ledger has lost its end, a meeting may come about again with other fighters."""
        begun = {str(each.id) for each in self.campaign.books.meetings if each.stage in _BEGUN}
        for path in self._kept():
            if path.stem.isdigit() and path.stem not in begun:
                with suppress(OSError):
                    set_aside(path, "earlier")

    def _kept(self) -> list[Path]:
        found = []
        for place, suffix in ((layout.battle_path, SUFFIX), (layout.draft_path, ".json")):
            with suppress(BadFile):
                found += files_in(place(self.folder, 0).parent, suffix)
        return found


_DIVERGED = (
    "Today's rules play the last step differently, so it resumes at the last point where they "
    "agree."
)
