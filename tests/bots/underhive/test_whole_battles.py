"""Bots through whole set-ups and battles, and the judgement that a deeper search would use."""

from dataclasses import replace

import pytest

import wartable
from tests.underhive.table import catalogue, fighter, position
from wartable import bots
from wartable.bots.underhive import Judge
from wartable.geometry.plane import Point
from wartable.underhive.state import Posture
from wartable.underhive.terrain import Kind, Marker


def small_gangs():
    gangs = catalogue().gangs
    return [
        replace(gangs[each], fighters=gangs[each].fighters[2:6])
        for each in ("ash-widows", "slag-kings")
    ]


def play(game, *names):
    players = [bots.make(name, seat) for seat, name in enumerate(names)]
    while game.decision:
        yield (option := players[game.decision.seat].choose(game))
        game.choose(option)


@pytest.mark.parametrize(
    "scenario", ["the-trap", "forgotten-riches", "sneak-attack", "smash-and-grab"]
)
def test_they_set_up_by_the_book(scenario):
    game = wartable.new_game(
        "underhive", 3, gangs=small_gangs(), scenario=scenario, setup="full", battlefield="book"
    )
    for _ in play(game, "standard", "easy"):
        if game.state.round:
            break
    assert len(game.state.terrain.tiles) >= 5
    assert all(game.battle.on_table(seat) for seat in (0, 1))


def test_standard_beats_random_and_leaves_the_game_as_it_was():
    game = wartable.new_game("underhive", 1, gangs=small_gangs(), tiles=4, bluff_safe=True)
    before = game.state.copy()
    for option in play(game, "standard", "random"):
        assert game.state == before
        twin = game.fork()
        twin.choose(option)
        before = twin.state
    assert game.result.winners == (0,)


def test_what_the_caskets_hold_makes_no_difference_to_a_raider():
    def choices(*contents):
        caskets = [
            Marker(f"casket-{n}", Kind.CASKET, Point(6, 4 + 4 * n), owner=1, contents=each)
            for n, each in enumerate(contents)
        ]
        ann, bob = fighter("Ann", (2, 6)), fighter("bob", (22, 22))
        table = position(ann, bob, pieces=caskets, scenario="smash-and-grab", attacker=0)
        table.act("Ann", "move")
        return bots.make("standard", 1).choose(table.game)

    assert choices("cache", "frag-trap") == choices("frag-trap", "cache")


def test_value_rises_as_the_enemy_suffers_and_a_win_is_best():
    def value(**changes):
        table = position(
            fighter("Ann", (2, 6), "lasgun"), fighter("bob", (12, 6), "lasgun", **changes)
        )
        return Judge(table.game, 0, 1).value(table.game)

    values = [value(), value(posture=Posture.PINNED), value(posture=Posture.INJURED)]
    game = position(fighter("Ann", (2, 6)), fighter("bob", (12, 6))).game
    game.concede(1)
    values.append(Judge(game, 0, 1).value(game))
    assert values == sorted(set(values))
    assert Judge(game, 1, 1).value(game) == -values[-1]


def test_it_expects_a_sensible_reply_and_is_settled_between_activations():
    table = position(
        fighter("Ann", (2, 6), "lasgun", ballistic_skill=2),
        fighter("Bea", (2, 20)),
        fighter("bob", (16, 6)),
    )
    judge = Judge(table.game, 1, 1)
    assert judge.settled(table.game)
    assert [each.fighter for each in judge.replies(table.game)] == [table.id("Ann")]
    table.activate("Ann")
    assert not judge.settled(table.game)
