"""The rule reference: a plain entry for every rule id, and a forgiving search through them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from typing import Any

from wartable import registry
from wartable.storage.folders import ASSETS
from wartable.storage.parsing import read_toml

SHARED = "wartable"
"""In place of a ruleset's name, for the entries that hold for every game."""

_FOLDER = ASSETS / "reference"
_MAX_BYTES = 2_000_000
_SMALL_WORDS = frozenset(
    re.findall(r"\w+", "a an and are can do does how i in is it my of on the to what when work")
)
_CITATION = re.compile(rf" \(((?:{'|'.join(registry.RULESETS)})(?:\.[a-z0-9-]+){{2,}})\)")
_ENDINGS = re.compile(r"(?<=\w{3})(?:at(?:ions?|ing|e[ds]?)|ies|ing|ed|es|(?<!s)s|e|y)$")

# What a word is worth by where it stands in an entry, and by how well it matches.
_IN_HEADING, _IN_SECTION, _IN_TEXT = 10.0, 3.0, 1.0
_SAME, _PREFIX, _TYPO = 1.0, 0.6, 0.4
_SHORTEST_TYPO = 4
_TYPO_LIKENESS = 0.75


@dataclass(frozen=True, slots=True)
class RuleEntry:
    id: str
    title: str
    link: str
    """A label of a word or two, for links to this entry."""
    text: str
    edition: str
    section: str
    """The heading in the printed rulebook."""
    status: str
    """One of "printed", "ruling", "reconstruction" and "house rule".

    For a card or a fighter it is "card", or "approximate".
    """
    see: tuple[str, ...] = ()
    """The ids of related entries."""
    ruling: str = ""
    """What we decided where this rule leaves something open."""
    ruleset: str = ""

    @property
    def is_content(self) -> bool:
        return self.status in ("card", "approximate")


class Reference:
    def __init__(self, entries: Iterable[RuleEntry]) -> None:
        self.entries = tuple(entries)
        self._by_id = {entry.id: entry for entry in self.entries}

    def get(self, id_: str) -> RuleEntry | None:
        """The entry with this id, whatever its case and spacing."""
        tidied = re.sub(r" ?([.-]) ?", r"\1", " ".join(id_.lower().split()))
        return self._by_id.get(tidied.replace(" ", "-"))

    def search(self, words: str) -> list[RuleEntry]:
        """The entries that match all the words, best first. No words match every entry."""
        typed = _words(words)
        if not typed:
            return list(self.entries)
        wanted = [word for word in typed if word not in _SMALL_WORDS] or typed
        scores = dict.fromkeys(range(len(self.entries)), 0.0)
        for word in dict.fromkeys(wanted):
            found = self._scores(word)
            scores = {at: score + found[at] for at, score in scores.items() if at in found}
            if not scores:
                break
        exact = self.get(words)
        phrase = _phrase(words)

        def rank(at: int) -> tuple[bool, bool, bool, float, bool]:
            entry = self.entries[at]
            titled, linked = (name == phrase for name in self._names[at])
            named = titled or linked
            return not named, entry.is_content, not titled, -scores[at], entry.status == "ruling"

        ranked = [self.entries[at] for at in sorted(scores, key=rank)]
        return [exact, *(entry for entry in ranked if entry is not exact)] if exact else ranked

    def _scores(self, word: str) -> dict[int, float]:
        """How well each entry, by its position, answers one word."""
        stem = _stem(word)
        matches = {known: _PREFIX for known in self._index if known.startswith(stem)}
        if stem in matches:
            matches[stem] = _SAME
        if not matches:
            # Half-typed words, such as "chargi", run a little past their stem.
            beginnings = (stem[:-cut] for cut in range(1, len("ation")))
            matches = dict.fromkeys(filter(self._is_long_stem, beginnings), _PREFIX)
        if not matches and len(word) >= _SHORTEST_TYPO:
            close = get_close_matches(stem, self._index, cutoff=_TYPO_LIKENESS)
            matches = {known: _TYPO / place for place, known in enumerate(close, start=1)}
        scores: dict[int, float] = {}
        for known, fit in matches.items():
            for at, weight in self._index[known].items():
                scores[at] = max(scores.get(at, 0.0), fit * weight)
        return scores

    def _is_long_stem(self, stem: str) -> bool:
        return len(stem) > _SHORTEST_TYPO and stem in self._index

    @cached_property
    def _names(self) -> list[tuple[str, str]]:
        return [(_phrase(entry.title), _phrase(entry.link)) for entry in self.entries]

    @cached_property
    def _index(self) -> dict[str, dict[int, float]]:
        """For each stem, its weight in every entry that has it."""
        index: dict[str, dict[int, float]] = {}
        for at, entry in enumerate(self.entries):
            for text, weight in (
                (entry.id, _IN_HEADING),
                (f"{entry.title} {entry.link}", _IN_HEADING),
                (f"{entry.section} {entry.status} {entry.ruling and 'ruling'}", _IN_SECTION),
                (f"{entry.text} {entry.ruling}", _IN_TEXT),
            ):
                # "Re-roll" is found as "re-roll", "re roll" and "reroll".
                for stem in set(map(_stem, _words(f"{text} {text.replace('-', '')}"))):
                    weights = index.setdefault(stem, {})
                    weights[at] = weights.get(at, 0.0) + weight
        return index


