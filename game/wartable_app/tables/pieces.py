"""Small widgets that the frame's parts share: a side's mark, dice, and log entries."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from wartable.engine.events import Dice
from wartable.engine.requests import Face
from wartable.engine.ruleset import Side
from wartable_app.art import dice, glyphs, marks, palette, panels, text
from wartable_app.art.paint import stamp
from wartable_app.match.arrangement import Arrangement
from wartable_app.tables.kit import LogEntry, livery_among
from wartable_app.tables.parts import explanation
from wartable_app.tables.tally import Tally, TallyRow
from wartable_app.widgets import (
    Answer,
    Column,
    Dialog,
    Divider,
    Flow,
    Image,
    Label,
    Panel,
    Point,
    Row,
    RuleLink,
    Scroll,
    Size,
    Spacer,
    Text,
    Tip,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_DIE = 33
_NAMED_DIE = 28
_LONGEST_RECAP = 40
_RULING = "#2B2E38"


@dataclass(slots=True)
class SideDice(Dice):
    """A roll that the log marks with its side, on a line of its own."""

    seat: int = 0
    bonus: str = ""
    """What counts besides the dice, such as "+1"."""


@dataclass(slots=True)
class NamedDice(Dice):
    """One step of a sequence of rolls. Its name explains it when pointed at, and opens its rule."""

    name: str = ""
    title: str = ""
    note: str = ""
    rule: str = ""


def side_mark(seat: int, size: float = 16, height: float | None = None) -> Widget:
    """With `height`, it stands beside the first line of a text, which is that high."""

    def picture(room: Size) -> Surface:
        return marks.side_mark(seat, max(2, round(room[0] / 2.4)))

    return Image(picture, width=size, height=height or size, anchor="top" if height else "centre")


def side_look(seat: int) -> panels.Look:
    """A panel tinted with a side's colour."""
    colour = palette.side(seat)
    fill, edge = palette.mix(palette.INK, colour, 0.15), palette.mix(palette.INK, colour, 0.62)
    return panels.Look(fill, edge, radius=6)


def _look(roll: Dice, index: int) -> dice.Look:
    if not roll.successes:
        return "plain"
    return "success" if roll.successes[index] else "failure"


def die_image(kind: str, face: Face, look: dice.Look, size: float = _DIE) -> Widget:
    return Image(lambda room: dice.die(kind, face, room[0], look), width=size, height=size)


def _die(roll: Dice, index: int) -> Widget:
    face, look = roll.faces[index], _look(roll, index)
    words = f"{str(face).capitalize()} on the {roll.die} die"
    image = die_image(roll.die, face, look)
    image.tooltip = f"{words}: a success" if look == "success" else words
    return image


class _NamedRoll(Flow):
    tooltip_delay = 0.2

    def __init__(self, roll: NamedDice) -> None:
        faces = [
            die_image(roll.die, face, _look(roll, index), _NAMED_DIE)
            for index, face in enumerate(roll.faces)
        ]
        super().__init__(
            Label(f"{roll.name} ", text.SMALL, may_shorten=True) if roll.name else None,
            *faces,
            on_click=lambda: self.app.open_rule(roll.rule),
            tooltip=partial(explanation, roll.title, roll.note, "Click for the rule."),
            gap=1,
            padding=(0, 0, 6, 0),
        )

    @property
    def focusable(self) -> bool:
        return False


def dice_row(rolls: tuple[Dice, ...]) -> Widget:
    """A roll that does not fit beside the one before it takes a line of its own."""
    row = Flow(gap=2)
    for number, roll in enumerate(rolls):
        if isinstance(roll, Tally):
            row.add(TallyRow(roll))
            continue
        if isinstance(roll, NamedDice):
            row.add(_NamedRoll(roll))
            continue
        faces = [_die(roll, index) for index in range(len(roll.faces))]
        if isinstance(roll, SideDice):
            bonus = Label(f" {roll.bonus}", text.STRONG.coloured(palette.GOLD))
            row.add(Row(side_mark(roll.seat, 14), Spacer(width=2), *faces, bonus, gap=2))
            continue
        against = Row(Label("vs", text.SMALL), padding=(5, 0)) if number < len(rolls) - 1 else None
        row.add(Flow(*(faces or [Label("no dice", text.SMALL)]), against, gap=2))
    return row


