"""The campaigns as the menu sees them. It reads this at launch, so the rules load on first use."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from wartable.engine.words import counted
from wartable.errors import BadFile
from wartable.storage.campaign import shelf
from wartable.storage.campaign.layout import CAMPAIGNS
from wartable_app.tables.kit import Underway

if TYPE_CHECKING:
    from wartable.storage.campaign.files import CampaignFile
    from wartable_app.app import App
    from wartable_app.campaign.battles import LeftOpen


class Entrance:
    files, game = CAMPAIGNS, "Underhive"
    icon, contents = "flag-variant", "gangs and battles"

    def listed(self) -> list[Underway]:
        return [
            Underway(
                self,
                each.path,
                each.name,
                each.modified,
                each.in_use,
                each.problem,
                each.stage + f"  ·  {counted(each.battles, 'battle')} fought" * bool(each.battles),
                ", ".join(each.gangs),
            )
            for each in shelf.list_campaigns()
        ]

    def browse(self, app: App) -> None:
        from wartable_app.campaign.listing import CampaignList
        from wartable_app.campaign.new_campaign import NewCampaignScreen

        app.push(CampaignList(app) if shelf.list_campaigns() else NewCampaignScreen(app))

    def resume(self, app: App, path: Path) -> None:
        resume(app, path)


def resume(app: App, path: Path) -> None:
    from wartable.storage.campaign.files import CampaignFile
    from wartable_app.campaign.battles import left_open
    from wartable_app.screens.launch import cannot_open

    try:
        file = CampaignFile.open(path)
    except BadFile as fault:
        cannot_open(app, "campaign", fault)
    else:
        enter(app, file, left_open(file))


def enter(app: App, file: CampaignFile, left: LeftOpen | None = None) -> None:
    """The campaign takes the place of every screen, so leaving it leads to a fresh menu."""
    from wartable_app.campaign.hub.screen import HubScreen
    from wartable_app.campaign.sitting import Sitting

    hub = HubScreen(app, Sitting(app, file), left)
    for beneath in app.screens[:-1]:
        app.remove(beneath)
    app.replace(hub)
    if file.notice:
        app.toast(file.notice)
