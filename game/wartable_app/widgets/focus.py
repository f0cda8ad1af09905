"""Which widget the keyboard speaks to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wartable_app.widgets.base import Widget

if TYPE_CHECKING:
    from wartable_app.widgets.screen import Screen

_ARROWS = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}


def identity(widget: Widget) -> tuple[type, str]:
    """What tells a widget's successor, once the screen has been built again."""
    return type(widget), widget.name or " ".join(inner.wording for inner in widget.walk())


class Focus:
    """A click gives the focus only to a text box, so Enter never repeats the last click."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.widget: Widget | None = None
        self.by_keyboard = False
        self._identity: tuple[type, str] | None = None
        self._to_reveal = False

    @property
    def ring_shows(self) -> bool:
        """A text box shows its caret instead."""
        return self.by_keyboard and self.widget is not None and not self.widget.takes_text

    def set(self, widget: Widget | None, *, by_keyboard: bool = True) -> None:
        former, self.widget = self.widget, widget
        self.by_keyboard = by_keyboard and widget is not None
        self._identity = None
        self._to_reveal = widget is not None
        for changed in {former, widget}:
            if changed is not None:
                changed.redraw()
                if former is not widget:
                    changed.on_focus(changed is widget)

    def settle(self) -> None:
        """After a layout: follow a widget that was built again, and scroll to a new focus."""
        if self.widget is not None and not self.widget.showing:
            heirs = (w for w in self._candidates() if identity(w) == self._identity)
            self.set(next(heirs, None), by_keyboard=self.by_keyboard)
            self._to_reveal = False
        if self.widget is not None:
            self._identity = identity(self.widget)
            if self._to_reveal:
                self._to_reveal = False
                for around in list(self.widget.lineage())[1:]:
                    around.reveal(self.widget.rect)

    def _candidates(self) -> list[Widget]:
        return [widget for widget in self._screen.front.walk() if widget.focusable]

    def move(self, action: str) -> bool:
        """Follow Tab or an arrow key, if that is what the action is."""
        if action not in ("focus_next", "focus_previous", *_ARROWS):
            return False
        candidates = self._candidates()
        if not candidates:
            return False
        if self.widget is None or self.widget not in candidates:
            self.set(candidates[-1 if action in ("focus_previous", "up") else 0])
        elif action in _ARROWS:
            self.set(self._nearest(self.widget, candidates, *_ARROWS[action]))
        else:
            step = 1 if action == "focus_next" else -1
            self.set(candidates[(candidates.index(self.widget) + step) % len(candidates)])
        return True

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
