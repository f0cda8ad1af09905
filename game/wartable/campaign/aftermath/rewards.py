"""Receive Rewards: credits, XP, Reputation and Turf."""

from collections.abc import Sequence

from wartable.campaign import jottings
from wartable.campaign.aftermath import turf
from wartable.campaign.aftermath.common import (
    added,
    advance_gangers,
    award_xp,
    jotted,
    leader_of,
    meeting_of,
)
from wartable.campaign.aftermath.injuries import roll_xp
from wartable.campaign.aftermath.prizes import (
    D3_10,
    TERMS,
    Glory,
    Ground,
    Pay,
    Prize,
    Renown,
    rewards_in_words,
)
from wartable.campaign.books import ON_ROSTER, Books, Fate, Meeting, Member, Step
from wartable.campaign.changes import Credits, Reputation
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Experience
from wartable.campaign.fighting.by_hand import earns_xp
from wartable.campaign.findings import Findings
from wartable.campaign.report import FORFEIT, Crew
from wartable.engine.requests import Flow
from wartable.engine.words import listed

__all__ = ["receive_rewards", "rewards_in_words"]

_STAND_IN = "This Turf reward is a stand-in: the printed one is not known."


def receive_rewards(desk: Desk, step: Step) -> Flow[None]:
    books, meeting = desk.books, meeting_of(desk, step)
    assert meeting.report is not None
    found, rule = Findings(meeting, meeting.report), f"rewards.{meeting.scenario}"
    winner, fought = meeting.report.winner, meeting.report.way != FORFEIT
    prizes: list[Prize] = (
        [*TERMS[meeting.scenario].prizes(found)] if fought or winner is not None else []
    )
    prizes += _reputation_for_the_fight(books, found) if fought else []
    if not fought:
        note = "It counts as conceding, but earns no XP. If both forfeit, nothing is earned."
        desk.post(None, "rewards.forfeit", "The battle was forfeited", note=note)
    if books.apotheosis and not meeting.showdown and winner is not None:
        loser = books.gangs[meeting.rival(winner)]
        cause = f"{loser.name} give up Turf for losing during Apotheosis"
        yield from turf.lose(desk, loser.id, 1, "apotheosis.consolidation", cause)
        prizes += _ignominy(books, meeting, winner)
    for prize in prizes:
        if isinstance(prize, Pay):
            yield from _pay(desk, meeting, prize, rule)
    for gang in meeting.gangs:
        yield from _pay_fixers(desk, meeting, gang)
    if fought:
        yield from _award_experience(desk, found, prizes, rule)
    for gang in meeting.gangs:
        renown = [each for each in prizes if isinstance(each, Renown) and each.gang == gang]
        _adjust_reputation(desk, meeting, renown, rule)
    for prize in prizes:
        if isinstance(prize, Ground):
            yield from _adjust_turf(desk, meeting, prize)
    yield from advance_gangers(desk, meeting.gangs)


def is_cross_zone(books: Books, meeting: Meeting) -> bool:
    first, second = (books.gangs[each].zone for each in meeting.gangs)
    return first != second


def is_first_meeting(books: Books, meeting: Meeting) -> bool:
    """A forfeit was no fight."""
    others = (each for each in books.meetings if each is not meeting)
    reports = (each.report for each in others if set(each.gangs) == set(meeting.gangs))
    return not any(each and each.way != FORFEIT for each in reports)


def _reputation_for_the_fight(books: Books, found: Findings) -> list[Renown]:
    meeting, terms = found.meeting, TERMS[found.meeting.scenario]
    met = meeting.gangs if terms.first_meeting and is_first_meeting(books, meeting) else ()
    ran = [each.gang for each in found.report.crews if each.bottled or each.conceded]
    return [
        *(
            Renown(each, 1, "a first fight with this rival", "rewards.first-meeting")
            for each in met
        ),
        *(Renown(each, -1, "bottling out", "rewards.bottled") for each in ran if terms.bottling),
    ]


def _ignominy(books: Books, meeting: Meeting, winner: int) -> list[Renown]:
    now = tuple(books.gangs[each].reputation for each in meeting.gangs)
    before = dict(zip(meeting.gangs, jotted(meeting, jottings.REPUTATIONS) or now, strict=True))
    loser, rule = meeting.rival(winner), "apotheosis.ignominy"
    if before[winner] >= before[loser]:
        return []
    return [
        Renown(winner, 1, "beating a gang of higher Reputation", rule),
        Renown(loser, -1, "losing to a gang of lower Reputation", rule),
    ]


