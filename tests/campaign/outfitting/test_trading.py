import pytest

from tests.campaign.club import Club
from tests.campaign.outfitting.post import visit
from wartable.campaign.books import Fate, Role
from wartable.campaign.changes import Claimed, Reputation
from wartable.campaign.fighter_changes import Fated, Held
from wartable.campaign.options import Buy, BuyBack, Goods, Hire, Issue, Ransom, Sell
from wartable.campaign.outfitting import shop
from wartable.campaign.values import fighter_value, rating
from wartable.engine.options import DONE
from wartable.underhive.options import Pick


def gang_of(*roles, reputation=1):
    club = Club()
    for each in roles:
        club.hire(0, each)
    club.set(Reputation(0, reputation - 1))
    return club


@pytest.mark.rule("campaign.trade.any-order", "campaign.trade.buy", "campaign.trade.hire")
def test_a_sale_pays_for_a_recruit_and_its_gun():
    club = gang_of("leader")
    sword = club.give(0, "power-sword")
    visit(club, 30)
    assert club.refuses(Hire("ganger")) == "campaign.trade.any-order"
    club.choose(Sell(sword), dice=[1])
    club.choose(Hire("ganger"))
    assert club.books.gear(1) == []
    club.choose(Buy("lasgun"))
    club.choose(Buy("club", 1))
    club.choose(Issue(1, 1))
    assert club.gang(0).credits == 30 + 35 - 50 - 5 - 5
    assert [each.ware for each in club.books.gear(1)] == ["lasgun", "club"]


@pytest.mark.rule("campaign.trade.hire", "campaign.composition.gangers")
def test_a_gang_short_of_gangers_hires_only_gangers():
    club = visit(gang_of("leader", "juve", "specialist"))
    club.choose(Hire("slopper"))
    for _ in range(2):
        assert club.refuses(Hire("juve")) == "campaign.composition.gangers"
        assert club.refuses(Hire("champion")) == "campaign.composition.gangers"
        club.choose(Hire("ganger"))
    club.choose(Hire("juve"))
    assert club.gang(0).credits == 1000 - 20 - 100 - 20


@pytest.mark.rule("campaign.composition.champions", "campaign.fighter.starting-advancement")
def test_ten_reputation_makes_room_for_a_third_champion_who_picks_a_skill():
    roles = "leader", "champion", "champion", *["ganger"] * 5
    assert visit(gang_of(*roles, reputation=9)).refuses(Hire("champion")).endswith("champions")
    club = visit(gang_of(*roles, reputation=10))
    club.choose(Hire("champion"))
    assert len(club.decision.options) == 12
    club.choose(Pick("skill.sprint"))
    assert (club.fighter(8).skills, club.fighter(8).advancements) == (("skill.sprint",), 1)
    assert club.refuses(Hire("champion")) == "campaign.composition.champions"


@pytest.mark.rule("campaign.gang.no-size-limit")
def test_a_roster_grows_for_as_long_as_the_credits_last():
    club = visit(gang_of("leader"), 3000)
    for _ in range(60):
        club.choose(Hire("ganger"))
    assert (len(club.books.roster(0)), club.gang(0).credits) == (61, 0)


@pytest.mark.rule("campaign.composition.leader")
def test_a_gang_that_was_wiped_out_ends_with_a_leader_again():
    assert Hire("leader") in visit(gang_of()).decision.options
    club = visit(gang_of(), 50)
    club.choose(Hire("ganger"))
    club.choose(DONE)
    assert club.fighter(0).role is Role.LEADER


@pytest.mark.rule("campaign.trade.hangers-on")
def test_a_hanger_on_comes_with_chosen_kit_at_no_extra_value_and_takes_no_more():
    club = visit(gang_of("leader", reputation=4))
    club.choose(Hire("rogue-doc"))
    club.choose(Pick("stub-gun"))
    assert [each.ware for each in club.books.gear(1)] == ["stub-gun", "wargear.medicae-kit"]
    assert (club.gang(0).credits, rating(club.lists, club.books, 0)) == (950, 120 + 50)
    assert club.fighter(1).skills == ("skill.medicae",)
    for answer in (Buy("club", 1), Hire("slopper")):
        assert club.refuses(answer) == "campaign.trade.hangers-on"


@pytest.mark.rule("campaign.trade.hangers-on")
def test_hangers_on_are_limited_by_trade_and_leave_when_reputation_falls():
    club = visit(gang_of("leader", reputation=5))
    club.choose(Hire("slopper"))
    assert club.refuses(Hire("slopper")) == "campaign.trade.hangers-on"
    club.choose(Hire("ammo-jack"))
    club.choose(Pick("power-hammer"))
    club.set(Reputation(0, -1))
    visit(club).choose(Pick("2"))
    assert [each.id for each in club.books.roster(0)] == [0, 1]
    assert club.books.gear(2) == club.books.stash(0) == []


@pytest.mark.rule("campaign.trade.sell")
@pytest.mark.parametrize(
    ("ware", "die", "takings"),
    [("power-sword", 2, 45 - 20), ("combi-pistol", 1, 65 - 10), ("shotgun", 3, 5)],
)
def test_a_stash_item_sells_for_its_value_less_the_haggling(ware, die, takings):
    club = Club()
    club.hire(0, "leader", ware)
    spare = club.give(0, ware)
    visit(club, 0)
    assert club.refuses(Sell(0)) == "campaign.equipment.no-removal"
    club.choose(Sell(spare), dice=[die])
    assert (club.gang(0).credits, club.books.stash(0)) == (takings, [])
    assert club.ledger[-1].dice.faces == (die,)
    club.refuses(Sell(spare))


