"""The only gambits in playouts: a point of damage that kills, and a push in the last power step."""

import numpy as np

from wartable.bots.underworlds.gambits import Use
from wartable.bots.underworlds.playouts import Array
from wartable.bots.underworlds.playouts.aims import Fact
from wartable.bots.underworlds.playouts.forms import Stat
from wartable.bots.underworlds.playouts.tables import Tables

_NEAR = 2


def finish_off(tables: Tables, seat: int) -> None:
    setting, foes, slew = tables.setting, tables.setting.sides[1 - seat], False
    for uses, held in tables.gambits[seat]:
        if not (uses & (Use.STING | Use.SNIPE) and held.any()):
            continue
        games = np.flatnonzero(held)
        stats = setting.stats[:, (tables.kits()[foes] + tables.forms()[foes])[:, games]]
        at, wounds = tables.at[:, games], tables.facts[Fact.WOUNDS, foes][:, games]
        if uses & Use.SNIPE:
            exposed = setting.ground.objective[at[foes]]
        else:
            exposed = setting.ground.span[at[setting.sides[seat], None], at[foes]].min(0) <= _NEAR
        doomed = exposed & (wounds + 1 >= stats[Stat.HEALTH])
        (among,) = doomed.any(0).nonzero()
        victims, games = doomed.argmax(0)[among], games[among]
        tables.at[victims + foes.start, games] = setting.ground.nowhere
        tables.glory[seat, games] += stats[Stat.BOUNTY, victims, among]
        held[games], slew = False, slew or bool(len(games))
    if slew:
        tables.update()


def push(tables: Tables, seat: int) -> None:
    """An enemy off an objective, and a friend on to one."""
    sides, objective = tables.setting.sides, tables.setting.ground.objective
    for use, side, hexes in ((Use.SHOVE, 1 - seat, ~objective), (Use.NUDGE, seat, objective)):
        for uses, held in tables.gambits[seat]:
            if uses & use and held.any():
                held[_step(tables, np.flatnonzero(held), sides[side], hexes)] = False


def _step(tables: Tables, games: Array, side: slice, hexes: Array) -> Array:
    """The first fighter that can steps into those hexes. Returns the games where one does."""
    ground, at = tables.setting.ground, tables.at[:, games]
    span = ground.span[at]
    free = (span.min(0) > 0) & hexes & ~ground.lethal
    steps = (span[side] == 1) & free & ~hexes[at[side], None]
    able = steps.any(2)
    (among,) = able.any(0).nonzero()
    fighters = able.argmax(0)[among]
    tables.at[fighters + side.start, games[among]] = steps[fighters, among].argmax(1)
    pushed: Array = games[among]
    return pushed
