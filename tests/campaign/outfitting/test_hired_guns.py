import pytest

from tests.campaign.club import Club
from wartable.campaign.books import Task
from wartable.campaign.changes import Credits
from wartable.campaign.options import Buy, Dismiss, Hire, Sell
from wartable.campaign.values import rating
from wartable.underhive.options import Pick


def hiring(credits=500):
    """The first to be hired is fighter 1."""
    club = Club()
    club.hire(0, "leader")
    club.set(Credits(0, credits))
    club.play(Task.HIRED_GUNS, 0, club.meeting())
    return club


def with_hunter():
    club = hiring()
    club.choose(Hire("bounty-hunter-b"))
    club.choose(Pick("mixed"))
    club.choose(Pick("brawn"), dice=[4])
    club.refuses(Pick("skill.headbutt"))
    club.choose(Pick("skill.fast-shot"))
    return club


@pytest.mark.rule("campaign.hired-guns.hire")
def test_up_to_five_scum_are_hired_and_add_nothing_to_the_rating():
    club = hiring()
    for _ in range(5):
        club.choose(Hire("hive-scum"))
    assert club.refuses(Hire("hive-scum")) == "campaign.hired-guns.hire"
    assert club.refuses(Hire("ganger")) == "campaign.trade.hire"
    assert (club.gang(0).credits, rating(club.lists, club.books, 0)) == (350, 120)


def test_a_gang_that_can_afford_nobody_is_not_asked():
    assert (hiring(25).decision.kind, hiring(30).decision.kind) == ("hub", "hired-guns")


@pytest.mark.rule("campaign.hired-guns.kit")
def test_scum_buy_up_to_sixty_credits_of_kit_at_trading_post_prices():
    club = hiring()
    club.choose(Hire("hive-scum"))
    club.choose(Buy("lasgun", 1))
    club.choose(Buy("wargear.photo-goggles", 1))
    for answer in (Buy("axe", 1), Buy("club"), Buy("club", 0)):
        assert club.refuses(answer) == "campaign.hired-guns.kit"
    assert club.refuses(Buy("stiletto-knife", 1)) == "campaign.market.house-only"
    club.choose(Buy("laspistol", 1))
    assert club.gang(0).credits == 500 - 30 - 60
    club.choose(Sell(0))
    assert club.gang(0).credits == 500 - 30 - 45
    club.choose(Dismiss(1))
    assert (club.gang(0).credits, len(club.books.roster(0))) == (500, 1)


@pytest.mark.rule("campaign.hired-guns.kit")
def test_a_bounty_hunter_has_five_weapons_of_which_one_is_unwieldy():
    club = with_hunter()
    club.choose(Buy("two-handed", 1))
    assert club.refuses(Buy("two-handed", 1)) == "campaign.hired-guns.kit"
    for _ in range(4):
        club.choose(Buy("axe", 1))
    assert club.refuses(Buy("club", 1)) == "campaign.hired-guns.kit"


@pytest.mark.rule("campaign.hired-guns.skills")
def test_a_bounty_hunter_rolls_three_skills_or_rolls_one_and_picks_one():
    assert with_hunter().fighter(1).skills == ("skill.headbutt", "skill.fast-shot")
    club = hiring()
    club.choose(Hire("bounty-hunter-a"))
    club.choose(Pick("random"))
    for closed in ("leadership", "savant"):
        club.refuses(Pick(closed))
    for skill_set, dice in (("combat", [4]), ("combat", [4, 3]), ("cunning", [3])):
        club.choose(Pick(skill_set), dice=dice)
    assert club.fighter(1).skills == ("skill.parry", "skill.disarm", "skill.evade")
    assert club.refuses(Dismiss(1)) == "campaign.hired-guns.skills"


@pytest.mark.rule("campaign.hired-guns.hire")
def test_a_retained_bounty_hunter_keeps_its_place_and_kit_until_sent_away_unpaid():
    club = with_hunter()
    club.choose(Buy("axe", 1))
    club.play(Task.HIRED_GUNS, 0, club.meeting())
    assert club.refuses(Hire("bounty-hunter-c")) == "campaign.hired-guns.hire"
    for answer in (Buy("axe", 1), Sell(0), Dismiss(0)):
        club.refuses(answer)
    club.choose(Dismiss(1))
    assert club.gang(0).credits == 500 - 80 - 15
    assert Hire("bounty-hunter-c") in club.decision.options
