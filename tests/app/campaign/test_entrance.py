"""From the menu to a campaign: starting, listing, continuing and deleting."""

import errno

from tests.app.campaign.hosted import at_the_menu, continued, shelved, small_club
from tests.app.menus.visiting import aged, autosaved, game_of
from wartable.campaign.books import Step, Task
from wartable.campaign.changes import Finished, Planned
from wartable.storage.campaign.files import CampaignFile
from wartable.storage.campaign.shelf import list_campaigns
from wartable_app.campaign.steps import SequenceScreen


def test_two_presses_start_a_solo_campaign_and_continue_returns_to_its_very_step():
    with at_the_menu() as ui:
        ui.press("C", "Enter")
        assert [each.bot for each in ui.books.gangs] == [None, *["standard"] * 3]
        assert isinstance(ui.screen, SequenceScreen)
        ui.app.go_home()
        ui.press("Enter")
        assert isinstance(ui.screen, SequenceScreen)
        assert ui.books.step == Step(Task.FOUND, 0)


def test_the_form_sets_every_term_and_says_why_it_cannot_start():
    with at_the_menu() as ui:
        ui.press("C")
        ui.click("drop 3")
        ui.click("drop 2")
        assert ui.find("drop 0").disabled == "A campaign needs 2 gangs or more."
        ui.fill("gang name 0", "Rats")
        ui.fill("gang name 1", " rats ")
        assert ui.find("Start").disabled == "There is already a gang called rats."
        ui.fill("gang name 1", "Cats")
        ui.fill("title", "Zoë's war")
        ui.pick("house 0", "Goliath")
        ui.click("cycles less")
        ui.click("Re-roll what needs height")
        ui.click("Roll our own dice")
        ui.click("Start")
        books = ui.books
        assert (books.name, books.cycles, books.reroll_height) == ("Zoë's war", 3, False)
        assert [(e.name, e.house) for e in books.gangs] == [
            ("Rats", "goliath"),
            ("Cats", "goliath"),
        ]
        assert ui.hub.sitting.campaign.picks_dice


def test_continue_offers_whichever_was_played_last():
    path = aged(shelved(small_club()), 2)
    autosaved(game_of(), hours_ago=1)
    with at_the_menu() as ui:
        assert not ui.sees("Turf War 1, Cycle 2 of 4")
        aged(path, -2)
        ui.app.go_home()
        ui.step()
        assert ui.sees("Turf War 1, Cycle 2 of 4")


def test_a_damaged_campaign_is_explained_and_deleted_only_once_confirmed():
    shelved(small_club()).write_text("not a campaign\n")
    with at_the_menu() as ui:
        ui.press("C")
        assert ui.sees("It cannot be opened")
        ui.click("Details")
        assert ui.sees("campaign.jsonl")
        ui.press("Esc")
        ui.click("delete 0")
        ui.press("Enter")
        assert len(list_campaigns()) == 1
        ui.click("Delete")
        assert list_campaigns() == []
        assert ui.sees("No campaigns yet")


def test_a_failing_disk_is_told_and_caught_up_with(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with continued(small_club()) as ui:
        with monkeypatch.context() as patch:
            patch.setattr(CampaignFile, "write", full)
            ui.press("C", "Enter")
            assert ui.sees("could not be saved: No space left on device")
            ui.press("Esc")
            assert ui.sees("Leave without saving?")
        ui.press("Esc", "Esc", "Enter")
        assert len(ui.books.meetings) == 1


def test_a_bot_that_fails_gets_a_legal_move_and_a_line_in_the_ledger(monkeypatch):
    monkeypatch.setattr("wartable.bots.campaign.Steward.choose", lambda *_: 1 / 0)
    club = small_club("easy", "easy")
    club.set(Planned((Step(Task.TRADE, 1, club.fought()),)), Finished())
    with continued(club) as ui:
        assert ui.hub.sitting.at_hub
        assert "Gang 1 failed (ZeroDivisionError)" in " ".join(each.note for each in ui.ledger)
