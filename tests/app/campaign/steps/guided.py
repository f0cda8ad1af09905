"""Opens a club's campaign on the guided screens.

with guided(club) as ui:
    ui.click("work-turf 0")
"""

from tests.app.driver import Driver, screen_of
from wartable.storage.campaign.files import CampaignFile
from wartable_app.campaign.sitting import Sitting
from wartable_app.campaign.steps import SequenceScreen


class Guide(Driver):
    def __init__(self, campaign, size=(1280, 680)):
        super().__init__(screen_of(), size)
        self.sitting = Sitting(self.app, CampaignFile.create(campaign))

    def __exit__(self, *_):
        self.sitting.file.close()
        super().__exit__()

    @property
    def books(self):
        return self.sitting.books

    @property
    def kind(self):
        return self.sitting.campaign.decision.kind

    def open(self, screen, *arguments):
        self.app.push(screen(self.app, self.sitting, *arguments))
        self.step()
        return self

    def pause(self):
        """Until the screen has stopped guarding against a double press."""
        self.step(0.5)
        return self

    def enter(self):
        self.pause().press("Enter")

    def pick(self, dropdown, words):
        self.click(dropdown)
        self.click(words)

    def segment(self, control, words):
        self.click(next(each for each in self.find(control).walk() if each.wording == words))


def guided(club, size=(1280, 680)):
    return Guide(club.campaign, size).open(SequenceScreen)
