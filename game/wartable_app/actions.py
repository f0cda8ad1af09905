"""Named actions, and the keys that perform them. `assets/keys.toml` lists them all.

A key is written as the player reads it: "Z", "F1", "Enter", "Ctrl+Shift+Z". On a Mac, Command
counts as Ctrl, and `key_label` shows it as Cmd.
"""

import re
import sys
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import pygame

from wartable.storage.folders import ASSETS


@dataclass(frozen=True, slots=True)
class Group:
    """Where its actions are live. An empty set means everywhere."""

    title: str
    screens: frozenset[str]
    games: frozenset[str]

    def meets(self, other: "Group") -> bool:
        pairs = (self.screens, other.screens), (self.games, other.games)
        return all(not ours or not theirs or ours & theirs for ours, theirs in pairs)


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    title: str
    group: Group
    keys: tuple[str, ...]
    defaults: tuple[str, ...]
    repeats: bool
    """Whether holding the key down performs it again and again."""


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
MAC_NAMES = {"Ctrl": "Cmd", "Alt": "Option"}
_MODIFIER = re.compile(
    r"((Ctrl|Alt|Shift)\+)*((Left|Right) (Ctrl|Alt|Shift|Meta|Gui)|Alt Gr|Caps Lock|Numlock)?"
)
_PLACEHOLDER = re.compile(r"\{key:([\w.-]+)\}")


def key_name(code: int) -> str:
    name = pygame.key.name(code) or pygame.key.name(code, use_compat=False)
    return KEY_NAMES.get(code) or titled(name)


def titled(name: str) -> str:
    """A letter stays one letter, which ß would not."""
    return name.title() if len(name.title()) == len(name) else name


def key_label(key: str) -> str:
    """As this computer's keyboard names it."""
    if sys.platform == "darwin":
        return "+".join(MAC_NAMES.get(part, part) for part in key.split("+"))
    return key


def _is_sign(typed: str) -> bool:
    return len(typed) == 1 and "!" <= typed <= "~" and not typed.isalpha()


def key_of(event: pygame.Event) -> str:
    """The key of a KEYDOWN event, as the keymap writes it.

    Keyboards differ on which digits and signs need Shift, so they go without it. But outside a text
    box SDL tells only the key's own sign, so that "?" arrives as "Shift+/".
    """
    held = [name for name, mask in MODIFIERS.items() if event.mod & mask]
    typed: str = event.unicode
    if _is_sign(typed) and (
        not held or (held == ["Shift"] and (typed.isdigit() or ord(typed) != event.key))
    ):
        return typed
    return "+".join([*held, key_name(event.key)])


def is_modifier(key: str) -> bool:
    """Whether it is only held for another key, or has no name."""
    return _MODIFIER.fullmatch(key) is not None


def types_text(key: str) -> bool:
    """Whether the key belongs to a text box while one has the focus."""
    plain = key.removeprefix("Shift+")
    return len(plain) == 1 or plain == "Space"


@cache
def _shipped() -> tuple[Action, ...]:
    actions = []
    for table in tomllib.loads((ASSETS / "keys.toml").read_text(encoding="utf-8"))["group"]:
        screens, games = (frozenset(table.get(each, ())) for each in ("screens", "games"))
        group = Group(table["title"], screens, games)
        for name, row in table["actions"].items():
            keys = tuple(row["keys"])
            actions.append(Action(name, row["title"], group, keys, keys, row.get("repeats", False)))
    return tuple(actions)


class Keymap:
    """Which keys perform which actions. Actions may share a key: the first one wanted wins."""

    def __init__(self) -> None:
        self._actions = {action.name: action for action in _shipped()}

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions.values())

    def __contains__(self, name: str) -> bool:
        return name in self._actions

    def __getitem__(self, name: str) -> Action:
        if name not in self._actions:
            raise KeyError(f"No action is named {name!r}: add it to assets/keys.toml")
        return self._actions[name]

    def assign(self, name: str, keys: Sequence[str]) -> None:
        """`rebinding` says which keys an action may have."""
        self._actions[name] = replace(self[name], keys=tuple(keys))

    def key_for(self, name: str | None) -> str:
        """The key to show on a button, or "" for no action."""
        return key_label(self[name].keys[0]) if name else ""

    def spell(self, words: str) -> str:
        """With each "{key:undo}" as that action's key."""
        return _PLACEHOLDER.sub(lambda m: self.key_for(m[1]) if m[1] in self else m[0], words)

    def actions_for(self, key: str) -> list[Action]:
        return [action for action in self if key in action.keys]
