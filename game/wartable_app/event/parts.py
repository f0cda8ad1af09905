"""Small pieces that an event's screens share."""

from collections.abc import Sequence

from wartable.doubles.lists.sheets import plain
from wartable.event import telling
from wartable.event.record import Team
from wartable.storage.doubles.cards import load_deck
from wartable_app.art import palette, panels, text
from wartable_app.art.palette import Colour
from wartable_app.widgets import Badge, Caption, Column, Label, Panel, Row, Size, Widget

GLOWS = "#1F3F66", "#5A3620"
TEAM = text.Style(17, face="semibold")
_LEAST_SHARE = 60


def dispositions() -> dict[str, str]:
    return {"": "No Disposition"} | {k: each.name for k, each in load_deck().dispositions.items()}


def matches(team: Team, words: str) -> bool:
    """By its name, or a player's or a faction's."""
    known = (team.name, *team.players, *team.factions)
    return not words or any(
        plain(words) in plain(each) if plain(words) else words in each for each in known
    )


def team_lines(team: Team, *badges: Widget | None, colour: Colour = palette.TEXT) -> Widget:
    """Its name over its players. It takes whatever room its row has left."""
    name = Label(
        team.name, TEAM.coloured(palette.FAINT if team.dropped else colour), may_shorten=True
    )
    dropped = Badge("Dropped", palette.MUTED, "exit-run", anchor="centre") if team.dropped else None
    players = Label(telling.players(team) or "No players named", text.SMALL, may_shorten=True)
    return Column(Row(name, *badges, dropped, gap=8, align="centre"), players, gap=1)


class _Share(Column):
    def measure(self, room: int) -> Size:
        return min(room, self.px(_LEAST_SHARE)), super().measure(room)[1]


def cell(*lines: Widget | None, share: float = 1, gap: float = 2) -> Widget:
    """A column whose width depends on its share, and not on what it holds."""
    return _Share(*lines, gap=gap, grow=share)


def line(*cells: Widget | None, look: panels.Look = panels.INSET, name: str = "") -> Widget:
    row = Panel(Row(*cells, gap=14, align="centre"), look=look, padding=(14, 6, 10, 6), name=name)
    return Column(row, padding=(0, 0, 0, 5))


def field(title: str, *widgets: Widget | None) -> Widget:
    return cell(Caption(title), *widgets, gap=5)


def fields(*row: Widget) -> Widget:
    return Row(*row, gap=14, align="start")


def whole_number(typed: str, allowed: Sequence[int]) -> int | None:
    digits = typed.strip().replace(",", "")
    return int(digits) if digits.isdecimal() and int(digits) in allowed else None
