from collections import Counter

import pytest

from tests.underhive.scenarios.stage import AUTO, WON_BY, Stage, gang
from wartable.engine.options import DONE
from wartable.underhive.options import Take
from wartable.underhive.scenarios.briefing import briefing
from wartable.underhive.terrain import Kind


def sprung_trap(*dice):
    """The defenders b0 and b1 are at the centre, and the rest are to be split."""
    stage = Stage("the-trap", dice=dice, gangs=(gang("a", 1), gang("b", 5)))
    stage.refuses(18, 20, "the-trap.deployment", "at the centre")
    stage.put(18, 18)
    stage.refuses(18, 21.1, "the-trap.deployment", "within 2″ of b0")
    stage.put(18, 21)
    stage.answer(DONE)
    return stage


@pytest.mark.rule("underhive.scenario.the-trap.deployment")
def test_the_trap_sets_up_the_bait_then_the_attacker_then_each_group_by_its_die():
    stage = sprung_trap(6, 5)
    stage.answer("b2", "b4", DONE)
    assert stage.ask.seat == 0
    stage.refuses(13, 6.6, "the-trap.deployment", "far end")
    stage.put(18, 6.5)
    assert stage.ask.about["fighters"] == ("b2", "b4")
    stage.refuses(18, 3.6, "the-trap.deployment", "at least 2″")
    stage.put(18, 3.5)
    stage.put(2, 18)
    assert stage.ask.about["fighters"] == ("b3",)
    stage.refuses(4, 18, "the-trap.deployment", "group at the centre")
    stage.put(18, 24)
    assert (stage.ask, stage.state.mission.strays) == (None, 2)


@pytest.mark.rule("underhive.scenario.the-trap.deployment")
@pytest.mark.parametrize(("choice", "groups"), [("alone", 3), ("all", 1)])
def test_stragglers_may_go_singly_or_together(choice, groups):
    stage = sprung_trap()
    stage.answer(choice, *[AUTO] * (1 + groups))
    assert (stage.ask, len(stage.battle.on_table(1))) == (None, 5)


@pytest.mark.rule("underhive.scenario.the-trap.deployment")
def test_the_trapped_gang_must_hold_somebody_back():
    stage = Stage("the-trap", gangs=(gang("a", 1), gang("b", 2)))
    stage.put(18, 18)
    assert stage.ask.seat == 0


@pytest.mark.rule("underhive.scenario.the-trap.priority")
@pytest.mark.parametrize(("strays", "roll", "seat"), [(0, 6, 0), (2, 4, 0), (2, 5, 1), (6, 1, 1)])
def test_the_trapped_gang_has_priority_on_seven_counting_those_away(strays, roll, seat):
    stage = Stage("the-trap", automatic=True)
    stage.state.mission.strays, stage.dice = strays, [roll]
    stage.run(stage.battle.rules.opening_priority(stage.battle))
    assert stage.state.priority == seat


@pytest.mark.rule("underhive.scenario.forgotten-riches.set-up")
def test_forgotten_riches_places_caskets_in_turn_and_gives_each_gang_a_free_tile():
    stage = Stage(
        "forgotten-riches", dice=WON_BY[1] + WON_BY[0], gangs=(gang("a", 1), gang("b", 1))
    )
    stage.refuses(6, 18, "set-up", "centre tile")
    seats = [stage.ask.seat]
    stage.put(13, 18)
    stage.refuses(23, 18, "set-up", "a tile that has none")
    stage.refuses(6.1, 18, "set-up", "at least 6″")
    for spot in ((6, 18), (30, 18), (12, 30), (24, 30)):
        seats.append(stage.ask.seat)
        stage.put(*spot)
    assert seats == [1, 0, 1, 0, 1]
    assert [each.label for each in stage.ask.offer()] == [
        "The north-west tile",
        "The north-east tile",
    ]
    stage.answer("2")
    assert stage.state.mission.homes == (2, 1)
    stage.refuses(17, 1, "set-up", "on your tile")
    stage.refuses(20, 3.6, "set-up", "within 3″")
    stage.put(20, 3.5)
    stage.refuses(13, 3.5, "set-up", "more than 6″")
    stage.put(12.9, 3.5)
    assert (stage.ask, stage.state.priority) == (None, None)


