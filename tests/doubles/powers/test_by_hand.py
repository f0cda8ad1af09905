import pytest

from tests.doubles.powers.bench import bonus, gains, power, scene, wounds_lost
from tests.doubles.table import RIFLE, formation, objective, trait, unit, weapon
from wartable.doubles.forces import Ability
from wartable.doubles.options import ByHand
from wartable.doubles.powers import hand_menu, notices
from wartable.doubles.state import Place

pytestmark = pytest.mark.rule("doubles.ability.by-hand")

ODD = Ability("orks/odd", "Odd Power", "unit")
FOE = unit("foes", (10, 10), 1, wounds=9, damage=(2,))


def shooting(*more, **terms):
    return scene(unit("Ours", (10, 30), 1, RIFLE), FOE, *more, phase="shooting", **terms)


def test_a_modifier_is_logged_in_the_players_words_and_lasts_as_stated():
    table = shooting().choose(ByHand("  Waaagh!  ", "hit", "Ours", 1, "turn", "ranged"))
    assert (
        table.log[-1] == "Waaagh! (by hand). Ours: +1 to hit (ranged), until the end of the turn."
    )
    assert notices.in_effect(table.battle, table["Ours"])[0][:2] == (
        "Waaagh! (by hand)",
        "+1 to hit (ranged)",
    )
    assert bonus(table, "Ours", "hit", "foes", melee=True) == 0
    table.choose("foes", dice="2 1")
    assert table.state.turn == 1 and bonus(table, "Ours", "hit", "foes") == 0


def test_a_weapon_ability_and_a_core_ability_work():
    table = shooting().choose(
        ByHand("Poison", "weapon-trait", "Ours", 2, "phase", "anti:infantry"),
        ByHand("Grit", "unit-trait", "foes", 5, "phase", "feel-no-pain"),
    )
    assert gains(table, "Ours") == {"anti": 2}
    assert wounds_lost(table.choose("foes", dice="3  2  1  5"), "foes") == 2


def test_every_entry_of_the_menu_that_lasts_can_be_applied_told_and_ended():
    table = shooting()
    for entry in filter(lambda each: each.lasts, hand_menu.MENU):
        table.choose(entry.answer("Rule", "Ours"))
        (shown,) = notices.in_effect(table.battle, table["Ours"])
        assert shown.words == entry.said(entry.amounts[0]) or entry.what == "status"
        table.choose(ByHand("Oops", "end", "Ours", 1))
    assert not table.state.boons


def test_wounds_healing_shock_and_reserves():
    table = shooting(unit("Rest", (30, 30)), objectives=[objective((30, 30))])
    assert wounds_lost(table.choose(ByHand("Smite", "wounds", "foes", 3)), "foes") == 5
    assert wounds_lost(table.choose(ByHand("Mend", "heal", "foes", 4)), "foes") == 1
    assert table.choose(ByHand("Fear", "shock", "foes", -1), dice="3 4")["foes"].shocked
    assert not table.choose(ByHand("Cheer", "rally", "foes", 1))["foes"].shocked
    table.state.mission.holders[0] = 0
    assert table.choose(ByHand("Flag", "secure", "Rest", 1)).state.mission.secured == (0,)
    assert table.choose(ByHand("Fade", "reserves", "Rest", 1))["Rest"].place is Place.RESERVES


def test_a_move_is_measured_like_any_other():
    table = shooting().choose(ByHand("Scoot", "make-move", "Ours", 3, detail="normal"))
    assert table.refusal(table.shifted("Ours", 3.5))
    assert table.choose(table.shifted("Ours", 3)).places("Ours") == [(13, 30)]


def test_cp_is_spent_from_the_pool_and_gained_once_a_round():
    table = shooting(cp=(2, 0)).choose(ByHand("Ploy", "cp", amount=2))
    assert table.refusal(ByHand("Ploy", "cp", amount=1)) == "ability.by-hand"
    table.choose(gain := ByHand("Vox", "cp", amount=1, detail="gain"))
    assert table.refusal(gain) == "ability.by-hand"
    assert table.choose(ByHand("Guile", "cp", amount=1, detail="refund")).state.teams[0].cp == 2


def test_pain_tokens_are_only_for_an_army_that_has_them():
    token = ByHand("Adept", "pain", amount=1)
    assert shooting().refusal(token) == "ability.by-hand"
    assert shooting(rules={0: ["from-pain"]}).choose(token).state.players[0].pain == 1


