"""The player's campaigns: open one, delete one, or start another."""

from wartable_app.campaign.entrance import Entrance
from wartable_app.campaign.new_campaign import NewCampaignScreen
from wartable_app.screens.shelf import ShelfScreen


class CampaignList(ShelfScreen):
    kind = Entrance()

    def start(self) -> None:
        self.app.push(NewCampaignScreen(self.app))
