"""Lays content files over one another. An entry with a known id changes only the keys it gives."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from wartable.errors import BadFile
from wartable.fantasy import pricing, soundness
from wartable.fantasy.content import CAVALRY, MOUNTED, WARLORD, Catalogue, Faction, Quest, UnitType
from wartable.fantasy.quest_tests import TESTS
from wartable.storage import folders
from wartable.storage.entries import Entry, overlaid, validated
from wartable.storage.fantasy import dialect
from wartable.storage.fantasy.battlefields import MARKERS
from wartable.storage.fantasy.dialect import CONTENT, PLURALS
from wartable.storage.files import files_in
from wartable.storage.validation import require_known

SHIPPED = folders.ASSETS / "content" / "fantasy"
DECK = 27
MOST_ENTRIES = 2000

_TYPES = {
    "faction": dialect.FactionEntry,
    "unit": dialect.UnitEntry,
    "weapon": dialect.WeaponEntry,
    "ability": dialect.AbilityEntry,
    "spell": dialect.SpellEntry,
    "quest": dialect.QuestEntry,
}
_WAYS = ("melee", "ranged", "spell", "flight", "mishap")
_OWN_DETAILS = ("markers", "marker-lead", "invaders", "unbreached", "quarters", "centre")


def layered(own: Sequence[Path]) -> Catalogue:
    """The shipped files, then these. It has no battlefields or armies."""
    return _Layers(own).catalogue()


class _Layers:
    def __init__(self, own: Sequence[Path]) -> None:
        self._raw: dict[tuple[str, str], Entry] = {}
        self._entries: dict[str, dict[str, Any]] = {kind: {} for kind in PLURALS}
        self._sources: dict[tuple[str, str], Path] = {}
        """The file that last changed each entry."""
        for path in files_in(SHIPPED, ".toml"):
            self._read(path)
        self._shipped = dict(self._sources)
        for path in own:
            self._read(path)

    def catalogue(self) -> Catalogue:
        content = Catalogue({}, {}, {}, {}, {}, {}, {})
        for id_, entry in self._entries["faction"].items():
            content.factions[id_] = Faction(**vars(entry), ours=("faction", id_) in self._shipped)
        for id_, entry in self._entries["weapon"].items():
            with self._blaming("weapon", id_):
                content.weapons[id_] = entry.made()
                soundness.check_weapon(content.weapons[id_])
        for id_, entry in self._entries["ability"].items():
            with self._blaming("ability", id_):
                content.abilities[id_] = entry.made()
                soundness.check_ability(content.abilities[id_])
        for id_, entry in self._entries["spell"].items():
            with self._blaming("spell", id_):
                if weapon := entry.weapon():
                    soundness.check_weapon(weapon)
                    content.weapons[weapon.id] = weapon
                content.spells[id_] = entry.made()
                soundness.check_spell(content.spells[id_], content)
        for id_, entry in self._entries["unit"].items():
            with self._blaming("unit", id_, *_parts(entry)):
                content.units[id_] = _unit(entry, content)
        self._finish(content)
        return content

    def _finish(self, content: Catalogue) -> None:
        """All that depends on which keywords the units have."""
        used = (word for unit in content.units.values() for word in unit.keywords)
        keywords = sorted({WARLORD, CAVALRY, MOUNTED, *used})
        for id_, ability in content.abilities.items():
            with self._blaming("ability", id_):
                if ability.keyword and self._is_own("ability", id_):
                    require_known(ability.keyword, keywords, "keyword")
        for id_, entry in self._entries["quest"].items():
            with self._blaming("quest", id_):
                if not entry.retired:
                    content.quests[id_] = _quest(entry.made(), keywords)
        if (size := len(content.quests)) != DECK:
            last = next(
                path for (kind, _), path in reversed(self._sources.items()) if kind == "quest"
            )
            advice = "give another quest retired = true" if size > DECK else "add another quest"
            raise BadFile(last, f"the deck has {size} quests, and must have {DECK}; {advice}")

    def _read(self, path: Path) -> None:
        for kind, entry in CONTENT.entries(path):
            key, known = (kind, entry["id"]), self._entries[kind]
            self._raw[key] = overlaid(self._raw.get(key, {}), entry)
            if len(self._raw) > MOST_ENTRIES:
                raise BadFile(path, f"the content files have more than {MOST_ENTRIES:,} entries")
            known[key[1]] = validated(_TYPES[kind], kind, self._raw[key], path, known)
            self._sources.pop(key, None)
            self._sources[key] = path

    def _is_own(self, kind: str, id_: str) -> bool:
        return self._sources.get((kind, id_)) != self._shipped.get((kind, id_))

    @contextmanager
    def _blaming(self, kind: str, id_: str, *parts: tuple[str, str]) -> Iterator[None]:
        """A shipped entry can be spoilt by the player's change to one of its parts."""
        try:
            yield
        except ValueError as fault:
            key = next((e for e in ((kind, id_), *parts) if self._is_own(*e)), (kind, id_))
            raise BadFile(self._sources[key], str(fault), f'{kind} "{id_}"') from None


def _parts(entry: dialect.UnitEntry) -> list[tuple[str, str]]:
    abilities = (*entry.abilities, *(id_ for each in entry.models for id_ in each.abilities))
    return [
        *(("ability", id_) for id_ in abilities),
        *(("weapon", id_) for each in entry.models for id_ in each.weapons),
        *(("spell", id_) for id_ in entry.spells),
    ]


def _unit(entry: dialect.UnitEntry, content: Catalogue) -> UnitType:
    weapons = [each for each in content.weapons if "." not in each]
    known = {"ability": [*content.abilities], "weapon": weapons, "spell": [*content.spells]}
    require_known(entry.faction, content.factions, "faction")
    for kind, id_ in _parts(entry):
        require_known(id_, known[kind], kind)
    unit = entry.made()
    soundness.check_unit(unit, content)
    if entry.cost is None:
        unit = replace(unit, cost=pricing.cost(unit, content))
    if entry.model_cost is None and unit.most > unit.least:
        unit = replace(unit, model_cost=pricing.model_cost(unit, content))
    soundness.check_unit(unit, content)
    return unit


def _quest(quest: Quest, keywords: Sequence[str]) -> Quest:
    for each in quest.conditions:
        require_known(each.test, TESTS, "test")
        if each.detail and each.test not in _OWN_DETAILS:
            ways = _WAYS if each.test in ("slay", "destroy") else ()
            require_known(each.detail, (*ways, *keywords), "detail")
        elif each.test == "markers" and each.detail.isdecimal():
            require_known(each.detail, [str(n + 1) for n in range(MARKERS)], "marker")
    soundness.check_quest(quest)
    return quest
