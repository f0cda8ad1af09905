from tests.app.campaign.steps.guided import Guide, guided
from tests.campaign.club import Club
from wartable.campaign import changes, fighter_changes
from wartable.campaign.books import Fate, Role, Task
from wartable_app.campaign.steps import RansomScreen, SequenceScreen


def gang_with_a_critical_case():
    club = Club()
    club.hire(0, "leader")
    club.set(changes.Credits(0, 100), fighter_changes.Fated(club.hire(0, "ganger"), Fate.CRITICAL))
    club.play(Task.ACTIONS, 0, club.fought())
    return club


def test_advancements_show_their_surcharge_and_caps_and_ask_before_a_roll():
    club = Club()
    club.hire(0, "leader", xp=15, advancements=1)
    club.play(Task.ADVANCE, 0, club.meeting(), dice=[4])
    with guided(club) as ui:
        assert ui.sees("3 + 2 = 5 XP") and ui.sees("Initiative can be no better")
        ui.click("will-or-intelligence willpower")
        assert ui.books.fighters[0].xp == 10 and ui.sees("6 + 4 = 10 XP") and ui.audit() == []
        ui.click("random-primary combat")
        assert ui.sees("Rain of Blows") and ui.books.fighters[0].xp == 10
        ui.press("Enter")
        assert ui.books.fighters[0].skills == ("skill.parry",) and ui.find("Undo").disabled


def test_neither_finishing_nor_the_last_action_lets_a_critical_case_die_unasked():
    with guided(gang_with_a_critical_case()) as ui:
        assert ui.sees("Ganger 1 will die") and ui.audit() == []
        ui.enter()
        ui.press("Enter", "Esc")
        ui.click("work-turf 0")
        ui.press("Enter", "Esc")
        assert ui.kind == "actions" and ui.books.fighters[1].fate is Fate.CRITICAL
        ui.enter()
        ui.click("Let them die")
        assert ui.books.fighters[1].fate is Fate.KILLED


def test_real_dice_are_typed_or_clicked_and_a_stray_digit_picks_nothing():
    club = gang_with_a_critical_case()
    club.campaign.picks_dice = True
    with guided(club) as ui:
        ui.pause().click("medical-escort 0 1")
        ui.type("45")
        ui.press("Enter", "2")
        assert ui.kind == "doc" and ui.sees("(4 + 5) × 10 = 90")
        ui.pause().press("1")
        ui.click("face 6")
        ui.press("Enter")
        assert (ui.books.fighters[1].fate, ui.books.gangs[0].credits) == (Fate.SERVING, 10)


def test_retiring_the_leader_is_confirmed_and_the_heir_is_picked_by_card():
    club = Club()
    for role in ("leader", "champion", "champion"):
        club.hire(0, role, "lasgun")
    club.play(Task.RETIRE, 0, club.fought())
    with guided(club) as ui:
        ui.click("retire")
        assert ui.sees("To the Stash: Lasgun. The gang will need a new Leader.")
        ui.click("Retire")
        ui.click("fighter 2")
        assert ui.audit() == []
        ui.pause().click("pick 2")
        assert [each.role for each in ui.books.roster(0)] == [Role.CHAMPION, Role.LEADER]
        assert ui.find("finish").text == "Keep the rest"


def test_a_scenario_is_chosen_with_its_rewards_in_view():
    club = Club()
    club.set(changes.Rated(1, 500))
    club.play(Task.SCENARIO, None, club.meeting(), dice=[5, 4])
    with guided(club) as ui:
        ui.click("scenario the-trap")
        assert ui.sees("D6×10 for a win") and ui.sees("5 + 4 = 9") and ui.audit() == []
        ui.enter()
        assert (ui.books.meetings[0].scenario, ui.books.meetings[0].attacker) == ("the-trap", 0)


def test_a_ransom_is_built_checked_and_accepted():
    club = Club()
    club.set(changes.Credits(0, 50), fighter_changes.Held(club.hire(0, "ganger"), 1))
    knife = club.give(0, "stiletto-knife")
    club.play()
    with Guide(club.campaign).open(RansomScreen, 0) as ui:
        ui.click("credits 0")
        ui.type("400")
        assert "only 50 credits" in ui.find("Put the offer").disabled
        ui.type("x")
        assert "whole number" in ui.find("Put the offer").disabled
        ui.press("Backspace", "Backspace")
        ui.click(f"items {knife}")
        assert ui.audit() == []
        ui.click("Put the offer")
        ui.open(SequenceScreen).pause().click("Accept the offer")
        assert ui.books.fighters[0].captor is None and ui.books.items[knife].gang == 1
        assert [each.credits for each in ui.books.gangs] == [10, 40]
        assert not isinstance(ui.screen, SequenceScreen)


def test_a_bots_answer_to_a_ransom_is_told_at_once():
    club = Club()
    captive = club.hire(0, "leader")
    club.set(changes.Handed(1, "Slag Kings", "", "easy"), fighter_changes.Held(captive, 1))
    club.play()
    with Guide(club.campaign).open(RansomScreen, 0) as ui:
        ui.press("Enter")
        assert ui.sees("Slag Kings refuse a ransom") and ui.sitting.at_hub
