"""Ways to pick one value: segments, a dropdown and a slider."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar, Unpack

import pygame
from pygame import Rect, Surface

from wartable_app.art import palette, panels
from wartable_app.art import text as lettering
from wartable_app.art.panels import Look
from wartable_app.widgets.base import Widget
from wartable_app.widgets.labels import Icon, Label, draw_icon
from wartable_app.widgets.layout import Column, Panel, Row, lit_up
from wartable_app.widgets.options import Options, Point, Size, Watched
from wartable_app.widgets.scrolling import Scroll

T = TypeVar("T")

_CHOSEN = Look("#3A3020", "#C9A04E", radius=5)
_STEPS = {"left": -1, "right": 1}


class _Choice(Widget, Generic[T]):
    """One of several values. `choices` maps each value to its words."""

    def __init__(
        self,
        choices: Mapping[T, str],
        value: T,
        on_change: Callable[[T], object],
        **options: Unpack[Options],
    ) -> None:
        super().__init__(**options)
        self.choices = dict(choices)
        self._value = value
        self.on_change = on_change

    @property
    def value(self) -> T:
        return self._value

    @value.setter
    def value(self, value: T) -> None:
        if value != self._value:
            self._value = value
            self.redraw()

    @property
    def clickable(self) -> bool:
        return True

    @property
    def known_as(self) -> str:
        return self.name or " ".join(self.choices.values())

    def choose(self, value: T) -> None:
        if self.disabled:
            self.app.refuse(self.disabled)
        elif value != self.value:
            self.value = value
            self.app.sounds.play("click")
            self.on_change(value)

    def neighbour(self, step: int) -> T:
        values = list(self.choices)
        index = values.index(self.value) + step if self.value in values else 0
        return values[max(0, min(index, len(values) - 1))]

    def on_action(self, action: str) -> bool:
        if action in _STEPS:
            self.choose(self.neighbour(_STEPS[action]))
            return True
        return super().on_action(action)


class _Segment(Widget, Generic[T]):
    def __init__(self, owner: "Segmented[T]", value: T) -> None:
        super().__init__(on_click=partial(owner.choose, value), grow=1)
        self.owner, self.value = owner, value

    @property
    def wording(self) -> str:
        return self.owner.choices[self.value]

    @property
    def focusable(self) -> bool:
        return False

    def press(self) -> None:
        self.activate()

    def measure(self, room: int) -> Size:
        words = lettering.width(self.wording, lettering.STRONG.scaled(self.scale))
        return words + self.px(24), self.px(32)

    def draw(self, surface: Surface) -> None:
        chosen, live = self.owner.value == self.value, not self.owner.disabled
        if chosen:
            panels.draw_panel(surface, self.rect, _CHOSEN if live else panels.INSET, self.scale)
        elif self.hovered and live:
            panels.draw_panel(surface, self.rect, lit_up(panels.BARE), self.scale)
        colour = palette.FAINT if not live else palette.GOLD if chosen else palette.MUTED
        style = lettering.STRONG.coloured(colour).scaled(self.scale)
        lettering.draw(surface, self.wording, style, self.rect.center, "centre")


class Segmented(_Choice[T]):
    """A few choices side by side."""

    def __init__(
        self,
        choices: Mapping[T, str],
        value: T,
        on_change: Callable[[T], object],
        **options: Unpack[Options],
    ) -> None:
        super().__init__(choices, value, on_change, **options)
        self._row = Row(*(_Segment(self, choice) for choice in choices), padding=3, gap=2)
        self.set_children([self._row])

    def measure(self, room: int) -> Size:
        return self._row.size_for(room)

    def arrange(self) -> None:
        self._row.place(self.rect)

    def on_press(self, pos: Point, button: int) -> bool:
        return False

    def activate(self) -> None:
        following = self.neighbour(1)
        self.choose(next(iter(self.choices)) if following == self.value else following)

    def draw(self, surface: Surface) -> None:
        panels.draw_panel(surface, self.rect, panels.WELL, self.scale)


class _Rows(Column):
    """An open dropdown's rows. Home and End move the focus, so that Enter picks what is in view."""

    def on_action(self, action: str) -> bool:
        if action in ("start", "end"):
            self.screen.focus.set(self.children[0 if action == "start" else -1], by_keyboard=True)
            return True
        return super().on_action(action)


