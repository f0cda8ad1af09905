"""How the table answers one decision: what is lit, and what the pointer and the keys mean.

A mode lasts from one `Table.show` to the next. After each input that it is given, the table
asks again for all that the mode shows; but for `buttons` and `tray` not after a hover or a drag.
The ground, `draw_floor` and the units are kept as one picture, which is drawn again only when
`floor_key`, `rings`, `notes` or `faint` changes. So all that follows the pointer belongs in
`draw_over`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from pygame import Rect, Surface

from wartable.engine.options import Done, Option
from wartable.engine.requests import Decision
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point
from wartable_app.art import palette, text
from wartable_app.tables.grace import Grace
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed.figures import Figures, Piece, U
from wartable_app.tables.massed.outlines import Ring
from wartable_app.tables.parts import giving_up
from wartable_app.widgets import Widget, Words

B = TypeVar("B")
"""A ruleset's battle."""
_MIDWAY = "formation", "aim", "use"
"""Kinds of decision that come after a unit's turn is marked as taken, and before it is over."""


class Spot(NamedTuple, Generic[U]):
    """Where the pointer is on the table, and what is there."""

    at: Point
    unit: U | None = None
    """Also between its models, or on its plate."""
    model: Any = None
    shift: bool = False


class Mode(Generic[B, U]):
    """By itself, the table while no decision is open: it only shows."""

    title = ""
    """Names the decision in the prompt line, as in "Mira's deployment"."""
    inspects = True
    """Whether a unit under the pointer shows its auras and its ranges."""

    def __init__(self, host: Host, battle: B) -> None:
        self.host = host
        self.battle = battle
        self.figures = self.figures_of(battle)
        self.figures.shows_sight = host.shows_sight
        self.spot: Spot[U] | None = None
        self.selected: str | None = None
        """The unit whose card is shown, unless another is pointed at."""
        self.after_watching = Grace(host.app)
        """The table starts it when this mode follows an animation, and so replaces Skip."""
        self.changed: Callable[[], object] = lambda: None
        """For a mode's own widgets to call, to have everything asked for again."""
        self.sequel: Callable[[Any], object] | None = None
        """Set it before answering: it is called once, with the mode for the next decision."""
        self.hurried = False
        """Whether what comes of its answer is shown at once, with no animation."""

    @staticmethod
    def figures_of(battle: B) -> Figures[U]:
        raise NotImplementedError

    # What it shows

    def instruction(self) -> Words | None:
        """What to do, if the decision's own prompt is not enough."""
        return None

    def odds(self) -> Widget | None:
        """A card for above the log. Give the same widget to leave it as it is."""
        return None

    def tray(self) -> Widget | None:
        """To float over a corner of the board. Give the same widget to leave it as it is."""
        return None

    def buttons(self) -> list[Widget]:
        """To go under the log: see `main_button` and `ending_buttons`."""
        return []

    def handles(self, option: Option) -> bool:
        """The frame makes a button of every option that the mode does not handle."""
        return False

    def rings(self) -> Mapping[str, Ring]:
        """By unit."""
        return {self.selected: "selected"} if self.selected else {}

    def notes(self) -> Mapping[str, str]:
        """By unit: a word or two for its plate, such as the roll that a charge needs."""
        return {}

    def faint(self) -> Collection[str]:
        """The units to draw dimly."""
        return ()

    def aloft(self) -> Collection[str]:
        """The units to leave out, with their plates, since `draw_over` has them."""
        return ()

    def waiting(self) -> Collection[str]:
        """The units that still have something to do, which the army list marks."""
        return ()

    def ghost_key(self) -> object:
        """The plates are laid again when it changes, or when `ghost_areas` reach one."""
        return None

    def ghost_areas(self, lens: Lens, scale: float) -> list[Rect]:
        """What `draw_over` will cover, which the plates keep off."""
        return []

    def floor_key(self) -> object:
        """All that `draw_floor` depends on, besides the lens."""
        return None

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        """Over the ground, and under the units."""

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        """Over everything: ghosts, rulers and templates."""

    def focus(self) -> Sequence[Point]:
        """What to pan to if it is out of view, and to keep the tray off."""
        unit = self.figures.unit.get(self.selected or "")
        return [each.at for each in unit.models] if unit and self.figures.stands(unit) else []

    @property
    def clickable(self) -> bool:
        """Whether a click at `spot` would do something, which the cursor shows."""
        return False

    # Input. `spot` is up to date before each call.

    def hover(self, spot: Spot[U] | None) -> None:
        """The pointer has moved, or has left the board."""

    def click(self, spot: Spot[U]) -> None:
        self.selected = spot.unit.id if spot.unit else None

    def click_listed(self, unit: U) -> None:
        """A click in an army list."""
        self.selected = unit.id

    def hover_listed(self, unit: U | None) -> None:
        """The pointer is over a row of an army list, or has left it."""

    def grip(self, spot: Spot[U]) -> bool:
        """A drag has begun at `spot`. True takes `drag` and `drop`; False pans the board."""
        return False

    def drag(self, spot: Spot[U]) -> None:
        """The pointer has moved since `grip`."""

    def drop(self, spot: Spot[U]) -> None:
        """The end of the drag."""

    def rotate(self, steps: int) -> None:
        """The turning keys, or the wheel with Shift held: 1 is clockwise, and -1 is not."""

    def next_unit(self) -> None:
        """The key that goes through the units that are `waiting`."""
        if units := [*self.waiting()]:
            after = units.index(self.selected) + 1 if self.selected in units else 0
            self.click_listed(self.figures.unit[units[after % len(units)]])

    def keys(self) -> Mapping[str, Callable[[], object]]:
        """What it does for actions that have no button. Asked once."""
        return {}

    def back(self) -> bool:
        """Esc or a right click: cancel a half-made choice, if there is one."""
        return False


class Deciding(Mode[B, U]):
    def __init__(self, host: Host, battle: B, decision: Decision) -> None:
        super().__init__(host, battle)
        self.decision = decision
        self.selected = decision.about.get("unit")
        if decision.kind in _MIDWAY:
            self.figures.acting = self.selected or ""

    def waiting(self) -> Collection[str]:
        named = (getattr(each, "unit", None) for each in self.decision.options)
        return [*dict.fromkeys(filter(None, named))]

    def found_resting(self) -> None:
        """The last `hover` was only where the decision before had left the pointer."""

    def refuse(self, refusal: IllegalChoice) -> None:
        self.host.app.refuse(refusal.reason, refusal.rule)


def named(unit: Piece, livery: int | None = None) -> text.Run:
    """A unit's name, for the prompt line."""
    return text.strong(
        unit.name, palette.side(unit.seat if livery is None else livery), text.PROMPT
    )


def ending_buttons(words: str, press: Callable[[], object], *, primary: bool) -> list[Widget]:
    return giving_up(words, press, "skip-next", "massed.end", primary)


def ending(mode: Deciding[Any, Any], *, primary: bool = False) -> list[Widget]:
    """The button that ends the phase or declines, if the decision allows that."""
    decision = mode.decision
    done = next((each for each in decision.options if isinstance(each, Done)), decision.decline)
    if done is None:
        return []
    press = mode.after_watching.guard(partial(mode.host.choose, done))
    return ending_buttons(str(done), press, primary=primary)
