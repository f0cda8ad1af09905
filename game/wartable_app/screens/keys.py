"""The page of the settings on which every action's keys can be changed."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wartable.engine.words import counted, listed
from wartable_app import rebinding
from wartable_app.actions import Action, key_label
from wartable_app.art import palette, panels, text
from wartable_app.widgets import (
    Answer,
    Button,
    Caption,
    Column,
    Confirm,
    Dialog,
    Icon,
    Label,
    Overlay,
    Panel,
    Row,
    Spacer,
    Text,
    TextEntry,
    VirtualList,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_KEY_WIDTH, _ROW_HEIGHT = 74, 32
_WARNING = text.SMALL.coloured(palette.DANGER_TEXT)


def _titles(actions: list[Action]) -> str:
    return listed([f"“{each.title}” ({each.group.title})" for each in actions])


class KeyCapture(Dialog):
    """Waits for the key that is to take one place among an action's keys."""

    def __init__(self, app: App, action: Action, place: int) -> None:
        self._action, self._place = action, place
        self._old = action.keys[place] if place < len(action.keys) else None
        self._objection = Text("", text.NOTE.coloured(palette.DANGER_TEXT), visible=False)
        old = key_label(self._old or "")
        asking = f"Press the key to use instead of {old}." if old else "Press a key."
        held = f"{key_label('Ctrl')}, {key_label('Alt')} or Shift"
        hint = Text(f"Hold {held} with it, if you like.", text.NOTE)
        answers = [Answer("Cancel", action="back")]
        if self._old and len(action.keys) > 1:
            answers.insert(0, Answer(f"Remove {old}", partial(self._take, None)))
        body = Column(Text(asking, text.PROMPT), hint, self._objection, gap=6)
        super().__init__(app, action.title, body, answers)

    def on_key(self, key: str) -> bool:
        """The fixed keys still cancel, and reach and press the buttons."""
        fixed = rebinding.FIXED
        on_button = self.focus.widget is not None and key == fixed["activate"]
        if on_button or key in (fixed["back"], fixed["focus_next"]):
            return False
        if reason := rebinding.objection(self._action, key):
            self._objection.text, self._objection.visible = reason, True
            return True
        self.close()
        rivals = rebinding.rivals(self.app.keymap, self._action, key)
        if rivals and key not in self._action.keys:
            self._warn(key, rivals)
        else:
            self._take(key)
        return True

    def _take(self, key: str | None) -> None:
        action = self._action
        self.app.rebind(action.name, rebinding.with_key(action.keys, self._place, key))

    def _warn(self, key: str, rivals: list[Action]) -> None:
        moves = {each: rebinding.displaced(each, key, self._old) for each in rivals}

        def take_over() -> None:
            for rival, keys in moves.items():
                self.app.rebind(rival.name, keys)
            self._take(key)

        words = f"It is the key for {_titles(rivals)}. Where both apply, only one will work."
        answers = [Answer("Cancel", action="back"), Answer("Keep both", partial(self._take, key))]
        if all(moves.values()):
            swaps = any(len(each.keys) == 1 for each in rivals)
            words += f" A swap puts {key_label(self._old or '')} in its place there." * swaps
            answers.append(Answer("Swap" if swaps else "Take it", take_over, "confirm", "primary"))
        self.app.push(Dialog(self.app, f"{key_label(key)} is in use", words, answers))


