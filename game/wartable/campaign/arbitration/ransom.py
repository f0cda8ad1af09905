"""Swaps that free a captive. One owner makes the offer, and the other accepts or refuses."""

from collections.abc import Iterator

from wartable.campaign import values
from wartable.campaign.aftermath.territories import TERRITORIES
from wartable.campaign.arbitration.entrants import gang_of
from wartable.campaign.arbitration.standings import in_battle
from wartable.campaign.books import Books, Gang
from wartable.campaign.changes import Ceded, Credits, Turf
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Held, Moved
from wartable.campaign.ledger import Change
from wartable.campaign.options import Goods, Ransom
from wartable.campaign.outfitting.wording import no, ware_name
from wartable.engine.requests import Flow
from wartable.engine.words import counted, listed
from wartable.errors import IllegalChoice

ACCEPT, REFUSE = "accept", "refuse"

_RULE = "capture.ransom"


def check_offer(books: Books, offer: Ransom) -> None:
    """Raises IllegalChoice."""
    proposer, other = (gang_of(books, each, _RULE) for each in (offer.proposer, offer.other))
    if proposer is other:
        raise no(_RULE, "A ransom is agreed between two gangs.")
    for gang, goods in ((proposer, offer.gives), (other, offer.takes)):
        if not gang.active:
            raise no(_RULE, f"{gang.name} are not in this Turf War.")
        _check_goods(books, gang, goods)
    if not _freed(books, offer):
        raise no(_RULE, "A ransom must return at least one captive to its own gang.")
    _check_battles(books, offer)


def put_offer(desk: Desk, offer: Ransom) -> Flow[None]:
    """For an offer that `check_offer` has passed."""
    books = desk.books
    proposer, other = books.gangs[offer.proposer], books.gangs[offer.other]
    terms = in_words(desk.lists, books, offer)
    answers = {ACCEPT: "Accept the offer", REFUSE: "Refuse"}
    prompt = f"{terms} Do {other.name} accept?"
    freed = _freed(books, offer)
    if (yield from desk.pick(other.id, "ransom", _RULE, prompt, answers, offer=offer)) == REFUSE:
        desk.post(other.id, _RULE, f"{other.name} refuse a ransom", note=terms, about=freed)
        return
    changes = [
        *_deliveries(books, proposer.id, other.id, offer.gives),
        *_deliveries(books, other.id, proposer.id, offer.takes),
    ]
    cause = f"{other.name} agree a ransom for {listed(books.fighters[each].name for each in freed)}"
    desk.post(proposer.id, _RULE, cause, *changes, note=terms)


def suggestions(lists: Lists, books: Books, gang: int) -> list[Ransom]:
    """Legal offers for each of its own captives: a swap, or what the Guilders would pay."""
    offers = []
    for lost in books.roster(gang):
        if lost.captor is not None:
            price = values.half_rounded_up(values.fighter_value(lists, books, lost.id))
            held = (each for each in books.captives(gang) if each.gang == lost.captor)
            for gives in (*(Goods(captives=(each.id,)) for each in held), Goods(price)):
                label = f"Offer {books.gangs[lost.captor].name} "
                label += f"{goods_in_words(lists, books, gives)} for {lost.name}"
                takes = Goods(captives=(lost.id,))
                offers.append(Ransom(gang, lost.captor, gives, takes, label=label))
    return [each for each in offers if _is_legal(books, each)]


def in_words(lists: Lists, books: Books, offer: Ransom) -> str:
    proposer, other = books.gangs[offer.proposer].name, books.gangs[offer.other].name
    gives, takes = (goods_in_words(lists, books, each) for each in (offer.gives, offer.takes))
    return f"{proposer} offer {other} {gives} in return for {takes}."


def goods_in_words(lists: Lists, books: Books, goods: Goods) -> str:
    return listed(
        [
            *(books.fighters[each].name for each in goods.captives),
            *[counted(goods.credits, "credit")] * bool(goods.credits),
            *(ware_name(lists, books.items[each].ware) for each in goods.items),
            *(TERRITORIES[books.territories[each].kind].name for each in goods.territories),
            *[f"{goods.turf} Turf"] * bool(goods.turf),
        ]
    )


def _is_legal(books: Books, offer: Ransom) -> bool:
    try:
        check_offer(books, offer)
    except IllegalChoice:
        return False
    return True


def _check_goods(books: Books, gang: Gang, goods: Goods) -> None:
    if min(goods.credits, goods.turf) < 0:
        raise no(_RULE, "An amount in an offer cannot be below 0.")
    if goods.credits > gang.credits:
        raise no(_RULE, f"{gang.name} have only {counted(gang.credits, 'credit')}.")
    if goods.turf >= gang.turf:
        raise no("gang.turf", f"{gang.name} have Turf Size {gang.turf}, and must keep at least 1.")
    for named, owned, reason in (
        (goods.captives, books.captives(gang.id), "captives that they hold"),
        (goods.items, books.stash(gang.id), "items from their Stash"),
        (goods.territories, books.holdings(gang.id), "territories that they hold"),
    ):
        if not {*named} <= {each.id for each in owned}:
            raise no(_RULE, f"{gang.name} can hand over only {reason}.")
        if len({*named}) < len(named):
            raise no(_RULE, "The offer names the same thing twice.")


def _check_battles(books: Books, offer: Ransom) -> None:
    """A gang in a battle may still pay, be paid, and let another gang's fighter go."""
    both = offer.gives, offer.takes
    touched = [books.fighters[each].gang for goods in both for each in goods.captives]
    if any(goods.items or goods.territories for goods in both):
        touched += [offer.proposer, offer.other]
    for gang in touched:
        if in_battle(books, gang):
            reason = (
                "are in a battle, so their fighters, gear and territories must wait for its end"
            )
            raise no(_RULE, f"{books.gangs[gang].name} {reason}.")


def _freed(books: Books, offer: Ransom) -> list[int]:
    return [
        each
        for goods, receiver in ((offer.takes, offer.proposer), (offer.gives, offer.other))
        for each in goods.captives
        if books.fighters[each].gang == receiver
    ]


def _deliveries(books: Books, giver: int, receiver: int, goods: Goods) -> Iterator[Change]:
    if goods.credits:
        yield from (Credits(giver, -goods.credits), Credits(receiver, goods.credits))
    if goods.turf:
        yield from (Turf(giver, -goods.turf), Turf(receiver, goods.turf))
    for captive in goods.captives:
        yield Held(captive, None if books.fighters[captive].gang == receiver else receiver)
    yield from (Moved(each, receiver) for each in goods.items)
    yield from (Ceded(each, giver, receiver) for each in goods.territories)
