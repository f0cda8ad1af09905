"""The gestures of a battle, made with real mouse and key events."""

from math import dist

import pygame
import pytest

from tests.app.underhive.clicker import seated, shift_held
from tests.underhive.table import fighter, position
from wartable.geometry.plane import Point, gap
from wartable.underhive.state import Posture
from wartable.underhive.terrain import Door, Kind, Marker
from wartable_app.tables.underhive.lights import Region

WALL = [(5, row) for row in range(12) if row != 5]
"""Down the middle, with a doorway from (10, 10) to (12, 12)."""


def duel(*kit, foe_at=(16, 12), facing=0, **more):
    return position(
        fighter("Ann", (4, 12), *kit, facing=facing),
        fighter("Bea", (4, 20)),
        fighter("cob", foe_at, facing=180),
        **more,
    )


def near(point, expected, within=0.06):
    return dist(point, expected) <= within


def events(table, kind):
    return [each for each in table.game.view().log if each.kind == kind]


def test_two_clicks_activate_a_fighter_and_move_it():
    table = duel()
    with seated(table) as player:
        player.click("Ann")
        player.click((7, 12))
        assert near(table["Ann"].at, (7, 12))
        assert table.state.activation.left == 1
        player.click((7, 2))
        assert player.ui.sees("and the move is 5″")
        assert near(table["Ann"].at, (7, 12))


def test_choosing_another_fighter_takes_the_first_back_until_it_has_acted():
    table = duel()
    with seated(table) as player:
        player.click("Ann")
        player.click("Bea")
        assert table.state.activation.fighter == table.id("Bea")
        assert table["Ann"].ready
        player.click((6, 20))
        player.click("Ann")
        assert table.state.activation.fighter == table.id("Bea")
        assert player.ui.sees("Bea is acting")


def test_a_click_just_beyond_a_move_makes_one_and_a_farther_click_makes_two():
    table = duel()
    with seated(table) as player:
        player.click("Ann")
        player.click((9.5, 12))
        assert near(table["Ann"].at, (9, 12))
        assert table.state.activation.left == 1
        player.ui.perform("undo")
        player.hover((12, 12))
        assert player.ui.sees("both actions")
        player.click((12, 12))
        assert near(table["Ann"].at, (12, 12))
        assert table.decision.seat == 1


def test_waypoints_bend_the_path_and_a_drag_sets_the_facing():
    table = duel()
    with seated(table) as player:
        player.click("Ann")
        with shift_held():
            player.click((4, 10))
        player.drag((6, 10), (6, 14))
        (move,) = events(table, "move")
        assert any(near(each, (4, 10)) for each in move.data["path"])
        assert near(table["Ann"].at, (6, 10))
        assert table["Ann"].facing == pytest.approx(90, abs=1)


def test_keys_turn_the_ghost_which_snaps_to_a_barricade():
    barricade = Marker("fence", Kind.BARRICADE, Point(8, 12), 90)
    table = duel(pieces=[barricade])
    with seated(table) as player:
        player.click("Ann")
        player.hover((7.15, 12))
        player.ui.press("E", "E")
        player.click((7.15, 12))
        assert gap(table.battle.base(table["Ann"]), barricade.shape) == pytest.approx(0, abs=1e-5)
        assert table["Ann"].facing == pytest.approx(30, abs=1)


def test_the_free_turn_is_made_by_dragging_or_by_keys():
    table = duel()
    with seated(table) as player:
        player.click("Ann")
        player.drag("Ann", (4, 6))
        assert table["Ann"].facing == pytest.approx(270, abs=1)
        player.ui.hover((2, 2))
        player.ui.press("E", "Space")
        assert table["Ann"].facing == pytest.approx(285, abs=1)
        assert table.state.activation.left == 2


def test_pointing_at_an_enemy_shows_the_odds_and_a_click_shoots():
    table = duel("lasgun")
    with seated(table) as player:
        player.click("Ann")
        player.hover("cob")
        assert player.ui.sees("67%")  # BS 4+, and +1 at Short range.
        assert player.ui.audit_every_size() == []
        player.roll(table, "3 1 1")
        player.click("cob")
        assert table["cob"].posture is Posture.PINNED


def test_an_aimed_shot_takes_the_free_turn_first():
    table = duel("lasgun", facing=180)
    with seated(table) as player:
        player.click("Ann")
        player.ui.press("A")
        player.roll(table, "2 1 1")
        player.click("cob")
        assert table["Ann"].facing == 0
        assert table["cob"].posture is Posture.PINNED


def test_a_shot_through_a_wall_is_refused_with_its_rule():
    table = duel("lasgun", foe_at=(16, 20), walls=WALL)
    with seated(table) as player:
        player.click("Ann")
        player.click("cob")
        assert any("no line of sight" in each.wording for each in player.ui.app.toasts.walk())
        links = [getattr(each, "rule", "") for each in player.ui.app.toasts.walk()]
        assert "underhive.general.line-of-sight" in links
        assert table.state.activation.left == 2


def test_both_pistols_fire_together():
    table = duel("laspistol", "stub-gun", foe_at=(9, 12))
    with seated(table) as player:
        player.click("Ann")
        player.ui.press("X")
        player.roll(table, "1 1 1 1")
        player.click("cob")
        assert [each.data["weapon"] for each in events(table, "shot")] == ["laspistol", "stub-gun"]


def test_a_gunfighter_gives_each_pistol_its_own_target():
    table = position(
        fighter("Ann", (4, 12), "laspistol", "stub-gun", "skill.gunfighter"),
        fighter("cob", (9, 10)),
        fighter("dan", (9, 14)),
    )
    with seated(table) as player:
        player.ui.press("X")
        with shift_held():
            player.click("cob")
        player.roll(table, "1 1 1 1")
        player.click("dan")
        targets = [each.data["target"] for each in events(table, "shot")]
        assert targets == [table.id("cob"), table.id("dan")]


