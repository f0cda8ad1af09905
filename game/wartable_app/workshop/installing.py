"""A content file, map or roster from elsewhere: it is checked, and then offered for installing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wartable.errors import BadFile
from wartable.storage.files import namesake, read_bytes
from wartable.storage.workshop import keeping
from wartable.storage.workshop.kinds import Draft, Kind
from wartable.storage.workshop.survey import Finding, examine
from wartable_app import errands
from wartable_app.art import palette, text
from wartable_app.match.keeper import cause_of
from wartable_app.screens import launch
from wartable_app.screens.page import nothing
from wartable_app.tables.kit import kit_for
from wartable_app.widgets import Badge, Button, Overlay, Row, Spacer, Text, Widget
from wartable_app.workshop import details
from wartable_app.workshop.screen import show_file
from wartable_app.workshop.showcase import Showcase, showcase_for

if TYPE_CHECKING:
    from wartable_app.app import App

_FAULTY = "If you install it, games leave it out until it is mended."


class _Checked(NamedTuple):
    draft: Draft
    finding: Finding
    showcase: Showcase
    namesake: Path | None
    is_installed: bool


def _check(kind: Kind, path: Path) -> _Checked:
    draft = kind.draft_of(path)
    old = namesake(draft.place)
    try:
        same = old is not None and read_bytes(old, len(draft.data)) == draft.data
    except BadFile:
        same = False
    same = same and all(draft.place.with_name(each).exists() for each in draft.companions)
    return _Checked(draft, examine(draft), showcase_for(kind.ruleset), old, same)


class InstallSheet(Overlay):
    needs = (1100, 720)

    def __init__(self, app: App, kind: Kind, path: Path) -> None:
        super().__init__(app)
        self._kind, self._path = kind, path
        self._checked: _Checked | None = None
        self._job = errands.start(app, partial(_check, kind, path), self._take, self._give_up)

    def build(self) -> Widget:
        kind, checked = self._kind, self._checked
        body = self._account(checked) if checked else [nothing("clock", "Checking it…", "")]
        title = f"Install this {kind.noun} for {kit_for(kind.ruleset).title}?"
        return self.sheet(
            title, "tray-arrow-down", *filter(None, body), max_width=860, max_height=660
        )

    def _account(self, checked: _Checked) -> list[Widget | None]:
        draft, finding = checked.draft, checked.finding
        if finding.held:
            badge = Badge("No faults", palette.GREEN, "check")
            body = details.contents(finding.held, checked.showcase.picture(finding.held.subject))
        else:
            assert finding.fault
            badge = Badge("Faulty", palette.DANGER_TEXT, "alert")
            body = details.faults(finding.fault, finding.excerpt, _FAULTY)
        note, *buttons = self._choices(checked)
        return [
            details.heading(finding, badge),
            body,
            Text(" ".join(draft.notes), text.NOTE, max_lines=4) if draft.notes else None,
            note,
            Row(Spacer(), *buttons, gap=10),
        ]

    def _choices(self, checked: _Checked) -> list[Widget]:
        draft, old, sound = checked.draft, checked.namesake, checked.finding.held is not None
        main = partial(Button, kind="primary", action="confirm", height=42)
        warning = partial(Text, style=text.NOTE.coloured(palette.GOLD), max_lines=2)
        if old and checked.is_installed:
            show = partial(self._install, lambda: old)
            return [warning("You have this file already."), main("Show it", show)]
        if old:
            beside = replace(draft, name=keeping.free_place(draft.place).name)
            over = partial(keeping.install_over, draft, old)
            return [
                warning(
                    f"You have another file called {old.name}. "
                    f"If you replace it, it is kept in {keeping.removed_folder()}."
                ),
                Button("Replace mine", partial(self._install, over), kind="danger", height=42),
                main("Keep both", partial(self._install, partial(keeping.install, beside))),
            ]
        extra = f", with {', '.join(draft.companions)}" if draft.companions else ""
        install = partial(self._install, partial(keeping.install, draft))
        return [
            Text(f"A copy goes in {self._kind.folder()}{extra}.", text.NOTE, max_lines=2),
            main("Install" if sound else "Install it anyway", install),
        ]

    def on_leave(self) -> None:
        self._job.cancel()
        errands.wait()

    def _take(self, checked: _Checked) -> None:
        self._checked = checked
        self.rebuild()

    def _give_up(self, error: Exception) -> None:
        if isinstance(error, OSError):
            error = BadFile(self._path, f"it could not be checked: {cause_of(error)}")
        if not isinstance(error, BadFile):
            raise error
        self.close()
        launch.cannot_open(self.app, self._kind.noun, error)

    def _install(self, install: Callable[[], Path]) -> None:
        try:
            path = install()
        except OSError as error:
            self.app.refuse(f"It could not be installed: {cause_of(error)}.")
            return
        self.close()
        if isinstance(self.app.top, InstallSheet):  # Several files were dropped at once.
            self.app.toast(f"{path.name} is installed.")
        else:
            show_file(self.app, self._kind, path)
