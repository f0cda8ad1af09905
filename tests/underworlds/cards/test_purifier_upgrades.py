import pytest

from tests.underworlds.cards.plays import (
    AELF,
    DRAW,
    FRAIL,
    HIT,
    MISS,
    QUARTZ,
    WIZARD,
    armed,
    in_play,
    offered,
    power_step,
    sheet,
    wearing,
    wounds,
)
from wartable.underworlds.options import Act

BEAMS = WIZARD | armed(symbol="focus", damage=1)
LAMBENT = {"hands": (["lambent-light"], ())}


@pytest.mark.parametrize(
    ("card", "bearer"),
    [
        ("balanced-soul", "myari"),
        ("magical-boost", "myari"),
        ("scryowl-familiar", "myari"),
        ("cruel-volley", "hadzu"),
        ("dance-without-end", "glissete"),
    ],
)
def test_a_restricted_upgrade_goes_only_on_its_own_fighter(card, bearer):
    assert not offered(power_step(card, "A b", b=bearer, glory=(1, 0)), card)
    table = power_step(card, "A B c", B=bearer, glory=(1, 0))
    table.play(card)
    assert [each.id for each in sheet(table, "B").upgrades] == [card]


def test_balanced_soul_re_rolls_one_die_of_a_casting_roll():
    table = wearing("balanced-soul", "A b", A=WIZARD, **LAMBENT)
    table.skip()
    table.play("lambent-light", "Re-roll Focus", dice=["channel focus", "channel"])
    assert "lambent-light" in in_play(table)


def test_balanced_soul_re_rolls_one_die_of_a_spell_attack_but_of_no_other():
    table = wearing("balanced-soul", "A b", A=BEAMS)
    table.attack("A", "b", dice=["channel channel"])
    table.choose("Re-roll", dice=["focus", "dodge"])
    assert table.fighter("b").wounds == 1
    table = wearing("balanced-soul", "A b", A=WIZARD)
    table.attack("A", "b", dice=MISS)
    assert table.asked == (1, "activation")


@pytest.mark.parametrize(("damage", "taken"), [(4, 3), (2, 1), (1, 1)])
def test_heartstone_amulet_takes_one_off_damage_down_to_one(damage, taken):
    table = wearing("heartstone-amulet", "A b", bearer="b", A=armed(damage=damage))
    table.attack("A", "b", dice=HIT)
    assert (table.fighter("b").wounds, table.fighter("b").out) == (taken, False)


def test_heartstone_amulet_does_not_stop_the_last_wound():
    table = wearing("heartstone-amulet", "A ! b", {"A": {"wounds": 3}})
    table.move("A", (1, 0))
    assert (table.fighter("A").out, table.player(1).glory) == (True, 1)


def test_heightened_reflexes_adds_move_until_it_strikes_back():
    table = wearing("heightened-reflexes", "A b", bearer="b", b=AELF)
    assert sheet(table, "b").move == 4
    table.attack("A", "b", dice=MISS)
    table.choose("Heightened Reflexes", dice=HIT)
    table.decline_until("activation")
    assert (table.fighter("A").wounds, table.fighter("b").counters) == (2, ())
    assert (sheet(table, "b").move, table.player(1).power_discards) == (3, ("heightened-reflexes",))


def test_heightened_reflexes_answers_an_attack_on_a_friend_and_is_discarded_after_a_kill():
    table = wearing("heightened-reflexes", "b A c", bearer="c", A=FRAIL, c=AELF)
    table.attack("A", "b", dice=MISS)
    table.choose("Heightened Reflexes", dice=HIT)
    assert (table.fighter("A").out, in_play(table)) == (True, [])


@pytest.mark.parametrize(("diagram", "b"), [("A b", {}), ("A . b", AELF)])
def test_heightened_reflexes_needs_aetherquartz_and_reach(diagram, b):
    table = wearing("heightened-reflexes", diagram, bearer="b", A=armed(range=2), b=b)
    table.attack("A", "b", dice=MISS)
    assert table.asked == (1, "activation")


def test_heightened_senses_re_rolls_one_attack_die():
    table = wearing("heightened-senses", "A b")
    table.attack("A", "b", dice=["fury fury"])
    table.choose("Re-roll", dice=["smash", "dodge"])
    assert (table.fighter("b").wounds, in_play(table)) == (2, ["heightened-senses"])


