"""The workshop's screens, and the worked example of its manual."""

import re
import shutil
from pathlib import Path

import pytest

from tests.app.driver import Driver, screen_of
from tests.app.keyboard_audit import mouse_only
from tests.app.workshop.bench import (
    drop,
    new_from,
    press,
    settle,
    wait_for_the_watch,
    workshop,
    write,
)
from wartable import api
from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.fantasy.content import check_file
from wartable.storage.underworlds import load_content
from wartable_app import desktop
from wartable_app.screens.table import TableScreen
from wartable_app.tables.kit import kit_for
from wartable_app.tables.underworlds.warband_reader import WarbandReader
from wartable_app.widgets import RuleLink
from wartable_app.workshop import details, outside

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs" / "workshop.md").read_text("utf-8")
FASTER = '[[fighter]]\nid = "hadzu"\nmove = 9\n'
ARMY_LIST = """Tomb Patrol (225 points)

Necrons
Hand of the Dynasty

CHARACTERS

Overlord (85 points)
  • Warlord

BATTLELINE

Immortals (70 points)
"""


def block(language):
    return re.search(rf"```{language}\n(.*?) *```", MANUAL, re.S)[1]


def paint(path, picture):
    """As Tiled saves it: the tiles count from 1, and the short rows end in an empty cell."""
    rows = [[str(".S#L".index(each) + 1) for each in row.split()] for row in picture.splitlines()]
    cells = ",\n".join(",".join([*row, "0"][:8]) for row in rows)
    drawn = re.sub(r'(?<="csv">\n).*?(?=\n</data>)', cells, path.read_text("utf-8"), flags=re.S)
    path.write_text(drawn, "utf-8")


def test_the_manuals_board_fighter_and_card_come_into_play(monkeypatch):
    monkeypatch.setattr(api.secrets, "randbits", lambda bits: 1)
    with workshop() as ui:
        new_from(ui, "Pool of Fangs", "Sunken Vault")
        board = folders.content() / "underworlds" / "sunken-vault.tmx"
        assert board.with_name("hexes.tsx").exists() and board.with_name("hexes.png").exists()
        paint(board, block("board"))
        write("orla.toml", block("toml"))
        wait_for_the_watch(ui)
        assert ui.sees("4 blocked, 1 lethal hex")
        assert ui.sees("Adds 1 fighter and 1 card. Corrects 1 warband.")
        assert ui.audit() == []
        with ui.unseen():
            ui.click("orla.toml")
            assert ui.sees("fighters with orla, power with rockfall, power without dazzling-light")
            ui.click("sunken-vault.tmx")
        ui.press("T")
        ui.finish_jobs()
        game = ui.screen.game.fork()
        with ui.unseen():
            ui.screen.open_menu()
            ui.step()
            assert ui.audit() == []
            ui.click("Back to the Workshop")
            wait_for_the_watch(ui)
            assert ui.screen.selected.path == board

    state = game.state
    assert any("Sunken Vault" in each.text for each in game.view(0).log)
    assert any(each.name == "Orla" and each.at for each in state.fighters)
    while not (plays := [e for e in game.decision.options if "Rockfall" in str(e)]):
        # Drawing a card in each activation goes through the deck, and harms nobody.
        options = game.decision.options
        game.choose(next((each for each in options if "draw" in str(each).lower()), options[-1]))
    game.choose(plays[0])
    game.choose(game.decision.options[0])
    assert sum(each.wounds for each in game.state.fighters if each.seat == 1) == 1


def test_a_file_is_shown_at_its_faulty_line_and_again_when_mended():
    write("fine.toml", FASTER)
    with workshop() as ui:
        path = write("mine.toml", '[[fighter]]\nid = "myari"\nwonds = 4\n')
        wait_for_the_watch(ui)
        assert ui.find("line at fault").wording == "wonds = 4"
        assert ui.sees('unknown key "wonds"') and ui.sees("1 left out")
        assert load_content().fighters["hadzu"].move == 9
        assert ui.audit() == list(mouse_only(ui.screen)) == []

        path.write_text('[[fighter]]\nid = "myari"\nwounds = 4\n', "utf-8")
        wait_for_the_watch(ui)
        assert ui.sees("wounds 4") and not ui.sees("left out")
        ui.step(1.1)
        ui.finish_jobs()
        assert not ui.step(), "with nothing changed, a look at the files draws nothing"


