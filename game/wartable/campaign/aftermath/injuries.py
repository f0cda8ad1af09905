"""Lasting Injuries, wherever they come from: the battle, an escape, a chem-pit or the Doc."""

from collections.abc import Sequence

from wartable.campaign.aftermath.common import HURT, award_xp, jot_also, xp_sum
from wartable.campaign.aftermath.striking import strike_off
from wartable.campaign.books import ON_ROSTER, Fate, Meeting, Member, Recovery, Role
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Experience, Fated, Rested, Scarred
from wartable.campaign.fighting.by_hand import earns_xp
from wartable.campaign.ledger import Change
from wartable.campaign.outfitting.characteristics import TITLES, described, worsened
from wartable.engine.requests import Flow
from wartable.underhive.dice import D3
from wartable.underhive.lasting import LESSON_LEARNED, MEMORABLE_DEATH, Injury, injury_for


def suffer(
    desk: Desk,
    meeting: Meeting,
    fighter: Member,
    roller: int,
    *,
    owed: int = 1,
    made: Sequence[int] = (),
    by: int | None = None,
) -> Flow[None]:
    """Apply the D66 rolls already `made`, and have `roller` make the rest of those `owed`."""
    rolls = list(made)
    for _ in range(owed - len(made)):
        purpose = f"Lasting Injury for {fighter.name} (D66)"
        tens, units = yield from desk.roll(roller, "injury.roll", purpose, 2)
        rolls.append(10 * tens + units)
    for at, roll in enumerate(rolls):
        told = f"D66: {roll}{', rolled in the battle' if at < len(made) else ''}."
        yield from inflict(desk, meeting, fighter, injury_for(roll), told, divmod(roll, 10))
    if by is not None and MEMORABLE_DEATH in map(injury_for, rolls):
        why = f"the memorable death of {fighter.name}"
        award_xp(desk, desk.books.fighters[by], 1, MEMORABLE_DEATH.rule, why)
    leave_if_marked(desk, fighter, [injury_for(each) for each in rolls])


def inflict(
    desk: Desk, meeting: Meeting, fighter: Member, injury: Injury, told: str, faces: Sequence[int]
) -> Flow[None]:
    """One result. `told` is how it was rolled. Nothing more can happen to the dead."""
    gang, cause = fighter.gang, f"{fighter.name}: {injury.name}"
    if fighter.fate is Fate.KILLED:
        note = f"{told} It makes no difference to the dead."
        desk.post(gang, injury.rule, cause, note=note, faces=faces, about=(fighter.id,))
        return
    changes: list[Change] = []
    notes = [told, injury.text]
    for name in injury.penalties:
        if worse := worsened(fighter, name):
            changes.append(worse)
            notes.append(f"{described(fighter, worse)}.")
        else:
            notes.append(f"{TITLES[name]} can get no worse.")
    if changes:
        changes.append(Scarred(fighter.id, injury.name))
    if injury.recovery:
        changes += laid_up(desk, meeting, fighter)
    if injury.dead or injury.critical:
        changes.append(Fated(fighter.id, Fate.KILLED if injury.dead else Fate.CRITICAL))
    note = " ".join(notes)
    desk.post(gang, injury.rule, cause, *changes, note=note, faces=faces, about=(fighter.id,))
    if injury is LESSON_LEARNED:
        yield from roll_xp(desk, fighter, injury.rule, "a lesson learned")


def laid_up(desk: Desk, meeting: Meeting, fighter: Member) -> list[Change]:
    """What puts it in recovery, from which this sequence will not clear it."""
    jot_also(desk, meeting, HURT, fighter.id)
    return [Rested(fighter.id, Recovery.RESTING)] if fighter.recovery is Recovery.NONE else []


def leave_if_marked(desk: Desk, fighter: Member, injuries: Sequence[Injury]) -> None:
    """A Hanger-on does not stay after an injury that alters its card."""
    alive = fighter.fate in ON_ROSTER and fighter.fate is not Fate.KILLED
    if fighter.role is Role.HANGER_ON and alive and any(each.penalties for each in injuries):
        cause = f"{fighter.name} has been maimed, and leaves the gang"
        strike_off(desk, fighter.id, Fate.LEFT, "hireling.maimed", cause, salvage=False)


def roll_xp(desk: Desk, fighter: Member, rule: str, why: str) -> Flow[None]:
    """D3 of it."""
    if earns_xp(fighter):
        faces = yield from desk.roll(fighter.gang, rule, f"D3 XP for {fighter.name}", die=D3)
        cause, note = f"{fighter.name} gains {faces[0]} XP: {why}", xp_sum(fighter, faces[0])
        gained = Experience(fighter.id, faces[0])
        desk.post(fighter.gang, rule, cause, gained, note=note, faces=faces, die=D3)
