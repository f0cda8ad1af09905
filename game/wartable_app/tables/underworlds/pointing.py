"""The hex that the player is pointing at. It lingers while the pointer heads for the odds."""

from pygame import Rect

from wartable_app.tables.underworlds.board import Board
from wartable_app.tables.underworlds.camera import Spot
from wartable_app.tables.underworlds.odds_card import OddsCard
from wartable_app.widgets import Point

_LINGER_SECONDS = 0.2


class Pointing:
    """Each method that returns a bool says whether `spot` has to be shown afresh."""

    def __init__(self, board: Board, odds: OddsCard) -> None:
        self._board, self._odds = board, odds
        self.keyed: Spot | None = None
        """The keyboard's cursor, which counts instead of the pointer."""
        self._spot: Spot | None = None
        self.lingering = 0.0
        self._pos: Point | None = None

    @property
    def spot(self) -> Spot | None:
        return self.keyed or self._spot

    def settle(self, spot: Spot | None) -> None:
        self._spot, self.lingering = spot, 0

    def look(self) -> None:
        """Settle on whatever is under the pointer."""
        board = self._board
        pointer = board.screen.pointer if board.showing else None
        self.settle(board.spot(pointer.pos) if pointer and board in pointer.over else None)

    def move(self, pos: Point | None) -> bool:
        spot, moved, self._pos = self._board.spot(pos), pos != self._pos, pos
        if self.keyed:
            self.settle(None)
        if self.keyed or (spot == self.spot and not self.lingering):
            return False
        if self._heading_for_odds(pos, spot):
            self.lingering = _LINGER_SECONDS if moved or not self.lingering else self.lingering
            return False
        self.settle(spot)
        return True

    def stray(self) -> bool:
        """Leaving the odds card for anything but the board puts it away."""
        if not self._odds.aim or self._odds.hovered or self._board.hovered or self.lingering:
            return False
        self.settle(None)
        return True

    def tick(self, dt: float) -> bool:
        if not self.lingering:
            return False
        self.lingering = max(0, self.lingering - dt)
        if self.lingering or self._odds.hovered:
            return False
        self.look()
        return True

    def _heading_for_odds(self, pos: Point | None, spot: Spot | None) -> bool:
        board, aimed, card = self._board, self.spot, self._odds.rect
        if not (self._odds.aim and board.camera and aimed) or (spot and spot.at == aimed.at):
            return False
        if pos is None:
            pointer = board.screen.pointer.pos
            return bool(pointer and card.collidepoint(pointer))
        if spot and board.fighter_at(spot.at):
            return False
        return bool(card.union(Rect(board.camera.pixel(aimed.at), (1, 1))).collidepoint(pos))
