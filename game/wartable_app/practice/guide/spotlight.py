"""A ring and a pointer on each control that the guide is talking about."""

from collections.abc import Iterator, Sequence
from math import dist

import pygame
from pygame import Rect, Surface, Vector2

from wartable.engine.options import Option
from wartable.practice.marks import Mark
from wartable_app.art import palette, panels
from wartable_app.tables.kit import Table
from wartable_app.widgets import Label, Panel, Point, RuleLink, VirtualList, Widget

_POINTER = 14


def controls_for(root: Widget, names: Sequence[str], answer: Option | None) -> Iterator[Widget]:
    """The widgets with these names or words, and those that give the answer or pick its piece."""
    fields = answer.to_json() if answer else {}
    piece = fields.get("fighter") or fields.get("unit")
    wanted = {*names, f"card:{fields.get('card')}", f"listed:{piece}"}
    words = {*names, answer.label} if answer else {*names}
    for widget in root.walk():
        if widget.name in wanted and isinstance(widget, VirtualList):
            yield next((each for each in widget.lineage() if isinstance(each, Panel)), widget)
        elif widget.name in wanted:
            yield widget.parent if isinstance(widget, Label) and widget.parent else widget
        elif widget.wording and widget.wording in words:
            button = next((each for each in widget.lineage() if each.clickable), None)
            if button and not isinstance(button, RuleLink):
                yield button


def made_way(marks: Sequence[Mark], table: Table, pointer: Point | None) -> list[Mark]:
    """What is pointed at keeps only its ring, since the table shows its own line and figures."""

    def pointed_at(mark: Mark) -> bool:
        ring = table.locate(mark.spots[-1])
        return bool(pointer and ring and dist(pointer, ring.centre) <= ring.radius)

    return [Mark(each.spots[-1:], tone=each.tone) if pointed_at(each) else each for each in marks]


class Spotlight(Widget):
    """It lies over the whole screen, and takes no input."""

    solid = False

    def __init__(self) -> None:
        super().__init__(name="spotlight", grow=1)
        self.areas: list[Rect] = []
        self._ways: list[Vector2] = []
        """From each area to its pointer."""

    def show(self, widgets: Sequence[Widget]) -> None:
        areas = [each.rect.copy() for each in widgets if each.rect and not each.disabled]
        if areas != self.areas:
            for area in (*self.areas, *areas):
                self.redraw(area.inflate(self.px(70), self.px(70)))
            self.areas, self._ways = areas, [*map(self._clearest_way, areas)]

    def _ring(self, area: Rect) -> Rect:
        return area.inflate(2 * self.px(2), 2 * self.px(2)).clip(self.rect)

    def _clearest_way(self, area: Rect) -> Vector2:
        """The side where a pointer hides least; for choice, that facing the window's middle."""
        assert self.parent is not None
        ring, size = self._ring(area), self.px(_POINTER)
        others = [each.rect for each in self.parent.walk() if each.wording or each.clickable]
        others = [each for each in others if not each.contains(area)]

        def hidden(way: Vector2) -> int:
            box = Rect(0, 0, size, size)
            box.center = _edge(ring, way) + way * size / 2
            if not self.rect.contains(box):
                return size * size + 1
            return max((box.clip(each).w * box.clip(each).h for each in others), default=0)

        inwards = Vector2(1 if ring.centerx < self.rect.centerx else -1, 0)
        return min((inwards, Vector2(0, -1), Vector2(0, 1), -inwards), key=hidden)

    def draw(self, surface: Surface) -> None:
        width = max(2, self.px(3))
        for area, way in zip(self.areas, self._ways, strict=True):
            ring = self._ring(area)
            edge = ring.inflate(2, 2)
            panels.draw_box(surface, edge, None, palette.INK, self.px(10) + 1, width + 2)
            panels.draw_box(surface, ring, None, palette.GREEN, self.px(10), width)
            self._draw_pointer(surface, _edge(ring, way), way * self.px(_POINTER))

    def _draw_pointer(self, surface: Surface, tip: Vector2, length: Vector2) -> None:
        across = length.rotate(90) * 0.7
        head = [tip, tip + length + across, tip + length - across]
        pygame.draw.polygon(surface, palette.INK, head, 4)
        pygame.draw.polygon(surface, palette.GREEN, head)
        pygame.draw.aalines(surface, palette.GREEN, True, head)


def _edge(ring: Rect, way: Vector2) -> Vector2:
    return Vector2(ring.centerx + way.x * ring.width / 2, ring.centery + way.y * ring.height / 2)
