"""Names and whole gangs, by chance."""

from contextlib import suppress

from wartable.engine.chance import Stream
from wartable.errors import IllegalChoice
from wartable.underhive.content import Catalogue, Gang, Rank
from wartable.underhive.lists import shopping
from wartable.underhive.lists.roster import (
    AMMO_CACHE,
    Hire,
    Roster,
    gang_of,
    price_list,
    shelf_of,
)

_MOST_CHAMPIONS = 2
_MOST_SPARE_GANGERS = 5
_SHOPPING_TRIP = ("weapon", "ammunition", "wargear", "attachment", "grenade", "armour", "wargear")


def fresh_name(catalogue: Catalogue, roster: Roster, stream: Stream) -> str:
    """One of the House's names that nobody in the gang has, or "" if there is none left."""
    taken = {each.name for each in roster.fighters}
    free = [each for each in catalogue.houses[roster.house].names if each not in taken]
    return free[stream.below(len(free))] if free else ""


def gang_name(catalogue: Catalogue, house: str, stream: Stream, taken: tuple[str, ...] = ()) -> str:
    free = [each for each in catalogue.houses[house].gang_names if each not in taken]
    return free[stream.below(len(free))] if free else f"{catalogue.houses[house].name} gang"


def random_gang(
    catalogue: Catalogue, house: str, stream: Stream, house_rules: bool = False
) -> Gang:
    """A legal gang. With `house_rules`, it is bought from the whole armoury."""
    return gang_of(
        catalogue, random_roster(catalogue, house, stream, house_rules), f"random-{house}"
    )


def random_roster(catalogue: Catalogue, house: str, stream: Stream, whole_armoury: bool) -> Roster:
    roster = Roster(gang_name(catalogue, house, stream), house, whole_armoury=whole_armoury)
    ranks = [line.rank for line in catalogue.houses[house].recruits for _ in range(line.least)]
    ranks += [Rank.CHAMPION] * stream.below(_MOST_CHAMPIONS + 1)
    ranks += [Rank.GANGER] * stream.below(_MOST_SPARE_GANGERS + 1)
    for rank in ranks:
        with suppress(IllegalChoice):
            name = fresh_name(catalogue, roster, stream)
            roster, _ = shopping.hire(catalogue, roster, Hire(name, rank))
    shelves: dict[str, list[str]] = {}
    for ware in price_list(catalogue, roster):
        shelves.setdefault(shelf_of(catalogue, ware), []).append(ware)
    everyone = range(len(roster.fighters))
    for index in everyone:
        if roster.fighters[index].rank != Rank.GANGER:
            roster = _any_of(catalogue, roster, index, shelves.get("skill", []), stream)
        roster = _any_of(catalogue, roster, index, shelves.get("weapon", []), stream)
    if AMMO_CACHE in shelves and not stream.below(3):
        with suppress(IllegalChoice):
            roster = shopping.buy_cache(catalogue, roster)
    for shelf in stream.sample(_SHOPPING_TRIP, len(_SHOPPING_TRIP)):
        for index in everyone:
            if stream.below(2):
                roster = _any_of(catalogue, roster, index, shelves.get(shelf, []), stream)
    return roster


def _any_of(
    catalogue: Catalogue, roster: Roster, index: int, wares: list[str], stream: Stream
) -> Roster:
    """Buy one of these, if any can be bought."""
    arms = len(roster.fighters[index].arms)
    arm = stream.below(arms) if arms else None
    for ware in stream.sample(wares, len(wares)):
        with suppress(IllegalChoice):
            return shopping.buy(catalogue, roster, index, ware, arm)
    return roster
