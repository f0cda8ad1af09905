"""The workshop's two lists: the rulesets, and one ruleset's files by kind."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from wartable.engine.words import counted
from wartable.storage.reference import cited
from wartable.storage.workshop.kinds import Kind
from wartable.storage.workshop.survey import Finding
from wartable_app.art import palette, panels, text
from wartable_app.tables.kit import kit_for
from wartable_app.widgets import (
    Caption,
    Column,
    Icon,
    KeyCap,
    Label,
    Panel,
    Row,
    VirtualList,
    Widget,
)
from wartable_app.workshop import details
from wartable_app.workshop.watch import Report


def ruleset_tab(
    name: str, findings: list[Finding] | None, shown: bool, pick: Callable[[], object]
) -> Widget:
    faulty = sum(each.fault is not None for each in findings or ())
    count = counted(len(findings), "file") if findings else "No files"
    note = Row(
        Label("Reading…" if findings is None else count, text.NOTE),
        Icon("alert", 15, palette.DANGER_TEXT) if faulty else None,
        Label(f"{faulty} left out", text.NOTE.coloured(palette.DANGER_TEXT)) if faulty else None,
        gap=7,
        align="centre",
    )
    title = Label(kit_for(name).title, text.TITLE.coloured(palette.GOLD if shown else palette.TEXT))
    return Panel(
        Row(Column(title, note, grow=1), KeyCap(f"workshop.{name}"), gap=8, align="centre"),
        look=panels.SELECTED if shown else panels.INSET,
        on_click=pick,
        action=f"workshop.{name}",
        padding=(14, 10, 12, 10),
        name=f"ruleset {name}",
    )


class FileList(VirtualList):
    """Each kind's heading, then its files, or else an offer to start one."""

    def __init__(self, select: Callable[[Path], object], start: Callable[[Kind], object]) -> None:
        self._lines: list[tuple[Kind, Finding | None]] = []
        self._filled: set[Kind] = set()
        self._selected: Path | None = None
        self._on_select, self._on_start = select, start
        super().__init__(0, self._line, grow=1, name="files")

    def show(self, report: Report, selected: Path | None) -> None:
        self._selected, self._filled = selected, {each.kind for each in report.findings}
        self._lines = [
            (kind, finding)
            for kind in report.kinds
            for finding in (None, *(each for each in report.findings if each.kind is kind))
        ]
        self.refresh(len(self._lines))

    def reveal_selected(self) -> None:
        for index, (_, finding) in enumerate(self._lines):
            if finding and finding.path == self._selected:
                self.scroll_to(index)

    def _line(self, index: int) -> Widget:
        kind, finding = self._lines[index]
        if finding:
            return Column(self._file(finding), padding=(0, 0, 0, 5))
        offer = Panel(
            Row(
                Icon("plus", 16), Label(f"Start {_a(kind.noun)}", text.NOTE), gap=10, align="centre"
            ),
            look=panels.WELL,
            on_click=partial(self._on_start, kind),
            padding=(14, 9),
        )
        return Column(
            Caption(kind.title, palette.MUTED),
            None if kind in self._filled else offer,
            padding=(0, 14 if index else 0, 0, 6),
            gap=6,
        )

    def _file(self, finding: Finding) -> Widget:
        word, icon, colour = details.standing(finding)
        if finding.fault:
            note = text.Run(cited(finding.fault.cause)[0], text.NOTE.coloured(colour))
        else:
            note = text.Run(finding.held.summary if finding.held else "Switched off.", text.NOTE)
        style = text.STRONG.coloured(palette.FAINT if finding.off else palette.TEXT)
        words = Column(
            Label(finding.file_name, style, may_shorten=True),
            Label([note], text.NOTE, may_shorten=True),
            grow=1,
        )
        return Panel(
            Row(Icon(icon, 20, colour, tooltip=word), words, gap=12, align="centre"),
            look=panels.SELECTED if finding.path == self._selected else panels.INSET,
            on_click=partial(self._on_select, finding.path),
            padding=(12, 7),
            name=f"file {finding.path.name}",
        )


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
