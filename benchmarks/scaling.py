"""Whether ten times the log, the saves or the content costs at most ten times the CPU time."""

import io
import re
import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import Any

import wartable
from benchmarks.apart import EXAMPLES, empty_home, unbaked
from benchmarks.figure import Figure
from wartable import registry
from wartable.engine.game import Game
from wartable.storage import folders, saves
from wartable.storage.autosave import Autosave
from wartable_app.app import App
from wartable_app.commands import check
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.screens.menu import MenuScreen
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.screens.replay import ReplayScreen
from wartable_app.screens.table import TableScreen
from wartable_app.tables.kit import kit_for, playable

Timings = Iterator[tuple[str, float]]

SAVES, FORCES, TRIALS = 30, 4, 3
PACKS = {
    "underworlds": {"content": "3-*.toml"},
    "arena": {"content": "lenses.toml"},
    "underhive": {"content": "weapons.toml", "rosters": "gangs/1-*.toml"},
    "fantasy": {"content": "1-*.toml", "rosters": "armies/1-*.toml"},
    "doubles": {"rosters": "armies/necrons-500.toml"},
}
"""The shipped files that stand for one force of a player's own, and the folders that they go in."""


def _timed(work: Callable[[], object], app: App | None = None) -> float:
    """With `app`, up to the end of the frame that shows the outcome."""
    start = time.process_time()
    work()
    if app:
        app.step(0)
    seconds = time.process_time() - start
    for job in app.jobs if app else ():
        job.thread.join()
    return seconds


def _app() -> closing[App]:
    return closing(App(MenuScreen, size=(1280, 680), catch_errors=False))


@cache
def _example(ruleset: str, which: str) -> Game:
    return wartable.load(EXAMPLES / f"{ruleset}-{which}.wartable")


def long_game(ruleset: str, times: int) -> Game:
    """A whole game but for its last choices, with its finished phases so many times over."""
    game = _example(ruleset, "finished").fork()
    game.undo()
    while game.decision.window or len(game.decision.options) < 2:
        game.undo()
    *history, last = game.chapters
    game = Game.resume(game.ruleset, game.content, [*history * times, last], game.seed)
    Arrangement((Seat("Ada"),) * len(game.sides), open_hands=True, practice=True).keep_in(game)
    return game


def _log(ruleset: str, times: int) -> Timings:
    game, path = long_game(ruleset, times), folders.saves() / "long.wartable"
    with _app() as app:
        yield "saving", _timed(lambda: saves.save(game, path))
        yield "loading", _timed(lambda: saves.load(path))
        yield "opening the table", _timed(lambda: app.push(TableScreen(app, game)), app)
        table = app.top
        yield "a frame with a new position", _timed(table.present, app)
        yield "a frame drawn afresh", _timed(table.redraw, app)
        yield "undo", _timed(table.undo, app)
        game.remark("One more line")
        yield "an autosave's append", _timed(table.match.keeper.write)
        yield "opening a replay", _timed(lambda: app.replace(ReplayScreen(app, game)), app)
        app.perform("end")
        yield "a replay's step", _timed(lambda: app.perform("left"), app)


def _saves(times: int) -> Timings:
    originals = []
    for game in (_example(each, "mid-game") for each in playable()):
        with closing(Autosave(game)) as autosave:
            autosave.write(game)
        originals.append(autosave.path)
    for number in range(len(originals), SAVES * times):
        shutil.copy(originals[number % len(originals)], folders.autosaves() / f"{number}.wartable")
    with _app() as app:
        for path in folders.autosaves().iterdir():
            path.touch()  # Nothing that has been read already may count.
        originals[0].touch()
        yield "the menu", _timed(app.go_home, app)
        _timed(lambda: None, app)
        yield "the load screen", _timed(lambda: app.perform("menu.load"), app)
        app.pop()
        yield "Continue", _timed(lambda: app.perform("confirm"), app)


def write_pack(ruleset: str, forces: int) -> list[Path]:
    """Copies of shipped files, with ids and names of their own."""
    shipped, written = folders.ASSETS / "content" / ruleset, []
    texts = {
        folder: min(shipped.glob(pattern)).read_text("utf-8")
        for folder, pattern in PACKS[ruleset].items()
    }
    ids = "|".join(re.findall(r'^id = "(.*)"', texts.get("content", ""), re.M)) or "(?!)"
    for number in range(forces):
        for folder, text in texts.items():
            if folder == "content" or ruleset != "underhive":  # Its Houses list their weapons.
                text = re.sub(rf'(?<!glyph = )(?<!symbol = )"({ids})"', rf'"\1-{number}"', text)
            text = re.sub(r'^(name = ".*)"', rf'\1 {number}"', text, flags=re.M)
            written.append(path := folders.home() / folder / ruleset / f"own-{number}.toml")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
    return written


def _pack(ruleset: str, times: int) -> Timings:
    files, storage = write_pack(ruleset, FORCES * times), registry.part("wartable.storage", ruleset)
    yield "loading", _timed(storage.load_content)
    for each in files:
        each.touch()  # The command starts with nothing read.
    with redirect_stdout(io.StringIO()):
        yield "checking every file", _timed(lambda: _require(check.run(files) == 0))
    yield "a new game", _timed(lambda: wartable.new_game(ruleset, 1))
    with _app() as app:
        yield "the set-up form", _timed(lambda: app.push(NewGameScreen(app, ruleset)), app)
        yield "the builder", _timed(lambda: _open_builder(app, ruleset), app)


def _open_builder(app: App, ruleset: str) -> None:
    """With what it reads in the background, or a chance share of that would be counted."""
    kit_for(ruleset).open_builder(app)
    for job in [*app.jobs]:
        job.thread.join()


def _require(is_sound: bool) -> None:
    assert is_sound, "the pack has a fault"


def _least(measure: Callable[[int], Timings]) -> dict[str, tuple[float, float]]:
    """The least of a few trials, at the usual size and at ten times that."""
    found: Any = defaultdict(lambda: defaultdict(list))
    for times in (1, 10) * TRIALS:
        with empty_home(), unbaked():
            for name, seconds in measure(times):
                found[name][times].append(seconds)
    return {name: (min(each[1]), min(each[10])) for name, each in found.items()}


def _figures(what: str, measures: dict[str, Callable[[int], Timings]]) -> Iterator[Figure]:
    results = {which: _least(measure) for which, measure in measures.items()}
    for name in next(iter(results.values())):
        worst = max(results, key=lambda which: results[which][name][1] / results[which][name][0])
        usual, tenfold = results[worst][name]
        spent = f"{usual * 1000:,.1f} to {tenfold * 1000:,.1f} ms{worst and f', {worst}'}"
        value = f"{tenfold / usual:.1f} times ({spent})"
        yield Figure(f"Ten times {what}: {name}", value, "10 times", tenfold <= 10 * usual)


def logs() -> Iterator[Figure]:
    return _figures("the log", {each: partial(_log, each) for each in playable()})


def shelves() -> Iterator[Figure]:
    return _figures(f"{SAVES} saves", {"": _saves})


def packs() -> Iterator[Figure]:
    return _figures(f"a pack of {FORCES} forces", {each: partial(_pack, each) for each in PACKS})
