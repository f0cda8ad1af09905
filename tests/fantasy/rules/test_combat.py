"""The Combat phase."""

import pytest

from tests.fantasy.table import BOW, MAUL, SWORD, attack, formation, position, unit
from wartable.fantasy.options import Casualties
from wartable.fantasy.state import Place


def combat(*units, **terms):
    return position(*units, phase="combat", **terms)


def hero(*kit, **changes):
    return unit("Hero", (10, 30), 1, *kit, **changes)


def foe(*kit, name="foe", at=(10, 29), **changes):
    return unit(name, at, 1, *kit, **changes)


@pytest.mark.rule("fantasy.combat.who-fights", "fantasy.combat.sequence")
def test_those_in_contact_fight_and_those_who_touch_them_but_no_third_rank():
    column = unit("Spears", (10, 30), 4, files=1)
    table = combat(column, foe(health=9, fought=True)).choose("Do not pile in")
    table.choose("fight foe", dice="3 4  4")
    assert table.events("hit-roll")[0].data["models"] == (0, 1)
    assert table["foe"].models[0].damage == 1


@pytest.mark.rule("fantasy.combat.who-fights")
def test_a_model_in_coherency_but_not_touching_lends_no_support():
    pair = unit("Spears", [(10, 30), (10, 31.1)])
    table = combat(pair, foe(fought=True)).choose("Do not pile in", "fight foe", dice="1")
    assert table.events("hit-roll")[0].data["models"] == (0,)


@pytest.mark.rule("fantasy.combat.initiative")
def test_higher_initiative_strikes_first_in_either_turn_and_the_dead_do_not_answer():
    table = combat(hero(), foe(initiative=4))
    assert table.asked == (1, "fight")
    table.choose("fight Hero", dice="4 1")
    assert table["Hero"].place is Place.DESTROYED and len(table.events("hit-roll")) == 1


@pytest.mark.rule("fantasy.combat.initiative")
def test_only_the_survivors_strike_back():
    spears = unit("Spears", (10, 30), 2, files=1)
    table = combat(spears, foe(initiative=4)).choose("fight Spears", dice="4 1")
    table.choose(Casualties((1,)), "fight foe", dice="1")
    assert table.events("hit-roll")[1].data["models"] == (0,)


@pytest.mark.rule("fantasy.combat.simultaneous")
def test_equals_strike_together_and_may_kill_each_other():
    table = combat(hero(), foe()).choose("fight foe").choose("fight Hero", dice="4 1  4 1")
    assert table["Hero"].place is table["foe"].place is Place.DESTROYED


@pytest.mark.rule("fantasy.ruling.fight-once", "fantasy.combat.initiative")
def test_a_unit_fights_once_in_a_round_and_may_keep_it_for_the_next_turn():
    table = combat(hero(initiative=4, shot=True), foe()).choose("fight foe", "Hold back", dice="1")
    table.until(1, "fight").choose("fight Hero", dice="1")
    assert table.state.round == 3
    assert table.until(0, "fight").state.turn == 0


@pytest.mark.rule("fantasy.attack.struck-back", "fantasy.ruling.fight-once")
def test_a_unit_that_has_struck_back_does_not_shoot_until_the_next_round():
    units = (
        hero(initiative=4),
        unit("Far", (10, 45)),
        foe(SWORD, BOW),
        foe(BOW, name="b", at=(20, 40)),
    )
    table = combat(*units).choose("fight foe", "fight Hero", dice="1  4 1").until(1, "shoot")
    assert table.refusal(attack("foe", bow="Far")) == "attack.struck-back"
    assert "foe: shoot Far" in table.until(1, "shoot").labels


@pytest.mark.rule("fantasy.ruling.multiple-combat")
def test_units_linked_by_contact_strike_in_falling_initiative():
    units = hero(initiative=2), foe(initiative=3), unit("Elf", (10, 28), initiative=5)
    table = combat(*units, foe(name="troll", at=(10, 31), initiative=1))
    for _ in range(4):
        table.choose("fight", dice="1")
    assert [e.data["unit"] for e in table.events("hit-roll")] == ["Elf", "foe", "Hero", "troll"]


@pytest.mark.rule("fantasy.ruling.multiple-combat")
def test_the_active_player_orders_separate_combats():
    table = combat(hero(), foe(), unit("Elf", (30, 30)), foe(name="troll", at=(30, 29)), turn=1)
    assert (table.asked, table.labels) == ((1, "combat"), ["foe against Hero", "troll against Elf"])
    assert table.choose("troll").decision.about["unit"] == "troll"


@pytest.mark.rule("fantasy.ruling.split-fire")
def test_different_melee_weapons_may_strike_two_units():
    foes = foe(health=5, fought=True), foe(name="troll", at=(10, 31), health=9, fought=True)
    table = combat(hero(SWORD, MAUL), *foes)
    table.choose(attack("Hero", sword="foe", maul="troll"), dice="4 1  4 1")
    assert [table[each].models[0].damage for each in ("foe", "troll")] == [1, 3]


