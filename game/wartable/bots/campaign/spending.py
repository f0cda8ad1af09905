"""Spends a gang's credits: at the Trading Post, and on Hired Guns."""

from wartable.bots.campaign import captives
from wartable.bots.campaign.equipping import handouts, purchases, unarmed
from wartable.bots.campaign.seat import Seat, Wishes
from wartable.campaign import values
from wartable.campaign.books import Role
from wartable.campaign.options import Buy, BuyBack, Hire, Sell
from wartable.campaign.outfitting import composition, shop
from wartable.underhive.lists.roster import AMMO_CACHE

_FOR_THE_DOC = 50
_SIDEARM = 15
"""What it takes to arm a recruit."""
_TOO_FEW, _PLENTY = 8, 18
_RICH = 150
_HANGERS_ON = {"rogue-doc": 1.0, "ammo-jack": 0.8, "slopper": 0.6, "dome-runner": 0.3}


def trade(seat: Seat) -> Wishes:
    """A gang that is short of fighters saves for more. Any other keeps the Doc's fee in hand."""
    credits, size = seat.gang.credits, sum(each.captor is None for each in seat.fighters)
    spare = credits - _FOR_THE_DOC * (size >= _TOO_FEW)
    yield from handouts(seat, seat.fighters)
    bare = unarmed(seat, seat.fighters)
    for thrift in (0.8, 0.3) if size < _TOO_FEW else (0.3,):
        yield from purchases(seat, bare, credits // max(1, len(bare)), thrift)
    if not seat.count(Role.LEADER):
        yield Hire(Role.LEADER.value)
    yield from captives.offers(seat)
    if seat.decision.about["traders"] and size >= _TOO_FEW:
        finds = purchases(seat, seat.fighters, spare, 0.3)
        yield from (each for each in finds if isinstance(each, Buy) and each.trader is not None)
    yield from _recruits(seat, spare, size < 10 + 4 * seat.whim("size"))
    yield from _sales(seat)
    if size < _TOO_FEW:
        return
    if seat.count(Role.CHAMPION) < 2 and composition.gangers_short(seat.books, seat.gang.id) < 0:
        return  # It is saving for one.
    yield from purchases(seat, seat.fighters, spare, 0.6 if size < 10 else 0.4)
    yield from _hangers_on(seat, spare)
    if spare >= _RICH:
        yield from _recruits(seat, spare, size < _PLENTY)
        if not any(each.ware == AMMO_CACHE for each in seat.books.stash(seat.gang.id)):
            yield Buy(AMMO_CACHE)
        yield from purchases(seat, seat.fighters, spare, 0.15)


def _recruits(seat: Seat, spare: int, growing: bool) -> Wishes:
    veterans = [each for each in seat.decision.options if isinstance(each, BuyBack)]
    for each in sorted(veterans, key=lambda each: -seat.prowess(each.fighter)):
        if seat.value(each.fighter) <= min(spare, 1.1 * seat.prowess(each.fighter)):
            yield each
    if spare >= seat.cost(Role.CHAMPION) + _SIDEARM:
        yield Hire(Role.CHAMPION.value)
    if not growing:
        return
    room = -composition.gangers_short(seat.books, seat.gang.id)
    lacks_champion = seat.count(Role.CHAMPION) < 2
    if lacks_champion and room > 0 and len(seat.fighters) >= _TOO_FEW:
        return
    likes_juves = seat.count(Role.JUVE) < int(3.5 * seat.whim("juves"))
    if likes_juves and room > lacks_champion and spare >= seat.cost(Role.JUVE) + _SIDEARM:
        yield Hire(Role.JUVE.value)
    if spare >= seat.cost(Role.GANGER) + _SIDEARM:
        yield Hire(Role.GANGER.value)


def _hangers_on(seat: Seat, spare: int) -> Wishes:
    kept = {each.hired_as for each in seat.roster}
    on_offer = [e for e in seat.lists.hirelings.values() if not e.hired_gun and e.id not in kept]
    liking = {e.id: _HANGERS_ON.get(e.id, 0.4) * (0.4 + seat.whim(e.id)) for e in on_offer}
    for each in sorted(on_offer, key=lambda each: -liking[each.id])[:1]:
        if spare >= each.cost + 30:
            yield Hire(each.id)


def _sales(seat: Seat) -> Wishes:
    """What nobody has a use for, but for a cheap weapon or two for recruits."""
    spares = 0
    for item in seat.books.stash(seat.gang.id):
        cheap = shop.sale_value(seat.lists, seat.books, item) <= 30
        is_spare = cheap and item.ware in seat.lists.catalogue.weapons
        spares += is_spare
        if item.ware != AMMO_CACHE and not (is_spare and spares <= 2):
            yield Sell(item.id)


def hire_guns(seat: Seat) -> Wishes:
    """For a Showdown, or when it is badly outmatched."""
    books, credits = seat.books, seat.gang.credits
    hired = [each for each in seat.roster if each.role is Role.HIRED_GUN]
    yield from purchases(seat, unarmed(seat, hired), credits, 0.3)
    yield from purchases(seat, hired, credits - _FOR_THE_DOC, 0.7)
    if seat.rival is None or books.step.meeting is None:
        return
    ours, theirs = (
        sum(values.fighter_value(seat.lists, books, each.id) for each in seat.fit(gang))
        for gang in (seat.gang.id, seat.rival)
    )
    desperate = books.meetings[books.step.meeting].showdown or len(seat.fit()) < 3
    if len(hired) >= 2 + desperate or not (desperate or ours < 0.6 * theirs):
        return
    spare = credits - _FOR_THE_DOC * (not desperate)
    guns = [each for each in seat.lists.hirelings.values() if each.hired_gun]
    for each in sorted(guns, key=lambda each: (-each.cost, seat.whim(each.id))):
        if spare >= each.cost + each.allowance // 4:
            yield Hire(each.id)
