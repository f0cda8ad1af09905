"""Where the table's parts lie."""

from pygame import Rect

from wartable_app.tables.kit import PROMPT_ROOM
from wartable_app.tables.underhive.panels import BAR_HEIGHT, SIDE_WIDTH
from wartable_app.widgets import Size

_MARGIN, _GAP = 16, 12


class Layout:
    def __init__(
        self, table: Rect, scale: float, *, panels: bool = True, bar: int | None = 0
    ) -> None:
        """`bar` is the height in pixels of what lies under the board, if more than is usual.

        It is None if nothing does.
        """

        def px(units: float) -> int:
            return round(units * scale)

        gap = self._gap = px(_GAP)
        left, right = table.left + px(_MARGIN), table.right - px(4)
        top, bottom = table.top + gap, table.bottom - gap
        height = 0 if bar is None else max(bar, px(BAR_HEIGHT))
        self.bar = Rect(left, bottom - height, right - left, height)
        self.side = Rect(left, top, px(SIDE_WIDTH), self.bar.top - gap * bool(height) - top)
        beside = self.side.right + gap if panels else left
        self.middle = Rect(beside, table.top, right - beside, self.side.bottom - table.top)
        """The prompt line and the board."""
        under = table.top + px(PROMPT_ROOM)
        self.board = Rect(beside, under, right - beside, self.side.bottom - under)
        self.sheet = Rect(left, under, right - left, bottom - under)

    def tray(self, size: Size, avoid: list[Rect]) -> Rect:
        """The corner of the board where it hides least."""
        room = self.board.inflate(-2 * self._gap, -2 * self._gap)
        rect = Rect(0, 0, min(size[0], room.width), min(size[1], room.height))
        corners = ("topright", "bottomright", "topleft", "bottomleft")
        places = [rect.move_to(**{corner: getattr(room, corner)}) for corner in corners]
        return min(places, key=lambda place: len(place.collidelistall(avoid)))
