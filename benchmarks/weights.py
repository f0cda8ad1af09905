"""Fits the hard bot's Underworlds weights to games of the standard bot against itself.

    python -m benchmarks.weights 700

It prints them for `wartable/bots/underworlds/weights.py`. The method is least-squares temporal
difference learning: each position's value should be the next one's, plus the glory gained between.

    python -m benchmarks.weights playouts

fits those of `wartable/bots/underworlds/playouts/weights.py` to the playouts' own games instead.
"""

import sys
from collections.abc import Iterator, Mapping

import numpy as np

import wartable
from wartable.bots.underworlds.measures import Surveyor
from wartable.bots.underworlds.playouts import Array, course, outlook
from wartable.bots.underworlds.playouts.habits import PATIENT
from wartable.bots.underworlds.playouts.setting import Setting, Start
from wartable.bots.underworlds.playouts.tables import Tables
from wartable.bots.underworlds.weights import WEIGHTS
from wartable.engine.chance import Stream
from wartable.underworlds import power
from wartable.underworlds.state import InPlay, Lasts, Phase

TRACE, RIDGE = 0.8, 2e-4
LANES, LUCK, BETWEEN = 1000, 1.3, 0.4
OTHER_PAIRS = (
    ("steelhearts-champions", "garreks-reavers"),
    ("garreks-reavers", "myaris-purifiers"),
    ("dread-pageant", "steelhearts-champions"),
)
"""One set-up in eight has one of these, and the rest the Core Set's warbands."""


def stories(seed: int) -> Iterator[tuple[list[Mapping[str, float]], list[int]]]:
    """For each seat: the measures of each position, and its lead then and at the end."""
    game = wartable.new_game("underworlds", seed, own_content=False)
    bot = wartable.bot("standard", seed)
    while not game.over:
        game.choose(bot.choose(game))
    states = [each.checkpoint for each in game.chapters]
    states = [each for each in states if each.phase in (Phase.ACTIVATION, Phase.POWER_STEP)]
    for seat in (0, 1):
        measures: list[Mapping[str, float]] = []
        for state in states:
            battle = game.content.battle(state.copy(), [])
            surveyor = Surveyor(battle, seat)
            measures.append(surveyor.measures(battle, activating=state.phase is Phase.ACTIVATION))
        glories = [each.players for each in (*states, game.state)]
        yield measures, [each[seat].glory - each[1 - seat].glory for each in glories]


def fit(games: int) -> dict[str, float]:
    names = list(WEIGHTS)
    left, right, count = np.zeros((len(names), len(names))), np.zeros(len(names)), 0
    for measures, leads in (story for seed in range(games) for story in stories(seed)):
        rows = np.array([[each.get(name, 0.0) for name in names] for each in measures])
        traces = rows.copy()
        for index in range(1, len(traces)):
            traces[index] += TRACE * traces[index - 1]
        left += traces.T @ (rows - np.vstack([rows[1:], np.zeros(len(names))]))
        right += traces.T @ np.diff(leads)
        count += len(rows)
    weights = np.linalg.solve(left / count + RIDGE * np.eye(len(names)), right / count)
    return dict(zip(names, weights.tolist(), strict=True))


def round_starts(seed: int) -> Iterator[tuple[dict[str, Array], Array]]:
    """For the second round and the third: the playouts' measures, and the lead gained after."""
    warbands = OTHER_PAIRS[seed // 8 % len(OTHER_PAIRS)] if seed % 8 == 7 else None
    game = wartable.new_game("underworlds", seed, own_content=False, warbands=warbands)
    stream = Stream(seed)
    for player, side in zip(game.state.players, (0, 1), strict=True):
        upgrades = [game.content.cards[each] for each in player.power_deck]
        for card in stream.sample([each for each in upgrades if not each.gambit], stream.below(4)):
            bearer = stream.sample(power.eligible(game.battle, side, card), 1)[0]
            game.state.in_play += (InPlay(card.id, side, Lasts.UPGRADE, bearer.id),)
    game.battle.abilities_changed()
    setting = Setting(game.battle, seed % 2, [Start(game.battle, game.state.active)])
    tables, marks = Tables(setting, [0], LANES, seed), []
    habits = [PATIENT._replace(whim=1)] * 2  # For a wider range of positions.
    while course.play_round(tables, habits):
        habits = [PATIENT] * 2
        marks.append((outlook.differences(tables), course.lead(tables) - LUCK * tables.luck))
    end = course.lead(tables) - LUCK * tables.luck
    return ((measures, end - lead) for measures, lead in marks)


def fit_playouts(set_ups: int = 120) -> dict[str, tuple[float, ...]]:
    rounds = list(zip(*map(round_starts, range(set_ups)), strict=True))
    names = sorted({name for each in rounds for measures, _ in each for name in measures})
    columns = []
    for samples in rounds:
        left, right = np.zeros((len(names), len(names))), np.zeros(len(names))
        for measures, gains in samples:
            rows = np.array([measures.get(name, np.zeros(LANES)) for name in names], float)
            # Set-ups differ in ways that no measure catches, so their means count for less.
            rows -= (1 - BETWEEN) * rows.mean(1, keepdims=True)
            left += rows @ rows.T / (set_ups * LANES)
            right += rows @ (gains - (1 - BETWEEN) * gains.mean()) / (set_ups * LANES)
        columns.append(np.linalg.solve(left + 10 * RIDGE * np.eye(len(names)), right).round(2))
    return dict(zip(names, map(tuple, np.array(columns).T.tolist()), strict=True))


if __name__ == "__main__":
    if sys.argv[1:] == ["playouts"]:
        for name, weights in fit_playouts().items():
            print(f'    "{name}": {weights},')
    else:
        for name, weight in fit(int(sys.argv[1]) if sys.argv[1:] else 700).items():
            print(f'    "{name}": {weight:.2f},')
