import pytest

from tests.campaign.aftermath.kit import crew, hireling, offered, out, pick, settled, stashed
from tests.campaign.club import Club
from wartable.campaign import sequences
from wartable.campaign.books import Fate, Recovery, Role, Stage, Task
from wartable.campaign.changes import Finished, Planned
from wartable.campaign.driver import Campaign
from wartable.campaign.fighter_changes import Altered, Fated, Held, Rested
from wartable.campaign.options import Dismiss
from wartable.campaign.report import FLED, INJURED, Outcome
from wartable.engine.options import DONE


@pytest.mark.rule("campaign.roster.recover", "campaign.injury.recovery")
def test_only_those_who_sat_the_battle_out_recover():
    club = Club()
    rested, fresh, enemy = club.hire(0, "ganger"), club.hire(0, "ganger"), club.hire(1, "ganger")
    club.set(Rested(rested, Recovery.RESTING), Rested(enemy, Recovery.RESTING))
    meeting = club.fought(crew(0, out(fresh, 31)))
    club.play(Task.WRAP_UP, None, meeting)
    club.play(Task.RECOVER, 0, meeting)
    assert [each.available for each in club.books.fighters] == [True, False, False]


@pytest.mark.rule("campaign.roster.dead")
@pytest.mark.parametrize(
    ("end", "dice", "saved"), [("standing", [], True), (FLED, [], False), (INJURED, [6], False)]
)
def test_the_gear_of_the_dead_but_for_armour_needs_somebody_on_the_field(end, dice, saved):
    club = Club()
    dead, other = club.hire(0, "ganger", "lasgun", "armour.mesh"), club.hire(0, "leader")
    club.give(0, "attachment.mono-sight", dead, on=0)
    meeting = club.fought(crew(0, out(dead, 66), Outcome(other, end)))
    club.play(Task.WRAP_UP, None, meeting, dice=dice)
    club.play(Task.RETIRE, 0, meeting)
    assert club.fighter(dead).fate is Fate.DEAD and not club.books.gear(dead)
    assert stashed(club, 0) == ["lasgun", "attachment.mono-sight"] * saved
    assert all(each.on is None for each in club.books.items)


@pytest.mark.rule("campaign.roster.retire")
def test_anybody_but_a_captive_may_retire_and_leaves_what_was_bought_for_it():
    club = Club()
    boss, captive = club.hire(0, "leader", "lasgun", "armour.mesh"), club.hire(0, "champion")
    ganger, cook = club.hire(0, "ganger"), hireling(club, 0, "slopper", "fighting-knife")
    enemy = club.hire(1, "ganger")
    club.set(Held(captive, 1))
    club.play(Task.RETIRE, 0, club.fought())
    for other in (captive, enemy, 99, -1):
        assert club.refuses(Dismiss(other)) == "campaign.roster.retire"
    club.choose(Dismiss(boss))
    club.choose(Dismiss(cook))
    club.choose(DONE)
    assert settled(club) and stashed(club, 0) == ["lasgun", "armour.mesh"]
    assert club.fighter(ganger).role is Role.LEADER


def lose_the_leader(club):
    club.set(Fated(club.hire(0, "leader"), Fate.KILLED))
    club.play(Task.RETIRE, 0, club.fought())
    return [each.id for each in club.books.roster(0) if each.role is Role.LEADER]


@pytest.mark.rule("campaign.roster.new-leader")
@pytest.mark.parametrize(
    "roles",
    [("ganger", "specialist", "champion"), ("ganger", "juve"), ("juve", "specialist"), ("ganger",)],
)
def test_the_new_leader_comes_from_the_highest_rank_even_in_recovery(roles):
    club = Club()
    hireling(club, 0, "ammo-jack")
    *_, heir = [club.hire(0, each) for each in roles]
    club.set(Rested(heir, Recovery.RESTING))
    profile = club.fighter(heir).profile
    assert lose_the_leader(club) == [heir]
    assert (club.fighter(heir).profile, club.fighter(heir).skills) == (profile, ())


@pytest.mark.rule("campaign.roster.new-leader")
def test_leadership_then_advancements_then_the_player_decide():
    club = Club()
    timid, _, one, other = (club.hire(0, "champion", advancements=each) for each in (5, 1, 2, 2))
    club.set(Altered(timid, "leadership", 1))
    assert lose_the_leader(club) == []
    assert offered(club) == [str(one), str(other)]
    club.choose(pick(other))
    assert club.fighter(other).role is Role.LEADER


@pytest.mark.rule("campaign.roster.new-leader")
def test_a_captive_leads_only_when_nobody_else_is_left():
    club = Club()
    captive = club.hire(0, "ganger")
    club.set(Held(captive, 1))
    assert lose_the_leader(club) == [captive]


def play_the_sequence(club, meeting, seed=0):
    """Declines all that it can, and gives the gang's steps with its Rating during each."""
    club.set(Planned(tuple(sequences.post_battle(club.books.meetings[meeting]))), Finished())
    campaign = Campaign(club.lists, seed, club.ledger)
    seen = {}
    while (decision := campaign.decision).kind != "hub":
        if campaign.books.step.gang == 0:
            seen.setdefault(campaign.books.step.task, campaign.books.gangs[0].rating)
        campaign.choose(DONE if DONE in decision.options else decision.options[0])
    assert campaign.books.meetings[meeting].stage is Stage.DONE
    return campaign.books, seen


@pytest.mark.rule("campaign.roster.order", "campaign.roster.update-rating")
def test_the_roster_is_updated_in_order_and_the_rating_last():
    club = Club()
    club.hire(0, "leader", "lasgun")
    resting, dead = club.hire(0, "ganger"), club.hire(0, "ganger")
    club.set(Rested(resting, Recovery.RESTING))
    _, seen = play_the_sequence(club, club.fought(crew(0, out(dead, 66))))
    steps = [(Task.RECOVER, 0), (Task.RETIRE, 0), (Task.TRADE, 0), (Task.RATE, 120 + 5 + 50)]
    assert list(seen.items())[-4:] == steps


def test_a_gang_with_nobody_left_goes_on():
    club = Club()
    boss = club.hire(0, "leader")
    books, _ = play_the_sequence(club, club.fought(crew(0, out(boss, 66)), winner=1))
    assert not books.roster(0) and books.gangs[0].rating == 0 and books.gangs[0].credits > 0
