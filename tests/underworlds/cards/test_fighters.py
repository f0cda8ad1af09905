import pytest

from tests.underworlds.cards.plays import (
    DRAW,
    FRAIL,
    HIT,
    MISS,
    QUARTZ,
    ends,
    given,
    power_step,
    sheet,
    wounds,
)
from tests.underworlds.table import position
from wartable.underworlds.options import Act

PURIFIERS = ("myari", "bahannar", "ailenn", "senaela")
PAGEANT = ("vasillac", "slakeslash", "glissete", "hadzu")
SPENT = {"counters": ()}

# Move, Defence, Wounds; then each attack's Range, Dice and Damage. Un-Inspired, then Inspired.
PROFILES = {
    "myari": ("3 1dodge 3; 2 1smash 2; 3 2focus 1", "4 2dodge 3; 2 2smash 2; 3 2focus 1"),
    "bahannar": ("2 1block 3; 2 2smash 2", "3 2block 3; 2 2smash 3"),
    "ailenn": (
        "3 1block 3; 1 2smash 2 Cleave; 1 2fury 1 Scything",
        "4 2block 3; 1 3smash 2 Cleave; 1 3fury 1 Scything",
    ),
    "senaela": ("3 1dodge 3; 3 2smash 1; 4 2smash 1", "4 2dodge 3; 3 2smash 1; 4 3smash 1"),
    "vasillac": ("4 1block 4; 2 2smash 2", "5 2block 4; 2 3smash 2"),
    "slakeslash": ("4 1block 4; 1 2smash 2", "5 1block 4; 1 2smash 3"),
    "glissete": ("4 2dodge 3; 2 2fury 2", "5 2dodge 3; 2 3fury 2"),
    "hadzu": ("4 1dodge 3; 3 2fury 1", "5 2dodge 3; 3 3fury 1"),
}


@pytest.mark.parametrize("inspired", [False, True])
@pytest.mark.parametrize("fighter", PROFILES)
def test_both_sides_of_each_fighter_card(fighter, inspired):
    shown = sheet(position("A b", A=fighter, prepare=given(A={"inspired": inspired})), "A")
    parts = [f"{shown.move} {shown.defence}{shown.defence_symbol} {shown.wounds}"]
    for each in shown.weapons:
        parts.append(
            " ".join([f"{each.range} {each.dice}{each.symbol} {each.damage}", *each.keywords])
        )
    assert "; ".join(parts) == PROFILES[fighter][inspired]
    assert shown.profile.leader == (fighter in ("myari", "vasillac"))
    assert shown.wizard == (2 if fighter == "myari" else 0)
    assert shown.fighter.counters == (QUARTZ if fighter in PURIFIERS else ())


@pytest.mark.rule("underworlds.warband.aetherquartz")
@pytest.mark.parametrize("fighter", PURIFIERS)
def test_aetherquartz_buys_one_re_roll_of_a_defence_roll(fighter):
    table = position("A b", b=fighter)
    table.attack("A", "b", dice=["smash fury", "single"])
    table.choose("Re-roll", dice=["critical"])
    assert (table.fighter("b").wounds, table.fighter("b").counters) == (0, ())


@pytest.mark.rule("underworlds.warband.aetherquartz")
def test_aetherquartz_re_rolls_only_the_dice_picked_and_only_once():
    table = position("A . b", A="bahannar")
    table.attack("A", "b", dice=["smash fury"])
    table.choose("Re-roll Fury", "Roll them", dice=["single", "dodge"])
    assert table.fighter("b").wounds == 2
    table.decline_until("activation", 0)
    table.attack("A", "b", dice=MISS)
    assert table.asked == (1, "activation")


@pytest.mark.rule("underworlds.warband.aetherquartz")
def test_aetherquartz_is_kept_with_the_roll():
    table = position("A b", A="bahannar")
    table.attack("A", "b", dice=["fury fury"])
    table.choose("Keep", dice=["dodge"])
    assert table.fighter("A").counters == QUARTZ


@pytest.mark.rule("underworlds.warband.aetherquartz", "underworlds.warband.purifiers-inspire")
def test_myari_re_rolls_a_casting_roll_and_is_inspired_by_the_result():
    table = power_step("lambent-light", "A b", A="myari")
    table.play("lambent-light", dice=["focus focus"])
    table.choose("Re-roll Focus", "Re-roll Focus", dice=["channel channel"])
    assert (table.fighter("A").inspired, table.fighter("A").counters) == (True, ())


@pytest.mark.rule("underworlds.warband.purifiers-inspire")
@pytest.mark.parametrize(
    ("roll", "inspired"),
    [
        ("smash smash", True),
        ("critical smash", True),
        ("smash fury", False),
        ("smash single", False),
    ],
)
def test_a_purifier_is_inspired_alone_by_an_attack_roll_of_all_successes(roll, inspired):
    table = position("A b . B", A="bahannar", B="ailenn", prepare=given(A=SPENT))
    table.attack("A", "b", dice=[roll, "dodge"])
    table.decline_until("activation")
    assert [table.fighter(each).inspired for each in "AB"] == [inspired, False]
    assert table.fighter("b").wounds == 2, "the flip waits for the activation to end"


@pytest.mark.rule("underworlds.warband.purifiers-inspire")
@pytest.mark.parametrize("fighter", PURIFIERS)
@pytest.mark.parametrize(("roll", "inspired"), [("critical", True), ("single", False)])
def test_a_purifier_is_inspired_by_its_own_defence_roll_only(fighter, roll, inspired):
    table = position("A b", b=fighter, prepare=given(b=SPENT))
    table.attack("A", "b", dice=["smash smash", roll])
    table.decline_until("activation")
    assert table.fighter("b").inspired == inspired


