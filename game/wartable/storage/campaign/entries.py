"""Between ledger entries and their JSON form, in which every value is a list of its fields."""

import dataclasses
from collections.abc import Callable
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeAlias, get_args, get_origin, get_type_hints

from wartable.campaign import changes, fighter_changes
from wartable.campaign.books import Step
from wartable.campaign.driver import Reply
from wartable.campaign.ledger import Change, Entry
from wartable.engine.events import Dice
from wartable.engine.options import Option
from wartable.storage.campaign.lines import showable

Read: TypeAlias = Callable[[Any], Any]
"""Raises ValueError, saying what was expected."""

CHANGES: dict[str, Any] = {
    each.type: each
    for module in (changes, fighter_changes)
    for each in vars(module).values()
    if isinstance(each, type) and issubclass(each, Change) and each is not Change
}
_SCALARS = {int: "a whole number", str: "text", bool: "true or false"}
_ENTRY = "cause, rule, gang, changes, step, war, cycle, note, dice and fighters"


def stored_entry(entry: Entry) -> list[Any]:
    changed = [[each.type, *_plain(each)] for each in entry.changes]
    dice = entry.dice and [entry.dice.die, entry.dice.faces]
    when = entry.step, entry.war, entry.cycle
    return [entry.cause, entry.rule, entry.gang, changed, *when, entry.note, dice, entry.fighters]


def stored_reply(reply: Reply) -> list[Any]:
    answer = reply.answer.to_json() if isinstance(reply.answer, Option) else reply.answer
    return [reply.seat, reply.kind, answer, reply.entries]


def read_reply(stored: Any) -> Reply:
    """Raises ValueError. The driver judges the answer."""
    match stored:
        case [None | int() as seat, str(kind), dict() | list() as answer, int(entries)]:
            return Reply(seat, kind, answer, entries)
    raise ValueError("a reply is a list of its seat, kind, answer and entries")


class EntryReader:
    """Most changes and steps come again and again, so each is built once."""

    def __init__(self) -> None:
        self.changes: dict[Any, Change] = {}
        self.steps: dict[Any, Step] = {}
        self._step, self._dice = _reader(Step), _reader(Dice)
        self._ids = _reader(tuple[int, ...])

    def read(self, stored: Any) -> Entry:
        """Raises ValueError."""
        if type(stored) is not list or len(stored) != 10:
            raise ValueError(f"an entry is a list of its {_ENTRY}")
        cause, rule, gang, changed, step, war, cycle, note, dice, fighters = stored
        if not (
            type(cause) is type(rule) is type(note) is str
            and type(war) is type(cycle) is int
            and type(changed) is type(step) is type(fighters) is list
            and (gang is None or type(gang) is int)
        ):
            raise ValueError(f"one of an entry's {_ENTRY} has the wrong form")
        if not (cause + rule + note).isprintable():
            cause, rule, note = map(showable, (cause, rule, note))
        return Entry(
            cause,
            rule,
            gang,
            tuple([_shared(self.changes, each, _change) for each in changed]),
            _shared(self.steps, step, self._step),
            war,
            cycle,
            note,
            None if dice is None else self._dice(dice),
            self._ids(fighters) if fighters else (),
        )


def _shared(known: dict[Any, Any], stored: Any, read: Read) -> Any:
    try:
        key: Any = tuple(stored)
        found = known.get(key)
    except TypeError:  # It has lists within it.
        key, found = len(known), None
    if found is None:
        found = known[key] = read(stored)
    return found


def _change(stored: Any) -> Change:
    if type(stored) is not list or not stored or type(stored[0]) is not str:
        raise ValueError("a change is a list of its type and its fields")
    if stored[0] not in CHANGES:
        raise ValueError(f'there is no change "{showable(stored[0][:60])}"')
    try:
        change: Change = _reader(CHANGES[stored[0]])(stored[1:])
    except ValueError as error:
        raise ValueError(f'in the change "{stored[0]}", {error}') from None
    return change


@cache
def fields_of(class_: Any) -> dict[str, Any]:
    """Of a dataclass or a named tuple, with their types."""
    hints = get_type_hints(class_)
    if dataclasses.is_dataclass(class_):
        return {each.name: hints[each.name] for each in dataclasses.fields(class_) if each.compare}
    return hints


def _plain(value: Any) -> Any:
    """Tuples and the words of enums are JSON as they are."""
    class_: Any = type(value)
    if dataclasses.is_dataclass(value):
        return [_plain(getattr(value, name)) for name in fields_of(class_)]
    return value


@cache
def _reader(hint: Any) -> Read:
    if isinstance(hint, UnionType):
        return _either(get_args(hint))
    if get_origin(hint) is tuple:
        return _several(_reader(get_args(hint)[0]))
    if hint in _SCALARS:
        return _either((hint,))
    return _word(hint) if issubclass(hint, Enum) else _record(hint)


def _either(types: tuple[Any, ...]) -> Read:
    wanted = " or ".join("null" if each is NoneType else _SCALARS[each] for each in types)

    def read(value: Any) -> Any:
        if type(value) not in types:
            raise ValueError(f"expected {wanted}")
        return showable(value) if type(value) is str else value

    return read


def _several(read_one: Read) -> Read:
    def read(value: Any) -> Any:
        if type(value) is not list:
            raise ValueError("expected a list")
        return tuple([read_one(each) for each in value])

    return read


def _word(words: type[Enum]) -> Read:
    known = {each.value: each for each in words}

    def read(value: Any) -> Any:
        if type(value) is not str or value not in known:
            raise ValueError(f"expected one of {', '.join(known)}")
        return known[value]

    return read


def _record(class_: Any) -> Read:
    """Fields at the end that have defaults may be left out, as they are in older files."""
    hints = fields_of(class_)
    readers = [_reader(each) for each in hints.values()]

    def read(value: Any) -> Any:
        if type(value) is list and len(value) <= len(readers):
            try:
                return class_(*[each(part) for each, part in zip(readers, value, strict=False)])
            except TypeError:
                pass
        raise ValueError(f"expected a list of: {', '.join(hints) or 'nothing'}")

    return read
