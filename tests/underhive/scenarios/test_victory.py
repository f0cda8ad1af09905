from dataclasses import replace

import pytest

from tests.underhive.scenarios.scene import play, points, scene
from tests.underhive.scenarios.stage import AUTO, gang
from wartable.engine.options import PASS
from wartable.geometry.plane import Point
from wartable.underhive.scenarios.briefing import briefing
from wartable.underhive.state import Activation, Place, Posture
from wartable.underhive.terrain import Kind, Marker, Terrain

HEADS, GRUDGE, MAYHEM = (1,), (2,), (3,)


def fall(stage, *ids, finished_off=False):
    for id_ in ids:
        stage[id_].place = Place.OUT
        play(stage, "casualty", stage[id_], finished_off)


def winners(stage, *dice):
    play(stage, "finish", dice=dice)
    return stage.state.result.winners


def activate(stage, id_, *dice):
    """How many actions it is left with."""
    stage.state.activation = Activation(id_)
    play(stage, "activating", stage[id_], dice=dice)
    return stage.state.activation.left


@pytest.mark.rule("underhive.scenario.kill-points", "underhive.scenario.tunnel-skirmish")
@pytest.mark.parametrize(
    ("fallen", "scores", "result"),
    [("b0 a1", [3, 2], (0,)), ("b2 a1", [1, 2], (1,)), ("b0 a1 a2", [3, 3], ())],
)
def test_a_leader_is_worth_three_a_champion_two_and_anyone_else_one(fallen, scores, result):
    stage = scene("tunnel-skirmish", a3=(5, 5))
    fall(stage, *fallen.split())
    assert (winners(stage), points(stage)) == (result, scores)


@pytest.mark.rule("underhive.scenario.last-gang", "underhive.scenario.the-trap")
@pytest.mark.parametrize(("rival", "scores"), [({}, [2, 3]), ({"a3": (18, 5)}, [2, 0])])
def test_the_last_gang_in_the_trap_scores_a_d3(rival, scores):
    stage = scene("the-trap", b3=(18, 18), **rival)
    fall(stage, "b1")
    assert (winners(stage, 3), points(stage)) == ((0 if rival else 1,), scores)


@pytest.mark.rule("underhive.scenario.surprise")
@pytest.mark.parametrize(
    ("round_", "dice", "left"), [(1, (3, 3), 1), (1, (3, 4), 2), (2, (1, 1), 2)]
)
def test_surprise_costs_an_action_on_a_failed_cool_check_in_round_one(round_, dice, left):
    stage = scene("the-trap", b0=(18, 18))
    stage.state.round = round_
    assert activate(stage, "b0", *dice) == left


@pytest.mark.rule("underhive.scenario.forgotten-riches.horrors")
@pytest.mark.parametrize(("roll", "left"), [(2, 0), (3, 0), (4, 1), (5, 1), (6, 2)])
def test_a_fighter_alone_in_the_dark_may_lose_actions(roll, left):
    assert activate(scene("forgotten-riches", a0=(5, 18), a1=(14.1, 18)), "a0", roll) == left


@pytest.mark.rule("underhive.scenario.forgotten-riches.horrors")
@pytest.mark.parametrize("other", ["a1", "b0"])
def test_any_fighter_within_eight_inches_keeps_the_horrors_off(other):
    assert activate(scene("forgotten-riches", a0=(5, 18), **{other: (14, 18)}), "a0", 2) == 2


@pytest.mark.rule("underhive.scenario.forgotten-riches.horrors")
@pytest.mark.parametrize(
    ("dice", "place", "flesh"),
    [
        ((1,), Place.TABLE, 0),
        ((2, "flesh", "flesh"), Place.TABLE, 2),
        ((2, "flesh", "serious"), Place.OUT, 1),
    ],
)
def test_a_horror_hits_at_strength_six_and_drags_off_the_seriously_injured(dice, place, flesh):
    stage = scene("forgotten-riches", a0=(5, 18))
    activate(stage, "a0", 1, *dice)
    assert (stage["a0"].place, stage["a0"].flesh_wounds, stage.dice) == (place, flesh, [])


def vault():
    """Seat 0's tile is the western one, from x = 0 to 12; seat 1's is the eastern."""
    stage = scene("forgotten-riches", b0=(18, 18))
    stage.state.mission.homes = (3, 4)
    spots = [(3.5, 18), (1, 15), (3.6, 20), (12, 1), (35, 18)]
    markers = [Marker(f"casket-{n}", Kind.CASKET, Point(*at)) for n, at in enumerate(spots)]
    markers.append(Marker("cache-9", Kind.CACHE, Point(35, 16)))
    stage.state.terrain = Terrain(stage.state.terrain.tiles, markers=tuple(markers))
    return stage


@pytest.mark.rule(
    "underhive.scenario.forgotten-riches",
    "underhive.scenario.forgotten-riches.secured",
    "underhive.scenario.forgotten-riches.renown",
)
def test_shut_caskets_near_the_edge_of_a_gangs_own_tile_win_whatever_the_renown():
    stage = vault()
    fall(stage, "a0", "a1")
    play(stage, "acted", stage["b0"])
    assert points(stage) == [2, 1]
    assert winners(stage, 3) == (0,)
    assert [each.data["points"] for each in stage.events if each.kind == "renown"] == [4, 7]


@pytest.mark.rule("underhive.scenario.forgotten-riches")
def test_conceding_leaves_every_casket_to_the_enemy():
    stage = vault()
    play(stage, "conceded", 0)
    assert points(stage) == [0, 5]


