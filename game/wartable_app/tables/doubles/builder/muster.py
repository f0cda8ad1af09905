"""The army's detachments and units, and its faults."""

from collections.abc import Callable
from functools import partial

from wartable.doubles.lists import limits
from wartable.doubles.lists.rosters import Roster
from wartable.doubles.lists.sheets import Codex
from wartable.engine.words import counted, listed
from wartable_app.art import palette, panels, text
from wartable_app.tables import forms
from wartable_app.tables.building.draft import Draft
from wartable_app.tables.building.parts import flag, standing
from wartable_app.tables.doubles.builder import parts
from wartable_app.widgets import (
    Caption,
    Column,
    Divider,
    Icon,
    KeyCap,
    Label,
    Panel,
    Row,
    Scroll,
    Text,
    Widget,
)

_EMPTY = "Add units from the list to the right. A team needs a Character to be its Warlord."


class MusterPane(Panel):
    """`tools` go beneath the units."""

    def __init__(
        self,
        codex: Codex,
        draft: Draft[Roster],
        select: Callable[[int], None],
        choose_detachments: Callable[[], None],
    ) -> None:
        super().__init__(width=440)
        self._codex, self._draft = codex, draft
        self._select, self._choose_detachments = select, choose_detachments
        self._rows = Column(gap=4)
        self._list = Scroll(self._rows, grow=1, min_height=120)
        self._revealed = -1

    def refresh(self, lit: int | None, tools: Widget) -> None:
        codex, roster = self._codex, self._draft.roster
        found, doubts = limits.faults(codex, roster), limits.doubts(codex, roster)
        flags = {e.unit: Icon("help-circle", 18, palette.GOLD, tooltip=e.reason) for e in doubts}
        signs = flags | {each.unit: flag(each) for each in reversed(found)}
        rows = [
            parts.unit_row(codex, roster, at, at == lit, partial(self._select, at), signs.get(at))
            for at in range(len(roster.entries))
        ]
        self._rows.set(*rows or [Text(_EMPTY, text.NOTE)])
        models = counted(sum(each.size for each in roster.entries), "model")
        self.set(
            self._detachments(),
            Row(Caption("Your army", grow=1), Label(models, text.SMALL)),
            self._list,
            tools,
            Divider(),
            standing([(each, each.unit) for each in found], self._select),
        )

    def arrange(self) -> None:
        super().arrange()
        if self._revealed != self._draft.selected and self._draft.roster.entries:
            self._revealed = self._draft.selected
            self._list.reveal(self._rows.children[self._revealed].rect)

    def _detachments(self) -> Widget:
        names = [self._codex.detachments[each].name for each in self._draft.roster.detachments]
        words = Column(
            Caption("Detachments"),
            Text(listed(names) if names else "Choose one", text.STRONG),
            grow=1,
        )
        return Panel(
            Row(Icon("sitemap", 22), words, KeyCap("army.detachments"), gap=10, align="centre"),
            look=panels.BUTTON if names else forms.PICKED,
            on_click=self._choose_detachments,
            action="army.detachments",
            padding=(10, 4),
            name="detachments",
        )
