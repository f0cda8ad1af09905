"""The organiser's changes to rounds and results. Each returns a new event, or raises IllegalChoice.

Rounds and tables go by their numbers, from 1.
"""

from dataclasses import replace

from wartable.doubles.lists.limits import LEAST_POINTS, MOST_POINTS
from wartable.engine.chance import Stream
from wartable.engine.words import counted
from wartable.errors import IllegalChoice
from wartable.event import pairing, schedule
from wartable.event.entries import tidied
from wartable.event.record import (
    LONGEST_NAME,
    MOST_ROUNDS,
    MOST_VP,
    Event,
    LayoutPlan,
    Letter,
    Result,
    Round,
    Table,
)
from wartable.event.standings import histories

_ROUNDS, _RESULT, _AGAIN = "event.ranking.rounds", "event.result.record", "event.pairing.again"


def configure(
    event: Event, name: str, points: int, length: int | None, layouts: LayoutPlan
) -> Event:
    """Rounds that have been paired keep their layouts."""
    if not 0 < len(name := tidied(name)) <= LONGEST_NAME:
        raise IllegalChoice("", f"An event needs a name, of up to {LONGEST_NAME} letters.")
    if not LEAST_POINTS <= points <= MOST_POINTS:
        reason = f"The points limit is from {LEAST_POINTS:,} to {MOST_POINTS:,}."
        raise IllegalChoice("event.roster.two-armies", reason)
    least = max(1, len(event.rounds))
    if length is not None and not least <= length <= MOST_ROUNDS:
        raise IllegalChoice(_ROUNDS, f"This event can have from {least} to {MOST_ROUNDS} rounds.")
    return replace(event, name=name, points=points, length=length, layouts=layouts)


def why_not_pair(event: Event) -> IllegalChoice | None:
    if event.rounds and (waiting := event.rounds[-1].waiting):
        reason = f"Round {len(event.rounds)} has {counted(waiting, 'table')} with no result."
        return IllegalChoice(_RESULT, reason)
    if len(event.playing) < 2:
        return IllegalChoice(_ROUNDS, "It takes two teams to pair a round.")
    if len(event.rounds) >= schedule.longest(event):
        return IllegalChoice(_ROUNDS, "An event of this size can have no more rounds.")
    if len(event.rounds) >= schedule.length(event):
        return IllegalChoice(_ROUNDS, "That was the last round. More can be added in the settings.")
    return None


def pair_next(event: Event) -> Event:
    if refusal := why_not_pair(event):
        raise refusal
    return _paired(event, schedule.layout(event, len(event.rounds) + 1))


def why_not_unpair(event: Event) -> IllegalChoice | None:
    if not event.rounds:
        return IllegalChoice(_AGAIN, "No round has been paired.")
    if not event.rounds[-1].untouched:
        return IllegalChoice(_AGAIN, f"Round {len(event.rounds)} already has results.")
    return None


def unpair(event: Event) -> Event:
    """Take back the latest round."""
    if refusal := why_not_unpair(event):
        raise refusal
    return replace(event, rounds=event.rounds[:-1])


def pair_again(event: Event) -> Event:
    """The latest round, from the teams and the results as they now are."""
    before = unpair(event)
    if len(event.playing) < 2:
        raise IllegalChoice(_ROUNDS, "It takes two teams to pair a round.")
    return _paired(before, event.rounds[-1].layout)


def _paired(event: Event, layout: Letter) -> Event:
    past = histories(event)
    field = {each.id: past[each.id] for each in event.playing}
    tables, bye = pairing.pair(field, Stream(event.seed, event.draws))
    round_ = Round(layout, tuple(map(Table, tables)), bye)
    return replace(event, rounds=(*event.rounds, round_), draws=event.draws + 1)


def swap(event: Event, one: int, other: int) -> Event:
    """Two teams change places in the latest round, at tables or on the bye."""
    latest = event.rounds[-1]
    for team in (one, other):
        if team not in latest.teams or any(team in e.teams and e.result for e in latest.tables):
            raise IllegalChoice(_AGAIN, f"{event.team(team).name} has no game still to play.")

    def moved(team: int) -> int:
        return {one: other, other: one}.get(team, team)

    tables = (replace(e, teams=(moved(e.teams[0]), moved(e.teams[1]))) for e in latest.tables)
    changed = Round(latest.layout, tuple(tables), latest.bye and moved(latest.bye))
    return _with(event, len(event.rounds), changed)


def name_layout(event: Event, layout: Letter) -> Event:
    """For the latest round."""
    if refusal := why_not_unpair(event):
        raise IllegalChoice("event.layout.choice", refusal.reason)
    return _with(event, len(event.rounds), replace(event.rounds[-1], layout=layout))


def report(event: Event, round_: int, table: int, result: Result | None) -> Event:
    """Enter, correct or (with None) clear a result. Later rounds stay as they were paired."""
    if not (0 < round_ <= len(event.rounds) and 0 < table <= len(event.rounds[round_ - 1].tables)):
        raise IllegalChoice(_RESULT, f"There is no table {table} in round {round_}.")
    if result is None and round_ < len(event.rounds):
        reason = "A later round was paired on this result. It can be corrected, but not cleared."
        raise IllegalChoice("event.result.correction", reason)
    if result and not all(0 <= each <= MOST_VP for each in result.vp):
        raise IllegalChoice(_RESULT, f"A team scores from 0 to {MOST_VP} VP.")
    before = event.rounds[round_ - 1]
    tables = list(before.tables)
    tables[table - 1] = replace(tables[table - 1], result=result)
    return _with(event, round_, replace(before, tables=tuple(tables)))


def _with(event: Event, number: int, round_: Round) -> Event:
    return replace(event, rounds=(*event.rounds[: number - 1], round_, *event.rounds[number:]))
