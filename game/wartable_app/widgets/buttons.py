"""Buttons and switches."""

from collections.abc import Callable
from typing import Literal, Unpack

from pygame import Rect, Surface

from wartable_app.art import palette, panels
from wartable_app.art import text as lettering
from wartable_app.art.panels import Look
from wartable_app.art.text import Style
from wartable_app.widgets.base import Widget
from wartable_app.widgets.labels import draw_icon
from wartable_app.widgets.layout import lit_up
from wartable_app.widgets.options import Options, Point, Size, Tip, Watched

Kind = Literal["plain", "primary", "quiet", "danger"]

_LOOKS: dict[Kind, Look] = {
    "plain": panels.BUTTON,
    "primary": panels.PRIMARY,
    "quiet": panels.BARE,
    "danger": Look("#34181F", "#93323F", radius=6, shadow=6),
}
_SWITCH_SECONDS = 0.1


class Button(Widget):
    """Shows the key of its `action`, and answers to it. If `disabled`, it says why."""

    text = Watched[str](layout=True)
    icon = Watched[str](layout=True)
    kind = Watched[Kind](layout=True)

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object],
        *,
        icon: str = "",
        kind: Kind = "plain",
        size: int = 16,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(on_click=on_click, **options)
        self.text = text
        self.icon = icon
        self.kind = kind
        self.size = size

    @property
    def wording(self) -> str:
        return self.text

    @property
    def _gold(self) -> bool:
        return self.kind == "primary" and not self.disabled

    @property
    def _style(self) -> Style:
        if self._gold:
            return Style(self.size, palette.BUTTON_TEXT, "bold").scaled(self.scale)
        colour = palette.FAINT if self.disabled else palette.TEXT
        return Style(self.size, colour, "semibold").scaled(self.scale)

    @property
    def _key(self) -> str:
        return self.app.keymap.key_for(self.action) if self.text else ""

    def gives_way(self, axis: int) -> bool:
        """Room was left for the key that it came with, and a player's own may be longer."""
        if axis or not (self._key and self.action):
            return False
        action = self.app.keymap[self.action]
        return len(action.keys[0]) > len(action.defaults[0])

    @property
    def _cap(self) -> str:
        """The key to draw. One that there is no room for is left to the tooltip."""
        return "" if self.gives_way(0) and self.measure(0)[0] > self.rect.width else self._key

    def tooltip_at(self, pos: Point) -> Tip | None:
        tip = super().tooltip_at(pos)
        if self._cap == self._key or self.disabled or not isinstance(self.tooltip or "", str):
            return tip
        return Tip(self.rect, f"{self.text} ({self._key}). {self.tooltip or ''}".strip())

    def _margins(self, key: str) -> tuple[int, int]:
        """The room to the left and right of the words."""
        left = self.px(13 + (self.size + 10 if self.icon else 0))
        if key:
            return left, panels.key_cap_size(key, self.scale)[0] + self.px(18)
        return left, self.px(13)

    def measure(self, room: int) -> Size:
        height = self.px(self.size + 22)
        if not self.text:
            return height, height
        return sum(self._margins(self._key)) + lettering.width(self.text, self._style), height

    @property
    def shortened(self) -> bool:
        needed = sum(self._margins(self._cap)) + lettering.width(self.text, self._style)
        return bool(self.text) and needed > self.rect.width

    def draw(self, surface: Surface) -> None:
        look = panels.DISABLED if self.disabled else _LOOKS[self.kind]
        live = self.hovered and not self.disabled
        rect = self.rect.move(0, self.px(1) if live and self.pressed else 0)
        if live and self._gold:
            look = Look("#F6C763", "#FFF1CC", 6, glow=palette.faded(palette.GOLD, 0.55))
        elif live:
            look = lit_up(look)
        panels.draw_panel(surface, rect, look, self.scale)
        style, key = self._style, self._cap
        left, right = self._margins(key)
        room = rect.width - left - right
        words = self.shorten(self.text, style, room) if self.text else ""
        x = rect.left + (0 if key or self.icon else (room - lettering.width(words, style)) // 2)
        self.draw_words(surface, words, style, Rect(x + left, rect.top, room, rect.height))
        if self.icon:
            colour = style.colour if self._gold or self.disabled else palette.LINK
            centre = (x + self.px(14 + self.size / 2), rect.centery) if words else rect.center
            draw_icon(surface, self.icon, self.px(self.size + 2), colour, centre)
        if key and self.disabled:
            centre = (rect.right - self.px(20), rect.centery)
            draw_icon(surface, "lock", self.px(14), palette.FAINT, centre)
        elif key:
            place = (rect.right - self.px(9), rect.centery)
            panels.draw_key_cap(surface, key, place, self.scale, self._gold)

    def draw_words(self, surface: Surface, words: str, style: Style, room: Rect) -> None:
        """`words` is as much of the text as fits on one line."""
        lettering.draw(surface, words, style, room.midleft)


class Toggle(Widget):
    """A switch, with its words after it."""

    value = Watched[bool]()
    corner_radius = 13

    def __init__(
        self,
        text: str,
        value: bool,
        on_change: Callable[[bool], object],
        **options: Unpack[Options],
    ) -> None:
        super().__init__(on_click=self._switch, **options)
        self.text = text
        self.value = value
        self.on_change = on_change
        self._travel = 0.0
        """The share of its way that the knob has still to go."""

    @property
    def wording(self) -> str:
        return self.text

    def _switch(self) -> None:
        self.value = not self.value
        self._travel = 0 if self.app.settings.reduced_motion else 1
        self.animate()
        self.on_change(self.value)

    def tick(self, dt: float) -> bool:
        self._travel = max(0, self._travel - dt / _SWITCH_SECONDS)
        self.redraw()
        return self._travel > 0

    def measure(self, room: int) -> Size:
        words = lettering.width(self.text, lettering.BODY.scaled(self.scale))
        return self.px(48) + (self.px(10) + words if words else 0), self.px(26)

    def draw(self, surface: Surface) -> None:
        track = Rect(0, 0, self.px(48), self.px(26))
        track.midleft = self.rect.midleft
        gold = self.value and not self.disabled
        look = Look(
            *((palette.BUTTON, palette.BUTTON_EDGE) if gold else ("#0E0F14", "#565B6B")), 99
        )
        panels.draw_panel(surface, track, lit_up(look) if self.hovered else look, self.scale)
        side = track.height - 2 * self.px(3)
        share = 1 - self._travel if self.value else self._travel
        x = track.left + self.px(3) + round((track.width - track.height) * share)
        knob = Rect(x, track.top + self.px(3), side, side)
        panels.draw_box(surface, knob, palette.BUTTON_TEXT if gold else palette.FAINT, radius=side)
        if self.value:
            colour = palette.GOLD if gold else palette.INK
            draw_icon(surface, "check", self.px(11), colour, knob.center)
        style = lettering.BODY.coloured(palette.FAINT if self.disabled else palette.TEXT)
        place = (track.right + self.px(10), track.centery)
        lettering.draw(surface, self.text, style.scaled(self.scale), place)
