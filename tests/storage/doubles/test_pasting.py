import json
import re
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from wartable.doubles.lists import limits
from wartable.errors import BadFile
from wartable.storage.doubles import armies, kdc
from wartable.storage.doubles.army_files import read_roster
from wartable.storage.doubles.pasting import import_file, import_text

APP = """Night Raid (415 Points)

Drukhari
Kabalite Agonysts and Tools of Torment (2 Detachment Points)
Take and Hold
Incursion (1,000 Points)

ATTACHED UNITS

Attached unit 1

Archon (95 Points)
  • Attached as: Leader (Character)
  • Warlord
  • 1x Huskblade
  • 1x Shadowfield
  • 1x Splinter pistol
  • Enhancements: Towering Arrogance

Kabalite Warriors (110 Points)
  • Attached as: Bodyguard (Battleline)
  • 1x Sybarite
     ◦ 1x Blast pistol
     ◦ 1x Close combat weapon
  • 9x Kabalite Warrior
     ◦ 1x Blaster
     ◦ 9x Close combat weapon
     ◦ 8x Splinter rifle

OTHER DATASHEETS

Incubi (90 Points)
  • 1x Klaivex
     ◦ 1x Demiklaives
  • 4x Incubi
     ◦ 4x Klaive

Ravager (120 Points)
  • 1x Bladevanes
  • 2x Dark lance
  • 1x Disintegrator cannon

Exported with App Version: v2.3.0 (1), Data Version: v912
"""
SUMMARY = """+++++++++++++++++++++++++++++++++++++++++++++++
+ FACTION KEYWORD: Xenos - Drukhari
+ DETACHMENT: Kabalite Agonysts (Contracted Harvest), Tools of Torment
+ FORCE DISPOSITION: Take and Hold
+ TOTAL ARMY POINTS: 415pts
+
+ WARLORD: Char1: Archon
+ ENHANCEMENT: Towering Arrogance (on Char1: Archon)
+ NUMBER OF UNITS: 4
+ SECONDARY: - Assassination: 1 Characters
+++++++++++++++++++++++++++++++++++++++++++++++
"""
COMPACT = f"""{SUMMARY}
Char1: 1x Archon (95 pts): Huskblade, Shadowfield, Splinter pistol
Enhancement: Towering Arrogance (+15 pts)
Leading Kabalite Warriors

10x Kabalite Warriors (110 pts)
• 1x Sybarite: Blast pistol, Close combat weapon
• 9x Kabalite Warrior: 8 with Close combat weapon, Splinter rifle, 1 with Blaster, Close combat weapon
  Attached to Archon
5x Incubi (90 pts): 4 with Klaive, 1 with Demiklaives
1x Ravager (120 pts): Bladevanes, 2x Dark lance, Disintegrator cannon

Created with newrecruit.eu v36.27
"""  # noqa: E501
FULL = f"""{SUMMARY}
CHARACTER

Char1: 1x Archon (95 pts)
1 with Huskblade, Shadowfield, Splinter pistol, Warlord
Leading Kabalite Warriors

BATTLELINE

10x Kabalite Warriors (110 pts)
• 1x Sybarite
    1 with Blast pistol, Close combat weapon
• 9x Kabalite Warrior
    8 with Close combat weapon, Splinter rifle
    1 with Blaster, Close combat weapon

5x Incubi (90 pts)
• 1x Klaivex: Demiklaives
• 4x Incubi: 4 with Klaive
1x Ravager (120 pts)
1 with Bladevanes, 2x Dark lance, Disintegrator cannon
"""
SIMPLE = """Xenos - Drukhari - Night Raid - [415 pts]

# ++ Army Roster ++ [415 pts]
## Configuration
Battle Size: Incursion (1000 Point limit)
Detachment: Kabalite Agonysts, Tools of Torment
Force Disposition: Take and Hold
Show/Hide Options: Legends are visible

## Character [95 pts]
Archon [95 pts]: Warlord, Huskblade, Shadowfield, Splinter pistol, Towering Arrogance [15 pts]
Leading Kabalite Warriors

## Battleline [110 pts]
Kabalite Warriors [110 pts]:
• 1x Sybarite: Blast pistol, Close combat weapon
• 8x Kabalite Warrior: Close combat weapon, Splinter rifle
• 1x Kabalite Warrior w/ blaster: Blaster, Close combat weapon

## Infantry [90 pts]
Incubi [90 pts]:
• 1x Klaivex: Demiklaives
• 4x Incubi: Klaive
Ravager [120 pts]: Bladevanes, 2x Dark lance, Disintegrator cannon
"""
ROS = """<?xml version="1.0" encoding="UTF-8"?>
<roster name="Tomb" xmlns="http://www.battlescribe.net/schema/rosterSchema">
<costs><cost name="pts" value="155.0"/></costs>
<forces><force catalogueName="Xenos - Necrons"><selections>
  <selection name="Detachment" type="upgrade"><selections>
    <selection name="Hand of the Dynasty" type="upgrade"/></selections></selection>
  <selection name="Immortals" type="unit" number="1">
    <costs><cost name="pts" value="140"/></costs><selections>
    <selection name="Tools of Dominion" type="upgrade" group="Enhancements">
      <costs><cost name="pts" value="15"/></costs></selection>
    <selection name="Immortal" type="model" number="7"><selections>
      <selection name="Tesla carbine" type="upgrade" number="7"/>
      <selection name="Close combat weapon" type="upgrade" number="7"/>
    </selections></selection></selections></selection>
</selections></force></forces></roster>
"""


