"""The table is 24″ wide and 36″ tall. Seat 0 attacks, and bases are 1″ across."""

from dataclasses import replace

import pytest

from tests.underhive.scenarios.scene import play, points, scene
from tests.underhive.scenarios.stage import AUTO, WON_BY
from tests.underhive.scenarios.test_victory import activate, fall, winners
from wartable.engine.options import PASS
from wartable.geometry.plane import Point
from wartable.underhive import bottle, end_phase, rounds
from wartable.underhive.actions.registry import ACTIONS
from wartable.underhive.options import Pick
from wartable.underhive.state import Place, Posture
from wartable.underhive.terrain import Kind, Marker


def concede(stage, seat):
    """Bottle out by choice, and flee."""
    player = stage.state.players[seat]
    player.bottled = player.bottled_by_choice = player.fled = True
    stage.battle.rules.conceded(stage.battle, seat)


def looting(*caskets, **places):
    """The escape edge is the north one."""
    stage = scene("looters", **places)
    stage.state.mission.edges = ("north", "south")
    for id_, at in zip(stage.state.mission.caskets, caskets, strict=False):
        moved = replace(stage.state.terrain.piece(id_), at=Point(*at))
        stage.state.terrain = stage.state.terrain.changed(moved)
    return stage


def defile(stage, id_):
    action = ACTIONS["defile"]
    (act,) = action.options(stage.battle, stage[id_])
    action.perform(stage.battle, stage[id_], act)


def disputing():
    """a0 stands by the enemy's relic."""
    stage = scene("border-dispute", a0=(12, 18), b0=(3, 18))
    (relic,) = [each for each in stage.battle.field.all(Kind.RELIC) if each.owner == 1]
    stage.state.terrain = stage.state.terrain.changed(replace(relic, at=Point(12, 20)))
    return stage


@pytest.mark.rule("underhive.scenario.stand-off")
@pytest.mark.parametrize(("fallen", "result"), [("b0 a1", (0,)), ("b1 a2 a3", ())])
def test_a_stand_off_goes_to_the_higher_score(fallen, result):
    stage = scene("stand-off", a0=(5, 5))
    fall(stage, *fallen.split())
    assert winners(stage) == result


@pytest.mark.rule("underhive.scenario.looters.claim")
@pytest.mark.parametrize(("bottled", "claimed"), [(False, 1), (True, 0)])
def test_a_casket_within_an_inch_of_the_escape_edge_is_claimed_unless_bottled(bottled, claimed):
    stage = looting((5, 1.5), (9, 1.6), (1, 18), a0=(5, 9), b0=(5, 30))
    stage.state.players[0].bottled = bottled
    stage.run(end_phase.end_phase(stage.battle))
    assert points(stage) == [claimed, 4 - claimed]
    assert len(stage.battle.field.all(Kind.CASKET)) == 4 - claimed


@pytest.mark.rule("underhive.scenario.looters.claim")
@pytest.mark.parametrize(
    ("found", "now", "counts"),
    [(Kind.EMPTY, Kind.EMPTY, 1), (Kind.CACHE, Kind.CACHE, 1), (Kind.CACHE, Kind.EMPTY, 0)],
)
def test_an_opened_casket_is_still_loot_but_a_spent_cache_is_not(found, now, counts):
    stage = looting(a0=(5, 2.5))
    opened = Marker(stage.state.mission.caskets[0], found, Point(5, 1))
    play(stage, "opened", stage["a0"], opened)
    stage.state.terrain = stage.state.terrain.changed(replace(opened, kind=now))
    assert len(ACTIONS["carry"].options(stage.battle, stage["a0"])) == counts
    play(stage, "closing")
    assert stage.state.mission.claimed == counts


@pytest.mark.rule("underhive.scenario.looters")
@pytest.mark.parametrize(("claimed", "winner"), [(2, 1), (3, 0)])
def test_looters_need_three_caskets(claimed, winner):
    stage = looting(*[(4 * n + 2, 1) for n in range(claimed)], a0=(5, 9))
    play(stage, "closing")
    assert winners(stage) == (winner,)
    concede(stage, 1)
    assert (winners(stage), points(stage)) == ((0,), [4, 0])


@pytest.mark.rule("underhive.scenario.leaving")
def test_those_within_an_inch_of_the_edge_may_leave_and_count_as_lost():
    stage = looting(a0=(5, 1.5), a1=(9, 1), a2=(13, 1.6), a3=(1, 18))
    stage["a1"].posture = Posture.INJURED
    play(stage, "closing")
    assert stage.ask.offer() == [Pick("all"), Pick("a0"), Pick("a1"), PASS]
    stage.answer("all")
    assert stage.placed(Place.LEFT, 0) == ["a0", "a1"]
    assert bottle.strength_and_losses(stage.battle, 0) == (4, 2)


