from types import SimpleNamespace

import pytest

from tests.campaign.club import Club
from wartable.bots.campaign import Steward
from wartable.campaign import changes, fighter_changes
from wartable.campaign.arbitration.opening import Entrant, begin
from wartable.campaign.books import Fate, Task
from wartable.campaign.options import Act, Buy, Dismiss, Goods, Hire, Ransom
from wartable.engine.options import PASS
from wartable.storage.campaign.lists import load_lists
from wartable.underhive.options import Pick

STEWARD = Steward(1)


def finish_step(campaign, steward=STEWARD):
    """Answer for the gang that is asked, until its player has something to read or roll."""
    begun = campaign.bookmark.entries, campaign.decision.seat
    while (campaign.bookmark.entries, campaign.decision.seat) == begun:
        if campaign.decision.kind in ("hub", "continue", "roll"):
            return
        campaign.choose(steward.choose(campaign))


def founding(house, seed=0):
    return begin(load_lists(own=False), seed, "Test", [Entrant(house), Entrant(house)])


def wares(books, fighter):
    return [each.ware for each in books.gear(fighter)]


def full_gang(club, gang=0):
    """Its Leader's id. Two Champions and five Gangers follow."""
    roles = ["leader", *["champion"] * 2, *["ganger"] * 5]
    leader, *_ = [club.hire(gang, role, "lasgun") for role in roles]
    return leader


@pytest.mark.parametrize("house", ["escher", "goliath"])
def test_it_founds_armed_gangs_that_use_the_budget_and_are_all_different(house):
    rosters = set()
    for seed in range(4):
        campaign = founding(house, seed)
        finish_step(campaign, Steward(seed))
        books, weapons = campaign.books, campaign.lists.catalogue.weapons
        assert campaign.decision.kind == "continue"
        assert books.gangs[0].rating >= 930
        assert 7 <= len(books.roster(0)) <= 14
        assert all(weapons.keys() & wares(books, each.id) for each in books.roster(0))
        rosters.add(str([(each.role, wares(books, each.id)) for each in books.roster(0)]))
    assert len(rosters) == 4


def test_it_finishes_a_founding_that_a_player_has_begun_and_keeps_their_choices():
    campaign = founding("escher")
    campaign.choose(Hire("champion"))
    campaign.choose(Buy("chem-thrower", 0))
    finish_step(campaign)
    assert campaign.decision.kind == "continue"
    assert "chem-thrower" in wares(campaign.books, 0)


@pytest.mark.parametrize("recruit", ["juve", "ganger"])
def test_it_rescues_a_founding_whose_money_has_all_gone_on_one_type(recruit):
    campaign = founding("goliath")
    while Hire(recruit) in campaign.decision.options:
        campaign.choose(Hire(recruit))
    finish_step(campaign)
    assert campaign.decision.kind == "continue"


def test_advice_changes_nothing():
    campaign = founding("escher")
    before = list(campaign.ledger)
    assert STEWARD.choose(campaign) == STEWARD.choose(campaign) == Hire("leader")
    assert campaign.ledger == before


def test_a_decision_of_an_unknown_kind_is_declined_or_given_its_first_option():
    decision = SimpleNamespace(kind="seance", options=(Pick("a"), PASS), decline=PASS)
    assert STEWARD.choose(SimpleNamespace(decision=decision)) == PASS
    decision.decline = None
    assert STEWARD.choose(SimpleNamespace(decision=decision)) == Pick("a")


@pytest.mark.parametrize(
    ("ware", "better"), [("needle-bolter", "ballistic_skill"), ("power-hammer", "weapon_skill")]
)
def test_a_ganger_improves_the_skill_that_its_weapon_uses(ware, better):
    club = Club()
    club.hire(0, "ganger", ware, xp=6)
    club.hire(1, "leader")
    club.play(Task.INCOME, 0, club.fought(), dice=[1, 2])
    assert STEWARD.choose(club.campaign) == Pick(better)


def test_a_champion_saves_a_little_experience_and_spends_a_lot():
    for xp, bought in ((7, False), (14, True)):
        club = Club()
        champion = club.hire(0, "champion", "needle-bolter", xp=xp, advancements=1)
        club.play(Task.ADVANCE, 0, club.meeting(), dice=[3])
        finish_step(club.campaign)
        assert (club.fighter(champion).advancements > 1) == bought


@pytest.mark.parametrize(
    ("house", "weapon"), [("escher", "power-sword"), ("goliath", "renderizer")]
)
def test_champions_that_earn_slowly_save_up_for_both_skills_and_characteristics(house, weapon):
    club = Club(house, house)
    begun = {"advancements": 1, "skills": ["dodge"]}
    champions = [club.hire(0, "champion", weapon, **begun) for _ in range(8)]
    meeting = club.meeting()
    for _ in range(22):
        club.set(*(fighter_changes.Experience(each, 2) for each in champions))
        club.play(Task.ADVANCE, 0, meeting, dice=[3, 5, 6, 4, 2, 1] * 9)
        finish_step(club.campaign)
    bought = [each.rule.rpartition(".")[2] for each in club.ledger if ".advance." in each.rule]
    learned = sum(len(club.fighter(each).skills) - 1 for each in champions)
    assert len(bought) / 3 <= learned < len(bought)
    assert not {"will-or-intelligence", "leadership-or-cool", "initiative"} & {*bought}


