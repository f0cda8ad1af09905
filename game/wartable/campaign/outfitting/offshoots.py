"""Who may follow a Champion out of the old gang."""

from wartable.campaign.books import Books, Member, Role
from wartable.campaign.content import Lists
from wartable.campaign.outfitting.carrying import special_weapons
from wartable.campaign.outfitting.composition import GANGERS
from wartable.campaign.outfitting.visit import Visit
from wartable.campaign.outfitting.wording import no
from wartable.engine.words import counted
from wartable.errors import IllegalChoice

_MOST_JUVES = 2


def eligible(books: Books, old_gang: int) -> list[Member]:
    roles = (Role.CHAMPION, Role.JUVE, *GANGERS)
    return [each for each in books.roster(old_gang) if each.role in roles and each.captor is None]


def refusal(lists: Lists, books: Books, visit: Visit, fighter: Member) -> IllegalChoice | None:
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
        armed = any(e.holder == fighter.id for e in special_weapons(lists, books, visit.old_gang))
        if armed and any(
            e.id >= visit.first_item for e in special_weapons(lists, books, visit.gang)
        ):
            reason = f"{fighter.name} has a Special weapon: return the one bought for a Ganger."
            return no("composition.ganger-special-weapon", reason)
    return None
