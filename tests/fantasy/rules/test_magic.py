"""Casting, dispelling, and what spells do."""

from dataclasses import replace

import pytest

from tests.fantasy.table import BLESSING, BOLT, BOW, LEAP, MEND, STORM, box, position, unit
from wartable.fantasy.content import Ability, Modifier
from wartable.fantasy.options import Cast, Dispel, Pick, Spot
from wartable.fantasy.state import Enchantment, Place
from wartable.geometry.plane import Point

GIANT = unit("giant", (10, 20), health=20)
EYE = replace(STORM, id="eye", name="Eye", area=6, singles_out=True)
RAGING = Enchantment("storm", "Mage", at=Point(10, 20))


def mage(*spells, at=(10, 30), name="Mage", **changes):
    return unit(name, at, 1, *spells, **changes)


def magic(*units, **terms):
    return position(*units, **{"phase": "magic"} | terms)


def damage(table, name="giant"):
    return table[name].models[0].damage


@pytest.mark.rule("fantasy.magic.casters")
def test_only_a_caster_casts_and_only_its_own_spells_in_its_own_phase():
    table = magic(mage(BOLT), unit("Spears", (20, 30)), mage(BLESSING, name="witch", at=(9, 15)))
    assert table.labels == ["Mage: cast Bolt", "End the Magic phase"]
    for cast in Cast("Spears", "bolt"), Cast("Mage", "blessing"), Cast("witch", "blessing"):
        assert table.refusal(cast) == "magic.casters"


@pytest.mark.rule("fantasy.magic.casters")
def test_a_spells_own_text_says_what_it_may_be_cast_on():
    foes = unit("a", (10, 11)), unit("b", (14, 26)), unit("far", (29.1, 30)), unit("hid", (4, 30))
    table = magic(mage(BOLT), unit("Friend", (10, 35)), *foes, obstacles=[box(6, 27, 7, 33)])
    assert table.choose("cast Bolt").labels == ["a", "b"]
    assert table.refusal(Pick("hid")) == "sight.blocked"
    assert table.refusal(Pick("far")) == table.refusal(Pick("Friend")) == "magic.casters"


@pytest.mark.rule("fantasy.magic.cast", "fantasy.magic.profile", "fantasy.dice.notation")
def test_two_dice_must_reach_the_casting_value_whatever_the_level():
    assert damage(magic(mage(BOLT, caster=2), GIANT).choose("cast Bolt", dice="1 4")) == 0
    assert damage(magic(mage(BOLT), GIANT).choose("cast Bolt", dice="2 4  2 3  4")) == 1


@pytest.mark.rule("fantasy.ruling.natural-six")
def test_a_double_six_does_not_cast_what_needs_thirteen():
    table = magic(mage(replace(BOLT, casting_value=13)), GIANT).choose("cast Bolt", dice="6 6")
    assert not table.events("cast")[0].data["works"]


@pytest.mark.rule("fantasy.magic.profile")
def test_a_spells_profile_is_no_weapon_and_takes_no_bonus_meant_for_weapons():
    keen = Ability("keen", "Keen", "", (Modifier("hit", 1),))
    table = magic(mage(BOLT, keen), GIANT).choose("cast Bolt", dice="3 3  2 2")
    assert table.asked == (0, "charge")
    table.choose("charge giant", "Charge home", dice="6 6")
    assert [aim.weapon for aim in table.decision.options[0].aims] == ["sword"]


@pytest.mark.rule("fantasy.magic.once-per-turn", "fantasy.ruling.same-spell")
def test_a_failed_spell_is_spent_for_the_whole_army_until_its_next_turn():
    table = magic(mage(BOLT, STORM), mage(BOLT, name="Pupil", at=(14, 30)), GIANT)
    table.choose("Mage: cast Bolt", dice="1 1")
    assert table.labels == ["Mage: cast Storm", "End the Magic phase"]
    assert table.refusal(Cast("Pupil", "bolt")) == "magic.once-per-turn"
    assert "Pupil: cast Bolt" in table.until(1, "order").until(0, "magic").labels


@pytest.mark.rule("fantasy.magic.one-in-play", "fantasy.ruling.same-spell")
def test_each_caster_has_one_copy_of_a_spell_on_the_table_and_may_cast_while_engaged():
    pupil = mage(STORM, name="Pupil", at=(10, 21))
    table = magic(mage(STORM), pupil, GIANT, spells=(RAGING,))
    assert table.refusal(Cast("Mage", "storm")) == "magic.one-in-play"
    assert table.labels[0] == "Pupil: cast Storm"


@pytest.mark.rule("fantasy.magic.warlord-target", "fantasy.ruling.warlord-target")
@pytest.mark.parametrize(("x", "allowed"), [(19.9, False), (20, True)])
def test_a_warlord_is_singled_out_only_if_no_enemy_is_closer(x, allowed):
    foes = unit("king", (10, 20), 1, "warlord"), unit("a", (x, 30)), unit("b", (1, 40))
    assert ("king" in magic(mage(BOLT), *foes).choose("cast Bolt").labels) == allowed


@pytest.mark.rule("fantasy.ruling.warlord-target")
def test_an_area_or_an_arrow_takes_no_notice_of_who_is_closer():
    king = unit("king", (10, 20), 1, "warlord", health=5)
    table = magic(mage(STORM, BOW), king, unit("guard", (15, 30)))
    table.choose("cast Storm", Spot(Point(10, 20)), dice="3 4  3 1")
    assert damage(table, "king") == 1
    assert "Mage: shoot king" in table.labels


