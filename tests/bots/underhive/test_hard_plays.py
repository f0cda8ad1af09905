"""The hard bot's survey of the table, and small positions in which it tells."""

from dataclasses import replace
from math import dist, inf

import pytest

import wartable
from tests.bots.underhive.test_plain_plays import DOOR, LOCKED, PARTITION, Turn
from tests.underhive.table import catalogue, fighter, position
from wartable import bots
from wartable.bots.underhive.lattice import array_of, lattice_for
from wartable.bots.underhive.sightlines import UNSEEN, sightlines_for
from wartable.bots.underhive.survey import survey_for
from wartable.geometry.plane import Point, gap
from wartable.underhive.options import Activate, Shoot
from wartable.underhive.sight import Cover, watchers
from wartable.underhive.state import Posture
from wartable.underhive.terrain import Kind, Marker

PILLAR = [(5, 5), (5, 6)]
"""From x = 10 to 12, and y = 10 to 14."""
BARRICADE = Marker("barricade", Kind.BARRICADE, Point(13, 13), 90)


def play(*fighters, **details):
    return Turn(position(*fighters, **details), "hard")


def survey(*fighters, **details):
    table = position(*fighters, **details)
    return survey_for(table.battle, table["Ann"])


def test_a_walk_pays_for_a_barricade_and_stops_at_a_shut_door():
    def cost(*pieces, charging=False):
        table = position(fighter("Ann", (2, 2)), fighter("bob", (22, 22)), **walled(pieces))
        lattice = lattice_for(table.battle.field)
        there = lattice.nearest(array_of([Point(14.64, 12.64)]))[0]
        return lattice.walk(Point(10.64, 12.64), 8, charging)[there]

    def walled(pieces):
        return {"walls": PARTITION, "pieces": pieces}

    assert cost() == pytest.approx(4)
    assert cost(BARRICADE) == pytest.approx(4 + 2, abs=0.6)
    assert cost(DOOR) == cost(BARRICADE, charging=True) == inf


def test_sight_is_stopped_by_walls_and_screened_by_barricades():
    table = position(
        fighter("Ann", (2, 2)), fighter("bob", (22, 22)), walls=PARTITION, pieces=[BARRICADE]
    )
    view = sightlines_for(table.battle.field).from_(array_of([Point(5, 13), Point(12.2, 13)]))
    far, close = view.cover(array_of([Point(9, 13), Point(20, 13), Point(15, 4)]), 0.5).tolist()
    assert far == [Cover.OPEN, Cover.FULL, UNSEEN]
    assert close[1] == Cover.OPEN


def test_an_enemy_round_a_corner_is_a_danger_only_on_its_feet():
    def peril(posture):
        bob = fighter("bob", (13, 12), "lasgun", posture=posture, ready=False)
        return survey(fighter("Ann", (1, 12)), bob, walls=PILLAR).peril[0]

    assert peril(Posture.UPRIGHT) > peril(Posture.PINNED) == 0


def test_a_door_is_a_shelter_only_if_the_enemy_cannot_open_it():
    def peril(door):
        bob = fighter("bob", (14.5, 13), "lasgun")
        return survey(fighter("Ann", (3, 13)), bob, walls=PARTITION, pieces=[door]).peril[0]

    assert peril(DOOR) > peril(LOCKED) == 0


def test_a_miss_strays_into_one_fighter_at_most():
    file = [fighter(name, (x, 12)) for name, x in (("bob", 8), ("cob", 10), ("dob", 12))]
    (lane,) = survey(fighter("Ann", (2, 12), "lasgun"), *file, fighter("eb", (14, 12))).lanes
    assert lane.hits.sum(axis=2).max() <= 1


def test_it_moves_to_where_one_template_covers_a_whole_rank():
    rank = [
        fighter(name, (12, y), move=1, ready=False)
        for name, y in (("bob", 12), ("cob", 14.5), ("dob", 17))
    ]
    turn = play(fighter("Ann", (8, 8), "chem-thrower"), *rank)
    caught = next(each for each in turn.game.view().log if each.kind == "caught")
    assert len(caught.data["fighters"]) == 3


def test_it_throws_a_grenade_past_a_corner_at_those_it_cannot_see():
    table = position(
        fighter("Ann", (5, 13), "frag-grenade", move=1),
        *(fighter(name, (x, 15), ready=False) for name, x in (("bob", 12.6), ("cob", 13.7))),
        walls=[(5, row) for row in range(7, 12)],
    )
    assert not watchers(table.battle, table["Ann"])
    point = Turn(table, "hard").first(Shoot).point
    assert all(dist(point, table[name].at) <= 1.5 + 0.5 for name in ("bob", "cob"))


