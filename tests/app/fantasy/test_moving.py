"""Moving and deploying units at the real table, with posted mouse and key events."""

from math import dist

import pygame
import pytest
from pytest import approx

import wartable
from tests.app.fantasy.clicker import seated
from tests.app.underhive.clicker import shift_held
from tests.fantasy.table import BOW, box, position, unit
from wartable.fantasy.options import Charge
from wartable.fantasy.state import Place
from wartable_app.tables.fantasy import journal


def field(*kit, foes=(30, 10), **more):
    """Guard is five by two, with its front rank from (30, 30) to (34, 30)."""
    guard, levy = unit("Guard", (30, 30), 10, *kit, files=5), unit("Levy", (45, 30), 4)
    return position(guard, levy, unit("foes", foes, 5), **more)


def first(table, name="Guard"):
    return table.places(name)[0]


def drag(player, start, end):
    player.ui.drag(player.pixel(start), player.pixel(end))


def ghost(player):
    return player.table.mode.hand.ghost


def test_a_drag_and_enter_move_a_unit_and_one_undo_takes_it_back():
    table = field()
    with seated(table.game) as player:
        drag(player, "Guard", (30, 5))
        assert first(table) == (30, 30)
        assert player.ui.sees("6″ of 6″")
        assert player.ui.audit() == []
        player.ui.press("Enter")
        assert (first(table), table["Guard"].order) == (approx((30, 24), abs=0.1), "move")
        player.ui.press("Z")
        assert (first(table), table["Guard"].order) == ((30, 30), "")


def test_grabbing_the_next_unit_confirms_the_last_and_the_drag_goes_on():
    table = field()
    with seated(table.game, speed="normal") as player:
        drag(player, "Guard", (30, 26))
        drag(player, "Levy", (45, 27))
        assert first(table) == approx((30, 26), abs=0.15)
        assert ghost(player).ends[0] == approx([45, 27], abs=0.15)
        player.ui.wait(0.5)
        player.ui.press("P")
        assert first(table, "Levy") == approx((45, 27), abs=0.15)
        assert table.state.phase != "move" or table.state.turn == 1


def test_an_illegal_ghost_is_explained_and_refused_until_it_is_fitted():
    table = field(obstacles=[box(20, 20, 50, 28)])
    with seated(table.game) as player:
        drag(player, "Guard", (30, 25))
        assert ghost(player).illegal == set(range(10))
        assert player.ui.sees("on an obstacle")
        player.ui.press("Enter")
        drag(player, "Levy", (45, 33))
        assert (first(table), player.table.mode.selected) == ((30, 30), "Guard")
        player.ui.press("F", "Enter")
        assert min(y for _, y in table.places("Guard")) == approx(28.75, abs=0.3)


def test_shift_drags_one_model_and_a_right_click_resets():
    table = field()
    with seated(table.game) as player:
        drag(player, "Guard", (30, 27))
        with shift_held():
            drag(player, (30, 27), (27, 27))
        assert ghost(player).illegal == {0}
        assert "fantasy.coherency.keep" in [getattr(e, "rule", "") for e in player.ui.widgets()]
        player.ui.click(player.pixel((10, 40)), pygame.BUTTON_RIGHT)
        assert not ghost(player).moved


def test_the_keyboard_alone_moves_turns_and_reforms():
    table = field()
    with seated(table.game) as player:
        player.ui.press("N", "W", "W", "[", "[", "[", *"EEEEEE", "Enter")
        xs, ys = (sorted(set(each)) for each in zip(*table.places("Guard"), strict=True))
        assert (len(xs), len(ys), table["Guard"].facing) == (5, 2, 0)
        player.ui.press("N", "O")
        assert table.events("held")[0].data["unit"] == "Levy"


def test_an_advance_says_what_it_costs_and_carries_the_ghost_on():
    table = field()
    with seated(table.game) as player:
        drag(player, "Guard", (30, 15))
        assert player.ui.sees("gives up shooting and charging")
        player.roll(table, "4")
        player.ui.click("Advance")
        assert player.ui.sees("10″ of 10″")
        player.ui.press("Enter")
        assert (first(table), table["Guard"].order) == (approx((30, 20), abs=0.1), "advance")


def test_a_unit_dragged_out_of_combat_must_retreat():
    table = field(foes=(30, 29))
    with seated(table.game) as player:
        drag(player, "Guard", (30, 34))
        assert player.ui.sees("it must retreat")
        player.ui.press("R", "Enter")
        assert (first(table), table["Guard"].order) == (approx((30, 34), abs=0.15), "retreat")


def test_a_scattered_unit_opens_mended_and_holds_up_the_end_of_the_phase():
    guard = unit("Guard", [(30, 30), (31, 30), (35, 30)])
    table = position(guard, unit("Levy", (45, 30), 4), unit("foes", (30, 10), 5))
    with seated(table.game) as player:
        player.ui.press("P")
        assert (table.asked, player.ui.screen) == ((0, "order"), player.screen)
        player.ui.press("N", "N")
        assert not table["Guard"].order
        player.click("Guard")
        player.ui.press("Enter")
        assert table.battle.layout.groups("Guard") == 1


def test_ending_the_phase_with_nobody_moved_asks_first():
    table = field()
    with seated(table.game) as player:
        player.ui.press("P")
        assert table.asked == (0, "order")
        player.ui.click("All hold")
        assert table.asked != (0, "order")