def test_a_file_is_switched_off_removed_and_put_back(monkeypatch):
    shown, path = [], write("mine.toml", FASTER)
    monkeypatch.setattr(desktop, "show", lambda each: not shown.append(each))
    with workshop() as ui:
        press(ui, "O", "F", "S")
        assert shown == [path, path.parent]
        assert ui.sees("Switched off") and load_content().fighters["hadzu"].move != 9
        press(ui, "S", "X")
        assert not path.exists() and ui.sees("Make it your own")
        press(ui, "Z")
        assert ui.sees("In use") and load_content().fighters["hadzu"].move == 9


def test_a_file_that_a_desktop_might_run_is_not_handed_to_it():
    assert not outside.could_be_run(write("mine.toml", FASTER))
    assert outside.could_be_run(write("script.toml", "#!/bin/sh\n"))
    assert outside.could_be_run(write("launcher.tmx", "[Desktop Entry]\n"))
    assert outside.could_be_run(write("mine.bat", FASTER))


def test_a_new_weapon_is_on_sale_and_in_the_reference_at_once():
    with workshop() as ui:
        press(ui, "3")
        new_from(ui, "lasgun", "Nail gun")
        press(ui, "F1")
        ui.type("nail gun")
        settle(ui)
        assert ui.screen.entry.id == "underhive.weapon.nail-gun"
        ui.screen.close()
        press(ui, "T")
        ui.click("Escher")
        ui.press("G")
        assert ui.sees("Nail gun")


def test_a_fighter_is_corrected_by_keyboard_and_reverted():
    def tab_to(name):
        for _ in range(60):
            ui.press("Tab")
            if ui.screen.focus.widget.name == name:
                return
        raise AssertionError(f"Tab never comes to {name}")

    with workshop() as ui:
        press(ui, "C")
        tab_to("wounds")
        ui.type("44")
        press(ui, "Enter")
        assert ui.sees("Wounds is a whole number from 1 to 20.")
        press(ui, "Backspace")
        tab_to("attack 1 damage")
        ui.type("3")
        assert ui.find("shipped inspired wounds").wording == "Was: 3"
        assert ui.audit() == list(mouse_only(ui.screen)) == []
        press(ui, "Esc")
        assert ui.sees("Save the correction first?")
        press(ui, "Enter")
        assert ui.sees("corrections.toml")
        myari = load_content().fighters["myari"]
        assert (myari.wounds, myari.back.wounds, myari.back.attacks[0].damage) == (4, 4, 3)
        assert not myari.approximate

        press(ui, "C", "Ctrl+PgUp")
        ui.app.toasts.clear()
        ui.click("Revert")
        press(ui, "Enter")
        assert load_content().fighters["myari"] == load_content(False).fighters["myari"]


def test_a_dropped_file_is_installed_without_overwriting_unasked(tmp_path):
    slower = FASTER.replace("9", "2")
    mine = write("gift.toml", slower)
    (gift := tmp_path / "gift.toml").write_text(FASTER, "utf-8")
    with workshop() as ui:
        drop(ui, gift)
        assert ui.sees("move 9") and ui.sees("You have another file called gift.toml")
        assert ui.audit() == []
        press(ui, "Enter")
        assert ui.screen.selected.path.name == "gift_2.toml"
        assert mine.read_text("utf-8") == slower
        assert load_content().fighters["hadzu"].move == 9
        drop(ui, gift)
        ui.click("Replace mine")
        assert mine.read_text("utf-8") == FASTER
        kept = folders.home() / "removed" / "content" / "underworlds" / "gift.toml"
        assert kept.read_text("utf-8") == slower


def test_a_builder_passes_on_what_is_not_its_own(tmp_path):
    (pasted := tmp_path / "list.txt").write_text(ARMY_LIST, "utf-8")
    with workshop() as ui:
        kit_for("underhive").open_builder(ui.app)
        drop(ui, pasted)
        assert ui.sees("Install this army for 40,000 Doubles?")
        press(ui, "Enter")
        assert ui.screen.selected.path.parent == folders.rosters() / "doubles"
        assert "immortals" in ui.screen.selected.path.read_text("utf-8").lower()


