from dataclasses import replace
from math import inf, nan

import pytest

from tests.underhive.building.site import WON_BY, Site, block, halls
from wartable.engine.options import DONE, PASS
from wartable.geometry.plane import Point
from wartable.underhive.building import ductways
from wartable.underhive.options import Pick, Put
from wartable.underhive.state import Phase
from wartable.underhive.terrain import Door, Kind, Marker, Terrain

BARRICADES, DUCTWAYS = "campaign.setup.barricades", "campaign.setup.ductways"
SCATTER, CASKETS = "campaign.setup.scatter", "campaign.setup.caskets"
GATES = Terrain(block("gates", "hall0", "hall1", "pit"))


def put(x, y, bearing=0):
    return Put(Point(x, y), bearing)


def count(site, kind):
    return len(site.battle.field.all(kind))


@pytest.mark.rule(BARRICADES, DUCTWAYS)
@pytest.mark.parametrize(("die", "seats"), [(1, [1]), (4, [1, 0, 1, 0]), (5, [1, 0, 1, 0, 1])])
def test_a_d6_of_barricades_alternate_and_the_other_side_starts_the_ductways(die, seats):
    site = Site(Phase.BARRICADES, GATES, dice=(die, *WON_BY[1]))
    site.refuses(DONE, BARRICADES)
    assert site.follow(die) == seats
    assert (count(site, Kind.BARRICADE), site.ask.about["what"]) == (die, "ductway")
    site.refuses(DONE, DUCTWAYS)
    assert site.follow(2) == [1 - seats[-1], seats[-1]]
    assert (site.phase, len(site.terrain.ductways)) == (Phase.SCATTER, 2)


@pytest.mark.rule(BARRICADES, "underhive.battlefield.shape")
@pytest.mark.parametrize(("board", "seats"), [("open", [0, 1, 0]), ("cross", [0, 0, 0])])
def test_a_defender_starts_the_barricades_and_on_a_cross_places_them_all(board, seats):
    site = Site(Phase.BARRICADES, GATES, dice=[3], attacker=1, board=board)
    assert site.follow(3) == seats
    assert site.phase is Phase.DUCTWAYS


@pytest.mark.rule("underhive.battlefield.room")
def test_a_barricade_stands_on_clear_floor_at_any_angle():
    site = Site(Phase.BARRICADES, GATES, dice=[6])
    site.answer(put(15, 3, -45))
    assert site.terrain.markers == (Marker("barricade-1", Kind.BARRICADE, Point(15, 3), 315),)
    for answer, words in (
        (put(15, 3), "barricade"),
        (put(5, 3.5, 90), "wall"),
        (put(15, 17), "pitfall"),
        (put(0.5, 9), "off the battlefield"),
    ):
        site.refuses(answer, "battlefield.room", words)
    for answer in (put(nan, 3), put(3, 9, inf), Put(Point(3, 9), what="casket"), Pick("yes")):
        site.refuses(answer, BARRICADES)


@pytest.mark.rule(DUCTWAYS)
@pytest.mark.parametrize("wanted", [0, 1, 2])
def test_an_attacker_sets_up_to_two_ductways(wanted):
    site = Site(Phase.DUCTWAYS, GATES, attacker=1)
    assert site.follow(wanted) == [1] * wanted
    if wanted < 2:
        site.answer(DONE)
    assert (site.phase, len(site.terrain.ductways)) == (Phase.SCATTER, wanted)


@pytest.mark.rule("underhive.battlefield.doorways")
def test_a_ductway_crosses_a_narrow_wall_that_is_free():
    site = Site(Phase.DUCTWAYS, GATES.plus(Door("door", Point(3, 5), 2, 0)))
    site.refuses(put(3, 9), "battlefield.doorways", "one square thick")
    site.refuses(put(1, 5, 0), "battlefield.doorways", "one square thick")
    site.refuses(put(5, 5, 0), "battlefield.doorways", "door")
    site.answer(put(1, 5, 270))
    assert site.terrain.ductways[0].bearing == 90
    site.refuses(put(1, 5, 90), "battlefield.doorways", "another ductway")


def test_the_pointer_picks_the_way_through_a_pillar():
    slots = Site(Phase.DUCTWAYS, GATES).ask.about["slots"]
    assert ductways.nearest_slot(slots, Point(5, 4.2)).bearing == 90
    assert ductways.nearest_slot(slots, Point(5.8, 5)).bearing == 0


def test_ductways_are_skipped_where_there_is_no_wall():
    assert Site(Phase.DUCTWAYS, halls(4, 2)).phase is Phase.SCATTER


