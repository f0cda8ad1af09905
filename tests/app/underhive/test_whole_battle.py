"""Whole battles through the real screens."""

from tests.app.underhive.clicker import at_the_table
from tests.app.underworlds.clicker import arranged
from wartable_app.screens.result import ResultScreen


def test_a_person_plays_the_computer_to_the_result():
    game = arranged("random", tiles=4, rounds=2).start("underhive", 5)
    with at_the_table(game, seed=1) as player:
        player.play_to_the_end()
        assert isinstance(player.ui.screen, ResultScreen)
        assert player.answered["activate"] >= 4
        # A group is picked once, so the log has more activations than there were picks.
        assert sum(each.kind == "activate" and each.seat == 0 for each in game.view().log) >= 8
        assert any(each.kind == "shot" and each.seat == 0 for each in game.view().log)
