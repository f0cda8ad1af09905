"""Scoring and discarding, without a slip costing glory or a card."""

from tests.app.underworlds.positions import at_table
from tests.underworlds.table import position
from wartable.underworlds.state import Phase
from wartable_app.widgets import Confirm

MET = ["haughty-exemplars", "seal-the-beastgrave"]
"""Worth 2 and 3 glory."""
UNMET = "pursuit-of-excellence"


def end_phase(objectives, **keywords):
    when = {"phase": Phase.END_PHASE}
    return position("A1 B2 C3 . . . . b", hands=(objectives, ()), when=when, **keywords)


def test_the_main_key_scores_all_that_is_met():
    table = end_phase([*MET, UNMET])
    with at_table(table) as clicker:
        assert clicker.ui.sees("Score all (+5 glory)")
        assert not clicker.ui.sees("Done scoring")
        assert clicker.ui.audit() == []
        clicker.ui.press("Space")
        assert (table.player(0).glory, table.asked) == (5, (0, "discard-objective"))


def test_leaving_glory_unscored_takes_a_confirmation():
    table = end_phase(MET)
    with at_table(table) as clicker:
        ui = clicker.ui
        ui.click("decline")
        assert isinstance(ui.screen, Confirm)
        assert ui.sees("Leave 5 glory unscored?")
        ui.press("Esc")
        assert table.asked == (0, "score")
        ui.click("decline")
        ui.click("Leave it unscored")
        assert (table.player(0).glory, table.asked) == (0, (0, "discard-objective"))


def test_no_card_slides_into_the_place_of_one_that_is_scored():
    table = end_phase([MET[0], UNMET])
    with at_table(table) as clicker:
        ui = clicker.ui
        place = ui.find(f"card:{UNMET}").rect.copy()
        ui.click(f"card:{MET[0]}")
        assert table.asked == (0, "discard-objective")
        assert ui.find(f"card:{UNMET}").rect == place


def test_discards_are_marked_and_then_confirmed_together():
    held = (UNMET, "godseekers", "scintillating-sadism")
    table = end_phase(list(held))
    with at_table(table, ["critical " * 4, "fury " * 4]) as clicker:
        ui = clicker.ui
        ui.click(f"card:{held[1]}")
        ui.press("Esc")
        assert not ui.sees("Discard 1 card")
        for card in (*held, held[1]):
            ui.click(f"card:{card}")
        assert table.player(0).objective_discards == ()
        assert ui.sees("Discard 2 cards")
        assert ui.audit() == []
        ui.press("Space")
        assert set(table.player(0).objective_discards) == {held[0], held[2]}
        assert table.asked != (0, "discard-objective")


def test_with_nothing_met_the_prompt_says_so():
    table = end_phase([UNMET], bluff_safe=(0,))
    with at_table(table) as clicker:
        assert table.asked == (0, "score")
        assert clicker.ui.sees("No objective in your hand can be scored now.")


def test_a_double_click_on_discard_does_not_skip_the_upgrades():
    table = end_phase([UNMET, "speed-of-hysh"], glory=(1, 0))
    with at_table(table, speed="normal") as clicker:
        ui = clicker.ui
        ui.click(f"card:{UNMET}")
        place = ui.locate("main")
        ui.click(place)
        ui.click(place)
        assert table.asked == (0, "upgrade")
