"""The army lists that teams hand in. An event keeps its own copy of each."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wartable.doubles.content import Catalogue
from wartable.doubles.lists import limits
from wartable.doubles.lists.rosters import Mustered, Roster, muster
from wartable.errors import IllegalChoice
from wartable.event import entries
from wartable.event.record import ArmyList, Team
from wartable.storage.doubles import kdc
from wartable.storage.doubles.army_files import read_roster, roster_text
from wartable.storage.event.shelf import ARMIES
from wartable.storage.files import write_atomically

_ID_LENGTH = 16


def listed(roster: Roster) -> ArmyList:
    """Its id follows from what it holds, so a kept list never changes."""
    digest = hashlib.sha256(roster_text(roster).encode()).hexdigest()
    return ArmyList(digest[:_ID_LENGTH], roster.name)


def keep(folder: Path, roster: Roster) -> None:
    """Raises OSError."""
    write_atomically(_path(folder, listed(roster)), roster_text(roster))


def rosters_of(folder: Path, team: Team) -> list[Roster]:
    """Raises BadFile."""
    return [read_roster(_path(folder, each)) for each in team.armies]


def mustered(roster: Roster) -> Mustered:
    return muster(kdc.codex(roster.faction), roster, listed(roster).id)


def require_legal(team: Team, rosters: Sequence[Roster], points: int) -> None:
    """Each army alone, then the two as a team. Raises IllegalChoice."""
    for roster in rosters:
        if faults := limits.faults(kdc.codex(roster.faction), roster):
            raise IllegalChoice(faults[0].rule, f"{roster.name}: {faults[0].reason}")
    if both := [mustered(each) for each in rosters]:
        abilities = {id_: ability for each in both for id_, ability in each.abilities.items()}
        entries.require_legal(team, [each.army for each in both], abilities, points)


def with_armies(content: Catalogue, armies: Sequence[Mustered]) -> Catalogue:
    """A catalogue in which they can be played, by their ids."""
    for each in armies:
        content = replace(
            content,
            weapons={**content.weapons, **each.weapons},
            abilities={**content.abilities, **each.abilities},
            armies={**content.armies, each.army.id: each.army},
        )
    return content


def _path(folder: Path, army: ArmyList) -> Path:
    return folder / ARMIES / f"{army.id}.toml"
