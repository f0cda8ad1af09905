import pytest

from tests.underworlds.cards.plays import (
    FRAIL,
    HIT,
    MISS,
    TRINKETS,
    armed,
    ends,
    finish_round,
    in_play,
    sheet,
    wearing,
    wounds,
)
from tests.underworlds.table import SWORD, position
from wartable.geometry.hexes import Hex
from wartable.underworlds.options import Act, Route

ARCHER = {"attacks": [SWORD | {"name": "Bow", "range": 3, "damage": 1}, SWORD]}


def reach(table, letter):
    """The last column of the top row that the fighter can move to."""
    table.choose(Act(letter, "move"))
    return max(col for col, row in ends(table) if row == 0)


def test_cruel_volley_shoots_again_once_a_round():
    table = wearing("cruel-volley", "A b . c", A=ARCHER)
    table.attack("A", "b", "Bow", dice=MISS)
    table.choose("Cruel Volley")
    assert table.labels == ["Bow on b", "Bow on c"]
    table.choose("Bow on c", dice=MISS)
    assert table.asked == (1, "activation")
    table.skip()
    table.attack("A", "b", "Bow", dice=MISS)
    assert table.asked == (1, "activation")
    finish_round(table)
    table.attack("A", "b", "Bow", dice=MISS)
    assert table.asked == (0, "reaction")


def test_cruel_volley_is_neither_set_off_nor_used_up_by_a_melee_attack():
    table = wearing("cruel-volley", "A b", A=ARCHER)
    table.attack("A", "b", "Sword", dice=MISS)
    assert table.asked == (1, "activation")
    table.skip()
    table.attack("A", "b", "Bow", dice=MISS)
    assert table.asked == (0, "reaction")


def test_cruel_volley_follows_a_charge_but_is_no_part_of_it():
    hands = (), ["surety-of-purpose"]
    table = wearing("cruel-volley", "A . . . b", bearer="b", b=ARCHER, hands=hands)
    table.skip()
    table.play("surety-of-purpose")
    table.charge("b", (3, 0), "A", dice=HIT)
    table.decline_until("reaction")
    table.choose("Cruel Volley", dice=HIT)
    assert table.fighter("A").wounds == 2 + 1


def test_cruel_volley_is_lost_if_declined():
    table = wearing("cruel-volley", "A . b", A=ARCHER)
    table.attack("A", "b", dice=MISS)
    table.choose("Pass")
    table.skip()
    table.attack("A", "b", dice=MISS)
    assert table.asked == (1, "activation")


@pytest.mark.parametrize(("pick", "hexes", "hurt"), [("Push 1", 1, 0), ("Take 1 damage", 2, 1)])
def test_dance_without_end_steps_after_a_friends_move(pick, hexes, hurt):
    table = wearing("dance-without-end", "A . . . B . c")
    table.move("B", (5, 0))
    table.choose("Dance", pick)
    assert max(ends(table)) == (hexes, 0)
    table.choose(Route(Hex(hexes, 0)))
    assert (table.fighter("A").at, table.fighter("A").wounds) == ((hexes, 0), hurt)


def test_dance_without_end_ignores_its_own_move_and_an_enemys():
    table = wearing("dance-without-end", "A . . b .")
    table.move("A", (1, 0))
    table.move("b", (4, 0))
    assert table.asked == (0, "activation")


def test_dance_without_end_can_be_the_dancers_last():
    table = wearing("dance-without-end", "A . . . B . c", {"A": {"wounds": 3}})
    table.move("B", (5, 0))
    table.choose("Dance", "Take 1 damage")
    assert (table.fighter("A").out, table.asked) == (True, (1, "activation"))


@pytest.mark.parametrize(
    ("diagram", "bearer", "dice", "rolled"),
    [("b A c", "c", 2, 1), ("b A c", "b", 1, 1), ("b A . c", "c", 2, 2), ("b A C", "C", 2, 2)],
)
def test_distracting_ostentation_takes_a_die_from_adjacent_enemies(diagram, bearer, dice, rolled):
    table = wearing("distracting-ostentation", diagram, bearer=bearer, A=armed(dice=dice))
    table.attack("A", "b", dice=["fury " * rolled, "dodge"])
    assert sheet(table, "A").weapons[0].dice == rolled


@pytest.mark.parametrize(
    ("pick", "save", "damage"),
    [
        ("Cleave", "block", 2),
        ("Cleave", "dodge", 0),
        ("Ensnare", "dodge", 2),
        ("Ensnare", "block", 0),
    ],
)
def test_mark_of_the_dark_prince_trades_a_wound_for_cleave_or_ensnare(pick, save, damage):
    table = wearing("mark-of-the-dark-prince", "A b", {"b": {"tokens": ("guard",)}})
    table.attack("A", "b")
    table.choose("Mark", pick, dice=["smash fury", save])
    assert wounds(table, "Ab") == [1, damage]


