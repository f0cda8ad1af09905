"""Teams, their shared turn and CP, keywords and battle-shock."""

import pytest

from tests.doubles.table import position, squad, unit
from wartable.doubles import cp, keywords, shock
from wartable.doubles.options import Defer, Order
from wartable.doubles.state import Place

FOES = unit("foes", (30, 5), 2)
CAPTAIN = squad("Captain", 1, "character", wounds=4, leadership=6)


def movers(table):
    return {each.unit for each in table.decision.options if isinstance(each, Order)}


def two_armies():
    own = unit("One", (5, 40)), unit("Two", (10, 40)), unit("Mate", (20, 40), seat=1)
    return position(*own, unit("Pal", (30, 40), seat=1), FOES)


@pytest.mark.rule("doubles.sequence.shared-turn", "doubles.force.definition")
def test_teammates_mix_their_units_in_one_phase():
    table = two_armies().choose(Order("One", "stationary"), Defer())
    assert (table.decision.seat, movers(table)) == (1, {"Mate", "Pal"})
    table.choose(Order("Mate", "stationary"), Defer())
    assert (table.decision.seat, movers(table)) == (0, {"Two"})


@pytest.mark.rule("doubles.sequence.shared-turn")
def test_the_choice_cannot_be_handed_straight_back():
    assert two_armies().choose(Defer()).refusal(Defer()) == "sequence.shared-turn"


@pytest.mark.rule("doubles.sequence.shared-turn")
def test_a_phase_goes_on_until_both_have_finished():
    table = two_armies()
    table.choose(table.decision.options[-1])
    assert (table.state.phase, table.decision.seat) == ("movement", 1)


@pytest.mark.rule("doubles.force.unified")
@pytest.mark.parametrize(
    ("theirs", "unified"), [(("plain",), True), (("other",), False), (("plain", "other"), False)]
)
def test_a_force_is_unified_only_if_every_faction_keyword_matches(theirs, unified):
    own = unit("One", (5, 40)), unit("Mate", (20, 40), seat=1)
    table = position(*own, FOES, armies={1: {"faction_keywords": theirs}})
    assert table.battle.friendly(0, table["Mate"]) == unified
    assert not table.battle.friendly(0, table["foes"])


@pytest.mark.rule("doubles.force.core-cp")
def test_each_force_gains_one_cp_in_a_command_phase_not_one_a_player():
    table = position(unit("One", (5, 40)), unit("Mate", (20, 40), seat=1), FOES, phase="command")
    assert [each.cp for each in table.state.teams] == [1, 1]


@pytest.mark.rule("doubles.force.extra-cp")
def test_a_force_gains_only_one_extra_cp_in_a_round():
    battle = two_armies().battle
    for _ in range(2):
        cp.gain_extra(battle, 0, "a test")
    assert battle.teams[0].cp == 1
    battle.state.round += 1
    cp.gain_extra(battle, 0, "a test")
    assert [each.cp for each in battle.teams] == [2, 0]


@pytest.mark.rule("doubles.core.unit-keywords")
def test_a_unit_has_all_its_models_keywords_and_a_model_only_its_own():
    table = position(unit("Guard", (5, 40), 2, leaders=[CAPTAIN]), FOES)
    battle, guard = table.battle, table["Guard"]
    assert keywords.has(battle, guard, "character")
    assert not keywords.has(battle, guard, "non-character")
    each = [keywords.model_has(battle, guard, model, "character") for model in guard.models]
    assert each == [False, False, True]


@pytest.mark.rule("doubles.core.keyword-lists", "doubles.core.keyword-whole")
@pytest.mark.parametrize(
    ("wanted", "matches"),
    [
        ("monster/infantry", True),
        ("infantry+guardian", True),
        ("infantry+monster", False),
        ("non-monster/vehicle", True),
        ("commissar", False),
        ("commissar graves", True),
    ],
)
def test_keywords_match_whole_in_lists_and_in_the_plural(wanted, matches):
    assert keywords.matches(("infantry", "guardians", "commissar graves"), wanted) == matches


@pytest.mark.rule("doubles.core.battle-shock")
@pytest.mark.parametrize(("dice", "shocked"), [("3 3", True), ("3 4", False)])
def test_a_unit_at_half_strength_rolls_against_leadership_7(dice, shocked):
    table = position(unit("Guard", (5, 40), 2, dead=2), FOES, phase="command", dice=dice)
    assert table["Guard"].shocked == shocked


@pytest.mark.rule("doubles.core.battle-shock")
def test_shock_lasts_until_a_roll_is_passed_on_the_best_leadership():
    guard = unit("Guard", (5, 40), 4, leaders=[CAPTAIN], shocked=True)
    assert position(guard, FOES, phase="command", dice="2 3")["Guard"].shocked
    assert not position(guard, FOES, phase="command", dice="3 3")["Guard"].shocked


@pytest.mark.rule("doubles.core.off-battlefield-shock")
def test_a_unit_in_reserves_still_rolls():
    away = unit("Away", (5, 30), 2, dead=2, place=Place.RESERVES)
    assert position(away, unit("One", (5, 40)), FOES, phase="command", dice="1 1")["Away"].shocked


@pytest.mark.rule("doubles.core.starting-strength", "doubles.core.half-strength")
@pytest.mark.parametrize(("dead", "at_or_below"), [(2, False), (3, True), (4, True)])
def test_a_captain_and_five_go_by_their_six_models(dead, at_or_below):
    table = position(unit("Guard", (5, 40), 5 - dead, dead=dead, leaders=[CAPTAIN]), FOES)
    assert shock.half_or_less(table.battle, table["Guard"]) == at_or_below
    assert shock.strength(table.battle, table["Guard"]) == (6 - dead, 6)


@pytest.mark.rule("doubles.core.half-strength")
@pytest.mark.parametrize(("wounds", "damage", "rolls"), [(12, 5, 0), (12, 6, 1), (11, 5, 0)])
def test_a_lone_model_goes_by_its_wounds(wounds, damage, rolls):
    tank = unit("Tank", (5, 40), 1, "vehicle", wounds=wounds, damage=[damage])
    table = position(tank, FOES, phase="command", dice="6 6" * rolls)
    assert len(table.events("shock")) == rolls
