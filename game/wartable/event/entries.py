"""Teams coming and going. Each change returns a new event, or raises IllegalChoice."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from wartable.doubles.forces import Ability, Army
from wartable.doubles.lists import teams as team_rules
from wartable.errors import IllegalChoice
from wartable.event.record import LONGEST_NAME, MOST_TEAMS, Event, Team

_ENTRY = "event.entry.teams"
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff"))


def tidied(words: str) -> str:
    """On one line, without control codes, and with accents joined to their letters."""
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in words)
    return " ".join(unicodedata.normalize("NFC", "".join(kept).translate(_UNSEEN)).split())


def folded(name: str) -> str:
    """Names that fold alike are the same name."""
    return tidied(name).casefold()


def checked(team: Team) -> Team:
    """With its words tidied."""
    (first, second), (one, other) = map(tidied, team.players), map(tidied, team.factions)
    team = replace(team, name=tidied(team.name), players=(first, second), factions=(one, other))
    if not team.name:
        raise IllegalChoice(_ENTRY, "A team needs a name.")
    for words in (team.name, *team.players, *team.factions):
        if len(words) > LONGEST_NAME:
            reason = f"“{words[:LONGEST_NAME]}…” is longer than {LONGEST_NAME} letters."
            raise IllegalChoice(_ENTRY, reason)
    if len(team.armies) not in (0, 2):
        raise IllegalChoice("event.roster.two-armies", "Give both players' army lists, or neither.")
    return team


def enter(event: Event, teams: Iterable[Team]) -> Event:
    """After the first round, they play from the next pairing on."""
    entered, names = list(event.teams), {folded(each.name) for each in event.teams}
    last = max((each.id for each in entered), default=0)
    for id_, team in enumerate(map(checked, teams), last + 1):
        if folded(team.name) in names:
            raise IllegalChoice(_ENTRY, f"There is already a team called {team.name}.")
        if len(entered) == MOST_TEAMS:
            raise IllegalChoice(_ENTRY, f"An event takes {MOST_TEAMS} teams at most.")
        names.add(folded(team.name))
        entered.append(replace(team, id=id_))
    return replace(event, teams=tuple(entered))


def has_played(event: Event, team: int) -> bool:
    return any(team in each.teams and each.result for r in event.rounds for each in r.tables)


def amend(event: Event, team: Team) -> Event:
    """Names can always be mended. What a team has put on its roster is fixed once it has played."""
    team, before = checked(team), event.team(team.id)
    if any(folded(each.name) == folded(team.name) for each in event.teams if each.id != team.id):
        raise IllegalChoice(_ENTRY, f"There is already a team called {team.name}.")
    changed = before.disposition not in ("", team.disposition) or (
        before.armies and (before.armies, before.warlord) != (team.armies, team.warlord)
    )
    if changed and has_played(event, team.id):
        reason = f"{before.name} has played, so its Disposition and army lists are fixed."
        raise IllegalChoice("event.roster.disposition", reason)
    return _with(event, team)


def remove(event: Event, team: int) -> Event:
    if any(team in each.teams for each in event.rounds):
        reason = f"{event.team(team).name} has been paired. Drop it instead, so its results stand."
        raise IllegalChoice("event.pairing.drop", reason)
    return replace(event, teams=tuple(each for each in event.teams if each.id != team))


def drop(event: Event, team: int, dropped: bool = True) -> Event:
    """It is not paired again, unless it comes back. A table that it is at still needs a result."""
    return _with(event, replace(event.team(team), dropped=dropped))


def require_legal(
    team: Team, armies: Sequence[Army], abilities: Mapping[str, Ability], points: int
) -> None:
    """Holds the two armies that a team's lists muster to the rules for a roster."""
    warlord = team_rules.Warlord(*team.warlord) if team.warlord else None
    if faults := team_rules.faults(abilities, armies, warlord, team.disposition or None, points):
        raise IllegalChoice(faults[0].rule, " ".join(each.reason for each in faults))


def _with(event: Event, team: Team) -> Event:
    return replace(event, teams=tuple(team if each.id == team.id else each for each in event.teams))
