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
from wartable_app.tables.underworlds.card_names import Heading, heading_of
from wartable_app.widgets import (
    Column,
    Panel,
    Point,
    Row,
    RuleLink,
    Text,
    Tip,
    Widget,
    draw_icon,
)

_HUES = {"objective": "gold", "ploy": "teal", "spell": "sky", "upgrade": "violet"}
_FACE = panels.Look("#191B22", palette.EDGE, shadow=8)
_OBJECTIVE = panels.Look("#1B1814", "#5E4E2A", shadow=8)
_DIM = panels.Look("#131419", "#2C2F39")
_TALL = 110
"""A card that is lower than this has no room for its brief."""
_BRIEF_LINES = 4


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
    pops_up: bool = True


def timing_of(card: Card) -> str:
    """What an objective's brief opens with."""
    if card.type != "objective":
        return ""
    return "Surge:" if card.surge else "End phase:"


def _step(style: text.Style) -> int:
    return round(style.size * 1.14)


def _wrapped(words: str, style: text.Style, room: int, most: int) -> list[str]:
    lines = text.wrap(words, style, room)
    if len(lines) > most:
        lines[most - 1 :] = [text.ellipsise(" ".join(lines[most - 1 :]), style, room)]
    return lines


def draw_heading(surface: Surface, card: Card, rect: Rect, scale: float, dim: bool) -> None:
    """The picture and the name."""
    lines, style, share, indent = heading_of(card.name, rect.size, scale)
    glyph, centre = card.glyph if indent else None, 0.48 * rect.height / rect.width
    surface.blit(illustration(glyph, hue_of(card), rect.size, dim, centre, round(7 * scale)), rect)
    for index, line in enumerate(lines):
        words = text.render(line, style.coloured(palette.MUTED) if dim else style)
        if share < 1:
            words = pygame.transform.smoothscale(words, (round(words.width * share), words.height))
        y = rect.centery + round((index - (len(lines) - 1) / 2) * _step(style))
        left = indent or (rect.width - words.width) // 2
        surface.blit(words, words.get_rect(midleft=(rect.left + left, y)))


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
        self.card, self.standing, self.on_inspect = card, standing, inspect

    @property
    def wording(self) -> str:
        return f"{self.card.name}: {self.standing.wordings[0]}"

    def tooltip_at(self, pos: Point) -> Tip | None:
        """Above the whole hand, so that it hides no other card."""
        if not self.standing.pops_up:
            return None
        hand = self.parent.rect if self.parent else self.rect
        row = hand.inflate(2 * hand.width, 0).move_to(centerx=self.rect.centerx)
        return Tip(row.union(self.rect.move(0, hand.height)), self.tooltip)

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
        art, foot = self._art, self._foot
        draw_heading(surface, card, art, self.scale, standing.dim)
        self._draw_standing(surface, (foot + rect.bottom) // 2 - px(1))
        if self._tall:
            line = Rect(rect.left + px(8), foot, rect.width - px(16), 1)
            panels.draw_box(surface, line, palette.LINE)
            self._draw_brief(surface, line.left, (art.bottom + foot) // 2)

    @property
    def _foot(self) -> int:
        return self.rect.bottom - self.px(7) - _step(self._brief_style)

    @property
    def _art(self) -> Rect:
        rect, px, edge = self.rect, self.px, max(1, self.px(2))
        spare = self._foot - rect.top - edge - _BRIEF_LINES * _step(self._brief_style) - px(4)
        height = max(px(41), min(px(50), spare)) if self._tall else px(43)
        return Rect(rect.x + edge, rect.y + edge, rect.width - 2 * edge, height)

    def heading(self) -> Heading:
        return heading_of(self.card.name, self._art.size, self.scale)

    @property
    def _tall(self) -> bool:
        return self.rect.height >= self.px(_TALL)

    @property
    def _brief_style(self) -> text.Style:
        return text.Style(14, palette.FAINT if self.standing.dim else "#D5D1C6").scaled(self.scale)

    def brief_lines(self) -> list[str]:
        words = self.card.brief or self.card.text
        if timing := timing_of(self.card):
            opening = words.startswith(timing[:-1])
            words = words if opening else f"{timing} {words}"
        even, tight = (
            _wrapped(words, self._brief_style, self.rect.width - self.px(margins), _BRIEF_LINES)
            for margins in (18, 12)
        )
        return even if len(even) < _BRIEF_LINES else tight

    def _draw_brief(self, surface: Surface, left: int, middle: int) -> None:
        style, lines, timing = self._brief_style, self.brief_lines(), timing_of(self.card)
        for index, line in enumerate(lines):
            lead = timing if index == 0 and line.startswith(timing) else ""
            runs = text.Run(lead, style.coloured(palette.GOLD)), text.Run(line[len(lead) :], style)
            y = middle + (index - (len(lines) - 1) / 2) * _step(style)
            text.draw_line(surface, runs, (left, y))

    @property
    def _standing_style(self) -> text.Style:
        return text.Style(14, self.standing.colour, "semibold").scaled(self.scale)

    def standing_line(self) -> str:
        standing, style = self.standing, self._standing_style
        room = self.rect.width - self.px(31 if standing.glory is None else 52)
        fitting = (each for each in standing.wordings if text.width(each, style) <= room)
        return next(fitting, None) or text.ellipsise(standing.wordings[-1], style, room)

    def _draw_standing(self, surface: Surface, middle: int) -> None:
        standing, px, style = self.standing, self.px, self._standing_style
        left = self.rect.left + px(26)
        draw_icon(surface, standing.icon, px(14), standing.colour, (left - px(11), middle))
        if standing.glory is None:
            text.draw(surface, self.standing_line(), style, (left, middle))
            return
        worth = text.Style(16, palette.GOLD, "bold").scaled(self.scale)
        text.draw(surface, str(standing.glory), worth, (left, middle))
        text.draw(surface, self.standing_line(), style, (self.rect.right - px(7), middle), "right")


class CardBack(Widget):
    keyed_elsewhere = True

    def __init__(self, objective: bool, seat: int) -> None:
        super().__init__(name="card-back", tooltip="Face down.", cached=True)
        self._hue = HUES["gold"] if objective else palette.side(seat)
        self._glyph = "crown" if objective else "hex"

    def on_press(self, pos: Point, button: int) -> bool:
        if any(each.action == "table.look" for each in self.screen.walk()):
            key = self.app.keymap.key_for("table.look")
            self.app.toast(f"To look at your cards, press {key} when nobody else can see.")
        return False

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


def card_note(card: Card) -> Widget:
    """A reminder of what a card says, while it is carried out."""
    return reminder(card.name, card.text, palette.mix(hue_of(card), palette.WHITE, 0.45))


def reminder(title: str, words: str, colour: Colour) -> Widget:
    name = Text(title, text.CARD_TITLE.coloured(colour))
    return Panel(
        name,
        Text(words, text.Style(15), max_lines=9),
        look=panels.GILDED,
        padding=10,
        gap=4,
        name="card-note",
    )


def approximate() -> Widget:
    return Row(RuleLink("underworlds.warband.approximate", "Approximate"))
