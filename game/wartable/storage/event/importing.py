"""Reads teams from a spreadsheet, and says of every row what was made of it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wartable.errors import IllegalChoice
from wartable.event import entries
from wartable.event.record import LONGEST_NAME, MOST_TEAMS, Event, Team
from wartable.storage.event import cells, columns
from wartable.storage.event.cells import Line
from wartable.storage.event.columns import Role

_TITLES_WITHIN = 10
_TOGETHER = re.compile(r"\s*[&/+;]\s*|\s+and\s+")
_RULED = re.compile(r"[-=_*`~|: ]{3,}")
_AT_COMMA = re.compile(r"\s*,\s*")


class Row(NamedTuple):
    line: Line
    team: Team | None
    note: str = ""
    """Why there is no team, or what was odd about it."""


class Reading(NamedTuple):
    delimiter: str
    titles: Line | None
    roles: list[Role]
    """What each column is taken to hold."""
    rows: list[Row]
    """All but the titles and the blank ones."""

    @property
    def teams(self) -> list[Team]:
        return [each.team for each in self.rows if each.team]


def read_teams(text: str, event: Event, roles: Sequence[Role] | None = None) -> Reading:
    """Those that the event can take. `roles` overrules the columns. Raises ValueError."""
    delimiter, lines = cells.split(text)
    titles = _titles(lines)
    above = [each for each in lines if titles and each.number < titles.number]
    body = [each for each in lines if not titles or each.number > titles.number]
    width = max((len(each.cells) for each in lines), default=0)
    if roles is None:
        roles = columns.by_titles(titles.cells) if titles else _guessed(body)
    roles = [roles[place] if place < len(roles) else "" for place in range(width)]
    rows = [Row(each, None, "It stands above the titles.") for each in above]
    read = [_row(each, roles, titles) for each in body]
    rows += _admitted(_teammates_joined(read) if "player 2" not in roles else read, event)
    return Reading(delimiter, titles, list(roles), rows)


def _titles(lines: Sequence[Line]) -> Line | None:
    """The row with the most known titles. One known title alone counts only in the first row."""
    known = [sum(map(bool, columns.by_titles(each.cells))) for each in lines[:_TITLES_WITHIN]]
    best = max(range(len(known)), key=known.__getitem__, default=None)
    return lines[best] if best is not None and known[best] > bool(best) else None


def _guessed(lines: Sequence[Line]) -> list[Role]:
    wide = [each.cells for each in lines if sum(map(bool, each.cells)) > 1]
    return columns.by_cells(wide or [each.cells for each in lines]) or ["team"]


def _row(line: Line, roles: Sequence[Role], titles: Line | None) -> Row:
    if titles and [*filter(None, line.cells)] == [*filter(None, titles.cells)]:
        return Row(line, None, "It repeats the titles.")
    if _RULED.fullmatch("".join(line.cells)):
        return Row(line, None, "It is only a dividing line.")
    given = dict(zip(roles, line.cells, strict=False))
    players = _both(given.get("player 1", ""), given.get("player 2", ""), "player 2" not in roles)
    factions = _both(
        given.get("faction 1", ""), given.get("faction 2", ""), "faction 2" not in roles
    )
    name, notes = given.get("team", ""), []
    if not name and all(players):
        name = " & ".join(players)[:LONGEST_NAME]
        notes.append("It has no team name, so it is named after its players.")
    if not name:
        return Row(line, None, "It has no team name.")
    if titles and any(line.cells[len(titles.cells) :]):
        notes.append("It has more cells than there are titles: check that none has slipped.")
    said = given.get("disposition", "")
    disposition = columns.disposition(said)
    if said and not disposition:
        notes.append(f"“{said[:LONGEST_NAME]}” is no Force Disposition, so it has none yet.")
    return Row(line, Team(name, players, factions, disposition), " ".join(notes))


def _both(first: str, second: str, shared: bool) -> tuple[str, str]:
    """A column that has no partner may hold both, as "Ann & Bo"."""
    for pattern in (_TOGETHER, _AT_COMMA) if shared else ():
        parts = pattern.split(first[: 4 * LONGEST_NAME])
        if len(parts) == 2:
            return parts[0], parts[1]
    return first, second


def _teammates_joined(rows: Sequence[Row]) -> list[Row]:
    """Where each player has a row, two rows with one team's name make that team."""
    joined: list[Row] = []
    waiting: dict[str, int] = {}
    for row in rows:
        team = row.team
        if team and team.players[0] and not team.players[1]:
            place = waiting.setdefault(entries.folded(team.name), len(joined))
            if place < len(joined) and (first := joined[place].team):
                del waiting[entries.folded(team.name)]
                joined[place] = _joined(joined[place], first, row, team)
                continue
        joined.append(row)
    return joined


def _joined(row: Row, first: Team, other: Row, second: Team) -> Row:
    notes = [f"Its second player is from row {other.line.number}.", row.note, other.note]
    disposition = first.disposition or second.disposition
    if second.disposition not in ("", disposition):
        disposition = ""
        notes.append("The two rows differ on its Disposition, so it has none yet.")
    players, factions = (
        (first.players[0], second.players[0]),
        (first.factions[0], second.factions[0]),
    )
    team = Team(first.name, players, factions, disposition)
    return Row(row.line, team, " ".join(dict.fromkeys(filter(None, notes))))


def _admitted(rows: Sequence[Row], event: Event) -> Iterator[Row]:
    taken = {entries.folded(each.name): "is already in the event" for each in event.teams}
    for row in rows:
        if row.team is None:
            yield row
        elif reason := taken.get(entries.folded(row.team.name)):
            yield Row(row.line, None, f"{row.team.name} {reason}.")
        elif len(taken) >= MOST_TEAMS:
            yield Row(row.line, None, f"An event takes {MOST_TEAMS} teams at most.")
        else:
            try:
                team = entries.checked(row.team)
            except IllegalChoice as refusal:
                yield Row(row.line, None, refusal.reason)
            else:
                taken[entries.folded(team.name)] = f"is also in row {row.line.number}"
                yield row._replace(team=team)
