"""Containers: rows, columns, stacks, flows, grids and panels."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, Unpack

from pygame import Rect, Surface

from wartable_app.art import palette, panels
from wartable_app.art.palette import Colour
from wartable_app.art.panels import Look
from wartable_app.widgets.base import Widget
from wartable_app.widgets.options import Anchor, Options, Size, Watched

Padding = float | tuple[float, float] | tuple[float, float, float, float]
"""All round; (sides, top and bottom); or (left, top, right, bottom)."""
Placing = Literal["start", "centre", "end"]

_SHARE: dict[Placing, float] = {"start": 0, "centre": 0.5, "end": 1}


class BoxOptions(Options, total=False):
    padding: Padding
    gap: float
    align: Placing | Literal["stretch"]
    justify: Placing


class _Claim(NamedTuple):
    """What one child asks for along a row or column."""

    natural: int
    least: int
    most: int
    grow: float


def _share_out(total: int, claims: Sequence[_Claim]) -> list[int]:
    """Lengths that fill `total`: growers share what is spare; if short, the longest give way."""
    growth = [claim.grow for claim in claims if claim.grow]
    spare = total - sum([claim.natural for claim in claims if not claim.grow])
    if len(growth) == 1 and spare >= next(claim.least for claim in claims if claim.grow):
        return [max(c.least, min(c.most, spare)) if c.grow else c.natural for c in claims]

    def lengths(level: float, short: bool) -> list[float]:
        if short:
            return [c.least if c.grow else max(c.least, min(c.natural, level)) for c in claims]
        return [max(c.least, min(c.most, level * c.grow)) if c.grow else c.natural for c in claims]

    short = sum(lengths(0, short=False)) > total
    low, high = 0.0, total / min([1, *growth])
    while (short or growth) and high - low > 0.02:
        level = (low + high) / 2
        low, high = (low, level) if sum(lengths(level, short)) > total else (level, high)
    whole, reached = [], 0.0
    for length in lengths(low, short):
        whole.append(round(reached + length + 1e-6) - round(reached + 1e-6))
        reached += length
    return whole


def _anchor_shares(anchor: Anchor) -> tuple[float, float]:
    return (
        0 if "left" in anchor else 1 if "right" in anchor else 0.5,
        0 if "top" in anchor else 1 if "bottom" in anchor else 0.5,
    )


class Container(Widget):
    """Holds children within its padding. A child of None is left out."""

    solid = False

    def __init__(
        self,
        *children: Widget | None,
        on_click: Callable[[], object] | None = None,
        **options: Unpack[BoxOptions],
    ) -> None:
        padding = options.pop("padding", 0)
        sides = (padding, padding) if isinstance(padding, int | float) else padding
        self.padding = (*sides, *sides)[:4]
        self.gap = options.pop("gap", 0)
        self.align = options.pop("align", "stretch")
        self.justify = options.pop("justify", "start")
        common: Options = options
        super().__init__(on_click=on_click, **common)
        self.set(*children)

    def set(self, *children: Widget | None) -> None:
        """Replace all the children."""
        self.set_children(child for child in children if child is not None)

    def add(self, *children: Widget | None) -> None:
        self.set(*self.children, *children)

    @property
    def shown(self) -> list[Widget]:
        return [child for child in self.children if child.visible]

    def gives_way(self, axis: int) -> bool:
        return any(child.gives_way(axis) for child in self.shown)

    def measure(self, room: int) -> Size:
        if not any(self.padding):
            return self.measure_inside(room)
        left, top, right, bottom = map(self.px, self.padding)
        width, height = self.measure_inside(max(0, room - left - right))
        return width + left + right, height + top + bottom

    def arrange(self) -> None:
        left, top, right, bottom = map(self.px, self.padding)
        x, y, width, height = self.rect
        size = max(0, width - left - right), max(0, height - top - bottom)
        self.arrange_inside(Rect((x + left, y + top), size))

    def measure_inside(self, room: int) -> Size:
        raise NotImplementedError

    def arrange_inside(self, area: Rect) -> None:
        raise NotImplementedError


class Stack(Container):
    """Children one over another. Each fills the stack, or takes its own size at its `anchor`."""

    def measure_inside(self, room: int) -> Size:
        sizes = [(0, 0), *(child.size_for(room) for child in self.shown)]
        return max(width for width, _ in sizes), max(height for _, height in sizes)

    def arrange_inside(self, area: Rect) -> None:
        for child in self.shown:
            anchor = child.options.get("anchor")
            width, height = child.size_for(area.width) if anchor else area.size
            width = child.limited(0, min(width, area.width))
            height = child.limited(1, min(height, area.height))
            across, down = _anchor_shares(anchor or "centre")
            x = area.x + round((area.width - width) * across)
            child.place(Rect(x, area.y + round((area.height - height) * down), width, height))


class _Line(Container):
    """Children one after another along an axis."""

    axis: int

    def _gaps(self) -> int:
        return self.px(self.gap) * max(0, len(self.shown) - 1) if self.gap else 0

    def _lengths(self, total: int, room: int) -> list[int]:
        shown, total = self.shown, max(0, total - self._gaps())
        naturals = [child.size_for(room)[self.axis] for child in shown]
        if sum(naturals) <= total and not any(child.grow for child in shown):
            return naturals
        claims = []
        for child, natural in zip(shown, naturals, strict=True):
            least, most = child.limits(self.axis)
            least = least if child.gives_way(self.axis) else natural
            claims.append(_Claim(natural, least, most, child.grow))
        return _share_out(total, claims)

    def _across(self, child: Widget, natural: int, room: int) -> tuple[int, int]:
        """A child's offset and length across the line."""
        other = 1 - self.axis
        length = min(natural, room)
        if anchor := child.options.get("anchor"):
            share = _anchor_shares(anchor)[other]
        elif self.align == "stretch":
            length, share = room, 0.5 * other
        else:
            share = _SHARE[self.align]
        length = child.limited(other, length)
        return round((room - length) * share), length

    def arrange_inside(self, area: Rect) -> None:
        lengths = self._lengths(area.size[self.axis], area.width)
        spare = max(0, area.size[self.axis] - sum(lengths) - self._gaps())
        at = area.topleft[self.axis] + round(spare * _SHARE[self.justify])
        for child, length in zip(self.shown, lengths, strict=True):
            if self.axis == 0:
                offset, height = self._across(child, child.size_for(length)[1], area.height)
                child.place(Rect(at, area.y + offset, length, height))
            else:
                offset, width = self._across(child, child.size_for(area.width)[0], area.width)
                child.place(Rect(area.x + offset, at, width, length))
            at += length + self.px(self.gap)


