"""Turn the plain data of a file into typed values, or name the first thing wrong with it."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from types import GenericAlias, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

from wartable.errors import BadFile
from wartable.storage.files import FilePath

if TYPE_CHECKING:
    from pydantic import TypeAdapter
    from pydantic_core import ErrorDetails

T = TypeVar("T")

_UNKNOWN_KEY = {"unexpected_keyword_argument", "extra_forbidden"}
_MISSING_KEY = {"missing", "missing_argument"}
_WRONG_WORD = {"literal_error", "enum"}
_LONGEST_QUOTE = 60
_MOST_WORDS_LISTED = 12
_SHAPES = {
    "int": "a whole number",
    "float": "a number",
    "string": "text in quotes",
    "bool": "true or false",
    **dict.fromkeys(("list", "tuple", "set", "frozen_set", "arguments"), "a list"),
    **dict.fromkeys(("dict", "dataclass", "mapping", "model_attributes"), "a table"),
}


@overload
def validate(type_: type[T], data: object, path: FilePath, place: str = "") -> T: ...
@overload
def validate(type_: object, data: object, path: FilePath, place: str = "") -> Any: ...
def validate(type_: object, data: object, path: FilePath, place: str = "") -> Any:
    """Build `type_` from `data`, refusing unknown keys.

    If `data` is only a part of the file, `place` says which. A ValueError from a dataclass's
    `__post_init__` is reported like any other fault, in its own words.
    """
    from pydantic import ValidationError

    try:
        return _adapter(type_).validate_python([data])[0]
    except ValidationError as failure:
        faults = [_trace(error, type_, data) for error in failure.errors(include_url=False)]
    fault = _most_telling(faults)
    raise BadFile(path, _cause(fault, faults), ", ".join(filter(None, (place, *fault.place))))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message that suggests the nearest known word, or "" if none is near."""
    close = get_close_matches(word.strip().lower()[:_LONGEST_QUOTE], list(known), n=1)
    return f'; did you mean "{close[0]}"?' if close else ""


def require_known(word: str, known: Collection[str], what: str) -> None:
    if word not in known:
        raise ValueError(f'there is no {what} "{word}"{did_you_mean(word, known)}')


@cache
def _adapter(type_: object) -> TypeAdapter[list[Any]]:
    from pydantic import ConfigDict, TypeAdapter

    # Pydantic takes no configuration for a bare dataclass, but hands a list's down to its items.
    wrapped: Any = GenericAlias(list, (type_,))
    return TypeAdapter(wrapped, config=ConfigDict(extra="forbid", allow_inf_nan=False))


@dataclasses.dataclass
class _Fault:
    error: ErrorDetails
    place: list[str] = dataclasses.field(default_factory=list)
    branches: list[tuple[int | str, ...]] = dataclasses.field(default_factory=list)
    """The members of unions that were being tried, outermost first."""
    known_keys: list[str] = dataclasses.field(default_factory=list)


def _trace(error: ErrorDetails, type_: object, data: Any) -> _Fault:
    """Follow an error's location through the data and its type together."""
    fault = _Fault(error)
    location = error["loc"]
    names_a_key = error["type"] in _UNKNOWN_KEY | _MISSING_KEY
    types = _members(type_)
    for depth, step in enumerate(location[1 : -1 if names_a_key else None], start=2):
        if isinstance(data, Mapping) and step in data:
            data = data[step]
            fault.place.append(_shortened(str(step)))
        elif isinstance(data, list | tuple) and isinstance(step, int) and step < len(data):
            data = data[step]
            fault.place.append(_item(fault.place.pop() if fault.place else "items", step, data))
        else:
            fault.branches.append(location[:depth])
            types = [type_ for type_ in types if getattr(type_, "__name__", "") == step] or types
            continue
        types = [child for parent in types for child in _children(parent, step)]
    fault.known_keys = [key for type_ in types for key in _fields(type_)]
    return fault


def _members(type_: object) -> list[object]:
    if get_origin(type_) is Annotated:
        return _members(get_args(type_)[0])
    if get_origin(type_) in (Union, UnionType):
        return [member for argument in get_args(type_) for member in _members(argument)]
    return [type_]


