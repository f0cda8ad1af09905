"""Whether lists and a ledger from a file name only things that exist.

This is all that a campaign needs in order to open. `campaign.audit` asks more of it.
"""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from functools import cache
from typing import Any

from wartable.campaign import changes, jottings, sequences
from wartable.campaign.aftermath.territories import TERRITORIES
from wartable.campaign.arbitration.entrants import BOTS
from wartable.campaign.books import ARBITRATOR, Books, Meeting, Role, Stage, Step, Task
from wartable.campaign.content import Lists
from wartable.campaign.ledger import Change, Entry
from wartable.campaign.report import ENDS, WAYS
from wartable.engine.faults import require, require_among, require_within
from wartable.storage.campaign.entries import fields_of
from wartable.underhive import lasting, soundness
from wartable.underhive.content import Catalogue, Profile, Tile
from wartable.underhive.lists.roster import AMMO_CACHE
from wartable.underhive.tactics.vocabulary import check_tactic

_RECRUITS = (Role.LEADER, Role.CHAMPION, Role.GANGER, Role.JUVE)
_LEARNERS = (Role.LEADER, Role.CHAMPION, Role.SPECIALIST, Role.JUVE)
_MOST_CYCLES = 1000


def check_lists(lists: Lists) -> None:
    """Raises ValueError."""
    catalogue = lists.catalogue
    _check_catalogue(catalogue)
    wares = _wares(catalogue)
    require(lists.houses, "there are no House lists")
    for id_, house in lists.houses.items():
        require_among(id_, catalogue.houses, "House")
        _all_among(_RECRUITS, house.recruits, f"{id_} recruit")
        _all_among(_LEARNERS, house.access, f"{id_} skill access for a")
        _all_among(house.prices, wares, "ware")
        _all_among((each.armour for each in house.recruits.values() if each.armour), wares, "ware")
        for access in house.access.values():
            _all_among((*access.primary, *access.secondary), lists.skills, "skill set")
    _all_among(lists.market, wares, "ware")
    for id_, skills in lists.skills.items():
        require(len(set(skills)) == len(skills) == 6, f'the set "{id_}" needs six skills')
        _all_among(skills, catalogue.perks, "skill")
    for hireling in lists.hirelings.values():
        _all_among(filter(None, (hireling.armour, *hireling.skills)), catalogue.perks, "perk")
        require(all(hireling.kit), f"a group of the {hireling.name}'s kit is empty")
        _all_among((ware for group in hireling.kit for ware in group), wares, "ware")


def _check_catalogue(catalogue: Catalogue) -> None:
    shelves: list[tuple[str, Mapping[str, Any], Any]] = [
        ("weapon", catalogue.weapons, soundness.check_weapon),
        ("tactic", catalogue.tactics, check_tactic),
        ("scenario", catalogue.scenarios, soundness.check_scenario),
        ("tile", catalogue.tiles, _check_tile),
    ]
    for kind, shelf, check in shelves:
        require(shelf, f"there is no {kind}")
        for id_, each in shelf.items():
            try:
                require(each.id == id_, f'its id is given as "{each.id}"')
                check(each)
            except ValueError as fault:
                raise ValueError(f'{kind} "{id_}": {fault}') from None


def _check_tile(tile: Tile) -> None:
    """The full test of a hazard's shape would double the time that a campaign takes to open."""
    require(all(len(each) >= 3 for each in (*tile.pitfalls, *tile.sludge)), "a hazard has no area")
    soundness.check_tile(replace(tile, pitfalls=(), sludge=()))


def _all_among(words: Iterable[str], known: Collection[str], what: str) -> None:
    for word in words:
        require_among(word, known, what)


def _wares(catalogue: Catalogue) -> set[str]:
    rounds = (f"{id_}/{mode.id}" for id_, gun in catalogue.weapons.items() for mode in gun.modes)
    return {*catalogue.weapons, *catalogue.perks, *rounds, AMMO_CACHE}


