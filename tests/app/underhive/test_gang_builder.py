"""The gang builder, driven by mouse and keys."""

from dataclasses import replace

import pygame
import pytest

from tests.app.driver import Driver, screen_of
from wartable.storage import folders
from wartable.storage.underhive import load_content, own_folder, rosters
from wartable.underhive.content import Arm, Rank
from wartable.underhive.lists import Hire, Roster
from wartable_app.tables.underhive.builder import GangBuilder
from wartable_app.widgets import RuleLink


@pytest.fixture
def ui():
    with Driver(screen_of(), size=(1280, 680)) as driver:
        driver.chosen = []
        yield driver


def open_builder(ui, gang=""):
    ui.app.push(GangBuilder(ui.app, ui.chosen.append, gang))
    ui.step()


def saved():
    return [each.roster for each in rosters.filed(load_content()) if not each.ready_made]


def inside(ui, name):
    """The words of a part of the screen, and the rules that it links to."""
    widgets = list(ui.find(name).walk())
    return " ".join(w.wording for w in widgets), [
        w.rule for w in widgets if isinstance(w, RuleLink)
    ]


def test_a_gang_is_built_from_nothing_and_taken_to_battle(ui):
    open_builder(ui)
    ui.click("New Goliath gang")
    assert ui.sees("1,355 credits left")
    assert ui.sees("The gang needs 3 Gangers.")
    ui.click("Use this gang")
    assert ui.chosen == []

    ui.click("fighter name")
    ui.press("Ctrl+A")
    ui.type("Big Lug")
    ui.press("Enter")
    assert ui.sees("Big Lug needs a skill.")
    ui.click("buy power-hammer")
    ui.click("Choose a skill")
    ui.click("buy skill.iron-will")
    ui.press("G")
    ui.click("Weapons")
    ui.click("buy stub-cannon")
    ui.click("Hire another with the same kit")
    ui.click("hire ganger")
    ui.click("Rename")
    ui.type("Iron Lads")
    ui.press("Enter")
    assert ui.sees(f"{1500 - 145 - 25 - 3 * 60 - 2 * 15:,} credits left")
    assert ui.sees("Ready for battle")
    assert ui.audit() == []

    ui.click("Use this gang")
    assert ui.chosen == ["iron-lads"]
    assert not isinstance(ui.screen, GangBuilder)
    fighters = load_content().gangs["iron-lads"].fighters
    assert (fighters[0].name, [each.cost for each in fighters]) == ("Big Lug", [170, 75, 75, 60])
    assert len({each.name for each in fighters}) == 4
    assert [path.name for path in rosters.saved_files()] == ["Iron Lads.toml"]


def test_numbers_show_before_buying_and_refusals_are_explained_in_place(ui):
    open_builder(ui)
    ui.click("New Escher gang")
    ui.click("hire leader")
    assert inside(ui, "refusal")[1] == ["underhive.skirmish.composition"]
    ui.click("hire ganger")
    assert "Range 16″ / 24″" in inside(ui, "ware lasgun")[0]
    words, links = inside(ui, "ware plasma-pistol")
    assert "for Leaders and Champions" in words
    assert links[-1] == "underhive.skirmish.status-weapons"
    ui.click("buy plasma-pistol")
    assert saved()[0].fighters[1].arms == ()
    ui.app.toasts.clear()
    ui.click(next(w for w in ui.find("ware plasma-pistol").walk() if w.wording == "Why?"))
    assert ui.sees(ui.app.reference.get("underhive.skirmish.status-weapons").title)


def test_changing_a_ready_made_gang_makes_a_copy_and_can_be_undone(ui):
    open_builder(ui, "slag-kings")
    ui.press("]")
    assert saved() == []
    ui.click("sell renderizer")
    ui.click("Roll a name")
    assert saved()[0].fighters[1].name != "Korrug"
    ui.click("Dismiss")
    assert [(each.name, len(each.fighters)) for each in saved()] == [("Slag Kings 2", 9)]
    ui.press("Z", "Z", "Z")
    gangs = load_content().gangs
    assert gangs["slag-kings-2"].fighters == gangs["slag-kings"].fighters
    assert gangs["slag-kings"].rating == 1500


