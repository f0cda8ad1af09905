"""A datasheet's wargear. The data has several ids for many an item, so items go by name."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from wartable.doubles.forces import Ability, Weapon
from wartable.doubles.lists.sheets import Gear, Item, Ration, Swap, plain
from wartable.storage.doubles.kdc import rules
from wartable.storage.doubles.kdc.source import Record, first, many, where
from wartable.storage.doubles.texts import Correction


class Armoury:
    """Everything that one datasheet's models can carry."""

    def __init__(
        self, unit: Record, models: list[Record], abilities: list[Ability], mend: Correction
    ) -> None:
        self._mend = mend
        self._unit, self._faction = unit, unit["faction_id"]
        self._options = where("wargear_options", faction_id=self._faction, unit_id=unit["id"])
        self._abilities = {_key(each.name): each for each in abilities}
        self._spellings = {_key(old): new for old, new in mend.renamed.items()}
        gained = [id_ for each in self._options for choice in _choices(each) for id_ in choice]
        for model in models:
            gained += [
                id_ for each in many(model, "loadout_variants") for id_ in each["weapon_ids"]
            ]
        usual = [id_ for each in models for id_ in many(each, "default_weapon_ids")]
        lost = [id_ for each in self._options for id_ in many(each, "replaces")]
        self._ids = [*dict.fromkeys((*gained, *usual, *many(unit, "weapon_ids"), *lost))]
        self._costs = {self.name(e["item_id"]): e["cost"] for e in many(unit, "wargear_costs")}

    def name(self, id_: str) -> str:
        found = (
            first("weapons", faction_id=self._faction, id=id_)
            or first("wargear", id=id_)
            or first("weapons", id=id_)
            or rules.ability_record(self._faction, id_)
        )
        name: str = found.get("name") or id_.replace("-", " ").capitalize()
        return self._spellings.setdefault(_key(name), name[0].upper() + name[1:])

    def gear(self, ids: Iterable[str]) -> Gear:
        """A ranged and a melee weapon of one name are one item."""
        copies = Counter[str]()
        for id_, count in Counter(ids).items():
            copies[self.name(id_)] = max(count, copies[self.name(id_)])
        return tuple(sorted(copies.elements()))

    def items(self, model: Record) -> dict[str, Item]:
        by_name: dict[str, list[str]] = {}
        for id_ in (*many(model, "default_weapon_ids"), *self._ids):
            by_name.setdefault(self.name(id_), []).append(id_)
        return {name: self._item(name, ids) for name, ids in by_name.items()}

    def standard(self, model: Record, items: dict[str, Item]) -> Gear:
        """Where the data leaves out a melee weapon, it has the one that no option offers."""
        if self._mend.gear:
            return tuple(sorted(self._spellings[_key(each)] for each in self._mend.gear))
        gear = list(self.gear(many(model, "default_weapon_ids")))
        gear += [self._spellings[_key(each)] for each in self._mend.carries.get(model["name"], ())]
        swaps = list(self._swaps())
        offered = {n for s in swaps for choice in s.choices for n in choice if n not in s.loses}
        if not any(_fights(items[each]) for each in gear):
            blades = [name for name, item in items.items() if _fights(item) and name not in offered]
            gear += blades[:1] * (len(blades) == 1 or len(self._unit["profiles"]) == 1)
        return tuple(sorted(gear))

    def swaps(self, models: list[Record], standards: list[Gear]) -> tuple[Swap, ...]:
        names = {plain(each["name"]): each["name"] for each in reversed(models)}
        found = [each._replace(role=names.get(plain(each.role), "")) for each in self._swaps()]
        for model, usual in zip(models, standards, strict=True):
            for variant in many(model, "loadout_variants"):
                had, has = Counter(usual), Counter(self.gear(variant["weapon_ids"]))
                loses, gains = tuple((had - has).elements()), tuple((has - had).elements())
                if gains and not any(e.loses == loses and gains in e.choices for e in found):
                    found.append(Swap(model["name"], loses, (gains,), variant.get("max_count", 0)))
        return tuple(found)

    def rations(self) -> tuple[Ration, ...]:
        return tuple(
            Ration(
                self.gear(each["items"]),
                each["count"],
                each["per_models"],
                each.get("duplicate_limit") or 0,
            )
            for each in many(self._unit, "wargear_budgets")
        )

    def _swaps(self) -> Iterator[Swap]:
        for option in self._options:
            limits = option["model_constraint"] or {}
            per = limits.get("per_n_models") or 0
            yield Swap(
                limits.get("model_name") or "",
                self.gear(many(option, "replaces")),
                tuple(map(self.gear, _choices(option))),
                limits.get("max_count") or int(bool(per)),
                per,
            )

    def _item(self, name: str, ids: list[str]) -> Item:
        weapons: list[Weapon] = []
        for weapon in filter(None, (rules.weapon(self._faction, each) for each in ids)):
            if all(_uses(weapon).isdisjoint(_uses(each)) for each in weapons):
                weapons.append(weapon)
        if weapons:
            return Item(name, tuple(weapons), None, self._costs.get(name, 0))
        ability = self._abilities.get(_key(name))
        ability = ability or rules.unit_ability(self._unit, ids[0], name)
        return Item(name, (), ability, self._costs.get(name, 0))


def _key(name: str) -> str:
    return plain(re.sub(r"\((aura|psychic)\)", "", name, flags=re.IGNORECASE))


def _choices(option: Record) -> list[list[str]]:
    return many(option, "replacement_choice") or [many(option, "replacement")]


def _uses(weapon: Weapon) -> set[bool]:
    return {bool(each.range) for each in weapon.profiles}


def _fights(item: Item) -> bool:
    return any(False in _uses(each) for each in item.weapons)
