from collections import Counter
from itertools import combinations

import pytest

from tests.campaign.arbitration.rivals import Rivals
from tests.campaign.club import Club
from wartable.campaign.arbitration.standings import standings, this_cycle, zones
from wartable.campaign.books import ARBITRATOR, Season, Stage, Step, Task
from wartable.campaign.changes import (
    Dated,
    Finished,
    Handed,
    Placed,
    Planned,
    Rated,
    Reputation,
    Turf,
)
from wartable.campaign.driver import Campaign
from wartable.campaign.fighter_changes import Held
from wartable.campaign.options import Begin, CallOff, Challenge, Hire, MoveOn
from wartable.campaign.report import FORFEIT
from wartable.engine.options import Done


def new_war(gangs, *changes, seed=0):
    """Bots run the gangs, so that nobody is asked to read on."""
    club = Club(*["escher"] * gangs)
    club.set(
        Dated(0, 0, 4, Season.FOUNDING),
        *(Placed(gang, "", True, False) for gang in range(gangs)),
        *(Handed(gang, f"Gang {gang}", f"Bot {gang}", "easy") for gang in range(gangs)),
        *changes,
        Planned((Step(Task.OPEN_WAR),)),
        Finished(),
    )
    return Campaign(club.lists, seed, club.ledger).books


def offers(club, cycle):
    """The pairs of a Cycle, which are left standing as if they had been fought."""
    club.set(Dated(1, cycle, 12, Season.CYCLES))
    club.play(Task.OPEN_CYCLE)
    return [each.gangs for each in this_cycle(club.books)]


@pytest.mark.rule("campaign.structure.zones")
@pytest.mark.parametrize(
    ("gangs", "sizes"), [(2, [2]), (8, [8]), (9, [4, 5]), (14, [7, 7]), (16, [8, 8])]
)
def test_more_than_eight_gangs_are_split_evenly_and_meet_within_their_zones(gangs, sizes):
    books = new_war(gangs)
    assert sorted(map(len, zones(books).values())) == sizes and "" not in zones(books)
    assert (books.war, books.cycle, books.season) == (1, 1, Season.CYCLES)
    assert {gang for each in books.meetings for gang in each.gangs} == {*range(gangs)}
    assert all(len({books.gangs[n].zone for n in each.gangs}) == 1 for each in books.meetings)


@pytest.mark.rule("campaign.next-war.zones")
def test_zones_are_dealt_again_but_overlords_stay():
    before = [Placed(gang, "AB"[gang % 2], True, gang in (3, 4)) for gang in range(10)]
    deals = [new_war(10, Dated(1, 4, 4, Season.DOWNTIME), *before, seed=n) for n in range(6)]
    for books in deals:
        assert (books.gangs[3].zone, books.gangs[4].zone) == ("B", "A")
        assert {zone: len(gangs) for zone, gangs in zones(books).items()} == {"A": 5, "B": 5}
    assert {books.gangs[0].zone for books in deals} == {"A", "B"}


def test_two_zones_that_shrink_to_one_take_the_better_overlords_name():
    before = [Placed(gang, "AB"[gang % 2], True, gang < 2) for gang in range(5)]
    assert list(zones(new_war(5, *before, Reputation(1, 3)))) == ["B"]


@pytest.mark.rule("campaign.structure.match-ups")
@pytest.mark.parametrize("gangs", [4, 6, 8])
def test_all_play_all_before_any_two_meet_again(gangs):
    club = Club(*["escher"] * gangs)
    pairs = [pair for cycle in range(1, gangs) for pair in offers(club, cycle)]
    assert sorted(pairs) == [*combinations(range(gangs), 2)]


@pytest.mark.rule("campaign.structure.cycles", "campaign.structure.match-ups")
@pytest.mark.parametrize("gangs", [3, 5, 7])
def test_with_an_odd_number_each_gang_takes_a_turn_at_fighting_twice(gangs):
    club, doubled = Club(*["escher"] * gangs), []
    for cycle in range(1, gangs + 1):
        pairs = offers(club, cycle)
        battles = Counter(gang for pair in pairs for gang in pair)
        assert sorted(battles.values()) == [1] * (gangs - 1) + [2] and len({*pairs}) == len(pairs)
        doubled.append(battles.most_common(1)[0][0])
    assert sorted(doubled) == [*range(gangs)]


