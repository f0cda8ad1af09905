"""Who may follow a Champion out of the old gang."""

from wartable.campaign.books import Books, Member, Role
from wartable.campaign.outfitting.composition import GANGERS
from wartable.campaign.outfitting.visit import Visit
from wartable.campaign.outfitting.wording import no
from wartable.engine.words import counted
from wartable.errors import IllegalChoice

_MOST_JUVES = 2


def eligible(books: Books, old_gang: int) -> list[Member]:
    roles = (Role.CHAMPION, Role.JUVE, *GANGERS)
    return [each for each in books.roster(old_gang) if each.role in roles and each.captor is None]


def refusal(books: Books, visit: Visit, fighter: Member) -> IllegalChoice | None:
    assert visit.old_gang is not None
    come = [each.role for each in books.roster(visit.gang) if each.id < visit.first_fighter]
    if fighter.role is Role.CHAMPION and Role.LEADER in come:
        return no("next-war.offshoot", "Only the Champion who leads it comes to an offshoot.")
    if fighter.role is Role.JUVE and come.count(Role.JUVE) >= _MOST_JUVES:
        return no("next-war.offshoot-followers", f"No more than {_MOST_JUVES} Juves may follow.")
    if fighter.role in GANGERS:
        followers = sum(each in GANGERS for each in come)
        every = followers + sum(each.role in GANGERS for each in books.roster(visit.old_gang))
        if followers >= every // 2:
            reason = f"Of the old gang's {counted(every, 'Ganger')}, {every // 2} may follow."
            return no("next-war.offshoot-followers", reason)
    return None
