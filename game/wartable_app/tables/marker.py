"""Rings and arrows over any table, and pointing at its places and pieces."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple, TypeAlias

import pygame
from pygame import Rect, Surface, Vector2

from wartable.practice.marks import Mark, Pointed, Spot, Tone
from wartable_app.art import palette, panels, text
from wartable_app.art.palette import Colour
from wartable_app.tables.label_places import LabelPlaces
from wartable_app.widgets import Point, Widget

_COLOURS: dict[Tone, Colour] = {
    "plain": palette.BUTTON_EDGE,
    "faint": palette.MUTED,
    "good": palette.GREEN,
    "bad": palette.DANGER_TEXT,
}
_SIGNS = {"good": "✓ ", "bad": "× "}
_DRAG_FROM = 8
_DASH = 11


class Circle(NamedTuple):
    """Where a spot is on the screen, in pixels."""

    centre: tuple[float, float]
    radius: float
    outline: tuple[tuple[float, float], ...] = ()
    """For a piece that is not round. It is marked by this."""


_Found: TypeAlias = list[tuple[Mark, list[Circle]]]


class Picker:
    """Takes the left button from a table's board. Zooming and panning go on as ever."""

    def hovered(self, at: Pointed | None) -> None:
        """Also while a piece is dragged."""

    def clicked(self, at: Pointed) -> None:
        """A press and a release in one place."""

    def grips(self, at: Pointed) -> bool:
        """A drag has begun here. True ends in `dropped`; False pans."""
        return False

    def dropped(self, at: Pointed | None) -> None:
        """None is off the table."""


