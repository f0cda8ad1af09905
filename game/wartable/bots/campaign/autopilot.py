"""Runs a whole campaign with no person at it."""

from collections.abc import Callable, Iterator

from wartable.bots.campaign import battles
from wartable.bots.campaign.steward import Steward
from wartable.campaign.books import Books, Meeting, Season, Stage, Task
from wartable.campaign.driver import Campaign
from wartable.campaign.fighting.reading import report_of
from wartable.campaign.report import BY_BOTS, Report
from wartable.engine.options import Option

_MOST_ANSWERS = 5_000
"""Between one battle and the next, with sixteen gangs to found."""


def fight(campaign: Campaign, meeting: Meeting) -> Report:
    """The battle, played in memory by the gangs' own bots."""
    books = campaign.books
    game = battles.begin(campaign.lists, books, meeting, campaign.seed)
    for _ in battles.play_on(game, battles.players(books, meeting, game)):
        pass
    return report_of(game, books, meeting, BY_BOTS)


def run(
    campaign: Campaign, wars: int, fought: Callable[[Campaign, Meeting], Report] = fight
) -> Iterator[Option]:
    """Play on to the Downtime after Turf War `wars`, pausing with each answer once it is given.

    Raises RuntimeError if the campaign goes round in circles.
    """
    steward, answers = Steward(campaign.seed), 0
    while not is_over(books := campaign.books, wars):
        waiting = (each for each in books.meetings if each.stage is Stage.FIGHTING)
        answer: Option
        if campaign.decision.kind == Task.HUB and (meeting := next(waiting, None)):
            answer, answers = fought(campaign, meeting), 0
        else:
            answer, answers = steward.choose(campaign), answers + 1
        if answers > _MOST_ANSWERS:
            raise RuntimeError(f"The campaign has stalled at: {campaign.decision.prompt}")
        campaign.choose(answer)
        yield answer


def is_over(books: Books, wars: int) -> bool:
    return books.war >= wars and books.season is Season.DOWNTIME and books.step.task is Task.HUB
