"""The pane of cards to choose from, with its search box and filters."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Unpack

from pygame import Surface

from wartable.engine.words import counted
from wartable.storage.decks import numbering
from wartable.storage.decks.terms import PILES
from wartable_app.art import palette, panels, text
from wartable_app.decks.draft import Draft
from wartable_app.decks.sieve import ANY, OWNERS, SCOPES, TRAITS, Filters, Offer, Sieve
from wartable_app.decks.tiles import Tile
from wartable_app.widgets import (
    BoxOptions,
    Button,
    Column,
    Dropdown,
    Grid,
    Label,
    Panel,
    Row,
    Segmented,
    Text,
    TextEntry,
    VirtualList,
    Widget,
)

_COLUMNS = 3
_STEPS = {
    "left": -1,
    "right": 1,
    "up": -_COLUMNS,
    "down": _COLUMNS,
    "page_up": -3 * _COLUMNS,
    "page_down": 3 * _COLUMNS,
}
_KEYS = "Click a card to add or remove it, and right-click to read it"
_CURSOR_KEYS = "{key:activate} adds or removes the ringed card; {key:down} chooses another"


class _Shelf(VirtualList):
    """Rows of cards, with one cursor for the keyboard."""

    def __init__(self, library: "Library") -> None:
        super().__init__(0, library.row, name="library")
        self._library = library
        self.cursor = 0

    @property
    def focusable(self) -> bool:
        return bool(self.count)

    def point_at(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self._library.found) - 1))
        self.scroll_to(self.cursor // _COLUMNS)

    def on_focus(self, focused: bool) -> None:
        self._library.show_keys()

    def on_action(self, action: str) -> bool:
        library = self._library
        steps = _STEPS | {"start": -self.cursor, "end": len(library.found)}
        at_edge = (action == "up" and self.cursor < _COLUMNS) or (
            action == "right" and self.cursor % _COLUMNS == _COLUMNS - 1
        )
        if not self.focused or not library.found or at_edge:
            return not self.focused and super().on_action(action)
        if action in steps:
            self.point_at(self.cursor + steps[action])
        elif action == "activate":
            library.toggle(library.found[self.cursor].card.id)
        elif action == "decks.read":
            library.read(library.found[self.cursor].card.id)
        else:
            return False
        return True

    def paint(self, surface: Surface) -> None:
        """The ring goes round the card at the cursor, instead of round the whole list."""
        if not self.visible or not self.reach.colliderect(surface.get_clip()):
            return
        self.draw_children(surface)
        found, clip = self._library.found, surface.get_clip()
        if found and self._library.cursor_shows:
            card = found[self.cursor].card
            tiles = (tile for row in self.children for tile in row.children)
            surface.set_clip(clip.clip(self.rect))
            for tile in (each for each in tiles if isinstance(each, Tile) and each.card is card):
                ring = tile.rect.inflate(2 * self.px(3), 2 * self.px(3))
                panels.draw_box(surface, ring, None, palette.FOCUS, self.px(11), max(2, self.px(2)))
            surface.set_clip(clip)


class _SearchBox(TextEntry):
    def __init__(self, library: "Library", on_change: Callable[[str], object]) -> None:
        super().__init__(
            "",
            on_change,
            placeholder="Search names and text",
            icon="magnify",
            name="search",
            grow=1,
        )
        self._library = library

    def on_focus(self, focused: bool) -> None:
        super().on_focus(focused)
        self._library.show_keys()

    def on_action(self, action: str) -> bool:
        library = self._library
        if action == "down" and library.found:
            if library.cursor_shows and len(library.found) > _COLUMNS:
                library.shelf.point_at(library.shelf.cursor + _COLUMNS)
            self.screen.focus.set(library.shelf)
        elif action == "confirm":
            if library.found and library.cursor_shows:
                library.toggle(library.found[library.shelf.cursor].card.id)
                self.select_all()
        elif action == "back" and self.text:
            self.text = ""
            library.filter_by("typed", "")
        elif action == "back":
            self.screen.focus.set(None)
        else:
            return super().on_action(action)
        return True


class Library(Panel):
    """`toggle` and `read` are given a card's id."""

    def __init__(
        self,
        draft: Draft,
        toggle: Callable[[str], object],
        read: Callable[[str], object],
        **options: Unpack[BoxOptions],
    ) -> None:
        super().__init__(**options)
        self._draft, self.toggle, self.read = draft, toggle, read
        self.sieve = Sieve(draft.terms, draft.deck.force)
        self.found: list[Offer] = []
        self.shelf = _Shelf(self)
        self._count = Label("", text.SMALL, name="found")
        self._keys = Label(_KEYS, text.SMALL, align="right", may_shorten=True, grow=1)
        self._nothing = Column(gap=12, align="centre", justify="centre", grow=1)
        self._start_with(Filters())

    def _start_with(self, filters: Filters) -> None:
        self._filters, terms = filters, self._draft.terms
        self.search = _SearchBox(self, partial(self.filter_by, "typed"))
        self.search.text = filters.typed
        cards = [each for each in terms.cards.values() if PILES[each.type] in terms.piles]
        types = {each: f"{each.title()}s" for each, pile in PILES.items() if pile in terms.piles}
        traits = {name: name for name, has in TRAITS.items() if any(map(has, cards))}
        sets = {each: numbering.set_title(each) for each in sorted({c.set for c in cards} - {""})}
        lists = {
            "scope": SCOPES,
            "owner": OWNERS,
            "trait": {ANY: "Any kind", **traits},
            "set": {ANY: "Any set", **sets},
        }
        tabs = Segmented({ANY: "All", **types}, ANY, partial(self.filter_by, "type"), name="type")
        dropdowns = (
            Dropdown(choices, getattr(filters, key), partial(self.filter_by, key), name=key, grow=1)
            for key, choices in lists.items()
        )
        self.set(
            Row(self.search, tabs, gap=8),
            Row(*dropdowns, gap=8),
            self.shelf,
            self._nothing,
            Row(self._count, self._keys, gap=20),
        )
        self.refresh()

    @property
    def cursor_shows(self) -> bool:
        return self.shelf.focused or (self.search.focused and bool(self.search.text.strip()))

    def show_keys(self) -> None:
        self._keys.text = self.app.keymap.spell(_CURSOR_KEYS) if self.cursor_shows else _KEYS
        self.shelf.redraw()

    def filter_by(self, key: str, value: str) -> None:
        self._filters = replace(self._filters, **{key: value})
        self.refresh()
        self.shelf.point_at(0)

    def refresh(self) -> None:
        deck = self._draft.deck
        if self.sieve.force != deck.force:
            self.sieve = Sieve(self._draft.terms, deck.force)
        self.found = self.sieve.sift(self._filters, set(deck.cards))
        self.shelf.cursor = max(0, min(self.shelf.cursor, len(self.found) - 1))
        self.shelf.refresh(-(-len(self.found) // _COLUMNS))
        self.shelf.visible, self._nothing.visible = bool(self.found), not self.found
        self._count.text = f"{len(self.found)} of {counted(len(self.sieve.offers), 'card')}"
        self.show_keys()
        if not self.found:
            self._nothing.set(*self._ways_on())

    def _ways_on(self) -> list[Widget]:
        wider = Filters(self._filters.typed, scope="all")
        if self._filters.typed and (hidden := len(self.sieve.sift(wider, ()))):
            words = f"The filters hide {counted(hidden, 'card')} that this search finds."
            way = Button("Search every card", partial(self._start_with, wider))
        else:
            words = "No card matches."
            way = Button("Clear the search and filters", partial(self._start_with, Filters()))
        return [Text(words, text.PROMPT.coloured(palette.MUTED)), way]

    def row(self, index: int) -> Widget:
        terms, held = self._draft.terms, self._draft.deck.cards
        tiles = (
            Tile(
                offer,
                terms,
                offer.card.id in held,
                partial(self._click, place),
                partial(self.read, offer.card.id),
            )
            for place, offer in list(enumerate(self.found))[index * _COLUMNS :][:_COLUMNS]
        )
        return Grid(*tiles, columns=_COLUMNS, gap=8, padding=4)

    def _click(self, place: int) -> None:
        self.shelf.cursor = place
        self.toggle(self.found[place].card.id)