class Marker(Widget):
    """It lies within a table's board, and covers it."""

    solid = False
    keyed_elsewhere = True

    def __init__(
        self, locate: Callable[[Spot], Circle | None], point: Callable[[Point], Pointed | None]
    ) -> None:
        super().__init__(name="marker")
        self._locate, self._point = locate, point
        self.marks: Sequence[Mark] = ()
        self.picker: Picker | None = None
        self.label_boxes: list[Rect] = []
        self._placed_for: tuple[_Found, Rect, float] | None = None
        self._pressed_at: Point = (0, 0)
        self._gripping = self._panning = False

    def show(self, marks: Sequence[Mark]) -> None:
        """Later marks lie on top."""
        if tuple(marks) != self.marks:
            self.marks = tuple(marks)
            self.redraw(self.rect)

    def draw(self, surface: Surface) -> None:
        clip = surface.get_clip()
        surface.set_clip(clip.clip(self.rect))
        found = [(mark, [*filter(None, map(self._locate, mark.spots))]) for mark in self.marks]
        found = [(mark, circles) for mark, circles in found if circles]
        for mark, circles in found:
            self._draw_arrow(surface, circles, mark)
            self._draw_ring(surface, circles[-1], mark)
        self._draw_labels(surface, found)
        surface.set_clip(clip)

    def _draw_ring(self, surface: Surface, circle: Circle, mark: Mark) -> None:
        radius, width, colour = circle.radius + self.px(3), max(2, self.px(3)), _COLOURS[mark.tone]
        if circle.outline:
            for ink, thickness in ((palette.INK, width + 4), (colour, width)):
                for start, end in pairwise((*circle.outline, circle.outline[0])):
                    pygame.draw.aaline(surface, ink, start, end, thickness)
            return
        if mark.tone == "faint" and isinstance(mark.spots[-1], str):
            width = max(1, self.px(1))  # A piece that is only named shows its facing and badges.
        else:
            pygame.draw.aacircle(surface, palette.INK, circle.centre, radius + 2, width + 4)
        pygame.draw.aacircle(surface, colour, circle.centre, radius, width)

    def _draw_arrow(self, surface: Surface, circles: Sequence[Circle], mark: Mark) -> None:
        points = [Vector2(each.centre) for each in circles]
        points = points[:1] + [end for start, end in pairwise(points) if end != start]
        if len(points) < 2:
            return
        points[0].move_towards_ip(points[1], self._clearance(circles[0]))
        if points[-1] == points[-2]:
            return
        way, size = (points[-1] - points[-2]).normalize(), self.px(14)
        tip = points[-1].move_towards(points[-2], self._clearance(circles[-1]))
        points[-1] = tip.move_towards(points[-2], size)
        across = way.rotate(90) * size * 0.62
        head = [tip, tip - way * size + across, tip - way * size - across]
        lines = list(pairwise(points))
        if mark.strikes:
            lines = [dash for line in lines for dash in _dashes(*line, self.px(_DASH))]
        colour, width = _COLOURS[mark.tone], max(3, self.px(4))
        pygame.draw.polygon(surface, palette.INK, head, 4)
        for ink, thickness in ((palette.INK, width + 4), (colour, width)):
            for start, end in lines:
                pygame.draw.aaline(surface, ink, start, end, thickness)
        pygame.draw.polygon(surface, colour, head)
        pygame.draw.aalines(surface, colour, True, head)

    def _clearance(self, circle: Circle) -> float:
        """How far from its centre an arrow ends."""
        return min(circle.radius * 0.6, self.px(10)) if circle.outline else circle.radius * 0.6

    def _draw_labels(self, surface: Surface, found: _Found) -> None:
        """A label's sign backs its colour."""
        style = text.Style(15, palette.INK, "bold").scaled(self.scale)
        labels = [
            (mark, circles[-1], text.render(words, style))
            for mark, circles in reversed(found)
            if (words := (_SIGNS.get(mark.tone, "") + mark.label).strip())
        ]
        if self._placed_for != (key := (found, self.rect.copy(), self.scale)):
            paths = [circles for _, circles in found]
            places = LabelPlaces(self.rect, paths, self._point, self._covered)
            self._placed_for = key
            self.label_boxes = [
                places.take(circle, (picture.width + self.px(12), picture.height + self.px(2)))
                for _, circle, picture in labels
            ]
        for (mark, circle, picture), box in zip(labels, self.label_boxes, strict=True):
            panels.draw_box(surface, box, _COLOURS[mark.tone], palette.INK, self.px(8), 2)
            if not (circle.outline or box.collidepoint(circle.centre)):
                self._draw_tail(surface, box, circle, _COLOURS[mark.tone])
            surface.blit(picture, picture.get_rect(center=box.center))

    def _covered(self, pos: Point) -> bool:
        """Whether a panel lies over the board here."""
        top = self.screen.hit(pos)
        return top is not None and top not in self.lineage()

    def _draw_tail(self, surface: Surface, box: Rect, circle: Circle, colour: Colour) -> None:
        """In a crowd, it says whose label this is."""
        centre, inside = Vector2(circle.centre), box.inflate(-self.px(12), -self.px(12))
        root = Vector2(Rect(centre, (0, 0)).clamp(inside).topleft)
        tip = centre.move_towards(root, max(circle.radius * 0.7, circle.radius - self.px(7)))
        across = (root - centre).normalize().rotate(90) * self.px(4)
        tail = [root + across, tip, root - across]
        pygame.draw.polygon(surface, colour, tail)
        pygame.draw.aalines(surface, colour, False, tail)

    def hit(self, pos: Point) -> Widget | None:
        return self if self.picker and self.rect.collidepoint(pos) else None

    def on_hover(self, pos: Point | None) -> None:
        if self.picker:
            self.picker.hovered(self._point(pos) if pos else None)

    def on_press(self, pos: Point, button: int) -> bool:
        self._pressed_at, self._gripping, self._panning = pos, False, False
        return button == pygame.BUTTON_LEFT

    def on_drag(self, pos: Point) -> None:
        board, start = self.parent, self._pressed_at
        assert board is not None
        if not (self._gripping or self._panning) and dist(start, pos) > self.px(_DRAG_FROM):
            at = self._point(start)
            self._gripping = bool(at and self.picker and self.picker.grips(at))
            self._panning = not self._gripping
            if self._panning:
                board.on_press(start, pygame.BUTTON_MIDDLE)
        if self._panning:
            board.on_drag(pos)

    def on_release(self, pos: Point, button: int) -> None:
        at = self._point(pos) if self.rect.collidepoint(pos) else None
        if self._panning and self.parent:
            self.parent.on_release(pos, pygame.BUTTON_MIDDLE)
        elif self.picker and self._gripping:
            self.picker.dropped(at)
        elif self.picker and at:
            self.picker.clicked(at)


def _dashes(start: Vector2, end: Vector2, length: int) -> list[tuple[Vector2, Vector2]]:
    steps = range(0, round(start.distance_to(end)), 2 * length)
    return [(start.move_towards(end, at), start.move_towards(end, at + length)) for at in steps]