def test_files_dropped_on_a_game_in_play_lose_nothing(tmp_path):
    examples = ROOT / "saves" / "format-1"
    (photo := tmp_path / "photo.jpg").write_bytes(b"JFIF")
    (broken := tmp_path / "broken.wartable").write_text("{", "utf-8")
    with workshop() as ui:
        drop(ui, shutil.copy(examples / "underworlds-mid-game.wartable", tmp_path))
        table = ui.screen
        for path, words in (
            (photo, "not a Wartable file"),
            (broken, "This game cannot be opened"),
            (folders.MAPS / "underworlds" / "wyrmgrave.tmx", "Replaces the shipped board"),
            (examples / "arena-finished.wartable", "Open this game?"),
        ):
            drop(ui, path)
            assert ui.sees(words)
            ui.press("Esc")
            assert ui.screen is table
        drop(ui, examples / "arena-finished.wartable")
        ui.press("Enter")
        assert not any(isinstance(each, TableScreen) for each in ui.app.screens[:-1])
        ui.app.go_home()
        ui.step()
        assert ui.sees("Continue")


def test_a_broken_rule_is_a_link_and_not_an_id(tmp_path):
    army = (folders.ASSETS / "content/fantasy/armies/1-aldermark-vanguard.toml").read_text("utf-8")
    path = tmp_path / "dear.toml"
    path.write_text(re.sub(r"(?m)^limit = 1000", "limit = 500", army), "utf-8")
    with pytest.raises(BadFile) as caught:
        check_file(path)
    with Driver(screen_of(details.faults(caught.value, None, ""))) as ui:
        assert ui.sees("may have 500.") and not ui.sees("fantasy.army")
        assert "fantasy.army.points" in [each.rule for each in ui.widgets(RuleLink)]


def test_typing_still_searches_after_a_kind_is_clicked():
    with workshop() as ui:
        press(ui, "N")
        ui.click("kind board")
        ui.type("fangs")
        assert ui.find("search").text == "fangs"


def test_with_no_files_every_ruleset_says_so_at_once():
    with workshop() as ui:
        assert ui.texts().count("No files") == 5 and not ui.sees("Reading")


def test_a_file_that_cannot_yet_be_put_back_can_be_later():
    path = write("mine.toml", FASTER)
    with workshop() as ui, ui.unseen():
        press(ui, "X")
        write("mine.toml", "")
        press(ui, "Z")
        assert ui.sees("there is already a file called mine.toml")
        path.unlink()
        press(ui, "Z")
        assert path.read_text("utf-8") == FASTER


def test_no_file_opens_unasked_over_changes_that_are_not_saved(tmp_path):
    """From a deck or the Workshop a game can be started, which closes all that is beneath."""
    (gift := tmp_path / "gift.toml").write_text(FASTER, "utf-8")
    with workshop() as ui, ui.unseen():
        press(ui, "C")
        form = ui.screen
        ui.click("wounds")
        ui.type("1")
        drop(ui, gift)
        assert ui.sees("they would be lost")
        ui.click("Stay")
        assert ui.screen is form and form.unsaved
        drop(ui, gift)
        ui.click("Lose them")
        settle(ui)
        assert ui.sees("Install this") and form not in ui.app.screens


def test_only_a_shipped_fighter_is_offered_for_correcting():
    def offers_it(ui):
        content = load_content()
        ui.app.push(WarbandReader(ui.app, content, content.warbands["myaris-purifiers"], 0, None))
        ui.step()
        return ui.sees("Correct…")

    with Driver(screen_of(), (1280, 680)) as ui, ui.unseen():
        assert offers_it(ui)
        shipped = load_content().warbands["myaris-purifiers"].fighters
        sure = "".join(f'[[fighter]]\nid = "{each}"\napproximate = false\n' for each in shipped)
        write("orla.toml", sure + block("toml").replace("move = 4", "move = 4\napproximate = true"))
        assert load_content().fighters["orla"].approximate and not offers_it(ui)
