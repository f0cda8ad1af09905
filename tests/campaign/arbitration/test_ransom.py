import pytest

from tests.campaign.arbitration.rivals import Rivals
from wartable.campaign.arbitration.ransom import suggestions
from wartable.campaign.books import Task
from wartable.campaign.changes import Claimed, Credits, Turf
from wartable.campaign.fighter_changes import Held
from wartable.campaign.options import Goods, Ransom
from wartable.underhive.options import Pick

CAPTIVE = Goods(captives=(1,))
ACCEPT = Pick("accept")


@pytest.fixture
def club():
    """Gang 1 holds gang 0's Ganger. Item 0 is in gang 0's Stash, and item 1 is on its Leader."""
    club = Rivals("escher", "goliath", "escher")
    club.give(0, "lasgun")
    club.give(0, "autogun", 0)
    club.set(
        Held(1, 1), Credits(0, 100), Turf(0, 2), Claimed(0, "workshop"), Claimed(1, "chem-pit")
    )
    club.rate()
    return club


@pytest.mark.rule("campaign.capture.ransom")
def test_an_agreed_swap_frees_the_captive_at_once(club):
    offer = Ransom(0, 1, Goods(40, (), (0,), (0,), 2), Goods(captives=(1,), territories=(1,)))
    club.play()
    club.choose(offer)
    assert (club.decision.seat, club.decision.about) == (1, {"offer": offer})
    assert club.decision.prompt == (
        "Gang 0 offer Gang 1 40 credits, Lasgun, Workshop and 2 Turf in return for Ganger 1 and "
        "Chem-pit. Do Gang 1 accept?"
    )
    club.choose(ACCEPT)
    assert club.fighter(1).available and club.decision.kind == "hub"
    assert [(each.credits, each.turf) for each in club.books.gangs[:2]] == [(60, 1), (40, 3)]
    assert [each.gang for each in club.books.territories] == [1, 0]
    assert [each.id for each in club.books.stash(1)] == [0] and club.faults() == []


@pytest.mark.rule("campaign.capture.ransom")
def test_the_other_gang_is_free_to_refuse(club):
    before = club.books
    club.play()
    club.choose(Ransom(1, 0, CAPTIVE, Goods(100)))
    assert club.decision.seat == 0
    club.choose(Pick("refuse"))
    assert club.books == before


def test_a_third_gangs_captive_changes_hands_and_is_owed_a_new_chance(club):
    club.set(Held(5, 0, saleable=True))
    club.play()
    club.choose(Ransom(0, 1, Goods(captives=(5,)), CAPTIVE))
    club.choose(ACCEPT)
    assert (club.fighter(5).captor, club.fighter(5).saleable) == (1, False)


def test_a_gang_offers_only_what_it_has_and_for_a_captive(club):
    club.play()
    beyond_its_means = (
        *(Goods(101), Goods(-1), Goods(turf=-1), Goods(captives=(3,)), Goods(captives=(99,))),
        *(Goods(items=(1,)), Goods(items=(0, 0)), Goods(items=(-2,)), Goods(territories=(1,))),
    )
    offers = [Ransom(0, 1, each, CAPTIVE) for each in beyond_its_means]
    offers += (Ransom(0, other, Goods(), CAPTIVE) for other in (0, 2, 3, -2))
    offers.append(Ransom(0, 1, Goods(10), Goods(territories=(1,))))
    assert {club.refuses(each) for each in offers} == {"campaign.capture.ransom"}
    assert club.refuses(Ransom(0, 1, Goods(turf=3), CAPTIVE)) == "campaign.gang.turf"


def test_a_battle_under_way_allows_only_a_ransom_that_leaves_it_alone(club):
    club.meeting(gangs=(1, 2))
    club.play()
    assert club.refuses(Ransom(0, 1, Goods(items=(0,)), CAPTIVE)) == "campaign.capture.ransom"
    club.choose(Ransom(0, 1, Goods(50), CAPTIVE))
    club.choose(ACCEPT)
    assert club.fighter(1).available
    club.set(Held(3, 0))
    club.play()
    assert club.refuses(Ransom(0, 1, Goods(captives=(3,)), Goods())) == "campaign.capture.ransom"


def test_a_swap_or_the_guilders_price_is_suggested_and_works_at_the_trading_post(club):
    club.set(Held(3, 0))
    swap, cash = suggestions(club.lists, club.books, 0)
    assert (swap.gives, cash.gives) == (Goods(captives=(3,)), Goods(25))
    assert str(cash) == "Offer Gang 1 25 credits for Ganger 1"
    club.play(Task.TRADE, 0, club.fought(), dice=[1, 1])
    club.choose(swap)
    club.choose(ACCEPT)
    assert club.fighter(1).available and club.fighter(3).available
    assert (club.decision.seat, club.decision.kind) == (0, "trade")
