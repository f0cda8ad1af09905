"""Reports entered by hand. Gang 0 has fighters 0 to 2, and gang 1 has 3 and 4."""

from dataclasses import replace
from functools import cache

import pytest

from tests.campaign.club import Club
from wartable import IllegalChoice
from wartable.campaign import fighter_changes
from wartable.campaign.books import Recovery, Role
from wartable.campaign.fighting import by_hand
from wartable.campaign.fighting.checking import check_report
from wartable.campaign.report import FORFEIT, Crew, Deed, Fact, Outcome, Report

BOSS, ANN, RESTING, CHIEF, BOB, SLOPPER, SCUM = range(7)
LASGUN, PLUGS = range(2)
KILL = Deed(1, "Took Leader 3 Out of Action", "campaign.xp.take-out")
BONUS = Deed(1, "Leader 3 was a Leader", "campaign.xp.leader-or-champion")
BLUES = Crew(0, (Outcome(BOSS, deeds=(KILL, BONUS), spent=(PLUGS,)), Outcome(ANN)), points=3)
REDS = Crew(1, (Outcome(CHIEF, "out", 2, (31,), BOSS), Outcome(BOB, "injured")))
GOOD = Report(0, (BLUES, REDS), 0)


@cache
def club():
    club = Club()
    club.hire(0, "leader", "lasgun", "wargear.filter-plugs")
    for gang, role in ((0, "ganger"), (0, "ganger"), (1, "leader"), (1, "ganger")):
        club.hire(gang, role)
    profile = club.fighter(ANN).profile
    club.set(
        fighter_changes.Rested(RESTING, Recovery.RESTING),
        fighter_changes.Joined(SLOPPER, 0, "Cook", "slopper", Role.HANGER_ON, profile, 20),
        fighter_changes.Joined(SCUM, 0, "Gun", "hive-scum", Role.HIRED_GUN, profile, 30),
    )
    for _ in range(9):
        club.hire(0, "ganger")
    club.meeting()
    return club.lists, club.books


def blues(*fighters, **fields):
    crew = BLUES._replace(fighters=fighters or BLUES.fighters, **fields)
    return replace(GOOD, crews=(crew, REDS._replace(fighters=(Outcome(CHIEF, "out", 1),))))


@pytest.mark.parametrize(
    "report",
    [
        GOOD,
        blues(Outcome(SCUM, "out"), *map(Outcome, (ANN, *range(7, 16)))),
        replace(blues(Outcome(ANN, "fled"), conceded=True, bottled=True), winner=1),
        Report(0, (Crew(0), Crew(1)), 1, way=FORFEIT),
    ],
)
def test_a_possible_report_is_accepted(report):
    check_report(*club(), report)


@pytest.mark.parametrize(
    ("report", "words"),
    [
        (replace(GOOD, meeting=-1), "no such battle"),
        (replace(GOOD, way="post"), "way of fighting"),
        (replace(GOOD, way=FORFEIT), "no crews"),
        (replace(GOOD, crews=(REDS, BLUES)), "Gang 0 and then Gang 1"),
        (replace(GOOD, crews=(Crew(0), Crew(1)), winner=None), "at least one fighter"),
        (replace(GOOD, winner=7), "did not take part"),
        (replace(GOOD, winner=1), "a win for Gang 0"),
        (replace(GOOD, facts=(Fact("defiled", (1,)),)), "does not ask"),
        (blues(Outcome(99)), "not on its roster"),
        (blues(Outcome(BOB)), "not on its roster"),
        (blues(Outcome(ANN), Outcome(ANN)), "twice"),
        (blues(Outcome(RESTING)), "not fit"),
        (blues(Outcome(SLOPPER)), "only on home turf"),
        (blues(*map(Outcome, (BOSS, ANN, *range(7, 16)))), "10 at most"),
        (blues(Outcome(ANN, "asleep")), "must end as"),
        (blues(Outcome(ANN, "left")), "cannot leave"),
        (blues(Outcome(ANN, "fled")), "bottled out"),
        (blues(Outcome(ANN, skulls=1)), "did not go Out of Action"),
        (blues(Outcome(ANN, "out")), "is owed 1 to"),
        (blues(Outcome(ANN, "out", 1, (11, 12))), "more Lasting Injury rolls"),
        (blues(Outcome(ANN, "out", 1, (27,))), "no D66"),
        (blues(Outcome(ANN, "out", 1, by=BOSS)), "the other crew"),
        (blues(Outcome(SCUM, "out", 1, (11,))), "Hired Gun"),
        (blues(Outcome(SCUM, deeds=(KILL,))), "earns no XP"),
        (blues(Outcome(ANN, deeds=(KILL._replace(xp=-1),))), "at least 1 XP"),
        (blues(Outcome(ANN, deeds=(KILL._replace(rule="luck"),))), "a rule that gives XP"),
        (blues(Outcome(ANN, deeds=(KILL, KILL))), "more enemies"),
        (blues(Outcome(ANN, deeds=(BONUS, BONUS))), "more Leaders"),
        (blues(Outcome(BOSS, spent=(LASGUN,))), "can use up only"),
        (blues(Outcome(ANN, spent=(PLUGS,))), "can use up only"),
        (blues(caches=1), "0 ammo caches"),
        (blues(points=-1), "points"),
        (blues(conceded=True), "has fled"),
    ],
)
def test_an_impossible_report_is_refused_with_the_reason(report, words):
    with pytest.raises(IllegalChoice, match=words):
        check_report(*club(), report)


@pytest.mark.rule("campaign.xp.take-out", "campaign.xp.leader-or-champion", "campaign.xp.rally")
def test_xp_by_hand_is_1_for_each_enemy_and_rally_and_1_more_for_a_leader():
    _, books = club()
    deeds = by_hand.deeds_of(books, BOSS, [CHIEF, BOB], 2, 3)
    assert deeds[:2] == (KILL, BONUS)
    assert sum(each.xp for each in deeds) == 2 + 1 + 2 + 3
    assert by_hand.deeds_of(books, SCUM, [CHIEF], 1) == ()


@pytest.mark.parametrize(
    ("scenario", "points"), [("stand-off", 3 + 1), ("the-marauders", 2), ("looters", 0)]
)
def test_the_fallen_and_the_fled_are_scored_as_the_scenario_says(scenario, points):
    enemy = Crew(0, (Outcome(BOSS, "out", 1), Outcome(ANN, "fled"), Outcome(SCUM, "injured")))
    assert by_hand.casualty_points(club()[1], scenario, enemy) == points


def test_hangers_on_are_eligible_just_where_a_scenario_has_home_turf():
    lists, books = club()
    for scenario in lists.catalogue.scenarios.values():
        meeting = replace(books.meetings[0], scenario=scenario.id, attacker=1)
        eligible = [each.id for each in by_hand.eligible(books, meeting, 0)]
        assert (SLOPPER in eligible) == scenario.home_turf
