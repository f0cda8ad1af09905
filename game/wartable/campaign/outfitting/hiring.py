"""Who can be hired or bought back, and taking them on."""

from collections.abc import Iterator
from typing import NamedTuple

from wartable.campaign.books import Books, Fate, Member, Role, Task
from wartable.campaign.changes import Credits
from wartable.campaign.content import Hireling, Lists, Recruit
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Acquired, Fated, Lost, Moved
from wartable.campaign.ledger import Change
from wartable.campaign.options import BuyBack, Hire
from wartable.campaign.outfitting import composition, offshoots
from wartable.campaign.outfitting.recruiting import enlist, line_of, role_of
from wartable.campaign.outfitting.visit import Visit, refuse, too_dear
from wartable.campaign.outfitting.wording import a, fighter_title, no, recruit_title, ware_name
from wartable.campaign.values import fighter_value
from wartable.engine.requests import Flow
from wartable.errors import IllegalChoice
from wartable.underhive.content import Profile


class Candidate(NamedTuple):
    answer: Hire | BuyBack
    name: str
    role: Role
    price: int
    profile: Profile
    text: str
    approximate: bool
    refusal: IllegalChoice | None


def candidates(lists: Lists, books: Books, visit: Visit) -> list[Candidate]:
    """All that this step deals in, whether or not the gang can have them."""
    recruits = lists.houses[books.gangs[visit.gang].house].recruits.values()
    lines: list[Recruit | Hireling] = [*recruits, *lists.hirelings.values()]
    found = [_recruit(lists, books, visit, e) for e in lines if not _elsewhere(visit, role_of(e))]
    return found + [_veteran(lists, books, visit, each) for each in _veterans(books, visit)]


def options(lists: Lists, books: Books, visit: Visit) -> Iterator[Hire | BuyBack]:
    return (each.answer for each in candidates(lists, books, visit) if not each.refusal)


def check(lists: Lists, books: Books, visit: Visit, answer: Hire | BuyBack) -> None:
    for each in candidates(lists, books, visit):
        if each.answer == answer:
            return refuse(each.refusal)
    if isinstance(answer, BuyBack):
        if visit.old_gang is not None:
            raise no("next-war.offshoot-followers", "That fighter cannot come from the old gang.")
        reason = "Only a fighter let go before this Turf War is bought back, at the Trading Post."
        raise no("next-war.buy-back", reason)
    if line := line_of(lists, books, visit.gang, answer.recruit):
        refuse(_elsewhere(visit, role_of(line)))
    raise no(visit.rule, "There is no such fighter on the lists.")


def _elsewhere(visit: Visit, role: Role) -> IllegalChoice | None:
    """Why this step does not deal in that type."""
    if role is Role.HIRED_GUN:
        if visit.task is not Task.HIRED_GUNS:
            return no("hired-guns.hire", "Hired Guns are hired just before a battle.")
    elif visit.task is Task.HIRED_GUNS:
        return no("trade.hire", "Only Hired Guns are hired before a battle.")
    elif role is Role.HANGER_ON and visit.task is not Task.TRADE:
        return no("trade.hangers-on", "Hangers-on are found at the Trading Post, after a battle.")
    return None


def _recruit(lists: Lists, books: Books, visit: Visit, line: Recruit | Hireling) -> Candidate:
    role, name = role_of(line), recruit_title(lists, line.id)
    later = isinstance(line, Hireling)
    label = f"Hire {a(name)}: {line.cost} credits{', approximate' * later}"
    refusal = _no_place(lists, books, visit, role, line.id) or too_dear(books, visit, line.cost)
    if role is Role.LEADER and visit.old_gang is not None:
        refusal = no("next-war.offshoot", "An offshoot is led by a Champion of the old gang.")
    text = line.text if isinstance(line, Hireling) else ""
    answer = Hire(line.id, label=label)
    return Candidate(answer, name, role, line.cost, line.profile, text, later, refusal)


def _no_place(
    lists: Lists, books: Books, visit: Visit, role: Role, line: str
) -> IllegalChoice | None:
    """A founding may hire in any order, so its Gangers are counted only at the end."""
    limit = composition.over_limit if visit.task is Task.FOUND else composition.refusal
    if (refusal := limit(books, visit.gang, role)) or line not in lists.hirelings:
        return refusal
    return composition.too_many(lists, books, visit.gang, lists.hirelings[line])


def _veterans(books: Books, visit: Visit) -> list[Member]:
    if visit.old_gang is not None:
        return offshoots.eligible(books, visit.old_gang)
    if visit.task is not Task.TRADE:
        return []
    return [e for e in books.fighters if e.gang == visit.gang and e.fate is Fate.RELEASED]


def _veteran(lists: Lists, books: Books, visit: Visit, fighter: Member) -> Candidate:
    value, title = fighter_value(lists, books, fighter.id), fighter_title(lists, fighter)
    if visit.old_gang is None:
        deal = f"Buy back {fighter.name} ({title})"
        refusal = _no_place(lists, books, visit, fighter.role, fighter.hired_as)
    else:
        deal = f"Bring {fighter.name} ({title}){' as Leader' * (fighter.role is Role.CHAMPION)}"
        refusal = offshoots.refusal(lists, books, visit, fighter)
    answer = BuyBack(fighter.id, label=f"{deal}: {value} credits")
    refusal = refusal or too_dear(books, visit, value)
    return Candidate(
        answer, fighter.name, fighter.role, value, fighter.profile, title, False, refusal
    )


def hire(desk: Desk, visit: Visit, answer: Hire, rule: str) -> Flow[Member]:
    """It comes with any kit that its line gives it."""
    lists, books, gang = desk.lists, desk.books, visit.gang
    line = line_of(lists, books, gang, answer.recruit)
    assert line is not None
    title, fighter = recruit_title(lists, line.id), len(books.fighters)
    changes: list[Change] = [Credits(gang, -line.cost)]
    for item, group in enumerate(line.kit if isinstance(line, Hireling) else (), len(books.items)):
        choices = {each: ware_name(lists, each) for each in group}
        prompt = f"What does the new {title} carry, at no extra cost?"
        ware = yield from desk.pick(gang, "kit", rule, prompt, choices, recruit=line.id)
        changes += Acquired(item, gang, ware, included=True), Moved(item, gang, fighter)
    return enlist(desk, gang, line.id, rule, f"{{name}} is hired as {a(title)}", *changes)


def send_away(desk: Desk, fighter: Member, rule: str, cause: str, refund: int = 0) -> None:
    """It takes all of its gear with it."""
    gang = fighter.gang
    losses = [Lost(each.id, gang, fighter.id) for each in desk.books.gear(fighter.id)]
    repaid = [Credits(gang, refund)] if refund else []
    desk.post(gang, rule, cause, *repaid, *losses, Fated(fighter.id, Fate.LEFT))
