"""How the table answers one decision: what is lit, and what the pointer and the keys mean.

A mode lasts from one `Table.show` to the next. After each input that it is given, the table
draws the board again and asks again for all that the mode shows; but for `buttons` and `tray`
not after a hover or a drag.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point
from wartable.underhive.battle import Battle
from wartable.underhive.state import Fighter, Gun
from wartable.underhive.terrain import Piece
from wartable_app.art import palette, text
from wartable_app.tables.grace import Grace
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.parts import giving_up
from wartable_app.tables.underhive.art.fighters import Ring
from wartable_app.tables.underhive.lights import Light
from wartable_app.widgets import Widget, Words

if TYPE_CHECKING:
    from wartable.underhive.actions.menu import Entry
    from wartable_app.tables.underhive.panels.odds_card import OddsCard

__all__ = [
    "Chore",
    "Deciding",
    "Mode",
    "Odds",
    "Offer",
    "Ring",
    "Spot",
    "ending_buttons",
    "named",
]


Chore: TypeAlias = Callable[[], object]
Odds: TypeAlias = Callable[["OddsCard"], object]
"""Fills the odds card."""


class Spot(NamedTuple):
    """Where the pointer is on the table, and what is there."""

    at: Point
    fighter: Fighter | None = None
    piece: Piece | None = None
    """A door is also pointed at by its terminals."""
    shift: bool = False


class Offer(NamedTuple):
    """What the panels offer for the selected fighter."""

    entries: Sequence["Entry"] = ()
    lit: str | None = None
    """The action that a click would take."""
    guns: Collection[Gun] = ()
    chosen: tuple[Gun, ...] = ()
    stat: str = ""
    """The characteristic that matters, such as "BS"."""


class Mode:
    """By itself, the table while no decision is open: it only shows."""

    title = ""
    """Names the decision in the prompt line, as in "Mira's deployment"."""
    inspects = True
    """Whether a fighter under the pointer shows its reach and what it sees."""

    def __init__(self, host: Host, battle: Battle) -> None:
        self.host = host
        self.battle = battle
        self.spot: Spot | None = None
        self.selected: str | None = None
        """The fighter that the side panel shows, unless another is pointed at."""
        self.after_watching = Grace(host.app)
        """The table starts it when this mode follows an animation, and so replaces Skip."""
        self.changed: Callable[[], object] = lambda: None
        """For a mode's own widgets to call, to have everything asked for again."""

    # What it shows

    def instruction(self) -> Words | None:
        """What to do, if the decision's own prompt is not enough."""
        return None

    def offer(self) -> Offer:
        return Offer()

    def odds(self) -> Odds | None:
        return None

    def lights(self) -> tuple[Light, ...]:
        """Reach and sight that seldom change: the board keeps them drawn."""
        return ()

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        """Over the ground and the pieces, and under the fighters."""

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        """Over the fighters: ghosts, rulers and plates."""

    def rings(self) -> Mapping[str, Ring]:
        """By fighter."""
        return {self.selected: "selected"} if self.selected else {}

    def facings(self) -> Mapping[str, float]:
        """The fighters to draw as if they had turned."""
        return {}

    def extent(self) -> Sequence[Point]:
        """Points beyond the tiles that the camera must take in. Asked once."""
        return ()

    def focus(self) -> Sequence[Point]:
        """What to pan to, if it is out of view. Asked once."""
        return ()

    def preparations(self) -> list[Chore]:
        """Slow work that makes later pointing quick, for idle moments. Asked once."""
        return []

    def tray(self) -> Widget | None:
        """To float over a corner of the board. Give the same widget to leave it as it is."""
        return None

    def sheet(self) -> Widget | None:
        """To fill the table in place of the board and its panels. Asked once."""
        return None

    def shelf(self) -> Widget | None:
        """To lie under the board in place of the action bar, 100 units high. Asked once."""
        return None

    def buttons(self) -> list[Widget]:
        """To go under the log. One with the action "table.go" is the main button."""
        return []

    def handles(self, option: Option) -> bool:
        """The frame makes a button of every option that the mode does not handle."""
        return False

    @property
    def clickable(self) -> bool:
        """Whether a click at `spot` would do something, which the cursor shows."""
        return False

    # Input. `spot` is up to date before each call.

    def hover(self, spot: Spot | None) -> None:
        """The pointer has moved, or has left the board."""

    def click(self, spot: Spot) -> None:
        if spot.fighter:
            self.selected = spot.fighter.id

    def click_listed(self, fighter: Fighter) -> None:
        """A click in the gang list."""
        self.selected = fighter.id

    def grip(self, spot: Spot) -> bool:
        """A drag has begun at `spot`. True takes `drag` and `drop`; False pans the board."""
        return False

    def drag(self, spot: Spot) -> None:
        """The pointer has moved since `grip`."""

    def drop(self, spot: Spot) -> None:
        """The end of the drag."""

    def rotate(self, steps: int) -> None:
        """The turning keys, or the wheel with Shift held: 1 is clockwise, and -1 is not."""

    def act(self, action: str) -> None:
        """A button of the action bar, or its key."""

    def next_fighter(self) -> None:
        """The key that goes through the fighters that may be picked."""

    def pick_weapon(self, gun: Gun) -> None:
        """A click on one of the selected fighter's weapons."""

    def back(self) -> bool:
        """Esc or a right click: cancel a half-made choice, if there is one."""
        return False


class Deciding(Mode):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle)
        self.decision = decision
        self.selected = decision.about.get("fighter")

    def refuse(self, refusal: IllegalChoice) -> None:
        self.host.app.refuse(refusal.reason, refusal.rule)


def named(fighter: Fighter) -> text.Run:
    """A fighter's name, for the prompt line."""
    return text.strong(fighter.name, palette.side(fighter.seat), text.PROMPT)


def ending_buttons(words: str, press: Callable[[], object], *, primary: bool) -> list[Widget]:
    return giving_up(words, press, "check", "underhive.end", primary)
