"""The player's events: open one, delete one, or start another."""

import secrets
from pathlib import Path

from wartable.event.record import Event
from wartable.storage.event.files import EventFile
from wartable.storage.event.shelf import EVENTS, list_events
from wartable_app.event import ENTRANCE, ICON, enter, parts
from wartable_app.event.settings_sheet import SettingsSheet
from wartable_app.match.keeper import cause_of
from wartable_app.screens.shelf import ShelfScreen, Shelved


class EventList(ShelfScreen):
    kind, game, icon, contents = EVENTS, "40,000 Doubles", ICON, "teams, results and games"
    glows = parts.GLOWS

    def find(self) -> list[Shelved]:
        return [
            Shelved(each.path, each.name, each.modified, each.in_use, each.problem, each.summary)
            for each in list_events()
        ]

    def start(self) -> None:
        blank = Event("Doubles event", secrets.randbits(48))
        self.app.push(SettingsSheet(self.app, blank, self._create, new=True))

    def _create(self, event: Event) -> bool:
        try:
            file = EventFile.create(event)
        except OSError as error:
            self.app.refuse(f"The event cannot be kept in {EVENTS.home}: {cause_of(error)}.")
            return False
        enter(self.app, file)
        return True

    def resume(self, path: Path) -> None:
        ENTRANCE.resume(self.app, path)
