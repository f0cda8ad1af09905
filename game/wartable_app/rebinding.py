"""Which keys a player may give to an action, which of them clash, and how they are stored."""

import re
from collections.abc import Sequence

import pygame

from wartable_app.actions import (
    KEY_NAMES,
    MAC_NAMES,
    MODIFIERS,
    Action,
    Keymap,
    is_modifier,
    key_name,
    titled,
    types_text,
)

STORED_AS = "keys"
MOST_KEYS = 3
FIXED = {"activate": "Enter", "focus_next": "Tab", "back": "Esc"}
"""Each keeps this as its first key. With these three, every setting can be reached and undone."""
_RESERVED = {"Tab": "focus_next", "Esc": "back"}
"""Any other action would get these keys first."""
_WRITTEN = re.compile(r"((?:(?:ctrl|cmd|alt|option|shift) *\+ *)*)(.+)", re.IGNORECASE)
_LONGEST_NAME = 40
_MOST_FAULTS_TOLD = 3


def objection(action: Action, key: str) -> str:
    """Why the action cannot have this key, or "" if it can."""
    if _RESERVED.get(key, action.name) != action.name:
        return f"{key} is kept for getting about, so that you can never be locked out."
    if action.group.screens == {"text"} and types_text(key):
        return f"{key} would be typed into the box."
    return ""


def rivals(keymap: Keymap, action: Action, key: str) -> list[Action]:
    """The others that have this key where the action is live.

    Two that share a key as shipped are made to: each knows when the key is meant for it.
    """
    return [
        other
        for other in keymap.actions_for(key)
        if other.name != action.name
        and other.group.meets(action.group)
        and set(other.defaults).isdisjoint(action.defaults)
    ]


def with_key(keys: Sequence[str], place: int, key: str | None) -> tuple[str, ...]:
    """With `key` in that place, or added at the end. None takes the key that is there away."""
    changed = (*keys[:place], key, *keys[place + 1 :])
    return tuple(dict.fromkeys(each for each in changed if each))


def displaced(rival: Action, key: str, spare: str | None) -> tuple[str, ...]:
    """A rival's keys once it has given up `key`, for `spare` if that was its only one.

    Empty if it cannot do so.
    """
    if FIXED.get(rival.name) == key:
        return ()
    left = tuple(each for each in rival.keys if each != key)
    return left or ((spare,) if spare and not objection(rival, spare) else ())


def _read_key(written: object) -> str:
    """As the keymap writes it, whatever its letter case and the order of its modifiers."""
    found = _WRITTEN.fullmatch(written.strip()) if isinstance(written, str) else None
    if found is None or len(found[0]) > _LONGEST_NAME:
        raise ValueError('should be a list of keys, such as ["K", "Ctrl+K"]')
    prefix, name = found[1].title(), found[2]
    held = [each for each in MODIFIERS if each in prefix or MAC_NAMES.get(each, each) in prefix]
    ours = {each.lower(): each for each in KEY_NAMES.values()}
    if held == ["Shift"] and name.isascii() and name.isdigit():
        raise ValueError(f"has {found[0]}: a digit is the same key with Shift as without")
    try:
        known = ours.get(name.lower()) or (titled(name) if len(name) == 1 else "")
        key = "+".join([*held, known or key_name(pygame.key.key_code(name))])
    except ValueError:
        key = ""
    if not key or is_modifier(key):
        raise ValueError(f"has {found[0]!r}, which is not a key")
    return key


def _read_keys(action: Action, written: object) -> tuple[str, ...]:
    listed = written if isinstance(written, list) else [written]
    if not 1 <= len(listed) <= MOST_KEYS:
        raise ValueError(f"should have from 1 to {MOST_KEYS} keys")
    keys = tuple(dict.fromkeys(map(_read_key, listed)))
    if FIXED.get(action.name, keys[0]) != keys[0]:
        raise ValueError(f"must keep {FIXED[action.name]} as its first key")
    for key in keys:
        if reason := objection(action, key):
            raise ValueError(f"cannot have that key: {reason.rstrip('.')}")
    return keys


def restore(keymap: Keymap, stored: object) -> str:
    """Apply what `to_store` gave. Returns what is wrong with it, or ""."""
    if not isinstance(stored, dict):
        return "" if stored is None else f"{STORED_AS} should give actions their keys"
    faults = []
    for name, written in stored.items():
        try:
            if name not in keymap:
                raise ValueError("is not an action")
            keymap.assign(name, _read_keys(keymap[name], written))
        except ValueError as fault:
            faults.append(f"in {STORED_AS}, {name[:_LONGEST_NAME]!r} {fault}")
    more = len(faults) - _MOST_FAULTS_TOLD
    return "; ".join(faults[:_MOST_FAULTS_TOLD]) + f"; and {more} more" * (more > 0)


def to_store(action: Action, stored: object) -> dict[str, object]:
    """`stored` with this action as it is now. Entries that could not be read stay as they are."""
    entries = {**stored} if isinstance(stored, dict) else {}
    entries.pop(action.name, None)
    return entries if action.keys == action.defaults else entries | {action.name: [*action.keys]}
