"""Between the name that a player gives a save, and a file name that is safe on any system."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.files import comparable, files_in
from wartable.storage.save_reader import SUFFIX

_LONGEST_STEM = 120
"""In bytes, which leaves room for the folder within Windows' 260 characters."""
_DIGEST_LENGTH = 12
_UNNAMED = "Saved game"
_UNSAFE = frozenset('<>:"/\\|?*%')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)


def path_for(name: str) -> Path:
    """The file for a named save, directly inside the saves folder. Names do not collide."""
    return folders.saves() / f"{safe_stem(name)}{SUFFIX}"


def free_path(folder: Path, name: str, suffix: str, mine: Path | None = None) -> Path:
    """A file named after `name` that replaces none in the folder but `mine`."""
    try:
        taken = {comparable(each.name) for each in files_in(folder, suffix) if each != mine}
    except BadFile:
        taken = set()
    # A file whose name starts with "~" is passed over as an editor's back-up.
    stem = safe_stem(name.strip().lstrip("~") or "Unnamed")
    names = (each + suffix for each in numbered(stem, " "))
    return folder / next(each for each in names if comparable(each) not in taken)


def numbered(word: str, joint: str) -> Iterator[str]:
    yield word
    yield from (f"{word}{joint}{number}" for number in count(2))


def free_name(name: str, taken: Collection[str], longest: int) -> str:
    """`name`, or else the same with a number, so that it is none of those taken in any case."""
    folded = {each.casefold() for each in taken}
    names = (name[: longest - len(ending)].rstrip() + ending for ending in numbered("", " "))
    return next(each for each in names if each.casefold() not in folded)


def safe_stem(name: str) -> str:
    name = _tidied(name)
    pieces = [each if _is_safe(each) else _escaped(each) for each in name]
    if name.startswith(".") or _DEVICE.match(name):
        pieces[0] = _escaped(name[0])
    stem = "".join(pieces)
    if len(stem.encode()) > _LONGEST_STEM:
        ending = "~" + hashlib.sha256(stem.encode()).hexdigest()[:_DIGEST_LENGTH]
        del pieces[_LONGEST_STEM:]
        while len((stem := "".join(pieces) + ending).encode()) > _LONGEST_STEM:
            pieces.pop()
    return stem


def name_of(path: Path, stored: str = "") -> str:
    """The name stored in a save, unless its file has been renamed since."""
    same_file = _tidied(path_for(stored).name).casefold() == _tidied(path.name).casefold()
    name = stored.strip() if same_file else ""
    # A file name need not be valid Unicode, and what is shown must be.
    return (name or unquote(path.stem)).encode(errors="replace").decode()


def _tidied(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip() or _UNNAMED


def _is_safe(character: str) -> bool:
    if character in _UNSAFE or not character.isprintable():
        return False
    try:
        os.fsencode(character)
    except UnicodeEncodeError:
        return False
    return True


def _escaped(character: str) -> str:
    return "".join(f"%{byte:02X}" for byte in character.encode(errors="surrogatepass"))
