"""Where random input begins in a campaign or an event."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random

from benchmarks.apart import EXAMPLES
from benchmarks.event import played
from benchmarks.invented import invented_report
from wartable.bots.campaign import autopilot
from wartable.campaign.arbitration.opening import Entrant, begin
from wartable.campaign.books import Meeting, Season, Stage, Task
from wartable.campaign.driver import Campaign
from wartable.event import running
from wartable.storage.campaign.files import CampaignFile
from wartable.storage.campaign.lists import load_lists
from wartable.storage.event.files import EventFile
from wartable_app import event
from wartable_app.app import App
from wartable_app.campaign import battles, entrance
from wartable_app.campaign.hub import forms
from wartable_app.campaign.hub.screen import HubScreen
from wartable_app.campaign.steps import HandEntryScreen, RansomScreen
from wartable_app.event.swap_sheet import SwapSheet
from wartable_app.widgets import Screen


def _campaign(
    moment: Callable[[Campaign], object],
    then: Callable[[HubScreen], object],
    app: App,
    random: Random,
) -> Screen | None:
    """At one of the first such moments. `then` opens a screen there, or makes one."""
    lists = load_lists(own=False)
    bots = (None, None, random.choice((None, "easy")))
    entrants = [Entrant(random.choice([*lists.houses]), bot=bot) for bot in bots]
    campaign = begin(lists, random.getrandbits(32), "Trial", entrants, cycles=2)
    moments = (each for each in autopilot.run(campaign, 9, invented_report) if moment(campaign))
    next(islice(moments, random.randrange(3), None), None)
    entrance.enter(app, CampaignFile.create(campaign))
    hub = app.screens[0]
    if isinstance(made := then(hub), Screen):
        app.push(made)
    return app.top


def _in_sequence(app: App, random: Random) -> Screen | None:
    def moment(campaign: Campaign) -> bool:
        founded = campaign.books.meetings or random.random() < 0.05
        return bool(founded) and not _at_hub(campaign) and random.random() < 0.05

    return _campaign(moment, id, app, random)


def _at_hub(campaign: Campaign) -> bool:
    return campaign.decision.kind == Task.HUB


def _battle(campaign: Campaign) -> Meeting | None:
    waiting = (each for each in campaign.books.meetings if each.stage is Stage.FIGHTING)
    return next(waiting, None) if _at_hub(campaign) else None


def _in_season(season: Season, campaign: Campaign) -> bool:
    return _at_hub(campaign) and campaign.books.season is season


def _captor(campaign: Campaign) -> list[int]:
    books = campaign.books
    return [each.id for each in books.gangs if _at_hub(campaign) and books.captives(each.id)]


def _event(app: App, random: Random) -> None:
    file = EventFile.open(EXAMPLES / "doubles-event")
    if random.random() < 0.3:
        done = played(file.event, random, 0.1)
        file.change("the results", done if running.why_not_pair(done) else running.pair_next(done))
    event.enter(app, file)


def _swapping(app: App, random: Random) -> Screen:
    event.enter(app, EventFile.open(EXAMPLES / "doubles-event"))
    app.push(SwapSheet(app.top.desk))
    return app.top


_CYCLES, _DOWNTIME = partial(_in_season, Season.CYCLES), partial(_in_season, Season.DOWNTIME)
_IN_CAMPAIGN = {
    "hub": (_at_hub, id),
    "downtime": (_DOWNTIME, id),
    "briefing": (_battle, lambda hub: hub.brief(_battle(hub.sitting.campaign).id)),
    "battle": (
        _battle,
        lambda hub: battles.play_on_screen(hub.sitting, _battle(hub.sitting.campaign)),
    ),
    "by-hand": (
        _battle,
        lambda hub: HandEntryScreen(hub.app, hub.sitting, _battle(hub.sitting.campaign)),
    ),
    "ransom": (
        _captor,
        lambda hub: RansomScreen(
            hub.app, hub.sitting, min(_captor(hub.sitting.campaign), default=0)
        ),
    ),
    "challenge": (_CYCLES, lambda hub: forms.ChallengeDialog(hub.sitting)),
    "handing": (_at_hub, lambda hub: forms.HandDialog(hub.sitting, 0)),
    "enrolling": (_DOWNTIME, lambda hub: forms.EnrolDialog(hub.sitting)),
    "next-war": (_DOWNTIME, lambda hub: forms.NextWarDialog(hub.sitting)),
}
CLUB_STARTS = {
    **{f"campaign-{name}": partial(_campaign, *terms) for name, terms in _IN_CAMPAIGN.items()},
    "campaign-sequence": _in_sequence,
    "event": _event,
    "event-swap": _swapping,
}
