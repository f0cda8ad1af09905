"""Founding a gang, from nothing or as an offshoot. Until Done, any of it can be taken back."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from wartable.campaign.arbitration import entrants
from wartable.campaign.arbitration.rating import rerate
from wartable.campaign.books import Books, Member, Role, Step, Task
from wartable.campaign.changes import Credits, Rated
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk, cite
from wartable.campaign.fighter_changes import Carded, Lost, Promoted, Transferred
from wartable.campaign.ledger import Change
from wartable.campaign.options import BuyBack, Dismiss, Hand, Hire, Learn
from wartable.campaign.outfitting import composition, counter, dealing, hiring, offshoots, skills
from wartable.campaign.outfitting.shop import price
from wartable.campaign.outfitting.visit import Visit, begin, own_fighter
from wartable.campaign.outfitting.wording import no
from wartable.campaign.values import fighter_value, rating
from wartable.engine.options import Done, Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted, listed

BUDGET = 1000
_FINISH = Done(label="Found the gang")
_Terms: TypeAlias = dict[int, tuple[int, tuple[tuple[int, ...], ...]]]
"""What was paid for each fighter from the old gang, and the sets that it came with."""


class Requirement(NamedTuple):
    met: bool
    text: str
    """What holds, or else what is still to do."""
    rule: str


def can_offshoot(lists: Lists, books: Books, old_gang: int) -> bool:
    """Whether the budget would pay for one of its Champions, and the Ganger that it needs."""
    ganger = lists.houses[books.gangs[old_gang].house].recruits[Role.GANGER].cost
    champions = (each for each in offshoots.eligible(books, old_gang) if each.role is Role.CHAMPION)
    return any(fighter_value(lists, books, each.id) + ganger <= BUDGET for each in champions)


def checklist(lists: Lists, books: Books, visit: Visit) -> list[Requirement]:
    """All must be met before Done."""
    roster = books.roster(visit.gang)
    roles = [each.role for each in roster]
    led = Role.LEADER in roles
    if visit.old_gang is None:
        leader = "Hire a Leader.", cite("composition.leader")
    else:
        leader = "Bring a Champion of the old gang to lead.", cite("next-war.offshoot")
    most = composition.most_champions(books.gangs[visit.gang].reputation)
    short = composition.gangers_short(books, visit.gang)
    gangers = "Gangers at least match the Leader, Champions and Juves together"
    if short > 0:
        gangers = f"Hire {counted(short, 'more Ganger')}, to match the Leader, Champions and Juves"
    unskilled = [each.name for each in _learners(books, visit) if not each.skills]
    skilled = "The Leader and each Champion have a starting skill."
    if unskilled:
        skilled = f"Choose a starting skill for {listed(unskilled)}."
    return [
        Requirement(led, "There is one Leader." if led else leader[0], leader[1]),
        Requirement(
            roles.count(Role.CHAMPION) <= most,
            f"There are no more than {most} Champions.",
            cite("composition.champions"),
        ),
        Requirement(short <= 0, f"{gangers}.", cite("composition.gangers")),
        Requirement(not unskilled, skilled, cite("fighter.starting-advancement")),
    ]


def found(desk: Desk, step: Step) -> Flow[None]:
    """A gang with a `parent` is an offshoot of it."""
    lists, books = desk.lists, desk.books
    visit = begin(books, Task.FOUND, step.gang)
    gang = visit.gang
    visit = visit._replace(old_gang=books.gangs[gang].parent)
    desk.post(gang, "founding.budget", "The founding budget", Credits(gang, BUDGET))
    terms: _Terms = {}
    while True:
        answer = yield counter.ask(desk, visit, "hire and equip the gang.", _options, _check)
        match answer:
            case Done():
                break
            case Hire():
                yield from hiring.hire(desk, visit, answer, "founding.budget")
            case BuyBack():
                _bring(desk, visit, books.fighters[answer.fighter], terms)
            case Dismiss():
                _drop(desk, visit, books.fighters[answer.fighter], terms)
            case Learn():
                skills.start_with(desk, books.fighters[answer.fighter], answer.skill)
            case Hand():
                entrants.hand_over(desk, answer)
            case _:
                yield from counter.serve(desk, visit, answer)
    total, fighters = rating(lists, books, gang), counted(len(books.roster(gang)), "fighter")
    note = f"{fighters} worth {total:,} credits. {books.gangs[gang].credits} stay in the Stash."
    desk.post(gang, "gang.rating", "The gang is founded", Rated(gang, total), note=note)
    if visit.old_gang is not None:
        rerate(desk, visit.old_gang)


def _learners(books: Books, visit: Visit) -> list[Member]:
    """Those that choose a starting skill."""
    new = (each for each in books.roster(visit.gang) if each.id >= visit.first_fighter)
    return [each for each in new if each.role in (Role.LEADER, Role.CHAMPION)]


def _options(lists: Lists, books: Books, visit: Visit) -> Iterator[Option]:
    for fighter in _learners(books, visit):
        if not fighter.skills:
            for skill, label in skills.starting_skills(lists, books, fighter.id).items():
                yield Learn(fighter.id, skill, label=f"{fighter.name} starts with {label}")
    for fighter in books.roster(visit.gang):
        yield Dismiss(fighter.id, label=f"Drop {fighter.name}, for a full refund")
    if all(each.met for each in checklist(lists, books, visit)):
        yield _FINISH


def _check(lists: Lists, books: Books, visit: Visit, answer: Option) -> None:
    match answer:
        case Done():
            if unmet := [each for each in checklist(lists, books, visit) if not each.met]:
                raise no(unmet[0].rule, " ".join(each.text for each in unmet))
        case Dismiss():
            own_fighter(books, visit, answer.fighter)
        case Learn():
            fighter = own_fighter(books, visit, answer.fighter)
            rule = "fighter.starting-advancement"
            if fighter not in _learners(books, visit):
                raise no(rule, "Only a newly hired Leader or Champion has a starting skill.")
            if answer.skill not in skills.starting_skills(lists, books, fighter.id):
                sets = map(str.capitalize, skills.access(lists, books, fighter.id).primary)
                raise no(rule, f"{fighter.name} starts with a skill of {listed(sets, 'or')}.")
        case Hand():
            entrants.handovers(lists, books, answer)
            gang = books.gangs[visit.gang]
            if answer not in (Hand(gang.id, answer.name, e, gang.bot) for e in ("", gang.player)):
                raise no("structure.players", "A founding can change only the gang's own name.")
        case _:
            counter.check(lists, books, visit, answer)


def _bring(desk: Desk, visit: Visit, fighter: Member, terms: _Terms) -> None:
    value = fighter_value(desk.lists, desk.books, fighter.id)
    terms[fighter.id] = value, fighter.sets
    old_name = desk.books.gangs[fighter.gang].name
    changes: list[Change] = [Credits(visit.gang, -value), Transferred(fighter.id, visit.gang)]
    rule, cause = "next-war.offshoot-followers", f"{fighter.name} follows from {old_name}"
    if fighter.role is Role.CHAMPION:
        changes.append(Promoted(fighter.id, Role.LEADER))
        rule, cause = "next-war.offshoot", f"{fighter.name} leaves {old_name} to lead the offshoot"
    desk.post(visit.gang, rule, cause, *changes)


def _drop(desk: Desk, visit: Visit, fighter: Member, terms: _Terms) -> None:
    lists, books, gang = desk.lists, desk.books, visit.gang
    kit = [each for each in dealing.bought(books, visit) if each.holder == fighter.id]
    refund = sum(price(lists, books, visit, each.ware) for each in kit)
    if visit.old_gang is None or fighter.id not in terms:
        cause = f"{fighter.name} is dropped"
        hiring.send_away(desk, fighter, "founding.budget", cause, refund + fighter.worth)
        return
    paid, sets = terms.pop(fighter.id)
    changes: list[Change] = [Credits(gang, refund + paid)]
    changes += (Lost(each.id, gang, fighter.id) for each in kit)
    changes += Carded(fighter.id, sets), Transferred(fighter.id, visit.old_gang)
    if fighter.role is Role.LEADER:
        changes.append(Promoted(fighter.id, Role.CHAMPION))
    cause = f"{fighter.name} stays with {books.gangs[visit.old_gang].name} after all"
    desk.post(gang, "next-war.offshoot", cause, *changes)
