"""The calendar: Cycles, their meetings, and moving on."""

from wartable.campaign.arbitration.entrants import gang_of
from wartable.campaign.arbitration.match_ups import match_ups, rescues_owed
from wartable.campaign.arbitration.standings import billing, this_cycle, under_way
from wartable.campaign.books import Books, Meeting, Season, Stage, Step, Task
from wartable.campaign.changes import Dated, Matched, Staged
from wartable.campaign.desk import Desk
from wartable.campaign.options import Challenge, MoveOn
from wartable.campaign.outfitting.wording import no
from wartable.engine.words import counted

MOST_CYCLES = 12
MOST_WAITING = 3
"""Unplayed meetings of the same two gangs."""

_RULE = "structure.cycles"


def open_cycle(desk: Desk, _: Step) -> None:
    books = desk.books
    notes = []
    if books.cycle == 1:
        notes.append("Nobody collects income in a Turf War's first Cycle.")
    if books.apotheosis:
        notes.append("It is the Apotheosis: Desperation, Consolidation and Ignominy apply.")
    desk.post(None, _RULE, f"Cycle {books.cycle} of {books.cycles} begins", note=" ".join(notes))
    owed = rescues_owed(books)
    for pair in match_ups(books):
        first, second = (books.gangs[each].name for each in pair)
        note = "There is a captive to rescue." * (pair in owed)
        cause = f"{first} are matched with {second}"
        desk.post(None, "structure.match-ups", cause, Matched(*pair), note=note)


def check_length(cycles: object) -> None:
    if type(cycles) is not int or not 1 <= cycles <= MOST_CYCLES:
        raise no(_RULE, f"A Turf War lasts 1 to {MOST_CYCLES} Cycles.")


def meeting_of(books: Books, meeting: int, rule: str) -> Meeting:
    """The meeting that an answer names. Raises IllegalChoice."""
    if not 0 <= meeting < len(books.meetings):
        raise no(rule, f"There is no battle number {meeting}.")
    return books.meetings[meeting]


def check_offered(meeting: Meeting, rule: str) -> None:
    if meeting.stage is not Stage.OFFERED:
        words = {Stage.DONE: "has been fought", Stage.CALLED_OFF: "was called off"}
        raise no(rule, f"That battle {words.get(meeting.stage, 'has already begun')}.")


def check_begin(books: Books, meeting: int) -> None:
    rule = "pre-battle.order"
    chosen = meeting_of(books, meeting, rule)
    check_offered(chosen, rule)
    for gang in chosen.gangs:
        if busy := under_way(books, gang):
            name, rival = books.gangs[gang].name, books.gangs[busy.rival(gang)].name
            raise no(rule, f"{name} must first finish their battle with {rival}.")


def check_challenge(books: Books, answer: Challenge) -> None:
    rule = "structure.match-ups"
    if books.season is not Season.CYCLES:
        raise no(rule, "Challenges are made only during a Cycle.")
    for gang in (answer.first, answer.second):
        if not gang_of(books, gang, rule).active:
            raise no(rule, f"{books.gangs[gang].name} are not in this Turf War.")
    if answer.first == answer.second:
        raise no(rule, "A gang cannot challenge itself.")
    waiting = (each for each in this_cycle(books) if each.stage is Stage.OFFERED)
    if sum({*each.gangs} == {answer.first, answer.second} for each in waiting) >= MOST_WAITING:
        raise no(rule, f"These two gangs have {MOST_WAITING} battles waiting: fight one first.")


def challenge(desk: Desk, answer: Challenge) -> None:
    first, second = (desk.books.gangs[each] for each in (answer.first, answer.second))
    note = "Across Zones no Turf is won, and Reputation moves less." * (first.zone != second.zone)
    cause = f"{first.name} challenge {second.name}"
    desk.post(first.id, "structure.match-ups", cause, Matched(first.id, second.id), note=note)


def check_call_off(books: Books, meeting: int) -> None:
    chosen = meeting_of(books, meeting, "structure.match-ups")
    check_offered(chosen, "structure.match-ups")
    if chosen.showdown:
        raise no("showdown.overlord", "A Showdown cannot be called off, but a gang may forfeit it.")


def call_off(desk: Desk, meeting: Meeting, note: str = "") -> None:
    cause = f"{billing(desk.books, meeting)} is called off"
    desk.post(None, "structure.match-ups", cause, Staged(meeting.id, Stage.CALLED_OFF), note=note)


def check_move_on(books: Books, answer: MoveOn) -> None:
    if answer.cycles and books.season is not Season.DOWNTIME:
        raise no(_RULE, "The number of Cycles is set only before a Turf War starts.")
    check_length(answer.cycles or books.cycles)
    for meeting in books.meetings:
        if meeting.stage is Stage.FIGHTING:
            reason = f"{billing(books, meeting)} is under way: finish it, or enter its result."
            raise no(_RULE, reason)
        if meeting.showdown and meeting.stage is Stage.OFFERED:
            reason = f"The Showdown, {billing(books, meeting)}, has yet to be fought."
            raise no("showdown.overlord", reason)


def next_stop(books: Books) -> str:
    """What moving on does, in words."""
    if books.season is Season.DOWNTIME:
        return f"Start Turf War {books.war + 1}, of {counted(books.cycles, 'Cycle')}"
    if books.season is Season.SHOWDOWN:
        return "Go on to Downtime"
    where = "the Showdown" if books.apotheosis else f"Cycle {books.cycle + 1}"
    left = sum(each.stage is Stage.OFFERED for each in this_cycle(books))
    return f"Go on to {where}" + f", calling off {counted(left, 'battle')}" * bool(left)


def move_on(desk: Desk, answer: MoveOn) -> None:
    books = desk.books
    if books.season is Season.DOWNTIME:
        _close_downtime(desk, answer.cycles or books.cycles)
    elif books.season is Season.SHOWDOWN:
        desk.plan(Step(Task.DOWNTIME))
    else:
        for meeting in books.meetings:
            if meeting.stage is Stage.OFFERED:
                call_off(desk, meeting, "Its Cycle is over.")
        if books.apotheosis:
            desk.plan(Step(Task.TOP_DOGS))
        else:
            desk.record(Dated(books.war, books.cycle + 1, books.cycles, Season.CYCLES))
            desk.plan(Step(Task.OPEN_CYCLE))


def _close_downtime(desk: Desk, cycles: int) -> None:
    """Each player registers but the newcomers, and those who sat the last war out go last."""
    books = desk.books
    cause = f"Turf War {books.war + 1} will last {counted(cycles, 'Cycle')}"
    desk.post(None, _RULE, cause, Dated(books.war, books.cycle, cycles, Season.DOWNTIME))
    present = {each.player: each for each in books.gangs if each.active}
    absent = {each.player: each for each in books.gangs if each.player not in present}
    veterans = [each for each in (*present.values(), *absent.values()) if each.zone]
    desk.plan(*(Step(Task.REGISTER, each.id) for each in veterans), Step(Task.OPEN_WAR))
