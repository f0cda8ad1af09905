"""The score sheet: each round's points, where each came from, and what the caps cost."""

from itertools import groupby

from wartable.doubles.battle import Battle
from wartable.doubles.mission import score
from wartable.doubles.mission.record import Award, Source
from wartable.doubles.mission.score import BATTLE_CAP, BATTLE_READY, FIXED_CAP, ROUND_CAP
from wartable.doubles.state import team_of
from wartable.engine.view import View
from wartable_app.art import palette, panels, text
from wartable_app.tables.doubles.scoring.sides import BothTeams
from wartable_app.tables.kit import ScoreLine
from wartable_app.widgets import Caption, Column, Label, Panel, Row, RuleLink, Text, Widget

_CELL = text.Style(15)


def _when(round_: int) -> str:
    return f"Round {round_}" if round_ else "End of the battle"


def _rows(battle: Battle, team: int) -> list[score.Row]:
    """One for each card in each round, though a primary may score at two moments."""
    alike: dict[tuple[int, str], list[Award]] = {}
    for each in battle.state.mission.awards:
        if each.team == team:
            alike.setdefault((each.round, each.card), []).append(each)
    rows = [score.row(battle.content.deck, score.together(each)) for each in alike.values()]
    return sorted(rows, key=lambda each: (not each.award.round, each.award.round))


def summary(view: View, seat: int) -> Widget:
    return round_grid(Battle(view.state, view.content, []), team_of(seat))


def score_lines(view: View, seat: int) -> list[ScoreLine]:
    lines = []
    for each in _rows(Battle(view.state, view.content, []), team_of(seat)):
        title, note = f"{_when(each.award.round)}: {each.name}", (*each.lines, each.cut)
        words = "\n".join(filter(None, note))
        lines.append(ScoreLine(title, each.award.vp, words, each.rule, "Rule"))
    return lines


def round_grid(battle: Battle, team: int) -> Widget:
    state = battle.state
    sheet = score.sheet(state, battle.content.deck, team)
    rounds = [*range(1, state.last_round + 1), 0]

    def line(title: str, cells: list[str], total: str, style: text.Style) -> Widget:
        figures = (Label(each, style, align="centre", width=34) for each in cells)
        last = Label(total, style, align="right", width=58)
        return Row(Label(title, style, grow=1, may_shorten=True), *figures, last)

    def cells(points: list[int]) -> list[str]:
        reached = (state.result or 0 < each <= state.round for each in rounds)
        return [str(vp) if vp or past else "" for vp, past in zip(points, reached, strict=True)]

    def source(title: str, name: Source, most: int) -> Widget:
        points = [sheet.in_round(each, name) for each in rounds]
        shown = [str(e or "") for e in points] if name == "paint" else cells(points)
        return line(title, shown, f"{sum(points)}/{most}", _CELL)

    awards = [each.award for each in sheet.rows]
    lost = [sum(e.earned - e.vp for e in awards if e.round == each) for each in rounds]
    totals = [sum(e.vp for e in awards if e.round == each) for each in rounds]
    red = _CELL.coloured(palette.DANGER_TEXT)
    return Panel(
        line("Round", [str(each or "End") for each in rounds], "Total", text.SMALL),
        source("Primary", "primary", BATTLE_CAP),
        source("Secondary", "secondary", BATTLE_CAP),
        source("Battle Ready", "paint", BATTLE_READY),
        line("VP", cells(totals), str(sheet.total), text.Style(15, palette.GOLD, "bold")),
        line("Lost to caps", [str(e or "") for e in lost], str(sheet.lost), red)
        if sheet.lost
        else None,
        look=panels.WELL,
        padding=(10, 6),
        gap=2,
        name=f"rounds {team}",
    )


def _award(row: score.Row) -> Widget:
    words = Column(
        Text(row.name, text.STRONG),
        *(Text(each, text.NOTE) for each in row.lines),
        Text(row.cut, text.NOTE.coloured(palette.DANGER_TEXT)) if row.cut else None,
        grow=1,
    )
    figure = Label(
        f"+{row.award.vp}", text.Style(18, palette.GOLD, "bold"), align="right", width=38
    )
    return Row(words, RuleLink(row.rule, "Rule"), figure, gap=10, align="centre")


class ScoreSheet(BothTeams):
    heading, key, rule = "Score sheet", "doubles.sheet", "doubles.victory.caps"
    about = (
        f"Primaries and secondaries each give at most {ROUND_CAP}VP in a round and {BATTLE_CAP} "
        f"in the battle. A Fixed card gives at most {FIXED_CAP}."
    )

    def summary(self, team: int) -> Widget:
        return Label(f"{score.total(self.battle.state, team)}VP", text.STAT)

    def parts(self, team: int) -> list[Widget]:
        parts, rows = [round_grid(self.battle, team)], _rows(self.battle, team)
        for round_, group in groupby(rows, key=lambda each: each.award.round):
            parts += [Caption(_when(round_)), *map(_award, group)]
        return parts if rows else [*parts, Text("Nothing is scored yet.", text.NOTE)]
