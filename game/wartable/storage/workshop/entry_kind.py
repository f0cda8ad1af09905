"""Content files: lists of entries, each of which adds something or corrects it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from wartable.engine.words import counted, listed
from wartable.storage.entries import Dialect, Entry
from wartable.storage.files import stem_of
from wartable.storage.workshop.copying import Ids, Written, document, file_name, shipped_entries
from wartable.storage.workshop.kinds import Change, Draft, Held, Kind, Pattern, Trial

Given = Mapping[str, Sequence[str]]
"""The ids in a file, by the kind of entry."""
Copier = Callable[[Written, str, Ids], Sequence[str]]
"""Given a shipped entry and a new name, the entries of a new file."""


def renamed(entry: Written, name: str, ids: Ids) -> list[str]:
    return [entry.setting(id=ids.new(name), name=name).text]


def as_correction(entry: Written, name: str, ids: Ids) -> list[str]:
    return [entry.text]


class Topic(NamedTuple):
    """One kind of entry."""

    noun: str
    plural: str
    outcome: str = ""
    """What a file started from one does. Without it, the file only corrects the original."""
    copy: Copier = as_correction
    group: Callable[[Written], str] = lambda entry: ""
    offered: Callable[[Written], bool] = lambda entry: True
    added: Callable[[Entry], str] = lambda entry: entry.get("name", "")
    """The name of what an entry with a new id adds. Without one, it corrects another own file."""


_LIST_EDITS = {"add": "with", "remove": "without"}
_CORRECTS = "The file corrects the original: change its values, and drop the lines that stay."


@dataclass(frozen=True, kw_only=True, eq=False)
class EntryKind(Kind):
    dialect: Dialect
    shipped: Path
    topics: Mapping[str, Topic]
    """By the dialect's word for each."""
    manual: str
    trial: Callable[[Given, Any], Trial | None] = lambda given, content: None
    shares_ids_with: Callable[[], Sequence[Path]] = tuple

    def originals(self, topic: str) -> dict[str, Written]:
        every = shipped_entries(self.shipped)
        return {each.id: each for each in every if self.dialect.sections[each.heading] == topic}

    def read(self, path: Path, content: Any) -> Held:
        originals = {topic: self.originals(topic) for topic in self.topics}
        changes, given = [], {topic: list[str]() for topic in self.topics}
        tallies: dict[str, Counter[str]] = {"Adds": Counter(), "Corrects": Counter()}
        for topic, entry in self.dialect.entries(path):
            original, noun = originals[topic].get(entry["id"]), self.topics[topic].noun
            if original is None and (name := self.topics[topic].added(entry)):
                changes.append(Change("Adds", noun, name))
            else:
                name = original.name if original else entry["id"]
                changes.append(Change("Corrects", noun, name, ", ".join(_settings(entry))))
            tallies[changes[-1].verb][topic] += 1
            given[topic].append(entry["id"])
        told = [f"{verb} {self._tally(each)}." for verb, each in tallies.items() if each]
        summary = " ".join(told) or "It has nothing in it yet."
        added = [each.name for each in changes if each.verb == "Adds"]
        name = added[0] if added else stem_of(path).replace("-", " ").capitalize()
        return Held(name, summary, tuple(changes), self.trial(given, content))

    def _tally(self, counts: Counter[str]) -> str:
        return listed([counted(count, *self.topics[each][:2]) for each, count in counts.items()])

    def patterns(self) -> list[Pattern]:
        return [
            Pattern(
                topic.noun,
                entry.name,
                topic.group(entry),
                topic.outcome or _CORRECTS,
                partial(self._draft, topic, entry),
                text=entry.text,
            )
            for key, topic in self.topics.items()
            for entry in filter(topic.offered, self.originals(key).values())
        ]

    def _draft(self, topic: Topic, entry: Written, name: str) -> Draft:
        ids = Ids(self.shipped, self.folder(), *self.shares_ids_with())
        data = document(entry.name, self.manual, topic.copy(entry, name, ids))
        return Draft(self, file_name(name, self.folder(), self.suffix), data)


def _settings(entry: Entry, prefix: str = "") -> Iterator[str]:
    """Such as "wounds 4" and "fighters with orla". Of a whole list or a long text, only its key."""
    for key, value in entry.items():
        name = f"{prefix}{key.replace('_', ' ')}"
        if isinstance(value, dict):
            yield from _settings(value, f"{name} ")
        elif isinstance(value, bool):
            yield name if value else f"not {name}"
        elif prefix and key in _LIST_EDITS and isinstance(value, list):
            named = [*map(str, value[:3]), *[f"{len(value) - 3} more"] * (len(value) > 3)]
            yield f"{prefix}{_LIST_EDITS[key]} {listed(named or ['nothing'])}"
        elif key != "id":
            yield name if isinstance(value, list) or len(str(value)) > 24 else f"{name} {value}"