@pytest.mark.rule(SCATTER)
def test_scatter_goes_up_to_three_a_turn_and_three_more_after_a_halt():
    site = Site(Phase.SCATTER, halls(6, 3), dice=WON_BY[1])
    assert site.follow(4) == [1, 1, 1, 0]
    site.answer(PASS)
    site.refuses(PASS, SCATTER)
    assert site.ask.seat == 1
    site.answer(DONE)
    assert site.follow(3) == [0, 0, 0]
    assert (site.phase, count(site, Kind.OBSTACLE)) == (Phase.CASKETS, 7)


@pytest.mark.rule(SCATTER)
def test_a_defender_starts_the_scatter_and_none_is_compulsory():
    site = Site(Phase.SCATTER, halls(6, 3), attacker=0)
    for seat in (1, 0):
        assert site.ask.seat == seat
        site.answer(DONE)
    assert (site.phase, site.terrain.markers) == (Phase.CASKETS, ())


@pytest.mark.rule(CASKETS)
def test_caskets_lie_over_six_from_the_edges_and_twelve_from_each_other():
    site = Site(Phase.CASKETS, halls(6, 3), dice=(*WON_BY[1], 3, 3), attacker=1)
    assert site.ask.seat == 1
    site.refuses(DONE, CASKETS)
    site.refuses(put(6.5, 12), CASKETS, "6″ from an edge")
    site.refuses(put(12, 17.5), CASKETS, "6″ from an edge")
    site.answer(put(6.6, 12))
    assert site.ask.seat == 0
    site.refuses(put(19.6, 12), CASKETS, "12″ from a casket")
    site.answer(put(19.7, 12))
    assert (site.phase, count(site, Kind.CASKET)) == (Phase.TACTICS, 2)


@pytest.mark.rule(CASKETS)
@pytest.mark.parametrize(("dice", "seats"), [((4, 3), [0]), ((3, 4), [1]), ((6, 5), [0, 1])])
def test_each_side_may_add_a_casket_on_four_or_more(dice, seats):
    site = Site(Phase.CASKETS, halls(16, 4), dice=(*WON_BY[0], *dice))
    site.follow(2)
    assert DONE in site.ask.offer()
    assert site.follow(len(seats)) == seats
    assert (site.phase, count(site, Kind.CASKET)) == (Phase.TACTICS, 2 + len(seats))


@pytest.mark.rule(CASKETS, "underhive.battlefield.room")
def test_a_casket_that_cannot_fit_is_left_out():
    site = Site(Phase.CASKETS, halls(4, 2), dice=(*WON_BY[0], 6, 6))
    site.answer(put(12, 12))
    assert (site.phase, count(site, Kind.CASKET)) == (Phase.TACTICS, 1)
    assert "no room" in site.events[-1].title
    assert Site(Phase.CASKETS, halls(3, 3)).phase is Phase.TACTICS


@pytest.mark.rule("underhive.battlefield.room")
def test_the_distance_between_caskets_goes_round_walls():
    # A wall runs from (12, 0) to (14, 24), with the only way round it below.
    site = Site(Phase.CASKETS, Terrain(block("hall0", "shut", "hall1", "shut", "hall2", "hall3")))
    site.answer(put(9, 9))
    site.answer(put(16, 9))
    assert count(site, Kind.CASKET) == 2


@pytest.mark.rule("underhive.battlefield.maps")
@pytest.mark.parametrize("caskets", [True, False])
def test_a_map_asks_nothing_and_keeps_its_caskets_only_if_the_scenario_has_them(caskets):
    terrain = GATES.plus(Marker("casket", Kind.CASKET, Point(9, 9)))
    site = Site(terrain=terrain, battlefield="map", caskets=caskets)
    assert site.phase is Phase.TACTICS
    assert site.terrain == (terrain if caskets else replace(terrain, markers=()))


def test_no_caskets_are_asked_for_where_the_scenario_has_its_own():
    assert Site(Phase.CASKETS, halls(6, 3), caskets=False).phase is Phase.TACTICS


@pytest.mark.rule("underhive.terrain.gang-relic")
@pytest.mark.parametrize(
    ("attacker", "winner", "owner"), [(None, 0, 0), (None, 1, 1), (0, 0, 1), (1, 1, 0)]
)
def test_a_relic_is_the_defenders_or_else_is_rolled_for(attacker, winner, owner):
    terrain = GATES.plus(Marker("relic", Kind.RELIC, Point(9, 9)))
    site = Site(terrain=terrain, battlefield="map", attacker=attacker, dice=WON_BY[winner])
    assert site.terrain.piece("relic").owner == owner
