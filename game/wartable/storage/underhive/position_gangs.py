"""A position's gangs: shipped ones, changed ones, and those that are written in full."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from wartable.engine.faults import require
from wartable.storage.entries import as_id
from wartable.storage.files import FilePath
from wartable.storage.position_words import blamed, given, named, spelling
from wartable.storage.underhive.position_format import FighterEntry, Sheet, SideEntry
from wartable.storage.underhive.roster_format import Spellings, arm_value
from wartable.underhive.content import Catalogue, FighterCard, Gang, Profile, Rank
from wartable.underhive.lists.roster import Hire, Roster, gang_of, shelf_of
from wartable.underhive.soundness import check_gang
from wartable.underhive.state import SEATS


def hire_of(card: FighterCard, house: str, catalogue: Catalogue) -> tuple[Hire, tuple[str, ...]]:
    """A card as a roster has it, and apart from that its skills, of which it may have several."""
    grenades = [arm for arm in card.arms if shelf_of(catalogue, arm.weapon) == "grenade"]
    skills = tuple(each for each in card.perks if shelf_of(catalogue, each) == "skill")
    issued = (*skills, catalogue.houses[house].armour)
    wargear = (*(arm.weapon for arm in grenades), *(p for p in card.perks if p not in issued))
    arms = tuple(arm for arm in card.arms if arm not in grenades)
    return Hire(card.name, card.rank, arms, wargear), skills


def card_of(hire: Hire, skills: Sequence[str], house: str, catalogue: Catalogue) -> FighterCard:
    (card,) = gang_of(catalogue, Roster("", house, (hire,)), "").fighters
    return replace(card, name=hire.name, perks=(*card.perks, *skills))


def read_gangs(
    sheet: Sheet, catalogue: Catalogue, path: FilePath
) -> tuple[list[Gang], dict[str, FighterEntry]]:
    """Also the listed fighters' entries, by id."""
    gangs = []
    for seat, side in enumerate(sides_of(sheet, path)):
        with blamed(path, f"side {seat + 1}"):
            gangs.append(_gang(side, seat, catalogue))
    cards, entries = [list(each.fighters) for each in gangs], {}
    spellings = Spellings(catalogue)
    for entry in sheet.fighters:
        with blamed(path, f'fighter "{entry.name}"'):
            seat, index = _whose(entry, cards, gangs)
            require(f"{seat}:{index}" not in entries, "it is listed twice")
            old = cards[seat][index] if index < len(cards[seat]) else None
            card = _card(entry, old, gangs[seat].house, catalogue, spellings)
            check_gang(replace(gangs[seat], fighters=(card,), caches=0), catalogue)
            cards[seat][index : index + 1] = [card]
            entries[f"{seat}:{index}"] = entry
    for seat in SEATS:
        with blamed(path, f"side {seat + 1}"):
            gangs[seat] = replace(gangs[seat], fighters=tuple(cards[seat]))
            check_gang(gangs[seat], catalogue)
    return gangs, entries


def sides_of(sheet: Sheet, path: FilePath) -> tuple[SideEntry, ...]:
    with blamed(path, "sides"):
        require(len(sheet.sides) <= len(SEATS), "a battle has two sides")
    return (*sheet.sides, SideEntry(), SideEntry())[: len(SEATS)]


def _gang(side: SideEntry, seat: int, catalogue: Catalogue) -> Gang:
    require(not (side.gang and side.house), 'give "gang" or "house", but not both')
    if side.house:
        house = named(side.house, catalogue.houses, "House")
        name = side.name or house.name
        id_ = side.id or as_id(name)
        return Gang(id_, name, house.id, (), side.ammo_caches, side.blurb, side.whole_armoury)
    founding = side.id or side.blurb or side.ammo_caches or side.whole_armoury
    require(not founding, '"id", "blurb", "ammo_caches" and "whole_armoury" go with "house"')
    known = {each.name: each for each in catalogue.gangs.values()} | catalogue.gangs
    gang = named(side.gang or [*catalogue.gangs][seat], known, "gang")
    return replace(gang, name=side.name or gang.name)