@pytest.mark.rule("campaign.market.house-only", "campaign.trade.buy")
def test_a_house_sells_its_own_rare_goods_freely_and_keeps_them_from_others():
    club = visit(gang_of("leader"))
    club.choose(Buy("plasma-pistol"))
    club.choose(Buy("chem-thrower"))
    assert club.gang(0).credits == 1000 - 50 - 135
    assert club.refuses(Buy("renderizer")) == "campaign.market.house-only"
    assert club.refuses(Buy("combat-shotgun")) == "campaign.trade.rare"


@pytest.mark.rule("campaign.trade.availability", "campaign.trade.rare")
def test_one_roll_sets_availability_and_each_trade_action_buys_one_item():
    club = gang_of("leader", "champion", "champion", reputation=24)
    visit(club, traders=(0, 1, 1), dice=[1, 3])
    assert club.decision.about["availability"] == 4 + 2 + 1 + 2
    assert club.refuses(Buy("wargear.grav-chute")) == "campaign.trade.rare"
    assert club.refuses(Buy("wargear.medicae-kit", trader=2)) == "campaign.trade.rare"
    club.choose(Buy("wargear.medicae-kit", trader=1))
    club.choose(Buy("plasma-pistol"))
    club.choose(Buy("ammo-cache"))
    club.choose(Buy("combat-shotgun"))
    assert club.refuses(Buy("combat-shotgun")) == "campaign.trade.rare"
    assert club.gang(0).credits == 1000 - 30 - 50 - 60 - 70


@pytest.mark.rule("campaign.skill.savvy-trader")
def test_a_savvy_trader_adds_one_and_pays_twenty_less_down_to_ten():
    club = gang_of("leader")
    savvy = club.hire(0, "champion", skills=["savvy-trader"])
    visit(club, traders=(0, savvy, savvy), dice=[2, 3])
    assert club.decision.about["availability"] == 5 + 2 + 1 + 1
    assert club.refuses(Buy("combat-shotgun")) == "campaign.trade.rare"
    club.choose(Buy("plasma-pistol", savvy, trader=savvy))
    club.choose(Buy("wargear.armoured-undersuit", trader=savvy))
    club.choose(Buy("combat-shotgun"))
    assert club.gang(0).credits == 1000 - 30 - 10 - 70
    assert fighter_value(club.lists, club.books, savvy) == 95 + 50


@pytest.mark.rule("campaign.territory.workshop")
def test_a_workshop_reaches_two_above_availability_once():
    club = gang_of("leader", "champion")
    club.set(Claimed(0, "workshop"))
    visit(club, traders=(0, 1, 1), dice=[2, 2])
    club.choose(Buy("combat-shotgun"))
    assert club.refuses(Buy("wargear.grav-chute")) == "campaign.trade.rare"
    club.choose(Buy("wargear.medicae-kit"))
    assert club.ledger[-1].rule == "campaign.territory.workshop"
    assert club.refuses(Buy("ammo-cache")) == "campaign.trade.rare"


@pytest.mark.rule("campaign.next-war.buy-back")
def test_a_released_fighter_comes_back_at_full_value_with_no_xp():
    club = gang_of("leader")
    released = club.hire(0, "specialist", "shotgun", xp=5, advancements=2)
    retired, juve = club.hire(0, "ganger"), club.hire(0, "juve")
    club.set(*(Fated(e, Fate.RELEASED) for e in (released, juve)), Fated(retired, Fate.RETIRED))
    visit(club)
    assert club.refuses(BuyBack(retired)) == "campaign.next-war.buy-back"
    assert club.refuses(BuyBack(juve)) == "campaign.composition.gangers"
    club.choose(BuyBack(released))
    back = club.fighter(released)
    assert (back.fate, back.xp, back.advancements) == (Fate.SERVING, 0, 2)
    assert club.gang(0).credits == 1000 - 50 - 30


def test_a_ransom_is_put_to_the_captor_and_trading_goes_on():
    club = gang_of("leader", "ganger")
    club.set(Held(1, 1))
    visit(club, 100)
    club.refuses(Ransom(1, 0, Goods(captives=(1,)), Goods(40)))
    club.choose(Ransom(0, 1, Goods(40), Goods(captives=(1,))))
    assert club.decision.seat == 1
    club.choose(Pick("accept"))
    assert (club.decision.kind, club.gang(0).credits) == ("trade", 60)
    assert club.fighter(1).captor is None


def test_the_shop_window_gives_each_price_and_why_not():
    club = visit(gang_of("leader", "juve"), 40, traders=(0,), dice=[3, 3])
    terms = club.lists, club.books, club.decision.about["visit"]
    wares = {each.id: each for each in shop.wares(*terms)}
    assert (wares["lasgun"].price, wares["lasgun"].house) == (5, True)
    assert (wares["attachment.gunshroud"].trader, wares["attachment.gunshroud"].refusal) == (
        0,
        None,
    )
    assert wares["wargear.grav-chute"].needs_height and wares["sword"].approximate
    assert wares["wargear.grav-chute"].refusal.reason == (
        "Grav-chute is Rare (10), and Availability is 8."
    )
    assert wares["power-sword"].refusal.reason == "That costs 45 credits, and the gang has 40."
    for_juve = [each.id for each in shop.wares(*terms, fighter=1) if not each.refusal]
    assert {"laspistol", "axe"} < set(for_juve) and "lasgun" not in for_juve
    labels = " ".join(map(str, club.decision.options))
    assert "Drop rig (needs multi-level terrain): 10" in labels and "(6, a stand-in)" in labels