def test_the_whole_armoury_is_shown_as_a_house_rule_and_sells_fittings(ui):
    open_builder(ui)
    ui.click("New Escher gang")
    ui.click("buy shotgun")
    ui.click("Fittings")
    assert ui.sees("on no skirmish list")
    ui.click("Whole armoury")
    assert ui.sees("House rule")
    for purchase in ("shotgun/inferno for 0", "attachment.mono-sight for 0", "cache"):
        ui.click(f"buy {purchase}")
    assert ui.sees(f"{115 + 30 + 15 + 35 + 60} of 1,500 spent")
    assert "only one gunsight" in inside(ui, "ware attachment.infra-sight")[0]
    ui.click("Wargear")
    assert "Needs height" in inside(ui, "ware wargear.drop-rig")[0]
    ui.click("Skills")
    assert "Needs height" in inside(ui, "ware skill.catfall")[0]
    ui.click("Whole armoury")
    assert "Mono-sight is sold at the Trading Post" in inside(ui, "faults")[0]
    ui.click("sell attachment.mono-sight")
    assert "Mono-sight" not in inside(ui, "faults")[0]


def test_gangs_are_copied_renamed_and_deleted_from_the_list(ui):
    open_builder(ui)
    ui.click("copy ash-widows")
    ui.press("Esc")
    ui.click("rename ash-widows-2")
    ui.type("Mine")
    ui.press("Enter")
    ui.click("delete mine")
    ui.press("Enter", "Esc")
    assert [each.name for each in saved()] == ["Mine"]
    ui.click("delete mine")
    ui.click("Delete")
    assert saved() == []
    ui.press("Esc")
    assert ui.chosen == [""]


def test_changes_that_cannot_be_saved_are_kept_until_they_can(ui, home):
    open_builder(ui)
    home.mkdir(exist_ok=True)
    (home / "rosters").write_text("A file is in the way.")
    ui.click("New Escher gang")
    ui.click("hire champion")
    assert ui.sees("Not saved")
    ui.app.quit()
    ui.step()
    assert ui.app.running
    ui.click("Stay")
    (home / "rosters").unlink()
    ui.press("Esc")
    assert [len(each.fighters) for each in saved()] == [2]


def test_a_file_changed_elsewhere_is_not_written_over(ui):
    content = load_content()
    path = rosters.save_roster(Roster("Mine", "escher"), content)
    open_builder(ui, "mine")
    rosters.save_roster(Roster("Mine", "escher", blurb="By hand."), content, path)
    ui.click("hire leader")
    assert {(each.blurb, len(each.fighters)) for each in saved()} == {("By hand.", 0), ("", 1)}


def test_a_dropped_roster_is_taken_in(ui, tmp_path):
    open_builder(ui)
    (tmp_path / "Gift.toml").write_text('house = "goliath"')
    ui.post(pygame.DROPFILE, file=str(tmp_path / "Gift.toml"))
    ui.step()
    assert saved() == [Roster("Gift", "goliath")]
    assert ui.sees("Hire a Leader to begin")


def test_it_fits_every_window_when_crowded_and_when_files_are_faulty(ui):
    content, long = load_content(), "W" * 30
    widows = rosters.filed(content)[0].roster
    crowd = (*widows.fighters, *[Hire(long, Rank.CHAMPION)] * 8)
    crowded = replace(widows, name=long, fighters=crowd, whole_armoury=True, caches=2)
    rosters.save_roster(crowded, content)
    (rosters.roster_folder() / "torn.toml").write_text("house = ")
    own_folder().mkdir(parents=True)
    (own_folder() / "mine.toml").write_text("[[wepons]]")
    open_builder(ui)
    assert all(map(ui.sees, ("Cannot be read", "Not legal", "This file is left out")))
    assert ui.audit_every_size() == []
    ui.click(f"gang {long.lower()}")
    assert ui.audit_every_size() == []


def test_a_gang_is_exported_as_a_page_of_cards_or_as_its_file(ui):
    marl = Hire("<Marl>", Rank.GANGER, (Arm("lasgun"),), ("frag-grenade",))
    path = rosters.save_roster(Roster("Glass Wasps", "escher", (marl,)), load_content(), None)
    open_builder(ui)
    ui.click("Glass Wasps")
    ui.press("E")
    assert ui.audit() == []
    ui.click("The roster file")
    assert ui.sees(str(path))
    ui.press("Esc", "E", "Enter")
    page = (folders.printouts() / "Glass Wasps.html").read_text("utf-8")
    for words in ("&lt;Marl&gt;", "Lasgun", "Frag grenades", "Flak armour", "The gang needs"):
        assert words in page
