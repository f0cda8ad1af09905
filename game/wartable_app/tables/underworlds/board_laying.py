"""Laying a further board against those on the table, when three or four play."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.view import View
from wartable.engine.words import counted
from wartable.geometry.hexes import Hex
from wartable.underworlds import laying
from wartable.underworlds.battlefield import Battlefield, battlefield
from wartable.underworlds.boards import BOARD_HEXES, COLUMNS, ROWS
from wartable.underworlds.options import LayBoard
from wartable_app.art import palette, panels, svg, text
from wartable_app.art.paint import stamp
from wartable_app.tables.underworlds.art import overlays
from wartable_app.tables.underworlds.art.ground import flat
from wartable_app.tables.underworlds.art.territories import draw_territories
from wartable_app.tables.underworlds.board_gallery import owner
from wartable_app.tables.underworlds.board_picture import Fit, field_plan, fit
from wartable_app.widgets import (
    Button,
    Flow,
    Label,
    Panel,
    Point,
    Row,
    RuleLink,
    Text,
    Watched,
    Widget,
)

_MIDDLE = Hex(COLUMNS // 2, ROWS // 2), Hex(COLUMNS // 2 - 1, ROWS // 2)
"""A board's centre lies between these."""


def _moved(hexes: Sequence[Hex], by: Hex) -> list[Hex]:
    return [Hex(col + by.col, row + by.row) for col, row in hexes]


class Floor(Widget):
    """The boards so far, and a dot for each legal place. The board jumps to the nearest."""

    pointed = Watched[Hex | None]()
    keyed_elsewhere = True

    def __init__(
        self, view: View, decision: Decision, lay: LayBoard, put: Callable[[LayBoard], object]
    ) -> None:
        super().__init__(name="floor", grow=1)
        self._view, self._decision, self._put = view, decision, put
        self._laid: laying.Laid = decision.about["laid"]
        lays = (each for each in decision.options if isinstance(each, LayBoard))
        self.corners = list(dict.fromkeys(each.corner for each in lays))
        self._lay, self.pointed = lay, None
        self._fit: Fit
        self._drawn: Surface | None = None

    def show(self, lay: LayBoard) -> None:
        self._lay, self._drawn = lay, None
        self.redraw()

    def result(self) -> tuple[Battlefield, list[int], Hex]:
        """The battlefield, the seats of its territories, and where its first hex lies here."""
        decision, (seat, before) = self._decision, next(iter(self._laid.items()))
        after = laying.with_board(self._laid, decision.seat, decision.about["board"], self._lay)
        (col, row), (was_col, was_row) = after[seat].corner, before.corner
        field = battlefield(self._view.content.boards, after.values())
        return field, [*after], Hex(was_col - col, was_row - row)

    def arrange(self) -> None:
        corners = [*self.corners, *(each.corner for each in self._laid.values())]
        (left, right), (top, foot) = ((min(axis), max(axis)) for axis in zip(*corners, strict=True))
        room = [Hex(c, r) for c in range(left, right + COLUMNS) for r in range(top, foot + ROWS)]
        fits = (fit(room, self.rect.size, upright=upright) for upright in (False, True))
        self._fit, self._drawn = max(fits, key=lambda each: each.hexagon.radius), None

    def middle(self, corner: Hex) -> tuple[float, float]:
        """Of a board that lay there, in screen pixels."""
        (x1, y1), (x2, y2) = (self._fit.centres[each] for each in _moved(_MIDDLE, corner))
        return self.rect.x + (x1 + x2) / 2, self.rect.y + (y1 + y2) / 2

    def _paint(self) -> Surface:
        (field, seats, origin), hexagon = self.result(), self._fit.hexagon
        moved = zip(field.hexes, _moved(field.hexes, origin), strict=True)
        centres = {place: self._fit.centres[here] for place, here in moved}
        picture = flat(field_plan(field, self.rect.size, Fit(hexagon, centres), seats), None)
        for place in field.each(field.no_ones):
            stamp(picture, overlays.hex_fill(hexagon, palette.GOLD, 0.3, dot=True), centres[place])
        regions = [[centres[place] for place in field.each(own)] for own in field.territory]
        draw_territories(picture, hexagon, dict(zip(seats, regions, strict=True)))
        overlays.draw_region_outline(picture, hexagon, regions[-1], palette.WHITE)
        return picture

    def draw(self, surface: Surface) -> None:
        self._drawn = self._drawn or self._paint()
        surface.blit(self._drawn, self.rect)
        dot = svg.sprite(svg.circle(4, svg.fill(palette.GOLD)), 5, self.scale)
        for corner in self.corners:
            if corner != self._lay.corner:
                stamp(surface, dot, self.middle(corner))
        if self.pointed and self.pointed != self._lay.corner:
            centres = (self._fit.centres[each] for each in _moved(BOARD_HEXES, self.pointed))
            region = [(self.rect.x + x, self.rect.y + y) for x, y in centres]
            overlays.draw_region_outline(surface, self._fit.hexagon, region, palette.GOLD)

    def cursor_at(self, pos: Point) -> int | None:
        return pygame.SYSTEM_CURSOR_HAND

    def _nearest(self, pos: Point) -> Hex:
        return min(self.corners, key=lambda corner: math.dist(pos, self.middle(corner)))

    def on_hover(self, pos: Point | None) -> None:
        self.pointed = self._nearest(pos) if pos else None

    def on_press(self, pos: Point, button: int) -> bool:
        if button == pygame.BUTTON_RIGHT:
            self._put(LayBoard(self._lay.corner, not self._lay.turned))
        elif button == pygame.BUTTON_LEFT:
            self.on_drag(pos)
        return button == pygame.BUTTON_LEFT

    def on_drag(self, pos: Point) -> None:
        self.pointed = self._nearest(pos)
        if self.pointed != self._lay.corner:
            self._put(LayBoard(self.pointed, self._lay.turned))


