"""A campaign's battles: on screen, by bots, and in replay."""

from tests.app.campaign.hosted import continued, small_club
from wartable.campaign import changes
from wartable.campaign.books import Stage
from wartable.campaign.report import Report
from wartable.storage import saves
from wartable_app.campaign.battles import BattleScreen
from wartable_app.campaign.digest import headline
from wartable_app.campaign.steps import HandEntryScreen
from wartable_app.screens import launch
from wartable_app.screens.replay import ReplayScreen


def ready(*bots):
    club = small_club(*bots)
    club.meeting("tunnel-skirmish")
    return club


def reports(ui):
    return [c.report for e in ui.ledger for c in e.changes if isinstance(c, changes.Reported)]


def concede(ui):
    ui.press("Esc")
    ui.click("Concede")
    ui.click("Concede")
    for _ in range(50):
        if ui.sees("View the table"):
            return
        ui.finish_jobs()
    raise AssertionError(ui.texts())


def test_a_battle_resumes_from_the_menu_and_only_its_own_table_reports_it_once():
    with continued(ready(None, "easy")) as ui:
        ui.press("Enter", "Enter")
        assert [each.name for each in ui.screen.arrangement.seats] == ["Player 0", "Easy bot"]
        log = ui.screen.game.view().log
        ui.press("Esc")
        ui.click("Save as")
        ui.type("Copy")
        ui.press("Enter")

        launch.open_file(ui.app, saves.path_for("Copy"))
        concede(ui)
        assert "copy of a campaign battle" in ui.find("Rematch").disabled
        ui.click("Main menu")

        ui.press("Enter")
        assert isinstance(ui.screen, BattleScreen)
        assert ui.screen.game.view().log[: len(log)] == log
        assert reports(ui) == []
        concede(ui)
        assert not ui.sees("Rematch")
        ui.press("Esc", "Z")
        assert ui.screen.game.over
        ui.wait(0.5)
        ui.click("Result")
        ui.click("Back to the campaign")
        ui.skip_the_sequence()
        assert [(each.winner, each.way) for each in reports(ui)] == [(1, "screen")]

        ui.click("details 0")
        ui.press("R")
        assert isinstance(ui.screen, ReplayScreen)


def test_two_people_keep_their_hands_hidden_and_a_damaged_battle_can_be_started_again():
    with continued(ready(None, None)) as ui:
        path = ui.hub.sitting.file.battle_path(0)
        path.parent.mkdir()
        path.write_text("rubbish")
        ui.press("Enter", "H")
        assert isinstance(ui.screen, HandEntryScreen)
        ui.screen.close()
        ui.press("Enter")
        assert ui.sees("This battle cannot be opened")
        ui.press("Enter")
        table = next(each for each in ui.app.screens if isinstance(each, BattleScreen))
        assert table.arrangement.hidden_hands
        assert not table.view.seats
        assert "rubbish" in [each.read_text() for each in path.parent.iterdir()]


def test_hands_that_began_hidden_stay_hidden_whatever_was_chosen_for_another_battle():
    with continued(ready(None, None)) as ui:
        ui.press("Enter", "Enter")
        ui.app.go_home()
        ui.app.remember("campaign.set_up", {"hands": "open"})
        ui.press("Enter")
        next(each for each in ui.app.screens if isinstance(each, BattleScreen)).to_campaign()
        ui.press("Enter")
        assert not ui.sees("Open hands")
        ui.click("Go on with the battle")
        table = next(each for each in ui.app.screens if isinstance(each, BattleScreen))
        assert table.arrangement.hidden_hands


def test_continue_returns_to_a_result_that_was_being_entered():
    with continued(ready(None, "easy")) as ui:
        ui.press("Enter", "H", "Enter")
        ui.app.go_home()
        ui.press("Enter")
        assert isinstance(ui.screen, HandEntryScreen) and ui.screen.form.draft.page == 1
        ui.press("Esc")
        assert ui.sees("Partly entered by hand")
        ui.press("Enter", "Enter")
        assert isinstance(ui.screen, HandEntryScreen)


def test_the_books_full_set_up_can_be_chosen():
    with continued(ready(None, "easy")) as ui:
        ui.press("Enter")
        ui.click("Full set-up")
        ui.click("Lay the tiles")
        ui.click("play")
        assert not ui.screen.game.state.automatic
        assert ui.screen.game.state.round == 0


def test_one_key_plays_every_battle_between_bots_and_gives_a_digest():
    club = small_club(None, "easy", "easy", "easy")
    club.set(changes.Matched(0, 1))
    club.meeting("tunnel-skirmish", (2, 3))
    club.set(changes.Matched(3, 1))
    with continued(club) as ui:
        ui.press("P")
        assert ui.sees("The bots are fighting")
        ui.click("stop 2")
        for _ in range(20):
            ui.finish_jobs()
        assert ui.sees("News from the tunnels")
        assert ui.audit() == []
        assert [e.stage for e in ui.books.meetings] == [Stage.OFFERED, Stage.DONE, Stage.OFFERED]
        assert [each.way for each in reports(ui)] == ["bots"]


def test_a_battle_that_bots_finished_out_of_sight_is_entered_when_the_campaign_is_reopened():
    club = small_club(None, "easy", "easy", "easy")
    club.meeting("tunnel-skirmish", (2, 3))
    with continued(club) as ui:
        ui.press("P", "K")
        ui.finish_jobs()
        assert ui.sees("It goes into the books when you are next at the home screen.")
        assert reports(ui) == []
        ui.app.go_home()
        ui.press("Enter")
        for _ in range(5):
            ui.finish_jobs()
        assert ui.sees("News from the tunnels")
        assert [each.way for each in reports(ui)] == ["bots"]


def test_the_notice_of_a_battle_fought_out_of_sight_names_the_winner_first():
    club = ready("easy", "easy")
    assert headline(club.books, Report(0, (), winner=1)) == "Gang 1 beat Gang 0"
    assert headline(club.books, Report(0, ())) == "Gang 0 drew with Gang 1"
