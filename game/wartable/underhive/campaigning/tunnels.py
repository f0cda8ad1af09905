"""Tunnel Networks: fighters who crawl in under the floor, and come up as round one ends."""

from wartable.engine.requests import Flow
from wartable.geometry.plane import Disc
from wartable.underhive.battle import Battle
from wartable.underhive.options import Pick
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.placement import AUTO, by_rank, place_best, place_one
from wartable.underhive.scenarios.survey import Survey, against
from wartable.underhive.scenarios.zones import Zone
from wartable.underhive.state import SEATS, Fighter, Place

RULE = "campaign.territory.tunnel-network"
PER_NETWORK = 2
TOGETHER = 4.0
"""Two bases are within 2″ of one spot just when they are within this of each other."""
_CLEAR, _STANDOFF = 1.0, 6.0
_ANOTHER = Pick("another", label="Use another tunnel")


def send_down(battle: Battle) -> Flow[None]:
    for seat in SEATS:
        room = PER_NETWORK * battle.backing(seat).tunnels
        crew = [each for each in battle.fighters if each.seat == seat]
        crew = by_rank(battle, [each for each in crew if each.place is Place.WAITING])
        for left in range(min(room, len(crew)), 0, -1):
            names = {each.id: each.name for each in crew if not each.tunnelling}
            prompt = (
                f"Up to {left} more may crawl through your tunnels, "
                "to come up anywhere as round 1 ends."
            )
            chosen = yield from battle.may_pick(seat, "tunnel", RULE, prompt, names)
            if chosen is None:
                break
            battle.fighter[chosen].tunnelling = True
            title = f"{names[chosen]} is crawling through the tunnels"
            battle.note("tunnelling", RULE, seat, title, fighter=chosen)


def come_up(battle: Battle) -> Flow[None]:
    for seat in battle.in_order:
        queue = [each for each in battle.fighters if each.seat == seat and each.tunnelling]
        if queue:
            yield from _come_up(battle, seat, by_rank(battle, queue))


def _come_up(battle: Battle, seat: int, queue: list[Fighter]) -> Flow[None]:
    for fighter in queue:
        fighter.tunnelling = False
    plan, enemies = against(battle, seat, _STANDOFF), zones.enemy_bases(battle, seat)
    clear = zones.away(battle, enemies, _CLEAR, "every enemy", strictly=True)
    anywhere = Zone(RULE, f"from a tunnel, anywhere {clear.demand}", spacing=lambda: (clear,))
    by_hand, networks = True, battle.backing(seat).tunnels

    def place(zone: Zone, *others: Pick) -> Flow[Fighter | None]:
        nonlocal by_hand
        survey, before = Survey(battle, zone, plan), [*queue]
        if by_hand:
            by_hand = (yield from place_one(survey, queue, *others, AUTO)) != AUTO
        if not by_hand:
            place_best(survey, queue.pop(0))
        return next((each for each in before if each not in queue), None)

    while queue:
        networks -= 1
        first = yield from place(anywhere)
        if queue and first and first.place is Place.TABLE:
            others = [_ANOTHER] * (len(queue) <= PER_NETWORK * networks)
            yield from place(_beside(battle, first, clear), *others)


def _beside(battle: Battle, first: Fighter, clear: zones.Limit) -> Zone:
    base = battle.base(first)
    near = zones.near(battle, [base], TOGETHER, first.name)
    ring = Disc(base.centre, base.radius + TOGETHER)
    where = f"from the same tunnel, {near.demand}"
    return Zone(RULE, where, (near,), lambda: (clear,), lambda: (ring,))
