"""Four seats in two teams, through the real screens."""

import pytest

from tests.app.doubles.clicker import arranged, seated
from tests.doubles.table import RIFLE, arrange, objective, unit, weapon
from wartable.doubles import RULESET
from wartable.doubles.options import Stow
from wartable.doubles.state import Place
from wartable.engine.game import Game
from wartable_app.screens.handover import HandOverScreen
from wartable_app.screens.replay import ReplayScreen
from wartable_app.screens.result import ResultScreen
from wartable_app.tables.doubles import KIT

CANNON = weapon("Cannon", 60, attacks=2)


def small_game(rounds=1):
    """From the very start, with a unit for each seat."""
    names = "Ours", "Mates", "foes", "others"
    waiting = {"place": Place.WAITING, "has_arrived": False}
    units = [unit(e, (0, 0), 3, RIFLE, CANNON, seat=n, **waiting) for n, e in enumerate(names)]
    terms = {"phase": "mission", "round": 0, "last_round": rounds}
    state, content = arrange(*units, objectives=[objective((30, 22))], **terms)
    return Game.begin(RULESET, content, state, 1)


def test_four_people_play_to_the_result_and_watch_it_again():
    game = small_game()
    with seated(game) as player:
        ui = player.ui
        player.play_to_the_end()
        assert {
            "secondaries",
            "formations",
            "order",
            "shoot",
            "casualties",
        } <= player.answered.keys()
        assert any(each.kind == "moved" for each in game.view().log)
        assert player.screen.match.hot_seat.hand_overs == 4  # Two teams, and two secrets each.
        assert isinstance(ui.screen, ResultScreen) and ui.audit() == []
        assert ui.sees("Ada and Ben") and ui.sees("Cy and Dee")
        ui.click("Replay")
        assert isinstance(ui.screen, ReplayScreen)
        ui.press("Home")
        assert ui.sees("Set-up")
        ui.press("End")
        assert ui.sees("Battle over") and ui.audit() == []


def test_no_view_that_is_shown_has_the_other_teams_plans():
    game = small_game()
    with seated(game) as player:
        show, shown = player.table.show, []
        player.table.show = lambda view: (shown.append(view), show(view))
        while player.wait() and not game.state.round and game.decision.kind != "deploy":
            if stow := next((e for e in game.decision.options if isinstance(e, Stow)), None):
                player.screen.choose(stow)
            else:
                player.answer_once()
    noted = [e for e in shown if any(player.reserving for player in e.state.players)]
    assert {each.decision.seat for each in noted} == {0, 1, 2, 3}
    for view in filter(lambda each: each.decision and each.decision.secret, shown):
        other = 1 - view.decision.seat // 2
        assert view.state.mission.plans[other].noted in ("", "?")
        assert not any(each.reserving for each in view.state.players[2 * other :][:2])


def test_teammates_against_the_computer_never_hand_over():
    game = small_game()
    game.choose(game.decision.options[0])
    with seated(game, bots=(2, 3)) as player:
        assert game.decision.kind == "secondaries"
        assert not isinstance(player.ui.screen, HandOverScreen) and player.screen.decision


@pytest.mark.parametrize(("bots", "captains"), [((0, 2), [1, 3]), ((1, 2, 3), [0, 2])])
def test_a_teams_captain_is_a_person_if_it_has_one(bots, captains):
    assert KIT.seated(arranged(bots)).keywords["captains"] == captains


def test_the_result_counts_a_team_of_like_bots():
    with seated(small_game(), bots=(2, 3)) as player:
        player.screen.concede(0)
        player.wait()
        assert player.ui.sees("2 Bots") and player.ui.sees("Ada and Ben")


def test_whoever_chooses_the_roles_is_told_which_zone_is_whose():
    game = small_game()
    with seated(game) as player:
        player.wait()
        assert (game.decision.kind, game.state.attacker) == ("role", 0)
        assert player.ui.sees("The Defender has the orange star’s zone")
