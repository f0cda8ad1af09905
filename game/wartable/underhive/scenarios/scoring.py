"""Points, and the results that follow from them."""

from collections.abc import Iterable

from wartable.engine.requests import Flow
from wartable.engine.ruleset import Result
from wartable.engine.words import counted
from wartable.underhive.battle import Battle
from wartable.underhive.content import Rank
from wartable.underhive.dice import D3
from wartable.underhive.state import SEATS, Fighter, Place, Posture, Score
from wartable.underhive.words import cite

_KILL_POINTS = {Rank.LEADER: 3, Rank.CHAMPION: 2, Rank.GANGER: 1}


def award(battle: Battle, seat: int, points: int, title: str, rule: str) -> None:
    player = battle.players[seat]
    player.scores += (Score(points, title, cite(rule)),)
    heading = f"{player.name} score {counted(points, 'point')}"
    battle.note("score", rule, seat, heading, f"{title}.", points=points)


def tally(battle: Battle, seat: int, count: int, title: str, rule: str) -> None:
    """Make a seat's score the number of things that it holds, which may fall as well as rise."""
    battle.players[seat].scores = (Score(1, title, cite(rule)),) * count


def fate(fighter: Fighter) -> str:
    return f"{fighter.name} {'fled' if fighter.place is Place.FLED else 'went Out of Action'}"


def award_kill(battle: Battle, fighter: Fighter) -> None:
    points = _KILL_POINTS[battle.card(fighter).rank]
    award(battle, 1 - fighter.seat, points, fate(fighter), "scenario.kill-points")


def last_gang(battle: Battle) -> int | None:
    """The seat that has the table to itself."""
    seats = [seat for seat in SEATS if battle.on_table(seat) and not battle.players[seat].fled]
    return seats[0] if len(seats) == 1 else None


def is_standing(battle: Battle, seat: int) -> bool:
    """Whether it has a fighter on the table who is not Seriously Injured."""
    return any(each.posture is not Posture.INJURED for each in battle.on_table(seat))


def award_the_field(battle: Battle) -> Flow[None]:
    if (seat := last_gang(battle)) is not None:
        rule = "scenario.last-gang"
        points = yield from battle.roll(seat, rule, "Points for holding the field", die=D3)
        award(battle, seat, points, "Last gang on the table", rule)


def declare(battle: Battle, winner: int | None, reason: str, rule: str) -> None:
    battle.state.result = Result(() if winner is None else (winner,), reason, cite(rule))


def declare_conceded(battle: Battle, seats: Iterable[int], rule: str) -> bool:
    """Give the battle against one of those seats if it has conceded, and say whether one has."""
    for seat in seats:
        if battle.players[seat].conceded:
            loser, winner = battle.players[seat].name, battle.players[1 - seat].name
            gone = "quit the field" if battle.campaign else "conceded"
            declare(battle, 1 - seat, f"{winner} win, as {loser} have {gone}.", rule)
            return True
    return False


def declare_by_score(battle: Battle, noun: str, rule: str) -> None:
    scores = [player.points for player in battle.players]
    most, least = max(scores), min(scores)
    if most == least:
        declare(battle, None, f"A draw, with {counted(most, noun)} each.", rule)
    else:
        seat = scores.index(most)
        reason = f"{battle.players[seat].name} win by {counted(most, noun)} to {least}."
        declare(battle, seat, reason, rule)
