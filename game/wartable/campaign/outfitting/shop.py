"""What is on sale, at what price, and why not. Nothing here changes the books."""

from typing import NamedTuple

from wartable.campaign.books import Books, Item, Task
from wartable.campaign.content import Lists
from wartable.campaign.options import Buy
from wartable.campaign.outfitting.cards import kit_of
from wartable.campaign.outfitting.carrying import Kit
from wartable.campaign.outfitting.visit import Visit, too_dear
from wartable.campaign.outfitting.wording import needs_height, no, ware_name
from wartable.campaign.values import ware_value
from wartable.engine.words import listed
from wartable.errors import IllegalChoice
from wartable.underhive.lists.roster import shelf_of

SAVVY_TRADER = "skill.savvy-trader"
SAVVY_DISCOUNT, SAVVY_FLOOR = 20, 10
WORKSHOP_REACH = 2
LEAST_FETCHED = 5


class Ware(NamedTuple):
    id: str
    name: str
    shelf: str
    """A kind of weapon, or one of armour, wargear, attachment, ammunition and ammo-cache."""
    price: int
    """The least that it can be had for."""
    rarity: int
    """0 if it is Common, or comes from the House list."""
    house: bool
    approximate: bool
    """Whether its rarity is a stand-in."""
    needs_height: bool
    trader: int | None
    """Whose Trade action gets that price."""
    refusal: IllegalChoice | None
    """Why it cannot be bought, or carried."""


def house_prices(lists: Lists, books: Books, visit: Visit) -> dict[str, int]:
    """Hired Guns have no House."""
    hired = visit.task is Task.HIRED_GUNS
    return {} if hired else lists.houses[books.gangs[visit.gang].house].prices


def stock(lists: Lists, books: Books, visit: Visit) -> list[str]:
    """The House list, and then the rest of the Trading Post if that is open."""
    market = () if visit.task is Task.FOUND else lists.market
    return list(dict.fromkeys((*house_prices(lists, books, visit), *market)))


def wares(
    lists: Lists, books: Books, visit: Visit, fighter: int | None = None, card: int = 0
) -> list[Ware]:
    """All of the stock: for the Stash, or for one card of a fighter."""
    kit, closed = None, None
    try:
        kit = _kit_for(lists, books, visit, fighter)
    except IllegalChoice as refusal:
        closed = refusal
    house, found = house_prices(lists, books, visit), []
    for id_ in stock(lists, books, visit):
        ways = sources(lists, books, visit, id_)
        trader = min(ways, key=lambda each: price(lists, books, visit, id_, each), default=None)
        on = next((on for on, _ in kit.places(id_)), None) if kit else None
        why = closed or refusal_for(lists, books, visit, Buy(id_, fighter, on, trader, card), kit)
        offer = lists.market.get(id_) if trader is not None or id_ not in house else None
        weapon = lists.catalogue.weapons.get(id_)
        found.append(
            Ware(
                id_,
                ware_name(lists, id_),
                weapon.kind if weapon else shelf_of(lists.catalogue, id_),
                price(lists, books, visit, id_, trader),
                offer.rarity if offer else 0,
                id_ in house,
                offer is not None and offer.approximate,
                needs_height(lists, id_),
                trader,
                why,
            )
        )
    return found


def needs_trader(lists: Lists, books: Books, visit: Visit, ware: str) -> bool:
    rare = ware in lists.market and lists.market[ware].rarity > 0
    return rare and visit.task is Task.TRADE and ware not in house_prices(lists, books, visit)


def sources(lists: Lists, books: Books, visit: Visit, ware: str) -> list[int | None]:
    """The different ways to buy it: None for over the counter, or else through a trader."""
    found: list[int | None] = [] if needs_trader(lists, books, visit, ware) else [None]
    if visit.traders and not _out_of_reach(lists, visit, ware):
        by_skill = {is_savvy(books, each): each for each in reversed(visit.traders)}
        plain = price(lists, books, visit, ware)
        for _, trader in sorted(by_skill.items()):
            if None not in found or price(lists, books, visit, ware, trader) < plain:
                found.append(trader)
    return found


def trader_for(lists: Lists, books: Books, visit: Visit, answer: Buy) -> int | None:
    """The one that it names, or else the only kind that could find this ware."""
    if answer.trader is not None:
        return answer.trader
    ways = sources(lists, books, visit, answer.ware)
    return ways[0] if len(ways) == 1 else None


def is_savvy(books: Books, fighter: int) -> bool:
    return SAVVY_TRADER in books.fighters[fighter].skills


def price(lists: Lists, books: Books, visit: Visit, ware: str, trader: int | None = None) -> int:
    house, offer = house_prices(lists, books, visit), lists.market.get(ware)
    if trader is None and ware in house:
        common = offer is not None and not offer.rarity and visit.task is Task.TRADE
        return min(house[ware], offer.price) if offer and common else house[ware]
    asked = lists.market[ware].price
    if trader is not None and is_savvy(books, trader):
        return min(asked, max(SAVVY_FLOOR, asked - SAVVY_DISCOUNT))
    return asked


