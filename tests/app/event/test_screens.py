"""An event through the real screens."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.app.driver import Driver, screen_of
from tests.event.entrants import event_of, latest
from wartable.doubles.lists import outfits
from wartable.doubles.lists.rosters import Roster
from wartable.event import entries, running
from wartable.event.record import Event, Result, Team
from wartable.storage import saves
from wartable.storage.doubles import armies, kdc
from wartable.storage.event.files import EventFile
from wartable.storage.event.shelf import list_events, read_event
from wartable_app.cli import main
from wartable_app.event import ENTRANCE, enter, open_events
from wartable_app.event.games import GameScreen
from wartable_app.screens import launch
from wartable_app.screens.replay import ReplayScreen

EXAMPLE = Path(__file__).parents[3] / "saves" / "format-1" / "doubles-event"


@pytest.fixture
def ui():
    with Driver(screen_of(), (1280, 680)) as driver:
        yield driver


def opened(ui, event):
    enter(ui.app, EventFile.create(event))
    ui.step()


def on_disk():
    return read_event(list_events()[0].path)


def enter_result(ui, table, *vp):
    ui.perform("search")
    ui.type(str(table))
    for each in vp:
        ui.press("Enter")
        ui.type(str(each))
    ui.press("Enter")
    if ui.find("search").focused:
        ui.press("Esc")


def test_an_event_from_its_first_team_to_its_best_general(ui, tmp_path, home):
    open_events(ui.app)
    ui.press("N")
    ui.type("Spring Cup")
    ui.press("Enter", "A")
    ui.type("Wolves")
    ui.press("Enter")
    (tmp_path / "teams.csv").write_bytes(
        "Team;Player 1\nBêtes;Zoé\nwolves;\nOwls;".encode("cp1252")
    )
    ui.screen.on_drop(tmp_path / "teams.csv")
    ui.step()
    assert ui.sees("2 teams read, 1 row left out") and ui.sees("wolves is already in the event")
    assert ui.audit() == []
    ui.press("Enter", "N")
    assert "1 table with no result" in ui.find("Pair round 2").disabled
    enter_result(ui, 1, 70, 30)
    ui.press("N")
    enter_result(ui, 1, 55, 60)
    ui.press("Z")
    assert on_disk().rounds[1].tables[0].result is None
    ui.press("Y")
    ui.click("Final standings")
    event = on_disk()
    assert ui.sees(f"Best General: {event.team(event.rounds[1].tables[0].teams[1]).name}")
    ui.click("Export CSV")
    ui.press("Esc", "R", "P")
    assert sorted(each.name for each in (home / "printouts").iterdir()) == [
        "Spring Cup - round 2.html",
        "Spring Cup - standings.csv",
    ]


def test_a_correction_says_what_it_changes_before_it_is_made(ui):
    opened(ui, event_of(4, "A60-40B C70-30D", "AvC BvD"))
    ui.click("round")
    ui.click("Round 1")
    ui.click("result 1")
    ui.type("101")
    assert "from 0 to 100" in ui.find("Save").disabled
    ui.press("Ctrl+A")
    ui.type("10")
    assert ui.sees("B goes from 0–0–1 to 1–0–0") and ui.sees("you can pair it again")
    ui.click("Save")
    ui.click("round")
    ui.click("Round 2")
    ui.click("Pair again")
    assert latest(on_disk()) == {"BC", "AD"}


def test_pasted_teams_and_a_team_with_lists_that_must_be_legal(ui, monkeypatch):
    opened(ui, event_of(0, points=500))
    monkeypatch.setattr("pygame.scrap.get_text", lambda: "Owls\tAnn\tBo\r\n")
    ui.press("Ctrl+V", "Enter")
    ui.click("edit Owls")
    lists = sorted((EXAMPLE / "armies").iterdir())
    for path in lists:
        ui.screen.on_drop(path)
    ui.press("Enter")
    assert ui.sees("each player has 500") and on_disk().teams[0].armies == ()
    ui.press("Esc")
    ui.click("Settings")
    ui.click("points")
    ui.press("Ctrl+A")
    ui.type("1000")
    ui.press("Enter")
    ui.click("edit Owls")
    for path in lists:
        ui.screen.on_drop(path)
    ui.step()
    ui.app.toasts.clear()
    assert ui.sees("The team is legal") and ui.audit() == []
    ui.press("Enter")
    assert on_disk().teams[0].factions == ("Necrons", "Adeptus Astartes")


def test_a_tables_game_resumes_after_a_crash_and_its_result_is_entered_once(ui):
    opened(ui, event_of(4, "AvB CvD"))
    ui.click("game 2")
    assert ui.audit() == []
    ui.click("Keep score for miniatures")
    table = ui.screen
    assert [each.name for each in table.game.state.teams] == ["C", "D"]
    saves.save(table.game, saves.path_for("Copy"))
    log = table.game.view().log

    ui.app.go_home()
    launch.open_file(ui.app, saves.path_for("Copy"))
    ui.screen.concede(0)
    ui.app.go_home()
    assert on_disk().rounds[0].untouched

    ENTRANCE.resume(ui.app, ENTRANCE.listed()[0].path)
    table = ui.screen
    assert isinstance(table, GameScreen) and table.game.view().log == log
    table.concede(2)
    table.skip()
    ui.wait(0.5)
    assert on_disk().rounds[0].tables[1].result == Result((10, 10), 1, "scorekeeper")
    ui.click("Back to the event")
    assert len(ui.screen.desk.file.past) == 1
    ui.click("game 2")
    assert isinstance(ui.screen, ReplayScreen)


def test_a_finished_game_is_entered_on_opening_if_the_event_missed_it(ui):
    opened(ui, event_of(2, "AvB"))
    ui.click("game 1")
    ui.press("Enter")
    ui.screen.match.concede(0)  # It is autosaved, but the screen hears nothing.
    ui.app.go_home()
    assert on_disk().rounds[0].untouched
    launch.open_file(ui.app, list_events()[0].path)
    assert on_disk().rounds[0].tables[0].result.conceded == 0


def test_changing_the_tables_asks_about_a_game_under_way_and_a_damaged_one_is_set_aside(ui):
    opened(ui, event_of(2, "AvB"))
    path = ui.screen.desk.file.game_path(1, 1)
    path.parent.mkdir()
    path.write_text("torn")
    ui.click("Unpair")
    assert ui.sees("1 game begun here would no longer count")
    ui.press("Esc")
    ui.click("game 1")
    ui.click("Start it again")
    assert ui.find("game 1").wording == "Play" and len(list(path.parent.iterdir())) == 1


def test_a_change_that_cannot_be_saved_is_kept_and_written_later(ui, monkeypatch):
    opened(ui, event_of(4))

    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("wartable.storage.event.files.write_atomically", full)
        ui.press("N")
        assert ui.sees("No space left") and ui.sees("Not saved") and not on_disk().rounds
    ui.click("Main menu")
    assert len(on_disk().rounds) == 1


def test_a_big_field_with_long_names_is_tidy_and_builds_only_the_rows_in_view(ui):
    long = "Wolfgang Amadeus Montgomery-Wellington"
    teams = (Team(f"{n} {long}"[:40], (long, long), (long, long), "disruption") for n in range(255))
    event = running.pair_next(entries.enter(Event(long, 1), teams))
    event = running.report(event, 1, 1, Result((100, 100), 0))
    opened(ui, entries.drop(replace(event, length=20), event.rounds[0].tables[0].teams[1]))
    for key in "RST":
        ui.press(key)
        assert ui.audit() == [] and len(ui.find("rows").children) < 16
    ui.press("R")
    ui.perform("search")
    ui.type("127")
    assert len(ui.find("rows").children) == 1 and ui.find("result 127")


def test_the_command_line_opens_an_event_or_says_what_is_wrong(monkeypatch, tmp_path, capsys):
    shown = []

    def run(app):
        shown.append(app.top.desk.event.name)
        app.close()

    monkeypatch.setattr("wartable_app.app.App.run", run)
    assert main([str(EXAMPLE)]) == 0 and shown == ["Autumn Doubles"]
    (tmp_path / "event.json").write_text("{")
    assert main([str(tmp_path / "event.json")]) == 1
    assert "line 1, column 2: not valid JSON" in capsys.readouterr().err


def test_slips_are_typed_in_one_after_another_and_then_the_next_round_is_paired(ui):
    opened(ui, running.pair_next(entries.enter(Event("Cup", 1), map(Team, "ABCD"))))
    ui.perform("search")
    for typed in ("1", "70", "55", "/2", "60", "60"):
        ui.type(typed)
        ui.press("Enter")
    ui.press("N")
    assert len(on_disk().rounds) == 2


def test_a_half_built_army_is_listed_at_its_own_points_and_is_not_proposed(ui):
    lord = outfits.standard(kdc.codex("necrons").sheets["overlord"])
    armies.save_roster(Roster("Lone", "necrons", 1000, ("hand-of-the-dynasty",), (lord,)))
    opened(ui, event_of(4, "AvB CvD"))
    ui.click("game 1")
    assert not ui.sees("Lone")
    ui.click("army 0")
    assert ui.sees("Lone (Necrons, ") and not ui.sees("Lone (Necrons, 1,000)")
