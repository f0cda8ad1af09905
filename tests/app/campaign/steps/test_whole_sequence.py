from tests.app.campaign.steps.guided import Guide
from wartable.campaign import audit
from wartable.campaign.arbitration.opening import Entrant, begin
from wartable.campaign.books import Stage
from wartable.campaign.options import Begin
from wartable.storage.campaign.files import CampaignFile
from wartable.storage.campaign.lists import load_lists
from wartable_app.campaign.sitting import Sitting
from wartable_app.campaign.steps import HandEntryScreen, SequenceScreen


def go_through(ui):
    """Take the plainest way to the hub, and give the steps of the rail that were stopped at."""
    stops = []
    while not ui.sitting.at_hub:
        stops.append(next(each.wording for each in ui.find("this step").walk() if each.wording))
        if ui.kind == "actions":
            ui.pause().click("Work the Turf")
        elif ui.screen.pane.finisher():
            ui.enter()
        else:
            ui.perform("steps.delegate")
        if ui.screen.overlay:
            ui.press("Enter")
    assert not isinstance(ui.screen, SequenceScreen)
    return list(dict.fromkeys(each.partition(":")[0] for each in stops))


def test_a_gang_is_founded_and_taken_through_a_battle_with_miniatures():
    lists = load_lists(own=False)
    entrants = [Entrant("escher", "Ash Widows", "Mira"), Entrant("goliath", bot="easy")]
    with Guide(begin(lists, 3, "Club night", entrants)).open(SequenceScreen) as ui:
        ui.press("L")
        ui.click("Choose a starting skill, free")
        ui.click("learn skill.dodge")
        ui.perform("steps.delegate")
        leader, *others = ui.books.roster(0)
        assert ui.kind == "found" and leader.skills == ("skill.dodge",) and len(others) > 4

        ui.press("Esc", "Enter")
        ui.sitting.file.close()
        ui.sitting = Sitting(ui.app, CampaignFile.open(ui.sitting.file.path))
        assert ui.open(SequenceScreen).sees(others[0].name)
        assert go_through(ui) == ["Found the gangs", "Deal the Zones", "Draw the match-ups"]

        ui.sitting.choose(Begin(0))
        assert go_through(ui.open(SequenceScreen))[-1] == "Scenario"

        ui.open(HandEntryScreen, ui.books.meetings[0])
        ui.click("Nobody 0")
        ui.click("Nobody 1")
        enemy = ui.books.roster(1)[-1]
        ui.segment(f"end {enemy.id}", "Out")
        ui.pick(f"by {enemy.id}", leader.name)
        ui.click("Check and send")
        ui.enter()
        assert ui.open(SequenceScreen).audit() == []
        assert go_through(ui) == [
            *("Wrap Up", "Collect Income", "Receive Rewards"),
            *("Post-battle actions", "Update Roster", "Report Results"),
        ]
        assert ui.books.meetings[0].stage is Stage.DONE and ui.books.fighters[leader.id].xp >= 2
        assert audit.faults(lists, ui.books, ui.sitting.campaign.ledger) == []
