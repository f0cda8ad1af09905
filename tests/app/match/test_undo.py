"""The terms of an undo, plans, and looking ahead for dice."""

import pytest

from tests.app.match.seating import asked, play_bots, toy_match, underworlds
from tests.engine.toy import REST, THROW
from wartable.engine.options import PASS
from wartable.underworlds.options import Act, DrawPower
from wartable_app.match.match import Match
from wartable_app.match.take_back import NOTHING


def test_there_is_nothing_to_undo_at_the_start():
    match = toy_match()
    assert match.take_back().refusal == NOTHING
    with pytest.raises(ValueError, match="nothing"):
        match.undo()


def test_undo_is_free_until_a_roll():
    match = toy_match()
    match.choose(REST)
    assert (match.take_back().ask, match.take_back().refusal) == ((), "")
    match.undo()
    assert asked(match) == (0, "turn")


def test_past_a_roll_every_other_person_must_agree_and_the_roll_stays_the_same():
    match = toy_match(open_hands=True, chance=[])
    match.choose(THROW)
    thrown = [event.dice for event in match.view().log if event.dice]
    assert match.take_back().ask == (1, 2, 3)
    match.undo()
    match.choose(THROW)
    assert [event.dice for event in match.view().log if event.dice] == thrown


def test_overruling_a_person_needs_only_that_persons_agreement():
    match = toy_match(teams=(0, 1), chance=[1, 2])
    match.choose(REST)
    match.choose(REST)
    match.look()
    assert (match.take_back().seat, match.take_back().ask) == (0, (1,))
    match.undo()
    assert match.game.state.turn == 0


def test_a_bot_agrees_only_in_practice():
    for practice in (False, True):
        match = toy_match([1, 2, 6], (0, 1), bots=(1,), practice=practice)
        match.choose(THROW)
        back = match.take_back()
        assert back.ask == ()
        assert ("practice game" in back.refusal) == (not practice)


def test_undo_steps_over_passes_that_were_made_for_the_player():
    match = toy_match([1, 2, 3, 4, 6], practice=True)
    match.choose(REST)
    match.pass_until_turn(0)
    match.pass_until_turn(2)
    match.choose(THROW)
    assert asked(match) == (2, "turn")
    match.look()
    match.choose(REST)
    match.undo()
    assert match.take_back().refusal == NOTHING


def test_after_an_undo_the_last_holders_cards_are_down():
    match = toy_match([1, 2, 3, 4, 6])
    match.look()
    match.choose(THROW)
    match.look()
    match.choose(PASS)
    match.choose(PASS)
    match.look()
    match.undo()
    assert asked(match) == (1, "cancel")
    match.choose(PASS)
    match.choose(PASS)
    match.undo()
    assert asked(match) == (3, "cancel")
    assert match.view().seats == frozenset()


def at_activation(seed=1, **terms):
    match = Match(underworlds(seed, **terms))
    while match.game.decision.kind != "activation":
        decision = match.game.decision
        match.choose(decision.decline or decision.options[0])
        play_bots(match)
    return match


def whole_action(game, action):
    """The answers that make up the first such action with a choice of destination."""
    for act in game.decision.options:
        if isinstance(act, Act) and act.action == action:
            ahead, answers = game.fork(), [act]
            ahead.choose(act)
            while not ahead.decision.secret and not any(e.dice for e in ahead.chapters[-1].events):
                answers.append(ahead.decision.options[0])
                ahead.choose(answers[-1])
            if len(answers) > 1:
                return answers
    return None


def test_a_planned_move_is_made_and_undone_in_one_step():
    match = at_activation(open_hands=True)
    before = match.game.state.copy()
    plan = whole_action(match.game, "move")
    match.choose(*plan)
    assert match.game.battle.fighter[plan[0].fighter].tokens == ("move",)
    match.undo()
    assert match.game.state == before


def test_a_plan_that_no_longer_fits_is_dropped():
    match = at_activation(open_hands=True)
    act, route = whole_action(match.game, "move")
    match.choose(act, DrawPower(), route)
    assert route in match.game.decision.options


def test_looking_ahead_tells_a_roll_from_a_draw_and_changes_nothing():
    match = toy_match()
    assert match.steps_to_roll(THROW)
    assert not match.steps_to_roll(REST)
    match = next(m for m in map(at_activation, range(20)) if whole_action(m.game, "charge"))
    before = match.game.chapters
    charge = whole_action(match.game, "charge")
    assert match.steps_to_roll(*charge)
    assert not match.steps_to_roll(charge[0])
    assert not match.steps_to_roll(DrawPower())
    assert not match.steps_to_roll(*whole_action(match.game, "move"))
    assert match.game.chapters == before
