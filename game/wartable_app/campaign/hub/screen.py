"""A campaign's home screen. It lies beneath all its others, and holds its file."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.campaign import telling
from wartable.campaign.books import Stage, Task
from wartable.campaign.report import Report
from wartable.engine.options import Option
from wartable_app.art import palette, text
from wartable_app.campaign import battles, parts
from wartable_app.campaign.bot_battles import BotBattles
from wartable_app.campaign.digest import digest, headline
from wartable_app.campaign.hub.battles_page import BattlesPage
from wartable_app.campaign.hub.briefing import Briefing
from wartable_app.campaign.hub.correcting import CorrectionDialog
from wartable_app.campaign.hub.gang_page import GangPage
from wartable_app.campaign.hub.home import Home
from wartable_app.campaign.hub.ledger_page import LedgerPage
from wartable_app.campaign.new_campaign import OWN_DICE, OWN_DICE_NOTE
from wartable_app.campaign.sitting import Sitting
from wartable_app.campaign.steps import HandEntryScreen, SequenceScreen
from wartable_app.screens.game_menu import confirm_loss
from wartable_app.tables.grace import Grace
from wartable_app.widgets import Button, Icon, Row, Segmented, Stack, Text, Toggle, Widget

if TYPE_CHECKING:
    from wartable_app.app import App

_PAUSE = 0.8
"""Seconds without a press that end a run of Enters."""
_TABS = {"home": "Home", "gangs": "Gangs", "battles": "Battles", "ledger": "Ledger"}


class HubScreen(parts.Page):
    """It goes straight on to the table or form that was `left` open, or to any step under way."""

    def __init__(self, app: App, sitting: Sitting, left: battles.LeftOpen | None = None) -> None:
        super().__init__(app)
        self.sitting = sitting
        self.bots = BotBattles(sitting, self._tell_of_a_result)
        self.grace = Grace(app, _PAUSE)
        self.tab = "home"
        self._left = left
        self._seen = len(sitting.campaign.ledger)
        self._warned = False
        self._home, self._gangs = Home(self), GangPage(sitting)
        self._battles, self._ledger = BattlesPage(sitting), LedgerPage(sitting)
        for tab in _TABS:
            self.bind(f"campaign.{tab}", partial(self._turn_to, tab))
        for name, places in (("previous", -1), ("next", 1)):
            self.bind(f"builder.{name}", partial(self._step, places))
        self.bind("search", self._search)

    def build(self) -> Widget:
        sitting = self.sitting
        if not sitting.at_hub:
            return Stack()
        pages: dict[str, Home | GangPage | BattlesPage | LedgerPage] = {
            "home": self._home,
            "gangs": self._gangs,
            "battles": self._battles,
            "ledger": self._ledger,
        }
        pages[self.tab].refresh()
        keys = {tab: self.app.keymap.key_for(f"campaign.{tab}") for tab in _TABS}
        titles = {tab: f"{keys[tab]}  {title}" for tab, title in _TABS.items()}
        back = Button("Main menu", sitting.leave, icon="home", action="back", height=46)
        if self.tab != "home":
            home = partial(self._turn_to, "home")
            back = Button("Back", home, icon="arrow-left", action="back", height=46)
        return self.frame(
            sitting.books.name,
            telling.date(sitting.books),
            pages[self.tab],
            back,
            self._saved(),
            Toggle(OWN_DICE, sitting.campaign.picks_dice, sitting.pick_dice, tooltip=OWN_DICE_NOTE),
            Button("Correction", self._correct, icon="gavel", action="campaign.correct", height=46),
            Button("Rules", self._open_rules, icon="read", action="rules", height=46),
            aside=Segmented(titles, self.tab, self._turn_to, name="tabs", width=460),
        )

    def _saved(self) -> Widget:
        problem = self.sitting.problem
        colour = palette.DANGER_TEXT if problem else palette.MUTED
        return Row(
            Icon("alert" if problem else "content-save", 18, colour),
            Text(problem or "Saved at every step.", text.NOTE.coloured(colour), max_lines=2),
            gap=8,
            padding=(8, 0),
            align="centre",
            grow=1,
        )

    # For its pages

    def choose(self, option: Option) -> bool:
        taken = self.sitting.choose(option)
        self._follow()
        return taken

    def brief(self, meeting: int) -> None:
        self.app.push(Briefing(self, meeting))

    def leave_to_bots(self, *meetings: int) -> None:
        self.bots.play(*meetings)
        self.rebuild()

    def show_gang(self, gang: int) -> None:
        self._gangs.show(gang)
        self._turn_to("gangs")

    def show_battle(self, meeting: int) -> None:
        self._battles.selected = meeting
        self._turn_to("battles")

    def _turn_to(self, tab: str) -> None:
        self.tab = tab
        self.rebuild()

    def _step(self, places: int) -> None:
        if self.tab == "gangs":
            self._gangs.step(places)
        elif self.tab == "battles":
            self._battles.step(places)

    def _search(self) -> None:
        self._turn_to("ledger")
        self.fit(self.rect.size)
        self.focus.set(self._ledger.search)

    def _open_rules(self) -> None:
        self.app.open_rule("campaign.structure.cycles")

    def _correct(self) -> None:
        fighter = self._gangs.fighter if self.tab == "gangs" else None
        self.app.push(CorrectionDialog(self.sitting, self._gangs.gang, fighter))

    # Following the campaign

    def on_enter(self) -> None:
        self.bots.gather(but=self._left.meeting if self._left else None)
        if self._left is None or not self.sitting.at_hub:
            self._follow()
            return
        meeting = self.sitting.books.meetings[self._left.meeting]
        if self._left.by_hand:
            self.app.push(HandEntryScreen(self.app, self.sitting, meeting))
        else:
            battles.play_on_screen(self.sitting, meeting)

    def on_resume(self) -> None:
        self.grace.start()
        if self.sitting.problem:
            self.sitting.write()
        self._follow()

    def _follow(self) -> None:
        """Bring up the sequence that is under way, or the briefing that one has just led to."""
        self.rebuild()
        if self.app.top is not self:
            return
        if not self.sitting.at_hub:
            self.app.push(SequenceScreen(self.app, self.sitting))
            return
        ledger = self.sitting.campaign.ledger
        seen, self._seen = self._seen, len(ledger)
        step = ledger[-1].step
        if len(ledger) != seen and step.task is Task.MUSTER and step.meeting is not None:
            fighting = self.sitting.books.meetings[step.meeting].stage is Stage.FIGHTING
            if fighting and step.meeting not in self.bots.wanted:
                self.brief(step.meeting)

    def update(self, dt: float) -> None:
        if self.popover is not None or self.pointer.holding is not None:
            return  # A rebuild would snatch away what the player is in the middle of using.
        if self.bots.advance():
            self._follow()
        elif fought := self.bots.take_fought():
            if unseen := [each for each in fought if not self._has_people(each)]:
                self.app.push(digest(self.sitting, unseen))
        elif self.tab == "home":
            self._home.match_ups.show_progress()

    def _tell_of_a_result(self, report: Report) -> None:
        if self.app.top is not self:
            news = headline(self.sitting.books, report)
            self.app.toast(f"{news}. It goes into the books when you are next at the home screen.")

    def _has_people(self, meeting: int) -> bool:
        return battles.has_people(self.sitting.books, self.sitting.books.meetings[meeting])

    # The file

    def on_leave(self) -> None:
        self.bots.stop(*self.bots.wanted)
        if self.sitting.problem:
            self.sitting.write()
        self.sitting.file.close()

    @property
    def unsaved(self) -> bool:
        return bool(self.sitting.problem)

    def on_closing(self) -> bool:
        """Warn once, if closing would lose anything."""
        if self.sitting.problem:
            self.sitting.write()
        if self._warned or not self.sitting.problem:
            return True
        self._warned = True
        self.app.push(confirm_loss(self.app, self.app.quit))
        return False

    def rescue(self) -> Path | None:
        return self.sitting.rescue()
