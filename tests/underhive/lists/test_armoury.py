"""Every weapon's profiles and price, against the printed tables."""

import pytest

from wartable.storage.underhive import load_content
from wartable.underhive.lists import profiles

# Mode (+ if it is bought separately), Short, Long, the two Accuracies, Str, AP, D, Ammo, traits.
WEAPONS = {
    "autopistol pistol": ["standard 4 12 +1 - 3 - 1 3 pistol rapid-fire:1"],
    "bolt-pistol pistol": ["standard 6 12 +2 - 4 -1 2 6 pistol scarce"],
    "laspistol pistol": ["standard 8 12 +2 - 3 - 1 2 pistol"],
    "plasma-pistol pistol": [
        "low 6 12 +2 - 5 -1 2 5 pistol scarce",
        "maximal 6 12 +1 - 7 -2 3 5 pistol scarce unstable",
    ],
    "combi-pistol pistol": [
        "stub 6 12 +2 - 3 - 1 4 combi pistol",
        "plasma 6 12 +2 - 5 -1 2 5 combi pistol scarce",
    ],
    "stub-gun pistol": [
        "standard 6 12 +2 - 3 - 1 4 pistol plentiful",
        "+dumdum 5 10 +1 - 4 - 1 4 limited pistol",
    ],
    "autogun basic": ["standard 9 24 +1 - 3 - 1 4 rapid-fire:1"],
    "combat-shotgun basic": [
        "salvo 4 12 +1 - 4 - 2 3 knockback rapid-fire:1",
        "shredder - - - - 2 - 1 4 scattershot template",
        "+firestorm - - - - 5 -1 1 6 blaze limited template",
    ],
    "lasgun basic": ["standard 16 24 +1 - 3 - 1 2 plentiful"],
    "sawn-off-shotgun basic": ["standard 4 8 +2 - 3 - 1 6 plentiful scattershot"],
    "shotgun basic": [
        "solid 8 16 +1 - 4 - 2 4 knockback",
        "scatter 4 8 +2 - 2 - 1 4 scattershot",
        "+executioner 4 16 -1 +1 4 -2 2 6 knockback limited",
        "+inferno 4 16 +1 - 3 - 1 5 blaze limited",
    ],
    "stub-cannon basic": ["standard 9 18 - - 5 - 1 3 knockback"],
    "rivet-cannon heavy": [
        "rapid 3 9 +2 - 4 -1 2 3 rapid-fire:1 unwieldy",
        "super-heated 3 9 +2 - 6 -2 2 3 blaze unwieldy",
    ],
    "grenade-launcher special": [
        "frag 6 24 -1 - 3 - 1 6 blast:3 knockback",
        "krak 6 24 -1 - 6 -2 2 6",
        "+choke 6 24 -1 - - - - 5 blast:3 gas limited",
        "+scare 6 24 -1 - - - - 6 blast:3 fear gas limited",
        "+smoke 6 24 -1 - - - - 4 smoke",
    ],
    "needle-bolter special": [
        "bolter 12 24 +1 - 4 -1 2 6 combi rapid-fire:1",
        "needle 9 18 +1 - 4 -1 - 6 combi scarce toxin",
    ],
    "chem-thrower special": ["standard - - - - - - - 5 gas template"],
    "axe melee": ["standard - - - - S+1 - 1 - melee disarm"],
    "brute-cleaver melee": ["standard - - - +1 S -1 1 - melee disarm"],
    "club melee": ["standard - - - - S - 2 - melee"],
    "fighting-knife melee": ["standard - - - - S -1 1 - backstab melee"],
    "flail melee": ["standard - - - +1 S+1 - 1 - entangle melee"],
    "power-hammer melee": ["standard - - - - S+1 -1 2 - melee power"],
    "power-sword melee": ["standard - - - - S+1 -2 1 - melee parry power"],
    "renderizer melee": ["standard - - - - S+2 -1 2 - melee pulverise unwieldy"],
    "shock-whip melee": ["standard - 3 - - 4 - 1 - melee shock versatile"],
    "spud-jacker melee": ["standard - - - - S+1 - 1 - knockback melee"],
    "stiletto-knife melee": ["standard - - - +1 S - 1 - melee toxin"],
    "stiletto-sword melee": ["standard - - - - S -1 1 - melee parry toxin"],
    "sword melee": ["standard - - - +1 S -1 1 - melee parry"],
    "two-handed melee": ["standard - - - -1 S -1 1 - melee unwieldy"],
    "frag-grenade grenade": ["standard - - - - 3 - 1 4 blast:3 grenade knockback"],
    "krak-grenade grenade": ["standard - - - -1 6 -2 2 4 demolition grenade"],
    "choke-grenade grenade": ["standard - - - - - - - 5 blast:3 gas grenade"],
    "photon-flash grenade": ["standard - - - - - - - 5 blast:5 flash grenade"],
    "scare-grenade grenade": ["standard - - - - - - - 6 blast:3 fear gas grenade"],
    "smoke-grenade grenade": ["standard - - - - - - - 4 smoke grenade"],
}
PRICES = """
autogun 15 lasgun 15 shotgun 30 combat-shotgun 70 stub-gun 5 autopistol 10 laspistol 10
plasma-pistol 50 combi-pistol 65 grenade-launcher 65 club 5 axe 15 fighting-knife 15 power-sword 50
frag-grenade 30 krak-grenade 45 choke-grenade 50 wargear.filter-plugs 10 wargear.drop-rig 10
wargear.respirator 15 wargear.strip-kit 15 wargear.grapnel-launcher 25 wargear.bio-scanner 30
wargear.armoured-undersuit 25 wargear.medicae-kit 30 wargear.photo-goggles 35
wargear.bio-booster 35 wargear.grav-chute 50 ammo-cache 60 attachment.gunshroud 20
attachment.las-projector 35 attachment.suspensor 60 attachment.telescopic-sight 25
attachment.mono-sight 35 attachment.infra-sight 40 shotgun/inferno 15 shotgun/executioner 20
grenade-launcher/smoke 15 grenade-launcher/choke 35 grenade-launcher/scare 45

stub-cannon 20 spud-jacker 15 brute-cleaver 20 power-hammer 45 renderizer 40 rivet-cannon 70
wargear.stimm-slug 30 shock-whip 25 stiletto-knife 20 stiletto-sword 35 needle-bolter 80
chem-thrower 135 wargear.chem-synth 15

stub-gun/dumdum 5 combat-shotgun/firestorm 30 bolt-pistol 50 sawn-off-shotgun 15 flail 20 sword 20
photon-flash 15 scare-grenade 45 smoke-grenade 15 armour.mesh 15

two-handed 25 armour.flak 10 armour.furnace-plates 5
"""
"""The Trading Post's, the Houses' campaign lists', later books' and our own."""