class Laying(Panel):
    def __init__(self, view: View, decision: Decision, choose: Callable[[Option], object]) -> None:
        self._lay = next(each for each in decision.options if isinstance(each, LayBoard))
        self._floor = Floor(view, decision, self._lay, self._put)
        self._completed = Label("", text.STRONG.coloured(palette.GOLD))
        owners = [owner(view, seat, "") for seat in decision.about["laid"]]
        owners.append(owner(view, decision.seat, " (outlined in white)"))
        advice = Text("Click or drag to move your board to a gold dot.", text.NOTE)
        buttons = Row(
            Button("Turn round", self._turn, icon="rotate-right", action="lay.turn"),
            Button("Previous", partial(self._step, -1), action="lay.previous"),
            Button("Next place", partial(self._step, 1), action="lay.next"),
            Row(self._completed, RuleLink(decision.rule), gap=10, justify="centre", grow=1),
            Button(
                "Lay the board",
                lambda: choose(self._lay),
                icon="check",
                kind="primary",
                action="confirm",
            ),
            gap=8,
            align="centre",
        )
        table = Panel(
            Flow(*owners, advice, gap=22), self._floor, look=panels.WELL, padding=(12, 8), grow=1
        )
        super().__init__(table, buttons, name="board choice")
        self._put(self._lay)

    def _put(self, lay: LayBoard) -> None:
        self._lay = lay
        self._floor.show(lay)
        completed = self._floor.result()[0].no_ones.bit_count()
        self._completed.text = counted(completed, "completed hex", "completed hexes")

    def _turn(self) -> None:
        self._put(LayBoard(self._lay.corner, not self._lay.turned))

    def _step(self, step: int) -> None:
        corners = self._floor.corners
        corner = corners[(corners.index(self._lay.corner) + step) % len(corners)]
        self._put(LayBoard(corner, self._lay.turned))
