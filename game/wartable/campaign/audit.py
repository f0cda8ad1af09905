"""An independent recount. It reads the ledger's changes itself, and never applies one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wartable.campaign import changes as of_gangs
from wartable.campaign import fighter_changes as of_fighters
from wartable.campaign.books import ON_ROSTER, Books, Fate, Gang, Member, Role, Stage
from wartable.campaign.content import Lists
from wartable.campaign.ledger import Change, Entry

_LEAST = {"credits": 0, "reputation": 1, "turf": 1, "xp": 0, "worth": 0, "advancements": 0}
_OUTSIDERS = (Role.HANGER_ON, Role.HIRED_GUN)


class _Place(NamedTuple):
    gang: int
    holder: int | None = None
    on: int | None = None


@dataclass(slots=True)
class _Count:
    totals: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By the field's name, and the id of the gang or fighter."""
    places: dict[int, _Place] = field(default_factory=dict)
    """Of the items that still exist."""
    wares: dict[int, of_fighters.Acquired] = field(default_factory=dict)
    gangs: dict[int, int] = field(default_factory=dict)
    fates: dict[int, Fate] = field(default_factory=dict)
    owners: list[int | None] = field(default_factory=list)
    """Of the territories."""
    reports: Counter[int] = field(default_factory=Counter)


def faults(lists: Lists, books: Books, ledger: Sequence[Entry]) -> list[str]:
    """All that is wrong with the books, in words. Empty if they are sound.

    Ratings and Leaders lag during a sequence, so they are checked only between sequences.
    """
    count = _Count()
    found: list[str] = []
    for number, entry in enumerate(ledger, start=1):
        slips = [slip for change in entry.changes for slip in _read(count, change)]
        slips += _overdrawn(count, entry)
        found += (f"Entry {number} ({entry.cause or 'book-keeping'}) {each}." for each in slips)
    found += _item_faults(books, count)
    found += _meeting_faults(books, count)
    if count.owners != [each.gang for each in books.territories]:
        found.append("The territories are not with the gangs that the ledger gives them to.")
    for fighter in books.fighters:
        found += (f"{fighter.name} {each}." for each in _fighter_faults(count, fighter))
    for gang in books.gangs:
        found += (f"{gang.name} {each}." for each in _gang_faults(lists, books, count, gang))
    return found


def _amounts(change: Change) -> list[tuple[tuple[str, int], int]]:
    match change:
        case of_gangs.Credits() | of_gangs.Reputation() | of_gangs.Turf():
            return [((change.type, change.gang), change.amount)]
        case of_fighters.Experience():
            return [(("xp", change.fighter), change.amount)]
        case of_fighters.Joined():
            return [(("worth", change.fighter), change.worth)]
        case of_fighters.Advanced():
            fighter = change.fighter
            return [
                (("worth", fighter), change.worth),
                (("advancements", fighter), change.advancements),
            ]
    return []


def _overdrawn(count: _Count, entry: Entry) -> Iterator[str]:
    for key in dict.fromkeys(key for change in entry.changes for key, _ in _amounts(change)):
        if count.totals[key] < _LEAST[key[0]]:
            yield f"leaves {key[0]} at {count.totals[key]}"


def _read(count: _Count, change: Change) -> Iterator[str]:
    for key, amount in _amounts(change):
        count.totals[key] += amount
    match change:
        case of_fighters.Joined():
            count.gangs[change.fighter], count.fates[change.fighter] = change.gang, Fate.SERVING
        case of_fighters.Fated():
            count.fates[change.fighter] = change.fate
        case of_fighters.Transferred():
            count.gangs[change.fighter] = change.gang
            for item, place in count.places.items():
                if place.holder == change.fighter:
                    count.places[item] = place._replace(gang=change.gang)
        case of_fighters.Acquired():
            if change.item in count.wares:
                yield f"acquires item {change.item} again"
            count.wares[change.item], count.places[change.item] = change, _Place(change.gang)
        case of_fighters.Moved():
            if change.item not in count.places:
                yield f"moves item {change.item}, which does not exist"
            else:
                count.places[change.item] = _Place(change.gang, change.fighter, change.on)
        case of_fighters.Lost():
            if count.places.pop(change.item, ())[:2] != (change.gang, change.fighter):
                yield f"loses item {change.item} from where it was not"
        case of_gangs.Claimed():
            count.owners.append(change.gang)
        case of_gangs.Ceded():
            if count.owners[change.territory] != change.gang:
                yield f"takes territory {change.territory} from a gang that did not hold it"
            count.owners[change.territory] = change.to
        case of_gangs.Reported():
            count.reports[change.report.meeting] += 1


