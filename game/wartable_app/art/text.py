"""Type: the fonts, and crisp cached text that can be measured, wrapped and shortened.

Sizes here are in screen pixels: pass `style.scaled(factor)`. Small text is drawn large and
averaged down, which spaces letters evenly. Draw text on the interface thread only.
"""

import importlib.util
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import pygame
from pygame import Surface

from wartable_app.art import palette
from wartable_app.art.cache import picture_cache
from wartable_app.art.palette import Colour

MIN_SIZE = 13
ELLIPSIS = "…"

Face = Literal["regular", "semibold", "bold", "italic", "display"]
Align = Literal["left", "centre", "right"]

_FILES: dict[Face, tuple[str, str]] = {
    "regular": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "semibold": ("font_source_sans_pro", "SourceSansPro-Semibold.ttf"),
    "bold": ("font_source_sans_pro", "SourceSansPro-Bold.ttf"),
    "italic": ("font_source_sans_pro", "SourceSansPro-It.ttf"),
    "display": ("fontpkg_cinzel", "Cinzel[wght].ttf"),
}
_LEADING = 1.3
_HALF_CAPITAL = 0.335
_FULLER = (255 * np.linspace(0, 1, 256) ** 0.85).round().astype(np.uint8)
_DRAWABLE = dict.fromkeys(range(32), " ") | dict.fromkeys(range(0xD800, 0xE000), "?")
"""No font takes control characters, or the half characters that JSON and file names can hold."""
_WORDS = re.compile(r"\n|[^ \n]+| +")
_BY_A_NUMBER = re.compile(r" [A-Z]\w* \d\b|[^\W\d] \d+(?=[.,;])|\b\d (?=[^\W\d])")
"""Its last space binds: that in "Shire Spears 1", in "damage 3." or in "1 Block"."""
_NO_BREAK = "\N{NO-BREAK SPACE}"
ALIGN_SHARE: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}


