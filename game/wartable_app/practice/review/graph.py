"""The graph of who was ahead. A click or a drag goes to that moment."""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

import pygame
from pygame import Rect, Surface

from wartable.engine.ruleset import Side
from wartable.practice.review import Review
from wartable.practice.review_graph import lead_in_words, teams
from wartable_app.art import glyphs, marks, palette, panels, svg, text
from wartable_app.tables.kit import livery_among
from wartable_app.widgets import Point, Tip, Watched, Widget

_KEY_WIDTH, _HEADING, _LANE = 40, 22, 18
_INSET = 14
_BADGE = 11
_RULING = "#2B2E38"


class Graph(Widget):
    """With two teams it is one line, and the first is ahead above the middle.

    With more, each has a line. A lane above and below shows casualties and scores.
    """

    keyed_elsewhere = True
    at = Watched[int]()
    tooltip_delay = 0.15

    def __init__(
        self,
        review: Review,
        sides: Sequence[Side],
        score_icon: str,
        go_to: Callable[[int], object],
    ) -> None:
        super().__init__(name="graph", grow=1)
        self.at = 0
        self._review, self._sides, self._teams = review, sides, teams(sides)
        self._score_icon, self._go_to = score_icon, go_to
        self._flagged: tuple[int, tuple[tuple[int, str], ...]] = 0, ()
        self._drawn: Surface | None = None

    def show(self, review: Review, seat: int, flagged: Sequence[tuple[int, str]]) -> None:
        """`flagged` has the moment and colour of that seat's mistakes, the costliest first."""
        flags = seat, tuple(flagged)
        if (review.moments, flags) != (self._review.moments, self._flagged):
            self._drawn = None
            self.redraw()
        self._review, self._flagged = review, flags

    def _colour(self, seat: int) -> str:
        return palette.side(livery_among(self._sides, seat))

    def arrange(self) -> None:
        self._drawn = None

    @property
    def _plot(self) -> Rect:
        """Within the widget's own picture."""
        left, top = self.px(_KEY_WIDTH), self.px(_HEADING + _LANE)
        right, bottom = self.rect.width - self.px(_INSET), self.rect.height - self.px(_LANE + 3)
        return Rect(left, top, right - left, bottom - top)

    def _x(self, index: int) -> float:
        plot = self._plot
        return plot.left + plot.width * index / max(1, len(self._review.moments) - 1)

    def _point(self, index: int, team: int = 0) -> tuple[float, float]:
        plot, leads = self._plot, self._review.moments[index].leads
        return self._x(index), plot.centery - (leads[team] if leads else 0) * plot.height / 2

    def position_of(self, index: int) -> Point:
        x, y = self._point(index)
        return round(self.rect.left + x), round(self.rect.top + y)

    def _index_at(self, pos: Point) -> int:
        plot, last = self._plot, len(self._review.moments) - 1
        return max(0, min(last, round((pos[0] - self.rect.left - plot.left) / plot.width * last)))

    # Drawing

    def draw(self, surface: Surface) -> None:
        if self._drawn is None or self._drawn.size != self.rect.size:
            self._drawn = self._picture_of_the_game()
        panels.draw_panel(surface, self.rect, panels.WELL, self.scale)
        x, y = self.position_of(self.at)
        top, thick = self.rect.top + self.px(_HEADING), max(2, self.px(2))
        cursor = Rect(x - thick // 2, top, thick, self.rect.bottom - top - 2)
        surface.fill(palette.GOLD, cursor.clip(surface.get_clip()))
        surface.blit(self._drawn, self.rect)
        if len(self._teams) == 2 and self.at not in dict(self._flagged[1]):
            pygame.draw.aacircle(surface, palette.INK, (x, y), self.px(7))
            pygame.draw.aacircle(surface, palette.GOLD, (x, y), self.px(5))

    def _picture_of_the_game(self) -> Surface:
        picture = svg.render(self._ruling() + self._lines(), self.rect.size)
        self._draw_stages(picture)
        self._draw_key(picture)
        self._draw_swings(picture)
        self._draw_flags(picture)
        return picture

    def _stages(self) -> list[tuple[int, str]]:
        """Where each begins. The end of the game needs no heading."""
        moments = self._review.moments[:-1]
        runs = groupby(range(len(moments)), lambda index: moments[index].stage)
        return [(next(indexes), stage) for stage, indexes in runs]

    def _ruling(self) -> str:
        plot = self._plot
        ways = [[(self._x(n), 4), (self._x(n), self.rect.height - 4)] for n, _ in self._stages()]
        shapes = "".join(svg.line(way, svg.stroke(_RULING, max(1, self.scale))) for way in ways)
        middle = [(plot.left, plot.centery), (plot.right, plot.centery)]
        return shapes + svg.line(middle, svg.stroke(palette.FAINT, 1, 0.8))

    def _lines(self) -> str:
        drawn, width = range(self._review.drawn), 2.2 * self.scale
        if len(drawn) < 2:
            return ""
        if len(self._teams) != 2:
            return "".join(
                svg.line(
                    [self._point(n, team) for n in drawn], svg.stroke(self._colour(s[0]), width)
                )
                for team, s in enumerate(self._teams)
            )
        middle = self._plot.centery
        points = [self._point(0)]
        for (x, y), (next_x, next_y) in pairwise(map(self._point, drawn)):
            if (y - middle) * (next_y - middle) < 0:
                points.append((x + (next_x - x) * (middle - y) / (next_y - y), middle))
            points.append((next_x, next_y))
        shapes = ""
        for seats, nearer in zip(self._teams, (min, max), strict=True):
            half = [(x, nearer(y, middle)) for x, y in points]
            outline = [(points[0][0], middle), *half, (points[-1][0], middle)]
            shapes += svg.polygon(outline, svg.fill(self._colour(seats[0]), 0.5))
        return shapes + svg.line(points, svg.stroke(palette.TEXT, width))

    def _draw_stages(self, picture: Surface) -> None:
        """A narrow one keeps only its number."""
        style, stages = text.SMALL.scaled(self.scale), self._stages()
        ends = [*(self._x(index) for index, _ in stages[1:]), self.rect.width]
        for (index, stage), end in zip(stages, ends, strict=False):
            left = self._x(index) + self.px(6)
            title = stage.partition(" of ")[0].capitalize()
            fitting = (e for e in (title, title.split()[-1]) if left + text.width(e, style) < end)
            text.draw(picture, next(fitting, ""), style, (left, self.px(_HEADING) / 2 + 2))

    def _draw_key(self, picture: Surface) -> None:
        plot, drawn = self._plot, self._review.drawn
        for team, seats in enumerate(self._teams):
            mark = marks.side_mark(livery_among(self._sides, seats[0]), self.px(8))
            if len(self._teams) == 2:
                at = self.px(_KEY_WIDTH) / 2, plot.centery + (team - 0.5) * plot.height * 0.66
                picture.blit(mark, mark.get_rect(center=at))
                continue
            for index in range(team + 1, drawn, max(len(self._teams), drawn // 6)):
                picture.blit(mark, mark.get_rect(center=self._point(index, team)))

    def _draw_swings(self, picture: Surface) -> None:
        """Each lies on the side that it helped, in the colour of the side that it befell."""
        plot, size = self._plot, self.px(_LANE - 2)
        lanes = plot.top - self.px(_LANE) / 2, plot.bottom + self.px(_LANE) / 2
        taken: list[Rect] = []
        for casualties in (True, False):
            for index, moment in enumerate(self._review.moments):
                for swing in [each for each in moment.swings if each.casualty == casualties]:
                    ours = swing.seat in self._teams[0]
                    lane = swing.casualty if len(self._teams) != 2 else ours == swing.casualty
                    name = "skull" if swing.casualty else self._score_icon
                    icon = glyphs.icon(name, size, self._colour(swing.seat))
                    box = icon.get_rect(center=(self._x(index), lanes[lane]))
                    if box.inflate(-size // 3, 0).collidelist(taken) < 0:
                        picture.blit(icon, box)
                        taken.append(box)

    def _draw_flags(self, picture: Surface) -> None:
        seat, flagged = self._flagged
        team = next(n for n, each in enumerate(self._teams) if seat in each)
        style, radius = text.Style(15, palette.INK, "bold").scaled(self.scale), self.px(_BADGE)
        for rank, (index, colour) in reversed([*enumerate(flagged, 1)]):
            x, y = self._point(index, team * (len(self._teams) != 2))
            x += 2 * radius * sum(other == index for other, _ in flagged[: rank - 1])
            pygame.draw.aacircle(picture, palette.INK, (x, y), radius + 2)
            pygame.draw.aacircle(picture, colour, (x, y), radius)
            text.draw(picture, str(rank), style, (x, y), "centre")

    # Input

    def cursor_at(self, pos: Point) -> int | None:
        return pygame.SYSTEM_CURSOR_HAND

    def tooltip_at(self, pos: Point) -> Tip | None:
        index = self._index_at(pos)
        moment = self._review.moments[index]
        lead = [lead_in_words(moment, self._sides)] if moment.leads else []
        lines = [": ".join([moment.stage.capitalize(), *lead]), *(e.words for e in moment.swings)]
        area = Rect(self.position_of(index)[0] - 1, self.rect.top, 2, self.rect.height)
        return None if self.pressed else Tip(area, "\n".join(lines))

    def on_press(self, pos: Point, button: int) -> bool:
        if button == pygame.BUTTON_LEFT:
            self._go_to(self._index_at(pos))
        return button == pygame.BUTTON_LEFT

    def on_drag(self, pos: Point) -> None:
        if (index := self._index_at(pos)) != self.at:
            self._go_to(index)
