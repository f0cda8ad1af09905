"""Hired Guns moving on, and a Bounty Hunter's pay."""

from wartable.campaign import values
from wartable.campaign.aftermath.common import FALLEN, jot, jotted
from wartable.campaign.aftermath.striking import strike_off
from wartable.campaign.books import Fate, Meeting, Member, Role
from wartable.campaign.changes import Credits
from wartable.campaign.desk import Desk
from wartable.engine.requests import Flow

_BOUNTY, _STAYS = "hireling.bounty", "hireling.stays-on"
_WANTED_ON, _STAYS_ON = 3, 4


def _heads(gang: int) -> str:
    """A jotting: each of the gang's fighters that died of this battle, followed by its value."""
    return f"heads/{gang}"


def _paid(gang: int) -> str:
    """A jotting: the captive for which the gang's Bounty Hunter was paid."""
    return f"bounty/{gang}"


def _hunters(desk: Desk, gang: int) -> list[Member]:
    known = desk.lists.hirelings
    guns = (each for each in desk.books.roster(gang) if each.role is Role.HIRED_GUN)
    return [
        each
        for each in guns
        if each.hired_as in known and known[each.hired_as].family == "bounty-hunter"
    ]


def pay_off(desk: Desk, gang: int) -> None:
    """A Bounty Hunter waits to see who dies."""
    waiting = [each.id for each in _hunters(desk, gang)]
    for each in desk.books.roster(gang):
        if each.role is Role.HIRED_GUN and each.id not in waiting:
            cause = f"{each.name} was hired for one battle, and moves on"
            strike_off(desk, each.id, Fate.LEFT, "hireling.moves-on", cause, salvage=False)


def claim_bounty(desk: Desk, meeting: Meeting, gang: int, captive: Member) -> Flow[None]:
    for hunter in _hunters(desk, gang)[:1]:
        about = hunter.id, captive.id
        faces = yield from desk.roll(gang, _BOUNTY, f"A bounty on {captive.name}, on a 3+")
        wanted = faces[0] >= _WANTED_ON
        cause = f"There is {'a' if wanted else 'no'} bounty on {captive.name}"
        note = f"Rolled {faces[0]}, and it takes {_WANTED_ON}."
        desk.post(gang, _BOUNTY, cause, note=note, faces=faces, about=about)
        if wanted:
            faces = yield from desk.roll(gang, _BOUNTY, "The bounty: D6×10 credits")
            pay, note = Credits(gang, 10 * faces[0]), f"{faces[0]} × 10 = {10 * faces[0]} credits."
            cause = f"{hunter.name} claims the bounty on {captive.name}"
            desk.post(gang, _BOUNTY, cause, pay, note=note, faces=faces, about=about)
            jot(desk, meeting, _paid(gang), (captive.id,))


def count_heads(desk: Desk, meeting: Meeting, gang: int) -> None:
    """Once the Doc has been seen, and while the gang's dead still have their gear."""
    if _hunters(desk, meeting.rival(gang)):
        fallen = [each for each in desk.books.roster(gang) if each.id in jotted(meeting, FALLEN)]
        dead = [each.id for each in fallen if each.fate is Fate.KILLED]
        pairs = ((each, values.fighter_value(desk.lists, desk.books, each)) for each in dead)
        jot(desk, meeting, _heads(gang), (number for pair in pairs for number in pair))


def settle_with_bounty_hunters(desk: Desk, meeting: Meeting, gang: int) -> Flow[None]:
    hunters = _hunters(desk, gang)
    if meeting.report is None or not hunters:
        return
    heads = jotted(meeting, _heads(meeting.rival(gang)))
    for dead, value in zip(heads[::2], heads[1::2], strict=True):
        pay = values.half_rounded_up(value)
        cause = (
            f"{hunters[0].name} claims the price on the head of {desk.books.fighters[dead].name}"
        )
        note = f"Half of {value}, rounded up to a 5, is {pay} credits."
        desk.post(gang, _BOUNTY, cause, Credits(gang, pay), note=note, about=(hunters[0].id,))
    for hunter in hunters:
        yield from _stay_or_go(desk, hunter, bool(heads) + bool(jotted(meeting, _paid(gang))))


def _stay_or_go(desk: Desk, hunter: Member, bounties: int) -> Flow[None]:
    """`bounties` is how many of the two kinds were paid."""
    gang, stays = hunter.gang, not bounties
    faces: tuple[int, ...] = ()
    note = "No bounty was paid." if stays else "Both kinds of bounty were paid."
    if bounties == 1:
        faces = yield from desk.roll(gang, _STAYS, f"{hunter.name} stays on for a 4+")
        stays = faces[0] >= _STAYS_ON
        note = f"One kind of bounty was paid: rolled {faces[0]}, and it takes {_STAYS_ON} to stay."
    cause = "stays for the next battle, free of charge" if stays else "has had enough of the work"
    desk.post(gang, _STAYS, f"{hunter.name} {cause}", note=note, faces=faces, about=(hunter.id,))
    if not stays:
        strike_off(desk, hunter.id, Fate.LEFT, _STAYS, f"{hunter.name} moves on", salvage=False)
