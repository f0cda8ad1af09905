"""The backdrop, headings and small pieces that the campaign's screens share."""

from __future__ import annotations

from collections.abc import Callable

import pygame
from pygame import Surface

from wartable.campaign.books import Books, Gang
from wartable_app.art import paint, palette, panels, text
from wartable_app.art.cache import picture_cache
from wartable_app.art.palette import Colour
from wartable_app.widgets import (
    Button,
    Column,
    Divider,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Screen,
    Size,
    Stack,
    Text,
    Widget,
    Words,
)

PROSE = text.NOTE.coloured("#D5D1C6")
CREDITS, REPUTATION, TURF, RATING = "hand-coin", "star-circle", "map-marker-radius", "scale-balance"
"""The icons of a gang's four figures."""

_EMBLEMS = (
    *("spider", "anvil", "biohazard", "skull", "fire", "lightning-bolt", "snake", "cog"),
    *("eye", "bat", "knife-military", "radioactive", "mushroom", "hook", "bomb", "key"),
)
_SMOG = (160, 90)


@picture_cache(megabytes=34)
def _smog(size: Size) -> Surface:
    x, y = paint.grid(_SMOG)
    green = paint.rgb("#2F4A1A") * (0.42 * paint.spot((x - 125) / 2, y, 26))
    rust = paint.rgb("#54402F") * (0.3 * paint.spot(x / 2, y - 90, 26))
    small = paint.to_surface(paint.rgb(palette.INK) + green + rust)
    return pygame.transform.smoothscale(small, size)


class Page(Screen):
    """A whole screen of the campaign."""

    def draw(self, surface: Surface) -> None:
        surface.blit(_smog(self.rect.size))

    def frame(
        self,
        title: str,
        subtitle: str,
        body: Widget,
        *footer: Widget | None,
        aside: Widget | None = None,
    ) -> Widget:
        """A heading with `aside` at its right, the body, and a row of buttons."""
        heading = Row(
            Label(title, text.Style(34, palette.GOLD, "display"), may_shorten=True, max_width=500),
            Divider("#5A4C30", height=30),
            Label(subtitle, text.NAME, may_shorten=True, grow=1, min_width=260),
            aside,
            gap=18,
            align="centre",
            height=50,
        )
        page = Column(
            heading,
            Stack(body, grow=1),
            Row(*footer, gap=10, align="centre", height=46),
            gap=12,
            padding=(24, 12, 24, 16),
            max_width=1700,
            max_height=1000,
        )
        return Stack(page)


def gang_colour(books: Books, gang: int) -> Colour:
    return palette.side(gang)


def gang_mark(books: Books, gang: int, size: float = 20) -> Widget:
    """Colours come round again after six gangs, so each also has an emblem."""
    return emblem(gang, size, books.gangs[gang].name)


def emblem(gang: int, size: float, tooltip: str = "") -> Widget:
    return Icon(_EMBLEMS[gang % len(_EMBLEMS)], size, palette.side(gang), tooltip=tooltip)


def gang_name(books: Books, gang: int, style: text.Style = text.STRONG) -> Widget:
    name = Label(books.gangs[gang].name, style.coloured(gang_colour(books, gang)), may_shorten=True)
    return Row(gang_mark(books, gang, style.size + 4), name, gap=8, align="centre")


def runner(gang: Gang) -> str:
    return f"{gang.bot.capitalize()} bot" if gang.bot else gang.player or "A person"


def figure(icon: str, value: object, caption: str) -> Widget:
    return Row(
        Icon(icon, 20),
        Label(f"{value:,}" if isinstance(value, int) else str(value), text.STAT),
        Label(caption, text.SMALL),
        gap=6,
        align="centre",
    )


def treasury(books: Books, gang: int) -> Widget:
    each = books.gangs[gang]
    return Row(
        figure(CREDITS, each.credits, "credits"),
        figure(REPUTATION, each.reputation, "Reputation"),
        figure(TURF, each.turf, "Turf"),
        figure(RATING, each.rating, "Rating"),
        gap=22,
    )


def stepper(
    value: int, low: int, high: int, on_change: Callable[[int], object], name: str = "number"
) -> Widget:
    """A number between two buttons, named "NAME less" and "NAME more". It redraws itself."""
    shown = Label("", text.STAT, align="centre", min_width=40, name=name)

    def show() -> None:
        shown.text = str(value)
        less.disabled = f"The least is {low}." if value <= low else ""
        more.disabled = f"The most is {high}." if value >= high else ""

    def move(by: int) -> None:
        nonlocal value
        value += by
        show()
        on_change(value)

    less = Button("", lambda: move(-1), icon="minus", size=14, name=f"{name} less")
    more = Button("", lambda: move(1), icon="plus", size=14, name=f"{name} more")
    show()
    return Row(less, shown, more, gap=4, align="centre")


def explained(words: Words, rule: str, style: text.Style = PROSE) -> Widget:
    """A sentence or two, with the link to their rule."""
    return Row(Text(words, style, grow=1), RuleLink(rule, anchor="bottom"), gap=10)


def nothing(icon: str, title: str, advice: str) -> Widget:
    """What stands in for an empty list."""
    return Column(
        Icon(icon, 44, palette.FAINT),
        Label(title, text.TITLE, align="centre"),
        Text(advice, text.NOTE, align="centre"),
        gap=10,
        justify="centre",
        grow=1,
    )


def inset(*lines: Widget | None) -> Widget:
    return Panel(*lines, look=panels.INSET, padding=(10, 6, 8, 8), gap=3)
