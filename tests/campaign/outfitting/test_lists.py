"""The shipped lists against the rulebook's, and a player's own on top."""

import pytest

from wartable.errors import BadFile
from wartable.storage.campaign.lists import SHIPPED, check_file, load_lists, own_folder, recognises
from wartable.underhive.lists.roster import Roster, price_list


def lists():
    return load_lists(own=False)


def case(rule, *values):
    return pytest.param(*values, marks=pytest.mark.rule(f"campaign.{rule}"), id=rule)


def table(text):
    """From "ware numbers, ware numbers"."""
    rows = map(str.split, text.split(","))
    return {ware: tuple(map(int, numbers)) for ware, *numbers in rows}


MARKET = {
    "basic-weapons": "autogun 15 0, lasgun 15 0, shotgun 30 0, combat-shotgun 70 7",
    "pistols": "stub-gun 5 0, autopistol 10 0, laspistol 10 0, plasma-pistol 50 9,"
    "combi-pistol 65 11",
    "special-weapons": "grenade-launcher 65 8",
    "close-combat": "club 5 0, axe 15 0, fighting-knife 15 0, power-sword 50 9",
    "grenades": "frag-grenade 30 0, krak-grenade 45 8, choke-grenade 50 9",
    "common-wargear": "wargear.filter-plugs 10 0, wargear.drop-rig 10 0, wargear.skinblade 10 0,"
    "wargear.respirator 15 0, wargear.strip-kit 15 0, wargear.grapnel-launcher 25 0",
    "rare-wargear": "wargear.armoured-undersuit 25 7, wargear.bio-scanner 30 8,"
    "wargear.medicae-kit 30 9, wargear.photo-goggles 35 9, wargear.bio-booster 35 11,"
    "wargear.grav-chute 50 10, ammo-cache 60 8",
    "attachments": "attachment.gunshroud 20 8, attachment.las-projector 35 9,"
    "attachment.suspensor 60 10",
    "gunsights": "attachment.telescopic-sight 25 0, attachment.mono-sight 35 9,"
    "attachment.infra-sight 40 8",
    "ammunition": "stub-gun/dumdum 5 0, shotgun/inferno 15 8, shotgun/executioner 20 9,"
    "grenade-launcher/smoke 15 0, grenade-launcher/choke 35 9, grenade-launcher/scare 45 10",
}


@pytest.mark.parametrize("text", [case(f"market.{rule}", text) for rule, text in MARKET.items()])
def test_the_trading_post_has_the_printed_prices_and_rarities(text):
    market, printed = lists().market, table(text)
    assert {ware: (market[ware].price, market[ware].rarity) for ware in printed} == printed
    assert not any(market[ware].approximate for ware in printed)


@pytest.mark.rule("campaign.market.stand-in-rarity")
def test_all_else_at_the_trading_post_is_marked_as_approximate():
    printed = table(",".join(MARKET.values()))
    others = {ware: each for ware, each in lists().market.items() if ware not in printed}
    assert all(each.approximate for each in others.values())
    assert {ware: (each.price,) for ware, each in others.items()} == table(
        "combat-shotgun/firestorm 30, bolt-pistol 50, sawn-off-shotgun 15, flail 20, sword 20,"
        "two-handed 25, photon-flash 15, scare-grenade 45, smoke-grenade 15, armour.mesh 15"
    )


PLATES, FLAK = "armour.furnace-plates", "armour.flak"


@pytest.mark.parametrize(
    ("house", "line", "cost", "armour", "profile"),
    [
        case(f"{house}.{line}", house, line, *rest)
        for house, line, *rest in [
            ("goliath", "leader", 145, PLATES, "4 3 3 4 4 2 3 3 5 4 8 7"),
            ("goliath", "champion", 110, PLATES, "4 3 4 4 4 2 4 2 6 5 8 8"),
            ("goliath", "juve", 25, "", "5 4 5 3 3 1 3 1 9 5 10 9"),
            ("goliath", "ganger", 60, PLATES, "4 4 4 4 4 1 4 1 8 5 9 8"),
            ("escher", "leader", 120, FLAK, "5 3 3 3 3 2 2 3 5 6 6 7"),
            ("escher", "champion", 95, FLAK, "5 3 3 3 3 2 2 2 6 7 6 6"),
            ("escher", "juve", 20, "", "6 4 5 2 3 1 2 1 8 9 8 8"),
            ("escher", "ganger", 50, FLAK, "5 4 4 3 3 1 3 1 7 8 7 7"),
        ]
    ],
)
def test_a_recruit_is_as_printed(house, line, cost, armour, profile):
    recruit = lists().houses[house].recruits[line]
    assert (recruit.cost, recruit.armour) == (cost, armour)
    assert recruit.profile == tuple(map(int, profile.split()))


