"""The contract between the frame, which all rulesets share, and one ruleset's table.

`wartable_app.tables.<ruleset>` has a `Kit` named `KIT`. The frame draws the top bar, the prompt
line, the log and the buttons under it, and decides who may see what. A table draws the views
that it is given, and answers through its `Host`.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from wartable import registry
from wartable_app.art import palette
from wartable_app.match.hot_seat import needs_hand
from wartable_app.match.standing_passes import needs_own_cards
from wartable_app.tables.marker import Circle, Marker
from wartable_app.widgets import Point, Screen, Size, Widget, Words

if TYPE_CHECKING:
    from datetime import datetime
    from pathlib import Path

    from pygame import Rect, Surface

    from wartable.engine.events import Dice, Event
    from wartable.engine.game import Game
    from wartable.engine.options import Option
    from wartable.engine.requests import Decision
    from wartable.engine.ruleset import Side
    from wartable.engine.view import View
    from wartable.errors import IllegalChoice
    from wartable.practice.marks import Pointed, Spot
    from wartable_app.app import App
    from wartable_app.art.bakery import Baked
    from wartable_app.match.arrangement import Arrangement

PROMPT_ROOM = 52
"""The height that the prompt line covers at the top of `Table.prompt_area`, in design units."""


class LogEntry(NamedTuple):
    """One or more events, as the log and a recap tell them."""

    seat: int | None
    """As `Kit.livery` gives it."""
    title: str
    note: str = ""
    rule: str = ""
    dice: tuple[Dice, ...] = ()
    """The rolls, which are shown against each other."""
    heading: bool = False
    """Whether it opens a part of the game, such as a round."""


def noting_picks(entry: LogEntry, events: Sequence[Event]) -> LogEntry:
    """The entry for some events, saying so if a player picked any of their rolls."""
    if not any(event.picked for event in events):
        return entry
    some = any(event.dice and not event.picked for event in events)
    return entry._replace(note=f"{entry.note} {'Some dice' if some else 'Dice'} picked.".strip())


class ScoreLine(NamedTuple):
    """One source of a side's score."""

    title: str
    points: int
    note: str = ""
    rule: str = ""
    link: str = ""
    """The words of the link to its rule, if not that rule's own."""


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


class SetupForm(Widget):
    """The ruleset's part of the new-game screen."""

    @property
    @abstractmethod
    def side_names(self) -> tuple[str, ...]:
        """One for each seat, as now chosen."""

    @property
    @abstractmethod
    def keywords(self) -> dict[str, Any]:
        """For `new_game`, as now chosen. JSON values only."""

    @property
    def objection(self) -> str:
        """Why the game cannot start as now chosen, if it cannot."""
        return ""

    def take_deck(self, force: str, deck: str | None) -> None:
        """In a game with decks: give the first seat a force and a saved deck, or the ready-made."""
        raise NotImplementedError


class Underway(NamedTuple):
    """A campaign or an event that the menu offers to continue."""

    path: Path
    modified: datetime
    name: str
    standing: str
    """Such as "Turf War 1, Cycle 2 of 4"."""
    noun: str = "Campaign"
    icon: str = "flag-variant"


class Campaigns(Protocol):
    """A ruleset's campaigns, as the menu sees them."""

    def latest(self) -> Underway | None:
        """Asked at launch, so it must be quick."""

    def recognises(self, path: Path) -> bool: ...

    def browse(self, app: App) -> None:
        """Push the list of them."""

    def resume(self, app: App, path: Path) -> None:
        """Go on from where one was left, or say why that cannot be done."""


class Door(NamedTuple):
    """A way from a ruleset's card on the menu to one of its tools."""

    title: str
    icon: str
    about: str
    open: Callable[[App], object]


class Credit(NamedTuple):
    """Somebody else's work that the app is made with."""

    title: str
    words: str
    link: str = ""


