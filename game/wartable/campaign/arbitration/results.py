"""Taking in a battle's report, and publishing the result."""

from dataclasses import replace

from wartable.campaign import sequences
from wartable.campaign.arbitration import showdown
from wartable.campaign.arbitration.cycles import meeting_of
from wartable.campaign.arbitration.standings import figures
from wartable.campaign.books import Books, Meeting, Stage, Step
from wartable.campaign.changes import Reported, Staged
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.fighting.checking import check_report
from wartable.campaign.outfitting.wording import no
from wartable.campaign.report import BY_BOTS, BY_HAND, FORFEIT, ON_SCREEN, Crew, Report
from wartable.engine.requests import Flow

_RULE = "post-battle.report"
_WAYS = {
    ON_SCREEN: "Played on screen.",
    BY_BOTS: "Played out by bots.",
    BY_HAND: "Entered by hand.",
    FORFEIT: "By forfeit.",
}
_NOT_AWAITED = {
    Stage.OFFERED: "That battle has not begun: play its pre-battle sequence first.",
    Stage.CALLED_OFF: "That battle was called off.",
}


def forfeit(meeting: Meeting, *absent: int) -> Report:
    winner = meeting.rival(absent[0]) if len(absent) == 1 else None
    return Report(meeting.id, tuple(map(Crew, meeting.gangs)), winner, way=FORFEIT)


def forfeits(books: Books, meeting: Meeting) -> list[Report]:
    """The ways to end a battle that will not be played out."""
    if meeting.stage is not Stage.FIGHTING:
        return []
    one, other = (books.gangs[each] for each in meeting.gangs)
    return [
        replace(forfeit(meeting, loser.id), label=f"{loser.name} forfeit to {winner.name}")
        for loser, winner in ((one, other), (other, one))
    ]


def check_result(lists: Lists, books: Books, report: Report) -> None:
    """A meeting takes one report, and only while it waits for one. Raises IllegalChoice."""
    meeting = meeting_of(books, report.meeting, _RULE)
    if meeting.stage is not Stage.FIGHTING:
        raise no(_RULE, _NOT_AWAITED.get(meeting.stage, "That battle's result is already in."))
    check_report(lists, books, report)
    if report.way == FORFEIT and report.winner is None:
        raise no("pre-battle.forfeit", "Say which gang wins by the forfeit.")


def accept(desk: Desk, report: Report) -> Flow[None]:
    meeting = desk.books.meetings[report.meeting]
    cause = _outcome(desk.books, meeting, report)
    desk.post(None, "post-battle.order", cause, Reported(report), note=_WAYS[report.way])
    if meeting.showdown:
        yield from showdown.crown(desk, meeting, report.winner)
    desk.plan(*sequences.post_battle(meeting))


def report_results(desk: Desk, step: Step) -> None:
    """The last step of a battle, and of preparing for a Showdown, which has no report yet."""
    assert step.meeting is not None
    books = desk.books
    meeting = books.meetings[step.meeting]
    gangs = [books.gangs[each] for each in meeting.gangs]
    note = " ".join(f"{each.name}: {figures(each)}." for each in gangs)
    if meeting.report is None:
        desk.post(None, "showdown.prepare", "The Top Dogs are ready for the Showdown", note=note)
        return
    for overlord in (each for each in gangs if each.overlord and meeting.showdown):
        note += f" {overlord.name} are Overlords of {overlord.zone}."
    cause = f"The result is recorded: {_outcome(books, meeting, meeting.report)}"
    desk.post(None, _RULE, cause, Staged(meeting.id, Stage.DONE), note=note)


def _outcome(books: Books, meeting: Meeting, report: Report) -> str:
    first = meeting.gangs[0] if report.winner is None else report.winner
    verb = "draw with" if report.winner is None else "beat"
    return f"{books.gangs[first].name} {verb} {books.gangs[meeting.rival(first)].name}"
