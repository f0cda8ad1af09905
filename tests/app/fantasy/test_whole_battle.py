"""A whole battle through the real screens, with the mouse and keys alone."""

import wartable
from tests.app.fantasy.clicker import seated
from wartable.fantasy.content import Army, Muster
from wartable_app.screens.replay import ReplayScreen
from wartable_app.screens.result import ResultScreen


def army(name, faction, **sizes):
    units = tuple(Muster(id_.replace("_", "-"), size) for id_, size in sizes.items())
    return Army(name.lower(), name, faction, units)


def test_two_people_play_to_the_result_and_watch_it_again():
    armies = [
        army("Levy", "kingdom", hedge_witch=1, longbowmen=10),
        army("Raiders", "orcs", orc_warriors=10),
    ]
    game = wartable.new_game("fantasy", seed=1, armies=armies)
    with seated(game) as player:
        ui = player.ui
        player.play_to_the_end()
        kinds = {"mulligan", "order", "magic", "shoot", "charge", "fight", "casualties", "discard"}
        assert kinds <= player.answered.keys()
        assert isinstance(ui.screen, ResultScreen) and ui.audit() == []
        scores = [each for side in game.state.players for each in side.scores]
        assert scores and all(ui.sees(game.content.quests[each.quest].name) for each in scores)
        ui.click("Replay")
        assert isinstance(ui.screen, ReplayScreen)
        ui.press("End")
        assert ui.sees("Battle over") and ui.audit() == []
