"""Between the name that a player gives a save, and a file name that is safe on any system."""

import hashlib
import os
import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from wartable.storage import folders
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
