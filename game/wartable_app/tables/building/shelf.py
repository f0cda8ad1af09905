"""A ruleset's rosters on disk, as a builder sees them."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Generic

from wartable.storage.filing import Filed, R


class Shelf(ABC, Generic[R]):
    noun: str
    """Such as "gang"."""
    plural: str
    longest_name: int

    @abstractmethod
    def folder(self) -> Path: ...

    @abstractmethod
    def filed(self) -> list[Filed[R]]: ...

    @abstractmethod
    def read(self, path: Path) -> R:
        """Raises BadFile."""

    @abstractmethod
    def save(self, roster: R, path: Path | None) -> Path:
        """Over `path`, or to a new file. Raises OSError."""

    @abstractmethod
    def refile(self, path: Path, name: str) -> Path:
        """Rename a file after its roster. Raises OSError."""

    @abstractmethod
    def titled(self, roster: R, name: str, blurb: str) -> R: ...

    @abstractmethod
    def length(self, roster: R) -> int:
        """How many fighters or units it has."""

    def free_name(self, name: str) -> str:
        """`name`, with a number after it if a roster has it already."""
        taken = {each.roster.name for each in self.filed() if each.roster}
        endings = (f" {number}" for number in range(2, len(taken) + 3))
        names = (name[: self.longest_name - len(ending)].rstrip() + ending for ending in endings)
        return next(each for each in (name, *names) if each not in taken)
