"""Who may be in a gang. It is checked only at founding, and when a fighter is added."""

from collections import Counter

from wartable.campaign.books import Books, Role
from wartable.campaign.content import Hireling, Lists
from wartable.campaign.outfitting.wording import no, role_title
from wartable.engine.words import counted
from wartable.errors import IllegalChoice

GANGERS = (Role.GANGER, Role.SPECIALIST)
_OUTNUMBERED = (Role.LEADER, Role.CHAMPION, Role.JUVE)


def most_champions(reputation: int) -> int:
    return 2 + reputation // 10


def most_hangers_on(reputation: int) -> int:
    return min(5, 1 + reputation // 5)


def refusal(books: Books, gang: int, role: Role) -> IllegalChoice | None:
    """Why one more of this type cannot join. A gang with no Leader may always take one."""
    if full := over_limit(books, gang, role):
        return full
    if role in (Role.CHAMPION, Role.JUVE) and (short := gangers_short(books, gang) + 1) > 0:
        reason = (
            "Gangers must at least match the Leader, Champions and Juves together: hire "
            f"{counted(short, 'more Ganger')} before another {role_title(role)}."
        )
        return no("composition.gangers", reason)
    return None


def over_limit(books: Books, gang: int, role: Role) -> IllegalChoice | None:
    """As `refusal`, but with no regard for the number of Gangers."""
    held = sum(each.role == role for each in books.roster(gang))
    reputation = books.gangs[gang].reputation
    if role == Role.LEADER and held:
        return no("composition.leader", "A gang has only one Leader.")
    if role == Role.CHAMPION and held >= (most := most_champions(reputation)):
        reason = f"With Reputation {reputation}, a gang has no more than {most} Champions."
        return no("composition.champions", reason)
    if role == Role.HANGER_ON and held >= (most := most_hangers_on(reputation)):
        room = counted(most, "Hanger-on", "Hangers-on")
        return no("trade.hangers-on", f"With Reputation {reputation}, a gang keeps only {room}.")
    return None


def gangers_short(books: Books, gang: int) -> int:
    """How many more Gangers it needs. Negative where it has some to spare."""
    roles = Counter(each.role for each in books.roster(gang))
    return sum(roles[each] for each in _OUTNUMBERED) - sum(roles[each] for each in GANGERS)


def too_many(lists: Lists, books: Books, gang: int, hireling: Hireling) -> IllegalChoice | None:
    """Why the gang cannot have another of this trade."""
    kept = (lists.hirelings.get(each.hired_as) for each in books.roster(gang))
    family = hireling.family or hireling.id
    if sum((each.family or each.id) == family for each in kept if each) < hireling.limit:
        return None
    name = hireling.family.replace("-", " ").title() or hireling.name
    rule = "hired-guns.hire" if hireling.hired_gun else "trade.hangers-on"
    return no(rule, f"The limit is {hireling.limit} of this kind ({name}) to a gang.")
