"""The bots with the ready-made armies, and their estimates against the exact forecasts."""

import pytest

import wartable
from tests.fantasy.table import BALLISTA, BOW, MAUL, position, unit
from wartable.bots.fantasy import Judge, drill, sparring
from wartable.fantasy import forecast, pools
from wartable.fantasy.content import Ability, Modifier
from wartable.fantasy.options import Aim
from wartable.geometry.massed.bases import places_of

KEEN = Ability("keen", "Keen", "", (Modifier("hit", 1), Modifier("reroll-hit", 1)))
SHIELDS = Ability("shields", "Shields", "", (Modifier("block", 1, "ranged"),))


@pytest.mark.parametrize("weapon", [BOW, BALLISTA])
def test_a_quick_estimate_of_a_volley_agrees_with_the_forecast(weapon):
    units = unit("Archers", (30, 30), 6, weapon, KEEN), unit("foes", (30, 20), 12, SHIELDS)
    battle = position(*units).battle
    archers, foes = battle.on_table()
    exact = forecast.toll(battle, pools.pools_for(battle, archers, [Aim(weapon.id, "foes")]), foes)
    ((_, harm),) = sparring.volleys(*(sparring.profile_of(battle, e) for e in (archers, foes)))
    assert harm.slain == pytest.approx(exact.mean)


def test_an_estimate_of_a_melee_wastes_what_does_not_spill():
    battle = position(unit("Guard", (30, 30), 3, MAUL), unit("foes", (30, 29), 12)).battle
    own, theirs = (sparring.profile_of(battle, each) for each in battle.on_table())
    dealt, taken = sparring.exchange(own, theirs, True, True, False)
    assert (dealt.slain, taken.slain) == (pytest.approx(3 * 1 / 2 * 2 / 3), 0)


def test_it_deploys_in_ranks_with_its_fighters_on_the_front_line():
    game, bot = wartable.new_game("fantasy", 1, setup="full"), wartable.bot("standard", 1)
    while not game.state.round:
        game.choose(bot.choose(game))
    battle = game.battle
    for each in battle.on_table():
        places = places_of(model.at for model in each.models)
        assert drill.in_ranks(places, battle.radius(each), each.facing)
        behind = abs(places[:, 1] - 24).min() - battle.radius(each) - 12
        assert behind < (6 if battle.type(each).spells or battle.has(each, "shooters") else 1.5)


@pytest.mark.parametrize("names", [("standard", "easy"), ("random", "hard")])
def test_a_round_is_played_the_same_way_twice_and_leaves_the_game_alone(names):
    game = wartable.new_game(
        "fantasy", 3, armies=["fen-procession", "cinderfang-raiders"], rounds=1
    )
    asked = 0
    while decision := game.decision:
        before, name = game.state.copy(), names[decision.seat]
        option = wartable.bot(name, 2).choose(game)
        if (asked := asked + 1) % 4 == 0:
            assert wartable.bot(name, 2).choose(game.fork()) == option
        assert game.state == before
        game.choose(option)
    assert game.result


def test_one_options_verdict_agrees_with_its_rating():
    game, kinds = wartable.new_game("fantasy", 4, rounds=1), set()
    while decision := game.decision:
        judge = Judge(game, decision.seat, 1)
        option, rating = max(judge.rate(game).items(), key=lambda each: each[1])
        if (decision.kind, option.type) not in kinds:
            verdict = judge.verdict(game.battle, decision, option)
            assert judge.scale * verdict.value == pytest.approx(rating)
        kinds.add((decision.kind, option.type))
        game.choose(option)
    assert {"order", "formation", "magic", "shoot"} <= {kind for kind, _ in kinds}