@pytest.mark.parametrize("save", ["block", "dodge"])
def test_heightened_senses_buys_cleave_and_ensnare_once(save):
    table = wearing("heightened-senses", "A b", {"b": {"tokens": ("guard",)}}, A=AELF)
    table.attack("A", "b", dice=["smash fury"])
    table.choose("Keep", "Heightened Senses", dice=[save])
    assert (table.fighter("b").wounds, table.fighter("A").counters, in_play(table)) == (2, (), [])
    assert sheet(table, "A").weapons[0].keywords == ()


def test_magical_boost_prevents_backlash():
    table = wearing("magical-boost", "A b", A=BEAMS)
    table.attack("A", "b", dice=["critical critical", "dodge"])
    assert wounds(table, "Ab") == [0, 1]


def test_magical_boost_buys_a_third_die_and_takes_its_protection_with_it():
    table = wearing("magical-boost", "A b", A=WIZARD | AELF, **LAMBENT)
    table.skip()
    table.play("lambent-light", "Magical Boost", dice=["focus critical critical"])
    assert in_play(table) == ["lambent-light"]
    assert (table.fighter("A").wounds, table.fighter("A").counters) == (1, ())


def test_mountain_stance_blocks_through_cleave():
    table = wearing("mountain-stance", "A b", bearer="b", A=armed(keywords=["cleave"]))
    table.attack("A", "b", dice=DRAW)
    assert table.fighter("b").wounds == 0


@pytest.mark.parametrize(
    ("range_", "tokens", "damage"), [(1, (), 3), (2, ("guard",), 3), (3, (), 2), (1, ("move",), 2)]
)
def test_mountain_stance_adds_melee_damage_while_unmoved(range_, tokens, damage):
    table = wearing("mountain-stance", "A b", {"A": {"tokens": tokens}}, A=armed(range=range_))
    table.attack("A", "b", dice=HIT)
    assert table.fighter("b").wounds == damage


def test_mountain_stance_adds_nothing_to_a_charge():
    table = wearing("mountain-stance", "A . b")
    table.charge("A", (1, 0), "b", dice=HIT)
    assert table.fighter("b").wounds == 2


@pytest.mark.parametrize(("b", "damage"), [(AELF, 0), ({}, 2)])
def test_mountains_gift_is_a_guard_while_the_aetherquartz_lasts(b, damage):
    table = wearing("mountains-gift", "A b", bearer="b", b=b)
    table.attack("A", "b", dice=["smash fury", "dodge"])
    assert table.fighter("b").wounds == damage


@pytest.mark.parametrize(
    ("a", "b", "tokens"), [({}, FRAIL, ("guard",)), ({}, {}, ()), (AELF, FRAIL, ())]
)
def test_mountains_gift_gives_a_token_for_a_kill_without_aetherquartz(a, b, tokens):
    table = wearing("mountains-gift", "A b", A=a, b=b)
    table.attack("A", "b", dice=HIT)
    table.decline_until("activation")
    assert table.fighter("A").tokens == tokens


def test_scryowl_familiar_sees_past_blocked_hexes_one_way():
    table = wearing("scryowl-familiar", "A # b", A=armed(range=2), b=armed(range=2))
    table.attack("A", "b", dice=MISS)
    assert Act("b", "attack") not in table.decision.options


@pytest.mark.parametrize(("counters", "move"), [((), 4), (QUARTZ, 5)])
def test_speed_of_hysh_adds_one_move_or_two_with_aetherquartz(counters, move):
    table = wearing("speed-of-hysh", "A . . . . . . b", A={"counters": counters})
    table.choose(Act("A", "move"))
    assert max(each.to for each in table.decision.options) == (move, 0)


@pytest.mark.parametrize(
    ("weapon", "roll", "damage"),
    [
        ("Vanari Dagger", "smash fury fury", 1),
        ("Vanari Dagger", "critical fury fury", 3),
        ("Sword", "critical fury", 2),
    ],
)
def test_vanari_dagger_deals_three_on_its_own_critical_hit(weapon, roll, damage):
    table = wearing("vanari-dagger", "A b")
    table.attack("A", "b", weapon, dice=[roll, "dodge"])
    assert table.fighter("b").wounds == damage
