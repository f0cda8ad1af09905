"""The Doubles army builder and its import of lists, through posted events."""

from dataclasses import replace

import pygame
import pytest

from tests.app.driver import Driver, screen_of
from wartable.doubles.lists import outfits
from wartable.doubles.lists.rosters import Roster
from wartable.storage.doubles import armies, kdc
from wartable_app.tables.doubles.builder import ArmyBuilder, importing

PASTED = """Night Shift (200 Points)

Necrons
Hand of the Dynasty
Incursion (1,000 Points)

CHARACTERS

Overlord (1 Points)
  • Warlord

OTHER DATASHEETS

Clockwork Gnomes (199 Points)
"""


@pytest.fixture
def ui():
    with Driver(screen_of(), (1280, 680)) as driver:
        driver.used = []
        driver.app.push(ArmyBuilder(driver.app, driver.used.append))
        driver.step()
        yield driver


def saved():
    (only,) = (each.roster for each in armies.filed() if not each.ready_made)
    return only


def pick(ui, menu, words):
    ui.click(menu)
    ui.click(words)


def add(ui, id_):
    ui.click("search")
    ui.press("Ctrl+A")
    ui.type(id_.replace("-", " "))
    ui.click(f"add {id_}")


def found_necrons(ui):
    ui.click("Build an army")
    ui.click("faction necrons")
    ui.press("Enter", "Enter")


def drop(ui, path):
    ui.post(pygame.DROPFILE, file=str(path))
    ui.step()


def test_an_army_is_built_from_nothing_and_every_change_is_on_disk(ui):
    found_necrons(ui)
    assert saved() == Roster("Necrons", "necrons", 500, ("hand-of-the-dynasty",))
    assert ui.find("Use this army").disabled == "The army has no units."

    add(ui, "immortals")
    pick(ui, "models", "10 models")
    pick(ui, "wargear 0", "All 10: Swap")
    pick(ui, "enhancement", "Tools of Dominion")
    add(ui, "overlord")
    pick(ui, "joins", "Immortals")
    ui.click("warlord")

    immortals, overlord = saved().entries
    ((_, models, gear),) = immortals.groups
    assert models == 10
    assert "tesla carbine" in map(str.lower, gear)
    assert immortals.enhancement.startswith("tools-of-dominion")
    assert (overlord.joins, overlord.warlord) == (0, True)
    assert ui.audit() == []

    ui.perform("undo")
    assert not saved().entries[1].warlord
    ui.click("Use this army")
    assert ui.used == ["necrons"]


def test_a_second_copy_is_refused_at_500_points_and_allowed_at_1000(ui):
    found_necrons(ui)
    add(ui, "overlord")
    assert ui.sees("House rule")
    ui.perform("army.copy")
    assert ui.sees("The army may have 1 unit of Overlord.")
    assert len(saved().entries) == 1

    pick(ui, "limit", "Incursion")
    ui.perform("army.copy")
    assert len(saved().entries) == 2
    assert not ui.sees("House rule")


def test_an_army_over_its_limit_is_kept_but_cannot_be_played(ui):
    """Five Assault Intercessors cost 75, and six pay for ten, which cost 150."""
    ui.click("army astartes-500")
    ui.perform("army.more")
    assert saved().name == "Strike Team Valerius 2"
    assert ui.find("Use this army").disabled == "The army costs 575 points, and its limit is 500."
    assert ui.sees("75 points over")


def test_search_finds_a_weapon_and_abilities_say_whether_they_are_enforced(ui):
    ui.click("army necrons-500")
    assert ui.sees("Enforced")
    assert not ui.sees("Not enforced")
    ui.perform("army.search")
    ui.type("SYNAPTIC disint")
    ui.press("Enter")
    assert ui.sees("Deathmarks")
    assert ui.sees("Not enforced")
    assert not ui.sees("Lychguard")


def test_an_attachment_that_is_taken_is_refused_with_its_reason(ui):
    sheets = kdc.codex("necrons").sheets
    guard, lord = (outfits.standard(sheets[each]) for each in ("immortals", "overlord"))
    entries = lord, replace(lord, joins=2), guard
    armies.save_roster(Roster("Court", "necrons", 1000, ("hand-of-the-dynasty",), entries))
    ui.app.replace(ArmyBuilder(ui.app, ui.used.append, "court"))
    ui.step()
    pick(ui, "joins", "Immortals (not allowed)")
    assert ui.sees("Immortals already has its Leader.")
    assert ui.find("joins").wording == "On its own"
    assert saved().entries == entries


def test_a_pasted_list_reports_what_it_lost_and_keeps_the_report(ui, monkeypatch):
    monkeypatch.setattr(importing, "clipboard", lambda: PASTED)
    ui.perform("paste")
    assert ui.sees('Necrons has no datasheet "Clockwork Gnomes" (199 points).')
    assert ui.sees("the list says 200.")
    assert ui.sees("and 1 in the list.")
    assert ui.audit() == []
    ui.click("Save and open")
    assert [each.sheet for each in saved().entries] == ["overlord"]
    ui.click("not matched")
    assert ui.sees("Clockwork Gnomes")


def test_a_dropped_file_is_read_and_one_that_is_no_list_is_named(ui, tmp_path):
    (tmp_path / "shopping.txt").write_text("milk\neggs\n")
    (tmp_path / "list.TXT").write_bytes(PASTED.replace("\n", "\r\n").encode("utf-8-sig"))
    drop(ui, tmp_path / "shopping.txt")
    assert ui.sees("shopping.txt")
    assert ui.find("Save and open").disabled
    drop(ui, tmp_path / "list.TXT")
    ui.click("Save and open")
    assert saved().name == "Night Shift"
