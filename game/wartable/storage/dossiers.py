"""Folders that hold one campaign or event each, and that one window has open at a time."""

import errno
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple, TypeVar

from wartable.errors import BadFile
from wartable.storage import locks
from wartable.storage.files import FilePath
from wartable.storage.save_names import numbered, safe_stem

T = TypeVar("T")
_SNIFFED_BYTES = 400


class InUse(BadFile):
    """One that another window has open."""


def lock_path(folder: Path) -> Path:
    return folder / ".lock"


class Dossiers(NamedTuple):
    """All those of one kind."""

    noun: str
    main_file: str
    format: str
    find_home: Callable[[], Path]

    @property
    def home(self) -> Path:
        return self.find_home()

    def listed(self, describe: Callable[[Path], T]) -> list[T]:
        """What `describe` makes of each main file, in no order."""
        try:
            found = [each for each in self.home.iterdir() if not each.name.startswith(".")]
        except OSError:
            return []
        described = []
        for folder in found:
            with suppress(OSError):  # It holds none, or another window has just deleted it.
                described.append(describe(folder / self.main_file))
        return described

    def main_path(self, path: FilePath) -> Path:
        """The main file, given that or its folder."""
        try:
            return Path(path, self.main_file) if Path(path).is_dir() else Path(path)
        except OSError:
            return Path(path)

    def recognises(self, path: FilePath) -> bool:
        """Whether a file or folder, sound or not, is meant for one."""
        file = self.main_path(path)
        try:
            if not file.is_file():
                return False
            if file.name.casefold() == self.main_file:
                return True
            with file.open("rb") as stream:
                start = stream.read(_SNIFFED_BYTES).replace(b"\0", b"")  # UTF-16 has these between.
        except (OSError, ValueError):
            return False
        return re.search(rf'"format"\s*:\s*"{self.format}"'.encode(), start) is not None

    def is_shelved(self, path: FilePath) -> bool:
        """Whether it is one of those in the player's folder."""
        file = self.main_path(path).absolute()
        try:
            return file.name == self.main_file and (file.parent / "..").samefile(self.home)
        except (OSError, ValueError):
            return False

    def new_folder(self, name: str) -> Path:
        self.home.mkdir(parents=True, exist_ok=True)
        taken = {each.name.casefold() for each in self.home.iterdir()}
        # Windows drops the dots at the end of a folder's name.
        stems = numbered(safe_stem(name.strip().rstrip(". ") or self.noun.capitalize()), " ")
        while True:
            folder = self.home / next(each for each in stems if each.casefold() not in taken)
            with suppress(FileExistsError):
                folder.mkdir()
                return folder

    def locked(self, folder: Path) -> FileIO | None:
        """None where no lock can be made, as in a folder that is read-only. Raises InUse."""
        path, lock = lock_path(folder), None
        with suppress(OSError):
            lock = FileIO(path, "a")
            if locks.take(lock.fileno()):
                return lock
            lock.close()
        if locks.is_taken(path):
            raise InUse(folder / self.main_file, f"this {self.noun} is open in another window")
        return None

    def delete(self, path: FilePath) -> None:
        """With all that it holds. Raises OSError, as it does for one that a window has open."""
        folder = self.main_path(path).absolute().parent
        if not self.is_shelved(path):
            cause = f"There is no such {self.noun} in the data folder"
            raise OSError(errno.ENOENT, cause, str(path))
        if locks.is_taken(lock_path(folder)):
            raise OSError(errno.EBUSY, f"The {self.noun} is open in a window", str(path))
        shutil.rmtree(folder)
