"""The table guards against slips, and shows what a player needs to know in time."""

from itertools import combinations
from math import dist

import pygame
import pytest

from tests.app.underhive.clicker import seated, shift_held
from tests.underhive.table import box, fighter, position
from wartable.engine.events import Event
from wartable.geometry.plane import Point
from wartable.underhive.actions.moves import stride_for
from wartable.underhive.state import Posture
from wartable.underhive.strides import Mover
from wartable.underhive.terrain import DOOR_WOUNDS, Door, Ductway, Kind, Marker
from wartable_app.screens.replay import ReplayScreen
from wartable_app.tables.underhive.art import fighters
from wartable_app.tables.underhive.journal import entries
from wartable_app.tables.underhive.lights import ground_within, reach_of
from wartable_app.tables.underhive.plates import Plates

WALL = [(5, row) for row in range(12) if row != 5]
DOOR = Door("door-1", Point(11, 11), 2, 90)


def gang(at=(4, 12), *kit, pieces=(), walls=(), **changes):
    own = fighter("Ann", at, *kit, **changes), fighter("Bea", (4, 20))
    return position(*own, fighter("cob", (16, 12), facing=180), pieces=pieces, walls=walls)


def test_enter_ends_an_activation_and_space_does_not():
    table = gang()
    with seated(table) as player:
        player.click("Ann")
        player.click((7, 12))
        player.ui.wait(0.5)
        player.ui.press("Space")
        assert table.state.activation.left == 1
        player.ui.press("Enter")
        assert table.decision.seat == 1


def test_an_unused_activation_is_ended_only_when_that_is_confirmed():
    table = gang()
    with seated(table) as player:
        player.click("Ann")
        player.ui.press("Enter")
        assert player.ui.sees("Ann has not taken an action yet.")
        player.ui.press("Esc")
        assert table.state.activation.left == 2
        player.ui.press("Enter", "Enter")
        assert table.decision.seat == 1


def test_a_second_click_on_skip_does_not_end_the_activation():
    table = gang()
    with seated(table, speed="normal") as player:
        player.click("Ann")
        player.click((9, 12))
        player.ui.click("Skip")
        player.ui.click("End activation")
        assert table.state.activation.left == 1


def test_a_pointer_left_on_one_fighter_does_not_hide_the_next():
    table = gang()
    with seated(table) as player:
        player.click("Ann")
        player.ui.press("N")
        player.ui.wait(0.3)
        assert table.state.activation.fighter == table.id("Bea")
        assert player.table.board.inspected is None
        player.hover((4.4, 12))
        player.ui.wait(0.3)
        assert player.table.board.inspected.name == "Ann"


def test_the_outline_shrinks_to_what_a_waypoint_leaves():
    with seated(gang()) as player:
        player.click("Ann")
        with shift_held():
            player.click((7, 12))
        ((shell, _),) = player.table.board.lights()[1].parts
        assert max(dist(each, (7, 12)) for each in shell) == pytest.approx(5 - 3, abs=0.1)


def test_a_door_out_of_reach_says_so_and_can_be_shot():
    table = gang((4, 11), "lasgun", walls=WALL, pieces=[DOOR])
    with seated(table) as player:
        player.click("Ann")
        player.click("door-1")
        assert player.ui.sees("move within 1″")
        assert table.state.activation.left == 2
        player.ui.press("S")
        player.roll(table, "6 1 6")
        player.click("door-1")
        assert table.state.terrain.doors[0].wounds == DOOR_WOUNDS - 1


def test_a_door_that_could_be_attacked_opens_with_one_click():
    touching = min(corner.x for corner in DOOR.shape) - 0.5
    table = gang((touching, 11), walls=WALL, pieces=[DOOR])
    with seated(table) as player:
        player.click("Ann")
        player.click("door-1")
        assert table.state.terrain.doors[0].open


def test_a_tooltip_at_the_foot_of_the_board_keeps_off_the_action_bar():
    with seated(gang(pieces=[Marker("box", Kind.CASKET, Point(12, 22))])) as player:
        player.hover("box")
        player.ui.wait(1)
        assert player.screen.tooltips.showing.rect.bottom < player.table.bar.rect.top


def test_a_move_warns_of_a_trap_but_only_on_its_side_of_a_wall():
    trap = Marker("trap", Kind.FRAG_TRAP, Point(9.3, 16))
    table = gang(walls=WALL, pieces=[trap])
    with seated(table) as player:
        player.click("Ann")
        player.hover((7, 13))
        assert not player.table.mode.tool.outlook.menaces
        player.hover((7, 15))
        assert [each.marker for each in player.table.mode.tool.outlook.menaces] == [trap]
        ((shell, _),) = ground_within(table.battle.field.walls, trap.shape, 6).parts
        assert max(x for x, y in shell if y > 14) <= 10


