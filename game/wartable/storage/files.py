"""Find, read and write text files, saying plainly what is wrong with a bad one."""

import codecs
import os
import stat
import time
import unicodedata
from contextlib import suppress
from io import FileIO
from pathlib import Path

from wartable.errors import BadFile
from wartable.storage.glimpse import once_a_glimpse
from wartable.storage.listing import as_seen

FilePath = str | os.PathLike[str]

_PAUSES_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2)

SAVE_AS_UTF_8 = "use Save As and set the encoding to UTF-8"
WESTERN = "Windows-1252"
_AS_PLAIN_TEXT = "save it as plain text, in UTF-8"
_AS_TMX = "in Tiled, use Save As and pick the TMX format"
_MISNAMED = {
    **dict.fromkeys((".tmj", ".tsj", ".tj"), f"this is Tiled's JSON; {_AS_TMX}"),
    **dict.fromkeys(
        (".rtf", ".doc", ".docx", ".odt", ".pages", ".pdf"),
        f"this is a formatted document; {_AS_PLAIN_TEXT}",
    ),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".numbers"), "this is a workbook; save it as CSV"),
}
_NOTEPADS = ".toml.txt"
"""Notepad adds an ending to the name that it is given, and Windows hides it."""


def suffix_of(path: FilePath) -> str:
    """In lower case. That of `orcs.toml.txt` is `.toml`."""
    file = path if isinstance(path, Path) else Path(path)  # Making one anew is slow.
    return ".toml" if file.name.lower().endswith(_NOTEPADS) else file.suffix.lower()


def stem_of(path: FilePath) -> str:
    """The name before that suffix, as text that is the same on every system."""
    file = Path(path)
    stem = Path(file.stem).stem if file.name.lower().endswith(_NOTEPADS) else file.stem
    return unicodedata.normalize("NFC", stem.encode(errors="replace").decode()).strip()


def comparable(name: str) -> str:
    """A file's name as Windows and macOS compare it."""
    return unicodedata.normalize("NFC", name).casefold()


def namesake(place: Path) -> Path | None:
    """The file that has this name, or one that Windows or macOS would take for it."""
    with suppress(OSError, ValueError):
        name = comparable(place.name)
        alike = [each for each in place.parent.iterdir() if comparable(each.name) == name]
        return min(alike, key=lambda each: (each.name != place.name, each.name), default=None)
    return None


def misnamed(path: FilePath) -> str:
    """What to do about a file that was saved in a form that is not read, or ""."""
    file = Path(path)
    if file.name.lower().endswith((".tmx.txt", ".tmx.xml")):
        return f"rename it to end in .tmx, without {file.suffix}"
    if suffix_of(file) == ".json":
        with suppress(BadFile):
            if '"tiledversion"' in read_text(file, 1_000_000):
                return _MISNAMED[".tmj"]
    return _MISNAMED.get(suffix_of(file), "")


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """From A to Z, without hidden files and editors' back-ups. The folder need not exist."""
    try:
        found = [each for each in folder.iterdir() if suffix_of(each) in suffixes]
    except (FileNotFoundError, NotADirectoryError):
        found = []
    except OSError as error:
        raise BadFile(folder, f"the folder cannot be read: {error.strerror}") from None
    shown = [
        each for each in as_seen(folder, found, suffixes) if not each.name.startswith((".", "~"))
    ]
    return sorted(shown, key=lambda each: (comparable(each.name), each.name))


def is_in(path: Path, folder: Path, *suffixes: str) -> bool:
    """Whether it is one of the `files_in` the folder, under any name."""
    return _identity(path) in _identities(folder, suffixes)


@once_a_glimpse
def _identities(folder: Path, suffixes: tuple[str, ...]) -> set[object]:
    return set(map(_identity, files_in(folder, *suffixes)))


def _identity(path: Path) -> object:
    with suppress(OSError):
        if (status := path.stat()).st_ino:  # Some file systems number no file.
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))


def read_bytes(path: FilePath, limit: int) -> bytes:
    """The contents of an ordinary file of at most `limit` bytes."""
    file = Path(path)
    try:
        status = file.stat()
        if stat.S_ISREG(status.st_mode) and status.st_size <= limit:
            return file.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        raise BadFile(path, "there is no such file") from None
    except PermissionError:
        raise BadFile(path, "you do not have permission to read this file") from None
    except OSError as error:
        raise BadFile(path, f"the file cannot be read ({error.strerror})") from None
    except ValueError:
        raise BadFile(path, "this is not a possible file name") from None
    if stat.S_ISDIR(status.st_mode):
        raise BadFile(path, "this is a folder, not a file")
    if not stat.S_ISREG(status.st_mode):
        raise BadFile(path, "this is not an ordinary file")
    raise BadFile(path, f"the file is too large: {status.st_size:,} bytes; the limit is {limit:,}")


def read_text(path: FilePath, limit: int) -> str:
    """A UTF-8 file, or a UTF-16 one with a byte order mark, with every line ending as LF."""
    return decoded(read_bytes(path, limit), path)


def decoded(raw: bytes, path: FilePath) -> str:
    encoding = "utf-16" if raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8"
    raw = raw.removeprefix(codecs.BOM_UTF8)
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = f"this is not {encoding.upper()} text; {SAVE_AS_UTF_8}"
        raise BadFile(path, cause, f"line {line}") from None
    return _with_line_feeds(text)


def decoded_list(raw: bytes, path: FilePath) -> tuple[str, str]:
    """What a player has typed or exported, and the name of its encoding.

    What is not Unicode is taken for Windows-1252, as Excel and old Notepad save it.
    """
    try:
        text = decoded(raw, path)
        encoding = "UTF-16" if raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "UTF-8"
    except BadFile:
        if raw.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise
        text, encoding = _with_line_feeds(raw.decode("cp1252", "replace")), WESTERN
    _require_plain(text, path)
    return text, encoding


def read_list(path: FilePath, limit: int) -> str:
    return decoded_list(read_bytes(path, limit), path)[0]


def write_atomically(path: FilePath, text: str | bytes) -> None:
    """Write UTF-8 text, or bytes, in full, or raise OSError and leave any older file as it was."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        with temporary.open("xb") as stream:
            stream.write(text.encode() if isinstance(text, str) else text)
            stream.flush()
            os.fsync(stream.fileno())
        _replace(temporary, target)
    except BaseException as error:
        with suppress(OSError):
            temporary.unlink()
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from error
        raise


def _replace(source: Path, target: Path) -> None:
    """Windows refuses for as long as a virus scanner or another window is reading either."""
    for pause in _PAUSES_SECONDS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def append_line(file: FileIO, size: int, line: str) -> None:
    """Write after the first `size` bytes, over what a failed write or a crash left of a line."""
    if file.seek(0, os.SEEK_END) != size:
        file.truncate(size)
        file.seek(size)
    left = line.encode()
    while left:
        left = left[file.write(left) :]


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _require_plain(text: str, path: FilePath) -> None:
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise BadFile(path, misnamed(path) or f"this is not a text file; {_AS_PLAIN_TEXT}")
