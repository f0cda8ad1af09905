"""The Arbitrator's desk, where the campaign waits between sequences."""

from functools import partial

from wartable.campaign.arbitration import (
    corrections,
    cycles,
    entrants,
    pre_battle,
    ransom,
    results,
)
from wartable.campaign.arbitration.standings import billing, this_cycle
from wartable.campaign.books import ARBITRATOR, Books, Season, Step
from wartable.campaign.desk import Desk
from wartable.campaign.options import (
    Begin,
    CallOff,
    Challenge,
    Correct,
    Enrol,
    Hand,
    MoveOn,
    Ransom,
)
from wartable.campaign.outfitting.wording import no
from wartable.campaign.report import Report
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.errors import IllegalChoice

_RULE = "structure.arbitrator"


def hub(desk: Desk, _: Step) -> Flow[None]:
    """One answer, which plans whatever follows from it."""
    lists, books = desk.lists, desk.books
    offer, check = partial(_options, desk), partial(_check, desk)
    answer = yield desk.ask(ARBITRATOR, "hub", _RULE, _prompt(books), offer, check=check, free=True)
    match answer:
        case Begin():
            pre_battle.begin(desk, books.meetings[answer.meeting])
        case Report():
            yield from results.accept(desk, answer)
        case Challenge():
            cycles.challenge(desk, answer)
        case CallOff():
            cycles.call_off(desk, books.meetings[answer.meeting])
        case MoveOn():
            cycles.move_on(desk, answer)
        case Enrol():
            newcomer = entrants.newcomer(lists, books, answer)
            desk.plan(entrants.enrol(desk, newcomer, "next-war.new-gang"))
        case Hand():
            entrants.hand_over(desk, answer)
        case Correct():
            yield from corrections.correct(desk, answer)
        case Ransom():
            yield from ransom.put_offer(desk, answer)


def _check(desk: Desk, answer: Option) -> None:
    lists, books = desk.lists, desk.books
    match answer:
        case Begin():
            cycles.check_begin(books, answer.meeting)
        case Report():
            results.check_result(lists, books, answer)
        case Challenge():
            cycles.check_challenge(books, answer)
        case CallOff():
            cycles.check_call_off(books, answer.meeting)
        case MoveOn():
            cycles.check_move_on(books, answer)
        case Enrol():
            entrants.newcomer(lists, books, answer)
        case Hand():
            entrants.handovers(lists, books, answer)
        case Correct():
            corrections.mend(desk, answer)
        case Ransom():
            ransom.check_offer(books, answer)
        case _:
            raise no(_RULE, f"That is not something for the Arbitrator. {_prompt(books)}")


def _options(desk: Desk) -> list[Option]:
    """The ways forward. While a battle is under way, only a forfeit needs nothing typed."""
    books = desk.books
    meetings = this_cycle(books)
    wanted = [
        *(Begin(each.id, label=f"Begin {billing(books, each)}") for each in meetings),
        MoveOn(label=cycles.next_stop(books)),
    ]
    legal = [each for each in wanted if _is_legal(desk, each)]
    return legal + [report for each in meetings for report in results.forfeits(books, each)]


def _is_legal(desk: Desk, answer: Option) -> bool:
    try:
        _check(desk, answer)
    except IllegalChoice:
        return False
    return True


def _prompt(books: Books) -> str:
    if books.season is Season.DOWNTIME:
        return "Downtime: enrol any newcomers, and start the next Turf War."
    when = f"Cycle {books.cycle} of {books.cycles}"
    when = "The Showdown" if books.season is Season.SHOWDOWN else when
    return f"{when}: begin a battle, report one, or move on."
