"""Whether an answer that was not on offer is well formed, before any rule looks at it."""

from collections.abc import Callable, Hashable
from functools import cache
from types import UnionType
from typing import Any, ClassVar, get_args, get_origin, get_type_hints

from wartable.engine.options import Option
from wartable.errors import IllegalChoice


def guarded(
    check: Callable[[Option], None], rule: str, known: tuple[type[Option], ...]
) -> Callable[[Option], None]:
    """`check`, spared fields of the wrong type."""

    def check_form(answer: Option) -> None:
        if isinstance(answer, known) and (name := misshapen(answer)):
            raise IllegalChoice(rule, f'"{name}" has the wrong form.')
        check(answer)

    return check_form


def misshapen(answer: Option) -> str:
    """The name of its first field of the wrong type, if it has one."""
    class_: Any = type(answer)
    wrong = (name for name, hint in _fields(class_) if not _fits(getattr(answer, name), hint))
    return next(wrong, "")


@cache
def _fields(class_: Hashable) -> list[tuple[str, Any]]:
    hints = get_type_hints(class_).items()
    return [(name, hint) for name, hint in hints if get_origin(hint) is not ClassVar]


def _fits(value: object, hint: Any) -> bool:
    if isinstance(hint, UnionType):
        return any(_fits(value, each) for each in get_args(hint))
    if get_origin(hint) is tuple:
        return isinstance(value, tuple) and all(_fits(each, get_args(hint)[0]) for each in value)
    if isinstance(value, bool):
        return hint is bool
    if isinstance(value, int | float):
        return hint in (float, type(value))
    parts = _fields(hint) if isinstance(value, tuple) else []
    return isinstance(value, hint) and all(_fits(getattr(value, name), h) for name, h in parts)
