"""Underhive's rules core and bots."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import wartable
from benchmarks.bots import match, score
from benchmarks.figure import Figure
from wartable.engine.chance import Stream
from wartable.geometry.plane import EPSILON, gap
from wartable.storage.underhive import load_content
from wartable.underhive.lists import random_gang

LONGEST_GAME = 20_000


def self_play(games: int = 30) -> Iterator[Figure]:
    """Counts only decisions with two or more options, but times everything, set-up included."""
    wartable.new_game("underhive", seed=0)
    decisions, start = 0, time.process_time()
    for seed in range(games):
        chooser, game = random.Random(seed), wartable.new_game("underhive", seed=seed)
        assert [len(game.battle.on_table(seat)) for seat in (0, 1)] == [10, 10]
        while decision := game.decision:
            decisions += len(decision.options) > 1
            game.choose(chooser.choice(decision.options))
    rate = decisions / (time.process_time() - start)
    name = "Random self-play, ten a side, decisions a CPU-second"
    yield Figure(name, f"{rate:,.0f} ({decisions // games} a game)", "500", rate >= 500)


def soak(games: int = 300) -> Iterator[Figure]:
    failures = []
    for seed in range(games):
        try:
            _soak(seed)
        except Exception as error:
            failures.append(f"seed {seed}: {error!r}")
    clean = "no error, stall, overlap or base in a wall"
    name = f"{games} random games, all scenarios, random gangs"
    yield Figure(name, "; ".join(failures[:5]) or clean, "none of them", not failures)


def _soak(seed: int) -> None:
    content, chooser, stream = load_content(False), random.Random(seed), Stream(seed)
    scenario = [*content.scenarios.values()][seed % len(content.scenarios)]
    maps = [
        each.id
        for each in content.maps.values()
        if each.board == scenario.board and len(each.terrain.tiles) in scenario.tiles
    ]
    houses, whole_armoury = chooser.choices([*content.houses], k=2), chooser.random() < 0.5
    game = wartable.new_game(
        "underhive",
        seed=seed,
        bluff_safe=chooser.random() < 0.25,
        gangs=[random_gang(content, house, stream, whole_armoury) for house in houses],
        scenario=scenario.id,
        battlefield=chooser.choice(["random", "random", "book", chooser.choice(maps)]),
        setup=chooser.choice(("automatic", "full")),
    )
    for _ in range(LONGEST_GAME):
        if not game.decision:
            break
        game.choose(chooser.choice(game.decision.options))
        _check_bases(game.battle)
    assert game.over, "it stalls"
    for chapter in game.chapters[::10]:
        game.ruleset.check(chapter.checkpoint, game.content)


def _check_bases(battle) -> None:
    bases = {each.name: battle.base(each) for each in battle.on_table()}
    for name, base in bases.items():
        assert battle.field.walls.fits(base), f"{name} is in a wall"
    for one, other in combinations(bases, 2):
        assert gap(bases[one], bases[other]) >= -EPSILON, f"{one} overlaps {other}"


def strength(games: int = 100, jobs: int = 2) -> Iterator[Figure]:
    tally = match("underhive", "standard", "random", games, jobs)
    enough = tally.wins[0] >= 0.9 * games
    yield Figure(f"`standard` against `random`, {games} games", score(tally), "wins 90%", enough)
    tally = match("underhive", "standard", "easy", games // 2, jobs)
    yield Figure(f"`standard` against `easy`, {tally.games} games", score(tally))
    seconds = [each for seed in range(12) for each in _thinking(seed)]
    value = f"{statistics.mean(seconds):.2f} s on average, {max(seconds):.2f} s at most"
    yield Figure("`standard`'s thinking, an activation", value, "under 1 s", max(seconds) < 1)


def _thinking(seed: int) -> list[float]:
    """For each activation of a game, the time of all its side's decisions, from picking it on."""
    scenarios = [*load_content(False).scenarios]
    game = wartable.new_game("underhive", seed=seed, scenario=scenarios[seed % len(scenarios)])
    bot, seconds = wartable.bot("standard", seed), defaultdict(float)
    while decision := game.decision:
        start, state = time.process_time(), game.state
        answer = bot.choose(game)
        taken = time.process_time() - start
        if state.phase in ("turn", "activation") and decision.seat == state.turn:
            begun = sum(event.kind == "activate" for event in game.view().log)
            seconds[begun - (state.activation is not None)] += taken
        game.choose(answer)
    return [*seconds.values()]
