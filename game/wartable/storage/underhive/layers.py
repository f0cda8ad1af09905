"""Lays content files over one another. An entry with a known id changes only the keys it gives."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.entries import Entry, overlaid, validated
from wartable.storage.files import files_in
from wartable.storage.underhive import proofreading
from wartable.storage.underhive.armoury import PerkEntry, WeaponEntry
from wartable.storage.underhive.dialect import CONTENT, KINDS
from wartable.storage.validation import did_you_mean, require_known
from wartable.underhive.content import Catalogue, House, Scenario, Tactic

SHIPPED = folders.ASSETS / "content" / "underhive"

_SHELVES = ("weapons", "status_weapons", "wargear")
_TYPES = dict(zip(KINDS, (WeaponEntry, PerkEntry, House, Tactic, Scenario), strict=True))


def layered(own: Sequence[Path]) -> Catalogue:
    """The shipped files, then these. It has no gangs, tiles or maps."""
    raw: dict[tuple[str, str], Entry] = {}
    blamed: dict[tuple[str, str], Path] = {}
    made: dict[str, dict[str, Any]] = {kind: {} for kind in KINDS}
    shipped = files_in(SHIPPED, ".toml")
    for number, path in enumerate((*shipped, *own)):
        for kind, entry in CONTENT.entries(path):
            key = kind, entry["id"]
            if number >= len(shipped):
                blamed[key] = path
                if kind == "perk" and key not in raw:
                    hint = did_you_mean(key[1], made[kind]) or "; a file can only change one"
                    raise BadFile(path, f"the rules know no such perk{hint}", _place(*key))
            raw[key] = overlaid(raw.get(key, {}), entry)
            made[kind][key[1]] = validated(_TYPES[kind], kind, raw[key], path, made[kind])
    for (kind, id_), path in blamed.items():
        if kind == "weapon" and made[kind][id_].sold_with:
            try:
                made["house"] = _selling(made[kind][id_], made["weapon"], made["house"])
            except ValueError as fault:
                raise BadFile(path, str(fault), _place(kind, id_)) from None
    catalogue = _catalogue(made)
    changed = list(blamed.values())
    if changed:
        # A change to a weapon can spoil a House that sells it.
        blamed = {("house", id_): changed[-1] for id_ in catalogue.houses} | blamed
    for (kind, id_), path in blamed.items():
        try:
            _proofread(made[kind][id_], catalogue)
        except ValueError as fault:
            raise BadFile(path, str(fault), _place(kind, id_)) from None
    return catalogue


def _place(kind: str, id_: str) -> str:
    return f'{kind} "{id_}"'


def _selling(
    weapon: WeaponEntry, weapons: dict[str, WeaponEntry], houses: dict[str, House]
) -> dict[str, House]:
    """With the weapon beside the one that it is `sold_with`."""
    thrown = weapon.kind == "grenade"
    alike = [id_ for id_, each in weapons.items() if (each.kind == "grenade") == thrown]
    require_known(weapon.sold_with, alike, f'{"grenade" if thrown else "weapon"} for "sold_with"')

    def stocked(house: House) -> House:
        shelves: dict[str, Any] = {key: getattr(house, key) for key in _SHELVES}
        if any(weapon.id in each for each in shelves.values()):
            return house
        for key, prices in shelves.items():
            if weapon.sold_with in prices:
                shelves[key] = prices | {weapon.id: prices[weapon.sold_with]}
        return replace(house, **shelves)

    return {id_: stocked(each) for id_, each in houses.items()}


def _catalogue(made: dict[str, dict[str, Any]]) -> Catalogue:
    wares = (*made["weapon"].values(), *made["perk"].values())
    return Catalogue(
        weapons={id_: each.made() for id_, each in made["weapon"].items()},
        perks={id_: each.made() for id_, each in made["perk"].items()},
        tactics=made["tactic"],
        scenarios=made["scenario"],
        tiles={},
        gangs={},
        houses=made["house"],
        prices={ware: price for each in wares for ware, price in each.prices().items()},
    )


def _proofread(made: object, catalogue: Catalogue) -> None:
    match made:
        case House():
            proofreading.check_house(made, catalogue)
        case Tactic():
            proofreading.check_card(made, catalogue)
        case Scenario():
            proofreading.check_scenario(made)