class _LogLink(RuleLink):
    """Only its icon, where there is no room for its words."""

    @property
    def icon_width(self) -> int:
        return max(16, self.px(18))

    def draw(self, surface: Surface) -> None:
        if self.rect.width > self.icon_width:
            super().draw(surface)
            return
        colour = palette.GOLD if self.hovered else palette.LINK
        stamp(surface, glyphs.icon("read", max(13, self.px(14)), colour), self.rect.center)

    def tooltip_at(self, pos: Point) -> Tip | None:
        return None if self.rect.width > self.icon_width else Tip(self.rect, self.wording)


class _NoteAndLink(Widget):
    """A note with its rule link at the end of its last line."""

    solid = False

    def __init__(self, note: str, rule: str, style: text.Style) -> None:
        super().__init__()
        self._note, self._link = Text(note, style), _LogLink(rule)
        self.set_children([self._note, self._link])

    def gives_way(self, axis: int) -> bool:
        return axis == 0

    def _widths(self, room: int) -> tuple[int, int]:
        """Of the note and of the link."""
        lines, _ = self._note.lines_for(room)
        spare = room - (text.line_width(lines[-1]) if lines else 0)
        whole, icon = self._link.size_for(room)[0], self._link.icon_width
        if whole + self.px(8) <= spare:
            return room, whole
        return room if icon <= spare else max(1, room - icon), icon

    def measure(self, room: int) -> Size:
        note, _ = self._widths(room)
        return room, max(self._note.size_for(note)[1], self._link.size_for(room)[1])

    def arrange(self) -> None:
        rect = self.rect
        note, link = self._widths(rect.width)
        self._note.place(Rect(rect.topleft, (note, self._note.size_for(note)[1])))
        box = Rect(0, 0, link, self._link.size_for(rect.width)[1])
        self._link.place(box.move_to(bottomright=rect.bottomright))


def entry_row(entry: LogEntry, ruled: bool = True) -> Widget:
    """`ruled` puts a line above it."""
    below: Widget | None = None
    style = text.CARD_TITLE.coloured(palette.GOLD) if entry.heading else text.STRONG
    title: Widget = Text(entry.title, style)
    if entry.rule and not entry.note:
        title = _NoteAndLink(entry.title, entry.rule, style)
    elif entry.rule:
        below = _NoteAndLink(entry.note, entry.rule, text.NOTE)
    elif entry.note:
        below = Text(entry.note, text.NOTE)
    words = Column(title, dice_row(entry.dice) if entry.dice else None, below, gap=3, grow=1)
    mark = Spacer(width=16) if entry.seat is None else side_mark(entry.seat, 16, 21)
    row = Row(None if entry.heading else mark, words, gap=7, padding=(0, 8))
    return Column(Divider("#4A4030" if entry.heading else _RULING) if ruled else None, row)


class Recap(Panel):
    """The latest of some log entries, in a well that scrolls."""

    def __init__(self, entries: Sequence[LogEntry], max_height: float) -> None:
        latest = entries[-_LONGEST_RECAP:]
        rows = Column(*(entry_row(entry, ruled=n > 0) for n, entry in enumerate(latest)))
        self.scroll = Scroll(rows, max_height=max_height, name="recap")
        super().__init__(self.scroll, look=panels.WELL, padding=(14, 4, 10, 4))


class PersonDialog(Dialog):
    """Asks which of the people at the screen is meant."""

    def __init__(
        self,
        app: App,
        title: str,
        words: str,
        arrangement: Arrangement,
        sides: Sequence[Side],
        then: Callable[[int], object],
        among: Sequence[int],
    ) -> None:
        def pick(seat: int) -> None:
            self.close()
            then(seat)

        def person(seat: int) -> Widget:
            livery = livery_among(sides, seat)
            name = Label(arrangement.seats[seat].name, text.STRONG, grow=1, may_shorten=True)
            side = Label(sides[seat].name, text.NOTE, may_shorten=True)
            return Panel(
                Row(side_mark(livery, 20), name, side, gap=10),
                look=side_look(livery),
                on_click=partial(pick, seat),
                padding=(14, 11),
                name=f"person {seat}",
            )

        body = Column(Text(words), *map(person, among), gap=10)
        super().__init__(app, title, body, [Answer("Cancel", action="back")])
