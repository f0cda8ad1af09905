"""The one adapter to the `wh40kdc` package, which is imported when its data is first needed."""

from wartable.storage.doubles.kdc.codices import (
    Faction,
    codex,
    core_stratagems,
    factions,
    sheet_ids,
)
from wartable.storage.doubles.kdc.source import ATTRIBUTION, CREDIT, CREDIT_LINK
from wartable.storage.doubles.kdc.terrain import layouts

__all__ = [
    "ATTRIBUTION",
    "CREDIT",
    "CREDIT_LINK",
    "Faction",
    "codex",
    "core_stratagems",
    "factions",
    "layouts",
    "sheet_ids",
]
