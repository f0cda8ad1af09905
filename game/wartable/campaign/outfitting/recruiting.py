"""New fighters, and their names."""

import unicodedata
from itertools import count

from wartable.campaign.books import Books, Member, Role
from wartable.campaign.content import Hireling, Lists, Recruit
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Joined, Learned, Named
from wartable.campaign.ledger import Change
from wartable.campaign.outfitting.wording import no
from wartable.errors import IllegalChoice
from wartable.underhive.lists.roster import LONGEST_NAME


def line_of(lists: Lists, books: Books, gang: int, recruit_id: str) -> Recruit | Hireling | None:
    recruits = lists.houses[books.gangs[gang].house].recruits
    return recruits.get(recruit_id) or lists.hirelings.get(recruit_id)


def role_of(line: Recruit | Hireling) -> Role:
    if isinstance(line, Recruit):
        return Role(line.id)
    return Role.HIRED_GUN if line.hired_gun else Role.HANGER_ON


def enlist(
    desk: Desk, gang: int, recruit_id: str, rule: str, cause: str, *changes: Change, note: str = ""
) -> Member:
    """Add a fighter, asking no price and no questions. "{name}" in `cause` becomes its name."""
    lists, books = desk.lists, desk.books
    line = line_of(lists, books, gang, recruit_id)
    assert line is not None
    id_, name = len(books.fighters), next_name(lists, books, gang)
    joined = Joined(id_, gang, name, line.id, role_of(line), line.profile, line.cost, line.armour)
    skills = [Learned(id_, each) for each in line.skills] if isinstance(line, Hireling) else []
    desk.post(gang, rule, cause.replace("{name}", name), joined, *skills, *changes, note=note)
    return books.fighters[id_]


def next_name(lists: Lists, books: Books, gang: int) -> str:
    """One that the gang has never used, and if possible that no other gang has."""
    names = lists.catalogue.houses[books.gangs[gang].house].names or ("Fighter",)
    start = sum(map(ord, books.gangs[gang].name)) % len(names)
    names = names[start:] + names[:start]
    anywhere = {each.name.casefold() for each in books.fighters}
    at_home = {each.name.casefold() for each in books.fighters if each.gang == gang}
    for taken in (anywhere, at_home):
        if free := [each for each in names if each.casefold() not in taken]:
            return free[0]
    numbered = (f"{each[: LONGEST_NAME - 4]} {number}" for number in count(2) for each in names)
    return next(each for each in numbered if each.casefold() not in at_home)


def name_refusal(books: Books, fighter: Member, typed: str) -> IllegalChoice | None:
    name = _tidied(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        return no("fighter.name", f"A name has 1 to {LONGEST_NAME} characters.")
    if not name.isprintable():
        return no("fighter.name", "A name cannot have control or invisible characters.")
    others = (each for each in books.roster(fighter.gang) if each.id != fighter.id)
    if any(each.name.casefold() == name.casefold() for each in others):
        return no("fighter.name", f"The gang already has a fighter called {name}.")
    return None


def rename(desk: Desk, fighter: Member, typed: str) -> None:
    if (name := _tidied(typed)) != fighter.name:
        cause = f"{fighter.name} is now called {name}"
        desk.post(fighter.gang, "fighter.name", cause, Named(fighter.id, name))


def _tidied(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed.replace("\ufeff", "")).split())
