"""The Arena Mortis table. The menu reads `KIT` at launch, so all else loads on first use."""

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


class ArenaKit(Kit):
    title = "Arena Mortis"
    blurb = "One fighter each, no friends, and nobody stays dead."
    players = "1–6 players"
    duration = "30 minutes"
    score_name = "glory"
    score_icon = "crown"
    builder = "Deck builder"

    def vignette(self, size: Size) -> Baked:
        from wartable_app.tables.arena.art.vignette import vignette

        return vignette(size)

    def thumbnail(self, view: View, size: Size) -> Surface:
        from wartable_app.tables.underworlds.thumbnail import thumbnail

        return thumbnail(view, size)

    def setup_form(self, app: App) -> SetupForm:
        from wartable_app.tables.arena.setup_form import ArenaForm

        return ArenaForm(app)

    def table(self, host: Host) -> Table:
        from wartable_app.tables.arena.table import ArenaTable

        return ArenaTable(host)

    def open_builder(self, app: App) -> None:
        from wartable_app.decks import open_builder

        open_builder(app, "arena")

    def is_own_turn(self, decision: Decision) -> bool:
        if decision.kind == "power":
            return bool(decision.about["step"] == 1)
        return decision.kind in ("raise", "activation")

    def starts_turn(self, event: Event) -> bool:
        return event.kind == "initiative"

    def has_secrets(self, view: View) -> bool:
        return bool(view.state.initiative)

    def recurring(self, decision: Decision, view: View) -> list[Option]:
        from wartable_app.tables.underworlds.abilities import recurring

        return recurring(decision, view.content)

    def entries(self, events: Sequence[Event], view: View) -> list[LogEntry]:
        from wartable_app.tables.arena.journal import entries

        return entries(events, view)

    def score_lines(self, view: View, seat: int) -> list[ScoreLine]:
        from wartable_app.tables.arena.journal import score_lines

        return score_lines(view, seat)


KIT = ArenaKit()