@pytest.mark.parametrize("helped", [True, False])
def test_the_card_says_what_the_position_would_give(helped):
    table = field(BOW, foes=(30, 16.5), markers=[(37, 24)])
    with seated(table.game) as player:
        player.screen.shows_odds = player.screen.shows_aims = helped
        player.ui.press("N", *"WWWWWW")
        # 6.5" between the bases needs a 7, which is 21 rolls in 36.
        for words in ("7+ · 58%", "1 target", "in reach"):
            assert player.ui.sees(words) == helped


def charging():
    table = field(foes=(30, 25), phase="charge")
    return table.choose(Charge("Guard", "foes"), dice="5 4")


def test_a_charge_opens_on_the_proposal_and_enter_accepts_it():
    table = charging()
    proposal = table.decision.options[0]
    with seated(table.game) as player:
        assert player.ui.sees("10 of 10")
        player.ui.press("Enter")
        assert table.places("Guard") == [*proposal.places]


def test_a_charge_that_is_dropped_just_short_snaps_into_contact():
    table = charging()
    with seated(table.game) as player:
        player.ui.press("C")
        start = tuple(ghost(player).ends[0])
        drag(player, start, (32, 26.6))
        player.ui.press("Enter")
        assert table.engaged("Guard") == ["foes"]
        assert dist(first(table), (32, 26)) < 0.2


def test_the_defenders_and_their_warlord_each_open_on_a_proposal():
    foes, boss = unit("foes", (30, 25), 4), unit("boss", (28, 26), 1, "warlord")
    table = position(unit("Guard", (30, 30), 1), foes, boss, phase="charge")
    table.choose(Charge("Guard", "foes"), dice="5 4").choose("Charge home")
    with seated(table.game) as player:
        for button in ("Close with the chargers", "join the fight", "Join the fight"):
            player.ui.wait(0.5)
            player.ui.click(button)
        assert table.engaged("boss") == ["Guard"]
    view = table.game.view()
    notes = {each.title: each.note for each in journal.entries(view.log, view)}
    assert notes["boss joined the fight"].startswith("It went ")


def test_a_pile_in_is_changed_a_model_at_a_time():
    guard = unit("Guard", [(30, 30), (31, 31), (32, 31)], initiative=5)
    table = position(guard, unit("foes", (30, 29), 3, initiative=1), phase="combat")
    with seated(table.game) as player:
        assert player.ui.sees("3 of 3")
        before = ghost(player).ends
        drag(player, tuple(before[2]), (33.5, 33))
        assert ghost(player).ends[:2] == approx(before[:2])
        assert ghost(player).illegal == {2}
        player.ui.press("Esc", "Enter")
        assert [*map(list, table.places("Guard"))] == before.tolist()


def test_a_flight_must_be_made_in_full():
    guard = unit("Guard", (30, 30), 4, shaken=True)
    table = position(guard, unit("foes", (30, 10), 3), phase="morale", turn=1, dice="6 6")
    with seated(table.game) as player:
        player.ui.press("W", "W", "Enter")
        assert player.ui.sees("must flee at full Speed")
        player.roll(table, "1 1")  # It rallies as the round ends.
        player.ui.press("G", "Enter")
        assert first(table) == approx((30, 36), abs=0.01)


def test_deployment_from_the_tray_and_then_for_me():
    game = wartable.new_game("fantasy", seed=1, setup="full", battlefield="barley-meadows")
    game.choose(next(each for each in game.decision.options if each.what == "south"))
    seat = game.decision.seat
    last = [each.id for each in game.state.units if each.seat == seat][-1]
    with seated(game) as player:
        player.ui.drag(f"waiting {last}", player.pixel((40, 24)))
        assert player.ui.audit() == []
        player.ui.press("Enter")
        placed = game.battle.unit[last]
        radius, (xs, ys) = (
            game.battle.radius(placed),
            zip(*(e.at for e in placed.models), strict=True),
        )
        assert (sum(xs) / len(xs), min(ys) - radius) == approx((40, 36), abs=0.1)
        player.ui.click("Deploy the rest for me")
        player.ui.wait(0.5)
        player.ui.press("P")
        assert all(each.place is Place.TABLE for each in game.state.units)


def test_the_wheel_zooms_and_the_next_unit_is_grabbed_while_a_move_is_animated():
    table = field()
    with seated(table.game, speed="normal") as player:
        ui, lens = player.ui, player.table.board.lens
        drag(player, "Guard", (30, 26))
        ui.press("Enter")
        ui.wheel(player.pixel("Levy"), 1)
        assert lens.zoomed and player.table.busy
        drag(player, "Levy", (45, 27))
        assert not player.table.busy
        assert ghost(player).ends[0] == approx([45, 27], abs=0.15)


def test_a_click_that_skips_an_animation_does_nothing_else():
    table = field()
    with seated(table.game, speed="normal") as player:
        drag(player, "Guard", (30, 26))
        player.ui.press("Enter")
        assert player.table.busy
        player.click("Levy")
        assert not player.table.busy and player.table.mode.hand is None


def test_a_zoomed_view_follows_a_unit_that_is_moved_by_keys():
    table = position(unit("Scout", (30, 40), speed=24), unit("foes", (60, 4)))
    with seated(table.game) as player:
        board = player.table.board
        player.click("Scout")
        player.ui.wheel(player.pixel("Scout"), 12)
        assert not board.rect.collidepoint(player.pixel((30, 20)))
        player.ui.press(*"W" * 20)
        player.ui.wait(0.2)
        assert board.rect.collidepoint(player.pixel((30, 20)))
