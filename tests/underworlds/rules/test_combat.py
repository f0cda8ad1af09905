"""Attack actions, line of sight, the combat sequence, driving back and support."""

import pytest

from tests.underworlds.rules.props import (
    DRAW,
    HIT,
    NORTH_WINS,
    armed,
    duel,
    reacting,
    surge,
    upgrade,
)
from tests.underworlds.table import SWORD, position, route
from wartable.engine.options import PASS
from wartable.underworlds.options import Act, Strike

RESULTS = [
    ("fury fury", "dodge dodge", "miss"),
    ("fury fury", "block dodge", "miss"),
    ("fury fury", "critical block", "miss"),
    ("smash fury", "dodge dodge", "hit"),
    ("smash fury", "block dodge", "draw"),
    ("smash fury", "block block", "miss"),
    ("smash smash", "block dodge", "hit"),
    ("smash smash", "critical dodge", "miss"),
    ("critical fury", "block block", "critical hit"),
    ("critical fury", "critical dodge", "draw"),
    ("critical fury", "critical block", "miss"),
    ("critical smash", "critical dodge", "critical hit"),
    ("critical smash", "critical block", "draw"),
    ("critical smash", "critical critical", "miss"),
    ("critical critical", "critical dodge", "critical hit"),
]
"""The book's table of results, whose "miss but drive back" is a draw."""


def fight(attack, defence, **keywords):
    """A attacks b, each with as many dice as are given."""
    table = duel(A=armed(dice=len(attack.split())), b={"defence": len(defence.split())}, **keywords)
    table.attack("A", "b", dice=[attack, defence])
    return table


@pytest.mark.rule("underworlds.attack.needs-target")
@pytest.mark.parametrize("row", ["A . . b", "A # b", "A B . . c"])
def test_no_enemy_in_range_and_sight_means_no_attack(row):
    table = duel(row, A=armed(range=2))
    assert table.refusal(Act("A", "attack")) == "underworlds.attack.needs-target"


@pytest.mark.rule("underworlds.attack.range")
def test_range_is_a_maximum_with_no_minimum():
    table = duel("A b c d e", A=armed(range=3))
    table.choose(Act("A", "attack"))
    assert [each.target for each in table.decision.options] == ["b", "c", "d"]
    assert table.refusal(Strike("Sword", "e")) == "underworlds.attack.range"


@pytest.mark.rule("underworlds.attack.range")
@pytest.mark.parametrize(("reach", "wounds"), [(2, 2), (3, 3), (4, 3)])
def test_range_three_or_more_means_the_characteristic_not_the_distance(reach, wounds):
    aim = upgrade("aim", modifiers=[{"gives": "+1 damage", "when": ["the attack has range 3+"]}])
    table = duel(A=armed(range=reach), upgrades={"A": [aim]})
    table.attack("A", "b", dice=HIT)
    assert table.fighter("b").wounds == wounds


@pytest.mark.rule("underworlds.attack.dice")
@pytest.mark.parametrize(
    ("symbol", "successes"),
    [("smash", (True, True, False, False, False)), ("fury", (True, False, True, False, False))],
)
def test_the_listed_symbol_and_criticals_succeed(symbol, successes):
    table = duel(A=armed(dice=5, symbol=symbol))
    table.attack("A", "b", dice=["critical smash fury single double", "dodge"])
    assert table.events("attack-roll")[0].dice.successes == successes


@pytest.mark.rule("underworlds.attack.dice")
@pytest.mark.parametrize(("dice", "roll"), [({}, "focus channel channel"), ({"dice": 1}, "focus")])
def test_a_spell_attack_rolls_magic_dice_and_a_dash_is_the_wizards_level(dice, roll):
    bolt = {"name": "Bolt", "range": 1, "symbol": "focus", "damage": 1, **dice}
    table = duel(A={"wizard": 3, "attacks": [bolt]})
    table.attack("A", "b", dice=[roll, "block"])
    assert table.outcome == "draw"


