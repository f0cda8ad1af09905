"""Feeds damaged files to every reader. Each must be refused clearly and quickly, or be usable."""

import argparse
import os
import shutil
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.fuzz_damage import damaged
from benchmarks.fuzz_subjects import Subject, subjects
from wartable.errors import BadFile
from wartable.storage import folders

SLOW = 4.0
"""The CPU seconds after which reading a file, or using it, counts as a fault."""
LONGEST_REFUSAL = 2000

_moments = count(1_000_000_000)


class Outcome(NamedTuple):
    verdict: str
    """`refused`, `accepted` or `fault`."""
    damage: str
    detail: str = ""


class TooSlow(BaseException):
    """No reader may catch it."""


def put(path: Path, raw: bytes) -> Path:
    """Write a file so that no cache can take it for the one before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(raw)
    os.utime(path, (moment := next(_moments), moment))
    return path


def case(subject: Subject, number: int, seconds: float = 0) -> Outcome:
    """The same number gives the same file. It is written to the player's folder, and left there."""
    rng, path = Random(f"{subject.name} {number}"), folders.home() / subject.place
    raw, damage = damaged(subject.sample(rng), path.suffix, rng)
    put(path, raw)
    try:
        try:
            with _within(seconds):
                value = subject.read(path)
        except BadFile as refusal:
            assert 0 < len(refusal.cause + refusal.place) < LONGEST_REFUSAL, "an unreadable refusal"
            return Outcome("refused", damage, str(refusal))
        with _within(seconds):
            subject.use(value, path, rng)
    except (Exception, TooSlow) as error:
        ours = [e for e in traceback.extract_tb(error.__traceback__) if "wartable" in e.filename]
        places = ", ".join(f"{Path(each.filename).name}:{each.lineno}" for each in ours[:-4:-1])
        return Outcome("fault", damage, f"{type(error).__name__}: {str(error)[-160:]} at {places}")
    return Outcome("accepted", damage)


@contextmanager
def _within(seconds: float) -> Iterator[None]:
    def interrupt(*_: object) -> None:
        raise TooSlow

    if not seconds or not hasattr(signal, "SIGPROF"):
        yield
        return
    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fuzz", description=__doc__)
    parser.add_argument("kinds", nargs="*", help="parts of their names, such as save or fantasy")
    parser.add_argument("--seconds", type=float, default=15, help="of CPU for each kind of file")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--cases", type=int, default=5000, help="the most for each kind")
    parser.add_argument("--keep", type=Path, help="a folder for the files that show a fault")
    given = parser.parse_args()
    chosen = [e for e in subjects().values() if any(k in e.name for k in given.kinds or [""])]
    if not chosen:
        parser.error(f"the kinds are {', '.join(subjects())}")
    total: Counter[str] = Counter()
    for subject in chosen:
        tally: Counter[str] = Counter()
        end = time.process_time() + given.seconds
        for number in range(given.first, given.first + given.cases):
            with TemporaryDirectory() as home:
                os.environ["WARTABLE_HOME"] = home
                outcome = case(subject, number, SLOW)
                tally[outcome.verdict] += 1
                if outcome.verdict == "fault":
                    print(f"  {subject.name} {number}: {outcome.damage!a}\n    {outcome.detail!a}")
                    if given.keep:
                        kept = given.keep / f"{subject.name}-{number}"
                        shutil.copytree(home, kept, dirs_exist_ok=True)
            if time.process_time() > end:
                break
        print(f"{subject.name}: {_summary(tally)}", flush=True)
        total += tally
    print(f"In all: {_summary(total)}, in {time.process_time():.0f} CPU seconds")
    return bool(total["fault"])


def _summary(tally: Counter[str]) -> str:
    kinds = f"{tally['refused']:,} refused, {tally['accepted']:,} accepted, {tally['fault']} faults"
    return f"{tally.total():,} cases ({kinds})"


if __name__ == "__main__":
    sys.exit(main())
