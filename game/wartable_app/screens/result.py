"""Who won and why, and where each side's score came from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from wartable.engine.game import Game
from wartable.engine.ruleset import Result, Side
from wartable.engine.view import View
from wartable.engine.words import capitalised, counted, listed
from wartable.practice.sandbox import origin_of
from wartable_app.art import palette, panels, text
from wartable_app.match.arrangement import CAMPAIGN_TAG, EVENT_TAG, Arrangement
from wartable_app.screens.launch import rematch
from wartable_app.screens.ranking import Ranking, outcome
from wartable_app.screens.replay import ReplayScreen
from wartable_app.tables.kit import Kit, ScoreLine
from wartable_app.tables.pieces import side_look, side_mark
from wartable_app.tables.top_bar import player_name
from wartable_app.widgets import (
    Button,
    Column,
    Divider,
    Grid,
    Icon,
    Label,
    Overlay,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Spacer,
    Stack,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_TEAM_VICTORY = "Victory for "


def verdict(result: Result, sides: Sequence[Side]) -> str:
    winners = listed(sides[seat].name for seat in result.winners)
    if result.winners:
        return f"{winners} win"
    return "A shared draw" if 0 < len(result.drawn) < len(sides) else "A draw"


def kit_verdict(kit: Kit, view: View) -> str:
    """Where sides are teams, it names the team."""
    assert view.result is not None
    if view.result.winners in kit.teams:
        return _TEAM_VICTORY + kit.team_name(view, kit.teams.index(view.result.winners))
    return verdict(view.result, view.sides)


def grounds(headline: str, result: Result) -> str:
    """The result's reason, less whatever it repeats of the headline above it."""
    winners = headline.removeprefix(_TEAM_VICTORY).removesuffix(" win")
    for said in (headline, f"{winners} won"):
        if result.reason.startswith((f"{said} ", f"{said}, ", f"{said}: ")):
            rest = result.reason.removeprefix(said).lstrip(" ,:")
            return capitalised(rest)
    return result.reason


def _players(arrangement: Arrangement, seats: Sequence[int]) -> str:
    """Like bots are counted, as in "2 Easy bots"."""
    names = [player_name(arrangement, each) for each in seats]
    alike = len(names) > 1 and len(set(names)) == 1 and arrangement.seats[seats[0]].bot
    return counted(len(names), names[0]) if alike else listed(names)


def _score_row(line: ScoreLine) -> Widget:
    words = Column(
        Text(line.title, text.STRONG), Text(line.note, text.NOTE) if line.note else None, grow=1
    )
    figure = Label(
        f"{line.points:+}".replace("-", "−"), text.Style(18, palette.GOLD, "bold"), align="right"
    )
    link = RuleLink(line.rule, line.link) if line.rule else None
    return Row(words, link, Row(figure, min_width=30, justify="end"), gap=10, align="centre")


class ResultScreen(Overlay):
    """`to_campaign` leads back to the `occasion` whose own table this is."""

    def __init__(
        self,
        app: App,
        game: Game,
        kit: Kit,
        to_campaign: Callable[[], object] | None = None,
        occasion: str = "",
    ) -> None:
        super().__init__(app)
        self._to_campaign, self._occasion = to_campaign, occasion
        assert game.result is not None
        self._game, self._result, self._kit = game, game.result, kit
        self._view = game.view(range(len(game.sides)))

    def build(self) -> Widget:
        app, result = self.app, self._result
        kit, winners = self._kit, result.winners
        colour = palette.side(kit.livery(winners[0])) if winners else palette.GOLD
        headline = kit_verdict(kit, self._view)
        reason = Row(
            Text(grounds(headline, result), text.PROMPT, align="centre"),
            RuleLink(result.rule) if result.rule else None,
            gap=14,
            justify="centre",
            align="centre",
        )
        back = Button("Sandbox", self._back_to_position, icon="pencil-ruler")
        back.tooltip = "Back to the position that this game began at."
        review = Button("Review", self._review, icon="chart-line")
        buttons = Row(
            Button("Main menu", app.go_home, icon="home"),
            back if origin_of(self._game) else None,
            Spacer(),
            Button("View the table", self.close, icon="eye", action="back"),
            Button("Replay", lambda: app.push(ReplayScreen(app, self._game)), icon="history"),
            None if Arrangement.of(self._game).scorekeeper else review,
            self._onward(),
            gap=10,
        )
        panel = Panel(
            Icon("crown" if result.winners else "scale-balance", 44, palette.GOLD),
            Text(headline, text.Style(38, colour, "display"), align="centre"),
            reason,
            Divider("#4A4030"),
            self._scores(),
            buttons,
            look=panels.Look(edge=palette.GOLD_EDGE, shadow=16),
            padding=(26, 22),
            gap=12,
            width=900,
            anchor="centre",
        )
        return Stack(panel, padding=24)

    def _onward(self) -> Widget:
        if back := self._to_campaign:
            return Button(f"Back to the {self._occasion}", back, kind="primary", action="confirm")
        again = Button("Rematch", self._rematch, icon="sword-cross", kind="primary")
        if CAMPAIGN_TAG in self._game.tags and not origin_of(self._game):
            again.disabled = "This is a copy of a campaign battle. Its result changes nothing."
        if EVENT_TAG in self._game.tags and not origin_of(self._game):
            again.disabled = "This is a copy of an event's game. Its result changes nothing."
        return again

    def _scores(self) -> Widget:
        seats = [each[0] for each in self._kit.teams] or range(len(self._view.sides))
        if len(seats) > 2:
            return Ranking(self._view, Arrangement.of(self._game), self._kit, self._side)
        return Scroll(Grid(*map(self._side, seats), columns=2, gap=14))

    def _review(self) -> None:
        from wartable_app.practice.review import open_review

        open_review(self.app, self._game)

    def _back_to_position(self) -> None:
        from wartable_app.practice.sandbox import back_to_position

        back_to_position(self.app, self._game)

    def _rematch(self) -> None:
        rematch(self.app, self._game)

    def _side(self, seat: int) -> Widget:
        kit, side = self._kit, self._view.sides[seat]
        won = seat in self._result.winners
        arrangement, livery = Arrangement.of(self._game), kit.livery(seat)
        player = _players(arrangement, kit.teammates(seat))
        name = kit.team_name(self._view, side.team) if kit.teams else side.name
        fate = outcome(self._view, seat) if won or len(self._view.sides) > 2 else ""
        names = Column(
            Text(name, text.TITLE.coloured(palette.side(livery))),
            Label(f"{player} · {fate}" if fate else player, text.NOTE, may_shorten=True),
            grow=1,
        )
        heading = Row(
            side_mark(livery, 28),
            names,
            Icon(kit.score_icon, 26, palette.GOLD),
            Label(str(side.score), text.Style(32, face="bold")),
            gap=10,
        )
        rows = [_score_row(line) for line in kit.score_lines(self._view, seat)]
        return Panel(
            heading,
            Divider(),
            kit.score_summary(self._view, seat),
            *(rows or [Text(f"No {kit.score_name} scored.", text.NOTE)]),
            look=side_look(livery) if won else panels.INSET,
            padding=(16, 12, 16, 16),
        )