class Dropdown(_Choice[T]):
    """Shows the chosen value, and opens a list of them all."""

    @property
    def wording(self) -> str:
        return self.choices.get(self.value, "")

    def gives_way(self, axis: int) -> bool:
        return axis == 0

    def measure(self, room: int) -> Size:
        style = lettering.STRONG.scaled(self.scale)
        widest = max((lettering.width(words, style) for words in self.choices.values()), default=0)
        return min(room, widest + self.px(52)), self.px(38)

    def activate(self) -> None:
        rows = {value: self._row(value, words) for value, words in self.choices.items()}
        listing = Panel(
            Scroll(_Rows(*rows.values(), gap=2), max_height=380),
            look=panels.FLOATING,
            padding=6,
            min_width=self.rect.width / self.scale,
        )
        self.screen.open_popover(listing, self.rect, focus=rows.get(self.value))

    def _row(self, value: T, words: str) -> Panel:
        def pick() -> None:
            self.screen.close_popover()
            self.choose(value)

        chosen = value == self.value
        tick = Icon("check", 13, palette.GOLD) if chosen else None
        return Panel(
            Row(Label(words, grow=1, may_shorten=True), tick, gap=10),
            look=_CHOSEN if chosen else panels.BARE,
            on_click=pick,
            padding=(8, 6),
        )

    def draw(self, surface: Surface) -> None:
        look = lit_up(panels.BUTTON) if self.hovered else panels.BUTTON
        panels.draw_panel(
            surface, self.rect, panels.DISABLED if self.disabled else look, self.scale
        )
        colour = palette.FAINT if self.disabled else palette.TEXT
        style = lettering.STRONG.coloured(colour).scaled(self.scale)
        words = self.shorten(self.wording, style, self.rect.width - self.px(50))
        lettering.draw(surface, words, style, (self.rect.left + self.px(13), self.rect.centery))
        centre = (self.rect.right - self.px(20), self.rect.centery)
        draw_icon(surface, "chevron-down", self.px(16), palette.LINK, centre)


class Slider(Widget):
    """A number from `low` to `high`. `on_change` follows the knob; `on_done` comes when let go."""

    value = Watched[float]()
    corner_radius = 13

    def __init__(
        self,
        value: float,
        on_change: Callable[[float], object],
        *,
        low: float = 0,
        high: float = 1,
        step: float = 0.05,
        on_done: Callable[[float], object] | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(**options)
        self.value = value
        self.low, self.high, self.step = low, high, step
        self.on_change, self.on_done = on_change, on_done

    @property
    def clickable(self) -> bool:
        return True

    def measure(self, room: int) -> Size:
        return min(room, self.px(200)), self.px(26)

    def gives_way(self, axis: int) -> bool:
        return axis == 0

    @property
    def _track(self) -> Rect:
        track = Rect(0, 0, max(1, self.rect.width - self.px(22)), self.px(6))
        track.center = self.rect.center
        return track

    def _slide_to(self, value: float) -> None:
        value = round(self.low + round((value - self.low) / self.step) * self.step, 9)
        value = max(self.low, min(value, self.high))
        if value != self.value and not self.disabled:
            self.value = value
            self.on_change(value)

    def _finish(self) -> None:
        if self.disabled:
            self.app.refuse(self.disabled)
        elif self.on_done:
            self.on_done(self.value)

    def on_press(self, pos: Point, button: int) -> bool:
        if button == pygame.BUTTON_LEFT:
            self.on_drag(pos)
        return button == pygame.BUTTON_LEFT

    def on_drag(self, pos: Point) -> None:
        track = self._track
        self._slide_to(self.low + (pos[0] - track.left) / track.width * (self.high - self.low))

    def on_release(self, pos: Point, button: int) -> None:
        self._finish()

    def on_action(self, action: str) -> bool:
        targets = {name: self.value + sign * self.step for name, sign in _STEPS.items()}
        targets |= {"start": self.low, "end": self.high}
        if action in targets:
            self._slide_to(targets[action])
            self._finish()
        return action in targets

    def draw(self, surface: Surface) -> None:
        track = self._track
        share = (self.value - self.low) / ((self.high - self.low) or 1)
        panels.draw_bar(surface, track, share, palette.FAINT if self.disabled else palette.GOLD)
        knob = Rect(0, 0, self.px(20), self.px(20))
        knob.center = (track.left + round(track.width * share), track.centery)
        lit = (self.hovered or self.pressed) and not self.disabled
        glow = palette.faded(palette.GOLD, 0.35) if lit else None
        look = Look(palette.TEXT, palette.WHITE, radius=99, shadow=5, glow=glow)
        panels.draw_panel(surface, knob, look, self.scale)
