"""Each shipped ability and weapon does what its text or profile says, and nothing else."""

import pytest

from tests.fantasy.content.shipped import CONTENT, block, pool, still, troop
from tests.fantasy.table import BOW, FLAME, SWORD, position, unit
from wartable.fantasy import profiles, stats
from wartable.fantasy.pools import block_test, eligible, is_orc, pools_of, spell_pool

OWN = {
    "champion": {"attacks in melee": 1, "attacks charging": 1},
    "marksman": {"hit shooting": 1},
    "shields": {"block shots": 1},
    "elusive": {"evade shots": 1},
    "hedge-of-spears": {"initiative": 2},
    "tempered-plate": {"re-roll blows": 1, "re-roll shots": 1, "re-roll spells": 1},
    "headlong": {"re-roll charging": 2},
    "stone-hide": {"block spells": 2},
    "half-there": {"evade blows": 1, "evade shots": 1, "evade spells": 1},
    "nothing-to-pierce": {"block shots": 1},
}
AURAS = {
    "oak-banner": (4, "", {"nerve": 1}),
    "marching-drum": (4, "infantry", {"speed": 1}),
    "silver-clarion": (6, "cavalry", {"charge": 1}),
    "kings-eye": (9, "", {"nerve": 1}),
    "drillmaster": (
        *(8, "infantry"),
        {"re-roll in melee": 1, "re-roll charging": 1, "re-roll shooting": 1},
    ),
    "skull-totem": (4, "", {"nerve": 1}),
    "war-drum": (4, "", {"charge": 1}),
    "tusk-horn": (6, "cavalry", {"speed": 1}),
    "worse-than-the-enemy": (9, "", {"nerve": 1}),
    "whip-hand": (8, "infantry", {"speed": 1, "initiative": 1}),
    "sodden-standard": (4, "", {"re-roll blows": 1, "re-roll shots": 1, "re-roll spells": 1}),
    "sunken-bell": (6, "infantry", {"speed": 1}),
    "conch-of-the-deep": (6, "cavalry", {"initiative": 1}),
    "queens-will": (9, "infantry", {"hit in melee": 1, "hit charging": 1}),
}
# Range, attacks, the roll to hit, Damage and what comes off blocks; then the last three charging.
WEAPONS = {
    "hand-weapon": "0 1 4 1 0",
    "knife": "0 1 5 1 0",
    "staff": "0 2 4 1 0",
    "crew-tools": "0 3 5 1 0",
    "spear": "0 1 4 1 0",
    "greatsword": "0 2 4 1 1",
    "longbow": "24 1 4 1 0",
    "crossbow": "20 1 4 1 1",
    "wall-gun": "30 1 4 3 2",
    "lance": "0 2 3 1 0  3 2 1",
    "hooves": "0 1 5 1 0",
    "horse-bow": "16 2 5 1 0",
    "trebuchet-stone": "48 1 5 2 1",
    "crown-sword": "0 4 3 2 1",
    "beak-and-talons": "0 5 3 1 0",
    "marshals-blade": "0 4 3 1 1",
    "cleaver": "0 2 4 1 0",
    "maul": "0 2 3 2 0",
    "scrap-bow": "18 1 5 1 0",
    "harpoon": "12 1 4 2 1",
    "tusks": "0 2 4 1 0  3 1 1",
    "sling": "14 1 5 1 0",
    "troll-fists": "0 3 4 2 1",
    "burning-slag": "36 1 5 1 0",
    "bosss-axe": "0 5 3 2 0",
    "wyvern-sting": "0 2 3 3 2",
    "wyvern-bile": "10 1 4 1 0",
    "rusted-blade": "0 1 4 1 0",
    "barrow-glaive": "0 2 4 1 1",
    "reed-bow": "20 1 5 1 0",
    "wisp-lantern": "12 2 4 1 2",
    "cold-touch": "0 2 4 1 2",
    "eel-spear": "0 2 4 1 0  4 2 0",
    "kelpie-bite": "0 1 4 1 0",
    "hydra-jaws": "0 6 4 2 0",
    "marsh-gas": "16 1 4 1 1",
    "tide-sceptre": "0 4 3 2 1",
}


def measured(*kit, others=()):
    """Every number that an ability could change, so that higher is better."""
    foes = unit("foes", (30, 10), 1, SWORD, BOW)
    battle = still(unit("Ours", (30, 30), 1, SWORD, BOW, *kit), foes, *others)
    ours = battle.unit["Ours"]
    found = {
        "speed": stats.speed(battle, ours),
        "charge": stats.charge_bonus(battle, ours).value,
        "nerve": stats.nerve(battle, ours).value,
        "initiative": stats.initiative(battle, ours).value,
    }
    for when, made in {
        "in melee": pool(battle, "Ours", "foes"),
        "charging": pool(battle, "Ours", "foes", charging=True),
        "shooting": pool(battle, "Ours", "foes", "ranged"),
    }.items():
        found |= {f"attacks {when}": made.attacks, f"hit {when}": -made.test.need}
        found |= {f"re-roll {when}": made.test.reroll, f"damage {when}": made.damage}
        found[f"pierce {when}"] = made.pierce.value
    for what, taken in {
        "blows": pool(battle, "foes", "Ours"),
        "shots": pool(battle, "foes", "Ours", "ranged"),
        "spells": spell_pool(battle, battle.unit["foes"], FLAME, ours),
    }.items():
        test = block_test(battle, taken, ours)
        found |= {f"evade {what}": taken.test.need, f"block {what}": -test.need}
        found[f"re-roll {what}"] = test.reroll
    return found


