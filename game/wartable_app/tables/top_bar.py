"""The bar along the top: the game's name, each side's standing, and how far play has come."""

from collections.abc import Callable, Sequence

from pygame import Rect, Surface

from wartable.engine.ruleset import Side
from wartable.engine.view import View
from wartable_app.art import palette, svg, text
from wartable_app.art.cache import picture_cache
from wartable_app.match.arrangement import Arrangement
from wartable_app.tables.kit import Kit, Table
from wartable_app.tables.pieces import side_mark
from wartable_app.tables.seat_tile import MANY, SeatTile
from wartable_app.widgets import Button, Column, Icon, Label, Row, Size, Watched, Widget

BAR_HEIGHT = 56
_EDGE = "#4A4030"
_MOST_FACING = 2
"""So many sides face each other across the banner. More stand in a row."""


def player_name(arrangement: Arrangement, seat: int) -> str:
    """The only person at the screen is "You"."""
    return "You" if arrangement.people == (seat,) else arrangement.seats[seat].name


@picture_cache(megabytes=1)
def _banner(size: Size) -> Surface:
    width, height = size
    slant = height * 0.33
    corners = [(1, -2), (width - 1, -2), (width - slant, height - 1), (slant, height - 1)]
    style = svg.fill("#2A2316") + svg.stroke(palette.GOLD_EDGE, max(1, height / BAR_HEIGHT))
    return svg.render(svg.polygon(corners, style), size, (0, 0), 1)


class _Banner(Column):
    def draw(self, surface: Surface) -> None:
        surface.blit(_banner(self.rect.size), self.rect)


class _Standing(Row):
    """One side, underlined while it is that side's turn."""

    underline = Watched[str | None]()

    def __init__(self, kit: Kit, side: Side, seat: int, player: str, mirrored: bool) -> None:
        self.seat, self._livery = seat, kit.livery(seat)
        align: text.Align = "right" if mirrored else "left"
        name = text.Style(18, palette.side(self._livery), "semibold")
        self._player = player
        self._caption = Label(player, text.SMALL, align=align, may_shorten=True)
        self._name = Label(side.name, name, align=align, may_shorten=True)
        widest = 230 if kit.teams else 170
        self._names = Column(self._name, self._caption, justify="centre", max_width=widest)
        self._mark = side_mark(self._livery, 22)
        self._slot = Row(align="centre", padding=(16, 0))
        self._figure = Label("", text.STAT, name=f"score-{seat}")
        self._kit, self._unit = kit, Label(kit.score_name, text.SMALL, align="centre")
        score = Column(
            Row(Icon(kit.score_icon, 20, palette.GOLD), self._figure, gap=6, justify="centre"),
            self._unit,
            justify="centre",
        )
        parts = [self._mark, self._names, self._slot, score]
        super().__init__(*(parts[::-1] if mirrored else parts), gap=8, padding=(10, 0))
        self.underline = None

    def show(self, view: View, slot: Widget | None, its_turn: bool, marker: str) -> None:
        score = view.sides[self.seat].score
        gold = text.strong(marker, palette.GOLD, text.SMALL)
        self._caption.text = [gold, f" · {self._player}"] if marker else self._player
        self._figure.text = str(score)
        self._unit.text = self._kit.score_name.removesuffix("s" * (score == 1))
        self._slot.set(slot)  # Empty, it still keeps the score off the name.
        self.underline = palette.side(self._livery) if its_turn else None

    def draw(self, surface: Surface) -> None:
        if self.underline:
            thick = max(2, self.px(3))
            line = Rect(self.rect.left, self.rect.bottom - thick, self.rect.width, thick)
            surface.fill(self.underline, line.clip(surface.get_clip()))


