"""The kinds of file that a player can add to the fantasy battle."""

from pathlib import Path

from wartable.engine.words import counted
from wartable.fantasy.content import Catalogue
from wartable.fantasy.lists import LONGEST_NAME
from wartable.storage import folders
from wartable.storage.entries import headings
from wartable.storage.fantasy import armies
from wartable.storage.fantasy.battlefields import read_battlefield
from wartable.storage.fantasy.content import (
    check_file,
    load_content,
    load_lists,
    own_folder,
    recognises,
)
from wartable.storage.fantasy.dialect import CONTENT
from wartable.storage.fantasy.layers import SHIPPED
from wartable.storage.workshop.copying import Ids, Written
from wartable.storage.workshop.entry_kind import EntryKind, Given, Topic, renamed
from wartable.storage.workshop.force_kinds import RosterKind
from wartable.storage.workshop.kinds import Change, Trial
from wartable.storage.workshop.map_kind import MapKind

_SURE = 3
"""It outranks a content file's claim; a Doubles army, which has a limit too, has no troops."""
_LONGEST_PREFIX = 16


def _copy_faction(faction: Written, name: str, ids: Ids) -> list[str]:
    id_ = ids.new(name)
    units = (e for e in _ENTRIES.originals("unit").values() if e.keys["faction"] == faction.id)
    copies = (e.setting(id=ids.new(f"{id_[:_LONGEST_PREFIX]}-{e.id}"), faction=id_) for e in units)
    return [each.text for each in (faction.setting(id=id_, name=name), *copies)]


def _bearer(part: Written) -> Written | None:
    """The first unit to have a weapon, an ability or a spell."""
    for unit in _ENTRIES.originals("unit").values():
        if any(part.id in each.get(part.heading, ()) for each in (unit.keys, *unit.keys["models"])):
            return unit
    return None


def _copy_part(part: Written, name: str, ids: Ids) -> list[str]:
    """With a unit that has it, or it could not come into a game."""
    id_, copies = ids.new(name), []
    if unit := _bearer(part):
        title = f"{unit.name} ({name})"
        title = title if len(title) <= LONGEST_NAME else name
        copies = [
            unit.setting(id=ids.new(title), name=title).referring({part.id: id_}, part.heading)
        ]
    return [each.text for each in (part.setting(id=id_, name=name), *copies)]


def _copy_quest(quest: Written, name: str, ids: Ids) -> list[str]:
    """The deck keeps its size."""
    deck = [*load_lists()[0].quests]
    retired = quest.id if quest.id in deck else deck[0]
    return [*renamed(quest, name, ids), f'[[quests]]\nid = "{retired}"\nretired = true']


def _faction_of(entry: Written) -> str:
    unit = entry if entry.heading == "units" else _bearer(entry)
    return _ENTRIES.originals("faction")[unit.keys["faction"]].name if unit else ""


def _part(noun: str, plural: str) -> Topic:
    outcome = f"A new {noun}, and for the army builder a new unit that has it."
    return Topic(noun, plural, outcome, _copy_part, _faction_of)


def _army_trial(id_: str, content: Catalogue) -> Trial:
    """Against the army that is nearest in size, of another faction if possible."""
    ours, others = content.armies[id_], [each for each in content.armies.values() if each.id != id_]
    rival = min(others, key=lambda e: (abs(e.limit - ours.limit), e.faction == ours.faction))
    return Trial({"armies": [id_, rival.id]})


def _trial(given: Given, content: Catalogue) -> Trial | None:
    for army in content.armies.values():
        if any(unit in given["unit"] for unit, _ in army.units):
            return _army_trial(army.id, content)
    return Trial({}) if given["quest"] else None


def _muster(path: Path, content: Catalogue) -> tuple[str, list[Change]]:
    army = armies.read_army(path, content)
    units = ((content.units[id_].name, counted(size, "model")) for id_, size in army.units)
    return army.name, [Change("Adds", size, name) for name, size in units]


def _is_army(path: Path) -> int:
    return _SURE * ("troops" in headings(path))


_ENTRIES: EntryKind = EntryKind(
    ruleset="fantasy",
    noun="content file",
    title="Factions, units, spells and quests",
    icon="sword-cross",
    folder=own_folder,
    load=load_content,
    claims=recognises,
    dialect=CONTENT,
    shipped=SHIPPED,
    manual="docs/armies.md",
    trial=_trial,
    is_built_from=True,
    topics={
        "faction": Topic(
            "faction", "factions", "A new faction, with its own copy of every unit.", _copy_faction
        ),
        "unit": Topic("unit", "units", "A new unit, for the army builder.", renamed, _faction_of),
        "weapon": _part("weapon", "weapons"),
        "ability": _part("ability", "abilities"),
        "spell": _part("spell", "spells"),
        "quest": Topic(
            "quest", "quests", "A new quest, in the original’s place in the deck.", _copy_quest
        ),
    },
)
KINDS = (
    _ENTRIES,
    MapKind(
        ruleset="fantasy",
        noun="battlefield",
        title="Battlefields",
        icon="map",
        folder=own_folder,
        load=load_content,
        claims=recognises,
        shipped=folders.MAPS / "fantasy",
        read_map=read_battlefield,
        facts=lambda field: f"{counted(len(field.obstacles), 'obstacle')} on {field.ground}",
        trial=lambda field, content: Trial({"battlefield": field.id}),
    ),
    RosterKind(
        ruleset="fantasy",
        noun="army",
        title="Armies",
        icon="account-group",
        folder=armies.army_folder,
        load=load_content,
        claims=_is_army,
        shipped=SHIPPED / "armies",
        longest_name=LONGEST_NAME,
        check=check_file,
        muster=_muster,
        filed=armies.filed,
        trial=_army_trial,
    ),
)