@cache
def _fields(type_: object) -> dict[str, object]:
    if not dataclasses.is_dataclass(type_):
        return {}
    hints = get_type_hints(type_)
    return {field.name: hints[field.name] for field in dataclasses.fields(type_)}


def _children(type_: object, step: int | str) -> list[object]:
    fields = _fields(type_)
    inner = [fields[str(step)]] if step in fields else get_args(type_)
    return list(dict.fromkeys(member for child in inner for member in _members(child)))


def _item(list_name: str, index: int, item: object) -> str:
    """An item of a list by its id or name, such as `card "lure"`, or else by its index."""
    label = (item.get("id") or item.get("name")) if isinstance(item, Mapping) else None
    if not isinstance(label, str):
        return f"{list_name}[{index}]"
    singular = re.sub(r"(?<!s)s$", "", re.sub(r"ies$", "y", list_name))
    return f"{singular} {_shown(label)}"


def _most_telling(faults: list[_Fault]) -> _Fault:
    """The first fault, judged within the member of each union that the writer probably meant."""
    level = 0
    while len(faults[0].branches) > level:
        union = faults[0].branches[level][:-1]
        rivals: dict[tuple[int | str, ...], list[_Fault]] = {}
        for fault in faults:
            if len(fault.branches) > level and fault.branches[level][:-1] == union:
                rivals.setdefault(fault.branches[level], []).append(fault)
        faults = min(rivals.items(), key=lambda rival: _misfit(len(rival[0]), rival[1]))[1]
        level += 1
    # A misspelt key is also a missing one, and the misspelling is the better thing to point at.
    first = faults[0]
    if first.error["type"] in _MISSING_KEY:
        for fault in faults:
            if fault.error["type"] in _UNKNOWN_KEY and fault.place == first.place:
                return fault
    return first


def _misfit(depth: int, faults: list[_Fault]) -> tuple[int, int, int]:
    """How badly a union's member fits: in its shape, then its fixed words, then its keys."""
    kinds = [(fault.error["type"], len(fault.error["loc"]) - depth) for fault in faults]
    return (
        sum(below == 0 and _shape(kind) is not None for kind, below in kinds),
        sum(below == 1 and kind == "literal_error" for kind, below in kinds),
        sum(below == 1 for _, below in kinds),
    )


def _shape(kind: str) -> str | None:
    return _SHAPES.get(re.sub(r"_(type|parsing|from_float)$", "", kind))


def _cause(fault: _Fault, faults: list[_Fault]) -> str:
    error = fault.error
    kind, value, key = error["type"], error["input"], error["loc"][-1]
    context = error.get("ctx", {})
    if kind in _UNKNOWN_KEY:
        return f"unknown key {_shown(key)}" + _advice(key, fault.known_keys)
    if kind in _MISSING_KEY:
        return f'the key "{key}" is missing' if isinstance(key, str) else "the list is too short"
    if kind in _WRONG_WORD:
        words = [
            quoted or bare
            for other in faults
            if other.place == fault.place and other.error["type"] in _WRONG_WORD
            for quoted, bare in re.findall(r"'([^']*)'|(-?\d+)", other.error["ctx"]["expected"])
        ]
        return f"{_shown(value)} is not allowed here" + _advice(value, words)
    if kind == "union_tag_invalid":
        tags = re.findall(r"'([^']*)'", context["expected_tags"])
        tag = context["tag"]
        return f"{_shown(tag)} is not allowed here" + _advice(tag, tags)
    if kind in ("value_error", "assertion_error"):
        return str(context["error"])
    if shape := _shape(kind):
        return f"expected {shape}, but found {_shown(value)}"
    return error["msg"].replace("Input", "this").replace("Tuple", "the list")


def _advice(value: object, allowed: list[str]) -> str:
    allowed = list(dict.fromkeys(allowed))
    hint = did_you_mean(str(value), allowed)
    if hint or not allowed:
        return hint
    more = " and others" if len(allowed) > _MOST_WORDS_LISTED else ""
    return f"; the choices are {', '.join(allowed[:_MOST_WORDS_LISTED])}{more}"


def _shown(value: object) -> str:
    match value:
        case str():
            return f'"{_shortened(value)}"'
        case bool():
            return str(value).lower()
        case None:
            return "nothing"
        case Mapping():
            return "a table"
        case list() | tuple():
            return "a list"
    return _shortened(str(value))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
