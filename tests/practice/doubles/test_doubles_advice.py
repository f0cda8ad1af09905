import pytest

import wartable
from wartable.practice.drill_shelf import shipped_files
from wartable.practice.hints import explain, hints
from wartable.practice.lessons import Guide, first_game
from wartable.practice.review import review
from wartable.practice.review_luck import luck
from wartable.storage.positions import read_position


def two_targets():
    path = next(each for each in shipped_files("doubles") if "the-right-tool" in each.name)
    return read_position(path, False).begin(1)


def test_a_hint_aims_the_lances_at_the_walker_and_says_what_to_expect():
    best = hints(two_targets())[0]
    assert best.title == "Shoot Doomstalker with Ravager"
    assert "Doomstalker can expect to lose" in best.reason
    assert best.marks[0].spots == ("0:0", "3:1")


def test_every_sort_of_answer_in_a_turn_has_a_reason():
    game, bot = read_position(first_game("doubles"), False).begin(3), wartable.bot("standard", 3)
    kinds = set()
    while not game.over:
        kinds.add(game.decision.kind)
        for hint in (*hints(game, 1), explain(game, game.decision.options[-1])):
            assert hint.title
            assert hint.reason
        game.choose(bot.choose(game))
    assert {"order", "formation", "shoot", "use"} <= kinds


def test_the_review_faults_holding_fire_and_names_the_better_shot():
    game = two_targets()
    game.choose(next(each for each in game.decision.options if each.type == "done"))
    game.concede(0)
    (mistake,) = review(game).mistakes
    assert mistake.seat == 0
    assert "Doomstalker" in mistake.better.words


def test_luck_counts_the_first_throw_of_a_charge_that_was_re_rolled():
    path = first_game("doubles")
    guide = Guide(read_position(path, False), path)
    while not (game := guide.game).over:
        game.choose(guide.reply(game, 0) if game.decision.seat else guide.suggestion())
    counts = {each.title: each for each in luck(game)[0].counts}
    assert counts["Charges"][1:] == (0, pytest.approx(15 / 36), 1)
    assert counts["Hits"][1:] == (6 + 12, pytest.approx(22 * 4 / 6), 10 + 12)
    assert review(game).moments[-1].leads == (1, -1)