def test_it_shoots_and_then_steps_out_of_sight():
    bob = fighter("bob", (23, 8), "lasgun", move=1, toughness=9, wounds=9)
    turn = play(fighter("Ann", (9, 8), "lasgun", ballistic_skill=2), bob, walls=PILLAR)
    assert turn.actions == ["shoot", "move"]
    assert not watchers(turn.battle, turn["Ann"])


def test_it_stops_short_of_a_charge():
    brute = fighter("bob", (20, 12), "power-hammer", attacks=4, weapon_skill=2)
    turn = play(fighter("Ann", (3, 12)), brute)
    assert gap(turn.battle.base(turn["Ann"]), turn.battle.base(turn["bob"])) > 5 + 3


def test_it_keeps_a_blast_apart_from_its_friend():
    turn = play(
        fighter("Ann", (3, 12), "lasgun", move=3),
        fighter("Bea", (4.5, 12), ready=False),
        fighter("bob", (22, 12), "grenade-launcher", toughness=9, wounds=9),
    )
    assert dist(turn["Ann"].at, turn["Bea"].at) > 3 + 1


def test_it_pins_the_enemy_who_is_about_to_charge():
    table = position(
        fighter("Ann", (4, 12), "lasgun", cool=2),
        fighter("Bea", (12, 17), ready=False),
        fighter("bob", (12, 8), "power-hammer", attacks=3, ready=False),
        fighter("cob", (16, 16), "power-hammer", attacks=3),
    )
    assert Turn(table, "hard").first(Shoot).target == table.id("cob")


def test_one_with_nothing_to_do_goes_before_one_who_can_safely_wait():
    table = position(
        fighter("Ann", (2, 12), "stub-gun", move=1),
        fighter("Bea", (2, 2), posture=Posture.INJURED),
        fighter("bob", (22, 22)),
    )
    assert bots.make("hard", 1).choose(table.game) == Activate(table.id("Bea"))


@pytest.mark.parametrize("scenario", ["sneak-attack", "looters"])
def test_it_plays_a_round_legally_and_leaves_the_game_as_it_was(scenario):
    gangs = [replace(e, fighters=e.fighters[3:6]) for e in [*catalogue().gangs.values()][:2]]
    game, bot = (
        wartable.new_game("underhive", 2, gangs=gangs, scenario=scenario),
        bots.make("hard", 1),
    )
    while game.decision and game.state.round < 2:
        before = game.state.copy()
        option = bot.choose(game)
        assert game.state == before
        game.choose(option)


def test_stopping_one_of_many_who_threaten_it_counts_for_less():
    def stake(*others):
        brutes = [
            fighter(*each, "power-hammer", attacks=4) for each in (("bob", (16, 12)), *others)
        ]
        found = survey(fighter("Ann", (12, 12), "lasgun"), *brutes)
        return found.stakes(found.heed)[0][0, 0]

    assert stake(("cob", (8, 12)), ("dob", (12, 7))) < stake() / 2


def test_it_gets_away_from_a_lair_even_if_the_enemy_is_that_way():
    lair = Marker("lair", Kind.LAIR, Point(8, 12))
    turn = play(fighter("Ann", (6.5, 12), wounds=9), fighter("bob", (22, 12)), pieces=[lair])
    assert gap(turn.battle.base(turn["Ann"]), lair.shape) > 6


def test_a_grenade_is_dearer_while_there_is_a_crowd_to_keep_it_for():
    def worth(*others):
        bob = fighter("bob", (9, 12), ready=False)
        return survey(fighter("Ann", (2, 12), "frag-grenade"), bob, *others).fire.worths[0]

    crowd = [fighter(f"far{y}", (23, y), ready=False, move=1) for y in range(2, 12, 2)]
    assert 0 < worth(*crowd) < worth()


def test_a_raider_braves_a_guard_to_reach_the_relic():
    relic = Marker("relic", Kind.RELIC, Point(14, 12), owner=1)
    ann, bob = fighter("Ann", (2, 12)), fighter("bob", (23, 12), "lasgun", ballistic_skill=2)
    turn = play(ann, bob, pieces=[relic], scenario="sneak-attack", attacker=0)
    assert dist(turn["Ann"].at, relic.at) < 4
