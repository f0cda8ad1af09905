from tests.app.campaign.steps.guided import guided
from tests.campaign.club import Club
from wartable.campaign import changes, fighter_changes, jottings
from wartable.campaign.books import Fate, Role, Task
from wartable.campaign.options import Hand


def wares(ui, fighter):
    return [each.ware for each in ui.books.gear(fighter)]


def at_the_trading_post(club, *traders, dice=()):
    meeting = club.fought()
    club.set(changes.Credits(0, 300), changes.Jotted(meeting, jottings.traders(0), traders))
    club.play(Task.TRADE, 0, meeting, dice=dice)
    return guided(club)


def test_a_founding_can_be_copied_renamed_returned_and_undone():
    club = Club()
    club.play(Task.FOUND, 0)
    with guided(club) as ui:
        ui.press("G")
        ui.click("Choose a weapon")
        ui.click("buy shotgun")
        ui.click("again")
        assert wares(ui, 1) == ["shotgun"] and ui.books.gangs[0].credits == 1000 - 2 * (50 + 30)
        assert "Hire a Leader" in ui.find("finish").disabled
        ui.click("Rename")
        ui.type("Zoë")
        ui.press("Enter")
        ui.click("return shotgun")
        assert (ui.books.fighters[1].name, wares(ui, 1)) == ("Zoë", [])
        ui.perform("undo")
        assert wares(ui, 1) == ["shotgun"]
        ui.click("dismiss")
        assert ui.books.gangs[0].credits == 920 and ui.audit() == []


def test_a_gang_is_named_at_its_founding_and_a_juve_sees_pistols_first():
    club = Club()
    club.play(Task.FOUND, 0)
    with guided(club) as ui:
        ui.click("name the gang")
        ui.type("Zoë's Own")
        ui.press("Enter", "J")
        assert ui.books.gangs[0].name == "Zoë's Own"
        for other in (Hand(1, "Rats", ""), Hand(0, "", "", "easy"), Hand(0, "", "Somebody")):
            assert "only the gang's own name" in ui.sitting.why_not(other)
        assert "already" in ui.sitting.why_not(Hand(0, ui.books.gangs[1].name, ""))
        ui.click("Choose a weapon")
        assert ui.find("ware autopistol").rect.top < ui.find("ware lasgun").rect.top


def test_an_item_is_shared_between_equipment_sets_and_stays_on_one():
    club = Club()
    club.hire(0, "leader", "lasgun")
    with at_the_trading_post(club) as ui:
        ui.click("add set")
        ui.click("share 0")
        assert ui.books.fighters[0].sets == ((0,), (0,))
        ui.click("withdraw 0")
        ui.pick("set", "Set 1 of 2")
        assert "must stay on one" in ui.find("withdraw 0").disabled


def test_a_rare_sight_goes_on_the_chosen_gun_and_uses_up_the_trade_action():
    club = Club()
    leader = club.hire(0, "leader", "lasgun", "autogun")
    with at_the_trading_post(club, leader, dice=[4, 3]) as ui:
        assert ui.sees("Availability 9")
        ui.click("Fittings")
        assert "Rare (10)" in ui.find("buy attachment.suspensor").disabled
        ui.segment("shop pages", "Rare")
        assert ui.sees("Bolt pistol") and not ui.sees("Suspensor") and not ui.sees("Laspistol")
        assert ui.audit() == []
        ui.click("buy attachment.mono-sight")
        ui.click("On the autogun")
        assert ui.sees("No Rare item is to be had")
        ui.click("Fittings")
        assert (ui.books.items[2].on, ui.books.gangs[0].credits) == (1, 300 - 35)
        assert "all have been used" in ui.find("buy attachment.gunshroud").disabled
        assert ui.audit() == []


def test_the_stash_is_handed_out_and_sold_only_after_asking():
    club = Club()
    club.hire(0, "leader")
    club.hire(0, "juve")
    club.give(0, "shotgun")
    club.give(0, "shotgun")
    with at_the_trading_post(club, dice=[1]) as ui:
        ui.click("Stash")
        ui.click("give shotgun")
        ui.press("]")
        assert wares(ui, 0) == ["shotgun"] and "A Juve" in ui.find("give shotgun").disabled
        ui.click("sell shotgun")
        assert ui.sees("5–20 credits") and ui.books.stash(0)
        ui.press("Enter")
        assert ui.books.gangs[0].credits == 300 + 30 - 10 and ui.sees("The Stash is empty")


def test_a_new_champion_picks_a_skill_and_an_old_hand_is_bought_back():
    club = Club()
    for role in ("leader", "ganger", "ganger", "ganger"):
        club.hire(0, role)
    club.set(fighter_changes.Fated(3, Fate.RELEASED))
    with at_the_trading_post(club) as ui:
        ui.click("Hire")
        ui.click("hire champion")
        assert ui.sees("Combat Master") and ui.sees("Needs height")
        ui.perform("steps.delegate")
        assert len(ui.books.fighters[4].skills) == 1 and ui.screen.pane.fighter.id == 4
        ui.click("hire 3")
        assert ui.books.fighters[3].available and ui.books.gangs[0].credits == 300 - 95 - 50


def test_a_hired_gun_is_equipped_within_its_allowance():
    club = Club()
    club.set(changes.Credits(0, 200))
    club.play(Task.HIRED_GUNS, 0, club.meeting())
    with guided(club) as ui:
        assert ui.find("finish").text == "Hire nobody"
        ui.click("hire hive-scum")
        ui.click("Choose a weapon")
        ui.click("buy shotgun")
        assert ui.books.fighters[0].role is Role.HIRED_GUN and ui.sees("30 credits left for kit")
        assert "30 left for kit" in ui.find("buy power-sword").disabled
