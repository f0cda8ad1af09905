"""The difference between two JSON values, as a list of [path, new value] pairs."""

from collections.abc import Iterator
from typing import Any


def difference(old: Any, new: Any) -> list[list[Any]]:
    return list(_changes(old, new, []))


def _changes(old: Any, new: Any, path: list[str | int]) -> Iterator[list[Any]]:
    # `==` alone takes true for 1, and overlooks the order of keys, on which play can depend.
    if old == new and repr(old) == repr(new):
        return
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key, value in new.items():
            yield from _changes(old[key], value, [*path, key])
    elif _is_table(old) and _is_table(new) and len(old) == len(new):
        for index, value in enumerate(new):
            yield from _changes(old[index], value, [*path, index])
    else:
        yield [path, new]


def _is_table(value: Any) -> bool:
    """Whether it is a list of records. A list of plain values is shorter written whole."""
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict | list)


def patched(old: Any, changes: list[Any]) -> Any:
    """A new value that shares its unchanged parts with `old`. Raises ValueError."""
    root = [old]
    copies: dict[int, Any] = {id(root): root}
    for change in changes:
        if not (isinstance(change, list) and len(change) == 2 and isinstance(change[0], list)):
            raise ValueError("a change must be a path and a value")
        path, value = change
        parent: Any = root
        step: Any = 0
        for following in path:
            child = parent[step]
            if not _holds(child, following):
                raise ValueError(f"a change is to {str(path)[:80]}, which the state does not have")
            if id(child) not in copies:
                child = parent[step] = child.copy()
                copies[id(child)] = child
            parent, step = child, following
        parent[step] = value
    return root[0]


def _holds(parent: Any, step: Any) -> bool:
    if isinstance(parent, dict):
        return isinstance(step, str) and step in parent
    return isinstance(parent, list) and type(step) is int and 0 <= step < len(parent)
