"""Each shipped spell is cast, and does what its text says."""

import re
from dataclasses import MISSING, fields

import pytest

from tests.fantasy.content.shipped import CONTENT, block, pool
from tests.fantasy.table import BOW, SWORD, box, position, unit
from wartable.fantasy import stats
from wartable.fantasy.content import Spell
from wartable.fantasy.magic import targets
from wartable.fantasy.options import Cast, Pick, Spot
from wartable.fantasy.pools import spell_pool
from wartable.geometry.plane import Point

SPELLS = CONTENT.spells.values()
EACH_SPELL = pytest.mark.parametrize("spell", SPELLS, ids=CONTENT.spells)


def field(spell, *more, **terms):
    units = (
        unit("Mage", (30, 30), 1, spell),
        unit("Friends", (36, 30), 1, SWORD, BOW, health=6, damage=(4,)),
        unit("foes", (30, 20), 1, SWORD, BOW, health=20),
    )
    return position(*units, *more, phase="magic", extras=CONTENT.weapons.values(), **terms)


def cast(id_, target=None, dice="", *more):
    """Cast on a double 6, and seen through to the next decision."""
    table = field(CONTENT.spells[id_], *more)
    answers = [Cast("Mage", id_)]
    if target:
        answers.append(Pick(target) if isinstance(target, str) else Spot(Point(*target)))
    return table.choose(*answers, dice=f"6 6 {dice}")


def damage(table, name):
    return sum(each.damage for each in table[name].models)


def in_play(table):
    return [each.spell for each in table.state.spells]


def next_turn(table, dice=""):
    """On to the same side's next Magic phase."""
    table.until(1, "order").until(0, "order")
    return table.choose(next(e for e in table.decision.options if e.type == "done"), dice=dice)


def test_between_them_the_spells_use_every_field():
    for each in fields(Spell):
        if each.default is not MISSING:
            assert any(getattr(spell, each.name) != each.default for spell in SPELLS), each.name
    assert {each.target for each in SPELLS} == {"enemy", "friend", "self", "point"}


@EACH_SPELL
def test_it_lasts_as_long_as_its_text_says(spell):
    text = spell.text.lower()
    assert (spell.lasts == "turn") == ("until your next magic phase" in text)
    assert (spell.lasts == "dispelled") == ("until dispelled" in text)


@pytest.mark.parametrize("spell", [e for e in SPELLS if e.target != "self"], ids=lambda e: e.id)
def test_it_reaches_as_far_as_its_text_says_and_needs_sight_if_it_says_so(spell):
    reach, name = int(re.search(r"within (\d+)″", spell.text)[1]), "other"
    name = name.title() if spell.target == "friend" else name

    def refused(away, **terms):
        other = unit(name, (29 - away, 30), health=3, damage=(1,))
        battle = field(spell, other, **terms).battle
        if spell.target == "point":
            return targets.why_not_at(battle, battle.unit["Mage"], spell, Point(29.5 - away, 30))
        return targets.why_not_on(battle, battle.unit["Mage"], spell, battle.unit[name])

    assert not refused(reach) and refused(reach + 0.1)
    assert bool(refused(reach, obstacles=[box(26, 25, 27, 35)])) == ("in sight" in spell.text)


@pytest.mark.parametrize(
    ("id_", "dice", "harm"),
    [
        ("sunlance", "2 3 3  5 6", 2),  # Armor 5+ blocks only on a 6.
        ("cinder-spit", "3 3 3 4 4 4  4 4 5", 2),
        ("lungs-of-water", "2 3 3 3  5 5 6", 2),
    ],
)
def test_a_missile(id_, dice, harm):
    assert damage(cast(id_, None, dice), "foes") == harm


def test_ward_of_oak():
    table = cast("ward-of-oak", "Friends")
    assert block(table.battle, "foes", "Friends").need == 4
    assert block(next_turn(table).battle, "foes", "Friends").need == 5


