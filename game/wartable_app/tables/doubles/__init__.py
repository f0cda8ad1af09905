"""The table of 40,000 Doubles. The menu reads `KIT` at launch, so all else loads on first use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from wartable_app.tables.kit import Credit, Door, Host, Kit, LogEntry, ScoreLine, SetupForm, Table

if TYPE_CHECKING:
    from pygame import Surface

    from wartable.engine.events import Event
    from wartable.engine.game import Game
    from wartable.engine.options import Option
    from wartable.engine.requests import Decision
    from wartable.engine.view import View
    from wartable_app.app import App
    from wartable_app.art.bakery import Baked
    from wartable_app.match.arrangement import Arrangement
    from wartable_app.widgets import Screen, Size, Widget


def _open_events(app: App) -> None:
    from wartable_app.event import open_events

    open_events(app)


def _open_scorekeeper(app: App) -> None:
    from wartable_app.tables.doubles.scoring.keeper.start import KeeperStart

    app.push(KeeperStart(app))


class DoublesKit(Kit):
    title = "40,000 Doubles"
    blurb = "Two armies a side fight for objectives and mission cards."
    players = "1–4 players"
    duration = "3 hours"
    score_name = "VP"
    public_turns = True
    teams = (0, 1), (2, 3)
    has_hands = False
    secrets = "plans"
    builder = "Army builder"
    doors = (
        Door(
            "Scorekeeper",
            "scoreboard",
            "Keep the score of a game with miniatures.",
            _open_scorekeeper,
        ),
        Door(
            "Events",
            "tournament",
            "Pair the teams of a Doubles event, and rank them.",
            _open_events,
        ),
    )

    def vignette(self, size: Size) -> Baked:
        from wartable_app.tables.doubles.art.vignette import vignette

        return vignette(size)

    def thumbnail(self, view: View, size: Size) -> Surface:
        from wartable_app.tables.doubles.art.thumbnail import thumbnail

        return thumbnail(view, size)

    def setup_form(self, app: App) -> SetupForm:
        from wartable_app.tables.doubles.setup_form import DoublesForm

        return DoublesForm(app)

    def table(self, host: Host) -> Table:
        from wartable_app.tables.doubles.scoring.keeper.table import KeeperTable
        from wartable_app.tables.doubles.table import DoublesTable

        return KeeperTable(host) if host.view.state.keeping_score else DoublesTable(host)

    def score_summary(self, view: View, seat: int) -> Widget | None:
        from wartable_app.tables.doubles.scoring import sheet

        return sheet.summary(view, seat)

    def score_lines(self, view: View, seat: int) -> list[ScoreLine]:
        from wartable_app.tables.doubles.scoring import sheet

        return sheet.score_lines(view, seat)

    def open_builder(self, app: App) -> None:
        from wartable_app.tables.doubles.setup_form import open_builder

        open_builder(app)

    def credits(self) -> list[Credit]:
        from wartable.storage.doubles import kdc

        return [Credit(kdc.CREDIT, f"For {self.title}. {kdc.ATTRIBUTION}", kdc.CREDIT_LINK)]

    def team_name(self, view: View, team: int) -> str:
        return str(view.state.teams[team].name)

    def seated(self, arrangement: Arrangement) -> Arrangement:
        """A team's captain is a person, if it has one."""
        people = arrangement.people
        captains = [next((e for e in seats if e in people), seats[0]) for seats in self.teams]
        return replace(arrangement, keywords={**arrangement.keywords, "captains": captains})

    def begin(self, app: App, game: Game) -> None:
        from wartable_app.tables.doubles import muting

        muting.start_as_usual(app, game)

    def notice(self, app: App, view: View) -> Screen | None:
        from wartable_app.tables.doubles.notice import Notice

        return None if view.state.keeping_score else Notice(app, view)

    def declines(self, game: Game, decision: Decision) -> bool:
        from wartable_app.tables.doubles import muting

        return muting.is_muted(game.tags, decision)

    def tempered(self, game: Game, option: Option) -> Option:
        from wartable_app.tables.doubles import thrift

        return thrift.tempered(game, option)

    def needs_hand(self, decision: Decision) -> bool:
        return decision.secret

    def has_secrets(self, view: View) -> bool:
        return bool(view.decision and view.decision.secret)

    def entries(self, events: Sequence[Event], view: View) -> list[LogEntry]:
        from wartable_app.tables.doubles.journal import entries

        return entries(events)


KIT = DoublesKit()
livery = KIT.livery
