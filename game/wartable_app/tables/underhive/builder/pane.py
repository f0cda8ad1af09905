"""One column of the editor."""

from collections.abc import Callable
from typing import Unpack

from wartable.underhive.lists import Roster
from wartable_app.tables.underhive.builder.draft import Draft
from wartable_app.widgets import Panel
from wartable_app.widgets.layout import BoxOptions


class Pane(Panel):
    """`changed` has every pane show the draft afresh."""

    def __init__(
        self, draft: Draft, changed: Callable[[], None], **options: Unpack[BoxOptions]
    ) -> None:
        super().__init__(**options)
        self.draft = draft
        self.changed = changed
        self.start()

    def start(self) -> None:
        """Make the widgets that outlast a refresh, such as those that keep their scrolling."""

    def refresh(self) -> None:
        raise NotImplementedError

    def apply(self, roster: Roster) -> None:
        self.draft.change(roster)
        self.changed()
