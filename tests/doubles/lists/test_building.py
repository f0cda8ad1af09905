from collections import Counter

import pytest

from tests.doubles.lists.bench import ARMOUR, marines, necrons, roster
from wartable.doubles.lists import building, limits, outfits
from wartable.doubles.lists.rosters import muster
from wartable.doubles.lists.sharing import shared_out
from wartable.storage.doubles import kdc


def sheet(faction, id_):
    return kdc.codex(faction).sheets[id_]


def offered(datasheet, entry, index):
    return {each.label: each for each in outfits.refits(datasheet, entry, index)}


def refit(datasheet, entry, index, label):
    return outfits.refitted(datasheet, entry, index, offered(datasheet, entry, index)[label].gear)


CANNON = "Swap Storm Bolter for Assault Cannon"


@pytest.mark.rule("doubles.muster.wargear")
@pytest.mark.parametrize(("size", "cannons"), [(5, 1), (9, 1), (10, 2)])
def test_one_terminator_in_five_may_have_a_heavy_weapon(size, cannons):
    terminators = sheet("adeptus-astartes", "terminator-squad")
    entry = outfits.standard(terminators, size)
    assert CANNON not in offered(terminators, entry, 0)
    for _ in range(cannons):
        entry = refit(terminators, entry, 1, CANNON)
    assert CANNON not in offered(terminators, entry, 1)
    assert [each.models for each in entry.groups] == [1, size - 1 - cannons, cannons]
    assert outfits.doubts(terminators, entry) == []


@pytest.mark.rule("doubles.muster.wargear")
def test_wargear_beyond_the_options_is_a_doubt_but_no_fault():
    codex, army = kdc.codex("adeptus-astartes"), marines("terminator-squad")
    terminators = codex.sheets["terminator-squad"]
    entry = outfits.refitted(terminators, army.entries[0], 1, ("Assault Cannon", "Power Fist"), 2)
    army = building.replaced(army, 0, entry)
    assert limits.faults(codex, army) == []
    assert "too many models have Assault Cannon" in limits.doubts(codex, army)[0].reason


def test_a_smaller_unit_keeps_the_wargear_that_it_may():
    terminators = sheet("adeptus-astartes", "terminator-squad")
    entry = outfits.standard(terminators, 10)
    entry = refit(terminators, refit(terminators, entry, 1, CANNON), 1, CANNON)
    assert [each.models for each in outfits.resized(terminators, entry, 5).groups] == [1, 3, 1]


def test_a_ravager_trades_its_lances_one_by_one_and_gets_the_points_back():
    ravager = sheet("drukhari", "ravager")
    entry, label = outfits.standard(ravager), "Swap Dark lance for Disintegrator cannon"
    for _ in range(3):
        assert offered(ravager, entry, 0)[label].points == -5
        entry = refit(ravager, entry, 0, label)
    assert [(e.label, e.points) for e in outfits.refits(ravager, entry, 0)] == [
        ("Standard wargear", 15)
    ]


def test_wargears_ability_comes_only_with_the_wargear():
    codex, army = kdc.codex("necrons"), necrons("skorpekh-destroyers")
    assert "necrons/plasmacyte" not in muster(codex, army, "a").army.squads[0].abilities
    entry = refit(codex.sheets["skorpekh-destroyers"], army.entries[0], 0, "Add Plasmacyte")
    mustered = muster(codex, building.replaced(army, 0, entry), "a")
    assert mustered.abilities[mustered.army.squads[0].abilities[-1]].name == "Plasmacyte"


def test_totals_are_shared_out_by_the_datasheets_options():
    guard = sheet("space-wolves", "wolf-guard-terminators")
    sword, shield = "Master-crafted power weapon", "Storm shield"
    totals = Counter({"Assault cannon": 2, sword: 7, "Power fist": 2, shield: 7})
    kits = shared_out(guard, guard.roles[1], 9, totals)
    assert Counter(kits) == {("Assault cannon", "Power fist"): 2, (sword, shield): 7}


def test_the_builder_says_who_can_be_joined_and_what_can_be_borne():
    codex = kdc.codex("adeptus-astartes")
    army = marines(
        "intercessor-squad",
        "terminator-squad",
        "hellblaster-squad",
        f"techmarine>0+{ARMOUR}",
        "captain",
    )
    assert [(at, bool(why)) for at, why in building.bodyguards(codex, army, 4)] == [
        (0, True),
        (2, False),
    ]
    assert [each.id for each, why in building.enhancements(codex, army, 4) if why] == [ARMOUR]
    assert building.why_not_added(codex, army, codex.sheets["captain"]) is None
    full = building.copied(army, 4)
    assert building.why_not_added(codex, full, codex.sheets["captain"]).rule.endswith("copies")
    assert building.why_not_detachment(codex, army, "librarius-conclave")


def test_taking_out_a_unit_or_a_detachment_leaves_the_rest_whole():
    army = marines("terminator-squad", "intercessor-squad", f"captain>1+{ARMOUR}")
    assert [each.joins for each in building.removed(army, 0).entries] == [None, 0]
    assert [each.joins for each in building.removed(army, 1).entries] == [None, None]
    anvil = building.with_detachments(kdc.codex(army.faction), army, ("anvil-siege-force",))
    assert anvil.entries[2].enhancement == ""


def test_a_faction_lists_its_datasheets_by_section_without_combat_patrols():
    listed = building.datasheets(kdc.codex("drukhari"))
    assert [*dict.fromkeys(map(building.section, listed))] == [*building.SECTIONS]
    assert not any(each.unplayable for each in listed)


def test_a_chapter_does_not_count_among_the_faction_keywords():
    army = roster("space-wolves", "gladius-task-force", "arjac-rockfist")
    mustered = muster(kdc.codex("space-wolves"), army, "a").army
    assert mustered.faction_keywords == ("adeptus astartes",)
    assert "space wolves" in mustered.squads[0].keywords
