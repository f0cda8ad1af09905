"""The Movement phase. Bases are 1" wide and Move is 6" unless a test says otherwise."""

import pytest

from tests.doubles.moves.scene import moving, play
from tests.doubles.table import area, box, formation, position, squad, trait, unit
from wartable import IllegalChoice
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import movement, upkeep
from wartable.doubles.moves.movers import mover_asked
from wartable.doubles.moves.moving import ask_move, granted
from wartable.doubles.options import Casualties, Order

MOVE, RETREAT, ESCAPE = (Order("Ours", each) for each in ("normal", "retreat", "escape"))
WALL = box(0, 27, 40, 27.5)
LINE = [(x, 27) for x in range(5, 16)]


def legal(table, answer):
    try:
        table.game.legal(answer)
    except IllegalChoice:
        return False
    return True


@pytest.mark.rule("doubles.move.normal", "doubles.move.measuring", "doubles.move.phase")
def test_a_unit_moves_up_to_its_move_once():
    table = moving(unit("Ours", (10, 30), 3)).choose(MOVE)
    assert table.refusal(table.shifted("Ours", south=-6.1)) == "move.measuring"
    table.choose(table.shifted("Ours", 3.6, -4.8))
    assert table.places("Ours")[0] == (13.6, 25.2)
    assert (table["Ours"].did, table["Ours"].travelled) == (("normal",), pytest.approx(6))
    assert table.refusal(MOVE) == "move.phase"


@pytest.mark.rule("doubles.move.stationary")
def test_standing_still_is_no_move():
    table = moving(unit("Ours", (10, 30))).choose("Ours: Remain")
    assert table["Ours"].acted
    assert not table["Ours"].did


@pytest.mark.rule("doubles.move.normal", "doubles.move.engagement")
def test_a_move_may_brush_past_an_enemy_but_not_end_within_2():
    table = moving(unit("Ours", (10, 30)), unit("foes", (11.5, 27))).choose(MOVE)
    assert table.refusal(formation("Ours", (10, 25))) == "move.normal"
    assert legal(table, formation("Ours", (10, 24)))


@pytest.mark.rule("doubles.move.coherency", "doubles.move.passing")
def test_a_unit_ends_together_on_the_table_and_on_no_base():
    table = moving(unit("Ours", (3, 30), 2), unit("Pal", (3, 27))).choose(MOVE)
    assert table.refusal(formation("Ours", (3, 30), (6.1, 30))) == "move.coherency"
    assert table.refusal(formation("Ours", (0.4, 30), (2, 30))) == "move.passing"
    assert table.refusal(formation("Ours", (3, 27.5), (4, 29))) == "move.passing"
    assert table.refusal(formation("Ours", (3, 30))) == "move.measuring"
    assert table.refusal(formation("Ours", (3, 30), (float("nan"), 30))) == "move.passing"


@pytest.mark.rule("doubles.move.passing", "doubles.force.neutral")
@pytest.mark.parametrize(
    ("ours", "theirs", "seat", "passes"),
    [
        ("infantry", "infantry", 0, True),
        ("infantry", "infantry", 1, True),
        ("infantry", "infantry", 2, False),
        ("vehicle", "infantry", 2, True),
        ("monster", "vehicle", 2, False),
    ],
)
def test_who_passes_through_a_line_of_models(ours, theirs, seat, passes):
    units = unit("Ours", (10, 31), 1, ours, move=8), unit("Line", LINE, 1, theirs, seat=seat)
    table = moving(*units, armies={1: {"faction_keywords": ("other",)}}).choose(MOVE)
    assert legal(table, formation("Ours", (10, 23.5))) is passes


@pytest.mark.rule("doubles.terrain.walls", "doubles.core.dense-and-light")
@pytest.mark.parametrize(
    ("kit", "kind", "passes"),
    [
        (["infantry"], "dense", True),
        (["swarm"], "dense", True),
        (["vehicle", "mobile"], "dense", True),
        (["vehicle"], "dense", False),
        (["mounted"], "dense", False),
        (["vehicle"], "low", True),
        (["vehicle"], "light", True),
    ],
)
def test_who_passes_through_a_wall_on_which_nobody_ends(kit, kind, passes):
    areas = [area(box(0, 26, 40, 28), **{kind: [WALL]})]
    table = moving(unit("Ours", (10, 30), 1, *kit), areas=areas).choose(MOVE)
    assert legal(table, formation("Ours", (10, 25))) is passes
    assert table.refusal(formation("Ours", (10, 27.8))) == "terrain.walls"


@pytest.mark.rule("doubles.terrain.walls", "doubles.move.measuring")
def test_a_vehicle_pays_for_the_way_round():
    areas = [area(box(0, 26, 40, 28), dense=[WALL])]
    table = moving(unit("Ours", (39, 29), 1, "vehicle"), areas=areas).choose(MOVE)
    table.choose(formation("Ours", (39, 25.5)))
    # Two slants of 1.73", two arcs of 0.44" and the wall's thickness; straight across is 3.5".
    assert table["Ours"].travelled == pytest.approx(4.83, abs=0.1)


@pytest.mark.rule("doubles.move.fly")
@pytest.mark.parametrize(("kit", "far"), [((), 8), ((trait("hover"),), 10)])
def test_flying_crosses_anything_for_2_inches_unless_it_hovers(kit, far):
    ours, line = unit("Ours", (10, 31), 1, "vehicle", "fly", *kit, move=10), [(10, 26.4)]
    areas = [area(box(0, 26, 40, 28), dense=[WALL])]
    table = moving(ours, unit("line", line, 1, "vehicle"), areas=areas)
    assert table.refusal(Order("Spare", "normal", True)) == "move.fly"
    table.choose(Order("Ours", "normal", True))
    assert legal(table, formation("Ours", (10, 31 - far)))
    assert not legal(table, formation("Ours", (10, 30.9 - far)))


