"""Works out what each column of a sheet of teams holds, from its title or else its cells."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Literal

from wartable.doubles.lists.sheets import plain
from wartable.storage.doubles import kdc
from wartable.storage.doubles.cards import load_deck

Role = Literal["", "team", "player 1", "player 2", "faction 1", "faction 2", "disposition"]
ROLES: dict[Role, str] = {
    "team": "Team",
    "player 1": "Player 1",
    "player 2": "Player 2",
    "faction 1": "Faction 1",
    "faction 2": "Faction 2",
    "disposition": "Disposition",
    "": "Not used",
}

_SEATS = {
    **dict.fromkeys(("1", "a", "one", "first", "1st", "captain", "your"), 0),
    **dict.fromkeys(("2", "b", "two", "second", "2nd", "partner", "teammate", "mate"), 1),
}
_PEOPLE = {"player", "players", "p", "member", "members", "captain", "partner", "teammate", "mate"}
_ARMIES = {"faction", "factions", "army", "armies", "f"}
_FILLERS = {"name", "names", "full", "the", "of", "s", "what", "is", "optional", "required"}
_DATA = re.compile(r"[\W\d]*([ap]m)?|\S+@\S+\.\S+|yes|no|y|n|x|paid|true|false", re.IGNORECASE)
"""Numbers, dates, addresses and ticks."""
_LONGEST_TITLE = 80


def _words(cell: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d(?!st|nd))|['’]s\b|_", " ", cell)
    return re.findall(r"[^\W_]+", spaced.casefold())


def _key(cell: str) -> str:
    words = map(plain, re.split(r"[\W_]+", cell[:_LONGEST_TITLE]))
    return "".join(each for each in words if each not in ("and", "the"))


@cache
def _dispositions() -> dict[str, str]:
    """By its name, or the start or the initials of that."""
    found = {}
    for each in load_deck().dispositions.values():
        words = each.name.split()
        initials = "".join(word[0] for word in words)
        short = (initials, initials[0] + initials[-1]) if len(words) > 1 else ()
        for spelling in (each.name, words[0], words[0][:5], *short):
            found[_key(spelling)] = each.id
    return found


def disposition(cell: str) -> str:
    """Its id, or "" if the cell names none."""
    return _dispositions().get(_key(cell), "")


@cache
def _factions() -> frozenset[str]:
    known = kdc.factions().values()
    return frozenset(_key(name) for each in known for name in (each.name, *each.aliases)) - {""}


def _meaning(title: str) -> tuple[str, int | None]:
    """What a title is about, and which player's it says that is."""
    words = _words(re.sub(r"\(.*?\)", "", title[:_LONGEST_TITLE]))
    seat = next((_SEATS[each] for each in reversed(words) if each in _SEATS), None)
    rest = set(words) - _FILLERS - (_SEATS.keys() - _PEOPLE)
    if rest & {"disposition", "dispositions"}:
        return "disposition", None
    if rest & _ARMIES and rest <= _ARMIES | _PEOPLE | {"team", "main"}:
        return "faction", seat
    if rest & _PEOPLE and rest <= _PEOPLE | {"team"}:
        return "player", seat
    if rest and rest <= {"team", "teams", "teamname", "doubles"} and seat in (None, 0):
        return ("team", None) if seat is None or "your" in words else ("", None)
    if not rest and {"name", "names"} & set(words):
        return ("name" if seat is None else "player"), seat
    return "", None


def by_titles(cells: Sequence[str]) -> list[Role]:
    """Empty unless the row reads as titles."""
    meanings = [_meaning(each) for each in cells]
    kinds = {kind for kind, _ in meanings}
    known, filled = sum(bool(kind) for kind, _ in meanings), sum(map(bool, cells))
    if any(map(disposition, cells)) or not (known > 1 or kinds & {"team", "name"}) or not filled:
        return []
    roles: list[Role] = [""] * len(cells)
    for place in sorted(range(len(cells)), key=lambda each: meanings[each][1] is None):
        kind, seat = meanings[place]
        kind = ("player" if "team" in kinds else "team") if kind == "name" else kind
        fitting = [each for each in ROLES if kind and each.startswith(kind)]
        free = (
            each for each in (fitting if seat is None else [fitting[seat]]) if each not in roles
        )
        roles[place] = next(free, "")
    return roles


def by_cells(rows: Sequence[Sequence[str]]) -> list[Role]:
    """Dispositions and factions are known by sight. The rest is the team, then its players."""
    roles: list[Role] = []
    for place in range(max(map(len, rows), default=0)):
        cells = [row[place] for row in rows if place < len(row) and row[place]]
        wanted: tuple[Role, ...] = ("team", "player 1", "player 2", "faction 1", "faction 2")
        if sum(bool(_DATA.fullmatch(each[:_LONGEST_TITLE])) for each in cells) * 2 > len(cells):
            wanted = ()
        elif sum(bool(disposition(each)) for each in cells) * 2 > len(cells):
            wanted = ("disposition",)
        elif "team" in roles and sum(_key(e) in _factions() for e in cells) * 2 >= len(cells):
            wanted = ("faction 1", "faction 2")
        roles.append(next((each for each in wanted if cells and each not in roles), ""))
    return roles