@pytest.mark.rule("fantasy.magic.warlord-target")
def test_closest_is_judged_from_the_spell_only_once_its_caster_is_gone():
    foes = unit("king", (10, 19), 1, "warlord", health=5), unit("guard", (10, 24), health=5)
    terms = {"phase": "upkeep", "spells": (RAGING._replace(spell="eye"),)}
    assert damage(position(mage(EYE), *foes, dice="3 1", **terms), "guard") == 1
    gone = mage(EYE, place=Place.DESTROYED, models=())
    assert position(gone, *foes, **terms).labels == ["king", "guard"]


@pytest.mark.rule("fantasy.magic.dispel-range")
@pytest.mark.parametrize(
    ("level", "gap", "may"),
    [(0, 1, False), (1, 14, True), (1, 14.1, False), (2, 18, True), (2, 18.1, False)],
)
def test_a_dispels_range_goes_by_level(level, gap, may):
    table = magic(mage(BLESSING), unit("witch", (11 + gap, 30), caster=level))
    assert (table.choose("cast Blessing", dice="3 3").asked == (1, "dispel")) == may


@pytest.mark.rule("fantasy.magic.dispel-roll", "fantasy.ruling.dispel-tie")
@pytest.mark.parametrize(("dice", "stands"), [("2 2  1 2", 0), ("2 2  1 3", 1), ("2 2  1 4", 1)])
def test_both_roll_afresh_and_the_dispeller_must_roll_higher(dice, stands):
    table = magic(mage(BLESSING), unit("witch", (20, 30), caster=1))
    table.choose("cast Blessing", dice="6 6").choose("dispel Blessing", dice=dice)
    assert len(table.state.spells) == stands


@pytest.mark.rule("fantasy.ruling.dispel-timing")
def test_a_dispel_comes_before_the_effect_and_is_measured_to_the_marker():
    table = magic(mage(STORM), GIANT, unit("witch", (10, 6), caster=1))
    table.choose("cast Storm", Spot(Point(10, 20)), dice="3 4").choose("dispel", dice="6 6  1 1")
    assert damage(table) == 0 and table.state.spells == ()


@pytest.mark.rule("fantasy.magic.one-challenger", "fantasy.ruling.dispel-timing")
def test_a_lasting_spell_faces_one_challenge_in_each_round():
    witches = mage(BLESSING, name="a", at=(20, 20), caster=1), unit("b", (22, 20), caster=1)
    table = magic(mage(STORM), *witches, spells=(RAGING,), turn=1)
    table.choose("a: dispel Storm", dice="1 1  6 6")
    assert table.refusal(Dispel("b", "Mage", "storm")) == "magic.one-challenger"
    table.until(1, "magic").choose("b: dispel Storm", dice="6 6  1 1")
    assert table.state.spells == ()


@pytest.mark.rule("fantasy.magic.one-challenger")
def test_a_challenge_at_the_casting_is_the_one_for_that_round():
    table = magic(mage(BLESSING), mage(BLESSING, name="witch", at=(23.5, 30), caster=1))
    table.choose("cast Blessing", dice="3 3").choose("dispel", dice="1 1  1 1").until(1, "magic")
    assert table.refusal(Dispel("witch", "Mage", "blessing")) == "magic.one-challenger"


@pytest.mark.rule("fantasy.magic.casters")
def test_a_blessing_lasts_until_its_sides_next_magic_phase():
    table = magic(mage(BLESSING, BOW), GIANT).choose("cast Blessing", dice="3 3")
    assert damage(table.choose("shoot giant", dice="3 1")) == 1
    assert table.until(0, "order").state.spells
    assert not table.until(0, "magic").state.spells


def test_healing_needs_a_wound_and_restores_no_more_than_was_lost():
    table = magic(mage(MEND), unit("Ogre", (14, 30), health=4, damage=[1]))
    assert damage(table.choose("cast Mend", dice="3 3"), "Ogre") == 0


@pytest.mark.rule("fantasy.magic.casters")
def test_the_owner_orders_its_lasting_spells_and_one_ends_with_its_target():
    curse = replace(BOLT, id="curse", name="Curse", lasts="dispelled", repeats=True)
    spells = Enchantment("curse", "Mage", "imp"), RAGING
    table = position(mage(STORM, curse), unit("imp", (10, 20)), phase="upkeep", spells=spells)
    assert table.labels == ["Curse, cast by Mage", "Storm, cast by Mage"]
    table.choose("Storm", dice="3 1")
    assert table.state.spells == (RAGING,)


def test_a_storm_may_kill_its_own_caster_and_rage_on():
    table = magic(mage(STORM), unit("far", (60, 10)))
    table.choose("cast Storm", Spot(Point(10, 30)), dice="3 4  3 1")
    assert table["Mage"].place is Place.DESTROYED
    assert table.until(1, "order").events("template")[-1].note == "Nobody was under it."


@pytest.mark.rule("fantasy.disperse.procedure", "fantasy.ruling.disperse-landing")
def test_a_unit_disperses_over_anything_and_lands_at_the_nearest_legal_spot():
    def leap(to, dice):
        table = magic(mage(LEAP), unit("Far", (60, 40)), obstacles=[box(12, 18, 14, 22)])
        return table.choose("cast Leap", Spot(Point(*to)), dice=f"3 3 {dice}").places("Mage")[0]

    assert leap((10, 20), "0 6") == (16, 20)
    assert leap((9.5, 20), "0 3") == pytest.approx((11.5, 20), abs=0.1)
    assert leap((2, 30), "180 5") == pytest.approx((0.5, 30), abs=0.1)


@pytest.mark.rule("fantasy.ruling.disperse-landing")
def test_a_spell_that_disperses_off_the_table_is_lost():
    table = magic(mage(replace(STORM, disperses=True)), GIANT)
    table.choose("cast Storm", Spot(Point(2, 30)), dice="3 4  180 3")
    assert table.state.spells == ()
