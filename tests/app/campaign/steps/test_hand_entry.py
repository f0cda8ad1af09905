import pytest

from tests.app.campaign.steps.guided import Guide
from tests.campaign.club import Club
from wartable.campaign import jottings
from wartable.campaign.changes import Jotted
from wartable.campaign.fighter_changes import Held
from wartable.campaign.report import Fact
from wartable_app.campaign.steps import HandEntryScreen
from wartable_app.campaign.steps.by_hand.form import read_rolls


def entering(scenario="stand-off", **terms):
    """Fighters 0 and 1 against 2 and 3. The even ones are Leaders."""
    club = Club()
    for gang in (0, 1):
        club.hire(gang, "leader", "wargear.filter-plugs")
        club.hire(gang, "ganger")
    club.meeting(scenario, **terms)
    club.play()
    return reopen(Guide(club.campaign))


def reopen(ui):
    return ui.open(HandEntryScreen, ui.books.meetings[0])


def test_casualties_give_the_points_the_xp_and_the_winner():
    with entering() as ui:
        ui.segment("end 2", "Out")
        ui.pick("by 2", "Ganger 1")
        ui.click("rolls 2")
        ui.type("54 1")
        assert ui.sees("Leader 2: “1” is no D66 roll")
        ui.type("2")
        assert ui.sees("54: Hobbled") and ui.sees("more Lasting Injury rolls than skulls")
        ui.click("skulls 2 more")
        assert ui.audit() == []
        ui.click("Next")
        ui.click("rallies 1 more")
        ui.click("spent 0")
        assert ui.find("xp 1").text == "+3 XP" and ui.audit() == []
        ui.enter()
        ui.click("points 1 more")
        assert ui.find("winner").text == "Gang 0 win"
        ui.press("Enter", "Enter")
        assert ui.books.meetings[0].report is None and ui.audit() == []
        ui.enter()
        ours, theirs = ui.books.meetings[0].report.crews
        assert (ours.points, theirs.points) == (3, 1) and ours.fighters[0].spent == (0,)
        assert theirs.fighters[0][1:5] == ("out", 2, (54, 12), 1)
        assert not isinstance(ui.screen, HandEntryScreen)


def test_the_questions_decide_the_winner_and_a_contradiction_holds_the_report_back():
    with entering("sabotage", attacker=0) as ui:
        ui.click("The result")
        ui.pick("wounders", "Ganger 1")
        ui.pick("wounders", "Leader 0")
        ui.click("wounders 0")
        ui.pick("finisher", "Leader 0")
        assert ui.find("winner").text == "Gang 1 win" and ui.sees("A fighter is named, but")
        ui.enter()
        ui.enter()
        assert ui.books.meetings[0].report is None
        ui.click("Previous")
        ui.segment("destroyed", "Yes")
        assert ui.audit() == []
        report = ui.screen.form.report()
        assert report.winner == 0 and Fact("wounders", (0,)) in report.facts


def test_a_crew_flees_only_once_it_has_bottled_out():
    with entering() as ui:
        ui.click("flee 1")
        assert ui.sees("flee only once their gang has bottled out")
        ui.pick("nerve 1", "Bottled out by choice, and fled")
        ours, theirs = ui.screen.form.report().crews
        assert theirs.bottled and theirs.conceded and ours.points == 3 + 1
        assert ui.screen.form.fault() is None


def test_the_draft_outlasts_the_screen_and_a_damaged_one_is_passed_over():
    with entering() as ui:
        ui.segment("end 3", "Injured")
        ui.press("Esc")
        assert reopen(ui).find("end 3").value == "injured"
        ui.press("Esc")
        ui.sitting.file.keep_draft(0, {"lines": "nonsense"})
        assert reopen(ui).find("end 3").value == "standing" and ui.sees("cannot be read")


def test_d66_rolls_are_read_however_they_are_spaced():
    assert read_rolls(" 3 4, 61;11 ") == read_rolls("346111") == (34, 61, 11)
    for typed in ("70", "3", "dead"):
        with pytest.raises(ValueError, match="no D66 roll"):
            read_rolls(typed)


def test_a_captive_who_left_by_an_edge_has_been_rescued():
    club = Club()
    _, _, captive = (club.hire(gang, "ganger") for gang in (0, 1, 0))
    meeting = club.meeting("rescue-mission", attacker=0)
    club.set(Held(captive, 1), Jotted(meeting, jottings.CAPTIVES, (captive,)))
    club.play()
    with reopen(Guide(club.campaign)) as ui:
        form = ui.screen.form
        ui.segment(f"end {captive}", "Left")
        assert form.fault() is None and form.report().winner == 0
        ui.segment(f"end {captive}", "Out")
        assert form.report().facts == (Fact("freed", (captive,)),)
        ui.segment(f"end {captive}", "Absent")
        assert form.report().facts == () and form.report().winner == 1
