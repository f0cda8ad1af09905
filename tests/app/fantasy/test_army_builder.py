"""The army builder, driven by mouse and keys."""

from dataclasses import replace

import pygame
import pytest

from tests.app.driver import Driver, screen_of
from wartable.fantasy import lists
from wartable.fantasy.content import Army, Muster
from wartable.storage.fantasy import armies, load_content
from wartable_app.tables.fantasy.builder import ArmyBuilder
from wartable_app.widgets import RuleLink

CONTENT = load_content(own=False)
MARSHAL, SPEARS, BOWS = (CONTENT.units[e] for e in ("marshal", "shire-spears", "longbowmen"))
UNITS = tuple(Muster(each.id, each.least) for each in (MARSHAL, SPEARS, BOWS))
LEVY = Army("levy", "Levy", "kingdom", UNITS, 1000)


@pytest.fixture
def ui():
    with Driver(screen_of(), size=(1280, 680)) as driver:
        driver.chosen = []
        yield driver


def open_builder(ui, army=None):
    if army:
        armies.save_army(army)
    ui.app.push(ArmyBuilder(ui.app, ui.chosen.append, army.id if army else ""))
    ui.step()


def saved():
    return [each.roster for each in armies.filed(CONTENT) if not each.ready_made]


def links(ui, name):
    return [each.rule for each in ui.find(name).walk() if isinstance(each, RuleLink)]


def test_an_army_is_built_from_nothing_and_taken_to_battle(ui):
    open_builder(ui)
    ui.click("new kingdom")
    assert ui.sees("1,000 points left")
    assert ui.sees("The army needs a warlord")
    ui.press("Enter")
    assert ui.chosen == []

    ui.click("add marshal")
    ui.click("offer shire-spears")
    ui.press("A")
    ui.click("more 1")
    ui.press("+")
    spent = MARSHAL.cost + SPEARS.cost + 2 * SPEARS.model_cost
    assert ui.sees(f"{1000 - spent} points left")
    assert ui.sees("Ready for battle")
    ui.press("F2", "Ctrl+A")
    ui.type("Zoë's / Host")
    ui.press("Enter", "Enter")

    (id_,) = ui.chosen
    army = load_content().armies[id_]
    assert (army.name, army.units) == ("Zoë's / Host", (UNITS[0], (SPEARS.id, SPEARS.least + 2)))


def test_units_are_moved_and_removed_and_each_step_is_saved_and_undone(ui):
    open_builder(ui, LEVY)
    marshal, spears, bows = UNITS
    ui.press("D", "D")
    assert saved()[0].units == (spears, bows, marshal)
    ui.press("[", "-", "X")
    assert saved()[0].units == (spears, marshal)
    ui.press("Z")
    assert saved()[0].units == (spears, bows, marshal)
    ui.press("Z", "Z")
    assert saved() == [LEVY]
    assert ui.find("Undo").disabled


def test_the_limit_refuses_a_unit_and_a_fault_links_to_its_rule(ui):
    open_builder(ui, LEVY)
    points = CONTENT.points(LEVY)
    ui.click("limit")
    ui.click("Another limit…")
    ui.press("Ctrl+A")
    ui.type("12")
    ui.press("Enter")
    assert ui.sees("Type a number from 250 to 10,000.")
    ui.press("Ctrl+A")
    ui.type(str(points))
    ui.press("Enter")
    ui.click("add longbowmen")
    assert ui.sees(f"The army would have {points + BOWS.cost} points")
    assert saved() == [replace(LEVY, limit=points)]

    ui.app.toasts.clear()
    ui.click("more 1")
    assert ui.sees(f"{SPEARS.model_cost} points over")
    assert links(ui, "faults") == ["fantasy.army.points"]
    assert ui.find("Use this army").disabled


def test_a_profile_has_the_units_numbers_weapons_and_spells(ui):
    open_builder(ui, LEVY)
    ui.press(".")
    mage = CONTENT.units["star-mage"]
    assert ui.find("unit name").wording == mage.name
    assert ui.find("stat:Armor").wording == f"{mage.armor}+"
    assert all(ui.sees(CONTENT.weapons[each].name) for each in mage.models[0].weapons)
    assert all(ui.sees(CONTENT.spells[each].name) for each in mage.spells)
    assert ui.sees("Our own faction")


def test_a_ready_made_army_is_copied_renamed_and_deleted_only_once_confirmed(ui):
    open_builder(ui)
    original = CONTENT.armies["fen-procession"]
    ui.click("army fen-procession")
    ui.press("X", "Esc")
    assert [(e.name, e.units) for e in saved()] == [("Fen Procession 2", original.units[1:])]
    ui.click("rename fen-procession-2")
    ui.press("Ctrl+A")
    ui.type("Mire")
    ui.press("Enter")
    ui.click("delete mire")
    ui.press("Enter", "Esc")
    assert [each.name for each in saved()] == ["Mire"]
    ui.click("delete mire")
    ui.click("Delete")
    assert saved() == []
    assert load_content().armies["fen-procession"] == original


def test_a_damaged_file_is_explained_and_a_wrong_size_can_be_mended(ui):
    path = armies.save_army(replace(LEVY, name="Torn"))
    path.write_text(path.read_text().replace("longbowmen", "dragon"))
    armies.save_army(lists.resized(LEVY, 1, 99_999))
    open_builder(ui)
    assert ui.sees("Cannot be read")
    assert ui.sees("dragon")
    assert ui.sees("Not legal")
    assert ui.audit() == []
    ui.click("army levy")
    assert "fantasy.army.unit-size" in links(ui, "faults")
    assert ui.audit() == []
    ui.click("fewer 1")
    assert ui.find("size 1").wording == str(SPEARS.most)


def test_closing_the_window_asks_first_if_the_army_cannot_be_saved(ui, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    open_builder(ui, LEVY)
    with monkeypatch.context() as patch:
        patch.setattr(armies, "write_atomically", full)
        ui.press("X")
        assert ui.sees("Not saved: No space left on device")
        ui.post(pygame.QUIT)
        ui.step()
        assert ui.sees("This army is not saved")
        ui.click("Stay")
    ui.press("Esc")
    assert saved()[0].units == UNITS[1:]


def test_the_fullest_army_fits_every_window(ui):
    units = tuple(
        Muster(each.id, each.most or each.least) for each in lists.units_of(CONTENT, "orcs")
    )
    open_builder(ui, Army("w" * 40, "W" * 40, "orcs", units * 2, 10_000))
    assert ui.find("faults")
    assert ui.audit_every_size() == []
