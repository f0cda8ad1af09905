"""The bar along the top: the game's name, each side's standing, and how far play has come."""

from collections.abc import Callable

from pygame import Rect, Surface

from wartable.engine.view import View
from wartable_app.art import palette, svg, text
from wartable_app.art.cache import picture_cache
from wartable_app.match.arrangement import Arrangement
from wartable_app.tables.kit import Kit, Table
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import Button, Column, Icon, Label, Row, Size, Spacer, Widget

HEIGHT = 56
_EDGE = "#4A4030"
_MOST_SEATS_WITH_SLOTS = 2


def player_name(arrangement: Arrangement, seat: int) -> str:
    """The only person at the screen is "You"."""
    return "You" if arrangement.people == (seat,) else arrangement.seats[seat].name


@picture_cache(megabytes=1)
def _banner(size: Size) -> Surface:
    width, height = size
    slant = height * 0.33
    corners = [(1, -2), (width - 1, -2), (width - slant, height - 1), (slant, height - 1)]
    style = svg.fill("#2A2316") + svg.stroke(palette.GOLD_EDGE, max(1, height / HEIGHT))
    return svg.render(svg.polygon(corners, style), size, (0, 0), 1)


class _Banner(Column):
    def draw(self, surface: Surface) -> None:
        surface.blit(_banner(self.rect.size), self.rect)


class _Standing(Row):
    """One side, underlined while it is that side's turn."""

    underline: str | None = None

    def draw(self, surface: Surface) -> None:
        if self.underline:
            thick = max(2, self.px(3))
            line = Rect(self.rect.left, self.rect.bottom - thick, self.rect.width, thick)
            surface.fill(self.underline, line.clip(surface.get_clip()))


class TopBar(Row):
    solid = True

    def __init__(
        self, kit: Kit, arrangement: Arrangement, mode: str, open_menu: Callable[[], object]
    ) -> None:
        self._kit, self._arrangement = kit, arrangement
        self._left, self._right = Row(justify="end", grow=1), Row(grow=1)
        self._title = Label("", text.TITLE.coloured(palette.GOLD), align="centre")
        self._phase = Label("", text.SMALL, align="centre")
        menu = Button("", open_menu, icon="menu", kind="quiet", name="menu", anchor="centre")
        menu.tooltip = "Menu (Esc)"
        rules = Button("Rules", lambda: self.app.open_rule(), icon="read", kind="quiet")
        rules.action = "rules"
        name = Column(Label(kit.title, text.TITLE), Label(mode, text.SMALL), justify="centre")
        super().__init__(
            Row(menu, name, self._left, gap=7, grow=1, padding=(13, 0, 0, 0)),
            _Banner(self._title, self._phase, justify="centre", min_width=190, padding=(24, 0)),
            Row(self._right, Row(rules, align="centre"), grow=1, padding=(0, 0, 16, 0)),
            height=HEIGHT,
        )

    def draw(self, surface: Surface) -> None:
        clip, thick = surface.get_clip(), max(1, self.px(1))
        surface.fill(palette.TOP_BAR, self.rect.clip(clip))
        surface.fill(_EDGE, Rect(0, self.rect.bottom - thick, self.rect.width, thick).clip(clip))

    def show(self, view: View, table: Table) -> None:
        stage = table.stage(view)
        self._title.text, self._phase.text = stage.title, stage.phase
        self._phase.visible = bool(stage.phase)
        seats = sorted(range(len(view.sides)), key=lambda seat: view.sides[seat].team)
        half = (len(seats) + 1) // 2
        for row, its_seats in ((self._left, seats[:half]), (self._right, seats[half:])):
            mirrored = row is self._right
            row.set(*(self._side(view, table, s, mirrored, s == stage.turn) for s in its_seats))

    def _side(self, view: View, table: Table, seat: int, mirrored: bool, turn: bool) -> Widget:
        side, colour = view.sides[seat], palette.side(seat)
        roomy = len(view.sides) <= _MOST_SEATS_WITH_SLOTS
        align: text.Align = "right" if mirrored else "left"
        player = player_name(self._arrangement, seat)
        names = Column(
            Label(side.name, text.Style(18, colour, "semibold"), align=align, may_shorten=True),
            Label(player, text.SMALL, align=align, may_shorten=True),
            justify="centre",
            max_width=170,
        )
        figure = Label(str(side.score), text.STAT, name=f"score-{seat}")
        score = Column(
            Row(Icon(self._kit.score_icon, 20, palette.GOLD), figure, gap=6, justify="centre"),
            Label(self._kit.score_name, text.SMALL, align="centre"),
            justify="centre",
        )
        parts: list[Widget] = [side_mark(seat, 22), names]
        if roomy and (slot := table.seat_slot(view, seat)):
            parts += [Spacer(width=8), Row(slot, align="centre"), Spacer(width=8)]
        parts.append(score)
        standing = _Standing(*(parts[::-1] if mirrored else parts), gap=8, padding=(10, 0))
        standing.underline = colour if turn else None
        return standing
