import pickle

import pytest

from tests.engine.toy import REST, THROW, TOY, Cancel, Content, toy_game
from wartable import IllegalChoice
from wartable.engine.game import Game
from wartable.engine.options import PASS
from wartable.engine.record import Entry, How


def rest_to_the_end(game):
    while not game.over:
        game.choose(REST)


def test_every_seat_of_the_winning_team_wins():
    game = toy_game(chance=[1, 1, 1, 1, 4])
    game.choose(REST)
    game.choose(THROW)
    rest_to_the_end(game)
    assert game.result.winners == (1, 3)
    assert game.decision is None


def test_a_draw_has_no_winners():
    game = toy_game()
    rest_to_the_end(game)
    assert game.result.winners == ()


def test_nothing_can_be_chosen_once_it_is_over():
    game = toy_game()
    rest_to_the_end(game)
    with pytest.raises(IllegalChoice, match="over"):
        game.choose(REST)


def test_a_seat_is_asked_only_when_able():
    game = toy_game(chance=[1, 2, 3, 4, 4])
    game.choose(THROW)
    assert (game.decision.seat, game.decision.options) == (3, (Cancel(4), PASS))


def test_a_bluff_safe_seat_is_asked_even_when_unable():
    game = toy_game(bluff_safe=[1], chance=[1, 2, 3, 4, 4])
    game.choose(THROW)
    assert (game.decision.seat, game.decision.options) == (1, (PASS,))


def test_a_view_shows_a_secret_only_to_its_seats():
    game = toy_game(chance=[1, 2, 3, 4, 4])
    game.choose(THROW)
    assert game.view(1).state.numbers == [0, 2, 0, 0]
    assert game.view((1, 3)).state.numbers == [0, 2, 0, 4]
    assert [event.note for event in game.view(1).log[:4]] == ["", "It is 2.", "", ""]
    assert all(event.secret is None for event in game.view(1).log)
    assert [event.data for event in game.view().log[:4]] == [{}] * 4
    assert game.view(0).decision.options == (PASS,)
    assert game.view(3).decision.options == (Cancel(4), PASS)


def test_a_seat_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match="seats 0 to 3"):
        toy_game().view(4)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Cancel(1), "not one of the choices"),
        ("throw", "one of the options"),
        ({"type": "jump"}, '"type" must be one of'),
        ({"type": ["throw"]}, '"type" must be one of'),
        ({"type": "throw", "far": True}, 'no field "far"'),
        ({"type": "cancel"}, "needs the fields: number"),
        ({"type": "cancel", "number": "1"}, '"number" has the wrong form'),
        ({"type": "cancel", "number": True}, '"number" has the wrong form'),
    ],
)
def test_a_refusal_names_its_cause(answer, cause):
    with pytest.raises(IllegalChoice, match=cause) as refusal:
        toy_game().choose(answer)
    assert refusal.value.rule == "toy.turn"


def test_play_goes_on_when_one_of_three_concedes():
    game = toy_game(teams=(0, 1, 2))
    game.concede(0)
    assert game.decision.seat == 1
    game.concede(2)
    assert game.result.winners == (1,)


def test_a_remark_is_logged_and_survives_a_fork():
    game = toy_game()
    game.remark("The bot overran", 2)
    assert game.fork().view().log[-1].text == "The bot overran."


def test_an_imagined_game_keeps_only_the_deciders_secret():
    game = toy_game(chance=[1, 2, 3, 4])
    imagined = [game.imagine(seed).state.numbers for seed in range(60)]
    assert {numbers[0] for numbers in imagined} == {1}
    assert {numbers[1] for numbers in imagined} == {1, 2, 3, 4, 5, 6}
    assert game.state.numbers == [1, 2, 3, 4]


def test_a_fork_of_an_imagined_game_keeps_the_fresh_deal():
    imagined = toy_game().imagine(5)
    assert imagined.fork().state == imagined.state


