import pytest

from tests.campaign.aftermath.kit import claim, held, offered, pick, settled
from tests.campaign.club import Club
from wartable.campaign.books import Recovery, Role, Season, Task
from wartable.campaign.changes import Dated, Reputation, Turf
from wartable.campaign.fighter_changes import Held, Rested
from wartable.engine.options import PASS


def collect(club, *territories):
    claim(club, 0, *territories)
    club.play(Task.INCOME, 0, club.fought())


def takings(club):
    """Beyond the 10 credits of Turf Size 1."""
    assert settled(club)
    return club.gang(0).credits - 10


@pytest.mark.rule("campaign.income.turf")
def test_turf_pays_after_each_gangs_own_first_battle_of_a_cycle():
    club = Club("escher", "goliath", "escher")
    club.set(Turf(0, 3))
    collect(club)
    second = club.fought(gangs=(0, 2))
    club.play(Task.INCOME, 0, second)
    club.play(Task.INCOME, 2, second)
    assert (club.gang(0).credits, club.gang(2).credits) == (40, 10)
    club.set(Dated(1, 3, 4, Season.CYCLES))
    collect(club)
    assert club.gang(0).credits == 80


@pytest.mark.rule("campaign.income.first-cycle")
@pytest.mark.parametrize("war", [1, 2])
def test_the_first_cycle_of_any_war_pays_nothing(war):
    club = Club()
    club.set(Dated(war, 1, 4, Season.CYCLES))
    collect(club, "drinking-hole")
    assert club.gang(0).credits == 0


@pytest.mark.rule("campaign.showdown.prepare")
def test_a_top_dog_collects_before_the_showdown_and_not_again_after_it():
    club = Club(cycle=4)
    club.fought()
    club.play(Task.INCOME, 0, club.meeting(showdown=True))
    assert club.gang(0).credits == 10
    club.play(Task.INCOME, 0, club.fought(showdown=True))
    assert club.gang(0).credits == 10


@pytest.mark.rule("campaign.territory.chem-pit")
@pytest.mark.parametrize(("dice", "earned"), [([3, 4], 70), ([6, 6, 3, 1], 0)])
def test_the_chem_pit_pays_2d6_but_a_double_injures(dice, earned):
    club = Club()
    ganger = club.hire(0, "ganger")
    collect(club, "chem-pit")
    club.choose(pick(ganger), dice=dice)
    assert takings(club) == earned and club.fighter(ganger).available == bool(earned)


@pytest.mark.rule("campaign.territory.roll")
def test_duplicates_work_separately_and_each_available_ganger_works_once():
    club = Club()
    roles = "leader", "juve", "ganger", "ganger", "ganger", "specialist"
    *_, resting, captive, ganger, specialist = (club.hire(0, each) for each in roles)
    club.set(Rested(resting, Recovery.RESTING), Held(captive, 1))
    collect(club, "chem-pit", "chem-pit")
    assert offered(club) == [str(ganger), str(specialist)]
    club.choose(pick(ganger), dice=[1, 2])
    assert offered(club) == [str(specialist)]
    club.choose(PASS)
    assert takings(club) == 30


@pytest.mark.rule("campaign.territory.settlement")
def test_a_settlement_gives_a_free_juve_while_there_are_gangers_enough_and_then_a_fee():
    club = Club()
    for role in ("leader", "ganger", "ganger"):
        club.hire(0, role)
    collect(club, "settlement", "settlement", "settlement")
    club.choose(pick("fee"))
    club.choose(pick("juve"))
    assert takings(club) == 20
    assert [each.role for each in club.books.roster(0)].count(Role.JUVE) == 1


@pytest.mark.rule("campaign.territory.mine-workings")
def test_three_may_dig_and_a_collapse_spares_a_captive():
    club = Club()
    lucky, buried, _ = (club.hire(0, "ganger") for _ in range(3))
    captive = club.hire(1, "champion")
    club.set(Held(captive, 0))
    collect(club, "mine-workings")
    club.choose(pick(lucky))
    club.choose(pick(buried))
    club.choose(pick(captive), dice=[5, 1, 1])
    assert takings(club) == 50
    recoveries = [club.fighter(each).recovery for each in (lucky, buried, captive)]
    assert recoveries == ["none", "resting", "none"]


@pytest.mark.rule("campaign.territory.drinking-hole")
@pytest.mark.parametrize(("reputation", "earned"), [(3, 30), (8, 80), (12, 80)])
def test_a_drinking_hole_pays_by_reputation_up_to_eighty(reputation, earned):
    club = Club()
    club.set(Reputation(0, reputation - 1))
    collect(club, "drinking-hole")
    assert takings(club) == earned


@pytest.mark.rule("campaign.territory.gambling-den")
@pytest.mark.parametrize(
    ("dice", "earned", "kept"),
    [([], 0, True), ([4, 5, 6, 2], 60, True), ([5, 6, 4, 5, 3], 70, False), ([5, 5, 5], 0, False)],
)
def test_a_gambling_den_pays_for_low_dice_and_is_lost_to_three_high_ones(dice, earned, kept):
    club = Club()
    collect(club, "gambling-den")
    assert str(club.decision.options[4]) == "Roll 5 dice (21% to lose the den)"  # 51 in 243
    club.choose(pick(len(dice)), dice=dice)
    assert takings(club) == earned
    assert held(club, 0) == ["gambling-den"] * kept and club.gang(0).turf == 1


@pytest.mark.rule("campaign.territory.spore-cave")
def test_spore_sickness_clears_only_on_a_four():
    club = Club()
    well, sick = club.hire(0, "ganger"), club.hire(0, "ganger")
    collect(club, "spore-cave", "spore-cave")
    club.choose(pick(well), dice=[2])
    club.choose(pick(sick), dice=[1])
    assert takings(club) == 20
    club.play(Task.RECOVER, 0, 0)
    club.play(Task.RECOVER, 0, club.fought(), dice=[3])
    assert club.fighter(sick).recovery is Recovery.SPORES
    club.play(Task.RECOVER, 0, club.fought(), dice=[4])
    assert club.fighter(sick).available
