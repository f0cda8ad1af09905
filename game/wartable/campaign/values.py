"""What items, fighters and gangs are worth."""

from wartable.campaign.books import Books, Item, Role
from wartable.campaign.content import Lists


def ware_value(lists: Lists, house: str, ware: str) -> int:
    """The House's price, or else the Trading Post's, or else the armoury's."""
    if ware in (prices := lists.houses[house].prices):
        return prices[ware]
    return lists.market[ware].price if ware in lists.market else lists.catalogue.prices.get(ware, 0)


def item_value(lists: Lists, books: Books, item: Item) -> int:
    """What it adds to a card."""
    return 0 if item.included else ware_value(lists, books.gangs[item.gang].house, item.ware)


def fighter_value(lists: Lists, books: Books, fighter: int) -> int:
    """That of its dearest card."""
    kits = (sum(item_value(lists, books, each) for each in card) for card in books.cards(fighter))
    return books.fighters[fighter].worth + max(kits)


def rating(lists: Lists, books: Books, gang: int) -> int:
    """A fresh count. Hired Guns are only passing through, and are left out."""
    counted = (each for each in books.roster(gang) if each.role is not Role.HIRED_GUN)
    return sum(fighter_value(lists, books, each.id) for each in counted)


def half_rounded_up(value: int) -> int:
    """To the next 5 credits."""
    return -(-value // 10) * 5
