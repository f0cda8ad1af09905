"""Turns a written list into a Roster, and says what could not be matched."""

import re
from dataclasses import dataclass, replace

from wartable.doubles.lists import building, limits, rosters
from wartable.doubles.lists.rosters import LONGEST_NAME, MOST_UNITS, Entry, Roster
from wartable.doubles.lists.sheets import Codex, plain
from wartable.engine.faults import require
from wartable.storage.doubles import kdc
from wartable.storage.doubles.cards import load_deck
from wartable.storage.doubles.pasting.units import entry_for
from wartable.storage.doubles.pasting.written import Mention, Written, WrittenUnit

_MOST_NOTES = 100
_LONGEST_NOTE = 200
_ALLEGIANCES = ("imperium", "chaos", "xenos", "library")


@dataclass(frozen=True, slots=True)
class Imported:
    roster: Roster
    """Its `unmatched` lists all that was left out or stood in for."""
    points: int
    stated: int | None
    """The total that the list gives."""
    repriced: tuple[str, ...]
    """The units whose points differ here."""

    @property
    def summary(self) -> str:
        said = f"{self.roster.name} costs {self.points:,} points here"
        if self.stated is None:
            return f"{said}; the list gives no total."
        same = self.stated == self.points
        return f"{said}, as the list says." if same else f"{said}; the list says {self.stated:,}."


def matched(written: Written) -> Imported:
    """Raises ValueError."""
    require(written.units, 'no unit was found; each starts like "Captain (80 points)"')
    require(len(written.units) <= MOST_UNITS, f"it has more than {MOST_UNITS} units")
    codex, missing = kdc.codex(_faction(written)), list[str]()
    roster = _headed(codex, written, missing)
    kept: list[WrittenUnit] = []
    for unit in written.units:
        if id_ := _sheet_id(codex.id, unit.name):
            entry = _entry(codex, roster, id_, unit, missing)
            roster = replace(roster, entries=(*roster.entries, entry))
            kept.append(unit)
        else:
            cost = f" ({unit.points:,} points)" if unit.points else ""
            missing.append(f'{codex.name} has no datasheet "{unit.name}"{cost}.')
    roster = _attached(codex, roster, kept, missing)
    missing += [f'This line was not understood: "{each}".' for each in written.strays]
    notes = [each[:_LONGEST_NOTE] for each in dict.fromkeys(missing)]
    require(len(notes) <= _MOST_NOTES, f"over {_MOST_NOTES} things in it cannot be matched")
    prices = [rosters.price(codex, roster, index) for index in range(len(kept))]
    repriced = tuple(
        f"{codex.sheets[entry.sheet].name} costs {price} here, and {unit.points} in the list."
        for entry, unit, price in zip(roster.entries, kept, prices, strict=True)
        if unit.points not in (None, price)
    )
    limit = written.limit or limits.size_for(written.points or sum(prices)).points
    limit = max(limits.LEAST_POINTS, min(limit, limits.MOST_POINTS))
    roster = replace(roster, limit=limit, unmatched=tuple(notes))
    return Imported(roster, sum(prices), written.points, repriced)


def _sheet_id(faction: str, name: str) -> str:
    ids, key = kdc.sheet_ids(faction), plain(name).replace("armor", "armour")
    spellings = (plain(name), key, f"{key}s", key.removesuffix("s"), f"{key}squad")
    return next((ids[each] for each in spellings if each in ids), "")


def _factions_in(heading: str) -> list[str]:
    parts = {plain(each) for each in re.split(r" [-–—] |[,:]", heading)}
    return [
        id_
        for id_, each in kdc.factions().items()
        if not parts.isdisjoint(map(plain, (each.name, *each.aliases)))
    ]


def _faction(written: Written) -> str:
    """The one that is named, or its Chapter; failing that, the one with most of the units."""
    every = kdc.factions()
    named = [id_ for each in written.headings for id_ in _factions_in(each)]
    named.sort(key=lambda each: not every[each].parent)
    chapters = [id_ for id_, each in every.items() if named and each.parent == named[0]]
    headings = plain("".join(written.headings))

    def fit(id_: str) -> tuple[int, int, bool]:
        found = [*filter(None, (_sheet_id(id_, each.name) for each in written.units))]
        detachments = kdc.codex(id_).detachments
        own = sum("/" not in each for each in found)
        return len(found), own, any(plain(each) in headings for each in detachments)

    best = max([*named, *chapters] or every, key=fit)
    require(named or fit(best)[0], "it names no faction or datasheet that is known here")
    return best


