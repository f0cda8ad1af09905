"""What has been typed into the fighter form, which need not yet make sense."""

from dataclasses import dataclass, field
from typing import Any

from wartable.storage.entries import Entry, folded
from wartable.storage.underworlds.corrections import ATTACK_KEYS, NUMBERS, Attack, Sheet, Side
from wartable.underworlds.content import LARGEST_NUMBER, MOST_DICE
from wartable.underworlds.dice import CHANNEL, FOCUS
from wartable.underworlds.parts import grammar

TITLES = {
    "move": "Move",
    "defence": "Defence",
    "defence_symbol": "Defends with",
    "wounds": "Wounds",
    "wizard": "Wizard level",
    "name": "Attack",
    "range": "Range",
    "dice": "Dice",
    "symbol": "Symbol",
    "damage": "Damage",
    "keywords": "Keywords",
}
LIMITS = {
    "move": (0, LARGEST_NUMBER),
    "defence": (0, MOST_DICE),
    "wounds": (1, LARGEST_NUMBER),
    "wizard": (0, MOST_DICE),
    "range": (1, LARGEST_NUMBER),
    "dice": (0, MOST_DICE),
    "damage": (0, LARGEST_NUMBER),
}


class Unfit(ValueError):
    """What is wrong with the box that has this name."""

    def __init__(self, box: str, words: str) -> None:
        super().__init__(words)
        self.box = box


@dataclass(eq=False)
class Line:
    """A side's characteristics, or one attack."""

    typed: dict[str, str]
    rest: Entry = field(default_factory=dict)
    twin: "Line | None" = None
    """For a line of the front, the same on the Inspired side."""
    follows: set[str] = field(default_factory=set)
    """The keys in which it goes along with the front."""


def as_typed(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(value)
    return "" if value is None else str(value)


def box_name(back: bool, line: int, key: str) -> str:
    """Line 0 is the characteristics."""
    return " ".join(filter(None, ("inspired" * back, f"attack {line}" * bool(line), key)))


def _lines(side: Side) -> list[Line]:
    def line(source: object, keys: tuple[str, ...]) -> dict[str, str]:
        return {key: as_typed(getattr(source, key)) for key in keys}

    attacks = (Line(line(each, ATTACK_KEYS), each.rest) for each in side.attacks)
    return [Line(line(side, NUMBERS)), *attacks]


def _pair(front: Line, back: Line) -> None:
    front.twin = back
    back.follows = {key for key, value in front.typed.items() if back.typed[key] == value}


class Typing:
    def __init__(self, sheet: Sheet) -> None:
        self.sides = _lines(sheet.front), _lines(sheet.back)
        self.approximate = sheet.approximate
        self._has_vouched = False
        front, back = self.sides
        _pair(front[0], back[0])
        for line in front[1:]:
            for other in back[1:]:
                if other.typed["name"] == line.typed["name"]:
                    _pair(line, other)

    def type(self, line: Line, key: str, words: str) -> None:
        """Correcting a number clears the approximate mark, unless the player has set that."""
        line.typed[key] = words
        line.follows.discard(key)
        if line.twin and key in line.twin.follows:
            line.twin.typed[key] = words
        self.approximate &= self._has_vouched

    def vouch(self, printed: bool) -> None:
        self.approximate, self._has_vouched = not printed, True

    def add_attack(self, back: bool) -> None:
        """One on the front is on both sides."""
        typed = dict(zip(ATTACK_KEYS, ("", "1", "2", "smash", "1", ""), strict=True))
        inspired = Line(dict(typed))
        self.sides[1].append(inspired)
        if not back:
            self.sides[0].append(Line(typed))
            _pair(self.sides[0][-1], inspired)

    def drop_attack(self, line: Line) -> None:
        for side in self.sides:
            side[:] = [each for each in side if each not in (line, line.twin)]

    def sheet(self) -> Sheet:
        """Raises Unfit."""
        return Sheet(self._side(False), self._side(True), self.approximate)

    def _side(self, back: bool) -> Side:
        values: list[dict[str, Any]] = []
        for number, line in enumerate(self.sides[back]):
            values.append({})
            for key in line.typed:
                try:
                    values[-1][key] = _value(line, key)
                except ValueError as fault:
                    where = "On the Inspired side: " * back
                    raise Unfit(box_name(back, number, key), f"{where}{fault}") from None
        attacks = zip(values[1:], self.sides[back][1:], strict=True)
        return Side(**values[0], attacks=tuple(Attack(**e, rest=line.rest) for e, line in attacks))


def _value(line: Line, key: str) -> Any:
    """Raises ValueError."""
    words = " ".join(line.typed[key].split())
    if key == "keywords":
        return tuple(map(_keyword, filter(None, map(folded, words.split(",")))))
    if key == "name" and not words:
        raise ValueError("Each attack needs a name.")
    if key not in LIMITS:
        return words
    if key == "dice" and words in ("", "-") and line.typed["symbol"] in (CHANNEL, FOCUS):
        return None
    low, high = LIMITS[key]
    words = words or ("0" if key == "wizard" else "")
    if not (words.isdecimal() and low <= int(words) <= high):
        raise ValueError(f"{TITLES[key]} is a whole number from {low} to {high}.")
    return int(words)


def _keyword(word: str) -> str:
    try:
        grammar.change(word)
    except ValueError:
        such = "Cleave, Ensnare, Scything and Knockback 1"
        raise ValueError(f"“{word}” is no keyword. They are such as {such}.") from None
    return word