@pytest.mark.rule("underworlds.sight.line")
def test_blocked_hexes_stop_sight_but_fighters_and_tokens_do_not():
    table = duel("e # A B c1 ! d", A=armed(range=4))
    table.choose(Act("A", "attack"))
    assert [each.target for each in table.decision.options] == ["c", "d"]
    assert table.refusal(Strike("Sword", "e")) == "underworlds.sight.line"


@pytest.mark.rule("underworlds.ruling.sight-grazing")
@pytest.mark.parametrize(
    ("diagram", "seen"),
    [
        (". A\n. .\n. b", True),
        (". A\n# .\n. b", False),
        (". A\n. #\n. b", False),
        ("A\n.\nb", True),
        ("A\n#\nb", False),
        ("A . . . .\n. . . . b", True),
        ("A . # . .\n. . . . b", False),
        ("A . . # .\n. . . . b", False),
        ("A . . . #\n. . . . b", True),
        ("A . . . .\n. # . . b", False),
    ],
)
def test_touching_a_blocked_hex_stops_sight_and_running_along_the_rim_does_not(diagram, seen):
    assert ("attack" in position(diagram, A=armed(range=5)).actions("A")) == seen


@pytest.mark.rule("underworlds.combat.declare")
def test_one_attack_from_the_card_or_an_upgrade_at_one_enemy():
    knife = upgrade("knife", attacks=[SWORD | {"name": "Knife", "damage": 1}])
    table = position(". B A c\n. . d", upgrades={"A": [knife]})
    table.choose(Act("A", "attack"))
    assert set(table.decision.options) == {Strike(w, t) for w in ("Sword", "Knife") for t in "cd"}
    assert table.refusal(Strike("Sword", "B")) == "underworlds.combat.declare"
    table.choose(Strike("Knife", "d"), dice=HIT)
    assert (table.fighter("c").wounds, table.fighter("d").wounds) == (0, 1)


@pytest.mark.rule("underworlds.combat.defence-roll")
@pytest.mark.parametrize(
    ("symbol", "successes"), [("block", (True, True, False)), ("dodge", (True, False, True))]
)
def test_the_target_rolls_its_defence_even_against_a_blank_roll(symbol, successes):
    table = duel(b={"defence": 3, "defence_symbol": symbol})
    table.attack("A", "b", dice=["fury fury", "critical block dodge"])
    (roll,) = table.events("defence-roll")
    assert (roll.seat, roll.dice.successes) == (1, successes)


@pytest.mark.rule(
    "underworlds.ruling.reference-sheet", "underworlds.combat.draw", "underworlds.combat.hit"
)
@pytest.mark.parametrize(("attack", "defence", "outcome"), RESULTS)
def test_the_table_of_results(attack, defence, outcome):
    table = fight(attack, defence)
    assert table.outcome == outcome
    assert table.fighter("b").wounds == (2 if "hit" in outcome else 0)
    assert table.asked == ((1, "activation") if outcome == "miss" else (0, "drive-back"))


@pytest.mark.rule("underworlds.combat.criticals-first")
def test_more_criticals_beat_any_number_of_other_successes():
    assert fight("critical", "block block block").outcome == "critical hit"
    assert fight("smash smash smash smash", "critical").outcome == "miss"
    assert fight("critical smash smash smash", "critical critical").outcome == "miss"


@pytest.mark.rule("underworlds.combat.miss", "underworlds.ruling.trapped-only-on-draw")
@pytest.mark.parametrize("row", [". . A b", "b A"])
@pytest.mark.parametrize("dice", [["fury fury", "dodge dodge"], ["smash fury", "block block"]])
def test_a_miss_neither_drives_back_nor_traps(row, dice):
    table = position(row, b={"defence": 2})
    table.attack("A", "b", dice=dice)
    assert (table.outcome, table.fighter("b").wounds, table.asked) == ("miss", 0, (1, "activation"))


