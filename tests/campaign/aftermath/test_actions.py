import pytest

from tests.campaign.aftermath.kit import claim, hireling, pick, settled, stashed
from tests.campaign.club import Club
from wartable.campaign import jottings
from wartable.campaign.books import Fate, Recovery, Role, Task
from wartable.campaign.changes import Credits
from wartable.campaign.fighter_changes import Fated, Held, Rested
from wartable.campaign.options import Act
from wartable.engine.options import DONE, PASS

ALLOWANCE = "campaign.action.allowance"


def begin(club):
    meeting = club.fought()
    club.play(Task.ACTIONS, 0, meeting)
    return meeting


def traders(club):
    return club.books.meetings[0].jottings[jottings.traders(0)]


@pytest.mark.rule(ALLOWANCE, "campaign.action.work-turf")
def test_each_fit_leader_and_champion_acts_once_in_any_order():
    club = Club()
    boss, ganger, enemy = club.hire(0, "leader"), club.hire(0, "specialist"), club.hire(1, "leader")
    fit, resting, captive, dying = (club.hire(0, "champion") for _ in range(4))
    club.set(Rested(resting, Recovery.RESTING), Held(captive, 1), Fated(dying, Fate.CRITICAL))
    begin(club)
    club.choose(Act(fit, "work-turf"), dice=[4])
    for other in (fit, ganger, enemy, resting, captive, dying, 99, -1):
        assert club.refuses(Act(other, "work-turf")) == ALLOWANCE
    assert club.refuses(Act(boss, "loaf")) == ALLOWANCE
    club.choose(Act(boss, "work-turf"), dice=[2])
    assert settled(club) and club.gang(0).credits == 60


@pytest.mark.rule("campaign.action.trade", "campaign.skill.connected")
@pytest.mark.parametrize(
    "actions", [("trade", "work-turf"), ("work-turf", "trade"), ("trade",) * 2]
)
def test_a_connected_fighter_has_one_more_action_which_must_be_a_trade(actions):
    club = Club()
    boss = club.hire(0, "leader", skills=["connected"])
    club.hire(0, "juve", skills=["connected"])
    club.set(Rested(club.hire(0, "champion", skills=["connected"]), Recovery.RESTING))
    begin(club)
    for action in actions:
        club.choose(Act(boss, action), dice=[1] * (action == "work-turf"))
        if action == actions[0] == "work-turf":
            assert club.refuses(Act(boss, "work-turf")) == ALLOWANCE
    assert settled(club) and traders(club) == (boss,) * actions.count("trade")


@pytest.mark.rule("campaign.action.trade")
def test_a_trade_before_the_showdown_does_not_count_again_after_it():
    club = Club()
    boss, meeting = club.hire(0, "leader"), club.meeting(showdown=True)
    club.play(Task.ACTIONS, 0, meeting)
    club.choose(Act(boss, "trade"))
    club.play(Task.ACTIONS, 0, meeting)
    assert traders(club) == ()


@pytest.mark.rule("campaign.action.sell-captives", "campaign.capture.may-sell")
def test_one_action_sells_any_captives_whose_gang_has_had_its_chance():
    club = Club("goliath", "escher")
    boss = club.hire(0, "leader")
    chief, one = club.hire(1, "leader"), club.hire(1, "ganger", "autogun")
    two, kept, fresh = (club.hire(1, "juve") for _ in range(3))
    club.set(*(Held(each, 0, saleable=True) for each in (one, two, kept)), Held(fresh, 0))
    begin(club)
    assert club.refuses(Act(boss, "sell-captives", fresh)) == "campaign.capture.may-sell"
    assert club.refuses(Act(boss, "sell-captives", 99)) == "campaign.action.sell-captives"
    club.choose(Act(boss, "sell-captives", one))
    club.choose(pick(two))
    club.choose(PASS)
    assert settled(club) and club.gang(0).credits == 35 + 10  # half of 65, and of 20
    assert [each.id for each in club.books.roster(1)] == [chief, kept, fresh]
    assert club.books.items[0].gone


@pytest.mark.rule("campaign.roster.new-leader", "campaign.roster.update-rating")
def test_a_leader_sold_in_somebody_elses_battle_is_replaced_at_once():
    club = Club("goliath", "goliath", "escher")
    boss, victim, heir = club.hire(0, "leader"), club.hire(2, "leader"), club.hire(2, "champion")
    club.set(Held(victim, 0, saleable=True))
    begin(club)
    club.choose(Act(boss, "sell-captives", victim))
    assert (club.fighter(heir).role, club.gang(2).rating) == (Role.LEADER, 95)