def test_kindled_hearts():
    table = cast("kindled-hearts", "Friends")
    assert pool(table.battle, "Friends", "foes").test.need == 3
    assert pool(table.battle, "Friends", "foes", "ranged").test.need == 4
    assert stats.nerve(table.battle, table["Friends"]).value == 9


def test_mending_light():
    assert damage(cast("mending-light"), "Friends") == 4 - 3


def test_falling_star_lands_elsewhere_and_strikes_both_sides():
    # It drifts 2" east, to be 2.9" from the edge of one base and 3.1" from another.
    near, far = unit("Near", (33.4, 20), health=2), unit("far", (30, 16.4))
    table = cast("falling-star", (28, 20), "0 2  4 5  3", far, near)
    assert (damage(table, "foes"), damage(table, "Near"), in_play(table)) == (1, 0, [])
    assert len(table.events("hit-roll")) == 2


def test_watchfire_picks_one_enemy_unit_in_every_turn():
    table = cast(
        "watchfire", (30, 24), "", unit("near", (38.4, 24), health=9), unit("far", (21.4, 24))
    )
    assert {each.what for each in table.decision.options} == {"foes", "near"}
    table.choose(Pick("foes"), dice="3 3 4 4  4 5")
    next_turn(table).choose(Pick("near"), dice="4 4 4 4  1 1 1 1")
    assert (damage(table, "foes"), damage(table, "near")) == (1, 4)


def test_red_mist():
    battle = cast("red-mist", "Friends").battle
    assert [pool(battle, "Friends", "foes", how).attacks for how in ("melee", "ranged")] == [2, 1]
    assert block(battle, "foes", "Friends").need == 6


def test_hot_heels():
    table = cast("hot-heels", "Friends")
    assert stats.charge_bonus(table.battle, table["Friends"]).value == 3


def test_ash_devil_wanders_and_burns_whoever_is_near():
    table = cast("ash-devil", (30, 22.4), "90 1  4 4")  # South, to 2.9" from the enemy's base.
    assert damage(table, "foes") == 1
    next_turn(table, dice="90 4  4 5")  # On to its own caster, who blocks.
    assert table.state.spells[0].at == (30, 27.4)
    assert table.events("block-roll")[-1].data["unit"] == "Mage"


def test_smoke_in_the_eyes():
    battle = cast("smoke-in-the-eyes").battle
    assert [pool(battle, "foes", "Mage", how).test.need for how in ("ranged", "melee")] == [5, 4]


def test_swallow_the_coals():
    table = next_turn(cast("swallow-the-coals"))
    spit = CONTENT.weapons["spell.cinder-spit"]
    assert spell_pool(table.battle, table["Mage"], spit, table["foes"]).test.need == 3
    assert pool(table.battle, "Mage", "foes").test.need == 4
    assert stats.nerve(table.battle, table["Mage"]).value == 9


def test_grave_chill():
    table = cast("grave-chill")
    assert stats.nerve(table.battle, table["foes"]).value == 7
    assert stats.initiative(table.battle, table["foes"]).value == 2


def test_sucking_mire_slows_only_enemies_within_4():
    table = cast("sucking-mire", (30, 24.4), "", unit("far", (34.6, 24.4)), unit("Near", (27, 24)))
    assert [stats.speed(table.battle, table[e]) for e in ("foes", "far", "Near")] == [4, 6, 6]
    assert stats.charge_bonus(table.battle, table["foes"]).value == -2


def test_fen_fog_hides_only_friends_within_6():
    battle = cast("fen-fog", (30, 23.6), "", unit("Far", (36.6, 23.6))).battle
    assert [pool(battle, "foes", e, "ranged").test.need for e in ("Mage", "Far")] == [5, 4]
    assert pool(battle, "foes", "Mage").test.need == 4
    assert pool(battle, "Friends", "foes", "ranged").test.need == 4


def test_knit_with_weed():
    table = cast("knit-with-weed", "Friends")
    assert damage(table, "Friends") == 4 - 2
    assert block(table.battle, "foes", "Friends").reroll == 2


def test_under_the_water():
    assert cast("under-the-water", (15, 30), "270 4").places("Mage") == [(15, 26)]