class Row(_Line):
    """Children from left to right."""

    axis = 0

    def measure_inside(self, room: int) -> Size:
        natural = sum(child.size_for(room)[0] for child in self.shown) + self._gaps()
        widths = self._lengths(room, room)
        heights = (c.size_for(width)[1] for c, width in zip(self.shown, widths, strict=True))
        return min(natural, max(room, sum(widths) + self._gaps())), max(heights, default=0)


class Column(_Line):
    """Children from top to bottom."""

    axis = 1

    def measure_inside(self, room: int) -> Size:
        sizes = [child.size_for(room) for child in self.shown]
        width = max((width for width, _ in sizes), default=0)
        return width, sum(height for _, height in sizes) + self._gaps()


class Flow(Container):
    """Children from left to right, going on to a new line when one is full."""

    def gives_way(self, axis: int) -> bool:
        return axis == 0

    def cells(self, room: int) -> list[Rect]:
        """Where each child goes, from the top left corner."""
        cells: list[Rect] = []
        x = y = bottom = 0
        for child in self.shown:
            width, height = child.size_for(room)
            if x and x + width > room:
                x, y = 0, bottom + self.px(self.gap)
            cells.append(Rect(x, y, width, height))
            x, bottom = x + width + self.px(self.gap), max(bottom, y + height)
        for cell in cells:
            cell.height = max(other.height for other in cells if other.y == cell.y)
        return cells

    def measure_inside(self, room: int) -> Size:
        cells = [Rect(), *self.cells(room)]
        return max(cell.right for cell in cells), max(cell.bottom for cell in cells)

    def arrange_inside(self, area: Rect) -> None:
        for child, cell in zip(self.shown, self.cells(area.width), strict=True):
            child.place(cell.move(area.topleft))


class Grid(Flow):
    """Children in columns of equal width."""

    def __init__(self, *children: Widget | None, columns: int, **options: Unpack[BoxOptions]):
        self.columns = columns
        super().__init__(*children, **options)

    def cells(self, room: int) -> list[Rect]:
        gap, shown = self.px(self.gap), self.shown
        edges = [(room + gap) * column // self.columns for column in range(self.columns + 1)]
        cells, y = [], 0
        for first in range(0, len(shown), self.columns):
            row = shown[first : first + self.columns]
            widths = [max(0, edges[i + 1] - edges[i] - gap) for i in range(len(row))]
            height = max(c.size_for(width)[1] for c, width in zip(row, widths, strict=True))
            cells += [Rect(edges[i], y, width, height) for i, width in enumerate(widths)]
            y += height + gap
        return cells


def lit_up(look: Look) -> Look:
    """A look as it is under the pointer."""
    fill = palette.mix(look.fill, palette.TEXT, 0.07) if look.fill else "#FFFFFF10"
    return replace(look, fill=fill, edge=look.edge and palette.mix(look.edge, palette.GOLD, 0.5))


class Panel(Column):
    """A column on a rounded ground. With `on_click` it is a card or list row to press."""

    solid = True
    look = Watched[Look]()

    def __init__(
        self,
        *children: Widget | None,
        look: Look = panels.PANEL,
        on_click: Callable[[], object] | None = None,
        **options: Unpack[BoxOptions],
    ) -> None:
        options.setdefault("padding", 14)
        options.setdefault("gap", 8)
        super().__init__(*children, on_click=on_click, **options)
        self.look = look
        self.corner_radius = look.radius

    def draw(self, surface: Surface) -> None:
        lit = self.clickable and self.hovered and not self.disabled
        panels.draw_panel(surface, self.rect, lit_up(self.look) if lit else self.look, self.scale)


class Spacer(Widget):
    """Empty room: all that is spare, unless it is given a size."""

    solid = False

    def __init__(self, **options: Unpack[Options]) -> None:
        if "width" not in options and "height" not in options:
            options.setdefault("grow", 1)
        super().__init__(**options)


class Divider(Widget):
    """A thin line across a column, or down a row."""

    solid = False

    def __init__(self, colour: Colour = palette.LINE, **options: Unpack[Options]) -> None:
        super().__init__(**options)
        self.colour = colour

    def measure(self, room: int) -> Size:
        return (max(1, self.px(1)),) * 2

    def draw(self, surface: Surface) -> None:
        line = self.rect.copy()
        if line.width >= line.height:
            line.height = max(1, self.px(1))
        else:
            line.width = max(1, self.px(1))
        line.center = self.rect.center
        surface.fill(self.colour, line.clip(surface.get_clip()))