def test_the_view_follows_a_shot_that_leaves_it():
    table = duel("lasgun", foe_at=(22, 22))
    with seated(table, speed="normal") as player:
        board = player.table.board
        player.click("Ann")
        player.ui.wheel(player.pixel((4, 2)), 5)
        assert not board.rect.collidepoint(player.pixel("cob"))
        player.roll(table, "1 1")
        player.ui.click("gang:1")
        player.ui.click(f"listed:{table.id('cob')}")
        player.ui.wait(1)
        assert player.screen.playing
        assert board.rect.collidepoint(player.pixel("cob"))


def test_a_grenade_is_aimed_at_the_floor_and_marks_whom_it_catches():
    table = duel("lasgun", "frag-grenade", foe_at=(11, 12))
    with seated(table) as player:
        player.click("Ann")
        player.ui.press("W")
        player.hover((10, 15))
        assert table.id("cob") not in player.table.mode.rings()
        player.hover((10, 13))
        assert player.table.mode.rings()[table.id("cob")] == "targeted"


def test_a_charge_proposes_a_contact_and_then_a_strike():
    table = duel("fighting-knife", foe_at=(11, 12))
    with seated(table) as player:
        player.click("Ann")
        player.roll(table, "2")
        player.click("cob")
        assert table.decision.kind == "move"
        player.click("cob")
        assert near(table["Ann"].at, (10, 12))
        assert player.ui.sees("Attack with fighting knife ×2")
        assert player.ui.audit() == []
        player.roll(table, "1 1")
        player.click("cob")
        assert (table.decision.kind, table.decision.seat) == ("strike", 1)


def test_a_door_explains_itself():
    table = duel(walls=WALL, pieces=[Door("door-1", Point(11, 11), 2, 90)])
    with seated(table) as player:
        player.click("Ann")
        player.hover("door-1")
        player.ui.wait(1)
        assert player.ui.sees("Shut door")


def test_a_door_within_reach_opens_with_a_click():
    door = Door("door-1", Point(11, 11), 2, 90)
    table = position(fighter("Ann", (9.5, 11)), fighter("cob", (20, 20)), walls=WALL, pieces=[door])
    with seated(table) as player:
        player.click("door-1")
        assert table.state.terrain.doors[0].open


def test_a_champion_moves_alone_or_gathers_a_group():
    table = position(
        fighter("Ann", (4, 12), rank="champion"), fighter("Bea", (4, 14)), fighter("cob", (20, 12))
    )
    with seated(table) as player:
        player.click("Ann")
        player.click((7, 12))
        assert near(table["Ann"].at, (7, 12))
        player.ui.perform("undo")
        player.click("Bea")
        player.click("Bea")
        assert table.state.activation.fighter == table.id("Bea")
        assert set(table.state.group) == {table.id("Ann")}


def test_by_the_book_nothing_is_measured_before_it_is_declared():
    table = duel("lasgun", open_measuring=False)
    with seated(table) as player:
        player.click("Ann")
        player.hover("cob")
        assert not any("%" in each or "11″" in each for each in player.ui.texts())
        player.click((12, 12))
        assert player.ui.sees("That is beyond a move of 5″.")
        player.hover("Bea")
        player.ui.wait(0.2)
        assert player.table.board.inspected.name == "Bea"
        assert not any(isinstance(each, Region) for each in player.table.board.lights())


def test_the_board_zooms_about_the_pointer_pans_and_fits_again():
    with seated(duel()) as player:
        ui, lens = player.ui, player.table.board.lens
        whole = lens.inch
        ui.wheel(player.pixel((12, 12)), 4)
        held = player.pixel((13, 11))
        ui.wheel(held, 0.5)
        ui.wheel(held, 0.5)
        assert lens.inch > 2 * whole
        assert near(player.pixel((13, 11)), held, 2)
        ui.drag(held, (held[0] + 60, held[1] - 40), pygame.BUTTON_RIGHT)
        assert near(player.pixel((13, 11)), (held[0] + 60, held[1] - 40), 2)
        ui.press("Up")
        assert player.pixel((13, 11))[1] > held[1]
        ui.press("0")
        assert lens.inch == whole


def test_a_move_is_animated_and_then_nothing_is_drawn():
    table = duel()
    with seated(table, speed="normal") as player:
        ui, board = player.ui, player.table.board
        player.click("Ann")
        assert not player.screen.playing
        player.click((9, 12))
        ui.wait(0.3)
        assert 4 < board.mode.battle.fighter[table.id("Ann")].at.x < 9
        ui.perform("table.go")
        assert not player.screen.playing
        assert near(board.mode.battle.fighter[table.id("Ann")].at, (9, 12))
        ui.wait(2)
        assert not ui.step()


def test_one_key_takes_all_of_a_blasts_hits_in_any_order():
    foes = [fighter(name, (12, y), wounds=9) for name, y in (("bob", 11), ("cy", 13))]
    table = position(fighter("Ann", (4, 12), "grenade-launcher"), *foes, fighter("di", (13.2, 12)))
    table.shoot("Ann", (12, 12), dice="6 1")
    with seated(table) as player:
        assert player.ui.sees("bob first") and player.ui.sees("In any order")
        player.roll(table, "1 1  1 1  1 1")
        player.ui.wait(0.5)
        player.ui.press("Space")
        player.ui.wait(0.3)
        assert [table[each].posture for each in ("bob", "cy", "di")] == [Posture.PINNED] * 3
        assert table.decision.kind == "action"
