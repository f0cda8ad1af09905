"""Fighters from outside the crew who come running, a few each End phase."""

from collections.abc import Sequence

from wartable.engine.requests import Die, Draw, Flow
from wartable.engine.words import counted
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning.sets import draw_sets
from wartable.underhive.dice import D3
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.deployment import STANDOFF
from wartable.underhive.scenarios.placement import Lot, set_up, set_up_in_turn
from wartable.underhive.scenarios.survey import against
from wartable.underhive.state import Fighter, Place

_RULE = "scenario.reinforcements"
_PLACING = f"{_RULE}.placing"
_FROM_EDGE, _FAR_OFF, _CLOSE_BY = 1.0, 12.0, 6.0
_OWNER_PLACES = 3
_OUT_OF_THE_WAY = 60.0
"""How far from its own fighters a gang would like the enemy's to arrive."""


def reserves(battle: Battle, seat: int) -> list[Fighter]:
    home = [each for each in battle.fighters if each.seat == seat and each.place is Place.HOME]
    return [each for each in home if battle.card(each).on_call]


def still_to_come(battle: Battle, seat: int) -> str:
    count = len(reserves(battle, seat))
    return f"{counted(count, 'more defender')} to come" if count else "No more defenders to come"


def reinforce(battle: Battle, seat: int, *, as_sentries: bool = False) -> Flow[None]:
    """D3 of them, whom their owner sets up well away from the enemy."""
    if _has_won(battle, seat):
        return
    arrivals = yield from _call_up(battle, seat, D3)
    for fighter in arrivals:
        fighter.sentry = as_sentries
    zone = _edge_zone(battle, seat, _RULE, _FAR_OFF, strictly=False)
    yield from set_up(battle, arrivals, zone, against(battle, seat, STANDOFF))


def reinforce_at_random(battle: Battle, seats: Sequence[int], count: Die | int) -> Flow[None]:
    """A die for each arrival says which player sets it up. The gangs take turns."""
    sides: list[list[Lot]] = []
    for seat in seats:
        rival_comes = 1 - seat in seats and (sides or reserves(battle, 1 - seat))
        if _has_won(battle, seat) and not rival_comes:
            continue
        zone = _edge_zone(battle, seat, _PLACING, _CLOSE_BY, strictly=True)
        own = Lot(seat, [], zone, against(battle, seat, STANDOFF))
        astray = Lot(1 - seat, [], zone, against(battle, seat, _OUT_OF_THE_WAY))
        for fighter in (yield from _call_up(battle, seat, count)):
            title = f"{fighter.name} is set up by the enemy on 1 or 2"
            roll = yield from battle.roll(seat, _PLACING, title)
            (own if roll >= _OWNER_PLACES else astray).fighters.append(fighter)
        if own.fighters or astray.fighters:
            sides.append([own, astray])
    yield from set_up_in_turn(battle, sides)


def _has_won(battle: Battle, seat: int) -> bool:
    return bool(battle.on_table(seat)) and not battle.on_table(1 - seat)


def _call_up(battle: Battle, seat: int, count: Die | int) -> Flow[list[Fighter]]:
    pile = [each.id for each in reserves(battle, seat)]
    if not pile:
        return []
    if not isinstance(count, int):
        count = yield from battle.roll(seat, _RULE, "Reinforcements", die=count)
    drawn: tuple[str, ...] = yield Draw(seat, pile, min(count, len(pile)))
    arrivals = [battle.fighter[each] for each in drawn]
    for fighter in arrivals:
        fighter.place = Place.WAITING
    title = f"{battle.players[seat].name} gain {counted(len(drawn), 'fighter')}"
    names = ", ".join([each.name for each in arrivals])
    battle.note("reinforcements", _RULE, seat, title, f"{names}.", fighters=drawn)
    yield from draw_sets(battle, arrivals)
    return arrivals


def _edge_zone(battle: Battle, seat: int, rule: str, gap: float, *, strictly: bool) -> zones.Zone:
    floor = battle.field.floor
    rim = zones.near_rim(floor, _FROM_EDGE)

    def distant() -> tuple[zones.Limit]:
        enemies = zones.enemy_bases(battle, seat)
        return (zones.away(battle, enemies, gap, "every enemy", strictly=strictly),)

    return zones.Zone(
        *(rule, f"{rim.demand}, and {distant()[0].demand}", (rim,), distant),
        guide=lambda: zones.rim_band(floor, 2 * _FROM_EDGE),
    )
