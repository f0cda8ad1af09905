"""Positions in which the right play is plain, and `standard` must find it."""

import pytest

from tests.underworlds.table import position
from wartable import bots
from wartable.engine.options import PASS
from wartable.geometry.hexes import Hex
from wartable.underworlds.options import Act, Discard, PlayCard, Reroll, Route, Score, SwapObjective
from wartable.underworlds.state import Phase

APART = """
    A . . . . . . .
     . . . . . . .
    . . . . . . . .
     . . . . . . .
    . . . . . . . .
     . . . . . . .
    . . . . . . . .
     . . . . . . .
    . . . . . . . b
"""


def choice(table, name="standard"):
    return bots.make(name, 1).choose(table.game)


def play(table, decisions=1, dice=()):
    """Let the bot answer. The dice are for its last answer."""
    for left in reversed(range(decisions)):
        table.choose(choice(table), dice=() if left else dice)


def setting(wounds=None, activations=None, **fields):
    def prepare(table):
        for letter, count in (wounds or {}).items():
            table.fighter(letter).wounds = count
        for player, count in zip(table.state.players, activations or (), strict=False):
            player.activations = count
        for name, value in fields.items():
            setattr(table.state, name, value)

    return prepare


def test_attacks_the_enemy_that_one_blow_takes_out():
    table = position("b A c", prepare=setting({"c": 2}))
    assert choice(table) == Act("A", "attack")
    play(table, 2, dice=["smash smash", "dodge"])
    assert table.fighter("c").out


def test_picks_the_better_weapon():
    club = {"name": "Club", "range": 1, "dice": 1, "symbol": "fury", "damage": 1}
    axe = {"name": "Axe", "range": 1, "dice": 3, "symbol": "smash", "damage": 2}
    table = position("A b", A={"attacks": [club, axe]})
    table.choose(Act("A", "attack"))
    assert choice(table).weapon == "Axe"


@pytest.mark.parametrize("name", ["easy", "standard"])
def test_steps_onto_the_objectives_that_it_needs(name):
    table = position(
        """
        A1 . B2 . C . 3
         . . . . . . .
        . . . . . . . .
         . . . . . . .
        b
        """,
        hands=(["seal-the-beastgrave"], []),
        prepare=setting(activations=(1, 1), round=3),
    )
    assert choice(table, name) == Act("C", "move")
    table.choose(Act("C", "move"))
    assert choice(table, name) == Route(Hex(6, 0))


def test_starts_for_the_objectives_while_the_activations_still_suffice():
    table = position(
        """
        A . 1 . B . 2
         . . . . . . .
        . . . . . . . .
         . . . . . . .
        . . . . . . . .
         . . . . . . .
        . . . . . . . b
        """,
        hands=(["excess-of-indolency"], []),
        prepare=lambda table: (
            setting(activations=(2, 2), round=3)(table),
            setattr(table.fighter("b"), "tokens", ("charge",)),
        ),
    )
    play(table, 4)
    assert {table.fighter(letter).at for letter in "AB"} == {Hex(2, 0), Hex(6, 0)}


def test_moves_to_meet_a_surge():
    table = position("A b . . B", hands=(["excess-of-carnality"], []), B={"attacks": []})
    play(table, 2)
    assert table.player(0).scored == ("excess-of-carnality",)


def test_chases_an_objective_from_a_players_own_content():
    cards = """
        [[card]]
        id = "on-the-rim"
        type = "objective"
        glory = 3
        goals = [{ when = ["every [friendly] is [in an edge hex]"] }]
    """
    table = position(
        ". . . .\n . . . .\n. . A .\n . .\n. .\n . .\n. . . . . . . b",
        cards=cards,
        hands=(["on-the-rim"], []),
        prepare=setting(activations=(1, 1)),
    )
    play(table, 2)
    field = table.battle.field
    assert field.bit[table.fighter("A").at] & field.edge


def test_charges_round_a_lethal_hex():
    table = position(
        """
        A . ! b
         . . . .
        """
    )
    table.choose(Act("A", "charge"))
    play(table, dice=["fury fury", "dodge"])
    assert table.fighter("A").wounds == 0


def test_does_not_die_in_a_lethal_hex_to_reach_an_enemy():
    table = position("A ! b\n # # #", prepare=setting({"A": 3}))
    assert choice(table) not in (Act("A", "charge"), Act("A", "move"))


def test_drives_back_into_a_lethal_hex():
    table = position(". . . .\n A b !\n. . . .")
    table.attack("A", "b", dice=["smash fury", "block"])
    assert choice(table) == Route(Hex(2, 1))


def test_drives_back_off_an_objective_and_not_onto_another():
    table = position(". . # .\n A b1 2\n. . . .")
    table.attack("A", "b", dice=["smash fury", "block"])
    assert choice(table) == Route(Hex(2, 2))