@pytest.mark.rule("underhive.scenario.reinforcements.placing", "underhive.scenario.looters")
def test_round_two_brings_two_guards_and_the_enemy_places_one_that_rolls_two():
    stage = looting(a0=(1, 10), b0=(12, 30))
    stage.state.round = 2
    play(stage, "reinforce", dice=(3, 2))
    assert stage.ask.seat == 1
    stage.refuses(1, 17, "reinforcements.placing", "more than 6″")
    stage.refuses(1.6, 25, "reinforcements.placing", "within 1″")
    stage.put(1, 17.1)
    assert stage.ask.seat == 0
    stage.put(23, 35)
    assert len(stage.placed(Place.TABLE, 1)) == 3


@pytest.mark.rule("underhive.scenario.ambush.first-strike", "underhive.scenario.surprise")
def test_a_d3_of_two_lets_two_ambushers_act_first_under_surprise():
    stage = scene("ambush", a0=(2, 2), a1=(8, 2), a2=(14, 2), b0=(12, 18), b1=(12, 20))
    play(stage, "opening_priority", dice=(2,))
    assert stage.state.priority == 0
    turns = []
    for id_ in ("a0", "a1"):
        assert activate(stage, id_, 1, 1) == 1
        stage.state.turn = 1
        stage.run(rounds.turn(stage.battle))
        turns.append(stage.state.turn)
    assert turns == [0, 1]


@pytest.mark.rule("underhive.scenario.ambush")
@pytest.mark.parametrize(("fallen", "winner"), [(["b1"], 1), (["b1", "b2"], 0)])
def test_ambushers_must_down_more_than_escape_and_runaways_do_not_count(fallen, winner):
    stage = scene("ambush", a0=(1, 2), b0=(23, 18))
    play(stage, "closing")
    stage.answer("b0")
    fall(stage, *fallen)
    stage["b3"].place = Place.FLED
    play(stage, "casualty", stage["b3"], False)
    assert (winners(stage), points(stage)) == ((winner,), [len(fallen), 1])
    concede(stage, 1)
    assert winners(stage) == (0,)


@pytest.mark.rule("underhive.scenario.border-dispute")
@pytest.mark.parametrize(
    ("defiled", "injured", "result"),
    [(False, "a0", (1,)), (True, "a0", ()), (True, "a1", (0,)), (False, "a1", ())],
)
def test_a_border_is_won_with_an_intact_relic_and_a_fighter_standing(defiled, injured, result):
    stage = disputing()
    if defiled:
        defile(stage, "a0")
    stage[injured].posture = Posture.INJURED
    assert (winners(stage), points(stage)) == (result, [1, not defiled])


@pytest.mark.rule("underhive.scenario.border-dispute")
def test_conceding_a_border_loses_it_and_the_relic():
    stage = disputing()
    defile(stage, "a0")
    concede(stage, 0)
    assert (winners(stage), points(stage)) == ((1,), [0, 0])


@pytest.mark.rule("underhive.scenario.border-dispute")
def test_both_gangs_take_turns_to_bring_reinforcements_with_priority_first():
    stage = disputing()
    stage.state.priority = 1
    play(stage, "reinforce", dice=(2, 6, 6, 2, 6, 6))
    for seat, x, y in ((1, 1, 1), (0, 23, 35), (1, 3, 1)):
        assert stage.ask.seat == seat
        stage.put(x, y)
    stage.answer(AUTO)
    assert [len(stage.placed(Place.TABLE, seat)) for seat in (0, 1)] == [3, 3]


@pytest.mark.rule("underhive.scenario.border-dispute.tactics")
def test_each_gang_draws_a_card_from_round_two_and_never_a_played_one():
    stage = disputing()
    first, *played = [e.id for e in stage.battle.content.tactics.values() if e.house != "goliath"]
    stage.state.round, stage.state.players[0].played, hands = 0, tuple(played), []
    for _ in range(3):
        stage.dice = [*WON_BY[0]]
        stage.run(rounds.priority(stage.battle))
        hands.append((stage.state.players[0].hand, len(stage.state.players[1].hand)))
    assert hands == [((), 0), ((first,), 1), ((first,), 2)]


@pytest.mark.parametrize("scenario", ["smash-and-grab", "forgotten-riches"])
@pytest.mark.parametrize("seat", [0, 1])
def test_conceding_a_fight_over_caskets_loses_it(scenario, seat):
    stage = scene(scenario, a0=(18, 18), b0=(18, 14))
    stage.state.mission.looted = 2
    concede(stage, seat)
    assert winners(stage) == (1 - seat,)
