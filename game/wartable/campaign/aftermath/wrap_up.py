"""Wrap Up: the battle's deeds, its casualties and its captives go into the books."""

from wartable.campaign import jottings
from wartable.campaign.aftermath import capture, hirelings
from wartable.campaign.aftermath.common import (
    FALLEN,
    HURT,
    advance_gangers,
    award_xp,
    jot,
    jot_also,
    meeting_of,
)
from wartable.campaign.aftermath.injuries import suffer
from wartable.campaign.books import Meeting, Member, Role, Step
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Lost
from wartable.campaign.findings import Findings
from wartable.campaign.outfitting.wording import ware_name
from wartable.campaign.report import INJURED, OUT, Crew, Outcome
from wartable.engine.requests import Flow

_PULLS_THROUGH = 3


def wrap_up(desk: Desk, step: Step) -> Flow[None]:
    meeting = meeting_of(desk, step)
    assert meeting.report is not None
    found, crews = Findings(meeting, meeting.report), meeting.report.crews
    jot(desk, meeting, HURT, ())
    jot(desk, meeting, jottings.HOLDING_THE_FIELD, filter(found.holds_the_field, meeting.gangs))
    for crew in crews:
        for outcome in crew.fighters:
            for xp, why, rule in outcome.deeds:
                award_xp(desk, desk.books.fighters[outcome.fighter], xp, rule, why)
    for crew in crews:
        for outcome in crew.fighters:
            yield from _count_the_cost(desk, meeting, outcome)
    capture.free_the_rescued(desk, found)
    for gang in filter(found.is_alone, meeting.gangs):
        yield from capture.take_a_captive(desk, meeting, gang)
    for crew in crews:
        _use_up(desk, crew)
        hirelings.pay_off(desk, crew.gang)
    yield from advance_gangers(desk, meeting.gangs)


def _count_the_cost(desk: Desk, meeting: Meeting, outcome: Outcome) -> Flow[None]:
    fighter = desk.books.fighters[outcome.fighter]
    if outcome.end == INJURED and (yield from _succumbs(desk, fighter)):
        outcome = Outcome(fighter.id, OUT)
    if outcome.end != OUT:
        return
    jot_also(desk, meeting, FALLEN, fighter.id)
    if fighter.role is not Role.HIRED_GUN:
        roller, owed = meeting.rival(fighter.gang), max(1, outcome.skulls)
        yield from suffer(
            desk, meeting, fighter, roller, owed=owed, made=outcome.rolls, by=outcome.by
        )


def _succumbs(desk: Desk, fighter: Member) -> Flow[bool]:
    gang, rule = fighter.gang, "injury.succumb"
    faces = yield from desk.roll(gang, rule, f"{fighter.name} pulls through on a 3+")
    succumbs = faces[0] < _PULLS_THROUGH
    fate = "succumbs, and counts as Out of Action" if succumbs else "pulls through"
    note = f"Seriously Injured at the end: rolled {faces[0]}, and it takes {_PULLS_THROUGH}."
    desk.post(gang, rule, f"{fighter.name} {fate}", note=note, faces=faces, about=(fighter.id,))
    return succumbs


def _use_up(desk: Desk, crew: Crew) -> None:
    books, gang = desk.books, crew.gang
    for outcome in crew.fighters:
        fighter = books.fighters[outcome.fighter]
        for item in books.gear(fighter.id):
            if item.id in outcome.spent:
                rule = item.ware if item.ware == "wargear.filter-plugs" else "wargear.limited-ammo"
                cause = f"{fighter.name} has used up: {ware_name(desk.lists, item.ware)}"
                desk.post(gang, rule, cause, Lost(item.id, gang, fighter.id))
    caches = [each for each in books.stash(gang) if each.ware == "ammo-cache"]
    for item in caches[: max(0, crew.caches)]:
        cause = f"{books.gangs[gang].name} leave an ammo cache on the battlefield"
        desk.post(gang, "wargear.ammo-cache", cause, Lost(item.id, gang))
