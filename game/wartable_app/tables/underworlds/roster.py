"""The list of a warband's fighters, and the legend."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Surface

from wartable.underworlds.sheets import FighterSheet
from wartable_app.art import marks, palette, panels, text, tokens
from wartable_app.art.paint import stamp
from wartable_app.tables.underworlds import pieces
from wartable_app.tables.underworlds.art import features
from wartable_app.widgets import (
    Column,
    Divider,
    Image,
    Label,
    Panel,
    Point,
    Row,
    Scroll,
    Size,
    Spacer,
    Text,
    Watched,
    Widget,
)

NUMBER_KEYS = 9
_ROOMY_UP_TO = 5
_SHORTER = {"Out of action": "Out", "In reserve": "Reserve"}
_LEGEND = {
    "moved": "Moved",
    "charged": "Charged",
    "guard": "Guard",
    "blocked": "Blocked",
    "lethal": "Lethal",
    "starting": "Start",
    "objective": "Objective",
    "inspired": "Inspired",
    "border": "Border",
}


def _legend_icon(name: str, size: Size) -> Surface:
    return features.legend_icon(name, min(size))


def _legend() -> Widget:
    cells = [
        Row(Image(partial(_legend_icon, key), width=18, height=20), Label(name, text.SMALL), gap=4)
        for key, name in _LEGEND.items()
    ]
    columns = [Column(*cells[first::3], gap=1) for first in range(3)]
    return Row(columns[0], Spacer(), columns[1], Spacer(), columns[2], gap=0, padding=(4, 0))


def legend() -> Widget:
    return Panel(_legend(), padding=6, name="legend", visible=False, cached=True)


def _whole_legend() -> Widget:
    more = (
        "A coloured tile is a counter, and a violet disc counts upgrades.",
        "A bow marks a Hunter, and a hare a Quarry.",
        "Steel jaws are a trap. Small studs show whose territory it is.",
        "Point at a fighter or a token to have it explained.",
        "Right-click a fighter or a card to read it.",
        "The wheel zooms; then drag to pan.",
        "To play by keyboard, press an arrow key: the keys are listed under the log.",
    )
    lines = Column(*(Text(each, text.SMALL) for each in more), gap=2)
    return Panel(_legend(), Divider(), lines, look=panels.FLOATING, width=460)


class _Entry(Widget):
    selected = Watched[bool]()

    def __init__(self, roster: "Roster", sheet: FighterSheet, number: int, roomy: bool) -> None:
        self.key = sheet.fighter.id
        super().__init__(
            on_click=partial(roster.click, self.key),
            height=37 if roomy else 25,
            name=f"listed:{self.key}",
            action=f"underworlds.fighter-{number}" if 0 < number <= NUMBER_KEYS else None,
        )
        self._roster, self._roomy = roster, roomy
        self.on_inspect = partial(roster.inspect, self.key)
        reserve = sheet.profile.reserve and sheet.fighter.at is None
        self._name, self._status = sheet.fighter.name, pieces.status(sheet)
        self._piece, self._out = pieces.piece_of(sheet), sheet.fighter.out or reserve
        self.selected = False

    @property
    def wording(self) -> str:
        return f"{self._name}: {self._status}"

    def on_hover(self, pos: Point | None) -> None:
        self._roster.hover(self.key if pos else None)

    def draw(self, surface: Surface) -> None:
        rect, px, piece = self.rect, self.px, self._piece
        if self.selected or self.hovered:
            look = panels.SELECTED if self.selected else panels.INSET
            panels.draw_panel(surface, rect, look, self.scale)
        token = tokens.token(piece.glyph, piece.seat, px(14 if self._roomy else 10), self._out)
        stamp(surface, token, (rect.left + px(21), rect.centery))
        y = rect.top + px(11) if self._roomy else rect.centery
        pips = marks.wound_pips(piece.left, piece.wounds, px(15), False)
        right = rect.right - px(30)
        surface.blit(pips, pips.get_rect(midright=(right, y)))
        if self.action:
            key = self.app.keymap.key_for(self.action)
            panels.draw_key_cap(surface, key, (rect.right - px(4), rect.centery), self.scale)
        left = rect.left + px(43)
        style = text.Style(16, palette.FAINT if self._out else palette.TEXT, "semibold")
        style, end = style.scaled(self.scale), right - pips.width
        after = text.draw(surface, self.shorten(self._name, style, end - left), style, (left, y))
        if self._roomy:
            y, end = rect.top + px(27), right
        else:
            left = after + px(6)
        style = text.SMALL.coloured(palette.GOLD) if piece.inspired and piece.left else text.SMALL
        style = style.scaled(self.scale)
        status = self._status  # What has no room is left out whole: the token shows it too.
        while status and text.width(status, style) > end - left - px(3):
            status = _SHORTER.get(status) or status.rpartition(", ")[0]
        text.draw(surface, status, style, (left, y))


class _Tab(Widget):
    """A side's mark, which turns the list to its warband."""

    chosen = Watched[bool]()

    def __init__(self, seat: int, name: str, turn: Callable[[], object]) -> None:
        tooltip = f"List the {name}."
        super().__init__(on_click=turn, width=25, name=f"warband tab:{seat}", tooltip=tooltip)
        self._seat, self.chosen = seat, False

    def draw(self, surface: Surface) -> None:
        if self.chosen or self.hovered:
            look = panels.SELECTED if self.chosen else panels.INSET
            panels.draw_panel(surface, self.rect, look, self.scale)
        stamp(surface, marks.side_mark(self._seat, self.px(6)), self.rect.center)


