"""Event pairings against a search of every possible round, and the time that a big field takes."""

import random
import time
from collections.abc import Iterator, Sequence

from benchmarks.figure import Figure
from wartable.event import entries, running
from wartable.event.record import MOST_ROUNDS, MOST_TEAMS, Event, Result, Team

Pairs = Sequence[tuple[int, int]]


class Referee:
    """Judges a round from the rules' wording. It shares no code with the pairing or the ranking."""

    def __init__(self, event: Event) -> None:
        """`event` is as it stood before the round."""
        self.teams = [each.id for each in event.teams if not each.dropped]
        self.paths = {each.id: ["absent"] * len(event.rounds) for each in event.teams}
        self.games = [set(table.teams) for each in event.rounds for table in each.tables]
        self.byes = [each.bye for each in event.rounds]
        for number, round_ in enumerate(event.rounds):
            if round_.bye:
                self.paths[round_.bye][number] = "won"
            for table in round_.tables:
                for side, team in enumerate(table.teams):
                    lead = table.result.vp[side] - table.result.vp[1 - side]
                    if table.result.conceded is not None:
                        lead = -1 if table.result.conceded == side else 1
                    self.paths[team][number] = "won" if lead > 0 else "lost" if lead else "drew"

    def record(self, team: int) -> tuple[int, int]:
        return self.paths[team].count("won"), self.paths[team].count("drew")

    def rematches(self, pairs: Pairs) -> tuple[int, int]:
        earlier = [self.games.count(set(each)) for each in pairs]
        return sum(map(bool, earlier)), sum(earlier)

    def faults(self, pairs: Pairs) -> tuple[object, ...]:
        """Lower is better."""
        records = sorted({self.record(team) for each in pairs for team in each}, reverse=True)
        spans = [sorted(records.index(self.record(team)) for team in each) for each in pairs]
        left_over = [sum(a <= level < b for a, b in spans) for level in range(len(records))]
        distance = sum((b - a) ** 2 for a, b in spans)
        agreeing = [
            -sum(self.paths[a][start:] == self.paths[b][start:] for a, b in pairs)
            for start in range(len(self.byes))
        ]
        return self.rematches(pairs), left_over, distance, agreeing

    def rounds_without(self, bye: int | None) -> list[Pairs]:
        return list(every_pairing([each for each in self.teams if each != bye]))

    def fair_byes(self) -> list[int | None]:
        if len(self.teams) % 2 == 0:
            return [None]
        claims = {
            team: (
                self.byes.count(team),
                min(map(self.rematches, self.rounds_without(team))),
                self.record(team),
            )
            for team in self.teams
        }
        return [team for team, claim in claims.items() if claim == min(claims.values())]

    def approves(self, pairs: Pairs, bye: int | None) -> bool:
        seated = sorted(team for each in pairs for team in each)
        return (
            bye in self.fair_byes()
            and seated == sorted(each for each in self.teams if each != bye)
            and self.faults(pairs) == min(map(self.faults, self.rounds_without(bye)))
        )


def every_pairing(teams: list[int]) -> Iterator[Pairs]:
    if not teams:
        yield []
    for other in teams[1:]:
        for rest in every_pairing([each for each in teams[1:] if each != other]):
            yield [(teams[0], other), *rest]


def field_of(size: int, seed: int) -> Event:
    teams = (Team(f"Team {number}") for number in range(1, size + 1))
    return entries.enter(Event("Trial", seed, length=MOST_ROUNDS), teams)


def played(event: Event, dice: random.Random, draws: float) -> Event:
    """With a result at every table of its latest round."""
    for table in range(1, len(event.rounds[-1].tables) + 1):
        ours = dice.randint(0, 100)
        vp = ours, ours if dice.random() < draws else dice.randint(0, 100)
        conceded = dice.choice((0, 1)) if dice.random() < 0.05 else None
        event = running.report(event, len(event.rounds), table, Result(vp, conceded))
    return event


def verdicts(size: int, seed: int) -> Iterator[bool]:
    """For each round of as long an event as is allowed, with drops and late entries."""
    dice, event = random.Random(seed), field_of(size, seed)
    draws = dice.choice((0, 0.1, 0.35))
    while not running.why_not_pair(event):
        referee, event = Referee(event), running.pair_next(event)
        latest = event.rounds[-1]
        yield referee.approves([each.teams for each in latest.tables], latest.bye)
        event = played(event, dice, draws)
        if dice.random() < 0.15:
            event = entries.drop(event, dice.choice(event.playing).id)
        if dice.random() < 0.15 and len(event.playing) < size:
            event = entries.enter(event, [Team(f"Latecomer {len(event.teams)}")])


def agreement() -> Iterator[Figure]:
    found = [each for size in range(2, 11) for seed in range(40) for each in verdicts(size, seed)]
    measure = "Rounds paired as well as by brute force, in 360 events of 2 to 10 teams"
    yield Figure(measure, f"{sum(found):,} of {len(found):,}", "all", all(found))


def speed() -> Iterator[Figure]:
    for size in (255, 256, MOST_TEAMS):
        dice, event, times = random.Random(size), field_of(size, size), []
        while not running.why_not_pair(event):
            start = time.perf_counter()
            event = running.pair_next(event)
            times.append(time.perf_counter() - start)
            event = played(event, dice, 0.05)
        measure = f"Pairing {size} teams, the slowest of {len(times)} rounds"
        bound = size < MOST_TEAMS
        yield Figure(
            measure, f"{max(times):.2f} s", "under 1 s" * bound, max(times) < 1 or not bound
        )
