"""What the fantasy table says, and where it puts its labels."""

from dataclasses import replace
from unittest import mock

import pygame
from pygame import Rect

import wartable
from tests.app.fantasy.clicker import seated
from tests.fantasy.table import BOW, position, quest, unit
from wartable.fantasy.options import Formation
from wartable.fantasy.throws import Throw
from wartable_app.art import text
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import drawing, plates

IDLE = unit("idle", (68, 4)), unit("Idle", (4, 44))
FRAME, UNIT = Rect(0, 0, 800, 600), Rect(380, 290, 40, 20)


def test_a_named_plate_lies_straight_above_or_below_its_unit_or_nowhere():
    def place(*taken):
        return plates.squarely((120, 20), UNIT, [UNIT, *taken], FRAME, True)

    above, below = Rect(340, 266, 120, 20), Rect(340, 314, 120, 20)
    assert (place(), place(above), place(above, below)) == (above, below, None)


def test_a_name_does_not_take_the_only_place_beside_another_unit():
    """Both stand on the frame's lower edge, with the second hemmed in from the sides."""
    plate = plates.Plate(0, "Knights of the Oak", "5", False)
    first, second = Rect(380, 580, 40, 20), Rect(430, 580, 40, 20)
    wanted = [plates.Wanted(plate, each, True) for each in (first, second)]
    laid = plates.lay(wanted, [first, second, Rect(470, 580, 200, 20)], FRAME, 1.0, True)
    (_, one), (_, other) = laid
    assert not one.colliderect(other) and 0 < second.top - other.bottom < other.height


def test_a_ghosts_label_gives_way_to_a_plate():
    lens = Lens()
    lens.frame = FRAME
    behind = drawing.label_place((60, 20), UNIT, lens, below=True)
    assert behind.midtop == UNIT.midbottom
    lens.labels = [behind]
    assert drawing.label_place((60, 20), UNIT, lens, below=True).midleft == UNIT.midright


def test_a_charge_roll_is_marked_as_an_estimate_until_the_unit_is_let_go():
    table = position(unit("Guard", (30, 30)), unit("foes", (30, 18.5)), *IDLE)
    with seated(table.game) as player:
        ui = player.ui
        ui.post(pygame.MOUSEBUTTONDOWN, pos=ui.hover(player.pixel("Guard")), button=1)
        end = ui.hover(player.pixel((30, 26)))
        # The 1" bases are then 6.5" apart, and two dice give 7 or more 21 times in 36.
        assert ui.sees("≈7+ · 58%") and ui.sees("estimates")
        assert ui.audit() == []
        ui.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
        ui.step()
        assert ui.sees("7+ · 58%") and not ui.sees("≈")


def test_quests_that_tie_for_the_best_do_not_each_promise_to_score():
    quests = [quest(name, ("markers", 2, 1)) for name in ("Hill", "Ford")]
    table = position(*IDLE, quests=quests, hands=(["Hill", "Ford"], []), markers=[(4, 44)])
    with seated(table.game) as player:
        assert player.ui.sees("Hill: May score 2") and not player.ui.sees("Scores 2")


def test_the_odds_card_shows_a_weapons_dice_and_not_their_mean():
    bow = replace(BOW, attacks_roll=Throw(1, 3), damage_roll=Throw(1, 6, 1))
    archers, foes = unit("Archers", (30, 30), 2, bow), unit("foes", (30, 20), 5)
    with seated(position(archers, foes, *IDLE, phase="shooting").game) as player:
        assert player.ui.sees("2 × D3 dice") and player.ui.sees("Damage D6+1")


def test_the_tray_hides_no_enemy_that_has_been_deployed():
    game = wartable.new_game("fantasy", seed=1, setup="full", battlefield="barley-meadows")
    game.choose(next(each for each in game.decision.options if each.what == "south"))
    for _ in range(9):
        game.choose(next(each for each in game.decision.options if isinstance(each, Formation)))
    with seated(game) as player:
        figures, lens = player.table.mode.figures, player.table.board.lens
        boxes = [figures.box(each, lens) for each in figures.on_table()]
        assert len(boxes) == 9 and player.ui.find("tray").rect.collidelistall(boxes) == []


def test_a_plate_makes_way_for_a_ghost_while_it_is_still_being_dragged():
    units = unit("Guard", (30, 30), 5), unit("Bows", (30, 26), 5), *IDLE
    with seated(position(*units).game) as player:
        board = player.table.board
        before = board.scene.plates["Bows"]
        spot = before.move(board.rect.topleft).center
        start = player.ui.hover(player.pixel("Guard", 2))
        player.ui.post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        player.ui.hover((start[0], start[1] + 8))
        player.ui.hover(spot)
        assert board.mode.hand.handling.hold
        ghost = drawing.covered(board.lens.local(), board.scale, board.mode.hand.handling)[0]
        assert ghost.colliderect(before) and not ghost.colliderect(board.scene.plates["Bows"])


def test_seven_quests_have_their_whole_titles():
    names = ["Strike Their Colours", "Wells and Granaries", *"ABCDE"]
    quests = [quest(name, ("markers", 2, 1)) for name in names]
    with seated(position(*IDLE, quests=quests, hands=(names, [])).game) as player:
        player.ui.find("quests").redraw()
        with mock.patch.object(text, "draw", wraps=text.draw) as draw:
            player.ui.repaint()
        written = " ".join(call.args[1] for call in draw.call_args_list)
        assert names[0] in written and names[1] in written


def test_a_pointer_left_on_the_last_target_does_not_hide_the_next_units_odds():
    archers = unit("West", (10, 30), 2, BOW), unit("East", (60, 30), 2, BOW)
    table = position(*archers, unit("near", (10, 20)), unit("far", (60, 20)), phase="shooting")
    with seated(table.game) as player:
        player.roll(table, "1 1")
        player.click("near")
        player.ui.wait(0.5)
        assert player.ui.sees("Expect") and player.table.board.inspected is None
        player.hover("East")
        player.hover("near")
        assert player.ui.sees("Not near")


def test_the_bots_turn_can_be_skipped_whole():
    with seated(position(*IDLE, turn=1).game, bot="random") as player:
        assert player.ui.sees("Skip all")
