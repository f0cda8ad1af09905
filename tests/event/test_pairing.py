import random
from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.event import Referee, field_of, played, verdicts
from tests.event.entrants import event_of, id_of, latest
from wartable.engine.chance import Stream
from wartable.event import entries, pairing, running
from wartable.event.record import MOST_ROUNDS
from wartable.event.standings import History


def draws(event, count=24):
    """How often each pairing comes up, over that many seeds."""
    event = replace(event, length=MOST_ROUNDS)
    return Counter(latest(running.pair_next(replace(event, seed=each))) for each in range(count))


def paired(*paths):
    """The paths that meet, in a field where nobody has met."""
    field = {id_: History(each) for id_, each in enumerate(paths)}
    found = (pairing.pair(field, Stream(seed)).tables for seed in range(12))
    return {frozenset(frozenset((paths[a], paths[b])) for a, b in each) for each in found}


def only(*tables):
    return {frozenset(frozenset(each.split()) for each in tables)}


@pytest.mark.rule("event.pairing.first-round")
def test_the_first_round_is_any_pairing_with_equal_chance_and_a_seed_repeats_it():
    found = draws(event_of(4), 300)
    assert set(found) == {frozenset(e.split()) for e in ("AB CD", "AC BD", "AD BC")}
    assert all(70 <= each <= 130 for each in found.values())
    assert running.pair_next(event_of(20)) == running.pair_next(event_of(20))


@pytest.mark.rule("event.pairing.record", "event.pairing.random", "event.pairing.no-vp")
def test_winners_meet_winners_by_chance_whatever_their_scores():
    close = event_of(8, "A51-50E B51-50F C51-50G D51-50H")
    wide = event_of(8, "A100-0E B99-1F C11-10G D12-10H")
    assert draws(close) == draws(wide)
    tables = set().union(*draws(wide))
    assert tables == set("AB AC AD BC BD CD EF EG EH FG FH GH".split())  # noqa: SIM905


@pytest.mark.rule("event.pairing.record")
def test_a_leftover_team_meets_one_of_the_next_record():
    assert paired("WW", "WD", "DW", "LL") <= only("WW WD", "DW LL") | only("WW DW", "WD LL")
    assert paired("WLL", "DDD", "DDL", "LLL") == only("WLL DDD", "DDL LLL")


@pytest.mark.rule("event.pairing.win-path")
def test_identical_paths_meet_and_then_those_that_agree_longest_from_the_end():
    assert paired("WL", "LW", "WL", "LW") == only("WL", "LW")
    assert paired("WLWL", "LWWL", "WLLW", "LWLW") == only("WLWL LWWL", "WLLW LWLW")
    assert paired("LWWW", "WLWW", "WWLW", "WWWL") == only("LWWW WLWW", "WWLW WWWL")


@pytest.mark.rule("event.pairing.rematch")
def test_avoiding_a_rematch_outranks_record():
    # A and B have the best record, but have met. Only one pairing is left.
    event = event_of(4, "A50-50B C50-50D", "A60-40C B60-40D")
    assert set(draws(event)) == {frozenset({"AD", "BC"})}


@pytest.mark.rule("event.pairing.rematch")
def test_a_rematch_that_cannot_be_avoided_is_the_only_one():
    event = event_of(6, "A9-0B C9-0E D9-0F", "A9-0C B9-0E D9-0F", "A9-0D B9-0F C9-0E")
    event = entries.drop(entries.drop(event, id_of("E")), id_of("F"))
    assert all(len(each - {"BC", "BD", "CD"}) == 1 for each in draws(event))


@pytest.mark.rule("event.pairing.bye")
def test_the_bye_goes_to_any_team_of_the_worst_record_that_has_had_none():
    def byes(event):
        return {each for found in draws(event, 40) for each in found if len(each) == 1}

    assert byes(event_of(5)) == set("ABCDE")
    assert byes(event_of(5, "A9-0B C9-0D E")) == {"B", "D"}
    # Only A has had none.
    assert byes(event_of(3, "A9-0B C", "A0-9C B")) == {"A"}


@pytest.mark.rule("event.pairing.drop", "event.entry.late")
def test_a_dropped_team_is_left_out_and_a_late_one_starts_at_the_bottom():
    event = replace(event_of(5, "A9-0B C9-0D"), length=3)
    assert set(draws(entries.drop(event, id_of("D")))) == {frozenset({"AC", "BE"})}


@pytest.mark.parametrize("size", range(2, 11))
def test_every_round_is_as_good_as_the_best_of_all_possible_rounds(size):
    found = [each for seed in range(1 if size > 8 else 4) for each in verdicts(size, seed)]
    assert found and all(found)


def test_the_referee_refuses_a_worse_round():
    referee = Referee(event_of(4, "A9-0B C9-0D"))
    assert referee.approves([(1, 3), (2, 4)], None)
    assert not referee.approves([(1, 4), (2, 3)], None)


def test_the_weights_fit_the_matcher_in_the_longest_event():
    dice, event = random.Random(1), field_of(65, 1)
    for _ in range(MOST_ROUNDS):
        referee, event = Referee(event), running.pair_next(event)
        tables = [each.teams for each in event.rounds[-1].tables]
        assert len(tables) == 32 and referee.rematches(tables) == (0, 0)
        event = played(event, dice, 0.2)


def test_coarser_weights_pair_as_exact_ones_when_no_rematch_is_in_the_way(monkeypatch):
    dice = random.Random(2)
    field = {each: History("".join(dice.choices("WWLLD", k=5))) for each in range(1, 41)}
    referee = Referee(event_of(0))
    marks = {"W": "won", "D": "drew", "L": "lost"}
    referee.paths = {id_: [marks[mark] for mark in each.path] for id_, each in field.items()}
    exact = referee.faults(pairing.pair(field, Stream(1)).tables)
    monkeypatch.setattr(pairing, "_ROOM", 0)
    assert referee.faults(pairing.pair(field, Stream(1)).tables) == exact
