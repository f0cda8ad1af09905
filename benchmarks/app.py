"""The window: frames, idling, launch, memory and hand-overs.

Each figure comes from a process of its own. With no display, SDL draws to memory instead.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import wartable
from benchmarks.figure import Figure
from benchmarks.probe import SIX
from wartable.bots import Bot
from wartable.engine.requests import Decision
from wartable.underworlds.state import ACTIVATIONS, ROUNDS
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.match.going_round import Window
from wartable_app.match.match import Match
from wartable_app.tables.kit import kit_for


def window() -> Iterator[Figure]:
    _probe("launch")  # Lets Python compile its bytecode, as it does once after installing.
    launches = [-time.time() + _probe("launch") for _ in range(5)]
    launch = statistics.median(launches)
    value = f"{launch:.2f} s (slowest of five {max(launches):.2f})"
    yield Figure("Launch to menu, empty player folder", value, "under 1.5 s", launch < 1.5)
    yield from _table("underworlds")


def underhive_window() -> Iterator[Figure]:
    times = _probe("responses", "underhive")
    for key, name in (
        ("select", "Selecting a fighter to seeing its reach"),
        ("hover", "Hovering to seeing the odds"),
    ):
        high = statistics.quantiles(times[key], n=20)[-1]
        value = f"95% under {high:.0f} ms (median {statistics.median(times[key]):.0f})"
        yield Figure(f"{name}, {len(times[key])} times", value, "under 50 ms", high < 50)
    yield from _table("underhive")


def arena_window() -> Iterator[Figure]:
    return _table("arena")


def fantasy_dragging() -> Iterator[Figure]:
    cpu, clock = map(list, zip(*_probe(module="dragging"), strict=True))
    name = f"Frame time dragging 25 models among over 200, at 1920x1080, {len(clock):,} frames"
    high = statistics.quantiles(clock, n=20)[-1]
    yield Figure(name, _spread(clock), "95% under 16 ms", high < 16)
    yield Figure("… in CPU time", _spread(cpu))


def thinking() -> Iterator[Figure]:
    for ruleset in ("underworlds", "underhive"):
        frames = _probe("thinking", ruleset)
        name = f"Frame time while `hard` thinks, {ruleset}, {len(frames):,} frames"
        high = statistics.quantiles(frames, n=20)[-1]
        yield Figure(name, _spread(frames), "95% under 16 ms", high < 16)


def _table(ruleset: str) -> Iterator[Figure]:
    played = _probe("play", ruleset)
    frames = played["frames"]
    name = f"Frame time at 1920x1080, all {len(frames):,} frames drawn ({played['driver']})"
    yield Figure(
        name, _spread(frames), "95% under 16 ms", statistics.quantiles(frames, n=20)[-1] < 16
    )
    for moves_on, which in (
        (False, "only hover or animate"),
        (True, "take a move or show a new position"),
    ):
        some = [each for each, it in zip(frames, played["moves_on"], strict=True) if it is moves_on]
        yield Figure(f"… the {len(some):,} that {which}", _spread(some))
    memory = played["memory"]
    yield Figure("Peak memory over that game", f"{memory:.0f} MB", "under 300 MB", memory < 300)

    idle = _probe("idle", ruleset)
    yield Figure("Idle CPU at the table", f"{idle:.1%} of a core", "under 3%", idle < 0.03)


def _spread(milliseconds: list[float]) -> str:
    cuts = statistics.quantiles(milliseconds, n=100)
    return f"95% under {cuts[94]:.1f} ms (median {cuts[49]:.1f}, 99% under {cuts[98]:.0f})"


def _probe(*arguments: str, module: str = "probe") -> Any:
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "WARTABLE_HOME": home, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        if sys.platform == "linux" and not (env.get("DISPLAY") or env.get("WAYLAND_DISPLAY")):
            env["SDL_VIDEODRIVER"] = "dummy"
        command = [sys.executable, "-m", f"benchmarks.{module}", *arguments]
        root = Path(__file__).parents[1]
        return json.loads(subprocess.check_output(command, env=env, cwd=root))


def hand_overs(games: int = 10) -> Iterator[Figure]:
    """The `standard` bot stands in for both people."""
    for name, looks in (
        ("Hand-over screens, with every card played out of turn that `standard` would", True),
        ("… when neither player plays a card out of turn", False),
    ):
        screens = sum(_hand_overs(seed, looks) for seed in range(games)) / games
        each = screens / (2 * ROUNDS * ACTIVATIONS)
        yield Figure(name, f"{each:.2f} an activation ({screens:.0f} a game)", "about one")


def _hand_overs(seed: int, looks_out_of_turn: bool) -> int:
    match = Match(Arrangement((Seat("One"), Seat("Two"))).start("underworlds", seed))
    player = wartable.bot("standard", seed)
    while decision := match.game.decision:
        option = player.choose(match.game)
        if decision.window and option.secret and match.looking_hands_over and not looks_out_of_turn:
            option = decision.decline
        if match.must_look or option.secret:
            match.look()
        match.choose(option)
    match.close()
    return match.hot_seat.hand_overs


def arena_hand_overs(games: int = 10) -> Iterator[Figure]:
    """`standard` stands in for six people, who look at their cards on each of their turns."""
    kit, screens, turns = kit_for("arena"), 0, 0
    for seed in range(games):
        people = Arrangement(tuple(Seat(each) for each in SIX), keywords={"fighters": SIX})
        game, player = people.start("arena", seed), wartable.bot("standard", seed)
        match = Match(game, kept=False, is_own_turn=kit.is_own_turn, starts_turn=kit.starts_turn)
        while decision := game.decision:
            if match.round.seats:
                if caller := _first_to_speak(match, player):
                    match.call(caller.seat)
                else:
                    match.go_on()
                continue
            option = player.choose(game)
            if match.must_look or option.secret or kit.is_own_turn(decision):
                match.look()
            turns += decision.kind == "activation"
            match.choose(option)
        screens += match.hot_seat.hand_overs
    yield Figure("Hand-over screens, six people", f"{screens / turns:.2f} a turn", "about one")


def _first_to_speak(match: Match, player: Bot) -> Decision | None:
    """At a window that is put to several people at once."""
    ahead = match.game.fork()
    window = Window.open_in(ahead)
    while window.is_open(ahead) and (decision := ahead.decision) and decision.decline:
        if decision.seat in match.round.seats and player.choose(ahead) != decision.decline:
            return decision
        ahead.choose(decision.decline)
    return None