@pytest.mark.rule("underworlds.combat.damage", "underworlds.combat.no-token")
def test_a_fighter_may_attack_in_every_activation_and_criticals_add_no_damage():
    table = duel(b={"wounds": 8})
    for wounds in 2, 4, 6:
        table.attack("A", "b", dice=["critical critical", "dodge"])
        assert (table.fighter("b").wounds, table.fighter("A").tokens) == (wounds, ())
        table.choose(table.decision.decline, PASS)
    table.attack("A", "b", dice=[*HIT, *NORTH_WINS])
    assert table.fighter("b").out
    assert table.decision.kind == "first-turn"


@pytest.mark.rule("underworlds.combat.outmanoeuvred", "underworlds.reaction.on-hold")
@pytest.mark.parametrize(
    ("moment", "before"),
    [
        ("before the attack roll", []),
        ("after the attack roll", HIT[:1]),
        ("after the defence roll", HIT),
        ("after determining success", HIT),
    ],
)
def test_a_target_that_slips_out_of_range_is_neither_hurt_nor_driven_back(moment, before):
    table = duel(b=reacting(moment, "push self 1"))
    table.attack("A", "b", dice=before)
    table.choose("React", route((4, 2)))
    assert (table.outcome, table.fighter("b").wounds, table.asked) == ("miss", 0, (1, "activation"))


@pytest.mark.rule("underworlds.combat.outmanoeuvred")
def test_a_target_that_slips_out_of_sight_escapes_too():
    dodger = reacting("after the attack roll", "push self 1")
    table = position("A . b\n# #", A=armed(range=4), b=dodger)
    table.attack("A", "b", dice=HIT[:1])
    table.choose("React", route((2, 1)))
    assert (table.outcome, table.asked) == ("miss", (1, "activation"))


@pytest.mark.rule("underworlds.combat.drive-back")
@pytest.mark.parametrize("dice", [HIT, DRAW])
def test_the_attacker_may_drive_the_target_one_hex_further_away(dice):
    table = duel()
    table.attack("A", "b", dice=dice)
    assert (table.asked, table.hexes) == ((0, "drive-back"), {(3, 1), (4, 2), (3, 3)})
    for no_further_or_too_far in (2, 1), (5, 2):
        assert table.refusal(route(no_further_or_too_far)) == "underworlds.combat.drive-back"
    table.choose(route((3, 3)))
    assert (table.fighter("b").at, table.fighter("b").tokens) == ((3, 3), ())


@pytest.mark.rule("underworlds.combat.drive-back")
def test_driving_back_is_optional_and_needs_an_empty_hex():
    table = position(".\n. . . #\n. . A b c")
    table.attack("A", "b", dice=HIT)
    assert table.hexes == {(3, 3)}
    table.decline()
    assert table.fighter("b").at == (3, 2)


@pytest.mark.rule("underworlds.combat.drive-back")
def test_a_target_off_the_straight_has_two_hexes_behind_it():
    table = position(".\n. . b\n. A", A=armed(range=2))
    table.attack("A", "b", dice=HIT)
    assert table.hexes == {(3, 0), (3, 1)}


@pytest.mark.rule("underworlds.combat.trapped")
@pytest.mark.parametrize("diagram", ["b A", ". A b c\n. . #"])
def test_a_drawn_attack_on_a_target_with_nowhere_to_go_is_a_hit(diagram):
    table = position(diagram)
    table.attack("A", "b", dice=DRAW)
    assert (table.outcome, table.fighter("b").wounds, table.asked) == ("hit", 2, (1, "activation"))


@pytest.mark.rule("underworlds.combat.trapped")
def test_a_trapped_target_is_not_driven_back_even_if_room_appears():
    table = position(". A b c\n. . #", c=reacting("after the damage step", "push self 1"))
    table.attack("A", "b", dice=DRAW)
    table.choose("React", route((4, 0)))
    assert table.asked == (1, "activation")