class KeysScreen(Overlay):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._search = TextEntry(
            "",
            lambda _: self._sift(),
            placeholder="Find an action or a key",
            icon="magnify",
            name="search",
            grow=1,
        )
        self._list = VirtualList(0, self._row, name="actions")
        self._summary = Label("", text.SMALL, grow=1, may_shorten=True)
        self._nothing = Label("No action matches.", text.NOTE, visible=False)
        self._found: list[str] = []
        self.bind("search", lambda: self.focus.set(self._search))
        self._sift()

    def build(self) -> Widget:
        footer = Row(self._summary, Button("Reset all", self._ask_to_reset, icon="restore"), gap=8)
        content = Row(self._search), self._nothing, self._list, footer
        return self.sheet("Keys", "keyboard", *content, max_width=860, max_height=820)

    def on_enter(self) -> None:
        self.focus.set(self._search, by_keyboard=False)

    def on_new_keys(self) -> None:
        super().on_new_keys()
        self._sum_up()

    def on_resume(self) -> None:
        self._list.refresh()
        self._sum_up()

    def _clashes(self, action: Action) -> dict[str, list[Action]]:
        found = {key: rebinding.rivals(self.app.keymap, action, key) for key in action.keys}
        return {key: rivals for key, rivals in found.items() if rivals}

    def _sift(self) -> None:
        typed = self._search.text.casefold().strip()

        def matches(action: Action) -> bool:
            words = f"{action.group.title} {action.title}".casefold()
            words += " clashes" * (typed.startswith("clash") and bool(self._clashes(action)))
            named = len(typed) != 1 and all(each in words for each in typed.split())
            return named or typed in (key_label(key).casefold() for key in action.keys)

        self._found = [each.name for each in self.app.keymap if matches(each)]
        self._nothing.visible = not self._found
        self._list.refresh(len(self._found))
        self._list.start_at(0)
        self._sum_up()

    def _sum_up(self) -> None:
        changed = [each for each in self.app.keymap if each.keys != each.defaults]
        words = (
            f"{counted(len(changed), 'action')} changed." if changed else "Pick a key to change."
        )
        clashing = any(map(self._clashes, changed))
        self._summary.text = [
            words,
            text.Run(" Search for “clash” to see clashes." * clashing, _WARNING),
        ]

    def _row(self, index: int) -> Widget:
        keymap = self.app.keymap
        action = keymap[self._found[index]]
        first = index == 0 or keymap[self._found[index - 1]].group != action.group
        warnings = (
            Row(Icon("alert", 14, palette.DANGER_TEXT), Text(words, _WARNING, grow=1), gap=6)
            for key, rivals in self._clashes(action).items()
            for words in [f"{key_label(key)} is also the key for {_titles(rivals)}."]
        )
        line = Row(Text(action.title, grow=1), *self._controls(action), gap=6, align="centre")
        heading = Row(
            Caption(action.group.title, palette.GOLD), padding=(0, 14 * bool(index), 0, 4)
        )
        row = Panel(line, *warnings, look=panels.INSET, padding=(12, 4, 6, 4), gap=2)
        return Column(heading if first else None, row, padding=(0, 2))

    def _controls(self, action: Action) -> list[Widget]:
        controls: list[Widget] = []
        for place, key in enumerate((*action.keys, "")[: rebinding.MOST_KEYS]):
            button = Button(
                key_label(key),
                partial(self._capture, action, place),
                icon="" if key else "plus",
                kind="plain" if key else "quiet",
                size=15,
                name=f"{action.name} key {place + 1}",
                tooltip="" if key else "Add another key",
                height=_ROW_HEIGHT,
                min_width=_KEY_WIDTH if key else 0,
            )
            if key and key == rebinding.FIXED.get(action.name):
                button.disabled = f"{key} always does this, so that you can never be locked out."
            controls.append(button)
        if action.keys == action.defaults:
            return [*controls, Spacer(width=_ROW_HEIGHT)]
        reset = Button(
            "",
            partial(self._reset, action),
            icon="restore",
            kind="quiet",
            name=f"{action.name} reset",
            tooltip=f"Back to {listed([*map(key_label, action.defaults)])}",
            width=_ROW_HEIGHT,
            height=_ROW_HEIGHT,
        )
        return [*controls, reset]

    def _capture(self, action: Action, place: int) -> None:
        self.app.push(KeyCapture(self.app, action, place))

    def _reset(self, action: Action) -> None:
        self.app.rebind(action.name, action.defaults)
        self.on_resume()

    def _ask_to_reset(self) -> None:
        def reset() -> None:
            self.app.reset_keys()
            self._sift()

        words = "Every action goes back to the keys that it came with."
        self.app.push(
            Confirm(self.app, "Reset all keys?", words, reset, yes="Reset", dangerous=True)
        )
