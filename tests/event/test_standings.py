from fractions import Fraction

import pytest

from tests.event.entrants import event_of, id_of
from wartable.event import entries, running, telling
from wartable.event.record import Result
from wartable.event.standings import histories, standings


def places(event):
    return " ".join(f"{telling.place(each)}{each.team.name}" for each in standings(event))


def standing(event, name):
    return next(each for each in standings(event) if each.team.name == name)


@pytest.mark.rule("event.result.record")
def test_more_vp_wins_and_equal_vp_draws():
    past = histories(event_of(4, "A61-60B C45-45D"))
    assert [(each.path, each.vp) for each in past.values()] == [
        ("W", 61),
        ("L", 60),
        ("D", 45),
        ("D", 45),
    ]


@pytest.mark.rule("event.ranking.record")
def test_one_win_outranks_any_draws_and_draws_outrank_losses():
    event = event_of(6, "A1-0B C99-99D E99-99F", "A0-1E B90-90D C99-99F")
    assert [each.team.name for each in standings(event)][:2] == ["E", "A"]
    assert standings(event)[-1].team.name == "B"


@pytest.mark.rule("event.ranking.opponents")
def test_opponents_wins_come_before_vp_and_count_lost_games_too():
    event = event_of(6, "A10-0B C90-0D E10-0F", "E10-0A B10-0C F10-0D")
    # On one win each: A met B and E (1 and 2 wins), B met A and C (1, 1), F met E and D (2, 0),
    # and C met D and B (0, 1).
    assert places(event) == "1E 2A 3=B 3=F 5C 6D"
    assert (standing(event, "A").opponents, standing(event, "C").opponents) == (1.5, 0.5)
    assert standing(event, "C").behind_on == "opponents"


@pytest.mark.rule("event.ranking.total-vp")
def test_vp_scored_and_not_the_margin_is_last_and_then_a_place_is_shared():
    event = event_of(6, "A70-0B C71-70D E70-5F")
    assert places(event) == "1C 2=A 2=E 4D 5F 6B"
    assert [each.behind_on for each in standings(event)][:4] == ["", *["total-vp"] * 2, "record"]


@pytest.mark.rule("event.pairing.bye")
def test_a_bye_is_a_win_with_no_opponent_worth_the_average_vp():
    c = standing(event_of(3, "A9-0B C", "A0-60C B", "B70-45C A"), "C")
    assert (c.history.wins, c.history.vp) == (2, 60 + 45 + Fraction(105, 2))
    assert c.opponents == 2


@pytest.mark.rule("event.pairing.drop")
def test_conceding_loses_with_the_vp_kept_and_a_dropped_team_still_counts():
    event = running.report(event_of(2, "AvB"), 1, 1, Result((80, 20), conceded=0))
    event = entries.drop(event, id_of("B"))
    assert places(event) == "1B 2A"
    assert (standing(event, "A").history.vp, standing(event, "A").opponents) == (80, 1)


@pytest.mark.rule("event.ranking.rounds")
def test_the_top_team_is_best_general_even_if_another_is_unbeaten():
    assert telling.best_general(event_of(4, "A60-0B C70-0D")) == ""
    assert telling.best_general(event_of(4, "A60-0B C70-0D", length=1)) == "Best General: C"
