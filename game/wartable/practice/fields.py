"""Things that a player can set, described so that one form serves every ruleset and tool."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from wartable.errors import IllegalChoice


@dataclass(frozen=True, slots=True)
class _Field:
    key: str
    title: str


@dataclass(frozen=True, slots=True)
class Switch(_Field):
    value: bool
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Number(_Field):
    value: int
    low: int
    high: int
    step: int = 1
    unit: str = ""
    rule: str = ""


@dataclass(frozen=True, slots=True)
class OneOf(_Field):
    value: str
    choices: Mapping[str, str]
    """From each id to its name."""
    rule: str = ""


@dataclass(frozen=True, slots=True)
class SomeOf(_Field):
    value: tuple[str, ...]
    choices: Mapping[str, str]
    rule: str = ""


Field: TypeAlias = Switch | Number | OneOf | SomeOf
Value: TypeAlias = bool | int | str | tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Group:
    """Fields under one heading."""

    title: str
    fields: tuple[Field, ...]


def changes(groups: Iterable[Group], key: str, value: Value, rule: str) -> bool:
    """Whether the value is a new one. Refuses, citing `rule`, what no field offers."""
    offered = {each.key: each for group in groups for each in group.fields}
    if key not in offered or not _suits(offered[key], value):
        raise IllegalChoice(rule, "That cannot be set.")
    return value != offered[key].value


def _suits(field: Field, value: Value) -> bool:
    match field:
        case Number():
            return type(value) is int and field.low <= value <= field.high
        case OneOf():
            return value in field.choices
        case SomeOf():
            return isinstance(value, tuple) and len({*value} & {*field.choices}) == len(value)
    return isinstance(value, bool)
