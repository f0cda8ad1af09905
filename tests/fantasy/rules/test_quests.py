"""Quest cards, and the objective markers that they ask for."""

import pytest

from tests.fantasy.table import BLESSING, BOW, position, quest, unit
from wartable.fantasy.content import Condition
from wartable.fantasy.options import Pick
from wartable.fantasy.quest_tests import progress

DECK = [quest(f"Q{number}", ("slay", 1)) for number in range(27)]
"""None is met while nobody dies."""
EASY = [quest(f"E{points}", ("centre", points)) for points in (1, 2, 3)]
ARMIES = unit("Spears", (36, 24)), unit("foes", (5, 5))


def hands(table):
    return [len(each.hand) for each in table.state.players]


def scoring(hand, *more, units=ARMIES, **terms):
    terms = {"phase": "scoring", "quests": [*DECK, *EASY, *more]} | terms
    return position(*units, hands=(hand, terms.pop("theirs", ())), **terms)


def opening():
    return position(*ARMIES, phase="round", round=0, quests=DECK)


@pytest.mark.rule("fantasy.quest.draw", "fantasy.ruling.quest-draws")
def test_each_draws_three_from_a_deck_of_its_own_and_one_more_on_its_turn():
    table = opening()
    assert [each.hand for each in table.game.view(1).state.players] == [("Q0", "Q1", "Q2")] * 2
    assert hands(table.choose("Keep")) == [4, 3]
    assert hands(table.until(1, "order")) == [4, 4]
    assert hands(table.until(0, "order")) == [5, 4]


@pytest.mark.rule("fantasy.quest.draw", "fantasy.ruling.quest-draws")
def test_each_card_scored_or_discarded_is_replaced_even_above_three():
    table = scoring(["E1", "Q0", "Q1", "Q2", "Q3"], first=1).choose("Discard Q0")
    assert table.state.players[0].hand == ("Q1", "Q2", "Q3", "Q4", "Q5")


@pytest.mark.rule("fantasy.quest.score", "fantasy.ruling.quest-scoring")
def test_the_most_valuable_completed_card_must_be_scored_and_only_that():
    player = scoring(["E1", "E3", "E2"]).state.players[0]
    assert (player.points, player.hand) == (3, ("E1", "E2"))
    assert "E3" not in player.deck


@pytest.mark.rule("fantasy.quest.score", "fantasy.ruling.quest-scoring")
def test_a_card_is_worth_its_best_met_condition_and_the_owner_settles_equals():
    card = quest("Many", ("centre", 1), ("unbreached", 2), ("slay", 5))
    table = scoring(["E1", "E2", "Many"], card)
    assert table.labels == ["Score E2", "Score Many"] and table.decision.decline is None
    assert table.choose("Many").state.players[0].points == 2


@pytest.mark.rule("fantasy.quest.discard")
def test_one_other_card_may_be_discarded_for_good():
    table = scoring(["E1", "Q0", "Q1"])
    assert table.labels == ["Discard Q0", "Discard Q1", "Keep all"]
    player = table.choose("Discard Q0").state.players[0]
    assert table.asked == (0, "order") and "Q0" not in player.hand + player.deck
    assert table.until(0, "discard").refusal(Pick("Q0")) == "quest.discard"


@pytest.mark.rule("fantasy.quest.mulligan", "fantasy.ruling.mulligan")
def test_mulligans_draw_three_then_two_then_one_and_round_two_tops_up():
    table = opening()
    assert hands(table.choose("Redraw 3")) == [3, 3]
    assert hands(table.choose("Redraw 2")) == [2, 3]
    assert hands(table.choose("Redraw 1")) == [1 + 1, 3]
    assert len(table.state.players[0].deck) == 25
    table.until(1, "mulligan").until(1, "discard").choose("Keep all")
    assert table.asked == (0, "order") and hands(table) == [3 + 1, 4]


@pytest.mark.rule("fantasy.ruling.round-end-order")
def test_rallying_comes_before_scoring_and_scoring_before_discards():
    units = unit("Spears", (36, 24), routed=True), unit("foes", (30, 24), routed=True)
    terms = {"units": units, "theirs": ["E1", "Q0"], "phase": "rally", "first": 1}
    table = scoring(["E1", "Q0"], dice="1 1  1 1", **terms).choose("Discard", "Discard")
    steps = [(each.kind, each.seat) for each in table.game.view().log[:6]]
    assert steps == [(kind, seat) for kind in ("morale", "score", "discard") for seat in (1, 0)]


@pytest.mark.rule("fantasy.objective.control", "fantasy.ruling.routed-units")
@pytest.mark.parametrize(
    ("units", "holder"),
    [
        ([unit("Spears", (23.5, 24))], 0),
        ([unit("Spears", (23.6, 24))], 1),
        ([unit("Spears", (20, 24), routed=True)], 1),
        ([unit("Spears", (23, 24)), unit("foes", (17, 24))], None),
    ],
)
def test_a_marker_goes_to_the_only_side_within_three_inches_and_stays_held(units, holder):
    table = position(*units, phase="scoring", round=4, markers=[(20, 24)], control=(1,))
    assert table.state.control == (holder,)


@pytest.mark.parametrize(
    ("test", "detail", "count"),
    [
        *[("markers", "", 2), ("markers", "2", 1), ("markers", "3", 0), ("markers", "enemy", 1)],
        *[("marker-lead", "", 1), ("invaders", "", 2), ("invaders", "zone", 1)],
        *[("unbreached", "", 0), ("unbreached", "zone", 1), ("quarters", "", 3), ("centre", "", 0)],
    ],
)
def test_what_a_card_counts_on_the_table(test, detail, count):
    ours = unit("A", (10, 10)), unit("B", (60, 20)), unit("C", (10, 40))
    table = position(*ours, unit("foes", (60, 30)), markers=[(10, 10), (10, 40), (60, 30)])
    assert progress(table.battle, 0, Condition(test, 1, "", 1, detail)) == count


def test_deeds_count_by_kind_and_only_in_their_own_round():
    hero, king = unit("Hero", (10, 30), 1, BOW, BLESSING), unit("king", (10, 10), 1, "warlord")
    table = position(hero, king, unit("foes", (60, 5)), phase="magic")
    table.choose("cast", "shoot king", dice="3 3  4 1")

    def counts():
        asked = ("cast", ""), ("slay", "ranged"), ("slay", "melee"), ("destroy", "warlord")
        return [progress(table.battle, 0, Condition(test, 1, "", 1, how)) for test, how in asked]

    assert counts() == [1, 1, 0, 1]
    table.until(0, "order")
    assert counts() == [0, 0, 0, 0]
