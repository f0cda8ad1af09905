"""The Doubles' part of the new-game screen: two teams, the layout and the set-up."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from wartable.doubles.content import Catalogue
from wartable.doubles.lists import limits
from wartable.doubles.starting import player_names
from wartable.doubles.state import SEATS, TEAMS
from wartable.engine.words import counted, listed
from wartable.storage.doubles import armies, load_content
from wartable_app.art import palette
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.tables import forms
from wartable_app.tables.building.parts import notice
from wartable_app.tables.doubles.builder import ArmyBuilder, parts
from wartable_app.tables.doubles.builder.reader import ArmyReader
from wartable_app.tables.doubles.layout_picture import LayoutPicture
from wartable_app.tables.doubles.line_up import Choices, LineUp
from wartable_app.tables.doubles.team_form import TeamForm
from wartable_app.widgets import (
    Caption,
    Column,
    Divider,
    Grid,
    Panel,
    Row,
    RuleLink,
    Screen,
    Scroll,
    Segmented,
    Stack,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_NOTES = {"automatic": "Tactical cards, deployed for you.", "full": "You choose cards, and deploy."}
_EVEN = 0.95
"""Teams are a fair match while the smaller has this share of the larger's points."""
_remembered: WeakKeyDictionary[App, Choices] = WeakKeyDictionary()


def open_builder(app: App) -> None:
    app.push(_Loading(app))


class _Loading(Screen):
    """Gives way to the builder. An army chosen there takes the first seat of a new game."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._ready = False
        self._job = app.background(parts.warm_up, self._arrived)
        self.bind("back", self.close)

    def build(self) -> Widget:
        return Stack(parts.loading(), padding=24)

    def update(self, dt: float) -> None:
        if self._ready:
            self.app.replace(ArmyBuilder(self.app, self._chosen))

    def on_leave(self) -> None:
        self._job.cancel()

    def _arrived(self, content: Catalogue) -> None:
        self._ready = True

    def _chosen(self, army: str) -> None:
        if army:
            _remembered.setdefault(self.app, Choices()).newcomer = army
            self.app.push(NewGameScreen(self.app, "doubles"))


class DoublesForm(forms.PageForm):
    _choices: Choices

    def __init__(self, app: App) -> None:
        super().__init__(gap=8)
        self._choices = _remembered.setdefault(app, Choices())
        self._line_up: LineUp | None = None
        self._side_names = tuple(f"Army {seat + 1}" for seat in SEATS)
        self._illegal = ""
        self._page.set(parts.loading(), parts.credit())
        app.background(parts.warm_up, self._take)

    @property
    def keywords(self) -> dict[str, Any]:
        return self._line_up.keywords if self._line_up else {}

    @property
    def objection(self) -> str:
        """The usual game can start while the data is being read, but no other."""
        if self._line_up is None:
            return "" if self._choices == Choices() else "The armies are still being read."
        first, second = self._choices.names
        return self._illegal or ("The teams need different names." if first == second else "")

    def _read_content(self) -> None:
        if self._line_up:
            self._take(load_content())

    def _take(self, content: Catalogue) -> None:
        self._filed = {each.id: each for each in armies.filed()}
        ready_made = [id_ for id_, each in self._filed.items() if each.ready_made]
        self._line_up = LineUp(self._choices, content, ready_made)
        self._show()

    def _show(self) -> None:
        line_up = self._line_up
        assert line_up
        self._side_names = tuple(player_names(line_up.armies))
        self._illegal = next((e.reason for team in TEAMS for e in line_up.faults(team)), "")
        sides = (TeamForm(line_up, team, self._show, self._read, self._build) for team in TEAMS)
        self._page.set(
            Grid(*sides, columns=len(TEAMS), gap=12),
            Row(self._manner(line_up), self._layout(line_up), gap=12, grow=1),
            parts.credit(),
        )

    def _read(self, seat: int) -> None:
        if roster := self._filed[self._choices.armies[seat]].roster:
            self.app.push(ArmyReader(self.app, roster))

    def _build(self, seat: int) -> None:
        def built(army: str) -> None:
            assert self._line_up
            if army:
                self._line_up.muster(seat, army)
            self._take(load_content())

        self.app.push(ArmyBuilder(self.app, built))

    def _layout(self, line_up: LineUp) -> Widget:
        pair, chosen = sorted(map(line_up.disposition, TEAMS)), self._choices.layout
        every = [e for e in line_up.content.layouts.values() if sorted(e.dispositions) == pair]
        every.sort(key=lambda each: each.letter)
        letters = {"random": "Random"} | {each.letter: each.letter.upper() for each in every}
        pictures = [LayoutPicture(each) for each in every if chosen in ("random", each.letter)]
        for each in pictures:
            each.on_click = partial(self._setter("layout"), each.layout.letter)
        heading = Row(
            Caption("Layout"),
            Segmented(letters, chosen, self._setter("layout"), name="layout", grow=1),
            RuleLink("doubles.sequence.layout", "Rule"),
            gap=12,
            align="centre",
        )
        return Panel(heading, Row(*pictures, gap=8, grow=1), padding=(14, 10), grow=1)

    def _manner(self, line_up: LineUp) -> Widget:
        sizes = {each.limit: f"{each.limit:,}" for each in line_up.ready_made}
        limit, *others = {each.limit for each in line_up.armies}
        house = any(limits.size_for(each.limit).house_rule for each in line_up.armies)

        def resize(limit: int) -> None:
            line_up.resize(limit)
            self._show()

        size = Segmented(sizes, 0 if others else limit, resize, name="size")
        setup = Segmented(forms.SET_UPS, self._choices.setup, self._setter("setup"), name="set-up")
        rule = "doubles.muster.patrol" if house else "doubles.muster.points"
        settings = Row(
            forms.setting("Size", size, "Points for each player.", rule, house),
            forms.setting("Set-up", setup, _NOTES[self._choices.setup], "doubles.sequence.order"),
            gap=18,
        )
        remarks = Scroll(Column(*self._remarks(line_up), gap=4), grow=1, name="remarks")
        return Panel(settings, Divider(), remarks, padding=(14, 8), gap=6, width=500)

    def _remarks(self, line_up: LineUp) -> list[Widget]:
        found = [
            notice(
                f"{('First', 'Second')[team]} team: {each.reason}",
                each.rule,
                "alert",
                palette.DANGER_TEXT,
            )
            for team in TEAMS
            for each in line_up.faults(team)
        ] or [parts.remark("check", "Both teams are legal.", palette.GREEN)]
        sizes = sorted({each.limit for each in line_up.armies})
        ours, theirs = (sum(each.points for each in line_up.force(team)) for team in TEAMS)
        unequal = []
        if len(sizes) > 1:
            unequal.append(f"The armies are of unequal sizes: {listed(f'{e:,}' for e in sizes)}.")
        if min(ours, theirs) < _EVEN * max(ours, theirs):
            unequal.append(f"The teams have {ours:,} and {theirs:,} points.")
        if unequal:
            rule = "event.roster.two-armies"
            found.append(notice(" ".join(unequal), rule, "scale-unbalanced", palette.GOLD))
        if left_out := sum(each not in line_up.content.armies for each in self._filed):
            some = counted(left_out, "saved army", "saved armies")
            words = f"{some} cannot be played yet. Build shows why."
            found.append(parts.remark("progress-alert", words, palette.MUTED))
        return found
