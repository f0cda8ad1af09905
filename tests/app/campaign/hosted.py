"""A club's campaign on disk, opened from the main menu.

with continued(small_club()) as ui:
    ui.press("2")
"""

from concurrent.futures import Future
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

from tests.app.driver import Driver
from tests.campaign.club import Club
from wartable.bots.campaign import Steward
from wartable.campaign.changes import Handed
from wartable.campaign.driver import Campaign
from wartable.storage.campaign.files import CampaignFile
from wartable_app.art import bakery
from wartable_app.campaign.hub.screen import HubScreen
from wartable_app.campaign.steps import SequenceScreen
from wartable_app.screens.menu import MenuScreen


def small_club(*bots, **terms):
    """A gang for each of `bots` (None is a person), each with a Leader and a Ganger."""
    bots = bots or (None, None)
    club = Club(*["escher", "goliath", "escher", "goliath"][: len(bots)], **terms)
    for gang, bot in enumerate(bots):
        club.set(Handed(gang, f"Gang {gang}", f"Player {gang}", bot))
        club.hire(gang, "leader", "shotgun")
        club.hire(gang, "ganger", "lasgun")
    return club


def shelved(club):
    with CampaignFile.create(Campaign(club.lists, 1, club.ledger)) as file:
        return file.path


class Host(Driver):
    @property
    def hub(self):
        return next(each for each in self.app.screens if isinstance(each, HubScreen))

    @property
    def books(self):
        return self.hub.sitting.books

    @property
    def ledger(self):
        return self.hub.sitting.campaign.ledger

    def click(self, target):
        """After long enough not to be the second half of a double click."""
        self.app.time += 1
        super().click(target)

    def press(self, *keys):
        for key in keys:
            self.app.time += 1
            super().press(key)

    def pick(self, dropdown, words):
        self.click(dropdown)
        self.click(words)

    def fill(self, box, words):
        self.click(box)
        self.press("Ctrl+A")
        self.type(words)

    def skip_the_sequence(self):
        """Its screens have tests of their own."""
        screen, sitting = self.screen, self.hub.sitting
        assert isinstance(screen, SequenceScreen)
        while not sitting.at_hub:
            sitting.choose(Steward(0).choose(sitting.campaign))
        screen.close()
        self.step()


@contextmanager
def at_the_menu():
    """Nothing is baked: the art has tests of its own."""
    idle = SimpleNamespace(submit=lambda *_: Future())
    with mock.patch.object(bakery, "_oven", lambda: idle), Host(MenuScreen, (1280, 680)) as ui:
        ui.app.change_settings(animation_speed="instant")
        ui.app.uses_processes = False
        yield ui


@contextmanager
def continued(club):
    shelved(club)
    with at_the_menu() as ui:
        ui.press("Enter")
        yield ui
