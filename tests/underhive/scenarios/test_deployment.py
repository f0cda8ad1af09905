from itertools import combinations
from math import inf, nan

import pytest

from tests.underhive.scenarios.stage import AUTO, WON_BY, Stage, board, gang
from wartable.engine.options import PASS
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point, distance, turn_between
from wartable.underhive.options import Go, Play, Put
from wartable.underhive.state import Place
from wartable.underhive.terrain import Ductway, Kind, Marker

INFILTRATE = ("skill.infiltrate",)


def north_first(*dice, scenario="tunnel-skirmish", **details):
    """Seat 0 has the north edge, and is asked for its first fighter."""
    stage = Stage(scenario, dice=(*WON_BY[0], *dice), **details)
    stage.answer("take", "north")
    return stage


@pytest.mark.rule("campaign.setup.deploy", "campaign.setup.first-priority")
@pytest.mark.parametrize(("choice", "first"), [("take", 1), ("give", 0)])
def test_the_winner_assigns_priority_whose_holder_picks_an_edge_and_sets_up_first(choice, first):
    stage = Stage("tunnel-skirmish", dice=WON_BY[1])
    assert stage.ask.seat == 1
    stage.answer(choice)
    assert stage.ask.seat == first
    stage.answer("west")
    assert stage.ask.seat == first
    stage.answer(AUTO, AUTO)
    assert (stage.ask, stage.state.priority) == (None, first)
    assert all(each.at.x <= 11.5 for each in stage.battle.on_table(first))
    assert all(each.at.x >= 12.5 for each in stage.battle.on_table(1 - first))


@pytest.mark.rule("campaign.setup.deploy")
def test_a_base_must_be_wholly_within_twelve_inches_on_free_ground():
    stage = north_first()
    stage.refuses(5, 11.6, "campaign.setup.deploy", "wholly within 12″ of the north edge")
    stage.answer(Put(Point(5, 11.5), 450, "a2"))
    assert (stage["a2"].place, stage["a2"].at, stage["a2"].facing) == (Place.TABLE, (5, 11.5), 90)
    stage.refuses(5.5, 11.5, "deploy", "a2 is in the way")
    stage.refuses(-3, 5, "deploy", "off the battlefield")
    stage.refuses(9, 5, "deploy", "not one of those", what="a2")
    stage.refuses(9, 5, "deploy", "not one of those", what="b0")
    stage.answer(AUTO)
    stage.refuses(5, 24.4, "deploy", "south edge")
    stage.put(5, 24.5)


@pytest.mark.parametrize(
    "answer", [Put(Point(nan, 1)), Put(Point(3, inf)), Put(Point(3, 3), nan), Go(Point(3, 3)), PASS]
)
def test_an_answer_that_is_no_place_is_refused(answer):
    with pytest.raises(IllegalChoice, match=r"Choose a place on the table|out of range"):
        north_first().answer(answer)


@pytest.mark.rule("underhive.move.one-inch")
def test_where_the_zones_meet_the_gangs_keep_an_inch_apart():
    stage = north_first(terrain=board(*["hall"] * 4), gangs=(gang("a", 1), gang("b", 1)))
    stage.put(5, 11.5)
    stage.refuses(5, 13.4, "move.one-inch")
    stage.put(5, 13.5)


@pytest.mark.rule("underhive.scenario.sealed-pocket")
def test_nobody_starts_in_a_sealed_pocket_unless_a_ductway_leads_in():
    terrain = board("pocket", *["hall"] * 5)
    north_first(terrain=terrain).refuses(1, 1, "sealed-pocket")
    stage = north_first(terrain=terrain.plus(Ductway("ductway-1", Point(5, 1), 0)))
    stage.put(1, 1)
    assert stage["a0"].at == (1, 1)


@pytest.mark.rule("underhive.scenario.no-room")
def test_a_full_zone_spills_over_by_as_little_as_it_can():
    terrain = board("alley", "hall", "hall", across=1)
    stage = north_first(terrain=terrain, gangs=(gang("a", 20), gang("b", 1)))
    for _ in range(19):
        stage.answer(stage.ask.offer()[0])
    stage.refuses(5, 20, "no-room")
    stage.answer(AUTO, AUTO)
    crew = stage.battle.on_table(0)
    assert len(crew) == 20
    assert 12 < max(each.at.y for each in crew) < 18
    assert min(distance(a.at, b.at) for a, b in combinations(crew, 2)) >= 1 - 1e-6