@pytest.mark.rule("underhive.scenario.sneak-attack.deployment")
def test_sneak_attack_has_a_relic_near_an_edge_and_attackers_in_parties():
    stage = Stage("sneak-attack", gangs=(gang("a", 5), gang("b", 1)))
    stage.refuses(18, 6.6, "deployment", "within 6″")
    stage.put(18, 6.5)
    assert [each.owner for each in stage.battle.field.all(Kind.RELIC)] == [1]
    stage.put(18, 18)
    stage.refuses(18, 31.4, "deployment", "within 4″ of the table's edge")
    stage.put(18, 31.5)
    stage.refuses(23.1, 31.5, "deployment", "a0, who is alone")
    stage.put(23, 31.5)
    stage.put(1, 18)
    stage.refuses(20, 34, "deployment", "a2, who is alone")
    stage.put(1, 20)
    stage.refuses(35, 18, "deployment", "another of the crew")
    stage.put(20, 34)
    assert stage.ask is None


@pytest.mark.rule("underhive.scenario.smash-and-grab.caskets")
def test_smash_and_grab_has_five_caskets_whose_contents_only_the_defender_knows():
    stage = Stage("smash-and-grab", dice=WON_BY[1])
    stage.answer("take", "north")
    stage.refuses(4.4, 8, "caskets", "at least 4″")
    stage.refuses(12, 11.6, "caskets", "north edge")
    for x in (4.5, 8, 12, 16, 19.5):
        assert stage.ask.seat == 1
        stage.put(x, 4.5)
    assert stage.ask.secret
    stage.answer(Take("casket-2"))
    assert Take("casket-2") not in stage.ask.offer()
    stage.answer(Take("casket-5"))
    contents = [each.contents for each in stage.battle.field.all(Kind.CASKET)]
    assert contents == ["cache", "frag-trap", "cache", "cache", "empty"]
    told = [each.seen_by([0]) for each in stage.events if each.kind == "contents"]
    assert [(each.note, each.data) for each in told] == [("", {})] * 2
    labels = [briefing(stage.battle, seat).marks[1].label for seat in (1, 0, None)]
    assert labels == ["Casket 2: Trap", "Casket 2", "Casket 2"]


@pytest.mark.rule("underhive.scenario.smash-and-grab.caskets")
def test_automatic_caskets_hold_three_caches_a_trap_and_nothing():
    stage = Stage("smash-and-grab", automatic=True)
    contents = Counter(each.contents for each in stage.battle.field.all(Kind.CASKET))
    assert contents == {"cache": 3, "frag-trap": 1, "empty": 1}


@pytest.mark.rule("underhive.scenario.the-marauders.bonus")
def test_a_raid_with_a_grudge_names_its_quarry():
    stage = Stage("the-marauders", dice=(2,))
    assert stage.ask.seat == 0
    stage.answer("b2")
    assert stage.state.mission.quarry == "b2"
    assert "+1 for b2" in briefing(stage.battle, 1).status[-1]


@pytest.mark.rule("underhive.scenario.smash-and-grab.caskets")
def test_a_casket_keeps_its_number_when_an_earlier_one_has_blown_up():
    stage = Stage("smash-and-grab", automatic=True)
    stage.state.terrain = stage.state.terrain.without("casket-1")
    labels = [each.label for each in briefing(stage.battle, 0).marks]
    assert labels == ["Casket 2", "Casket 3", "Casket 4", "Casket 5"]


@pytest.mark.rule("underhive.scenario.forgotten-riches.set-up")
def test_a_second_casket_cannot_share_a_tile_by_lying_on_its_seam():
    stage = Stage("forgotten-riches")
    stage.put(22, 18)
    stage.refuses(12, 18, "set-up", "a tile that has none")
    stage.put(11.9, 18)
    assert len(stage.battle.field.all(Kind.CASKET)) == 2