@pytest.mark.rule("doubles.move.advance")
def test_an_advance_adds_a_die():
    table = moving(unit("Ours", (10, 30)))
    foreseen = movement.preview(table.battle, Order("Ours", "advance"), 4)
    table.choose("Ours: Advance", dice="4")
    assert mover_asked(table.battle, table.decision.about).move == foreseen.move
    assert not legal(table, formation("Ours", (10, 19.9)))
    assert table.choose(formation("Ours", (10, 20)))["Ours"].did == ("advance",)


@pytest.mark.rule("doubles.move.fall-back")
def test_an_engaged_unit_can_only_fall_back_and_must_get_clear():
    table = moving(unit("Ours", (10, 28.5)), unit("foes", LINE))
    assert table.refusal(MOVE) == "move.normal"
    assert table.refusal(Order("Spare", "retreat")) == "move.fall-back"
    table.choose(RETREAT)
    assert table.refusal(formation("Ours", (10, 30))) == "move.fall-back"
    assert table.refusal(formation("Ours", (10, 23))) == "move.passing"
    assert table.choose("Step back")["Ours"].did == ("fall-back",)
    assert not survey(table.battle).engaged("Ours")


@pytest.mark.rule("doubles.move.desperate-escape")
def test_a_desperate_escape_risks_each_model_crosses_enemies_and_tests_its_nerve():
    table = moving(unit("Ours", (10, 28.5), 2), unit("foes", LINE)).choose(ESCAPE, dice="2 3")
    assert table.choose(table.decision.options[0]).left("Ours") == 1
    table.choose(table.shifted("Ours", south=-5), dice="3 3")
    assert table["Ours"].shocked


@pytest.mark.rule("doubles.move.desperate-escape")
def test_a_shocked_unit_has_no_ordered_retreat_and_rolls_no_second_test():
    table = moving(unit("Ours", (10, 28.5), shocked=True), unit("foes", LINE))
    assert table.refusal(RETREAT) == "move.desperate-escape"
    assert table.choose(ESCAPE, "Fall back", dice="6")["Ours"].did == ("fall-back",)


def test_a_unit_with_nowhere_to_fall_back_to_stays():
    table = moving(unit("Ours", (0.5, 0.5)), unit("foes", [(1.5, 0.5), (1.3, 1.5), (0.5, 2.1)]))
    assert not table.choose(RETREAT, "cannot go")["Ours"].did


@pytest.mark.rule("doubles.move.surge")
def test_a_surge_engages_the_closest_enemy_if_it_can_and_only_once():
    units = unit("Ours", (10, 30)), unit("near", (10, 24)), unit("far", (17, 30))
    battle = moving(*units, unit("Shaken", (30, 30), shocked=True)).battle
    ours = battle.unit["Ours"]
    assert granted(battle, battle.unit["Shaken"], "surge", 4) is None
    for wrong in ((14, 30), (10, 28)):
        with pytest.raises(IllegalChoice):
            play(ask_move(battle, ours, "surge", 4), formation("Ours", wrong))
    assert play(ask_move(battle, ours, "surge", 2), 0)
    assert survey(battle).gap("Ours", "near") == pytest.approx(3, abs=0.01)
    assert granted(battle, ours, "surge", 4) is None


@pytest.mark.rule("doubles.move.regaining-coherency")
def test_at_the_turns_end_the_owner_removes_models_until_the_rest_are_together():
    foes = unit("foes", [(10, 10), (11, 10), (12, 10), (20, 10)])
    table = position(foes, unit("Ours", (50, 40)), phase="turn-end")
    assert table.asked == (2, "removal")
    assert table.decision.options[0] == Casualties((3,))
    for wrong in ((0,), (3, 0), (3, 3), (9,)):
        assert table.refusal(Casualties(wrong)) == "move.regaining-coherency"
    assert table.choose(Casualties((0, 1, 2)), dice="6 6").places("foes") == [(20, 10)]


@pytest.mark.rule("doubles.move.returning")
def test_a_model_returns_beside_its_unit_and_engages_nobody_new():
    battle = moving(unit("Ours", (10, 30), 2, dead=1), unit("foes", (10, 26))).battle
    ours = battle.unit["Ours"]
    for wrong in ((14.1, 30), (10, 28.5), (10.5, 30)):
        with pytest.raises(IllegalChoice):
            play(upkeep.return_model(battle, ours, ours.fallen[0]), formation("Ours", wrong))
    assert play(upkeep.return_model(battle, ours, ours.fallen[0]), formation("Ours", (14, 30)))
    assert (len(ours.models), ours.fallen) == (3, ())


def test_every_proposal_for_mixed_bases_is_legal_and_some_make_ground():
    ours = unit("Ours", (10, 30), 9, files=4, leaders=[squad("Boss", 1, base=2.0)])
    areas = [area(box(0, 24, 40, 28), dense=[box(8, 24.5, 14, 25)])]
    table = moving(ours, unit("foes", (12, 10)), areas=areas).choose(MOVE)
    mover = mover_asked(table.battle, table.decision.about)
    for each in table.decision.options:
        mover.check(each)
    assert survey(table.choose("nearest enemy").battle).gap("Ours", "foes") < 14


def test_a_way_out_is_proposed_for_a_unit_that_is_beset_on_both_sides():
    foes = unit("foes", [(20, 28.5), (23, 28.5)]), unit("more", [(19, 31.5), (24, 31.5)])
    table = moving(unit("Ours", (19, 30), 6), *foes).choose(RETREAT, "Fall back")
    assert not survey(table.battle).engaged("Ours")
