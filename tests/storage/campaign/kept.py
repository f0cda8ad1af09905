"""Campaigns to keep in files."""

from functools import cache

from benchmarks.invented import invented_report
from wartable.bots.campaign import Steward, autopilot
from wartable.campaign.arbitration.opening import Entrant, begin
from wartable.campaign.books import Stage
from wartable.storage.campaign.files import CampaignFile
from wartable.storage.campaign.lists import load_lists


def fresh(name="Irontree", bot=None):
    entrants = [Entrant("escher", "Orchids", bot=bot), Entrant("goliath", "Girders", bot=bot)]
    return begin(load_lists(own=False), 3, name, entrants)


def answers(campaign):
    return autopilot.run(campaign, 9, invented_report)


def fighting():
    """Two people's gangs, with meeting 0 waiting for its battle."""
    return _fighting().fork()


@cache
def _fighting():
    campaign = fresh()
    while not (campaign.decision.kind == "hub" and _is_fighting(campaign.books)):
        campaign.choose(Steward(0).choose(campaign))
    return campaign


def _is_fighting(books):
    return any(each.stage is Stage.FIGHTING for each in books.meetings)


def stored(campaign):
    """The path of a closed file."""
    with CampaignFile.create(campaign) as file:
        return file.path


def standing(campaign):
    return campaign.ledger, campaign.books, campaign.bookmark[:2], campaign.decision.options
