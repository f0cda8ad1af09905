"""Casting spells, backlash and spell Attack actions."""

import pytest

from tests.underworlds.rules.props import (
    IDLE,
    armed,
    duel,
    power_step,
    reacting,
    spell,
    surge,
    upgrade,
)
from tests.underworlds.table import SWORD, position, route
from wartable.underworlds.options import Act, PickFighter, PlayCard, Reroll, Strike

BOON = "gain 1 glory"
ZAP = spell("zap", "focus", "choose [enemy, within 3 of caster]", "deal 1 damage to chosen")
SORCERER = armed(symbol="focus") | {"wizard": 2}
CAST = surge("cast", "a spell being cast")


@pytest.mark.rule("underworlds.spell.wizard")
def test_a_gambit_spell_needs_a_friendly_wizard():
    table = power_step(ZAP, IDLE, b={"wizard": 2})
    assert table.refusal(PlayCard("zap")) == "underworlds.spell.wizard"


@pytest.mark.rule("underworlds.spell.wizard", "underworlds.spell.casting")
@pytest.mark.parametrize(("caster", "roll"), [("A", "focus"), ("B", "channel focus channel")])
def test_the_player_picks_the_caster_whose_level_is_the_number_of_dice(caster, roll):
    table = power_step(ZAP, row="A B C d", A={"wizard": 1}, B={"wizard": 3})
    table.play("zap")
    assert table.labels == ["A", "B"]
    table.choose(caster, dice=[roll])
    assert table.fighter("d").wounds == 1


@pytest.mark.rule("underworlds.spell.wizard", "underworlds.spell.casting")
@pytest.mark.parametrize(("roll", "glory"), [("focus", 1), ("channel", 0)])
def test_a_spell_action_is_for_wizards_and_must_be_cast(roll, glory):
    actions = [{"name": "Rite", "cast": ["focus"], "do": [BOON]}]
    table = duel("A B c", A={"actions": actions, "wizard": 1}, B={"actions": actions})
    assert "Rite" not in table.actions("B")
    table.choose(Act("A", "Rite"), dice=[roll])
    assert (table.glory, table.player(0).activations) == ((glory, 0), 3)


@pytest.mark.rule("underworlds.spell.casting", "underworlds.ruling.mixed-casting-value")
@pytest.mark.parametrize(
    ("value", "roll", "cast"),
    [
        ("focus", "focus channel", True),
        ("focus", "critical channel", True),
        ("focus", "channel channel", False),
        ("channel channel", "channel channel", True),
        ("channel channel", "channel critical", True),
        ("channel channel", "channel focus", False),
        ("channel focus", "channel channel", True),
        ("channel focus", "focus critical", True),
        ("channel focus focus", "channel focus", False),
        ("critical", "channel focus", False),
        ("critical", "critical focus", True),
    ],
)
def test_listed_symbols_and_criticals_must_reach_the_casting_value(value, roll, cast):
    table = power_step(spell("boon", value, BOON), A={"wizard": 2})
    table.play("boon", dice=[roll])
    assert (table.glory[0], table.fighter("A").wounds) == (cast, 0)


@pytest.mark.rule("underworlds.spell.backlash", "underworlds.ruling.backlash-timing")
@pytest.mark.parametrize("roll", ["critical critical channel", "critical critical critical"])
def test_backlash_deals_one_damage_before_the_spell_resolves(roll):
    table = power_step(spell("boon", "focus", BOON), A={"wizard": 3})
    table.play("boon", dice=[roll])
    assert (table.fighter("A").wounds, table.order("damage", "glory")) == (1, ["damage", "glory"])


@pytest.mark.rule("underworlds.spell.backlash", "underworlds.ruling.lethal-glory")
def test_fatal_backlash_fails_the_spell():
    boon = spell("boon", "focus", BOON)
    table = power_step(boon, CAST, A={"wizard": 2}, wounds={"A": 3})
    table.play("boon", dice=["critical critical"])
    assert (table.fighter("A").out, table.glory) == (True, (0, 1))


