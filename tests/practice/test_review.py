from dataclasses import replace
from math import sqrt
from random import Random
from types import SimpleNamespace

import pytest

import wartable
from tests.practice.review_games import played
from tests.underhive import table as hive
from tests.underworlds.table import position
from wartable.engine.options import DONE, PASS
from wartable.engine.ruleset import Side
from wartable.practice.review import retry, review
from wartable.practice.review_costs import Grade, mistake, moves
from wartable.practice.review_graph import leads_of, teams
from wartable.practice.review_luck import luck, picked_rolls
from wartable.practice.review_terms import Standing

RULESETS = ("underworlds", "underhive", "fantasy")


def duel():
    ash, slag = hive.fighter("Ash", (8, 6), "lasgun"), hive.fighter("slag", (14, 6), facing=180)
    return hive.position(ash, slag)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_bots_own_play_loses_nothing_and_the_graph_ends_at_the_result(ruleset):
    found = review(played(ruleset, "standard", 6))
    assert (found.mistakes, found.skipped, found.progress) == ((), 0, 1)
    assert found.moments[-1].leads == (1, -1)
    assert all(abs(e.leads[0]) < 1 and e.leads[0] == -e.leads[1] for e in found.moments[:-1])


@pytest.mark.parametrize(
    ("ruleset", "sides"),
    [
        ("arena", {"fighters": ["severin", "garrek", "blue-horror"] * 2}),
        ("underworlds", {"warbands": ["steelhearts-champions"] * 3}),
    ],
)
def test_with_more_sides_each_has_a_line_and_one_that_leaves_falls_behind(ruleset, sides):
    game, bot = wartable.new_game(ruleset, 1, own_content=False, **sides), wartable.bot("random", 1)
    seats = len(game.sides)
    for seat in range(1, seats):
        for _ in range(3):
            game.choose(bot.choose(game))
        game.concede(seat)
    found = review(game)
    assert (found.skipped, len(found.luck)) == (0, seats)
    assert found.moments[-1].leads == (1, *[-1] * (seats - 1))
    assert found.moments[-2].leads[1] == min(found.moments[-2].leads) < -0.8
    assert all(each.played.reason and each.better.reason for each in found.mistakes)


def test_a_review_is_the_same_from_a_file_and_when_carried_on(tmp_path):
    game, reports = played("underworlds", "random", 16), []
    whole = review(game, report=reports.append)
    assert whole.mistakes
    assert reports[0].drawn
    assert not reports[0].judged
    wartable.save(game, tmp_path / "game.wartable")
    assert review(wartable.load(tmp_path / "game.wartable"), reports[-4]) == whole


def test_passing_up_a_kill_is_the_costliest_decision():
    table = position("A b . . . . c")
    game = table.game
    game.choose(PASS)
    game.concede(1)
    worst = review(game).mistakes[0]
    assert (worst.seat, worst.played.words) == (0, "Pass this activation")
    assert worst.better.marks[-1].strikes
    assert "%" in worst.better.reason


def test_walking_away_from_an_attack_to_a_point_of_ones_own_is_one_costly_move():
    table = duel()
    table.activate("Ash")
    chapter = len(table.game.chapters) - 1
    table.move("Ash", (5.3, 6.7), facing=180)
    table.choose(DONE)
    (move,) = moves(table.game, chapter)
    assert move.loss > 0.08
    told = mistake(move)
    assert told.played.words == "Move Ash 2.8″ west. End Ash’s activation"
    assert told.better.marks[-1].strikes
    assert "slag" in told.better.words


def test_an_arrow_starts_where_its_fighter_has_got_to():
    table = duel()
    table.activate("Ash")
    chapter = len(table.game.chapters) - 1
    table.move("Ash", (7, 6))
    table.move("Ash", (5, 6))
    (move,) = moves(table.game, chapter)
    first, second = mistake(move).played.marks
    assert first.spots[-1] == second.spots[0] == (7, 6)


def test_a_planted_blunder_comes_out_on_top_of_other_moves():
    """Ash has a shot in the open, and turns her back. The others have only some ground to gain."""
    table = hive.position(
        hive.fighter("Ash", (8, 6), "grenade-launcher", "lasgun"),
        hive.fighter("Bay", (3, 3)),
        hive.fighter("Cob", (3, 9)),
        hive.fighter("Dill", (2, 6)),
        hive.fighter("slag", (14, 6), "autogun", facing=180),
    )
    game = table.game
    for name, place in (("Bay", (4.5, 3)), ("Ash", (7, 6)), ("Cob", (4.5, 9))):
        while (game.decision.seat, game.decision.kind) != (0, "activate"):
            game.choose(DONE if game.decision.kind == "action" else game.decision.options[0])
        table.activate(name)
        table.move(name, place, facing=180 * (name == "Ash"))
        table.choose(DONE)
    game.concede(1)
    found = review(game)
    worst = next(each for each in found.mistakes if each.seat == 0)
    assert len([grade for seat, grade in found.grades if seat == 0]) == 3
    assert worst.played.words.startswith("Move Ash")
    assert worst.better.marks[-1].strikes


