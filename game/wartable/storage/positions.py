"""Position files: the part that every ruleset shares. See docs/positions.md."""

import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from datetime import datetime
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from wartable import registry
from wartable.engine.game import Game, Script
from wartable.errors import BadFile
from wartable.storage import folders, saves
from wartable.storage.files import FilePath, files_in, stem_of, suffix_of, write_atomically
from wartable.storage.parsing import read_toml
from wartable.storage.save_names import safe_stem
from wartable.storage.save_reader import is_save

VERSION = 1
MAX_BYTES = 1_000_000
SUFFIX = ".toml"
_TABLES = ("drill", "lesson")
_SHARED = ("position", "ruleset", "title", "seed", *_TABLES)
_MARK = re.compile(
    rb"""^[ \t\xc2\xa0]*+["']?(position|ruleset)["']?[ \t\xc2\xa0]*+[=:"']""", re.I | re.M
)


class Position(NamedTuple):
    ruleset: str
    state: Any
    content: Any
    title: str = ""
    seed: int | None = None
    tables: Mapping[str, Any] = MappingProxyType({})
    """The file's raw `drill` and `lesson` tables, by name."""

    def begin(
        self, seed: int | None = None, script: Script | None = None, *, picks_dice: bool = False
    ) -> Game:
        """A new game from here, with the given seed, or else the position's, or a fresh one."""
        if seed is None:
            seed = secrets.randbits(48) if self.seed is None else self.seed
        rules = registry.ruleset(self.ruleset)
        return Game.begin(rules, self.content, deepcopy(self.state), seed, (), script, picks_dice)


class PositionInfo(NamedTuple):
    """A file in the player's folder of positions."""

    path: Path
    name: str
    modified: datetime
    ruleset: str = ""
    problem: str | None = None
    """Why it cannot be opened. A fault in the ruleset's own keys shows only on opening."""


def is_position(path: FilePath) -> bool:
    """Whether a file, sound or not, has a `position` or `ruleset` key, whatever its name."""
    try:
        if is_save(path) or not Path(path).is_file():
            return False
        with Path(path).open("rb") as stream:
            start = stream.read(MAX_BYTES).replace(b"\0", b"")  # UTF-16 has these between.
    except (OSError, ValueError):
        return False
    return bool(_MARK.search(start.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\r", b"\n")))


def open_game(path: FilePath) -> Game:
    """From a save, an autosave or a position. Raises BadFile."""
    return read_position(path).begin() if opens_as_position(path) else saves.load(path)


def opens_as_position(path: FilePath) -> bool:
    """Whether a file that is to be played is read as a position, rather than as a save."""
    return is_position(path) or (suffix_of(path) == SUFFIX and not is_save(path))


def path_for(name: str) -> Path:
    """The file for a named position, directly inside the player's folder of them."""
    return folders.positions() / f"{safe_stem(name)}{SUFFIX}"


def list_positions() -> list[PositionInfo]:
    """The player's own, newest first."""
    infos = []
    with suppress(BadFile):
        for path in files_in(folders.positions(), SUFFIX):
            with suppress(OSError):  # Another window may delete it meanwhile.
                infos.append(_described(path))
    return sorted(infos, key=lambda info: info.modified, reverse=True)


def _described(path: Path) -> PositionInfo:
    name = unquote(stem_of(path))
    modified = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        shared, _ = read_parts(path)
    except BadFile as fault:
        problem = ": ".join(filter(None, (fault.place, fault.cause)))
        return PositionInfo(path, name, modified, problem=problem)
    title = shared.get("title", "")
    named_after_title = title.strip() and path_for(title).name == path.name
    return PositionInfo(path, title if named_after_title else name, modified, shared["ruleset"])


def read_position(path: FilePath, own_content: bool = True) -> Position:
    """Raises BadFile."""
    shared, rest = read_parts(path)
    ruleset = shared["ruleset"]
    state, content = _part(ruleset).read(rest, path, own_content)
    tables = {name: shared[name] for name in _TABLES if name in shared}
    return Position(ruleset, state, content, shared.get("title", ""), shared.get("seed"), tables)


def read_parts(path: FilePath) -> tuple[dict[str, Any], dict[str, Any]]:
    """The shared keys, checked, and the ruleset's own. Raises BadFile."""
    shared: dict[str, Any] = {}
    rest = {}
    for key, value in read_toml(path, MAX_BYTES).items():
        name = key.strip().lower()
        if name in shared:
            raise BadFile(path, "this key is given twice", name)
        if name in _SHARED:
            shared[name] = value
        else:
            rest[key] = value
    _check(shared, path)
    shared = {key: _tidied(value, path, key) for key, value in shared.items()}
    return shared | {"ruleset": shared["ruleset"].strip().lower()}, rest


def _tidied(value: Any, path: FilePath, place: str) -> Any:
    """Keys in lower case, and text with ordinary spaces and with its accents in one form."""
    if isinstance(value, dict):
        tidy = {}
        for key, each in value.items():
            if (name := _tidied(key, path, place).strip().lower()) in tidy:
                raise BadFile(path, f'"{name}" is given twice', place)
            tidy[name] = _tidied(each, path, f"{place}, {name}")
        return tidy
    if isinstance(value, list):
        return [_tidied(each, path, place) for each in value]
    return normalize("NFC", value).replace("\u00a0", " ") if isinstance(value, str) else value


def position_text(position: Position) -> str:
    import tomlkit

    document: dict[str, Any] = {"position": VERSION, "ruleset": position.ruleset}
    if position.title:
        document["title"] = position.title
    if position.seed is not None:
        document["seed"] = position.seed
    document |= _part(position.ruleset).write(position.state, position.content)
    return tomlkit.dumps(_laid_out({**document, **position.tables}))


def save_position(position: Position, path: FilePath) -> None:
    """Write the file in full, or raise OSError and leave any older one as it was."""
    write_atomically(Path(path), position_text(position))


def _part(ruleset: str) -> Any:
    return import_module(f"{registry.part('wartable.storage', ruleset).__name__}.positions")


def _check(shared: Mapping[str, Any], path: FilePath) -> None:
    version = shared.get("position", VERSION)
    if type(version) is not int or version < 1:
        raise BadFile(path, f"this must be the format's version, such as {VERSION}", "position")
    if version > VERSION:
        cause = f"this needs a newer Wartable: its format is {version}, and this reads {VERSION}"
        raise BadFile(path, cause, "position")
    ruleset = shared.get("ruleset")
    if ruleset is None:
        line = f'ruleset = "{next(iter(registry.RULESETS))}"'
        raise BadFile(path, f"a position needs a line such as {line}, above any [heading]")
    if not isinstance(ruleset, str) or ruleset.strip().lower() not in registry.RULESETS:
        cause = f'there is no ruleset "{ruleset!s:.40}"; there is {", ".join(registry.RULESETS)}'
        raise BadFile(path, cause, "ruleset")
    if not isinstance(shared.get("title", ""), str):
        raise BadFile(path, "this must be text in quotation marks", "title")
    if type(shared.get("seed", 0)) is not int:
        raise BadFile(path, "this must be a whole number", "seed")
    for name in _TABLES:
        if not isinstance(shared.get(name, {}), dict):
            raise BadFile(path, f"this must be a table, headed [{name}]", name)


def _laid_out(value: Any) -> Any:
    """Text of several lines is written as several lines, where that reads back the same."""
    import tomlkit

    if isinstance(value, Mapping):
        return {key: _laid_out(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_laid_out(each) for each in value]
    if isinstance(value, str) and value.find("\n") > 0 and "\r" not in value:
        return tomlkit.string(value, multiline=True)
    return value
