"""Either side's units, with their strength and who still has something to do."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from pygame import Surface

from wartable_app.art import marks, palette, panels, text
from wartable_app.art.paint import stamp
from wartable_app.tables.massed.figures import Figures, Status
from wartable_app.tables.massed.plates import shortened
from wartable_app.tables.parts import FadingScroll, draw_lines, two_lines
from wartable_app.tables.pieces import side_look, side_mark
from wartable_app.widgets import (
    Column,
    Label,
    Panel,
    Point,
    Row,
    Size,
    Watched,
    Widget,
    draw_icon,
)

_WAITING = panels.Look(palette.GOLD_PANEL, palette.GOLD_EDGE, radius=6)
_MOST_BADGES = 3
_NAME, _LONG_NAME = text.Style(15, face="semibold"), text.Style(14, face="semibold")
_BESIDE_THE_NAME = 55
"""The emblem, the arrow and the margins."""


class Group(NamedTuple):
    """Some of a side's units, under a heading if it has one."""

    units: Sequence[Any]
    heading: str = ""
    livery: int = 0


class _Listing(NamedTuple):
    id: str
    name: str
    strength: tuple[int, int]
    statuses: tuple[Status, ...]
    waiting: bool

    @property
    def out(self) -> bool:
        return not self.strength[0]


class _Entry(Widget):
    """One that has something to do is gilded, and has an arrow."""

    selected = Watched[bool]()

    def __init__(self, owner: "ArmyList", listing: _Listing) -> None:
        click = partial(owner.click, listing.id)
        super().__init__(on_click=click, name=f"listed:{listing.id}")
        self.listing, self._owner = listing, owner
        self.selected = False
        self._cut = False

    @property
    def wording(self) -> str:
        listing = self.listing
        states = [each.words for each in listing.statuses] + ["Can act"] * listing.waiting
        return ", ".join([f"{listing.name}: {listing.strength[0]}", *states])

    def _is_long(self, width: int) -> bool:
        """Whatever its badges, so that the rows keep their heights."""
        figure = text.width("00/00", text.SMALL.scaled(self.scale))
        room = width - figure - self.px(_BESIDE_THE_NAME)
        return text.width(self.listing.name, _NAME.scaled(self.scale)) > room

    def measure(self, room: int) -> Size:
        tall = 2 * _LONG_NAME.scaled(self.scale).size + self.px(8)
        return room, tall if self._is_long(room) else self.px(24)

    @property
    def cut_short(self) -> tuple[str, ...]:
        return (self.listing.name,) if self._cut else ()

    def on_hover(self, pos: Point | None) -> None:
        self._owner.hover(self.listing.id if pos else None)

    def draw(self, surface: Surface) -> None:
        rect, px, listing = self.rect, self.px, self.listing
        if self.selected or self.hovered or listing.waiting:
            look = panels.SELECTED if self.selected else panels.BUTTON if self.hovered else _WAITING
            panels.draw_panel(surface, rect, look, self.scale)
        token = self._owner.figures.emblem(self._owner.figures.unit[listing.id], px(9))
        stamp(surface, token, (rect.left + px(13), rect.centery))
        small, right = text.SMALL.scaled(self.scale), rect.right - px(6)
        if listing.out:
            draw_icon(surface, "skull", px(15), palette.FAINT, (right - px(8), rect.centery))
        else:
            figure = "{}/{}".format(*listing.strength)
            text.draw(surface, figure, small, (right, rect.centery), "right")
        right -= text.width("00/00", small) + px(4)
        if listing.waiting:
            draw_icon(surface, "play", px(12), palette.GOLD, (right - px(8), rect.centery))
            right -= px(17)
        badges = {each.glyph: each.colour for each in listing.statuses if each.glyph}
        for glyph, colour in [*badges.items()][:_MOST_BADGES]:
            stamp(surface, marks.badge(glyph, px(17), colour), (right - px(8), rect.centery))
            right -= px(18)
        self._draw_name(surface, rect.left + px(28), right)

    def _draw_name(self, surface: Surface, left: int, right: int) -> None:
        name, long = self.listing.name, self._is_long(self.rect.width)
        ink = palette.FAINT if self.listing.out else palette.TEXT
        style = (_LONG_NAME if long else _NAME).coloured(ink).scaled(self.scale)
        first = two_lines(name, style, right - left)[:-1] if long else []
        rest = name.removeprefix("".join(first)).strip()
        lines = [*first, shortened(rest, style, right - left)]
        self._cut = lines[-1] != rest
        draw_lines(surface, lines, style, (left, self.rect.centery))


