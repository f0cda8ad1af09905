"""Unless a test says otherwise, a gun hits on 3+, wounds on 4+, and is saved on 4+."""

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
from tests.doubles.table import D3, D6, area, box, squad, trait, unit, weapon
from wartable.doubles.options import Casualties
from wartable.doubles.powers.boons import Stat

CAPTAIN = squad("Captain", 1, "character", wounds=4, save=2, toughness=8)


@pytest.mark.rule("doubles.attack.hit", "doubles.attack.wound", "doubles.attack.save")
def test_a_volley_hits_wounds_and_is_saved():
    table = fire(duel(gun(attacks=5), wounds=5), "2 3 4 5 6  3 4 5 6  3 4 1")
    assert wounds_lost(table) == [2]
    rolls = [table.events(f"{each}-roll")[0].data for each in ("hit", "wound", "save")]
    assert [(e["need"], e["expected"]) for e in rolls] == [(3, 3.3), (4, 2.0), (4, 1.5)]


@pytest.mark.rule("doubles.attack.wound")
@pytest.mark.parametrize(
    "strength, need", [(12, 2), (11, 3), (7, 3), (6, 4), (5, 5), (4, 5), (3, 6)]
)
def test_the_wound_roll_against_toughness_six(strength, need):
    battle = still(unit("Ours", HERE, 1, gun(strength=strength)), unit("foes", THERE, toughness=6))
    assert batches(battle)[0].means.wound.need == need


@pytest.mark.rule("doubles.attack.hit", "doubles.attack.wound", "doubles.attack.cover")
@pytest.mark.parametrize(
    "skill, change, stealthy, hit, wound",
    [
        (4, 3, 0, 3, 3),
        (4, -3, 0, 5, 5),
        (2, 1, 0, 2, 3),
        (6, -1, 0, 6, 5),
        (3, -2, 1, 5, 5),
        (6, 1, 1, 5, 3),
    ],
)
def test_modifiers_come_to_one_at_most_and_cover_is_apart(skill, change, stealthy, hit, wound):
    foes = unit("foes", THERE, 1, *[trait("stealth")] * stealthy)
    boons = boon("Ours", Stat.HIT, change), boon("Ours", Stat.WOUND, change)
    (batch,) = batches(still(unit("Ours", HERE, 1, gun(skill=skill)), foes, boons=boons))
    assert (batch.means.hit.need, batch.means.wound.need) == (hit, wound)


@pytest.mark.rule("doubles.attack.cover", "doubles.attack.batches")
def test_cover_is_judged_for_each_attacking_model():
    fence = area(box(9, 22, 10, 23), light=[box(9, 22, 10, 23)])
    ours = unit("Ours", [(10, 30), (18, 24), (19, 24)], 3, gun())
    found = batches(still(ours, unit("foes", THERE), areas=[fence]))
    assert [(each.dice, each.means.hit.need) for each in found] == [("1", 4), ("2", 3)]
    assert found[0].means.hit.working == "BS 3+, −1 cover"


@pytest.mark.rule("doubles.attack.batches")
def test_identical_attacks_are_rolled_together_after_their_number():
    ours = unit("Ours", HERE, 2, gun(attacks=D3), weapon("Other", 24))
    table = fire(shootout(ours, unit("foes", THERE)), "1 2  1 1 1 1 1")
    assert [len(each.dice.faces) for each in table.events("hit-roll")] == [5]


@pytest.mark.rule("doubles.attack.save")
@pytest.mark.parametrize(
    "save, ap, invulnerable, better, need",
    [(3, -2, 0, 0, 5), (3, -3, 4, 0, 4), (3, 0, 4, 0, 3), (5, -2, 0, 0, 7), (2, -1, 0, 1, 3)],
)
def test_what_a_save_needs(save, ap, invulnerable, better, need):
    foes = unit("foes", THERE, save=save, invulnerable=invulnerable)
    battle = still(
        unit("Ours", HERE, 1, gun(ap=ap)), foes, boons=(boon("foes", Stat.SAVE, better),)
    )
    assert batches(battle)[0].means.save.need == need


@pytest.mark.rule("doubles.attack.save", "doubles.attack.groups")
def test_saves_are_used_from_the_lowest_die_up():
    """The 2 slays the last guard, so the 3 meets the captain's 2+."""
    table = fire(duel(gun(attacks=2), leaders=[CAPTAIN]), "3 3  4 4  3 2")
    assert [(each.id, each.damage) for each in table["foes"].models] == [(1, 0)]


@pytest.mark.rule("doubles.attack.wound")
def test_a_leader_has_its_own_toughness_once_the_bodyguard_is_dead():
    ours = unit("Ours", HERE, 1, gun(), weapon("Other", 24, skill=2))
    table = fire(shootout(ours, unit("foes", THERE, leaders=[CAPTAIN])), "3 4 1  2 5")
    assert [each.data["need"] for each in table.events("wound-roll")] == [4, 6]


