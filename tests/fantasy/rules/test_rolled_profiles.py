"""Weapons whose Attacks or Damage are dice."""

from dataclasses import replace

import pytest

from tests.fantasy.table import BOLT, BOW, CATAPULT, FLAME, STORM, arrange, attack, position, unit
from wartable.fantasy import forecast, profiles
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Ability, Modifier, Weapon
from wartable.fantasy.pools import pools_for
from wartable.fantasy.tallies import binomial, toll_of
from wartable.fantasy.throws import Throw
from wartable.geometry.plane import Point
from wartable.storage.save_writer import plain

D3, D6, TWO_D6, D6_PLUS_1 = Throw(1, 3), Throw(1, 6), Throw(2, 6), Throw(1, 6, 1)


def archers(*kit, count=1, weapon=BOW, **rolls):
    return unit("Archers", (10, 30), count, replace(weapon, **rolls), *kit)


def rule(stat, amount):
    return Ability(stat, stat, "", (Modifier(stat, amount),))


def shooting(shooters, health=30):
    return position(shooters, unit("foe", (10, 20), health=health), phase="shooting")


def toll(shooters, count=1, health=30, weapon="bow"):
    battle = Battle(*arrange(shooters, unit("foe", (10, 20), count, health=health)), [])
    pools = pools_for(battle, battle.unit["Archers"], attack("Archers", **{weapon: "foe"}).aims)
    return forecast.toll(battle, pools, battle.unit["foe"])


@pytest.mark.rule("fantasy.dice.notation", "fantasy.attack.count")
@pytest.mark.parametrize(
    ("throw", "dice", "attacks"),
    [(D3, "1 5", 1 + 3), (D6, "2 3", 5), (TWO_D6, "1 2 3 1", 7), (D6_PLUS_1, "1 4", 2 + 5)],
)
def test_each_model_rolls_for_its_own_attacks(throw, dice, attacks):
    table = shooting(archers(count=2, attacks_roll=throw))
    table.choose("shoot", dice=f"{dice} {'1 ' * attacks}")
    assert len(table.events("hit-roll")[0].dice.faces) == attacks


@pytest.mark.rule("fantasy.dice.notation", "fantasy.attack.block")
def test_damage_is_rolled_for_each_hit_that_is_not_blocked():
    table = shooting(archers(count=3, damage_roll=D3)).choose("shoot", dice="4 4 4  1 6 1  3 6")
    assert table["foe"].models[0].damage == 2 + 3


@pytest.mark.rule("fantasy.attack.count")
def test_modifiers_change_each_roll_down_to_no_attacks_and_damage_one():
    weak = rule("attacks", -2), rule("damage", -2)
    table = shooting(archers(*weak, count=2, attacks_roll=D3, damage_roll=D6))
    assert table.choose("shoot", dice="1 6  4  1  1")["foe"].models[0].damage == 1
    table = shooting(archers(*weak, attacks_roll=D3)).choose("shoot", dice="2")
    assert not table.events("hit-roll")


def test_the_forecast_uses_every_result_of_the_dice_and_not_their_mean():
    through = 1 / 2 * 2 / 3
    assert toll(archers(count=2, attacks_roll=D6)).damage == pytest.approx(7 * through)
    assert toll(archers(damage_roll=D6), health=5).slain[1] == pytest.approx(through * 2 / 6)
    none = sum((1 - through) ** n for n in (1, 2, 3)) / 3
    assert toll(archers(attacks_roll=D3), count=3, health=1).slain[0] == pytest.approx(none)


def test_the_forecast_of_templates_and_spells_counts_rolled_attacks():
    one = toll(archers(weapon=CATAPULT), weapon="catapult").damage
    many = toll(archers(weapon=CATAPULT, attacks_roll=D6), weapon="catapult").damage
    assert many == pytest.approx(3.5 * one)

    def harm(spell, **rolls):
        spell = replace(spell, weapon="own")
        mage = unit("Mage", (10, 30), 1, spell, replace(FLAME, id="own", attacks=1, **rolls))
        battle = Battle(*arrange(mage, unit("foe", (10, 20), 2, health=30)), [])
        aim = {"target": "foe"} if spell.target == "enemy" else {"at": Point(10, 20)}
        return forecast.of_spell(battle, battle.unit["Mage"], spell, **aim).tolls["foe"].damage

    for spell in (BOLT, STORM, replace(STORM, disperses=True)):
        assert harm(spell, attacks_roll=D6) == pytest.approx(3.5 * harm(spell))


def test_the_largest_volley_that_a_file_allows_has_a_forecast():
    assert toll_of([1], [(binomial(60 * 30, 0.5), 1)]).slain[1] == pytest.approx(1)


def test_a_profile_shows_its_dice_and_a_save_has_them_only_if_there_are_any():
    bow = replace(BOW, attacks_roll=D3, damage_roll=D6_PLUS_1)
    assert profiles.weapon_text(bow) == "24″, D3 attacks, 4+ to hit, Damage D6+1"
    assert plain(Weapon, bow)["damage_roll"] == [1, 6, 1]
    assert "damage_roll" not in plain(Weapon, BOW)
