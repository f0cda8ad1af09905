"""Bots against bots, with no display."""

import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from multiprocessing import get_context
from threading import current_thread, main_thread
from time import perf_counter, process_time
from typing import Any, NamedTuple

from wartable import registry
from wartable.bots import make
from wartable.engine.chance import Stream
from wartable.engine.game import Game

MOST_DECISIONS = 20_000
"""A game that asks for more has stalled."""

_SEEDS = 1 << 48
_QUEUED = 4
"""Games handed out ahead, for each process."""


class Thinking(NamedTuple):
    """One bot's CPU time for a decision, in seconds."""

    mean: float
    longest: float


class Tally(NamedTuple):
    games: int
    wins: tuple[int, ...]
    """In the order of `bots`."""
    draws: int
    decisions: int
    seconds: float
    """By the clock."""
    thinking: tuple[Thinking, ...]
    """In the order of `bots`."""


class GameFailed(RuntimeError):
    """A simulated game stalled or raised an error. The message says how to start it again."""


class Fixture(NamedTuple):
    """One game to be played."""

    seed: int
    keywords: dict[str, Any]
    seating: tuple[int, ...]
    """For each seat, an index into `bots`."""


class Played(NamedTuple):
    winners: tuple[int, ...]
    """Indexes into `bots`."""
    times: list[list[float]]
    """For each bot, the CPU time of each decision."""


class Series:
    """All that the games of one simulation share."""

    def __init__(self, ruleset: str, bots: Sequence[str], iterations: int | None) -> None:
        self.iterations = iterations
        self.rules = registry.ruleset(ruleset)
        self.content = registry.part("wartable.storage", ruleset).load_content(True)
        self.bots = tuple(bots)
        counts = self.rules.seat_counts
        self.places: Sequence[int] = range(len(bots))
        """For each seat, its place in the ring of bots. Teammates may share one."""
        if len(bots) not in counts:
            self.places = self._teams()
        teams = len(set(self.places))
        if len(bots) != teams:
            wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
            wanted = wanted if teams in counts else f"{teams} or {wanted}"
            raise ValueError(f"{self.rules.title} takes {wanted} bots, not {len(bots)}.")
        self.rotations = self.rules.rotations(self.content, len(self.places))
        for name in bots:
            make(name, 0, iterations=iterations)

    def _teams(self) -> list[int]:
        """The team of each seat, at the fewest seats that the game takes."""
        keywords = self.rules.rotations(self.content, self.rules.seat_counts[0])[0]
        state, content = self.rules.start(self.content, **keywords)
        return [each.team for each in self.rules.sides(state, content)]

    def fixture(self, seed: int, number: int) -> Fixture:
        """The bots move round the seats. Then the forces do, and the bots change neighbours."""
        seats = len(self.bots)
        lap, shift = divmod(number, seats)
        ring = 0, *Stream(seed, -1 - lap).sample(range(1, seats), seats - 1)
        return Fixture(
            Stream(seed, number).below(_SEEDS),
            self.rotations[lap % len(self.rotations)],
            tuple(ring[(place + shift) % seats] for place in self.places),
        )

    def play(self, fixture: Fixture) -> Played:
        try:
            return self._play(fixture)
        except Exception as error:
            names = ", ".join(self.bots[index] for index in fixture.seating)
            raise GameFailed(
                f"The game with seed {fixture.seed} ({names}; {fixture.keywords}) failed: "
                f"{type(error).__name__}: {error}"
            ) from error

    def _play(self, fixture: Fixture) -> Played:
        seed, keywords, seating = fixture
        state, content = self.rules.start(self.content, **keywords)
        game = Game.begin(self.rules, content, state, seed)
        players = [
            make(self.bots[index], seed + 1 + seat, iterations=self.iterations)
            for seat, index in enumerate(seating)
        ]
        times: list[list[float]] = [[] for _ in self.bots]
        while decision := game.decision:
            if sum(map(len, times)) >= MOST_DECISIONS:
                raise RuntimeError(f"it has stalled after {MOST_DECISIONS} decisions")
            start = process_time()
            option = players[decision.seat].choose(game)
            times[seating[decision.seat]].append(process_time() - start)
            game.choose(option)
        assert game.result
        return Played(tuple(seating[seat] for seat in game.result.winners), times)


def simulate(
    ruleset: str,
    games: int,
    bots: Sequence[str],
    seed: int = 0,
    jobs: int = 1,
    progress: Callable[[int, int], object] | None = None,
    iterations: int | None = None,
    equip: Callable[[dict[str, Any], Sequence[int]], dict[str, Any]] | None = None,
) -> Tally:
    """Play `games` games in `jobs` processes. The result depends on the seed and not on `jobs`.

    `bots` has a name for each seat or, in a game of teams, for each team.
    `progress(done, games)` is called after each, and `iterations` is the hard bot's budget.
    `equip(keywords, seating)` changes a game's set-up, such as to give each bot its own deck.
    Raises ValueError for a wrong argument, BadFile for faulty content, and GameFailed.
    """
    if games < 1 or jobs < 1:
        raise ValueError(f"The number of {'games' if games < 1 else 'jobs'} must be at least 1.")
    if isinstance(bots, str):
        raise ValueError("bots takes a list of names, one for each seat.")
    start = perf_counter()
    series = Series(ruleset, bots, iterations)
    wins, decisions, draws = [0] * len(bots), [0] * len(bots), 0
    total, longest = [0.0] * len(bots), [0.0] * len(bots)
    fixtures = (series.fixture(seed, number) for number in range(games))
    if equip:
        fixtures = (each._replace(keywords=equip(each.keywords, each.seating)) for each in fixtures)
    for done, played in enumerate(_play_all(series, fixtures, min(jobs, games)), 1):
        draws += not played.winners
        for index, times in enumerate(played.times):
            wins[index] += index in played.winners
            decisions[index] += len(times)
            total[index] += sum(times)
            longest[index] = max([longest[index], *times])
        if progress:
            progress(done, games)
    means = [seconds / max(1, count) for seconds, count in zip(total, decisions, strict=True)]
    thinking = tuple(map(Thinking, means, longest))
    return Tally(games, tuple(wins), draws, sum(decisions), perf_counter() - start, thinking)


def _play_all(series: Series, fixtures: Iterator[Fixture], jobs: int) -> Iterator[Played]:
    if jobs == 1:
        yield from map(series.play, fixtures)
        return
    arguments = series.rules.name, series.bots, series.iterations
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, arguments)
    try:
        with _uninterrupted():
            first = islice(fixtures, _QUEUED * jobs)
            queue = deque(pool.submit(_play_in_worker, fixture) for fixture in first)
        while queue:
            yield queue.popleft().result()
            queue.extend(pool.submit(_play_in_worker, fixture) for fixture in islice(fixtures, 1))
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Workers that start meanwhile ignore Ctrl-C for good, and leave it to this process."""
    if current_thread() is not main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


_worker_series: Series


def _start_worker(ruleset: str, bots: Sequence[str], iterations: int | None) -> None:
    global _worker_series
    _worker_series = Series(ruleset, bots, iterations)


def _play_in_worker(fixture: Fixture) -> Played:
    return _worker_series.play(fixture)
