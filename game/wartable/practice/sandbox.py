"""The sandbox without its screen: a position under edit, and the games played from it."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple, Self

from wartable import registry
from wartable.api import new_game
from wartable.engine.game import Game
from wartable.engine.view import View
from wartable.practice.editing import Layout, Stock, editor_for
from wartable.practice.fields import Group, Value
from wartable.practice.marks import Place
from wartable.practice.moments import Moment, moment_of
from wartable.storage.files import FilePath
from wartable.storage.positions import Position, save_position

TAG = "sandbox"
_TAG_VERSION = 1


class Step(NamedTuple):
    """A layout in the history of edits, and the piece that the edit concerned."""

    layout: Layout[Any, Any]
    piece: str | None = None


class Sandbox:
    """An edit that the rules refuse raises IllegalChoice, and changes nothing."""

    def __init__(self, position: Position, moment: Moment | None = None) -> None:
        self.ruleset = registry.ruleset(position.ruleset)
        self.title, self.seed = position.title, position.seed
        self.moment = moment
        """The moment of a game that it was opened at."""
        self.editor = editor_for(position.ruleset)
        self._first = self._kept = Layout(position.state, position.content)
        self._done = [Step(self._first)]
        self._undone: list[Step] = []

    @classmethod
    def fresh(cls, ruleset: str, *, own_content: bool = True) -> Self:
        """The ruleset's ready-made game, set up. Raises BadFile."""
        game = new_game(ruleset, own_content=own_content)
        layout = moment_of(game, range(len(game.sides))).layout
        return cls(Position(ruleset, *layout))

    @classmethod
    def at(cls, game: Game, seats: Collection[int]) -> Self:
        """A game as it stands, with the secrets of `seats` only."""
        moment = moment_of(game, seats)
        return cls(Position(game.ruleset.name, *moment.layout), moment)

    # Looking

    @property
    def layout(self) -> Layout[Any, Any]:
        return self._done[-1].layout

    @property
    def position(self) -> Position:
        state, content = self.layout
        return Position(self.ruleset.name, state, content, self.title, self.seed)

    @property
    def unsaved(self) -> bool:
        """Whether there are edits since it was opened or saved."""
        return self.layout != self._kept

    @property
    def under_way(self) -> Game | None:
        """The game at the very decision that was opened, while nothing has been edited."""
        return self.moment.game if self.moment and self.layout == self._first else None

    def view(self, layout: Layout[Any, Any] | None = None) -> View:
        """With every hand face up."""
        state, content = layout or self.layout
        seats = range(len(self.ruleset.sides(state, content)))
        return View(self.ruleset, content, state, (), None, seats)

    def stock(self) -> Sequence[Stock]:
        return self.editor.stock(self.layout)

    def name(self, piece: str) -> str | None:
        return self.editor.name(self.layout, piece)

    @property
    def fighters(self) -> Sequence[str]:
        """Those on the table."""
        return self.editor.fighters(self.layout)

    def beneath(self, piece: str) -> str | None:
        return self.editor.beneath(self.layout, piece)

    def fields(self, about: str | int | None) -> Sequence[Group]:
        return self.editor.fields(self.layout, about)

    # Editing. The steps can be looked at before they are taken.

    def putting(self, stock: str, place: Place) -> Step:
        return Step(*self.editor.put(self.layout, stock, place))

    def moving(self, piece: str, place: Place) -> Step:
        return Step(*self.editor.move(self.layout, piece, place))

    def removing(self, piece: str) -> Step:
        return Step(self.editor.remove(self.layout, piece), piece)

    def clearing(self) -> Step:
        """Every fighter leaves the table."""
        return Step(reduce(self.editor.remove, self.fighters, self.layout))

    def setting(self, about: str | int | None, key: str, value: Value) -> Step:
        layout = self.editor.set(self.layout, about, key, value)
        return Step(layout, about if isinstance(about, str) else None)

    def take(self, step: Step) -> None:
        """One that changes nothing leaves nothing to undo."""
        if step.layout != self.layout:
            self._done.append(step)
            self._undone.clear()

    @property
    def can_undo(self) -> bool:
        return len(self._done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> Step:
        """Returns the step that was taken back."""
        if not self.can_undo:
            raise ValueError("There is no edit to undo.")
        self._undone.append(self._done.pop())
        return self._undone[-1]

    def redo(self) -> Step:
        if not self.can_redo:
            raise ValueError("There is no edit to redo.")
        self._done.append(self._undone.pop())
        return self._done[-1]

    # Keeping and playing

    def save(self, path: FilePath, title: str) -> None:
        """Raises OSError."""
        save_position(self.position._replace(title=title), path)
        self.title, self._kept = title, self.layout

    def play(self, *, from_decision: bool = True, picks_dice: bool = False) -> Game:
        """A separate game: from the decision `under_way` if there is one, or else the layout."""
        if from_decision and self.under_way:
            game = self.under_way.fork()
            game.seed = secrets.randbits(48)
            game.picks_dice = picks_dice
        else:
            game = self.position.begin(picks_dice=picks_dice)
        note_origin(game, self.title, self.seed)
        return game


def note_origin(game: Game, title: str = "", seed: int | None = None) -> None:
    """Record that a game began at a position, which `origin_of` then gives back."""
    game.tags[TAG] = {"version": _TAG_VERSION, "title": title, "seed": seed}


def origin_of(game: Game) -> Position | None:
    """The position that a game was played from, if it came from the sandbox."""
    tag = game.tags.get(TAG)
    if not isinstance(tag, Mapping):
        return None
    title, seed = tag.get("title"), tag.get("seed")
    return Position(
        game.ruleset.name,
        game.chapters[0].checkpoint,
        game.content,
        title if isinstance(title, str) else "",
        seed if type(seed) is int else None,
    )
