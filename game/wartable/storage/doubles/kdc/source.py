"""The package's records, as it ships them."""

import marshal
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, Generic, TypeAlias, TypeVar

Record: TypeAlias = dict[str, Any]
T = TypeVar("T")

CREDIT = "Powered by 40kdc-data"
CREDIT_LINK = "https://40kdc.alpacasoft.dev"
ATTRIBUTION = (
    "Datasheets and layouts by Alpaca Software and the 40kdc community contributors "
    "(CC BY 4.0), simplified for play here."
)


class Lazy(Mapping[str, T], Generic[T]):
    """Records, each converted when it is first read."""

    def __init__(self, records: dict[str, Record], convert: Callable[[str, Record], T]) -> None:
        self._records, self._convert = records, convert
        self._done: dict[str, T] = {}

    def __getitem__(self, id_: str) -> T:
        if id_ not in self._done:
            self._done[id_] = self._convert(id_, self._records[id_])
        return self._done[id_]

    def __contains__(self, id_: object) -> bool:
        return id_ in self._records

    def __iter__(self) -> Iterator[str]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)


def records(kind: str) -> list[Record]:
    return [_record(kind, number) for number in range(len(_packed()[kind]))]


def where(kind: str, **fields: str | None) -> list[Record]:
    numbers = _index(kind, tuple(fields)).get(tuple(fields.values()), ())
    return [_record(kind, number) for number in numbers]


def first(kind: str, **fields: str | None) -> Record:
    """Empty if there is none."""
    return next(iter(where(kind, **fields)), {})


def many(record: Record, key: str) -> list[Any]:
    """A list that may be null or left out."""
    return record.get(key) or []


def lowered(record: Record, key: str) -> tuple[str, ...]:
    return tuple(each.lower() for each in many(record, key))


def described(ability: Record) -> str:
    from wh40kdc.translate.effect import describe_ability

    return describe_ability(ability)


def resolved(template: str) -> list[Record]:
    """A footprint about its own centre, then the features on it."""
    from wh40kdc.terrain.resolve import resolve_layout

    piece = {"template": template, "position": {"x": 0, "y": 0}}
    return resolve_layout({"pieces": [piece]}, records("terrain_templates"))


@cache
def _packed() -> dict[str, list[bytes]]:
    """As Python's objects the records take five times the memory, and a game needs few of them."""
    from wh40kdc.data.bundle import raw_data

    packed = {kind: [*map(marshal.dumps, listed)] for kind, listed in raw_data().items()}
    raw_data.cache_clear()
    return packed


@cache
def _record(kind: str, number: int) -> Record:
    record: Record = marshal.loads(_packed()[kind][number])
    return record


@cache
def _index(kind: str, keys: tuple[str, ...]) -> dict[tuple[Any, ...], list[int]]:
    index: dict[tuple[Any, ...], list[int]] = {}
    for number, record in enumerate(map(marshal.loads, _packed()[kind])):
        index.setdefault(tuple(map(record.get, keys)), []).append(number)
    return index
