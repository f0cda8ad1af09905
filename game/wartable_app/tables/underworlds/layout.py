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

    def beside(self, size: Size, target: Rect, attacker: Rect) -> Rect:
        """Clear of the hexes round the target, and on the far side of it if there is room."""
        rect = self._fitted(size).move_to(centery=target.centery)
        around = target.inflate(target.width * 3 // 2, 0)
        places = [rect.move_to(left=around.right), rect.move_to(right=around.left)]
        if attacker.centerx > target.centerx:
            places.reverse()
        bounds = self.clear.union(self.clear.move(-self.side.width, 0))
        far, near = (each.clamp(bounds) for each in places)
        if not far.colliderect(target):
            return far
        past = near.move_to(right=min(near.right, attacker.left)) if near.x < target.x else near
        return past.clamp(bounds)
