"""Unless a test says otherwise, a gun hits on 3+, wounds on 4+, and is saved on 4+."""

from dataclasses import replace

import pytest

from tests.doubles.combat.scene import (
    HERE,
    THERE,
    attack,
    batches,
    boon,
    duel,
    fire,
    gun,
    needs,
    shootout,
    still,
    wounds_lost,
)
from tests.doubles.table import D3, area, box, squad, trait, unit, weapon
from wartable.doubles.combat import forecast, shooting
from wartable.doubles.powers.boons import Stat

CAPTAIN = squad("Captain", 1, "character", wounds=4)


@pytest.mark.rule("doubles.weapon.anti")
@pytest.mark.parametrize("keyword, need", [("vehicle", 3), ("fly", 4), ("monster", 6)])
def test_anti_wounds_its_prey_critically(keyword, need):
    arm = gun(trait("anti", 4, "fly", "vehicle"), trait("anti", 3, "vehicle"))
    battle = still(unit("Ours", HERE, 1, arm), unit("foes", THERE, 1, keyword, toughness=9))
    wound = batches(battle)[0].means.wound
    assert wound.need == wound.critical == need


@pytest.mark.rule("doubles.weapon.blast")
@pytest.mark.parametrize("value, models, dice", [(1, 4, 2), (1, 9, 4), (2, 10, 10)])
def test_blast_adds_dice_for_every_full_five(value, models, dice):
    battle = still(unit("Ours", HERE, 2, gun(trait("blast", value))), unit("foes", THERE, models))
    assert batches(battle)[0].means.attacks == dice


@pytest.mark.rule("doubles.weapon.blast")
def test_blast_never_targets_an_engaged_unit():
    tank, friend = unit("foes", THERE, 1, "vehicle"), unit("Friend", (12, 20))
    table = shootout(unit("Ours", HERE, 1, gun("blast")), tank, friend)
    assert table.refusal(attack("Ours", ("gun", "foes"))) == "weapon.blast"


@pytest.mark.rule("doubles.weapon.cleave")
def test_cleave_needs_a_single_target():
    ours = unit("Ours", (10, 21), 1, weapon("Axe", 0, trait("cleave", 2), attacks=3))
    battle = still(ours, unit("foes", THERE, 5), unit("more", (10, 22)), phase="fight")
    whole = attack("Ours", ("axe", "foes"))
    split = attack("Ours", ("axe", "foes"), ("axe", "more", (), "", 1))
    dice = ([e.dice for e in forecast.of_attack(battle, each).batches] for each in (whole, split))
    assert [*dice] == [["5"], ["2", "1"]]


@pytest.mark.rule("doubles.weapon.devastating-wounds", "doubles.attack.mortal-wounds")
def test_a_devastating_wound_has_no_save_follows_the_rest_and_falls_on_one_model():
    arm = gun("devastating-wounds", attacks=2, damage=2)
    table = fire(duel(arm, count=2, wounds=3), "3 3  6 4  1", "From the back")
    assert wounds_lost(table) == [0]
    assert len(table.events("save-roll")[0].dice.faces) == 1


@pytest.mark.rule("doubles.weapon.hazardous", "doubles.attack.hazard")
def test_each_hazardous_weapon_rolls_after_the_attacks():
    table = fire(duel(gun("hazardous"), shooters=3), "1 1 1  2 3 1", "From the back")
    assert table.left("Ours") == 1


@pytest.mark.rule("doubles.weapon.heavy")
@pytest.mark.parametrize(
    "fields, need",
    [({"travelled": 3.0}, 2), ({"travelled": 3.1}, 3), ({"did": ("set-up", "ingress")}, 3)],
)
def test_heavy_rewards_a_steady_unit(fields, need):
    assert needs(still(unit("Ours", HERE, 1, gun("heavy"), **fields), unit("foes", THERE))) == [
        need
    ]


@pytest.mark.rule("doubles.weapon.hunter")
def test_a_hunter_weapon_targets_only_its_prey():
    ours = unit("Ours", HERE, 1, gun(trait("hunter", 0, "vehicle")))
    table = shootout(ours, unit("foes", THERE), unit("tank", (20, 20), 1, "vehicle"))
    assert table.refusal(attack("Ours", ("gun", "foes"))) == "weapon.hunter"
    assert "Ours: shoot tank" in table.labels


