"""An army list as a TOML file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from wartable.doubles.lists import outfits
from wartable.doubles.lists.limits import LEAST_POINTS, MOST_POINTS
from wartable.doubles.lists.rosters import (
    LONGEST_NAME,
    MOST_GEAR,
    MOST_MODELS,
    MOST_UNITS,
    Entry,
    Group,
    Roster,
)
from wartable.doubles.lists.sheets import Codex, Datasheet, Detachment, plain
from wartable.engine.faults import require, require_within
from wartable.errors import BadFile
from wartable.storage.doubles import kdc
from wartable.storage.doubles.cards import load_deck
from wartable.storage.entries import FORMAT, Dialect, read_sections
from wartable.storage.filing import quoted
from wartable.storage.validation import did_you_mean, validate

MAX_BYTES = 200_000
LONGEST_TEXT = 300

_WORDS = Dialect(
    {},
    "",
    {"name": LONGEST_NAME, "blurb": LONGEST_TEXT, "unmatched": LONGEST_TEXT},
    ("warlord",),
    LONGEST_TEXT,
)


@dataclass(frozen=True)
class _Models:
    model: str
    count: int = 1
    gear: tuple[str, ...] | None = None


@dataclass(frozen=True)
class _Squad:
    datasheet: str
    size: int | None = None
    models: tuple[_Models, ...] = ()
    enhancement: str = ""
    joins: int | None = None
    warlord: bool = False


@dataclass(frozen=True)
class _ArmyFile:
    name: str
    faction: str
    limit: int
    detachments: tuple[str, ...] = ()
    squads: tuple[_Squad, ...] = ()
    blurb: str = ""
    unmatched: tuple[str, ...] = ()
    disposition: str = ""


def read_roster(path: Path) -> Roster:
    """Raises BadFile, but not for an army that only breaks the limits."""
    data: dict[str, object] = {}
    for key, part in read_sections(path, MAX_BYTES):
        try:
            require(key not in data, "it is given twice")
            data[key] = _WORDS.tidied(part, key)
        except ValueError as fault:
            raise BadFile(path, str(fault), key[:LONGEST_NAME]) from None
    written, entries, place = validate(_ArmyFile, data, path), [], "name"
    try:
        require(written.name, "it is empty")
        place = "limit"
        require_within("limit", written.limit, LEAST_POINTS, MOST_POINTS)
        place = "faction"
        names = {id_: each.name for id_, each in kdc.factions().items()}
        codex = kdc.codex(_known(written.faction, names, "faction"))
        place = "detachments"
        detachments = [
            _named(each, codex.detachments, "detachment") for each in written.detachments
        ]
        place = "disposition"
        names = {id_: each.name for id_, each in load_deck().dispositions.items()}
        disposition = written.disposition and _known(written.disposition, names, "Disposition")
        place = "squads"
        require(len(written.squads) <= MOST_UNITS, f"there are more than {MOST_UNITS}")
        for number, squad in enumerate(written.squads, 1):
            place = f"squad {number}"
            require_within("joins", squad.joins, 1, len(written.squads))
            entries.append(_entry(codex, squad, detachments))
    except ValueError as fault:
        raise BadFile(path, str(fault), place) from None
    return Roster(
        written.name,
        codex.id,
        written.limit,
        tuple(detachments),
        tuple(entries),
        written.blurb,
        written.unmatched,
        disposition,
    )


def roster_text(roster: Roster) -> str:
    lines = [
        f"format = {FORMAT}",
        f"name = {quoted(roster.name, LONGEST_NAME, 'Army')}",
        f"faction = {_quoted(roster.faction)}",
        f"limit = {roster.limit}",
        f"detachments = {_array(roster.detachments)}",
        *([f"disposition = {_quoted(roster.disposition)}"] if roster.disposition else []),
        *([f"blurb = {_quoted(roster.blurb)}"] if roster.blurb else []),
        *([f"unmatched = {_array(roster.unmatched)}"] if roster.unmatched else []),
    ]
    for entry in roster.entries:
        lines += ["", "[[squads]]", f"datasheet = {_quoted(entry.sheet)}"]
        lines += [f"enhancement = {_quoted(entry.enhancement)}"] if entry.enhancement else []
        lines += [f"joins = {entry.joins + 1}"] if entry.joins is not None else []
        lines += ["warlord = true"] if entry.warlord else []
        rows = (
            f"    {{ model = {_quoted(role)}, count = {models}, gear = {_array(gear)} }},"
            for role, models, gear in entry.groups
        )
        lines += ["models = [", *rows, "]"]
    return "\n".join(lines) + "\n"


def _entry(codex: Codex, squad: _Squad, detachments: list[str]) -> Entry:
    sheet = codex.sheets[_named(squad.datasheet, codex.sheets, "datasheet")]
    require_within("size", squad.size, 1, MOST_MODELS)
    entry = outfits.standard(sheet, squad.size)
    if squad.models:
        entry = replace(
            entry, groups=outfits.tidied(sheet, [_group(sheet, e) for e in squad.models])
        )
        require(entry.size <= MOST_MODELS, f"it has more than {MOST_MODELS} models")
        require(squad.size in (None, entry.size), f'its models number {entry.size}, not its "size"')
    if squad.enhancement:
        names = {
            each.id: each.ability.name
            for id_ in (*detachments, *codex.detachments)
            for each in codex.detachments[id_].enhancements
        }
        entry = replace(entry, enhancement=_known(squad.enhancement, names, "enhancement"))
    joins = None if squad.joins is None else squad.joins - 1
    return replace(entry, joins=joins, warlord=squad.warlord)


def _group(sheet: Datasheet, models: _Models) -> Group:
    role = sheet.role(_known(models.model, {each.name: each.name for each in sheet.roles}, "model"))
    require_within("count", models.count, 1, MOST_MODELS)
    if models.gear is None:
        return Group(role.name, models.count, role.gear)
    require(len(models.gear) <= MOST_GEAR, f'"gear" has more than {MOST_GEAR} items')
    names = {each: each for each in role.items}
    return Group(role.name, models.count, tuple(_known(e, names, "wargear") for e in models.gear))


def _named(word: str, things: Mapping[str, Datasheet | Detachment], what: str) -> str:
    """An id spares converting all the others for their names."""
    if word in things:
        return word
    return _known(word, {id_: each.name for id_, each in things.items()}, what)


def _known(word: str, names: Mapping[str, str], what: str) -> str:
    """The id that a word stands for, as that id or as its name. Raises ValueError."""
    for id_ in names:
        if plain(word) == plain(id_):
            return id_
    for id_, name in names.items():
        if plain(word) == plain(name):
            return id_
    hint = did_you_mean(word, (each.lower() for each in names))
    raise ValueError(f'there is no {what} "{word[:LONGEST_NAME]}"{hint}')


def _quoted(text: str) -> str:
    return quoted(text, LONGEST_TEXT)


def _array(texts: Iterable[str]) -> str:
    return f"[{', '.join(_quoted(each) for each in texts)}]"
