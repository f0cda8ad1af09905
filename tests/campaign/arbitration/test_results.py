from dataclasses import replace

import pytest

from tests.campaign.arbitration.rivals import Rivals
from wartable.campaign.arbitration.standings import this_cycle
from wartable.campaign.books import Recovery, Season, Stage, Task
from wartable.campaign.changes import Dated, Placed, Rated, Reputation, Turf
from wartable.campaign.fighter_changes import Rested
from wartable.campaign.options import Act, CallOff, Challenge, MoveOn
from wartable.campaign.report import FORFEIT, Crew, Outcome, Report

ONES = [1] * 12


def report(meeting, winner):
    crews = (Crew(gang, (Outcome(2 * gang),), int(gang == winner)) for gang in (0, 1))
    return Report(meeting, tuple(crews), winner)


@pytest.mark.rule("campaign.post-battle.order")
def test_the_post_battle_steps_come_in_the_books_order():
    club = Rivals()
    meeting = club.meeting()
    club.play(dice=ONES)
    club.choose(report(meeting, 0))
    club.skip()
    steps = dict.fromkeys(each.step for each in club.ledger if each.step.task is not Task.HUB)
    assert " ".join(f"{each.task}{'' if each.gang is None else each.gang}" for each in steps) == (
        "wrap-up income0 income1 rewards actions0 actions1 "
        "recover0 retire0 trade0 rate0 recover1 retire1 trade1 rate1 report"
    )


@pytest.mark.rule("campaign.post-battle.report")
def test_the_result_is_recorded_with_the_final_figures_and_only_once():
    club = Rivals()
    meeting = club.meeting()
    club.play(dice=ONES)
    club.choose(report(meeting, 0))
    club.skip()
    (entry,) = club.cited("post-battle.report")
    assert entry.cause == "The result is recorded: Gang 0 beat Gang 1"
    # 1 to begin with, 1 for a first meeting and 2 for the win.
    assert entry.note == (
        "Gang 0: Reputation 4, Gang Rating 170, Turf Size 1. "
        "Gang 1: Reputation 2, Gang Rating 205, Turf Size 1."
    )
    assert club.books.meetings[meeting].stage is Stage.DONE
    assert club.refuses(report(meeting, 0)) == "campaign.post-battle.report"
    assert club.faults() == []


def test_a_report_needs_a_battle_that_waits_for_one_and_must_be_possible():
    club = Rivals()
    fighting, offered = club.meeting(), club.matched()
    club.play()
    for meeting in (offered, 2, -2):
        assert club.refuses(report(meeting, 0)) == "campaign.post-battle.report"
    assert club.refuses(replace(report(fighting, 0), winner=1)) == "campaign.rewards.scenario"
    drawn = Report(fighting, (Crew(0), Crew(1)), None, way=FORFEIT)
    assert club.refuses(drawn) == "campaign.pre-battle.forfeit"


def top_dogs(club, dice=()):
    club.play(Task.TOP_DOGS, dice=dice)
    return [each.gangs for each in this_cycle(club.books)]


@pytest.mark.rule("campaign.showdown.top-dogs")
@pytest.mark.parametrize(
    ("changes", "dogs"),
    [
        ((Reputation(3, 2), Reputation(1, 1), Rated(0, 999), Turf(2, 9)), (3, 1)),
        ((Reputation(3, 2), Rated(0, 999), Turf(2, 9)), (3, 0)),
        ((Reputation(3, 2), Turf(2, 9)), (3, 2)),
        ((Reputation(3, 2), Reputation(1, 2)), (1, 3)),
    ],
)
def test_the_top_dogs_go_by_reputation_then_rating_then_turf(changes, dogs):
    club = Rivals(*["escher"] * 4, cycle=4)
    club.set(*changes)
    assert top_dogs(club) == [dogs]


@pytest.mark.rule("campaign.showdown.top-dogs")
def test_gangs_that_are_wholly_level_roll_off_until_they_are_not():
    club = Rivals(*["escher"] * 4, cycle=4)
    club.set(Reputation(0, 1))
    assert top_dogs(club, dice=[5, 2, 5, 1, 3]) == [(0, 3)]
    assert not club.dice


@pytest.mark.rule("campaign.showdown.top-dogs")
def test_each_zone_has_its_showdown_and_the_old_overlords_step_down():
    club = Rivals(*["escher"] * 5, cycle=4)
    club.set(Placed(1, "Vat", True, True), Placed(3, "Vat", True, False))
    club.set(Placed(4, "Vat", False, False), Reputation(4, 9))
    assert top_dogs(club) == [(0, 2), (1, 3)]
    assert not club.gang(1).overlord


@pytest.mark.rule("campaign.showdown.prepare")
def test_the_top_dogs_collect_income_act_and_trade_but_do_not_recover():
    club = Rivals(cycle=4)
    meeting = club.meeting()
    club.play(dice=ONES)
    club.choose(report(meeting, None))
    club.skip()
    club.set(Turf(1, 2), Rested(3, Recovery.RESTING))
    before = club.gang(1).credits
    club.play()
    club.choose(MoveOn())
    club.skip(to="actions")
    assert club.decision.seat == 1 and club.gang(1).credits == before + 30
    club.choose(Act(2, "work-turf"), dice=[4, *ONES])
    steps = club.skip()
    assert {Task.TRADE, Task.RATE, Task.REPORT} <= {each.task for each in steps}
    assert club.gang(1).credits == before + 30 + 40
    assert club.fighter(3).recovery is Recovery.RESTING
    showdown = club.books.meetings[-1]
    assert (showdown.showdown, showdown.stage) == (True, Stage.OFFERED)
    assert club.refuses(MoveOn()) == club.refuses(CallOff(1)) == "campaign.showdown.overlord"
    assert club.refuses(Challenge(0, 1)) == "campaign.structure.match-ups"


@pytest.mark.rule("campaign.showdown.overlord")
@pytest.mark.parametrize(
    ("winner", "changes", "dice", "overlord"),
    [
        (0, [Reputation(1, 9)], [], 0),
        (None, [Reputation(0, 1), Rated(1, 999), Turf(1, 5)], [], 0),
        (None, [Rated(1, 999), Turf(0, 5)], [], 1),
        (None, [Turf(1, 1)], [], 1),
        (None, [], [4, 4, 6, 1], 0),
    ],
)
def test_the_winner_or_else_the_better_gang_is_overlord(winner, changes, dice, overlord):
    club = Rivals("escher", "escher")
    club.set(Dated(1, 4, 4, Season.SHOWDOWN), *changes)
    meeting = club.meeting(showdown=True)
    club.play(dice=[*dice, *ONES])
    club.choose(report(meeting, winner))
    steps = club.skip()
    assert [each.id for each in club.books.gangs if each.overlord] == [overlord]
    assert Task.TRADE in {each.task for each in steps}
    club.choose(MoveOn())
    assert club.books.season is Season.DOWNTIME
