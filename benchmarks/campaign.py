"""Whole campaigns between bots, and the time that a long one takes to open.

`python -m benchmarks.campaign 0-19` keeps each campaign in a folder as it goes, so it can be
stopped and run again to go on.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
import traceback
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from benchmarks.figure import Figure
from benchmarks.invented import invented_report
from wartable.bots.campaign import autopilot
from wartable.campaign import audit
from wartable.campaign.arbitration.opening import Entrant, begin
from wartable.campaign.books import Meeting, Task
from wartable.campaign.driver import Campaign
from wartable.campaign.report import Report
from wartable.practice.bot_battles import fight
from wartable.storage import folders
from wartable.storage.campaign.files import CampaignFile
from wartable.storage.campaign.lists import load_lists
from wartable.storage.campaign.reader import read

GANGS, WARS, LONG = 4, 2, 200
_OPEN = """
import sys, time
start = time.perf_counter()
from wartable.storage.campaign.files import CampaignFile
imported = time.perf_counter()
CampaignFile.open(sys.argv[1]).close()
print(imported - start, time.perf_counter() - imported)
"""


class Run(NamedTuple):
    seed: int
    battles: int
    seconds: float
    """Of CPU time, in this sitting."""
    ratings: tuple[int, ...]
    fault: str = ""

    def __str__(self) -> str:
        outcome = self.fault or f"Ratings {', '.join(map(str, self.ratings))}"
        return f"seed {self.seed}: {self.battles} battles, {self.seconds:.0f} s. {outcome}"


def soak(seeds: Iterable[int] = range(20), jobs: int = 2, bot: str = "easy") -> Iterator[Figure]:
    runs = []
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for run in pool.map(partial(play, bot=bot), seeds):
            print(run, file=sys.stderr, flush=True)
            runs.append(run)
    failures = [f"seed {each.seed}: {each.fault}" for each in runs if each.fault]
    battles = sum(each.battles for each in runs)
    name = f"{len(runs)} campaigns of four `{bot}` gangs and two Turf Wars, {battles} battles"
    clean = "no error; every item in one place; every Stash and Rating equal to a recount"
    yield Figure(name, "; ".join(failures[:5]) or clean, "the same", not failures)
    ratings = [rating for each in runs for rating in each.ratings]
    spread = f"median {statistics.median(ratings):,.0f}, {min(ratings):,} to {max(ratings):,}"
    yield Figure("Their gangs' Ratings at the end", spread)


def play(seed: int, bot: str = "easy") -> Run:
    """One campaign, from wherever its folder has got to."""
    start, fault = time.process_time(), ""
    with _kept(f"Seed {seed} {bot}", seed, GANGS, 4, bot) as file:
        campaign = file.campaign
        try:
            _check(file)
            for _ in autopilot.run(campaign, WARS, partial(_fought, file)):
                file.write()
                _check(file)
        except Exception as error:
            traceback.print_exc()
            fault = repr(error)[:300]
    ratings = tuple(each.rating for each in campaign.books.gangs if each.active)
    return Run(seed, _battles(campaign), time.process_time() - start, ratings, fault)


def _kept(name: str, seed: int, gangs: int, cycles: int, bot: str) -> CampaignFile:
    if (folder := folders.campaigns() / name).exists():
        return CampaignFile.open(folder)
    lists = load_lists(own=False)
    houses = [*lists.houses]
    entrants = [Entrant(houses[(seed + each) % len(houses)], bot=bot) for each in range(gangs)]
    return CampaignFile.create(begin(lists, seed, name, entrants, cycles=cycles))


def _fought(file: CampaignFile, campaign: Campaign, meeting: Meeting) -> Report:
    terms = campaign.lists, campaign.books, meeting.id, campaign.seed
    return fight(*terms, file.battle_path(meeting.id), strict=True)


def _check(file: CampaignFile) -> None:
    """Between sequences, audit the books, and see that the file opens to the same ones."""
    campaign = file.campaign
    if campaign.decision.kind == Task.HUB:
        faults = audit.faults(campaign.lists, campaign.books, campaign.ledger)
        assert not faults, " ".join(faults)
        again = read(file.path).campaign
        assert not again.diverged, "the file opens at another point"
        assert again.books == campaign.books, "the file opens to other books"


def _battles(campaign: Campaign) -> int:
    return sum(each.report is not None for each in campaign.books.meetings)


def opening() -> Iterator[Figure]:
    """Eight gangs, with invented results and a line of the file for every answer."""
    with _kept(f"{LONG} battles", 0, 8, 6, "easy") as file:
        campaign = file.campaign
        answers = autopilot.run(campaign, LONG, invented_report)
        while _battles(campaign) < LONG or campaign.decision.kind != Task.HUB:
            next(answers)
            file.write()
        _check(file)
    command = [sys.executable, "-c", _OPEN, str(file.path)]
    trials = [map(float, subprocess.check_output(command).split()) for _ in range(5)]
    importing, seconds = map(statistics.median, zip(*trials, strict=True))
    size = f"{len(campaign.ledger):,} entries, {file.path.stat().st_size / 1e6:.1f} MB"
    name = f"Opening a campaign of {LONG} battles ({size}), in a new process"
    value = f"{seconds:.2f} s, after {importing:.2f} s to import the rules"
    yield Figure(name, value, "under 1 s", importing + seconds < 1)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.campaign", description=__doc__)
    parser.add_argument("seeds", type=_seeds, help="such as 7, or 0-19")
    parser.add_argument("--folder", type=Path, default=Path("build/campaigns"))
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--bot", choices=("random", "easy", "standard"), default="easy")
    given = parser.parse_args()
    os.environ["WARTABLE_HOME"] = str(given.folder.resolve())
    figures = list(soak(given.seeds, given.jobs, given.bot))
    print(*figures, sep="\n")
    return not all(each.met for each in figures)


def _seeds(text: str) -> range:
    first, _, last = text.partition("-")
    if not (seeds := range(int(first), int(last or first) + 1)):
        raise ValueError(text)
    return seeds


if __name__ == "__main__":
    sys.exit(main())
