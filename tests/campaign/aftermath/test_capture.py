import pytest

from tests.campaign.aftermath.kit import crew, hireling, out, pick, settled
from tests.campaign.club import Club
from wartable.campaign import jottings
from wartable.campaign.books import Fate, Recovery, Task
from wartable.campaign.changes import Jotted
from wartable.campaign.fighter_changes import Held, Rested
from wartable.campaign.report import FLED, INJURED, LEFT, Outcome
from wartable.engine.options import DONE


def lose(club, *ours, dice):
    """Gang 1 is left alone on the field."""
    meeting = club.fought(crew(0, *ours), crew(1, club.hire(1, "ganger")), winner=1)
    club.play(Task.WRAP_UP, None, meeting, dice=dice)
    return meeting


@pytest.mark.rule("campaign.capture.roll", "campaign.post-battle.wrap-up")
@pytest.mark.parametrize(("roll", "captured"), [((5, 5), False), ((5, 6), True)])
def test_one_out_and_one_succumbed_need_an_eleven_and_the_fled_add_nothing(roll, captured):
    club = Club()
    one, two, three, four = (club.hire(0, "ganger") for _ in range(4))
    ends = out(one, 12), Outcome(two, INJURED), Outcome(three, FLED), Outcome(four, INJURED)
    lose(club, *ends, dice=[1, 1, 2, 6, *roll, *[two] * captured])
    assert settled(club)
    assert [each.id for each in club.books.captives(1)] == [two] * captured
    assert not club.fighter(two).saleable


@pytest.mark.rule("campaign.capture.roll")
def test_nobody_is_captured_while_both_gangs_are_on_the_field():
    club = Club()
    lose(club, out(club.hire(0, "ganger"), 12), club.hire(0, "ganger"), dice=[])
    assert settled(club) and not club.books.captives(1)


@pytest.mark.rule("campaign.capture.draw")
def test_the_critical_and_the_dead_count_for_the_roll_but_are_drawn_again():
    club = Club()
    critical, dead, fit = (club.hire(0, "ganger") for _ in range(3))
    lose(club, out(critical, 61), out(dead, 66), out(fit, 31), dice=[5, 5, critical, dead])
    assert [each.id for each in club.books.captives(1)] == [fit]


@pytest.mark.rule("campaign.capture.draw")
def test_with_only_the_dying_to_draw_there_is_no_captive():
    club = Club()
    lose(club, out(club.hire(0, "ganger"), 65), dice=[6, 6])
    assert settled(club) and not club.books.captives(1)


@pytest.mark.rule("campaign.skill.escape-artist")
@pytest.mark.parametrize(("face", "captor"), [(1, 1), (2, None)])
def test_an_escape_artist_slips_away_on_a_two(face, captor):
    club = Club()
    boss = club.hire(0, "leader", skills=["escape-artist"])
    lose(club, out(boss, 12), dice=[6, 6, face])
    assert settled(club) and club.fighter(boss).captor == captor


@pytest.mark.rule("campaign.wargear.skinblade")
@pytest.mark.parametrize(
    ("dice", "captor", "recovery"),
    [
        ([2], 1, "none"),
        ([3, 3, 1], None, "resting"),
        ([4, 3, 1], None, "resting"),
        ([5], None, "none"),
    ],
)
def test_a_skinblade_comes_after_the_skill_and_is_lost_only_on_escaping(dice, captor, recovery):
    club = Club()
    boss = club.hire(0, "leader", "wargear.skinblade", skills=["escape-artist"])
    lose(club, out(boss, 12), dice=[6, 6, 1])
    club.choose(pick("escape"), dice=dice)
    assert settled(club)
    assert (club.fighter(boss).captor, club.fighter(boss).recovery) == (captor, recovery)
    assert len(club.books.gear(boss)) == (captor is not None)


@pytest.mark.rule("campaign.wargear.skinblade")
def test_a_captive_need_not_risk_its_skinblade():
    club = Club()
    ganger = club.hire(0, "ganger", "wargear.skinblade")
    lose(club, out(ganger, 12), dice=[6, 6])
    club.choose(pick("stay"))
    assert settled(club) and club.fighter(ganger).captor == 1 and club.books.gear(ganger)


def rescue(club, captives, *crews, **facts):
    club.set(*(Held(each, 1, saleable=True) for each in captives))
    meeting = club.fought(*crews, scenario="rescue-mission", attacker=0, facts=facts)
    club.set(Jotted(meeting, jottings.CAPTIVES, tuple(captives)))
    club.play(Task.WRAP_UP, None, meeting)
    return meeting


@pytest.mark.rule("campaign.capture.rescued")
def test_only_a_captive_that_got_away_goes_home():
    club = Club()
    away, loose, chained = (club.hire(0, "ganger") for _ in range(3))
    crews = crew(0, Outcome(away, LEFT), Outcome(loose, FLED)), crew(1, club.hire(1, "ganger"))
    rescue(club, [away, loose, chained], *crews, freed=[away, loose], escaped=[away])
    assert [each.id for each in club.books.captives(1)] == [loose, chained]


@pytest.mark.rule("campaign.capture.rescued")
def test_captors_who_concede_give_up_every_captive():
    club = Club()
    captive = club.hire(0, "ganger")
    rescue(club, [captive], crew(0, club.hire(0, "ganger")), crew(1, conceded=True))
    assert club.fighter(captive).available


@pytest.mark.rule("campaign.roster.recover")
def test_a_resting_captive_hurt_again_in_its_rescue_stays_in_recovery():
    club = Club()
    captive = club.hire(0, "ganger")
    club.set(Rested(captive, Recovery.RESTING))
    meeting = rescue(club, [captive], crew(0, out(captive, 31)), freed=[captive])
    club.play(Task.RECOVER, 0, meeting)
    assert club.fighter(captive).recovery is Recovery.RESTING


@pytest.mark.rule("campaign.hireling.bounty", "campaign.hireling.stays-on")
@pytest.mark.parametrize(
    ("death", "wanted", "stay", "credits", "fate"),
    [
        (False, [2], [], 0, Fate.SERVING),
        (False, [3, 4], [4], 40, Fate.SERVING),
        (True, [2], [3], 35, Fate.LEFT),
        (True, [3, 4], [], 75, Fate.LEFT),
    ],
)
def test_a_bounty_hunter_is_paid_for_captives_and_deaths_and_stays_while_unpaid(
    death, wanted, stay, credits, fate
):
    club = Club()
    hunter = hireling(club, 1, "bounty-hunter-a")
    taken, other = club.hire(0, "ganger"), club.hire(0, "ganger", "autogun")  # 65, so 35
    fallen = out(taken, 12), out(other, 61 if death else 12)
    meeting = lose(club, *fallen, dice=[6, 6, taken, *wanted])
    club.play(Task.ACTIONS, 0, meeting)
    club.play(Task.RETIRE, 0, meeting)
    club.play(Task.RETIRE, 1, meeting, dice=stay)
    club.choose(DONE)
    assert settled(club) and (club.gang(1).credits, club.fighter(hunter).fate) == (credits, fate)
