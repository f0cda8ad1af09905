"""The buttons under a fighter's card: the four common actions, then those that cards give it."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from wartable.engine.words import capitalised
from wartable.underworlds.actions import COMMON_ACTIONS
from wartable.underworlds.faults import Fault
from wartable_app.widgets import Button, Column, Flow, Grid, Point, Tip


class _ActionButton(Button):
    """Refuses with the rule's reason and its link."""

    may_shorten = True

    def press(self) -> None:
        if self.disabled:
            self.activate()
        else:
            super().press()

    def tooltip_at(self, pos: Point) -> Tip | None:
        words = "\n".join(str(each) for each in (self.tooltip, self.disabled) if each)
        return Tip(self.rect, words) if words else None


class _FullLines(Flow):
    """The children of each line share what room it has to spare."""

    def cells(self, room: int) -> list[Rect]:
        cells = super().cells(room)
        for top in {cell.top for cell in cells}:
            line = [cell for cell in cells if cell.top == top]
            extra = (room - line[-1].right) // len(line)
            for index, cell in enumerate(line):
                cell.x, cell.width = cell.x + index * extra, cell.width + extra
        return cells


class ActionButtons(Column):
    def __init__(self, act: Callable[[str], object]) -> None:
        super().__init__(gap=6, padding=(9, 5, 9, 0))
        self._act = act
        self._shown: object = None
        self._buttons: dict[str, Button] = {}

    def offer(self, faults: Mapping[str, Fault | None], texts: Mapping[str, str]) -> None:
        """`texts` say what the actions from cards do."""
        if (faults, texts) == self._shown:
            return
        self._shown = faults, texts
        self._buttons = {key: self._button(key, faults[key], texts.get(key, "")) for key in faults}
        common = [each for key, each in self._buttons.items() if key in COMMON_ACTIONS]
        own = [each for each in self._buttons.values() if each not in common]
        self.set(Grid(*common, columns=2, gap=6), _FullLines(*own, gap=6) if own else None)

    def _button(self, action: str, fault: Fault | None, words: str) -> Button:
        common = action in COMMON_ACTIONS
        return _ActionButton(
            capitalised(action),
            partial(self._act, action),
            name=f"action:{action}",
            action=f"underworlds.{action}" if common else None,
            disabled=fault.reason if fault else "",
            tooltip=words,
            height=31 if common else 28,
            cached=True,
        )

    def highlight(self, action: str | None) -> None:
        for key, button in self._buttons.items():
            button.kind = "primary" if key == action else "plain"
