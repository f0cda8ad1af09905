"""The upgrades of Arena Mortis that are not attacks, in an ordinary game."""

import pytest

from tests.underworlds.cards.plays import (
    BLOW,
    FRAIL,
    HIT,
    MISS,
    WHIFF,
    armed,
    ends,
    holding,
    in_play,
    no_reaction,
    purse,
    raised,
    sheet,
    upgrades_of,
    wearing,
    wounds,
)
from tests.underworlds.rules.props import ploy, spare_power
from tests.underworlds.table import position, route
from wartable.engine.options import PASS

TOUGH = {"wounds": 9}
RELICS = ["gauntlet-of-command", "gauntlet-of-dominance", "the-crown-of-the-dead"]


def facing_a_post(*upgrades, **keywords):
    """A, with these upgrades, beside a tough fighter on Guard."""
    keywords = {"upgrades": {"A": upgrades}, "tokens": {"b": "guard"}, "b": TOUGH, **keywords}
    return position("A b", **keywords)


def test_ambusher_goes_to_any_empty_hex_once():
    table = raised("A* # b", upgrades={"A": ["ambusher"]})
    table.choose("Ambusher")
    assert (7, 10) in table.hexes and not table.hexes & {(1, 0), (2, 0)}
    table.choose("K8")
    assert (table.fighter("A").at, in_play(table)) == ((7, 10), [])


def test_ambusher_is_used_up_even_if_its_landing_is_fatal():
    table = raised("A* ! b", upgrades={"A": ["ambusher"]}, A={"wounds": 1})
    table.choose("Ambusher", "A2")
    assert table.fighter("A").out and in_play(table) == []


@pytest.mark.rule("underworlds.upgrade.free")
@pytest.mark.parametrize("card", ["ambusher", "gravesiren", "hungry-for-vengeance"])
def test_an_upgrade_goes_free_from_the_hand_to_a_falling_friend_only(card):
    table = holding(card, "A b . c", seat=1, b=FRAIL)
    table.attack("A", "b", dice=HIT)
    table.play(card)
    assert table.fighter("b").out and upgrades_of(table, "b") == [card]
    assert (table.player(1).hand, table.player(1).spent) == ((), 0)
    table = holding(card, "A b", b=FRAIL)
    table.attack("A", "b", dice=HIT)
    assert no_reaction(table)


@pytest.mark.parametrize("card", ["ambusher", "gravesiren", "invigor-mortis"])
def test_an_upgrade_does_not_answer_the_raising_of_another_friend(card):
    assert no_reaction(raised("A* b B", upgrades={"B": [card]}))


@pytest.mark.parametrize(("count", "stats"), [(2, (4, 3)), (3, (5, 3)), (4, (5, 3)), (5, (5, 4))])
def test_deserved_confidence_adds_wounds_at_three_upgrades_and_move_at_five(count, stats):
    bearer = sheet(facing_a_post("deserved-confidence", *spare_power(count - 1)), "A")
    assert (bearer.wounds, bearer.move) == stats


@pytest.mark.parametrize(("count", "driven"), [(2, True), (3, False)])
def test_deserved_confidence_stands_firm_at_three(count, driven):
    table = position("A b", upgrades={"b": ["deserved-confidence", *spare_power(count - 1)]})
    table.attack("A", "b", dice=HIT)
    assert (table.decision.kind == "drive-back") == driven


def test_deserved_confidence_has_an_innate_symbol_at_nine():
    table = facing_a_post("deserved-confidence", *spare_power(7))
    table.attack("A", "b", dice=WHIFF)
    assert table.outcome == "miss"
    table = facing_a_post("deserved-confidence", *spare_power(8))
    table.attack("A", "b")
    assert table.labels == ["Innate Fury", "Innate Smash (a success)"]
    table.choose("Innate Smash", dice=WHIFF)
    assert table.outcome == "hit"


