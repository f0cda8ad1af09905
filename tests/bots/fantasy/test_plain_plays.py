"""Positions with an obvious right answer. The bot is in seat 0, whose units have capitals."""

from dataclasses import replace

import pytest

from tests.fantasy.table import (
    BALLISTA,
    BANNER,
    BLESSING,
    BOLT,
    BOW,
    MAUL,
    MEND,
    STORM,
    SWORD,
    attack,
    box,
    model,
    position,
    quest,
    unit,
)
from wartable import bots
from wartable.bots.fantasy import Judge, drill
from wartable.fantasy import objectives, quests
from wartable.fantasy.options import Charge, Order, Pick
from wartable.geometry.massed.bases import places_of

WEST, EAST = quest("west", ("markers", 3, 1, "1")), quest("east", ("markers", 3, 1, "2"))
TWO_MARKERS = [(20, 24), (40, 24)]
FAR_OFF = unit("foes", (68, 2), 2)
LAST_WORD = {"round": 4, "first": 1}
AXE = replace(SWORD, id="axe", attacks=3, to_hit=3)


def choice(table, name="standard"):
    return bots.make(name, 1).choose(table.game)


def moved(table, name="standard"):
    """After the next unit's order and its move, with 3 on any die."""
    order = choice(table, name)
    table.choose(order, dice="3" * (order.order == "advance"))
    return table if order.order == "hold" else table.choose(choice(table, name))


@pytest.mark.parametrize("name", ["standard", "hard"])
@pytest.mark.parametrize("card", ["west", "east"])
def test_it_goes_to_the_marker_that_its_quest_names(card, name):
    table = position(
        *(unit("Guard", (29, 28), 3), FAR_OFF),
        markers=TWO_MARKERS,
        quests=[WEST, EAST],
        hands=([card], []),
        phase="move",
    )
    moved(table, name)
    assert objectives.control(table.battle) == ((0, None) if card == "west" else (None, 0))


def test_it_contests_the_marker_that_the_enemy_would_score():
    table = position(
        *(unit("Guard", (30, 24), speed=9), unit("left", (18, 24)), unit("right", (42, 24))),
        markers=TWO_MARKERS,
        quests=[EAST],
        hands=([], ["east"]),
        **LAST_WORD,
    )
    assert quests.best_met(table.battle, 1, "east")
    assert not quests.best_met(moved(table).battle, 1, "east")


def test_it_advances_for_a_marker_that_a_move_would_not_reach():
    table = position(
        unit("Guard", (20, 35)), FAR_OFF, markers=TWO_MARKERS, quests=[WEST], hands=(["west"], [])
    )
    assert choice(table) == Order("Guard", "advance")


def test_two_units_take_a_marker_each():
    both = quest("both", ("markers", 4, 2))
    table = position(
        *(unit("Guard", (29, 26)), unit("Watch", (29, 22)), FAR_OFF),
        markers=[(22, 24), (36, 24)],
        quests=[both],
        hands=(["both"], []),
    )
    assert objectives.control(moved(moved(table)).battle) == (0, 0)


def test_shooters_step_into_range_and_stay_out_of_reach():
    table = position(unit("Archers", (30, 40), 5, BOW), unit("foes", (30, 13), 5, AXE))
    moved(table)
    assert table["Archers"].order == "move" and 6 + 12 < table.gap("Archers", "foes") <= 24


def test_shooters_step_out_from_behind_a_rock():
    table = position(
        *(unit("Archer", (30, 32), 1, BOW), unit("foes", (30, 15), 2)),
        obstacles=[box(28, 28, 33, 30)],
    )
    assert not table.battle.layout.reaching("Archer", "foes", 24).any()
    assert moved(table).battle.layout.reaching("Archer", "foes", 24).any()


def test_a_frail_warlord_backs_away_from_a_charge():
    table = position(unit("Mage", (30, 30), 1, "warlord", health=3), unit("foes", (27, 20), 8, AXE))
    before = table.gap("Mage", "foes")
    assert moved(table).gap("Mage", "foes") >= before + 5