class _TeamStanding(_Standing):
    """Under the team's name is each player, with the mark of their army."""

    def __init__(
        self, kit: Kit, sides: Sequence[Side], team: int, players: Sequence[str], mirrored: bool
    ) -> None:
        seats = kit.teams[team]
        super().__init__(kit, sides[seats[0]], seats[0], "", mirrored)
        self._team = team
        members = (
            Row(
                side_mark(kit.livery(each), 13),
                Label(players[each], text.SMALL, may_shorten=True),
                gap=4,
                tooltip=f"{players[each]}: {sides[each].name}",
            )
            for each in seats
        )
        self._names.set(self._name, Row(*members, gap=8, justify="end" if mirrored else "start"))
        self._mark.visible = False

    def show(self, view: View, slot: Widget | None, its_turn: bool, marker: str) -> None:
        super().show(view, slot, its_turn, marker)
        role = [text.strong(f"  {marker}", palette.GOLD, text.SMALL)] if marker else []
        self._name.text = [self._kit.team_name(view, self._team), *role]


class TopBar(Row):
    solid = True

    def __init__(
        self,
        kit: Kit,
        sides: Sequence[Side],
        arrangement: Arrangement,
        mode: str,
        open_menu: Callable[[], object],
    ) -> None:
        self._kit = kit
        seats = sorted(range(len(sides)), key=lambda seat: sides[seat].team)
        self._standings: list[_Standing | SeatTile] = []
        self._title = Label("", text.TITLE.coloured(palette.GOLD), align="centre")
        self._phase = Label("", text.SMALL, align="centre")
        menu = Button("", open_menu, icon="menu", kind="quiet", name="menu", anchor="centre")
        menu.tooltip = "Menu ({key:back})"
        rules = Button("Rules", lambda: self.app.open_rule(), icon="read", kind="quiet")
        rules.action = "rules"
        name = Column(Label(kit.title, text.TITLE), Label(mode, text.SMALL), justify="centre")
        banner = _Banner(self._title, self._phase, justify="centre", min_width=190, padding=(24, 0))
        players = [player_name(arrangement, seat) for seat in range(len(sides))]
        if len(seats) > _MOST_FACING and not kit.teams:
            self._standings += (SeatTile(kit, sides, seat, players[seat]) for seat in seats)
            rules.text, rules.name, rules.tooltip = "", "Rules", "Rules ({key:rules})"
            name.children[1].visible, name.tooltip = len(seats) < MANY, mode
            super().__init__(
                Row(menu, name, gap=7, padding=(13, 0, 8, 0)),
                banner,
                Row(*self._standings, gap=4, grow=1),
                Row(rules, align="centre", padding=(0, 0, 10, 0)),
                gap=4,
            )
            return
        self._standings += [
            _TeamStanding(kit, sides, team, players, team > 0) for team in range(len(kit.teams))
        ] or [_Standing(kit, sides[e], e, players[e], n > 0) for n, e in enumerate(seats)]
        left = Row(*self._standings[:1], justify="end", grow=1)
        right = Row(*self._standings[1:], grow=1)
        super().__init__(
            Row(menu, name, left, gap=7, grow=1, padding=(13, 0, 0, 0)),
            banner,
            Row(right, Row(rules, align="centre"), grow=1, padding=(0, 0, 16, 0)),
        )

    def draw(self, surface: Surface) -> None:
        clip, thick = surface.get_clip(), max(1, self.px(1))
        surface.fill(palette.TOP_BAR, self.rect.clip(clip))
        surface.fill(_EDGE, Rect(0, self.rect.bottom - thick, self.rect.width, thick).clip(clip))

    def show(self, view: View, table: Table) -> None:
        stage = table.stage(view)
        self._title.text, self._phase.text = stage.title, stage.phase
        self._phase.visible = bool(stage.phase)
        for standing in self._standings:
            seat = standing.seat
            slot = table.seat_slot(view, seat)
            team = self._kit.teammates(seat)
            marker = stage.marker[1] if stage.marker and stage.marker[0] in team else ""
            standing.show(view, slot, stage.turn in team, marker)