@pytest.mark.rule("underworlds.ruling.trapped-only-on-draw")
def test_one_hex_behind_prevents_trapping_even_if_lethal_and_unused():
    table = position(". A b !\n. . #")
    table.attack("A", "b", dice=DRAW)
    table.decline()
    assert (table.outcome, table.fighter("b").wounds) == ("draw", 0)


@pytest.mark.rule("underworlds.ruling.guard-trapped", "underworlds.guard.no-drive-back")
@pytest.mark.parametrize(
    "steady",
    [
        {"tokens": {"b": "guard"}},
        {"upgrades": {"b": [upgrade("roots", "cannot be pushed")]}},
        {"upgrades": {"b": [upgrade("roots", "cannot be driven back")]}},
    ],
)
def test_a_fighter_that_cannot_be_driven_back_is_never_trapped(steady):
    table = position("b A", **steady)
    table.attack("A", "b", dice=DRAW)
    assert (table.outcome, table.fighter("b").wounds) == ("draw", 0)


@pytest.mark.rule("underworlds.ruling.trapped-critical")
def test_a_trapped_draw_of_criticals_is_a_plain_hit_and_no_failure():
    conditions = "the attack succeeded", "not the attack succeeded", "the attack is a critical hit"
    hand = [surge(f"goal-{n}", "after an attack", each) for n, each in enumerate(conditions)]
    table = position("b A", hands=(hand, []))
    table.attack("A", "b", dice=["critical fury", "critical"])
    assert (table.outcome, table.player(0).scored) == ("hit", ("goal-0",))


@pytest.mark.rule("underworlds.support.who", "underworlds.support.symbols")
@pytest.mark.parametrize(
    ("diagram", "attack", "defence"),
    [
        (".\n.\n. . A b", 0, 0),
        (".\n.\n. C A b d", 0, 0),
        (".\n.\n. . A b C", 1, 0),
        (".\n.\n. d A b", 0, 1),
        (".\n.\n. d A b C", 1, 1),
        (".\n. . E\n. d A b C", 2, 1),
        (".\n. f E G\n. d A b C", 2, 2),
        (".\n.\nd A . . b C", 1, 1),
    ],
)
def test_one_supporter_adds_single_support_and_two_add_double(diagram, attack, defence):
    table = position(diagram, A=armed(range=3), b={"defence": 2})
    table.attack("A", "b", dice=["single double"] * 2)
    rolls = [each.dice.successes for each in table.events("attack-roll", "defence-roll")]
    assert rolls == [(support >= 1, support >= 2) for support in (attack, defence)]
    assert table.outcome == (
        "hit" if attack > defence else "draw" if attack == defence > 0 else "miss"
    )


@pytest.mark.rule("underworlds.support.symbols")
def test_the_target_of_a_spell_still_has_support():
    table = duel(". d A b C", A=armed(symbol="focus") | {"wizard": 1})
    table.attack("A", "b", dice=["focus channel", "single"])
    assert table.outcome == "draw"


@pytest.mark.rule("underworlds.ruling.support-timing")
@pytest.mark.parametrize(
    ("row", "to", "outcome"), [(". . A b . C", 4, "hit"), (". . A b C", 5, "miss")]
)
def test_supporters_are_counted_when_successes_are_compared(row, to, outcome):
    table = duel(row, C=reacting("after the defence roll", "push self 1"))
    table.attack("A", "b", dice=["single fury", "dodge"])
    table.choose("React", route((to, 2)))
    assert table.outcome == outcome


@pytest.mark.rule("underworlds.combat.outmanoeuvred")
def test_an_outmanoeuvred_attack_cannot_even_draw():
    table = duel(b=reacting("after the defence roll", "push self 1"))
    table.attack("A", "b", dice=DRAW)
    table.choose("React", route((4, 2)))
    assert (table.outcome, table.asked) == ("miss", (1, "activation"))
