"""Events from a few lines. Team A has the id 1, B has 2, and so on."""

import re
from dataclasses import replace
from string import ascii_uppercase

from wartable.event import entries
from wartable.event.record import Event, Result, Round, Table, Team


def id_of(letter):
    return ascii_uppercase.index(letter) + 1


def event_of(teams, *rounds, seed=1, **settings):
    """A round is as "A60-40B C50-50D E". A lone team has the bye, and "AvB" has no result."""
    field = (Team(each, disposition="take-and-hold") for each in ascii_uppercase[:teams])
    event = entries.enter(Event("Trial", seed, **settings), field)
    return replace(event, rounds=tuple(map(_round, rounds)))


def _round(words):
    tables, bye = [], None
    for word in words.split():
        if len(word) == 1:
            bye = id_of(word)
        else:
            vp = tuple(map(int, re.findall(r"\d+", word)))
            tables.append(Table((id_of(word[0]), id_of(word[-1])), Result(vp) if vp else None))
    return Round("A", tuple(tables), bye)


def latest(event):
    """As {"AB", "CD", "E"}."""
    round_ = event.rounds[-1]
    groups = [*(each.teams for each in round_.tables), *([[round_.bye]] if round_.bye else [])]
    return frozenset("".join(sorted(event.team(id_).name for id_ in each)) for each in groups)
