"""What a builder offers, and the changes that it makes. Nothing is altered in place."""

from dataclasses import replace
from typing import Any

from wartable.doubles.lists import limits, outfits
from wartable.doubles.lists.limits import Fault
from wartable.doubles.lists.rosters import MOST_UNITS, Entry, Roster
from wartable.doubles.lists.sheets import Codex, Datasheet, Enhancement

SECTIONS = ("Epic Heroes", "Characters", "Battleline", "Transports", "Other units", "Allies")
_SECTION_KEYWORDS = ("epic hero", "character", "battleline", "dedicated transport")


def section(sheet: Datasheet) -> str:
    if "/" in sheet.id:
        return SECTIONS[-1]
    headed = zip(SECTIONS, _SECTION_KEYWORDS, strict=False)
    return next((name for name, word in headed if word in sheet.keywords), SECTIONS[-2])


def datasheets(codex: Codex) -> list[Datasheet]:
    """Those that an army can take, by section and name."""
    found = (each for each in codex.sheets.values() if not each.unplayable)
    return sorted(found, key=lambda each: (SECTIONS.index(section(each)), each.name))


def why_not_added(codex: Codex, roster: Roster, sheet: Datasheet) -> Fault | None:
    """Going over the points limit is no bar, since something else can be taken out."""
    if len(roster.entries) >= MOST_UNITS:
        return Fault("doubles.muster.units", f"An army has up to {MOST_UNITS} units.")
    return _new_fault(codex, roster, added(roster, sheet))


def why_not_detachment(codex: Codex, roster: Roster, id_: str) -> Fault | None:
    return _new_fault(codex, roster, replace(roster, detachments=(*roster.detachments, id_)))


def enhancements(
    codex: Codex, roster: Roster, index: int
) -> list[tuple[Enhancement, Fault | None]]:
    """Each of the army's detachments', with why that unit cannot have it."""
    bare = changed(roster, index, enhancement="")
    return [
        (each, _new_fault(codex, bare, changed(roster, index, enhancement=each.id)))
        for id_ in roster.detachments
        for each in codex.detachments[id_].enhancements
    ]


def bodyguards(codex: Codex, roster: Roster, index: int) -> list[tuple[int, Fault | None]]:
    """The units of the list that it can be attached to, with why not just now."""
    alone = changed(roster, index, joins=None)
    return [
        (other, _new_fault(codex, alone, changed(roster, index, joins=other)))
        for other in range(len(roster.entries))
        if limits.can_join(codex, roster, index, other)
    ]


def may_lead(sheet: Datasheet) -> bool:
    """Whether it can be put forward as the Warlord, which an ally cannot."""
    return "/" not in sheet.id and any(each.character for each in sheet.roles)


def added(roster: Roster, sheet: Datasheet) -> Roster:
    return replace(roster, entries=(*roster.entries, outfits.standard(sheet)))


def copied(roster: Roster, index: int) -> Roster:
    """With another unit of the same size and wargear."""
    entry = roster.entries[index]
    return replace(roster, entries=(*roster.entries, Entry(entry.sheet, entry.groups)))


def removed(roster: Roster, index: int) -> Roster:
    def kept(entry: Entry) -> Entry:
        if entry.joins is None or entry.joins < index:
            return entry
        return replace(entry, joins=None if entry.joins == index else entry.joins - 1)

    entries = (*roster.entries[:index], *roster.entries[index + 1 :])
    return replace(roster, entries=tuple(map(kept, entries)))


def replaced(roster: Roster, index: int, entry: Entry) -> Roster:
    """For what `outfits.resized` and `outfits.refitted` give."""
    return replace(roster, entries=(*roster.entries[:index], entry, *roster.entries[index + 1 :]))


def changed(roster: Roster, index: int, **fields: Any) -> Roster:
    return replaced(roster, index, replace(roster.entries[index], **fields))


def with_warlord(roster: Roster, index: int | None) -> Roster:
    entries = (replace(each, warlord=at == index) for at, each in enumerate(roster.entries))
    return replace(roster, entries=tuple(entries))


def with_detachments(codex: Codex, roster: Roster, ids: tuple[str, ...]) -> Roster:
    """Enhancements go with the detachment that they came from."""
    offered = {each.id for id_ in ids for each in codex.detachments[id_].enhancements}
    entries = (
        each if each.enhancement in offered else replace(each, enhancement="")
        for each in roster.entries
    )
    return replace(roster, detachments=ids, entries=tuple(entries))


def _new_fault(codex: Codex, before: Roster, after: Roster) -> Fault | None:
    known = limits.faults(codex, before)
    fresh = (each for each in limits.faults(codex, after) if each not in known)
    return next((e for e in fresh if not e.missing and e.rule != "doubles.muster.points"), None)
