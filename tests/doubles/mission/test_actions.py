"""Objective control, actions and operation markers."""

import pytest

from tests.doubles.mission.scene import AREAS, NAMES, OPEN, Scene, objective, on, terrain
from tests.doubles.table import area, box
from tests.doubles.table import objective as in_the_open
from wartable.doubles.mission import control, hooks
from wartable.doubles.powers.boons import Boon, Change, Stat, Until
from wartable.doubles.state import Place

rule = pytest.mark.rule
WEST = NAMES.index("west")
RUIN = area(box(15, 15, 21, 29), dense=[box(17, 16, 18, 28)])
BESIDE = (20, 24.5)
"""On "west", and not engaged with a model in its middle."""


def holder(*units, **terms):
    return control.holder(Scene("", *units, **terms).battle, WEST)


def boost(scene, name, stat, amount=1):
    scene.state.boons += (Boon("a rule", 0, name, Until.BATTLE, (Change(stat, amount),)),)
    return scene


@rule("doubles.objective.control")
def test_the_greater_oc_in_range_controls_and_teammates_add_theirs():
    ours, theirs = on("A", "west", control=2), on("b", (16, 20), 2)
    assert (holder(ours), holder(ours, theirs)) == (0, None)
    assert holder(ours, theirs, on("C", BESIDE, seat=1)) == 0
    assert holder(on("A", "west", control=9, shocked=True), theirs) == 1
    assert holder(ours, on("b", (21.4, 22), 5)) == 0
    assert (holder(on("A", (21.4, 22))), holder(on("A", (21.6, 22)))) == (0, None)


@rule("doubles.objective.control")
def test_a_marker_in_the_open_has_a_range_of_three_inches():
    edge = 30 + 20 / 25.4 + 3 + 0.5
    for x, team in ((edge - 0.05, 0), (edge + 0.05, None)):
        scene = Scene("", on("A", (x, 22)), objectives=[in_the_open((30, 22))])
        assert control.holder(scene.battle, 0) == team


def test_abilities_change_oc_but_not_below_one():
    scene = Scene("", on("A", "west", 2, control=2), on("b", BESIDE))
    boost(boost(scene, "A", Stat.CONTROL, -3), "b", Stat.CONTROL, 2)
    assert control.levels(scene.battle)[WEST] == [2, 3]


@rule("doubles.objective.secured")
def test_a_secured_objective_is_kept_until_the_enemy_has_more_oc():
    scene = Scene("", on("A", "west"), on("b", OPEN))

    def after(name, where):
        control.settle(scene.move(name, where).battle)
        return control.holder(scene.battle, WEST)

    control.secure(scene.battle, WEST, 1)
    assert (after("A", "home"), after("A", "west")) == (None, 0)
    control.secure(scene.battle, WEST, 0)
    assert (after("b", BESIDE), after("b", OPEN), after("A", "home")) == (0, 0, 0)
    assert (after("b", "west"), after("b", OPEN)) == (1, None)


@rule("doubles.acting.eligible")
@pytest.mark.parametrize(
    "units",
    [
        [on("A", "west", place=Place.RESERVES)],
        [on("A", "west", 1, "aircraft")],
        [on("A", "west", 1, "fortification")],
        [on("A", "west", control=0)],
        [on("A", "west"), on("b", (18, 25))],
        *([on("A", "west", did=(each,))] for each in ("advance", "fall-back", "shoot", "action")),
    ],
)
def test_who_cannot_start_an_action(units):
    scene = Scene("sabotage", *units)
    assert scene.offers("A") == []
    assert scene.refusal("A", "sabotage", objective("west")) == "acting.eligible"


@rule("doubles.acting.eligible")
def test_an_action_bars_shooting_and_charging_but_a_titanic_unit_may_shoot_and_be_engaged():
    scene = Scene("sabotage", on("A", "far"), on("T", "west", 1, "titanic"), on("b", (18, 24)))
    scene.act("A").act("T")
    assert set(scene["A"].did) == {"action", "no-shooting", "no-charge"}
    assert set(scene["T"].did) == {"action", "no-charge"}


def test_an_action_needs_its_card_and_the_teams_turn():
    assert Scene("sabotage", on("A", "far"), turn=1).offers("A") == []
    scene = Scene("sabotage", on("A", "far"))
    assert scene.refusal("A", "cleanse", objective("far")) == "acting.eligible"
    assert scene.refusal("A", "sabotage", "objective:x") == "action.sabotage"


def test_an_ability_may_allow_an_action_after_advancing():
    scene = Scene("sabotage", on("A", "far", did=("advance",)))
    assert boost(scene, "A", Stat.ACT_AFTER_ADVANCE).offers("A") == ["far"]


@rule("doubles.acting.interrupted")
@pytest.mark.parametrize(("kind", "vp"), [("pile-in", 3), ("consolidate", 3), ("normal", None)])
def test_any_move_but_a_pile_in_or_consolidation_stops_an_action(kind, vp):
    scene = Scene("sabotage", on("A", "near")).act("A").move("A", (6, 28), kind)
    assert scene.end().get("sabotage") == vp


