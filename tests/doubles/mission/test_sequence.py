"""The steps from the mission to the victor."""

from itertools import groupby

import pytest

import wartable
from tests.doubles.table import position, unit

rule = pytest.mark.rule
UNITS = unit("A", (10, 40)), unit("b", (10, 4))


@rule("doubles.sequence.attacker", "doubles.core.roll-off")
@pytest.mark.parametrize(("role", "attacker"), [("Attacker", 1), ("Defender", 0)])
def test_the_winner_of_the_roll_off_chooses_the_roles(role, attacker):
    table = position(*UNITS, phase="mission", round=0, dice="4 4  2 3")
    assert table.asked == (2, "role")
    assert table.choose(role).state.attacker == attacker


@rule("doubles.sequence.first-turn")
@pytest.mark.parametrize(("dice", "seat"), [("6 1", 0), ("1 6", 2)])
def test_the_winner_of_the_second_roll_off_must_go_first(dice, seat):
    table = position(*UNITS, phase="first-turn", round=0, dice=dice)
    assert (table.state.round, table.state.phase, table.decision.seat) == (1, "movement", seat)


@rule("doubles.sequence.five-rounds")
def test_ten_turns_are_played_even_by_a_team_with_no_models():
    table = position(UNITS[0], phase="turn", round=0)
    while not table.game.over:
        table.choose(next(each for each in table.decision.options if each.type == "done"))
    assert [each.seat for each in table.events("turn")] == [0, 2] * 5


@rule("doubles.sequence.layout")
def test_the_layout_is_one_of_three_for_the_pair_and_is_named_or_drawn():
    pair = ["reconnaissance", "disruption"]

    def layout(seed, **terms):
        game = wartable.new_game("doubles", seed=seed, scorekeeper=True, dispositions=pair, **terms)
        return game.battle.layout

    drawn = [layout(seed) for seed in range(12)]
    assert {each.letter for each in drawn} == set("ABC")
    assert all(set(each.dispositions) == set(pair) for each in drawn)
    assert layout(0, layout="b").deployment == "Dawn of War"


@rule("doubles.sequence.order")
def test_the_steps_come_in_order():
    game = wartable.new_game("doubles", seed=1)
    while not game.state.round:
        game.choose(game.decision.decline or game.decision.options[0])
    steps = [step for step, _ in groupby(each.checkpoint.phase for each in game.chapters)]
    assert " ".join(steps).startswith(
        "mission secondaries formations deployment redeployment first-turn pre-battle turn"
    )
    assert not any(each.fixed for each in game.state.mission.plans)
