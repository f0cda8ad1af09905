"""The player's campaigns: open one, delete one, or start another."""

from __future__ import annotations

from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.engine.words import counted
from wartable.storage import folders
from wartable.storage.campaign.shelf import CampaignInfo, delete_campaign, list_campaigns
from wartable_app.art import palette, panels, text
from wartable_app.campaign import entrance, parts
from wartable_app.campaign.new_campaign import NewCampaignScreen
from wartable_app.match.keeper import cause_of
from wartable_app.screens import launch, save_summary
from wartable_app.widgets import (
    Badge,
    Button,
    Column,
    Confirm,
    Icon,
    Label,
    Panel,
    Row,
    Spacer,
    Text,
    VirtualList,
    Widget,
    Words,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_ELSEWHERE = "Open in another window"


class CampaignList(parts.Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.keymap.add("campaign.new", "New campaign", "N")
        self._found = list_campaigns()
        self._selected = 0
        self._list = VirtualList(len(self._found), self._row, name="campaigns")
        self.bind("up", partial(self._step, -1))
        self.bind("down", partial(self._step, 1))
        self.bind("confirm", self._open_selected)

    def build(self) -> Widget:
        advice = "Start one, or drop a campaign's file on this window."
        empty = parts.nothing("flag-variant", "No campaigns yet", advice)
        return self.frame(
            "Underhive",
            "Campaigns",
            Panel(self._list if self._found else empty),
            Button("Back", self.close, icon="arrow-left", action="back", height=46),
            Spacer(),
            Icon("folder-open", 18),
            Label(str(folders.campaigns()), text.NOTE, may_shorten=True),
            Spacer(width=12),
            Button(
                "New campaign",
                self._new,
                icon="plus",
                kind="primary",
                action="campaign.new",
                height=46,
            ),
        )

    def on_resume(self) -> None:
        self._found = list_campaigns()
        self._step(0)
        self.rebuild()

    def on_drop(self, path: Path) -> None:
        launch.open_file(self.app, path)

    def _new(self) -> None:
        self.app.push(NewCampaignScreen(self.app))

    def _step(self, rows: int) -> None:
        self._selected = max(0, min(self._selected + rows, len(self._found) - 1))
        self._list.refresh(len(self._found))
        self._list.scroll_to(self._selected)

    def _open_selected(self) -> None:
        if self._found:
            entrance.resume(self.app, self._found[self._selected].path)

    def _row(self, index: int) -> Widget:
        info = self._found[index]
        title = Label(info.name, text.TITLE, may_shorten=True)
        lines: list[Widget]
        if info.problem:
            words = f"It cannot be opened: {info.problem}."
            lines = [title, Text(words, text.NOTE.coloured(palette.DANGER_TEXT), max_lines=2)]
        else:
            facts = f"{info.stage}  ·  {counted(info.battles, 'battle')} fought"
            lines = [
                Row(title, Label(facts, text.STRONG.coloured(palette.LINK)), gap=18),
                Label(", ".join(info.gangs), text.NOTE, may_shorten=True),
            ]
        when = save_summary.when(info.modified, date.today())
        state = Column(
            Label(when[:1].upper() + when[1:], text.NOTE, align="right"),
            Badge(_ELSEWHERE, icon="lock", anchor="right") if info.in_use else None,
            gap=2,
            width=220,
        )
        open_ = partial(entrance.resume, self.app, info.path)
        busy = f"{_ELSEWHERE}: close it there first." * info.in_use
        content = Row(
            Icon("alert", 28, palette.DANGER_TEXT) if info.problem else Icon("flag-variant", 28),
            Column(*lines, gap=3, grow=1),
            state,
            Button("Details" if info.problem else "Open", open_, width=96, disabled=busy),
            Button(
                "",
                partial(self._ask_to_delete, info),
                icon="trash-can-outline",
                kind="quiet",
                tooltip="Delete",
                disabled=busy,
                name=f"delete {index}",
            ),
            gap=14,
            align="centre",
        )
        look = panels.SELECTED if index == self._selected else panels.INSET
        row = Panel(content, look=look, on_click=open_, padding=(16, 12, 10, 12))
        return Column(row, padding=(0, 0, 0, 6))

    def _ask_to_delete(self, info: CampaignInfo) -> None:
        body: Words = [
            text.strong(info.name),
            " will be gone for good, with its gangs and battles.",
        ]
        delete = partial(self._delete, info)
        self.app.push(
            Confirm(self.app, "Delete this campaign?", body, delete, yes="Delete", dangerous=True)
        )

    def _delete(self, info: CampaignInfo) -> None:
        try:
            delete_campaign(info.path)
        except OSError as error:
            self.app.refuse(f"{info.name} could not be deleted: {cause_of(error)}.")
        self.on_resume()
