"""The contract between the sandbox and a ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from wartable.engine.game import Game
from wartable.practice.fields import Group, Value
from wartable.practice.marks import Place
from wartable.practice.parts import part

StateT = TypeVar("StateT")
ContentT = TypeVar("ContentT")


class Layout(NamedTuple, Generic[StateT, ContentT]):
    """A state at the start of a phase, which the rules can play from and a file can hold."""

    state: StateT
    content: ContentT


class Stock(NamedTuple):
    """Something that can be put on the table."""

    id: str
    name: str
    shelf: str
    """The heading that it is listed under, such as a side's name or "Terrain"."""
    seat: int | None = None


class Editor(ABC, Generic[StateT, ContentT]):
    """`wartable.practice.<ruleset>.editor` has one named `EDITOR`.

    An edit returns a new layout and leaves the old one as it was, or raises IllegalChoice with
    the reason. Pieces have the ids by which the table and marks know them.
    """

    noun = "fighter"
    """What the pieces that `fighters` lists are called."""
    shelves = "fighters and terrain"
    """What `stock` offers."""
    keeps_removed = True
    """Whether one that is taken off the table goes back in the stock."""

    @abstractmethod
    def layout_of(self, game: Game) -> tuple[Layout[StateT, ContentT], str] | None:
        """The game as it stands, and a sentence on anything under way that had to be wound back.

        None while the set-up has not got far enough. A finished game is made playable again.
        """

    @abstractmethod
    def stock(self, layout: Layout[StateT, ContentT]) -> Sequence[Stock]:
        """The fighters that are off the table, and the kinds of terrain."""

    @abstractmethod
    def put(
        self, layout: Layout[StateT, ContentT], stock: str, place: Place
    ) -> tuple[Layout[StateT, ContentT], str]:
        """Also returns the id of the new piece."""

    @abstractmethod
    def move(
        self, layout: Layout[StateT, ContentT], piece: str, place: Place
    ) -> tuple[Layout[StateT, ContentT], str]:
        """Also returns the piece's id, which may have changed with its place."""

    @abstractmethod
    def remove(self, layout: Layout[StateT, ContentT], piece: str) -> Layout[StateT, ContentT]: ...

    @abstractmethod
    def name(self, layout: Layout[StateT, ContentT], piece: str) -> str | None:
        """None if the layout has no such piece."""

    @abstractmethod
    def fighters(self, layout: Layout[StateT, ContentT]) -> Sequence[str]:
        """The ids of those on the table."""

    @abstractmethod
    def beneath(self, layout: Layout[StateT, ContentT], piece: str) -> str | None:
        """A piece that this one hides."""

    @abstractmethod
    def fields(self, layout: Layout[StateT, ContentT], about: str | int | None) -> Sequence[Group]:
        """What can be set for a piece, for a seat, or (None) for the game as a whole."""

    @abstractmethod
    def set(
        self, layout: Layout[StateT, ContentT], about: str | int | None, key: str, value: Value
    ) -> Layout[StateT, ContentT]: ...


def editor_for(ruleset: str) -> Editor[Any, Any]:
    editor: Editor[Any, Any] = part(ruleset, "editor").EDITOR
    return editor
