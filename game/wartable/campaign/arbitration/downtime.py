"""Downtime, which comes to all gangs together once the Showdowns are over."""

from wartable.campaign import values
from wartable.campaign.aftermath.roster import clear_recovery
from wartable.campaign.arbitration.rating import rerate
from wartable.campaign.books import Fate, Member, Role, Season, Step
from wartable.campaign.changes import Credits, Dated
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Fated, Held, Lost, Promoted
from wartable.engine.requests import Flow

SEASONED = 5
"""The Advancements that make a Juve a Champion."""


def downtime(desk: Desk, _: Step) -> Flow[None]:
    books = desk.books
    dated = Dated(books.war, books.cycle, books.cycles, Season.DOWNTIME)
    desk.post(None, "downtime.recover", f"Turf War {books.war} is over: Downtime begins", dated)
    fighters = [each for gang in books.gangs for each in books.roster(gang.id)]
    for fighter in fighters:
        yield from clear_recovery(desk, fighter.id, "downtime.recover")
    for fighter in fighters:
        if fighter.captor is not None:
            _send_home(desk, fighter, fighter.captor)
    for fighter in fighters:
        if fighter.role is Role.JUVE and fighter.advancements >= SEASONED:
            cause = f"{fighter.name} is promoted to Champion"
            note = f"A Juve with {fighter.advancements} Advancements, and it takes {SEASONED}."
            promoted = Promoted(fighter.id, Role.CHAMPION)
            desk.post(fighter.gang, "downtime.juves", cause, promoted, note=note)
    for fighter in books.fighters:
        if fighter.fate is Fate.RELEASED:
            _lose_touch(desk, fighter)
    for gang in books.gangs:
        rerate(desk, gang.id)


def _send_home(desk: Desk, captive: Member, captor: int) -> None:
    value = values.fighter_value(desk.lists, desk.books, captive.id)
    paid = values.half_rounded_up(value)
    cause = f"{desk.books.gangs[captor].name} send {captive.name} home"
    note = f"Half of {value} credits, rounded up to a 5, is {paid}."
    changes = Held(captive.id, None), Credits(captor, paid)
    desk.post(captor, "downtime.captives", cause, *changes, note=note)


def _lose_touch(desk: Desk, fighter: Member) -> None:
    """One that was let go can be bought back for one Turf War only."""
    gear = [Lost(each.id, each.gang, fighter.id) for each in desk.books.gear(fighter.id)]
    cause = f"{fighter.name} was not bought back, and is gone for good"
    desk.post(fighter.gang, "next-war.buy-back", cause, *gear, Fated(fighter.id, Fate.RETIRED))
