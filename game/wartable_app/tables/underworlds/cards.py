"""Cards: the small face that lies in a hand, and the whole card to read."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from wartable.underworlds.content import Card
from wartable.underworlds.dice import symbol_name
from wartable_app.art import palette, panels, text
from wartable_app.art.illustration import HUES, illustration
from wartable_app.art.palette import Colour
from wartable_app.widgets import Column, Panel, Point, Row, RuleLink, Text, Tip, Widget, draw_icon

_HUES = {"objective": "gold", "ploy": "teal", "spell": "sky", "upgrade": "violet"}
_FACE = panels.Look("#191B22", palette.EDGE, shadow=8)
_OBJECTIVE = panels.Look("#1B1814", "#5E4E2A", shadow=8)
_DIM = panels.Look("#131419", "#2C2F39")
_TALL = 110
"""A card that is lower than this has no room for its brief."""


def hue_of(card: Card) -> Colour:
    return HUES["ember" if card.on else _HUES[card.type]]


def kind_of(card: Card) -> str:
    """Such as "Surge objective" or "Reaction ploy"."""
    words = [*card.keywords, *(["reaction"] if card.on else []), card.type]
    return " ".join(words).capitalize()


class Standing(NamedTuple):
    """How a card in hand stands now."""

    icon: str
    wordings: tuple[str, ...]
    """Longest first: the first that fits is shown."""
    colour: Colour = palette.GOLD
    lit: bool = False
    dim: bool = False
    detail: str = ""
    glory: int | None = None
    """Shown beside the icon, with the wording opposite."""


def _title(name: str, room: int, scale: float) -> tuple[list[str], text.Style] | None:
    """The name on two lines at most, with no word broken."""
    for size in (16, 15, 14, 13):
        style = text.Style(size, face="display").scaled(scale)
        lines = text.wrap(name.replace("-", "- "), style, room)
        if len(lines) <= 2 and " ".join(lines).split() == name.replace("-", "- ").split():
            return [line.replace("- ", "-") for line in lines], style
    return None


def _step(style: text.Style) -> int:
    return round(style.size * 1.14)


def _draw_lines(surface: Surface, lines: list[str], style: text.Style, midleft: Point) -> None:
    for index, line in enumerate(lines):
        y = midleft[1] + (index - (len(lines) - 1) / 2) * _step(style)
        text.draw(surface, line, style, (midleft[0], y))


def _wrapped(words: str, style: text.Style, room: int, most: int) -> list[str]:
    lines = text.wrap(words, style, room)
    if len(lines) > most:
        lines[most - 1 :] = [text.ellipsise(" ".join(lines[most - 1 :]), style, room)]
    return lines


def draw_heading(surface: Surface, card: Card, rect: Rect, scale: float, dim: bool) -> None:
    """The picture and the name. The glyph gives way to a name that needs its room."""
    margin, glyph = round(7 * scale), round(rect.height * 0.92)
    beside = _title(card.name, rect.width - glyph - margin // 2, scale)
    plain = text.Style(14, face="semibold").scaled(scale)
    lines, style = (
        beside
        or _title(card.name, rect.width - 2 * margin, scale)
        or (_wrapped(card.name, plain, rect.width - 2 * margin, 2), plain)
    )
    centre = 0.48 * rect.height / rect.width if beside else 0.9
    emblem = card.glyph if beside else None
    hue = hue_of(card) if beside else palette.mix(hue_of(card), palette.INK, 0.4)
    art = illustration(emblem, hue, rect.size, dim, centre, round(7 * scale))
    surface.blit(art, rect)
    style = style.coloured(palette.MUTED) if dim else style
    _draw_lines(surface, lines, style, (rect.left + (glyph if beside else margin), rect.centery))


class CardFace(Widget):
    """A right click inspects it."""

    corner_radius = 8
    tooltip_delay = 0.3

    def __init__(
        self,
        card: Card,
        standing: Standing,
        click: Callable[[], object],
        inspect: Callable[[], object],
    ) -> None:
        tooltip = partial(card_in_full, card, standing.detail)
        super().__init__(on_click=click, name=f"card:{card.id}", tooltip=tooltip, cached=True)
        self.card, self.standing, self._inspect = card, standing, inspect

    @property
    def wording(self) -> str:
        return f"{self.card.name}: {self.standing.wordings[0]}"

    def tooltip_at(self, pos: Point) -> Tip | None:
        """Above the whole hand, so that it hides no other card."""
        hand = self.parent.rect if self.parent else self.rect
        row = hand.inflate(2 * hand.width, 0).move_to(centerx=self.rect.centerx)
        return Tip(row.union(self.rect.move(0, hand.height)), self.tooltip)

    def on_press(self, pos: Point, button: int) -> bool:
        if button == pygame.BUTTON_RIGHT:
            self._inspect()
        return super().on_press(pos, button)

    def draw(self, surface: Surface) -> None:
        card, standing, rect, px = self.card, self.standing, self.rect, self.px
        look = _OBJECTIVE if card.type == "objective" else _FACE
        if standing.lit:
            glow = palette.faded(standing.colour, 0.5)
            look = replace(panels.LIT, edge=standing.colour, glow=glow)
        elif standing.dim:
            look = _DIM
        if self.hovered:
            look = replace(look, edge=palette.FOCUS)
        panels.draw_panel(surface, rect, look, self.scale)
        tall, edge = rect.height >= px(_TALL), max(1, px(2))
        art = Rect(rect.x + edge, rect.y + edge, rect.width - 2 * edge, px(50 if tall else 43))
        draw_heading(surface, card, art, self.scale, standing.dim)

        style = text.Style(14, palette.FAINT if standing.dim else "#D5D1C6").scaled(self.scale)
        step, left, room = _step(style), rect.left + px(9), rect.width - px(15)
        rows = (rect.bottom - art.bottom - px(12)) // step
        brief = _wrapped(card.brief or card.text, style, room, max(1, rows - 1)) if tall else []
        top = self._draw_standing(surface, max(1, min(2, rows - len(brief))) if tall else 1)
        if tall:
            panels.draw_box(surface, Rect(left, top, rect.width - px(18), 1), palette.LINE)
            _draw_lines(surface, brief, style, (left, (art.bottom + top) // 2))

    def _draw_standing(self, surface: Surface, most_lines: int) -> int:
        """Along the bottom. Returns its top."""
        standing, rect, px = self.standing, self.rect, self.px
        style = text.Style(14, standing.colour, "semibold").scaled(self.scale)
        left, right = rect.left + px(28), rect.right - px(6)
        room = right - left - (0 if standing.glory is None else px(16))
        fitting = (each for each in standing.wordings if text.width(each, style) <= room)
        lines = _wrapped(next(fitting, standing.wordings[-1]), style, room, most_lines)
        top = rect.bottom - px(10) - _step(style) * len(lines)
        middle = (top + rect.bottom) // 2 - px(1)
        draw_icon(surface, standing.icon, px(14), standing.colour, (left - px(12), middle))
        if standing.glory is not None:
            worth = text.Style(16, palette.GOLD, "bold").scaled(self.scale)
            text.draw(surface, str(standing.glory), worth, (left, middle))
            left = right - px(2) - max(text.width(line, style) for line in lines)
        _draw_lines(surface, lines, style, (left, middle))
        return top


class CardBack(Widget):
    def __init__(self, objective: bool) -> None:
        super().__init__(name="card-back", tooltip="Face down.", cached=True)
        self._hue, self._glyph = (HUES["gold"], "crown") if objective else (HUES["sky"], "hex")

    def draw(self, surface: Surface) -> None:
        hue = self._hue
        fill, edge = (palette.mix(palette.INK, hue, share) for share in (0.1, 0.38))
        panels.draw_panel(surface, self.rect, panels.Look(fill, edge, shadow=8), self.scale)
        inner = self.rect.inflate(-self.px(14), -self.px(14))
        panels.draw_box(surface, inner, None, palette.mix(fill, edge, 0.5), self.px(5))
        draw_icon(surface, self._glyph, self.px(36), edge, self.rect.center)


class _Banner(Widget):
    def __init__(self, card: Card) -> None:
        super().__init__(height=84)
        self._card = card

    @property
    def wording(self) -> str:
        return self._card.name

    def draw(self, surface: Surface) -> None:
        draw_heading(surface, self._card, self.rect, self.scale * 1.35, False)


def card_in_full(card: Card, detail: str = "") -> Widget:
    facts = [kind_of(card)]
    if card.type == "objective":
        facts.append(f"{card.glory} glory")
    if card.cast:
        facts.append(" + ".join(map(symbol_name, card.cast)))
    if card.restricted:
        facts.append("only for " + " or ".join(each.title() for each in card.restricted))
    attacks = (
        f"{each.name}: Range {each.range}, {each.dice or 'wizard level'} {each.symbol.title()}, "
        f"{each.damage} damage."
        for each in card.attacks
        if f"Range {each.range}" not in card.text
    )
    colour = palette.mix(hue_of(card), palette.WHITE, 0.45)
    body = Column(
        Text(" · ".join(facts), text.Style(15, colour, "semibold")),
        Text(" ".join([card.text, *attacks]), text.Style(17)),
        Text(detail, text.NOTE.coloured(palette.GOLD)) if detail else None,
        approximate() if card.approximate else None,
        padding=(12, 0, 12, 12),
        gap=6,
    )
    return Panel(_Banner(card), body, look=panels.FLOATING, padding=2, width=310)


def approximate() -> Widget:
    return Row(RuleLink("underworlds.warband.approximate", "Approximate"))
