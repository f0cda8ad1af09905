"""The steps in which a battlefield is made."""

from collections.abc import Callable
from dataclasses import replace

from wartable.engine.requests import Flow
from wartable.underhive.battle import Battle
from wartable.underhive.building import caskets, doors, ductways, generator, obstacles, tiles
from wartable.underhive.building.turns import first_seat, report
from wartable.underhive.state import Phase
from wartable.underhive.terrain import Kind

Handler = Callable[[Battle], Flow[Phase]]


def _tiles(battle: Battle) -> Flow[Phase]:
    if battle.state.battlefield == "book":
        yield from tiles.by_the_book(battle)
    elif battle.state.battlefield == "random":
        yield from generator.at_random(battle)
    return Phase.DOORS


def _if_by_the_book(step: Callable[[Battle], Flow[None]], then: Phase) -> Handler:
    def handler(battle: Battle) -> Flow[Phase]:
        if battle.state.battlefield == "book":
            yield from step(battle)
        return then

    return handler


def _caskets(battle: Battle) -> Flow[Phase]:
    state = battle.state
    if not battle.scenario.caskets:
        for casket in battle.field.all(Kind.CASKET):
            state.terrain = state.terrain.without(casket.id)
    elif state.battlefield == "book":
        yield from caskets.by_the_book(battle)
    obstacles.make_clearing(battle)
    yield from _settle_relics(battle)
    return Phase.TACTICS


def _settle_relics(battle: Battle) -> Flow[None]:
    rule = "terrain.gang-relic"
    for relic in battle.field.all(Kind.RELIC):
        if relic.owner is None:
            seat = yield from first_seat(battle, "Roll-off for the gang relic")
            battle.state.terrain = battle.state.terrain.changed(replace(relic, owner=seat))
            title = f"The gang relic belongs to {battle.players[seat].name}"
            report(battle, rule, seat, title, Kind.RELIC, [relic.id])


HANDLERS: dict[Phase, Handler] = {
    Phase.TILES: _tiles,
    Phase.DOORS: _if_by_the_book(doors.by_the_book, Phase.BARRICADES),
    Phase.BARRICADES: _if_by_the_book(obstacles.barricades, Phase.DUCTWAYS),
    Phase.DUCTWAYS: _if_by_the_book(ductways.by_the_book, Phase.SCATTER),
    Phase.SCATTER: _if_by_the_book(obstacles.scatter, Phase.CASKETS),
    Phase.CASKETS: _caskets,
}
