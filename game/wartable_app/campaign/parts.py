"""The backdrop, headings and small pieces that the campaign's screens share."""

from __future__ import annotations

from wartable.campaign.books import Books, Gang
from wartable_app.art import palette, panels, text
from wartable_app.screens.page import PROSE as PROSE
from wartable_app.screens.page import Page as Page
from wartable_app.screens.page import explained as explained
from wartable_app.screens.page import nothing as nothing
from wartable_app.widgets import (
    Icon,
    Label,
    Panel,
    Row,
    Widget,
)

CREDITS, REPUTATION, TURF, RATING = "hand-coin", "star-circle", "map-marker-radius", "scale-balance"
"""The icons of a gang's four figures."""

_EMBLEMS = (
    *("spider", "anvil", "biohazard", "skull", "fire", "lightning-bolt", "snake", "cog"),
    *("eye", "bat", "knife-military", "radioactive", "mushroom", "hook", "bomb", "key"),
)


def gang_mark(books: Books, gang: int, size: float = 20) -> Widget:
    """Colours come round again after six gangs, so each also has an emblem."""
    return emblem(gang, size, books.gangs[gang].name)


def emblem(gang: int, size: float, tooltip: str = "") -> Widget:
    return Icon(_EMBLEMS[gang % len(_EMBLEMS)], size, palette.side(gang), tooltip=tooltip)


def gang_name(books: Books, gang: int, style: text.Style = text.STRONG) -> Widget:
    name = Label(books.gangs[gang].name, style.coloured(palette.side(gang)), may_shorten=True)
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


def inset(*lines: Widget | None) -> Widget:
    return Panel(*lines, look=panels.INSET, padding=(10, 6, 8, 8), gap=3)
