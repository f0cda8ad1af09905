"""Pairings and standings as a spreadsheet's CSV, or as a page to print."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from wartable.event import schedule, telling
from wartable.event.record import Event, Team
from wartable.event.standings import standings
from wartable.storage import folders
from wartable.storage.doubles.cards import load_deck
from wartable.storage.files import write_atomically
from wartable.storage.pages import document, table, tag
from wartable.storage.save_names import safe_stem

# Where semicolons part the cells, a spreadsheet starts a new cell at one in spite of any quotes.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')
_STYLE = """
td { white-space: pre-line }
td::first-line { font-weight: bold }
.tables td:is(:nth-child(2), :nth-child(5)), .seats td:not(:nth-child(2)),
.standings td:nth-child(2) { text-align: left }
.tables td:is(:nth-child(2), :nth-child(5)) { width: 38% }
.tables td:is(:nth-child(3), :nth-child(4)) { width: 8%; font-size: 12pt }
.standings td:not(:nth-child(2)), .tables td:first-child { white-space: nowrap }
.index { break-before: page }
"""
_ROSTER = ("Team", "Player 1", "Faction 1", "Player 2", "Faction 2", "Disposition")
_SEATS = ("Team", "Table", "Against")


def export(event: Event, what: str, text: str, suffix: str) -> Path:
    """Write it among the printouts, over any earlier one of the same. Raises OSError."""
    path = folders.printouts() / f"{safe_stem(f'{event.name} - {what}')}{suffix}"
    write_atomically(path, text)
    return path


def pairings_csv(event: Event, rounds: Iterable[int]) -> str:
    sides = (f"{title} {side}" for side in "AB" for title in ("Team", "Disposition", "Primary"))
    titles = "Round", "Table", "Layout", *sides, "VP A", "VP B", "Winner", "Note"
    return _csv([titles, *(row for each in rounds for row in _pairings(event, each))])


def _pairings(event: Event, round_: int) -> Iterator[Sequence[object]]:
    played, deck = event.rounds[round_ - 1], load_deck()
    for number, each in enumerate(played.tables, 1):
        both, result = [event.team(id_) for id_ in each.teams], each.result
        row: list[object] = [round_, number, played.layout]
        for ours, theirs in (both, both[::-1]):
            row += [ours.name, *telling.mission(deck, ours, theirs)[:2]]
        if result is None:
            yield *row, "", "", "", ""
        elif result.winner is None:
            yield *row, *result.vp, "", "Draw"
        else:
            note = "" if result.conceded is None else "Conceded"
            yield *row, *result.vp, both[result.winner].name, note
    if played.bye is not None:
        name = event.team(played.bye).name
        yield round_, "", "", name, *[""] * 7, name, "Bye"


def standings_csv(event: Event) -> str:
    figures = "Wins", "Draws", "Losses", "Opponents' wins", "Total VP", "Byes", "Dropped"
    rows = (
        (
            each.place,
            *_roster(each.team),
            each.history.wins,
            each.history.draws,
            each.history.losses,
            telling.number(each.opponents),
            telling.number(each.history.vp),
            len(each.history.byes),
            "yes" * each.team.dropped,
        )
        for each in standings(event)
    )
    return _csv([("Place", *_ROSTER, *figures), *rows])


def _roster(team: Team) -> tuple[str, ...]:
    disposition = telling.mission(load_deck(), team, team).disposition
    players = (word for each in zip(team.players, team.factions, strict=True) for word in each)
    return team.name, *players, disposition


def _csv(rows: Iterable[Sequence[object]]) -> str:
    """The byte order mark tells Excel that it is UTF-8."""
    stream = io.StringIO()
    csv.writer(stream).writerows([_FORMULA.sub(r"\1'", str(e)) for e in row] for row in rows)
    return f"\ufeff{stream.getvalue()}"


def pairings_page(event: Event, round_: int) -> str:
    """By table, with room to write the scores; then by team, for finding one's table."""
    played, deck = event.rounds[round_ - 1], load_deck()
    tables: list[Sequence[object]] = []
    seats: list[tuple[str, object, str]] = []
    for number, each in enumerate(played.tables, 1):
        both, sides = [event.team(id_) for id_ in each.teams], []
        for side, (ours, theirs) in enumerate((both, both[::-1])):
            quits = " (conceded)" if each.result and each.result.conceded == side else ""
            mission = ": ".join(filter(None, telling.mission(deck, ours, theirs)[:2]))
            sides.append(_lines(ours.name + quits, telling.players(ours), mission))
            seats.append((ours.name, number, theirs.name))
        tables.append((number, sides[0], *(each.result.vp if each.result else ("", "")), sides[1]))
    title = f"Round {round_} of {schedule.length(event)}"
    body = [
        tag("h1", event.name),
        tag("p", f"{title} · Layout {played.layout} · {event.points:,} points a player"),
        table("tables", ("Table", "Team", "VP", "VP", "Team"), tables),
    ]
    if played.bye is not None:
        body.append(tag("p", f"Bye: {event.team(played.bye).name}"))
        seats.append((event.team(played.bye).name, "Bye", ""))
    seats.sort(key=lambda each: each[0].casefold())
    index = tag("h2", f"{title}: find your table") + table("seats", _SEATS, seats)
    body.append(f'<div class="index">{index}</div>')
    return document(f"{event.name}: round {round_}", _STYLE, "\n".join(body))


def standings_page(event: Event) -> str:
    rows = (
        (
            telling.place(each),
            _lines(each.team.name + " (dropped)" * each.team.dropped, telling.players(each.team)),
            telling.record(each.history),
            telling.number(each.opponents),
            telling.number(each.history.vp),
        )
        for each in standings(event)
    )
    body = [
        tag("h1", event.name),
        tag("p", " · ".join(filter(None, (schedule.stage(event), telling.best_general(event))))),
        table("standings", ("Place", "Team", "W–D–L", "Opponents' wins", "Total VP"), rows),
        tag("p", telling.RANKING),
    ]
    return document(f"{event.name}: standings", _STYLE, "\n".join(body))


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
