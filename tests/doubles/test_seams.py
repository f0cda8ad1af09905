"""Where the chapters meet: deaths, the things that they set off, and the score."""

import pytest

import wartable
from tests.doubles.combat.scene import duel, fire, gun, still
from tests.doubles.mission.scene import OPEN, Scene, on
from tests.doubles.powers.bench import power, scene, wounds_lost
from tests.doubles.table import RIFLE, squad, trait, unit, weapon
from wartable.doubles.forces import Hold
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import score
from wartable.doubles.powers import effects
from wartable.doubles.state import Place
from wartable.storage.doubles import kdc

rule = pytest.mark.rule
AWAY = {"place": Place.RESERVES, "has_arrived": False}


def hellblasters(name, at, *kit, count=1, **changes):
    return unit(name, at, count, RIFLE, power("for-the-chapter"), *kit, **changes)


@rule("doubles.victory.battle-ready")
@pytest.mark.parametrize("scorekeeper", [False, True])
def test_a_conceded_battle_scores_battle_ready(scorekeeper):
    game = wartable.new_game("doubles", seed=1, scorekeeper=scorekeeper)
    game.concede(0)
    assert [score.total(game.state, team) for team in (0, 1)] == [10, 10]
    assert game.result.winners == (2, 3)


@rule("doubles.weapon.precision")
@pytest.mark.parametrize(("answer", "left"), [("Captain", [0, 1]), ("No", [1, 2])])
def test_precision_directs_devastating_wounds(answer, left):
    arm, captain = gun("precision", "devastating-wounds"), squad("Captain", 1, "character")
    table = fire(duel(arm, count=2, leaders=[captain]), "3 6").choose(answer)
    if table.decision.kind == "casualties":
        table.choose("From the front")
    assert [each.id for each in table["foes"].models] == left


@rule("doubles.core.destroyed-timing")
def test_the_slain_shoot_before_they_are_removed_or_explode():
    foes = hellblasters("foes", (10, 26), trait("deadly-demise", 1))
    table = scene(unit("Ours", (10, 30), 1, RIFLE, wounds=5), foes, phase="shooting")
    table.choose("foes", dice="3 4 1  3  3 4 1  6")
    kinds = [each.kind for each in table.game.view().log]
    order = [each for each in kinds if each in ("attack", "destroyed", "demise-roll")]
    assert order == ["attack", "attack", "destroyed", "demise-roll"]
    assert (table["foes"].place, wounds_lost(table, "Ours")) == (Place.DESTROYED, 2)


@rule("doubles.core.destroyed-timing")
def test_a_slain_model_takes_no_wounds_for_the_living():
    """Its last shot blows up the attacker, and the blast falls on its fellow."""
    ours = unit("Ours", (10, 30), 1, RIFLE, trait("deadly-demise", 1))
    foes, spare = hellblasters("foes", (10, 26), count=2), unit("Spare", (50, 40))
    table = scene(ours, spare, foes, phase="shooting").choose("foes", dice="3 4 1")
    table.choose("From the back", dice="3  3 4 1  6")
    assert table.left("foes") == 0


def test_two_units_that_shoot_as_they_die_do_so_once_each():
    units = hellblasters("Ours", (10, 30)), hellblasters("foes", (10, 20)), unit("far", (30, 20))
    table = scene(*units, phase="shooting").choose("shoot foes", dice="3 4 1  3  3 4 1  3  1")
    assert [each.data["unit"] for each in table.events("attack")] == ["Ours", "foes", "Ours"]


def test_a_hellblaster_slain_in_the_movement_phase_by_overwatch_shoots():
    units = hellblasters("Ours", (10, 30)), unit("foes", (10, 20), 1, RIFLE, wounds=5)
    table = scene(*units, ending="movement", core=["fire-overwatch"], cp=(0, 1))
    table.choose("Overwatch", dice="6 4 1  3  3 4 1")
    assert wounds_lost(table, "foes") == 1


def test_a_hellblaster_that_dies_in_a_wreck_does_not_shoot():
    truck = unit("truck", (10, 20), 1, "vehicle", hold=Hold(6))
    riders = hellblasters("riders", (10, 18), place=Place.EMBARKED, transport="truck")
    ours, spare = unit("Ours", (10, 30), 1, RIFLE), unit("Spare", (50, 40), 1, weapon("Gun", 99))
    table = scene(ours, spare, truck, riders, unit("far", (50, 2)), phase="shooting")
    table.choose("Ours: shoot truck", dice="3 4 1  1")
    assert (table.left("riders"), table.asked) == (0, (0, "shoot"))


@rule("doubles.core.pain-tokens", "doubles.reserves.never-arrived")
def test_reserves_lost_after_round_three_feed_pain_but_belong_to_no_turn():
    units = unit("Ours", (10, 30), 1, RIFLE), unit("foes", (10, 10)), unit("late", (0, 0), **AWAY)
    table = scene(*units, phase="turn-end", round=3, turn=1, rules={0: ["from-pain"]})
    assert table.events("pain")[0].title == "A Pain token: late is destroyed"
    assert table.state.mission.earlier_losses == ()


@rule("doubles.secondaries.achieved")
def test_a_fixed_team_may_keep_a_rounds_room_for_its_other_card():
    def slaughter(**when):
        giant = on("a", OPEN, wounds=10)
        return Scene("bring-it-down assassination", giant, fixed=True, **when).begin().kill("a")

    assert slaughter().end("turn", "Do not score") == {}
    for last_chance in slaughter(first=1), slaughter(round=5):
        assert last_chance.end() == {"bring-it-down": 4} and last_chance.kinds == []


@pytest.mark.parametrize(
    ("sheet", "marked"),
    [("land-raider", True), ("redemptor-dreadnought", False), ("impulsor", False)],
)
def test_a_large_model_whose_damaged_rule_is_not_known_is_marked(sheet, marked):
    abilities = kdc.codex("adeptus-astartes").sheets[sheet].abilities
    unknown = [each for each in abilities if each.name.startswith("Damaged")]
    assert [effects.enforced(each.id) for each in unknown] == [False] * marked


@rule("doubles.move.coherency")
@pytest.mark.parametrize(("gap", "coherent"), [(2, True), (2.1, False)])
def test_a_unit_in_two_groups_is_out_of_coherency(gap, coherent):
    pairs = unit("Ours", [(10, 30), (11, 30), (12 + gap, 30), (13 + gap, 30)])
    assert survey(still(pairs)).coherent("Ours") == coherent
