"""The cards that a seat has in play: by name while there is room, then as tiles, then a count."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect, Surface

from wartable.underworlds.content import Card
from wartable_app.art import palette, panels, text
from wartable_app.tables.arena.terms import MORTIS_CURSE, is_cursed
from wartable_app.tables.underworlds.cards import card_in_full, hue_of
from wartable_app.widgets import Point, Tip, Widget, draw_icon

_TILES, _LINE = (30, 27, 24, 22), 21
"""The tiles are of the first size at which they all fit."""


class Rack(Widget):
    solid = False

    keyed_elsewhere = True
    """Its plate opens a sheet with every card."""

    def __init__(self, cards: Sequence[Card], inspect: Callable[[Card], object]) -> None:
        super().__init__(grow=1, min_height=_TILES[-1], name="rack")
        self._cards, self._inspect = cards, inspect

    @property
    def wording(self) -> str:
        return ", ".join(card.name for card in self._cards)

    @property
    def _by_name(self) -> bool:
        return len(self._cards) * self.px(_LINE) <= self.rect.height

    def _cells(self) -> list[Rect]:
        rect = self.rect
        if self._by_name:
            line = Rect(rect.topleft, (rect.width, self.px(_LINE)))
            return [line.move(0, index * line.height) for index in range(len(self._cards))]
        for side in map(self.px, _TILES):
            columns, rows = rect.width // side, rect.height // side
            if columns * rows >= len(self._cards):
                break
        columns, rows = max(1, columns), max(1, rows)
        corners = (divmod(index, columns) for index in range(min(len(self._cards), columns * rows)))
        return [Rect(rect.x + x * side, rect.y + y * side, side, side) for y, x in corners]

    def _laid(self) -> list[tuple[Card, Rect]]:
        """If they don't all fit, the last cell is left for the count."""
        cells = self._cells()
        room = len(cells) - (len(cells) < len(self._cards))
        return list(zip(self._cards[:room], cells, strict=False))

    def draw(self, surface: Surface) -> None:
        px, laid = self.px, self._laid()
        if not self._cards:
            style = text.SMALL.coloured(palette.FAINT).scaled(self.scale)
            text.draw(surface, "No upgrades", style, (self.rect.left, self.rect.top + px(10)))
        for card, cell in laid:
            hue = MORTIS_CURSE.colour if is_cursed(card) else hue_of(card)
            ink = palette.mix(hue, palette.WHITE, 0.5)
            tile = Rect(cell.topleft, (cell.height - px(2),) * 2)
            fill, edge = (palette.mix(palette.PANEL, hue, share) for share in (0.2, 0.7))
            corner = tile.width // 2 if card.gambit else px(4)
            panels.draw_box(surface, tile, fill, edge, corner)
            draw_icon(surface, card.glyph, tile.width * 3 // 4, ink, tile.center)
            if is_cursed(card):
                spot = tile.right - px(2), tile.bottom - px(3)
                draw_icon(surface, "circle", px(14), palette.INK, spot)
                draw_icon(surface, MORTIS_CURSE.glyph, px(11), hue, spot)
            if self._by_name:
                style, left = text.Style(14, ink).scaled(self.scale), tile.right + px(6)
                name = text.ellipsise(card.name, style, cell.right - left)
                text.draw(surface, name, style, (left, tile.centery))
        if more := len(self._cards) - len(laid):
            style = text.Style(13, face="bold").scaled(self.scale)
            text.draw(
                surface, f"+{more}", style, self._cells()[-1].move(0, -px(1)).center, "centre"
            )

    def _card_at(self, pos: Point) -> tuple[Card, Rect] | None:
        return next((each for each in self._laid() if each[1].collidepoint(pos)), None)

    def tooltip_at(self, pos: Point) -> Tip | None:
        if (found := self._card_at(pos)) is None:
            return None
        card = found[0]
        detail = f"{MORTIS_CURSE.name}: it is discarded once it gives glory." * is_cursed(card)
        return Tip(found[1], partial(card_in_full, card, "In play." if card.gambit else detail))

    def on_press(self, pos: Point, button: int) -> bool:
        return self._card_at(pos) is not None

    def on_release(self, pos: Point, button: int) -> None:
        if found := self._card_at(pos):
            self._inspect(found[0])
