"""New fighters, and their names."""

from wartable.campaign.arbitration import names
from wartable.campaign.books import Books, Member, Role
from wartable.campaign.content import Hireling, Lists, Recruit
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Joined, Learned, Named
from wartable.campaign.ledger import Change
from wartable.campaign.outfitting.wording import no

_RULE = "fighter.name"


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
    known = lists.catalogue.houses[books.gangs[gang].house].names or ("Fighter",)
    start = sum(map(ord, books.gangs[gang].name))
    anywhere = {each.name.casefold() for each in books.fighters}
    fresh = [each for each in known if each.casefold() not in anywhere]
    at_home = [each.name for each in books.fighters if each.gang == gang]
    return names.unused(fresh or known, at_home, start)


def checked_name(books: Books, fighter: Member, typed: str) -> str:
    """Raises IllegalChoice."""
    if not (name := names.tidy(typed, "A fighter's name", _RULE)):
        raise no(_RULE, "A fighter needs a name.")
    others = (each.name for each in books.roster(fighter.gang) if each.id != fighter.id)
    if names.is_taken(name, others):
        raise no(_RULE, f"The gang already has a fighter called {name}.")
    return name


def rename(desk: Desk, fighter: Member, typed: str) -> None:
    if (name := checked_name(desk.books, fighter, typed)) != fighter.name:
        cause = f"{fighter.name} is now called {name}"
        desk.post(fighter.gang, _RULE, cause, Named(fighter.id, name))