@pytest.mark.rule("doubles.attack.no-spill", "doubles.attack.allocation")
def test_the_wounded_suffer_first_and_damage_does_not_spill():
    table = duel(gun(attacks=2, damage=2), count=3, wounds=3, damage=(0, 2))
    fire(table, "3 3  4 4  1 1")
    assert table.asked == (2, "casualties")
    assert table.refusal(Casualties((0, 2))) == "attack.allocation"
    assert table.refusal(Casualties((1, 1))) == table.refusal(Casualties((1,)))
    table.choose(Casualties((1, 0)))
    assert [(each.id, each.damage) for each in table["foes"].models] == [(0, 2), (2, 0)]


@pytest.mark.rule("doubles.attack.save")
def test_damage_is_rolled_for_each_attack_and_is_at_least_one():
    tough = {"boons": (boon("foes", Stat.DAMAGE_TAKEN, -1),)}
    table = fire(duel(gun(attacks=2, damage=D6), wounds=9, terms=tough), "3 3  4 4  1 1  1 5")
    assert wounds_lost(table) == [1 + 4]


@pytest.mark.rule("doubles.attack.allocation")
def test_the_proposed_casualties_keep_the_unit_together():
    foes = unit("foes", [(7.5, 21), (10, 20), (12.5, 21)])
    table = fire(shootout(unit("Ours", HERE, 1, gun()), foes), "3 4 1")
    assert all(each.models != (1,) for each in table.decision.options)
    assert table.choose(Casualties((1,))).left("foes") == 2


@pytest.mark.rule("doubles.attack.groups")
def test_the_defender_orders_its_groups_once_with_characters_last():
    ours = unit("Ours", HERE, 1, gun(), weapon("Other", 24, skill=2))
    foes = unit("foes", THERE, 2, leaders=[squad("Brutes", 2, save=3), CAPTAIN])
    table = fire(shootout(ours, foes), "3 4")
    assert table.asked == (2, "group") and not any("Captain" in each for each in table.labels)
    table.choose("Brutes", dice="2  2 4 2")
    assert [each.id for each in table["foes"].models] == [0, 1, 4]


@pytest.mark.rule("doubles.attack.groups")
def test_an_order_may_be_given_for_one_roll_only():
    ours = unit("Ours", HERE, 1, gun(), weapon("Other", 24, skill=2))
    foes = unit("foes", THERE, 2, leaders=[squad("Brutes", 2, save=3)])
    table = fire(shootout(ours, foes), "3 4").choose("this roll only", dice="6  2 4")
    assert table.asked == (2, "group")


@pytest.mark.rule("doubles.attack.groups")
def test_a_wounded_group_goes_first_but_never_a_wounded_character():
    leaders = [squad("Brute", 1, wounds=3), CAPTAIN]
    table = fire(duel(gun(), count=2, leaders=leaders, damage=(0, 0, 1, 1)), "3 4 1")
    assert wounds_lost(table) == [0, 0, 2, 1]


@pytest.mark.rule("doubles.attack.feel-no-pain")
def test_feel_no_pain_is_rolled_for_each_wound():
    table = fire(duel(gun(damage=3), trait("feel-no-pain", 5), wounds=4), "3 4 1  4 5 1")
    assert wounds_lost(table) == [2]


@pytest.mark.rule("doubles.attack.damaged")
@pytest.mark.parametrize("lost, need", [(5, 3), (6, 4)])
def test_a_damaged_model_hits_worse(lost, need):
    ours = unit("Ours", HERE, 1, gun(), trait("damaged", 4), wounds=10, damage=(lost,))
    assert needs(still(ours, unit("foes", THERE))) == [need]


@pytest.mark.rule("doubles.attack.plunging-fire")
@pytest.mark.parametrize("y, need", [(33, 2), (34, 3)])
def test_a_towering_model_shoots_better_within_twelve(y, need):
    ours = unit("Ours", (10, y), 1, gun(), "vehicle", "towering")
    assert needs(still(ours, unit("foes", THERE))) == [need]


@pytest.mark.rule("doubles.core.destroyed-timing", "doubles.attack.deadly-demise")
def test_the_slain_stay_until_the_attacker_has_finished():
    ours = unit("Ours", HERE, 1, gun(), weapon("Other", 24))
    tank = unit("tank", THERE, 1, "vehicle", trait("deadly-demise", 1))
    table = shootout(ours, tank, unit("foes", (14, 20), wounds=3))
    table.choose(attack("Ours", ("gun", "tank"), ("other", "foes")), dice="3 4 1  3 4 1  6")
    kinds = [each.kind for each in table.game.view().log]
    assert kinds[kinds.index("destroyed") :].count("hit-roll") == 0
    assert wounds_lost(table) == [2]


@pytest.mark.rule("doubles.core.destroyed")
def test_a_unit_is_destroyed_with_its_last_model_and_cannot_be_targeted():
    table = fire(duel(gun(attacks=2), count=2), "3 3  4 4  1 1")
    assert (table["foes"].place, len(table["foes"].fallen)) == ("destroyed", 2)
    assert table.refusal(attack("Spare", ("mortar", "foes"))) == "core.destroyed"
    assert [(each.unit, each.killer) for each in table.state.mission.losses] == [("foes", "Ours")]
