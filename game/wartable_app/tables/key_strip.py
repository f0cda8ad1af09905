"""The keys that apply now, for a player who is at the keyboard."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable_app.actions import Keymap
from wartable_app.art import palette, panels, text
from wartable_app.widgets import Flow, Label, Panel

ARROWS = "left", "up", "down", "right"


class KeyHint(NamedTuple):
    words: str
    actions: tuple[str, ...]


def hint(words: str, *actions: str) -> KeyHint:
    return KeyHint(words, actions)


def _keys(keymap: Keymap, actions: tuple[str, ...]) -> str:
    keys = [keymap.key_for(each) for each in actions]
    return "Arrows" if keys == [each.title() for each in ARROWS] else " ".join(keys)


class KeyStrip(Panel):
    def __init__(self) -> None:
        super().__init__(look=panels.INSET, padding=(10, 6), name="keys", visible=False)
        self._shown: list[tuple[str, str]] = []

    def show(self, keymap: Keymap, hints: Sequence[KeyHint]) -> None:
        shown = [(_keys(keymap, each.actions), each.words) for each in hints]
        if shown == self._shown:
            return
        self._shown, self.visible = shown, bool(shown)
        labels = (
            Label([text.strong(keys, palette.GOLD, text.SMALL), f" {words}  "], text.SMALL)
            for keys, words in shown
        )
        self.set(Flow(*labels, gap=2))
