import pytest

from tests.underworlds.cards.plays import (
    AELF,
    FRAIL,
    HIT,
    TRINKETS,
    WIZARD,
    armed,
    end_phase_glory,
    holding,
    scored,
)
from tests.underworlds.table import position

INSPIRED, GUARDING = {"inspired": True}, {"tokens": ("guard",)}
FALLEN = {"at": None, "out": True}
NOTHING = ((), 0)


@pytest.mark.parametrize(
    ("diagram", "inspired", "glory"),
    [("A B C d", "ABC", 2), ("A B C D", "ABC", 0), ("A B d", "ABd", 0)],
)
def test_diamond_bright_souls_needs_three_friends_all_inspired(diagram, inspired, glory):
    state = dict.fromkeys(inspired, INSPIRED)
    assert end_phase_glory("diamond-bright-souls", diagram, state) == glory


@pytest.mark.parametrize(("pick", "glory"), [("Spend", 1), ("Keep", 0)])
def test_elemental_blessing_scores_when_an_elemental_ploy_spends_aetherquartz(pick, glory):
    table = position("A . b", A=AELF, hands=(["elemental-blessing", "channel-the-mountain"], ()))
    table.skip()
    table.play("channel-the-mountain", pick)
    assert scored(table)[1] == glory


def test_elemental_blessing_ignores_a_re_roll_and_the_rivals_ploy():
    hands = ["elemental-blessing"], ["channel-the-mountain"]
    table = position("A b", A="bahannar", b=AELF, hands=hands)
    table.attack("A", "b", dice=["fury fury"])
    table.choose("Re-roll", "Roll them", dice=["fury", "dodge"])
    table.play("channel-the-mountain", "Spend")
    assert scored(table) == NOTHING


@pytest.mark.parametrize(("first", "glory"), [("focus channel", 1), ("channel channel", 0)])
def test_elemental_blessing_scores_for_a_second_spell_that_is_cast(first, glory):
    beams = WIZARD | armed(symbol="focus", damage=1)
    table = position("A b", A=beams, hands=(["elemental-blessing", "lambent-light"], ()))
    table.attack("A", "b", dice=[first, "dodge"])
    table.decline_until("power")
    assert table.player(0).glory == 0
    table.play("lambent-light", dice=["channel channel"])
    assert scored(table)[1] == glory


@pytest.mark.parametrize(("damage", "before", "glory"), [(4, 0, 1), (5, 0, 1), (3, 1, 0)])
def test_force_of_the_avalanche_needs_all_the_wounds_in_one_blow(damage, before, glory):
    state = {"b": {"wounds": before}}
    table = holding("force-of-the-avalanche", "A b", state, A=armed(damage=damage))
    table.attack("A", "b", dice=HIT)
    assert table.fighter("b").out
    assert scored(table)[1] == glory


def test_force_of_the_avalanche_counts_damage_after_heartstone_amulet():
    upgrades, state = {"b": ["heartstone-amulet"]}, {"b": {"wounds": 1}}
    table = holding("force-of-the-avalanche", "A b", state, A=armed(damage=4), upgrades=upgrades)
    table.attack("A", "b", dice=HIT)
    assert table.fighter("b").out
    assert scored(table) == NOTHING


def test_force_of_the_avalanche_counts_the_wounds_that_an_upgrade_gave_the_slain():
    cards = '[[card]]\nid = "x"\ntype = "upgrade"\nmodifiers = [{ gives = "+1 wounds" }]'
    state, upgrades = {"b": {"wounds": 1}}, {"b": ["x"]}
    table = holding("force-of-the-avalanche", "A b", state, b=FRAIL, cards=cards, upgrades=upgrades)
    table.attack("A", "b", dice=HIT)
    assert table.fighter("b").out
    assert scored(table) == NOTHING


def test_force_of_the_avalanche_ignores_an_enemys_blow():
    table = holding("force-of-the-avalanche", "A b", seat=1, b=FRAIL)
    table.attack("A", "b", dice=HIT)
    assert scored(table, 1) == NOTHING


@pytest.mark.parametrize(("state", "glory"), [({}, 0), ({"d": FALLEN}, 2), ({"A": FALLEN}, 0)])
def test_haughty_exemplars_needs_more_survivors(state, glory):
    assert end_phase_glory("haughty-exemplars", "A B c d", state) == glory


