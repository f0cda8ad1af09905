"""The page on which one gang is built."""

from collections.abc import Callable
from dataclasses import replace

from wartable.errors import IllegalChoice
from wartable.underhive.lists import BUDGET, Roster, cost, faults, shopping
from wartable.underhive.lists.roster import AMMO_CACHE, CACHE_PERK, price
from wartable_app.art import palette, text
from wartable_app.tables.underhive.builder import parts
from wartable_app.tables.underhive.builder.draft import Draft
from wartable_app.tables.underhive.builder.fighter_pane import FighterPane
from wartable_app.tables.underhive.builder.roster_pane import RosterPane
from wartable_app.tables.underhive.builder.shop_pane import ShopPane
from wartable_app.widgets import (
    Badge,
    Bar,
    Button,
    Column,
    Divider,
    Icon,
    Label,
    Row,
    RuleLink,
    Spacer,
    Toggle,
    Widget,
)


class Editor(Column):
    """`leave` goes back to the list of gangs, and `use` takes this one to battle."""

    def __init__(self, draft: Draft, leave: Callable[[], None], use: Callable[[], None]) -> None:
        super().__init__(gap=12)
        self.draft = draft
        self._leave, self._use = leave, use
        self._header = Row(gap=14, align="centre", height=50)
        self._footer = Row(gap=14, align="centre", height=46)
        self._roster = RosterPane(draft, self.refresh, width=372)
        self._shop = ShopPane(draft, self.refresh, grow=1)
        self._fighter = FighterPane(
            draft, self.refresh, self._retitle, self._roster.hire, self._shop.turn_to, grow=1
        )
        self._armoury = Toggle("Whole armoury", False, self._open_armoury)
        panes = Row(self._roster, self._fighter, self._shop, gap=12, grow=1)
        self.set(self._header, panes, self._footer)
        self.refresh()

    def refresh(self) -> None:
        self._retitle()
        self._fighter.refresh()
        self._shop.refresh()

    def step(self, places: int) -> None:
        """Select a fighter further up or down the roster."""
        if count := len(self.draft.roster.fighters):
            self.draft.selected = (self.draft.selected + places) % count
            self.refresh()

    def _retitle(self) -> None:
        """All that shows a name."""
        self._header.set(*self._heading(), Spacer(), self._purse())
        self._footer.set(*self._controls())
        self._roster.refresh()

    def _heading(self) -> list[Widget | None]:
        draft, roster = self.draft, self.draft.roster
        colour = palette.side(parts.seat_of(draft.catalogue, roster.house))
        house = f"House {draft.catalogue.houses[roster.house].name}"
        return [
            Label(roster.name, text.Style(34, palette.GOLD, "display"), may_shorten=True),
            Button("", self._rename, icon="pencil", kind="quiet", name="Rename", tooltip="Rename"),
            Divider("#5A4C30", height=30),
            Label(house, text.TITLE.coloured(colour), may_shorten=True),
            parts.house_rule_flag() if roster.whole_armoury else None,
            Badge("Ready-made", palette.LINK) if draft.ready_made else None,
        ]

    def _purse(self) -> Widget:
        spent = cost(self.draft.catalogue, self.draft.roster)
        colour = palette.DANGER_TEXT if spent > BUDGET else palette.GOLD
        left = f"{abs(BUDGET - spent):,} credits {'over' if spent > BUDGET else 'left'}"
        words = Row(
            Label(f"{spent:,} of {BUDGET:,} spent", text.BODY),
            Spacer(),
            Label(left, text.STAT.coloured(colour), name="credits"),
            align="centre",
        )
        return Column(words, Bar(min(1, spent / BUDGET), colour, height=8), gap=4, width=380)

    def _controls(self) -> list[Widget | None]:
        draft, roster = self.draft, self.draft.roster
        found = faults(draft.catalogue, roster)
        self._armoury.value = roster.whole_armoury
        return [
            Button("All gangs", self._leave, icon="arrow-left", action="back", height=46),
            self._armoury,
            RuleLink(parts.WHOLE_ARMOURY, "A house rule"),
            self._caches() if roster.whole_armoury or roster.caches else None,
            self._saving(),
            Button(
                "Undo",
                self._undo,
                icon="undo",
                action="undo",
                height=46,
                disabled="" if draft.can_undo else "There is nothing to undo.",
            ),
            Button(
                "Use this gang",
                self._use,
                icon="check",
                kind="primary",
                size=18,
                action="confirm",
                height=46,
                disabled=found[0].reason if found and not draft.ready_made else "",
            ),
        ]

    def _caches(self) -> Widget:
        catalogue, roster = self.draft.catalogue, self.draft.roster
        about = f"{price(catalogue, roster, AMMO_CACHE)} credits each. "
        return Row(
            Divider(height=30),
            Label(
                ["Ammo caches ", text.strong(str(roster.caches), palette.GOLD)],
                tooltip=about + catalogue.perks[CACHE_PERK].text,
            ),
            Button(
                "",
                lambda: self._apply(shopping.sell_cache(roster)),
                icon="minus",
                size=12,
                name="sell cache",
                disabled="" if roster.caches else "The gang has none to sell.",
            ),
            Button("", self._buy_cache, icon="plus", size=12, name="buy cache", tooltip=about),
            gap=8,
            align="centre",
        )

    def _saving(self) -> Widget:
        icon, words, colour = "content-save-check", "Saved", palette.MUTED
        if self.draft.unsaved:
            icon, words, colour = "alert", f"Not saved: {self.draft.unsaved}", palette.DANGER_TEXT
        elif self.draft.ready_made:
            icon, words = "content-copy", "Any change makes a copy of your own"
        label = Label(words, text.NOTE.coloured(colour), may_shorten=True, name="saving")
        return Row(Icon(icon, 18, colour), label, gap=7, justify="end", align="centre", grow=1)

    def _apply(self, roster: Roster) -> None:
        self.draft.change(roster)
        self.refresh()

    def _undo(self) -> None:
        self.draft.undo()
        self.refresh()

    def _open_armoury(self, on: bool) -> None:
        draft = self.draft
        before = cost(draft.catalogue, draft.roster)
        self._apply(replace(draft.roster, whole_armoury=on))
        if (after := cost(draft.catalogue, draft.roster)) != before:
            prices = "the whole armoury's" if on else "its House's"
            self.app.toast(
                f"The gang now pays {prices} prices: {after:,} credits, where it was {before:,}."
            )

    def _buy_cache(self) -> None:
        try:
            self._apply(shopping.buy_cache(self.draft.catalogue, self.draft.roster))
        except IllegalChoice as refusal:
            self.app.refuse(refusal.reason, refusal.rule)

    def _rename(self) -> None:
        def rename(name: str) -> None:
            self._apply(replace(self.draft.roster, name=name))

        self.app.push(parts.rename_prompt(self.app, self.draft.roster, rename))
