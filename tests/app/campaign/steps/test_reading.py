"""What the record shows first, and waiting for bots."""

from tests.app.campaign.hosted import continued, small_club
from tests.app.campaign.steps.guided import guided
from tests.campaign.club import Club
from wartable.campaign import changes
from wartable.campaign.books import Step, Task
from wartable_app.campaign import sitting
from wartable_app.campaign.steps.reading import BotsPane


def test_a_long_step_opens_at_its_first_roll_under_the_result_and_is_read_on_to_its_end():
    club = small_club()
    club.play(Task.REWARDS, meeting=club.fought(winner=0), dice=[1] * 4)
    with guided(club) as ui:
        first, *_, last = (e.cause for e in club.ledger if e.cause and e.step.task is Task.REWARDS)
        assert ui.sees("Gang 0 won") and ui.sees(first) and not ui.sees(last)
        assert ui.audit() == []
        ui.press(*["Space"] * 4)
        assert ui.sees(last) and not ui.sees("Read on")


def test_a_new_cycle_does_not_repeat_the_last_thing_done_at_the_home_screen():
    with continued(small_club()) as ui:
        ui.press("C", "Enter", "E", "Enter")
        earlier = next(each.cause for each in ui.ledger if each.cause)
        assert ui.sees("Cycle 3 of 4 begins") and not ui.sees(earlier)


def test_frames_are_drawn_while_a_bot_founds_its_gang_and_leaving_loses_nothing(monkeypatch):
    monkeypatch.setattr(sitting, "_ANSWERS_AT_ONCE", 2)
    club = Club()
    club.set(changes.Handed(1, "Gang 1", "Bot", "easy"))
    club.set(changes.Planned((Step(Task.FOUND, 1), Step(Task.FOUND, 0))), changes.Finished())
    with continued(club) as ui:
        assert isinstance(ui.screen.pane, BotsPane) and ui.find("Undo").disabled
        hired = len(ui.books.fighters)
        ui.app.go_home()
        ui.press("Enter")
        assert len(ui.books.fighters) >= hired > 0
        while ui.hub.sitting.bots_at_work:
            ui.step()
        assert ui.books.gangs[1].rating + ui.books.gangs[1].credits == 1000
        assert ui.sees("Nobody yet")
