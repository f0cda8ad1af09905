"""Fitting a card's name to its picture."""

from functools import partial
from typing import NamedTuple

from wartable_app.art import text
from wartable_app.widgets import Size

_DISPLAY, _NARROW = text.Style(16, face="display"), text.Style(16, face="semibold")
_SNUG, _TIGHTEST = 0.88, 0.6
"""Shares of its width: a name is condensed to the first before it is set smaller."""
_LEGIBLE = 0.8
"""A name that would be condensed to less takes the glyph's room, and then a narrower face."""


class Heading(NamedTuple):
    """How a card's name is set."""

    lines: list[str]
    style: text.Style
    share: float
    """Of their natural width."""
    indent: int
    """The room that is left for the glyph, if any is."""


def heading_of(name: str, size: Size, scale: float) -> Heading:
    glyph, margin = round(size[1] * 0.92), round(3 * scale)
    for indent, face in ((glyph, _DISPLAY), (0, _DISPLAY), (0, _NARROW)):
        room = size[0] - (indent or margin) - margin
        lines, style = _title(name, room, face, scale)
        if _widest(lines, style) * _LEGIBLE <= room:
            break
    lines = [text.ellipsise(line, style, int(room / _TIGHTEST)) for line in lines]
    return Heading(lines, style, min(1, room / max(1, _widest(lines, style))), indent)


def _title(name: str, room: int, face: text.Style, scale: float) -> tuple[list[str], text.Style]:
    """The name on two lines at most, with no word broken. It may need condensing."""
    breaks = [index + 1 for index, letter in enumerate(name) if letter in " -"]
    for size in (16, 15, 14, 13):
        style = text.Style(size, face=face.face).scaled(scale)
        lines = [name]
        if breaks and text.width(name, style) > room - 5 * scale:
            pairs = ([name[:at].rstrip(), name[at:]] for at in breaks)
            lines = min(pairs, key=partial(_widest, style=style))
        if _widest(lines, style) * _SNUG <= room:
            break
    return lines, style


def _widest(lines: list[str], style: text.Style) -> int:
    return max(text.width(line, style) for line in lines)