def rule_of(heading):
    id_, kind = heading.split()
    if kind == "grenade":
        return f"underhive.grenade.{id_.removesuffix('-grenade')}"
    return f"underhive.weapon.{id_}"


def as_row(mode):
    strength = f"S{mode.strength:+}".removesuffix("+0") if mode.relative else mode.strength
    accuracies = [each and f"{each:+}" for each in (mode.accuracy_short, mode.accuracy_long)]
    ranges = [int(mode.short), int(mode.long)]
    numbers = [*ranges, *accuracies, strength, mode.ap, mode.damage, mode.ammo]
    sizes = {"blast": f":{mode.blast:g}", "rapid-fire": f":{mode.rapid_fire}"}
    words = ["+" * mode.extra + mode.id, *(str(each or "-") for each in numbers)]
    return words, {each + sizes.get(each, "") for each in mode.traits}


@pytest.mark.parametrize(
    "heading", [pytest.param(each, marks=pytest.mark.rule(rule_of(each))) for each in WEAPONS]
)
def test_a_weapon_has_its_printed_profiles(heading):
    id_, kind = heading.split()
    weapon = load_content().weapons[id_]
    rows = [row.split() for row in WEAPONS[heading]]
    assert (weapon.kind, weapon.rule) == (kind, rule_of(heading))
    assert list(map(as_row, weapon.modes)) == [(row[:9], set(row[9:])) for row in rows]


def test_no_other_weapon_is_shipped():
    assert set(load_content().weapons) == {heading.split()[0] for heading in WEAPONS}


@pytest.mark.rule("underhive.weapon.combi-plasma")
def test_the_plasma_half_of_a_combi_pistol_has_only_low_power():
    modes = load_content().weapons["combi-pistol"].modes
    assert [mode.strength for mode in modes] == [3, 5]
    assert not any("unstable" in mode.traits for mode in modes)


@pytest.mark.rule(
    "underhive.weapon.profiles",
    "underhive.weapon.range-codes",
    "underhive.weapon.relative-strength",
)
@pytest.mark.parametrize(
    ("weapon", "card"),
    [
        ("bolt-pistol", ["6″ / 12″", "+2 / –", "4", "−1", "2", "6+"]),
        ("chem-thrower", ["T", "–", "–", "–", "–", "5+"]),
        ("flail", ["E", "+1", "S+1", "–", "1", "–"]),
        ("club", ["E", "–", "S", "–", "2", "–"]),
        ("shock-whip", ["E / 3″", "–", "4", "–", "1", "–"]),
        ("krak-grenade", ["S×3", "−1", "6", "−2", "2", "4+"]),
    ],
)
def test_a_profile_is_written_as_on_a_card(weapon, card):
    assert list(profiles.numbers(load_content().weapons[weapon].modes[0]).values()) == card


@pytest.mark.rule("underhive.gangs.whole-armoury")
def test_the_armoury_has_a_price_for_everything():
    words = PRICES.split()
    content = load_content()
    skills = {each: 0 for each in content.prices if each.startswith("skill.")}
    assert content.prices == dict(zip(words[::2], map(int, words[1::2]), strict=True)) | skills
    # Eight sets of six, less four that act only between battles, and the skirmish lists' own four.
    assert len(skills) == 8 * 6 - 4 + 4


def test_only_what_needs_a_drop_or_a_climb_is_marked_as_needing_height():
    idle = {perk.name for perk in load_content().perks.values() if perk.needs_height}
    assert idle == {"Drop rig", "Grav-chute", "Catfall", "Clamber"}
