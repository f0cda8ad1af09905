"""A campaign battle's own decisions and news, through the real screens."""

from tests.app.underhive.clicker import at_the_table, seated
from tests.app.underworlds.clicker import arranged
from tests.underhive.campaign.turf import HIRED_GUN, TWO_SETS, backed, campaign, carded
from tests.underhive.scenarios.stage import opening
from tests.underhive.table import fighter
from wartable.engine.game import Game
from wartable.underhive import RULESET
from wartable.underhive.state import Phase, Place
from wartable_app.tables.underhive import journal

BOB = fighter("bob", (12, 12), facing=180)


def sound(ui):
    ui.step()
    assert ui.audit() == []


def test_a_player_picks_an_equipment_set_and_then_who_takes_the_tunnels():
    gangs = backed("a", 5, cards={0: TWO_SETS, 4: HIRED_GUN}, tunnels=1), backed("b")
    state, content = opening("tunnel-skirmish", gangs, phase=Phase.CREWS)
    game = Game.begin(RULESET, content, state, 1)
    arranged(open_hands=True).keep_in(game)
    with at_the_table(game) as player:
        ui = player.ui
        player.wait()
        assert ui.sees("Worth 530 credits, with a4 (Hive Scum).")
        ui.click("set a0 0")
        assert ui.sees("Worth 500 credits, with a4 (Hive Scum).")
        ui.click("set a0 1")
        sound(ui)
        for _ in gangs:
            ui.click("confirm picks")
            player.wait()
        ui.click("pick a2")
        sound(ui)
        ui.click("confirm picks")
        assert game.battle.fighter["a0"].equipment_set == 1
        assert [each.id for each in game.state.fighters if each.tunnelling] == ["a2"]


def test_space_never_bottles_out_or_flees_but_the_buttons_do():
    crew = fighter("Ann", (11, 12)), fighter("Gone", (4, 2), place=Place.OUT)
    table = campaign(*crew, BOB, phase=Phase.END)
    with seated(table) as player:
        ui = player.ui
        player.wait()
        assert ui.find("go").wording == "Take the test"
        sound(ui)
        player.roll(table, "6 1")
        ui.click("Bottle out by choice")
        player.wait()
        assert ui.find("go").wording == "Fight on"
        sound(ui)
        player.roll(table, "6")
        ui.click("Flee the battlefield")
        assert not player.wait()


def test_the_panel_and_the_log_show_type_xp_and_injuries():
    juve = carded(fighter("Ann", (2, 12), "shotgun"), title="Juve", xp=3)
    table = campaign(juve, BOB, fighter("far", (22, 22)))
    table.shoot("Ann", "bob", dice="4 1 4 out out 5 2 1 2")
    view = table.game.view()
    titles = [each.title for each in journal.entries(view.log, view)]
    assert titles[-3:] == ["Ann gains 1 XP", "bob: Eye Injury", "bob: Out Cold"]
    with seated(table) as player:
        player.wait()
        assert player.ui.sees("Juve · Active")
        assert player.ui.sees("4 XP (+1 this battle)")
        sound(player.ui)
