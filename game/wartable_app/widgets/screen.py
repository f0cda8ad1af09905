"""A screen: the root of a tree of widgets, with its scale, focus, popover and tooltip."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from wartable_app.art import palette, text
from wartable_app.widgets.base import Widget
from wartable_app.widgets.focus import Focus
from wartable_app.widgets.layout import Stack
from wartable_app.widgets.options import Size
from wartable_app.widgets.pointer import Pointer, Tooltips
from wartable_app.widgets.scrolling import Scroller

if TYPE_CHECKING:
    from wartable_app.app import App

DESIGN_SIZE = (1600, 900)
LEAST_SCALE = 0.8
_RINGS = (1, 2, 3, 4.5, 6)
_SLIDES = (0, 0.35, -0.35, 0.7, -0.7, 1, -1)
_TRIVIAL_PIXELS = 30_000
_MOST_DAMAGED_AREAS = 6
_HIGHEST_TEXT_FLOOR = text.MIN_SIZE / LEAST_SCALE
"""In design units. Every layout has room for it, since it must at the least scale."""


def scale_for(window: Size, needed: Size, preference: float) -> text.Scale:
    """The scale that suits the window, times the player's preference, as far as `needed` fits.

    Beyond that, the small text alone goes on growing.
    """
    natural = max(LEAST_SCALE, min(window[0] / DESIGN_SIZE[0], window[1] / DESIGN_SIZE[1]))
    fitting = min(window[0] / needed[0], window[1] / needed[1])
    wanted = max(LEAST_SCALE, natural * preference)
    scale = min(wanted, fitting)
    if wanted <= fitting:
        return text.Scale(scale)
    floor = round(min(text.SMALL.size * wanted, _HIGHEST_TEXT_FLOOR * scale))
    return text.Scale(scale, max(text.MIN_SIZE, floor))


def add_damage(areas: list[Rect], area: Rect) -> None:
    """Add to a short list of areas, joining two wherever that is about as cheap to draw."""
    while area and areas:
        other = min(areas, key=partial(_waste, area))
        if _waste(area, other) > _TRIVIAL_PIXELS and len(areas) < _MOST_DAMAGED_AREAS:
            break
        areas.remove(other)
        area = area.union(other)
    if area:
        areas.append(area)


def _waste(one: Rect, other: Rect) -> int:
    """How many more pixels the box round both has than the two of them."""
    both = one.union(other)
    return both.w * both.h - one.w * one.h - other.w * other.h


def _around(area: Rect, rect: Rect) -> Iterator[Rect]:
    """Places along each side of an area, and then in wider rings round it."""
    for ring in _RINGS:
        out = area.scale_by(ring)
        for slide in _SLIDES:
            x = area.centerx + slide * (rect.width + area.width) / 2
            y = area.centery + slide * (rect.height + area.height) / 2
            yield rect.move_to(midtop=(x, out.bottom))
            yield rect.move_to(midbottom=(x, out.top))
            yield rect.move_to(midleft=(out.right, y))
            yield rect.move_to(midright=(out.left, y))


class Screen(Widget):
    """Subclass it and write `build`. The app calls the `on_` hooks, `update` and `rescue`."""

    solid = False
    overlay = False
    """Whether the screen beneath shows through, dimmed."""
    needs: Size = (1500, 800)
    """The least room that its layout needs, in design units. The scale never leaves it less."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app
        self._screen = self
        self.damaged: list[Rect] = []
        self.animating: set[Widget] = set()
        self.focus = Focus(self)
        self.pointer = Pointer(self)
        self.tooltips = Tooltips(self)
        self.popover: Widget | None = None
        self._popover_area = Rect()
        self._focus_before_popover: Widget | None = None
        self._content = Stack()
        self._built = False
        self._bindings: dict[str, tuple[Callable[[], object], Callable[[], bool]]] = {}
        self.restack()

    @property
    def app(self) -> App:
        return self._app

    # For subclasses

    def build(self) -> Widget:
        """The screen's widgets."""
        raise NotImplementedError

    def rebuild(self) -> None:
        """Have `build` called again before the next frame or input."""
        self._built = False

    def bind(
        self, action: str, perform: Callable[[], object], when: Callable[[], bool] = lambda: True
    ) -> None:
        """Answer a named action that has no button."""
        self._bindings[self.app.keymap[action].name] = perform, when

    def close(self) -> None:
        self.app.remove(self)

    def draw(self, surface: Surface) -> None:
        """The background."""
        if not self.overlay:
            surface.fill(palette.INK)

    def update(self, dt: float) -> None:
        """Called each frame while it is the top screen."""

    def on_enter(self) -> None:
        """It has been put on the stack, built and laid out."""

    def on_resume(self) -> None:
        """The screen above it has gone."""

    def on_leave(self) -> None:
        """It has been taken off the stack."""

    def on_resize(self) -> None:
        """It has been laid out at a new size or scale."""

    def on_drop(self, path: Path) -> None:
        """A file has been dropped on the window."""
        self.app.open_file(path)

    def on_key(self, key: str) -> bool:
        """A key, before it becomes actions. Return True to keep it."""
        return False

    def on_new_keys(self) -> None:
        """Keys have been rebound, so whatever shows one is measured and drawn again."""
        self.attach(self, self.scale)
        self.redraw()

    def notices_below(self) -> int:
        """How far down, in pixels, toasts must keep clear of."""
        return 0

    @property
    def unsaved(self) -> bool | None:
        """Whether leaving would lose any of the player's work. None if it holds no work."""
        return None

    def on_closing(self) -> bool:
        """The player is closing the window. Return False to keep it open."""
        return True

    def rescue(self) -> Path | None:
        """After an unexpected error: save what would be lost, and say where it is."""
        return None

    def open_popover(self, content: Widget, beside: Rect, focus: Widget | None = None) -> None:
        """Float a widget beside an area, until Esc or a click elsewhere."""
        self.close_popover()
        self.popover, self._popover_area = content, beside
        self._focus_before_popover = self.focus.widget
        self.restack()
        if focus is None and self.app.by_keyboard:
            focus = next((each for each in content.walk() if each.focusable), None)
        self.focus.set(focus, by_keyboard=self.focus.by_keyboard or self.app.by_keyboard)

    def close_popover(self) -> None:
        if self.popover is not None:
            self.popover = None
            self.restack()
            by_keyboard = self.focus.by_keyboard or self.app.by_keyboard
            self.focus.set(self._focus_before_popover, by_keyboard=by_keyboard)

    # For the app and the widgets

    @property
    def front(self) -> Widget:
        """The part that takes input."""
        return self.popover or self._content

    def restack(self) -> None:
        layers = (self._content, self.popover, self.tooltips.showing)
        self.adopt(layer for layer in layers if layer is not None)
        self._arranged = False

    def damage(self, area: Rect) -> None:
        area = area.clip(self.rect)
        if not any(each.contains(area) for each in self.damaged):
            add_damage(self.damaged, area)

    def fit(self, window: Size) -> None:
        """Bring the widgets and their layout up to date."""
        scale = scale_for(window, self.needs, self.app.settings.interface_scale)
        resized = (window, scale) != (self.rect.size, self.scale)
        if resized:
            self.close_popover()
            self.attach(self, scale)
            self.rect = Rect((0, 0), window)
            self.redraw()
        self._lay_out()
        if resized:
            self.on_resize()
        self._lay_out()
        self.focus.settle()
        self.pointer.settle()
        self._lay_out()

    def _lay_out(self) -> None:
        if not self._built:
            self._built = True
            self._content.set(self.build())
        if not self._arranged:
            self.place(self.rect)
            self.pointer.look_again()

    def arrange(self) -> None:
        self._content.place(self.rect)
        if self.popover is not None:
            self._float(self.popover, self._popover_area, centred=False)
        if (tips := self.tooltips).showing is not None:
            self._float(tips.showing, tips.area, centred=True, clear_of=tips.clear_of)

    def _float(
        self, widget: Widget, area: Rect, centred: bool, clear_of: Sequence[Rect] = ()
    ) -> None:
        """Place a widget below, above or beside an area: the first that the window has room for."""
        bounds, gap = self.rect.inflate(-self.px(16), -self.px(16)), self.px(8)
        width, height = widget.size_for(bounds.width)
        rect = Rect(0, 0, width, min(height, bounds.height))
        x = area.centerx - width // 2 if centred else area.left
        y = area.centery - rect.height // 2
        upright = [(x, area.bottom + gap), (x, area.top - gap - rect.height)]
        sideways = [(area.right + gap, y), (area.left - gap - width, y)]
        tall = centred and rect.height > self.px(110)
        corners = sideways + upright if tall else upright + sideways
        places = [rect.move(corner).clamp(bounds) for corner in corners]
        if clear_of:
            places += (each.clamp(bounds) for each in _around(area.inflate(2 * gap, 2 * gap), rect))
        widget.place(
            min(places, key=lambda p: (p.colliderect(area), len(p.collidelistall(clear_of))))
        )

    def advance(self, dt: float) -> None:
        """Let time pass."""
        self.update(dt)
        self._tick(set(self.animating), dt)

    def advance_beneath(self, dt: float) -> None:
        """Under an overlay all stands still, but pictures arrive, as after a resize."""
        self._tick({each for each in self.animating if each.ticks_beneath}, dt)

    def _tick(self, running: set[Widget], dt: float) -> None:
        self.animating -= running
        for widget in running:
            if widget.showing and widget.tick(dt):
                self.animating.add(widget)

    def perform(self, actions: Sequence[str]) -> bool:
        """Offer the actions of one key to the focus, then the screen, its buttons and the rest."""
        focused = list(self.focus.widget.lineage()) if self.focus.widget else []
        kept = any(action in widget.passes_on for widget in focused for action in actions)
        if kept or self.focus.just_offered:
            actions = [action for action in actions if action != "activate"]
        if any(widget.on_action(action) for widget in focused for action in actions):
            return True
        if self.popover is not None and "back" in actions:
            self.close_popover()
            return True
        if self.popover is None:
            for perform, when in filter(None, map(self._bindings.get, actions)):
                if when():
                    perform()
                    return True
        widgets = list(self.front.walk())
        if bound := [widget for widget in widgets if widget.action in actions]:
            min(bound, key=lambda widget: bool(widget.disabled)).press()
            return True
        if any(self.focus.move(action) for action in actions):
            return True
        scrollers = [w for w in (*self.pointer.over, *reversed(widgets)) if isinstance(w, Scroller)]
        return any(scroller.on_action(action) for scroller in scrollers for action in actions)
