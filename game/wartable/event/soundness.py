"""Whether an event that was read from a file could have come about."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from wartable.errors import IllegalChoice
from wartable.event import entries, running
from wartable.event.record import MOST_ROUNDS, MOST_TEAMS, MOST_VP, Event, Round


def faults(event: Event, dispositions: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each as a place and a cause."""
    for key, most in (("teams", MOST_TEAMS), ("rounds", MOST_ROUNDS)):
        if len(getattr(event, key)) > most:
            yield key, f"there are more than {most}"
            return
    try:
        running.configure(event, event.name, event.points, event.length, event.layouts)
    except IllegalChoice as refusal:
        yield "", refusal.reason.rstrip(".")
    ids: set[int] = set()
    names: set[str] = set()
    for number, team in enumerate(event.teams, 1):
        place = f"team {number}"
        try:
            entries.checked(team)
        except IllegalChoice as refusal:
            yield place, refusal.reason.rstrip(".")
        if team.id < 1 or team.id in ids:
            yield place, "it needs an id of its own, from 1"
        if entries.folded(team.name) in names:
            yield place, f'an earlier team is also called "{team.name}"'
        if team.disposition and team.disposition not in dispositions:
            yield place, f"its Disposition should be one of {', '.join(dispositions)}"
        if not all(each.id.isascii() and each.id.isalnum() for each in team.armies):
            yield place, "an army list's id has only letters and digits"
        ids.add(team.id)
        names.add(entries.folded(team.name))
    for number, round_ in enumerate(event.rounds, 1):
        for cause in _round_faults(round_, ids, number == len(event.rounds)):
            yield f"round {number}", cause


def tidied(event: Event) -> Event:
    """A sound event, with its names as they would have been entered."""
    teams = tuple(map(entries.checked, event.teams))
    return replace(event, name=entries.tidied(event.name), teams=teams)


def _round_faults(round_: Round, ids: Collection[int], latest: bool) -> Iterator[str]:
    if not round_.tables:
        yield "it has no tables"
    for team, times in Counter(round_.teams).items():
        if team not in ids:
            yield f"no team has the id {team}"
        elif times > 1:
            yield f"the team with the id {team} is in it twice"
    for number, table in enumerate(round_.tables, 1):
        if table.result is None and not latest:
            yield f"table {number} has no result, though a later round has been paired"
        if table.result and not all(0 <= each <= MOST_VP for each in table.result.vp):
            yield f"table {number} has a score that is not from 0 to {MOST_VP}"
