"""Which widget the keyboard speaks to."""

from __future__ import annotations

from collections.abc import Callable
from math import dist, inf
from typing import TYPE_CHECKING

from wartable_app.widgets.base import Widget
from wartable_app.widgets.options import Point
from wartable_app.widgets.scrolling import Scroller

if TYPE_CHECKING:
    from wartable_app.widgets.screen import Screen

_ARROWS = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}
_OFFER_SECONDS = 0.3
_TABS = {"focus_next": 1, "focus_previous": -1}


def identity(widget: Widget) -> tuple[type, str]:
    """What tells a widget's successor, once the screen has been built again."""
    return type(widget), widget.known_as


def explains(widget: Widget) -> bool:
    """Whether it is one of the many small things that Tab passes over, but has something to say."""
    return not widget.focusable and bool(widget.cut_short or widget.tooltip_at(widget.focus_point))


class Focus:
    """A click gives the focus only to a text box, so Enter never repeats the last click."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.widget: Widget | None = None
        self.by_keyboard = False
        self.hushed = False
        """Whether its tooltip waits until the focus is next moved."""
        self.home: Callable[[], Widget | None] = lambda: None
        """Where the first Tab or arrow goes, if not to the first control."""
        self._identity: tuple[type, str] | None = None
        self._lost_at: Point | None = None
        self._offered_at = -inf
        self._in_list = self._to_reveal = False

    @property
    def ring_shows(self) -> bool:
        """A text box shows its caret instead."""
        return self.by_keyboard and self.widget is not None and not self.widget.takes_text

    def set(self, widget: Widget | None, *, by_keyboard: bool = True) -> None:
        former, self.widget = self.widget, widget
        self.by_keyboard = by_keyboard and widget is not None
        self._identity, self._lost_at = identity(widget) if widget else None, None
        self._to_reveal, self._offered_at, self.hushed = widget is not None, -inf, False
        for changed in filter(None, (former, widget)):
            changed.redraw()
            if former is not widget:
                changed.on_focus(changed is widget)

    def offer(self, widget: Widget | None) -> None:
        """Move it unasked. A press that comes at once was meant for what had it before."""
        self.set(widget)
        self._offered_at = self._screen.app.time

    @property
    def just_offered(self) -> bool:
        return self._screen.app.time - self._offered_at < _OFFER_SECONDS

    def put_away(self) -> None:
        """The next Tab or arrow takes it up again where it was. A text box keeps it."""
        if self.ring_shows:
            self._lose()

    def _lose(self) -> None:
        place = self.widget.rect.center if self.widget else None
        self.set(None)
        self._lost_at = place

    def settle(self) -> None:
        """After a layout: follow a widget that was built again, and scroll to a new focus."""
        if self.widget is not None and not self.widget.showing:
            place = self.widget.rect.center
            heirs = [w for w in self._candidates() if identity(w) == self._identity]
            if not heirs and self._in_list:  # Such as Sell, in the place of Buy.
                heirs = [
                    w for w in self._candidates() if w.rect.collidepoint(place) and w.clickable
                ]
            if heirs:
                hushed = self.hushed
                self.set(_closest(heirs, place), by_keyboard=self.by_keyboard)
                self.hushed = hushed
            else:
                self._lose()
            self._to_reveal = self._to_reveal and self._screen.app.by_keyboard
        if self.widget is not None:
            self._identity = identity(self.widget)
            self._in_list = any(isinstance(each, Scroller) for each in self.widget.lineage())
            if self._to_reveal:
                self._to_reveal = False
                for around in list(self.widget.lineage())[1:]:
                    around.reveal(self.widget.rect)

    def _candidates(self) -> list[Widget]:
        return [widget for widget in self._screen.front.walk() if widget.focusable]

    def move(self, action: str) -> bool:
        """Follow Tab, an arrow or the key that explains, if that is what the action is."""
        front, here = self._screen.front, self.widget
        if action == "explain":
            found = _following(here, [w for w in front.walk() if w is here or explains(w)], 1)
        elif action not in (*_TABS, *_ARROWS) or not (candidates := self._candidates()):
            return False
        elif here is None or front not in here.lineage():
            found = self._first(candidates, backwards=action in ("focus_previous", "up"))
        elif action in _TABS:
            stops = [w for w in front.tab_order() if w is here or w.focusable]
            found = _following(here, stops, _TABS[action])
        else:
            found = self._nearest(here, candidates, *_ARROWS[action])
        if found is not None:
            self.set(found)
        return found is not None

    def _first(self, candidates: list[Widget], backwards: bool) -> Widget:
        if (home := self.home()) and home in candidates:
            return home
        return _closest(candidates, self._lost_at) if self._lost_at else candidates[-backwards]

    @staticmethod
    def _nearest(start: Widget, candidates: list[Widget], axis: int, sign: int) -> Widget:
        here, other, around = start.rect, 1 - axis, set(start.lineage())

        def ahead(widget: Widget) -> int:
            there = widget.rect
            if sign > 0:
                return there.topleft[axis] - here.bottomright[axis]
            return here.topleft[axis] - there.bottomright[axis]

        def cost(widget: Widget) -> tuple[bool, int, float]:
            there = widget.rect
            aside = max(
                there.topleft[other] - here.bottomright[other],
                here.topleft[other] - there.bottomright[other],
            )
            askew = abs(there.center[other] - here.center[other])
            # Staying within one container keeps the focus in a list that has more to scroll to.
            kinship = len(around.intersection(widget.lineage()))
            return (
                aside >= 0 and axis == 0,
                -kinship,
                ahead(widget) + 2 * max(0, aside) + askew / 20,
            )

        return min((w for w in candidates if ahead(w) >= -1), key=cost, default=start)


def _closest(widgets: list[Widget], place: Point) -> Widget:
    return min(widgets, key=lambda widget: dist(widget.rect.center, place))


def _following(here: Widget | None, ring: list[Widget], step: int) -> Widget | None:
    if here is not None and here in ring:
        return ring[(ring.index(here) + step) % len(ring)]
    return next(iter(ring), None)