class Names:
    """All that the fields of a change may name. A field is known by what it is called."""

    def __init__(self, lists: Lists, books: Books) -> None:
        catalogue = lists.catalogue
        gangs = ("gang", "first", "second", "to", "captor", "attacker", "winner", "parent")
        self._pools: dict[str, tuple[str, Container[Any]]] = {
            **dict.fromkeys(gangs, ("gang", range(len(books.gangs)))),
            **dict.fromkeys(("fighter", "by"), ("fighter", range(len(books.fighters)))),
            **dict.fromkeys(("item", "on", "sets", "spent"), ("item", range(len(books.items)))),
            "territory": ("territory", range(len(books.territories))),
            "meeting": ("meeting", range(len(books.meetings))),
            "house": ("House", lists.houses),
            "bot": ("bot", BOTS),
            "hired_as": ("recruit", {*_RECRUITS, *lists.hirelings}),
            "ware": ("ware", _wares(catalogue)),
            "armour": ("armour", {"", *catalogue.perks}),
            "skill": ("skill", catalogue.perks),
            "characteristic": ("characteristic", Profile._fields),
            "scenario": ("scenario", catalogue.scenarios),
            "kind": ("kind of territory", TERRITORIES),
            "end": ("way to end a battle", ENDS),
            "way": ("way to fight a battle", WAYS),
            "rolls": ("D66 roll", lasting.D66),
        }
        self._fields: dict[type, list[str]] = {}
        """Those of each class that can name anything."""

    def unknown(self, value: Any, field: str = "") -> str:
        """The first thing that it names and that does not exist, in words, or else ""."""
        class_: Any = type(value)
        if class_ is tuple:
            return next(filter(None, (self.unknown(each, field) for each in value)), "")
        if class_ in (int, str):
            if field not in self._pools or value in self._pools[field][1]:
                return ""
            shown = f'"{value[:60]}"' if class_ is str else value
            return f"there is no {self._pools[field][0]} {shown}"
        if class_ not in self._fields:
            plain = value is None or isinstance(value, Enum | Profile)
            hints = {} if plain else fields_of(class_)
            self._fields[class_] = [
                name for name in hints if name in self._pools or hints[name] not in (int, str, bool)
            ]
        for name in self._fields[class_]:
            if found := self.unknown(getattr(value, name), name):
                return found
        return ""

    def in_jotting(self, jotted: changes.Jotted) -> str:
        key = jotted.key
        fighters = key in (jottings.RESTING, jottings.CAPTIVES) or key.startswith(_OF_FIGHTERS)
        if key == jottings.REPUTATIONS and len(jotted.values) != 2:
            return "a meeting has two Reputations"
        gangs = key in (jottings.HOLDING_THE_FIELD, jottings.BUYING_ORDER)
        field = "gang" if gangs else "fighter" * fighters
        return self.unknown(jotted.values, field)


_OF_FIGHTERS = tuple(key(0).removesuffix("0") for key in (jottings.traders, jottings.escorted))


def first_fault(
    lists: Lists,
    books: Books,
    ledger: Sequence[Entry],
    distinct: Iterable[Change],
    steps: Iterable[Step],
) -> tuple[int, str] | None:
    """An entry's index, and what is wrong there.

    `books` is the ledger's sum; `distinct` and `steps` have each of its changes and steps once.
    """
    names = Names(lists, books)
    for change in distinct:
        if cause := names.unknown(change) or _senseless(names, books, change):
            return next(n for n, each in enumerate(ledger) if change in each.changes), cause
    for step in steps:
        if cause := names.unknown(step):
            return next(n for n, each in enumerate(ledger) if each.step == step), cause
    gangs = {None, ARBITRATOR, *range(len(books.gangs))}
    fighters = set(range(len(books.fighters)))
    for index, entry in enumerate(ledger):
        if entry.gang not in gangs or not fighters.issuperset(entry.fighters):
            cause = names.unknown(entry.fighters, "fighter") or names.unknown(entry.gang, "gang")
            return index, cause
    try:
        _check_books(books)
    except ValueError as fault:
        return len(ledger) - 1, f"its ledger does not add up: {fault}"
    return None


def _senseless(names: Names, books: Books, change: Change) -> str:
    if isinstance(change, changes.Jotted):
        return names.in_jotting(change)
    if isinstance(change, changes.Matched) and change.first == change.second:
        return "a gang cannot meet itself"
    if isinstance(change, changes.Reported):
        report = change.report
        gangs = books.meetings[report.meeting].gangs
        if tuple(each.gang for each in report.crews) != gangs or report.winner not in (
            *gangs,
            None,
        ):
            return "a report names other gangs than its meeting's"
    return ""


def _check_books(books: Books) -> None:
    require(books.gangs, "there are no gangs")
    require_within("cycles", books.cycles, 1, _MOST_CYCLES)
    for fighter in books.fighters:
        playable = all(0 < each <= 20 for each in fighter.profile)
        require(playable, f"{fighter.name}'s profile is unplayable")
    for meeting in books.meetings:
        fought = meeting.stage in (Stage.FIGHTING, Stage.SETTLING, Stage.DONE)
        require(meeting.scenario or not fought, f"meeting {meeting.id} has no scenario")
        require(meeting.attacker in (*meeting.gangs, None), f"meeting {meeting.id} has a stranger")
        settled = meeting.stage in (Stage.SETTLING, Stage.DONE)
        require(meeting.report or not settled, f"meeting {meeting.id} has no report")
    for step in books.agenda:
        needs_gang, needs_meeting = _needs().get(step.task, (False, False))
        require(step.gang is not None or not needs_gang, f'the step "{step.task}" has no gang')
        whole = step.meeting is not None or not needs_meeting
        require(whole, f'the step "{step.task}" has no meeting')


@cache
def _needs() -> dict[Task, tuple[bool, bool]]:
    """Whether a step is one gang's, and whether it is one meeting's."""
    after = sequences.post_battle(Meeting(0, 0, 0, (0, 1)))
    return {
        **{
            each.task: (each.gang is not None, each.task not in (Task.TRADE, Task.RATE))
            for each in after
        },
        **dict.fromkeys((Task.ADVANCE, Task.HIRED_GUNS), (True, True)),
        **dict.fromkeys((Task.SCENARIO, Task.MUSTER), (False, True)),
        Task.FOUND: (True, False),
    }