def test_a_banner_goes_to_the_troops():
    table = position(
        *(unit("Flag", (20, 34), 1, BANNER), unit("Guard", (31, 34), 5, order="hold"), FAR_OFF),
        **LAST_WORD | {"round": 3},
    )
    assert moved(table).gap("Flag", "Guard") <= 6


def test_a_rabble_forms_ranks():
    places = [(30, 30), (31.3, 30.4), (32.5, 29.8), (30.6, 31.5), (32, 31.7), (33.4, 31)]
    table = position(unit("Guard", places), unit("foes", (30, 4), 2))
    assert not drill.in_ranks(places_of(places), 0.5, 270)
    moved(table)
    assert drill.in_ranks(places_of(table.places("Guard")), 0.5, table["Guard"].facing)


def test_it_retreats_from_a_hopeless_fight():
    table = position(unit("Archers", (30, 30), 4, BOW), unit("foes", (28, 29), 8, AXE, armor=2))
    assert choice(table) == Order("Archers", "retreat")


def test_a_unit_with_no_way_out_stands_and_fights():
    walls = [box(20, 20, 29.5, 40), box(30.5, 20, 40, 40), box(29, 30.5, 31, 40)]
    table = position(unit("Guard", (30, 30)), unit("foes", (30, 29), 1, AXE), obstacles=walls)
    assert choice(table).order in ("hold", "retreat")
    assert moved(table).engaged("Guard") == ["foes"]


def test_it_shoots_the_target_with_no_armor():
    table = position(
        unit("Archers", (30, 34), 5, BOW),
        *(unit("plate", (22, 20), 5, armor=2), unit("rags", (38, 20), 5, armor=6)),
        phase="shooting",
    )
    assert choice(table) == attack("Archers", bow="rags")


def test_it_splits_its_fire_to_waste_no_damage():
    table = position(
        unit("Archers", (30, 34), 6, BOW, leader=model("Gunner", BALLISTA)),
        *(unit("giant", (22, 20), health=9, nerve=13), unit("rags", (38, 20), 6, nerve=13)),
        phase="shooting",
    )
    assert {*choice(table).aims} == {("ballista", "giant"), ("bow", "rags")}


def test_it_does_not_shoot_into_a_fight_where_its_own_would_suffer_more():
    table = position(
        *(unit("Orc Archers", (30, 40), 5, BOW), unit("Rags", (20, 25), 3, armor=6, cost=300)),
        unit("plate", (20, 24), 10, armor=2, nerve=13),
        phase="shooting",
    )
    assert choice(table).type == "done"


@pytest.mark.parametrize("name", ["standard", "hard"])
def test_it_charges_the_weak_and_not_the_strong(name):
    table = position(
        unit("Guard", (30, 30), 5, AXE),
        *(unit("weak", (24, 25), 5), unit("strong", (34, 27), 8, AXE, initiative=6, armor=2)),
        phase="charge",
    )
    assert choice(table, name) == Charge("Guard", "weak")


@pytest.mark.parametrize(("fought", "charges"), [(False, False), (True, True)])
def test_it_charges_the_strong_only_once_they_have_fought(fought, charges):
    strong = unit("strong", (30, 27), 6, AXE, initiative=6, fought=fought)
    table = position(unit("Guard", (30, 30), 5), strong, phase="charge", **LAST_WORD)
    assert (choice(table).type == "charge") == charges


@pytest.mark.parametrize(("initiative", "charges"), [(2, True), (6, False)])
def test_it_charges_an_equal_only_if_it_would_strike_first(initiative, charges):
    foes = unit("foes", (30, 27), 5, AXE, initiative=initiative)
    table = position(unit("Guard", (30, 30), 5, AXE), foes, phase="charge")
    assert (choice(table).type == "charge") == charges


def test_it_makes_a_bad_charge_for_the_points_that_win():
    table = position(
        *(unit("Guard", (30, 30), 5), unit("foes", (30, 28), 5, AXE, initiative=6)),
        quests=[quest("horn", ("charge", 3))],
        hands=(["horn"], []),
        phase="charge",
        **LAST_WORD,
    )
    assert choice(table) == Charge("Guard", "foes")


