"""Buying and selling, and taking back what was bought in the same step."""

from collections.abc import Iterator, Sequence

from wartable.campaign.books import Books, Item, Task
from wartable.campaign.changes import Credits
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Acquired, Lost
from wartable.campaign.ledger import Change
from wartable.campaign.options import Buy, Sell
from wartable.campaign.outfitting import shop
from wartable.campaign.outfitting.cards import destination, issued, kit_of
from wartable.campaign.outfitting.carrying import Kit
from wartable.campaign.outfitting.visit import Visit, own_item
from wartable.campaign.outfitting.wording import no, ware_label, ware_name
from wartable.engine.requests import Flow

_BUYING = {Task.FOUND: "founding.budget", Task.HIRED_GUNS: "hired-guns.kit"}


def buy_options(lists: Lists, books: Books, visit: Visit, among: Sequence[Kit]) -> Iterator[Buy]:
    """At the Trading Post only purchases for the Stash are listed, though others are legal."""
    for ware in shop.stock(lists, books, visit):
        name = ware_label(lists, ware)
        for trader in shop.sources(lists, books, visit, ware):
            if (cost := shop.price(lists, books, visit, ware, trader)) > books.gangs[
                visit.gang
            ].credits:
                continue
            terms = f"{cost} credits{_provenance(lists, books, visit, ware, trader)}"
            if visit.task is Task.TRADE:
                yield Buy(ware, trader=trader, label=f"Buy {name}: {terms}")
                continue
            for kit in among:
                if visit.task is Task.HIRED_GUNS and cost > shop.allowance_left(kit):
                    continue
                for on, card in kit.places(ware):
                    label = f"Buy {name} for {destination(kit, on, card)}: {terms}"
                    yield Buy(ware, kit.fighter.id, on, None, card, label=label)


def _provenance(lists: Lists, books: Books, visit: Visit, ware: str, trader: int | None) -> str:
    if trader is None and ware in shop.house_prices(lists, books, visit):
        return ""
    offer = lists.market[ware]
    if trader is None:
        return ", approximate" * offer.approximate
    rarity = f"Rare ({offer.rarity}{', a stand-in' * offer.approximate})"
    workshop = " and the Workshop" * _needs_workshop(lists, visit, ware)
    return f", {rarity}, through {books.fighters[trader].name}{workshop}"


def _needs_workshop(lists: Lists, visit: Visit, ware: str) -> bool:
    return visit.availability is not None and lists.market[ware].rarity > visit.availability


def buy(desk: Desk, visit: Visit, answer: Buy) -> Visit:
    """Gives the visit as it then stands."""
    lists, books, gang, ware = desk.lists, desk.books, visit.gang, answer.ware
    trader = shop.trader_for(lists, books, visit, answer)
    cost, item = shop.price(lists, books, visit, ware, trader), len(books.items)
    changes: list[Change] = [Credits(gang, -cost), Acquired(item, gang, ware)]
    place = "the Stash"
    if answer.fighter is not None:
        kit = kit_of(lists, books, visit, answer.fighter)
        on = kit.weapon_for(ware, answer.on)
        changes += issued(kit, item, on, answer.card)
        place = destination(kit, on, answer.card)
    rule = _BUYING.get(visit.task, "trade.buy")
    note = f"{cost} credits{_provenance(lists, books, visit, ware, trader)}."
    if trader is not None:
        rule, left = "trade.rare", list(visit.traders)
        left.remove(trader)
        visit = visit._replace(traders=tuple(left))
        if cost < (asked := lists.market[ware].price):
            rule = "skill.savvy-trader"
            note += f" A Savvy Trader takes {asked - cost} off {asked}."
        if _needs_workshop(lists, visit, ware):
            rule, visit = "territory.workshop", visit._replace(workshops=visit.workshops - 1)
    cause = f"{ware_name(lists, ware)} bought for {place}"
    desk.post(gang, rule, cause, *changes, note=note, about=() if trader is None else (trader,))
    return visit


def sell_options(lists: Lists, books: Books, visit: Visit) -> Iterator[Sell]:
    if visit.task is Task.TRADE:
        for item in books.stash(visit.gang):
            least, most = shop.sale_range(lists, books, visit, item.id)
            takings = f"{least} to {most}" if least < most else least
            yield Sell(item.id, label=f"Sell {ware_name(lists, item.ware)}: {takings} credits")
        return
    for item in bought(books, visit):
        whose = "" if item.holder is None else f"{books.fighters[item.holder].name}'s "
        paid, _ = shop.sale_range(lists, books, visit, item.id)
        label = f"Return {whose}{ware_name(lists, item.ware)}: {paid} credits back"
        yield Sell(item.id, label=label)


def bought(books: Books, visit: Visit) -> list[Item]:
    """What has been paid for in this step, and is still there."""
    return [each for each in books.items[visit.first_item :] if not (each.gone or each.included)]


def check_sell(books: Books, visit: Visit, answer: Sell) -> None:
    item = own_item(books, visit, answer.item)
    if item in bought(books, visit) and visit.task is not Task.TRADE:
        return
    if item.holder is not None:
        reason = f"{books.fighters[item.holder].name} keeps that until dead or retired."
        raise no("equipment.no-removal", reason)
    if visit.task is not Task.TRADE:
        raise no("trade.sell", "The Stash is sold only at the Trading Post, after a battle.")


def sell(desk: Desk, visit: Visit, answer: Sell) -> Flow[None]:
    lists, books, gang = desk.lists, desk.books, visit.gang
    item = books.items[answer.item]
    name = ware_name(lists, item.ware)
    if visit.task is not Task.TRADE:
        paid, _ = shop.sale_range(lists, books, visit, item.id)
        losses = [Lost(each.id, gang, each.holder) for each in shop.with_fittings(books, item)]
        desk.post(gang, _BUYING[visit.task], f"{name} returned", Credits(gang, paid), *losses)
        return
    value = shop.sale_value(lists, books, item)
    faces = yield from desk.roll(gang, "trade.sell", f"Selling {name}: {value} less D6×10")
    takings = shop.fetches(value, faces[0])
    floor = (
        f"is under the least of {takings}" if value - 10 * faces[0] < takings else f"= {takings}"
    )
    note = f"{value} − {faces[0]}×10 {floor} credits."
    changes = Credits(gang, takings), Lost(item.id, gang)
    desk.post(gang, "trade.sell", f"{name} sold", *changes, note=note, faces=faces)