class ArmyList(Panel):
    def __init__(
        self, click: Callable[[str], object], hover: Callable[[str | None], object]
    ) -> None:
        self.click, self.hover = click, hover
        self._tabs = Row(gap=4)
        self._rows = Column(gap=1)
        self._scroll = FadingScroll(self._rows, grow=1)
        super().__init__(self._tabs, self._scroll, padding=7, gap=5, name="army list", cached=True)
        self.figures: Figures[Any]
        self._sides: Sequence[tuple[str, Sequence[Group]]] = ()
        self._waiting: Collection[str] = ()
        self._shown: object = None
        self._selected: str | None = None
        self._to_reveal: Widget | None = None

    def show(
        self,
        figures: Figures[Any],
        sides: Sequence[tuple[str, Sequence[Group]]],
        near: int,
        waiting: Collection[str],
    ) -> None:
        """Each side has a name. It opens at the one that has something to do, or else `near`."""
        self.figures, self._sides, self._waiting, self._selected = figures, sides, waiting, None
        busy = (
            side
            for side, (_, groups) in enumerate(sides)
            if any(each.id in waiting for group in groups for each in group.units)
        )
        self._open(next(busy, near))

    def select(self, id_: str | None) -> None:
        moved, self._selected = id_ != self._selected, id_
        for entry in (each for each in self._rows.children if isinstance(each, _Entry)):
            entry.selected = entry.listing.id == id_
            if moved and entry.selected:
                self._to_reveal = entry
                self.relayout()

    def arrange(self) -> None:
        super().arrange()
        if (entry := self._to_reveal) and entry.parent:
            self._scroll.reveal(entry.rect)
        self._to_reveal = None

    def _listing(self, unit: Any) -> _Listing:
        strength, statuses = self.figures.strength(unit), tuple(self.figures.statuses(unit))
        return _Listing(unit.id, unit.name, strength, statuses, unit.id in self._waiting)

    def _open(self, side: int) -> None:
        groups = [(e[1:], [*map(self._listing, e.units)]) for e in self._sides[side][1] if e.units]
        wanted = side, [name for name, _ in self._sides], groups
        if wanted != self._shown:
            self._shown = wanted
            self._tabs.set(*(self._tab(each, each == side) for each in range(len(self._sides))))
            rows: list[Widget | None] = []
            for heading, listings in groups:
                rows += _heading(*heading), *(_Entry(self, each) for each in listings)
            self._rows.set(*rows)
        self.select(self._selected)

    def _tab(self, side: int, is_open: bool) -> Widget:
        style = text.Style(14, palette.side(side) if is_open else palette.MUTED, "semibold")
        return Panel(
            Row(side_mark(side, 14), Label(self._sides[side][0], style, may_shorten=True), gap=4),
            look=side_look(side) if is_open else panels.BARE,
            on_click=partial(self._open, side),
            padding=(6, 3),
            grow=0 if is_open else 1,
            min_width=128 if is_open else 0,
            max_width=190,
            name=f"army {side}",
        )


def _heading(words: str, livery: int) -> Widget | None:
    name = Label(words, text.Style(14, palette.side(livery), "semibold"), may_shorten=True)
    return Row(side_mark(livery, 13), name, gap=8, padding=(7, 2, 0, 0)) if words else None
