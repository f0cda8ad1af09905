import pytest

from tests.campaign.club import Club
from tests.campaign.outfitting.post import visit
from wartable.campaign.fighter_changes import Held
from wartable.campaign.options import AddCard, Buy, DropCard, Issue, Withdraw
from wartable.campaign.values import fighter_value


def equipping(role, held, stashed, house="goliath"):
    """Fighter 0 holds the first items, and the rest are in the Stash."""
    club = Club(house, "escher")
    club.hire(0, role, *held.split())
    for ware in stashed.split():
        club.give(0, ware)
    return visit(club)


def value(club):
    return fighter_value(club.lists, club.books, 0)


def refused(rule, *values):
    whole = rule if rule.startswith("underhive") else f"campaign.{rule}"
    return pytest.param(*values, whole, marks=pytest.mark.rule(whole))


@pytest.mark.parametrize(
    ("role", "held", "ware", "rule"),
    [
        refused("composition.weapon-limit", "leader", "axe axe stub-gun", "club"),
        refused("composition.weapon-limit", "leader", "renderizer axe", "club"),
        refused("composition.weapon-limit", "leader", "axe axe", "rivet-cannon"),
        refused("composition.juve-gear", "juve", "", "lasgun"),
        refused("composition.juve-gear", "juve", "", "power-hammer"),
        refused("composition.juve-gear", "juve", "", "wargear.respirator"),
        refused("composition.juve-gear", "juve", "", "armour.mesh"),
        refused("composition.juve-gear", "juve", "stub-gun", "attachment.telescopic-sight"),
        refused("composition.ganger-gear", "ganger", "", "rivet-cannon"),
        refused("composition.ganger-gear", "specialist", "", "rivet-cannon"),
        refused("wargear.ammo-cache", "leader", "", "ammo-cache"),
        refused("equipment.distribute", "leader", "frag-grenade", "frag-grenade"),
        refused("market.attachments", "leader", "", "attachment.telescopic-sight"),
        refused("market.attachments", "leader", "axe rivet-cannon", "attachment.gunshroud"),
        refused("market.attachments", "leader", "stub-gun lasgun", "attachment.gunshroud"),
        refused("market.ammunition", "leader", "combat-shotgun", "shotgun/inferno"),
        refused(
            "underhive.attachment.infra-sight", "leader", "axe autogun", "attachment.infra-sight"
        ),
    ],
)
def test_what_a_fighter_cannot_carry_is_neither_issued_nor_bought(role, held, ware, rule):
    club = Club("goliath", "escher")
    club.hire(0, role, *held.split())
    item, trader = club.give(0, ware), club.hire(0, "champion")
    visit(club, traders=[trader], dice=[6, 6])
    assert club.refuses(Issue(item, 0)) == club.refuses(Buy(ware, 0)) == rule
    assert (club.gang(0).credits, club.decision.about["traders"]) == (1000, (trader,))


@pytest.mark.rule(
    "campaign.composition.weapon-limit",
    "campaign.composition.juve-gear",
    "campaign.composition.ganger-gear",
    "campaign.equipment.distribute",
)
@pytest.mark.parametrize(
    ("role", "held", "ware", "worth"),
    [
        ("leader", "axe axe", "chem-thrower", 145 + 30 + 135),
        ("leader", "renderizer axe", "frag-grenade", 145 + 55 + 30),
        ("juve", "", "brute-cleaver", 25 + 20),
        ("juve", "stub-gun", "stub-gun/dumdum", 25 + 10),
        ("ganger", "", "power-hammer", 60 + 45),
        ("ganger", "", "armour.mesh", 60 + 15),
    ],
)
def test_what_a_fighter_can_carry_adds_to_its_value(role, held, ware, worth):
    club = equipping(role, held, ware)
    club.choose(Issue(len(held.split()), 0))
    assert (value(club), club.books.stash(0)) == (worth, [])


@pytest.mark.rule("campaign.composition.ganger-special-weapon", "campaign.equipment.house-value")
def test_after_founding_any_ganger_takes_a_special_weapon_at_the_house_value():
    club = equipping("ganger", "", "grenade-launcher")
    club.hire(0, "ganger", "grenade-launcher")
    visit(club).choose(Issue(0, 0))
    assert value(club) == 60 + 55


@pytest.mark.rule("campaign.market.gunsights", "campaign.market.attachments")
def test_a_weapon_takes_several_attachments_but_one_gunsight():
    fittings = "attachment.mono-sight attachment.gunshroud attachment.telescopic-sight"
    club = equipping("leader", "lasgun stub-gun", fittings)
    club.choose(Issue(2, 0, on=0))
    club.choose(Issue(3, 0, on=0))
    assert club.refuses(Issue(4, 0, on=0)) == "campaign.market.gunsights"
    club.choose(Issue(4, 0))
    assert [each.on for each in club.books.gear(0)] == [None, None, 0, 0, 1]
    assert value(club) == 145 + 15 + 5 + 35 + 20 + 25


@pytest.mark.rule("campaign.equipment.sets", "campaign.equipment.sets-share")
def test_the_dearest_set_is_the_fighters_value_and_sets_share_items():
    club = equipping("leader", "renderizer", "grenade-launcher spud-jacker frag-grenade")
    club.choose(AddCard(0))
    for item in (1, 2, 3):
        club.choose(Issue(item, 0, card=1))
    club.choose(Issue(3, 0, card=0))
    assert club.fighter(0).sets == ((0, 3), (1, 2, 3))
    assert (value(club), club.gang(0).credits) == (145 + 55 + 15 + 30, 1000)
    assert club.refuses(Issue(0, 0, card=1)) == "campaign.composition.weapon-limit"
    club.choose(Withdraw(3, 0, 1))
    assert value(club) == 145 + 40 + 30


@pytest.mark.rule("campaign.equipment.sets")
def test_only_leaders_and_champions_have_sets():
    assert equipping("specialist", "axe", "").refuses(AddCard(0)) == "campaign.equipment.sets"


@pytest.mark.rule("campaign.equipment.no-removal")
def test_gear_stays_on_at_least_one_card_and_never_changes_hands():
    club = equipping("champion", "axe", "")
    other = club.hire(0, "ganger")
    visit(club).choose(AddCard(0))
    for answer in (Issue(0, other), Withdraw(0, 0, 0), DropCard(0, 0)):
        assert club.refuses(answer) == "campaign.equipment.no-removal"
    club.choose(Issue(0, 0, card=1))
    club.choose(DropCard(0, 0))
    assert (club.fighter(0).sets, value(club)) == ((), 110 + 15)


def test_a_fitting_goes_wherever_its_weapon_does():
    club = equipping("leader", "stub-gun", "stub-gun/dumdum attachment.gunshroud")
    for answer in (Issue(1, 0), AddCard(0), Issue(0, 0, card=1), Issue(2, 0)):
        club.choose(answer)
    assert club.fighter(0).sets == ((0, 1, 2), (0, 1, 2))
    assert club.refuses(Withdraw(1, 0, 0)) == "campaign.market.attachments"
    club.choose(Withdraw(0, 0, 0))
    assert club.fighter(0).sets == ((), (0, 1, 2))


def test_a_captive_is_given_nothing():
    club = equipping("leader", "", "axe")
    club.set(Held(0, 1))
    assert visit(club).refuses(Issue(0, 0)) == "campaign.equipment.distribute"
