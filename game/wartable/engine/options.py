"""Answers to decisions, and their JSON form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, get_args, get_origin, get_type_hints


@dataclass(frozen=True, slots=True)
class Option:
    """One answer. Two options are equal when their fields are, whatever their labels."""

    type: ClassVar[str]
    """The option's name in JSON, and so part of the save format."""
    secret: ClassVar[bool] = False
    """Whether having this option tells of something that other seats may not know."""

    label: str = field(default="", compare=False, kw_only=True, repr=False)

    def __str__(self) -> str:
        return self.label or repr(self)

    def to_json(self) -> dict[str, Any]:
        class_: Any = self.__class__
        values = {name: _plain(getattr(self, name)) for name in _hints(class_)}
        return {"type": self.type, **values}


@dataclass(frozen=True, slots=True)
class Pass(Option):
    """Let a chance to act go by."""

    type = "pass"


@dataclass(frozen=True, slots=True)
class Done(Option):
    """End a run of picks."""

    type = "done"


PASS = Pass(label="Pass")
DONE = Done(label="Done")


def from_json(data: Mapping[str, Any], known: Iterable[type[Option]]) -> Option:
    """The option that `to_json` wrote. Raises ValueError, naming what is wrong."""
    every: list[type[Option]] = [Pass, Done, *known]
    classes = {each.type: each for each in every}
    name = data.get("type")
    if not isinstance(name, str) or name not in classes:
        raise ValueError(f'"type" must be one of: {", ".join(classes)}')
    class_: Any = classes[name]
    hints = _hints(class_)
    values: dict[str, Any] = {}
    for key, value in data.items():
        if key == "type":
            continue
        if key not in hints:
            raise ValueError(f'"{name}" has no field "{key}"')
        try:
            values[key] = _typed(value, hints[key])
        except TypeError:
            raise ValueError(f'"{key}" has the wrong form for "{name}"') from None
    try:
        return classes[name](**values)
    except TypeError:
        raise ValueError(f'"{name}" needs the fields: {", ".join(hints)}') from None


@cache
def _hints(class_: Any) -> dict[str, Any]:
    hints = get_type_hints(class_)
    return {each.name: hints[each.name] for each in fields(class_) if each.compare}


def _plain(value: object) -> object:
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _typed(value: object, hint: Any) -> object:
    """Fit a JSON value to a scalar, an optional, a `tuple[X, ...]` or a named tuple."""
    if isinstance(hint, UnionType):
        (present,) = (arm for arm in get_args(hint) if arm is not NoneType)
        return None if value is None else _typed(value, present)
    if isinstance(value, list | tuple):
        if get_origin(hint) is tuple:
            return tuple(_typed(item, get_args(hint)[0]) for item in value)
        if len(getattr(hint, "_fields", "")) == len(value) > 0:
            return hint(*map(_typed, value, get_type_hints(hint).values()))
    elif type(value) is hint or (hint is float and type(value) is int):
        return value
    raise TypeError
