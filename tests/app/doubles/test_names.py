"""Long names can be read whole, and the card shows the right player's unit."""

from unittest import mock

from tests.app.doubles.clicker import seated
from tests.doubles.table import RIFLE, position, unit
from wartable.doubles.state import Place
from wartable_app.art import text

LONG = "Overlord with Translocation Shroud"


def written(ui, name):
    """All that a widget draws."""
    widget = ui.find(name)
    with mock.patch.object(text, "draw", wraps=text.draw) as draw:
        widget.draw(ui.screenshot())
    return " ".join(call.args[1] for call in draw.call_args_list)


def test_a_long_name_takes_two_lines_in_the_army_list_and_on_the_gold_button():
    foes = "lokhust heavy destroyers"
    table = position(unit(LONG, (30, 30), 1, RIFLE), unit(foes, (30, 20)), phase="shooting")
    with seated(table.game) as player:
        assert LONG in written(player.ui, f"listed:{LONG}")
        assert f"Shoot {foes}" in written(player.ui, "go")
        assert not player.ui.find("unit name").shortened
        assert player.ui.audit() == []


def test_a_name_too_long_for_two_lines_is_whole_in_a_tooltip():
    name = "Shield-Captain in Allarus Terminator Armour with Allarus Custodians"
    with seated(position(unit(name, (30, 30)), unit("foes", (30, 5))).game) as player:
        row = player.ui.find(f"listed:{name}")
        assert row.cut_short == (name,)


def test_after_a_hand_over_the_card_shows_a_unit_of_the_new_player():
    units = (unit(each, (0, 0), place=Place.WAITING) for each in ("Ours", "foes"))
    with seated(position(*units, phase="formations", round=0).game) as player:
        player.wait()
        player.ui.click("listed:Ours")
        assert player.ui.find("unit name").wording == "Ours"
        player.ui.hover((640, 5))
        for _ in ("Ada", "Ben"):
            player.answer_once()
            player.wait()
        assert player.game.decision.seat == 2
        assert player.ui.find("unit name").wording == "foes"