class Roster(Panel):
    """One warband at a time. The tabs are at its foot, which stays put as the list changes."""

    def __init__(
        self,
        click: Callable[[str], object],
        hover: Callable[[str | None], object],
        inspect: Callable[[str], object],
    ) -> None:
        self.click, self.hover, self.inspect = click, hover, inspect
        self._list, self._tab_row = Column(), Row()
        self._title = Label("", text.SMALL, may_shorten=True, grow=1)
        link = Label("Legend", text.SMALL.coloured(palette.LINK))
        self._help = Row(link, on_click=self._open_legend, name="open legend")
        foot = Row(self._title, self._tab_row, self._help, padding=(6, 0), gap=8)
        super().__init__(Scroll(self._list), foot, padding=6, gap=2, name="roster", cached=True)
        self._sheets: Sequence[FighterSheet] = ()
        self._names: Sequence[str] = ()
        self._tabs: list[_Tab] = []
        self._near = self._seat = 0
        self._shown: object = None
        self._roomy = True
        self.has_keys = True
        """Whether the number keys are free to select fighters."""
        self._selected: str | None = None

    def _open_legend(self) -> None:
        self.screen.open_popover(_whole_legend(), self._help.rect)

    def fit(self, roomy: bool) -> None:
        if roomy != self._roomy:
            self._roomy = roomy
            self.turn_to(self._seat)

    def show(self, sheets: Sequence[FighterSheet], names: Sequence[str], near: int) -> None:
        """Every side's fighters. Those of the `near` seat have the number keys."""
        if names != self._names:
            self._tabs = [_Tab(n, each, partial(self.turn_to, n)) for n, each in enumerate(names)]
            self._tab_row.set(*self._tabs)
        seat = self._seat if near == self._near else near
        self._sheets, self._names, self._near = sheets, names, near
        self.turn_to(seat)

    def turn_to(self, seat: int) -> None:
        self._seat = seat
        sheets = [each for each in self._sheets if each.fighter.seat == seat]
        roomy = self._roomy and len(sheets) <= _ROOMY_UP_TO
        keyed = self.has_keys and seat == self._near
        rows = [(each.fighter.id, pieces.piece_of(each), pieces.status(each)) for each in sheets]
        if not self._names or (rows, roomy, keyed) == self._shown:
            return
        self._shown = rows, roomy, keyed
        self._title.text = [text.strong(self._names[seat], palette.side(seat), text.SMALL)]
        for each, tab in enumerate(self._tabs):
            tab.chosen = each == seat
        self._list.set(*(_Entry(self, each, n * keyed, roomy) for n, each in enumerate(sheets, 1)))
        self.select(self._selected)

    def select(self, fighter: str | None) -> None:
        self._selected = fighter
        for entry in self._list.children:
            if isinstance(entry, _Entry):
                entry.selected = entry.key == fighter
