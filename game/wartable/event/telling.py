"""An event in words, for the screen, the spreadsheet and the page alike."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from wartable.doubles.mission.cards import Deck
from wartable.engine.words import counted, listed
from wartable.event import schedule
from wartable.event.record import Event, Result, Table, Team
from wartable.event.standings import History, Standing, standings

SOURCES = {"typed": "Typed in", "scorekeeper": "From the Scorekeeper", "played": "Played here"}
TIE_BREAKS = {"": "", "record": "Record", "opponents": "Opponents' wins", "total-vp": "Total VP"}
RANKING = (
    "Teams rank by wins, then draws, then their opponents' average wins, then total VP. "
    "A bye is a win, worth the team's average VP."
)
_MOVES_NAMED = 4


class Mission(NamedTuple):
    """One side's. What is not known yet is empty."""

    disposition: str
    primary: str
    rule: str


def mission(deck: Deck, ours: Team, theirs: Team) -> Mission:
    own = deck.dispositions.get(ours.disposition)
    if own is None or not theirs.disposition:
        return Mission(own.name if own else "", "", "")
    card = own.missions[theirs.disposition]
    return Mission(own.name, deck.primaries[card].name, deck.rule(card))


def number(value: Fraction) -> str:
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def record(history: History) -> str:
    """Wins, draws and losses."""
    return f"{history.wins}–{history.draws}–{history.losses}"


def place(standing: Standing) -> str:
    return f"{standing.place}{'=' * standing.shared}"


def players(team: Team) -> str:
    """Each with their faction."""
    both = zip(team.players, team.factions, strict=True)
    return " & ".join(f"{a} ({b})" if a and b else a or b for a, b in both if a or b)


def verdict(names: tuple[str, str], result: Result) -> str:
    if (winner := result.winner) is None:
        return f"A draw, {result.vp[0]}–{result.vp[1]}"
    score = f"{result.vp[winner]}–{result.vp[1 - winner]}"
    if result.conceded is None:
        return f"{names[winner]} won {score}"
    return f"{names[winner]} won: {names[result.conceded]} conceded at {score}"


def names(event: Event, table: Table) -> tuple[str, str]:
    return event.team(table.teams[0]).name, event.team(table.teams[1]).name


def oddity(table: Table, before: Mapping[int, History]) -> str:
    """What sets a table apart, given the histories before its round."""
    ours, theirs = (before[each] for each in table.teams)
    if table.teams[1] in ours.opponents:
        return "Rematch"
    return "Paired down" if ours.record != theirs.record else ""


def best_general(event: Event) -> str:
    """Empty until the event is over."""
    if not schedule.is_over(event):
        return ""
    first = [each.team.name for each in standings(event) if each.place == 1]
    more = len(first) - _MOVES_NAMED
    shown = [*first[:_MOVES_NAMED], *([f"{more} more"] if more > 0 else [])]
    return f"Best General{', shared' * (len(first) > 1)}: {listed(shown)}"


def consequences(before: Event, after: Event, round_: int) -> list[str]:
    """What correcting a result of that round changes, a sentence each."""
    old, new = ({each.team.id: each for each in standings(e)} for e in (before, after))
    changed = [id_ for id_ in new if old[id_].history.path != new[id_].history.path]
    told = [
        f"{new[id_].team.name} goes from {record(old[id_].history)} to {record(new[id_].history)}."
        for id_ in changed
    ] or ["No record changes."]
    moved = [id_ for id_ in new if place(old[id_]) != place(new[id_])]
    moved.sort(key=lambda id_: id_ not in changed)
    moves = [f"{new[e].team.name} {place(old[e])} to {place(new[e])}" for e in moved[:_MOVES_NAMED]]
    if more := len(moved) - len(moves):
        moves.append(counted(more, "other team"))
    told.append(f"Places change: {listed(moves)}." if moves else "No place changes.")
    if changed and round_ < (latest := len(after.rounds)):
        told.append("Later rounds stay as they were paired.")
        if after.rounds[-1].untouched:
            told.append(f"Round {latest} has no results yet, so you can pair it again.")
    return told
