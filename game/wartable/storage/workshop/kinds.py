"""The kinds of file that a player can add. Each ruleset has its own in `workshop.KINDS`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from wartable import registry
from wartable.engine.game import Game
from wartable.storage.decks.dealing import dealt
from wartable.storage.decks.deck import Deck
from wartable.storage.decks.terms import terms_for
from wartable.storage.entries import LARGEST_FILE
from wartable.storage.files import read_bytes, stem_of


class Change(NamedTuple):
    """One thing that a file does."""

    verb: str
    """Such as "Adds" or "Corrects"."""
    noun: str
    name: str
    detail: str = ""


class Trial(NamedTuple):
    """A game that shows off what a file holds."""

    settings: Mapping[str, Any]
    shows: Callable[[Game], bool] | None = None
    """If that is left to chance: whether a new game has it."""
    deck: Deck | None = None
    """For the first seat."""

    @property
    def keywords(self) -> dict[str, Any]:
        """For `new_game`."""
        if self.deck is None:
            return dict(self.settings)
        content = terms_for(self.deck.ruleset).content
        usual = registry.ruleset(self.deck.ruleset).rotations(content)[0]
        return {**dealt(usual, [self.deck]), **self.settings}


class Held(NamedTuple):
    """What a sound file holds."""

    name: str
    summary: str
    changes: tuple[Change, ...] = ()
    trial: Trial | None = None
    """None if it has first to be built into a force."""
    subject: Any = None
    """What its picture is drawn from."""


@dataclass(frozen=True)
class Draft:
    """A file that is not yet in its folder."""

    kind: "Kind"
    name: str
    data: bytes
    companions: Mapping[str, bytes] = field(default_factory=dict)
    """What goes beside it, by file name. None differs from a file that is there."""
    notes: tuple[str, ...] = ()

    @property
    def place(self) -> Path:
        return self.kind.folder() / self.name


class Pattern(NamedTuple):
    """Something shipped, that a new file can start from."""

    noun: str
    name: str
    group: str
    """Such as a fighter's warband."""
    outcome: str
    """What the new file will do."""
    draft: Callable[[str], Draft]
    """Given the new name."""
    longest_name: int = 40
    subject: Any = None
    """What its picture is drawn from."""
    text: str = ""
    """How it is written, if it has no picture."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind(ABC):
    suffix: ClassVar[str] = ".toml"

    ruleset: str
    noun: str
    """For one file, such as "board"."""
    title: str
    """For a list of them."""
    icon: str
    folder: Callable[[], Path]
    load: Callable[[bool], Any]
    """Reads all the content that it is a part of, or is built from."""
    claims: Callable[[Path], int] = lambda path: 0
    """How surely a file with its suffix is of this kind, sound or not."""
    is_built_from: bool = False
    """Whether what it adds is on offer in the ruleset's builder."""

    @property
    def sort(self) -> str:
        """What a screen calls it, to say that it takes such files itself."""
        return "content"

    @abstractmethod
    def read(self, path: Path, content: Any) -> Held:
        """Of a file that `load` has not refused. Raises BadFile."""

    @abstractmethod
    def patterns(self) -> list[Pattern]: ...

    def takes_in(self, path: Path) -> bool:
        """Whether it can make a file of its own from one with another suffix."""
        return False

    def draft_of(self, path: Path) -> Draft:
        """A copy of a file from elsewhere. Raises BadFile."""
        return Draft(self, self.name_for(path), read_bytes(path, LARGEST_FILE))

    def name_for(self, path: Path) -> str:
        """For a copy of it, which must not be passed over as hidden or as a back-up."""
        return (stem_of(path).lstrip(".~ ") or "new") + self.suffix


def kinds_of(ruleset: str) -> tuple[Kind, ...]:
    package = registry.part("wartable.storage", ruleset).__name__
    kinds: tuple[Kind, ...] = import_module(f"{package}.workshop").KINDS
    return kinds
