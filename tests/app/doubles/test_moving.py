"""Deploying, moving and charging at the real table, with posted mouse and key events."""

from math import dist

from pytest import approx

from tests.app.doubles.clicker import seated
from tests.app.underhive.clicker import shift_held
from tests.doubles.table import area, box, objective, position, trait, unit
from wartable.doubles.forces import Hold
from wartable.doubles.ground.survey import survey
from wartable.doubles.state import Place

FAR_FOES = unit("foes", (30, 8), 3)
REST = unit("Rest", (50, 36))
TRUCK = unit("Truck", (20, 30), 1, "vehicle", "transport", base=3, hold=Hold(6))


def field(*kit, foes=FAR_FOES, others=(), **more):
    """Squad stands from (30, 30) to (32, 30)."""
    return position(unit("Squad", (30, 30), 3, *kit), REST, *others, foes, **more)


def drag(player, start, end):
    player.ui.drag(player.pixel(start), player.pixel(end))


def ghost(player):
    return player.table.mode.hand.ghost


def first(table, name="Squad"):
    return table.places(name)[0]


def test_a_drag_shows_what_the_place_gives_and_enter_moves_there():
    ruin = area(box(28, 21, 36, 26), dense=[box(28, 21, 36, 21.3)])
    foes = unit("foes", (30, 15.5), 3)
    table = field(foes=foes, areas=[ruin], objectives=[objective((32, 23), area=0)])
    with seated(table.game) as player:
        drag(player, "Squad", (30, 2))
        # 24 - 15.5 - 1 leaves 7.5″, and 15 of 36 rolls are 8 or more.
        for words in ("6″ of 6″", "Central 32", "In cover", "Hidden", "8+ · 42%"):
            assert player.ui.sees(words)
        assert player.ui.audit() == []
        player.ui.press("Enter")
        assert first(table) == approx((30, 24), abs=0.1)
        player.ui.press("Z")
        assert first(table) == (30, 30)


def test_ending_in_engagement_range_is_marked_and_refused():
    table = field(foes=unit("foes", (29, 23)))
    with seated(table.game) as player:
        drag(player, "Squad", (30, 25))
        with shift_held():
            drag(player, tuple(ghost(player).ends[0]), (29, 25))
        assert 0 in ghost(player).illegal
        assert player.ui.sees("more than 2″ from every enemy")
        player.ui.press("Enter")
        assert first(table) == (30, 30)


def test_grabbing_the_next_unit_confirms_the_last_and_a_teammates_is_refused():
    table = field(others=[unit("Mate", (10, 30), seat=1)])
    with seated(table.game) as player:
        drag(player, "Mate", (10, 27))
        assert player.ui.sees("Mate is for")
        drag(player, "Squad", (30, 27))
        drag(player, "Rest", (50, 33))
        assert first(table) == approx((30, 27), abs=0.15)
        player.ui.press("Y")
        assert table.asked == (1, "order")


def test_an_advance_carries_the_ghost_on_and_flying_costs_two_inches():
    table = field("fly")
    with seated(table.game) as player:
        drag(player, "Squad", (30, 14))
        player.ui.click("Fly")
        assert player.ui.sees("4″ of 4″")
        assert player.ui.audit() == []
        player.roll(table, "3")
        player.ui.press("V", "Enter")
        assert first(table) == approx((30, 23), abs=0.1)


def test_an_engaged_unit_falls_back_or_escapes_through_the_enemy():
    table = field(foes=unit("foes", (26, 28.9), 11))
    with seated(table.game) as player:
        drag(player, "Squad", (30, 25))
        assert ghost(player).faults
        player.ui.press("R")
        player.roll(table, "6 6 6  6 6")
        player.ui.press("Enter")
        assert table.asked == (0, "formation")
        player.ui.press("Enter")
        assert first(table) == approx((30, 25), abs=0.2)
        assert "fall-back" in table["Squad"].did


def test_reserves_are_dragged_from_the_tray_to_an_edge():
    table = field(others=[unit("Late", (0, 0), 2, place=Place.RESERVES)])
    with seated(table.game) as player:
        player.ui.drag(player.ui.find("waiting Late").rect.center, player.pixel((20, 22)))
        assert player.ui.sees("within 6″ of a table edge")
        drag(player, tuple(ghost(player).ends[0]), (3, 30))
        player.ui.press("Enter")
        assert first(table, "Late") == approx((3, 30), abs=0.2)