def _whose(
    entry: FighterEntry, cards: list[list[FighterCard]], gangs: list[Gang]
) -> tuple[int, int]:
    """The seat, and the place in its gang: one past the end for a newcomer."""
    require(entry.name, "the name is empty")
    seats = (entry.side - 1,) if entry.side else SEATS
    known = {
        card.name: (seat, index)
        for seat in reversed(seats)
        for index, card in enumerate(cards[seat])
    }
    if entry.side:
        seat = entry.side - 1
        in_gang = spelling(entry.name) in {spelling(each.name) for each in gangs[seat].fighters}
        if (entry.rank or not gangs[seat].fighters) and not in_gang and entry.name not in known:
            return seat, len(cards[seat])
    try:
        return named(entry.name, known, "fighter")
    except ValueError as fault:
        advice = "" if str(fault).endswith("?") else '; a new one needs a "side" and a "rank"'
        raise ValueError(f"{fault}{advice}") from None


def _card(
    entry: FighterEntry,
    old: FighterCard | None,
    house: str,
    catalogue: Catalogue,
    spellings: Spellings,
) -> FighterCard:
    hire, skills = hire_of(old, house, catalogue) if old else (Hire(entry.name, Rank.GANGER), ())
    hire = replace(hire, rank=entry.rank or hire.rank)
    if entry.weapons is not None:
        hire = replace(hire, arms=tuple(map(spellings.arm, entry.weapons)))
    if entry.wargear is not None:
        hire = replace(hire, wargear=tuple(spellings.ware("wargear", w) for w in entry.wargear))
    if entry.skill or entry.skills is not None:
        words = filter(None, (entry.skill, *(entry.skills or ())))
        skills = tuple(spellings.ware("skill", word) for word in words)
    card = card_of(hire, skills, house, catalogue)
    keys = {key: key for key in Profile._fields}
    numbers = {named(key, keys, "characteristic"): each for key, each in entry.profile.items()}
    return replace(
        card,
        profile=card.profile._replace(**numbers),
        base=card.base if entry.base is None else entry.base,
        perks=tuple(p for p in card.perks if entry.armour or shelf_of(catalogue, p) != "armour"),
        cost=card.cost if entry.cost is None else entry.cost,
    )


def shipped_as(gang: Gang, seat: int, catalogue: Catalogue, other: Gang) -> Gang | None:
    """The gang of the catalogue that this one is, but for its kit, its name and any newcomers."""
    twin = seat == 1 and gang.id == f"{other.id}-2"
    found = catalogue.gangs.get(other.id if twin else gang.id)
    if not found or replace(gang, id=found.id, name=found.name, fighters=found.fighters) != found:
        return None
    names = [card.name for card in gang.fighters[: len(found.fighters)]]
    return found if names == [card.name for card in found.fighters] else None


def gang_keys(gang: Gang, found: Gang | None, seat: int, catalogue: Catalogue) -> dict[str, Any]:
    keys: dict[str, Any]
    if found:
        usual = found.id == [*catalogue.gangs][seat]
        keys = {"gang": "" if usual else found.id, "name": gang.name * (gang.name != found.name)}
    else:
        keys = {
            "house": gang.house,
            "name": gang.name,
            "id": gang.id * (gang.id != as_id(gang.name)),
            "blurb": gang.blurb,
            "whole_armoury": gang.house_rules,
            "ammo_caches": gang.caches,
        }
    return given(keys, SideEntry())


def card_keys(
    card: FighterCard, old: FighterCard | None, house: str, catalogue: Catalogue
) -> dict[str, Any]:
    """What makes this card of `old`, or of nothing."""
    if card == old:
        return {}
    spellings = Spellings(catalogue)
    hire, skills = hire_of(card, house, catalogue)
    was, knew = hire_of(old, house, catalogue) if old else (Hire("", Rank.GANGER), ())
    made = card_of(hire, skills, house, catalogue)
    weapons = [arm_value(arm, spellings) for arm in hire.arms]
    keys = {
        "rank": None if old and old.rank == card.rank else card.rank,
        "weapons": None if hire.arms == was.arms else [*map(_without_blanks, weapons)],
        "wargear": None
        if hire.wargear == was.wargear
        else [spellings.word("wargear", each) for each in hire.wargear],
        "skills": None if skills == knew else [spellings.word("skill", each) for each in skills],
        "armour": any(shelf_of(catalogue, each) == "armour" for each in card.perks),
        "profile": {
            k: n for k, n in card.profile._asdict().items() if n != getattr(made.profile, k)
        },
        "base": None if card.base == made.base else card.base,
        "cost": None if card.cost == made.cost else card.cost,
    }
    return given(keys, FighterEntry(""))


def _without_blanks(weapon: object) -> object:
    return {k: v for k, v in weapon.items() if v} if isinstance(weapon, dict) else weapon
