"""Leaving the battle by the table's edge, as an End phase starts."""

from wartable.engine.requests import Flow
from wartable.geometry.plane import EPSILON, Disc
from wartable.underhive.battle import Battle
from wartable.underhive.floor import Floor
from wartable.underhive.injuries import leave
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.standard import Area
from wartable.underhive.state import Fighter, Place

EVERYONE = "all"
_RULE = "scenario.leaving"
_REACH = 1.0


def at_exit(floor: Floor, base: Disc, edge: str = "") -> bool:
    """Whether it is near enough to that edge or, with none named, to any."""
    limit = zones.near_edge(floor, edge, _REACH) if edge else zones.near_rim(floor, _REACH)
    return limit.excess(base) <= EPSILON


def way_out(battle: Battle, seat: int, edge: str = "", label: str = "Way out") -> list[Area]:
    floor = battle.field.floor
    if not floor.tiles:
        return []
    shapes = (zones.strip(floor, edge, _REACH),) if edge else zones.rim_band(floor, _REACH)
    return [Area(seat, label, shapes)]


def offer_exits(battle: Battle, seat: int, edge: str = "") -> Flow[list[Fighter]]:
    """Gives those who left."""
    floor = battle.field.floor
    able = [each for each in battle.on_table(seat) if at_exit(floor, battle.base(each), edge)]
    while staying := [each for each in able if each.place is Place.TABLE]:
        choices = {each.id: f"{each.name} leaves" for each in staying}
        if len(staying) > 1:
            choices = {EVERYONE: f"All {len(staying)} leave", **choices}
        prompt = "Those at the edge may leave the battle. They count as lost for Bottle tests."
        chosen = yield from battle.may_pick(seat, "exit", _RULE, prompt, choices)
        if chosen is None:
            break
        for each in staying:
            if chosen in (EVERYONE, each.id):
                leave(battle, each, Place.LEFT, _RULE, f"{each.name} leaves the battle")
    return [each for each in able if each.place is Place.LEFT]
