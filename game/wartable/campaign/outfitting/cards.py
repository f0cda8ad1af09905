"""Handing gear out, and equipment sets."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from wartable.campaign.books import Books, Item, Role, Task
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Carded, Moved
from wartable.campaign.ledger import Change
from wartable.campaign.options import AddCard, DropCard, Issue, Withdraw
from wartable.campaign.outfitting.carrying import Kit
from wartable.campaign.outfitting.visit import Visit, own_fighter, own_item, refuse
from wartable.campaign.outfitting.wording import no, ware_label, ware_name
from wartable.campaign.values import fighter_value, item_value
from wartable.errors import IllegalChoice

CardAnswer: TypeAlias = Issue | Withdraw | AddCard | DropCard
_WITH_SETS = (Role.LEADER, Role.CHAMPION)


def kit_of(lists: Lists, books: Books, visit: Visit, fighter: int) -> Kit:
    """Raises IllegalChoice for a fighter that cannot be equipped in this step."""
    member = own_fighter(books, visit, fighter)
    if visit.task is Task.HIRED_GUNS:
        if member.role is not Role.HIRED_GUN or fighter < visit.first_fighter:
            raise no("hired-guns.kit", "Only a Hired Gun that has just been hired buys kit now.")
    elif member.role is Role.HIRED_GUN:
        raise no("hired-guns.kit", f"{member.name} is a Hired Gun, and keeps to its own kit.")
    return Kit(lists, books, fighter, founding=visit.task is Task.FOUND)


def kits(lists: Lists, books: Books, visit: Visit) -> list[Kit]:
    """Of all that can be equipped in this step."""
    found = []
    for each in books.roster(visit.gang):
        try:
            found.append(kit_of(lists, books, visit, each.id))
        except IllegalChoice:
            continue
    return [each for each in found if not each.closed()]


def destination(kit: Kit, on: int | None, card: int) -> str:
    """Such as "Rue's lasgun" or "Rue's set 2"."""
    name = kit.fighter.name
    if on is not None:
        return f"{name}'s {ware_name(kit.lists, kit.books.items[on].ware).lower()}"
    return f"{name}'s set {card + 1}" if len(kit.cards) > 1 else name


def issued(kit: Kit, item: int, on: int | None, card: int) -> list[Change]:
    """The changes that put an item on a card, or on a weapon and so on all of that one's cards."""
    fighter = kit.fighter
    held = any(each.id == item for each in kit.held)
    changes: list[Change] = [] if held else [Moved(item, fighter.gang, fighter.id, on)]
    if fighter.sets:
        added = (item, *(each.id for each in kit.fitted_to(item)))
        sets = tuple(
            (*each, *added) if (number == card if on is None else on in each) else each
            for number, each in enumerate(fighter.sets)
        )
        changes.append(Carded(fighter.id, sets))
    return changes


def options(books: Books, visit: Visit, among: Sequence[Kit]) -> Iterator[CardAnswer]:
    """Of several like items in the Stash, only the first is offered."""
    stash = books.stash(visit.gang) if visit.task is not Task.ADVANCE else []
    firsts = {each.ware: each for each in reversed(stash)}
    for item in sorted(firsts.values(), key=lambda each: each.id):
        for kit in among:
            for on, card in kit.places(item.ware):
                value = item_value(kit.lists, books, item)
                label = f"Give {ware_label(kit.lists, item.ware)} to {destination(kit, on, card)}"
                yield Issue(item.id, kit.fighter.id, on, card, label=f"{label} (value {value})")
    for kit in among:
        if kit.fighter.role in _WITH_SETS:
            yield from _set_options(kit)


def _set_options(kit: Kit) -> Iterator[CardAnswer]:
    id_, name = kit.fighter.id, kit.fighter.name
    if not _add_refusal(kit):
        yield AddCard(id_, label=f"Give {name} another equipment set")
    for card in range(len(kit.fighter.sets)):
        place = destination(kit, None, card)
        for item in kit.held:
            ware = ware_name(kit.lists, item.ware)
            if not _share_refusal(kit, item, card):
                yield Issue(item.id, id_, None, card, label=f"Add {ware} to {place}")
            elif not _withdraw_refusal(kit, item, card):
                yield Withdraw(item.id, id_, card, label=f"Take {ware} off {place}")
        if not _drop_refusal(kit, card):
            yield DropCard(id_, card, label=f"Drop {place}")


