"""Founding a skirmish gang: the lists, the limits, and the refusals."""

from dataclasses import replace

import pytest

from wartable.engine.chance import Stream
from wartable.errors import IllegalChoice
from wartable.storage.underhive import load_content
from wartable.storage.underhive.rosters import filed
from wartable.underhive.content import Arm, Rank
from wartable.underhive.lists import Hire, Roster, cost, faults, gang_of, random_gang, shopping
from wartable.underhive.lists.at_random import random_roster
from wartable.underhive.lists.roster import shelf_of, wares

LEADER, CHAMPION, GANGER = 0, 1, 2


def gang(house="goliath", whole_armoury=False):
    """A Leader, a Champion and three Gangers, with nothing."""
    ranks = [Rank.LEADER, Rank.CHAMPION, *[Rank.GANGER] * 3]
    fighters = tuple(Hire(name, rank) for name, rank in zip("ABCDE", ranks, strict=True))
    return Roster("Test", house, fighters, whole_armoury)


def buy(roster, index, *shopping_list, arm=None):
    for ware in shopping_list:
        roster = shopping.buy(load_content(), roster, index, ware, arm)
    return roster


def refusal(attempt, *arguments, **keywords):
    with pytest.raises(IllegalChoice) as caught:
        attempt(*arguments, **keywords)
    return caught.value.rule.removeprefix("underhive."), caught.value.reason


def hire(roster, rank):
    return shopping.hire(load_content(), roster, Hire("New", rank))[0]


def on_sale(house, index, *shelves):
    """What a fighter can really buy from these shelves, and what it adds to the bill."""
    content, roster, found = load_content(), gang(house), {}
    for ware in content.prices:
        if shelf_of(content, ware) in shelves:
            try:
                found[ware] = cost(content, buy(roster, index, ware)) - cost(content, roster)
            except IllegalChoice:
                continue
    return found


def card(roster, index):
    return gang_of(load_content(), roster, "test").fighters[index]


def rules(*ids):
    return pytest.mark.rule(*(f"underhive.skirmish.{each}" for each in ids))


@pytest.mark.parametrize(
    ("house", "base", "cards"),
    [
        pytest.param(
            "goliath",
            1.26,
            [
                (145, (4, 3, 3, 4, 4, 2, 3, 3, 5, 4, 8, 7)),
                (110, (4, 3, 4, 4, 4, 2, 4, 2, 6, 5, 8, 8)),
                (60, (4, 4, 4, 4, 4, 1, 4, 1, 8, 5, 9, 8)),
            ],
            marks=rules("goliath-fighters"),
        ),
        pytest.param(
            "escher",
            0.98,
            [
                (115, (5, 3, 3, 3, 3, 2, 2, 3, 5, 6, 6, 7)),
                (90, (5, 3, 3, 3, 3, 2, 2, 2, 6, 7, 6, 6)),
                (45, (5, 4, 4, 3, 3, 1, 3, 1, 7, 8, 7, 7)),
            ],
            marks=rules("escher-fighters"),
        ),
    ],
)
def test_fighters_have_their_printed_costs_and_profiles(house, base, cards):
    made = [card(gang(house), index) for index in (LEADER, CHAMPION, GANGER)]
    assert [(each.cost, each.profile) for each in made] == cards
    assert {each.base for each in made} == {base}


@rules("goliath-weapons", "goliath-status-weapons", "status-weapons")
def test_the_goliath_weapon_lists():
    common = {"brute-cleaver": 15, "combat-shotgun": 30, "fighting-knife": 5, "stub-gun": 5}
    common |= {"grenade-launcher": 140, "spud-jacker": 10, "stub-cannon": 15}
    status = {"rivet-cannon": 110, "combi-pistol": 35, "power-hammer": 25, "renderizer": 35}
    assert on_sale("goliath", GANGER, "weapon") == common
    assert on_sale("goliath", CHAMPION, "weapon") == common | status
    assert on_sale("goliath", LEADER, "weapon") == common | status


@rules("escher-weapons", "escher-status-weapons", "status-weapons")
def test_the_escher_weapon_lists():
    common = {"autogun": 15, "autopistol": 10, "lasgun": 10, "laspistol": 5, "power-sword": 25}
    common |= {"shotgun": 20, "stiletto-knife": 15}
    status = {"needle-bolter": 35, "chem-thrower": 125, "plasma-pistol": 35, "shock-whip": 20}
    assert on_sale("escher", GANGER, "weapon") == common
    assert on_sale("escher", CHAMPION, "weapon") == common | status
    assert on_sale("escher", LEADER, "weapon") == common | status


