"""Seeded random clicks, drags, keys, text, dropped files and resizes, at every screen.

Any error counts, even one that the app would rescue a game from, and so does a bot's. A bout is
one start and one seed. It repeats exactly under the same PYTHONHASHSEED, but for the moment at
which a worker process answers. Finished bouts are kept in a file, so a run can be resumed.
"""

import argparse
import pkgutil
import secrets
import sys
import time
import traceback
import webbrowser
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from fnmatch import fnmatch
from importlib import import_module
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest import mock

import pygame

import wartable_app
from benchmarks.apart import empty_home, unbaked
from benchmarks.figure import Figure
from benchmarks.monkey_hands import SIZES, Hands
from benchmarks.monkey_starts import STARTS, droppable
from benchmarks.resuming import resume
from wartable_app.app import App
from wartable_app.match.bot_turn import BotTurn
from wartable_app.screens.menu import MenuScreen
from wartable_app.screens.reference import ReferenceScreen
from wartable_app.widgets import Screen
from wartable_app.workers import ProcessJob

GESTURES = 150
_MOST_ASTRAY = 12
"""Gestures after the first screen has been left, before the bout goes back to its start."""
_LONGEST_VISIT = 12
"""Gestures at a screen above the first, after which it is likely to be closed."""
_FRAMES_TOLD = 8
_BAKING = 0.1
"""The share of bouts in which the slow pictures are made."""


class Bout(NamedTuple):
    fixture: tuple[str, int, int]
    """The start, the seed and the number of gestures."""
    screens: dict[str, int]
    """How many gestures each kind of screen had."""
    slowest: tuple[float, str]
    """The gesture that took the most CPU seconds."""
    fault: str


def bout(fixture: tuple[str, int, int]) -> Bout:
    start, seed, gestures = fixture
    random, screens, slowest, fault = Random(f"{start}/{seed}"), Counter[str](), (0.0, ""), ""
    with empty_home() as home, _running(home, random) as hands:
        app, first, astray, visits = hands.app, None, _MOST_ASTRAY, Counter[type]()
        try:
            for _ in range(gestures):
                astray += first not in app.screens
                if astray > _MOST_ASTRAY:
                    first, astray = _begin(app, start, random), 0
                visits[type(app.top)] += (
                    _LONGEST_VISIT if isinstance(app.top, ReferenceScreen) else 1
                )
                is_stale = first in app.screens[:-1] and visits[type(app.top)] > _LONGEST_VISIT
                if is_stale and random.random() < (0.3 if app.top.overlay else 0.05):
                    app.perform("back")
                    _step(app, 0)
                screens.update(_name(kind) for kind in type(app.top).__mro__)
                began = time.process_time()
                for seconds in hands.gesture():
                    _step(app, seconds)
                slowest = max(slowest, (round(time.process_time() - began, 2), hands.done[-1]))
        except Exception as error:
            fault = repr(error)[:200]
            again = f"python -m benchmarks.monkey {start} --seeds {seed}:{seed + 1}"
            where = f"gesture {len(hands.done)}, window {app.window.native.size}"
            print(f"\nFAILED at {where}: {again} --gestures {gestures} --again", file=sys.stderr)
            print(*hands.done[-6:], traceback.format_exc(-_FRAMES_TOLD), sep="\n", file=sys.stderr)
    return Bout(fixture, dict(screens), slowest, fault)


def _begin(app: App, start: str, random: Random) -> Screen:
    app.go_home()
    _step(app, 0)
    _step(app, 0)
    named = STARTS[start](app, random)
    _step(app, 0)
    if isinstance(named, Screen):
        return named
    return next((each for each in app.screens if not isinstance(each, MenuScreen)), app.top)


def _step(app: App, seconds: float) -> None:
    app.step(seconds)
    for job in app.jobs:
        if not isinstance(job, ProcessJob):
            job.thread.join()


