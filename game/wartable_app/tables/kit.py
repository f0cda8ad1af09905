"""A ruleset as the menu and the frame see it.

`wartable_app.tables.<ruleset>` has a `Kit` named `KIT`. What passes between the frame and the
kit's table is defined in `contract.py`, and can be imported from here.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from wartable import registry
from wartable_app.art import palette
from wartable_app.match.hot_seat import needs_hand
from wartable_app.match.standing_passes import needs_own_cards
from wartable_app.tables.contract import PROMPT_ROOM, Host, Stage, Table
from wartable_app.widgets import Screen, Size, Widget

if TYPE_CHECKING:
    from datetime import datetime
    from pathlib import Path

    from pygame import Surface

    from wartable.engine.events import Dice, Event
    from wartable.engine.game import Game
    from wartable.engine.options import Option
    from wartable.engine.requests import Decision
    from wartable.engine.ruleset import Side
    from wartable.engine.view import View
    from wartable.storage.dossiers import Dossiers
    from wartable_app.app import App
    from wartable_app.art.bakery import Baked
    from wartable_app.match.arrangement import Arrangement

__all__ = [
    "PROMPT_ROOM",
    "Campaigns",
    "Credit",
    "Door",
    "Host",
    "Kit",
    "LogEntry",
    "ScoreLine",
    "SetupForm",
    "Stage",
    "Table",
    "Underway",
    "grouped",
    "kit_for",
    "livery_among",
    "noting_picks",
    "playable",
]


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


def grouped(
    events: Iterable[Event], joins: Callable[[Event, list[Event]], bool]
) -> list[list[Event]]:
    """Runs of events that each make one entry. `joins` is given an event and the run before it."""
    groups: list[list[Event]] = []
    for event in events:
        if groups and joins(event, groups[-1]):
            groups[-1].append(event)
        else:
            groups.append([event])
    return groups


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

    def reread(self) -> None:
        """The player's files have changed."""

    def take_deck(self, force: str, deck: str | None) -> None:
        """In a game with decks: give the first seat a force and a saved deck, or the ready-made."""
        raise NotImplementedError


class Underway(NamedTuple):
    """A campaign or an event, as it is listed."""

    among: Campaigns
    path: Path
    name: str
    modified: datetime
    in_use: bool
    problem: str | None
    standing: str
    """Such as "Turf War 1, Cycle 2 of 4"."""
    details: str = ""


class Campaigns(Protocol):
    """A ruleset's campaigns, or its events, as the menu and the lists see them."""

    files: Dossiers
    game: str
    icon: str
    contents: str
    """What goes with one that is deleted."""

    def listed(self) -> list[Underway]:
        """Newest first. Asked at launch, so it must be quick."""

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

    def tempered(self, game: Game, option: Option) -> Option:
        """What a bot plays, given its choice: it may hold back for a person on its side."""
        return option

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
