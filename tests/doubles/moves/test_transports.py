"""Embarking and disembarking. The Truck's base is 3" wide, at (20, 30), and it carries 6."""

import pytest

from tests.doubles.moves.scene import moving, play, riders, truck
from tests.doubles.table import formation, unit
from wartable import IllegalChoice
from wartable.doubles.forces import Hold
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import transports
from wartable.doubles.options import Order
from wartable.doubles.state import Place

OUT = Order("Riders", "disembark")
RING = [
    (24, 30),
    (22.8, 32.8),
    (20, 34),
    (17.2, 32.8),
    (16, 30),
    (17.2, 27.2),
    (20, 26),
    (22.8, 27.2),
]


def offered(ours, carrier=None, **terms):
    """Whether it is asked to embark after a move of no distance."""
    table = moving(ours, carrier or truck(), **terms).choose("Ours: Move", "Stay put")
    return table.asked[1] == "embark"


@pytest.mark.rule("doubles.core.embark")
def test_a_unit_may_embark_after_a_move_and_cannot_get_straight_out():
    table = moving(unit("Ours", (27, 30), 2), truck()).choose("Ours: Move")
    table.choose(table.shifted("Ours", -3), "Embark in Truck")
    assert (table["Ours"].place, table["Ours"].transport) == (Place.EMBARKED, "Truck")
    assert not any("Ours" in each for each in table.labels)


@pytest.mark.rule("doubles.core.embark")
def test_all_must_be_within_3_be_allowed_and_fit():
    assert offered(unit("Ours", (24, 30), 2))
    assert not offered(unit("Ours", (24.1, 30), 2))
    assert not offered(unit("Ours", (24, 30), 2, did=("set-up",)))
    assert not offered(unit("Ours", (24, 30), 2, "mounted"))
    ours = unit("Ours", (24, 30), 2, "terminator")
    assert offered(ours, truck(hold=Hold(4, bulky=(("terminator", 2),))))
    assert not offered(ours, truck(hold=Hold(3, bulky=(("terminator", 2),))))
    assert not offered(ours, truck(hold=Hold(6, barred=("terminator",))))
    assert not offered(ours, truck(hold=Hold(6, allowed=(("phobos", "infantry"),))))


@pytest.mark.rule("doubles.force.transports")
def test_only_a_unified_force_shares_its_transports():
    units = unit("Ours", (24, 30), 2), truck(seat=1)
    assert offered(*units)
    assert not offered(*units, armies={1: {"faction_keywords": ("other",)}})


@pytest.mark.rule("doubles.transport.disembark")
def test_from_an_unmoved_transport_it_gets_out_wholly_within_3_and_then_moves():
    table = moving(riders(), truck()).choose(OUT)
    assert table.refusal(formation("Riders", (23, 30), (24.1, 30))) == "transport.disembark"
    table.choose(formation("Riders", (23, 30), (24, 30)))
    assert table.labels == ["Riders: Move", "Riders: Advance"]
    table.choose("Move").choose(table.shifted("Riders", 6))
    assert table.places("Riders") == [(29, 30), (30, 30)]
    assert "no-charge" not in table["Riders"].did


@pytest.mark.rule("doubles.transport.disembark")
def test_after_a_move_it_gets_out_but_neither_moves_nor_charges():
    table = moving(riders(), truck()).choose("Truck: Move", "Go north", OUT, "north")
    assert survey(table.battle).wholly_within("Riders", "Truck", 3)
    assert "no-charge" in table["Riders"].did
    assert not any("Riders" in each for each in table.labels)


@pytest.mark.rule("doubles.transport.disembark")
def test_nobody_gets_out_after_an_advance():
    table = moving(riders(), truck()).choose("Truck: Advance", "Stay put", dice="1")
    assert table.refusal(OUT) == "transport.disembark"


@pytest.mark.rule("doubles.transport.disembark")
def test_from_a_surrounded_transport_it_fights_its_way_out():
    table = moving(riders(3), truck(), unit("foes", RING)).choose(OUT, dice="1 4 4")
    table.choose(table.decision.options[0])
    assert table.left("Riders") == 2
    assert table["Riders"].shocked
    assert "no-charge" in table["Riders"].did
    assert survey(table.battle).wholly_within("Riders", "Truck", 6)


@pytest.mark.rule("doubles.transport.emergency")
def test_from_a_wreck_it_risks_each_model_and_keeps_close():
    battle = moving(riders(3), truck()).battle
    carrier, ours = battle.unit["Truck"], battle.unit["Riders"]
    far = formation("Riders", (25, 30), (26, 30), (27, 30))
    with pytest.raises(IllegalChoice, match="as near"):
        play(transports.emergency_disembark(battle, carrier), (3, 3, 3), far)
    play(transports.emergency_disembark(battle, carrier), (2, 3, 3), 0)
    assert (len(ours.models), ours.shocked, "no-charge" in ours.did) == (2, True, True)
    assert survey(battle).model_gaps(ours, carrier).max() < 0.1


@pytest.mark.rule("doubles.transport.emergency")
def test_those_with_no_room_beside_a_wreck_are_lost():
    battle = moving(riders(2, base=7.0), truck()).battle
    play(transports.emergency_disembark(battle, battle.unit["Truck"]), (6, 6))
    assert battle.unit["Riders"].place is Place.DESTROYED
