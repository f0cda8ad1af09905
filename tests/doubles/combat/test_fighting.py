"""A knife hits on 3+, wounds on 4+ and is saved on 4+. Bases 1″ apart, by their centres, touch."""

import pytest

from tests.doubles.combat.scene import attack
from tests.doubles.table import position, trait, unit, weapon
from wartable.doubles.forces import Ability
from wartable.engine.clerk import Pick
from wartable.engine.options import Done

CHARGED = {"did": ("charge",)}


def brawl(*units, **terms):
    return position(*units, phase="fight", **terms)


def pair(name, x, ours=None, *kit):
    return unit(name.title(), (x, 21), **ours or {}), unit(name, (x, 20), 1, *kit)


def miss(table, *names):
    for name in names:
        table.choose(f"{name}: fight", dice="1")
    return table


def choosable(table):
    return [each.unit for each in table.decision.options if each.type == "attack"]


@pytest.mark.rule("doubles.fight.order")
def test_fights_first_alternates_from_the_active_team_and_the_rest_follow_on():
    first = trait("fights-first")
    table = brawl(*pair("a", 10, CHARGED, first), *pair("b", 20, CHARGED), *pair("c", 30))
    assert choosable(table) == ["A", "B"]
    assert table.refusal(attack("C", ("knife", "c"))) == "fight.order"
    assert choosable(miss(table, "A")) == ["a"]
    assert choosable(miss(table, "a")) == ["B"]
    assert choosable(miss(table, "B")) == ["b", "c"]
    assert choosable(miss(table, "c")) == ["C"]


@pytest.mark.rule("doubles.fight.order", "doubles.fight.eligible")
def test_with_no_charges_the_active_team_begins_and_each_unit_must_fight_once():
    table = brawl(*pair("a", 10), *pair("b", 20), unit("idle", (40, 20)), turn=1)
    assert choosable(table) == ["a", "b"]
    assert table.refusal(Done()) == "fight.order"
    miss(table, "a", "A")
    assert table.refusal(Pick("a")) == table.refusal(Pick("idle")) == "fight.eligible"


@pytest.mark.rule("doubles.sequence.shared-turn")
def test_fights_alternate_by_team_and_either_teammate_may_go():
    table = brawl(*pair("a", 10), *pair("b", 20, {"seat": 1}))
    assert table.choose("teammate").asked == (1, "fight")
    assert miss(table, "B").asked == (2, "fight")
    assert miss(table, "a").asked == (0, "fight")


@pytest.mark.rule("doubles.fight.eligible", "doubles.fight.overrun")
def test_a_unit_whose_foe_is_slain_may_overrun_into_another():
    units = *pair("a", 10), unit("B", (11, 20)), unit("next", (15, 20))
    table = brawl(*units).choose("A: fight", dice="3 4 1")
    assert table.labels == ["B: overrun, then fight"]
    table.choose("overrun").choose(table.decision.options[0], dice="1")
    assert table.events("hit-roll")[-1].data["target"] == "next"
    assert choosable(table) == ["next"]


@pytest.mark.rule("doubles.fight.pass")
def test_a_team_with_nothing_near_an_enemy_passes():
    units = *pair("a", 10), unit("B", (9, 20)), *pair("c", 40), unit("d", (40, 22))
    table = brawl(*units, unit("e", (41, 21))).choose("A: fight", dice="3 4 1")
    miss(table, "c", "C", "d")
    assert choosable(table) == ["e"] and len(table.events("pass")) == 1
    assert "fight" not in table["B"].did


@pytest.mark.rule("doubles.fight.attacks")
def test_only_engaged_models_fight_and_all_of_those_must():
    table = brawl(unit("Ours", (10, 21), 4, files=1), unit("foes", (10, 20)))
    assert table.decision.options[0].aims[0].models == (0, 1, 2)
    for models in ((0, 1), (0, 1, 2, 3)):
        assert table.refusal(attack("Ours", ("knife", "foes", models))) == "fight.attacks"


@pytest.mark.rule("doubles.fight.attacks")
def test_models_out_of_reach_of_the_target_fight_what_they_can():
    ours = unit("Ours", [(10, 21), (13, 21)])
    table = brawl(ours, unit("foes", (9, 20)), unit("more", (14, 20)))
    aims = table.decision.options[0].aims
    assert [(each.target, each.models) for each in aims] == [("foes", (0,)), ("more", (1,))]


@pytest.mark.rule("doubles.fight.attacks")
def test_a_model_may_split_its_attacks_but_must_use_them_all():
    ours = unit("Ours", (10, 21), 1, weapon("Sword", attacks=4))
    table = brawl(ours, unit("foes", (10, 20)), unit("more", (10, 22)))

    def split(one, other):
        return attack("Ours", ("sword", "foes", (), "", one), ("sword", "more", (), "", other))

    assert table.refusal(split(3, 2)) == table.refusal(split(1, 2)) == "fight.attacks"
    table.choose(split(3, 1), dice="1 1 1  1")
    assert [len(each.dice.faces) for each in table.events("hit-roll")] == [3, 1]


@pytest.mark.rule("doubles.fight.one-weapon")
def test_a_model_uses_its_best_weapon_and_its_extra_attacks():
    kit = weapon("Knife"), weapon("Axe", ap=-2), weapon("Tail", 0, "extra-attacks")
    table = brawl(unit("Ours", (10, 21), 1, *kit), unit("foes", (10, 20)))
    assert [each.weapon for each in table.decision.options[0].aims] == ["axe", "tail"]
    assert table.refusal(attack("Ours", ("knife", "foes"), ("axe", "foes"))) == "fight.one-weapon"
    table.choose(attack("Ours", ("knife", "foes"), ("tail", "foes")), dice="1 1")


@pytest.mark.rule("doubles.fight.attacks")
def test_only_flyers_fight_aircraft():
    jet = unit("jet", (10, 20), 1, "vehicle", "aircraft", "fly")
    table = brawl(unit("Ours", (10, 21)), unit("Wings", (11, 20), 1, "fly"), jet)
    assert choosable(table) == ["Wings"]
    assert miss(table, "Wings").labels == ["jet: fight Wings"]


@pytest.mark.rule("doubles.fight.order")
def test_a_counteroffensive_cuts_in_before_the_next_charger():
    counter = Ability("core/counter-offensive", "Counteroffensive", "stratagem", cost=2)
    table = brawl(*pair("a", 10, CHARGED), *pair("b", 20, CHARGED), cp=(0, 2), extras=[counter])
    miss(table, "A").choose("Counteroffensive: b")
    assert choosable(table) == ["b"]
    assert choosable(miss(table, "b")) == ["B"]


@pytest.mark.rule("doubles.fight.consolidate")
def test_a_unit_that_is_engaged_by_a_consolidation_fights():
    table = brawl(*pair("a", 10), unit("next", (13.5, 21))).choose("A: fight", dice="3 4 1")
    while table.decision.options[0].type != "formation":
        table.choose(table.decision.options[0])
    table.choose(table.decision.options[0], dice="1")
    assert table.events("hit-roll")[-1].data["unit"] == "next"
