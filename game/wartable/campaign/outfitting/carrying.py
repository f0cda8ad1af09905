"""What a fighter can carry, and why not."""

from collections.abc import Iterator

from wartable.campaign.books import Books, Item, Role
from wartable.campaign.content import Lists
from wartable.campaign.outfitting.composition import GANGERS
from wartable.campaign.outfitting.wording import a, no, ware_name
from wartable.campaign.values import item_value, ware_value
from wartable.engine.words import listed
from wartable.errors import IllegalChoice
from wartable.underhive.content import Weapon
from wartable.underhive.lists.roster import AMMO_CACHE, WEAPON_SLOTS, shelf_of

JUVE_LIMIT = 20
_BARS_RAPID_FIRE = "attachment.infra-sight"


def is_fitting(lists: Lists, ware: str) -> bool:
    """Whether it goes on a weapon."""
    return shelf_of(lists.catalogue, ware) in ("attachment", "ammunition")


def is_unwieldy(weapon: Weapon) -> bool:
    return any("unwieldy" in mode.traits for mode in weapon.modes)


def slots(lists: Lists, ware: str) -> int:
    if shelf_of(lists.catalogue, ware) != "weapon":
        return 0
    return 2 if is_unwieldy(lists.catalogue.weapons[ware]) else 1


def special_weapons(lists: Lists, books: Books, gang: int) -> list[Item]:
    """Those that its Gangers hold."""
    gangers = {each.id for each in books.roster(gang) if each.role in GANGERS}
    special = {each.id for each in lists.catalogue.weapons.values() if each.kind == "special"}
    return [each for each in books.items if each.holder in gangers and each.ware in special]


