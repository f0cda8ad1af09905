"""The page on which one gang is built."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wartable.errors import IllegalChoice
from wartable.storage.underhive import printing
from wartable.underhive.lists import BUDGET, Roster, cost, faults, shopping
from wartable.underhive.lists.roster import AMMO_CACHE, CACHE_PERK, price
from wartable_app.art import palette, text
from wartable_app.screens.page import offer_file, offer_page
from wartable_app.tables.building.editor import EditorPage
from wartable_app.tables.underhive.builder import parts
from wartable_app.tables.underhive.builder.draft import Draft
from wartable_app.tables.underhive.builder.fighter_pane import FighterPane
from wartable_app.tables.underhive.builder.roster_pane import RosterPane
from wartable_app.tables.underhive.builder.shop_pane import ShopPane
from wartable_app.widgets import (
    Answer,
    Button,
    Dialog,
    Divider,
    Label,
    Row,
    RuleLink,
    Toggle,
    Widget,
)

_EXPORT = "builder.export"


class Editor(EditorPage[Roster]):
    draft: Draft

    def __init__(self, draft: Draft, leave: Callable[[], None], use: Callable[[], None]) -> None:
        super().__init__(draft, leave, use)
        self._roster = RosterPane(draft, self.refresh, width=372)
        self._shop = ShopPane(draft, self.refresh, grow=1)
        self._fighter = FighterPane(
            draft, self.refresh, self._retitle, self._roster.hire, self._shop.turn_to, grow=1
        )
        self._armoury = Toggle("Whole armoury", False, self._open_armoury)
        panes = Row(self._roster, self._fighter, self._shop, gap=12, grow=1)
        self.set(self.header, panes, self.footer)
        self.refresh()

    def refresh(self) -> None:
        self._retitle()
        self._fighter.refresh()
        self._shop.refresh()

    def _retitle(self) -> None:
        """All that shows a name."""
        catalogue, roster = self.draft.catalogue, self.draft.roster
        colour = palette.side(parts.seat_of(catalogue, roster.house))
        house = f"House {catalogue.houses[roster.house].name}"
        about = (
            Label(house, text.TITLE.coloured(colour), may_shorten=True),
            parts.house_rule_flag() if roster.whole_armoury else None,
        )
        self.show_header(about, cost(catalogue, roster), BUDGET, "credits")
        self._armoury.value = roster.whole_armoury
        tools = (
            Button("Export", self._export, icon="export-variant", action=_EXPORT, height=46),
            self._armoury,
            RuleLink(parts.WHOLE_ARMOURY, "A house rule"),
            self._caches() if roster.whole_armoury or roster.caches else None,
        )
        self.show_footer(tools, faults(catalogue, roster))
        self._roster.refresh()

    def _export(self) -> None:
        draft = self.draft
        answers = [Answer("Cancel", action="back")]
        words = "Print its fighter cards, for a game with miniatures."
        if draft.path and not draft.unsaved:
            words += " Or send its roster file to a friend, who drops it on their Wartable window."
            about = "This file always holds the gang as it now is"
            share = partial(offer_file, self.app, "The roster file", about, draft.path, folder=True)
            answers.append(Answer("The roster file", share))
        answers.append(Answer("A page to print", self._print, "confirm", "primary"))
        self.app.push(Dialog(self.app, "Export the gang", words, answers, width=620))

    def _print(self) -> None:
        write = partial(printing.export, self.draft.catalogue, self.draft.roster)
        offer_page(self.app, write, "It can be printed from a browser")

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
                lambda: self.apply(shopping.sell_cache(roster)),
                icon="minus",
                size=12,
                name="sell cache",
                disabled="" if roster.caches else "The gang has none to sell.",
            ),
            Button("", self._buy_cache, icon="plus", size=12, name="buy cache", tooltip=about),
            gap=8,
            align="centre",
        )

    def _open_armoury(self, on: bool) -> None:
        draft = self.draft
        before = cost(draft.catalogue, draft.roster)
        self.apply(replace(draft.roster, whole_armoury=on))
        if (after := cost(draft.catalogue, draft.roster)) != before:
            prices = "the whole armoury's" if on else "its House's"
            self.app.toast(
                f"The gang now pays {prices} prices: {after:,} credits, where it was {before:,}."
            )

    def _buy_cache(self) -> None:
        try:
            self.apply(shopping.buy_cache(self.draft.catalogue, self.draft.roster))
        except IllegalChoice as refusal:
            self.app.refuse(refusal.reason, refusal.rule)
