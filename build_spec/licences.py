"""Traces every file of the build to whoever made it, and gathers their licences."""

import json
import platform
import re
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from build_spec.project import NAME, ROOT, SOURCE, WORK

FILE_NAME = "THIRD-PARTY-LICENCES.txt"
TEXTS = Path(__file__).with_name("licence_texts")
KNOWN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

_OURS = (SOURCE, ROOT / "assets", ROOT / "maps", ROOT / "build_spec", WORK)
_LICENCE_FILE = re.compile(r"(?!.*\.py[ci]?$).*(licen[cs]e|copying|notice|lgpl)", re.IGNORECASE)
_EXTENSION_MODULE = re.compile(r"\.(pyd|abi3\.so|cpython-[\w-]+\.so)$")
_PREFACE = f"""\
{NAME} includes the work listed here, unchanged. Each licence follows the list.

What is under the LGPL is kept in files of its own, in _internal (on macOS, in the app's
Contents/Frameworks), which you may replace. Its source is at the address given."""
_CRATES_PREFACE = """\
Built with Rust's standard library and these crates, whose source is at https://crates.io. Each is
used under the Apache License 2.0, but for those marked *, whose own notices are in their source:"""


class Notice(NamedTuple):
    name: str
    licence: str
    address: str
    texts: tuple[str, ...]
    note: str = ""


def gather(
    bundled: Iterable[tuple[str, str | None, str]],
    installed: Iterable[metadata.Distribution] | None = None,
) -> list[Notice]:
    """`bundled` has PyInstaller's name, source and kind of each file. Exits if one is unknown."""
    owners = {
        Path(str(package.locate_file(file))).resolve(): package
        for package in (metadata.distributions() if installed is None else installed)
        for file in package.files or ()
    }
    packages, libraries, unknown = {}, {}, []
    for name, source, kind in bundled:
        if kind == "SYMLINK" or source in (None, "-"):  # "-" is a namespace package.
            continue
        path = Path(str(source)).resolve()
        if owner := owners.get(path):
            packages[id(owner)] = owner
        if kind == "BINARY" and not _EXTENSION_MODULE.search(name):
            if library := library_for(Path(name).name):
                libraries[library["name"]] = library
            else:
                unknown.append(f"the library {name}")
        elif not (owner or _is_ours(path) or _is_pythons(path)):
            unknown.append(str(path))
    notices = [*map(notice_of, packages.values())]
    unknown += [f"the package {each.name}" for each in notices if not each.texts]
    if unknown:
        raise SystemExit(f"build_spec/licences.toml needs a licence for: {', '.join(unknown)}")
    libraries.pop("Python", None)
    notices += [_of_library(each) for each in libraries.values()]
    return [_of_python(), *sorted(notices, key=lambda each: each.name.casefold())]


def library_for(file_name: str) -> dict[str, Any] | None:
    name = file_name.lower().removeprefix("lib")
    for library in KNOWN["library"]:
        if any(fnmatchcase(name, pattern) for pattern in library["files"]):
            return dict(library)
    return None


def document(notices: list[Notice]) -> str:
    parts = [_PREFACE]
    for each in notices:
        lines = (f"{each.name}: {each.licence}", each.address, each.note)
        parts.append("\n    ".join(filter(None, lines)))
    first_under: dict[str, str] = {}
    for each in (each for each in notices if each.texts):
        parts.append(f"{'=' * 79}\n{each.name}\n{'=' * 79}")
        for text in each.texts:
            first = first_under.setdefault(text, each.name)
            parts.append(text if first == each.name else f'{_title(text)}: see "{first}" above.')
    return "\n\n".join(parts) + "\n"


def _title(text: str) -> str:
    return ", ".join(line.strip() for line in text.strip().splitlines()[:2] if line.strip())


def _is_ours(path: Path) -> bool:
    return any(map(path.is_relative_to, _OURS))


def _is_pythons(path: Path) -> bool:
    inside = path.is_relative_to(Path(sys.base_prefix).resolve())
    return inside and not {"site-packages", "dist-packages"}.intersection(path.parts)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip("\n")


def _kept(entry: dict[str, Any]) -> list[str]:
    return [_read(TEXTS / f"{name}.txt") for name in entry.get("texts", ())]


def _of_python() -> Notice:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    file = next((each / "LICENSE.txt" for each in places if (each / "LICENSE.txt").exists()), None)
    if file is None:
        raise SystemExit(f"Python's LICENSE.txt is not in {places[0]} or {places[1]}")
    texts = (_read(file), *_kept({"texts": ["python-parts"]}))
    return Notice(f"Python {platform.python_version()}", "PSF-2.0", "https://www.python.org", texts)


def _of_library(entry: dict[str, Any]) -> Notice:
    texts, note = tuple(_kept(entry)), entry.get("note", "")
    return Notice(entry["name"], entry["licence"], entry["address"], texts, note)


def notice_of(package: metadata.Distribution) -> Notice:
    name = re.sub(r"[-_.]+", "-", package.name).lower()
    entry = KNOWN["package"].get(name, {})
    files = [each for each in package.files or () if _LICENCE_FILE.match(each.name)]
    texts = [*(_read(Path(str(each.locate()))) for each in files), *_kept(entry)]
    if texts and (crates := sorted(set(_crates(package)), key=lambda line: line[2:])):
        texts += ["\n".join([_CRATES_PREFACE, *crates]), *_kept({"texts": ["apache-2.0"]})]
    stated = [
        *package.metadata.get_all("License-Expression", []),
        *package.metadata.get_all("License", []),
        "see its text",
    ]
    return Notice(
        f"{package.name} {package.version}",
        entry.get("licence") or stated[0].splitlines()[0],
        f"https://pypi.org/project/{name}/{package.version}/",
        tuple(dict.fromkeys(texts)),
        entry.get("note", ""),
    )


def _crates(package: metadata.Distribution) -> Iterator[str]:
    """From the wheel's own bill of materials."""
    for file in package.files or ():
        if file.parent.name == "sboms" and file.suffix == ".json":
            for part in json.loads(file.read_text(encoding="utf-8")).get("components", ()):
                if part.get("purl", "").startswith("pkg:cargo/"):
                    terms = ", ".join(e.get("expression", "") for e in part.get("licenses", ()))
                    by = f", by {part['author']}" if "author" in part else ""
                    mark = " " if "Apache-2.0" in terms and " AND " not in terms else "*"
                    yield f"{mark} {part['name']} {part['version']} ({terms}){by}"