class Kit:
    """One fighter's cards as they stand. Make another once the books have changed."""

    def __init__(self, lists: Lists, books: Books, fighter: int, *, founding: bool = False) -> None:
        self.lists, self.books = lists, books
        self.fighter = books.fighters[fighter]
        self.cards = books.cards(fighter)
        self.held = list({each.id: each for card in self.cards for each in card}.values())
        self._founding = founding
        self._hired = self.fighter.role is Role.HIRED_GUN

    @property
    def room(self) -> int:
        """How many weapon slots each card has."""
        return self.lists.hirelings[self.fighter.hired_as].weapons if self._hired else WEAPON_SLOTS

    def slots_used(self, card: int = 0) -> int:
        return sum(self._slots(each.ware) for each in self.cards[card])

    def fitted_to(self, weapon: int) -> list[Item]:
        return [each for each in self.held if each.on == weapon]

    def places(self, ware: str) -> Iterator[tuple[int | None, int]]:
        """Each way in which it could be carried: the weapon that it goes on, and the card."""
        ways: list[tuple[int | None, int]]
        if is_fitting(self.lists, ware):
            ways = [(each.id, 0) for each in self._weapons()]
        else:
            ways = [(None, card) for card in range(len(self.cards))]
        return (way for way in ways if not self.refusal(ware, *way))

    def weapon_for(self, ware: str, on: int | None) -> int | None:
        """`on`, or else the only weapon that would take this fitting."""
        if on is not None or not is_fitting(self.lists, ware):
            return on
        takers = [weapon for weapon, _ in self.places(ware)]
        return takers[0] if len(takers) == 1 else None

    def refusal(self, ware: str, on: int | None = None, card: int = 0) -> IllegalChoice | None:
        """A fitting follows its weapon on to every card."""
        name = self.fighter.name
        if ware == AMMO_CACHE:
            return no("wargear.ammo-cache", "An ammo cache stays in the Stash.")
        if closed := self.closed(card):
            return closed
        if is_fitting(self.lists, ware):
            return self._unfitted(ware) if on is None else self._misfit(ware, on)
        if on is not None:
            return no("market.attachments", "Only attachments and ammunition go on a weapon.")
        if barred := self._barred(ware):
            return barred
        if self._slots(ware):
            return self._no_room(ware, card)
        carried = [each.ware for each in self.cards[card]]
        if ware in (*carried, self.fighter.armour):
            return no("equipment.distribute", f"{name} already has {ware_name(self.lists, ware)}.")
        if ware.startswith("armour.") and any(each.startswith("armour.") for each in carried):
            return no("underhive.armour.one-kind", "A fighter wears only one kind of armour.")
        return None

    def closed(self, card: int = 0) -> IllegalChoice | None:
        """Why this card cannot be changed at all."""
        name = self.fighter.name
        if self.fighter.role is Role.HANGER_ON:
            return no("trade.hangers-on", f"{name} is a Hanger-on, and takes no new kit.")
        if self.fighter.captor is not None:
            return no("equipment.distribute", f"{name} is a captive.")
        if not 0 <= card < len(self.cards):
            return no("equipment.sets", f"{name} has no such equipment set.")
        return None

    def _weapons(self) -> list[Item]:
        return [each for each in self.held if slots(self.lists, each.ware)]

    def _slots(self, ware: str) -> int:
        return min(slots(self.lists, ware), 1) if self._hired else slots(self.lists, ware)

    def _value(self, ware: str) -> int:
        return ware_value(self.lists, self.books.gangs[self.fighter.gang].house, ware)

    def _kind(self, ware: str) -> str:
        weapon = self.lists.catalogue.weapons.get(ware)
        return weapon.kind if weapon else ""

    def _barred(self, ware: str) -> IllegalChoice | None:
        """By the fighter's type."""
        kind, role = self._kind(ware), self.fighter.role
        if role is Role.JUVE and kind not in ("pistol", "melee"):
            return no("composition.juve-gear", "A Juve has only pistols and close combat weapons.")
        if role is Role.JUVE and (value := self._value(ware)) > JUVE_LIMIT:
            return _too_fine(ware_name(self.lists, ware), value)
        if role in GANGERS and kind == "heavy":
            return no("composition.ganger-gear", "A Ganger cannot have a Heavy weapon.")
        if role in GANGERS and kind == "special" and self._founding:
            for item in special_weapons(self.lists, self.books, self.fighter.gang):
                assert item.holder is not None
                name = self.books.fighters[item.holder].name
                reason = f"A new gang's Gangers get one Special weapon, and {name} has it."
                return no("composition.ganger-special-weapon", reason)
        return None

    def _no_room(self, ware: str, card: int) -> IllegalChoice | None:
        name, weapons = self.fighter.name, self.lists.catalogue.weapons
        carried = [weapons[each.ware] for each in self.cards[card] if each.ware in weapons]
        if self._hired and is_unwieldy(weapons[ware]) and any(map(is_unwieldy, carried)):
            return no("hired-guns.kit", "A Hired Gun has only one Unwieldy weapon.")
        if (used := self.slots_used(card)) + self._slots(ware) <= self.room:
            return None
        reason = f"{name} has filled {used} of {self.room} weapon slots."
        if self._hired:
            return no("hired-guns.kit", reason)
        bulky = any(map(is_unwieldy, (*carried, weapons[ware])))
        return no("composition.weapon-limit", reason + " An Unwieldy weapon fills two." * bulky)

    def _unfitted(self, ware: str) -> IllegalChoice | None:
        """For a fitting whose weapon was not named."""
        refusals = [self._misfit(ware, each.id) for each in self._weapons()]
        rule = "market.ammunition" if "/" in ware else "market.attachments"
        if refusals.count(None) > 1:
            return no(rule, f"Say which of {self.fighter.name}'s weapons it is for.")
        if None in refusals:
            return None
        if not refusals:
            return no(rule, f"{self.fighter.name} has no weapon for it.")
        suited = (
            r for each, r in zip(self._weapons(), refusals, strict=True) if self._suits(ware, each)
        )
        return next(suited, refusals[0])

    def _suits(self, ware: str, weapon: Item) -> bool:
        if "/" in ware:
            return ware.partition("/")[0] == weapon.ware
        return self._kind(weapon.ware) in self.lists.catalogue.perks[ware].fits

    def _misfit(self, ware: str, on: int) -> IllegalChoice | None:
        lists, perks = self.lists, self.lists.catalogue.perks
        rule = "market.ammunition" if "/" in ware else "market.attachments"
        weapon = next((each for each in self._weapons() if each.id == on), None)
        if weapon is None:
            return no(rule, f"{self.fighter.name} has no such weapon.")
        name, gun = ware_name(lists, ware), ware_name(lists, weapon.ware).lower()
        if not self._suits(ware, weapon):
            if "/" in ware:
                return no(rule, f"{name} cannot be loaded into {a(gun)}.")
            kinds = listed(map(str.capitalize, perks[ware].fits), "or")
            return no(rule, f"{name} fits only a {kinds} weapon.")
        fitted = self.fitted_to(on)
        if any(each.ware == ware for each in fitted):
            return no(rule, f"That {gun} already has {name}.")
        sights = [each.id for each in perks.values() if each.gunsight] if fitted else []
        if ware in sights and any(each.ware in sights for each in fitted):
            return no("market.gunsights", "A weapon takes only one gunsight.")
        modes = lists.catalogue.weapons[weapon.ware].modes
        if ware == _BARS_RAPID_FIRE and any(mode.rapid_fire for mode in modes):
            return no(f"underhive.{ware}", f"{name} does not fit a weapon with Rapid Fire.")
        if self.fighter.role is Role.JUVE:
            value = sum(item_value(lists, self.books, each) for each in (weapon, *fitted))
            if (value := value + self._value(ware)) > JUVE_LIMIT:
                return _too_fine(f"With it, the {gun}", value)
        return None


def _too_fine(subject: str, value: int) -> IllegalChoice:
    reason = f"{subject} is worth {value} credits, and a Juve's weapons stop at {JUVE_LIMIT}."
    return no("composition.juve-gear", reason)