def test_mark_of_the_dark_prince_needs_range_1():
    table = wearing("mark-of-the-dark-prince", "A b", A=armed(range=2))
    table.attack("A", "b", dice=MISS)
    assert table.asked == (1, "activation")


def test_mark_of_the_dark_prince_can_kill_its_bearer_before_the_roll():
    table = wearing("mark-of-the-dark-prince", "A b", {"A": {"wounds": 3}})
    table.attack("A", "b")
    table.choose("Mark")
    table.decline_until("activation")
    assert (table.fighter("A").out, table.events("attack-roll")) == (True, [])


@pytest.mark.parametrize(("before", "after"), [(0, 1), (1, 3), (2, 5)])
def test_sadistic_goad_deals_one_more_than_the_targets_wound_counters(before, after):
    state = {"b": {"wounds": before}, "A": {"wounds": 3}}
    table = wearing("sadistic-goad", "A . b", state, b={"wounds": 6})
    table.attack("A", "b", dice=["fury smash smash", "dodge"])
    assert table.fighter("b").wounds == after


@pytest.mark.parametrize(("roll", "taken"), [("block", 1), ("dodge", 3), ("critical", 3)])
def test_sickening_resilience_cuts_damage_to_one_on_block(roll, taken):
    table = wearing("sickening-resilience", "A b", bearer="b", A=armed(damage=3))
    table.attack("A", "b", dice=[*HIT, roll])
    assert table.fighter("b").wounds == taken


def test_sickening_resilience_rolls_for_neither_one_damage_nor_another_fighter():
    table = wearing("sickening-resilience", "A b", b=armed(damage=1))
    table.attack("A", "b", dice=HIT)
    table.decline_until("activation")
    table.attack("b", "A", dice=HIT)
    assert wounds(table, "Ab") == [1, 2]


@pytest.mark.parametrize(
    ("diagram", "bearer", "last"),
    [("b . A", "b", 2 + 2), ("b . . A", "b", 3 + 3), ("B . A", "B", 2 + 3)],
)
def test_soporific_musk_slows_enemies_that_start_within_two(diagram, bearer, last):
    assert reach(wearing("soporific-musk", diagram, bearer=bearer), "A") == last


def test_soporific_musk_does_not_lower_move_outside_a_move_action():
    assert sheet(wearing("soporific-musk", "A b"), "b").move == 3


@pytest.mark.parametrize(("hurt", "range_", "damage"), [(1, 1, 3), (1, 2, 3), (1, 3, 2), (0, 1, 2)])
def test_strength_from_pain_adds_melee_damage_while_wounded(hurt, range_, damage):
    table = wearing("strength-from-pain", "A b", {"A": {"wounds": hurt}}, A=armed(range=range_))
    table.attack("A", "b", dice=HIT)
    assert table.fighter("b").wounds == damage


def test_strength_from_pain_counts_the_wound_from_mark_of_the_dark_prince():
    table = position("A b", upgrades={"A": ["strength-from-pain", "mark-of-the-dark-prince"]})
    table.attack("A", "b")
    table.choose("Mark", "Cleave", dice=HIT)
    assert table.fighter("b").wounds == 3


@pytest.mark.parametrize(("hurt", "move"), [(0, 4), (1, 5)])
def test_swift_as_desire_adds_one_move_or_two_while_wounded(hurt, move):
    assert (
        reach(wearing("swift-as-desire", "A . . . . . . b", {"A": {"wounds": hurt}}), "A") == move
    )


def _shatterer(attacker_has="xy", **fighters):
    upgrades = {"A": attacker_has, "b": ["sword-shatterer"]}
    return position("A b . c", upgrades=upgrades, cards=TRINKETS, **fighters)


def test_sword_shatterer_breaks_an_upgrade_of_its_players_choice_on_smash():
    table = _shatterer()
    table.attack("A", "b", dice=MISS)
    table.choose("Sword-shatterer", dice=["smash"])
    assert table.asked == (1, "card")
    table.choose("y")
    assert (in_play(table), table.player(0).power_discards) == (["x", "sword-shatterer"], ("y",))


@pytest.mark.parametrize("roll", ["fury", "critical"])
def test_sword_shatterer_does_nothing_on_any_other_face(roll):
    table = _shatterer()
    table.attack("A", "b", dice=MISS)
    table.choose("Sword-shatterer", dice=[roll])
    assert in_play(table) == ["x", "y", "sword-shatterer"]


@pytest.mark.parametrize(
    ("changes", "dice"),
    [({"A": armed(range=3)}, MISS), ({"attacker_has": ""}, MISS), ({"b": FRAIL}, HIT)],
)
def test_sword_shatterer_needs_a_melee_attack_an_upgrade_and_a_live_bearer(changes, dice):
    table = _shatterer(**changes)
    table.attack("A", "b", dice=dice)
    assert table.asked == (1, "activation")
