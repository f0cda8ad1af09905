import pytest

from tests.campaign.arbitration.rivals import Rivals
from wartable.campaign import jottings
from wartable.campaign.books import Recovery, Role, Stage, Task
from wartable.campaign.changes import Briefed, Credits, Reputation
from wartable.campaign.fighter_changes import Advanced, Experience, Held, Joined, Rested
from wartable.campaign.fighting.line_up import begin_battle
from wartable.campaign.options import Advance
from wartable.campaign.report import FORFEIT
from wartable.engine.options import PASS
from wartable.underhive.options import Pick

STAND_OFF = (2, 3)
"""The Eschers, gang 0, are rated 170 and the Goliaths 205."""


def turns(steps, task):
    return [each.gang for each in steps if each.task is task]


def steps_of(club):
    return list(dict.fromkeys(each.step for each in club.ledger))


def with_a_slopper(club):
    line, id_ = club.lists.hirelings["slopper"], len(club.books.fighters)
    club.set(Joined(id_, 0, "Cook", line.id, Role.HANGER_ON, line.profile, line.cost))
    return id_


@pytest.mark.rule("campaign.pre-battle.order", "campaign.pre-battle.advancement-order")
def test_the_higher_rating_buys_first_and_then_come_hired_guns_and_the_scenario():
    club = Rivals()
    club.begin(club.matched(), dice=STAND_OFF)
    club.skip()
    steps = [(each.task, each.gang) for each in steps_of(club)]
    assert [each for each in steps if each[0] not in (Task.HUB, Task.ORDER)] == [
        (Task.ADVANCE, 1),
        (Task.ADVANCE, 0),
        (Task.HIRED_GUNS, 1),
        (Task.HIRED_GUNS, 0),
        (Task.SCENARIO, None),
        (Task.MUSTER, None),
    ]
    assert club.books.meetings[0].stage is Stage.FIGHTING


@pytest.mark.rule("campaign.pre-battle.advancement-order")
@pytest.mark.parametrize(("place", "order"), [("first", [1, 0]), ("second", [0, 1])])
def test_with_level_ratings_the_roll_off_winner_picks_the_order(place, order):
    club = Rivals("escher", "escher")
    club.begin(club.matched(), dice=[3, 3, 2, 5])
    assert (club.decision.seat, club.picks()) == (1, ["first", "second"])
    club.choose(Pick(place), dice=STAND_OFF)
    club.skip()
    assert turns(steps_of(club), Task.ADVANCE) == turns(steps_of(club), Task.HIRED_GUNS) == order


@pytest.mark.rule("campaign.pre-battle.hired-guns", "campaign.pre-battle.scenario")
def test_an_advancement_that_overtakes_the_rival_counts_for_hired_guns_and_the_scenario():
    club = Rivals()
    club.set(Experience(0, 12), Credits(0, 100), Credits(1, 100))
    club.begin(club.matched())
    while club.decision.seat != 0:
        club.choose(club.decision.options[-1])
    club.choose(Advance(0, "wounds-or-attacks", "wounds"))
    assert club.gang(0).rating == 170 + 45
    club.skip(to="hired-guns")
    assert club.decision.seat == 0
    club.skip(to="scenario", dice=[6, 6])
    assert club.decision.seat == 1


@pytest.mark.rule("campaign.pre-battle.scenario")
@pytest.mark.parametrize(("dice", "picker"), [((1, 1), 1), ((1, 2), 1), ((3, 4), 0), ((6, 6), 0)])
def test_a_low_roll_gives_the_pick_to_the_higher_rating_and_the_picker_attacks(dice, picker):
    club = Rivals()
    club.play(Task.SCENARIO, None, club.matched(), dice=dice)
    assert (club.decision.seat, club.decision.kind) == (picker, "scenario")
    assert len(club.picks()) == 11 and "rescue-mission" not in club.picks()
    club.choose(Pick("ambush"))
    assert (club.books.meetings[0].scenario, club.books.meetings[0].attacker) == ("ambush", picker)


@pytest.mark.rule("campaign.pre-battle.scenario")
@pytest.mark.parametrize("dice", [(2, 2), (3, 3)])
def test_four_to_six_is_a_stand_off(dice):
    club = Rivals()
    club.play(Task.SCENARIO, None, club.matched(), dice=dice)
    assert (club.books.meetings[0].scenario, club.books.meetings[0].attacker) == ("stand-off", None)


@pytest.mark.rule("campaign.pre-battle.scenario")
def test_level_ratings_roll_off_for_the_pick_and_not_every_scenario_has_an_attacker():
    club = Rivals()
    club.set(Advanced(0, 35))
    club.rate()
    club.play(Task.SCENARIO, None, club.matched(), dice=[5, 5, 1, 4])
    assert club.decision.seat == 1
    club.choose(Pick("border-dispute"))
    assert club.books.meetings[0].attacker is None


