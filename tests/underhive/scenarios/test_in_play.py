"""The scenarios' rules, reached through the battle's own turns and actions."""

from dataclasses import replace

import pytest

from tests.underhive.scenarios.scene import points, scene
from wartable.engine.game import Game
from wartable.engine.options import DONE
from wartable.engine.requests import Roll
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point
from wartable.underhive import RULESET
from wartable.underhive.options import Act, Activate, Go
from wartable.underhive.state import Phase, Posture
from wartable.underhive.terrain import Kind, Marker


def begin(stage, *markers, face=1):
    """It is seat 0's turn, on a table with only these markers. Every numbered die shows `face`."""

    def script(request):
        loaded = isinstance(request, Roll) and face in request.die.faces
        return (face,) * request.count if loaded else None

    stage.state.terrain = replace(stage.state.terrain, markers=markers)
    stage.state.priority = 0
    return Game.begin(RULESET, stage.battle.content, stage.state, 0, script=script)


def activate(game, id_):
    if game.decision.kind == "activate":
        game.choose(Activate(id_))


@pytest.mark.rule("underhive.scenario.sneak-attack.defile")
@pytest.mark.parametrize(
    ("x", "owner", "allowed"), [(20, 1, True), (20.1, 1, False), (20, 0, False)]
)
def test_defiling_takes_both_actions_within_an_inch_of_the_enemys_relic(x, owner, allowed):
    stage = scene("sneak-attack", a0=(18, 3), b0=(18, 33))
    game = begin(stage, Marker("relic-1", Kind.RELIC, Point(x, 3), owner=owner))
    if not allowed:
        with pytest.raises(IllegalChoice):
            game.choose(Act("defile", "relic-1"))
        return
    game.choose(Act("defile", "relic-1"))
    assert game.state.terrain.markers[0].defiled
    assert (points(game), game.decision.about["fighter"]) == ([1, 0], "b0")


@pytest.mark.rule("underhive.scenario.sentries")
def test_a_sentry_acts_after_each_attacker_and_the_last_of_them_ends_the_phase():
    stage = scene("sneak-attack", a0=(8, 3), a2=(26, 3), b0=(18, 33))
    game = begin(stage)
    for attacker in ("a0", "a2"):
        activate(game, attacker)
        game.choose(DONE)
        assert (game.state.phase, game.decision.about["fighter"]) == (Phase.TURN, "b0")
        game.choose(Go(Point(18, 33)))
    assert game.state.phase is Phase.ROUND_END
    assert not game.battle.fighter["b0"].ready


@pytest.mark.rule("underhive.scenario.smash-and-grab.caskets")
@pytest.mark.parametrize(("contents", "scores"), [("cache", [1, 2]), ("frag-trap", [0, 3])])
def test_a_casket_holds_what_was_put_in_it_and_its_trap_fires_at_once(contents, scores):
    stage = scene("smash-and-grab", a0=(10, 18), b0=(20, 33))
    casket = Marker("casket-1", Kind.CASKET, Point(11.5, 18), owner=1, contents=contents)
    game = begin(stage, casket, face=3)
    game.choose(Act("smash-open", "casket-1"))
    assert points(game) == scores
    assert (game.battle.fighter["a0"].posture is Posture.PINNED) == (contents == "frag-trap")
