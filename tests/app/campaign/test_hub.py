"""The home screen and its pages."""

from tests.app.campaign.hosted import continued, small_club
from wartable.campaign import changes, fighter_changes
from wartable.campaign.books import Fate, Season, Stage
from wartable.storage import folders
from wartable_app.campaign.entries import worth_telling
from wartable_app.campaign.hub.briefing import Briefing
from wartable_app.campaign.hub.ledger_page import lines
from wartable_app.campaign.steps import RansomScreen


def test_a_challenge_is_added_called_off_and_the_cycle_ended():
    with continued(small_club()) as ui:
        ui.press("C")
        ui.pick("challenged", "Gang 0")
        assert ui.sees("A gang cannot challenge itself.")
        ui.pick("challenged", "Gang 1")
        ui.press("Enter", "C", "Enter")
        ui.click("call off 0")
        ui.press("Enter", "E")
        assert ui.sees("calling off 1 battle")
        ui.press("Enter")
        assert [each.stage for each in ui.books.meetings[:2]] == [Stage.CALLED_OFF] * 2
        assert ui.books.cycle == 3


def test_begin_leads_through_the_pre_battle_sequence_to_the_briefing():
    club = small_club(None, "easy")
    club.set(changes.Matched(0, 1))
    with continued(club) as ui:
        ui.press("Enter")
        ui.skip_the_sequence()
        assert isinstance(ui.screen, Briefing)
        for _ in range(4):  # A run of presses that outlasts the sequence's last Continue.
            ui.app.perform("confirm")
            ui.step(0.5)
        assert isinstance(ui.screen, Briefing) and ui.sees("Turf (a stand-in)")
        assert ui.audit() == []
        ui.press("Esc")
        assert "is under way" in ui.find("End the Cycle").disabled


def test_a_forfeited_showdown_crowns_an_overlord_and_downtime_takes_a_newcomer():
    club = small_club()
    club.set(changes.Dated(1, 4, 4, Season.SHOWDOWN))
    club.meeting(showdown=True)
    with continued(club) as ui:
        ui.press("Enter")
        ui.click("Forfeit")
        ui.click("Gang 1 forfeit to Gang 0")
        ui.skip_the_sequence()
        assert ui.sees("Overlord · Escher")
        ui.press("Enter")
        ui.skip_the_sequence()
        ui.press("N")
        ui.fill("gang name", "Latecomers")
        ui.pick("runner", "Easy bot")
        ui.click("Enrol")
        assert ui.sees("Latecomers")
        ui.click("next")
        ui.click("cycles more")
        ui.press("Enter")
        ui.skip_the_sequence()
        assert (ui.books.war, ui.books.cycles) == (2, 5)


def test_a_correction_needs_a_reason_and_shows_in_the_history_and_the_ledger():
    with continued(small_club()) as ui:
        ui.press("2", "]", "K")
        ui.pick("what", "Experience")
        ui.fill("amount", "+3")
        assert "Give a reason" in ui.find("Make it").disabled
        ui.fill("reason", "Miscounted")
        assert ui.audit() == []
        ui.click("Make it")
        assert ui.books.fighters[1].xp == 3
        ui.click("Fighter's history")
        assert ui.sees("Miscounted")
        ui.press("4")
        ui.pick("kind", "Corrections")
        assert ui.sees("Miscounted")
        ui.pick("whose", "Gang 1")
        assert ui.sees("No entry matches")


def test_the_ledger_keeps_a_running_total_for_each_gang():
    club = small_club()
    club.play()
    for gang, amount in ((0, 50), (1, 70), (0, -20)):
        club.choose(
            {"type": "correct", "what": "credits", "gang": gang, "reason": "?", "amount": amount}
        )
    paid = [e for e in lines(club.books, club.ledger, None) if e.before != e.after]
    assert [each.after for each in paid] == [(50, 1, 1), (70, 1, 1), (30, 1, 1)]


def test_a_captive_who_is_sold_is_not_said_to_be_freed():
    sold, released = fighter_changes.Fated(1, Fate.SOLD), fighter_changes.Held(1, None)
    club = small_club()
    club.set(sold, released)
    assert worth_telling(club.ledger[-1]) == [sold]


def test_a_gangs_page_has_its_sets_its_holdings_and_its_dead(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    club = small_club()
    pistol = club.give(0, "laspistol", 0)
    club.give(0, "ammo-cache")
    club.set(
        fighter_changes.Carded(0, ((0,), (pistol,))),
        fighter_changes.Fated(1, Fate.DEAD),
        fighter_changes.Held(3, 0),
        changes.Claimed(0, "workshop"),
    )
    with continued(club) as ui:
        ui.click("standing 0")
        assert all(map(ui.sees, ("Ammo cache", "Workshop", "Held by Gang 0", "DEPARTED: 1")))
        assert "Laspistol" not in ui.texts()
        ui.click("Set 2")
        assert "Laspistol" in ui.texts()
        ui.click("Make an offer")
        assert isinstance(ui.screen, RansomScreen)
        ui.press("Esc", "Ctrl+P", "Enter")
        ui.finish_jobs()
        assert opened == [each.as_uri() for each in folders.printouts().iterdir()] != []
        ui.click("hand over")
        ui.pick("runner", "Hard bot")
        ui.press("Enter")
        assert ui.books.gangs[0].bot == "hard"


def test_sixteen_gangs_with_long_names_and_a_roster_of_25_fit_the_smallest_window():
    club = small_club(cycles=12)
    for gang in range(2, 16):
        name = f"Mighty Wandering Marauders M{gang:02}"
        club.set(
            changes.Enrolled(name, "escher", name, None), changes.Placed(gang, "Sump", True, True)
        )
    club.set(*(changes.Matched(gang, gang + 1) for gang in range(0, 16, 2)))
    for _ in range(23):
        club.hire(0, "ganger")
    with continued(club) as ui:
        assert ui.audit() == []
        ui.press("2")
        assert ui.audit() == []