class Kit(ABC):
    """A ruleset as the app sees it. The menu reads it at launch, so import heavy things late."""

    title: str
    blurb: str
    players: str
    """Such as "2 players"."""
    duration: str
    """Such as "40 minutes"."""
    score_name = "points"
    score_icon = "star"
    turn_name = "turn"
    """As in "Pass until my turn"."""
    routine_moments = ""
    """Such as "after each shot": windows so frequent that people would rather not be asked."""
    public_turns = False
    """Whether everybody watches the turns, and looks away only while a hand is up.

    With more than two seats they always do.
    """
    hides_hands = True
    """Whether a new game offers the choice between hidden and open hands."""
    builder = ""
    """Such as "Deck builder", if it has one for the menu to offer."""
    campaigns: Campaigns | None = None
    doors: tuple[Door, ...] = ()
    teams: tuple[tuple[int, ...], ...] = ()
    """The seats of each, if sides are teams. Teammates share a score, a colour and secrets."""
    has_hands = True
    """If not, its secrets are a few choices, and no window can give one away."""
    secrets = "cards"
    """As in "Look at my cards"."""

    @abstractmethod
    def vignette(self, size: Size) -> Baked:
        """Its picture on the menu."""

    @abstractmethod
    def thumbnail(self, view: View, size: Size) -> Surface:
        """A small picture of a game."""

    @abstractmethod
    def setup_form(self, app: App) -> SetupForm: ...

    @abstractmethod
    def table(self, host: Host) -> Table: ...

    def open_builder(self, app: App) -> None:
        """Push the screen that `builder` names."""
        raise NotImplementedError

    def credits(self) -> list[Credit]:
        """For the Credits page."""
        return []

    def livery(self, seat: int) -> int:
        """What `palette.side` and the side marks take for a seat."""
        for team, seats in enumerate(self.teams):
            if seat in seats:
                return palette.livery(team, seats.index(seat))
        return seat

    def teammates(self, seat: int) -> tuple[int, ...]:
        """With the seat itself."""
        return next((each for each in self.teams if seat in each), (seat,))

    def team_name(self, view: View, team: int) -> str:
        return f"Team {team + 1}"

    def mode(self, arrangement: Arrangement) -> str:
        """Such as "Solo against the computer"."""
        words = arrangement.mode
        return words if self.has_hands else re.sub(r", \w+ hands", "", words)

    def seated(self, arrangement: Arrangement) -> Arrangement:
        """The same, with any keywords that depend on who plays."""
        return arrangement

    def begin(self, app: App, game: Game) -> None:
        """Give a new game whatever its players usually have."""
        return

    def notice(self, app: App, view: View) -> Screen | None:
        """What players should read as they sit down to a new game."""
        return None

    def declines(self, game: Game, decision: Decision) -> bool:
        """Whether the person has asked not to hear of this window."""
        return False

    def is_own_turn(self, decision: Decision) -> bool:
        """Whether this decision ends the deciding seat's "Pass until my turn"."""
        return needs_own_cards(decision)

    def starts_turn(self, event: Event) -> bool:
        """Whether it opens its seat's turn, where windows can come before any `is_own_turn`."""
        return False

    def needs_hand(self, decision: Decision) -> bool:
        """With more than two seats: whether play waits until the person looks at their cards.

        If not, the table is given the decision with every hand face down. `decision` has its
        public options only.
        """
        return needs_hand(decision)

    def window_question(self, decision: Decision) -> str:
        """How a window that goes round the table is put to everybody at once."""
        return "Anyone react?"

    def recap(self, missed: Sequence[Event], view: View, seat: int) -> list[LogEntry]:
        """What a hand-over tells that person."""
        return self.entries(missed, view)

    def is_routine(self, decision: Decision) -> bool:
        """Whether this window is one of the `routine_moments`."""
        return False

    def recurring(self, decision: Decision, view: View) -> list[Option]:
        """The abilities on the table that are offered so often that a person may silence them."""
        return []

    def routine_cards(self, view: View, seat: int) -> list[str]:
        """The names of the seat's cards that can be played only at such a window."""
        return []

    def has_secrets(self, view: View) -> bool:
        """Whether the game has got far enough for there to be anything to look at."""
        return True

    def entries(self, events: Sequence[Event], view: View) -> list[LogEntry]:
        """Any run of a view's events as log entries. The last may be a group still under way."""
        entries = []
        for each in events:
            dice = (each.dice,) if each.dice else ()
            entry = LogEntry(each.seat, each.title, each.note, each.rule, dice)
            entries.append(noting_picks(entry, [each]))
        return entries

    def score_summary(self, view: View, seat: int) -> Widget | None:
        """What the result screen shows above a side's `score_lines`."""
        return None

    def score_lines(self, view: View, seat: int) -> list[ScoreLine]:
        """Where a side's score came from. The points add up to it."""
        return [ScoreLine(self.score_name.capitalize(), view.sides[seat].score)]


def livery_among(sides: Sequence[Side], seat: int) -> int:
    """As `Kit.livery`, where only the sides are known."""
    teams = [each.team for each in sides]
    if len(set(teams)) == len(teams):
        return seat
    return palette.livery(teams[seat], teams[:seat].count(teams[seat]))


def playable() -> tuple[str, ...]:
    """The rulesets that have a table. The library and `simulate` can play any other."""
    return tuple(filter(_has_table, registry.RULESETS))


@cache
def _has_table(ruleset: str) -> bool:
    found = find_spec(f"wartable_app.tables.{ruleset}")
    return found is not None and found.origin is not None


def kit_for(ruleset: str) -> Kit:
    kit: Kit = registry.part("wartable_app.tables", ruleset).KIT
    return kit
