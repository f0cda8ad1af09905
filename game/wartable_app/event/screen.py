"""The organiser's screen: the teams, a round's tables, and the standings."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.errors import BadFile, IllegalChoice
from wartable.event import running, schedule
from wartable.event.record import Event
from wartable.storage import folders
from wartable.storage.doubles import load_content
from wartable.storage.event import armies, exports
from wartable_app.art import palette
from wartable_app.event import games, parts
from wartable_app.event.desk import Desk
from wartable_app.event.import_sheet import ImportSheet, is_for_teams
from wartable_app.event.round_tab import RoundTab
from wartable_app.event.settings_sheet import SettingsSheet
from wartable_app.event.standings_tab import StandingsTab
from wartable_app.event.tab import Tab
from wartable_app.event.teams_tab import TeamsTab
from wartable_app.match.keeper import cause_of
from wartable_app.screens.game_menu import confirm_loss
from wartable_app.screens.page import Page, offer_file
from wartable_app.widgets import Badge, Button, Panel, Row, Segmented, Spacer, TextEntry, Widget

if TYPE_CHECKING:
    from wartable_app.app import App

_TABS = {"teams": "Teams", "round": "Pairings", "standings": "Standings"}


class EventScreen(Page):
    """`left_open` is a table of the latest round whose game is to be gone back to."""

    glows = parts.GLOWS

    def __init__(self, app: App, desk: Desk, left_open: int | None = None) -> None:
        super().__init__(app)
        self.desk, self._left_open, self._warned = desk, left_open, False
        desk.on_change = self._follow
        self._round = RoundTab(desk)
        self._tabs: dict[str, Tab] = {
            "teams": TeamsTab(desk),
            "round": self._round,
            "standings": StandingsTab(desk),
        }
        self._rounds = len(desk.event.rounds)
        self._shown = "round" if self._rounds else "teams"
        self._shown = "standings" if schedule.is_over(desk.event) else self._shown
        self._search = TextEntry(
            "",
            self._sift,
            on_submit=lambda _: self._tab.open_first(),
            placeholder="Team, player or table",
            icon="magnify",
            name="search",
            width=260,
        )
        for name in _TABS:
            self.bind(f"event.{name}", partial(self._show, name))
        self.bind("search", self._begin_search)
        self.bind("back", self._back)
        self.bind("paste", lambda: self._import().paste())

    @property
    def _tab(self) -> Tab:
        return self._tabs[self._shown]

    def build(self) -> Widget:
        desk, event, tab = self.desk, self.desk.event, self._tab
        tab.sift(self._search.text.strip())
        past, undone = desk.file.past, desk.file.undone
        button = partial(Button, height=46)
        tools = Row(*tab.tools(), self._search, gap=10, align="centre", height=40)
        return self.frame(
            event.name,
            schedule.stage(event),
            Panel(tools, *tab.body(), gap=10),
            button("Main menu", self._leave, icon="home"),
            button("Settings", self._configure, icon="cog"),
            button(
                "Undo",
                desk.undo,
                icon="undo",
                action="undo",
                tooltip=f"Undo: {past[-1][0]}" if past else "",
                disabled="" if past else "Nothing has changed since the event was opened.",
            ),
            button(
                "Redo",
                desk.redo,
                icon="redo",
                action="event.redo",
                tooltip=f"Redo: {undone[-1][0]}" if undone else "",
                disabled="" if undone else "Nothing has been undone.",
            ),
            Badge("Not saved", palette.DANGER_TEXT, "alert", tooltip=desk.problem, anchor="centre")
            if desk.problem
            else None,
            Spacer(),
            *self._exports(),
            self._next_step(),
            aside=Segmented(_TABS, self._shown, self._show, name="tabs", width=380),
        )

    def _exports(self) -> list[Widget]:
        event = self.desk.event
        lacking = "" if event.teams else "There are no teams yet."
        if self._tab is self._round:
            what = f"round {self._round.number}"
            lacking = "" if event.rounds else "No round has been paired."
            page = partial(exports.pairings_page, event, self._round.number)
            sheet = partial(exports.pairings_csv, event, [self._round.number])
        else:
            what = "standings"
            page, sheet = (
                partial(exports.standings_page, event),
                partial(exports.standings_csv, event),
            )
        button = partial(Button, height=46, disabled=lacking)
        return [
            button("Export CSV", lambda: self._export(what, sheet(), ".csv"), icon="table-large"),
            button(
                "Print",
                lambda: self._export(what, page(), ".html"),
                icon="printer",
                action="event.print",
            ),
        ]

    def _next_step(self) -> Widget | None:
        event = self.desk.event
        if schedule.is_over(event):
            if self._shown == "standings":
                return None
            show = partial(self._show, "standings")
            return Button("Final standings", show, icon="trophy", kind="primary", height=46)
        if len(event.rounds) == schedule.length(event):
            return None
        refusal = running.why_not_pair(event)
        number = len(event.rounds) + 1
        return Button(
            f"Pair round {number}",
            lambda: self.desk.change(f"pairing round {number}", running.pair_next),
            icon="shuffle-variant",
            kind="primary",
            action="event.pair",
            disabled=refusal.reason if refusal else "",
            height=46,
        )

    def _follow(self) -> None:
        """A new round comes into view, and a round's last result ends the search for tables."""
        event, rounds = self.desk.event, len(self.desk.event.rounds)
        if self._tab is self._round and rounds and not event.rounds[-1].waiting:
            self._search.text = ""
            if self._search.focused:
                self.focus.set(None)
        if rounds != self._rounds:
            self._round.turn_to(rounds)
            self._shown, self._search.text = "round" if rounds else "teams", ""
        self._rounds = rounds
        self.rebuild()

    def _show(self, tab: str) -> None:
        self._shown, self._search.text = tab, ""
        self.rebuild()
        if not self.focus.ring_shows:
            self.focus.set(None)

    def _begin_search(self) -> None:
        self.focus.set(self._search)
        self._search.select_all()

    def _sift(self, typed: str) -> None:
        """The key that begins a search is easily pressed again, for the next table."""
        if len(typed) == 1 and not typed.isalnum() and typed in self.app.keymap["search"].keys:
            typed = self._search.text = ""
        self._tab.sift(typed.strip())
        self._tab.rows.scroll_to(0)

    def _back(self) -> None:
        if self._search.text or self._search.focused:
            self._show(self._shown)
        else:
            self._leave()

    def _import(self) -> ImportSheet:
        self._show("teams")
        self.app.push(sheet := ImportSheet(self.desk))
        return sheet

    def _configure(self) -> None:
        def apply(changed: Event) -> bool:
            return self.desk.change("the change of settings", partial(self._vetted, changed))

        self.app.push(SettingsSheet(self.app, self.desk.event, apply))

    def _vetted(self, changed: Event, before: Event) -> Event:
        """A lower points limit must still fit the lists that have been handed in."""
        for team in changed.teams if changed.points < before.points else ():
            try:
                rosters = armies.rosters_of(self.desk.file.folder, team)
                armies.require_legal(team, rosters, changed.points)
            except BadFile as fault:
                raise IllegalChoice("", str(fault)) from None
            except IllegalChoice as refusal:
                raise IllegalChoice(refusal.rule, f"{team.name}: {refusal.reason}") from None
        return changed

    def _export(self, what: str, text: str, suffix: str) -> None:
        try:
            path = exports.export(self.desk.event, what, text, suffix)
        except OSError as error:
            self.app.refuse(f"It cannot be written to {folders.printouts()}: {cause_of(error)}.")
            return
        if suffix == ".csv":
            about = f"A spreadsheet of {what.replace('standings', 'the standings')} has been saved"
            offer_file(self.app, "The file is ready", about, path, folder=True)
        else:
            offer_file(self.app, "The page is ready", "It can be printed from a browser", path)

    def _leave(self) -> None:
        self.desk.write()
        if self.desk.problem:
            self.app.push(confirm_loss(self.app, self.app.go_home))
        else:
            self.app.go_home()

    def on_enter(self) -> None:
        # A table's game needs the datasheets, which take seconds to read.
        self.app.background(load_content, lambda _: None, lambda _: None)
        if self._left_open:
            games.resume(self.desk, len(self.desk.event.rounds), self._left_open)

    def on_resume(self) -> None:
        self.rebuild()
        self._search.select_all()

    def on_drop(self, path: Path) -> None:
        if is_for_teams(self.app, path):
            self._import().on_drop(path)

    @property
    def unsaved(self) -> bool:
        return bool(self.desk.problem)

    def on_closing(self) -> bool:
        self.desk.write()
        if self._warned or not self.desk.problem:
            return True
        self._warned = True
        self.app.push(confirm_loss(self.app, self.app.quit))
        return False

    def on_leave(self) -> None:
        self.desk.write()
        self.desk.file.close()

    def rescue(self) -> Path:
        return self.desk.rescue()
