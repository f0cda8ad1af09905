"""The Underhive table. The menu reads `KIT` at launch, so all else loads on first use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wartable_app.campaign.entrance import Entrance
from wartable_app.tables.kit import Host, Kit, LogEntry, ScoreLine, SetupForm, Table

if TYPE_CHECKING:
    from pygame import Surface

    from wartable.engine.events import Event
    from wartable.engine.requests import Decision
    from wartable.engine.view import View
    from wartable_app.app import App
    from wartable_app.art.bakery import Baked
    from wartable_app.widgets import Size

_ROUTINE = ("enemy-acted", "enemy-shot")


class UnderhiveKit(Kit):
    title = "Underhive"
    blurb = "Two gangs, a maze of tunnels and too little ammunition."
    players = "1–2 players"
    duration = "60 minutes"
    routine_moments = "after each enemy action or shot"
    public_turns = True
    builder = "Gang builder"
    campaigns = Entrance()

    def vignette(self, size: Size) -> Baked:
        from wartable_app.tables.underhive.art.vignette import vignette

        return vignette(size)

    def thumbnail(self, view: View, size: Size) -> Surface:
        from wartable_app.tables.underhive.thumbnail import thumbnail

        return thumbnail(view, size)

    def setup_form(self, app: App) -> SetupForm:
        from wartable_app.tables.underhive.setup_form import UnderhiveForm

        return UnderhiveForm(app)

    def open_builder(self, app: App) -> None:
        from wartable_app.tables.underhive.setup_form import open_builder

        open_builder(app)

    def table(self, host: Host) -> Table:
        from wartable_app.tables.underhive.table import UnderhiveTable

        return UnderhiveTable(host)

    def is_own_turn(self, decision: Decision) -> bool:
        return decision.kind in ("activate", "action")

    def is_routine(self, decision: Decision) -> bool:
        return decision.about.get("when") in _ROUTINE

    def routine_cards(self, view: View, seat: int) -> list[str]:
        held = (view.content.tactics[card] for card in view.state.players[seat].hand)
        return [card.name for card in held if card.when in _ROUTINE]

    def has_secrets(self, view: View) -> bool:
        return bool(view.state.round) or any(each.hand for each in view.state.players)

    def entries(self, events: Sequence[Event], view: View) -> list[LogEntry]:
        from wartable_app.tables.underhive.journal import entries

        return entries(events, view)

    def score_lines(self, view: View, seat: int) -> list[ScoreLine]:
        from wartable_app.tables.underhive.journal import score_lines

        return score_lines(view, seat)


KIT = UnderhiveKit()
