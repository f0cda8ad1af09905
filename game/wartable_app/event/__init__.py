"""Doubles events. The menu reads this at launch, so the rules and screens load on first use."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from wartable.errors import BadFile
from wartable.storage.event import shelf
from wartable_app.tables.kit import Underway

if TYPE_CHECKING:
    from wartable.storage.event.files import EventFile
    from wartable_app.app import App

ICON = "tournament"


def open_events(app: App) -> None:
    """Push the list of the player's events."""
    from wartable_app.event.listing import EventList

    app.push(EventList(app))


def enter(app: App, file: EventFile) -> None:
    """The event takes the place of every screen, so leaving it leads to a fresh menu."""
    from wartable_app.event.desk import Desk
    from wartable_app.event.screen import EventScreen

    screen = EventScreen(app, Desk(app, file), file.table_left_open())
    for beneath in app.screens[:-1]:
        app.remove(beneath)
    app.replace(screen)
    if file.notice:
        app.toast(file.notice)


class Entrance:
    """The events as the menu sees them."""

    files, game = shelf.EVENTS, "40,000 Doubles"
    icon, contents = ICON, "teams, results and games"

    def listed(self) -> list[Underway]:
        return [
            Underway(self, e.path, e.name, e.modified, e.in_use, e.problem, e.summary)
            for e in shelf.list_events()
        ]

    def browse(self, app: App) -> None:
        open_events(app)

    def resume(self, app: App, path: Path) -> None:
        from wartable.storage.event.files import EventFile
        from wartable_app.screens.launch import cannot_open

        try:
            file = EventFile.open(path)
        except BadFile as fault:
            cannot_open(app, "event", fault)
        else:
            enter(app, file)


ENTRANCE = Entrance()
