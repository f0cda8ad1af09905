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
    ends,
    finish_round,
    holding,
    in_play,
    offered,
    power_step,
    wounds,
)
from tests.underworlds.table import position
from wartable.geometry.hexes import Hex
from wartable.underworlds.options import Route

SWEEP = armed(damage=1, keywords=["scything"])


@pytest.mark.parametrize(("pick", "guards", "left"), [("Keep", "A", QUARTZ), ("Spend", "AB", ())])
def test_channel_the_mountain_guards_a_friend_or_its_friendly_neighbours_too(pick, guards, left):
    table = power_step("channel-the-mountain", "d A B C", A=AELF)
    table.play("channel-the-mountain", "A", pick)
    assert "".join(each.id for each in table.state.fighters if each.tokens == ("guard",)) == guards
    assert table.fighter("A").counters == left


def test_channel_the_mountain_offers_no_choice_without_aetherquartz():
    table = power_step("channel-the-mountain", "A B . c", B=AELF)
    table.play("channel-the-mountain", "A")
    assert [each.tokens for each in table.state.fighters] == [("guard",), (), ()]
    assert table.asked == (1, "activation")


@pytest.mark.parametrize(("pick", "furthest", "left"), [("Push 1", 1, QUARTZ), ("Spend", 3, ())])
def test_channel_the_river_pushes_one_hex_or_up_to_three(pick, furthest, left):
    table = power_step("channel-the-river", "A . . . . b", A=AELF)
    table.play("channel-the-river", pick)
    assert {col for col, row in ends(table) if row == 0} == set(range(1, furthest + 1))
    table.choose(Route(Hex(furthest, 0)))
    fighter = table.fighter("A")
    assert (fighter.at, fighter.tokens, fighter.counters) == ((furthest, 0), (), left)


def test_channel_the_river_needs_room_or_aetherquartz():
    assert not offered(power_step("channel-the-river", "A b\n #"), "channel-the-river")


def test_channel_the_wind_damages_one_enemy_within_two_hexes():
    table = power_step("channel-the-wind", "A b c d", A=AELF)
    table.play("channel-the-wind", "Damage one")
    assert table.labels == ["b", "c"]
    table.choose("c")
    assert (wounds(table, "bcd"), table.fighter("A").counters) == ([0, 1, 0], QUARTZ)


@pytest.mark.parametrize(("picks", "hurt"), [(("b", "d"), [1, 0, 1]), (("c", "Done"), [0, 1, 0])])
def test_channel_the_wind_damages_up_to_two_for_aetherquartz(picks, hurt):
    table = power_step("channel-the-wind", "b A c d", A=AELF)
    table.play("channel-the-wind", "Spend", *picks)
    assert (wounds(table, "bcd"), table.fighter("A").counters) == (hurt, ())
    assert table.asked == (1, "activation")


def test_channel_the_wind_needs_an_enemy_in_reach():
    assert not offered(power_step("channel-the-wind", "A . . b", A=AELF), "channel-the-wind")


@pytest.mark.parametrize(("pick", "stays"), [("Until", False), ("Spend", True)])
def test_channel_the_zenith_inspires_for_the_round_or_for_good(pick, stays):
    table = power_step("channel-the-zenith", "A . b", A="ailenn")
    table.play("channel-the-zenith", pick)
    assert table.fighter("A").inspired
    finish_round(table)
    assert (table.fighter("A").inspired, table.fighter("A").counters) == (
        stays,
        () if stays else QUARTZ,
    )
    assert table.player(0).power_discards == ("channel-the-zenith",)


def test_channel_the_zenith_needs_a_friend_that_is_not_inspired():
    table = power_step("channel-the-zenith", "A b", {"A": {"inspired": True}})
    assert not offered(table, "channel-the-zenith")


@pytest.mark.parametrize(("dice", "roll"), [(2, "fury"), (1, "fury"), (3, "fury fury")])
def test_dazzling_light_takes_a_die_from_enemies_for_one_activation(dice, roll):
    table = power_step("dazzling-light", "A b", b=armed(dice=dice))
    table.play("dazzling-light")
    table.attack("b", "A", dice=[roll, "dodge"])
    table.decline_until("activation", 1)
    table.attack("b", "A", dice=["fury " * dice, "dodge"])
    rolls = [len(each.dice.faces) for each in table.events("attack-roll")]
    assert rolls == [max(1, dice - 1), dice]


def test_dazzling_light_spares_friends():
    table = power_step("dazzling-light", "A b", seat=1)
    table.play("dazzling-light")
    table.attack("b", "A", dice=MISS)
    assert len(table.events("attack-roll")[0].dice.faces) == 2


@pytest.mark.parametrize(
    ("roll", "lives"), [("channel", True), ("focus", False), ("critical", False)]
)
def test_flicker_of_light_cheats_death_on_channel(roll, lives):
    table = holding("flicker-of-light", "A b . c", seat=1, b=AELF | FRAIL)
    table.attack("A", "b", dice=HIT)
    table.play("flicker-of-light", dice=[roll])
    fighter = table.fighter("b")
    assert (fighter.out, fighter.wounds, fighter.counters) == (not lives, 0, ())
    assert table.asked == (1, "activation"), "there is no drive back"


