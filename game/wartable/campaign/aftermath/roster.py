"""Update Roster, but for the Trading Post: recovery, the dead, retiring and the new Rating."""

from collections.abc import Sequence

from wartable.campaign import jottings, values
from wartable.campaign.aftermath import hirelings
from wartable.campaign.aftermath.common import HURT, gang_of, jotted, meeting_of
from wartable.campaign.aftermath.striking import replace_leader, strike_off
from wartable.campaign.books import Books, Fate, Meeting, Member, Recovery, Role, Step
from wartable.campaign.changes import Rated
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Rested
from wartable.campaign.options import Dismiss
from wartable.campaign.report import FORFEIT
from wartable.engine.options import Done, Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.errors import IllegalChoice

__all__ = [
    *("clear_recovery", "delete_and_retire", "rate", "recover", "replace_leader"),
    *("retirement_refusal", "strike_off", "update_rating"),
]

_SPORES_CLEAR = 4


def recover(desk: Desk, step: Step) -> Flow[None]:
    meeting = meeting_of(desk, step)
    rested, hurt = jotted(meeting, jottings.RESTING), jotted(meeting, HURT)
    for each in desk.books.roster(gang_of(step)):
        if each.id in rested and each.id not in hurt and each.fate is Fate.SERVING:
            yield from clear_recovery(desk, each.id, "roster.recover")


def clear_recovery(desk: Desk, fighter: int, rule: str) -> Flow[None]:
    """Spore sickness needs a roll. Does nothing for a fighter who is not in recovery."""
    member, well = desk.books.fighters[fighter], Rested(fighter, Recovery.NONE)
    gang, name = member.gang, member.name
    if member.recovery is Recovery.RESTING:
        desk.post(gang, rule, f"{name} has recovered", well)
    elif member.recovery is Recovery.SPORES:
        rule = "territory.spore-cave"
        faces = yield from desk.roll(gang, rule, f"{name} shakes off spore sickness on a 4+")
        note = f"Rolled {faces[0]}, and it takes {_SPORES_CLEAR}."
        if faces[0] >= _SPORES_CLEAR:
            desk.post(
                gang, rule, f"{name} is over the spore sickness", well, note=note, faces=faces
            )
        else:
            cause = f"{name} still has spore sickness"
            desk.post(gang, rule, cause, note=note, faces=faces, about=(fighter,))


def delete_and_retire(desk: Desk, step: Step) -> Flow[None]:
    meeting, gang = meeting_of(desk, step), gang_of(step)
    for each in desk.books.roster(gang):
        if each.fate is Fate.KILLED:
            _bury(desk, meeting, each)
    yield from replace_leader(desk, gang)
    yield from hirelings.settle_with_bounty_hunters(desk, meeting, gang)
    while (fighter := (yield from _pick_retiree(desk, gang))) is not None:
        cause = f"{desk.books.fighters[fighter].name} retires"
        strike_off(desk, fighter, Fate.RETIRED, "roster.retire", cause, salvage=True)
        yield from replace_leader(desk, gang)


def _bury(desk: Desk, meeting: Meeting, fighter: Member) -> None:
    salvage = True
    if fighter.id in jotted(meeting, jottings.escorted(fighter.gang)):
        note = "Having been taken to the Doc, it leaves its gear, but for armour, to the Stash."
    elif meeting.report is None or meeting.report.way == FORFEIT:
        note = "There was no battlefield to give up: its gear, but for armour, goes to the Stash."
    elif fighter.gang in jotted(meeting, jottings.HOLDING_THE_FIELD):
        note = "The gang had somebody on the field: its gear, but for armour, goes to the Stash."
    else:
        salvage, note = False, "The gang had nobody left on the field, so its gear is lost."
    cause = f"{fighter.name} is dead, and is struck off the roster"
    note = note if desk.books.gear(fighter.id) else ""
    strike_off(desk, fighter.id, Fate.DEAD, "roster.dead", cause, salvage=salvage, note=note)


def retirement_refusal(books: Books, gang: int, fighter: int) -> IllegalChoice | None:
    member = next((each for each in books.roster(gang) if each.id == fighter), None)
    if member is None:
        reason = "That fighter is not on this gang's roster."
    elif member.captor is not None:
        reason = f"{member.name} is held by {books.gangs[member.captor].name}, and cannot retire."
    elif member.role is Role.HIRED_GUN:
        reason = f"{member.name} is a Hired Gun, and will leave when the job is done."
    else:
        return None
    return IllegalChoice("campaign.roster.retire", reason)


def _pick_retiree(desk: Desk, gang: int) -> Flow[int | None]:
    books, done = desk.books, Done(label="Done retiring")

    def label(fighter: Member) -> str:
        items = sum(not each.included for each in books.gear(fighter.id))
        value = values.fighter_value(desk.lists, books, fighter.id)
        return f"Retire {fighter.name} (worth {value}; {counted(items, 'item')} to the Stash)"

    def offer() -> Sequence[Option]:
        free = (each for each in books.roster(gang) if not retirement_refusal(books, gang, each.id))
        return [done, *(Dismiss(each.id, label=label(each)) for each in free)]

    def check(answer: Option) -> None:
        if isinstance(answer, Dismiss) and (no := retirement_refusal(books, gang, answer.fighter)):
            raise no

    prompt = "Retire any fighters that you no longer want. Their gear goes to the Stash."
    answer = yield desk.ask(
        gang, "retire", "roster.retire", prompt, offer, check=check, decline=done
    )
    return answer.fighter if isinstance(answer, Dismiss) else None


def update_rating(desk: Desk, step: Step) -> None:
    rate(desk, gang_of(step))


def rate(desk: Desk, gang: int) -> None:
    record, rating = desk.books.gangs[gang], values.rating(desk.lists, desk.books, gang)
    fighters = sum(each.role is not Role.HIRED_GUN for each in desk.books.roster(gang))
    note = f"The value of {counted(fighters, 'fighter')}. It was {record.rating:,}."
    cause = f"{record.name} have a Gang Rating of {rating:,}"
    desk.post(gang, "roster.update-rating", cause, Rated(gang, rating), note=note)
