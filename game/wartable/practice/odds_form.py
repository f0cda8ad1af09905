"""A calculator's inputs. It asks for them in turn, so later ones may depend on earlier ones."""

import unicodedata
from collections.abc import Mapping

from wartable.practice.fields import Field, Group, Number, OneOf, SomeOf, Switch, Value
from wartable.storage.validation import did_you_mean

_YES, _NO = ("yes", "y", "true", "on", "1"), ("no", "n", "false", "off", "0")


class BadSetting(ValueError):
    """A typed setting that cannot be used."""


class Form:
    """`kept` values give way to the defaults where they no longer fit. `typed` ones must fit."""

    def __init__(
        self, kept: Mapping[str, Value] | None = None, typed: Mapping[str, str] | None = None
    ) -> None:
        self._kept = kept or {}
        self._typed = {plain(key): text for key, text in (typed or {}).items()}
        self.groups: list[Group] = []
        self.fields: dict[str, Field] = {}
        self._afresh: set[str] = set()

    def group(self, title: str) -> None:
        self.groups.append(Group(title, ()))

    def switch(self, key: str, title: str, rule: str = "") -> bool:
        value = self._kept.get(key) is True
        if key in self._typed:
            if (word := plain(self._typed[key])) not in _YES + _NO:
                raise BadSetting(f'{key} is yes or no, not "{word}"')
            value = word in _YES
        self._add(Switch(key, title, value, rule))
        return value

    def number(
        self,
        key: str,
        title: str,
        usual: int,
        low: int,
        high: int,
        rule: str = "",
        *,
        unit: str = "",
    ) -> int:
        kept = self._kept.get(key)
        value = max(low, min(high, kept if isinstance(kept, int) else usual))
        if key in self._typed:
            text = self._typed[key].strip().rstrip('+"')[:20]
            if not text.isdecimal() or not low <= (value := int(text)) <= high:
                raise BadSetting(f'{key} is a whole number from {low} to {high}, not "{text}"')
        self._add(Number(key, title, value, low, high, unit=unit, rule=rule))
        return value

    def one_of(
        self,
        key: str,
        title: str,
        choices: Mapping[str, str],
        usual: str = "",
        *,
        afresh: bool = False,
    ) -> str:
        """With `afresh`, changing it resets the rest of its group, as for a new fighter."""
        if afresh:
            self._afresh.add(key)
        kept = self._kept.get(key)
        value = next(each for each in (kept, usual, *choices) if each in choices)
        if key in self._typed:
            value = _named(key, self._typed[key], choices)
        self._add(OneOf(key, title, str(value), choices))
        return str(value)

    def some_of(
        self, key: str, title: str, choices: Mapping[str, str], usual: tuple[str, ...] = ()
    ) -> tuple[str, ...]:
        kept = self._kept.get(key)
        wanted = kept if isinstance(kept, tuple) else usual
        if key in self._typed:
            words = [
                each for each in self._typed[key].split(",") if plain(each) not in ("", "none")
            ]
            wanted = tuple(_named(key, each, choices) for each in words)
        value = tuple(each for each in choices if each in wanted)
        self._add(SomeOf(key, title, value, choices))
        return value

    def changed(self, key: str, value: Value) -> dict[str, Value]:
        """The values to keep once one of them has been changed."""
        kept = {**self._kept, key: value}
        if key in self._afresh and value != self.fields[key].value:
            keys = next(k for g in self.groups if key in (k := [each.key for each in g.fields]))
            for later in keys[keys.index(key) + 1 :]:
                kept.pop(later, None)
        return kept

    def title_of(self, key: str) -> str:
        """With its group's title, if another input is called the same."""
        field = self.fields[key]
        if sum(each.title == field.title for each in self.fields.values()) == 1:
            return field.title
        group = next(each for each in self.groups if field in each.fields)
        return f"{group.title} ({field.title.lower()})"

    def finish(self) -> None:
        """Refuses a typed setting that was never asked for."""
        for key in self._typed:
            if key not in self.fields:
                hint = self._as_a_value(key) or did_you_mean(key, self.fields)
                hint = hint or "; --list shows those that it has"
                raise BadSetting(f'this attack has no setting "{key[:40]}"{hint}')

    def _as_a_value(self, word: str) -> str:
        """A hint, for a choice that was typed without its setting's name."""
        ways = [
            f"{key}={word}"
            for key, each in self.fields.items()
            if isinstance(each, OneOf | SomeOf) and word in each.choices
        ]
        return f"; write {' or '.join(ways)}" if ways else ""

    @property
    def given(self) -> dict[str, Value]:
        """What was typed, as it was understood."""
        return {key: each.value for key, each in self.fields.items() if key in self._typed}

    def _add(self, field: Field) -> None:
        self.fields[field.key] = field
        last = self.groups[-1]
        self.groups[-1] = Group(last.title, (*last.fields, field))


def plain(text: str) -> str:
    """Lower case, with no accents or apostrophes, and a hyphen between words."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join("".join(e if e.isalnum() else " " for e in letters.replace("'", "")).split())


def _named(key: str, text: str, choices: Mapping[str, str]) -> str:
    word = plain(text)
    found = [id_ for id_ in choices if word == plain(id_)]
    found = found or [id_ for id_, name in choices.items() if word == plain(name)]
    found = found or [id_ for id_, name in choices.items() if word in plain(f"{id_} {name}")]
    if len(found) == 1:
        return found[0]
    if found:
        raise BadSetting(f'{key} "{text[:40]}" could be any of: {", ".join(found)}')
    hint = did_you_mean(word, choices) or "; --list shows the choices"
    raise BadSetting(f'{key} has no choice "{text[:40]}"{hint}')


def worded(field: Field) -> str:
    if isinstance(field, OneOf):
        return field.choices[field.value]
    if isinstance(field, SomeOf):
        return ", ".join(field.choices[each] for each in field.value) or "none"
    return ("no", "yes")[field.value] if isinstance(field, Switch) else str(field.value)


def differences(first: Form, second: Form) -> list[str]:
    """For the inputs that both have."""
    return [
        f"{first.title_of(key)}: {worded(each)} in A, {worded(other)} in B"
        for key, each in first.fields.items()
        if (other := second.fields.get(key)) and other.value != each.value
    ]