@pytest.mark.rule(
    "campaign.goliath.weapons",
    "campaign.goliath.wargear",
    "campaign.escher.weapons",
    "campaign.escher.wargear",
)
def test_the_house_equipment_lists_are_as_printed():
    printed = {
        "goliath": "stub-cannon 20, combat-shotgun 60, axe 15, fighting-knife 10, spud-jacker 15,"
        "brute-cleaver 20, power-hammer 45, renderizer 40, stub-gun 5, combi-pistol 65,"
        "grenade-launcher 55, rivet-cannon 70, frag-grenade 30, krak-grenade 45,"
        "wargear.respirator 15, wargear.stimm-slug 30, wargear.photo-goggles 35",
        "escher": "autogun 15, lasgun 5, shotgun 30, shock-whip 25, stiletto-knife 20,"
        "power-sword 45, stiletto-sword 35, autopistol 10, laspistol 10, plasma-pistol 50,"
        "needle-bolter 80, chem-thrower 135, frag-grenade 30, choke-grenade 40, krak-grenade 45,"
        "wargear.chem-synth 15, wargear.respirator 15",
    }
    for house, text in printed.items():
        assert {w: (price,) for w, price in lists().houses[house].prices.items()} == table(text)


@pytest.mark.parametrize(
    ("house", "rows"),
    [
        case("goliath.skill-access", "goliath", ["-PS-PPS-", "-PS-PSS-", "SS--P---", "-PS-P-S-"]),
        case("escher.skill-access", "escher", ["P-PSSP--", "P-PSSS--", "P-SS----", "P-PSS---"]),
    ],
)
def test_skill_access_is_as_printed(house, rows):
    sets = ["agility", "brawn", "combat", "cunning", "ferocity", "leadership", "shooting", "savant"]
    for role, row in zip(("leader", "champion", "juve", "specialist"), rows, strict=True):
        access = lists().houses[house].access[role]
        marks = dict.fromkeys(access.primary, "P") | dict.fromkeys(access.secondary, "S")
        assert "".join(marks.get(each, "-") for each in sets) == row


@pytest.mark.rule("campaign.skill.table", "campaign.founding.own-lists")
def test_the_skill_table_is_in_the_order_of_the_die():
    printed = {
        "agility": "catfall clamber dodge mighty-leap spring-up sprint",
        "brawn": "bull-charge bulging-biceps crushing-blow headbutt hurl iron-jaw",
        "combat": "combat-master counter-attack disarm parry step-aside rain-of-blows",
        "cunning": "backstab escape-artist evade infiltrate lie-low overwatch",
        "ferocity": "berserker impetuous fearsome nerves-of-steel true-grit unstoppable",
        "leadership": "commanding-presence inspirational iron-will mentor overseer regroup",
        "savant": "ballistics-expert connected fixer medicae munitioneer savvy-trader",
        "shooting": "fast-shot gunfighter hip-shooting marksman precision-shot trick-shot",
    }
    assert lists().skills == {k: tuple(f"skill.{e}" for e in v.split()) for k, v in printed.items()}


def test_a_skirmish_gang_cannot_buy_what_only_a_campaign_uses():
    on_sale = price_list(lists().catalogue, Roster("", "escher", whole_armoury=True))
    idle = {"wargear.skinblade", *(f"skill.{e}" for e in ("mentor", "connected", "fixer"))}
    assert on_sale.keys().isdisjoint({*idle, "skill.savvy-trader"})


def write(text):
    path = own_folder() / "mine.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def test_a_players_file_changes_only_what_it_gives_however_it_is_typed():
    path = write(
        '\ufeff[[Trading_Post]]\r\nID = " Bolt-Pistol "\r\nrarity = 10\r\n'
        '[[house_lists]]\r\nid = "goliath"\r\nprices.Lasgun = 20\r\nrecruits.Juve.cost = 30\r\n'
    )
    mine = load_lists()
    assert (mine.market["bolt-pistol"].price, mine.market["bolt-pistol"].rarity) == (50, 10)
    goliath = mine.houses["goliath"]
    assert (goliath.prices["lasgun"], goliath.prices["axe"]) == (20, 15)
    assert goliath.recruits["juve"].cost == 30
    assert "lasgun" not in lists().houses["goliath"].prices
    assert recognises(path)
    assert check_file(path) == "campaign lists with 1 House list, 1 ware"
    assert check_file(SHIPPED / "skills.toml") == "campaign lists with 8 skill sets"


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ('[[trading_post]]\nid = "lasgn"\nprice = 5', "lasgn", 'did you mean "lasgun"?'),
        ('[[trading_post]]\nid = "lasgun"\nprice = -5', "lasgun", '"price" must be from 5'),
        ('[[trading_post]]\nid = "lasgun"\nrarty = 5', "lasgun", 'did you mean "rarity"?'),
        ('[[house_lists]]\nid = "escher"\nprices.raygun = 5', "escher", 'no ware "raygun"'),
        ('[[house_lists]]\nid = "escher"\naccess.juve.primary = ["x"]', "escher", "no skill set"),
        ('[[skill_sets]]\nid = "brawn"\nskills = ["skill.hurl"]', "brawn", "six different"),
        ('[[hirelings]]\nid = "slopper"\nkit = [["ladle"]]', "slopper", '"ladle"'),
        ('[[hirelings]]\nid = "slopper"\nprofile = [1]', "slopper", "too short"),
    ],
)
def test_a_fault_names_the_file_the_place_and_the_cause(text, place, cause):
    path = write(text)
    with pytest.raises(BadFile) as fault:
        load_lists()
    assert fault.value.path == path
    assert place in fault.value.place
    assert cause in fault.value.cause
