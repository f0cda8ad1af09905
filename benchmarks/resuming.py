"""Plays a series of games, keeping each in a file so that a run can be stopped and resumed."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

Fixture = TypeVar("Fixture")
Line = TypeVar("Line")


def resume(
    fixtures: Iterable[Fixture],
    path: Path,
    play: Callable[[Fixture], Line],
    line_of: Callable[..., Line],
) -> list[Line]:
    """A line is a fixture and then its results, which `line_of` is given as JSON values.

    One that a kill has torn is left out, so its game is played again.
    """
    known: dict[str, list[Any]] = {}
    for text in path.read_text().splitlines() if path.exists() else ():
        try:
            first, *rest = json.loads(text)
        except ValueError:
            continue
        known[json.dumps(first)] = rest
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = []
    with path.open("a") as file:
        for each in fixtures:
            if (stored := known.get(json.dumps(each))) is not None:
                lines.append(line_of(each, *stored))
            else:
                lines.append(play(each))
                print(f"\n{json.dumps(lines[-1])}", end="", file=file, flush=True)
    return lines
