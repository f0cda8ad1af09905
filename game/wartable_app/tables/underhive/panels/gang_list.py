"""The fighters of either gang, and how each stands."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from pygame import Surface

from wartable.underhive.battle import Battle
from wartable.underhive.state import Place
from wartable_app.art import palette, panels, text
from wartable_app.art.paint import stamp
from wartable_app.tables.pieces import side_mark
from wartable_app.tables.underhive.art import fighters
from wartable_app.tables.underhive.panels import figures
from wartable_app.widgets import Grid, Label, Panel, Point, Row, Scroll, Watched, Widget
from wartable_app.widgets.labels import draw_icon

_MOST_IN_ONE_COLUMN = 5
_MOST_HEIGHT = 168
_CHOICE = panels.Look("#221D16", palette.GOLD_EDGE, radius=6)
_GONE = {Place.OUT: "skull", Place.FLED: "exit-run", Place.LEFT: "exit-run"}
_GRAVEST_FIRST = ("blaze", "broken", "blinded", "sentry")


class _Listing(NamedTuple):
    id: str
    name: str
    figure: fighters.Figure
    standing: str
    badge: str
    choice: bool
    gone: str
    """The glyph for the way that it left the battle, if it has."""


def _listings(battle: Battle, seat: int, choices: Collection[str]) -> list[_Listing]:
    """The crew or, until there is one, the whole gang."""
    gang = [each for each in battle.fighters if each.seat == seat]
    listings = []
    crew = [each for each in gang if each.place is not Place.HOME]
    captives = [each for each in gang if each.id in battle.state.mission.captives]
    for fighter in [each for each in gang if each in crew or each in captives] if crew else gang:
        figure = figures.figure_of(battle, fighter)
        badges = [each for each in _GRAVEST_FIRST if each in figure.badges]
        if fighter.place is Place.TABLE:
            badges += ["activated"] if figure.spent else ["ready"] * fighter.ready
        standing = figures.standing(battle, fighter)
        badge = next(iter(badges), "")
        listings.append(
            _Listing(
                fighter.id,
                fighter.name,
                figure,
                standing,
                badge,
                fighter.id in choices,
                _GONE.get(fighter.place, ""),
            )
        )
    return listings


class _Entry(Widget):
    """In a `narrow` one a badge stands for the words, which the tooltip gives."""

    selected = Watched[bool]()

    def __init__(self, owner: "GangList", listing: _Listing, narrow: bool) -> None:
        super().__init__(
            on_click=partial(owner.click, listing.id),
            height=25 if narrow else 30,
            name=f"listed:{listing.id}",
        )
        self.listing, self._owner, self._narrow = listing, owner, narrow
        self.tooltip = self.wording if narrow or ", " in listing.standing else ""
        self.selected = False

    @property
    def wording(self) -> str:
        return f"{self.listing.name}: {self.listing.standing}"

    def on_hover(self, pos: Point | None) -> None:
        self._owner.hover(self.listing.id if pos else None)

    def draw(self, surface: Surface) -> None:
        rect, px, listing = self.rect, self.px, self.listing
        if self.selected or self.hovered or listing.choice:
            look = panels.SELECTED if self.selected else panels.BUTTON if self.hovered else _CHOICE
            panels.draw_panel(surface, rect, look, self.scale)
        radius = px(9.5 if self._narrow else 12)
        token = fighters.portrait(listing.figure, radius)
        stamp(surface, token, (rect.left + radius + px(4), rect.centery))
        left, right = rect.left + 2 * radius + px(9), rect.right - px(4)
        if not self._narrow:
            style = text.SMALL.scaled(self.scale)
            words, room = listing.standing, (right - left) * 3 // 5
            while ", " in words and text.width(words, style) > room:
                words = words.partition(", ")[2]
            words = self.shorten(words, style, room)
            text.draw(surface, words, style, (right - px(3), rect.centery), "right")
            right -= text.width(words, style) + px(8)
        elif listing.gone:
            draw_icon(surface, listing.gone, px(15), palette.FAINT, (right - px(8), rect.centery))
            right -= px(17)
        elif listing.badge:
            stamp(surface, fighters.badge(listing.badge, px(16)), (right - px(8), rect.centery))
            right -= px(17)
        colour = palette.FAINT if listing.figure.spent else palette.TEXT
        style = text.Style(14 if self._narrow else 16, colour, "semibold").scaled(self.scale)
        name = self.shorten(listing.name, style, right - left)
        text.draw(surface, name, style, (left, rect.centery))


class GangList(Panel):
    def __init__(self, click: Callable[[str], object], hover: Callable[[str | None], object]):
        self.click, self.hover = click, hover
        self._tabs = Row(gap=4)
        self._list = Grid(columns=1, gap=2)
        rows = Scroll(self._list, max_height=_MOST_HEIGHT)
        super().__init__(self._tabs, rows, padding=6, gap=3, name="gang", cached=True)
        self._given: tuple[Battle, int, Collection[str]] | None = None
        self._listed = 0
        self._shown: object = None
        self._selected: str | None = None

    def gives_way(self, axis: int) -> bool:
        """The fighter's panel above it does that."""
        return axis == 0

    def show(self, battle: Battle, seat: int, choices: Collection[str] = ()) -> None:
        """The other gang's tab stays open until the seat or the choices change."""
        if self._given is None or (seat, set(choices)) != self._given[1:]:
            seats = {battle.fighter[each].seat for each in choices if each in battle.fighter}
            self._listed = seats.pop() if len(seats) == 1 else seat
        self._given = battle, seat, set(choices)
        self._fill()

    def _flip(self, seat: int) -> None:
        self._listed = seat
        self._fill()

    def _fill(self) -> None:
        assert self._given is not None
        battle, near, choices = self._given
        listings = _listings(battle, self._listed, choices)
        if (near, listings) == self._shown:
            return
        self._shown = near, listings
        self._tabs.set(*(self._tab(battle, seat) for seat in (near, 1 - near)))
        narrow = len(listings) > _MOST_IN_ONE_COLUMN
        self._list.columns = 2 if narrow else 1
        self._list.set(*(_Entry(self, each, narrow) for each in listings))
        self.select(self._selected)

    def _tab(self, battle: Battle, seat: int) -> Widget:
        is_open = seat == self._listed
        style = text.Style(14, palette.side(seat) if is_open else palette.FAINT, "semibold")
        name = Label(battle.players[seat].name, style, may_shorten=True)
        return Panel(
            Row(side_mark(seat, 12), name, gap=5, justify="centre"),
            look=panels.SELECTED if is_open else panels.BARE,
            on_click=partial(self._flip, seat),
            padding=(6, 2),
            grow=1,
            tooltip="" if is_open else f"List {battle.players[seat].name}",
            name=f"gang:{seat}",
        )

    def select(self, fighter: str | None) -> None:
        self._selected = fighter
        for entry in self._list.children:
            if isinstance(entry, _Entry):
                entry.selected = entry.listing.id == fighter
