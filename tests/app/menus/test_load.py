import errno
import re
import shutil
from unittest import mock

import pytest

from tests.app.campaign.hosted import shelved, small_club
from tests.app.menus.visiting import SOLO, autosaved, game_of, menu, named, open_elsewhere
from wartable.event.record import Event
from wartable.storage import folders, shelf
from wartable.storage.event.files import EventFile
from wartable.storage.event.shelf import list_events
from wartable_app.screens.load import LoadScreen
from wartable_app.screens.replay import ReplayScreen


def test_an_empty_shelf_says_so_and_shows_the_folder():
    with menu() as ui:
        ui.press("L", "Down", "Enter")
        assert ui.sees("No saved games yet")
        assert ui.sees(str(folders.saves()))
        assert ui.audit() == []


def test_search_ignores_case_and_accents_and_enter_opens_the_match():
    named(game_of(SOLO, seed=1), "Club night")
    path = named(game_of(seed=2), "Café final", hours_ago=1)
    before = path.read_bytes()
    with menu() as ui:
        ui.press("L")
        ui.type("CAFE zoe")
        assert ui.sees("1 of 2 shown")
        assert not ui.sees("Club night")
        ui.press("Enter")
        assert ui.screen.game.seed == 2
    assert path.read_bytes() == before


def test_arrow_keys_move_through_a_long_list_of_which_few_rows_are_built():
    path = named(game_of(seed=1), "Newest")
    for number in range(24):
        shutil.copy2(path, path.with_stem(f"copy {number}"))
    named(game_of(seed=2), "Oldest", hours_ago=3)
    with menu() as ui:
        ui.press("L")
        assert len(ui.find("saves").children) < 12
        ui.press(*["Down"] * 25)
        assert ui.sees("Oldest")
        ui.press("Enter")
        assert ui.screen.game.seed == 2


def test_a_finished_game_opens_as_a_replay_and_leads_back_to_the_list():
    autosaved(game_of(seed=1))
    autosaved(game_of(seed=2, over=True), hours_ago=1)
    with menu() as ui:
        ui.press("L")
        ui.click("Finished")
        assert ui.sees("1 of 2 shown")
        ui.click("Replay")
        assert isinstance(ui.screen, ReplayScreen)
        ui.screen.close()
        assert isinstance(ui.screen, LoadScreen)


def test_campaigns_and_events_are_listed_found_by_their_gangs_opened_and_deleted():
    autosaved(game_of())
    campaign = shelved(small_club())
    EventFile.create(Event("Winter Cup", 1)).close()
    with menu() as ui:
        ui.press("L")
        assert ui.sees("3 of 3 shown")
        assert ui.sees("Underhive campaign") and ui.sees("40,000 Doubles event")
        assert ui.audit() == []
        ui.click("Campaigns, events")
        assert ui.sees("2 of 3 shown")
        ui.click("delete Winter Cup")
        assert ui.sees("with its teams, results and games")
        ui.click("Delete")
        assert list_events() == []
        ui.click("All")
        ui.click("search")
        ui.type("gang 1")
        assert ui.sees("1 of 2 shown")
        ui.press("Enter")
        assert ui.screen.sitting.file.path == campaign


def test_deleting_asks_first_and_the_menu_stops_offering_the_game():
    path = autosaved(game_of())
    with menu() as ui:
        ui.press("L")
        ui.click(f"delete {path.name}")
        ui.press("Enter", "Esc")
        assert path.exists()
        ui.click(f"delete {path.name}")
        ui.click("Delete")
        assert not path.exists()
        ui.press("Esc")
        assert ui.sees("Play now")


def test_a_file_that_cannot_be_deleted_is_reported():
    path = named(game_of(), "Kept")
    refusal = OSError(errno.EROFS, "Read-only file system")
    with menu() as ui, mock.patch.object(shelf, "delete", side_effect=refusal):
        ui.press("L")
        ui.click(f"delete {path.name}")
        ui.click("Delete")
        assert ui.sees("could not be deleted: Read-only file system")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: b"\x89PNG\r\n", "not a Wartable save"),
        (lambda whole: whole[: len(whole) // 2], "cut short"),
        (lambda whole: re.sub(rb'"version": ?1', b'"version":99', whole, count=1), "newer"),
    ],
    ids=["foreign", "truncated", "newer"],
)
def test_a_bad_file_is_listed_explained_and_left_untouched(spoil, cause):
    path = named(game_of(), "Spoilt")
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    with menu() as ui:
        ui.press("L")
        assert ui.sees(cause)
        ui.click("Details")
        assert ui.sees("This game cannot be opened")
        assert ui.sees(cause)
    assert path.read_bytes() == spoilt


def test_a_game_in_another_window_is_marked_kept_and_opened_as_a_copy():
    with open_elsewhere(game_of(seed=6)) as path, menu() as ui:
        before = path.read_bytes()
        ui.press("L")
        assert ui.sees("Open in another window")
        ui.click(f"delete {path.name}")
        assert ui.sees("close it there first")
        ui.click(f"open {path.name}")
        ui.click("Open a copy")
        ui.wait(0.3)
        ui.screen.choose(ui.screen.game.decision.options[0])
        assert path.read_bytes() == before
        assert len(shelf.list_saves()) == 2


def test_the_list_fits_every_window():
    autosaved(game_of(over=True))
    named(game_of(SOLO), "A very long name " * 5).with_name("junk.wartable").write_text("junk")
    with open_elsewhere(game_of()), menu() as ui:
        ui.press("L")
        assert ui.audit_every_size() == []
