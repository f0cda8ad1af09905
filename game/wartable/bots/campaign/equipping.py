"""Which gear is worth having, and who should carry it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wartable.bots.campaign.prowess import Carried
from wartable.bots.campaign.seat import Seat, Wishes
from wartable.campaign.books import Member, Role
from wartable.campaign.options import Buy, Issue
from wartable.campaign.outfitting import shop
from wartable.campaign.outfitting.carrying import is_fitting, slots
from wartable.campaign.outfitting.visit import Visit
from wartable.engine.options import Option

_LEAST_GAIN = 2.0
_SLOT = 0.025
"""A weapon slot is filled for good: its share of a fighter's prowess, for each already used."""
_SAMENESS = 0.9
"""A gang needs answers to many things, so each copy of a ware is worth less than the last."""


def unarmed(seat: Seat, among: Sequence[Member]) -> list[Member]:
    return [each for each in _wearers(among) if not seat.build(each.id).arms]


def purchases(seat: Seat, among: Sequence[Member], budget: int, thrift: float) -> Wishes:
    """Those that give more than `thrift` for each credit, best first. Some cannot be carried."""
    lists, books = seat.lists, seat.books
    visit: Visit = seat.decision.about["visit"]
    offers = {}
    for ware in shop.stock(lists, books, visit):
        ways = shop.sources(lists, books, visit, ware)
        prices = {each: shop.price(lists, books, visit, ware, each) for each in ways}
        if prices and min(prices.values()) <= budget:
            offers[ware] = min(prices.items(), key=lambda each: each[1])
    owned = Counter(item.ware for each in seat.roster for item in books.gear(each.id))
    rated: list[tuple[float, Option]] = []
    for fighter in _wearers(among):
        for ware, on, gain in _gains(seat, fighter, [*offers]):
            trader, price = offers[ware]
            gain *= _SAMENESS ** min(4, owned[ware])
            if gain > max(_LEAST_GAIN, thrift * price):
                rated.append((gain - thrift * price, Buy(ware, fighter.id, on, trader)))
    return _best_first(rated)


def handouts(seat: Seat, among: Sequence[Member]) -> Wishes:
    """From the Stash. Gear can never be taken back, so a slight gain is not enough."""
    stash = {each.ware: each.id for each in seat.books.stash(seat.gang.id)}
    rated: list[tuple[float, Option]] = [
        (gain, Issue(stash[ware], fighter.id, on))
        for fighter in (_wearers(among) if stash else ())
        for ware, on, gain in _gains(seat, fighter, [*stash])
        if gain > _LEAST_GAIN
    ]
    return _best_first(rated)


def _wearers(among: Sequence[Member]) -> list[Member]:
    return [each for each in among if each.role is not Role.HANGER_ON and each.captor is None]


def _gains(
    seat: Seat, fighter: Member, wares: Sequence[str]
) -> Iterator[tuple[str, int | None, float]]:
    """Each ware, the weapon that it would go on, and what it would add to the first card."""
    weapons, prowess = seat.lists.catalogue.weapons, seat.taste.prowess
    build = seat.build(fighter.id)
    now, arms = prowess(build), build.arms
    held = [each.id for each in seat.books.cards(fighter.id)[0] if each.ware in weapons]
    for ware in wares:
        if ware in weapons:
            gain = prowess(build._replace(arms=(*arms, Carried(ware)))) - now
            yield ware, None, gain - _SLOT * now * len(arms) * bool(slots(seat.lists, ware))
        elif not is_fitting(seat.lists, ware):
            yield ware, None, prowess(build.with_perk(ware)) - now
        else:
            for index, arm in enumerate(arms):
                if "/" not in ware or ware.startswith(f"{arm.ware}/"):
                    fitted = arm._replace(fitted=(*arm.fitted, ware))
                    changed = build._replace(arms=(*arms[:index], fitted, *arms[index + 1 :]))
                    yield ware, held[index], prowess(changed) - now


def _best_first(rated: list[tuple[float, Option]]) -> Wishes:
    return (option for _, option in sorted(rated, key=lambda each: -each[0]))
