import pytest

from tests.fantasy.table import BOW, position, quest, unit
from wartable.engine.options import DONE
from wartable.fantasy.options import Charge, Formation
from wartable.practice.hints import explain, hints
from wartable.practice.review import review
from wartable.practice.review_costs import Grade

HOLD = quest("Hold", ("markers", 5))


def near_a_marker():
    units = unit("Guard", (30, 30), 3), unit("foes", (65, 5), 3)
    return position(*units, markers=[(31, 23)], quests=[HOLD], hands=(["Hold"], []), round=4)


def test_a_move_is_one_hint_with_its_place_and_the_quest_that_it_meets():
    best = hints(near_a_marker().game)[0]
    assert best.title.startswith("Move Guard, ") and "″ north" in best.title
    assert isinstance(best.then[0], Formation)
    assert "score 5, not 0" in best.reason
    assert best.marks[0].spots[0] == "Guard"


def test_a_shot_and_a_charge_give_their_odds():
    units = unit("Archers", (30, 30), 6, BOW), unit("foes", (30, 22), 6)
    # Six shots on 4+, blocked on 5+.
    assert "Expect 2.0 of foes slain" in hints(position(*units, phase="shooting").game)[0].reason
    charge = explain(position(*units, phase="charge").game, Charge("Archers", "foes"))
    assert "58% to roll the 7" in charge.reason


def test_the_review_finds_the_quest_that_was_left_on_the_table():
    table = near_a_marker().choose(DONE)
    table.game.concede(1)
    (mistake,) = review(table.game).mistakes
    assert (mistake.seat, mistake.grade) == (0, Grade.BLUNDER)
    assert mistake.played.words == "End the Move phase"
    assert "The bot prefers “" in mistake.played.reason
    assert mistake.better.words.startswith("Move Guard, ") and "″ north" in mistake.better.words


def test_luck_counts_each_roll_against_what_it_needed():
    table = position(unit("Archers", (30, 30), 4, BOW), unit("foes", (30, 22), 4), phase="shooting")
    table.choose("shoot foes", dice="6 5 4 1  6 6 5").choose("charge foes", dice="1 2")
    table.game.concede(1)
    ours, theirs = ({c.title: c[1:3] for c in each.counts} for each in review(table.game).luck)
    assert ours == {"Hits": (3, 2), "Charges": (0, pytest.approx(21 / 36))}
    assert theirs == {"Blocks": (3, 1)}
