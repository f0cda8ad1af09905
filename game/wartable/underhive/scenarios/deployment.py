"""The standard deployment, and what follows any: Infiltrate, ammo caches and trap cards."""

from collections.abc import Mapping

from wartable.engine.requests import Draw, Flow
from wartable.engine.words import counted
from wartable.geometry.plane import Disc
from wartable.geometry.views import sees
from wartable.underhive.battle import Battle
from wartable.underhive.floor import Floor
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.placement import (
    AUTO,
    blank,
    by_rank,
    place_best,
    place_marker,
    place_one,
    set_up,
    unasked,
)
from wartable.underhive.scenarios.survey import Plan, Survey, against
from wartable.underhive.scenarios.zones import OPPOSITE, ZONE_DEPTH, Limit, Zone
from wartable.underhive.state import SEATS, Fighter, Place
from wartable.underhive.tactics import windows
from wartable.underhive.tactics.vocabulary import When
from wartable.underhive.terrain import Kind

STANDOFF = 14.0
"""How far from the enemy a crew likes to start: out of reach of a charge."""
_DEPLOY, _INFILTRATE, _CACHE = "campaign.setup.deploy", "skill.infiltrate", "wargear.ammo-cache"
_STASHED = "campaign.wargear.ammo-cache"
_INFILTRATION_GAP = 6.0
_CACHE_TO_HAND = 5


def waiting(battle: Battle, seat: int, *, infiltrating: bool = False) -> list[Fighter]:
    crew = [each for each in battle.fighters if each.seat == seat and each.place is Place.WAITING]
    crew = [each for each in crew if not each.tunnelling]
    return by_rank(battle, [each for each in crew if battle.has(each, _INFILTRATE) == infiltrating])


def choose_edges(battle: Battle) -> Flow[None]:
    """Settle who has Priority in the first round, and each gang's edge."""
    state, floor = battle.state, battle.field.floor
    first = yield from battle.roll_off("Roll-off for deployment", _DEPLOY)
    if state.automatic:
        (edge,) = yield Draw(first, _far_ends(floor))
    else:
        choices = {"take": "Take Priority and set up first", "give": "Give it away, set up second"}
        prompt = "Whoever has Priority picks an edge, sets up first and has the first turn."
        if (yield from battle.pick(first, "priority", _DEPLOY, prompt, choices)) == "give":
            first = 1 - first
        edge = yield from battle.pick(
            *(first, "edge", _DEPLOY, "Choose your edge. The enemy has the opposite one."),
            {edge: edge.capitalize() for edge in OPPOSITE},
            zones={edge: (zones.strip(floor, edge, ZONE_DEPTH),) for edge in OPPOSITE},
        )
    state.priority = first
    state.mission.edges = (edge, OPPOSITE[edge]) if first == 0 else (OPPOSITE[edge], edge)
    title = f"{battle.players[first].name} have Priority, and take the {edge} edge"
    battle.note("edge", "campaign.setup.first-priority", first, title, edge=edge)


def deploy_at_edges(battle: Battle) -> Flow[dict[int, Zone]]:
    floor, edges = battle.field.floor, battle.state.mission.edges
    own = {seat: zones.edge_zone(floor, edges[seat]) for seat in SEATS}
    for seat in battle.in_order:
        plan = against(battle, seat, STANDOFF)
        if not plan.goals:
            far = edges[1 - seat]
            front = tuple([at for at in floor.open_squares if 8 < zones.depth(floor, far, at) < 10])
            plan = Plan(front, STANDOFF, front)
        yield from set_up_gang(battle, seat, own[seat], plan)
    return own


def set_up_gang(battle: Battle, seat: int, zone: Zone, plan: Plan) -> Flow[None]:
    yield from set_up(battle, waiting(battle, seat), zone, plan)
    yield from settle_in(battle, seat, zone)


def settle_in(battle: Battle, seat: int, zone: Zone) -> Flow[None]:
    """What a gang may do once the last of its crew is set up, if that is now."""
    if waiting(battle, seat, infiltrating=True) or not battle.on_table(seat):
        return
    yield from _bring_caches(battle, seat, zone)
    if not battle.state.automatic:
        yield from windows.offer(battle, seat, When.GANG_SET_UP)


def infiltrate(battle: Battle, own: Mapping[int, Zone]) -> Flow[None]:
    queues = [waiting(battle, seat, infiltrating=True) for seat in SEATS]
    seat = 0 if queues[0] else 1
    if all(queues):
        seat = yield from battle.roll_off("Roll-off to infiltrate first", _INFILTRATE)
    by_hand = [not unasked(battle)] * len(SEATS)
    while any(queues):
        if queue := queues[seat]:
            survey = Survey(battle, _hiding_places(battle, seat), against(battle, seat, 10))
            if by_hand[seat]:
                by_hand[seat] = (yield from place_one(survey, queue, AUTO)) != AUTO
            if not by_hand[seat]:
                place_best(survey, queue.pop(0))
            if not queue:
                yield from settle_in(battle, seat, own[seat])
        seat = 1 - seat


def _far_ends(floor: Floor) -> tuple[str, ...]:
    """The edges that leave the most ground between the gangs."""
    left, top, right, bottom = floor.bounds
    wide, tall = right - left, bottom - top
    return ("north", "south") * (tall >= wide) + ("east", "west") * (wide >= tall)


def _hiding_places(battle: Battle, seat: int) -> Zone:
    enemies = zones.enemy_bases(battle, seat)

    def exposure(base: Disc) -> float:
        return float(any(sees(battle.field.walls, enemy.centre, base) for enemy in enemies))

    limits = (
        zones.away(battle, enemies, _INFILTRATION_GAP, "every enemy", strictly=True),
        Limit(exposure, "where no enemy has a line of sight"),
    )
    return Zone(_INFILTRATE, "out of every enemy's sight, and over 6″ away", (), lambda: limits)


def _bring_caches(battle: Battle, seat: int, zone: Zone) -> Flow[None]:
    count = battle.gang(seat).caches
    if seat == battle.defender:
        title = f"Is an ammo cache to hand? It needs {_CACHE_TO_HAND}+"
        stashed, count = count, 0
        for _ in range(stashed):
            count += (yield from battle.roll(seat, _CACHE, title)) >= _CACHE_TO_HAND
    crew = battle.on_table(seat)
    close = zones.near(battle, [battle.base(each) for each in crew], 1, "one of your fighters")
    where = f"{close.demand}{', in your zone' if zone.area else ''}"
    where += ". It then leaves your Stash" * battle.campaign
    beside_crew = Zone(_CACHE, where, (*zone.area, close), guide=zone.guide)
    plan = Plan(tuple([each.at for each in crew]), elbow_room=5)
    for left in range(count, 0, -1):
        if battle.campaign and unasked(battle) and not (yield from _spares_one(battle, seat, left)):
            break
        cache = blank(Kind.CACHE)
        if not (yield from place_marker(battle, seat, cache, beside_crew, plan, optional=True)):
            break
        battle.players[seat].caches += battle.campaign


def _spares_one(battle: Battle, seat: int, left: int) -> Flow[bool]:
    """Even an automatic set-up spends nothing from a campaign's Stash unasked."""
    prompt = f"You have {counted(left, 'ammo cache')} to hand. One that is set up leaves the Stash."
    choices = {"yes": "Set up an ammo cache"}
    return bool((yield from battle.may_pick(seat, "cache", _STASHED, prompt, choices)))
