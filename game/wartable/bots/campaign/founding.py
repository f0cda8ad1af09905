"""Founds a gang, or finishes one that a player has begun."""

from wartable.bots.campaign.equipping import handouts, purchases, unarmed
from wartable.bots.campaign.seat import Seat, Wishes
from wartable.campaign.books import Role
from wartable.campaign.options import BuyBack, Dismiss, Hire, Learn, Sell
from wartable.campaign.outfitting import composition

_KIT = {Role.LEADER: 70, Role.CHAMPION: 55, Role.JUVE: 10}
_GANGER_KIT = 20
"""Credits set aside for a fighter that has no weapon yet."""
_BARGAIN = 0.85
"""The least prowess for each credit that a follower must bring."""


def found(seat: Seat) -> Wishes:
    """First what makes the gang legal, then bodies, gear and skills."""
    if not seat.count(Role.LEADER):
        yield from _leader(seat)
    short = composition.gangers_short(seat.books, seat.gang.id)
    bare = unarmed(seat, seat.roster)
    spare = seat.gang.credits - sum(_KIT.get(each.role, _GANGER_KIT) for each in bare)
    ganger = seat.cost(Role.GANGER) + _GANGER_KIT
    yield from _followers(seat, spare - ganger * max(0, short), ganger)
    if short > 0:
        yield Hire(Role.GANGER.value)
        yield from _refunds(seat)
    wanted = {
        Role.CHAMPION: 1 + (seat.whim("champions") < 0.75),
        Role.JUVE: int(2.8 * seat.whim("juves")),
    }
    for role, most in wanted.items():
        if seat.count(role) < most and spare >= seat.cost(role) + _KIT[role] + ganger * (not short):
            yield Hire(role.value)
    if spare >= ganger + 130 * seat.whim("finery"):
        yield Hire(Role.GANGER.value)
    yield from handouts(seat, seat.roster)
    yield from purchases(seat, bare, seat.gang.credits - _GANGER_KIT * (len(bare) - 1), 0.3)
    yield from purchases(seat, bare, seat.gang.credits // max(1, len(bare)), 0.1)
    yield from purchases(seat, seat.roster, seat.gang.credits, 0.35)
    if seat.gang.credits >= ganger:
        yield Hire(Role.GANGER.value)
    yield from purchases(seat, seat.roster, seat.gang.credits, 0.15)
    lessons = [each for each in seat.decision.options if isinstance(each, Learn)]
    yield from sorted(lessons, key=lambda each: -_gain(seat, each))


def _leader(seat: Seat) -> Wishes:
    """An offshoot's is the best Champion that leaves enough for a gang, or else the cheapest."""
    yield Hire(Role.LEADER.value)
    champions = [each for each in _veterans(seat) if _role(seat, each) is Role.CHAMPION]
    champions.sort(
        key=lambda each: (max(400, seat.value(each.fighter)), -seat.prowess(each.fighter))
    )
    yield from champions
    yield from _refunds(seat)


def _followers(seat: Seat, spare: int, ganger: int) -> Wishes:
    """Those from the old gang that are worth their price, while there is money for Champions."""
    if seat.count(Role.CHAMPION) == 0:
        spare -= seat.cost(Role.CHAMPION) + _KIT[Role.CHAMPION] + ganger
    for each in sorted(_veterans(seat), key=lambda each: -seat.prowess(each.fighter)):
        fighter, value = seat.books.fighters[each.fighter], seat.value(each.fighter)
        proven = fighter.advancements or fighter.xp or not fighter.injuries
        good = proven and seat.prowess(fighter.id) >= _BARGAIN * value
        if good and value + ganger * (fighter.role is Role.JUVE) <= spare:
            yield each


def _veterans(seat: Seat) -> list[BuyBack]:
    return [each for each in seat.decision.options if isinstance(each, BuyBack)]


def _role(seat: Seat, answer: BuyBack) -> Role:
    return seat.books.fighters[answer.fighter].role


def _refunds(seat: Seat) -> Wishes:
    """For a gang that has spent what it needs to be legal: the latest gear, then a fighter."""
    yield from (each for each in reversed(seat.decision.options) if isinstance(each, Sell))
    order = Role.JUVE, Role.CHAMPION
    for role in (*order, *(() if seat.count(Role.LEADER) else composition.GANGERS), Role.LEADER):
        yield from (Dismiss(each.id) for each in reversed(seat.roster) if each.role is role)


def _gain(seat: Seat, lesson: Learn) -> float:
    build = seat.build(lesson.fighter)
    gain = seat.taste.prowess(build.with_perk(lesson.skill)) - seat.taste.prowess(build)
    return gain * (0.6 + 0.8 * seat.whim(lesson.fighter, lesson.skill))