@pytest.mark.rule("campaign.territory.guilder-contact")
@pytest.mark.parametrize(("face", "home"), [(3, False), (4, True)])
def test_guilder_contacts_pay_in_full_and_may_send_a_fighter_home(face, home):
    club = Club("goliath", "escher")
    boss, captive = club.hire(0, "leader"), club.hire(1, "ganger", "autogun")
    club.set(Held(captive, 0, saleable=True))
    claim(club, 0, "guilder-contact")
    claim(club, 1, "guilder-contact")
    begin(club)
    club.choose(Act(boss, "sell-captives", captive), dice=[face])
    assert club.gang(0).credits == 65
    assert club.fighter(captive).available == bool(club.books.gear(captive)) == home


def emergency(credits, *territories):
    club = Club()
    boss, patient = club.hire(0, "leader"), club.hire(0, "ganger", "lasgun")
    club.set(Fated(patient, Fate.CRITICAL), Credits(0, credits))
    claim(club, 0, *territories)
    begin(club)
    return club, Act(boss, "medical-escort", patient)


@pytest.mark.rule("campaign.action.medical-escort", "campaign.action.doc-result")
@pytest.mark.parametrize(
    ("dice", "fate", "injuries"),
    [
        ([1], Fate.KILLED, ()),
        ([2, 1], Fate.SERVING, ("Head Injury",)),
        ([5, 6], Fate.SERVING, ("Enfeebled",)),
        ([6], Fate.SERVING, ()),
    ],
)
def test_the_doc_is_paid_and_then_rolled_for(dice, fate, injuries):
    club, escort = emergency(70)
    assert club.refuses(Act(0, "medical-escort", 0)) == "campaign.action.medical-escort"
    club.choose(escort, dice=[3, 4])
    club.choose(pick("pay"), dice=dice)
    patient = club.fighter(escort.target)
    assert settled(club) and club.gang(0).credits == 0
    assert (patient.fate, patient.injuries) == (fate, injuries)
    assert (patient.recovery is Recovery.RESTING) == (fate is Fate.SERVING)


@pytest.mark.rule("campaign.action.medical-escort", "campaign.roster.dead")
@pytest.mark.parametrize("credits", [65, 70])
def test_an_unpaid_doc_means_death_but_the_gear_comes_home(credits):
    club, escort = emergency(credits)
    club.choose(escort, dice=[3, 4])
    if credits == 70:
        club.choose(pick("refuse"))
    assert settled(club) and club.gang(0).credits == credits
    club.play(Task.RETIRE, 0, 0)
    assert club.fighter(escort.target).fate is Fate.DEAD and stashed(club, 0) == ["lasgun"]


@pytest.mark.rule("campaign.territory.friendly-doc")
def test_each_friendly_doc_takes_ten_off_down_to_nothing():
    club, escort = emergency(100, "friendly-doc")
    club.choose(escort, dice=[3, 4])
    club.choose(pick("pay"), dice=[6])
    assert club.gang(0).credits == 40
    club, escort = emergency(0, *["friendly-doc"] * 3)
    club.choose(escort, dice=[1, 1, 6])
    assert settled(club) and club.gang(0).credits == 0


@pytest.mark.rule("campaign.injury.critical")
def test_the_untreated_die_as_the_step_ends():
    club, escort = emergency(100)
    assert str(club.decision.options[-1]) == "Done, and let Ganger 1 die"
    club.choose(DONE)
    assert club.fighter(escort.target).fate is Fate.KILLED


def test_the_ledger_says_why_nobody_could_take_a_patient_to_the_doc():
    club = Club()
    club.set(Fated(club.hire(0, "ganger"), Fate.CRITICAL))
    begin(club)
    (death,) = [each for each in club.ledger if "untreated" in each.cause]
    assert death.note == "No Leader or Champion was fit to get them to the Doc."


@pytest.mark.rule("campaign.hireling.rogue-doc")
def test_a_rogue_doc_treats_one_patient_free_and_never_fully():
    club = Club()
    doc, first, second = hireling(club, 0, "rogue-doc"), club.hire(0, "juve"), club.hire(0, "juve")
    club.set(Fated(first, Fate.CRITICAL), Fated(second, Fate.CRITICAL))
    begin(club)
    assert club.refuses(Act(doc, "work-turf")) == ALLOWANCE
    club.choose(Act(doc, "medical-escort", first), dice=[6, 4])
    assert settled(club) and club.fighter(first).injuries == ("Hobbled",)
    assert club.fighter(second).fate is Fate.KILLED