@rules("goliath-wargear", "escher-wargear")
def test_the_wargear_lists_can_be_bought_in_any_mix():
    both = {"frag-grenade": 15, "krak-grenade": 25, "wargear.respirator": 15}
    for house, stock in (
        ("goliath", both | {"wargear.stimm-slug": 30}),
        ("escher", both | {"choke-grenade": 35, "wargear.chem-synth": 10}),
    ):
        assert on_sale(house, GANGER, "grenade", "wargear", "armour") == stock
        assert buy(gang(house), GANGER, *stock).fighters[GANGER].wargear == tuple(stock)


@rules("goliath-armour", "escher-armour")
def test_everyone_wears_the_house_armour():
    for index in (LEADER, CHAMPION, GANGER):
        assert card(gang("goliath"), index).perks == ("armour.furnace-plates",)
        assert card(gang("escher"), index).perks == ("armour.flak",)


@rules("goliath-skills", "escher-skills", "skill-choice")
@pytest.mark.parametrize(
    ("house", "names"),
    [
        (
            "goliath",
            "nerves-of-steel bull-charge bulging-biceps commanding-presence crushing-blow "
            "fearsome-skirmish true-grit unstoppable-skirmish",
        ),
        (
            "escher",
            "marksman commanding-presence counter-attack disarm dive dodge sprint gunfighter",
        ),
    ],
)
def test_skills_are_free_and_go_by_rank(house, names):
    skills = {f"skill.{each}": 0 for each in names.split()}
    assert on_sale(house, GANGER, "skill") == {}
    assert on_sale(house, CHAMPION, "skill") == skills
    assert on_sale(house, LEADER, "skill") == skills | {"skill.iron-will": 0, "skill.rally": 0}


@rules("skill-choice")
def test_each_leader_and_champion_has_exactly_one_skill():
    roster = buy(gang(), LEADER, "skill.rally", "skill.true-grit")
    assert card(roster, LEADER).perks == ("armour.furnace-plates", "skill.true-grit")
    assert faults(load_content(), roster) == [
        ("underhive.skirmish.skill-choice", "B needs a skill.", CHAMPION, True)
    ]
    assert faults(load_content(), buy(roster, CHAMPION, "skill.true-grit")) == []


@rules("composition")
def test_one_leader_up_to_two_champions_and_at_least_three_gangers():
    assert refusal(hire, gang(), Rank.LEADER)[0] == "skirmish.composition"
    roster = hire(gang(), Rank.CHAMPION)
    assert [each.name for each in roster.fighters] == ["A", "B", "New", "C", "D", "E"]
    assert refusal(hire, roster, Rank.CHAMPION)[1] == "A gang has no more than 2 Champions."
    short = replace(roster, fighters=roster.fighters[-2:])
    assert [each.reason for each in faults(load_content(), short)] == [
        "The gang needs 1 Leader.",
        "The gang needs 1 more Ganger.",
    ]


@rules("budget")
def test_the_budget_can_be_spent_to_the_last_credit_and_no_further():
    roster = gang()
    for _ in range(17):
        roster = hire(roster, Rank.GANGER)
    assert cost(load_content(), roster) == 145 + 110 + 20 * 60 == 1455
    assert refusal(hire, roster, Rank.GANGER) == (
        "skirmish.budget",
        "That costs 60 credits, and the gang has 45 left.",
    )
    roster = buy(roster, GANGER, "combat-shotgun", "frag-grenade")
    assert refusal(buy, roster, GANGER, "stub-gun")[0] == "skirmish.budget"
    assert "underhive.skirmish.budget" not in {f.rule for f in faults(load_content(), roster)}
    over = replace(roster, fighters=(*roster.fighters, Hire("Extra", Rank.GANGER)))
    assert (
        faults(load_content(), over)[0].reason == "The gang is 60 credits over its budget of 1,500."
    )
    assert buy(over, LEADER, "skill.rally").fighters[LEADER].skill == "skill.rally"


