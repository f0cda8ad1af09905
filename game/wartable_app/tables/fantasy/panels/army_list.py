"""Either army's units, with their strength and who still has something to do."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from pygame import Surface

from wartable.fantasy.battle import Battle
from wartable.fantasy.content import UnitType
from wartable.fantasy.state import SEATS, Place, Unit
from wartable_app.art import marks, palette, panels, text
from wartable_app.art.paint import stamp
from wartable_app.tables.fantasy import figures
from wartable_app.tables.fantasy.art import tokens
from wartable_app.tables.parts import FadingScroll
from wartable_app.tables.pieces import side_look, side_mark
from wartable_app.widgets import Column, Label, Panel, Point, Row, Watched, Widget, draw_icon

_WAITING = panels.Look(palette.GOLD_PANEL, palette.GOLD_EDGE, radius=6)


class _Listing(NamedTuple):
    id: str
    seat: int
    name: str
    type: UnitType
    strength: tuple[int, int]
    statuses: tuple[figures.Status, ...]
    waiting: bool
    out: bool


def _listing(battle: Battle, unit: Unit, waiting: Collection[str]) -> _Listing:
    return _Listing(
        *(unit.id, unit.seat, unit.name, battle.type(unit)),
        *(figures.strength(battle, unit), tuple(figures.statuses(battle, unit))),
        waiting=unit.id in waiting,
        out=unit.place is Place.DESTROYED,
    )


class _Entry(Widget):
    """One that has something to do is gilded, and has an arrow."""

    selected = Watched[bool]()

    def __init__(self, owner: "ArmyList", listing: _Listing) -> None:
        click = partial(owner.click, listing.id)
        super().__init__(on_click=click, height=24, name=f"listed:{listing.id}")
        self.listing, self._owner = listing, owner
        self.selected = False

    @property
    def wording(self) -> str:
        listing = self.listing
        states = [each.words for each in listing.statuses] + ["Can act"] * listing.waiting
        return ", ".join([f"{listing.name}: {listing.strength[0]}", *states])

    def on_hover(self, pos: Point | None) -> None:
        self._owner.hover(self.listing.id if pos else None)

    def draw(self, surface: Surface) -> None:
        rect, px, listing = self.rect, self.px, self.listing
        if self.selected or self.hovered or listing.waiting:
            look = panels.SELECTED if self.selected else panels.BUTTON if self.hovered else _WAITING
            panels.draw_panel(surface, rect, look, self.scale)
        token = tokens.portrait(listing.seat, listing.type, px(9))
        stamp(surface, token, (rect.left + px(13), rect.centery))
        style = text.Style(15, palette.FAINT if listing.out else palette.TEXT, "semibold")
        style, small = style.scaled(self.scale), text.SMALL.scaled(self.scale)
        right = rect.right - px(6)
        if listing.out:
            draw_icon(surface, "skull", px(15), palette.FAINT, (right - px(8), rect.centery))
        else:
            figure = "{}/{}".format(*listing.strength)
            text.draw(surface, figure, small, (right, rect.centery), "right")
        right -= text.width("00/00", small) + px(4)
        if listing.waiting:
            draw_icon(surface, "play", px(12), palette.GOLD, (right - px(8), rect.centery))
            right -= px(17)
        for glyph, colour in {e.glyph: e.colour for e in listing.statuses if e.glyph}.items():
            stamp(surface, marks.badge(glyph, px(17), colour), (right - px(8), rect.centery))
            right -= px(18)
        left = rect.left + px(28)
        name = text.ellipsise(listing.name, style, right - left)
        text.draw(surface, name, style, (left, rect.centery))


class ArmyList(Panel):
    def __init__(
        self, click: Callable[[str], object], hover: Callable[[str | None], object]
    ) -> None:
        self.click, self.hover = click, hover
        self._tabs = Row(gap=4)
        self._rows = Column(gap=1)
        self._scroll = FadingScroll(self._rows, grow=1)
        super().__init__(self._tabs, self._scroll, padding=7, gap=5, name="army list", cached=True)
        self._armies: dict[int, list[_Listing]] = {}
        self._names: list[str] = []
        self._shown: object = None
        self._selected: str | None = None
        self._to_reveal: Widget | None = None

    def show(self, battle: Battle, seat: int, waiting: Collection[str]) -> None:
        """The army that has something to do, or else that seat's."""
        self._names = [each.name for each in battle.players]
        self._armies = {
            side: [_listing(battle, e, waiting) for e in battle.state.units if e.seat == side]
            for side in SEATS
        }
        self._selected = None
        self._open(next((battle.unit[each].seat for each in waiting), seat))

    def select(self, id_: str | None) -> None:
        moved, self._selected = id_ != self._selected, id_
        for entry in self._rows.children:
            assert isinstance(entry, _Entry)
            entry.selected = entry.listing.id == id_
            if moved and entry.selected:
                self._to_reveal = entry
                self.relayout()

    def arrange(self) -> None:
        super().arrange()
        if (entry := self._to_reveal) and entry.parent:
            self._scroll.reveal(entry.rect)
        self._to_reveal = None

    def _open(self, seat: int) -> None:
        wanted = seat, self._names, self._armies[seat]
        if wanted != self._shown:
            self._shown = wanted
            self._tabs.set(*(self._tab(each, each == seat) for each in SEATS))
            self._rows.set(*(_Entry(self, each) for each in self._armies[seat]))
        self.select(self._selected)

    def _tab(self, seat: int, is_open: bool) -> Widget:
        style = text.Style(14, palette.side(seat) if is_open else palette.MUTED, "semibold")
        return Panel(
            Row(side_mark(seat, 14), Label(self._names[seat], style, may_shorten=True), gap=4),
            look=side_look(seat) if is_open else panels.BARE,
            on_click=partial(self._open, seat),
            padding=(6, 3),
            width=128,
            name=f"army {seat}",
        )
