"""The one thing that the home screen proposes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from wartable.campaign.arbitration.cycles import next_stop
from wartable.campaign.arbitration.standings import billing, this_cycle
from wartable.campaign.books import Books, Meeting, Season, Stage
from wartable.campaign.options import Begin, MoveOn
from wartable.engine.words import counted, listed
from wartable_app.campaign.battles import has_people, state_of
from wartable_app.campaign.hub.forms import NextWarDialog
from wartable_app.campaign.hub.host import Hub
from wartable_app.widgets import Confirm


class Move(NamedTuple):
    title: str
    detail: str
    rule: str
    button: str
    icon: str
    do: Callable[[], object]
    disabled: str = ""


def unplayed(books: Books) -> list[Meeting]:
    return [each for each in this_cycle(books) if each.stage in (Stage.OFFERED, Stage.FIGHTING)]


def between_bots(hub: Hub) -> list[int]:
    """The meetings of bots alone that nobody has set going."""
    books = hub.sitting.books
    idle = (each for each in unplayed(books) if each.id not in hub.bots.wanted)
    return [each.id for each in idle if not has_people(books, each)]


def next_move(hub: Hub) -> Move:
    books = hub.sitting.books
    if move := _for_people(hub):
        return move
    if meetings := between_bots(hub):
        return Move(
            f"{len(meetings)} battles between bots" if meetings[1:] else "A battle between bots",
            "The bots fight in the background, and you get a digest of what happened.",
            "campaign.structure.match-ups",
            "Play them out" if meetings[1:] else "Play it out",
            "robot",
            partial(hub.leave_to_bots, *meetings),
        )
    if hub.bots.wanted:
        return Move(
            "The bots are fighting",
            f"{counted(len(hub.bots.wanted), 'battle')} to go. You can look around meanwhile.",
            "",
            "Move on",
            "timer-sand",
            lambda: None,
            "The bots have yet to finish.",
        )
    title, detail, rule = _at_the_end(books)
    return Move(title, detail, rule, short_next_stop(books), "play", partial(move_on, hub))


def _for_people(hub: Hub) -> Move | None:
    sitting, books = hub.sitting, hub.sitting.books
    theirs = [e for e in unplayed(books) if has_people(books, e) and e.id not in hub.bots.wanted]
    for meeting in theirs:
        if meeting.stage is Stage.FIGHTING:
            scenario = sitting.lists.catalogue.scenarios[meeting.scenario].name
            detail = f"{scenario} is {state_of(sitting, meeting.id)}."
            brief = partial(hub.brief, meeting.id)
            return Move(billing(books, meeting), detail, "", "To the battle", "sword-cross", brief)
    for meeting in theirs:
        if not sitting.refusal(Begin(meeting.id)):
            last = "" if meeting.showdown else " Then the scenario is rolled for."
            return Move(
                billing(books, meeting),
                f"First come Advancements and Hired Guns.{last}",
                "campaign.pre-battle.order",
                "Begin",
                "play",
                partial(hub.choose, Begin(meeting.id)),
            )
    return None


def _at_the_end(books: Books) -> tuple[str, str, str]:
    crowned = [each.name for each in books.gangs if each.active and each.overlord]
    if books.season is Season.DOWNTIME:
        title = f"Turf War {books.war} is over" + f": {listed(crowned)} rule" * bool(crowned)
        detail = "Enrol any newcomers. Each player then chooses a gang for the next Turf War."
        return title, detail, "campaign.next-war.new-gang"
    if books.season is Season.SHOWDOWN:
        detail = "In Downtime the injured recover, captives go home and seasoned Juves rise."
        title = f"{listed(crowned)} are crowned Overlords" if crowned else "The Showdown is over"
        return title, detail, "campaign.downtime.recover"
    title = f"Cycle {books.cycle} has been fought"
    if books.apotheosis:
        detail = "The best two gangs of each Zone now meet to decide its Overlord."
        return title, detail, "campaign.showdown.top-dogs"
    return title, "Move on, or add a challenge first.", "campaign.structure.cycles"


def short_next_stop(books: Books) -> str:
    if books.season is Season.DOWNTIME:
        return "Next Turf War"
    if books.season is Season.SHOWDOWN:
        return "On to Downtime"
    return "To the Showdown" if books.apotheosis else f"On to Cycle {books.cycle + 1}"


def move_on(hub: Hub) -> None:
    sitting, books = hub.sitting, hub.sitting.books
    go = partial(hub.choose, MoveOn())
    if books.season is Season.DOWNTIME:
        sitting.app.push(NextWarDialog(sitting))
    elif unplayed(books) and not sitting.refusal(MoveOn()):
        words = f"{next_stop(books)}? A gang that has not fought earns nothing from this Cycle."
        sitting.app.push(Confirm(sitting.app, "End the Cycle?", words, go, yes="End the Cycle"))
    else:
        go()
