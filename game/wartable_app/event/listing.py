"""The player's events: open one, delete one, or start another."""

import secrets

from wartable.event.record import Event
from wartable.storage.event.files import EventFile
from wartable.storage.event.shelf import EVENTS
from wartable_app.event import ENTRANCE, enter, parts
from wartable_app.event.settings_sheet import SettingsSheet
from wartable_app.match.keeper import cause_of
from wartable_app.screens.shelf import ShelfScreen


class EventList(ShelfScreen):
    kind = ENTRANCE
    glows = parts.GLOWS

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
