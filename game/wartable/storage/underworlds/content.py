"""Builds the Underworlds catalogue: the shipped content files, then the player's own on top."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.files import read_toml
from wartable.storage.underworlds.boards import read_board, shipped_boards
from wartable.storage.validation import did_you_mean, validate
from wartable.underworlds.content import Card, Catalogue, FighterCard, Warband
from wartable.underworlds.decks import warband_faults

FORMAT = 1
LARGEST_FILE = 1_000_000

_KINDS: dict[str, type] = {"warband": Warband, "fighter": FighterCard, "card": Card}
_WORDED_KEYS = {"name", "short_name", "title", "text", "brief", "inspire_text", "units"}
"""Their values keep their letter case. All others are vocabulary, in which case is ignored."""


def own_folder() -> Path:
    return folders.content() / "underworlds"


def load_content(own: bool = True) -> Catalogue:
    """Raises BadFile. `own` is whether to read the player's folder."""
    return _catalogue(tuple(map(_stamp, _files_in(own_folder()))) if own else ())


def check_file(path: Path) -> str:
    """Says what a content file or board holds, or raises BadFile."""
    if path.suffix.lower() == ".tmx":
        return f"the board {read_board(path).name}"
    neighbours = [each.resolve() for each in _files_in(own_folder())]
    # A file in the player's folder may build on the others there.
    layers = _Layers(neighbours if path.resolve() in neighbours else [path])
    layers.finish()
    kinds = [kind for (kind, _), file in layers.files.items() if file.resolve() == path.resolve()]
    counts = [f"{kinds.count(kind)} {kind}{'s' * (kinds.count(kind) != 1)}" for kind in _KINDS]
    return f"content with {', '.join(counts)}"


def _files_in(folder: Path) -> list[Path]:
    try:
        found = [each for each in folder.iterdir() if each.suffix.lower() in (".toml", ".tmx")]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise BadFile(folder, f"the folder cannot be read: {error.strerror}") from None
    shown = [each for each in found if not each.name.startswith((".", "~"))]
    return sorted(shown, key=lambda each: each.name.casefold())


def _stamp(path: Path) -> tuple[Path, int, int]:
    try:
        status = path.stat()
    except OSError as error:
        raise BadFile(path, f"the file cannot be read: {error.strerror}") from None
    return path, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=4)
def _catalogue(stamps: tuple[tuple[Path, int, int], ...]) -> Catalogue:
    return _Layers([path for path, _, _ in stamps]).finish()


class _Layers:
    """An entry with a known id changes only the keys that it gives."""

    def __init__(self, own: Sequence[Path]) -> None:
        self.raw: dict[tuple[str, str], dict[str, Any]] = {}
        self.files: dict[tuple[str, str], Path] = {}
        self.made: dict[str, dict[str, Any]] = {kind: {} for kind in _KINDS}
        self.boards = shipped_boards()
        self.paths = [*_files_in(folders.ASSETS / "content" / "underworlds"), *own]
        for path in self.paths:
            if path.suffix.lower() == ".tmx":
                board = read_board(path)
                self.boards[board.id] = board
            else:
                self._add_file(path)

    def finish(self) -> Catalogue:
        warbands, fighters, cards = self.made.values()
        content = Catalogue(warbands, fighters, cards, self.boards)
        for card in cards.values():
            if card.id in fighters:
                raise self._fault("card", card.id, "a fighter has the same id", "fighter")
            if card.warband not in ("", *warbands):
                hint = did_you_mean(card.warband, warbands)
                raise self._fault("card", card.id, f'there is no warband "{card.warband}"{hint}')
        for warband in warbands.values():
            for fault in warband_faults(content, warband):
                parts = [("card", each) for each in (*warband.objectives, *warband.power)]
                path = self._latest([("warband", warband.id), *parts])
                raise BadFile(path, fault.reason, f'warband "{warband.id}"')
        return content

    def _fault(self, kind: str, id_: str, cause: str, other_kind: str = "") -> BadFile:
        return BadFile(self._latest([(kind, id_), (other_kind, id_)]), cause, f'{kind} "{id_}"')

    def _latest(self, keys: Sequence[tuple[str, str]]) -> Path:
        """The last file to touch any of these entries, which is the one to blame."""
        return max((self.files[key] for key in keys if key in self.files), key=self.paths.index)

    def _add_file(self, path: Path) -> None:
        seen = set()
        for kind, entry in _entries(path):
            key = kind, entry["id"]
            place = f'{kind} "{entry["id"]}"'
            if key in seen:
                raise BadFile(path, "the id is used twice in this file", place)
            seen.add(key)
            old = self.raw.get(key, {})
            if not old and "name" not in entry:
                hint = did_you_mean(entry["id"], self.made[kind])
                raise BadFile(path, f'a new {kind} needs a "name"{hint}', place)
            merged = old | entry
            if isinstance(entry.get("inspired"), dict):
                merged["inspired"] = old.get("inspired", {}) | entry["inspired"]
            self.made[kind][entry["id"]] = validate(_KINDS[kind], merged, path, place)
            self.raw[key], self.files[key] = merged, path


def _entries(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    data = _tidied(read_toml(path, LARGEST_FILE))
    version = data.pop("format", FORMAT)
    if version != FORMAT:
        newer = isinstance(version, int) and version > FORMAT
        cause = "it needs a newer Wartable" if newer else f"this should be {FORMAT}"
        raise BadFile(path, cause, "format")
    for kind, entries in data.items():
        if kind not in _KINDS:
            hint = did_you_mean(kind, _KINDS) or f"; a content file has {', '.join(_KINDS)}"
            raise BadFile(path, f'unknown key "{kind}"{hint}')
        for number, entry in enumerate(entries if isinstance(entries, list) else [entries], 1):
            if not isinstance(entry, dict) or not isinstance(entry.get("id"), str):
                raise BadFile(path, f'write [[{kind}]], then id = "..."', f"{kind} {number}")
            yield kind, entry


def _tidied(value: Any, key: str = "") -> Any:
    """Without stray spaces, and in lower case wherever case has no meaning."""
    if isinstance(value, str):
        return value.strip() if key in _WORDED_KEYS else " ".join(value.casefold().split())
    if isinstance(value, list):
        return [_tidied(item, key) for item in value]
    if not isinstance(value, dict):
        return value
    if key == "either":
        return {label.strip(): _tidied(steps) for label, steps in value.items()}
    keys = {name.strip().casefold(): item for name, item in value.items()}
    return {name: _tidied(item, name) for name, item in keys.items()}