@rule("doubles.acting.interrupted")
def test_leaving_the_table_stops_an_action():
    scene = Scene("vanguard-operation", on("A", "north-ruin")).act("A").kill("A")
    assert scene.end() == {}


@rule("doubles.core.battle-shock-actions")
def test_shock_stops_an_action_unless_the_unit_may_act_while_shocked():
    for able in (False, True):
        scene = Scene("vanguard-operation", on("A", "north-ruin"))
        if able:
            boost(scene, "A", Stat.ACT_WHILE_SHOCKED)
        scene.act("A")["A"].shocked = True
        hooks.shocked(scene.battle, scene["A"])
        assert bool(scene.end()) == bool(scene.begin().offers("A")) == able


ON_OBJECTIVES = [
    # The card, its action, in round one?, a second unit elsewhere?, a marker?, again there?
    ("smoke-and-mirrors", "decoy", True, True, True, False),
    ("triangulation", "triangulate", False, False, True, True),
    ("gather-intel", "extract-intelligence", False, True, True, False),
    ("secure-asset", "secure-asset", True, False, False, True),
    ("vital-link", "maintain-control", True, False, True, True),
    ("sabotage", "sabotage", True, True, False, True),
]


@pytest.mark.parametrize(
    ("card", "action", "early", "many", "marks", "again"),
    [pytest.param(*each, marks=rule(f"doubles.action.{each[1]}")) for each in ON_OBJECTIVES],
)
def test_actions_on_objectives(card, action, early, many, marks, again):
    units = on("A", "west"), on("B", "east"), on("C", (16, 20)), on("D", "home"), on("E", "far")
    assert bool(Scene(card, *units, round=1).offers("A")) == early
    scene = Scene(card, *units)
    assert bool(scene.offers("E")) == (action != "maintain-control")
    assert scene.refusal("D", action, objective("home")) == f"action.{action}"
    assert scene.act("A").refusal("C", action, objective("west")) == f"action.{action}"
    assert (bool(scene.offers("B")), scene.marked()) == (many, [])
    scene.end()
    assert (scene.mission.tasks[0].stage, scene.marked()) == ("done", ["west"] * marks)
    assert bool(scene.begin().offers("A")) == again
    contested = Scene(card, on("A", "west"), on("b", BESIDE)).act("A")
    contested.end()
    assert (contested.mission.tasks[0].stage, contested.marked()) == ("failed", [])


@rule("doubles.action.vanguard-operation")
def test_a_vanguard_operation_needs_an_area_in_enemy_territory_with_no_enemy_at_the_end():
    units = on("A", (18, 24)), on("B", "east"), on("C", "their-ruin"), on("d", OPEN)
    scene = Scene("vanguard-operation", *units)
    assert [scene.offers(each) for each in "ABC"] == [["west"], [], ["their-ruin"]]
    assert scene.act("A").offers("C") == []
    assert scene.move("d", (16, 19)).end() == {}


@rule("doubles.action.booby-trap", "doubles.faq.death-trap-timing")
def test_a_trap_is_laid_at_once_and_may_follow_the_kill():
    units = on("A", "our-ruin"), on("B", "home"), on("C", "south-ruin"), on("d", (57, 30))
    scene = Scene("death-trap", *units).begin().kill("d")
    assert scene.offers("A") == scene.offers("B") == []
    assert scene.act("C").marked() == ["south-ruin"]
    assert scene.end() == {"death-trap": 2 + 3}
    assert scene.begin().refusal("C", "booby-trap", terrain("south-ruin")) == "action.booby-trap"


@rule("doubles.markers.locate-and-deny")
def test_five_markers_go_in_areas_outside_the_zone():
    names = ["west", "far", "near", "their-ruin", "enemy-home"]
    scene = Scene("locate-and-deny").run(
        hooks.battle_start, "west", "far", "near", "their", "enemy"
    )
    assert scene.marked() == names
    assert set(NAMES) - set(scene.labels()) == {"home", "our-ruin"}
    few = Scene("locate-and-deny", areas=AREAS[:4], objectives=()).run(hooks.battle_start)
    assert (few.kinds, set(few.marked())) == ([], {"enemy-home", "west", "east"})


@rule("doubles.action.sensor-sweep", "doubles.cards.exactly-one")
def test_a_sweep_removes_a_chosen_marker_until_one_is_left():
    units = on("A", "west"), on("B", "far"), on("C", "east")
    scene = Scene("extract-relic", *units, theirs="locate-and-deny").mark("near far north-ruin", 1)
    assert scene.offers("B") == scene.act("A").offers("C") == []
    assert scene.end("turn", "near") == {"extract-relic": 4}
    assert scene.begin().act("A").end("turn", "north-ruin") == {"extract-relic": 4 + 4}
    assert scene.marked(1) == ["far"]
    assert scene.begin().refusal("A", "sensor-sweep", objective("west")) == "action.sensor-sweep"