@rules("budget")
def test_a_skirmish_has_no_trading_post():
    roster = buy(gang(), GANGER, "stub-gun")
    assert refusal(buy, roster, GANGER, "attachment.gunshroud", arm=0)[0] == "skirmish.budget"
    assert refusal(buy, roster, GANGER, "stub-gun/dumdum", arm=0)[0] == "skirmish.budget"
    assert refusal(shopping.buy_cache, load_content(), roster)[0] == "skirmish.budget"


@rules("weapon-limit")
def test_three_slots_hold_doubled_weapons_and_no_grenades():
    roster = buy(gang(), GANGER, "stub-gun", "stub-gun", "stub-gun", "frag-grenade")
    assert [arm.weapon for arm in card(roster, GANGER).arms] == [*["stub-gun"] * 3, "frag-grenade"]
    assert refusal(buy, roster, GANGER, "fighting-knife")[0] == "skirmish.weapon-limit"
    assert refusal(buy, roster, GANGER, "frag-grenade")[0] == "skirmish.weapon-limit"


@rules("weapon-limit")
@pytest.mark.parametrize("large", ["rivet-cannon", "renderizer", "chem-thrower", "two-handed"])
def test_a_large_weapon_fills_two_slots_even_with_bulging_biceps(large):
    roster = buy(gang(whole_armoury=True), LEADER, "skill.bulging-biceps", large, "stub-gun")
    assert refusal(buy, roster, LEADER, "club")[0] == "skirmish.weapon-limit"


@pytest.mark.parametrize(
    ("index", "ware", "rule", "words"),
    [
        (GANGER, "lasgun", "goliath-weapons", "Lasgun is not on House Goliath's list."),
        (GANGER, "choke-grenade", "goliath-wargear", "is not on House Goliath's list"),
        (GANGER, "armour.mesh", "goliath-armour", "is not on House Goliath's list"),
        (LEADER, "skill.dodge", "goliath-skills", "is not on House Goliath's list"),
        (GANGER, "power-hammer", "status-weapons", "for Leaders and Champions"),
        (GANGER, "skill.true-grit", "skill-choice", "Only Leaders and Champions"),
        (CHAMPION, "skill.rally", "skill-choice", "Rally is for the Leader only."),
    ],
)
def test_a_refusal_names_its_rule_and_says_why(index, ware, rule, words):
    cited, reason = refusal(buy, gang(), index, ware)
    assert cited == f"skirmish.{rule}"
    assert words in reason


@pytest.mark.rule("underhive.armour.one-kind")
def test_bought_armour_replaces_the_houses_and_only_one_is_worn():
    roster = buy(gang(whole_armoury=True), GANGER, "armour.mesh", "wargear.armoured-undersuit")
    assert card(roster, GANGER).perks == ("armour.mesh", "wargear.armoured-undersuit")
    assert refusal(buy, roster, GANGER, "armour.flak")[0] == "armour.one-kind"
    assert refusal(buy, roster, LEADER, "armour.furnace-plates")[0] == "armour.one-kind"


@pytest.mark.rule("underhive.attachment.fitting")
@pytest.mark.parametrize(
    ("weapon", "takes"),
    [
        ("laspistol", "gunshroud las-projector telescopic-sight infra-sight"),
        ("lasgun", "gunshroud las-projector telescopic-sight mono-sight infra-sight"),
        ("grenade-launcher", "las-projector telescopic-sight mono-sight infra-sight"),
        ("rivet-cannon", "suspensor mono-sight"),
        ("sword", ""),
    ],
)
def test_an_attachment_fits_only_its_classes_of_weapon(weapon, takes):
    roster = buy(gang(whole_armoury=True), GANGER, weapon)
    for perk in (each for each in load_content().perks if each.startswith("attachment.")):
        if perk.removeprefix("attachment.") in takes.split():
            assert card(buy(roster, GANGER, perk, arm=0), GANGER).arms == (Arm(weapon, (perk,)),)
        else:
            assert refusal(buy, roster, GANGER, perk, arm=0)[0].startswith("attachment.")


