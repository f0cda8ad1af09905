"""Starts the game of one of an event's tables, and reads its result."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from wartable import registry
from wartable.doubles.mission import score
from wartable.doubles.state import SEATS, TEAMS, seats_of, team_of
from wartable.engine.game import Game
from wartable.event.record import Event, Result
from wartable.storage.doubles import load_content
from wartable.storage.event import armies as lists


def begin(
    folder: Path,
    event: Event,
    round_: int,
    table: int,
    armies: Sequence[str] = (),
    *,
    seed: int,
    bluff_safe: bool = False,
    **set_up: Any,
) -> Game:
    """With the table's teams, Dispositions and layout. Raises ValueError, which BadFile is.

    `armies` has an id for each seat, but a team that gave its lists plays those. Without `armies`
    it is a game for the Scorekeeper.
    """
    played = event.rounds[round_ - 1]
    teams = [event.team(each) for each in played.tables[table - 1].teams]
    for team in teams:
        if not team.disposition:
            raise ValueError(f"{team.name} has not given its Force Disposition")
    content, rules = load_content(bool(armies)), registry.ruleset("doubles")
    chosen: list[str] = list(armies)
    warlords: list[tuple[int, int] | None] = [None, None]
    for side, team in enumerate(teams if armies else ()):
        own = [lists.mustered(each) for each in lists.rosters_of(folder, team)]
        content, seats = lists.with_armies(content, own), seats_of(side)
        for seat, each in zip(seats, own, strict=False):
            chosen[seat] = each.army.id
        if own and team.warlord:
            warlords[side] = seats[0] + team.warlord[0], team.warlord[1]
    state, content = rules.start(
        content,
        teams=[each.name for each in teams],
        dispositions=[each.disposition for each in teams],
        layout=played.layout,
        **({"armies": chosen, "warlords": warlords} if armies else {"scorekeeper": True}),
        **set_up,
    )
    return Game.begin(rules, content, state, seed, SEATS if bluff_safe else ())


def result_of(game: Game) -> Result:
    """Of a finished game."""
    ours, theirs = (score.total(game.state, each) for each in TEAMS)
    quitter = next((each.seat for each in game.view().log if each.kind == "concede"), None)
    conceded: Literal[0, 1] | None = None if quitter is None else 1 if team_of(quitter) else 0
    return Result((ours, theirs), conceded, "scorekeeper" if game.state.keeping_score else "played")
