"""The Underhive table: it joins the board and the panels to the decision at hand."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from wartable.engine.events import Event
from wartable.engine.options import Option
from wartable.engine.requests import Roll
from wartable.engine.view import View
from wartable.geometry.plane import Disc
from wartable.practice.marks import Pointed, Spot
from wartable.underhive.actions.menu import Entry
from wartable.underhive.battle import Battle
from wartable.underhive.options import Play
from wartable.underhive.state import Fighter, Gun, Phase, Place
from wartable_app.tables.kit import Host, Stage, Table
from wartable_app.tables.marker import Circle
from wartable_app.tables.parts import hold
from wartable_app.tables.underhive import decisions, landmarks, panels
from wartable_app.tables.underhive.acting import Acting
from wartable_app.tables.underhive.activating import Activating, Grouping
from wartable_app.tables.underhive.animation import Animation, loudest
from wartable_app.tables.underhive.any_order import AnyOrder
from wartable_app.tables.underhive.board import Board
from wartable_app.tables.underhive.idle_words import idle_words
from wartable_app.tables.underhive.layout import Layout
from wartable_app.tables.underhive.mode import Deciding, Mode, Odds, Offer
from wartable_app.tables.underhive.picking import Picking, subject
from wartable_app.widgets import Column, Point, Screen, Stack, Widget

_LINGER_SECONDS = 0.6
"""How long the odds stay, so that the pointer can cross from the target to their card."""
_ONE_FRAME = 2
"""In ticks, of which the first comes before this frame is drawn."""


class UnderhiveTable(Table):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.board = Board(self._refresh)
        self.board.adopt([self.marker])
        self.panel = panels.FighterPanel(self._pick_weapon)
        self.panel.grow = 1
        self.gang = panels.GangList(self._click_listed, self._hover_listed)
        self.bar = panels.ActionBar(self._act)
        self.aside = panels.Aside(host.choose)
        host.aside(self.aside)
        self._side = Column(self.panel, self.gang, gap=10)
        self._tray, self._shelf, self._sheet = (Stack(visible=False) for _ in range(3))
        self.adopt([self.board, self._side, self.bar, self._shelf, self._tray, self._sheet])
        self._layout = Layout(Rect(), 1)
        self._view: View | None = None
        self._animation: Animation | None = None
        self._said: object = None
        self._offering = self._rolling = False
        self._lingering = 0.0
        self._panels_wait = 0
        """Ticks. They follow a frame behind a fighter's reach, so that it shows at once."""
        self._on_the_card: tuple[object, ...] = (None,)
        self._gang_is_stale = False
        self._last_shown: str | None = None
        self._in_the_bar: str | None = None
        """Whose actions the bar has. It keeps them through an animation, so as not to flicker."""
        self._any_order = AnyOrder()
        self._due: Option | None = None
        """The next of a queue that is being taken in any order."""

    @property
    def mode(self) -> Mode:
        return self.board.mode

    # What the frame asks

    def show(self, view: View) -> None:
        self._view, self._animation = view, None
        battle = Battle(view.state, view.content, [])
        mode = decisions.mode_for(self.host, battle)
        if isinstance(self.board.shown, Animation):
            mode.after_watching.start()
        self.aside.show(battle, view, self.host.seat, self.host.decision, self.host.shows_aims)
        rolling = view.decision is not None and view.decision.kind == Roll.kind
        if rolling != self._rolling:  # The log has the dice so far, and needs the room.
            self._rolling = rolling
            self.host.aside(None if rolling else self.aside)
        if isinstance(self.board.shown, Activating) and isinstance(mode, Acting | Grouping):
            self._panels_wait = _ONE_FRAME
        else:
            self._panels_wait = 0
        self._take_up(mode)
        self._follow_the_queue(mode)

    def _follow_the_queue(self, mode: Mode) -> None:
        if isinstance(mode, Picking):
            mode.waive = self._any_order.waive
        decision = self.host.decision
        self._due = self._any_order.answer(decision) if decision else None
        if self._due:
            self.animate()

    def play(self, events: Sequence[Event], after: View) -> None:
        self.skip()
        self.aside.odds.clear()
        if self._view is None or not self._view.state.terrain.tiles:
            return
        if not self.host.app.settings.pace:
            if sound := loudest(events):
                self.host.app.sounds.play(sound)
            return
        animation = Animation(self.host, self._view, events, after)
        if animation.advance(0):
            self._animation = animation
            animation.changed, animation.follow = self._restage, self.board.follow
            self._take_up(animation)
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
        return isinstance(option, Play) or self.mode.handles(option)

    def prompt_area(self) -> Rect:
        return self._layout.middle

    def stage(self, view: View) -> Stage:
        return panels.stage(view)

    def seat_slot(self, view: View, seat: int) -> Widget | None:
        return panels.ready_pips(view, seat)

    def locate(self, spot: Spot) -> Circle | None:
        if not (found := self.board.shown and landmarks.disc_of(self.mode.battle, spot)):
            return None
        lens, terrain = self.board.lens, self.mode.battle.state.terrain
        piece = terrain.piece(spot) if isinstance(spot, str) else None
        corners = () if piece is None or isinstance(piece.shape, Disc) else piece.shape
        return Circle(lens.pixel(found.centre), found.radius * lens.inch, (*lens.pixels(corners),))

    def pointed_at(self, pos: Point) -> Pointed | None:
        spot = landmarks.spot_at(self.mode.battle, self.board.lens.point(pos))
        piece = spot.fighter or spot.piece
        return Pointed(spot.at, piece.id if piece else None)

    def inspect(self, piece: str | None) -> None:
        self._hover_listed(piece)

    def tick(self, dt: float) -> bool:
        if due := self._due:
            self._due = None
            self.host.choose(due)
        if animation := self._animation:
            pace = self.host.app.settings.pace
            if not (pace and animation.advance(dt / pace)):
                self._animation = None
            self.board.repaint()
        if self._lingering and not self.aside.odds.hovered:
            self._lingering = max(0, self._lingering - dt)
            if not self._lingering:
                self.aside.odds.clear()
        if self._panels_wait:
            self._panels_wait -= 1
            self._show_panels()
        return self.busy or bool(self._lingering or self._panels_wait or self._due)

    # Layout

    def attach(self, screen: Screen | None, scale: float) -> None:
        super().attach(screen, scale)
        if screen:
            screen.bind("underhive.turn-left", partial(self._input, lambda: self.mode.rotate(-1)))
            screen.bind("underhive.turn-right", partial(self._input, lambda: self.mode.rotate(1)))
            screen.bind("underhive.next-fighter", self._next_fighter)

    def arrange(self) -> None:
        shelf = self._shelf.size_for(self.rect.width)[1] * self._shelf.visible
        bare = self.host.only_watches and not shelf
        layout = Layout(
            self.rect, self.scale, panels=self._side.visible, bar=None if bare else shelf
        )
        self._layout = layout
        self.board.place(layout.board)
        self.marker.place(layout.board)
        self._side.place(layout.side)
        self.bar.place(layout.bar)
        self._shelf.place(layout.bar)
        self._sheet.place(layout.sheet)
        if self._tray.visible:
            battle, lens = self.mode.battle, self.board.lens
            bases = [lens.box(battle.base(each)).scale_by(2) for each in battle.on_table()]
            near = [Rect(lens.pixel(each), (1, 1)) for each in self.mode.focus()]
            near = [each.inflate(5 * lens.inch, 5 * lens.inch) for each in near]
            size = self._tray.size_for(layout.board.width)
            self._tray.place(layout.tray(size, bases + near * len(bases)))

    # Keeping up with the mode

    def _take_up(self, mode: Mode) -> None:
        if not self.busy:
            mode.changed = self._refresh
        self._said, self._offering, self._lingering = None, False, 0
        sheet, shelf = mode.sheet(), mode.shelf()
        hold(self._sheet, sheet)
        hold(self._shelf, None if sheet else shelf)
        self.board.visible = sheet is None
        state = mode.battle.state
        begun = state.round > 0 or state.phase is Phase.PRIORITY
        deploying = any(each.place is not Place.HOME for each in state.fighters)
        self._side.visible = sheet is None and (begun or deploying)
        self.bar.visible = sheet is None and shelf is None and not self.host.only_watches
        self.board.show(mode, self.host.seat)
        self._gang_is_stale = True
        if not self.busy:
            self._on_the_card = self._on_the_card[:1]
        self._refresh()

    def _restage(self) -> None:
        self.board.scene.show(self.mode.battle, self.host.seat)
        self._gang_is_stale = True
        self._refresh(False)

    def _show_gang(self) -> None:
        self._gang_is_stale, decision = False, self.host.decision
        listed = decision.options if decision and decision.kind != "action" else ()
        self.gang.show(self.mode.battle, self.host.seat, [subject(each) for each in listed])

    def _refresh(self, fully: bool = True) -> None:
        mode, host = self.mode, self.host
        self.board.repaint()
        shown = self._fighter_to_show()
        if not (fully or self._panels_wait) and (shown and shown.id) != self._on_the_card[0]:
            self._panels_wait = _ONE_FRAME
        self._show_panels()
        if fully:
            hold(self._tray, mode.tray())
        if not (isinstance(mode, Deciding) and host.decision is mode.decision):
            return
        self._show_odds(mode.odds() if host.shows_odds else None, linger=not fully)
        words = mode.instruction() or mode.decision.prompt
        if words != self._said:
            self._said = words
            host.instruct(words, mode.title)
        if fully and ((buttons := mode.buttons()) or self._offering):
            self._offering = bool(buttons)
            host.offer(*buttons)

    def _show_odds(self, odds: Odds | None, *, linger: bool) -> None:
        card = self.aside.odds
        if odds:
            self._lingering = 0
            odds(card)
        elif not linger:
            card.clear()
        elif card.visible and not self._lingering:
            self._lingering = _LINGER_SECONDS
            self.animate()

    def _fighter_to_show(self) -> Fighter | None:
        battle = self.mode.battle
        selected = battle.fighter.get(self.mode.selected or "")
        return self.board.inspected or selected or self._resting_fighter(battle)

    def _show_card(self, offer: Offer) -> None:
        """It is slow to make, so through an animation it changes only with the fighter."""
        shown = self._fighter_to_show()
        id_ = shown.id if shown else None
        offer = offer if id_ == self.mode.selected else Offer()
        wanted = id_, tuple(offer.guns), offer.chosen, offer.stat
        if wanted == self._on_the_card or (self.busy and id_ == self._on_the_card[0]):
            return
        self._on_the_card = wanted
        self.panel.show(self.mode.battle, shown, offer.guns, offer.chosen, offer.stat)
        if shown and shown.seat == self.host.seat:
            self._last_shown = id_

    def _show_panels(self) -> None:
        if self._panels_wait:
            self.animate()
            return
        mode = self.mode
        battle, offer = mode.battle, mode.offer()
        self._show_card(offer)
        if self._gang_is_stale:
            self._show_gang()
        self.gang.select(mode.selected)
        activation = battle.state.activation
        acting = battle.fighter[activation.fighter] if activation else None
        left = activation.left if activation else 0
        if not (self.busy and acting and acting.id == self._in_the_bar):
            self._in_the_bar = acting.id if acting else None
            self.bar.show(battle, acting, offer.entries, left, idle_words(mode))
            self.bar.light(offer.lit)

    def _resting_fighter(self, battle: Battle) -> Fighter | None:
        """The last one of the near gang that was shown, or else its first."""
        crew = [each for each in battle.state.fighters if each.seat == self.host.seat]
        gang = battle.on_table(self.host.seat) or [e for e in crew if e.place is not Place.HOME]
        return next(
            (each for each in gang if each.id == self._last_shown), gang[0] if gang else None
        )

    # Input

    def _input(self, give: Callable[[], object]) -> None:
        if not self.busy:
            give()
            self._refresh()

    def _next_fighter(self) -> None:
        self._input(self.mode.next_fighter)
        self.board.follow(self.mode.focus())

    def _act(self, entry: Entry) -> None:
        self._input(partial(self.mode.act, entry.name))

    def _pick_weapon(self, gun: Gun) -> None:
        self._input(partial(self.mode.pick_weapon, gun))

    def _click_listed(self, id_: str) -> None:
        fighter = self.mode.battle.fighter[id_]
        self._input(partial(self.mode.click_listed, fighter))
        if fighter.place is Place.TABLE:
            self.board.follow([fighter.at])

    def _hover_listed(self, id_: str | None) -> None:
        fighter = self.mode.battle.fighter.get(id_ or "")
        if fighter is not self.board.listed:
            self.board.listed = fighter
            self._refresh(False)
