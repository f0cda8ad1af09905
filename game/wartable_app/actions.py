"""Named actions, and the one table that says which keys perform them.

A key is written as the player reads it: "Z", "F1", "Enter", "Ctrl+Shift+Z". On a Mac, Command
counts as Ctrl.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import pygame


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    title: str
    keys: tuple[str, ...]
    repeats: bool = False
    """Whether holding the key down performs it again and again."""


_COMMANDS = (
    Action("confirm", "Confirm", ("Enter",)),
    Action("back", "Back or cancel", ("Esc",)),
    Action("undo", "Undo", ("Z", "Ctrl+Z")),
    Action("rules", "Rule reference", ("F1",)),
    Action("search", "Search", ("Ctrl+F", "/")),
    Action("fullscreen", "Full screen", ("F11", "Alt+Enter")),
)
_NAVIGATION = (
    Action("activate", "Press the focused control", ("Enter", "Space")),
    Action("focus_next", "Next control", ("Tab",), repeats=True),
    Action("focus_previous", "Previous control", ("Shift+Tab",), repeats=True),
    Action("left", "Left", ("Left",), repeats=True),
    Action("right", "Right", ("Right",), repeats=True),
    Action("up", "Up", ("Up",), repeats=True),
    Action("down", "Down", ("Down",), repeats=True),
    Action("page_up", "Page up", ("PgUp",), repeats=True),
    Action("page_down", "Page down", ("PgDn",), repeats=True),
    Action("start", "To the start", ("Home",)),
    Action("end", "To the end", ("End",)),
)
_EDITING = (
    Action("word_left", "Word left", ("Ctrl+Left", "Alt+Left"), repeats=True),
    Action("word_right", "Word right", ("Ctrl+Right", "Alt+Right"), repeats=True),
    Action("select_left", "Select left", ("Shift+Left",), repeats=True),
    Action("select_right", "Select right", ("Shift+Right",), repeats=True),
    Action("select_word_left", "Select a word left", ("Ctrl+Shift+Left",), repeats=True),
    Action("select_word_right", "Select a word right", ("Ctrl+Shift+Right",), repeats=True),
    Action("select_start", "Select to the start", ("Shift+Home",)),
    Action("select_end", "Select to the end", ("Shift+End",)),
    Action("select_all", "Select all", ("Ctrl+A",)),
    Action("erase_left", "Erase left", ("Backspace", "Shift+Backspace"), repeats=True),
    Action("erase_right", "Erase right", ("Delete",), repeats=True),
    Action("erase_word_left", "Erase a word", ("Ctrl+Backspace", "Alt+Backspace"), repeats=True),
    Action("cut", "Cut", ("Ctrl+X",)),
    Action("copy", "Copy", ("Ctrl+C",)),
    Action("paste", "Paste", ("Ctrl+V",)),
)

KEY_NAMES = {
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_PAGEUP: "PgUp",
    pygame.K_PAGEDOWN: "PgDn",
}
"""The keys that we name otherwise than pygame does."""

MODIFIERS = {
    "Ctrl": pygame.KMOD_CTRL | pygame.KMOD_GUI,
    "Alt": pygame.KMOD_ALT,
    "Shift": pygame.KMOD_SHIFT,
}


def key_of(event: pygame.Event) -> str:
    """The key of a KEYDOWN event, as the keymap writes it."""
    held = [name for name, mask in MODIFIERS.items() if event.mod & mask]
    typed: str = event.unicode
    if len(typed) == 1 and "!" <= typed <= "~" and not typed.isalpha() and held in ([], ["Shift"]):
        return typed  # Keyboards differ on which digits and signs need Shift.
    return "+".join([*held, KEY_NAMES.get(event.key) or pygame.key.name(event.key).title()])


def types_text(key: str) -> bool:
    """Whether the key belongs to a text box while one has the focus."""
    plain = key.removeprefix("Shift+")
    return len(plain) == 1 or plain == "Space"


class Keymap:
    """Which keys perform which actions. Actions may share a key: the first one wanted wins."""

    def __init__(self) -> None:
        self._actions = {action.name: action for action in (*_NAVIGATION, *_COMMANDS, *_EDITING)}

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions.values())

    def __getitem__(self, name: str) -> Action:
        if name not in self._actions:
            raise KeyError(f"No action is named {name!r}: add it to the keymap first")
        return self._actions[name]

    def add(self, name: str, title: str, *keys: str, repeats: bool = False) -> None:
        """Name an action and give its default keys. One that is known already keeps its keys."""
        self._actions.setdefault(name, Action(name, title, keys, repeats))

    def key_for(self, name: str | None) -> str:
        """The key to show on a button, or "" if there is none."""
        return next(iter(self[name].keys), "") if name else ""

    def actions_for(self, key: str) -> list[Action]:
        return [action for action in self if key in action.keys]
