"""The bots of 40,000 Doubles, and its random games. A run can be stopped and resumed.

    python -m benchmarks.doubles standard,random --limit 1000 --seeds 0:50
    python -m benchmarks.doubles random,random --limit 500 --seeds 0:75

A seed fixes a whole game, and each bot plays a whole team. Each run of 25 has every pairing of
Dispositions, and each run of 75 has every pairing on each of its three layouts. Each finished game
adds a line to a file; start a new file whenever the bots or the rules change.
"""

import argparse
import os
import statistics
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import wartable
from benchmarks.bots import interval
from benchmarks.checked_play import play_checked
from benchmarks.figure import Figure
from benchmarks.resuming import resume
from wartable.bots import NAMES
from wartable.doubles.battle import Battle
from wartable.doubles.content import Catalogue
from wartable.doubles.ground.survey import survey
from wartable.doubles.state import SEATS, TEAMS, team_of
from wartable.engine.chance import Stream
from wartable.geometry.massed.bases import SLACK, gaps, joined
from wartable.storage.doubles import load_content

SMALL, STANDARD = 500, 1000
LAYOUTS = "ABC"
LONGEST_TURN = 10.0
_TOUCHING = SLACK + 1e-9
"""The rules' own tolerance, and a rounding error."""


class Fixture(NamedTuple):
    seed: int
    bots: list[str]
    """By team, like the Dispositions."""
    dispositions: list[str]
    layout: str
    limit: int
    armies: list[str]
    setup: str


class Line(NamedTuple):
    """One game."""

    fixture: Fixture
    winner: int | None
    points: list[int]
    turns: list[list[float]]
    """By team, the CPU time of all its decisions in each round, those in the enemy's turn too."""
    failure: str = ""


@cache
def _content() -> Catalogue:
    return load_content(False)


def fixture(seed: int, bots: Sequence[str], limit: int) -> Fixture:
    """The bots change teams with every seed. Each seat's army is drawn at random."""
    pairings = [*product(_content().deck.dispositions, repeat=2)]
    lap, pairing = divmod(seed, len(pairings))
    sized, stream = [e.id for e in _content().armies.values() if e.limit == limit], Stream(seed, 0)
    armies = [sized[stream.below(len(sized))] for _ in SEATS]
    layout, setup = LAYOUTS[(lap + pairing) % len(LAYOUTS)], ("full", "automatic")[seed % 4 // 2]
    order = [*bots][:: -1 if seed % 2 else 1]
    return Fixture(seed, order, [*pairings[pairing]], layout, limit, armies, setup)


def play(fixture: Fixture) -> Line:
    """Bases are checked after every decision."""
    seed, names, dispositions, layout, _, armies, setup = fixture
    terms = {"armies": armies, "dispositions": dispositions, "layout": layout, "setup": setup}
    game = wartable.new_game("doubles", seed, **terms)
    bots = [wartable.bot(names[team_of(seat)], seed + 1 + seat) for seat in SEATS]
    turns, failure = play_checked(game, bots, lambda state: state.round, _check_bases)
    winner = team_of(game.result.winners[0]) if game.result and game.result.winners else None
    return Line(fixture, winner, [each.score for each in game.sides[::2]], turns, failure)


def _check_bases(battle: Battle) -> None:
    ground = survey(battle)

    def check() -> None:
        bases, field = joined(ground.bases.values()), ground.terrain.footing
        assert (gaps(bases, bases) < -_TOUCHING).sum() == len(bases), "bases overlap"
        for room in (field.to_edge, field.to_solids):
            assert (room(bases[:, :2]) >= bases[:, 2] - _TOUCHING).all(), "a base has no room"

    if ground.bases:
        ground.remembered(_check_bases, check)


def run(fixtures: Iterable[Fixture], path: Path) -> list[Line]:
    return resume(fixtures, path, play, Line)


def report(lines: Sequence[Line], bots: Sequence[str]) -> Iterator[Figure]:
    """A draw counts as a game that was not won."""
    limit = lines[0].fixture.limit
    games = f"{len(lines)} games at {limit:,} points a player"
    failures = [f"seed {each.fixture.seed}: {each.failure}" for each in lines if each.failure]
    if failures or {*bots} == {"random"}:
        tables = len({(*each.fixture.dispositions, each.fixture.layout) for each in lines})
        found = "; ".join(failures[:5]) or "no error, stall or overlapping bases"
        name = f"`{bots[0]}` and `{bots[1]}`, {games}, on {tables} of the 75 pairings and layouts"
        yield Figure(name, found, "none", not failures)
    if bots[0] != bots[1]:
        wins = sum(e.winner is not None and e.fixture.bots[e.winner] == bots[0] for e in lines)
        value = f"wins {interval(wins, len(lines))}, draws {sum(e.winner is None for e in lines)}"
        target = ("wins 90%", wins >= 0.9 * len(lines)) if [*bots] == ["standard", "random"] else ()
        yield Figure(f"`{bots[0]}` against `{bots[1]}`, {games}", value, *target)
    own = (e.turns[team] for e in lines for team in TEAMS if e.fixture.bots[team] == bots[0])
    if bots[0] != "random" and (turns := [seconds for each in own for seconds in each]):
        value = f"{statistics.mean(turns):.2f} s on average, {max(turns):.2f} s at most"
        name = f"`{bots[0]}`'s thinking against `{bots[1]}`, {len(turns)} turns in {games}"
        timed = bots[0] == "standard" and limit == STANDARD
        yield Figure(name, value, *(("under 10 s", max(turns) < LONGEST_TURN) if timed else ()))


def _match(bots: Sequence[str], games: int, limit: int) -> Iterator[Figure]:
    return report([play(fixture(each, bots, limit)) for each in range(games)], bots)


def strength() -> Iterator[Figure]:
    yield from _match(("standard", "random"), 50, STANDARD)
    yield from _match(("standard", "easy"), 25, SMALL)


def thinking() -> Iterator[Figure]:
    return _match(("standard", "standard"), 10, STANDARD)


def soak() -> Iterator[Figure]:
    return _match(("random", "random"), 75, SMALL)


def _seeds(text: str) -> range:
    first, end = map(int, text.split(":"))
    if not 0 <= first < end:
        raise ValueError(text)
    return range(first, end)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.doubles", description=__doc__)
    parser.add_argument("bots", help="such as standard,random; the first is reported on")
    parser.add_argument("--seeds", type=_seeds, default="0:25", help="FIRST:END (default: 0:25)")
    parser.add_argument("--limit", type=int, choices=(SMALL, STANDARD), default=STANDARD)
    parser.add_argument("--file", type=Path, default=Path("build/doubles.jsonl"))
    given = parser.parse_args()
    bots = given.bots.split(",")
    if len(bots) != 2 or not {*bots} <= {*NAMES}:
        parser.error(f"name two bots, from: {', '.join(NAMES)}")
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARTABLE_HOME"] = home
        lines = run((fixture(each, bots, given.limit) for each in given.seeds), given.file)
    print("| Measure | Result | Target |\n|---|---|---|", *report(lines, bots), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