def test_undoing_a_throw_does_not_change_it():
    game = toy_game(seed=3)
    game.choose(THROW)
    before = game.view().log
    assert game.next_undo(0).informed
    game.undo(0)
    assert (game.decision.seat, game.state.scores) == (0, [0] * 4)
    game.choose(THROW)
    assert game.view().log == before


def test_an_undo_says_whose_choices_it_takes_back():
    game = toy_game()
    assert game.next_undo() is None
    for _ in range(3):
        game.choose(REST)
    assert game.next_undo(0)[2:] == (False, {1, 2})
    assert game.next_undo()[2:] == (False, set())
    game.undo(1)
    assert game.decision.seat == 1


def test_a_card_may_be_taken_back_until_someone_answers_it():
    game = toy_game(chance=[1, 4, 3, 2, 4])
    game.choose(THROW)
    game.choose(Cancel(4))
    assert not game.next_undo(1).informed
    game.choose(REST)
    game.choose(REST)
    game.undo(1)
    game.undo(1)
    assert game.decision.kind == "cancel"


def mid_throw():
    """Seat 0 has thrown a 4, seat 1 has let it go, and seat 3 is asked."""
    game = toy_game(chance=[1, 4, 3, 4, 4])
    game.choose(THROW)
    game.choose(PASS)
    return game.chapters


def resumed(chapters, **changes):
    return Game.resume(TOY, Content(), [*chapters[:-1], chapters[-1]._replace(**changes)], 1)


def test_resuming_takes_answers_in_their_json_form():
    chapters = mid_throw()
    tail = [
        entry._replace(
            answer=list(entry.answer) if entry.kind == "roll" else entry.answer.to_json()
        )
        for entry in chapters[-1].tail
    ]
    game = resumed(chapters, tail=tail)
    assert (game.diverged, game.decision.seat) == (False, 3)


def test_resuming_stops_where_an_answer_is_no_longer_legal():
    chapters = mid_throw()
    *tail, last = chapters[-1].tail
    game = resumed(chapters, tail=[*tail, last._replace(answer=Cancel(6))])
    assert (game.diverged, game.decision.seat) == (True, 1)


def test_resuming_stops_where_the_events_differ():
    chapters = mid_throw()
    game = resumed(chapters, events=[chapters[0].events[0]])
    assert (game.diverged, game.decision.seat) == (True, 1)


def test_resuming_overlooks_a_forced_step_that_the_rules_have_dropped():
    chapters = mid_throw()
    game = resumed(chapters, tail=[Entry(How.FORCED, 2, "gone", PASS, 0), *chapters[-1].tail])
    assert (game.diverged, game.decision.seat) == (False, 3)


def test_resuming_takes_a_forced_step_that_the_rules_have_gained():
    game = toy_game(chance=[1, 2, 3, 4, 4])
    game.choose(THROW)
    chapters = game.chapters
    again = resumed(chapters, tail=[each for each in chapters[-1].tail if each.how != How.FORCED])
    assert (again.diverged, again.decision.seat) == (False, 3)


def test_finished_phases_are_never_rerun():
    game = toy_game(chance=[1, 1, 1, 1, 4])
    game.choose(THROW)
    corrected = Game.resume(TOY, Content(bonus=10), game.chapters, 1)
    assert (corrected.diverged, corrected.state.scores[0]) == (False, 4)
    assert corrected.view_back(1).state.scores[0] == 0


def test_a_remark_after_the_end_is_kept():
    game = toy_game()
    rest_to_the_end(game)
    game.remark("Well played")
    again = resumed(game.chapters)
    assert (again.diverged, again.view().log[-1].title) == (False, "Well played")


@pytest.mark.parametrize("seat", [1.0, "0", 7])
def test_only_a_real_seat_can_concede_or_undo(seat):
    game = toy_game()
    for method in (game.concede, game.undo, game.view):
        with pytest.raises(ValueError, match="seats 0 to 3"):
            method(seat)
    assert game.chapters == toy_game().chapters


def test_a_decision_can_be_sent_to_another_process():
    decision = toy_game().decision
    assert pickle.loads(pickle.dumps(decision)) == decision
