import pytest

from tests.campaign.club import Club
from wartable import IllegalChoice
from wartable.campaign.arbitration.entrants import Entrant, enrol
from wartable.campaign.books import Role, Task
from wartable.campaign.desk import Desk
from wartable.campaign.driver import Campaign
from wartable.campaign.fighter_changes import Scarred
from wartable.campaign.options import (
    AddCard,
    Buy,
    BuyBack,
    Dismiss,
    Hire,
    Issue,
    Learn,
    Rename,
    Sell,
)
from wartable.campaign.outfitting import founding
from wartable.engine.options import DONE


def begun(house="escher", club=None, parent=None):
    """The new gang is number 1."""
    club = club or Club(house)
    desk = Desk(club.lists, club.books, [])
    enrol(desk, Entrant(house, "Newcomers", "Ann"), "structure.players", parent)
    club.set(*(change for entry in desk.ledger for change in entry.changes))
    club.play(Task.FOUND, 1)
    return club


def hired(club, *lines):
    first = len(club.books.fighters)
    for each in lines:
        club.choose(Hire(each))
    return range(first, first + len(lines))


@pytest.mark.rule(
    "campaign.founding.budget",
    "campaign.gang.rating",
    "campaign.gang.reputation",
    "campaign.gang.turf",
    "campaign.fighter.starting-advancement",
)
def test_a_gang_is_founded_on_a_thousand_credits_and_keeps_the_change():
    club = begun()
    leader, ganger = hired(club, "leader", "ganger")
    for answer in (Buy("power-sword", leader), Buy("lasgun", ganger), Buy("shotgun")):
        club.choose(answer)
    club.choose(Learn(leader, "skill.dodge"))
    club.choose(Learn(leader, "skill.overseer"))
    club.choose(DONE)
    gang = club.gang(1)
    assert (gang.rating, gang.credits) == (120 + 45 + 50 + 5, 1000 - 220 - 30)
    assert (gang.reputation, gang.turf, club.books.holdings(1)) == (1, 1, [])
    boss = club.fighter(leader)
    assert (boss.skills, boss.advancements, boss.worth) == (("skill.overseer",), 1, 120)
    assert boss.armour == "armour.flak"


@pytest.mark.rule("campaign.founding.budget", "campaign.founding.own-lists")
def test_only_the_house_list_is_open_and_only_within_the_budget():
    club = begun()
    (leader,) = hired(club, "leader")
    assert club.refuses(Buy("axe", leader)) == "campaign.founding.budget"
    assert club.refuses(Hire("rogue-doc")) == "campaign.trade.hangers-on"
    assert club.refuses(Hire("hive-scum")) == "campaign.hired-guns.hire"
    for skill in ("skill.dive", "skill.rally", "skill.evade"):
        assert club.refuses(Learn(leader, skill)) == "campaign.fighter.starting-advancement"
    for _ in range(6):
        club.choose(Buy("chem-thrower"))
    assert club.gang(1).credits == 1000 - 120 - 6 * 135 == 70
    assert club.refuses(Hire("champion")) == "campaign.founding.budget"
    assert club.refuses(Buy("needle-bolter")) == "campaign.founding.budget"


@pytest.mark.rule(
    "campaign.composition.leader", "campaign.composition.champions", "campaign.composition.gangers"
)
def test_composition_is_checked_at_done_with_all_that_is_left_to_do():
    club = begun()
    assert club.refuses(DONE) == "campaign.composition.leader"
    bosses = hired(club, "leader", "champion", "champion")
    hired(club, "juve", "ganger", "ganger")
    assert club.refuses(Hire("leader")) == "campaign.composition.leader"
    assert club.refuses(Hire("champion")) == "campaign.composition.champions"
    with pytest.raises(IllegalChoice, match=r"Hire 2 more Gangers.*Choose a starting skill"):
        club.choose(DONE)
    for each in bosses:
        club.choose(Learn(each, "skill.parry"))
    (ganger,) = hired(club, "ganger")
    assert club.refuses(Learn(ganger, "skill.parry")) == "campaign.fighter.starting-advancement"
    assert club.refuses(DONE) == "campaign.composition.gangers"
    assert DONE not in club.decision.options
    hired(club, "ganger")
    club.choose(DONE)
    assert club.gang(1).rating == 120 + 2 * 95 + 20 + 4 * 50


@pytest.mark.rule("campaign.composition.ganger-special-weapon")
def test_one_ganger_starts_with_a_special_weapon():
    club = begun("goliath")
    champion, first, second = hired(club, "champion", "ganger", "ganger")
    club.choose(Buy("grenade-launcher", champion))
    club.choose(Buy("grenade-launcher", first))
    club.choose(Buy("grenade-launcher"))
    for answer in (Buy("grenade-launcher", second), Issue(2, second)):
        assert club.refuses(answer) == "campaign.composition.ganger-special-weapon"
    club.choose(Dismiss(first))
    club.choose(Issue(2, second))
    assert club.books.items[2].holder == second


