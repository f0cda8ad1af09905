"""Kills a process as it saves, again and again, and presses Continue in the real menu each time.

Each victim takes up the file that the last one left, so torn lines are met in play too.
"""

import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import wartable
from benchmarks.apart import empty_home, unbaked
from benchmarks.figure import Figure
from benchmarks.victim import mark
from wartable.bots.campaign import Steward
from wartable.event import running
from wartable.event.record import Result
from wartable.storage import shelf
from wartable.storage.campaign.reader import read
from wartable.storage.event.shelf import read_event
from wartable_app.app import App
from wartable_app.screens.menu import MenuScreen
from wartable_app.tables.kit import playable

ORDER = (
    *("first write", "append", "rewrite", "append", "any"),
    *("append", "rewrite", "rename", "append", "any"),
)


def _kill(kind: str, moment: str, seed: int) -> list[list[str]]:
    """What the victim said."""
    command = [sys.executable, "-m", "benchmarks.victim", kind, moment, str(seed)]
    said, root = [], Path(__file__).parents[1]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root) as victim:
        for line in victim.stdout:
            said.append(line.strip().split(" ", 1))
            if line.startswith("ready"):
                time.sleep(Random(seed).uniform(0, 0.05))
                victim.kill()
    assert any(word == "ready" for word, _ in said), "the victim stopped by itself"
    return said


def _continue(kind: str, home: Path, allowed: set[str]) -> str:
    """The mark of what Continue opens, in a copy of the folder. It must play on and save."""
    with empty_home() as copy, unbaked():
        shutil.copytree(home, copy, dirs_exist_ok=True)
        saves = shelf.list_saves()
        assert not any(each.problem or each.in_use for each in saves), "a save is unusable"
        if saves and saves[0].over:
            found = mark(wartable.load(saves[0].path))
            assert found in allowed, "the end was lost"
            return found
        app = App(MenuScreen, size=(1280, 680), catch_errors=False)
        try:
            if not any(each.wording == "Continue" for each in app.top.walk()):
                assert "" in allowed, "Continue is not offered"
                return ""
            app.perform("confirm")
            found, now, on_disk = {"campaign": _campaign, "event": _event}.get(kind, _game)(app)
            assert found in allowed, "Continue opens another moment than was saved"
            assert found != mark(now) == mark(on_disk), "what followed was not saved"
            return found
        finally:
            app.close()


def _game(app: App) -> tuple[str, object, object]:
    match, listed = app.top.match, len(shelf.list_saves())
    found = mark(match.game)
    for _ in range(3):
        if turn := match.start_bot():
            turn.think()
            match.finish_bot()
    assert len(shelf.list_saves()) == listed, "it went on in another file"
    return found, match.game, wartable.load(match.keeper.saved_path())


def _campaign(app: App) -> tuple[str, object, object]:
    sitting = app.screens[0].sitting
    found = mark(sitting.campaign)
    sitting.choose(Steward(0).choose(sitting.campaign))
    return found, sitting.campaign, read(sitting.file.path).campaign


def _event(app: App) -> tuple[str, object, object]:
    desk = app.screens[0].desk
    found = mark(desk.event)
    desk.change("a result", lambda event: running.report(event, 1, 1, Result((1, 2), 0)))
    return found, desk.event, read_event(desk.file.path)


def series(kind: str, moments: Sequence[str]) -> tuple[Counter[str], list[str]]:
    """Where the kills landed, and what went wrong."""
    landed, faults, saved = Counter[str](), [], ""
    with empty_home() as home:
        for seed, moment in enumerate(moments):
            try:
                writing, where = None, ""
                for word, what in _kill(kind, moment, seed):
                    if word == "saved":
                        saved, writing = what, None
                    elif word == "writing":
                        writing = what
                    else:
                        where = what
                landed["timed, in a save" if where == "running" and writing else where] += 1
                saved = _continue(kind, home, {saved, writing or saved})
            except Exception as error:
                faults.append(f"{kind}, kill {seed} ({moment}): {error!r}"[:200])
    return landed, faults


def resuming() -> Iterator[Figure]:
    for name, kinds, moments in (
        ("games of every ruleset", playable(), ORDER * 2),
        ("a campaign", ["campaign"], ORDER),
        ("an event", ["event"], ORDER),
    ):
        results = [series(kind, moments) for kind in kinds]
        landed = sum((each for each, _ in results), Counter[str]())
        faults = [fault for _, some in results for fault in some]
        clean = "all resume at the last decision saved, or the next, and play on"
        name = f"{len(kinds) * len(moments)} kills of {name}"
        yield Figure(name, "; ".join(faults[:5]) or clean, "all resume", not faults)
        landed["timed, between saves"] = landed.pop("running", 0)
        yield Figure("… landing in", "; ".join(f"{k}: {n}" for k, n in sorted((+landed).items())))