@pytest.mark.rule("campaign.capture.rescue")
def test_a_rescue_takes_the_place_of_the_roll_and_is_for_all_that_this_rival_holds():
    club = Rivals("escher", "goliath", "escher")
    others = club.hire(0, "ganger"), club.hire(0, "ganger")
    club.set(Held(1, 1), Held(others[0], 1), Held(others[1], 2))
    club.play(Task.SCENARIO, None, club.matched())
    assert (club.decision.seat, club.decision.kind) == (0, "rescue")
    club.choose(Pick("attempt"))
    meeting = club.books.meetings[0]
    assert (meeting.scenario, meeting.attacker) == ("rescue-mission", 0)
    assert meeting.jottings[jottings.CAPTIVES] == (1, others[0])
    assert [club.fighter(each).saleable for each in (1, *others)] == [True, True, False]


@pytest.mark.rule("campaign.capture.rescue")
def test_declining_uses_up_the_chance_but_the_next_meeting_brings_another():
    club = Rivals()
    club.set(Held(1, 1))
    club.play(Task.SCENARIO, None, club.matched())
    club.choose(PASS, dice=STAND_OFF)
    assert club.books.meetings[0].scenario == "stand-off" and club.fighter(1).saleable
    club.play(Task.SCENARIO, None, club.matched())
    assert club.decision.kind == "rescue"


@pytest.mark.rule("campaign.capture.rescue")
def test_if_both_demand_a_rescue_the_loser_of_the_roll_off_keeps_its_chance():
    club = Rivals()
    club.set(Held(1, 1), Held(3, 0))
    club.play(Task.SCENARIO, None, club.matched())
    club.choose(Pick("attempt"))
    club.choose(Pick("attempt"), dice=[2, 6])
    assert club.books.meetings[0].attacker == 1
    assert (club.fighter(1).saleable, club.fighter(3).saleable) == (False, True)


def test_a_showdown_is_a_stand_off_with_no_roll_and_no_rescue():
    club = Rivals()
    club.set(Held(1, 1))
    club.play(Task.SCENARIO, None, club.matched(showdown=True))
    assert club.books.meetings[0].scenario == "stand-off" and not club.fighter(1).saleable


@pytest.mark.rule("campaign.capture.unavailable")
def test_the_muster_leaves_out_captives_and_notes_who_is_resting():
    club = Rivals()
    meeting = club.matched()
    club.set(Held(1, 1), Rested(3, Recovery.RESTING), Reputation(1, 4))
    club.set(Briefed(meeting, "stand-off", None))
    club.play(Task.MUSTER, None, meeting)
    meeting = club.books.meetings[meeting]
    assert meeting.jottings == {jottings.RESTING: (3,), jottings.REPUTATIONS: (1, 5)}
    assert club.cited("capture.unavailable")[0].note == "Held captive: Ganger 1."
    battle = begin_battle(club.lists, club.books, meeting, 0).battle
    assert [battle.card(each).member for each in battle.state.fighters] == [0, 2]


@pytest.mark.rule("campaign.pre-battle.slopper")
def test_a_slopper_gets_a_fighter_out_of_recovery_on_a_six():
    club = Rivals()
    with_a_slopper(club)
    sick, held = club.hire(0, "ganger"), club.hire(0, "ganger")
    club.set(*(Rested(each, Recovery.RESTING) for each in (0, 1, 3, held)), Held(held, 1))
    club.set(Rested(sick, Recovery.SPORES))
    club.play(Task.MUSTER, None, club.matched(), dice=[6, 5, 6, 3])
    assert club.fighter(0).available and not club.dice
    assert club.books.meetings[0].jottings[jottings.RESTING] == (1, sick, held, 3)


@pytest.mark.rule("campaign.pre-battle.slopper")
def test_a_slopper_in_recovery_cooks_nothing():
    club = Rivals()
    club.set(Rested(with_a_slopper(club), Recovery.RESTING), Rested(1, Recovery.RESTING))
    club.play(Task.MUSTER, None, club.matched())
    assert not club.cited("pre-battle.slopper")


@pytest.mark.rule("campaign.pre-battle.forfeit")
@pytest.mark.parametrize(("resting", "winner"), [((0, 1), 1), ((0, 1, 2, 3), None)])
def test_a_gang_with_nobody_to_field_forfeits_and_its_injured_recover(resting, winner):
    club = Rivals(cycle=1)
    club.set(*(Rested(each, Recovery.RESTING) for each in resting))
    club.begin(club.matched(), dice=[*STAND_OFF, *[1] * 12])
    club.skip()
    meeting = club.books.meetings[0]
    assert (meeting.stage, meeting.report.way, meeting.report.winner) == ("done", FORFEIT, winner)
    assert all(each.available for each in club.books.fighters)
