import argparse
import os
import platform
import sys
import tempfile
from functools import partial

from benchmarks import (
    app,
    arena,
    bots,
    campaign,
    core,
    doubles,
    doubles_damage,
    event,
    fantasy,
    kills,
    memory,
    monkey,
    odds,
    scaling,
    soak,
    underhive,
)
from benchmarks.apart import apart

BENCHMARKS = {
    "self-play": core.self_play,
    "forks": core.forks,
    "soak": core.soak,
    "bots": bots.strength,
    "hand-overs": app.hand_overs,
    "window": app.window,
    "underhive-self-play": underhive.self_play,
    "underhive-soak": underhive.soak,
    "underhive-bots": underhive.strength,
    "underhive-window": app.underhive_window,
    "deck-soak": soak.soak,
    "arena-bots": arena.strength,
    "arena-hand-overs": app.arena_hand_overs,
    "arena-window": app.arena_window,
    "fantasy-bots": fantasy.strength,
    "fantasy-armies": fantasy.armies,
    "fantasy-soak": fantasy.soak,
    "fantasy-dragging": app.fantasy_dragging,
    "doubles-bots": doubles.strength,
    "doubles-thinking": doubles.thinking,
    "doubles-soak": doubles.soak,
    "thinking": app.thinking,
    "crowds": arena.crowds,
    "odds": odds.agreement,
    "campaigns": campaign.soak,
    "campaign-opening": campaign.opening,
    "doubles-damage": doubles_damage.agreement,
    "event-pairings": event.agreement,
    "event-speed": event.speed,
    "long-logs": partial(apart, scaling.logs),
    "many-saves": partial(apart, scaling.shelves),
    "large-packs": partial(apart, scaling.packs),
    "kills": partial(apart, kills.resuming),
    "monkey": partial(apart, monkey.soak),
    "memory": partial(apart, memory.hour),
}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks", description="Prints the table in docs/performance.md."
    )
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(BENCHMARKS)} (default: all)")
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark named {min(unknown)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Measure | Result | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARTABLE_HOME"] = home
        for name in names:
            for figure in BENCHMARKS[name]():
                print(figure, flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
