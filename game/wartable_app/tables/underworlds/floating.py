"""What floats over the board, clear of the fight: the tray, the odds and the spotlight."""

from collections.abc import Callable, Iterable, Sequence

from pygame import Rect

from wartable.geometry.hexes import Hex
from wartable.underworlds.battle import Battle
from wartable_app.tables.parts import hold
from wartable_app.tables.underworlds import trays
from wartable_app.tables.underworlds.board import Board
from wartable_app.tables.underworlds.layout import Cover, Layout, tether
from wartable_app.tables.underworlds.marks import Marks
from wartable_app.tables.underworlds.odds_card import OddsCard
from wartable_app.widgets import Column, Point, Size, Widget


class Floating:
    def __init__(self, board: Board, pick_weapon: Callable[[str], object]) -> None:
        self._board = board
        self.odds = OddsCard(pick_weapon)
        self.tray = Column(visible=False)
        self._spotlight = Column(visible=False, cached=True)
        self.widgets = self.tray, self.odds, self._spotlight
        self._tray_marks = Marks()
        """What was lit when the tray was laid: it must not move with the pointer."""
        self._tray_at: Point | None = None
        self._odds_for: Rect | None = None

    def lay_tray(self, tray: Widget | None) -> None:
        self._tray_marks = self._board.marks
        hold(self.tray, tray)

    def spotlight(self, shown: Widget | None) -> None:
        hold(self._spotlight, shown)

    def arrange(self, layout: Layout, plates: Sequence[Rect], side_in_use: bool) -> None:
        """`plates` are the panels that lie on the board."""
        self._arrange_tray(layout, plates, side_in_use)
        self._spotlight.place(layout.centred(self._spotlight.size_for(layout.clear.width)))
        self._arrange_odds(layout, plates)

    def _boxes(self, hexes: Iterable[Hex | None], share: float) -> list[Rect]:
        camera = self._board.camera
        return [camera.box(at).scale_by(share) for at in hexes if at and camera]

    def _landmarks(self, battle: Battle) -> list[Cover]:
        return [
            Cover(8, self._boxes((each.at for each in battle.fighters), 0.75)),
            Cover(2, self._boxes((each.at for each in battle.state.features), 0.55)),
        ]

    def _arrange_tray(self, layout: Layout, plates: Sequence[Rect], side_in_use: bool) -> None:
        size, lit = self._tray_size(self._board.px(trays.WIDTH)), self._tray_marks
        battle = self._board.battle
        if not (self.tray.visible and self._board.camera and battle):
            self.tray.place(layout.centred(size))
            return
        chosen = battle.fighter[lit.selected].at if lit.selected else None
        covers = [
            *self._landmarks(battle),
            Cover(60, self._boxes((*(lit.arrow or ()), *lit.targets, chosen), 0.9)),
            Cover(20, self._boxes((*lit.places, *lit.reach), 0.5)),
            Cover(9, plates),
            Cover(100 if side_in_use else 12, [layout.side]),
        ]
        place = layout.aside(size, covers, self._tray_at)
        self._tray_at = place.topleft
        if place.left == layout.side.left:
            place = layout.over_side(self._tray_size(layout.side.width))
        self.tray.place(place)

    def _tray_size(self, width: int) -> Size:
        return width, self.tray.size_for(width)[1]

    def _arrange_odds(self, layout: Layout, plates: Sequence[Rect]) -> None:
        board, odds = self._board, self.odds
        aim, lit, battle = odds.aim, board.marks, board.battle
        if not (aim and board.camera and battle):
            self._odds_for = None
            board.tether(None)
            return
        (target,) = self._boxes([battle.fighter[aim.strike.target].at], 0.9)
        covers = [
            *self._landmarks(battle),
            Cover(30, self._boxes((battle.fighter[aim.fighter].at, aim.charge_to), 0.75)),
            Cover(3, self._boxes((*lit.path, *lit.targets), 0.6)),
            Cover(0.2, self._boxes(lit.reach, 0.4)),
            Cover(1, plates),
        ]
        was = odds.rect.topleft if target == self._odds_for else None
        odds.place(layout.beside(odds.size_for(layout.clear.width), target, covers, was))
        self._odds_for = target
        board.tether(tether(target, odds.rect, board.px(2)))