def _headed(codex: Codex, written: Written, missing: list[str]) -> Roster:
    """An empty roster with the list's name, detachments and Force Disposition."""
    dispositions = {plain(each.name): id_ for id_, each in load_deck().dispositions.items()}
    known = {plain(each.name): id_ for id_, each in codex.detachments.items()}
    name, chosen, disposition = written.name, [], ""
    for heading in filter(None, written.headings):
        bare = re.sub(r"[(\[].*?[)\]]", "", heading)
        found, rest = _picked(bare, known | dispositions)
        chosen += [each for each in found if each in codex.detachments]
        disposition = next((e for e in found if e in dispositions.values()), disposition)
        if not rest or (not found and (_factions_in(bare) or plain(bare) in _ALLEGIANCES)):
            continue
        if not name and not found and heading == written.headings[0] and bare == heading:
            name = heading
        else:
            missing.append(f'{codex.name} has no detachment or Force Disposition "{rest}".')
    name = "".join(each for each in name if each.isprintable()).strip()[:LONGEST_NAME].strip()
    detachments = tuple(dict.fromkeys(chosen))
    limit = limits.MOST_POINTS
    return Roster(name or codex.name, codex.id, limit, detachments, disposition=disposition)


def _picked(heading: str, known: dict[str, str]) -> tuple[list[str], str]:
    """The ids of the names in a heading, and the words left over. A name may have an "and"."""
    parts = re.split(r"( and | & | \+ |, ?|; ?)", heading, flags=re.IGNORECASE)
    found, rest, start = [], [], 0
    while start < len(parts):
        ends = range(min(start + 5, len(parts)), start, -2)
        end = next((e for e in ends if plain("".join(parts[start:e])) in known), start + 1)
        words = "".join(parts[start:end]).strip()
        if plain(words) in known:
            found.append(known[plain(words)])
        elif words:
            rest.append(words)
        start = end + 1
    return found, ", ".join(rest) if found else heading.strip()


def _entry(codex: Codex, roster: Roster, id_: str, unit: WrittenUnit, missing: list[str]) -> Entry:
    """An enhancement may be written among the wargear, and priced wargear as if it were one."""
    sheet = codex.sheets[id_]
    offered = {
        plain(each.ability.name): each.id
        for detachment in (*codex.detachments, *roster.detachments)
        for each in codex.detachments[detachment].enhancements
    }
    items = set(map(plain, sheet.roles[0].items))

    def key(name: str) -> str:
        return plain(re.sub(r"\(upgrade\)", "", name, flags=re.IGNORECASE))

    hidden = [e for e in unit.mentions if key(e.name) in offered and key(e.name) not in items]
    mentions = [each for each in unit.mentions if each not in hidden]
    taken = ""
    for name in (*unit.enhancements, *(each.name for each in hidden)):
        if key(name) in items and key(name) not in offered:
            mentions.append(Mention(name, 1))
        elif key(name) not in offered:
            missing.append(f'{sheet.name}: {codex.name} has no enhancement "{name}".')
        elif taken not in ("", offered[key(name)]):
            missing.append(f'{sheet.name}: a second enhancement, "{name}", was left out.')
        else:
            taken = offered[key(name)]
    return replace(entry_for(sheet, replace(unit, mentions=mentions), missing), enhancement=taken)


def _attached(codex: Codex, roster: Roster, units: list[WrittenUnit], missing: list[str]) -> Roster:
    """Where units share a name, one that names its partner back comes first."""
    sheets = [codex.sheets[each.sheet] for each in roster.entries]

    def names(one: int, other: int) -> bool:
        return plain(units[other].name) in map(plain, units[one].partners)

    def bond(index: int, other: int) -> int:
        together = units[index].party is not None and units[index].party == units[other].party
        return 4 * together + 2 * names(other, index) + names(index, other)

    paired, places = set(), set()
    for index, sheet in enumerate(sheets):
        guards = [
            other
            for other, guard in enumerate(sheets)
            if sheet.attaches and not guard.attaches and (other, sheet.attaches) not in places
            if bond(index, other) and (names(index, other) or not units[index].partners)
        ]
        if guards:
            guard = max(guards, key=lambda other: bond(index, other))
            roster = building.changed(roster, index, joins=guard)
            places.add((guard, sheet.attaches))
            paired |= {index, guard}
    for index, unit in enumerate(units):
        if index not in paired and (unit.partners or unit.party is not None):
            missing.append(f"{sheets[index].name} could not be attached as the list has it.")
    return roster