@pytest.mark.rule("doubles.weapon.ignores-cover", "doubles.weapon.psychic")
@pytest.mark.parametrize("name, need", [("assault", 5), ("ignores-cover", 4), ("psychic", 3)])
def test_some_weapons_ignore_penalties(name, need):
    units = unit("Ours", HERE, 1, gun(name)), unit("foes", THERE, 1, trait("stealth"))
    assert needs(still(*units, boons=(boon("foes", Stat.TO_BE_HIT, -1),))) == [need]


@pytest.mark.rule("doubles.weapon.lance")
@pytest.mark.parametrize("did, need", [((), 4), (("charge",), 3)])
def test_a_lance_wounds_better_on_the_charge(did, need):
    ours = unit("Ours", (10, 21), 1, weapon("Spear", 0, "lance"), did=did)
    battle = still(ours, unit("foes", THERE), phase="fight")
    (batch,) = forecast.of_attack(battle, attack("Ours", ("spear", "foes"))).batches
    assert batch.means.wound.need == need


@pytest.mark.rule("doubles.weapon.lethal-hits", "doubles.weapon.sustained-hits")
def test_a_critical_hit_wounds_by_itself_and_its_extra_hits_must_roll():
    arm = gun("lethal-hits", trait("sustained-hits", D3), attacks=2)
    table = fire(duel(arm, wounds=9), "6 5  2  1 1 4  1 1")
    assert wounds_lost(table) == [2]


@pytest.mark.rule("doubles.weapon.lethal-hits", "doubles.core.automatic-success")
def test_a_lethal_hit_is_not_devastating_so_it_may_be_rolled_instead():
    table = fire(duel(gun("lethal-hits", "devastating-wounds", attacks=2), wounds=9), "6 6")
    assert table.asked == (0, "lethal")
    assert wounds_lost(table.choose("1 automatic", dice="6  4")) == [1]


@pytest.mark.rule("doubles.weapon.torrent", "doubles.core.automatic-success")
def test_an_automatic_hit_is_never_critical():
    arm = gun("torrent", "lethal-hits", trait("sustained-hits", 1), attacks=2)
    table = fire(duel(arm), "1 1")
    assert table.left("foes") == 1 and not table.events("hit-roll")


@pytest.mark.rule("doubles.weapon.melta", "doubles.weapon.rapid-fire")
def test_half_range_is_measured_for_each_model():
    arm = gun(trait("melta", 2), trait("rapid-fire", 3), range_=18)
    battle = still(unit("Ours", HERE, 2, arm, files=1), unit("foes", THERE))
    assert [(e.dice, str(e.pool.blow.damage)) for e in batches(battle)] == [("4", "3"), ("1", "1")]


@pytest.mark.rule("doubles.weapon.precision")
def test_precision_may_single_out_a_character():
    table = fire(duel(gun("precision"), count=2, leaders=[CAPTAIN]), "3 4")
    assert table.asked == (0, "precision")
    assert wounds_lost(table.choose("Captain", dice="1")) == [0, 0, 1]


@pytest.mark.rule("doubles.weapon.precision")
def test_precision_needs_to_see_the_character():
    wall = area(box(11, 21, 16, 23), dense=[box(11, 21, 16, 23)])
    foes = unit("foes", [THERE, (13, 20)], leaders=[CAPTAIN])
    table = fire(shootout(unit("Ours", HERE, 1, gun("precision")), foes, areas=[wall]), "4 4 1")
    assert [each.id for each in table["foes"].models] == [1]


@pytest.mark.rule("doubles.weapon.twin-linked")
def test_twin_linked_re_rolls_failed_wounds_once():
    table = fire(duel(gun("twin-linked", attacks=3), wounds=9), "3 3 3  1 3 4  4 2  1 1")
    assert wounds_lost(table) == [2]


@pytest.mark.rule("doubles.core.one-shot")
def test_each_one_shot_weapon_fires_once():
    arm = gun("one-shot")
    table = shootout(unit("Ours", HERE, 1, arm, arm), unit("foes", THERE))
    table.choose(attack("Ours", ("gun", "foes", (), "", 1)), dice="1")
    battle = table.battle
    later = replace(table["Ours"], did=())
    assert [len(each.aims) for each in shooting.open_to(battle, later)] == [1]
    assert later.models[0].spent == ("gun",)
    later.models = (later.models[0]._replace(spent=("gun", "gun")),)
    assert not shooting.open_to(battle, later)