@contextmanager
def _running(home: Path, random: Random) -> Iterator[Hands]:
    """The app, with seeded secrets, a clipboard of its own and no way to start other programs."""
    chance, verdict = Random(random.random()), BotTurn.verdict

    def strict(turn: BotTurn, game: object) -> object:
        option, fault = verdict(turn, game)
        if fault.startswith("failed"):
            turn.bot.choose(game.fork())
        assert fault in ("", "took too long"), f"A bot {fault}"
        return option, fault

    stand_ins = [
        (secrets, "randbits", chance.getrandbits),
        (secrets, "randbelow", chance.randrange),
        (webbrowser, "open", lambda *_, **__: chance.random() < 0.5),
        (pygame.scrap, "get_text", lambda: hands.clipboard),
        (pygame.scrap, "put_text", lambda words: setattr(hands, "clipboard", words)),
        (BotTurn, "verdict", strict),
    ]
    with ExitStack() as stack:
        if random.random() > _BAKING:
            stack.enter_context(unbaked())
        for each in stand_ins:
            stack.enter_context(mock.patch.object(*each))
        for opener in ("subprocess.Popen", "os.startfile"):
            stack.enter_context(mock.patch(opener, side_effect=FileNotFoundError, create=True))
        app = App(MenuScreen, size=SIZES[0], catch_errors=False)
        stack.callback(app.close)
        speed = random.choice(("normal", "fast", "instant"))
        app.change_settings(animation_speed=speed, confirm_before_rolling=random.random() < 0.2)
        pygame.event.clear()
        yield (hands := Hands(app, random, droppable(home / "elsewhere")))
        for job in app.jobs:
            job.cancel()


def _name(kind: type) -> str:
    return f"{kind.__module__.removeprefix('wartable_app.')}.{kind.__qualname__}"


def every_screen() -> set[str]:
    for module in pkgutil.walk_packages(wartable_app.__path__, "wartable_app."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    kinds = [Screen]
    for kind in kinds:
        kinds += kind.__subclasses__()
    ours = {_name(kind) for kind in kinds if kind.__module__.startswith("wartable_app.")}
    return ours - {"widgets.toasts.Toasts"}  # It lies over every screen, and is never the top one.


def figures(bouts: Sequence[Bout]) -> Iterator[Figure]:
    screens = sum((Counter(each.screens) for each in bouts), Counter[str]())
    faults = [f"{start}, seed {seed}: {fault}" for (start, seed, _), *_, fault in bouts if fault]
    starts = len({each.fixture[0] for each in bouts})
    name = f"{screens[_name(Screen)]:,} random gestures, in {len(bouts)} bouts from {starts} starts"
    yield Figure(name, "; ".join(faults[:5]) or "no error", "no error", not faults)
    kinds = every_screen()
    missed = sorted(kinds - set(screens))
    reached = f"{len(kinds) - len(missed)} of {len(kinds)}"
    value = f"{reached}; not {', '.join(missed)}" if missed else reached
    yield Figure("Kinds of screen that had some", value, "all", not missed)
    seconds, gesture = max(tuple(each.slowest) for each in bouts)
    yield Figure("The slowest gesture, in CPU time", f"{seconds:.1f} s ({gesture})")


def _fixtures(starts: Iterable[str], seeds: range, gestures: int) -> list[tuple[str, int, int]]:
    return [(start, seed, gestures) for seed in seeds for start in starts]


def soak() -> Iterator[Figure]:
    return figures([*map(bout, _fixtures(STARTS, range(3), GESTURES))])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.monkey", description=__doc__)
    parser.add_argument("starts", nargs="*", help=f"patterns for: {', '.join(STARTS)}")
    parser.add_argument("--seeds", default="0:3", help="such as 0:3, which is 0, 1 and 2")
    parser.add_argument("--gestures", type=int, default=GESTURES, help="in each bout")
    parser.add_argument("--file", type=Path, default=Path("build/monkey.jsonl"))
    parser.add_argument("--again", action="store_true", help="neither read nor write that file")
    given = parser.parse_args()
    patterns = given.starts or ["*"]
    if not (starts := [name for name in STARTS if any(fnmatch(name, it) for it in patterns)]):
        parser.error(f"there is no start named {patterns[0]}")
    fixtures = _fixtures(starts, range(*map(int, given.seeds.split(":"))), given.gestures)
    bouts = [*map(bout, fixtures)] if given.again else resume(fixtures, given.file, bout, Bout)
    print(*figures(bouts), sep="\n")
    return any(each.fault for each in bouts)


if __name__ == "__main__":
    sys.exit(main())