@pytest.mark.rule("underhive.scenario.the-marauders", "underhive.scenario.the-marauders.bonus")
def test_a_raid_for_heads_earns_its_bonus_until_it_bottles_out():
    stage = scene("the-marauders", setup=HEADS, b3=(5, 5))
    fall(stage, "b0", "b2", "a0")
    assert points(stage) == [4, 1]
    stage.state.players[0].bottled = True
    fall(stage, "b1")
    assert (winners(stage, 2), points(stage)) == ((0,), [5, 3])
    assert [stage.battle.rules.never_bottles(stage.battle, seat) for seat in (0, 1)] == [
        False,
        True,
    ]


@pytest.mark.rule("underhive.scenario.the-marauders.bonus")
@pytest.mark.parametrize(("finished_off", "score"), [(False, 3), (True, 4)])
def test_a_grudge_is_worth_one_or_two_by_coup_de_grace(finished_off, score):
    stage = scene("the-marauders", setup=GRUDGE)
    stage.state.mission.quarry = "b2"
    fall(stage, "b2", "b0", finished_off=finished_off)
    assert points(stage) == [score, 0]


@pytest.mark.rule("underhive.scenario.the-marauders.bonus")
def test_a_raider_who_has_drawn_blood_may_leave_by_its_own_edge():
    stage = scene("the-marauders", setup=MAYHEM, a0=(5, 1.5), a1=(9, 1.6), a2=(15, 1), a3=(1, 35))
    stage.state.mission.edges = ("north", "south")
    for id_ in ("a1", "a2", "a3", "a0"):
        stage[id_].drew_blood = id_ != "a2"
        play(stage, "acted", stage[id_])
        assert (stage.ask is not None) == (id_ == "a0")
    stage.answer(PASS)
    assert stage["a0"].place is Place.TABLE
    play(stage, "acted", stage["a0"])
    stage.answer("yes")
    assert (stage["a0"].place, points(stage)) == (Place.LEFT, [1, 0])


@pytest.mark.rule("underhive.scenario.reinforcements")
@pytest.mark.parametrize(("scenario", "sentries"), [("the-marauders", 0), ("sneak-attack", 2)])
def test_a_d3_of_defenders_arrive_at_an_edge_twelve_inches_from_the_enemy(scenario, sentries):
    stage = scene(scenario, a0=(20, 1), gangs=(gang("a"), gang("b", 3)))
    stage.state.terrain = Terrain(stage.state.terrain.tiles)
    play(stage, "reinforce", dice=(2,))
    assert (stage.ask.seat, len(stage.ask.about["fighters"])) == (1, 2)
    stage.refuses(1.6, 18, "reinforcements", "within 1″")
    stage.refuses(7.1, 1, "reinforcements", "at least 12″")
    stage.put(7, 1)
    stage.answer(AUTO)
    assert sum(each.sentry for each in stage.state.fighters) == sentries
    play(stage, "reinforce", dice=(3,))
    stage.answer(AUTO)
    assert len(stage.battle.on_table(1)) == 3


@pytest.mark.rule("underhive.scenario.sneak-attack")
@pytest.mark.parametrize(
    ("defiled", "injured", "result"),
    [(True, "b0", (0,)), (True, "a0", ()), (False, "a0", (1,)), (False, "b0", ())],
)
def test_the_relic_wins_only_for_a_gang_with_someone_standing(defiled, injured, result):
    stage = scene("sneak-attack", a0=(18, 5), b0=(18, 18))
    stage[injured].posture = Posture.INJURED
    if defiled:
        stage.battle.rules.defile(stage.battle, stage.battle.field.all(Kind.RELIC)[0], "Defiled")
    assert (winners(stage), points(stage)) == (result, [defiled, not defiled])


@pytest.mark.rule("underhive.scenario.sneak-attack")
@pytest.mark.parametrize("seat", [0, 1])
def test_a_defender_who_concedes_has_its_relic_defiled(seat):
    stage = scene("sneak-attack")
    play(stage, "conceded", seat)
    assert stage.battle.field.all(Kind.RELIC)[0].defiled == (seat == 1)


@pytest.mark.rule("underhive.scenario.smash-and-grab")
@pytest.mark.parametrize(("ammo", "winner"), [(1, 1), (2, 0)])
def test_the_raiders_win_with_two_of_the_three_ammo_caskets(ammo, winner):
    stage = scene("smash-and-grab", a0=(12, 18))
    caskets = stage.battle.field.all(Kind.CASKET)
    for casket, kind in zip(
        caskets, [Kind.EMPTY, Kind.FRAG_TRAP, *[Kind.CACHE] * ammo], strict=False
    ):
        play(stage, "opened", stage["a0"], replace(casket, kind=kind))
    assert briefing(stage.battle, 0).status[0] == f"{ammo} of 3 ammo caskets opened"
    assert (winners(stage), points(stage)) == ((winner,), [ammo, 3 - ammo])


@pytest.mark.rule("underhive.scenario.smash-and-grab", "underhive.scenario.smash-and-grab.caskets")
def test_defenders_may_not_open_their_caskets_and_give_them_up_by_conceding():
    stage = scene("smash-and-grab")
    bars = [stage.battle.rules.bars_opening(stage.battle, stage[each]) for each in ("a0", "b0")]
    assert [bool(each) for each in bars] == [False, True]
    play(stage, "conceded", 1)
    assert points(stage) == [3, 0]
