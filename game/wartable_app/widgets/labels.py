"""Things to read and look at: labels, wrapped text, links, pictures, badges and bars."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Unpack

import pygame
from pygame import Rect, Surface

from wartable_app.art import glyphs, palette, panels
from wartable_app.art import text as lettering
from wartable_app.art.palette import Colour
from wartable_app.art.text import Align, Line, Run, Style
from wartable_app.widgets.base import Widget
from wartable_app.widgets.options import Options, Point, Size, Watched

Words = str | Sequence[str | Run]
"""Plain text, or a mix of plain text and runs in styles of their own."""


def draw_icon(surface: Surface, name: str, size: int, colour: Colour, centre: Point) -> None:
    picture = glyphs.icon(name, size, colour)
    surface.blit(picture, picture.get_rect(center=centre))


@lru_cache(maxsize=2048)
def _scaled_runs(parts: tuple[str | Run, ...], plain: Style, scale: float) -> Line:
    runs = (Run(part, plain) if isinstance(part, str) else part for part in parts)
    return tuple(Run(text, style.scaled(scale)) for text, style in runs)


class Label(Widget):
    """One line of text. If it is too long it ends in an ellipsis, and a tooltip gives it whole.

    `may_shorten` says that this is expected, as for a name that the player chose.
    """

    solid = False
    text = Watched[Words](layout=True)
    style = Watched[Style](layout=True)

    def __init__(
        self,
        text: Words,
        style: Style = lettering.BODY,
        *,
        align: Align = "left",
        may_shorten: bool = False,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(**options)
        self.text = text
        self.style = style
        self.align = align
        self.may_shorten = may_shorten
        self.shortened = False
        self._lines: Sequence[Line] = ()

    @property
    def runs(self) -> Line:
        parts = (self.text,) if isinstance(self.text, str) else tuple(self.text)
        return _scaled_runs(parts, self.style, self.scale)

    @property
    def wording(self) -> str:
        return "".join(run.text for run in self.runs)

    def gives_way(self, axis: int) -> bool:
        return axis == 0

    def lines_for(self, room: int) -> tuple[Sequence[Line], bool]:
        """The lines to show in this width, and whether any text is left out."""
        line = lettering.ellipsise_line(self.runs, room)
        return [line], line != self.runs

    def _height_of(self, line: Line) -> int:
        styles = [run.style for run in line] or [self.style.scaled(self.scale)]
        return max(map(lettering.line_height, styles))

    def measure(self, room: int) -> Size:
        lines, shortened = self.lines_for(room)
        width = room if shortened else max(map(lettering.line_width, lines), default=0)
        return width, sum(map(self._height_of, lines))

    def arrange(self) -> None:
        self._lines, self.shortened = self.lines_for(self.rect.width)

    @property
    def cut_short(self) -> tuple[str, ...]:
        return (self.wording,) if self.shortened else ()

    def top_for(self, height: int) -> int:
        return self.rect.centery - height // 2

    def draw(self, surface: Surface) -> None:
        x = self.rect.left + self.rect.width * lettering.ALIGN_SHARE[self.align]
        heights = [self._height_of(line) for line in self._lines]
        y, clip = self.top_for(sum(heights)), surface.get_clip()
        for line, height in zip(self._lines, heights, strict=True):
            if y < clip.bottom and y + height > clip.top:
                lettering.draw_line(surface, line, (x, y + height // 2), self.align)
            y += height


class Text(Label):
    """Text that wraps, to at most `max_lines` if that is given."""

    def __init__(
        self,
        text: Words,
        style: Style = lettering.BODY,
        *,
        align: Align = "left",
        max_lines: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(text, style, align=align, may_shorten=True, **options)
        self.max_lines = max_lines

    def lines_for(self, room: int) -> tuple[Sequence[Line], bool]:
        lines = lettering.wrap_runs(self.runs, room)
        if self.max_lines is None or len(lines) <= self.max_lines:
            return lines, False
        *kept, last = lines[: self.max_lines]
        last = (*last, Run(lettering.ELLIPSIS, last[-1].style))
        return [*kept, lettering.ellipsise_line(last, room)], True

    def top_for(self, height: int) -> int:
        return self.rect.top


class Caption(Label):
    """A small heading in spaced capitals."""

    def __init__(self, text: str, colour: Colour = palette.FAINT, **options: Unpack[Options]):
        super().__init__(text.upper(), lettering.CAPTION.coloured(colour), **options)


class RuleLink(Widget):
    """Opens a rule in the reference. Without `text` it shows the rule's own short label."""

    _STYLE = Style(14, palette.LINK)

    def __init__(self, rule: str, text: str = "", **options: Unpack[Options]) -> None:
        super().__init__(on_click=lambda: self.app.open_rule(rule), **options)
        self.rule = rule
        self._text = text

    @property
    def wording(self) -> str:
        if self._text:
            return self._text
        entry = self.app.reference.get(self.rule)
        return entry.link if entry else "Rule"

    @property
    def _indent(self) -> int:
        return max(13, self.px(14)) + self.px(5)

    def measure(self, room: int) -> Size:
        style = self._STYLE.scaled(self.scale)
        width = self._indent + lettering.width(self.wording, style)
        return min(width, room), lettering.line_height(style) + self.px(2)

    def draw(self, surface: Surface) -> None:
        colour = palette.GOLD if self.hovered else palette.LINK
        style = self._STYLE.coloured(colour).scaled(self.scale)
        size, left, y = max(13, self.px(14)), self.rect.left + self._indent, self.rect.centery
        draw_icon(surface, "read", size, colour, (self.rect.left + size // 2, y))
        words = self.shorten(self.wording, style, self.rect.right - left)
        right = lettering.draw(surface, words, style, (left, y))
        underline = Rect(left, y + round(style.size * 0.58), right - left, max(1, self.px(1)))
        faded = palette.mix(colour, palette.PANEL, 0.2 if self.hovered else 0.6)
        surface.fill(faded, underline.clip(surface.get_clip()))


class Image(Widget):
    """A picture, centred. A function is asked for it at the size in pixels; a surface is fitted."""

    solid = False
    source = Watched[Surface | Callable[[Size], Surface]](layout=True)

    def __init__(self, source: Surface | Callable[[Size], Surface], **options: Unpack[Options]):
        super().__init__(**options)
        self.source = source
        self._made: tuple[object, Size, Surface] | None = None

    def measure(self, room: int) -> Size:
        if isinstance(self.source, Surface):
            return self.px(self.source.width), self.px(self.source.height)
        return 0, 0

    def _make(self) -> Surface:
        if not isinstance(self.source, Surface):
            return self.source(self.rect.size)
        return pygame.transform.smoothscale(self.source, self.source.get_rect().fit(self.rect).size)

    def draw(self, surface: Surface) -> None:
        if not self.rect:
            return
        if self._made is None or self._made[:2] != (self.source, self.rect.size):
            self._made = (self.source, self.rect.size, self._make())
        picture = self._made[2]
        surface.blit(picture, picture.get_rect(center=self.rect.center))


class Icon(Widget):
    """A glyph, by name."""

    solid = False

    def __init__(
        self, icon: str, size: float = 18, colour: Colour = palette.LINK, **options: Unpack[Options]
    ) -> None:
        super().__init__(**options)
        self.icon, self.size, self.colour = icon, size, colour

    def measure(self, room: int) -> Size:
        return self.px(self.size), self.px(self.size)

    def draw(self, surface: Surface) -> None:
        draw_icon(surface, self.icon, self.px(self.size), self.colour, self.rect.center)


class KeyCap(Widget):
    """The key of an action."""

    solid = False

    def __init__(self, of: str, **options: Unpack[Options]) -> None:
        super().__init__(**options)
        self.of = of

    def measure(self, room: int) -> Size:
        key = self.app.keymap.key_for(self.of)
        return panels.key_cap_size(key, self.scale) if key else (0, 0)

    def draw(self, surface: Surface) -> None:
        if key := self.app.keymap.key_for(self.of):
            panels.draw_key_cap(surface, key, self.rect.midright, self.scale)


class Badge(Widget):
    """A word or two in a coloured pill."""

    solid = False

    def __init__(
        self, text: str, colour: Colour = palette.GOLD, icon: str = "", **options: Unpack[Options]
    ) -> None:
        options.setdefault("anchor", "left")
        super().__init__(**options)
        self._text, self.colour, self.icon = text, colour, icon

    @property
    def wording(self) -> str:
        return self._text

    @property
    def _style(self) -> Style:
        return Style(14, self.colour, "semibold").scaled(self.scale)

    def measure(self, room: int) -> Size:
        width = lettering.width(self._text, self._style) + self.px(40 if self.icon else 20)
        return width, lettering.line_height(self._style) + self.px(6)

    def draw(self, surface: Surface) -> None:
        fill, edge = (palette.mix(palette.PANEL, self.colour, share) for share in (0.13, 0.5))
        panels.draw_panel(surface, self.rect, panels.Look(fill, edge, radius=99), self.scale)
        x, y = self.rect.midleft
        if self.icon:
            draw_icon(surface, self.icon, self.px(14), self.colour, (x + self.px(17), y))
        lettering.draw(surface, self._text, self._style, (x + self.px(30 if self.icon else 10), y))


class Bar(Widget):
    """A share from 0 to 1, as for odds or progress."""

    solid = False
    share = Watched[float]()

    def __init__(self, share: float, colour: Colour = palette.GOLD, **options: Unpack[Options]):
        options.setdefault("height", 6)
        super().__init__(**options)
        self.share = share
        self.colour = colour

    def draw(self, surface: Surface) -> None:
        panels.draw_bar(surface, self.rect, self.share, self.colour)