@pytest.mark.rule("underhive.attachment.fitting")
def test_a_weapon_takes_many_attachments_but_one_gunsight():
    roster = buy(gang(whole_armoury=True), GANGER, "lasgun", "lasgun")
    fitted = ("attachment.gunshroud", "attachment.las-projector", "attachment.mono-sight")
    roster = buy(roster, GANGER, *fitted, arm=0)
    for again in ("attachment.infra-sight", "attachment.telescopic-sight", "attachment.gunshroud"):
        assert refusal(buy, roster, GANGER, again, arm=0)[0] == "attachment.fitting"
    assert refusal(buy, roster, GANGER, "attachment.gunshroud")[0] == "attachment.fitting"
    roster = buy(roster, GANGER, "attachment.infra-sight", arm=1)
    assert card(roster, GANGER).cost == 60 + 2 * 15 + 20 + 35 + 35 + 40


@pytest.mark.rule("underhive.attachment.infra-sight")
@pytest.mark.parametrize("weapon", ["autogun", "combat-shotgun", "needle-bolter"])
def test_an_infra_sight_is_barred_if_any_profile_has_rapid_fire(weapon):
    roster = buy(gang(whole_armoury=True), GANGER, weapon)
    rule, _ = refusal(buy, roster, GANGER, "attachment.infra-sight", arm=0)
    assert rule == "attachment.infra-sight"


@pytest.mark.rule("underhive.weapon.special-ammo")
def test_special_ammunition_needs_its_gun_and_is_sold_with_it():
    bare = buy(gang(whole_armoury=True), GANGER, "combat-shotgun")
    roster = buy(bare, GANGER, "shotgun")
    assert refusal(buy, roster, GANGER, "shotgun/inferno", arm=0)[0] == "weapon.special-ammo"
    loaded = buy(roster, GANGER, "shotgun/inferno", arm=1)
    assert card(loaded, GANGER).arms[1] == Arm("shotgun", (), ("inferno",))
    assert refusal(buy, loaded, GANGER, "shotgun/inferno", arm=1)[0] == "weapon.special-ammo"
    assert shopping.sell(loaded, GANGER, "shotgun/inferno", 1) == roster
    assert shopping.sell(loaded, GANGER, "shotgun", 1) == bare


@pytest.mark.rule("underhive.gangs.whole-armoury")
def test_the_whole_armoury_sells_anything_at_its_own_prices():
    content = load_content()
    roster = buy(gang(whole_armoury=True), GANGER, "combat-shotgun", "shock-whip")
    roster = buy(buy(roster, LEADER, "skill.overwatch"), CHAMPION, "skill.hurl")
    roster = shopping.buy_cache(content, roster)
    assert cost(content, roster) == 145 + 110 + 180 + 70 + 25 + 60
    assert faults(content, roster) == []
    made = gang_of(content, roster, "test")
    assert (made.house_rules, made.caches) == (True, 1)
    assert len(faults(content, replace(roster, whole_armoury=False))) == 4


def test_namesakes_and_the_nameless_can_be_told_apart_in_play():
    roster = gang()
    for index, name in enumerate(["Lug", "Lug", "Lug 2", "", " "]):
        roster = shopping.rename(roster, index, name)
    names = [each.name for each in gang_of(load_content(), roster, "test").fighters]
    assert names == ["Lug", "Lug 2", "Lug 2 2", "Ganger", "Ganger 2"]


def test_each_house_has_two_legal_ready_made_gangs_and_plenty_of_names():
    content = load_content()
    assert [(each.id, each.house) for each in content.gangs.values()] == [
        ("ash-widows", "escher"),
        ("slag-kings", "goliath"),
        ("neon-vipers", "escher"),
        ("furnace-dogs", "goliath"),
    ]
    assert all(g.rating == 1500 and 10 <= len(g.fighters) <= 12 for g in content.gangs.values())
    assert [faults(content, each.roster) for each in filed(content)] == [[]] * 4
    assert all(len(set(house.names)) >= 40 for house in content.houses.values())


def test_random_gangs_are_legal_repeatable_and_reach_every_shelf():
    content, shelves = load_content(), set()
    for seed in range(40):
        house, whole = ("escher", "goliath")[seed % 2], seed % 4 > 1
        roster = random_roster(content, house, Stream(seed), whole)
        assert faults(content, roster) == []
        assert all(fighter.arms for fighter in roster.fighters)
        shelves |= {shelf_of(content, ware) for each in roster.fighters for ware in wares(each)}
    assert len(shelves) == 7
    assert random_gang(content, "escher", Stream(1)) == random_gang(content, "escher", Stream(1))