@pytest.mark.parametrize(("friend", "glory"), [(GUARDING, 1), (FALLEN, 1), ({}, 0)])
def test_patience_of_the_mountains_needs_a_guard_token_on_every_survivor(friend, glory):
    table = holding("patience-of-the-mountains", "A B . c", {"B": friend})
    table.guard("A")
    assert scored(table)[1] == glory


def test_patience_of_the_mountains_is_not_met_by_being_on_guard_without_a_token():
    table = holding(
        "patience-of-the-mountains", "A B c", B=AELF, upgrades={"B": ["mountains-gift"]}
    )
    table.guard("A")
    assert scored(table) == NOTHING


def test_patience_of_the_mountains_waits_for_an_activation_even_the_enemys():
    table = position("A . b", hands=(["patience-of-the-mountains", "channel-the-mountain"], ()))
    table.skip()
    table.play("channel-the-mountain")
    assert scored(table) == NOTHING
    table.skip()
    assert scored(table) == (("patience-of-the-mountains",), 1)


@pytest.mark.parametrize(("to", "glory"), [((3, 0), 2), ((2, 1), 0)])
def test_perfect_formation_needs_three_objectives_after_an_activation(to, glory):
    table = holding("perfect-formation", "A1 B2 C 3 d4")
    table.move("C", to)
    assert scored(table)[1] == glory


@pytest.mark.parametrize(("bearer", "glory"), [("c", 1), ("B", 0)])
def test_perfectionists_needs_no_friend_to_have_aetherquartz(bearer, glory):
    assert end_phase_glory("perfectionists", "A B c", **{bearer: AELF}) == glory


@pytest.mark.parametrize(("diagram", "glory"), [("A1 B c", 1), ("A B1 c2", 0)])
def test_purifying_light_needs_your_own_leader_on_an_objective(diagram, glory):
    assert end_phase_glory("purifying-light", diagram, A="myari", c="myari") == glory


@pytest.mark.parametrize(
    ("upgrades", "state", "glory"),
    [
        ({"A": "xyz"}, {}, 2),
        ({"A": "xy", "B": "z"}, {}, 0),
        ({"c": "xyz"}, {}, 0),
        ({"A": "xyz"}, {"A": FALLEN}, 0),
    ],
)
def test_pursuit_of_excellence_needs_three_upgrades_on_one_survivor(upgrades, state, glory):
    card = "pursuit-of-excellence"
    assert end_phase_glory(card, "A B c", state, cards=TRINKETS, upgrades=upgrades) == glory


@pytest.mark.parametrize(("diagram", "glory"), [("A1 B2 C3 d", 3), ("A1 B2 C d3", 0)])
def test_seal_the_beastgrave_needs_three_objectives(diagram, glory):
    assert end_phase_glory("seal-the-beastgrave", diagram) == glory


@pytest.mark.parametrize(
    ("range_", "damage", "glory"), [(3, 2, 1), (3, 1, 0), (2, 2, 0), (4, 2, 0)]
)
def test_unsullied_hands_needs_a_kill_with_a_range_of_exactly_3(range_, damage, glory):
    table = holding("unsullied-hands", "A b", A=armed(range=range_, damage=damage), b=FRAIL)
    table.attack("A", "b", dice=HIT)
    assert scored(table)[1] == glory


def test_unsullied_hands_gives_nothing_for_a_death_in_a_lethal_hex():
    table = holding("unsullied-hands", "A b !", A=armed(range=3, damage=1), b=FRAIL)
    table.attack("A", "b", dice=HIT)
    table.choose(next(each for each in table.decision.options if each.to == (2, 0)))
    assert table.fighter("b").out
    assert scored(table) == NOTHING


@pytest.mark.parametrize(("fast", "glory"), [("A", 1), ("Ac", 0), ("AB", 0), ("c", 0)])
def test_vaunted_speed_needs_one_friend_faster_than_everyone(fast, glory):
    upgrades = {letter: ["speed-of-hysh"] for letter in fast}
    assert end_phase_glory("vaunted-speed", "A B c", upgrades=upgrades) == glory