def test_spends_aetherquartz_on_a_missed_killing_blow():
    table = position("A b", A="bahannar", prepare=setting({"b": 2}))
    table.attack("A", "b", dice=["fury fury"])
    play(table, 1)
    assert isinstance(choice(table), Reroll)


def test_keeps_a_roll_that_is_already_good():
    table = position("A b", A="bahannar")
    table.attack("A", "b", dice=["critical smash"])
    assert choice(table) == table.decision.decline


@pytest.mark.parametrize(("attack", "again"), [("smash fury", True), ("critical critical", False)])
def test_rerolls_a_defence_only_if_it_could_save_the_fighter(attack, again):
    quartz = {"counters": ["quartz"], "modifiers": [{"gives": "spend quartz to re-roll any dice"}]}
    table = position("A b", b=quartz, prepare=setting({"b": 2}))
    table.attack("A", "b", dice=[attack, "single"])
    assert isinstance(choice(table), Reroll) == again


def test_a_gambit_finishes_off_an_enemy():
    table = position("A b1 c2", hands=(["cruel-pangs"], []), prepare=setting({"c": 3}))
    table.skip()
    play(table, 2)
    assert table.fighter("c").out


def test_keeps_a_gambit_that_could_only_hurt_its_own_side():
    table = position("A1 . b", hands=(["cruel-pangs"], []))
    table.skip()
    assert choice(table) == PASS


@pytest.mark.parametrize(
    ("card", "just_acted", "played"),
    [
        ("surety-of-purpose", 1, True),
        ("surety-of-purpose", 0, False),
        ("dazzling-light", 0, True),
        ("dazzling-light", 1, False),
    ],
)
def test_plays_a_next_activation_card_before_the_right_players_turn(card, just_acted, played):
    table = position(
        "A . b",
        hands=([card], []),
        prepare=setting({"A": 2, "b": 1}, (2, 2), phase=Phase.POWER_STEP, active=just_acted),
    )
    assert choice(table) == (PlayCard(card) if played else PASS)


def test_reacts_to_save_a_fighter():
    table = position("A b c", hands=([], ["shared-pain"]), prepare=setting({"b": 2}))
    table.attack("A", "b", dice=["smash smash", "dodge"])
    play(table)
    assert (table.fighter("b").out, table.fighter("c").wounds) == (False, 2)


def test_gives_an_upgrade_to_the_fighter_who_gains_most():
    bow = {"name": "Bow", "range": 3, "dice": 2, "symbol": "smash", "damage": 1}
    table = position("A B . b", A={"attacks": [bow]}, hands=(["mountain-stance"], []), glory=(1, 0))
    table.skip()
    play(table, 2)
    assert [entry.fighter for entry in table.state.in_play] == ["B"]


@pytest.mark.parametrize("name", ["easy", "standard"])
def test_scores(name):
    table = position(
        "A B . . b", hands=(["haughty-exemplars"], []), prepare=setting(phase=Phase.END_PHASE)
    )
    assert choice(table, name) == Score("haughty-exemplars")


def test_discards_an_objective_that_it_cannot_score_and_keeps_one_that_it_can():
    table = position(
        "A . 1 . . . b",
        A={"leader": True},
        hands=(["seal-the-beastgrave", "purifying-light"], []),
        decks=(["haughty-exemplars", "vaunted-speed"], []),
        prepare=setting(phase=Phase.END_PHASE),
    )
    assert choice(table) == Discard("seal-the-beastgrave")
    play(table)
    assert choice(table) == table.decision.decline


def test_discards_a_card_whose_fighter_is_gone():
    table = position(APART, hands=(["cruel-volley"], []), prepare=setting(phase=Phase.END_PHASE))
    assert choice(table) == Discard("cruel-volley")


def test_swaps_a_dead_objective_for_one_that_would_score():
    table = position(
        APART,
        hands=(["seal-the-beastgrave"], []),
        decks=(["perfectionists"], []),
        prepare=setting(activations=(1, 1), round=3),
    )
    assert choice(table) == SwapObjective("seal-the-beastgrave")


def test_shelters_a_fighter_that_would_be_taken_out():
    table = position("b . . . A", A={"attacks": []}, prepare=setting({"A": 3}, (1, 1), round=3))
    play(table, 2)
    assert table.battle.field.distance(table.fighter("A").at, table.fighter("b").at) > 4


def test_closes_on_a_distant_enemy():
    table = position(APART)
    distance, enemy = table.battle.field.distance, table.fighter("b").at
    before = distance(table.fighter("A").at, enemy)
    play(table, 2)
    assert distance(table.fighter("A").at, enemy) < before


def test_goes_on_guard_to_keep_the_objective_that_it_needs():
    table = position(
        ". . . .\n A1 . . b\n. . . .",
        A={"leader": True, "attacks": []},
        hands=(["purifying-light"], []),
        prepare=setting(activations=(1, 1), round=3),
    )
    assert choice(table) == Act("A", "guard")