@pytest.mark.rule("underhive.scenario.no-room")
def test_fighters_for_whom_the_table_has_no_room_stay_at_home():
    stage = Stage(
        "tunnel-skirmish",
        terrain=board("alley"),
        gangs=(gang("a", 20), gang("b", 20)),
        automatic=True,
    )
    assert stage.ask is None
    assert {each.place for each in stage.state.fighters} == {Place.TABLE, Place.HOME}


def test_automatic_deployment_spreads_out_faces_the_enemy_and_keeps_the_leaders_in_company():
    stage = Stage("tunnel-skirmish", gangs=(gang("a", 8), gang("b", 8)), automatic=True)
    assert stage.ask is None
    assert set(stage.state.mission.edges) == {"north", "south"}
    for seat, edge in enumerate(stage.state.mission.edges):
        leader, *rest = crew = stage.battle.on_table(seat)
        assert all(turn_between(each.facing, 90 if edge == "north" else 270) <= 90 for each in crew)
        assert min(distance(a.at, b.at) for a, b in combinations(crew, 2)) >= 2
        assert sum(distance(leader.at, each.at) <= 5 for each in rest) >= 2


def test_the_first_candidate_is_out_of_sight_or_else_in_cover():
    def second_gangs_best(terrain):
        stage = Stage(
            "tunnel-skirmish", dice=WON_BY[0], terrain=terrain, gangs=(gang("a", 1), gang("b"))
        )
        stage.answer("take", "north")
        stage.put(6, 10)
        return stage.ask.offer()[0]

    hidden = second_gangs_best(board("hall", "hall", "screen", across=1))
    assert hidden.at.y > 30
    assert "out of sight" in hidden.label
    barricade = Marker("barricade-1", Kind.BARRICADE, Point(6, 26))
    covered = second_gangs_best(board("hall", "hall", "hall", across=1).plus(barricade))
    assert covered.at.y > 26
    assert "in cover" in covered.label


@pytest.mark.rule("underhive.skill.infiltrate")
def test_an_infiltrator_comes_last_unseen_and_over_six_inches_from_the_enemy():
    stage = north_first(
        terrain=board("hall", "hall", "screen", across=1),
        gangs=(gang("a", 2, perks={0: INFILTRATE}), gang("b", 1)),
    )
    assert stage.ask.about["fighters"] == ("a1",)
    stage.put(6, 3)
    stage.put(6, 27)
    assert stage.ask.about["fighters"] == ("a0",)
    stage.refuses(6, 15, "infiltrate", "line of sight")
    stage.refuses(6, 21, "infiltrate", "more than 6″")
    stage.put(6, 35)
    assert stage.ask is None


@pytest.mark.rule("underhive.skill.infiltrate")
def test_rival_infiltrators_take_turns_after_a_roll_off():
    perks = {1: INFILTRATE, 2: INFILTRATE}
    stage = north_first(*WON_BY[1], gangs=(gang("a", perks=perks), gang("b", perks=perks)))
    stage.answer(AUTO, AUTO)
    seats = []
    while stage.ask:
        seats.append(stage.ask.seat)
        stage.answer(stage.ask.offer()[0])
    assert seats == [1, 0, 1, 0]


@pytest.mark.rule("underhive.wargear.ammo-cache")
def test_a_cache_from_the_stash_goes_beside_a_fighter_in_the_zone_if_wanted():
    stage = north_first(gangs=(gang("a", 1, caches=3), gang("b", 1)))
    stage.put(5, 11)
    assert stage.ask.about["what"] == "cache"
    stage.refuses(5, 8.9, "ammo-cache", "within 1″")
    stage.refuses(5, 12.5, "ammo-cache", "north edge")
    stage.put(5, 9)
    stage.answer(PASS)
    assert stage.ask.seat == 1
    assert [each.at for each in stage.battle.field.all(Kind.CACHE)] == [(5, 9)]


@pytest.mark.rule("underhive.wargear.ammo-cache")
def test_a_defender_has_each_cache_to_hand_only_on_a_five_or_six():
    gangs = (gang("a", caches=1), gang("b", caches=3))
    stage = Stage("the-marauders", dice=(1, *WON_BY[0], 4, 5, 6), gangs=gangs, automatic=True)
    near = [
        min(stage.state.fighters, key=lambda each: distance(each.at, cache.at)).seat
        for cache in stage.battle.field.all(Kind.CACHE)
    ]
    assert near == [0, 1, 1]


@pytest.mark.rule("underhive.tactics.play")
def test_a_trap_card_is_offered_once_its_gang_is_set_up():
    stage = north_first()
    stage.state.players[0].hand = ("frag-trap",)
    stage.answer(AUTO)
    assert stage.ask.seat == 0
    assert Play("frag-trap") in stage.ask.offer()
