"""The player's campaigns: open one, delete one, or start another."""

from pathlib import Path

from wartable.engine.words import counted
from wartable.storage.campaign.layout import CAMPAIGNS
from wartable.storage.campaign.shelf import list_campaigns
from wartable_app.campaign import entrance
from wartable_app.campaign.new_campaign import NewCampaignScreen
from wartable_app.screens.shelf import ShelfScreen, Shelved


class CampaignList(ShelfScreen):
    kind, game, icon, contents = CAMPAIGNS, "Underhive", "flag-variant", "gangs and battles"

    def find(self) -> list[Shelved]:
        return [
            Shelved(
                each.path,
                each.name,
                each.modified,
                each.in_use,
                each.problem,
                f"{each.stage}  ·  {counted(each.battles, 'battle')} fought",
                ", ".join(each.gangs),
            )
            for each in list_campaigns()
        ]

    def start(self) -> None:
        self.app.push(NewCampaignScreen(self.app))

    def resume(self, path: Path) -> None:
        entrance.resume(self.app, path)