def units(imported):
    return [
        (each.sheet, sorted(each.groups), each.enhancement, each.joins, each.warlord)
        for each in imported.roster.entries
    ]


def test_the_official_apps_list_comes_in_whole():
    imported = import_text(APP)
    roster, blade = imported.roster, "Close combat weapon"
    assert (roster.name, roster.faction, roster.limit) == ("Night Raid", "drukhari", 1000)
    assert roster.detachments == ("kabalite-agonysts", "tools-of-torment")
    archon, kabalites, _, ravager = roster.entries
    assert (archon.joins, archon.warlord) == (1, True)
    assert archon.enhancement == "towering-arrogance-kabalite-agonysts"
    assert set(kabalites.groups) == {
        ("Sybarite", 1, ("Blast pistol", blade)),
        ("Kabalite Warrior", 8, (blade, "Splinter rifle")),
        ("Kabalite Warrior", 1, ("Blaster", blade)),
    }
    assert ravager.groups[0].gear.count("Dark lance") == 2
    assert imported.summary == "Night Raid costs 415 points here, as the list says."
    codex = kdc.codex("drukhari")
    assert not (roster.unmatched or limits.faults(codex, roster) or limits.doubts(codex, roster))


@pytest.mark.parametrize(
    "text",
    [
        COMPACT,
        FULL,
        SIMPLE,
        SIMPLE.replace("Towering Arrogance [15 pts]", "Enhancement: Towering Arrogance"),
        APP.upper(),
        APP.lower().replace("points", "pts"),
        "\ufeff" + APP.replace("\n", " \r\n").replace(" ", "\u00a0"),
        re.sub(r"(?m)^ +", "", APP),
        re.sub(r"(?m)^ *[•◦] ", "", APP),
        APP.replace("•", "-").replace("◦", "*").replace("1,000", "1.000"),
        f"```\n{APP}```",
    ],
    ids=range(11),
)
def test_every_form_of_a_list_gives_the_same_army(text):
    imported = import_text(text)
    assert units(imported) == units(import_text(APP))
    assert imported.roster.detachments == ("kabalite-agonysts", "tools-of-torment")
    assert (imported.roster.disposition, imported.stated) == ("take-and-hold", 415)
    assert imported.roster.unmatched == imported.repriced == ()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Ravager (", "Tantalus (", 'Drukhari has no datasheet "Tantalus" (120 points).'),
        ("2x Dark lance", "2x Ray gun", 'Ravager: its datasheet has no 2 × "Ray gun".'),
        ("Towering Arrogance", "Big Hat", 'Archon: Drukhari has no enhancement "Big Hat".'),
        ("Tools of Torment", "Glee Club", 'no detachment or Force Disposition "Glee Club".'),
        ("1x Huskblade", "1x Spoon", "Archon has no melee weapon, and gets Huskblade."),
        ("Kabalite Warriors (", "Clerks (", "Archon could not be attached as the list has it."),
        ("DATASHEETS\n", "DATASHEETS\nand a dog\n", 'This line was not understood: "and a dog".'),
        ("1x Klaivex", "1x Klaive Boss", 'Incubi: "Klaive Boss" plays as Klaivex.'),
    ],
)
def test_what_cannot_be_matched_is_listed_and_saved_with_the_army(old, new, said):
    roster = import_text(APP.replace(old, new)).roster
    assert any(each.endswith(said) for each in roster.unmatched), roster.unmatched
    assert read_roster(armies.save_roster(roster)) == roster


