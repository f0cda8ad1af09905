"""A massed battle's table: it joins the board and the panels to the decision at hand."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist
from typing import Any, ClassVar, Generic

from pygame import Rect

from wartable.engine.events import Event
from wartable.engine.options import Option
from wartable.engine.view import View
from wartable.geometry.plane import Point as Inches
from wartable.practice.marks import Pointed, Spot
from wartable_app.tables.kit import PROMPT_ROOM, Host, Table
from wartable_app.tables.marker import Circle
from wartable_app.tables.massed.animation import Animation
from wartable_app.tables.massed.army_list import ArmyList
from wartable_app.tables.massed.board import Board
from wartable_app.tables.massed.figures import U
from wartable_app.tables.massed.mode import B, Deciding, Mode
from wartable_app.tables.massed.unit_card import UnitCard
from wartable_app.tables.parts import hold
from wartable_app.widgets import Point, Screen, Stack, Widget

_SIDE_WIDTH = 276
_MARGIN, _GAP = 16, 10
_LIST_SHARE = 0.42
"""The most of the side column that the army list takes."""
_PLACE_RADIUS = 0.6


class MassedTable(Table, Generic[B, U]):
    """The unit card and the army list stand left of the board, and `foot` lies under them all."""

    names_pieces = True
    animation: ClassVar[Any]
    """Its kind of `Animation`, which is made from the host, a view, events and the next view."""

    def __init__(
        self, host: Host, board: Board[B, U], card: Callable[[B, U, str], Widget], foot: Widget
    ) -> None:
        super().__init__(host)
        self.board, self.foot = board, foot
        board.changed, board.skip = self._refresh, self.skip
        board.adopt([self.marker])
        self.card = UnitCard(card)
        self.army = ArmyList(self._click_listed, self.inspect)
        self._tray = Stack(visible=False)
        self.adopt([self.board, self.card, self.army, foot, self._tray])
        self._view: View | None = None
        self._animation: Animation[B, U] | None = None
        self._middle = Rect()
        self._said: object = None
        self._odds: Widget | None = None
        self._offered: list[Widget] = []
        self._last_shown = 0, ""
        """The seat that was at the screen, and the unit that it last had in hand or pointed at."""
        self._sequel: Callable[[Any], object] | None = None

    @property
    def mode(self) -> Mode[B, U]:
        return self.board.mode

    # For subclasses

    def mode_for(self, view: View) -> Mode[B, U]:
        raise NotImplementedError

    def show_panels(self, mode: Any) -> None:
        """Bring `army` and `foot` up to date, for a mode that `mode_for` has made."""
        raise NotImplementedError

    def buttons(self, mode: Deciding[B, U]) -> list[Widget]:
        return mode.buttons()

    def landmarks(self) -> Sequence[Inches]:
        """What `close_in` keeps in view besides the units."""
        return ()

    # What the frame asks

    def show(self, view: View) -> None:
        self._view, self._animation = view, None
        mode = self.mode_for(view)
        if isinstance(self.board.shown, Animation):
            mode.after_watching.start()
        if self.board.shown and self.board.shown.sequel:
            self._sequel, self.board.shown.sequel = self.board.shown.sequel, None
        if self._sequel and isinstance(mode, Deciding):
            sequel, self._sequel = self._sequel, None
            sequel(mode)
        mode.changed = self._refresh
        self._said, self._offered = None, []
        self.show_panels(mode)
        self.board.show(mode)
        self._bind(mode)
        self._refresh()

    def play(self, events: Sequence[Event], after: View) -> None:
        self.skip()
        self._show_odds(None)
        hold(self._tray, None)
        if self._view is None:
            return
        if self.mode.hurried or not self.host.app.settings.pace:
            if sound := self.animation.loudest(events):
                self.host.app.sounds.play(sound)
            return
        animation = self.animation(self.host, self._view, events, after)
        if animation.advance(0):
            self._animation = animation
            animation.changed = partial(self.board.scene.show, animation)
            animation.sequel = self.mode.sequel
            animation.follow = self.board.follow
            self.board.show(animation)
            self.animate()

    @property
    def busy(self) -> bool:
        return self._animation is not None

    def skip(self) -> None:
        self._animation = None

    def listens_at(self, pos: Point) -> bool:
        return self.hit(pos) is self.board

    def back(self) -> bool:
        cancelled = self.mode.back()
        self._refresh()
        return cancelled

    def handles(self, option: Option) -> bool:
        return self.mode.handles(option)

    def prompt_area(self) -> Rect:
        return self._middle

    def locate(self, spot: Spot) -> Circle | None:
        """A piece is a unit."""
        if self.board.shown is None:
            return None
        lens, figures = self.board.lens, self.mode.figures
        if not isinstance(spot, str):
            return Circle(lens.pixel(Inches(*spot)), _PLACE_RADIUS * lens.inch)
        unit = figures.unit.get(spot)
        if unit is None or not figures.stands(unit):
            return None
        centre = figures.middle(unit)
        reach = max(dist(centre, each.at) + figures.radius(unit, each) for each in unit.models)
        outline = tuple(lens.pixels(figures.outline(unit)))
        return Circle(lens.pixel(centre), reach * lens.inch, outline)

    def pointed_at(self, pos: Point) -> Pointed | None:
        spot = self.board.spot_at(pos)
        return Pointed(spot.at, spot.unit.id if spot.unit else None)

    def close_in(self) -> None:
        models = (each.at for unit in self.mode.figures.on_table() for each in unit.models)
        self.board.close_in([*models, *self.landmarks()])

    def inspect(self, piece: str | None) -> None:
        unit = self.mode.figures.unit.get(piece or "")
        if unit is not self.board.listed:
            self.board.listed = unit
            self.mode.hover_listed(unit)
            self._refresh(False)

    def tick(self, dt: float) -> bool:
        if animation := self._animation:
            pace = self.host.app.settings.pace
            if not (pace and animation.advance(dt / pace)):
                self._animation = None
            self.board.repaint()
        return self.busy

    # Layout

    def attach(self, screen: Screen | None, scale: float) -> None:
        super().attach(screen, scale)
        if screen:
            screen.bind("massed.turn-left", partial(self._input, lambda: self.mode.rotate(-1)))
            screen.bind("massed.turn-right", partial(self._input, lambda: self.mode.rotate(1)))
            screen.bind("massed.next-unit", self._next_unit)
            screen.bind("massed.names", self.board.toggle_names)
            screen.bind("massed.accept", self._accept)
            if self.board.shown:
                self._bind(self.mode)

    def arrange(self) -> None:
        rect, gap = self.rect, self.px(_GAP)
        left, right = rect.left + self.px(_MARGIN), rect.right - self.px(4)
        top, bottom = rect.top + self.px(12), rect.bottom - self.px(12)
        if self.foot.visible:
            height = self.foot.size_for(right - left)[1]
            self.foot.place(Rect(left, bottom - height, right - left, height))
            bottom -= height + gap
        width = self.px(_SIDE_WIDTH)
        height = min(self.army.size_for(width)[1], round((bottom - top) * _LIST_SHARE))
        self.army.place(Rect(left, bottom - height, width, height))
        self.card.place(Rect(left, top, width, bottom - height - gap - top))
        left, under = left + width + gap, rect.top + self.px(PROMPT_ROOM)
        self._middle = Rect(left, rect.top, right - left, bottom - rect.top)
        self.board.place(Rect(left, under, right - left, bottom - under))
        self.marker.place(self.board.rect)
        if self._tray.visible:
            self._tray.place(self._quiet_corner())

    def _quiet_corner(self) -> Rect:
        """Where the tray hides least: in a corner, or else between the armies."""
        figures, lens = self.mode.figures, self.board.lens
        room = self.board.rect.inflate(-2 * self.px(_GAP), -2 * self.px(_GAP))
        rect = Rect((0, 0), self._tray.size_for(room.width)).clip((0, 0), room.size)
        units = [figures.box(each, lens) for each in figures.on_table()]
        near = [Rect(lens.pixel(each), (1, 1)) for each in self.mode.focus()]
        close, wide = ([e.inflate(n * lens.inch, n * lens.inch) for e in near] for n in (8, 16))
        avoid = units + close * 2, wide
        corners = ("topright", "bottomright", "topleft", "bottomleft", "midright", "midleft")
        places = [rect.move_to(**{corner: getattr(room, corner)}) for corner in corners]
        return min(places, key=lambda place: [len(place.collidelistall(each)) for each in avoid])

    # Keeping up with the mode

    def _refresh(self, fully: bool = True) -> None:
        mode, host = self.mode, self.host
        self.board.repaint()
        if isinstance(mode, Animation):
            return
        self.card.show(mode.battle, self._unit_to_show(), mode.figures.acting)
        self.army.select(mode.selected)
        self._show_odds(mode.odds())
        if fully:
            hold(self._tray, mode.tray())
        if not (isinstance(mode, Deciding) and host.decision is mode.decision):
            return
        words = mode.instruction() or mode.decision.prompt
        if words != self._said:
            self._said = words
            host.instruct(words, mode.title)
        if fully and ((buttons := self.buttons(mode)) or self._offered):
            self._offered = buttons
            host.offer(*buttons)

    def _show_odds(self, card: Widget | None) -> None:
        if card is not self._odds:
            self._odds = card
            self.host.aside(card)

    def _unit_to_show(self) -> U | None:
        """With none in hand or pointed at, this player's last if it lives, or one of their own."""
        units, seat = self.mode.figures.unit, self.host.seat
        if unit := self.board.inspected or units.get(self.mode.selected or ""):
            self._last_shown = seat, unit.id
            return unit
        viewer, id_ = self._last_shown
        if viewer == seat and id_ in units and units[id_].models:
            return units[id_]
        army = (each for each in units.values() if each.seat == seat)
        return min(army, key=lambda each: not each.models, default=None)

    # Input

    def _bind(self, mode: Mode[B, U]) -> None:
        for action in mode.keys() if self.showing else ():
            self.screen.bind(action, partial(self._perform, action))

    def _perform(self, action: str) -> None:
        if perform := self.mode.keys().get(action):
            self._input(perform)
            self.board.follow(self.mode.focus())

    def _input(self, give: Callable[[], object]) -> None:
        if not self.busy:
            give()
            self._refresh()

    def _accept(self) -> None:
        """The screen's own use for the key, such as a guide's Next, comes first."""
        if self.screen.perform(["confirm"]):
            return
        main = next((each for each in self._offered if each.action == "table.go"), None)
        if main and main.showing and not self.busy:
            main.press()

    def _next_unit(self) -> None:
        self._input(self.mode.next_unit)
        self.board.follow(self.mode.focus())

    def _click_listed(self, id_: str) -> None:
        unit = self.mode.figures.unit[id_]
        self._input(partial(self.mode.click_listed, unit))
        if self.mode.figures.stands(unit):
            self.board.follow(self.mode.figures.places(unit))