def cited(message: str) -> tuple[str, list[str]]:
    """A message without the rule ids that it gives in brackets, and those ids."""
    return _CITATION.sub("", message), [*dict.fromkeys(_CITATION.findall(message))]


@cache
def load_reference(ruleset: str = "") -> Reference:
    """The entries of `books`, each in the order of its book; then the shared."""
    return Reference(entry for name in (*books(ruleset), SHARED) for entry in _read_book(name))


def load_with_content(ruleset: str = "") -> Reference:
    """Each ruleset's rules, then its cards and fighters. Slow at first: it reads the content."""
    content = tuple(
        replace(entry, ruleset=name)
        for name in registry.RULESETS
        if name in books(ruleset)
        for entry in registry.part("wartable.storage", name).reference_entries()
    )
    return _with_content(ruleset, content)


@lru_cache(maxsize=len(registry.RULESETS) + 1)
def _with_content(ruleset: str, content: tuple[RuleEntry, ...]) -> Reference:
    entries = {entry.id: entry for entry in load_reference(ruleset).entries}
    for entry in content:
        rule = entries.get(entry.id)
        entries[entry.id] = _joined(rule, entry) if rule else entry
    order = [*books(ruleset), SHARED]
    return Reference(sorted(entries.values(), key=lambda entry: order.index(entry.ruleset)))


def _joined(rule: RuleEntry, content: RuleEntry) -> RuleEntry:
    """A rule together with the content that has its id, such as a weapon's numbers."""
    warning = "These numbers are approximate." if content.status == "approximate" else ""
    return replace(rule, text="\n\n".join(filter(None, (rule.text, content.text, warning))))


def books(ruleset: str) -> list[str]:
    """A ruleset and any that it builds on or, by default, all that have entries."""
    if ruleset:
        return [ruleset, *filter(None, [_main_file(ruleset).get("builds_on")])]
    found = sorted(path.stem.partition("-")[0] for path in _FOLDER.glob("*.toml"))
    return [name for name in dict.fromkeys((*registry.RULESETS, *found)) if name != SHARED]


@cache
def _main_file(ruleset: str) -> dict[str, Any]:
    return read_toml(_FOLDER / f"{ruleset}.toml", _MAX_BYTES)


@cache
def _read_book(ruleset: str) -> tuple[RuleEntry, ...]:
    """From `<ruleset>.toml`, which names the edition, and then every `<ruleset>-*.toml`.

    A later file, or a single rule, may name an edition of its own.
    """
    later = sorted(_FOLDER.glob(f"{ruleset}-*.toml"))
    files = [_main_file(ruleset), *(read_toml(path, _MAX_BYTES) for path in later)]
    entries = []
    for file in files:
        source = {"ruleset": ruleset, "edition": file.get("edition", files[0]["edition"])}
        for rule in file["rules"]:
            entries.append(RuleEntry(**source | rule | {"see": tuple(rule.get("see", ()))}))
    return tuple(entries)


def _words(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return re.findall(r"[^\W_]+", re.sub("['’\u0300-\u036f]", "", decomposed))


def _phrase(text: str) -> str:
    """What is left to compare of a name or a question, without small words and endings."""
    return "".join(_stem(word) for word in _words(text) if word not in _SMALL_WORDS)


@lru_cache(maxsize=10_000)
def _stem(word: str) -> str:
    return _ENDINGS.sub("", word)
