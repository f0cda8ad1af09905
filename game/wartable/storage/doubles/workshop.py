"""Armies, which are the only kind of file that a player can add to Doubles."""

from dataclasses import dataclass
from pathlib import Path

from wartable.doubles.content import Catalogue
from wartable.doubles.lists.rosters import LONGEST_NAME
from wartable.engine.words import counted
from wartable.errors import BadFile
from wartable.storage.doubles import armies, kdc, pasting
from wartable.storage.doubles.army_files import read_roster, roster_text
from wartable.storage.doubles.content import check_file, load_content, recognises
from wartable.storage.doubles.texts import SHIPPED
from wartable.storage.files import suffix_of
from wartable.storage.save_names import safe_stem
from wartable.storage.workshop.force_kinds import RosterKind
from wartable.storage.workshop.kinds import Change, Draft, Trial

_ONLY_LISTS = (".ros", ".rosz")


@dataclass(frozen=True, kw_only=True, eq=False)
class _Armies(RosterKind):
    """It also takes in the lists that other programs export."""

    def takes_in(self, path: Path) -> bool:
        if suffix_of(path) not in pasting.SUFFIXES:
            return False
        try:
            return bool(pasting.import_file(path).roster.entries)
        except BadFile:
            return suffix_of(path) in _ONLY_LISTS

    def draft_of(self, path: Path) -> Draft:
        if suffix_of(path) == self.suffix:
            return super().draft_of(path)
        imported = pasting.import_file(path)
        roster = imported.roster
        name = safe_stem(roster.name.strip().lstrip("~")) + self.suffix
        return Draft(self, name, roster_text(roster).encode(), notes=imported.repriced)


def _muster(path: Path, content: Catalogue) -> tuple[str, list[Change]]:
    roster = read_roster(path)
    sheets = kdc.codex(roster.faction).sheets
    units = ((sheets[each.sheet].name, counted(each.size, "model")) for each in roster.entries)
    return roster.name, [Change("Adds", size, name) for name, size in units]


def _trial(id_: str, content: Catalogue) -> Trial:
    """With the ready-made armies that are nearest in size, as its ally and its enemies."""
    ready = [content.armies[each.id] for each in armies.filed(own=False)]
    ready.sort(key=lambda each: abs(each.limit - content.armies[id_].limit))
    return Trial({"armies": [id_, *(each.id for each in ready[:3])]})


KINDS = (
    _Armies(
        ruleset="doubles",
        noun="army",
        title="Armies",
        icon="account-group",
        folder=armies.army_folder,
        load=load_content,
        claims=recognises,
        shipped=SHIPPED / "armies",
        longest_name=LONGEST_NAME,
        check=check_file,
        muster=_muster,
        filed=lambda content: armies.filed(),
        trial=_trial,
    ),
)
