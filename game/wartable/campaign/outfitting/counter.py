"""What founding, trading and hiring guns have in common: one ask, and the plainer answers."""

from collections.abc import Callable, Iterable
from functools import partial

from wartable.campaign.books import Books, Task
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.options import Buy, BuyBack, Hire, Rename, Sell
from wartable.campaign.outfitting import cards, dealing, hiring, recruiting, shop
from wartable.campaign.outfitting.visit import Visit, own_fighter
from wartable.campaign.outfitting.wording import no
from wartable.engine.options import DONE, Option
from wartable.engine.requests import Ask, Flow


def ask(
    desk: Desk,
    visit: Visit,
    prompt: str,
    more: Callable[[Lists, Books, Visit], Iterable[Option]],
    check_more: Callable[[Lists, Books, Visit, Option], None],
) -> Ask:
    """`more` gives the step's own options, and `check_more` passes on what is not its own."""
    lists, books = desk.lists, desk.books
    gang = books.gangs[visit.gang]
    return desk.ask(
        gang.id,
        visit.task.value,
        visit.rule,
        f"{gang.name}: {prompt} {gang.credits:,} credits are left.",
        lambda: [*_options(lists, books, visit), *more(lists, books, visit)],
        check=partial(check_more, lists, books, visit),
        free=True,
        decline=None if visit.task is Task.FOUND else DONE,
        about={
            "gang": gang.id,
            "visit": visit,
            "old_gang": visit.old_gang,
            "availability": visit.availability,
            "traders": visit.traders,
            "workshops": visit.workshops,
        },
    )


def _options(lists: Lists, books: Books, visit: Visit) -> list[Option]:
    kits = cards.kits(lists, books, visit)
    return [
        *hiring.options(lists, books, visit),
        *dealing.buy_options(lists, books, visit, kits),
        *(() if visit.task is Task.HIRED_GUNS else cards.options(books, visit, kits)),
        *dealing.sell_options(lists, books, visit),
    ]


def check(lists: Lists, books: Books, visit: Visit, answer: Option) -> None:
    if isinstance(answer, Hire | BuyBack):
        hiring.check(lists, books, visit, answer)
    elif isinstance(answer, Buy):
        shop.check_buy(lists, books, visit, answer)
    elif isinstance(answer, Sell):
        dealing.check_sell(books, visit, answer)
    elif isinstance(answer, Rename):
        fighter = own_fighter(books, visit, answer.fighter)
        recruiting.checked_name(books, fighter, answer.name)
    elif isinstance(answer, cards.CardAnswer) and visit.task is not Task.HIRED_GUNS:
        cards.check(lists, books, visit, answer)
    else:
        raise no(visit.rule, "That cannot be done in this step.")


def serve(desk: Desk, visit: Visit, answer: Option) -> Flow[Visit]:
    """Any answer that `check` allows, but for hiring. Gives the visit as it then stands."""
    if isinstance(answer, Buy):
        return dealing.buy(desk, visit, answer)
    if isinstance(answer, Sell):
        yield from dealing.sell(desk, visit, answer)
    elif isinstance(answer, Rename):
        recruiting.rename(desk, desk.books.fighters[answer.fighter], answer.name)
    else:
        assert isinstance(answer, cards.CardAnswer)
        cards.play(desk, visit, answer)
    return visit
