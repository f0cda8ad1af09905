"""Gang War's scenarios, played with the mouse."""

from tests.app.underhive.clicker import seated
from tests.underhive.table import fighter, position
from wartable.geometry.plane import Point
from wartable.underhive.mission import Mission
from wartable.underhive.state import Place
from wartable.underhive.terrain import Kind, Marker


def raid(scenario, piece, *fighters, **mission):
    terms = {"scenario": scenario, "attacker": 0, "mission": Mission(alarm=True, **mission)}
    return position(*fighters, fighter("bob", (22, 22), ready=False), pieces=[piece], **terms)


def test_the_target_shows_its_odds_and_a_click_shoots_it():
    target = Marker("target", Kind.TARGET, Point(12, 12), owner=1, wounds=4)
    table = raid("sabotage", target, fighter("Ann", (4, 12), "lasgun")).activate("Ann")
    with seated(table) as player:
        player.hover("target")
        assert player.ui.sees("The sabotage target")
        assert player.ui.audit() == []
        player.roll(table, "1 1")
        player.click("target")
        assert "Ann shoots the target" in [each.title for each in table.game.view().log]


def test_a_click_frees_a_captive_and_another_takes_it_off_the_table():
    cell = Marker("cell", Kind.CAPTIVE, Point(1, 12), owner=0)
    crew = fighter("Ann", (2.8, 12)), fighter("Cas", (9, 9), place=Place.HOME)
    table = raid("rescue-mission", cell, *crew, captives=("0:1",), cells=("cell",)).activate("Ann")
    with seated(table) as player:
        player.roll(table, "3")
        player.click("cell")
        assert table.game.state.mission.freed == ("0:1",)
        player.answer(table.game.decision.decline)
        player.wait()
        assert (table.game.decision.kind, player.ui.audit()) == ("exit", [])
        player.roll(table, "1 6 1")  # The Bottle test, and Priority.
        player.click("Cas")
        assert table.game.state.mission.escaped == ("0:1",)