@pytest.mark.parametrize(("other", "most"), [("the-crown-of-the-dead", 5), ("savage-speed", 4)])
def test_gauntlet_of_command_adds_a_wound_with_a_second_relic(other, most):
    assert sheet(facing_a_post("gauntlet-of-command", other), "A").wounds == most


def test_gauntlet_of_command_pushes_a_friend_for_one_glory():
    table = wearing("gauntlet-of-command", "A . B . c", glory=(1, 0))
    table.guard("A")
    table.choose("Gauntlet of Command")
    assert table.labels == ["A", "B"]
    table.choose("B", route((3, 0)))
    assert (table.fighter("B").at, purse(table)) == ((3, 0), (0, 1))


@pytest.mark.parametrize(
    ("other", "reach", "damage"),
    [("gauntlet-of-command", 2, 3), ("gauntlet-of-command", 3, 2), ("savage-speed", 1, 2)],
)
def test_gauntlet_of_dominance_adds_melee_damage_with_a_second_relic(other, reach, damage):
    table = facing_a_post("gauntlet-of-dominance", other, A=armed(range=reach))
    table.attack("A", "b", dice=BLOW)
    assert wounds(table, "b") == [damage]


def test_gauntlet_of_dominance_pushes_an_enemy_for_one_glory():
    table = wearing("gauntlet-of-dominance", "A B . . c", glory=(1, 0))
    table.guard("A")
    table.choose("Gauntlet of Dominance", route((5, 0)))
    assert (table.fighter("c").at, purse(table)) == ((5, 0), (0, 1))


@pytest.mark.parametrize("card", RELICS)
@pytest.mark.parametrize(("actor", "glory"), [("B", 1), ("A", 0)])
def test_a_relic_needs_its_bearers_activation_and_a_glory(card, actor, glory):
    table = wearing(card, "A . B . c", glory=(glory, 0))
    table.guard(actor)
    assert no_reaction(table)


def test_gravesiren_pushes_any_enemy_as_its_bearer_is_raised():
    table = raised("A* . . . . . . b", upgrades={"A": ["gravesiren"]})
    table.choose("Gravesiren")
    assert ends(table) == {(6, 0), (6, 1)}


@pytest.mark.rule("underworlds.tokens.raise")
@pytest.mark.parametrize(
    ("counter", "reach", "dice"), [("raise", 2, 3), ("raise", 3, 2), ("", 1, 2)]
)
def test_hungry_for_vengeance_adds_a_melee_die_once_raised(counter, reach, dice):
    state = {"A": {"counters": tuple(counter.split())}}
    table = wearing("hungry-for-vengeance", "A b", state, A=armed(range=reach))
    assert sheet(table, "A").weapons[0].dice == dice


def test_invigor_mortis_hurts_each_adjacent_enemy_as_its_bearer_is_raised():
    table = raised("b A* c d\n B", upgrades={"A": ["invigor-mortis"]})
    table.choose("Invigor Mortis")
    assert wounds(table, "bcdB") == [1, 1, 0, 0]
    assert no_reaction(raised("A* . b", upgrades={"A": ["invigor-mortis"]}))


@pytest.mark.rule("underworlds.reaction.dying")
def test_spiteful_lunge_takes_an_enemy_within_three_along_on_a_critical():
    table = wearing("spiteful-lunge", "A b . . B C", bearer="b", b=FRAIL)
    table.attack("A", "b", dice=HIT)
    table.choose("Spiteful Lunge", dice=["critical"])
    assert table.labels == ["A", "B"]
    table.choose("B")
    assert table.fighter("B").out and table.fighter("b").out and table.glory == (1, 1)


def test_spiteful_lunge_does_nothing_on_another_symbol():
    table = wearing("spiteful-lunge", "A b", bearer="b", b=FRAIL)
    table.attack("A", "b", dice=HIT)
    table.choose("Spiteful Lunge", dice=["smash"])
    assert table.glory == (1, 0)


