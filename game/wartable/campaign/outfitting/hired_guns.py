"""Hiring guns for the coming battle, and buying their kit."""

from collections.abc import Iterator

from wartable.campaign.books import Books, Member, Role, Step, Task
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Learned
from wartable.campaign.options import Dismiss, Hire
from wartable.campaign.outfitting import counter, hiring, shop, skills
from wartable.campaign.outfitting.visit import Visit, begin, own_fighter, refuse
from wartable.campaign.outfitting.wording import no, ware_name
from wartable.engine.options import DONE, Done, Option
from wartable.engine.requests import Flow
from wartable.errors import IllegalChoice

BOUNTY_HUNTER = "bounty-hunter"
_CLOSED_SETS = ("leadership", "savant")
_TRAINING = {"random": "Three random skills", "mixed": "One random skill, then one of your choice"}


def hire_guns(desk: Desk, step: Step) -> Flow[None]:
    """A gang that can afford nobody is not asked."""
    lists, books = desk.lists, desk.books
    visit = begin(books, Task.HIRED_GUNS, step.gang)
    if not any(hiring.options(lists, books, visit)):
        return
    while True:
        answer = yield counter.ask(desk, visit, "hire guns for this battle.", _options, _check)
        match answer:
            case Done():
                return
            case Hire():
                fighter = yield from hiring.hire(desk, visit, answer, visit.rule)
                if _is_hunter(lists, fighter):
                    yield from _train(desk, fighter)
            case Dismiss():
                fighter = books.fighters[answer.fighter]
                refund = _refund(lists, books, visit, fighter)
                hiring.send_away(desk, fighter, visit.rule, f"{fighter.name} is sent away", refund)
            case _:
                yield from counter.serve(desk, visit, answer)


def _is_hunter(lists: Lists, fighter: Member) -> bool:
    return lists.hirelings[fighter.hired_as].family == BOUNTY_HUNTER


def _refund(lists: Lists, books: Books, visit: Visit, fighter: Member) -> int:
    if fighter.id < visit.first_fighter:
        return 0
    kit = (each for each in books.gear(fighter.id) if not each.included)
    return fighter.worth + sum(shop.price(lists, books, visit, each.ware) for each in kit)


def _staying(lists: Lists, visit: Visit, fighter: Member) -> IllegalChoice | None:
    """Why it cannot be sent away."""
    if fighter.role is not Role.HIRED_GUN:
        return no(visit.rule, f"{fighter.name} is not a Hired Gun.")
    if fighter.id >= visit.first_fighter and _is_hunter(lists, fighter):
        return no("hired-guns.skills", "Once a Bounty Hunter's skills are rolled, the deal stands.")
    return None


def _options(lists: Lists, books: Books, visit: Visit) -> Iterator[Option]:
    for fighter in books.roster(visit.gang):
        if not _staying(lists, visit, fighter):
            refund = _refund(lists, books, visit, fighter)
            yield Dismiss(fighter.id, label=f"Send {fighter.name} away: {refund} credits back")
    yield DONE


def _check(lists: Lists, books: Books, visit: Visit, answer: Option) -> None:
    if isinstance(answer, Dismiss):
        refuse(_staying(lists, visit, own_fighter(books, visit, answer.fighter)))
    else:
        counter.check(lists, books, visit, answer)


def _train(desk: Desk, hunter: Member) -> Flow[None]:
    lists, gang, name, rule = desk.lists, hunter.gang, hunter.name, "hired-guns.skills"
    sets = [each for each in lists.skills if each not in _CLOSED_SETS]
    about = {"fighter": hunter.id}
    prompt = f"How does {name} come by skills?"
    way = yield from desk.pick(gang, "hunter-training", rule, prompt, _TRAINING, **about)
    rolls = 3 if way == "random" else 1
    for number in range(1, rolls + 1):
        choices = {each: each.capitalize() for each in sets if skills.unknown(lists, hunter, each)}
        prompt = f"From which set does {name} roll skill {number} of {rolls}?"
        chosen = yield from desk.pick(gang, "skill-set", rule, prompt, choices, **about)
        yield from skills.learn_at_random(desk, hunter, chosen)
    if way == "mixed":
        choices = {k: v for k, v in skills.labelled(lists, sets).items() if k not in hunter.skills}
        prompt = f"Which other skill does {name} have?"
        skill = yield from desk.pick(gang, "skill", rule, prompt, choices, **about)
        desk.post(gang, rule, f"{name} learns {ware_name(lists, skill)}", Learned(hunter.id, skill))
