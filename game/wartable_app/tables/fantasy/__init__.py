"""The fantasy battle's table. The menu reads `KIT` at launch, so all else loads on first use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wartable_app.tables.kit import Host, Kit, LogEntry, ScoreLine, SetupForm, Table

if TYPE_CHECKING:
    from pygame import Surface

    from wartable.engine.events import Event
    from wartable.engine.view import View
    from wartable_app.app import App
    from wartable_app.art.bakery import Baked
    from wartable_app.widgets import Size


class FantasyKit(Kit):
    title = "Fantasy Battle"
    blurb = "Regiments, monsters and magic, with quests to fulfil."
    players = "1–2 players"
    duration = "90 minutes"
    public_turns = True
    hides_hands = False
    has_hands = False
    builder = "Army builder"

    def vignette(self, size: Size) -> Baked:
        from wartable_app.tables.fantasy.art.vignette import vignette

        return vignette(size)

    def thumbnail(self, view: View, size: Size) -> Surface:
        from wartable_app.tables.fantasy.art.thumbnail import thumbnail

        return thumbnail(view, size)

    def setup_form(self, app: App) -> SetupForm:
        from wartable_app.tables.fantasy.setup_form import FantasyForm

        return FantasyForm(app)

    def open_builder(self, app: App) -> None:
        from wartable_app.tables.fantasy.setup_form import open_builder

        open_builder(app)

    def table(self, host: Host) -> Table:
        from wartable_app.tables.fantasy.table import FantasyTable

        return FantasyTable(host)

    def has_secrets(self, view: View) -> bool:
        return False

    def entries(self, events: Sequence[Event], view: View) -> list[LogEntry]:
        from wartable_app.tables.fantasy.journal import entries

        return entries(events, view)

    def score_lines(self, view: View, seat: int) -> list[ScoreLine]:
        from wartable_app.tables.fantasy.journal import score_lines

        return score_lines(view, seat)


KIT = FantasyKit()