def test_it_fires_overwatch_at_a_charge_that_will_arrive():
    table = position(
        unit("Archers", (30, 30), 5, BOW), unit("foes", (30, 27), 5), phase="charge", turn=1
    )
    assert choice(table.choose("charge")) == attack("Archers", bow="foes")


def test_it_heals_the_worst_hurt_and_blesses_those_who_will_fight():
    units = (
        *(unit("Mage", (30, 36), 1, MEND, BLESSING), unit("Guard", (34, 28), 6, AXE)),
        *(
            unit("Giant", (22, 38), health=4, damage=[3]),
            unit("Ogre", (28, 42), health=8, damage=[1]),
        ),
        unit("foes", (34, 27), 8),
    )
    assert choice(position(*units, phase="magic").choose("Mend")) == Pick("Giant")
    assert choice(position(*units, phase="magic").choose("Blessing")) == Pick("Guard")


def test_it_puts_a_storm_on_the_enemy_and_never_on_its_own():
    mage, guard = unit("Mage", (30, 36), 1, STORM), unit("Guard", (20, 34), 9, files=3)
    table = position(mage, guard, unit("foes", (34, 24), 9, files=3), phase="magic")
    assert choice(table.choose(choice(table))).at == pytest.approx((35, 25), abs=0.6)
    assert choice(position(mage, guard, FAR_OFF, phase="magic")).type == "done"


def test_it_dispels():
    units = unit("Mage", (30, 30), caster=1), unit("witch", (30, 20), 1, BOLT)
    table = position(*units, phase="magic", turn=1).choose("Bolt", dice="6 6")
    assert choice(table).type == "dispel"


def test_it_keeps_its_leader_and_the_model_that_holds_the_marker():
    table = position(
        unit("Guard", (30, 30), 5, leader=model("Captain")),
        unit("foes", (22, 20), 1, replace(BOW, damage=MAUL.damage)),
        markers=[(37.2, 30)],
        quests=[WEST],
        hands=(["west"], []),
        phase="shooting",
        turn=1,
    )
    table.choose("shoot", dice="6 1")
    assert choice(table).models in [(1,), (2,), (3,)]


def test_it_loses_the_rank_and_file_before_its_leader():
    guard = unit("Guard", (30, 30), 6, files=3, leader=model("Captain"))
    table = position(guard, unit("foes", (30, 20), 1, BOW), phase="shooting", turn=1)
    assert choice(table.choose("shoot", dice="6 1")).models in [(3,), (5,)]


def test_it_discards_the_quest_that_it_cannot_meet():
    cards = [WEST, quest("magic", ("cast", 3)), EAST]
    table = position(
        *(unit("Guard", (20, 32)), FAR_OFF),
        markers=[(20, 24), (24, 26)],
        quests=cards,
        hands=(["west", "magic"], []),
        phase="scoring",
    )
    assert choice(table) == Pick("magic")


@pytest.mark.parametrize(("test", "redraws"), [("cast", True), ("markers", False)])
def test_it_takes_a_mulligan_only_on_a_hopeless_hand(test, redraws):
    cards = [quest(f"{kind}{n}", (kind, 3)) for kind in ("cast", "markers") for n in range(3)]
    table = position(
        *(unit("Guard", (20, 30)), FAR_OFF),
        markers=TWO_MARKERS,
        quests=cards,
        hands=([f"{test}{n}" for n in range(3)], []),
        phase="turn",
        round=1,
    )
    assert (choice(table) == Pick("redraw")) == redraws


def test_a_players_own_move_is_rated_with_a_reason():
    table = position(
        unit("Guard", (20, 30)),
        FAR_OFF,
        markers=TWO_MARKERS,
        quests=[WEST],
        hands=(["west"], []),
        **LAST_WORD,
    )
    table.choose("Guard: move")
    judge, moves = Judge(table.game, 0, 1), [table.shifted("Guard", south=e) for e in (-4, 4)]
    there, away = (judge.verdict(table.battle, table.decision, each) for each in moves)
    assert there.value - away.value == pytest.approx(3, abs=0.05)
    assert there.reason == "to stand by marker 1"
