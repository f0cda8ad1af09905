"""How the table answers one decision: what is lit, and what the pointer and the keys mean.

A mode lasts from one `Table.show` to the next. After each input that it is given, the table
asks again for all that the mode shows; but for `buttons` and `tray` not after a hover or a drag.
The ground, `draw_floor`, the units and their plates are kept as one picture, which is drawn again
only when `floor_key`, `rings`, `notes` or `faint` changes. So all that follows the pointer belongs
in `draw_over`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.errors import IllegalChoice
from wartable.fantasy.battle import Battle
from wartable.fantasy.state import Model, Place, Unit
from wartable.geometry.plane import Point
from wartable_app.art import palette, text
from wartable_app.tables.grace import Grace
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.widgets import Button, Widget, Words

Ring: TypeAlias = Literal["selected", "choice", "target", "danger"]
"""White for the unit in hand; dashed for one that may be picked; gold for a target; or red."""


class Spot(NamedTuple):
    """Where the pointer is on the table, and what is there."""

    at: Point
    unit: Unit | None = None
    """Also between its models, or on its plate."""
    model: Model | None = None
    shift: bool = False


class Mode:
    """By itself, the table while no decision is open: it only shows."""

    title = ""
    """Names the decision in the prompt line, as in "Mira's deployment"."""
    inspects = True
    """Whether a unit under the pointer shows its auras and its ranges."""

    def __init__(self, host: Host, battle: Battle) -> None:
        self.host = host
        self.battle = battle
        self.spot: Spot | None = None
        self.selected: str | None = None
        """The unit whose card is shown, unless another is pointed at."""
        self.after_watching = Grace(host.app)
        """The table starts it when this mode follows an animation, and so replaces Skip."""
        self.changed: Callable[[], object] = lambda: None
        """For a mode's own widgets to call, to have everything asked for again."""
        self.sequel: Callable[[Mode], object] | None = None
        """Set it before answering: it is called once, with the mode for the next decision."""
        self.hurried = False
        """Whether what comes of its answer is shown at once, with no animation."""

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

    def quests(self) -> Mapping[str, tuple[str, Option]]:
        """The deciding seat's quest cards that may be clicked, each with a verb and its answer."""
        return {}

    def floor_key(self) -> object:
        """All that `draw_floor` depends on, besides the lens."""
        return None

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        """Over the ground, and under the units."""

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        """Over everything: ghosts, rulers and templates."""

    def focus(self) -> Sequence[Point]:
        """What to pan to if it is out of view, and to keep the tray off."""
        unit = self.battle.unit.get(self.selected or "")
        return [each.at for each in unit.models] if unit and unit.place is Place.TABLE else []

    @property
    def clickable(self) -> bool:
        """Whether a click at `spot` would do something, which the cursor shows."""
        return False

    # Input. `spot` is up to date before each call.

    def hover(self, spot: Spot | None) -> None:
        """The pointer has moved, or has left the board."""

    def click(self, spot: Spot) -> None:
        self.selected = spot.unit.id if spot.unit else None

    def click_listed(self, unit: Unit) -> None:
        """A click in an army list."""
        self.selected = unit.id

    def hover_listed(self, unit: Unit | None) -> None:
        """The pointer is over a row of an army list, or has left it."""

    def grip(self, spot: Spot) -> bool:
        """A drag has begun at `spot`. True takes `drag` and `drop`; False pans the board."""
        return False

    def drag(self, spot: Spot) -> None:
        """The pointer has moved since `grip`."""

    def drop(self, spot: Spot) -> None:
        """The end of the drag."""

    def rotate(self, steps: int) -> None:
        """The turning keys, or the wheel with Shift held: 1 is clockwise, and -1 is not."""

    def next_unit(self) -> None:
        """The key that goes through the units that are `waiting`."""
        if units := [*self.waiting()]:
            after = units.index(self.selected) + 1 if self.selected in units else 0
            self.click_listed(self.battle.unit[units[after % len(units)]])

    def keys(self) -> Mapping[str, Callable[[], object]]:
        """What it does for actions that have no button. Asked once."""
        return {}

    def back(self) -> bool:
        """Esc or a right click: cancel a half-made choice, if there is one."""
        return False


class Deciding(Mode):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle)
        self.decision = decision
        self.selected = decision.about.get("unit")

    def waiting(self) -> Collection[str]:
        named = (getattr(each, "unit", None) for each in self.decision.options)
        return [*dict.fromkeys(filter(None, named))]

    def refuse(self, refusal: IllegalChoice) -> None:
        self.host.app.refuse(refusal.reason, refusal.rule)


def named(unit: Unit) -> text.Run:
    """A unit's name, for the prompt line."""
    return text.strong(unit.name, palette.side(unit.seat), text.PROMPT)


class _WideButton(Button):
    may_shorten = True


def main_button(words: str, press: Callable[[], object]) -> Widget:
    """The one that Space and Enter press. List it before any `ending_buttons`."""
    return _WideButton(
        words, press, icon="check", kind="primary", action="table.go", height=44, name="go"
    )


def ending_buttons(words: str, press: Callable[[], object], *, primary: bool) -> list[Widget]:
    """For giving something up, which has a key of its own since Space is pressed freely to skip.

    The unseen main button stops the frame from putting the decline on Space.
    """
    button = _WideButton(words, press, icon="skip-next", action="fantasy.end", name="end")
    button.kind, button.height = "primary" if primary else "plain", 44
    return [button, Widget(action="table.go", visible=False)]