def test_it_earns_the_docs_fee_and_then_takes_the_dying_to_him():
    club = Club()
    patient = full_gang(club) + 3
    club.set(fighter_changes.Fated(patient, Fate.CRITICAL))
    club.play(Task.ACTIONS, 0, club.fought(), dice=[4, 3, *(3, 4), 6])
    finish_step(club.campaign)
    assert club.fighter(patient).fate is Fate.SERVING
    assert club.gang(0).credits == 40 + 30 - 70


def test_it_sells_a_captive_as_soon_as_it_may():
    club = Club()
    leader, captive = club.hire(0, "leader"), club.hire(1, "ganger")
    club.set(fighter_changes.Held(captive, 0, saleable=True))
    club.play(Task.ACTIONS, 0, club.fought())
    assert STEWARD.choose(club.campaign) == Act(leader, "sell-captives", captive)


def test_a_captive_goes_down_the_mine_before_a_ganger():
    club = Club()
    full_gang(club)
    captive = club.hire(1, "leader")
    club.set(changes.Claimed(0, "mine-workings"), fighter_changes.Held(captive, 0))
    club.play(Task.INCOME, 0, club.fought())
    assert STEWARD.choose(club.campaign) == Pick(str(captive))


@pytest.mark.parametrize(("credits", "answer"), [(25, "refuse"), (45, "accept")])
def test_it_wants_more_for_a_captive_than_the_guilders_would_pay(credits, answer):
    club = Club()
    captive = club.hire(1, "ganger")  # Worth 60, so 30 to the Guilders.
    club.set(fighter_changes.Held(captive, 0), changes.Credits(1, 100))
    club.play()
    club.choose(Ransom(1, 0, Goods(credits), Goods(captives=(captive,))))
    assert STEWARD.choose(club.campaign) == Pick(answer)


def test_a_small_gang_hires_and_arms_recruits_from_the_stash_first():
    club = Club()
    club.hire(0, "leader", "needle-bolter")
    shotgun = club.give(0, "shotgun")
    bare = club.hire(0, "ganger")
    club.set(changes.Credits(0, 140))
    club.play(Task.TRADE, 0, club.fought())
    finish_step(club.campaign)
    assert club.books.items[shotgun].holder == bare
    assert len(club.books.roster(0)) >= 4
    assert all(club.books.gear(each.id) for each in club.books.roster(0))


def test_a_full_gang_spends_its_riches_but_keeps_the_docs_fee():
    club = Club()
    full_gang(club)
    club.set(changes.Credits(0, 600))
    club.play(Task.TRADE, 0, club.fought())
    finish_step(club.campaign)
    assert 30 <= club.gang(0).credits < 150


def test_it_retires_a_wreck_and_nobody_else():
    club = Club()
    wreck = full_gang(club) + 3
    for injury, characteristic, amount in (
        *[("Eye Injury", "ballistic_skill", 1)] * 2,
        *[("Enfeebled", "toughness", -1)] * 2,
    ):
        scar = fighter_changes.Scarred(wreck, injury)
        club.set(scar, fighter_changes.Altered(wreck, characteristic, amount))
    club.play(Task.RETIRE, 0, club.fought())
    assert STEWARD.choose(club.campaign) == Dismiss(wreck)
    finish_step(club.campaign)
    assert len(club.books.roster(0)) == 7


def test_an_outmatched_gang_hires_a_gun_and_a_stronger_one_does_not():
    club = Club()
    club.hire(0, "leader", "lasgun")
    full_gang(club, 1)
    club.set(changes.Credits(0, 70), changes.Credits(1, 300))
    meeting = club.meeting()
    for gang, wanted in ((0, True), (1, False)):
        club.play(Task.HIRED_GUNS, gang, meeting)
        finish_step(club.campaign)
        hired = [each for each in club.books.roster(gang) if each.role == "hired-gun"]
        assert bool(hired) == wanted
        assert all(club.books.gear(each.id) for each in hired)


def test_most_gangs_carry_on_some_split_or_start_afresh_and_an_overlord_stays():
    club = Club()
    full_gang(club)
    club.set(changes.Rated(0, 1200))

    def ways():
        club.play(Task.REGISTER, 0)
        return [Steward(seed).choose(club.campaign).what.split("/")[0] for seed in range(60)]

    assert {*ways()} == {"existing", "offshoot", "new"}
    assert ways().count("existing") > 30
    club.set(changes.Placed(0, "Irontree", True, True))
    assert {*ways()} == {"existing"}
