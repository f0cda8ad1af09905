"""The card above the log that gives odds, and its rows."""

from collections.abc import Sequence

from pygame import Rect, Surface

from wartable_app.art import palette, panels, text
from wartable_app.art.palette import Colour
from wartable_app.tables.massed.figures import Piece
from wartable_app.tables.parts import FadingScroll
from wartable_app.widgets import Column, Label, Panel, Row, RuleLink, Text, Widget

BARRED = text.Style(15, palette.DANGER_TEXT)
_TITLE = text.Style(17, face="display")
NAME = text.Style(15, palette.TEXT, "semibold")
WORTH_TELLING = 0.005
_LEAST_COLUMNS = 6


def card(
    title: str,
    unit: Piece | None,
    subtitle: str,
    *rows: Widget | None,
    rule: str,
    livery: int | None = None,
) -> Widget:
    words: list[str | text.Run] = [f"{title} "] if title else []
    if unit:
        colour = palette.side(unit.seat if livery is None else livery)
        words.append(text.Run(unit.name, _TITLE.coloured(colour)))
    body = Column(
        Text(subtitle, text.SMALL) if subtitle else None,
        *rows,
        Row(RuleLink(rule), justify="end"),
        gap=5,
    )
    return Panel(
        Text(words, _TITLE, max_lines=2),
        FadingScroll(body),
        look=panels.GILDED,
        padding=(12, 9, 10, 8),
        gap=2,
        name="odds",
    )


def figure(name: str, value: str, colour: Colour = palette.TEXT, why: str = "") -> Widget:
    words = Text([text.strong(f"{name}  ", base=NAME), why], text.SMALL, grow=1)
    return Row(words, Label(value, text.STRONG.coloured(colour)), gap=6)


class Spread(Widget):
    """A column for each number of dead, as high as it is likely."""

    def __init__(self, slain: Sequence[float]) -> None:
        super().__init__(height=44, tooltip="How likely each number of slain models is.")
        last = max(n for n, chance in enumerate(slain) if chance >= WORTH_TELLING)
        self._chances = slain[: max(last + 1, _LEAST_COLUMNS)]

    def draw(self, surface: Surface) -> None:
        rect, style, chances = self.rect, text.SMALL.scaled(self.scale), self._chances
        pitch, foot = rect.width / max(len(chances), _LEAST_COLUMNS), rect.bottom - style.size - 2
        every = 1 + int(text.width("000", style) / pitch)
        for number, chance in enumerate(chances):
            height = max(1, round((foot - rect.top) * chance / max(chances)))
            column = Rect(rect.left + number * pitch + 1, foot - height, max(1, pitch - 2), height)
            colour = palette.GOLD if number else palette.FAINT
            surface.fill(colour, column.clip(surface.get_clip()))
            if not number % every:
                at = column.centerx, (foot + rect.bottom) / 2
                text.draw(surface, str(number), style, at, "centre")
