"""Maps drawn in Tiled, which travel with their tilesets, templates and pictures."""

import html
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from wartable.errors import BadFile
from wartable.storage.files import decoded, files_in, read_bytes
from wartable.storage.save_names import numbered, safe_stem
from wartable.storage.watching import LARGEST_MAP, REFERENCE, TILED_SUFFIXES, places_for
from wartable.storage.workshop.copying import file_name
from wartable.storage.workshop.kinds import Change, Draft, Held, Kind, Pattern, Trial

_XML = (*TILED_SUFFIXES, ".xml")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
_LARGEST_PICTURE = 20_000_000
_MOST_COMPANIONS = 64
_ENCODING = re.compile(r"""(?<=<\?xml)([^>]*?encoding\s*=\s*)["'][^"']*["']""")


@dataclass(frozen=True, kw_only=True, eq=False)
class MapKind(Kind):
    suffix: ClassVar[str] = ".tmx"

    shipped: Path
    read_map: Callable[[Path], Any]
    """What it gives has an `id` and a `name`."""
    facts: Callable[[Any], str]
    trial: Callable[[Any, Any], Trial | None]
    """Given the map, and all the content."""
    properties: Mapping[str, str | None] = field(default_factory=dict)
    """Those that a copy has in place of the original's."""

    def read(self, path: Path, content: Any) -> Held:
        drawn = self.read_map(path)
        replaces = (self.shipped / f"{drawn.id}{self.suffix}").exists()
        verb = "Replaces" if replaces else "Adds"
        summary = f"{verb} {'the shipped' if replaces else 'a'} {self.noun}."
        change = Change(verb, self.noun, drawn.name, self.facts(drawn))
        return Held(drawn.name, summary, (change,), self.trial(drawn, content), drawn)

    def patterns(self) -> list[Pattern]:
        outcome = f"A new {self.noun}, ready to play and to redraw in Tiled."
        return [
            Pattern(
                self.noun,
                (drawn := self.read_map(path)).name,
                self.facts(drawn),
                outcome,
                partial(self._copy, path),
                subject=drawn,
            )
            for path in files_in(self.shipped, self.suffix)
        ]

    def draft_of(self, path: Path) -> Draft:
        parcel = _Parcel(self.folder(), self.shipped)
        data = parcel.packed(path, read_bytes(path, LARGEST_MAP))
        return Draft(self, self.name_for(path), data, parcel.files)

    def _copy(self, path: Path, name: str) -> Draft:
        draft = self.draft_of(path)
        text = draft.data.decode()
        for key, value in {**self.properties, "name": name}.items():
            if found := re.search(rf' *<property name="{key}"[^>]*/>\r?\n', text):
                line = f'  <property name="{key}" value="{html.escape(value or "")}"/>\n'
                text = text[: found.start()] + line * (value is not None) + text[found.end() :]
        taken = [each.stem for each in files_in(self.shipped, self.suffix)]
        stem = file_name(name, self.folder(), self.suffix, taken)
        return replace(draft, name=stem, data=text.encode())


class _Parcel:
    """Gathers what a map uses, to lie beside it under names that no other file there has."""

    def __init__(self, folder: Path, spares: Path) -> None:
        self._folder, self._spares = folder, spares
        self._names: dict[Path, str] = {}
        self.files: dict[str, bytes] = {}

    def packed(self, path: Path, data: bytes) -> bytes:
        """The file as it must be once its companions lie beside it."""
        try:
            text = decoded(data, path)
        except BadFile:
            return data

        def repointed(found: re.Match[str]) -> str:
            name = self._take(found[3], path)
            return f"{found[1]}{found[2]}{html.escape(name)}{found[2]}" if name else found[0]

        moved = REFERENCE.sub(repointed, text)
        return data if moved == text else _ENCODING.sub(r'\1"UTF-8"', moved, 1).encode()

    def _take(self, reference: str, user: Path) -> str:
        """Its new name, or "" if it cannot be had."""
        places = places_for(reference, user)
        for path in (*places, *(self._spares / each.name for each in places[:1])):
            if path in self._names:
                return self._names[path]
            suffix = path.suffix.lower()
            if suffix not in (*_XML[1:], *_PICTURES) or len(self._names) >= _MOST_COMPANIONS:
                break
            with suppress(BadFile):
                data = read_bytes(path, LARGEST_MAP if suffix in _XML else _LARGEST_PICTURE)
                self._names[path] = ""
                data = self.packed(path, data) if suffix in _XML else data
                names = (each + suffix for each in numbered(safe_stem(path.stem), "-"))
                self._names[path] = name = next(each for each in names if self._fits(each, data))
                self.files[name] = data
                return name
        return ""

    def _fits(self, name: str, data: bytes) -> bool:
        packed = {each.casefold(): held for each, held in self.files.items()}
        if name.casefold() in packed:
            return packed[name.casefold()] == data
        try:
            return read_bytes(self._folder / name, len(data)) == data
        except BadFile:
            return not (self._folder / name).exists()