@rule("doubles.action.surveil")
def test_each_unit_surveils_a_different_enemy_that_it_sees_within_18():
    units = on("A", (30, 30)), on("B", (31, 29)), on("c", (30, 11)), on("d", (49.1, 30))
    scene = Scene("surveil-the-foe", *units, on("e", (46, 14)), areas=(), objectives=(), round=1)
    assert scene.offers("A") == ["c"]
    assert scene.act("A").offers("B") == ["d"]
    assert scene.kill("c").end() == {"surveil-the-foe": 4}
    behind = on("A", (12, 22)), on("b", (24, 22))
    ruin = Scene("surveil-the-foe", *behind, areas=[RUIN], objectives=())
    assert ruin.refusal("A", "surveil", "b") == "action.surveil"


@rule("doubles.markers.surveil-clearing", "doubles.faq.surveil-timing")
def test_clearing_a_marker_later_in_the_turn_lets_the_surveillance_score():
    units = on("A", "east"), on("B", OPEN), on("c", "far", 3)
    scene = Scene("surveil-the-foe", *units, round=1).mark("far east", 1).act("A")
    assert scene.move("B", (54, 17), "charge").marked(1) == ["east"]
    assert scene.end() == {"surveil-the-foe": 4}


@rule("doubles.faq.marker-status", "doubles.faq.marker-removal")
@pytest.mark.parametrize(("theirs", "vp"), [("surveil-the-foe", None), ("gather-intel", 2)])
def test_only_a_card_that_says_so_removes_a_decoy_and_then_it_is_no_decoy(theirs, vp):
    scene = Scene("smoke-and-mirrors", on("A", "near"), on("b", OPEN), theirs=theirs).act("A")
    scene.end()
    scene.begin(turn=1).move("b", "near").move("b", OPEN).begin(turn=0)
    assert scene.end().get("smoke-and-mirrors") == vp
    assert bool(scene.offers("A")) == (vp is None)


@rule("doubles.faq.vital-link-markers")
def test_vital_link_counts_markers_on_each_central_objective_that_is_held():
    scene = Scene("vital-link", on("A", "west"), on("B", "east")).mark("west east east")
    assert scene.end() == {"vital-link": 2 + 3}
    assert scene.move("B", OPEN).end() == {"vital-link": 2 + 1}


@rule("doubles.primary.sabotage")
def test_a_saboteur_that_also_reaches_an_objective_in_enemy_territory_earns_the_bonus():
    scene = Scene("sabotage", on("A", [(7.5, 26), (11.5, 25), (15.5, 24)])).act("A", "near")
    assert scene.pays("sabotage") == {1: 3, 2: 2}


@rule("doubles.markers.condemned")
def test_up_to_three_are_condemned_of_those_on_objectives_or_with_a_kill():
    idle, killer = on("idle", OPEN), on("killer", (40, 15))
    holders = [on(each, each) for each in ("far", "west", "east")]
    scene = Scene("punishment", on("A", "home"), idle, killer, *holders, turn=1)
    scene.kill("A", by="killer").begin("killer", "far", "west", turn=0)
    assert scene.labels() == ["killer", "far", "west", "east"] and len(scene.asked) == 3
    assert scene.kill("east").kill("idle").end() == {}
    scene = Scene("punishment", idle, killer).begin("idle")
    assert (scene.plan.condemned, len(scene.asked)) == (("idle",), 1)


@rule("doubles.cards.leaves-battlefield", "doubles.markers.condemned")
def test_a_condemned_unit_scores_by_leaving_in_either_turn():
    scene = Scene("punishment", on("a", "far"), on("b", "west")).begin("a", "b")
    assert scene.kill("a").end() == {"punishment": 5}
    scene.begin(turn=1)["b"].place = Place.EMBARKED
    hooks.left_table(scene.battle, scene["b"])
    assert scene.end() == {"punishment": 5}
    assert scene.begin(turn=0).plan.condemned == ()


@rule("doubles.markers.consecration")
def test_a_killer_keeps_one_consecration_until_it_spends_it():
    foes = on("x", OPEN), on("y", OPEN), on("z", BESIDE, 3)
    scene = Scene("consecrate", on("A", "home"), on("B", "far"), *foes, turn=1)
    scene.kill("x", by="A").kill("y", by="A").begin(turn=0).end()
    assert scene.kinds == []
    assert scene.move("A", "west").end("turn", "Not yet") == {}
    assert scene.end("turn", "Consecrate west") == {"consecrate": 3}
    assert scene.move("A", "near").end() == {"consecrate": 3}
    assert (scene.kinds, scene.marked()) == ([], ["west"])
    scene.kill("z", by="A").move("A", "west").end()
    assert scene.kinds == []