@pytest.mark.rule("underworlds.reaction.dying")
def test_spiteful_lunge_needs_wounds_and_so_does_not_answer_another():
    upgrades = {"A": ["spiteful-lunge"], "b": ["spiteful-lunge"]}
    table = position("A b c", upgrades=upgrades, b=FRAIL)
    table.attack("A", "b", dice=HIT)
    table.choose("Spiteful Lunge", dice=["critical"])
    assert table.fighter("A").out and table.asked == (1, "activation")


def test_the_crown_of_the_dead_draws_two_and_discards_one_for_a_glory():
    table = wearing("the-crown-of-the-dead", "A . b", glory=(1, 0), decks=(spare_power(3), []))
    table.guard("A")
    table.choose("The Crown of the Dead", "Discard card-0")
    player = table.player(0)
    assert (player.hand, player.power_discards, purse(table)) == (("card-1",), ("card-0",), (0, 1))


def test_the_crown_of_the_dead_re_rolls_a_die_only_with_a_second_relic():
    table = facing_a_post("the-crown-of-the-dead", "gauntlet-of-command")
    table.attack("A", "b", dice=["fury fury"])
    table.choose("Re-roll Fury", dice=["smash", "single"])
    assert table.outcome == "hit"
    table = facing_a_post("the-crown-of-the-dead", "savage-speed")
    table.attack("A", "b", dice=WHIFF)
    assert table.outcome == "miss"


def test_a_fighter_falls_if_it_loses_the_relic_that_kept_it_standing():
    strip = ploy("strip", "choose [enemy]", "discard an upgrade from chosen")
    table = position("A b", upgrades={"b": RELICS[:2]}, wounds={"b": 4}, hands=([strip], []))
    table.skip()
    table.play("strip", "Dominance")
    assert table.fighter("b").out


def test_tight_defence_goes_on_guard_in_time_for_the_roll():
    table = wearing("tight-defence", "A . b", bearer="b", A=armed(range=2))
    table.attack("A", "b")
    table.choose("Tight Defence", dice=HIT)
    assert (table.outcome, table.fighter("b").tokens) == ("draw", ("guard",))


@pytest.mark.parametrize(("reach", "target"), [(3, "b"), (1, "c")])
def test_tight_defence_ignores_a_shot_and_an_attack_on_a_friend(reach, target):
    table = wearing("tight-defence", "c A b", bearer="b", A=armed(range=reach))
    table.attack("A", target, dice=MISS)
    assert table.asked == (1, "activation")


def test_vision_of_glory_sheds_one_token_after_anyones_activation():
    state = {"b": {"tokens": ("move", "charge")}}
    table = wearing("vision-of-glory", "A . b", state, bearer="b", glory=(0, 1))
    table.choose(PASS)
    table.choose("Vision of Glory", "Charge token")
    assert (table.fighter("b").tokens, in_play(table), purse(table, 1)) == (("move",), [], (0, 1))


@pytest.mark.parametrize(("token", "glory"), [("guard", 1), ("move", 0)])
def test_vision_of_glory_needs_such_a_token_and_a_glory(token, glory):
    table = wearing("vision-of-glory", "A . b", {"A": {"tokens": (token,)}}, glory=(glory, 0))
    table.choose(PASS)
    assert no_reaction(table)


@pytest.mark.parametrize(("row", "victim"), [("c A b", "c"), ("A . . . b", "b")])
def test_spiteful_lunge_needs_its_own_fall_and_an_enemy_within_three(row, victim):
    table = wearing("spiteful-lunge", row, bearer="b", A=armed(range=4), **{victim: FRAIL})
    table.attack("A", victim, dice=HIT)
    assert table.fighter(victim).out


@pytest.mark.parametrize(("card", "end"), [("command", (1, 0)), ("dominance", (6, 0))])
def test_a_gauntlet_pushes_just_one_hex(card, end):
    table = wearing(f"gauntlet-of-{card}", "A . . . . . . b", glory=(1, 0))
    table.guard("A")
    table.choose("Gauntlet")
    assert {each for each in ends(table) if each[1] == 0} == {end}