def test_a_unit_embarks_after_its_move_and_another_gets_out_and_moves_on():
    riders = unit("Riders", (0, 0), 2, place=Place.EMBARKED, transport="Truck")
    table = position(unit("Squad", (27, 30)), REST, TRUCK, riders, FAR_FOES)
    with seated(table.game) as player:
        drag(player, "Squad", (23, 30))
        assert player.ui.sees("May embark in Truck")
        player.ui.press("Enter")
        player.click("Truck")
        assert table["Squad"].place is Place.EMBARKED
        player.ui.drag(player.ui.find("waiting Riders").rect.center, player.pixel((8, 30)))
        player.ui.press("Enter")
        x, y = first(table, "Riders")
        assert 20 - 1.5 - 3 < x < 20
        player.ui.press("W", "W", "Enter")
        assert first(table, "Riders") == approx((x, y - 2), abs=0.01)


def test_a_charge_is_rolled_first_and_a_click_chooses_among_the_targets_in_reach():
    foes = unit("near", (30, 25)), unit("wide", (39, 30)), unit("far", (31, 41))
    table = position(unit("Squad", (30, 30), 3), *foes, phase="charge")
    with seated(table.game) as player:
        assert player.table.mode.notes() == {"near": "4+", "wide": "6+", "far": "10+"}
        player.roll(table, "4 4")
        player.ui.press("Enter")
        rings = player.table.mode.rings()
        assert [each for each in rings if rings[each] == "target"] == ["near", "wide"]
        player.click("wide")
        assert player.ui.audit() == []
        player.ui.press("Enter")
        assert survey(table.battle).foes("Squad") == ["wide"]


def test_one_press_piles_a_unit_in_and_another_unit_stays_put():
    ours = unit("Squad", (30, 30)), unit("Rest", (40, 30)), unit("Last", (50, 30))
    foes = [unit(f"foe {x}", (x, 27.5)) for x in (30, 40, 50)]
    table = position(*ours, *foes, phase="pile-in")
    with seated(table.game) as player:
        player.ui.press("Enter", "O")
        assert dist(first(table), (30, 27.5)) == approx(1, abs=0.05)
        assert (first(table, "Rest"), table["Rest"].acted) == ((40, 30), True)


def test_the_formations_sheet_keeps_to_the_limit_and_then_the_army_deploys_and_scouts():
    waiting = {"place": Place.WAITING}
    units = (
        unit("Dear", (0, 0), points=450, **waiting),
        unit("Eyes", (0, 0), 2, trait("scouts", 6), **waiting),
        unit("Rest", (0, 0), **waiting),
    )
    table = position(*units, FAR_FOES, phase="formations", round=0)
    with seated(table.game, bots=(1, 2, 3)) as player:
        player.wait()
        player.ui.click("stow Dear")
        assert player.ui.sees("Reserves: 450 of 500 points")
        assert "550" in player.ui.find("stow Eyes").disabled
        assert player.ui.audit() == []
        player.ui.press("Enter")
        player.wait()
        assert table["Dear"].place is Place.RESERVES
        drag(player, tuple(ghost(player).ends[0]), (10, 36))
        player.ui.press("Enter")
        assert first(table, "Eyes") == approx((10, 36), abs=0.2)
        player.roll(table, "6 1")
        player.ui.press("Enter")
        player.wait()
        drag(player, "Eyes", (10, 20))
        player.ui.press("Enter")
        assert first(table, "Eyes") == approx((10, 30), abs=0.2)


def test_hidden_plans_leave_nothing_of_the_sheet():
    units = (unit(each, (0, 0), place=Place.WAITING) for each in ("Dear", "Rest", "foes"))
    with seated(position(*units, phase="formations", round=0).game) as player:
        player.wait()
        player.ui.click("stow Dear")
        assert player.ui.sees("100 of 500")
        player.ui.press("L")
        assert not player.ui.sees("100 of 500")
        assert not player.ui.sees("reserves")


def test_a_player_chooses_which_models_a_scattered_unit_loses():
    table = position(unit("Squad", [(30, 30), (40, 30)]), FAR_FOES, phase="consolidate")
    with seated(table.game) as player:
        assert table.asked == (0, "removal")
        (kept,) = {0, 1} - {*table.game.decision.options[0].models}
        player.click("Squad", 0)
        player.click("Squad", 1)
        player.roll(table, "6 6")
        player.ui.press("Enter")
        assert [each.id for each in table["Squad"].fallen] == [kept]
