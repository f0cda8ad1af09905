"""The fantasy battle's table: it joins the board and the panels to the decision at hand."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist

from pygame import Rect

from wartable.engine.events import Event
from wartable.engine.options import Option
from wartable.engine.view import View
from wartable.fantasy.battle import Battle
from wartable.fantasy.state import Place, Unit
from wartable.geometry.plane import Point as Inches
from wartable.practice.marks import Pointed, Spot
from wartable_app.tables.fantasy import decisions, shapes
from wartable_app.tables.fantasy.animation import Animation, loudest
from wartable_app.tables.fantasy.board import Board
from wartable_app.tables.fantasy.mode import Deciding, Mode
from wartable_app.tables.fantasy.panels import rail
from wartable_app.tables.fantasy.panels.army_list import ArmyList
from wartable_app.tables.fantasy.panels.quests import QuestStrip
from wartable_app.tables.fantasy.panels.unit_card import UnitCard
from wartable_app.tables.kit import PROMPT_ROOM, Host, Stage, Table
from wartable_app.tables.marker import Circle
from wartable_app.widgets import Point, Screen, Stack, Widget

_SIDE_WIDTH = 276
_MARGIN, _GAP = 16, 10
_LIST_SHARE = 0.42
"""The most of the side column that the army list takes."""
_PLACE_RADIUS = 0.6


class FantasyTable(Table):
    names_pieces = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        decisions.add_keys(host.app.keymap)
        self.board = Board(self._refresh)
        self.board.adopt([self.marker])
        self.card = UnitCard()
        self.army = ArmyList(self._click_listed, self.inspect)
        self.quests = QuestStrip(host.choose)
        self._tray = Stack(visible=False)
        self.adopt([self.board, self.card, self.army, self.quests, self._tray])
        self._view: View | None = None
        self._animation: Animation | None = None
        self._middle = Rect()
        self._said: object = None
        self._odds: Widget | None = None
        self._offered: list[Widget] = []
        self._last_shown: str | None = None
        self._sequel: Callable[[Mode], object] | None = None

    @property
    def mode(self) -> Mode:
        return self.board.mode

    # What the frame asks

    def show(self, view: View) -> None:
        self._view, self._animation = view, None
        host, battle = self.host, Battle(view.state, view.content, [])
        mode = decisions.mode_for(host, battle)
        if isinstance(self.board.shown, Animation):
            mode.after_watching.start()
        if self.board.shown and self.board.shown.sequel:
            self._sequel, self.board.shown.sequel = self.board.shown.sequel, None
        if self._sequel and isinstance(mode, Deciding):
            sequel, self._sequel = self._sequel, None
            sequel(mode)
        mode.changed = self._refresh
        self._said, self._offered = None, []
        seat = self._near_seat(battle, mode)
        self.army.show(battle, seat, mode.waiting())
        self.quests.visible = battle.state.round > 0 and host.shows_aims
        self.quests.show(battle, seat, mode.quests())
        self.board.show(mode)
        self._bind(mode)
        self._refresh()

    def play(self, events: Sequence[Event], after: View) -> None:
        self.skip()
        self._show_odds(None)
        _hold(self._tray, None)
        if self._view is None:
            return
        if self.mode.hurried or not self.host.app.settings.pace:
            if sound := loudest(events):
                self.host.app.sounds.play(sound)
            return
        animation = Animation(self.host, self._view, events, after)
        if animation.advance(0):
            self._animation = animation
            animation.changed = partial(self.board.scene.show, animation.battle)
            animation.sequel = self.mode.sequel
            animation.follow = self.board.follow
            self.board.show(animation)
            self.animate()

    @property
    def busy(self) -> bool:
        return self._animation is not None

    def skip(self) -> None:
        self._animation = None

    def back(self) -> bool:
        cancelled = self.mode.back()
        self._refresh()
        return cancelled

    def handles(self, option: Option) -> bool:
        on_a_card = any(option == answer for _, answer in self.mode.quests().values())
        return (on_a_card and self.quests.visible) or self.mode.handles(option)

    def prompt_area(self) -> Rect:
        return self._middle

    def stage(self, view: View) -> Stage:
        return rail.stage(view)

    def seat_slot(self, view: View, seat: int) -> Widget | None:
        return rail.slot(view, seat)

    def locate(self, spot: Spot) -> Circle | None:
        """A piece is a unit."""
        if self.board.shown is None:
            return None
        lens, battle = self.board.lens, self.mode.battle
        if not isinstance(spot, str):
            return Circle(lens.pixel(Inches(*spot)), _PLACE_RADIUS * lens.inch)
        unit = battle.unit.get(spot)
        if unit is None or unit.place is not Place.TABLE:
            return None
        centre = shapes.middle(shapes.places(unit))
        reach = max(dist(centre, each.at) for each in unit.models) + battle.radius(unit)
        outline = tuple(lens.pixels(shapes.outline(battle, unit)))
        return Circle(lens.pixel(centre), reach * lens.inch, outline)

    def pointed_at(self, pos: Point) -> Pointed | None:
        spot = self.board.spot_at(pos)
        return Pointed(spot.at, spot.unit.id if spot.unit else None)

    def close_in(self) -> None:
        battle = self.mode.battle
        models = (place for each in battle.on_table() for place in shapes.places(each))
        spells = (each.at for each in battle.state.spells if each.at)
        self.board.close_in([*models, *spells, *battle.battlefield.markers])

    def inspect(self, piece: str | None) -> None:
        unit = self.mode.battle.unit.get(piece or "")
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
            screen.bind("fantasy.turn-left", partial(self._input, lambda: self.mode.rotate(-1)))
            screen.bind("fantasy.turn-right", partial(self._input, lambda: self.mode.rotate(1)))
            screen.bind("fantasy.next-unit", self._next_unit)
            screen.bind("fantasy.names", self.board.toggle_names)
            screen.bind("fantasy.accept", self._accept)
            if self.board.shown:
                self._bind(self.mode)

    def arrange(self) -> None:
        rect, gap = self.rect, self.px(_GAP)
        left, right = rect.left + self.px(_MARGIN), rect.right - self.px(4)
        top, bottom = rect.top + self.px(12), rect.bottom - self.px(12)
        if self.quests.visible:
            height = self.quests.size_for(right - left)[1]
            self.quests.place(Rect(left, bottom - height, right - left, height))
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
        """Where the tray hides least."""
        battle, lens = self.mode.battle, self.board.lens
        room = self.board.rect.inflate(-2 * self.px(_GAP), -2 * self.px(_GAP))
        rect = Rect((0, 0), self._tray.size_for(room.width)).clip((0, 0), room.size)
        units = [shapes.box(battle, each, lens) for each in battle.on_table()]
        near = [Rect(lens.pixel(each), (1, 1)) for each in self.mode.focus()]
        avoid = units + [each.inflate(16 * lens.inch, 16 * lens.inch) for each in near] * 2
        corners = ("topright", "bottomright", "topleft", "bottomleft")
        places = [rect.move_to(**{corner: getattr(room, corner)}) for corner in corners]
        return min(places, key=lambda place: len(place.collidelistall(avoid)))

    # Keeping up with the mode

    def _near_seat(self, battle: Battle, mode: Mode) -> int:
        """Between two people, the panels stay with the turn through the other's short answers."""
        if isinstance(mode, Deciding) and (mode.quests() or not battle.state.round):
            return mode.decision.seat
        return self.host.seat if len(self.host.arrangement.people) == 1 else battle.state.turn

    def _refresh(self, fully: bool = True) -> None:
        mode, host = self.mode, self.host
        self.board.repaint()
        if isinstance(mode, Animation):
            return
        self.card.show(mode.battle, self._unit_to_show())
        self.army.select(mode.selected)
        self._show_odds(mode.odds())
        if fully:
            _hold(self._tray, mode.tray())
        if not (isinstance(mode, Deciding) and host.decision is mode.decision):
            return
        words = mode.instruction() or mode.decision.prompt
        if words != self._said:
            self._said = words
            host.instruct(words, mode.title)
        if fully and ((buttons := mode.buttons()) or self._offered):
            self._offered = buttons
            host.offer(*buttons)

    def _show_odds(self, card: Widget | None) -> None:
        if card is not self._odds:
            self._odds = card
            self.host.aside(card)

    def _unit_to_show(self) -> Unit | None:
        """With none in hand or pointed at, the last that was, or else one of the near army."""
        battle = self.mode.battle
        unit = self.board.inspected or battle.unit.get(self.mode.selected or self._last_shown or "")
        army = [each for each in battle.state.units if each.seat == self.host.seat]
        unit = unit or next(iter(army), None)
        self._last_shown = unit.id if unit else None
        return unit

    # Input

    def _bind(self, mode: Mode) -> None:
        for action in mode.keys() if self.showing else ():
            self.screen.bind(action, partial(self._perform, action))

    def _perform(self, action: str) -> None:
        if perform := self.mode.keys().get(action):
            self._input(perform)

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
        unit = self.mode.battle.unit[id_]
        self._input(partial(self.mode.click_listed, unit))
        if unit.place is Place.TABLE:
            self.board.follow(shapes.places(unit))


def _hold(holder: Stack, content: Widget | None) -> None:
    if holder.children != ([content] if content else []):
        holder.set(content)
        holder.visible = content is not None
