"""A scenario in mid-battle, with fighters stood where a test wants them."""

from tests.underhive.scenarios.stage import Stage
from wartable.geometry.plane import Point
from wartable.underhive.state import Phase, Place


def scene(scenario, *, setup=(), **details):
    """Keywords such as a0=(x, y) or b1=(x, y, facing) place fighters; the rest stay at home.

    Seat 0 attacks. `setup` has the dice for the deployment that comes first.
    """
    places = {key: details.pop(key) for key in list(details) if key[1:].isdigit()}
    stage = Stage(scenario, dice=setup, automatic=True, **details)
    stage.state.phase, stage.state.round = Phase.TURN, 1
    for fighter in stage.state.fighters:
        fighter.place = Place.TABLE if fighter.id in places else Place.HOME
        if fighter.id in places:
            x, y, *facing = places[fighter.id]
            fighter.at, fighter.facing = Point(x, y), float(*facing)
            fighter.sentry = stage.battle.rules.has_sentries and fighter.seat == 1
            fighter.ready = not fighter.sentry
    stage.events.clear()
    return stage


def play(stage, hook, *arguments, dice=()):
    """Call one of the scenario's hooks, up to its first real choice."""

    def flow():
        stage.outcome = yield from getattr(stage.battle.rules, hook)(stage.battle, *arguments) or ()

    stage.dice = list(dice)
    stage.run(flow())


def points(stage):
    return [player.points for player in stage.state.players]
