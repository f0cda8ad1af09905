"""The Underworlds table. The menu reads `KIT` at launch, so all else loads on first use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wartable_app.tables.kit import Host, Kit, LogEntry, ScoreLine, SetupForm, Table

if TYPE_CHECKING:
    from pygame import Surface

    from wartable.engine.events import Event
    from wartable.engine.options import Option
    from wartable.engine.requests import Decision
    from wartable.engine.view import View
    from wartable_app.app import App
    from wartable_app.art.bakery import Baked
    from wartable_app.widgets import Size


class UnderworldsKit(Kit):
    title = "Underworlds"
    blurb = "Warbands, hexes and cards. Three rounds to win glory."
    players = "1–4 players"
    duration = "30 minutes"
    score_name = "glory"
    score_icon = "crown"
    turn_name = "activation"
    builder = "Deck builder"

    def vignette(self, size: Size) -> Baked:
        from wartable_app.tables.underworlds.art.vignette import vignette

        return vignette(size)

    def thumbnail(self, view: View, size: Size) -> Surface:
        from wartable_app.tables.underworlds.thumbnail import thumbnail

        return thumbnail(view, size)

    def setup_form(self, app: App) -> SetupForm:
        from wartable_app.tables.underworlds.setup_form import UnderworldsForm

        return UnderworldsForm(app)

    def table(self, host: Host) -> Table:
        from wartable_app.tables.underworlds.table import UnderworldsTable

        return UnderworldsTable(host)

    def open_builder(self, app: App) -> None:
        from wartable_app.decks import open_builder

        open_builder(app, "underworlds")

    def window_question(self, decision: Decision) -> str:
        return "Anyone play a card?" if decision.kind == "power" else "Anyone react?"

    def has_secrets(self, view: View) -> bool:
        state = view.state
        return bool(state.round or any(each.hand or each.objectives for each in state.players))

    def recurring(self, decision: Decision, view: View) -> list[Option]:
        from wartable_app.tables.underworlds.abilities import recurring

        return recurring(decision, view.content)

    def entries(self, events: Sequence[Event], view: View) -> list[LogEntry]:
        from wartable_app.tables.underworlds.journal import entries

        return entries(events, view)

    def score_lines(self, view: View, seat: int) -> list[ScoreLine]:
        from wartable_app.tables.underworlds.journal import score_lines

        return score_lines(view, seat)


KIT = UnderworldsKit()
