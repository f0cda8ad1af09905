"""An event's name, points limit, number of rounds and layouts."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from wartable.engine.words import counted
from wartable.errors import IllegalChoice
from wartable.event import running, schedule
from wartable.event.record import LETTERS, LONGEST_NAME, MOST_ROUNDS, Event, LayoutPlan
from wartable_app.event import ICON, parts
from wartable_app.screens.page import explained
from wartable_app.widgets import Button, Dropdown, Overlay, Row, TextEntry, Widget

if TYPE_CHECKING:
    from wartable_app.app import App

_PLANS: dict[LayoutPlan, str] = {
    "rotation": "A, B and C in turn",
    "random": "Drawn at random each round",
    **{each: f"Always {each}" for each in LETTERS},
}


class SettingsSheet(Overlay):
    """`then` is given the event as changed, and says whether that has been done."""

    def __init__(
        self, app: App, event: Event, then: Callable[[Event], bool], new: bool = False
    ) -> None:
        super().__init__(app)
        self._event, self._then, self._new = event, then, new
        self._name = TextEntry(event.name, max_length=LONGEST_NAME, name="name")
        self._points = TextEntry(str(event.points), max_length=6, name="points")
        usual = schedule.usual_length(event)
        lengths: dict[int | None, str] = {
            None: "As many as the field needs" + f" ({usual})" * bool(event.teams)
        }
        for each in range(max(1, len(event.rounds)), MOST_ROUNDS + 1):
            lengths[each] = counted(each, "round")
        self._length = Dropdown(lengths, event.length, lambda _: None, name="rounds")
        self._layouts = Dropdown(_PLANS, event.layouts, lambda _: None, name="layouts")

    def build(self) -> Widget:
        words = "Create the event" if self._new else "Save"
        limit = "By default, the fewest rounds that can leave one unbeaten team. There are never "
        return self.sheet(
            "New event" if self._new else "Event settings",
            ICON,
            parts.fields(
                parts.field("Name", self._name), parts.field("Points for each player", self._points)
            ),
            parts.fields(
                parts.field("Rounds", self._length), parts.field("Layouts", self._layouts)
            ),
            explained(f"{limit}more than it takes for every team to meet.", "event.ranking.rounds"),
            explained(
                "Any round's layout can be changed once it is paired.", "event.layout.choice"
            ),
            Row(Button(words, self._save, kind="primary", action="confirm"), justify="end"),
            width=760,
            anchor="centre",
        )

    def on_enter(self) -> None:
        self.focus.set(self._name)
        self._name.select_all()

    def _save(self) -> None:
        points = parts.whole_number(self._points.text, range(10**6)) or 0
        try:
            event = running.configure(
                self._event, self._name.text, points, self._length.value, self._layouts.value
            )
        except IllegalChoice as refusal:
            self.app.refuse(refusal.reason, refusal.rule)
            return
        if self._then(event) and self in self.app.screens:
            self.close()