def test_totals_and_prices_are_compared():
    imported = import_text(APP.replace("(90 Points)", "(85 Points)").replace("(415", "(410"))
    assert imported.summary == "Night Raid costs 415 points here; the list says 410."
    assert imported.repriced == ("Incubi costs 90 here, and 85 in the list.",)


def test_a_bare_list_gets_its_faction_and_sizes_from_its_units():
    roster = import_text("Overlord (90 pts)\nImmortals (140 pts)").roster
    assert (roster.faction, [each.size for each in roster.entries]) == ("necrons", [1, 10])


def test_a_chapter_is_found_from_its_units():
    text = "Pack (95 points)\nSpace Marines\n\nArjac Rockfist (95 points)\n• 1x Foehammer"
    assert import_text(text).roster.faction == "space-wolves"


def test_a_roster_tree_is_read_as_xml_zipped_or_as_json(tmp_path):
    with ZipFile(tmp_path / "tomb.rosz", "w") as archive:
        archive.writestr("tomb.ros", ROS)
    gear = [{"name": each, "number": 7} for each in ("Tesla carbine", "Close combat weapon")]
    parts = [
        {"name": "Immortal", "type": "model", "number": 7, "selections": gear},
        {"name": "Tools of Dominion", "group": "Enhancements"},
    ]
    selections = [
        {"name": "Detachment", "selections": [{"name": "Hand of the Dynasty"}]},
        {"name": "Immortals", "type": "unit", "selections": parts},
    ]
    force = {"catalogueName": "Xenos - Necrons", "selections": selections}
    tree = json.dumps({"roster": {"name": "Tomb", "forces": [force]}}, indent=2)
    imported = import_text(ROS)
    assert imported.roster.entries[0].groups == (
        ("Immortal", 7, ("Close combat weapon", "Tesla carbine")),
    )
    assert (imported.points, imported.stated, imported.repriced) == (140 + 15, 155, ())
    assert import_file(tmp_path / "tomb.rosz").roster == import_text(tree).roster == imported.roster


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no unit was found"),
        ("Dear Sir,\nthank you for the models.", "no unit was found"),
        ("1x Teapot (5 pts)", "no faction or datasheet"),
        ("x" * 100_001, "the limit is 100,000"),
        ("Necrons\n" + "Overlord (90 pts)\n" * 61, "more than 60 units"),
        ("Necrons\n999x Immortals (70 pts)", "more than 40 models"),
        ('{"roster": [', "not valid JSON"),
        ('{"army": 1}', "not a roster"),
        (ROS[:300], "not valid XML"),
        ('<?xml version="1.0"?><!DOCTYPE roster []><roster/>', "DOCTYPE"),
    ],
    ids=range(10),
)
def test_what_is_no_list_is_refused_with_the_cause(text, said):
    with pytest.raises(BadFile, match=said):
        import_text(text)


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path):
    with ZipFile(tmp_path / "big.rosz", "w", ZIP_DEFLATED) as archive:
        archive.writestr("big.ros", " " * 8_000_001)
    with pytest.raises(BadFile, match="unpacks to more than 8,000,000"):
        import_file(tmp_path / "big.rosz")
