"""Critical Injuries: the Medical Escort, and death for want of one."""

from wartable.campaign import jottings
from wartable.campaign.aftermath.common import added, jot_also
from wartable.campaign.aftermath.injuries import inflict, laid_up, leave_if_marked
from wartable.campaign.books import Books, Fate, Meeting, Member
from wartable.campaign.changes import Credits
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Fated
from wartable.engine.requests import Flow
from wartable.underhive.lasting import injury_for

_ESCORT, _RESULT = "action.medical-escort", "action.doc-result"


def is_rogue_doc(fighter: Member) -> bool:
    return fighter.hired_as == "rogue-doc"


def patients(books: Books, gang: int) -> list[Member]:
    return [each for each in books.roster(gang) if each.fate is Fate.CRITICAL]


def discount(books: Books, gang: int) -> int:
    return 10 * len(books.holdings(gang, "friendly-doc"))


def fee_in_words(books: Books, escort: Member) -> str:
    if is_rogue_doc(escort):
        return "a Rogue Doc's own work, free"
    off = discount(books, escort.gang)
    return f"a fee of 2D6×10 credits{f', less {off}' if off else ''}"


def escort(desk: Desk, meeting: Meeting, fighter: Member, patient: Member) -> Flow[None]:
    jot_also(desk, meeting, jottings.escorted(fighter.gang), patient.id)
    if rogue := is_rogue_doc(fighter):
        cause, about = f"{fighter.name} operates on {patient.name}", (fighter.id, patient.id)
        desk.post(fighter.gang, "hireling.rogue-doc", cause, note="There is no fee.", about=about)
    if rogue or (yield from _pay_the_doc(desk, fighter, patient)):
        yield from _treat(desk, meeting, patient, rogue)


def _pay_the_doc(desk: Desk, fighter: Member, patient: Member) -> Flow[bool]:
    gang, name = desk.books.gangs[fighter.gang], patient.name
    faces = yield from desk.roll(gang.id, _ESCORT, "The Doc's fee: 2D6×10 credits", 2)
    off = discount(desk.books, gang.id)
    fee = max(0, 10 * sum(faces) - off)
    note = f"{added(faces)} × 10{f' - {off} for a Friendly Doc' if off else ''} = {fee} credits."
    cause = f"{fighter.name} takes {name} to the Doc, who asks {fee} credits"
    desk.post(gang.id, _ESCORT, cause, note=note, faces=faces, about=(fighter.id, patient.id))
    if not fee:
        return True
    if fee > gang.credits:
        cause, note = (
            f"{name} dies for want of the fee",
            f"The Stash has only {gang.credits} credits.",
        )
        desk.post(gang.id, _ESCORT, cause, Fated(patient.id, Fate.KILLED), note=note)
        return False
    prompt = f"The Doc asks {fee} of your {gang.credits} credits to treat {name}, and fails on a 1."
    choices = {"pay": f"Pay {fee} credits", "refuse": f"Refuse, and let {name} die"}
    answer = yield from desk.pick(
        gang.id, "doc", _ESCORT, prompt, choices, fighter=patient.id, fee=fee
    )
    if answer == "refuse":
        cause = f"{gang.name} will not pay, and {name} dies"
        desk.post(gang.id, _ESCORT, cause, Fated(patient.id, Fate.KILLED))
        return False
    cause = f"{gang.name} pay the Doc to treat {name}"
    desk.post(gang.id, _ESCORT, cause, Credits(gang.id, -fee), about=(patient.id,))
    return True


def _treat(desk: Desk, meeting: Meeting, patient: Member, rogue: bool) -> Flow[None]:
    gang, name, saved = patient.gang, patient.name, Fated(patient.id, Fate.SERVING)
    faces = yield from desk.roll(gang, _RESULT, f"Treating {name}, who dies on a 1")
    if faces[0] == 1:
        cause, dead = f"{name} dies of complications", Fated(patient.id, Fate.KILLED)
        desk.post(gang, _RESULT, cause, dead, note="Rolled 1.", faces=faces)
    elif faces[0] == 6 and not rogue:
        cause, note = (
            f"{name} will make a full recovery",
            "Rolled 6: recovery, and no lasting harm.",
        )
        resting = laid_up(desk, meeting, patient)
        desk.post(gang, _RESULT, cause, saved, *resting, note=note, faces=faces)
    else:
        note = f"Rolled {faces[0]}{', which is no better with a Rogue Doc' * (faces[0] == 6)}."
        desk.post(gang, _RESULT, f"{name} is stabilised", saved, note=note, faces=faces)
        faces = yield from desk.roll(gang, _RESULT, f"The Lasting Injury of {name}: 50 + D6")
        injury = injury_for(roll := 50 + faces[0])
        yield from inflict(desk, meeting, patient, injury, f"50 + {faces[0]} = {roll}.", faces)
        leave_if_marked(desk, patient, [injury])


def lose_the_untreated(desk: Desk, gang: int, why: str) -> None:
    for each in patients(desk.books, gang):
        cause = f"{each.name} dies of an untreated Critical Injury"
        desk.post(gang, "injury.critical", cause, Fated(each.id, Fate.KILLED), note=why)
