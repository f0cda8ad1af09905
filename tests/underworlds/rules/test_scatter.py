"""The scatter token and its chain."""

import pytest

from tests.underworlds.rules.props import POWER_STEP, ploy
from tests.underworlds.table import position
from wartable.underworlds.options import Facing, PickSymbol

EAST, SOUTH_EAST, WEST = Facing(0), Facing(1), Facing(3)


def scattering(number, diagram=".\n.\n. . A . b"):
    """The book's example: any fighter in the end hex is dealt 1 damage."""
    hurt = {"each": "[in the end hex]", "do": ["deal 1 damage to it"]}
    card = ploy("gust", "pick [friendly]", f"scatter {number} from chosen", hurt)
    table = position(diagram, hands=([card], []), when=POWER_STEP)
    table.play("gust")
    return table


def chain(table):
    return list(table.events("chain")[0].data["path"][1:])


@pytest.mark.rule("underworlds.scatter.roll")
def test_the_facing_is_fixed_before_the_attack_dice_are_rolled():
    table = scattering(2)
    assert table.decision.options == tuple(map(Facing, range(6)))
    table.choose(EAST, dice=["smash smash"])
    assert (chain(table), table.fighter("b").wounds) == ([(3, 2), (4, 2)], 1)
    assert table.asked == (1, "activation")


@pytest.mark.rule("underworlds.scatter.token", "underworlds.scatter.roll")
@pytest.mark.parametrize(
    ("face", "facing_east", "facing_south_east"),
    [
        ("smash", (3, 2), (2, 3)),
        ("fury", (2, 3), (1, 3)),
        ("critical", (1, 3), (1, 2)),
        ("double", (1, 1), (2, 1)),
        ("single", (2, 1), (3, 2)),
    ],
)
def test_each_face_is_a_direction_that_turns_with_the_token(face, facing_east, facing_south_east):
    for facing, end in (EAST, facing_east), (SOUTH_EAST, facing_south_east):
        table = scattering(1)
        table.choose(facing, dice=[face])
        assert chain(table) == [end]


@pytest.mark.rule("underworlds.scatter.chain")
@pytest.mark.parametrize(
    ("first", "hexes"), [("smash", [(3, 2), (3, 3)]), ("fury", [(2, 3), (3, 3)])]
)
def test_the_player_orders_the_dice(first, hexes):
    table = scattering(2)
    table.choose(EAST, dice=["smash fury"])
    assert table.refusal(PickSymbol("critical")) == "underworlds.scatter.chain"
    table.choose(PickSymbol(first))
    assert chain(table) == hexes


@pytest.mark.rule("underworlds.scatter.chain")
def test_the_chain_may_loop_back_to_its_origin():
    table = scattering(2)
    table.choose(EAST, PickSymbol("fury"), dice=["fury double"])
    assert (chain(table), table.fighter("A").wounds) == ([(2, 3), (2, 2)], 1)


@pytest.mark.rule("underworlds.scatter.chain")
def test_the_chain_ends_in_the_last_hex_before_the_edge():
    table = scattering(3, "b A")
    table.choose(WEST, PickSymbol("smash"), PickSymbol("smash"), dice=["smash smash double"])
    assert (chain(table), table.fighter("b").wounds) == ([(0, 0)], 1)


@pytest.mark.rule("underworlds.scatter.chain")
def test_a_chain_that_never_leaves_its_origin_is_no_chain():
    table = scattering(1, "A b")
    table.choose(WEST, dice=["smash"])
    assert (chain(table), table.events("damage")) == ([], [])
