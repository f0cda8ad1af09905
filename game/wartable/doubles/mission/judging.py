"""What a card pays at one moment, line by line. Nothing here changes the battle."""

from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.mission import conditions
from wartable.doubles.mission.cards import Card, Line, Timing
from wartable.doubles.mission.facts import Facts
from wartable.doubles.state import ROUNDS, State


class Occasion(StrEnum):
    """The end of what, from the point of view of the team that holds the card."""

    COMMAND = "command"
    TURN = "turn"
    ENEMY_TURN = "enemy-turn"
    BATTLE = "battle"


class Verdict(NamedTuple):
    line: int
    """Its place on the card."""
    met: bool
    vp: int
    """Nothing if a line joined by "or" pays instead; and no more than the line's own limit."""
    why: str


class Reading(NamedTuple):
    team: int
    card: Card
    verdicts: tuple[Verdict, ...]

    @property
    def vp(self) -> int:
        return sum(each.vp for each in self.verdicts)


def lines(card: Card, fixed: bool) -> list[int]:
    """The places of the lines that a Fixed team, or a Tactical one, uses."""
    kind = "fixed" if fixed else "tactical"
    return [number for number, each in enumerate(card.lines) if each.only in ("", kind)]


def occasions(state: State, team: int, line: Line, round_: int) -> tuple[Occasion, ...]:
    """When a line is scored in that round."""
    if line.when is Timing.BATTLE:
        return (Occasion.BATTLE,)
    if not line.rounds[0] <= round_ <= line.rounds[1]:
        return ()
    if line.when is Timing.COMMAND_OR_TURN:
        return (Occasion.TURN if round_ == ROUNDS else Occasion.COMMAND,)
    ends_battle = round_ >= state.last_round and team != state.first
    if line.when is Timing.EITHER_TURN or (line.when is Timing.ENEMY_TURN_OR_LAST and ends_battle):
        return Occasion.TURN, Occasion.ENEMY_TURN
    return (Occasion.ENEMY_TURN if line.when is Timing.ENEMY_TURN_OR_LAST else Occasion(line.when),)


def read(battle: Battle, team: int, card: Card, occasion: Occasion, facts: Facts) -> Reading:
    """With the lines that are due on this occasion in this round."""
    state = battle.state
    due = [
        each
        for each in lines(card, state.mission.plans[team].fixed)
        if occasion in occasions(state, team, card.lines[each], state.round)
    ]
    return read_lines(battle, team, card, due, facts)


def read_lines(
    battle: Battle, team: int, card: Card, due: Collection[int], facts: Facts
) -> Reading:
    case = conditions.Case(battle, team, card, facts)
    verdicts: list[Verdict] = []
    rivals = 0
    for number in due:
        line = card.lines[number]
        verdict = _verdict(case, number, line)
        if line.joins == "cumulative" and verdict.met and not verdicts[-1].met:
            verdict = Verdict(number, False, 0, "It pays only on top of the line before.")
        if line.joins != "or":
            rivals = len(verdicts)
        verdicts.append(verdict)
        best = max(verdicts[rivals:], key=lambda each: each.vp)
        verdicts[rivals:] = [e if e is best else e._replace(vp=0) for e in verdicts[rivals:]]
    return Reading(team, card, tuple(verdicts))


def cards_due(battle: Battle, ending: Occasion) -> Iterator[tuple[int, Card, Occasion]]:
    """Every card in play as a Command phase, a turn or the battle ends, in scoring order."""
    state, deck = battle.state, battle.content.deck
    theirs = {Occasion.TURN: Occasion.ENEMY_TURN, Occasion.BATTLE: Occasion.BATTLE}
    teams = [(state.turn, ending)] + (
        [(1 - state.turn, theirs[ending])] if ending in theirs else []
    )
    for team, occasion in teams:
        yield team, deck.primaries[state.mission.plans[team].primary], occasion
    for team, occasion in teams:
        for id_ in state.mission.plans[team].hand:
            yield team, deck.secondaries[id_], occasion


def _verdict(case: conditions.Case, number: int, line: Line) -> Verdict:
    found, why = conditions.find(case, line.test)
    if found < line.least or (line.most is not None and found > line.most):
        return Verdict(number, False, 0, why)
    vp = line.vp * (found if line.each else 1)
    if line.limit is not None and vp > line.limit:
        return Verdict(number, True, line.limit, f"{why} The card pays {line.limit} of {vp}VP.")
    return Verdict(number, True, vp, why)