class Scale(float):
    """Pixels to a design unit, with the size in pixels below which no text is drawn.

    Small text can so grow beyond a layout that has no more room to.
    """

    least_text: int

    def __new__(cls, factor: float, least_text: int = MIN_SIZE) -> "Scale":
        scale = super().__new__(cls, factor)
        scale.least_text = least_text
        return scale

    def __eq__(self, other: object) -> bool:
        """Pictures are cached by scale, so two that draw text differently must differ."""
        return (
            isinstance(other, int | float)
            and float(self) == float(other)
            and self.least_text == _least_text(other)
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = float.__hash__


def _least_text(scale: object) -> int:
    return scale.least_text if isinstance(scale, Scale) else MIN_SIZE


@dataclass(frozen=True, slots=True)
class Style:
    """How text looks. `tracking` is extra room between letters, as a share of the size."""

    size: int = 16
    colour: Colour = palette.TEXT
    face: Face = "regular"
    tracking: float = 0

    def scaled(self, factor: float) -> "Style":
        """This style at an interface scale, and never too small to read."""
        size = max(_least_text(factor), round(self.size * factor))
        return Style(size, self.colour, self.face, self.tracking)

    def coloured(self, colour: Colour) -> "Style":
        return Style(self.size, colour, self.face, self.tracking)


NAME = Style(24, face="display")
TITLE = Style(20, face="display")
CARD_TITLE = Style(16, face="display")
STAT = Style(20, face="bold")
PROMPT = Style(18)
BODY = Style(16)
STRONG = Style(16, face="semibold")
NOTE = Style(15, palette.MUTED)
SMALL = Style(14, palette.MUTED)
CAPTION = Style(14, palette.FAINT, "semibold", tracking=0.07)
"""For headings in capitals."""


class Run(NamedTuple):
    """A stretch of text in one style."""

    text: str
    style: Style


Line = tuple[Run, ...]


@cache
def _font_file(face: Face) -> Path:
    package, name = _FILES[face]
    spec = importlib.util.find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError(f"The font package {package} is not installed")
    return Path(spec.submodule_search_locations[0]) / "files" / name


@lru_cache(maxsize=48)
def _font(face: Face, size: int) -> tuple[pygame.Font, int]:
    """The font to draw with, and how many times too large it is."""
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # A font does not outlive pygame.quit().
    size = max(MIN_SIZE, size)
    factor = 4 if size < 22 else 2
    return pygame.Font(_font_file(face), size * factor), factor


def line_height(style: Style) -> int:
    return round(max(MIN_SIZE, style.size) * _LEADING)


@lru_cache(maxsize=16384)
def _advance(text: str, face: Face, size: int, tracking: float) -> float:
    font, factor = _font(face, size)
    text = text.translate(_DRAWABLE)
    if tracking:
        return sum(font.size(letter)[0] / factor + tracking * size for letter in text)
    return font.size(text)[0] / factor


def width(text: str, style: Style) -> int:
    """The width of one line of text."""
    return int(_advance(text, style.face, style.size, style.tracking) + 0.99)


@picture_cache(megabytes=16)
def render(text: str, style: Style) -> Surface:
    """One line of text, `line_height` tall, with the capitals centred in that height."""
    font, factor = _font(style.face, style.size)
    size = max(MIN_SIZE, style.size)
    final = (width(text, style) + 2, line_height(style))
    large = Surface((final[0] * factor, final[1] * factor), pygame.SRCALPHA)
    large.fill(palette.faded(style.colour, 0))
    top = round(final[1] / 2 + size * _HALF_CAPITAL) * factor - font.get_ascent()
    # Cinzel loads at its lightest weight, so it is struck several times.
    weight = max(1, min(size * factor // 28, 2 * factor)) if style.face == "display" else 0
    text = text.translate(_DRAWABLE)
    x = 0.0
    for piece in text if style.tracking else [text]:
        if font.size(piece)[0]:
            picture = font.render(piece, True, style.colour)
            for shift in range(weight + 1):
                place = (round(x) + shift, top - (shift % 2) * (weight + 1) // 2)
                large.blit(picture, place, special_flags=pygame.BLEND_RGBA_MAX)
            x += picture.width
        x += style.tracking * size * factor
    small = pygame.transform.smoothscale(large, final)
    alpha = pygame.surfarray.pixels_alpha(small)
    alpha[:] = _FULLER[alpha]
    return small


def draw(
    target: Surface, text: str, style: Style, at: tuple[float, float], align: Align = "left"
) -> int:
    """Draw one line whose capitals are centred on the height of `at`. Returns its right edge."""
    span = width(text, style)
    left = round(at[0] - span * ALIGN_SHARE[align])
    if text:
        target.blit(render(text, style), (left, round(at[1]) - line_height(style) // 2))
    return left + span


def line_width(line: Sequence[Run]) -> int:
    return sum(width(*run) for run in line)


def draw_line(
    target: Surface, line: Sequence[Run], at: tuple[float, float], align: Align = "left"
) -> int:
    """As `draw`, for runs of mixed style."""
    x = round(at[0] - line_width(line) * ALIGN_SHARE[align])
    for run in line:
        x = draw(target, run.text, run.style, (x, at[1]))
    return x


def fitting_length(text: str, style: Style, room: float, ending: str = "") -> int:
    """How many of the first letters fit in `room`, with `ending` after them."""
    most = min(len(text), max(0, int(room)))
    lengths = range(1, most + 1)
    return bisect_right(lengths, room, key=lambda length: width(text[:length] + ending, style))


@lru_cache(maxsize=1024)
def ellipsise(text: str, style: Style, room: int) -> str:
    """`text`, shortened with an ellipsis if it is wider than `room`."""
    if width(text, style) <= room:
        return text
    return text[: fitting_length(text, style, room, ELLIPSIS)].rstrip() + ELLIPSIS


def ellipsise_line(line: Sequence[Run], room: int) -> Line:
    """As `ellipsise`, for runs of mixed style."""
    if line_width(line) <= room:
        return tuple(line)
    kept = []
    for run in line:
        if width(run.text + ELLIPSIS, run.style) > room:
            length = fitting_length(run.text, run.style, room, ELLIPSIS)
            kept.append(Run(run.text[:length].rstrip() + ELLIPSIS, run.style))
            break
        kept.append(run)
        room -= width(*run)
    return tuple(kept)


def _joined(pieces: Sequence[Run]) -> Line:
    """The pieces as few runs as they can be, without spaces at the end."""
    runs: list[Run] = []
    for piece in pieces:
        if runs and runs[-1].style == piece.style:
            runs[-1] = Run(runs[-1].text + piece.text, piece.style)
        else:
            runs.append(piece)
    if runs:
        runs[-1] = Run(runs[-1].text.rstrip(" "), runs[-1].style)
    return tuple(runs)


def _words(runs: Line) -> list[list[Run]]:
    """Words, spaces and line ends. A word may change style part-way, as before a comma."""
    words: list[list[Run]] = []
    for text, style in runs:
        for piece in _WORDS.findall(text):
            if piece[0] not in " \n" and words and words[-1][-1].text[0] not in " \n":
                words[-1].append(Run(piece, style))
            else:
                words.append([Run(piece, style)])
    return words


@lru_cache(maxsize=2048)
def wrap_runs(runs: Line, room: int) -> tuple[Line, ...]:
    """Break runs into lines no wider than `room`: at spaces, or within a word too long for it.

    A number stays with its word, if that takes no more lines.
    """
    if len(lines := _broken(runs, room)) == 1:
        return lines
    bound = tuple(Run(_BY_A_NUMBER.sub(_bound, text), style) for text, style in runs)
    if bound == runs or max(map(line_width, _words(bound))) > room:
        return lines
    tidy = _broken(bound, room)
    if len(tidy) > len(lines):
        return lines
    return tuple(tuple(Run(t.replace(_NO_BREAK, " "), s) for t, s in line) for line in tidy)


def _bound(found: re.Match[str]) -> str:
    return _NO_BREAK.join(found[0].rsplit(" ", 1))


def _broken(runs: Line, room: int) -> tuple[Line, ...]:
    lines: list[Line] = []
    line: Line = ()
    spaces: list[Run] = []
    for word in _words(runs):
        if word[0].text == "\n":
            lines.append(line or (Run("", word[0].style),))
            line, spaces = (), []
            continue
        if word[0].text[0] == " ":
            spaces += word
            continue
        longer = _joined([*line, *spaces, *word])
        spaces = []
        if line_width(longer) <= room:
            line = longer
            continue
        if line:
            lines.append(line)
        line = ()
        for text, style in word:
            while line_width(line) + width(text, style) > room and (line or len(text) > 1):
                length = fitting_length(text, style, room - line_width(line)) or (0 if line else 1)
                lines.append((*line, Run(text[:length], style)))
                line, text = (), text[length:]
            line = (*line, Run(text, style))
    return (*lines, line) if line else tuple(lines)


def wrap(text: str, style: Style, room: int) -> list[str]:
    """Break plain text into lines no wider than `room`."""
    return ["".join(run.text for run in line) for line in wrap_runs((Run(text, style),), room)]


def strong(text: str, colour: Colour = palette.TEXT, base: Style = BODY) -> Run:
    """A run that stands out from text in the `base` style."""
    return Run(text, replace(base, colour=colour, face="semibold"))
