"""Whether the app's memory levels off, while bots play game after game of every ruleset in it.

Each game goes from the menu through the new-game screen and the animated table to the result, and
back to the menu. Nothing here collects garbage on the app's behalf.
"""

import argparse
import gc
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import psutil

from benchmarks.apart import empty_home
from benchmarks.figure import Figure
from wartable import registry
from wartable_app.app import App
from wartable_app.match.arrangement import Arrangement
from wartable_app.screens import launch
from wartable_app.screens.menu import MenuScreen
from wartable_app.screens.result import ResultScreen
from wartable_app.tables.kit import playable

SIZE = (1920, 1080)
MOST_MEGABYTES = 300
LEVEL = 1.05
"""The most that the later laps may take, as a share of what the earlier ones took."""
_STEP_SECONDS = 0.1
_FRAME_SECONDS = 1 / 30


class Sample(NamedTuple):
    """Megabytes of resident memory in one game, and the objects left at the menu after it."""

    ruleset: str
    peak: float
    workers: float
    after: float
    objects: int

    def __str__(self) -> str:
        return (
            f"{self.ruleset:12} peak {self.peak:.0f} MB, workers {self.workers:.0f} MB; "
            f"at the menu {self.after:.0f} MB, {self.objects:,} objects"
        )


class Session(App):
    """A frame stands for a tenth of a second, so games pass three times as fast as for a person."""

    def __init__(self, minutes: float, hurry: bool) -> None:
        super().__init__(MenuScreen, size=SIZE, catch_errors=False)
        self.change_settings(animation_speed="fast", thinking_seconds=0.5)
        self.samples: list[Sample] = []
        self._peak = self._workers = self._next_census = 0.0
        self._minutes, self._hurry, self._process = minutes, hurry, psutil.Process()
        self._start, self._script = time.monotonic(), self._games()

    def step(self, dt: float) -> bool:
        start = time.monotonic()
        self.running = start < self._start + 60 * self._minutes
        next(self._script)
        super().step(1.0 if self._hurry else _STEP_SECONDS)
        self._peak = max(self._peak, self._resident())
        if start > self._next_census:
            self._next_census = start + 1
            with suppress(psutil.Error):
                sizes = (each.memory_info().rss for each in self._process.children())
                self._workers = max(self._workers, sum(sizes) / 1e6)
        if not self._hurry:
            time.sleep(max(0, start + _FRAME_SECONDS - time.monotonic()))
        elif self.jobs:
            self.jobs[0].thread.join(1)
        return True

    def _games(self) -> Iterator[None]:
        """Yields between frames."""
        yield from self._pause()
        for lap, ruleset in ((lap, each) for lap in count() for each in playable()):
            self._peak = self._workers = 0.0
            self.perform(f"menu.{ruleset}")
            yield from self._pause()
            launch.start_game(self, ruleset, _bots(ruleset, lap), lap)
            while self.top.overlay:
                self.pop()
            while not isinstance(self.top, ResultScreen):
                yield
            yield from self._pause()
            self.go_home()
            yield from self._pause()
            left = self._resident(), len(gc.get_objects())
            self.samples.append(Sample(ruleset, self._peak, self._workers, *left))
            minutes = (time.monotonic() - self._start) / 60
            print(f"{minutes:5.1f} min  {self.samples[-1]}", file=sys.stderr, flush=True)

    def _pause(self) -> Iterator[None]:
        until = self.time + 3
        while self.time < until:
            yield

    def _resident(self) -> float:
        return self._process.memory_info().rss / 1e6


def _bots(ruleset: str, lap: int) -> Arrangement:
    """Other forces on each lap. In the first ruleset one bot is `hard`, which needs a process."""
    content = registry.part("wartable.storage", ruleset).load_content(False)
    rotations = registry.ruleset(ruleset).rotations(content, None)
    keywords = rotations[7 * lap % len(rotations)]
    sides = Arrangement((), keywords=keywords).start(ruleset, lap).sides
    first = "hard" if ruleset == playable()[0] else "standard"
    seats = (launch.seat_for(seat, "easy" if seat else first) for seat in range(len(sides)))
    return Arrangement(tuple(seats), keywords=keywords)


def watch(minutes: float, hurry: bool = False) -> list[Sample]:
    session = Session(minutes, hurry)
    session.run()
    return session.samples


def figures(samples: Sequence[Sample], minutes: float) -> Iterator[Figure]:
    size = len(playable())
    laps = [samples[at : at + size] for at in range(0, len(samples) - size + 1, size)]
    peak = max((each.peak for each in samples), default=0)
    name = f"Peak memory over {minutes:g} minutes of bot play, {len(samples)} games"
    yield Figure(name, f"{peak:.0f} MB", f"under {MOST_MEGABYTES} MB", 0 < peak < MOST_MEGABYTES)
    yield Figure("… of its workers", f"{max((each.workers for each in samples), default=0):.0f} MB")
    name = "… on each lap of all the rulesets"
    if len(laps) < 3:
        yield Figure(name, "too few laps to tell", "level", False)
        return
    peaks = [max(each.peak for each in lap) for lap in laps]
    half = (len(laps) + 1) // 2
    level = max(peaks[half:]) <= LEVEL * max(peaks[:half])
    yield Figure(name, f"{', '.join(f'{each:.0f}' for each in peaks)} MB", "level", level)
    objects = ", ".join(f"{lap[-1].objects / 1000:.0f}" for lap in laps)
    yield Figure("Python's objects after each lap, in thousands", objects)


def hour() -> Iterator[Figure]:
    return figures(watch(60), 60)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.memory", description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--hurry", action="store_true", help="a second a frame, and no waiting")
    given = parser.parse_args()
    with empty_home():
        found = list(figures(watch(given.minutes, given.hurry), given.minutes))
    print(*found, sep="\n")
    return not all(each.met for each in found)


if __name__ == "__main__":
    sys.exit(main())
