"""The kinds of hex, territory and distance."""

import pytest

from tests.underworlds.rules.props import (
    DRAW,
    NORTH_WINS,
    POWER_STEP,
    SHOVE,
    duel,
    ploy,
    power_step,
)
from tests.underworlds.table import position, route
from wartable.geometry.hexes import Hex
from wartable.underworlds.options import Act, PickHex, PlayCard

PLACE = ploy("blink", "choose [friendly]", "place chosen in an empty hex")


def picked_by(test, diagram):
    """The fighters that a card of seat 0's finds with this test."""
    mark = ploy("mark", {"each": f"[{test}]", "do": ["give it a guard token"]})
    table = position(diagram, hands=([mark], []), when=POWER_STEP)
    table.play("mark")
    return "".join(each.id for each in table.state.fighters if each.tokens)


@pytest.mark.rule("underworlds.hex.incomplete")
def test_nobody_moves_or_is_placed_in_a_part_hex():
    table = position("A . . . . . . b", A={"move": 1}, hands=([PLACE], []))
    table.choose(Act("A", "move"))
    assert table.hexes == {(1, 0), (0, 1)}
    for part in (-1, 1), (0, -1):
        assert table.refusal(route(part)) == "underworlds.hex.incomplete"
    table.choose(route((1, 0)), PlayCard("blink"))
    assert len(table.hexes) == 38 + 7 + 38 - 2
    assert table.refusal(PickHex(Hex(7, 1))) == "underworlds.hex.incomplete"


@pytest.mark.rule("underworlds.hex.blocked")
def test_a_blocked_hex_is_neither_entered_nor_crossed():
    table = position("A # . . b", A={"move": 2}, hands=([PLACE], []))
    table.choose(Act("A", "move"))
    assert table.refusal(route((1, 0))) == "underworlds.hex.blocked"
    assert table.refusal(route((1, 1), (1, 0))) == "underworlds.hex.blocked"
    assert table.refusal(route((2, 0))) == "underworlds.move.path"
    table.choose(route((1, 1)), PlayCard("blink"))
    assert (1, 0) not in table.hexes


@pytest.mark.rule("underworlds.hex.lethal-entry")
@pytest.mark.parametrize(("to", "wounds"), [((1, 0), 1), ((2, 0), 2), ((3, 0), 2), ((0, 1), 0)])
def test_each_lethal_hex_on_the_way_deals_one_damage(to, wounds):
    table = position("A ! ! . . . b\n. # # #")
    table.move("A", to)
    assert table.fighter("A").wounds == wounds


@pytest.mark.rule("underworlds.hex.lethal-entry")
def test_being_driven_pushed_or_placed_into_a_lethal_hex_hurts():
    table = duel("! . A b ! !", hands=([SHOVE, PLACE], []))
    table.attack("A", "b", dice=DRAW)
    table.choose(route((4, 2)))
    assert table.fighter("b").wounds == 1
    table.play("shove", route((5, 2)))
    assert table.fighter("b").wounds == 2
    table.play("blink", PickHex(Hex(0, 2)))
    assert table.fighter("A").wounds == 1


@pytest.mark.rule("underworlds.hex.lethal-staying")
def test_staying_in_a_lethal_hex_or_leaving_it_is_harmless():
    table = duel("A! . b! . c!", hands=([SHOVE], []))
    table.move("A", (0, 3))
    table.play("shove", "b", route((3, 2)))
    table.decline_until("first-turn", dice=NORTH_WINS)
    assert not table.events("damage")


@pytest.mark.rule("underworlds.hex.edge")
def test_an_edge_hex_has_fewer_than_six_neighbours_blocked_or_not():
    diagram = """
        . . A . . . . .
         B # C . . . .
        D E # . . . . .
         . . . . . . .
        . . F . . . . .
         g . h . . . i
    """
    assert picked_by("in an edge hex", diagram) == "ABDgi"


@pytest.mark.rule("underworlds.hex.occupied-and-empty")
def test_lethal_and_token_hexes_are_empty_but_occupied_and_blocked_ones_are_not():
    table = power_step(PLACE, row="A B c # ! 1 *")
    table.play("blink", "A")
    assert {col for col, row in table.hexes if row == 2} == {4, 5, 6, 7}
    assert table.refusal(PickHex(Hex(1, 2))) == "underworlds.hex.occupied-and-empty"


@pytest.mark.rule("underworlds.hex.territory")
def test_the_completed_hexes_are_no_ones_territory():
    diagram = "A\n.\n.\n.\nB e\nC f\nD g"
    assert picked_by("in your territory", diagram) == "ABe"
    assert picked_by("in enemy territory", diagram) == "Dg"


@pytest.mark.rule("underworlds.hex.distance")
@pytest.mark.parametrize(
    ("test", "found"),
    [
        ("within 0 of chosen", "A"),
        ("adjacent to chosen", "b"),
        ("within 1 of chosen", "Ab"),
        ("within 2 of chosen", "Abc"),
        ("within 3 of chosen", "Abcd"),
    ],
)
def test_distance_runs_straight_through_blocked_hexes(test, found):
    mark = ploy("mark", "pick [friendly]", {"each": f"[{test}]", "do": ["give it a guard token"]})
    table = power_step(mark, row="b A # c d e")
    table.play("mark")
    assert "".join(each.id for each in table.state.fighters if each.tokens) == found