def columns(ours=3, theirs=3, **changes):
    spears = unit("Spears", (10, 30), 3, files=1, initiative=ours, **changes)
    return spears, unit("foes", [(10, 29), (10, 28), (10, 27)], initiative=theirs)


@pytest.mark.rule("fantasy.combat.pile-in")
def test_the_first_to_strike_piles_in_before_its_attacks_are_counted_and_the_other_does_not():
    table = combat(*columns(ours=4)).choose("Pile in", "fight foes", dice="1 1 1")
    assert table.asked == (1, "fight")


@pytest.mark.rule("fantasy.combat.pile-in")
@pytest.mark.parametrize("turn", [0, 1])
def test_on_a_tie_both_pile_in_and_the_active_player_first(turn):
    table = combat(*columns(), turn=turn)
    assert table.asked == (turn, "formation")
    assert table.choose("Do not pile in").asked == (1 - turn, "formation")


@pytest.mark.rule("fantasy.ruling.pile-in")
def test_the_pile_in_passes_to_the_best_of_those_still_able_to_fight():
    assert combat(*columns(ours=9, fought=True)).asked == (1, "formation")


@pytest.mark.rule("fantasy.ruling.pile-in", "fantasy.combat.pile-in")
def test_a_pile_in_is_three_inches_towards_the_enemy_and_keeps_every_contact():
    table = combat(*columns(ours=4))
    for places, rule in [
        ([(10, 30), (10, 31), (10, 32.5)], "ruling.pile-in"),
        ([(10, 30.2), (10, 31.2), (11, 30)], "ruling.pile-in"),
        ([(10, 30), (10, 31), (11, 29)], "measure.movement"),
    ]:
        assert table.refusal(formation("Spears", *places)) == rule
    assert table.game.legal(formation("Spears", (10, 30), (11, 29), (11, 30)))


@pytest.mark.rule("fantasy.combat.consolidate", "fantasy.ruling.consolidation")
def test_the_victor_may_move_three_inches_but_into_no_new_fight():
    table = combat(hero(initiative=4), foe(), foe(name="b", at=(13, 30)))
    table.choose("fight foe", dice="4 1")
    assert table.labels[-1] == "Stand fast"
    assert table.refusal(formation("Hero", (12, 30))) == "ruling.entering-combat"
    assert table.refusal(formation("Hero", (10, 26.9))) == "measure.movement"
    assert table.choose(formation("Hero", (10, 27))).places("Hero") == [(10, 27)]


@pytest.mark.rule("fantasy.ruling.consolidation")
def test_a_unit_that_is_still_engaged_does_not_consolidate():
    table = combat(hero(initiative=4), foe(), foe(name="b", at=(11, 30)))
    assert table.choose("fight foe", dice="4 1").asked == (1, "fight")


@pytest.mark.rule("fantasy.combat.consolidate", "fantasy.ruling.consolidation")
def test_a_rout_gives_a_consolidation_once_the_enemy_has_fled():
    table = position(hero(), foe(shaken=True), phase="morale", dice="6 6").choose("Flee")
    assert table.decision.about["kind"] == "consolidate" and table.decision.seat == 0
    assert table["foe"].place is Place.TABLE


@pytest.mark.rule("fantasy.ruling.routed-units")
def test_a_routed_unit_blocks_but_does_not_fight():
    table = combat(hero(), foe(initiative=9, routed=True), unit("b", (40, 9)))
    assert table.choose("fight foe", dice="4 5").asked == (1, "order")


@pytest.mark.rule("fantasy.combat.pile-in")
def test_a_pile_in_is_open_to_the_player_even_where_none_is_proposed():
    walls = [unit(name, (x, 30)) for name, x in (("Left", 8.8), ("Right", 11.2))]
    pair = unit("Spears", [(10, 30), (10, 31)], initiative=4)
    table = combat(pair, foe(), *walls, unit("Far", (8.8, 28.8)), unit("Off", (11.2, 28.8)))
    assert table.labels == ["Do not pile in"]
    assert table.game.legal(formation("Spears", (9.9, 29.995), (9.95, 30.995)))


@pytest.mark.rule("fantasy.combat.pile-in", "fantasy.combat.consolidate")
def test_the_owner_orders_its_own_pile_ins_and_consolidations():
    west = unit("West", [(9, 29), (8, 29)], initiative=4)
    east = unit("East", [(11, 29), (12, 29)], initiative=4)
    table = combat(west, east, foe())
    assert table.asked == (0, "sequence")
    assert table.choose("East").decision.about["unit"] == "East"
    assert table.choose("Do not pile in").decision.about["unit"] == "West"
    table.choose("Do not pile in", "fight foe", "Hold back", dice="4 1  1")
    assert table.asked == (0, "sequence")
    assert table.choose("East").decision.about["unit"] == "East"
    assert table.choose("Stand fast").decision.about["unit"] == "West"
