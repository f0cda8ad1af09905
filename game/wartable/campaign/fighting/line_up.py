"""Turns a meeting's two rosters into a battle."""

from collections.abc import Iterator, Sequence
from typing import Any

from wartable.campaign import jottings
from wartable.campaign.books import Books, Item, Meeting, Member, Role
from wartable.campaign.content import Lists
from wartable.campaign.values import item_value
from wartable.engine.chance import Stream
from wartable.engine.game import Game
from wartable.underhive import RULESET
from wartable.underhive.ammunition import rounds_of
from wartable.underhive.content import (
    Arm,
    Backing,
    Catalogue,
    EquipmentSet,
    FighterCard,
    Gang,
    Rank,
    Service,
    Supply,
)
from wartable.underhive.effects.traits import PLUGS
from wartable.underhive.soundness import MOST_CACHES
from wartable.underhive.state import SEATS, Gun

AMMO_CACHE = "ammo-cache"
_RANKS = {Role.LEADER: Rank.LEADER, Role.CHAMPION: Rank.CHAMPION}
_SERVICES = {Role.HANGER_ON: Service.HANGER_ON, Role.HIRED_GUN: Service.HIRED_GUN}
_OUTSIDERS_BASE = 0.98


def begin_battle(
    lists: Lists,
    books: Books,
    meeting: Meeting,
    seed: int,
    *,
    bluff_safe: bool = False,
    pick_dice: bool = False,
    **set_up: Any,
) -> Game:
    """Seat n is `meeting.gangs[n]`. `set_up` is as for a skirmish, less what the meeting settles.

    Raises ValueError if a gang has nobody to field.
    """
    for gang in meeting.gangs:
        if not can_fight(books, gang):
            raise ValueError(f"{books.gangs[gang].name} have nobody fit to fight")
    state, content = RULESET.start(
        lists.catalogue,
        gangs=[gang_for(lists, books, meeting, gang) for gang in meeting.gangs],
        scenario=meeting.scenario,
        attacker=None if meeting.attacker is None else meeting.gangs.index(meeting.attacker),
        **set_up,
    )
    # The campaign's own rolls count up from 0, so each battle takes a place below them.
    own_seed = Stream(seed, -1 - meeting.id).below(2**48)
    return Game.begin(RULESET, content, state, own_seed, SEATS * bluff_safe, picks_dice=pick_dice)


def can_fight(books: Books, gang: int) -> bool:
    """Hangers-on alone are no crew."""
    return any(each.available and each.role is not Role.HANGER_ON for each in books.roster(gang))


def at_home(lists: Lists, meeting: Meeting, gang: int) -> bool:
    return lists.catalogue.scenarios[meeting.scenario].home_turf and gang != meeting.attacker


def gang_for(lists: Lists, books: Books, meeting: Meeting, gang: int) -> Gang:
    roster, record = books.roster(gang), books.gangs[gang]
    captives = meeting.jottings.get(jottings.CAPTIVES, ())
    available = [each for each in roster if each.available]
    home = at_home(lists, meeting, gang)
    cards = [
        card_for(lists, books, each)
        for each in roster
        if (each.available and (home or each.role is not Role.HANGER_ON))
        or (each.id in captives and each.captor is not None)
    ]
    hired = [each.hired_as for each in available]
    backing = Backing(
        meeting.id,
        gang,
        record.rating,
        desperate=_is_desperate(books, meeting, gang),
        showdown=meeting.showdown,
        tunnels=len(books.holdings(gang, "tunnel-network")),
        ammo_jacks=hired.count("ammo-jack"),
        dome_runner="dome-runner" in hired,
    )
    caches = min(MOST_CACHES, len(caches_of(books, gang)))
    return Gang(f"gang-{gang}", record.name, record.house, tuple(cards), caches, backing=backing)


def caches_of(books: Books, gang: int) -> list[Item]:
    return [each for each in books.stash(gang) if each.ware == AMMO_CACHE]


def _is_desperate(books: Books, meeting: Meeting, gang: int) -> bool:
    now = tuple([books.gangs[each].reputation for each in meeting.gangs])
    reputations = meeting.jottings.get(jottings.REPUTATIONS, now)
    behind = reputations[meeting.gangs.index(gang)] < max(reputations)
    return behind and books.apotheosis and not meeting.showdown


def card_for(lists: Lists, books: Books, member: Member) -> FighterCard:
    first, *others = [_set_of(lists, books, member, each) for each in books.cards(member.id)]
    outsider = member.role in _SERVICES
    house = lists.catalogue.houses[books.gangs[member.gang].house]
    return FighterCard(
        member.name,
        rank_of(member),
        member.profile,
        _OUTSIDERS_BASE if outsider else house.base,
        first.arms,
        first.perks,
        first.cost,
        member=member.id,
        title=lists.hirelings[member.hired_as].name if outsider else member.role.title(),
        service=_SERVICES.get(member.role, Service.SWORN),
        captive=member.captor is not None,
        xp=member.xp,
        supplies=first.supplies,
        other_sets=tuple(others),
    )


def _set_of(lists: Lists, books: Books, member: Member, items: Sequence[Item]) -> EquipmentSet:
    catalogue = lists.catalogue
    weapons = [each for each in items if each.ware in catalogue.weapons]
    arms = []
    for weapon in weapons:
        fitted = [each.ware for each in items if each.on == weapon.id]
        attachments = [each for each in fitted if each in catalogue.perks]
        ammunition = [each.partition("/")[2] for each in fitted if each not in catalogue.perks]
        arms.append(Arm(weapon.ware, tuple(attachments), tuple(dict.fromkeys(ammunition))))
    loose = [each.ware for each in items if each.on is None and each.ware in catalogue.perks]
    wargear = [each for each in loose if not catalogue.perks[each].fits]
    bought_armour = any(each.startswith("armour.") for each in wargear)
    armour = [member.armour] if member.armour and not bought_armour else []
    return EquipmentSet(
        tuple(arms),
        tuple(dict.fromkeys([*armour, *wargear, *member.skills])),
        member.worth + sum([item_value(lists, books, each) for each in items]),
        tuple(_supplies(catalogue, items, weapons)),
    )


def _supplies(catalogue: Catalogue, items: Sequence[Item], weapons: list[Item]) -> Iterator[Supply]:
    places = {each.id: index for index, each in enumerate(weapons)}
    for item in items:
        if item.ware == PLUGS:
            yield Supply(item.id, PLUGS)
        elif is_limited(catalogue, item.ware) and item.on in places:
            yield Supply(item.id, rounds_of(Gun(places[item.on], item.ware.partition("/")[2])))


def is_limited(catalogue: Catalogue, ware: str) -> bool:
    weapon, _, mode = ware.partition("/")
    modes = catalogue.weapons[weapon].modes if weapon in catalogue.weapons else ()
    return any(each.id == mode and "limited" in each.traits for each in modes)


def rank_of(member: Member) -> Rank:
    return _RANKS.get(member.role, Rank.GANGER)
