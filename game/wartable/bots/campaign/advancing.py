"""Spends Experience, and chooses skills, by what each would add to that fighter."""

from statistics import fmean

from wartable.bots.campaign.seat import Seat, Wishes
from wartable.campaign.books import Member, Role
from wartable.campaign.options import Advance
from wartable.campaign.outfitting import advancement_table as table
from wartable.campaign.outfitting import characteristics, skills
from wartable.underhive.options import Pick

_PATIENCE, _JUVES_PATIENCE = 6, 3
"""How much more Experience a fighter will wait for, to get something better. None waits for the
dearest row, which is a gamble."""
_LATER_SURCHARGES = 4
"""What an Advancement adds to the price of the next two, which makes the cheap ones poor buys."""
_LEAST_FOR_XP = 0.7
_SKILL, _SKILLS_TO_HALVE_IT = 3.2, 3
"""Skills have no cap, and no injury takes one away. But each is wanted less than the last."""
_PROMOTION, _JUVES_STEP = 25.0, 4.0
"""A Champion's action after each battle; and one of the five steps that make a Juve one."""


def advance(seat: Seat) -> Wishes:
    for fighter in filter(table.can_afford_any, seat.roster):
        juve = fighter.role is Role.JUVE
        patience, later = (_JUVES_PATIENCE, 0) if juve else (_PATIENCE, _LATER_SURCHARGES)
        rated = {
            choice.answer: _gain(seat, fighter, choice.answer) / (prospect.xp + later)
            for prospect in table.prospects(seat.lists, seat.books, fighter.id)
            if prospect.xp <= fighter.xp + patience * (prospect.row != table.RANDOM_ANY)
            for choice in prospect.choices
        }
        best = max(rated, key=rated.__getitem__)
        if rated[best] >= _LEAST_FOR_XP or fighter.xp >= 12 + table.surcharge(fighter):
            yield best


def _gain(seat: Seat, fighter: Member, answer: Advance) -> float:
    gain = _lesson(seat, fighter, answer.choice)
    if gain:
        if answer.choice not in characteristics.TITLES:
            gain *= _SKILL / (1 + len(fighter.skills) / _SKILLS_TO_HALVE_IT)
        gain += _PROMOTION * (answer.row == table.PROMOTE)
        gain += _JUVES_STEP * (fighter.role is Role.JUVE)
    return gain * (0.75 + 0.5 * seat.whim(fighter.id, answer.choice))


def _lesson(seat: Seat, fighter: Member, what: str) -> float:
    """What a characteristic, a skill, or a random skill of a set would add. 0 if it is closed."""
    build, prowess = seat.build(fighter.id), seat.taste.prowess
    if what in characteristics.TITLES:
        if (change := characteristics.improved(fighter, what)) is None:
            return 0.0
        better = {what: getattr(build.profile, what) + change.amount}
        return prowess(build._replace(profile=build.profile._replace(**better))) - prowess(build)
    if what in seat.lists.skills:
        unknown = skills.unknown(seat.lists, fighter, what)
        return fmean([_lesson(seat, fighter, each) for each in unknown] or [0.0])
    return prowess(build.with_perk(what)) - prowess(build)


def pick_lesson(seat: Seat) -> Wishes:
    """Among characteristics, skills or skill sets."""
    fighter = seat.books.fighters[seat.decision.about["fighter"]]
    picks = [each for each in seat.decision.options if isinstance(each, Pick)]
    yield max(picks, key=lambda each: _lesson(seat, fighter, each.what))
