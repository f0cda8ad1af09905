"""The fantasy battle's bots, ready-made armies and random games. A run can be stopped and resumed.

    python -m benchmarks.fantasy standard,random --seeds 0:100
    python -m benchmarks.fantasy standard,standard --limit 2000 --seeds 0:108
    python -m benchmarks.fantasy random,random --seeds 0:200

A seed fixes a whole game. Each run of 36 has every pairing of one size's armies, from both seats,
on every battlefield. Each finished game adds a line to a file. Games played with an army or a cost
that has since changed are played again; start a new file whenever the bots or the rules change.
"""

import argparse
import os
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import wartable
from benchmarks.bots import SEED, interval
from benchmarks.checked_play import play_checked
from benchmarks.figure import Figure
from benchmarks.resuming import resume
from wartable.bots import NAMES
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Catalogue
from wartable.fantasy.state import Phase
from wartable.geometry.massed.bases import SLACK, gaps, joined
from wartable.storage.fantasy import load_content

SMALL, STANDARD = 1000, 2000
FAIR = 0.35, 0.65
LONGEST_TURN = 5.0
_BETWEEN_TURNS = (Phase.SIDES, Phase.DEPLOYMENT)


class Fixture(NamedTuple):
    seed: int
    bots: list[str]
    """By seat, like the armies."""
    armies: list[str]
    battlefield: str
    setup: str
    lists: int
    """A checksum of the armies and their units."""


class Line(NamedTuple):
    """One game."""

    fixture: Fixture
    winners: list[int]
    points: list[int]
    turns: list[list[float]]
    """By seat, the CPU time of all its bot's decisions in each round."""
    failure: str = ""


@cache
def _content() -> Catalogue:
    return load_content(False)


def fixture(seed: int, bots: Sequence[str], limit: int = 0) -> Fixture:
    """With no `limit`, the sizes take turns. Random games alone use both set-ups."""
    content, turn = _content(), seed
    if not limit:
        turn, size = divmod(turn, 2)
        limit = (SMALL, STANDARD)[size]
    if bots[0] != bots[1]:
        turn, swapped = divmod(turn, 2)
        bots = bots[:: -1 if swapped else 1]
    pairs = [*permutations([each for each in content.armies.values() if each.limit == limit], 2)]
    lap, pair = divmod(turn, len(pairs))
    field = [*content.battlefields][(lap + pair) % len(content.battlefields)]
    setup = "full" if {*bots} == {"random"} and seed % 5 < 2 else "automatic"
    units = [(content.units[e.unit], e.size) for army in pairs[pair] for e in army.units]
    armies = [each.id for each in pairs[pair]]
    return Fixture(seed, [*bots], armies, field, setup, crc32(repr(units).encode()))


def play(fixture: Fixture) -> Line:
    """Bases are checked after every decision."""
    seed, names, armies, field, setup, _ = fixture
    game = wartable.new_game("fantasy", seed, armies=armies, battlefield=field, setup=setup)
    bots = [wartable.bot(name, seed + 1 + seat) for seat, name in enumerate(names)]
    turns, failure = play_checked(
        game, bots, lambda state: state.phase not in _BETWEEN_TURNS, _check_bases
    )
    winners, points = (
        game.result.winners if game.result else (),
        [e.points for e in game.state.players],
    )
    return Line(fixture, [*winners], points, turns, failure)


def _check_bases(battle: Battle) -> None:
    def check() -> None:
        bases = joined(battle.layout.bases.values())
        assert (gaps(bases, bases) < -SLACK).sum() == len(bases), "bases overlap"
        for room in (battle.field.to_edge, battle.field.to_solids):
            assert (room(bases[:, :2]) >= bases[:, 2] - SLACK).all(), "a base has no room"

    battle.layout.remembered(_check_bases, check)


def run(fixtures: Iterable[Fixture], path: Path) -> list[Line]:
    return resume(fixtures, path, play, Line)


def report(lines: Sequence[Line], bots: Sequence[str]) -> Iterator[Figure]:
    """A draw counts as a game that was not won."""
    failures = [f"seed {each.fixture.seed}: {each.failure}" for each in lines if each.failure]
    if failures or {*bots} == {"random"}:
        found = "; ".join(failures[:5]) or "no error, stall or overlapping bases"
        yield Figure(f"{len(lines)} games of {' and '.join(bots)}", found, "none", not failures)
    if bots[0] != bots[1]:
        wins = sum(e.fixture.bots[seat] == bots[0] for e in lines for seat in e.winners)
        value = f"wins {interval(wins, len(lines))}, draws {sum(not e.winners for e in lines)}"
        target = ("wins 90%", wins >= 0.9 * len(lines)) if [*bots] == ["standard", "random"] else ()
        yield Figure(f"`{bots[0]}` against `{bots[1]}`, {len(lines)} games", value, *target)
    elif bots[0] != "random":
        yield from _armies(lines)
    large = [e for e in lines if _content().armies[e.fixture.armies[0]].limit == STANDARD]
    own = (e.turns[seat] for e in large for seat in (0, 1) if e.fixture.bots[seat] == bots[0])
    if bots[0] != "random" and (turns := [seconds for each in own for seconds in each]):
        value = f"{statistics.mean(turns):.2f} s on average, {max(turns):.2f} s at most"
        name = f"`{bots[0]}`'s thinking, {len(turns)} turns with standard armies"
        target = ("under 5 s", max(turns) < LONGEST_TURN) if bots[0] == "standard" else ()
        yield Figure(name, value, *target)


def _armies(lines: Sequence[Line]) -> Iterator[Figure]:
    played = Counter(army for each in lines for army in each.fixture.armies)
    drawn = Counter(army for each in lines if not each.winners for army in each.fixture.armies)
    won = Counter(each.fixture.armies[seat] for each in lines for seat in each.winners)
    for army in (each for each in _content().armies.values() if each.id in played):
        games, wins = played[army.id], won[army.id]
        value = f"wins {interval(wins, games)}, draws {drawn[army.id]}"
        fair = FAIR[0] <= wins / games <= FAIR[1]
        yield Figure(f"{army.name}, {games} games", value, "35% to 65%", fair)


def _match(bots: Sequence[str], games: int, limit: int = 0) -> Iterator[Figure]:
    return report([play(fixture(SEED + each, bots, limit)) for each in range(games)], bots)


def strength() -> Iterator[Figure]:
    yield from _match(("standard", "random"), 100)
    yield from _match(("standard", "easy"), 72, SMALL)


def armies() -> Iterator[Figure]:
    for limit in (SMALL, STANDARD):
        yield from _match(("standard", "standard"), 108, limit)


def soak() -> Iterator[Figure]:
    return _match(("random", "random"), 200)


def _seeds(text: str) -> range:
    first, end = map(int, text.split(":"))
    return range(first, end)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fantasy", description=__doc__)
    parser.add_argument("bots", help="such as standard,random; the first is reported on")
    parser.add_argument("--seeds", type=_seeds, default="0:36", help="FIRST:END (default: 0:36)")
    parser.add_argument("--limit", type=int, choices=(SMALL, STANDARD), help="(default: both)")
    parser.add_argument("--file", type=Path, default=Path("build/fantasy.jsonl"))
    given = parser.parse_args()
    bots = given.bots.split(",")
    if len(bots) != 2 or not {*bots} <= {*NAMES}:
        parser.error(f"name two bots, from: {', '.join(NAMES)}")
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARTABLE_HOME"] = home
        lines = run((fixture(each, bots, given.limit or 0) for each in given.seeds), given.file)
    print("| Measure | Result | Target |\n|---|---|---|", *report(lines, bots), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