@pytest.mark.parametrize(("ruleset", "decisions"), [("underworlds", 25), ("underhive", 18)])
def test_a_random_bots_game_has_clear_mistakes(ruleset, decisions):
    found = review(played(ruleset, "random", decisions))
    worst = found.mistakes[0]
    assert worst.grade in (Grade.MISTAKE, Grade.BLUNDER)
    assert (worst.played.words, worst.played.marks) != (worst.better.words, worst.better.marks)
    assert all(each.played.reason and each.better.reason for each in found.mistakes)


def shot_with(seed=1, **terms):
    table = duel()
    start = table.game.chapters[0].checkpoint
    game = table.game.begin(table.game.ruleset, table.game.content, start, seed, **terms)
    while game.decision.kind != "action":
        game.choose(game.decision.options[0])
    game.choose(table.shot("Ash", "slag"))
    return game


def test_underhive_luck_does_not_depend_on_the_wording():
    """A lasgun at short range hits on 3+."""
    game = shot_with()
    reworded = [
        each._replace(events=tuple(replace(e, title="", note="") for e in each.events))
        for each in game.chapters
    ]
    twin = SimpleNamespace(chapters=reworded, ruleset=game.ruleset, sides=game.sides)
    assert luck(twin)[0].counts == luck(game)[0].counts
    assert luck(twin)[0].counts[0].expected == pytest.approx(4 / 6)


def test_a_picked_roll_is_no_luck_but_one_left_to_chance_is():
    game = shot_with(picks_dice=True)
    game.choose({"type": "roll", "faces": [6]})
    while game.decision.kind == "roll":
        game.choose(game.decision.options[0])
    assert picked_rolls(game) == 1
    assert [each.title for each in luck(game)[0].counts][:1] == ["Wounds"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_picked_rolls_are_neither_decisions_nor_luck_and_a_retry_still_asks(ruleset):
    game = wartable.new_game(ruleset, 1, own_content=False, pick_dice=True)
    bot, dice, decisions = wartable.bot("standard", 1), Random(1), 0
    while decisions < 6:
        rolling = game.decision.kind == "roll"
        game.choose(dice.choice(game.decision.options[1:]) if rolling else bot.choose(game))
        decisions += not rolling
    game.concede(1)
    assert picked_rolls(game)
    found = review(game)
    assert (found.mistakes, found.skipped) == ((), 0)
    assert 0 < len(found.grades) <= decisions
    assert not any(each.counts for each in found.luck)
    again = retry(game, found.moments[1].chapter, 0, seed=99)
    assert again.picks_dice
    again.choose(again.decision.options[0])


def test_a_chapter_that_no_longer_reruns_is_skipped_and_counted():
    game = played("underworlds", "random", 8)
    chapters = list(game.chapters)
    number = next(n for n, e in enumerate(chapters) if e.tail and e.tail[0].kind == "activation")
    first, *rest = chapters[number].tail
    gone = first._replace(answer={"type": "act", "fighter": "nobody", "action": "move"})
    chapters[number] = chapters[number]._replace(tail=(gone, *rest))
    assert review(game.resume(game.ruleset, game.content, chapters, game.seed)).skipped == 1


def test_luck_averages_nothing_over_random_games():
    sides = [luck(played("underworlds", "random", seed=seed))[0] for seed in range(8)]
    variance = sum(each.variance for each in sides)
    assert variance > 2
    assert abs(sum(each.gain for each in sides)) < 3 * sqrt(variance)


def test_underhive_luck_averages_nothing_over_seeded_shots():
    gain = variance = 0
    for seed in range(40):
        sides = luck(shot_with(seed))
        gain += sum(each.gain for each in sides)
        variance += sum(each.variance for each in sides)
    assert variance > 8
    assert abs(gain) < 3 * sqrt(variance)


def test_a_team_is_measured_against_its_strongest_rival():
    groups = teams([Side("", team, 0) for team in (0, 1, 0, 2)])
    assert groups == [(0, 2), (1,), (3,)]
    first, second, third = leads_of(Standing([4, 2, 2, 0], 1), groups)
    assert first == -second > 0 > second > third


def test_a_retry_is_a_separate_game_with_its_own_dice():
    game = played("underworlds", "random", 25)
    record = game.chapters
    again = retry(game, len(record) - 1, 0, seed=99)
    assert not again.over
    assert (again.seed, game.seed, game.chapters) == (99, 1, record)
