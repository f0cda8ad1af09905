"""The table of any game on Underworlds' rules: it joins board, panel and hand to the decision."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial

import pygame
from pygame import Rect

from wartable.engine.events import Event
from wartable.engine.options import Option
from wartable.engine.view import View
from wartable.practice import marks
from wartable.underworlds import sheets
from wartable.underworlds.actions import ATTACK
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.sheets import FighterSheet
from wartable.underworlds.state import CHARGE
from wartable_app.tables.key_strip import KeyHint
from wartable_app.tables.kit import Host, Table
from wartable_app.tables.marker import Circle
from wartable_app.tables.parts import hold
from wartable_app.tables.underworlds import inspection
from wartable_app.tables.underworlds.abilities import action_texts
from wartable_app.tables.underworlds.animation import Animation, loudest
from wartable_app.tables.underworlds.board import Board
from wartable_app.tables.underworlds.camera import Spot
from wartable_app.tables.underworlds.decisions import Decisions
from wartable_app.tables.underworlds.fighter_panel import FighterPanel
from wartable_app.tables.underworlds.floating import Floating
from wartable_app.tables.underworlds.hand import Hand
from wartable_app.tables.underworlds.layout import Layout
from wartable_app.tables.underworlds.marks import Marks, Motion
from wartable_app.tables.underworlds.mode import Deciding, Mode
from wartable_app.tables.underworlds.pointing import Pointing
from wartable_app.tables.underworlds.steering import Steering, for_the_keyboard
from wartable_app.widgets import Point, Screen, Stack, Widget


class HexTable(Table):
    """It knows neither a game's phases nor its number of seats.

    A game's table sets the types below, passes in its own side panels, and overrides the
    methods under "A game's share".
    """

    decisions_type = Decisions
    hand_type = Hand
    animation_type = Animation
    board_type = Board
    layout_type = Layout
    passes_on = ("table.go",)

    def __init__(self, host: Host, sides: Sequence[Widget]) -> None:
        super().__init__(host)
        self.decisions = self.decisions_type()
        self.board = self.board_type(
            self._hover, self._click, self._camera_moved, self._board_focused
        )
        self.board.adopt([self.marker])
        self.panel = FighterPanel(self._act, self.inspect_fighter, self.inspect_card)
        self.hand = self.hand_type(self._click_card, self.inspect_card)
        self._floating = Floating(self.board, self._pick_weapon)
        self.odds, self.tray = self._floating.odds, self._floating.tray
        self._steering = Steering(self)
        self._pointing = Pointing(self.board, self.odds)
        self._panels = self.hand, self.panel, *sides
        self.page = Stack(visible=False)
        self.adopt([self.board, *self._panels, self.page, *self._floating.widgets])
        self._layout = self.layout_type(Rect(), 1)
        self._view: View | None = None
        self.battle: Battle
        self.mode: Mode
        self._animation: Animation | None = None
        self._listed: str | None = None
        self._said: object = None

    # A game's share

    @abstractmethod
    def show_sides(self, battle: Battle, shown: Mapping[str, FighterSheet]) -> None:
        """Bring the side panels up to date. Also called for each step of an animation."""

    @abstractmethod
    def arrange_sides(self, layout: Layout) -> Sequence[Rect]:
        """Place `panel` and the side panels. Returns the places of those that lie on the board."""

    def board_areas(self, layout: Layout) -> Sequence[Rect]:
        """The hexes fill whichever suits them best. The first reaches down to the hand."""
        return [layout.clear]

    def show_selected(self, fighter: str | None) -> None:
        """Mark it in the side panels."""

    # What the frame asks

    def show(self, view: View) -> None:
        self.skip()
        self._view, self.battle = view, sheets.battle_of(view)
        self._said = self._listed = None
        self.mode = mode = self.decisions.mode_for(self.host, self.battle)
        self.draw_up(self.battle)
        self.hand.show(self.battle, self.host.seat, mode)
        page = mode.page()
        hold(self.page, page)
        for part in self._panels:
            part.visible = self.board.has_field and page is None
        if buttons := mode.buttons():
            self.host.offer(*buttons)
        self.board.hush()
        self._pointing.look()
        self._refresh()
        self._reveal_choice()
        self.lay_tray(mode.tray())
        self._steering.lead()

    def play(self, events: Sequence[Event], after: View) -> None:
        self.skip()
        if self._view is None or not self.board.has_field:
            return
        self.board.hush()
        self._steering.uncover()
        if self.host.app.settings.pace and events:
            selected, self.mode = self.mode.selected, Mode(self.host, self.battle)
            self.mode.selected = selected
            self.hand.show(self.battle, self.host.seat, self.mode)
            self._refresh()
            self._animation = self.animation_type(self, self.host, self._view, events)
            self.animate()
        elif sound := loudest(events):
            self.host.app.sounds.play(sound)

    @property
    def busy(self) -> bool:
        return self._animation is not None

    def skip(self) -> None:
        self._animation = None
        self.board.move(Motion())
        self.board.mark(Marks())
        self.lay_tray(None)
        self.spotlight(None)

    def back(self) -> bool:
        cancelled = self.mode.back()
        self._refresh()
        return cancelled

    def handles(self, option: Option) -> bool:
        return self.mode.handles(option)

    def prompt_area(self) -> Rect:
        return self._layout.middle

    def key_hints(self) -> Sequence[KeyHint]:
        return self._steering.hints()

    def locate(self, spot: marks.Spot) -> Circle | None:
        return self.board.locate(spot)

    def pointed_at(self, pos: Point) -> marks.Pointed | None:
        return self.board.pointed_at(pos)

    def inspect(self, piece: str | None) -> None:
        self.hover_listed(piece if piece in self.board.sheets else None)

    # What an animation asks

    def draw_up(self, battle: Battle) -> None:
        shown = {each.id: sheets.fighter_sheet(battle, each) for each in battle.fighters}
        self.board.show(battle, shown)
        self.show_sides(battle, shown)
        self._show_fighter()

    def lay_tray(self, tray: Widget | None) -> None:
        self._floating.lay_tray(tray)

    def spotlight(self, shown: Widget | None) -> None:
        self._floating.spotlight(shown)

    def tick(self, dt: float) -> bool:
        pace = self.host.app.settings.pace
        if self._animation and not (pace and self._animation.advance(dt / pace)):
            self._animation = None
        if self._pointing.tick(dt):
            self._refresh()
        return self.busy or bool(self._pointing.lingering)

    # Layout

    def attach(self, screen: Screen | None, scale: float) -> None:
        super().attach(screen, scale)
        if screen:
            screen.bind("underworlds.zoom-in", partial(self.board.zoom, 1))
            screen.bind("underworlds.zoom-out", partial(self.board.zoom, -1))
            self._steering.bind(screen)

    def arrange(self) -> None:
        layout = self._layout = self.layout_type(self.rect, self.scale)
        self.board.fit(self.rect, self.board_areas(layout))
        prompt = layout.middle.move_to(height=layout.clear.top - layout.middle.top)
        self.board.beside = layout.side, prompt
        self.marker.place(self.rect)
        self.hand.place(layout.hand)
        self.page.place(layout.page)
        self._floating.arrange(layout, self.arrange_sides(layout), self.panel.offering)

    # Keeping up with the pointer and the mode

    def _refresh(self, actions: bool = True) -> None:
        if self.busy:
            self._show_fighter()
            return
        mode, spot = self.mode, self._pointing.spot
        aim = mode.aim(spot)
        self.board.mark(mode.marks(spot))
        self.odds.show(self.battle, aim if self.showing else None, self.host.shows_odds)
        self._show_fighter()
        if actions:
            self.panel.offer(mode.actions(), action_texts(self.battle, mode.selected))
        self.panel.highlight((CHARGE if aim.route else ATTACK) if aim else mode.action)
        if isinstance(mode, Deciding) and self.host.decision is not None:
            words = mode.instruction(spot) or mode.decision.prompt
            if self._pointing.keyed or self.host.app.by_keyboard:
                words = for_the_keyboard(words, self.host.app.keymap)
            if words != self._said:
                self._said = words
                self.host.instruct(words, self.decisions.title_of(mode.decision))

    def _show_fighter(self) -> None:
        """The one pointed at, unless it is being aimed at; else the one selected."""
        shown, selected, spot = self.board.sheets, self.mode.selected, self._pointing.spot
        pointed = self.board.fighter_at(spot.at) if spot and not self.odds.aim else None
        own = [key for key, each in shown.items() if each.fighter.seat == self.host.seat]
        own.sort(key=lambda key: shown[key].fighter.out)
        sheet = shown[self._listed or pointed or selected or (own or [*shown])[0]]
        self.panel.show(sheet, shown[selected].fighter if selected else None)
        self.show_selected(selected)

    def _reveal_choice(self) -> None:
        """When zoomed in: all that is lit if it fits, and at least the fighter or the first."""
        marks, selected = self.board.marks, self.mode.selected
        at = self.battle.fighter[selected].at if selected else None
        lit = [each for each in (at, *marks.targets, *marks.places, *marks.reach) if each]
        self.board.bring_into_view(lit)
        self.board.bring_into_view(lit[:1])

    def _camera_moved(self) -> None:
        self._pointing.settle(None)
        self._refresh()

    def _board_focused(self, focused: bool) -> None:
        self._steering.board_focused(focused)

    def point_by_key(self, spot: Spot | None) -> None:
        self._pointing.keyed = spot
        if self.marker.picker:
            self.marker.picker.hovered(self.board.pointed_at(self.board.focus_point))
        self._refresh(actions=False)

    def _hover(self, pos: Point | None) -> None:
        if pos:
            self._steering.put_away()
        if self._view and self._pointing.move(pos):
            self._refresh(actions=False)
        elif self._pointing.lingering:
            self.animate()

    def on_hover(self, pos: Point | None) -> None:
        if self._pointing.stray():
            self._refresh(actions=False)

    # Input. The public methods are for the side panels.

    def on_action(self, action: str) -> bool:
        return self._steering.on_action(action)

    def pick(self, waypoint: bool) -> None:
        """What is pointed at."""
        if spot := self._pointing.spot:
            self.mode.click(spot, waypoint)
            self._refresh()

    def hover_listed(self, fighter: str | None) -> None:
        if fighter != self._listed:
            self._listed = fighter
            self._show_fighter()

    def click_listed(self, fighter: str) -> None:
        self.mode.click_listed(self.battle.fighter[fighter])
        self._refresh()
        self._reveal_choice()
        self._steering.lead()

    def inspect_card(self, card: Card) -> None:
        inspection.inspect_card(self.host.app, card)

    def inspect_fighter(self, fighter: str) -> None:
        inspection.inspect_fighter(self.host.app, self.battle, fighter)

    def inspect_side(self, seat: int, pile: str) -> None:
        inspection.inspect_side(self.host.app, self.battle, seat, pile)

    def _click(self, spot: Spot | None, button: int) -> None:
        fighter = self.board.fighter_at(spot.at) if spot else None
        self._pointing.settle(spot)
        if button == pygame.BUTTON_RIGHT and fighter:
            self.inspect_fighter(fighter)
        elif button == pygame.BUTTON_RIGHT:
            self.back()
        elif spot and button == pygame.BUTTON_LEFT:
            self.pick(bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))

    def _click_card(self, card: Card) -> None:
        if not self.mode.click_card(card.id):
            self.inspect_card(card)

    def _act(self, action: str) -> None:
        self.mode.act(action)
        self._refresh()
        self._steering.lead()

    def _pick_weapon(self, weapon: str) -> None:
        self.mode.weapon = weapon
        self._refresh()
