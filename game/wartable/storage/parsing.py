"""Parses TOML and JSON within limits, saying plainly what is wrong with a bad file."""

import json
import locale
import re
import tomllib
from typing import Any, NoReturn

from wartable.engine.words import uncapitalised
from wartable.errors import BadFile
from wartable.storage.files import SAVE_AS_UTF_8, WESTERN, FilePath, decoded_list, read_bytes
from wartable.storage.typography import straightened

MAX_DEPTH = 64
"""How deeply the lists and tables of a file may nest."""
MAX_DIGITS = 40
"""Of a whole number in TOML. Arithmetic with fractions overflows on far longer ones."""

_LONG_NUMBER = re.compile(r"[0-9a-fA-F_]{30}")
_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"
_TOO_MANY_DIGITS = "a number has too many digits"
_TOML_POSITION = re.compile(r"(.*) \(at (line \d+, column \d+|end of document)\)", re.DOTALL)
# tomllib takes quadratic time over a long dotted key, so one is refused before parsing.
_LONG_DOTTED_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}"""
)

_PASTED = {
    **dict.fromkeys("\u2018’“”„«»", 'text goes in straight quotes ("), not curly ones'),
    "`": "take out the lines of backquotes",
}
"""What to say when TOML stops at one of these."""

_NOT_WESTERN = re.compile(
    rb"""[\x81\x8d\x8f\x90\x9d]  # It has no such characters.
    | [\xc2-\xc5][\x80-\xbf] | \xe2\x80  # A part of the file is UTF-8.
    | [\xc0-\xff]{3} | [\x80-\x9f\xa1-\xff]{4}  # Another alphabet.
    | [a-z][\xb3\xb9\xbe\xbf] | [\xa3\xaf\xb3][a-z]  # Polish or Slovak, read as symbols.
    """,
    re.VERBOSE,
)
"""What would come out garbled if it were read as Windows-1252."""
_LOOK_ALIKES = ("cp1250", "cp1254", "cp1257", "cp1258")
"""Windows' other Latin code pages, whose accents can pass for Western ones."""


def toml_text(path: FilePath, limit: int) -> str:
    """With whatever an editor has done to its quotes and spaces undone."""
    raw = read_bytes(path, limit)
    text, encoding = decoded_list(raw, path)
    if encoding == WESTERN and (doubt := _doubtful(raw)):
        line = len(raw[: doubt.end()].splitlines())
        raise BadFile(path, f"this is not UTF-8 text; {SAVE_AS_UTF_8}", f"line {line}")
    return straightened(text)


def read_toml(path: FilePath, limit: int) -> dict[str, Any]:
    text = toml_text(path, limit)
    if key := _LONG_DOTTED_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise BadFile(path, _TOO_DEEP, f"line {line}")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = _TOML_POSITION.fullmatch(str(error))
        cause, place = found.groups() if found else (str(error), "")
        place = place.replace("end of document", "end of the file")
        if at := re.fullmatch(r"line (\d+), column (\d+)", place):
            stopped_at = text.split("\n")[int(at[1]) - 1][int(at[2]) - 1 :][:1]
            if stopped_at in _PASTED:
                raise BadFile(path, _PASTED[stopped_at], place) from None
        if cause == "Invalid value":
            cause += '. A number goes in digits, and text in straight quotes (")'
        raise BadFile(path, f"not valid TOML: {uncapitalised(cause)}", place) from None
    except RecursionError:
        raise BadFile(path, _TOO_DEEP) from None
    except ValueError:
        raise BadFile(path, _TOO_MANY_DIGITS) from None
    if _too_deep(data):
        raise BadFile(path, _TOO_DEEP)
    if _LONG_NUMBER.search(text) and (keys := _endless_number(data)) is not None:
        raise BadFile(path, _TOO_MANY_DIGITS, ", ".join(keys))
    return data


def parse_json(text: str, path: FilePath, place: str = "") -> Any:
    """Parse JSON read from `path`. If it is only a part of the file, `place` says which."""

    def refuse_constant(name: str) -> NoReturn:
        raise BadFile(path, f"not valid JSON: {name} is not a number", place)

    try:
        data = json.loads(text, parse_constant=refuse_constant)
    except BadFile:
        raise
    except json.JSONDecodeError as error:
        line = "" if place and error.lineno == 1 else f"line {error.lineno}"
        position = ", ".join(part for part in (place, line, f"column {error.colno}") if part)
        cause = uncapitalised(error.msg).removesuffix(" at").removesuffix(" starting")
        raise BadFile(path, f"not valid JSON: {cause}", position) from None
    except RecursionError:
        raise BadFile(path, _TOO_DEEP, place) from None
    except ValueError:
        raise BadFile(path, _TOO_MANY_DIGITS, place) from None
    if _too_deep(data):
        raise BadFile(path, _TOO_DEEP, place)
    return data


def _doubtful(raw: bytes) -> re.Match[bytes] | None:
    """The first character that may not be the one that Windows-1252 has."""
    if locale.getencoding() in _LOOK_ALIKES:
        return re.search(rb"[\x80-\xff]", raw)
    return _NOT_WESTERN.search(raw)


def _endless_number(data: object) -> list[str] | None:
    """The keys that lead to one, if there is one."""
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            if (keys := _endless_number(item)) is not None:
                return [key, *keys] if isinstance(key, str) else keys
    return [] if isinstance(data, int) and abs(data) >= 10**MAX_DIGITS else None


def _too_deep(data: object) -> bool:
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(MAX_DEPTH):
        if not level:
            break
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
    return bool(level)
