"""Defenders who come running, a few each End phase."""

from wartable.engine.requests import Draw, Flow
from wartable.engine.words import counted
from wartable.underhive.battle import Battle
from wartable.underhive.dice import D3
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.deployment import STANDOFF
from wartable.underhive.scenarios.placement import set_up
from wartable.underhive.scenarios.survey import against
from wartable.underhive.state import Fighter, Place

_RULE = "scenario.reinforcements"
_FROM_EDGE, _FROM_ENEMIES = 1.0, 12.0


def reserves(battle: Battle, seat: int) -> list[Fighter]:
    return [each for each in battle.fighters if each.seat == seat and each.place is Place.HOME]


def still_to_come(battle: Battle, seat: int) -> str:
    count = len(reserves(battle, seat))
    return f"{counted(count, 'more defender')} to come" if count else "No more defenders to come"


def reinforce(battle: Battle, seat: int, *, as_sentries: bool = False) -> Flow[None]:
    pile = [each.id for each in reserves(battle, seat)]
    won_already = battle.on_table(seat) and not battle.on_table(1 - seat)
    if not pile or won_already:
        return
    count = yield from battle.roll(seat, _RULE, "Reinforcements", die=D3)
    drawn: tuple[str, ...] = yield Draw(seat, pile, min(count, len(pile)))
    arrivals = [battle.fighter[each] for each in drawn]
    for fighter in arrivals:
        fighter.place, fighter.sentry = Place.WAITING, as_sentries
    title = f"{battle.players[seat].name} gain {counted(len(drawn), 'fighter')}"
    names = ", ".join([each.name for each in arrivals])
    battle.note("reinforcements", _RULE, seat, title, f"{names}.", fighters=drawn)

    floor = battle.field.floor
    rim = zones.near_rim(floor, _FROM_EDGE)
    distant = zones.away(battle, zones.enemy_bases(battle, seat), _FROM_ENEMIES, "every enemy")
    zone = zones.Zone(
        *(_RULE, f"{rim.demand}, and {distant.demand}", (rim,), lambda: (distant,)),
        guide=lambda: zones.rim_band(floor, 2 * _FROM_EDGE),
    )
    yield from set_up(battle, arrivals, zone, against(battle, seat, STANDOFF))
