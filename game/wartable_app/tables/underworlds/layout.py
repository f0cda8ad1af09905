"""Where the table's panels lie, and where the cards and trays that float over the board go."""

from collections.abc import Sequence

from pygame import Rect

from wartable_app.tables.kit import PROMPT_ROOM
from wartable_app.tables.underworlds import hand, supplies
from wartable_app.widgets import Size

_MARGIN, _GAP, _SIDE = 14, 8, 280


class Layout:
    def __init__(self, table: Rect, scale: float) -> None:
        def px(units: float) -> int:
            return round(units * scale)

        self.gap = gap = px(_GAP)
        self.hand = Rect(table.left, table.bottom - px(hand.HEIGHT), table.width, px(hand.HEIGHT))
        top = table.top + px(10)
        self.side = Rect(table.left + px(_MARGIN), top, px(_SIDE), self.hand.top - top - gap // 2)
        left = self.side.right + gap
        self.middle = Rect(left, table.top, table.right - gap - left, self.side.bottom - table.top)
        """All between the side panels and the log."""
        self.clear = self.middle.copy()
        """The middle, less the prompt line."""
        self.clear.height -= px(PROMPT_ROOM)
        self.clear.bottom = self.middle.bottom
        between = self.clear.inflate(-2 * (px(supplies.WIDTH) + gap // 2), 0)
        above = Rect(self.clear.topleft, (self.clear.w, self.clear.h - px(supplies.HEIGHT + 24)))
        self.board_areas = between, above
        """The hexes go between the two supplies, or above them."""

    def _fitted(self, size: Size) -> Rect:
        return Rect(0, 0, min(size[0], self.clear.width), min(size[1], self.clear.height))

    def corner(self, size: Size, right: bool) -> Rect:
        rect = self._fitted(size).move_to(bottomleft=self.clear.bottomleft)
        return rect.move_to(right=self.clear.right) if right else rect

    def centred(self, size: Size) -> Rect:
        return self._fitted(size).move_to(center=self.clear.center)

    def aside(self, size: Size, involved: Sequence[Rect], others: Sequence[Rect]) -> Rect:
        """In the upper corner that hides fewest fighters, and above all those involved."""
        rect = self._fitted(size).move_to(top=self.clear.top + self.gap)
        corners = rect.move_to(right=self.clear.right), rect.move_to(left=self.clear.left)

        def hidden(corner: Rect) -> tuple[int, int]:
            grown = corner.move_to(height=self.clear.height * 3 // 5)  # Dice are added to a tray.
            return len(grown.collidelistall(involved)), len(grown.collidelistall(others))

        return min(corners, key=hidden).clamp(self.clear)

    def beside(self, size: Size, target: Rect, attacker: Rect, lit: Sequence[Rect]) -> Rect:
        """To the left or right of the target, where it hides least of what is `lit`."""
        rect, clear = self._fitted(size), self.clear
        around = target.inflate(target.width * 3 // 2, 0)
        lefts = around.right, around.left - rect.width, clear.left, clear.right - rect.width
        tops = target.centery - rect.height // 2, target.bottom - rect.height, target.top
        places = [rect.move(left, top).clamp(clear) for left in lefts for top in tops]

        def cost(place: Rect) -> float:
            hidden = 100 * place.colliderect(target) + 20 * place.colliderect(attacker)
            away = abs(place.centerx - target.centerx) / target.width
            return hidden + len(place.collidelistall(lit)) + away

        return min(places, key=cost)
