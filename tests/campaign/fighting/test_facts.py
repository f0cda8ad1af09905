"""What a battle tells the campaign. Fighter a0 is 100 there, b0 is 200, and so on."""

import pytest

from tests.underhive.scenarios.scene import play, scene
from tests.underhive.scenarios.stage import shipped
from tests.underhive.scenarios.test_gang_war_play import concede, defile, disputing, looting
from tests.underhive.scenarios.test_raids import free, punch, rescue, sabotage
from tests.underhive.scenarios.test_victory import fall
from wartable.campaign.fighting.facts import facts_of
from wartable.campaign.questions import QUESTIONS
from wartable.geometry.plane import Point
from wartable.underhive.terrain import Kind, Marker

IDS = {f"{side}{n}": base + n for side, base in (("a", 100), ("b", 200)) for n in range(4)}


def told(stage, ids=IDS):
    return dict(facts_of(stage.battle, ids))


@pytest.mark.parametrize("scenario", QUESTIONS)
def test_every_question_is_answered(scenario):
    assert scenario in shipped().scenarios
    assert {*told(scene(scenario))} == {each.name for each in QUESTIONS[scenario]}


def test_renown_counts_enemies_and_the_field():
    stage = scene("forgotten-riches", a0=(18, 18))
    fall(stage, "b0", "b1", "a1")
    play(stage, "finish", dice=(3,))
    assert (told(stage)["first-renown"], told(stage)["second-renown"]) == ((2 + 3,), (1,))


def test_the_loot_and_the_trap():
    stage = scene("smash-and-grab", a0=(12, 18))
    for kind in (Kind.CACHE, Kind.FRAG_TRAP, Kind.CACHE):
        play(stage, "opened", stage["a0"], Marker("casket", kind, Point(12, 19)))
    assert told(stage) == {"opened": (2,), "trap": (1,)}
    stage = looting((5, 1), a0=(5, 9))
    play(stage, "closing")
    assert told(stage) == {"claimed": (1,)}


def test_a_defiler_is_named_but_not_for_a_relic_that_was_given_up():
    stage = disputing()
    defile(stage, "a0")
    concede(stage, 0)
    assert told(stage) == {
        **{"first-defiled": (1,), "first-defiler": ()},
        **{"second-defiled": (1,), "second-defiler": (100,)},
    }


def test_each_wound_on_the_target_names_its_fighter():
    stage = sabotage(2, a0=(10.5, 18))
    punch(stage, 6, 1)
    assert told(stage) == {"destroyed": (0,), "wounders": (100,), "finisher": ()}
    punch(stage, 6, 1)
    assert told(stage) == {"destroyed": (1,), "wounders": (100, 100), "finisher": (100,)}
    assert told(stage, {})["wounders"] == ()


def test_who_was_freed_by_whom_and_who_got_away():
    stage = rescue(2, a0=(10, 18), b0=(20, 30))
    free(stage, 6)
    assert told(stage) == {"freed": (101,), "liberators": (100,), "escaped": ()}
    concede(stage, 1)
    assert told(stage) == {"freed": (101, 102), "liberators": (100,), "escaped": (101, 102)}