@pytest.mark.rule("campaign.structure.match-ups")
def test_a_gang_meets_each_captor_until_it_has_had_its_chance():
    club = Rivals(*["escher"] * 4)
    first, second = offers(club, 1)
    club.set(Held(2 * first[0], first[1]))
    assert offers(club, 2) == [first, second]
    club.set(Held(2 * first[0] + 1, second[0]))
    assert {first, (first[0], second[0])} < {*offers(club, 3)}
    club.set(Held(2 * first[0], first[1], saleable=True), Held(2 * first[0] + 1, None))
    assert first not in offers(club, 4)


@pytest.mark.rule("campaign.structure.cycles")
def test_the_last_cycle_is_the_apotheosis_and_then_comes_the_showdown():
    club = Rivals(cycle=3, cycles=4)
    unplayed = club.matched()
    club.play()
    assert not club.books.apotheosis
    assert club.refuses(MoveOn(6)) == "campaign.structure.cycles"
    club.choose(MoveOn())
    club.skip()
    assert club.books.apotheosis and club.books.cycle == 4
    assert club.books.meetings[unplayed].stage is Stage.CALLED_OFF
    assert [each.gangs for each in this_cycle(club.books)] == [(0, 1)]
    club.choose(MoveOn())
    assert club.books.season is Season.SHOWDOWN and not club.books.apotheosis


@pytest.mark.rule("campaign.structure.arbitrator")
def test_battles_run_side_by_side_but_a_gang_is_in_only_one():
    club = Rivals(*["escher"] * 4)
    fighting, blocked, free = club.meeting(), club.matched(1, 2), club.matched(2, 3)
    club.play()
    assert (club.decision.seat, club.decision.kind, club.decision.free) == (ARBITRATOR, "hub", True)
    first, *rest = club.decision.options
    assert first == Begin(free)
    assert [(each.way, each.winner) for each in rest] == [(FORFEIT, 1), (FORFEIT, 0)]
    for meeting in (fighting, blocked, 3, -1):
        assert club.refuses(Begin(meeting)) == "campaign.pre-battle.order"
    assert club.refuses(MoveOn()) == "campaign.structure.cycles"
    assert club.refuses(Hire("ganger")) == club.refuses(Done()) == "campaign.structure.arbitrator"


def test_challenges_add_battles_and_only_unbegun_ones_are_called_off():
    club = Rivals("escher", "goliath", "escher")
    fighting = club.meeting()
    club.set(Placed(2, "Irontree", False, False))
    club.play()
    for _ in range(3):
        club.choose(Challenge(1, 0))
    refused = (
        Challenge(0, 1),
        Challenge(0, 0),
        Challenge(0, 2),
        Challenge(0, 9),
        CallOff(fighting),
    )
    assert {club.refuses(each) for each in refused} == {"campaign.structure.match-ups"}
    club.choose(CallOff(2))
    assert [each.stage for each in club.books.meetings[1:]] == ["offered", "called-off", "offered"]


def test_standings_go_by_reputation_rating_and_turf_and_count_this_wars_battles():
    club = Club(*["escher"] * 5)
    club.set(Dated(0, 1, 4, Season.CYCLES))
    club.fought(winner=1)
    club.set(Dated(1, 1, 4, Season.CYCLES), Reputation(4, 1), Rated(3, 900), Turf(2, 5))
    club.fought(winner=0)
    club.fought(gangs=(0, 4))
    table = [(each.gang.id, *each[1:]) for each in standings(club.books)["Irontree"]]
    assert table == [
        (4, 1, 0, 1, 0),
        (3, 2, 0, 0, 0),
        (2, 3, 0, 0, 0),
        (0, 4, 1, 1, 0),
        (1, 4, 0, 0, 1),
    ]
