"""Autosave, rescue, the stored arrangement and replay."""

import errno
from unittest import mock

import pytest

import wartable
from tests.app.match.seating import play_bots, seated, underworlds
from tests.engine.toy import REST, toy_game
from wartable.storage.autosave import Autosave
from wartable_app.match.arrangement import TAG, Arrangement, Seat
from wartable_app.match.match import Match
from wartable_app.match.replay import Replay


def advance(match, decisions=1):
    for _ in range(decisions):
        match.choose(match.game.decision.options[0])


def saved(match):
    return wartable.load(match.keeper.saved_path())


def test_every_decision_and_every_undo_is_autosaved():
    match = Match(underworlds(1, practice=True))
    for change in [lambda: advance(match)] * 6 + [match.undo] * 2:
        change()
        assert saved(match).state == match.game.state
        assert saved(match).decision == match.game.decision
    match.close()


def test_a_reopened_game_keeps_its_seats_and_shows_no_hand():
    match = Match(underworlds(1))
    match.look()
    advance(match, 5)
    match.close()
    again = Match(saved(match), match.keeper.saved_path())
    assert again.arrangement == match.arrangement
    assert again.keeper.saved_path() == match.keeper.saved_path()
    assert again.view().seats == frozenset()
    again.close()


def test_a_full_disk_is_reported_until_it_is_made_up_for():
    match = Match(underworlds(1))
    full = OSError(errno.ENOSPC, "No space left on device")
    with mock.patch.object(Autosave, "write", side_effect=full):
        advance(match)
        assert "No space left on device" in match.keeper.problem
        advance(match, 2)
        assert match.keeper.problem
    advance(match)
    assert match.keeper.problem == ""
    assert saved(match).state == match.game.state
    match.close()


def test_rescue_after_an_error_in_the_rules_keeps_the_decision_before_it():
    match = Match(underworlds(1))
    advance(match, 3)
    before, real = match.game.decision, match.game.choose

    def break_half_way(answer):
        real(answer)
        raise RuntimeError

    with mock.patch.object(match.game, "choose", break_half_way), pytest.raises(RuntimeError):
        advance(match)
    assert wartable.load(match.rescue()).decision == before


@pytest.mark.parametrize(
    "stored", [None, 7, {"seats": [1]}, {"seats": [{"name": 3, "bot": 4}, []]}]
)
def test_a_missing_or_senseless_arrangement_means_people_with_hidden_hands(stored):
    arrangement = Arrangement.from_tags({TAG: stored}, 2)
    assert arrangement == Arrangement((Seat("Player 1"), Seat("Player 2")))
    assert arrangement.hidden_hands


def test_keywords_that_the_ruleset_does_not_know_are_refused():
    with pytest.raises(ValueError, match="colour"):
        Arrangement((Seat("A"), Seat("B")), keywords={"colour": 1}).start("underworlds")


def test_a_replay_steps_through_every_event_once():
    match = Match(underworlds(2, bots=(0, 1)))
    play_bots(match)
    replay, events = Replay(match.game), []
    while replay.step < replay.last:
        events += replay.forward()
        assert tuple(events) == replay.view().log
    assert replay.view().result == match.game.result
    assert tuple(events) == match.game.view((0, 1)).log


@pytest.mark.parametrize(("bots", "shown"), [((), set()), ((1, 2, 3), {0})])
def test_the_replay_of_an_unfinished_game_reveals_no_hidden_hand(bots, shown):
    game = seated(toy_game(), bots)
    game.choose(REST)
    replay = Replay(game)
    replay.show_secrets_of(frozenset(range(4)))
    replay.go_to(99)
    assert replay.view().seats == shown
