"""The widget: a node in a retained tree that measures, draws and answers input.

Options are in design units (pixels at 1600x900); `rect` and positions are in screen pixels.
`px` converts.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Unpack

import pygame
from pygame import Rect, Surface

from wartable_app.art import palette, panels, text
from wartable_app.widgets.options import Options, Point, Size, Tip, Visible, Watched

if TYPE_CHECKING:
    from wartable_app.app import App
    from wartable_app.widgets.screen import Screen

OVERHANG = 22
"""How far outside its rectangle a widget may draw shadows and glows, in design units."""

_LIMITS = (("width", "min_width", "max_width"), ("height", "min_height", "max_height"))
_NO_LIMITS = (0, 1_000_000)


class Widget:
    """Subclass it, and override `measure`, `draw` and the `on_` methods that you need."""

    visible = Visible()
    disabled = Watched[str](layout=True)
    """Why it cannot be used now, or "" if it can."""

    solid = True
    """Whether it stops the pointer from reaching what lies behind."""
    takes_text = False
    tooltip_delay = 0.4
    corner_radius = 6.0
    ringed = True
    """False if it shows the focus in a way of its own."""
    keyed_elsewhere = False
    """Whether all that the mouse does with it has a key or a control of its own."""
    ticks_beneath = False
    """Whether it ticks on under an overlay, as one must that awaits a picture."""
    keeps_focus = False
    """Whether the focus should be left inside it when play moves on."""
    on_inspect: Callable[[], object] | None = None
    """Called for a right click, and for the action `inspect`."""
    passes_on: tuple[str, ...] = ()
    """Actions that keep their keys, which then press nothing inside it that has the focus."""

    def __init__(
        self, *, on_click: Callable[[], object] | None = None, **options: Unpack[Options]
    ) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"{type(self).__name__} has no option {', '.join(sorted(unknown))}")
        self.parent: Widget | None = None
        self.children: list[Widget] = []
        self.rect = Rect()
        self.scale = 1.0
        self.hovered = False
        self.pressed = False
        self.options = options
        self._is_limited = [not options.keys().isdisjoint(names) for names in _LIMITS]
        self.on_click = on_click
        self.name = options.get("name", "")
        self.grow = options.get("grow", 0)
        self.action = options.get("action")
        self.tooltip = options.get("tooltip", "")
        self.visible = options.get("visible", True)
        self.disabled = options.get("disabled", "")
        self._screen: Screen | None = None
        self._sizes: dict[int, Size] = {}
        self._arranged = False
        self._picture: Surface | None = None
        self._cut_short: tuple[str, ...] = ()

    # The tree

    @property
    def screen(self) -> Screen:
        if self._screen is None:
            raise RuntimeError(f"This {type(self).__name__} is not on a screen")
        return self._screen

    @property
    def app(self) -> App:
        return self.screen.app

    @property
    def showing(self) -> bool:
        """Whether it is on a screen, and neither it nor anything around it is hidden."""
        return self._screen is not None and all(widget.visible for widget in self.lineage())

    def set_children(self, children: Iterable[Widget]) -> None:
        self.adopt(children)
        self.relayout()

    def adopt(self, children: Iterable[Widget]) -> None:
        """Replace the children without asking for a new layout."""
        former, self.children = self.children, list(children)
        for child in former:
            if child.parent is self and child not in self.children:
                self.redraw(child.reach)
                child.parent = None
                child.attach(None, child.scale)
        for child in self.children:
            if child.parent is not self:
                child.parent = self
                child.attach(self._screen, self.scale)

    def attach(self, screen: Screen | None, scale: float) -> None:
        self._screen = screen
        self.scale = scale
        self._sizes.clear()
        self._arranged = False
        self._picture = None
        for child in self.children:
            if child.parent is self:
                child.attach(screen, scale)

    def lineage(self) -> Iterator[Widget]:
        """This widget, then each one around it."""
        widget: Widget | None = self
        while widget is not None:
            yield widget
            widget = widget.parent

    def walk(self) -> Iterator[Widget]:
        """This widget and all inside it that are visible, in reading order."""
        if self.visible:
            yield self
            for child in self.children:
                yield from child.walk()

    def tab_order(self) -> Iterator[Widget]:
        """As `walk`, less what Tab should pass over."""
        if self.visible:
            yield self
            for child in self.children:
                yield from child.tab_order()

    @property
    def wording(self) -> str:
        """The words that it shows."""
        return ""

    @property
    def known_as(self) -> str:
        """What stays the same when it is built again."""
        return self.name or " ".join(inner.wording for inner in self.walk())

    # Layout

    def px(self, units: float) -> int:
        """Design units as screen pixels."""
        return round(units * self.scale)

    def measure(self, room: int) -> Size:
        """The size that it would like, given at most `room` of width."""
        return 0, 0

    def arrange(self) -> None:
        """Place the children within `rect`."""

    def gives_way(self, axis: int) -> bool:
        """Whether it can do with less width (axis 0) or height (axis 1) than it measured."""
        return False

    def limits(self, axis: int) -> tuple[int, int]:
        """The least and the most that its options allow along an axis."""
        if not self._is_limited[axis]:
            return _NO_LIMITS
        given: Mapping[str, Any] = self.options
        exactly, at_least, at_most = _LIMITS[axis]
        exact, least, most = given.get(exactly), given.get(at_least, 0), given.get(at_most, 1e5)
        return (self.px(least), self.px(most)) if exact is None else (self.px(exact),) * 2

    def limited(self, axis: int, length: int) -> int:
        if not self._is_limited[axis]:
            return length
        least, most = self.limits(axis)
        return least if length < least else min(length, max(least, most))

    def size_for(self, room: int) -> Size:
        """`measure`, remembered and kept within the limits."""
        if room not in self._sizes:
            if len(self._sizes) > 8:
                self._sizes.clear()
            width, height = self.measure(self.limited(0, room))
            self._sizes[room] = self.limited(0, width), self.limited(1, height)
        return self._sizes[room]

    def place(self, rect: Rect) -> None:
        if rect != self.rect:
            if self.rect:
                self.redraw()
            self.rect = rect
            self.redraw()
        elif self._arranged:
            return
        self._arranged = True
        self.arrange()

    def shift(self, dx: int, dy: int) -> None:
        """Move it and all inside it, as they are."""
        self.rect = self.rect.move(dx, dy)
        for child in self.children:
            child.shift(dx, dy)

    def relayout(self, area: Rect | None = None) -> None:
        """Ask to be measured, placed and drawn again (or only in `area`) before the next frame."""
        for widget in self.lineage():
            widget._sizes.clear()
            widget._arranged = False
        self.redraw(area)

    # Drawing

    @property
    def reach(self) -> Rect:
        """All that it may draw on."""
        margin = 2 * round(OVERHANG * self.scale)
        return self.rect.inflate(margin, margin)

    def redraw(self, area: Rect | None = None) -> None:
        """Ask for it, or one area of the window, to be drawn again in the next frame."""
        if self._screen is not None:
            widget: Widget | None = self
            while widget is not None:
                widget._picture, widget = None, widget.parent
            self._screen.damage(self.reach if area is None else area)

    def draw(self, surface: Surface) -> None:
        """Draw it at `rect`, behind its children. The surface is clipped to what has changed."""

    def shorten(self, words: str, style: text.Style, room: int) -> str:
        """For `draw`: as much of the words as fits. If that is not all, a tooltip has the rest."""
        shown = text.ellipsise(words, style, room)
        if shown != words:
            self._cut_short += (words,)
        return shown

    @property
    def cut_short(self) -> tuple[str, ...]:
        """The whole of each text that it shows only in part."""
        return self._cut_short

    def draw_children(self, surface: Surface) -> None:
        for child in self.children:
            child.paint(surface)

    def paint(self, surface: Surface) -> None:
        """Draw it and its children, if they touch the surface's clip."""
        reach = self.reach
        if not self.visible or not reach.colliderect(surface.get_clip()):
            return
        if self.options.get("cached"):
            surface.blit(self._picture or self._take_picture(reach), reach)
        else:
            self._draw_afresh(surface)
        if self.focused and self.ringed and self.screen.focus.ring_shows:
            gap = max(3, self.px(3))
            ring = self.rect.inflate(2 * gap + 2, 2 * gap + 2)
            radius = self.px(self.corner_radius) + gap
            panels.draw_box(surface, ring, None, palette.FOCUS, radius, gap)

    def _draw_afresh(self, surface: Surface) -> None:
        self._cut_short = ()
        self.draw(surface)
        self.draw_children(surface)

    def _take_picture(self, reach: Rect) -> Surface:
        picture = Surface(reach.size, pygame.SRCALPHA)
        self.shift(-reach.x, -reach.y)
        self._draw_afresh(picture)
        self.shift(reach.x, reach.y)
        self._picture = picture
        return picture

    def animate(self) -> None:
        """Have `tick` called each frame, until it returns False."""
        if self._screen is not None:
            self._screen.animating.add(self)

    def tick(self, dt: float) -> bool:
        return False

    # Input. A handler that returns False passes the input on to the widget around it.

    @property
    def clickable(self) -> bool:
        return self.on_click is not None

    @property
    def focusable(self) -> bool:
        return self.clickable

    @property
    def focused(self) -> bool:
        return self._screen is not None and self._screen.focus.widget is self

    @property
    def focus_point(self) -> Point:
        """What the keyboard points at while it has the focus."""
        return self.rect.center

    def hit(self, pos: Point) -> Widget | None:
        """The frontmost widget under the pointer."""
        if not self.visible or not self.rect.collidepoint(pos):
            return None
        for child in reversed(self.children):
            if found := child.hit(pos):
                return found
        stops = self.solid or self.clickable or self.cut_short or self.tooltip_at(pos)
        return self if stops else None

    def cursor_at(self, pos: Point) -> int | None:
        """The `pygame.SYSTEM_CURSOR_` to show, if not the arrow."""
        return pygame.SYSTEM_CURSOR_HAND if self.clickable and not self.disabled else None

    def tooltip_at(self, pos: Point) -> Tip | None:
        content = self.disabled or self.tooltip
        return Tip(self.rect, content) if content else None

    def press(self) -> None:
        """Use it as a click or its key does, or say why that cannot be done."""
        if self.disabled:
            self.app.refuse(self.disabled)
        else:
            self.app.sounds.play("click")
            self.activate()

    def activate(self) -> None:
        if self.on_click:
            self.on_click()

    def reveal(self, area: Rect) -> None:
        """Scroll so that an area inside it shows, if it scrolls."""

    def on_hover(self, pos: Point | None) -> None:
        """The pointer has moved over it, or (None) has left."""

    def on_press(self, pos: Point, button: int) -> bool:
        """Return True to receive the `on_drag` and `on_release` that follow."""
        if button == pygame.BUTTON_RIGHT and self.on_inspect:
            self.on_inspect()
        return self.clickable and button == pygame.BUTTON_LEFT

    def on_drag(self, pos: Point) -> None:
        """The pointer has moved since `on_press`, perhaps beyond the widget."""

    def on_release(self, pos: Point, button: int) -> None:
        if self.clickable and self.rect.collidepoint(pos):
            self.press()

    def on_wheel(self, pos: Point, dx: float, dy: float) -> bool:
        """Notches of the wheel, upwards; a touchpad gives fractions."""
        return False

    def on_action(self, action: str) -> bool:
        """A named action, while it or something inside it has the focus."""
        if action == "activate" and self.focused and self.clickable:
            self.press()
        elif action == "inspect" and self.on_inspect:
            self.on_inspect()
        else:
            return False
        return True

    def on_text(self, typed: str) -> None:
        """Typing, while it has the focus and `takes_text`."""

    def on_focus(self, focused: bool) -> None:
        """It has gained or lost the keyboard focus, which by default it takes as a hover."""
        if self.showing and not self.hovered:
            self.on_hover(self.focus_point if focused and self.screen.focus.ring_shows else None)
