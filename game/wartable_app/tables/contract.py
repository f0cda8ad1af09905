"""The contract between the frame, which all rulesets share, and one ruleset's table.

The frame draws the top bar, the prompt line, the log and the buttons under it, and decides who may
see what. A table draws the views that it is given, and answers through its `Host`.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from wartable_app.tables.key_strip import KeyHint
from wartable_app.tables.marker import Circle, Marker
from wartable_app.widgets import Point, Widget, Words

if TYPE_CHECKING:
    from pygame import Rect

    from wartable.engine.events import Event
    from wartable.engine.game import Game
    from wartable.engine.options import Option
    from wartable.engine.requests import Decision
    from wartable.engine.view import View
    from wartable.errors import IllegalChoice
    from wartable.practice.marks import Pointed, Spot
    from wartable_app.app import App
    from wartable_app.match.arrangement import Arrangement

PROMPT_ROOM = 52
"""The height that the prompt line covers at the top of `Table.prompt_area`, in design units."""


class Stage(NamedTuple):
    """The middle of the top bar."""

    title: str
    """Such as "Round 2 of 3"."""
    phase: str = ""
    turn: int | None = None
    """The seat whose turn it is, which need not be the one that is deciding."""
    marker: tuple[int, str] | None = None
    """The seat that holds a marker, such as Priority, and the marker's name."""


class Host(Protocol):
    """What the frame offers a table."""

    @property
    def app(self) -> App:
        """For `sounds.play`, `settings.pace`, `refuse` and the keymap."""

    @property
    def arrangement(self) -> Arrangement: ...

    @property
    def view(self) -> View:
        """The view last shown. Hands outside `view.seats` are masked: draw them face down."""

    @property
    def seat(self) -> int:
        """The seat whose hand and forces belong at the near edge."""

    @property
    def decision(self) -> Decision | None:
        """The decision that input is open for.

        None during an animation, a bot's turn and a replay. If its seat is not among
        `view.seats`, it has its public options only.
        """

    @property
    def shows_odds(self) -> bool:
        """If not, as in a drill, a table neither gives an attack's odds nor proposes the best."""

    @property
    def shows_aims(self) -> bool:
        """If not, as in a drill with a task of its own, a table leaves out how the game is won."""

    @property
    def shows_sight(self) -> bool:
        """If not, a fighter that is pointed at does not show what it can reach and see."""

    @property
    def only_watches(self) -> bool:
        """If so, as in a replay, no decision will ever be open, and controls need no room."""

    def choose(self, answer: Option, *then: Option) -> None:
        """Answer the decision, or tell the player why that is refused.

        `then` answers that seat's next decisions, as for a charge planned with one click. Other
        seats may pass in between, and an answer that turns out to be forced is skipped; if
        anything else happens the rest is dropped. One undo takes it all back. The frame asks
        before rolling, if the player wants that.
        """

    def refusal(self, answer: Option) -> IllegalChoice | None:
        """Why `choose` would refuse this, if it would."""

    def can_take_back(self) -> bool:
        """Whether `take_back` would succeed."""

    def take_back(self) -> bool:
        """Undo the deciding seat's last choice, if nothing has come of it. False if not."""

    @property
    def tags(self) -> Mapping[str, Any]:
        """What is kept with the game."""

    def tag(self, key: str, value: object) -> None:
        """Keep a JSON value with the game."""

    def imagine(self) -> Game | None:
        """A fork to look ahead on, with other seats' secrets and the dice dealt afresh.

        None while input is closed. It holds the deciding seat's hand, even if that is face down.
        """

    def instruct(self, words: Words, title: str = "") -> None:
        """Say what to do, in place of the decision's own prompt, until the next `show`.

        `title` names the decision, such as "activation": the frame adds whose it is.
        """

    def offer(self, *buttons: Widget) -> None:
        """Put the table's own buttons under the log, until the next `offer` or `show`.

        One with the action "table.go" is the main button, in place of the decline.
        """

    def aside(self, widget: Widget | None) -> None:
        """Keep a widget of the table's above the log, such as the odds of an attack.

        It is 276 design units wide. When height is short it covers the log, unless it gives way.
        """


class Table(Widget):
    """All that lies left of the log and under the top bar: side panels, board and hand.

    The frame calls `play` with what has happened, waits while `busy`, then calls `show`. It
    also calls `show` alone: at the start, after an undo, on a jump in a replay, and when the
    screen changes hands. So `show` must drop all that was selected, open or kept from before.
    The frame's keys are Esc (when the table has no use for it), Z, F1, Space, H, U, K and L,
    and 1 to 6 while a window is put to several people, when the table's input is closed.
    """

    names_pieces = False
    """Whether it labels them itself."""

    def __init__(self, host: Host) -> None:
        super().__init__(name="table", grow=1)
        self.host = host
        self.marker = Marker(self.locate, self.pointed_at)
        """For the practice tools. A table makes it a child of its board, and places it there."""

    def key_hints(self) -> Sequence[KeyHint]:
        """For a player at the keyboard: the keys that apply now and are on no button."""
        return ()

    def locate(self, spot: Spot) -> Circle | None:
        """Where a piece or place of the view last shown is drawn, if it is on the table."""
        return None

    def pointed_at(self, pos: Point) -> Pointed | None:
        """None is off the table."""
        return None

    def inspect(self, piece: str | None) -> None:
        """Show this piece's card, if it has one. For a picker, which hides the pointer."""

    def close_in(self) -> None:
        """Zoom to the pieces of the view last shown, if a whole table would leave them tiny."""

    @abstractmethod
    def show(self, view: View) -> None:
        """Draw this moment. `host.decision` says whether input is open."""

    def play(self, events: Sequence[Event], after: View) -> None:
        """Start to animate events that lead from the view last shown to `after`."""

    @property
    def busy(self) -> bool:
        """Whether it is animating."""
        return False

    def skip(self) -> None:
        """End the animation at once."""

    def listens_at(self, pos: Point) -> bool:
        """Whether it takes the pointer there while it is `busy`. A press must still `skip`."""
        return False

    def back(self) -> bool:
        """Esc: drop a selection and return True, or return False to open the game menu."""
        return False

    def handles(self, option: Option) -> bool:
        """Whether the table lets the player pick this option of `host.decision`.

        Asked after `show`. The frame makes a button of every other option, and of the decline.
        """
        return False

    def prompt_area(self) -> Rect:
        """The prompt line is centred at the top of this, in pixels. Asked after layout."""
        return self.rect

    def stage(self, view: View) -> Stage:
        return Stage(view.stage.capitalize(), "", view.decision.seat if view.decision else None)

    def seat_slot(self, view: View, seat: int) -> Widget | None:
        """What the top bar shows beside a side's score: at most 130 by 46 design units.

        With more than two seats it is at most 88 by 20 and, with more than four, 44 by 20.
        For a team it is asked of the first seat, and has the full size.
        """
        return None
