"""The table is 24″ wide and 36″ tall, with its centre at 12, 18. Bases are 1″ across."""

import pytest

from tests.underhive.scenarios.stage import AUTO, BOARDS, WON_BY, Stage, board, gang
from wartable.geometry.plane import Point
from wartable.underhive.building import HANDLERS, obstacles
from wartable.underhive.options import Pick
from wartable.underhive.scenarios.phases import deploy
from wartable.underhive.state import Phase, Place
from wartable.underhive.terrain import Kind, Marker


def crews(size):
    return gang("a", size), gang("b", size)


@pytest.mark.rule("underhive.scenario.looters.deployment")
def test_guards_stand_by_the_caskets_and_looters_by_the_edge_they_name():
    stage = Stage("looters", gangs=crews(1))
    for x in (4, 8, 12, 16):
        assert stage.ask.seat == 1
        stage.put(x, 18)
    stage.refuses(4, 22.1, "looters.deployment", "within 3″ of a casket")
    stage.put(4, 22)
    assert (stage.ask.seat, stage.ask.kind) == (0, "escape")
    stage.answer("south")
    stage.refuses(12, 29.4, "looters.deployment", "within 6″ of the south edge")
    stage.put(12, 29.5)
    assert stage.state.mission.edges[0] == "south"


@pytest.mark.rule("underhive.scenario.ambush.deployment")
def test_a_six_holds_a_defender_back_until_the_ambushers_are_down():
    stage = Stage("ambush", gangs=(gang("a", 1), gang("b", 2)), dice=(5, 6))
    assert stage.ask.about["fighters"] == ("b0",)
    stage.refuses(12, 24.6, "ambush.deployment", "within 6″ of the centre")
    stage.put(12, 18)
    stage.refuses(12, 5.1, "ambush.deployment", "at least 12″")
    stage.put(12, 5)
    stage.refuses(12, 3.1, "move.one-inch")
    stage.put(12, 3)
    assert stage.placed(Place.TABLE, 1) == ["b0", "b1"]


@pytest.mark.rule("underhive.scenario.ambush.deployment")
def test_an_unseen_ambusher_may_be_six_inches_away():
    screened = board("hall", "hall", "screen", "hall", "hall", "hall")  # a wall at y 16 to 18
    stage = Stage("ambush", gangs=crews(1), terrain=screened, dice=(1,))
    stage.put(7, 19)
    stage.refuses(7, 28, "ambush.deployment")
    stage.put(7, 11)
    assert stage["a0"].at == Point(7, 11)


@pytest.mark.rule("underhive.scenario.ambush.clearing")
def test_an_ambush_has_no_barricade_within_twelve_inches_of_the_centre():
    terrain = BOARDS["open"]
    for y in (6.5, 5.5):
        terrain = terrain.plus(Marker(terrain.next_id("barricade"), Kind.BARRICADE, Point(12, y)))
    stage = Stage("ambush", Phase.TACTICS, terrain=terrain)
    stage.run(HANDLERS[Phase.CASKETS](stage.battle))
    assert [each.at.y for each in stage.state.terrain.markers] == [5.5]

    stage.run(obstacles.scatter(stage.battle))
    for x in (8, 12, 16):
        stage.put(x, 18)
    assert stage.ask.seat == 0
    stage.refuses(12, 28, "setup.scatter", "only the defender's obstacles")
    stage.put(12, 31)


@pytest.mark.rule("underhive.scenario.border-dispute.deployment")
def test_envoys_meet_at_the_centre_and_the_rest_take_turns_at_the_back():
    stage, rule = Stage("border-dispute", gangs=crews(3), dice=WON_BY[1]), "dispute.deployment"
    assert (stage.ask.seat, stage.ask.offer()) == (1, [Pick("north"), Pick("south")])
    stage.answer("north")
    stage.refuses(12, 16.4, rule, "within 1″ of the centre")
    stage.refuses(12, 17.6, rule, "north half")
    stage.put(12, 17)
    stage.put(12, 19)
    stage.refuses(12, 5.4, rule, "5″ from any edge")
    stage.refuses(12, 6.6, rule, "deployment zone")
    stage.put(12, 5.5)
    stage.put(12, 30.5)
    stage.refuses(4, 5.6, rule, "12″ from the midline")
    for seat, x, y in ((1, 4, 5.5), (0, 4, 30.5), (1, 8, 2), (0, 8, 34)):
        assert stage.ask.seat == seat
        stage.put(x, y)
    assert [(e.owner, e.at.y) for e in stage.state.terrain.markers] == [(1, 5.5), (0, 30.5)]


@pytest.mark.rule("underhive.scenario.sabotage.deployment")
def test_the_target_is_near_the_centre_and_saboteurs_start_at_the_edges():
    stage = Stage("sabotage", gangs=crews(2))
    stage.refuses(12, 22.1, "sabotage.deployment", "within 3″ of the centre")
    stage.put(12, 22)
    stage.answer(AUTO)
    stage.refuses(2.6, 3, "sabotage.deployment", "within 2″ of the table's edge")
    stage.put(2.5, 3)
    (target,) = stage.state.terrain.markers
    assert (target.kind, target.owner, target.wounds) == (Kind.TARGET, 1, 4)


@pytest.mark.rule(
    "underhive.scenario.rescue-mission.captives", "underhive.scenario.rescue-mission.deployment"
)
def test_the_captive_is_named_by_its_gang_left_out_of_the_crew_and_placed_by_the_enemy():
    stage = Stage("rescue-mission", Phase.CREWS)
    assert (stage.ask.seat, stage.ask.kind) == (0, "captive")
    stage.answer("a1", AUTO)
    assert stage.placed(Place.WAITING, 0) == ["a0", "a2", "a3"]
    stage.run(deploy(stage.battle))
    assert (stage.ask.seat, stage.ask.about["what"]) == (1, "captive")
    stage.put(12, 18)
    stage.answer(AUTO)
    stage.refuses(2.6, 3, "rescue-mission.deployment", "within 2″")
    stage.answer(AUTO)
    assert (stage["a1"].place, stage.battle.field.all(Kind.CAPTIVE)[0].at) == (Place.HOME, (12, 18))


@pytest.mark.parametrize(
    ("scenario", "dice", "sizes", "cards"),
    [
        ("stand-off", (), [10, 10], [2, 2]),
        ("looters", (2,), [10, 6], [2, 2]),
        ("ambush", (3,), [12, 8], [2, 2]),
        ("border-dispute", (1, 3), [4, 6], [0, 0]),
        ("sabotage", (), [12, 5], [3, 2]),
        ("rescue-mission", (), [11, 5], [3, 2]),
    ],
)
def test_crews_and_cards(scenario, dice, sizes, cards):
    gangs = gang("a", 12, cost=0), gang("b", 12, cost=0)
    stage = Stage(scenario, Phase.CREWS, gangs=gangs, dice=dice, automatic=True)
    assert [len(stage.placed(Place.WAITING, seat)) for seat in (0, 1)] == sizes
    stage = Stage(scenario, Phase.TACTICS, automatic=True)
    assert [len(each.hand) for each in stage.state.players] == cards
