"""The panels that go with a ghost: a card that reports on it, and the buttons that shape it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from wartable.engine.words import counted, inches
from wartable_app.actions import Keymap
from wartable_app.art import palette, panels, text
from wartable_app.art.palette import Colour
from wartable_app.tables.massed.ghost import Ghost
from wartable_app.tables.massed.handling import TURN_STEP, Handling
from wartable_app.tables.parts import FadingScroll
from wartable_app.widgets import (
    Bar,
    Button,
    Column,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Size,
    Text,
    Widget,
)

_MOST_FAULTS = 2


class Line(NamedTuple):
    """Something that the position would give, or that is wrong with it."""

    icon: str
    words: str
    figure: str = ""
    colour: Colour = palette.LINK
    rule: str = ""
    tip: str = ""


class _Growing(Column):
    """It never shrinks, so that what lies below it keeps still."""

    _tallest = 0.0

    def measure(self, room: int) -> Size:
        width, height = super().measure(room)
        return width, max(height, self.px(self._tallest))

    def arrange(self) -> None:
        self._tallest = self.rect.height / self.scale
        super().arrange()


class MoveCard(Panel):
    """It is kept for a whole move, and only the lines that change are made again."""

    def __init__(self, name: str, doing: str, colour: Colour) -> None:
        self._distance, self._bar = Label("", text.STRONG, align="right", width=92), Bar(0, colour)
        self._lines = _Growing(gap=5)
        self._rows: dict[Line, Widget] = {}
        self._gauge = Column(
            Row(Label(doing, text.NOTE, grow=1, may_shorten=True), self._distance), self._bar, gap=3
        )
        super().__init__(
            Text(name, text.CARD_TITLE.coloured(colour), max_lines=2),
            self._gauge,
            FadingScroll(self._lines),
            look=panels.GILDED,
            padding=(14, 10),
            gap=6,
            name="move card",
        )

    def show(self, ghost: Ghost, lines: Sequence[Line]) -> None:
        """What is wrong with it takes the place of `lines`."""
        allowance = ghost.terms.march.allowance
        self._bar.visible = not ghost.terms.placing
        if not ghost.terms.placing:
            self._distance.text = f"{inches(ghost.distance)} of {inches(allowance)}"
            self._bar.share = min(1.0, ghost.distance / allowance) if allowance else 1.0
        lines = _fault_lines(ghost) or lines
        if [*self._rows] != [*lines]:
            self._rows = {each: self._rows.get(each) or line_row(each) for each in lines}
            self._lines.set(*self._rows.values())


def _fault_lines(ghost: Ghost) -> list[Line]:
    reasons = dict.fromkeys((each.reason, each.rule) for each in ghost.faults)
    red = palette.DANGER_TEXT
    return [Line("close-circle", why, "", red, rule) for why, rule in reasons][:_MOST_FAULTS]


def line_row(line: Line) -> Widget:
    style = text.SMALL.coloured(palette.TEXT)
    words: Widget = Text(line.words, style, grow=1)
    if line.figure:
        words = Text(line.words, style, grow=1, max_lines=2, tooltip=line.tip)
    elif line.rule:
        words = Column(Text(line.words, style), RuleLink(line.rule, anchor="left"), gap=1, grow=1)
    figure = Label(line.figure, text.Style(15, line.colour, "semibold")) if line.figure else None
    return Row(
        Icon(line.icon, 17, line.colour), words, figure, gap=7, align="start", tooltip=line.tip
    )


def shaping_tools(
    handling: Handling, keymap: Keymap, turns: tuple[str, str], changed: Callable[[], object]
) -> Widget:
    """A row of small buttons. `turns` are the actions that turn it left and right."""
    count, ghost = len(handling.ghost.ends), handling.ghost

    def press(act: Callable[[], object]) -> None:
        act()
        changed()

    def tool(name: str, icon: str, act: Callable[[], object], action: str, tip: str) -> Button:
        tip = f"{tip} ({keymap.key_for(action)})."
        return Button("", partial(press, act), icon=icon, name=name, tooltip=tip, grow=1)

    def toggle() -> None:
        handling.singly, handling.picked = not handling.singly, None

    turn, now = f"Turn {TURN_STEP}°", f"It is {counted(ghost.files, 'model')} wide"
    wheel = "The wheel turns it while you drag"
    left = tool("turn left", "rotate-left", partial(handling.rotate, -1), turns[0], f"{turn} left")
    right = tool(
        "turn right", "rotate-right", partial(handling.rotate, 1), turns[1], f"{turn} right"
    )
    for each in (left, right):
        each.tooltip = f"{each.tooltip} {wheel}."
    narrower, wider = (
        tool(name, icon, partial(handling.widen, by), f"massed.{name}", f"{now}. Make it {name}")
        for name, icon, by in (
            ("narrower", "arrow-collapse-horizontal", -1),
            ("wider", "arrow-expand-horizontal", 1),
        )
    )
    tip = "Go back to the shape and facing that it began with"
    own = tool("own shape", "backup-restore", handling.keep_shape, "massed.own-shape", tip)
    tip = "Drag single models, as Shift does. Press again to drag the whole unit"
    singly = tool("singly", "chess-pawn", toggle, "massed.singly", tip)
    singly.action, singly.kind = "massed.singly", "primary" if handling.singly else "plain"
    for each in (narrower, wider, singly):
        each.disabled = "It has only one model." if count == 1 else ""
    return Row(left, right, narrower, wider, own, singly, gap=5, name="shaping")