def test_whatever_is_taken_back_is_refunded_in_full():
    club = begun()
    leader, ganger = hired(club, "leader", "ganger")
    for answer in (
        Buy("lasgun", ganger),
        Buy("power-sword", leader),
        AddCard(leader),
        Buy("chem-thrower", leader, card=1),
        Sell(0),
    ):
        club.choose(answer)
    assert club.gang(1).credits == 1000 - 120 - 50 - 45 - 135
    club.choose(Dismiss(leader))
    club.choose(Dismiss(ganger))
    assert (club.gang(1).credits, club.books.roster(1)) == (1000, [])
    assert all(each.gone for each in club.books.items)


@pytest.mark.rule("campaign.fighter.name")
def test_recruits_are_named_and_can_be_renamed():
    club = begun()
    ids = hired(club, *["juve"] * 50)
    assert len({club.fighter(each).name for each in ids}) == 50
    club.choose(Rename(0, "  Zoe\u0308   <b> "))
    assert club.fighter(0).name == "Zoë <b>"
    for name in (" ", "x" * 31, "ZOË <B>", "a\x00"):
        assert club.refuses(Rename(1, name)) == "campaign.fighter.name"


def test_a_founding_in_progress_is_resumed_and_undone():
    club = begun()
    (leader,) = hired(club, "leader")
    club.choose(Buy("lasgun", leader))
    club.choose(Rename(leader, "Boss"))
    again = Campaign(club.lists, 0, list(club.ledger), club.campaign.bookmark)
    assert (again.diverged, again.books) == (False, club.books)
    again.undo()
    again.undo()
    assert (again.books.gangs[1].credits, again.books.items) == (880, [])


def old_gang():
    """A Leader, Champions 1 and 2, Juves 3 to 5, and five Gangers."""
    club = Club("escher")
    club.hire(0, "leader")
    club.hire(0, "champion", "power-sword", xp=4, skills=["dodge"], advancements=1)
    for role in ("champion", *["juve"] * 3, "specialist", *["ganger"] * 4):
        club.hire(0, role)
    club.set(Scarred(1, "Hobbled"))
    return club


@pytest.mark.rule("campaign.next-war.offshoot")
def test_an_offshoot_is_led_by_one_champion_paid_for_in_full():
    club = begun(club=old_gang(), parent=0)
    assert club.refuses(Hire("leader")) == "campaign.next-war.offshoot"
    assert club.refuses(DONE) == "campaign.next-war.offshoot"
    club.refuses(BuyBack(0))
    club.choose(BuyBack(1))
    assert club.refuses(BuyBack(2)) == "campaign.next-war.offshoot"
    assert club.refuses(Sell(0)) == "campaign.equipment.no-removal"
    club.refuses(Learn(1, "skill.parry"))
    hired(club, "ganger")
    club.choose(DONE)
    boss = club.fighter(1)
    assert (boss.gang, boss.role, boss.xp, boss.injuries) == (1, Role.LEADER, 4, ("Hobbled",))
    assert (club.gang(1).credits, club.gang(1).rating) == (1000 - 140 - 50, 190)
    assert club.gang(0).rating == 120 + 95 + 3 * 20 + 5 * 50


@pytest.mark.rule("campaign.next-war.offshoot-followers")
def test_two_juves_and_half_the_gangers_may_follow():
    club = begun(club=old_gang(), parent=0)
    hired(club, "juve", "ganger")
    for each in (3, 4, 6, 7):
        club.choose(BuyBack(each))
    for each in (5, 8):
        assert club.refuses(BuyBack(each)) == "campaign.next-war.offshoot-followers"
    assert club.gang(1).credits == 1000 - 3 * 20 - 3 * 50


@pytest.mark.rule("campaign.composition.ganger-special-weapon")
def test_a_followers_special_weapon_is_the_one_whichever_comes_first():
    club = old_gang()
    club.give(0, "needle-bolter", 7)
    (recruit,) = hired(begun(club=club, parent=0), "ganger")
    club.choose(Buy("needle-bolter", recruit))
    assert club.refuses(BuyBack(7)) == "campaign.composition.ganger-special-weapon"
    club.choose(Sell(2))
    club.choose(BuyBack(7))
    assert club.refuses(Buy("needle-bolter", recruit)).endswith("ganger-special-weapon")


def test_one_dropped_from_an_offshoot_goes_home_as_it_was():
    club = begun(club=old_gang(), parent=0)
    for answer in (BuyBack(1), AddCard(1), Buy("lasgun", 1, card=1), Dismiss(1)):
        club.choose(answer)
    assert club.gang(1).credits == 1000
    assert club.fighter(1) == old_gang().fighter(1)
    assert [(each.ware, each.gang) for each in club.books.gear(1)] == [("power-sword", 0)]


def test_an_offshoot_needs_a_champion_that_the_budget_can_pay_for():
    club = Club("escher")
    club.hire(0, "champion", *["chem-thrower"] * 7)
    assert not founding.can_offshoot(club.lists, club.books, 0)
    club.hire(0, "champion")
    assert founding.can_offshoot(club.lists, club.books, 0)
