"""Arriving from reserves. The enemy's zone is the north 12"."""

import pytest

from tests.doubles.moves.scene import moving, riders, truck
from tests.doubles.table import formation, trait, unit
from wartable.doubles.options import Order
from wartable.doubles.state import Place

ARRIVE, FOES = Order("Ours", "ingress"), unit("foes", (3, 30))
AWAY = {"place": Place.RESERVES, "has_arrived": False}


@pytest.mark.rule("doubles.reserves.ingress")
def test_reserves_come_from_round_2_by_an_edge_and_over_8_from_the_enemy():
    ours = unit("Ours", (0, 0), **AWAY)
    assert moving(ours, round=1).refusal(ARRIVE) == "reserves.ingress"
    table = moving(ours, FOES).choose(ARRIVE)
    for wrong in ((5.6, 15), (3, 21), (3, 12.4)):
        assert table.refusal(formation("Ours", wrong)) == "reserves.ingress"
    table.choose(formation("Ours", (5.5, 12.5)))
    assert table["Ours"].has_arrived
    assert table.refusal(Order("Ours", "normal")) == "move.phase"
    table = moving(ours, FOES, round=3).choose(ARRIVE, formation("Ours", (3, 3)))
    assert table["Ours"].place is Place.TABLE


@pytest.mark.rule("doubles.reserves.deep-strike")
def test_deep_strike_needs_only_the_8_inches():
    table = moving(unit("Ours", (0, 0), 1, trait("deep-strike"), **AWAY), FOES).choose(ARRIVE)
    assert table.refusal(formation("Ours", (12, 30))) == "reserves.ingress"
    assert table.choose(formation("Ours", (30, 10))).places("Ours") == [(30, 10)]


@pytest.mark.rule("doubles.transport.disembark")
def test_passengers_who_get_out_on_arrival_keep_to_its_limits():
    table = moving(truck(**AWAY), riders(1, has_arrived=False), FOES)
    assert table.refusal(Order("Riders", "disembark")) == "transport.disembark"
    table.choose("Truck: Arrive", formation("Truck", (4, 19)), "Riders: Disembark")
    for wrong in ((6.5, 19), (4, 22)):
        assert table.refusal(formation("Riders", wrong)) == "transport.disembark"
    assert table.choose(formation("Riders", (4, 16)))["Riders"].has_arrived


@pytest.mark.rule("doubles.reserves.never-arrived")
def test_what_has_never_arrived_is_lost_after_round_3_and_the_rest_at_the_end():
    units = truck(**AWAY), riders(has_arrived=False), unit("Back", (0, 0), place=Place.RESERVES)

    def lost(**when):
        table = moving(*units, phase="turn-end", **when)
        return [each.id for each in table.battle.units(place=Place.DESTROYED)]

    assert lost(round=3, turn=0) == lost(round=2, turn=1) == []
    assert lost(round=3, turn=1) == ["Truck", "Riders"]
    assert "Back" in lost(round=5, turn=1)


@pytest.mark.rule("doubles.reserves.aircraft")
def test_an_aircraft_never_moves_and_leaves_after_the_enemys_turn():
    plane = unit("Ours", (20, 30), 1, "vehicle", "aircraft", "fly")
    assert moving(plane).refusal(Order("Ours", "normal")) == "reserves.aircraft"
    assert moving(plane, phase="turn-end")["Ours"].place is Place.TABLE
    assert moving(plane, phase="turn-end", turn=1)["Ours"].place is Place.RESERVES