def check(lists: Lists, books: Books, visit: Visit, answer: CardAnswer) -> None:
    kit = kit_of(lists, books, visit, answer.fighter)
    refuse(kit.closed(0 if isinstance(answer, AddCard) else answer.card))
    match answer:
        case AddCard():
            refuse(_add_refusal(kit))
        case DropCard():
            refuse(_drop_refusal(kit, answer.card))
        case Withdraw():
            refuse(_withdraw_refusal(kit, own_item(books, visit, answer.item), answer.card))
        case Issue():
            item = own_item(books, visit, answer.item)
            if item.holder == answer.fighter:
                if answer.on is not None:
                    raise no("equipment.no-removal", "What a fighter holds cannot be refitted.")
                refuse(_share_refusal(kit, item, answer.card))
            elif item.holder is not None:
                raise _attached(books, item)
            elif visit.task is Task.ADVANCE:
                raise no("equipment.distribute", "The Stash is handed out only after a battle.")
            else:
                refuse(kit.refusal(item.ware, answer.on, answer.card))


def _attached(books: Books, item: Item) -> IllegalChoice:
    assert item.holder is not None
    name = books.fighters[item.holder].name
    return no("equipment.no-removal", f"{name} keeps that until dead or retired.")


def _add_refusal(kit: Kit) -> IllegalChoice | None:
    if kit.fighter.role not in _WITH_SETS:
        return no("equipment.sets", "Only Leaders and Champions have more than one set.")
    if not all(kit.cards):
        return no("equipment.sets", f"{kit.fighter.name} already has an empty card to fill.")
    return None


def _share_refusal(kit: Kit, item: Item, card: int) -> IllegalChoice | None:
    if item.on is not None:
        return no("market.attachments", "It goes wherever its weapon goes.")
    if item in kit.cards[card]:
        return no("equipment.sets-share", "It is already on that card.")
    return kit.refusal(item.ware, None, card)


def _withdraw_refusal(kit: Kit, item: Item, card: int) -> IllegalChoice | None:
    if item not in kit.cards[card]:
        return no("equipment.sets-share", "It is not on that card.")
    if item.on is not None:
        return no("market.attachments", "It goes wherever its weapon goes.")
    return _stranded(kit, [item], card)


def _drop_refusal(kit: Kit, card: int) -> IllegalChoice | None:
    if len(kit.cards) == 1:
        return no("equipment.sets", f"That is {kit.fighter.name}'s only card.")
    return _stranded(kit, kit.cards[card], card)


def _stranded(kit: Kit, items: Sequence[Item], card: int) -> IllegalChoice | None:
    """Why these cannot come off this card."""
    elsewhere = {each.id for n, other in enumerate(kit.cards) if n != card for each in other}
    for item in items:
        if item.id not in elsewhere:
            ware, name = ware_name(kit.lists, item.ware), kit.fighter.name
            return no("equipment.no-removal", f"{ware} must stay on one of {name}'s cards.")
    return None


def play(desk: Desk, visit: Visit, answer: CardAnswer) -> None:
    lists, books = desk.lists, desk.books
    kit = kit_of(lists, books, visit, answer.fighter)
    id_, name = answer.fighter, kit.fighter.name
    sets = [tuple(each.id for each in card) for card in kit.cards]
    rule, note = "equipment.sets", ""
    if isinstance(answer, Issue):
        item = books.items[answer.item]
        on = kit.weapon_for(item.ware, answer.on)
        rule = "equipment.distribute" if item.holder is None else "equipment.sets-share"
        cause = f"{ware_name(lists, item.ware)} goes to {destination(kit, on, answer.card)}"
        note = f"It adds {item_value(lists, books, item)} credits to the card."
        desk.post(visit.gang, rule, cause, *issued(kit, item.id, on, answer.card), note=note)
        return
    if isinstance(answer, AddCard):
        sets.append(())
        cause = f"{name} starts equipment set {len(sets)}"
        note = (
            f"The dearest set counts, so {name} is still worth {fighter_value(lists, books, id_)}."
        )
    elif isinstance(answer, DropCard):
        del sets[answer.card]
        cause = f"{name} gives up equipment set {answer.card + 1}"
    else:
        going = (answer.item, *(each.id for each in kit.fitted_to(answer.item)))
        sets[answer.card] = tuple(each for each in sets[answer.card] if each not in going)
        ware = ware_name(lists, books.items[answer.item].ware)
        cause = f"{ware} comes off {destination(kit, None, answer.card)}"
    desk.post(visit.gang, rule, cause, Carded(id_, tuple(sets) * (len(sets) > 1)), note=note)
