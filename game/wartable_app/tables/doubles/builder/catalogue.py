"""A faction's datasheets, to search and to add."""

from collections.abc import Callable
from functools import partial

from wartable.doubles.lists import building
from wartable.doubles.lists.rosters import Roster
from wartable.doubles.lists.sheets import Codex, Datasheet, plain
from wartable_app.art import palette, panels, text
from wartable_app.tables.building.draft import Draft
from wartable_app.tables.doubles.builder import parts
from wartable_app.tables.doubles.builder.datasheet import least_price
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Label,
    Panel,
    Row,
    Text,
    TextEntry,
    VirtualList,
    Widget,
)


class CataloguePane(Panel):
    def __init__(
        self,
        codex: Codex,
        draft: Draft[Roster],
        read: Callable[[Datasheet], None],
        add: Callable[[Datasheet], None],
    ) -> None:
        super().__init__(width=400)
        self._codex, self._draft, self._read, self._add = codex, draft, read, add
        self._every = self.found = building.datasheets(codex)
        self._lit: Datasheet | None = None
        self._list = VirtualList(len(self.found), self._row, grow=1, name="datasheets")
        self._none = Text("No datasheet has those words.", text.NOTE, visible=False)
        self.search = TextEntry(
            "",
            self._filter,
            on_submit=self._submit,
            placeholder="Search names, keywords and weapons",
            icon="magnify",
            name="search",
        )
        self.set(self.search, self._none, self._list)

    def refresh(self, lit: Datasheet | None) -> None:
        self._lit = lit
        self._list.refresh(len(self.found))

    def browse(self, places: int) -> None:
        """Read a datasheet further up or down the list."""
        if self.found:
            at = self.found.index(self._lit) + places if self._lit in self.found else 0
            self._read(self.found[at % len(self.found)])
            self._list.scroll_to(at % len(self.found))

    def _filter(self, typed: str) -> None:
        words = [plain(each) for each in typed.split()]

        def has_them(sheet: Datasheet) -> bool:
            gear = (name for role in sheet.roles for name in role.items)
            names = " ".join(map(plain, (sheet.name, *sheet.keywords, *gear)))
            return all(each in names for each in words)

        self.found = list(filter(has_them, self._every))
        self._none.visible = not self.found
        self._list.refresh(len(self.found))
        if self.found:
            self._list.start_at(0)

    def _submit(self, typed: str) -> None:
        """Enter reads the best match."""
        if self.found:
            self.screen.focus.set(None)
            self._read(min(self.found, key=lambda e: not plain(e.name).startswith(plain(typed))))

    def _row(self, index: int) -> Widget:
        sheet = self.found[index]
        closed = building.why_not_added(self._codex, self._draft.roster, sheet)
        add = Button(
            "",
            partial(self._add, sheet),
            icon="cancel" if closed else "plus",
            kind="quiet" if closed else "plain",
            size=14,
            name=f"add {sheet.id}",
            tooltip=closed.reason if closed else "Add it to the army",
        )
        line = Row(
            parts.glyph(sheet),
            Text(sheet.name, text.STRONG, grow=1),
            Label(
                f"{least_price(sheet):,}",
                parts.POINTS.coloured(palette.FAINT) if closed else parts.POINTS,
            ),
            add,
            gap=8,
            align="centre",
        )
        offer = Panel(
            line,
            look=panels.SELECTED if sheet is self._lit else panels.INSET,
            on_click=partial(self._read, sheet),
            padding=(6, 3),
            name=f"offer {sheet.id}",
        )
        section = building.section(sheet)
        opens = not index or section != building.section(self.found[index - 1])
        return Column(Caption(section) if opens else None, offer, gap=4, padding=(0, 2))
