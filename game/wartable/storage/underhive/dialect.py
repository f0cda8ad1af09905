"""The words of Underhive's content files."""

from wartable.storage.entries import Dialect, as_key, folded

LONGEST_NAME = 60
LONGEST_TEXT = 600
KINDS = ("weapon", "perk", "house", "tactic", "scenario")

_KEYED_BY_ID = ("modes", "weapons", "status_weapons", "wargear")


class _Dialect(Dialect):
    def member(self, table_key: str, name: str, item: object) -> tuple[str, str]:
        if table_key in _KEYED_BY_ID:
            return folded(name), "item"
        if table_key == "values":
            return folded(name), "value"
        return as_key(name), as_key(name)

    def is_id(self, kind: str, id_: str) -> bool:
        return super().is_id(kind, id_.replace(".", "-", 1) if kind == "perk" else id_)


CONTENT = _Dialect(
    sections={f"{kind}{ending}": kind for ending in ("s", "") for kind in KINDS},
    advice="start with [[weapons]], [[perks]], [[houses]], [[tactics]] or [[scenarios]]",
    worded_keys={
        **dict.fromkeys(("name", "names", "gang_names", "size"), LONGEST_NAME),
        **dict.fromkeys(("text", "blurb", "goals", "value"), LONGEST_TEXT),
    },
    yes_or_no_keys=(
        *("approximate", "gunsight", "needs_height", "campaign_only", "extra"),
        *("picks_tactics", "caskets", "home_turf"),
    ),
    longest_text=LONGEST_TEXT,
)
