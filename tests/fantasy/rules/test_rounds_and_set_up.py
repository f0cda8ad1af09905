"""Deployment, the order of play and the end of the game."""

import pytest

from tests.fantasy.table import BLESSING, BOW, Table, arrange, box, formation, position, quest, unit
from wartable.fantasy import RULESET
from wartable.fantasy.state import Place, Score


def mustered(dice="2 5", **terms):
    names = "Spears", "Swords", "wolves", "bats"
    units = (unit(each, (0, 0), 2, place=Place.WAITING) for each in names)
    return position(*units, phase="sides", round=0, dice=dice, **terms)


def turns(table):
    return [each.seat for each in table.events("turn")]


@pytest.mark.rule("fantasy.ruling.deployment")
def test_the_winner_picks_an_edge_and_places_first_and_then_they_alternate():
    table = mustered().choose("south")
    assert [each.edge for each in table.state.players] == ["north", "south"]
    for _ in range(4):
        table.choose(table.decision.options[0])
    assert [each.seat for each in table.events("deployed")] == [1, 0, 1, 0]
    assert table.asked == (1, "first-turn")


@pytest.mark.rule("fantasy.ruling.deployment")
def test_a_unit_deploys_in_coherency_and_wholly_within_twelve_inches():
    table = mustered(obstacles=[box(30, 40, 34, 44)]).choose("south")
    assert table.refusal(formation("wolves", (10, 36.4), (11, 36.5))) == "ruling.deployment"
    assert table.refusal(formation("wolves", (10, 40), (12.1, 40))) == "coherency.keep"
    assert table.refusal(formation("wolves", (30, 40), (29, 40))) == "ruling.terrain"
    assert table.refusal(formation("Spears", (10, 40), (11, 40))) == "ruling.deployment"
    table.choose(formation("wolves", (10, 36.5), (12, 36.5)))
    assert table.places("wolves") == [(10, 36.5), (12, 36.5)]


@pytest.mark.rule("fantasy.game.first-turn", "fantasy.game.length")
@pytest.mark.parametrize(("choice", "order"), [("first", [1, 0]), ("second", [0, 1])])
def test_the_winners_choice_of_turn_holds_for_all_four_rounds(choice, order):
    table = mustered().choose("south", "for me", "for me", f"Go {choice}")
    while not table.game.over:
        table.choose("End the Move phase")
    assert turns(table) == order * 4
    assert table.state.round == 4


@pytest.mark.rule("fantasy.game.phases")
def test_a_turn_has_six_phases_and_the_last_is_the_opponents():
    hero = unit("Hero", (10, 30), 1, BOW, BLESSING, shaken=True)
    fight = unit("Guard", (40, 30)), unit("foes", (40, 29), fought=True)
    table = position(hero, unit("wolf", (10, 22), shaken=True), *fight)
    for kind, answer in zip(("order", "magic", "shoot", "charge"), ["End"] * 4, strict=True):
        assert table.asked == (0, kind)
        table.choose(answer)
    assert table.asked == (0, "fight")
    table.choose("Hold back", dice="3 4")
    assert [each.data["unit"] for each in table.events("morale")] == ["wolf"]
    assert table.asked == (1, "order")


@pytest.mark.rule("fantasy.game.length", "fantasy.ruling.victory")
@pytest.mark.parametrize(("points", "winners"), [((3, 2), (0,)), ((2, 3), (1,)), ((2, 2), ())])
def test_victory_points_alone_decide_even_for_an_army_that_is_gone(points, winners):
    state, content = arrange(unit("Spears", (10, 30)), round=3, quests=[quest("Q", ("slay", 1))])
    for player, total in zip(state.players, points, strict=True):
        player.scores, player.deck = (Score(total, "Q", "", 1),), ()
    table = Table(state, content).choose("End the Move phase")
    assert table.state.round == 4 and not table.game.over
    assert table.choose("End the Move phase").game.result.winners == winners


@pytest.mark.rule("fantasy.ruling.profiles")
def test_a_battle_is_fought_with_whatever_profiles_its_content_gives():
    _, content = arrange(unit("Spears", (0, 0), 7, speed=4), unit("ogres", (0, 0), 3, base=2.0))
    table = Table(*RULESET.start(content), dice="6 1").choose("Go first", "Spears: move")
    assert (table.left("0:0"), table.left("1:0")) == (7, 3)
    assert table.decision.about["allowance"] == 4
