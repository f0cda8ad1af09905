import random
from itertools import combinations

import pytest

import wartable
from wartable.geometry.plane import gap
from wartable.storage.reference import load_reference
from wartable.underhive.placing import terrain_obstruction
from wartable.underhive.scenarios.briefing import briefing

SCENARIOS = [
    *("tunnel-skirmish", "the-trap", "forgotten-riches"),
    *("the-marauders", "sneak-attack", "smash-and-grab"),
    *("stand-off", "looters", "ambush", "border-dispute", "sabotage", "rescue-mission"),
]


def new(scenario, setup, seed=1):
    return wartable.new_game("underhive", seed=seed, scenario=scenario, setup=setup, rounds=2)


def assert_well_placed(battle):
    bases = [battle.base(each) for each in battle.on_table()]
    assert bases
    assert [terrain_obstruction(battle.field, base) for base in bases] == [""] * len(bases)
    assert all(gap(a, b) > -1e-6 for a, b in combinations(bases, 2))


@pytest.mark.rule("underhive.battle.scenario")
@pytest.mark.parametrize("setup", ["automatic", "full"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_each_scenario_plays_to_its_end_by_random_choices(scenario, setup):
    game, dice = new(scenario, setup), random.Random(1)
    assert (game.state.round == 1) == (setup == "automatic")
    while game.state.round == 0:
        assert briefing(game.battle, game.decision.seat).goal
        game.choose(dice.choice(game.decision.options))
    assert_well_placed(game.battle)
    while not game.over:
        game.choose(dice.choice(game.decision.options))
    assert game.state.round <= 2
    assert game.result.rule == briefing(game.battle, None).rule
    cited = {each.rule for each in game.view().log if ".scenario." in each.rule}
    assert [rule for rule in cited if load_reference().get(rule) is None] == []


@pytest.mark.parametrize("scenario", ["sneak-attack", "smash-and-grab"])
def test_a_bots_imagined_game_can_be_set_up_from_any_choice(scenario):
    game, dice = new(scenario, "full"), random.Random(2)
    while game.state.round == 0:
        if game.decision.kind != "place":
            game = game.imagine(dice.randrange(1000))
        game.choose(dice.choice(game.decision.options))
    assert_well_placed(game.battle)
    assert all(len(set(each.hand)) == len(each.hand) for each in game.state.players)
