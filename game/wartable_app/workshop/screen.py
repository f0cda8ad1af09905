"""The player's own files by ruleset and kind, read again whenever they change."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.storage import folders
from wartable.storage.workshop import keeping
from wartable.storage.workshop.force_kinds import DeckKind, RosterKind
from wartable.storage.workshop.kinds import Kind
from wartable.storage.workshop.survey import Finding
from wartable_app import desktop, errands
from wartable_app.art import text
from wartable_app.match.keeper import cause_of
from wartable_app.screens.page import Page, nothing
from wartable_app.tables.kit import playable
from wartable_app.widgets import (
    Button,
    Column,
    Divider,
    Flow,
    Label,
    Panel,
    Row,
    Spacer,
    Text,
    Widget,
)
from wartable_app.workshop import details, outside, trying
from wartable_app.workshop.file_list import FileList, ruleset_tab
from wartable_app.workshop.starting import PatternPicker
from wartable_app.workshop.watch import Report, Watch

if TYPE_CHECKING:
    from wartable_app.app import App

_REMEMBERED = "workshop.ruleset"
_INVITATION = (
    "Start a file from one that comes with Wartable, then change it in a text editor or in Tiled. "
    "A file that somebody has sent you can be dropped on this window."
)
_WATCHING = "Files are read again whenever you save them. A game under way keeps its own content."
_LEFT_OUT = "Games leave this file out until it is mended. Save it, and it is checked again."
_OFF = "This file is switched off, so no game reads it."


def show_file(app: App, kind: Kind, path: Path) -> None:
    """In the workshop that is on top, or else in a new one."""
    workshop = app.top
    if not isinstance(workshop, WorkshopScreen):
        app.push(workshop := WorkshopScreen(app))
    workshop.go_to(kind, path)


class WorkshopScreen(Page):
    glows = "#5A3C14", "#2B3550"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        last = app.recall(_REMEMBERED)
        self.ruleset = str(last) if last in playable() else playable()[0]
        self.watch = Watch(app, self._arrived)
        self._selected: Path | None = None
        self._awaited: Path | None = None
        """A file to select as soon as it is listed."""
        self._removed: list[tuple[Finding, Path]] = []
        self._files = FileList(self._select, self._start)
        self.bind("up", partial(self._step, -1))
        self.bind("down", partial(self._step, 1))

    @property
    def _report(self) -> Report | None:
        return self.watch.reports.get(self.ruleset)

    @property
    def selected(self) -> Finding | None:
        findings = self._report.findings if self._report else []
        return next((each for each in findings if each.path == self._selected), None)

    def go_to(self, kind: Kind, path: Path) -> None:
        self._turn_to(kind.ruleset)
        self._awaited = path
        self._settle_selection(None)
        self.watch.look_now()

    # Building

    def build(self) -> Widget:
        findings, report = self.watch.findings, self._report
        tabs = (
            ruleset_tab(each, findings(each), each == self.ruleset, partial(self._turn_to, each))
            for each in playable()
        )
        reading = nothing("clock", "Reading your files…", "")
        body = Row(
            Panel(*tabs, Spacer(), Text(_WATCHING, text.SMALL), width=280, gap=8),
            Panel(self._files if report else reading, width=430),
            Panel(*self._details(), grow=1, padding=(20, 16), gap=12),
            gap=12,
        )
        button = partial(Button, height=46)
        correct = report.showcase.correct if report else None
        return self.frame(
            "Workshop",
            "Your own boards, cards and armies",
            body,
            button("Back", self.close, icon="arrow-left", action="back"),
            button(
                "Open the folder", self._open_folder, icon="folder-open", action="workshop.folder"
            ),
            Spacer(),
            button("Put it back", self._restore, icon="undo", action="undo")
            if self._removed
            else None,
            button(
                "Correct a fighter",
                partial(correct, self.app),
                icon="pencil",
                action="workshop.correct",
            )
            if correct
            else None,
            button(
                "New from…",
                self._start,
                icon="plus",
                kind="plain" if self.selected else "primary",
                action="workshop.new",
                disabled="" if report else "Your files are still being read.",
            ),
        )

    def _details(self) -> list[Widget]:
        finding, report = self.selected, self._report
        if finding is None or report is None:
            invitation = nothing("anvil", "Make it your own", _INVITATION)
            return [Column(invitation, padding=(80, 0), grow=1)] if report else []
        body: Widget
        if finding.fault:
            body = details.faults(finding.fault, finding.excerpt, _LEFT_OUT)
        elif finding.held:
            body = details.contents(finding.held, report.showcase.picture(finding.held.subject))
        else:
            body = Column(Text(_OFF, details.PROSE), grow=1)
        app, path = self.app, finding.path
        where = Row(
            Label(
                str(path.relative_to(folders.home())),
                text.SMALL,
                may_shorten=True,
                grow=1,
                tooltip=str(path),
            ),
            Button(
                "Copy the path",
                partial(desktop.copy, app, str(path), "The path is on the clipboard."),
                kind="quiet",
                size=14,
                action="workshop.path",
            ),
            gap=10,
            align="centre",
        )
        heading = Column(details.heading(finding, details.badge_of(finding)), where)
        return [heading, Divider(), body, Flow(*self._actions(finding), gap=8)]

    def _actions(self, finding: Finding) -> list[Widget | None]:
        app, trial = self.app, finding.held.trial if finding.held else None
        is_built = isinstance(finding.kind, RosterKind | DeckKind) and not finding.off
        is_for_builder = finding.held is not None and trial is None and finding.kind.is_built_from
        return [
            Button(
                "Try it",
                partial(trying.play, app, finding, trial),
                icon="play",
                kind="primary",
                action="workshop.try",
                tooltip="Starts a practice game with it.",
            )
            if trial
            else None,
            Button(
                "Builder" if is_built else "Try it in the builder",
                partial(trying.build, app, finding),
                icon="hammer-wrench",
                kind="plain" if is_built else "primary",
                action="workshop.build" if is_built else "workshop.try",
            )
            if is_built or is_for_builder
            else None,
            Button(
                "Open",
                partial(outside.open_file, app, finding.path),
                icon="open-in-new",
                kind="primary" if finding.fault else "plain",
                action="workshop.open",
                tooltip="In the program that your computer has for such files.",
                visible=not (finding.off or finding.misnamed),
            ),
            Button(
                "Switch on" if finding.off else "Switch off",
                partial(self._switch, finding),
                icon="power",
                action="workshop.switch",
                visible=not finding.misnamed,
            ),
            Button("Remove", partial(self._remove, finding), action="workshop.remove"),
        ]

    # Following the files

    def update(self, dt: float) -> None:
        self.watch.update(self.ruleset)

    def on_resume(self) -> None:
        self.watch.look_now()

    def on_leave(self) -> None:
        self.watch.stop()

    def _arrived(self, ruleset: str, before: Report | None) -> None:
        if ruleset == self.ruleset:
            self._settle_selection(before)
        self.rebuild()

    def _settle_selection(self, before: Report | None) -> None:
        """An awaited file comes first, then one that has just gone wrong."""
        if (report := self._report) is None:
            return
        paths = [each.path for each in report.findings]
        old = [each.path for each in before.findings] if before else []
        known = {each.path for each in before.findings if each.fault} if before else set()
        spoilt = [each.path for each in report.findings if each.fault and each.path not in known]
        selected = self._selected
        if self._awaited in paths:
            selected, self._awaited = self._awaited, None
        elif spoilt and (before or selected not in paths):
            selected = selected if selected in spoilt else spoilt[0]
        elif selected not in paths:
            index = old.index(selected) if selected in old else 0
            selected = paths[min(index, len(paths) - 1)] if paths else None
        moved, self._selected = selected != self._selected, selected
        self._files.show(report, selected)
        if moved:
            self._files.reveal_selected()

    def _turn_to(self, ruleset: str) -> None:
        self.ruleset = ruleset
        self.app.remember(_REMEMBERED, ruleset)
        self._files.start_at(0)
        self._settle_selection(None)
        self.rebuild()

    def _select(self, path: Path) -> None:
        self._awaited = path
        self._settle_selection(None)
        self.rebuild()

    def _step(self, rows: int) -> None:
        if self._report and self._selected:
            paths = [each.path for each in self._report.findings]
            self._select(paths[max(0, min(paths.index(self._selected) + rows, len(paths) - 1))])

    # Doing

    def _start(self, kind: Kind | None = None) -> None:
        if self._report:
            self.app.push(PatternPicker(self.app, self._report, kind, self.go_to))

    def _open_folder(self) -> None:
        finding, kinds = self.selected, self._report.kinds if self._report else ()
        usual = kinds[0].folder() if kinds else folders.content()
        outside.open_folder(self.app, finding.path.parent if finding else usual)

    def _moved(self, finding: Finding, move: Callable[[], Path], verb: str) -> Path | None:
        errands.wait()
        self.watch.look_now()
        try:
            return move()
        except OSError as error:
            self.app.refuse(f"{finding.file_name} could not be {verb}: {cause_of(error)}.")
            return None

    def _switch(self, finding: Finding) -> None:
        self._awaited = self._moved(finding, partial(keeping.switch, finding.path), "switched")

    def _remove(self, finding: Finding) -> None:
        if kept := self._moved(finding, partial(keeping.remove, finding.path), "removed"):
            self._removed.append((finding, kept))
            self.app.toast(f"{finding.file_name} is now in {keeping.removed_folder()}.")
            self.rebuild()

    def _restore(self) -> None:
        finding, kept = self._removed[-1]
        if self._moved(finding, partial(keeping.move, kept, finding.path), "put back"):
            self.go_to(finding.kind, finding.path)
        if not os.path.lexists(kept):
            self._removed.pop()
        self.rebuild()