@pytest.mark.rule("underworlds.warband.purifiers-inspire")
def test_in_a_mirror_match_each_twin_has_its_own_aetherquartz_and_inspiration():
    table = position("A b", A="bahannar", b="bahannar")
    table.attack("A", "b", dice=["smash smash"])
    table.choose("Keep", dice=["dodge"])
    table.choose("Re-roll", dice=["dodge"])
    states = [(each.inspired, each.counters) for each in table.state.fighters]
    assert states == [(True, QUARTZ), (False, ())]


def test_myari_casts_searing_beams_with_two_magic_dice_at_range_3():
    table = position("A . . b", A="myari", prepare=given(A=SPENT))
    table.attack("A", "b", dice=["focus channel", "dodge"])
    assert table.fighter("b").wounds == 1


@pytest.mark.parametrize(
    ("tokens", "driven"), [((), False), (("move",), True), (("charge",), True)]
)
def test_bahannar_is_not_driven_back_until_he_has_moved(tokens, driven):
    table = position("A b .", b="bahannar", prepare=given(b=SPENT | {"tokens": tokens}))
    table.attack("A", "b", dice=HIT)
    assert (table.decision.kind == "drive-back") == driven


def test_bahannar_cannot_be_trapped_while_he_stands_firm():
    table = position("A b #\n # # .", b="bahannar", prepare=given(b=SPENT))
    table.attack("A", "b", dice=DRAW)
    assert table.fighter("b").wounds == 0


def test_ailenn_cleaves_with_her_greatsword_but_not_with_her_sweep():
    table = position(". b A c", A="ailenn", prepare=given(A=SPENT))
    table.attack("A", "b", "Greatsword", dice=DRAW)
    table.decline_until("activation", 0)
    table.attack("A", "b", "Sweeping Cut", dice=["fury smash", "block"])
    table.choose("Don’t", dice=["fury smash", "dodge"])
    assert wounds(table, "bc") == [2, 1]


def test_senaela_aims_to_range_4_only_until_she_moves():
    table = position("A . . . b\n . .", A="senaela")
    assert Act("A", "attack") in table.decision.options
    table.move("A", (0, 1))
    table.decline_until("activation", 0)
    assert Act("A", "attack") not in table.decision.options


def test_senaela_must_charge_into_range_of_her_bow():
    table = position("A . . . . . b", A="senaela")
    table.choose(Act("A", "charge"))
    assert ends(table) == {(3, 0)}


@pytest.mark.parametrize(("pick", "left"), [("Heal 1", 0), ("Take 1 damage", 2)])
def test_vasillac_heals_or_hurts_himself_after_dealing_damage(pick, left):
    table = position("A b", A="vasillac", prepare=given(A={"wounds": 1}))
    table.attack("A", "b", dice=HIT)
    table.choose("Savour", pick)
    assert wounds(table, "Ab") == [left, 2]


def test_vasillac_has_no_reaction_to_a_miss_or_to_being_hit():
    table = position(". A b", A="vasillac")
    table.attack("A", "b", dice=MISS)
    table.attack("b", "A", dice=HIT)
    assert table.asked == (1, "drive-back")


@pytest.mark.parametrize(("inspired", "damage"), [(False, 2), (True, 3)])
def test_slakeslash_hits_harder_once_inspired(inspired, damage):
    table = position("A b", A="slakeslash", prepare=given(A={"inspired": inspired}))
    table.attack("A", "b", dice=HIT)
    assert table.fighter("b").wounds == damage


def test_glissete_strikes_at_range_2_and_dodges_with_two_dice():
    table = position("A . b", A="glissete", b="glissete")
    table.attack("A", "b", dice=["fury fury", "dodge block"])
    assert wounds(table, "Ab") == [0, 2]


def test_hadzu_shoots_at_range_3():
    table = position("A . . b c", A="hadzu")
    table.attack("A", "b", dice=["fury smash", "dodge"])
    assert wounds(table, "bc") == [1, 0]


def _pageant(b, **state):
    cast = dict(zip("BCDE", PAGEANT, strict=True))
    return position("A b . B C D E", b=b, prepare=given(**state), **cast)


@pytest.mark.rule("underworlds.warband.pageant-inspire")
@pytest.mark.parametrize(("before", "inspired"), [(1, True), (0, False)])
def test_the_pageant_is_inspired_together_by_six_wound_counters_on_either_side(before, inspired):
    table = _pageant({}, A={"wounds": 3}, B={"wounds": before})
    table.attack("A", "b", dice=HIT)
    table.decline_until("activation")
    assert [table.fighter(each).inspired for each in "BCDE"] == [inspired] * 4


@pytest.mark.rule("underworlds.warband.pageant-inspire")
def test_the_pageant_does_not_count_the_wounds_of_the_slain():
    table = _pageant(FRAIL, A={"wounds": 3}, B={"wounds": 2})
    table.attack("A", "b", dice=HIT)
    table.decline_until("activation")
    assert not any(each.inspired for each in table.state.fighters)


@pytest.mark.rule("underworlds.warband.pageant-inspire")
def test_in_a_mirror_match_both_pageants_are_inspired():
    prepare = given(A={"wounds": 3}, b={"wounds": 1})
    table = position("A b", A="slakeslash", b="slakeslash", prepare=prepare)
    table.attack("A", "b", dice=HIT)
    table.decline_until("activation")
    assert [each.inspired for each in table.state.fighters] == [True, True]