PLAIN = measured()


def gains(*kit, others=()):
    now = measured(*kit, others=others)
    return {key: now[key] - PLAIN[key] for key in now if now[key] != PLAIN[key]}


def test_every_ability_and_weapon_is_tested_here_and_belongs_to_a_unit():
    units = CONTENT.units.values()
    models = [model for each in units for model in each.models]
    borne = {id_ for each in (*units, *models) for id_ in each.abilities}
    assert {*OWN, *AURAS} == {*CONTENT.abilities} == borne
    carried = {id_ for each in models for id_ in each.weapons}
    assert {*WEAPONS} == {each for each in CONTENT.weapons if "." not in each} == carried


@pytest.mark.parametrize("id_", OWN)
def test_an_ability_helps_its_bearer_alone(id_):
    ability = CONTENT.abilities[id_]
    assert gains(ability) == OWN[id_]
    assert not gains(others=[unit("Bearer", (32, 30), 1, ability)])


@pytest.mark.parametrize("id_", AURAS)
def test_an_aura_reaches_those_that_its_text_names(id_):
    (reach, keyword, wanted), ability = AURAS[id_], CONTENT.abilities[id_]
    assert f"{keyword or 'units'} within {reach}″" in ability.text
    near, far = ([unit("Bearer", (31 + each, 30), 1, ability)] for each in (reach, reach + 0.1))
    assert gains(keyword, others=near) == wanted
    assert not gains(keyword, others=far)
    assert gains("machine", others=near) == ({} if keyword else wanted)


@pytest.mark.parametrize("id_", WEAPONS)
def test_a_weapon_attacks_with_its_profile(id_):
    reach, attacks, *numbers = map(int, WEAPONS[id_].split())
    weapon = CONTENT.weapons[id_]
    near, far = unit("near", (11 + reach, 20)), unit("far", (11.2 + reach, 22))
    battle = still(unit("Ours", (10, 20), 1, weapon), near, far)
    ours = battle.unit["Ours"]
    assert eligible(battle, ours, weapon, battle.unit["near"])
    assert not eligible(battle, ours, weapon, battle.unit["far"])
    for charging, wanted in ((False, numbers[:3]), (True, numbers[-3:])):
        made = pool(battle, "Ours", "near", "ranged" if reach else "melee", charging=charging)
        assert [made.attacks, made.test.need, made.damage, made.pierce.value] == [attacks, *wanted]
        assert made.test.reroll == (id_ == "reed-bow")
    assert f"{numbers[0]}+ to hit, Damage {numbers[1]}" in profiles.weapon_text(weapon)


@pytest.mark.parametrize(
    ("id_", "caught"),
    [("trebuchet-stone", 3), ("burning-slag", 5), ("wyvern-bile", 3), ("marsh-gas", 3)],
)
def test_a_template_disperses_on_a_miss_and_hits_all_under_it(id_, caught):
    ours, foes = unit("Ours", (30, 28), 1, CONTENT.weapons[id_]), unit("foes", (24, 20), 13)
    table = position(ours, foes, phase="shooting").choose("foes")
    middle = next(each for each in table.decision.options if each.at == (30, 20))
    table.choose(middle, dice="2  0 3 " + " 6" * caught)
    assert table.events("template")[0].data["at"] == (33, 20)


def test_a_champion_has_its_extra_attack_and_lends_its_nerve():
    battle = still(troop("shire-spears", (20, 30)), unit("foes", (20, 10), 1, BOW))
    ours = battle.unit["Ours"]
    (made,) = pools_of(battle, ours, CONTENT.weapons["spear"], battle.unit["foes"], ours.models)
    assert made.attacks == 10 + 1
    assert stats.nerve(battle, ours).value == 9 + 1  # The Sergeant's, and the banner.
    assert block(battle, "foes", "Ours", "ranged").need == 4


def test_orcs_shoot_carelessly_but_their_goblins_and_trolls_are_not_orcs():
    for id_, type_ in CONTENT.units.items():
        battle = still(troop(id_, (10, 30)))
        plain = id_.startswith(("goblin", "slag-trolls", "boss-on"))
        assert is_orc(battle, battle.unit["Ours"]) == (type_.faction == "orcs" and not plain)


@pytest.mark.parametrize("id_", ["king-on-gryphon", "boss-on-wyvern", "kelpie-riders"])
def test_riders_charge_at_two_more_initiative(id_):
    battle = still(troop(id_, (10, 30)))
    calm, keen = (stats.initiative(battle, battle.unit["Ours"], charging=e) for e in (False, True))
    assert keen.value == calm.value + 2