def _pay(desk: Desk, meeting: Meeting, pay: Pay, rule: str, by: Sequence[int] = ()) -> Flow[None]:
    gang, purse = desk.books.gangs[pay.gang], pay.purse
    if not purse.dice:
        return
    purpose = f"{purse} credits for {pay.why}"
    faces = yield from desk.roll(gang.id, rule, purpose, purse.dice, purse.die)
    amount = sum(faces) * purse.times
    note = f"{purse}: {added(faces)} × {purse.times} = {amount} credits."
    taken: tuple[Credits, ...] = ()
    if pay.looted:
        victim = desk.books.gangs[meeting.rival(gang.id)]
        short = f", who have only {victim.credits}" if victim.credits < amount else ""
        note += f" They come from {victim.name}{short}."
        amount = min(amount, victim.credits)
        taken = (Credits(victim.id, -amount),)
    cause, changes = f"{gang.name} are paid for {pay.why}", (Credits(gang.id, amount), *taken)
    desk.post(gang.id, rule, cause, *changes, note=note, faces=faces, die=purse.die, about=by)


def _pay_fixers(desk: Desk, meeting: Meeting, gang: int) -> Flow[None]:
    for each in desk.books.roster(gang):
        if "skill.fixer" in each.skills and each.available:
            pay = Pay(gang, D3_10, f"the deals of {each.name}, a Fixer")
            yield from _pay(desk, meeting, pay, "skill.fixer", (each.id,))


def _award_experience(
    desk: Desk, found: Findings, prizes: Sequence[Prize], rule: str
) -> Flow[None]:
    books = desk.books
    for crew in found.report.crews:
        _reward_taking_part(desk, crew)
    for glory in (each for each in prizes if isinstance(each, Glory)):
        named = glory.fighter
        fighter = leader_of(books, glory.gang) if named is None else books.fighters[named]
        if fighter is None or not _can_learn(fighter):
            continue
        if glory.xp is None:
            yield from roll_xp(desk, fighter, rule, glory.why)
        else:
            award_xp(desk, fighter, glory.xp, rule, glory.why)


def _can_learn(fighter: Member) -> bool:
    return earns_xp(fighter) and fighter.fate in ON_ROSTER and fighter.fate is not Fate.KILLED


def _reward_taking_part(desk: Desk, crew: Crew) -> None:
    books = desk.books
    if fighters := [*filter(_can_learn, (books.fighters[each.fighter] for each in crew.fighters))]:
        cause = f"The crew of {books.gangs[crew.gang].name} gain 1 XP each for taking part"
        gains = (Experience(each.id, 1) for each in fighters)
        note = f"{listed(each.name for each in fighters)}."
        desk.post(crew.gang, "rewards.taking-part", cause, *gains, note=note)


def _adjust_reputation(desk: Desk, meeting: Meeting, changes: Sequence[Renown], rule: str) -> None:
    """Gains come before losses. Across Zones, the sum of each is halved."""
    gains = [each for each in changes if each.amount > 0]
    losses = [each for each in changes if each.amount < 0]
    for group in filter(None, (gains, losses)):
        if not is_cross_zone(desk.books, meeting):
            for each in group:
                _post_reputation(desk, each._replace(rule=each.rule or rule))
            continue
        whole = sum(each.amount for each in group)
        halved, why = int(whole / 2), listed(each.why for each in group)
        note = f"Against another Zone, {whole:+} is halved to {halved}. "
        _post_reputation(desk, Renown(group[0].gang, halved, why, "structure.cross-zone"), note)


def _post_reputation(desk: Desk, change: Renown, note: str = "") -> None:
    gang = desk.books.gangs[change.gang]
    was, amount = gang.reputation, max(change.amount, 1 - gang.reputation)
    if change.amount:
        sign = "+" if change.amount > 0 else "-"
        floor = "" if amount == change.amount else ", but it never goes below 1"
        note += f"Reputation {was} {sign} {abs(change.amount)} = {was + change.amount}{floor}."
    verb = "gain" if amount > 0 else "lose" if amount else "keep their"
    cause = f"{gang.name} {verb} Reputation{' for' if amount else ', after'} {change.why}"
    changed = (Reputation(gang.id, amount),) if amount else ()
    desk.post(gang.id, change.rule, cause, *changed, note=note.strip())


def _adjust_turf(desk: Desk, meeting: Meeting, prize: Ground) -> Flow[None]:
    gang, amount, why, stolen = prize
    rival, rule = meeting.rival(gang), "rewards.turf"
    name = desk.books.gangs[gang].name
    if amount < 0:
        yield from turf.lose(desk, gang, -amount, rule, f"{name} lose Turf for {why}", _STAND_IN)
    elif is_cross_zone(desk.books, meeting):
        note = "A battle against another Zone wins none."
        desk.post(gang, "structure.cross-zone", f"{name} gain no Turf for {why}", note=note)
    elif stolen:
        cause = f"{name} steal Turf for {why}"
        yield from turf.steal(desk, gang, rival, amount, rule, cause, _STAND_IN)
    else:
        yield from turf.gain(desk, gang, amount, rule, f"{name} gain Turf for {why}", _STAND_IN)