@pytest.mark.parametrize(
    ("b", "upgrades", "dice"),
    [
        (FRAIL, {}, HIT),
        (AELF, {}, HIT),
        (AELF | FRAIL, {}, DRAW),
        (AELF | FRAIL, {"b": ["heartstone-amulet"]}, HIT),
    ],
)
def test_flicker_of_light_needs_aetherquartz_and_a_killing_blow(b, upgrades, dice):
    table = holding("flicker-of-light", "A b .", seat=1, b=b, upgrades=upgrades)
    table.attack("A", "b", dice=dice)
    assert not offered(table, "flicker-of-light")


@pytest.mark.rule("underworlds.ruling.reacting-to-a-trap")
def test_flicker_of_light_saves_a_trapped_fighter():
    table = holding("flicker-of-light", "A b #\n # #", seat=1, b=AELF | FRAIL)
    table.attack("A", "b", dice=DRAW)
    table.play("flicker-of-light", dice=["channel"])
    assert (table.fighter("b").out, table.fighter("b").wounds) == (False, 0)


def test_lambent_light_gives_friends_a_re_roll_against_the_chosen_enemy_this_round():
    table = power_step("lambent-light", "A . b B c d", A=WIZARD)
    table.play("lambent-light", dice=["channel critical"])
    assert table.labels == ["b", "c"]
    table.choose("b")
    table.skip()
    table.attack("B", "c", dice=MISS)
    table.skip()
    table.attack("B", "b", dice=["fury fury"])
    table.choose("Re-roll", dice=["smash", "dodge"])
    assert wounds(table, "bc") == [2, 0]
    finish_round(table)
    assert in_play(table) == []


def test_lambent_light_ends_with_its_victim():
    table = power_step("lambent-light", "A b", A=WIZARD, b=FRAIL)
    table.play("lambent-light", dice=["channel channel"])
    table.skip()
    table.attack("A", "b", dice=["smash smash"])
    table.choose("Keep", dice=["dodge"])
    assert (in_play(table), table.player(0).power_discards) == ([], ("lambent-light",))


def test_lambent_light_needs_a_wizard_and_two_channel():
    assert not offered(power_step("lambent-light", "A b"), "lambent-light")
    table = power_step("lambent-light", "A b", A=WIZARD)
    table.play("lambent-light", dice=["channel focus"])
    assert (in_play(table), table.player(0).power_discards) == ([], ("lambent-light",))


def _surety(diagram, seat=1, **fighters):
    """Seat 1's activation is next."""
    table = power_step("surety-of-purpose", diagram, seat=seat, **fighters)
    table.play("surety-of-purpose")
    return table


@pytest.mark.parametrize(("seat", "damage"), [(1, 3), (0, 2)])
def test_surety_of_purpose_adds_damage_to_a_friends_charge(seat, damage):
    table = _surety("A . b", seat)
    table.charge("b", (1, 0), "A", dice=HIT)
    assert table.fighter("A").wounds == damage


def test_surety_of_purpose_is_wasted_on_a_plain_attack():
    table = _surety("A b")
    table.attack("b", "A", dice=HIT)
    table.decline_until("activation")
    assert (table.fighter("A").wounds, in_play(table)) == (2, [])


def test_surety_of_purpose_helps_only_the_first_of_a_scything_charge():
    table = _surety(". A . B\n . . c", c=SWEEP)
    table.charge("c", (2, 0), "A", dice=HIT)
    table.decline_until("activation", dice=HIT)
    assert wounds(table, "AB") == [2, 1]


def test_tectonic_force_pushes_an_enemy_away_from_bahannar():
    table = power_step("tectonic-force", "A . b", A="bahannar", b="bahannar")
    table.play("tectonic-force", "enemy away")
    assert ends(table) == {(3, 0), (2, 1)}
    table.choose(Route(Hex(3, 0)))
    assert [each.at for each in table.state.fighters] == [(0, 0), (3, 0)]


def test_tectonic_force_pushes_bahannar_towards_an_enemy():
    table = power_step("tectonic-force", "A . b", A="bahannar", b="bahannar")
    table.play("tectonic-force", "Bahannar towards")
    assert [each.at for each in table.state.fighters] == [(1, 0), (2, 0)]


def test_tectonic_force_needs_your_own_bahannar():
    assert not offered(power_step("tectonic-force", "A . b", b="bahannar"), "tectonic-force")


@pytest.mark.parametrize(("card", "after"), [(AELF, (("guard",), 2, QUARTZ)), ({}, ((), 1, ()))])
def test_untouchable_pride_guards_with_aetherquartz_and_heals_without(card, after):
    table = power_step("untouchable-pride", "A b", {"A": {"wounds": 2}}, A=card)
    table.play("untouchable-pride")
    fighter = table.fighter("A")
    assert (fighter.tokens, fighter.wounds, fighter.counters) == after


def test_dazzling_light_from_both_seats_of_a_mirror_match_touches_each_enemy_once():
    table = position("A b", b=armed(dice=3), hands=(["dazzling-light"], ["dazzling-light"]))
    table.skip()
    table.play("dazzling-light")
    table.play("dazzling-light")
    table.attack("b", "A", dice=MISS)
    assert [each.power_discards for each in table.state.players] == [("dazzling-light",)] * 2