def check_buy(lists: Lists, books: Books, visit: Visit, answer: Buy) -> None:
    kit = _kit_for(lists, books, visit, answer.fighter)
    if refusal := refusal_for(lists, books, visit, answer, kit):
        raise refusal


def _kit_for(lists: Lists, books: Books, visit: Visit, fighter: int | None) -> Kit | None:
    if fighter is not None:
        return kit_of(lists, books, visit, fighter)
    if visit.task is Task.HIRED_GUNS:
        raise no("hired-guns.kit", "Before a battle, kit is bought only for a Hired Gun.")
    return None


def refusal_for(
    lists: Lists, books: Books, visit: Visit, answer: Buy, kit: Kit | None
) -> IllegalChoice | None:
    """`kit` is that of the fighter that it is for."""
    ware = answer.ware
    if unsold := _unsold(lists, books, visit, ware):
        return unsold
    trader = trader_for(lists, books, visit, answer)
    sought = trader is not None or needs_trader(lists, books, visit, ware)
    if sought and (unfound := _unfound(lists, books, visit, ware, trader)):
        return unfound
    cost = price(lists, books, visit, ware, trader)
    if kit is None:
        if answer.on is not None or answer.card:
            return no("equipment.distribute", "Say which fighter it is for.")
    elif refusal := kit.refusal(ware, answer.on, answer.card):
        return refusal
    elif visit.task is Task.HIRED_GUNS and cost > (left := allowance_left(kit)):
        reason = f"That costs {cost} credits, and {kit.fighter.name} has {left} left for kit."
        return no("hired-guns.kit", reason)
    return too_dear(books, visit, cost)


def allowance_left(kit: Kit) -> int:
    """What a Hired Gun may still spend on its kit."""
    spent = sum(kit.lists.market[each.ware].price for each in kit.held if not each.included)
    return kit.lists.hirelings[kit.fighter.hired_as].allowance - spent


def _unsold(lists: Lists, books: Books, visit: Visit, ware: str) -> IllegalChoice | None:
    if ware in house_prices(lists, books, visit):
        return None
    if ware in lists.market and visit.task is not Task.FOUND:
        return None
    owners = [each.id for each in lists.houses.values() if ware in each.prices]
    if not owners and ware not in lists.market:
        return no("trade.buy", "Nobody sells that.")
    name = ware_name(lists, ware)
    if visit.task is Task.FOUND:
        return no("founding.budget", f"A new gang buys only from its House, which has no {name}.")
    houses = listed(lists.catalogue.houses[each].name for each in owners)
    return no("market.house-only", f"{name} is kept for the fighters of House {houses}.")


def _unfound(
    lists: Lists, books: Books, visit: Visit, ware: str, trader: int | None
) -> IllegalChoice | None:
    if out_of_reach := _out_of_reach(lists, visit, ware):
        return out_of_reach
    if not visit.traders:
        return no("trade.rare", "Each Trade action buys one Rare item, and all have been used.")
    if trader is None:
        names = listed((books.fighters[each].name for each in dict.fromkeys(visit.traders)), "or")
        return no("trade.rare", f"Say whose Trade action buys it: {names}.")
    if trader not in visit.traders:
        return no("trade.rare", "That fighter has no Trade action left.")
    return None


def _out_of_reach(lists: Lists, visit: Visit, ware: str) -> IllegalChoice | None:
    """Why no trader could buy it."""
    name, offer = ware_name(lists, ware), lists.market.get(ware)
    if offer is None or not offer.rarity or visit.task is not Task.TRADE:
        return no("trade.buy", f"{name} needs no Trade action.")
    rare = f"{name} is Rare ({offer.rarity})"
    if visit.availability is None:
        return no("trade.rare", f"{rare}, and nobody made a Trade action.")
    if offer.rarity <= visit.availability + WORKSHOP_REACH * bool(visit.workshops):
        return None
    workshop = f", or {visit.availability + WORKSHOP_REACH} by the Workshop" * bool(visit.workshops)
    return no("trade.rare", f"{rare}, and Availability is {visit.availability}{workshop}.")


def sale_value(lists: Lists, books: Books, item: Item) -> int:
    return ware_value(lists, books.gangs[item.gang].house, item.ware)


def fetches(value: int, die: int) -> int:
    return max(LEAST_FETCHED, value - 10 * die)


def sale_range(lists: Lists, books: Books, visit: Visit, item: int) -> tuple[int, int]:
    """The least and the most that a `Sell` would bring. Only the Trading Post haggles."""
    sold = books.items[item]
    if visit.task is Task.TRADE:
        value = sale_value(lists, books, sold)
        return fetches(value, 6), fetches(value, 1)
    paid = sum(price(lists, books, visit, each.ware) for each in with_fittings(books, sold))
    return paid, paid


def with_fittings(books: Books, item: Item) -> list[Item]:
    gear = () if item.holder is None else books.gear(item.holder)
    return [item, *(each for each in gear if each.on == item.id)]
