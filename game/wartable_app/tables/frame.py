"""What the table screen and the replay share: a ruleset's table within the frame."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pygame import Rect

from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.ruleset import Side
from wartable.engine.view import View
from wartable.errors import IllegalChoice
from wartable_app.art import palette, panels, text
from wartable_app.match.arrangement import Arrangement
from wartable_app.tables.key_strip import KeyHint, KeyStrip, hint
from wartable_app.tables.kit import Kit, Table, kit_for
from wartable_app.tables.log import BattleLog
from wartable_app.tables.pieces import side_look, side_mark
from wartable_app.tables.top_bar import BAR_HEIGHT, TopBar
from wartable_app.widgets import (
    Column,
    Divider,
    Label,
    Panel,
    Point,
    Row,
    Screen,
    Stack,
    Text,
    Widget,
    Words,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_SIDE_WIDTH = 300
_LEAST_LOG = 130
_READABLE_LOG = 230
"""What the log keeps from an aside that can scroll."""
_ASIDE_ROOM = 200
"""What an aside keeps from a coach."""


class PromptLine(Panel):
    """Whose decision it is and what to do. It wraps rather than clips."""

    def __init__(self, livery: Callable[[int], int] = int) -> None:
        super().__init__(padding=(14, 6, 20, 6), name="prompt")
        self._livery = livery
        self._said: tuple[int | None, str, Words] | None = None

    def say(self, seat: int | None, title: str, words: Words) -> None:
        if (seat, title, words) == self._said:
            return
        self._said = seat, title, words
        seat = None if seat is None else self._livery(seat)
        colour = palette.GOLD if seat is None else palette.side(seat)
        self.look = replace(panels.GILDED if seat is None else side_look(seat), radius=18, shadow=8)
        if not isinstance(words, str):
            size = text.PROMPT.size
            words = [
                part if isinstance(part, str) else part._replace(style=replace(part[1], size=size))
                for part in words
            ]
        self.set(
            Row(
                None if seat is None else side_mark(seat, 20),
                Label(title, text.Style(18, colour, "semibold"), max_width=300, may_shorten=True),
                Divider(palette.mix(palette.INK, colour, 0.45), height=20, anchor="centre"),
                Text(words, text.PROMPT, name="instruction"),
                gap=11,
                align="centre",
            )
        )


class _Playfield(Widget):
    """The table with the prompt over it. While the table animates, a click skips."""

    keyed_elsewhere = True

    def __init__(self, table: Table, prompt: PromptLine, skip: Callable[[], object]) -> None:
        super().__init__()
        self._table, self._prompt, self._skip = table, prompt, skip
        self.set_children([table, prompt])

    def arrange(self) -> None:
        self._table.place(self.rect)
        area = self._table.prompt_area()
        rect = Rect((0, 0), self._prompt.size_for(area.width - self.px(16)))
        rect.midtop = area.centerx, area.top + self.px(8)
        self._prompt.place(rect)

    def hit(self, pos: Point) -> Widget | None:
        shielded = self._table.busy and not self._table.listens_at(pos)
        return self if shielded and self.rect.collidepoint(pos) else super().hit(pos)

    def on_press(self, pos: Point, button: int) -> bool:
        if self._table.busy:
            self._skip()
        return False


class _Side(Widget):
    """From the top: a coach, the table's aside, the log, the keys and the buttons."""

    def __init__(
        self, coach: Widget, aside: Widget, log: Widget, keys: Widget, controls: Widget
    ) -> None:
        super().__init__()
        self.set_children([log, aside, coach, keys, controls])

    def arrange(self) -> None:
        log, aside, coach, keys, controls = self.children
        gap = self.px(12)
        area = self.rect.inflate(-self.px(24), -2 * gap).move(-self.px(4), 0)
        foot = min(controls.size_for(area.width)[1], area.height - self.px(_LEAST_LOG) - gap)
        controls.place(Rect(area.left, area.bottom - foot, area.width, foot))
        area.height -= foot + gap
        if keys.visible:
            height = min(keys.size_for(area.width)[1], area.height)
            keys.place(Rect(area.left, area.bottom - height, area.width, height))
            area.height = max(0, area.height - height - gap // 2)
        if coach.visible:
            most = area.height - self.px(_ASIDE_ROOM) * aside.visible
            height = min(coach.size_for(area.width)[1], max(most, area.height // 2))
            coach.place(Rect(area.topleft, (area.width, height)))
            area = Rect(area.left, area.top + height + gap, area.width, area.height - height - gap)
        log.visible = not (coach.visible or keys.visible) or area.height >= self.px(_LEAST_LOG)
        if not aside.visible:
            log.place(area)
            return
        wanted, most = aside.size_for(area.width)[1], area.height - self.px(_LEAST_LOG) - gap
        height = max(0, min(wanted, most))
        if aside.gives_way(1):
            readable = area.height - self.px(_READABLE_LOG) - gap
            height = min(height, max(readable, self.px(_LEAST_LOG + 20)))
        covers_log = wanted > most and (most < self.px(_LEAST_LOG) or not aside.gives_way(1))
        aside.place(area if covers_log else Rect(area.topleft, (area.width, height)))
        log.place(Rect(area.left, area.top + height + gap, area.width, area.height - height - gap))


class _Layout(Widget):
    """Its three parts have fixed places, so that a change in one has no other measured."""

    def __init__(self, top_bar: Widget, playfield: Widget, side: Widget) -> None:
        super().__init__()
        self.set_children([top_bar, playfield, side])

    def arrange(self) -> None:
        top_bar, playfield, side = self.children
        width, height = self.rect.size
        top, left = self.px(BAR_HEIGHT), width - self.px(_SIDE_WIDTH)
        top_bar.place(Rect(0, 0, width, top))
        playfield.place(Rect(0, top, left, height - top))
        side.place(Rect(left, top, width - left, height - top))


class Frame(Screen):
    """It is its table's `Host`. As it stands it takes no input; the table screen adds that."""

    only_watches = False

    def __init__(self, app: App, game: Game, view: View, seat: int, mode: str) -> None:
        super().__init__(app)
        self.kit = self.kit_of(game)
        self.arrangement = Arrangement.of(game)
        self.tags = game.tags
        self.view = view
        self.seat = seat
        self.decision: Decision | None = None
        self.shows_odds = self.shows_aims = self.shows_sight = True
        self.playing = False
        """Whether the table has been given events, and not yet the view that follows them."""
        self._aside = Stack(visible=False)
        self._coach = Stack(visible=False, name="coach")
        self.table = self.kit.table(self)
        self.top_bar = TopBar(self.kit, view.sides, self.arrangement, mode, self.open_menu)
        self.prompt = PromptLine(self.kit.livery)
        self.log = BattleLog(self.kit.livery)
        self.controls = Column(gap=8)
        self._keys = KeyStrip()
        side = _Side(self._coach, self._aside, self.log, self._keys, self.controls)
        self._layout = _Layout(self.top_bar, _Playfield(self.table, self.prompt, self.skip), side)
        self.bind("back", self._back)
        self.bind("table.log", self.log.visit, when=lambda: self.log.showing)

    @staticmethod
    def kit_of(game: Game) -> Kit:
        return kit_for(game.ruleset.name)

    def build(self) -> Widget:
        return self._layout

    def notices_below(self) -> int:
        return self.prompt.rect.bottom

    def open_menu(self) -> None:
        raise NotImplementedError

    def present(self) -> None:
        """Show the moment that play has reached."""
        raise NotImplementedError

    def show(self, view: View, seat: int) -> None:
        if self.table.busy:
            self.table.skip()
        if view.seats != self.view.seats:
            self.app.toasts.clear()
        self.view, self.seat, self.playing = view, seat, False
        self.close_popover()
        self.table.show(view)
        self.top_bar.show(view, self.table)
        self.log.show(self.kit.entries(view.log, view), self.table.stage(view).title)
        self.tooltips.refresh()
        self.pointer.look_again()

    def play(self, events: Sequence[Event], after: View) -> None:
        """Animate events, then `present`."""
        self.decision = None
        if events:
            self.playing = True
            self.table.play(events, after)
            self.tooltips.refresh()
            self.pointer.look_again()
        if not self.table.busy:
            self.present()

    def skip(self) -> None:
        if self.playing:
            self.table.skip()
            self.present()

    def update(self, dt: float) -> None:
        if self.playing and not self.table.busy:
            self.present()

    def advance(self, dt: float) -> None:
        super().advance(dt)
        self._keys.show(self.app.keymap, self._key_hints() if self.app.by_keyboard else ())

    def _key_hints(self) -> list[KeyHint]:
        if self.log.showing and self.log.has_focus:
            return [
                hint("entries", "up", "down"),
                hint("its rule", "activate"),
                hint("back", "back"),
            ]
        hints = [*self.table.key_hints()]
        return hints and [*hints, hint("log", "table.log"), hint("explain", "explain")]

    def _back(self) -> None:
        if self.playing or not self.table.back():
            self.open_menu()

    def aside(self, widget: Widget | None) -> None:
        self._aside.set(widget)
        self._aside.visible = widget is not None

    def coach(self, widget: Widget | None) -> None:
        """Keep a practice tool's card at the top of the side column. It should scroll if tall."""
        self._coach.set(widget)
        self._coach.visible = widget is not None

    def take_side(self, widget: Widget) -> None:
        """Give the whole side column to a tool that has no log to show."""
        top_bar, playfield, _ = self._layout.children
        self._layout.set_children([top_bar, playfield, Stack(widget, padding=(8, 12, 16, 12))])

    def rename_sides(self, sides: Sequence[Side], mode: str) -> None:
        """Other forces have taken the seats. Call `show` next."""
        self.top_bar = TopBar(self.kit, sides, self.arrangement, mode, self.open_menu)
        self._layout.set_children([self.top_bar, *self._layout.children[1:]])

    # The rest of `Host`, for a table that takes no input

    def choose(self, answer: Option, *then: Option) -> None:
        """Nothing is chosen."""

    def refusal(self, answer: Option) -> IllegalChoice | None:
        return IllegalChoice("", "It is not your decision now.")

    def can_take_back(self) -> bool:
        return False

    def take_back(self) -> bool:
        return False

    def tag(self, key: str, value: object) -> None:
        self.tags[key] = value

    def imagine(self) -> Game | None:
        return None

    def instruct(self, words: Words, title: str = "") -> None:
        """The prompt is the frame's own."""

    def offer(self, *buttons: Widget) -> None:
        """The buttons are the frame's own."""
