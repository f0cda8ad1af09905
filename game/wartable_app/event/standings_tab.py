"""The ranking, with every tie-break."""

from collections.abc import Sequence

from wartable.engine.words import counted
from wartable.event import telling
from wartable.event.record import DRAW, LOSS, WIN
from wartable.event.standings import ABSENT, Standing, standings
from wartable_app.art import palette, panels, text
from wartable_app.event import parts
from wartable_app.event.desk import Desk
from wartable_app.event.tab import Tab
from wartable_app.screens.page import nothing
from wartable_app.widgets import Caption, Dialog, Icon, Label, Row, RuleLink, Text, Widget

_MARKS = {WIN: palette.GREEN, DRAW: palette.GOLD, LOSS: palette.DANGER_TEXT, ABSENT: palette.FAINT}
_PLACE, _FIGURE, _DECIDER = 60, 150, 140
_PER_ROUND = 19


class StandingsTab(Tab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._all: dict[int, Standing] = {}
        self._shown: list[Standing] = []

    def find(self, words: str) -> int:
        self._all = {each.team.id: each for each in standings(self.desk.event)}
        self._shown = [each for each in self._all.values() if parts.matches(each.team, words)]
        return len(self._shown)

    def tools(self) -> Sequence[Widget | None]:
        if winner := telling.best_general(self.desk.event):
            style = text.TITLE.coloured(palette.GOLD)
            return Icon("trophy", 26, palette.GOLD), Label(winner, style, may_shorten=True, grow=1)
        return [Text(telling.RANKING, text.NOTE, grow=1, max_lines=2)]

    @property
    def _path_width(self) -> int:
        return max(90, _PER_ROUND * len(self.desk.event.rounds))

    def body(self) -> Sequence[Widget | None]:
        if not self.desk.event.teams:
            return [nothing("podium", "No standings yet", "They begin with the first teams.")]
        titles = {"record": "W–D–L", "opponents": "Opponents' wins", "total-vp": "Total VP"}
        heads = Row(
            Caption("Place", width=_PLACE),
            Caption("Team", grow=1),
            Row(RuleLink("event.pairing.win-path", "Win path"), width=self._path_width),
            *(Row(RuleLink(f"event.ranking.{k}", e), width=_FIGURE) for k, e in titles.items()),
            Caption("Behind on", width=_DECIDER),
            gap=14,
            align="centre",
            padding=(14, 0, 18, 0),
        )
        return heads, self.rows

    def row(self, index: int) -> Widget:
        each = self._shown[index]
        past, leads = each.history, each.place == 1 and bool(each.history.wins)
        marks = [
            text.strong(
                f"{'B' if number in past.byes else mark.replace(ABSENT, '·')} ", _MARKS[mark]
            )
            for number, mark in enumerate(past.path, 1)
        ]
        place = text.STAT.coloured(palette.GOLD if leads else palette.TEXT)

        def figure(words: str, tip: str, tie_break: str) -> Widget:
            colour = palette.GOLD if each.behind_on == tie_break != "record" else palette.TEXT
            return Label(words, text.STAT.coloured(colour), width=_FIGURE, tooltip=tip)

        return parts.line(
            Label(telling.place(each), place, width=_PLACE),
            parts.cell(parts.team_lines(each.team)),
            Label(marks or "", text.STRONG, width=self._path_width, may_shorten=True),
            figure(telling.record(past), "Wins, draws and losses", "record"),
            figure(telling.number(each.opponents), self._opponents(each), "opponents"),
            figure(telling.number(past.vp), self._scores(each), "total-vp"),
            Label(telling.TIE_BREAKS[each.behind_on], text.NOTE, width=_DECIDER),
            look=panels.SELECTED if leads else panels.INSET,
        )

    def _opponents(self, standing: Standing) -> str:
        met = (self._all[each] for each in standing.history.opponents)
        wins = "; ".join(f"{each.team.name}, {counted(each.history.wins, 'win')}" for each in met)
        return f"The average of: {wins}." if wins else "It has played nobody yet."

    def _scores(self, standing: Standing) -> str:
        past = standing.history
        byes = f", and the average for {counted(len(past.byes), 'bye')}" * bool(past.byes)
        return f"{' + '.join(map(str, past.scores)) or 'No games'}{byes}."

    def open_first(self) -> None:
        for each in self._shown[:1]:
            words = f"Opponents' wins. {self._opponents(each)}\n\nTotal VP. {self._scores(each)}"
            self.app.push(Dialog(self.app, f"{telling.place(each)}  {each.team.name}", words))