def _item_faults(books: Books, count: _Count) -> Iterator[str]:
    listed = [each for gang in books.gangs for each in books.stash(gang.id)]
    listed += (each for each in books.items if each.holder is not None and not each.gone)
    shown = {each.id: _Place(each.gang, each.holder, each.on) for each in listed}
    for item in sorted({*shown, *count.places}):
        name, place = f"Item {item}", count.places.get(item)
        if place is None or place != shown.get(item):
            yield f"{name} is not where the ledger leaves it."
            continue
        name += f" ({count.wares[item].ware})"
        if place.holder is not None and count.gangs[place.holder] != place.gang:
            yield f"{name} belongs to one gang, and is held by a fighter of another."
        if place.holder is not None and count.fates[place.holder] not in {
            *ON_ROSTER,
            Fate.RELEASED,
        }:
            yield f"{name} is held by a fighter who is on no roster."
        if place.holder is None and (place.on is not None or count.wares[item].included):
            yield f"{name} is in the Stash, though it is fitted or came with a fighter."
        elif place.on is not None and count.places.get(place.on) != place._replace(on=None):
            yield f"{name} is fitted to a weapon that its holder does not have."


def _meeting_faults(books: Books, count: _Count) -> Iterator[str]:
    busy: Counter[int] = Counter()
    for meeting in books.meetings:
        due = int(meeting.stage in (Stage.SETTLING, Stage.DONE))
        if count.reports[meeting.id] != due:
            yield f"Battle {meeting.id} has {count.reports[meeting.id]} reports, and not {due}."
        if meeting.stage in (Stage.PREPARING, Stage.FIGHTING, Stage.SETTLING):
            busy.update(meeting.gangs)
    for gang, battles in busy.items():
        if battles > 1:
            yield f"{books.gangs[gang].name} are in {battles} battles at once."


def _differences(count: _Count, of: Gang | Member, *names: str) -> Iterator[str]:
    for name in names:
        if getattr(of, name) != count.totals[name, of.id]:
            yield f"should have {name} {count.totals[name, of.id]}, not {getattr(of, name)}"


def _fighter_faults(count: _Count, fighter: Member) -> Iterator[str]:
    yield from _differences(count, fighter, "xp", "worth", "advancements")
    if (fighter.gang, fighter.fate) != (count.gangs.get(fighter.id), count.fates.get(fighter.id)):
        yield "is not where the ledger leaves it"
    if min(fighter.profile) < 1:
        yield "has a characteristic below 1"
    if fighter.captor == fighter.gang:
        yield "is a captive of its own gang"
    if not fighter.sets:
        return
    held = _held(count, fighter.id)
    if fighter.fate in ON_ROSTER and fighter.role not in (Role.LEADER, Role.CHAMPION):
        yield "has equipment sets, and is no Leader or Champion"
    if {item for card in fighter.sets for item in card} != {*held}:
        yield "has cards that differ from the gear that it holds"
    for card in fighter.sets:
        if len({*card}) < len(card):
            yield "has an item twice on one card"
        if any((item in card) != (on in card) for item, on in held.items() if on is not None):
            yield "has a weapon and its fitting on different cards"


def _held(count: _Count, fighter: int) -> dict[int, int | None]:
    """Each item, and the weapon that it is on."""
    return {item: place.on for item, place in count.places.items() if place.holder == fighter}


def _gang_faults(lists: Lists, books: Books, count: _Count, gang: Gang) -> Iterator[str]:
    yield from _differences(count, gang, "credits", "reputation", "turf")
    if books.agenda:
        return
    ours = (id_ for id_, each in count.gangs.items() if each == gang.id)
    roster = [books.fighters[id_] for id_ in ours if count.fates[id_] in ON_ROSTER]
    counted = (each for each in roster if each.role is not Role.HIRED_GUN)
    if (rating := sum(_value(lists, count, gang, each) for each in counted)) != gang.rating:
        yield f"should have a Rating of {rating}, not {gang.rating}"
    leaders = sum(each.role is Role.LEADER for each in roster)
    if leaders != 1 and any(each.role not in _OUTSIDERS for each in roster):
        yield f"have {leaders} Leaders"
    if any(each.fate is not Fate.SERVING for each in roster):
        yield "still have a fighter who is dead or waiting for the Doc"


def _value(lists: Lists, count: _Count, gang: Gang, fighter: Member) -> int:
    market = {ware: offer.price for ware, offer in lists.market.items()}
    prices = lists.catalogue.prices | market | lists.houses[gang.house].prices
    cards = fighter.sets or (tuple(_held(count, fighter.id)),)
    kits = ((count.wares[item] for item in card if item in count.wares) for card in cards)
    dearest = max(
        sum(prices.get(each.ware, 0) for each in kit if not each.included) for kit in kits
    )
    return count.totals["worth", fighter.id] + dearest
