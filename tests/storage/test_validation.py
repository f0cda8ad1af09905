from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

import pytest

from wartable.errors import BadFile
from wartable.storage.validation import validate


class Symbol(StrEnum):
    SMASH = "smash"
    FURY = "fury"


@dataclass(frozen=True, slots=True)
class Heal:
    do: Literal["heal"]
    amount: int = 1


@dataclass(frozen=True, slots=True)
class Push:
    do: Literal["push"]
    hexes: int
    then: "tuple[Heal | Push, ...]" = ()


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    glory: int
    symbol: Symbol | None = None
    effects: tuple[Heal | Push, ...] = ()

    def __post_init__(self):
        if self.glory < 0:
            raise ValueError("glory cannot be negative")


@dataclass(frozen=True, slots=True)
class Pack:
    cards: tuple[Card, ...]


def pack(**changes):
    return {"cards": [{"id": "first", "glory": 1}, {"id": "lure", "glory": 2, **changes}]}


def complaint(data, type_=Pack, place=""):
    with pytest.raises(BadFile) as caught:
        validate(type_, data, "pack.toml", place)
    return str(caught.value).removeprefix("pack.toml: ")


def test_plain_data_becomes_frozen_values():
    data = pack(symbol="fury", effects=[{"do": "push", "hexes": 2, "then": [{"do": "heal"}]}])
    lure = Card("lure", 2, Symbol.FURY, (Push("push", 2, (Heal("heal"),)),))
    assert validate(Pack, data, "pack.toml") == Pack((Card("first", 1), lure))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"efects": []}, 'card "lure": unknown key "efects"; did you mean "effects"?'),
        ({"x": 1}, 'card "lure": unknown key "x"; the choices are id, glory, symbol, effects'),
        ({"glory": "lots"}, 'card "lure", glory: expected a whole number, but found "lots"'),
        ({"glory": 1.5}, 'card "lure", glory: expected a whole number, but found 1.5'),
        ({"glory": -1}, 'card "lure": glory cannot be negative'),
        ({"id": 7}, "cards[1], id: expected text in quotes, but found 7"),
        ({"effects": True}, 'card "lure", effects: expected a list, but found true'),
        ({"effects": [3]}, 'card "lure", effects[0]: expected a table, but found 3'),
        (
            {"symbol": "smsh"},
            'card "lure", symbol: "smsh" is not allowed here; did you mean "smash"?',
        ),
    ],
)
def test_a_fault_is_named_with_its_place(changes, message):
    assert complaint(pack(**changes)) == message


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ({"do": "push"}, ': the key "hexes" is missing'),
        ({"do": "push", "hexs": 1}, ': unknown key "hexs"; did you mean "hexes"?'),
        ({"do": "psh"}, ', do: "psh" is not allowed here; did you mean "push"?'),
        ({"do": "fly"}, ', do: "fly" is not allowed here; the choices are heal, push'),
        (
            {"do": "push", "hexes": 1, "then": [{"do": "heal", "amont": 2}]},
            ', then[0]: unknown key "amont"; did you mean "amount"?',
        ),
    ],
)
def test_in_a_union_the_member_that_was_meant_is_the_one_reported(effect, message):
    data = pack(effects=[{"do": "heal"}, effect])
    assert complaint(data) == 'card "lure", effects[1]' + message


def test_a_part_of_a_file_keeps_its_place():
    data = {"a": {"do": "heal", "amunt": 1}}
    assert complaint(data, dict[str, Heal], "line 3") == (
        'line 3, a: unknown key "amunt"; did you mean "amount"?'
    )


def test_the_wrong_thing_altogether_is_refused():
    assert complaint([1]) == "expected a table, but found a list"
    assert complaint({}) == 'the key "cards" is missing'


def test_a_huge_value_is_quoted_briefly():
    assert len(complaint(pack(glory="x" * 100_000))) < 200
