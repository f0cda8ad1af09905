"""The campaigns as the menu sees them. It reads this at launch, so the rules load on first use."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from wartable.errors import BadFile
from wartable.storage.campaign import shelf
from wartable_app.tables.kit import Underway

if TYPE_CHECKING:
    from wartable.storage.campaign.files import CampaignFile
    from wartable_app.app import App
    from wartable_app.campaign.battles import LeftOpen


class Entrance:
    def latest(self) -> Underway | None:
        """A damaged one is offered too, so that Continue says what is wrong with it."""
        for each in shelf.list_campaigns():
            if not each.in_use:
                standing = f"It cannot be opened: {each.problem}" if each.problem else each.stage
                return Underway(each.path, each.modified, each.name, standing)
        return None

    def recognises(self, path: Path) -> bool:
        return shelf.is_campaign(path)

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
