"""Finer points that the hard bot knows: doors, walls behind a target, groups and patience."""

import pytest

from tests.bots.underhive.test_hard_plays import play, survey
from tests.bots.underhive.test_plain_plays import PARTITION
from tests.underhive.table import fighter, position
from wartable import bots
from wartable.bots.underhive import morale
from wartable.bots.underhive.lanes import scatter_chances
from wartable.bots.underhive.lattice import array_of
from wartable.bots.underhive.sparring import hit_fate
from wartable.bots.underhive.wary import WaryGround
from wartable.bots.underhive.worth import worth
from wartable.geometry.plane import Point
from wartable.underhive.knockback import is_blocked
from wartable.underhive.options import Activate, Shoot
from wartable.underhive.sight import watchers
from wartable.underhive.state import Gun, Score
from wartable.underhive.terrain import Door

GATEWAY = {
    "walls": [*PARTITION[:5], *PARTITION[7:]],
    "pieces": [Door("door", Point(13, 13), 6, 90, open=True)],
}
"""A wall from x = 12 to 14, with an open door from y = 10 to 16."""
CORNER = [(5, row) for row in range(7, 12)]
"""A wall from x = 10 to 12, and y = 14 to the edge."""


def test_it_shuts_a_door_on_an_enemy_in_the_doorway():
    bob = fighter("bob", (13, 13), "power-hammer", attacks=3, initiative=5, ready=False)
    turn = play(fighter("Ann", (9, 10)), bob, **GATEWAY)
    assert "operate-door" in turn.actions
    assert not turn.battle.state.terrain.doors[0].open


def test_it_shoots_through_a_doorway_and_then_shuts_the_door():
    ann = fighter("Ann", (11.5, 13), "lasgun", move=1, ballistic_skill=2)
    bob = fighter("bob", (23, 13), "needle-bolter", toughness=9, wounds=9, ballistic_skill=2)
    turn = play(ann, bob, **GATEWAY)
    assert turn.actions == ["shoot", "operate-door"]


def test_it_never_shuts_a_door_on_a_friend():
    ann, bea = fighter("Ann", (11.8, 11), move=1), fighter("Bea", (13, 15), ready=False)
    bob = fighter("bob", (23, 11), "needle-bolter", ballistic_skill=2)
    turn = play(ann, bea, bob, **GATEWAY)
    assert "operate-door" not in turn.actions


def test_a_wall_at_its_back_lets_one_grenade_fell_a_fighter_with_two_wounds():
    table = position(fighter("Ann", (2, 2), "frag-grenade"), fighter("bob", (9, 9), wounds=2))
    about = table.battle, table["Ann"], Gun(0, "standard"), table["bob"]
    assert hit_fate(*about).down == 0 < hit_fate(*about, cornered=True).down


def test_it_lands_a_grenade_where_the_blast_throws_its_target_against_a_wall():
    bob = fighter("bob", (12, 23), wounds=2, ready=False)
    table = position(fighter("Ann", (4, 23), "frag-grenade", move=1), bob)
    point = play(fighter("Ann", (4, 23), "frag-grenade", move=1), bob).first(Shoot).point
    assert point != table["bob"].at
    assert is_blocked(table.battle, table["bob"], point)


def test_walls_hem_in_a_blast_that_scatters():
    def chance(at):
        table = position(fighter("Ann", (2, 12)), fighter("bob", at))
        return scatter_chances(table.battle, Point(*at), 3, [table["bob"]])[0]

    # In the open, a 3" marker still covers the base after 1" or 2" of the D6.
    assert chance((12.5, 12.5)) == pytest.approx(2 / 6, abs=0.08)
    assert chance((23.4, 23.4)) > 0.6


def test_just_round_a_corner_is_no_shelter_from_a_grenade():
    def peril(weapon):
        ann, bob = fighter("Ann", (12.6, 15)), fighter("bob", (4.6, 14.6), weapon, move=1)
        table = position(ann, bob, walls=CORNER)
        assert not watchers(table.battle, table["Ann"])
        return survey(ann, bob, walls=CORNER).peril[0]

    assert peril("frag-grenade") > peril("lasgun") == 0


def test_a_leader_goes_first_to_bring_along_two_who_must_act_now():
    table = position(
        fighter("Ann", (4, 12), "lasgun", rank="leader"),
        fighter("Bea", (6, 8), "needle-bolter"),
        fighter("Cat", (6, 16), "needle-bolter"),
        *(fighter(n, (15, y), "needle-bolter") for n, y in (("bob", 8), ("cob", 16))),
    )
    assert bots.make("hard", 1).choose(table.game) == Activate(table.id("Ann"))


def test_it_does_not_fight_a_brute_only_to_give_it_reaction_attacks():
    ann = fighter("Ann", (10, 12), initiative=6)
    bob = fighter("bob", (11, 12), "power-hammer", attacks=4, wounds=3, facing=180)
    assert "fight" not in play(ann, bob).actions


def test_with_a_lead_it_stays_careful_through_more_quiet_rounds():
    def caution(points):
        table = position(fighter("Ann", (2, 2)), fighter("bob", (22, 22)), quiet_rounds=3)
        table.battle.players[0].scores = (Score(points, "", ""),)
        return WaryGround(table.battle, table["Ann"], 1).caution

    assert caution(1) > caution(0)


def test_a_brute_out_of_reach_is_a_danger_only_if_it_has_yet_to_move():
    def peril(ready):
        bob = fighter("bob", (15, 12), "power-hammer", attacks=3, ready=ready)
        return survey(fighter("Ann", (2, 12)), bob).peril[0]

    assert peril(True) > peril(False) == 0


def test_a_gang_that_has_bottled_out_takes_more_risk_and_its_enemy_less():
    table = position(fighter("Ann", (2, 2), cool=7), fighter("bob", (22, 22)))
    assert morale.care(table.battle, 0) == 1
    table.battle.players[0].bottled = True
    assert morale.care(table.battle, 0) == pytest.approx(21 / 36)
    assert morale.care(table.battle, 1) > 1


def test_after_bottling_out_a_place_is_worth_more_within_a_champions_example():
    champion = fighter("Bea", (2, 2), rank="champion", cool=7)
    table = position(fighter("Ann", (12, 2), cool=8), champion, fighter("bob", (22, 22)))
    about = table.battle, table["Ann"], array_of([Point(8, 2), Point(10, 2)])
    assert not morale.example(*about).any()
    table.battle.players[0].bottled = True
    saved = 21 / 36 * 21 / 36 * worth(table.battle, table["Ann"])  # Bea passes, Ann would fail.
    assert morale.example(*about).tolist() == pytest.approx([saved, 0])
