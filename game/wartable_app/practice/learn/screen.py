"""The Learn screen: one ruleset's practice tools at a time."""

from __future__ import annotations

import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.engine.words import counted
from wartable.practice.drill_shelf import Shelved, find_drills, own_folder
from wartable.storage.progress import ProgressFile
from wartable_app.art import palette, panels, text
from wartable_app.practice.drills import open_drill, open_drill_file
from wartable_app.practice.learn.drill_list import drill_list
from wartable_app.screens.menu_cards import Vignette, tile
from wartable_app.screens.opening import opens_elsewhere
from wartable_app.screens.sand import SandScreen
from wartable_app.tables.kit import kit_for, playable
from wartable_app.widgets import (
    Badge,
    Bar,
    Button,
    Column,
    Dialog,
    Label,
    Panel,
    Row,
    Scroll,
    Segmented,
    Spacer,
    Stack,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_REMEMBERED = "learn.ruleset"


class LearnScreen(SandScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        for name in playable():
            self.bind(f"learn.{name}", partial(self._switch, name))
        last = app.recall(_REMEMBERED)
        self.ruleset = str(last) if last in playable() else playable()[0]
        self._shelf, self._progress = find_drills(), ProgressFile()
        self._trouble = self._progress.load()
        self._head, self._list, self._guide = Stack(), Stack(), Stack()
        self._due = 0

    def build(self) -> Widget:
        titles = {each: kit_for(each).title for each in playable()}
        top = Row(
            Button("Back", self.close, icon="arrow-left", action="back"),
            Label("Learn", text.Style(34, palette.GOLD, "display")),
            Spacer(),
            Segmented(titles, self.ruleset, self._switch, name="ruleset"),
            gap=20,
            align="centre",
        )
        self._head, self._list, self._guide = Stack(), Stack(), Stack()
        self._fill()
        picture = Vignette(kit_for(self.ruleset).vignette, wide=False, grow=1)
        tools = Column(
            Panel(picture, self._guide, look=panels.GILDED, padding=2, gap=0, grow=1),
            self._tool("pencil-ruler", "Sandbox", "Set up any position, and play on", "sandbox"),
            self._tool("chart-bar", "Odds calculator", "Any attack against any target", "odds"),
            gap=12,
            width=400,
        )
        drills = Panel(self._head, Scroll(self._list, grow=1), padding=18, gap=14, grow=1)
        body = Row(tools, drills, gap=16, grow=1, align="stretch")
        return Stack(Column(top, body, gap=14, padding=(40, 18, 40, 24), max_width=1900))

    def _tool(self, icon: str, title: str, note: str, name: str) -> Widget:
        opens = {"sandbox": self._open_sandbox, "odds": self._open_odds}
        return Row(tile(icon, title, note, opens[name], f"learn.{name}"))

    def _fill(self) -> None:
        """All that depends on progress. The list keeps its place."""
        drills, now = self._shelf.of(self.ruleset), time.time()
        self._due = self._count_due()
        self._guide.set(self._guide_words())
        self._head.set(self._drills_head(drills, now))
        own = f"Drills that you write are listed here too. They go in {own_folder()}"
        listed = drill_list(drills, self._progress, now, self._play)
        self._list.set(Column(listed, Text(own, text.SMALL.coloured(palette.FAINT)), gap=16))

    def _count_due(self) -> int:
        drills, now = self._shelf.of(self.ruleset), time.time()
        return sum(self._progress.drill(each.name).is_due(now) for each in drills)

    def _guide_words(self) -> Widget:
        done = self._progress.guide_done(self.ruleset)
        about = f"Learn {kit_for(self.ruleset).title} by playing it, one idea at a time. "
        return Column(
            Row(
                Label("Guided first game", text.NAME, grow=1),
                Badge("Done", palette.GREEN, "check") if done else None,
                align="centre",
            ),
            Text(about + "It takes about ten minutes.", text.BODY.coloured(palette.MUTED)),
            Button(
                "Play it again" if done else "Start",
                self._open_guide,
                icon="play",
                kind="plain" if done else "primary",
                action="learn.guide",
                height=46,
            ),
            padding=(16, 4, 16, 16),
            gap=8,
        )

    def _drills_head(self, drills: list[Shelved], now: float) -> Widget:
        solved = sum(bool(self._progress.drill(each.name).solved) for each in drills)
        name = self._progress.next_drill([each.name for each in drills], now)
        begun = solved or self._progress.guide_done(self.ruleset)
        onward = Button(
            "Next drill",
            lambda: self._play(next(each for each in drills if each.name == name)),
            icon="play",
            kind="primary" if begun else "plain",
            action="confirm",
            height=46,
            disabled="" if name else "Nothing is due, and nothing is new. Pick any drill below.",
        )
        standing = Column(
            Label(f"{solved} of {len(drills)} solved", text.NOTE),
            Bar(solved / max(1, len(drills)), palette.GREEN),
            gap=4,
            width=220,
        )
        due = Badge(f"{self._due} due again", palette.GOLD, "history", anchor="centre")
        row = Row(
            Label("Drills", text.NAME),
            standing,
            due if self._due else None,
            Spacer(),
            self._faults(),
            onward,
            gap=20,
            align="centre",
        )
        trouble = Text(self._trouble, text.NOTE.coloured(palette.DANGER_TEXT))
        return Column(row, trouble if self._trouble else None, gap=8)

    def _faults(self) -> Widget | None:
        if not (faults := self._shelf.faults):
            return None

        def tell() -> None:
            body = Scroll(Column(*(Text(str(each)) for each in faults), gap=10), max_height=420)
            self.app.push(Dialog(self.app, "Drills that cannot be read", body, width=720))

        return Button(counted(len(faults), "faulty file"), tell, icon="alert", size=14)

    def update(self, dt: float) -> None:
        super().update(dt)
        if self._count_due() != self._due:
            self._fill()

    def on_resume(self) -> None:
        self._shelf, self._trouble = find_drills(), self._progress.load()
        self._fill()

    def on_drop(self, path: Path) -> None:
        if not opens_elsewhere(self.app, path, "position"):
            open_drill_file(self.app, path)

    def _switch(self, ruleset: str) -> None:
        self.ruleset = ruleset
        self.app.remember(_REMEMBERED, ruleset)
        self.rebuild()

    def _play(self, shelved: Shelved) -> None:
        open_drill(self.app, shelved, self._shelf.of(self.ruleset))

    def _open_guide(self) -> None:
        from wartable_app.practice.guide import open_guide

        open_guide(self.app, self.ruleset)

    def _open_sandbox(self) -> None:
        from wartable_app.practice.sandbox import open_sandbox

        open_sandbox(self.app, self.ruleset)

    def _open_odds(self) -> None:
        from wartable_app.practice.odds import open_odds

        open_odds(self.app, self.ruleset)
