"""The bots with the ready-made armies, and their estimates against arithmetic."""

import numpy as np
import pytest

import wartable
from tests.doubles.table import RIFLE, position, unit
from tests.doubles.test_seams import hellblasters, scene
from wartable.bots.doubles.worth import Stakes
from wartable.bots.simulate import Series

SMALL = ["astartes-500", "drukhari-500", "necrons-500", "necrons-500"]


def test_a_volley_is_estimated_from_the_models_that_are_left():
    battle = position(unit("Ours", (30, 30), 6, RIFLE, dead=4), unit("foes", (30, 20), 9)).battle
    shots = Stakes(battle).might(*battle.units()).shots(np.array([10.0, 25.0]))
    assert shots.tolist() == pytest.approx([6 * 2 / 3 * 1 / 2 * 1 / 2, 0])


def test_a_round_is_played_the_same_way_twice_and_leaves_the_game_alone():
    game = wartable.new_game("doubles", 3, armies=SMALL, setup="full", rounds=1)
    bots = [wartable.bot(name, 1) for name in ("standard", "easy", "hard", "standard")]
    for turn in range(1000):
        if not (decision := game.decision):
            break
        before = game.state.copy()
        chosen = bots[decision.seat].choose(game)
        assert turn % 5 or bots[decision.seat].choose(game) == chosen
        assert game.state == before
        game.choose(chosen)
    assert game.over
    assert {each.kind for each in game.view().log} >= {"deployed", "moved", "control"}


@pytest.mark.parametrize("name", ["easy", "standard", "hard"])
def test_it_answers_a_scorekeeper_and_changes_no_cp_by_hand(name):
    game = wartable.new_game("doubles", 2, scorekeeper=True, real_cards=True)
    bot, answers = wartable.bot(name, 1), set()
    while game.decision:
        game.choose(chosen := bot.choose(game))
        answers.add(chosen.type)
    assert answers <= {"pick", "pass", "tally"}


def test_two_bots_each_take_a_whole_team_and_change_ends():
    series = Series("doubles", ["standard", "random"], None)
    assert [series.fixture(1, each).seating for each in (0, 1)] == [(0, 0, 1, 1), (1, 1, 0, 0)]


def test_four_bots_take_a_seat_each_and_three_are_refused():
    assert sorted(Series("doubles", ["random"] * 4, None).fixture(1, 0).seating) == [0, 1, 2, 3]
    with pytest.raises(ValueError, match="takes 2 or 4 bots, not 3"):
        Series("doubles", ["random"] * 3, None)


def test_a_teams_win_goes_to_its_bot():
    series = Series("doubles", ["random", "random"], None)
    fixture = series.fixture(1, 1)._replace(
        keywords={"scorekeeper": True, "primaries": ("battlefield-dominance", "sabotage")}
    )
    game = wartable.new_game("doubles", fixture.seed, **fixture.keywords)
    while decision := game.decision:
        game.choose(wartable.bot("random", fixture.seed + 1 + decision.seat).choose(game))
    assert game.result.winners
    assert set(series.play(fixture).winners) == {1 - game.result.winners[0] // 2}


def test_a_model_that_is_slain_but_not_yet_removed_is_given_its_last_shot():
    ours, spare = unit("Ours", (10, 30), 1, RIFLE), unit("Spare", (14, 30))
    table = scene(ours, spare, hellblasters("foes", (10, 20), count=2), phase="shooting")
    table.choose("foes", dice="3 4 1").choose("From the back", dice="3")
    assert (table.asked, table.left("foes")) == ((2, "aim"), 2)
    assert table.game.legal(wartable.bot("standard", 1).choose(table.game)).type == "attack"
