"""The corrections that move gear: adding, removing and moving an item, a death, and undoing one.

A choice is a ware or an item's id. For a fitting, "@" and the id of its weapon follow.
"""

from collections.abc import Iterator
from itertools import count

from wartable.campaign.aftermath.striking import departure
from wartable.campaign.arbitration.mending import Case, Mend
from wartable.campaign.arbitration.names import is_taken
from wartable.campaign.books import Books, Fate, Item, Member, Recovery, Role
from wartable.campaign.content import Lists
from wartable.campaign.fighter_changes import (
    Acquired,
    Carded,
    Fated,
    Lost,
    Moved,
    Named,
    Promoted,
    Rested,
)
from wartable.campaign.ledger import Change, add_up
from wartable.campaign.outfitting.cards import destination, issued
from wartable.campaign.outfitting.carrying import Kit
from wartable.campaign.outfitting.recruiting import next_name
from wartable.campaign.outfitting.wording import ware_label, ware_name

REMAINS = {"stash": "Goes to the Stash, but for armour", "lost": "Is lost"}
"""What becomes of the gear of the dead."""


def wares(lists: Lists, books: Books, gang: int, fighter: int | None) -> dict[str, str]:
    """Whatever any House or the Trading Post sells, and the fighter could carry."""
    sold = {*lists.market, *(ware for each in lists.houses.values() for ware in each.prices)}
    named = sorted((ware_label(lists, each), each) for each in sold)
    kit = None if fighter is None else Kit(lists, books, fighter)
    return {
        ware + suffix: label + where for label, ware in named for suffix, where in _ways(kit, ware)
    }


def owned(lists: Lists, books: Books, gang: int, fighter: int | None) -> dict[str, str]:
    """What a fighter holds or, with none, the Stash."""
    items = books.stash(gang) if fighter is None else books.gear(fighter)
    return {str(each.id): _described(lists, books, each) for each in items}


def movable(lists: Lists, books: Books, gang: int, fighter: int | None) -> dict[str, str]:
    """The gang's items that could go to this fighter or, with none, to the Stash."""
    held = (item for each in books.roster(gang) for item in books.gear(each.id))
    kit = None if fighter is None else Kit(lists, books, fighter)
    return {
        f"{item.id}{suffix}": _described(lists, books, item) + where
        for item in (*books.stash(gang), *held)
        if item.holder != fighter and not item.included
        for suffix, where in _ways(kit, item.ware)
    }


def add_item(case: Case) -> Mend:
    item, ware = len(case.books.items), case.thing.partition("@")[0]
    where, changes = _placed(case, item, ware)
    words = f"{ware_name(case.lists, ware)} is added to {where}"
    return words, [Acquired(item, case.gang.id, ware), *changes]


def remove_item(case: Case) -> Mend:
    item = case.books.items[int(case.thing)]
    words = f"{_described(case.lists, case.books, item)} is removed"
    return words, [*_stripped(case.books, item), Lost(item.id, item.gang, item.holder)]


def move_item(case: Case) -> Mend:
    item = case.books.items[int(case.thing.partition("@")[0])]
    where, changes = _placed(case, item.id, item.ware)
    words = f"{_described(case.lists, case.books, item)} goes to {where}"
    return words, [*_stripped(case.books, item), *(changes or [Moved(item.id, item.gang)])]


def kill(case: Case) -> Mend:
    changes = departure(case.books, case.fighter.id, Fate.DEAD, salvage=case.thing == "stash")
    return f"{case.fighter.name} is dead", changes


def revive(case: Case) -> Mend:
    """The dead return in recovery, and a Leader as a Champion if another has taken over."""
    fighter, books = case.fighter, case.books
    roster = books.roster(fighter.gang)
    changes: list[Change] = [Fated(fighter.id, Fate.SERVING)]
    words = f"{fighter.name} is back on the roster"
    if fighter.fate is Fate.DEAD:
        changes.append(Rested(fighter.id, Recovery.RESTING))
        words += ", in recovery"
    led = any(each.role is Role.LEADER for each in roster)
    if fighter.role is not Role.HANGER_ON and led == (fighter.role is Role.LEADER):
        changes.append(Promoted(fighter.id, Role.CHAMPION if led else Role.LEADER))
        words += ", as a Champion" if led else ", as Leader"
    if is_taken(fighter.name, (each.name for each in roster)):
        changes.append(Named(fighter.id, next_name(case.lists, books, fighter.gang)))
    return words, [*changes, *_regained(case, fighter)]


def _ways(kit: Kit | None, ware: str) -> list[tuple[str, str]]:
    """For each way to give a ware, what follows it in the choice and in the label."""
    if kit is None:
        return [("", "")]
    weapons = dict.fromkeys(on for on, _ in kit.places(ware))
    return [
        ("", "") if on is None else (f"@{on}", f", on {destination(kit, on, 0)}") for on in weapons
    ]


def _placed(case: Case, item: int, ware: str) -> tuple[str, list[Change]]:
    """On the first of the fighter's cards that has room for it."""
    if case.member is None:
        return f"the Stash of {case.gang.name}", []
    kit, weapon = Kit(case.lists, case.books, case.member.id), case.thing.partition("@")[2]
    on, card = next(way for way in kit.places(ware) if not weapon or way[0] == int(weapon))
    return destination(kit, on, card), issued(kit, item, on, card)


def _stripped(books: Books, weapon: Item) -> list[Change]:
    """A weapon that leaves its holder leaves its fittings in the Stash."""
    return [Moved(each.id, each.gang) for each in books.items if each.on == weapon.id]


def _described(lists: Lists, books: Books, item: Item) -> str:
    holder = "Stash" if item.holder is None else books.fighters[item.holder].name
    return f"{ware_name(lists, item.ware)} ({holder})"


def _regained(case: Case, fighter: Member) -> Iterator[Change]:
    """What it held as it was struck off, unless the gang has since sold it or handed it on."""
    ledger, books = case.ledger, case.books
    struck = Fated(fighter.id, fighter.fate)
    last = max(place for place, each in enumerate(ledger) if struck in each.changes)
    then = add_up(ledger[:last])
    lost = {each.item for each in ledger[last].changes if isinstance(each, Lost)}
    stashed = {each.id for each in books.stash(fighter.gang)}
    back: dict[int, int] = {}
    fresh = count(len(books.items))
    for item in sorted(then.gear(fighter.id), key=lambda each: each.on is not None):
        if item.id in lost | stashed and (item.on is None or item.on in back):
            back[item.id] = now = next(fresh) if item.id in lost else item.id
            if item.id in lost:
                yield Acquired(now, fighter.gang, item.ware, item.included)
            yield Moved(now, fighter.gang, fighter.id, None if item.on is None else back[item.on])
    if sets := then.fighters[fighter.id].sets:
        cards = (tuple(back[each] for each in card if each in back) for card in sets)
        yield Carded(fighter.id, tuple(cards))