@pytest.mark.parametrize(
    "answer",
    [
        *(ByHand(words, "hit", "Ours", 1) for words in ("", "  ", "x" * 61, "a\0b")),
        *(ByHand("Rule", "hit", "Ours", amount) for amount in (0, 3, 10**9, "1", True)),
        ByHand("Rule", "win", "Ours", 1),
        ByHand("Rule", "beacon", "Ours", 1),
        ByHand("Rule", "hit", "nobody", 1),
        ByHand("Rule", "hit", "Ours", 1, "ever"),
        ByHand("Rule", "move", "Ours", 1, "phase", "melee"),
        ByHand("Rule", "weapon-trait", "Ours", 1, "phase", "magic"),
        ByHand("Rule", "make-move", "Ours", 3, detail="fall-back"),
        ByHand("Rule", "redeploy", "Ours", 1),
    ],
)
def test_nonsense_is_refused(answer):
    table = shooting()
    assert table.refusal(answer) and not table.state.boons


def test_words_that_are_an_abilitys_id_do_not_switch_it_on():
    table = scene(
        unit("Ours", (10, 30), 1, RIFLE, power("hatred")),
        FOE,
        phase="shooting",
        rules={0: ["from-pain"]},
    )
    table.choose(ByHand("drukhari/power-from-pain", "status", "Ours", 1))
    assert table.log[-1].startswith("Power from Pain (by hand)")
    assert not bonus(table, "Ours", "reroll-hit", "foes")


def targeted():
    units = unit("Ours", (10, 30), 1, RIFLE, wounds=9), unit("odd", (10, 10), 1, ODD, wounds=9)
    return scene(*units, phase="shooting").choose("odd")


def test_a_target_with_unenforced_rules_gets_a_window_that_can_be_muted():
    table = targeted()
    assert table.asked == (2, "use") and table.decision.about["abilities"] == ("by-hand",)
    table.choose(ByHand(ODD.id, "to-be-hit", "odd", -1, "attack")).choose("Not now", dice="3")
    assert table.events("hit-roll")[0].data["need"] == 4 and not table.state.boons


def test_wounds_applied_as_attacks_are_declared_wait_until_they_are_over():
    table = targeted().choose(ByHand("Thorns", "wounds", "Ours", 2))
    assert wounds_lost(table, "Ours") == 0
    assert wounds_lost(table.choose("Not now", dice="1"), "Ours") == 2


def test_a_reroll_can_be_applied_with_the_dice_on_the_table_but_wounds_cannot():
    table = shooting(core=["command-re-roll"], cp=(1, 0)).choose("foes", dice="2")
    assert table.refusal(ByHand("Smite", "wounds", "foes", 1)) == "ability.by-hand"
    table.choose(ByHand("Luck", "reroll-hit", "Ours", 6), dice="3  4  1")
    assert wounds_lost(table, "foes") == 3


@pytest.mark.rule("doubles.sequence.redeploy")
def test_teams_take_turns_to_redeploy_from_the_attacker_and_past_the_reserves_limit():
    units = (
        unit("Ours", (10, 5), 1, ODD),
        unit("one", (10, 40), 1, ODD, points=900),
        unit("two", (20, 40)),
    )
    table = scene(*units, phase="redeployment", round=0, attacker=1)
    assert table.asked == (2, "use")
    assert table.choose(ByHand("Ruse", "reserves", "one", 1)).asked == (0, "use")
    table.choose(ByHand("Ruse", "redeploy", "Ours", 1), formation("Ours", (40, 8)))
    assert table.asked == (2, "use")
    assert (table["one"].place, table.places("Ours")) == (Place.RESERVES, [(40, 8)])


def test_all_that_is_not_enforced_is_listed():
    gun = weapon("Beamer", 24, "conversion", "heavy")
    table = scene(
        unit(
            "Ours",
            (10, 30),
            1,
            gun,
            ODD,
            power("duty-eternal"),
            trait("warp-step"),
            trait("stealth"),
        ),
        FOE,
    )
    listed = [
        ("Odd Power", "unit", "Ours"),
        ("Warp Step", "core", "Ours"),
        ("Conversion", "weapon", "Beamer"),
    ]
    assert [
        each[:3] for each in notices.unenforced_in(table.battle.content, table.battle.army(0))
    ] == listed
