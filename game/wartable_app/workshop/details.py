"""What one file holds, or what is wrong with it, as the workshop and a dropped file show it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from wartable.errors import BadFile
from wartable.storage.workshop.excerpts import Excerpt
from wartable.storage.workshop.kinds import Change, Held
from wartable.storage.workshop.survey import Finding
from wartable_app.art import palette, panels, text
from wartable_app.screens.launch import fault_facts
from wartable_app.widgets import (
    Badge,
    Column,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Stack,
    Text,
    VirtualList,
    Widget,
)

PROSE = text.BODY.coloured("#D5D1C6")

_AT_FAULT = panels.Look("#3A1A21", "#93323F", radius=4)
_LONGEST_SUMMARY = 900


def title_of(finding: Finding) -> str:
    return finding.held.name if finding.held else finding.file_name


def standing(finding: Finding) -> tuple[str, str, str]:
    """In a word or two, with an icon and a colour."""
    if finding.fault:
        return "Left out", "alert", palette.DANGER_TEXT
    return ("In use", "check", palette.GREEN) if finding.held else ("Off", "power", palette.FAINT)


def heading(finding: Finding, badge: Widget | None) -> Widget:
    return Row(
        Icon(finding.kind.icon, 26),
        Label(title_of(finding), text.NAME, may_shorten=True, grow=1),
        badge,
        gap=12,
        align="centre",
    )


def badge_of(finding: Finding) -> Widget:
    word, icon, colour = standing(finding)
    return Badge(word, colour, icon)


def contents(held: Held, picture: Widget | None) -> Widget:
    changes = held.changes
    summary = Text(held.summary[:_LONGEST_SUMMARY], PROSE, max_lines=6)
    if picture:
        facts = Label(changes[0].detail.capitalize(), text.NOTE, align="centre")
        well = Panel(Stack(picture, grow=1, name="picture"), facts, look=panels.WELL, grow=1)
        return Column(summary, well, gap=12, grow=1)
    rows = VirtualList(len(changes), partial(_change, changes), grow=1, name="changes")
    return Column(summary, rows if changes else None, gap=12, grow=1)


def faults(fault: BadFile, excerpt: Excerpt | None, advice: str) -> Widget:
    named = BadFile(Path(fault.path).name, fault.cause, fault.place)
    account = Column(
        fault_facts(named),
        _excerpt(excerpt) if excerpt else None,
        Text(advice, text.NOTE),
        gap=14,
    )
    return Scroll(account, grow=1, name="fault")


def _change(changes: Sequence[Change], index: int) -> Widget:
    change = changes[index]
    icon, colour = ("plus", palette.GREEN) if change.verb == "Adds" else ("pencil", palette.GOLD)
    line = Row(
        Icon(icon, 16, colour),
        Label(change.name, text.STRONG, may_shorten=True, grow=1),
        Label(f"{change.verb} {change.noun}", text.SMALL),
        gap=10,
        align="centre",
    )
    detail = Column(Text(change.detail, text.NOTE, max_lines=4), padding=(26, 0, 0, 0))
    row = Panel(line, detail if change.detail else None, look=panels.INSET, padding=(12, 7), gap=2)
    return Column(row, padding=(0, 0, 0, 4))


def _excerpt(excerpt: Excerpt) -> Widget:
    def row(number: int, line: str) -> Widget:
        marked = number == excerpt.at
        style = text.NOTE.coloured(palette.TEXT if marked else palette.FAINT)
        words = (
            Text(line, style, grow=1, max_lines=3, name="line at fault")
            if marked
            else Label(line, style, may_shorten=True, grow=1)
        )
        count = Label(f"{'→ ' * marked}{number}", style, align="right", width=62, anchor="top")
        look = _AT_FAULT if marked else panels.BARE
        return Panel(Row(count, words, gap=14), look=look, padding=(4, 2))

    return Panel(*(row(*each) for each in excerpt.lines), look=panels.WELL, padding=8, gap=0)
