"""What captives are worth: making ransom offers, and judging them."""

from wartable.bots.campaign.seat import Seat, Wishes
from wartable.campaign import values
from wartable.campaign.books import Role
from wartable.campaign.options import Goods, Ransom
from wartable.underhive.options import Pick

_TURF, _TERRITORY = 70, 150
"""In credits: about what each brings in over two Turf Wars."""
_OFFERED = 0.65
"""The share of a fighter's value that its gang will pay for it."""


def offers(seat: Seat) -> Wishes:
    """One a visit: a fair swap, or credits for a fighter that it will not leave to a rescue."""
    if seat.answered(Ransom):
        return
    swaps = (e for e in seat.decision.options if isinstance(e, Ransom) and e.gives.captives)
    yield from (each for each in swaps if _worth(seat, each.takes) >= _worth(seat, each.gives))
    lost = [each for each in seat.fighters if each.captor is not None]
    for fighter in sorted(lost, key=lambda each: -seat.value(each.id)):
        price = 5 * round(_OFFERED * seat.value(fighter.id) / 5)
        urgent = fighter.saleable or fighter.role in (Role.LEADER, Role.CHAMPION)
        urgent = urgent or seat.whim("ransom", fighter.id) < 0.5
        if urgent and fighter.captor is not None:
            yield Ransom(seat.gang.id, fighter.captor, Goods(price), Goods(captives=(fighter.id,)))


def judge(seat: Seat) -> Wishes:
    offer: Ransom = seat.decision.about["offer"]
    yield Pick("accept" if _worth(seat, offer.gives) >= _worth(seat, offer.takes) else "refuse")


def _worth(seat: Seat, goods: Goods) -> float:
    lists, books = seat.lists, seat.books
    wares = (books.items[each].ware for each in goods.items)
    return (
        goods.credits
        + sum(_ransom(seat, each) for each in goods.captives)
        + 0.6 * sum(values.ware_value(lists, seat.gang.house, each) for each in wares)
        + _TERRITORY * len(goods.territories)
        + _TURF * goods.turf
    )


def _ransom(seat: Seat, captive: int) -> float:
    """Its own is worth most of its value. Another's is the Guilders' price, and some spite."""
    value = seat.value(captive)
    if seat.books.fighters[captive].gang == seat.gang.id:
        return 0.85 * value
    if seat.books.holdings(seat.gang.id, "guilder-contact"):
        return value
    return values.half_rounded_up(value) * (1 + 0.4 * seat.whim("spite", captive))
