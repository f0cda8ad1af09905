import pytest

from tests.underworlds.cards.plays import (
    FRAIL,
    HIT,
    MISS,
    TRINKETS,
    end_phase_glory,
    holding,
    scored,
)
from tests.underworlds.table import position

FALLEN = {"at": None, "out": True}
MOVED, CHARGED, GUARDING = ({"tokens": (token,)} for token in ("move", "charge", "guard"))
LEADERS = {"A": "vasillac", "b": "vasillac"}


def across(home, middle, away):
    """The last row of seat 0's board, the row that is nobody's, and the first of seat 1's."""
    return {"diagram": f"{home}\n{middle}\n{away}", "top": 4}


@pytest.mark.parametrize(("fallen", "glory"), [("def", 6), ("de", 0), ("Adef", 0)])
def test_beautiful_deaths_needs_three_friends_standing_and_three_enemies_out(fallen, glory):
    state = dict.fromkeys(fallen, FALLEN)
    assert end_phase_glory("beautiful-deaths", "A B C d e f g", state) == glory


@pytest.mark.parametrize(
    ("diagram", "inspired", "glory"),
    [("A B C d", "ABC", 2), ("A B C D", "ABC", 0), ("A B d", "ABd", 0)],
)
def test_cavalcade_of_madness_needs_three_friends_all_inspired(diagram, inspired, glory):
    state = {letter: {"inspired": True} for letter in inspired}
    assert end_phase_glory("cavalcade-of-madness", diagram, state) == glory


@pytest.mark.parametrize(
    ("friend", "glory"), [(MOVED, 1), (CHARGED, 1), (FALLEN, 1), (GUARDING, 0)]
)
def test_endless_revel_needs_every_survivor_to_have_moved_or_charged(friend, glory):
    table = holding("endless-revel", "A . B . c", {"B": friend})
    table.move("A", (1, 0))
    assert scored(table)[1] == glory


@pytest.mark.parametrize(
    ("diagram", "glory"), [("A1 b", 2), ("A1 B2 c3", 2), ("A1 b2", 0), ("A b", 0)]
)
def test_excess_of_avidity_needs_strictly_more_objectives(diagram, glory):
    assert end_phase_glory("excess-of-avidity", diagram) == glory


@pytest.mark.parametrize(("diagram", "glory"), [("A c B", 1), ("c A d", 0), ("A c d B", 0)])
def test_excess_of_carnality_needs_two_friends_beside_one_enemy(diagram, glory):
    table = holding("excess-of-carnality", diagram)
    table.guard("A")
    assert scored(table)[1] == glory


@pytest.mark.parametrize(("diagram", "glory"), [("c A d", 1), ("A c B", 0), ("c A B d", 0)])
def test_excess_of_gluttony_needs_one_friend_beside_two_enemies(diagram, glory):
    table = holding("excess-of-gluttony", diagram)
    table.guard("A")
    assert scored(table)[1] == glory


def test_excess_of_gluttony_is_judged_after_the_charge_and_not_in_the_middle():
    table = holding("excess-of-gluttony", "c . d\n . A", c=FRAIL)
    table.charge("A", (1, 0), "c", dice=HIT)
    assert scored(table) == ((), 0)


@pytest.mark.parametrize(
    ("diagram", "state", "glory"),
    [
        ("A B c", {"A": MOVED, "c": GUARDING}, 2),
        ("A1 B2 c", {"c": MOVED}, 2),
        ("A1 B2 c", {}, 2),
        ("A1 B c", {"c": MOVED}, 0),
        ("A1 B c", {"c": CHARGED}, 0),
    ],
)
def test_excess_of_indolency_needs_idle_enemies_or_two_objectives(diagram, state, glory):
    assert end_phase_glory("excess-of-indolency", diagram, state) == glory


@pytest.mark.parametrize(
    ("rows", "glory"),
    [
        (("b", ".", "A1"), 1),
        (("b1", ".", "A"), 1),
        (("A1", ".", "b2"), 0),
        ((".", "A1 b2", "."), 0),
        (("b c1", ".", "A C2"), 0),
    ],
)
def test_excess_of_paramountcy_needs_a_leader_on_an_objective_away_from_home(rows, glory):
    assert end_phase_glory("excess-of-paramountcy", **across(*rows), **LEADERS) == glory


@pytest.mark.parametrize(
    ("upgrades", "dice", "glory"),
    [
        ({"b": "xy"}, HIT, 1),
        ({"b": "x", "A": "xy"}, HIT, 0),
        ({"b": "xyz"}, MISS, 0),
        ({"A": "xyz"}, MISS, 1),
        ({"A": "xyz", "b": "xy"}, HIT, 1),
    ],
)
def test_excess_of_vainglory_needs_a_well_armed_victim_or_attacker(upgrades, dice, glory):
    table = holding("excess-of-vainglory", "A b", b=FRAIL, cards=TRINKETS, upgrades=upgrades)
    table.attack("A", "b", dice=dice)
    assert scored(table)[1] == glory


@pytest.mark.parametrize(
    ("rows", "state", "glory"),
    [
        (("c", ".", "A B"), {}, 2),
        (("B c", ".", "A"), {"B": FALLEN}, 2),
        (("c", "B", "A"), {}, 0),
        (("c", ".", "A"), {"A": FALLEN}, 0),
    ],
)
def test_godseekers_needs_every_survivor_in_enemy_territory(rows, state, glory):
    assert end_phase_glory("godseekers", state=state, **across(*rows)) == glory


@pytest.mark.parametrize(
    ("diagram", "b", "glory"), [("A b1", FRAIL, 1), ("A1 b", FRAIL, 0), ("A b1", {}, 0)]
)
def test_grisly_tableau_needs_a_kill_on_an_objective(diagram, b, glory):
    table = holding("grisly-tableau", diagram, b=b)
    table.attack("A", "b", dice=HIT)
    assert scored(table)[1] == glory


def test_grisly_tableau_gives_nothing_for_a_kill_by_a_ploy():
    table = position("A b1", b={"wounds": 1}, hands=(["grisly-tableau", "cruel-pangs"], ()))
    table.skip()
    table.play("cruel-pangs")
    assert table.fighter("b").out
    assert scored(table) == ((), 0)


@pytest.mark.parametrize(("c", "glory"), [({"wounds": 1}, 2), (FALLEN, 2), ({}, 0)])
def test_scintillating_sadism_needs_every_surviving_enemy_wounded(c, glory):
    assert end_phase_glory("scintillating-sadism", "A b c", {"b": {"wounds": 1}, "c": c}) == glory
