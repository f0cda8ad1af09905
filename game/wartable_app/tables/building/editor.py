"""The page on which one roster is built: its name, its cost, and the buttons beneath."""

from collections.abc import Callable, Sequence
from typing import Generic

from wartable.storage.filing import R
from wartable_app.art import palette, text
from wartable_app.tables.building import parts
from wartable_app.tables.building.draft import Draft
from wartable_app.widgets import (
    Badge,
    Bar,
    Button,
    Column,
    Divider,
    Label,
    Row,
    Spacer,
    Widget,
)


class EditorPage(Column, Generic[R]):
    """`leave` goes back to the list, and `use` takes this roster to battle."""

    def __init__(self, draft: Draft[R], leave: Callable[[], None], use: Callable[[], None]) -> None:
        super().__init__(gap=12)
        self.draft = draft
        self._leave, self._use = leave, use
        self.header = Row(gap=14, align="centre", height=50)
        self.footer = Row(gap=14, align="centre", height=46)

    def refresh(self) -> None:
        """Show the draft afresh."""
        raise NotImplementedError

    def apply(self, roster: R, select: int | None = None, edit: str = "") -> None:
        self.draft.change(roster, select, edit)
        self.refresh()

    def step(self, places: int) -> None:
        """Select further up or down the roster."""
        if count := self.draft.shelf.length(self.draft.roster):
            self.draft.selected = (self.draft.selected + places) % count
            self.refresh()

    def show_header(
        self, about: Sequence[Widget | None], spent: int, budget: int, coin: str
    ) -> None:
        """`coin` is what the budget is counted in, such as "points"."""
        about = [each for each in about if each and each.wording != self.draft.roster.name]
        self.header.set(
            Label(self.draft.roster.name, parts.HEADING, may_shorten=True),
            Button("", self.rename, icon="pencil", kind="quiet", name="Rename", tooltip="Rename"),
            Divider("#5A4C30", height=30) if about else None,
            *about,
            Badge("Ready-made", palette.LINK) if self.draft.ready_made else None,
            Spacer(),
            _purse(spent, budget, coin),
        )

    def show_footer(self, tools: Sequence[Widget | None], found: Sequence[parts.Fault]) -> None:
        draft, shelf = self.draft, self.draft.shelf
        self.footer.set(
            Button(f"All {shelf.plural}", self._leave, icon="arrow-left", action="back", height=46),
            *tools,
            parts.saving(draft.unsaved, "Any change makes a copy of your own" * draft.ready_made),
            Button(
                "Undo",
                self._undo,
                icon="undo",
                action="undo",
                height=46,
                disabled="" if draft.can_undo else "There is nothing to undo.",
            ),
            Button(
                f"Use this {shelf.noun}",
                self._use,
                icon="check",
                kind="primary",
                size=18,
                action="confirm",
                height=46,
                disabled=found[0].reason if found and not draft.ready_made else "",
            ),
        )

    def rename(self) -> None:
        def named(name: str) -> None:
            self.draft.rename(name)
            self.refresh()

        self.app.push(parts.rename_prompt(self.app, self.draft.shelf, self.draft.roster, named))

    def _undo(self) -> None:
        self.draft.undo()
        self.refresh()


def _purse(spent: int, budget: int, coin: str) -> Widget:
    colour = palette.DANGER_TEXT if spent > budget else palette.GOLD
    left = f"{abs(budget - spent):,} {coin} {'over' if spent > budget else 'left'}"
    words = Row(
        Label(f"{spent:,} of {budget:,} spent", text.BODY),
        Spacer(),
        Label(left, text.STAT.coloured(colour), name=coin),
        align="centre",
    )
    return Column(words, Bar(min(1, spent / max(1, budget)), colour, height=8), gap=4, width=380)