def test_the_deadlier_way_to_strike_is_proposed():
    table = position(fighter("Ann", (4, 12), "stiletto-knife"), fighter("cob", (5, 12), facing=180))
    with seated(table) as player:
        player.click("cob")
        assert "stiletto" in str(player.table.mode.strike)


def test_a_pinned_fighter_fires_blind_at_a_click():
    table = gang((4, 12), "lasgun", posture=Posture.PINNED, facing=180)
    with seated(table) as player:
        player.click("Ann")
        player.hover("cob")
        assert player.ui.sees("33%")  # BS 4+, +1 at Short range, and -2.
        player.roll(table, "5 1 1")
        player.click("cob")
        assert table["cob"].posture is Posture.PINNED
        assert table.decision.seat == 1


def test_an_enemy_at_the_far_end_of_a_ductway_is_shot_through_it():
    table = position(
        fighter("Ann", (9, 15), "lasgun"),
        fighter("cob", (13, 15)),
        walls=WALL,
        pieces=[Ductway("duct", Point(11, 15), 0)],
    )
    with seated(table) as player:
        player.hover("cob")
        assert player.ui.sees("33%")  # A flat 5+.
        player.roll(table, "5 1 1")
        player.click("cob")
        assert table["cob"].posture is Posture.PINNED


def test_no_ring_pointer_or_badge_covers_a_neighbours_face():
    def face(*others):
        picture = pygame.Surface((160, 160))
        own = fighters.Standing(fighters.Figure("knife", 0), (100, 80), 14)
        fighters.draw_fighters(picture, [own, *others])
        return list(pygame.image.tobytes(picture.subsurface(93, 73, 14, 14), "RGB"))

    foe = fighters.Figure("axe", 1, facing=330, badges=("activated", "trap"))
    assert face(fighters.Standing(foe, (75, 93), 14, "targeted")) == pytest.approx(face(), abs=6)


def test_a_ductway_out_of_reach_says_so():
    with seated(gang(walls=WALL, pieces=[Ductway("duct", Point(11, 15), 0)])) as player:
        player.click("Ann")
        player.click("duct")
        assert player.ui.sees("move within 1″ of its mouth")


def test_a_move_tells_the_odds_of_a_leap_and_that_it_ends_in_sludge():
    table = position(
        fighter("Ann", (4, 6), initiative=4),
        fighter("cob", (20, 20)),
        pitfalls=[box(5, 0, 6, 12)],
        sludge=[box(7, 5, 9, 7)],
    )
    with seated(table) as player:
        player.hover((8, 6))
        walking = player.table.mode.tool
        assert walking.plan.hurdles == ("Leaps the pitfall: 17% to baulk, about 8% to fall",)
        assert walking.outlook.in_sludge


def test_a_champion_who_must_first_test_for_surprise_is_promised_no_move():
    champion, friend = fighter("Ann", (4, 12), rank="champion"), fighter("Bea", (4, 14))
    table = position(champion, friend, fighter("cob", (20, 12)), scenario="the-trap")
    with seated(table) as player:
        player.click("Ann")
        player.hover((7, 12))
        assert player.ui.sees("or the floor to begin")


def test_a_kept_outline_gives_way_when_a_neighbour_moves():
    table = gang()

    def holes():
        battle, ann = table.battle, table["Ann"]
        ((_, found),) = reach_of(Mover(battle, ann, stride_for(battle, ann, "move"))).parts
        return len(found)

    assert holes() == 0
    table["Bea"].at = Point(4, 14)
    assert holes() == 1


def test_a_replay_gives_the_action_bars_room_to_the_board():
    table = gang()
    with seated(table) as player:
        bar = player.table.bar.rect
        player.ui.app.push(ReplayScreen(player.ui.app, table.game))
        player.ui.step()
        watched = player.ui.screen.table
        assert not watched.bar.visible
        assert watched.board.rect.bottom == bar.bottom


def test_plates_that_crowd_the_tables_edge_keep_off_each_other():
    with seated(gang()) as player:
        lens = player.table.board.lens.local()
        plates = Plates(pygame.Surface(lens.frame.size), lens, 1, None)
        corner = lens.point((lens.frame.centerx, lens.frame.bottom - 30))
        for across in (0, 1.2, 2.4):
            plates.put("Sees you in full cover", Point(corner.x + across, corner.y), 0.75)
        assert not any(one.colliderect(other) for one, other in combinations(lens.labels, 2))


def test_a_roll_off_is_not_told_as_part_of_the_placing_before_it():
    rule = "underhive.scenario.forgotten-riches.set-up"
    placed = Event("terrain", rule, 0, "Ann places a loot casket")
    rolled = Event("roll-off", rule, 0, "Roll-off to choose a tile")
    told = entries([placed, rolled], gang().game.view())
    assert [each.title for each in told] == [placed.title, rolled.title]
