"""Takes in teams from a spreadsheet, and shows what was made of it before anything is kept."""

from functools import partial
from pathlib import Path

from wartable.engine.words import counted
from wartable.errors import BadFile
from wartable.event import entries
from wartable.storage.event.cells import DELIMITERS, sheet_text
from wartable.storage.event.columns import ROLES, Role
from wartable.storage.event.importing import Reading, read_teams
from wartable.storage.event.importing import Row as Read
from wartable.storage.files import suffix_of
from wartable_app.app import App
from wartable_app.art import palette, panels, text
from wartable_app.decks.parts import clipboard
from wartable_app.event import parts
from wartable_app.event.desk import Desk
from wartable_app.screens.opening import opens_elsewhere
from wartable_app.screens.page import nothing
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Dropdown,
    Icon,
    Label,
    Overlay,
    Row,
    Scroll,
    Spacer,
    Text,
    Toggle,
    VirtualList,
    Widget,
)

_HELP = (
    "Drop a CSV file on this window, or copy the cells of a spreadsheet and paste them.\n"
    "Give each team a row: Team, Player 1, Faction 1, Player 2, Faction 2, Disposition.\n"
    "Only the team is needed, and the columns may come in any order."
)
_LONGEST_SHOWN = 200


def is_for_teams(app: App, path: Path) -> bool:
    """Whether a dropped file could be a sheet of them. If not, it has been opened elsewhere."""
    return suffix_of(path) in (".csv", ".tsv", ".txt") or not opens_elsewhere(app, path)


class ImportSheet(Overlay):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.app)
        self._desk = desk
        self._text = self._source = ""
        self._reading: Reading | None = None
        self._doubts_only = False
        self.bind("paste", self.paste)

    def build(self) -> Widget:
        reading = self._reading
        count = len(reading.teams) if reading else 0
        buttons = Row(
            Button("Paste from the clipboard", self.paste, icon="content-paste"),
            Spacer(),
            Button(
                f"Add {counted(count, 'team')}",
                self._accept,
                icon="check",
                kind="primary",
                action="confirm",
                disabled="" if count else "There is no team to enter.",
            ),
        )
        page = self._preview(reading) if reading else nothing("table-large", "Nothing yet", _HELP)
        return self.sheet("Import teams", "import", page, buttons, max_width=1300, max_height=760)

    def _preview(self, reading: Reading) -> Widget:
        left_out = len(reading.rows) - len(reading.teams)
        titles = f"titles in row {reading.titles.number}" if reading.titles else "no titles"
        how = f"{self._source}, with {DELIMITERS[reading.delimiter]} and {titles}"
        tally = f"{counted(len(reading.teams), 'team')} read"
        tally += f", {counted(left_out, 'row')} left out" * bool(left_out)
        rows = [each for each in reading.rows if each.note or not self._doubts_only]
        heading = Row(
            Label(tally, text.Style(18, face="semibold")),
            Label(how, text.NOTE, may_shorten=True, grow=1),
            Toggle("Only rows with a note", self._doubts_only, self._narrow),
            gap=14,
            align="centre",
        )
        columns = (self._column(reading, place) for place in range(len(reading.roles)))
        return Row(
            Scroll(Column(Caption("Columns"), *columns, gap=8), width=220),
            Column(
                heading,
                VirtualList(len(rows), lambda index: self._row(rows[index]), name="preview"),
                gap=10,
                grow=1,
            ),
            gap=20,
            grow=1,
        )

    def _column(self, reading: Reading, place: int) -> Widget | None:
        """Known by its title, or else by its first cell."""
        lines = [*filter(None, [reading.titles]), *(each.line for each in reading.rows)]
        first = next((cell for each in lines for cell in each.cells[place : place + 1] if cell), "")
        role = Dropdown(
            ROLES, reading.roles[place], partial(self._assign, place), name=f"column {place + 1}"
        )
        title = Label(first[:_LONGEST_SHOWN], text.SMALL, may_shorten=True)
        return Column(title, role, gap=2) if first else None

    def _row(self, row: Read) -> Widget:
        colour = (
            palette.DANGER_TEXT if not row.team else palette.GOLD if row.note else palette.GREEN
        )
        icon = "close-circle" if not row.team else "alert" if row.note else "check-circle"
        raw = " | ".join(filter(None, row.line.cells))[:_LONGEST_SHOWN]
        read = parts.team_lines(row.team) if row.team else Label(raw, text.NOTE, may_shorten=True)
        disposition = parts.dispositions()[row.team.disposition] if row.team else "Left out"
        return parts.line(
            Label(str(row.line.number), text.SMALL, align="right", width=34),
            Icon(icon, 20, colour),
            parts.cell(read, Text(row.note, text.SMALL.coloured(colour)) if row.note else None),
            Label(disposition, text.NOTE, width=130),
            look=panels.INSET if row.team else panels.WELL,
        )

    def on_drop(self, path: Path) -> None:
        if not is_for_teams(self.app, path):
            return
        try:
            words, encoding = sheet_text(path)
        except BadFile as fault:
            self.app.refuse(entries.tidied(str(fault)))
        else:
            self._read(words, entries.tidied(path.name), f" in {encoding}")

    def paste(self) -> None:
        if (words := clipboard()).strip():
            self._read(words, "The pasted text")
        else:
            self.app.refuse("There is no text on the clipboard.")

    def _read(self, words: str, source: str, encoding: str = "") -> None:
        try:
            self._reading = read_teams(words, self._desk.event)
        except ValueError as fault:
            self.app.refuse(f"{source} cannot be read: {fault}.")
        else:
            self._text, self._source, self._doubts_only = words, source + encoding, False
            self.rebuild()

    def _assign(self, place: int, role: Role) -> None:
        assert self._reading is not None
        roles: list[Role] = ["" if each == role else each for each in self._reading.roles]
        roles[place] = role
        self._reading = read_teams(self._text, self._desk.event, roles)
        self.rebuild()

    def _narrow(self, doubts_only: bool) -> None:
        self._doubts_only = doubts_only
        self.rebuild()

    def _accept(self) -> None:
        teams = self._reading.teams if self._reading else []
        what = f"importing {counted(len(teams), 'team')}"
        if self._desk.change(what, partial(entries.enter, teams=teams)):
            self.close()
