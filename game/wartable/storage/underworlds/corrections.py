"""A shipped fighter's numbers as the printed card has them, kept in an ordinary content file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any

from tomlkit.exceptions import TOMLKitError

from wartable.errors import BadFile
from wartable.storage.entries import FORMAT, LARGEST_FILE, Entry, folded
from wartable.storage.files import read_bytes, write_atomically
from wartable.storage.filing import own_files
from wartable.storage.parsing import toml_text
from wartable.storage.sifting import sifted
from wartable.storage.underworlds.content import load_content, own_folder
from wartable.storage.underworlds.entries import DIALECT
from wartable.storage.underworlds.overlay import overlaid, spelt_out
from wartable.storage.underworlds.workshop import CONTENT
from wartable.storage.workshop.editing import Keys, edited, leaves
from wartable.storage.workshop.keeping import free_place
from wartable.storage.workshop.kinds import Draft
from wartable.storage.workshop.survey import examine

FILE_NAME = "corrections.toml"
NUMBERS = ("move", "defence", "defence_symbol", "wounds", "wizard")
ATTACK_KEYS = ("name", "range", "dice", "symbol", "damage", "keywords")

_NEW_FILE = (
    f"# Fighters corrected from their printed cards. See docs/content.md.\nformat = {FORMAT}\n"
)


@dataclass(frozen=True)
class Attack:
    name: str
    range: int
    dice: int | None
    """None is the fighter's wizard level."""
    symbol: str
    damage: int
    keywords: tuple[str, ...] = ()
    rest: Entry = field(default_factory=dict, compare=False)
    """Its text, conditions and modifiers, which a correction leaves alone."""


@dataclass(frozen=True)
class Side:
    move: int
    defence: int
    defence_symbol: str
    wounds: int
    wizard: int
    attacks: tuple[Attack, ...]


@dataclass(frozen=True)
class Sheet:
    front: Side
    back: Side
    approximate: bool


class Correction:
    """Of one shipped fighter, as the files stand now.

    It goes in the last of the player's files to change that fighter, so that none overrides it.
    """

    def __init__(self, fighter: str) -> None:
        self.fighter = fighter
        original = DIALECT.tidied(CONTENT.originals("fighter")[fighter].keys)
        faults = sifted(load_content).faults
        sound = [each for each in own_files(own_folder(), ".toml") if each not in faults]
        changes = [
            (path, entry)
            for path in sound
            for kind, entry in DIALECT.entries(path)
            if (kind, entry["id"]) == ("fighter", fighter)
        ]
        usual = own_folder() / FILE_NAME
        spare = (each for each in sound if each.name.startswith(usual.stem))
        self.path: Path = changes[-1][0] if changes else next(spare, None) or free_place(usual)
        self._written: Entry = changes[-1][1] if changes else {}
        self._beneath: Entry = reduce(overlaid, (entry for _, entry in changes[:-1]), original)
        self.shipped = _sheet(original)
        self.current = _sheet(overlaid(self._beneath, self._written))

    def save(self, sheet: Sheet) -> Path:
        """Saving `shipped` reverts. Raises BadFile or OSError, and then changes nothing."""
        exists = self.path.exists()
        kept = dict.fromkeys(keys for keys, _ in leaves(self._written) if _is_on_the_form(keys))
        wanted = dict(leaves(self._differences(sheet)))
        spelt = {tuple(map(folded, keys)) for keys in wanted}
        changes = {keys: None for keys in kept if keys not in spelt} | wanted
        text = toml_text(self.path, LARGEST_FILE) if exists else _NEW_FILE
        try:
            text = edited(text, "fighter", self.fighter, changes)
        except TOMLKitError as error:
            raise BadFile(
                self.path, f"it cannot be rewritten; change it by hand ({error})"
            ) from None
        if fault := examine(Draft(CONTENT, self.path.name, text.encode())).fault:
            raise fault
        if exists and b"\r" in read_bytes(self.path, LARGEST_FILE):
            text = text.replace("\n", "\r\n")  # Old Notepad knows no other line ending.
        if exists or wanted:
            write_atomically(self.path, text)
        return self.path

    def _differences(self, sheet: Sheet) -> Entry:
        """As few keys as will do: single attacks' if possible, or else whole lists."""
        for lists in ((), ("back",), ("front", "back")):
            try:
                entry = dict(_changes(_sheet(self._beneath).front, sheet.front, "front" in lists))
                if sheet.approximate != _sheet(self._beneath).approximate:
                    entry = {"approximate": sheet.approximate} | entry
                following = _sheet(self._laid(entry)).back
                if back := dict(_changes(following, sheet.back, "back" in lists)):
                    entry["inspired"] = back
                if _sheet(self._laid(entry)) == sheet:
                    break
            except ValueError:
                continue
        return entry

    def _laid(self, entry: Entry) -> Entry:
        return overlaid(self._beneath, DIALECT.tidied(entry))


def _is_on_the_form(keys: Keys) -> bool:
    keys = keys[1:] if keys[0] == "inspired" else keys
    if keys[0] == "attacks":
        return len(keys) == 1 or keys[-1] in ATTACK_KEYS
    return keys[0] in (*NUMBERS, "approximate")


def _sheet(entry: Entry) -> Sheet:
    whole = spelt_out(entry)
    back = whole | whole.get("inspired", {})
    return Sheet(_side(whole), _side(back), whole.get("approximate", False))


def _side(keys: Entry) -> Side:
    attacks = tuple(
        Attack(
            each["name"],
            each["range"],
            each.get("dice"),
            each["symbol"],
            each["damage"],
            tuple(each.get("keywords", ())),
            {key: value for key, value in each.items() if key not in ATTACK_KEYS},
        )
        for each in keys.get("attacks", ())
    )
    return Side(*(keys.get(each, 0) for each in NUMBERS), attacks)  # type: ignore[call-arg]


def _changes(old: Side, new: Side, as_list: bool) -> Iterator[tuple[str, Any]]:
    yield from _differing(old, new, NUMBERS)
    if old.attacks == new.attacks:
        return
    pairs = list(zip(old.attacks, new.attacks, strict=False))
    alike = len(old.attacks) == len(new.attacks) and all(
        was.rest == now.rest and (now.dice is not None or was.dice is None) for was, now in pairs
    )
    if alike and not as_list:
        edits = {was.name: dict(_differing(was, now, ATTACK_KEYS)) for was, now in pairs}
        yield "attacks", {name: edit for name, edit in edits.items() if edit}
    else:
        blank = Attack("", -1, None, "", -1)
        yield "attacks", [dict(_differing(blank, e, ATTACK_KEYS)) | e.rest for e in new.attacks]


def _differing(old: object, new: object, keys: Iterable[str]) -> Iterator[tuple[str, Any]]:
    for key in keys:
        if (value := getattr(new, key)) != getattr(old, key):
            yield key, list(value) if isinstance(value, tuple) else value