@pytest.mark.rule("underworlds.spell.choices")
def test_the_caster_chooses_among_fighters_that_it_sees_itself_included():
    table = power_step(spell("mark", "focus", "choose [any]"), row="d # A B c", A={"wizard": 1})
    table.play("mark", dice=["focus"])
    assert table.labels == ["A", "B", "c"]
    assert table.refusal(PickFighter("d")) == "underworlds.spell.choices"


@pytest.mark.rule("underworlds.spell.choices", "underworlds.ruling.spell-without-choice")
@pytest.mark.parametrize("row", ["A # b", "A . . . b"])
def test_with_nobody_to_choose_there_is_no_attempt(row):
    table = power_step(ZAP, IDLE, row=row, A={"wizard": 1})
    assert table.refusal(PlayCard("zap")) == "underworlds.spell.choices"


@pytest.mark.rule("underworlds.spell.choices", "underworlds.ruling.spell-without-choice")
def test_the_spell_fails_if_its_only_choice_is_gone_after_the_roll():
    wary = reacting("after a casting roll", "push self 1")
    table = power_step(ZAP, CAST, row="A . . b", A={"wizard": 1}, b=wary)
    table.play("zap", dice=["focus"])
    table.choose("React", route((4, 2)))
    assert (table.fighter("b").wounds, table.glory) == (0, (0, 0))
    assert table.player(0).power_discards == ("zap",)


@pytest.mark.rule("underworlds.spell.attack")
def test_only_a_wizard_makes_a_spell_attack():
    bolt = upgrade("bolt", attacks=[SWORD | {"name": "Bolt", "symbol": "focus"}])
    table = duel(". c A b", upgrades={"A": [bolt]})
    table.choose(Act("A", "attack"))
    assert table.refusal(Strike("Bolt", "b")) == "underworlds.spell.attack"


@pytest.mark.rule("underworlds.spell.attack")
@pytest.mark.parametrize(
    ("row", "defence", "cast"),
    [
        (". A b", "dodge", True),
        (". A b", "block", False),
        (". A b", "critical", False),
        ("b A", "block", True),
    ],
)
def test_a_spell_attack_is_cast_just_when_it_succeeds(row, defence, cast):
    table = position(row, A=SORCERER, hands=([CAST], []))
    table.attack("A", "b", dice=["focus channel", defence])
    table.decline_until("activation")
    assert table.glory == (cast, 0)


@pytest.mark.rule("underworlds.spell.attack", "underworlds.ruling.backlash-timing")
def test_fatal_backlash_ends_a_spell_attack_before_the_defence_roll():
    table = duel(A=SORCERER, wounds={"A": 3})
    table.attack("A", "b", dice=["critical critical"])
    assert (table.fighter("A").out, table.fighter("b").wounds, table.outcome) == (True, 0, "miss")


@pytest.mark.rule("underworlds.ruling.backlash-timing")
@pytest.mark.parametrize(
    ("first", "face", "again", "order"),
    [
        ("critical critical", "critical", "focus", ["reroll", "defence-roll"]),
        ("critical channel", "channel", "critical", ["reroll", "damage", "defence-roll"]),
    ],
)
def test_backlash_is_judged_after_re_rolls(first, face, again, order):
    luck = upgrade("luck", "re-roll 1 magic die")
    table = duel(A=SORCERER, b={"defence": 3}, upgrades={"A": [luck]})
    table.attack("A", "b", dice=[first])
    table.choose(Reroll("luck", face), dice=[again, "critical critical critical"])
    assert table.order("reroll", "damage", "defence-roll") == order


@pytest.mark.rule("underworlds.spell.casting")
@pytest.mark.parametrize(("roll", "scored"), [("focus", ("cast",)), ("channel", ())])
def test_only_a_successful_attempt_counts_as_a_spell_cast(roll, scored):
    table = power_step(ZAP, CAST, A={"wizard": 1})
    table.play("zap", dice=[roll])
    assert table.player(0).scored == scored
