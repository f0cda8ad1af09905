"""A gang's roster and fighter cards as one web page, laid out for A4 or Letter paper."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from wartable.campaign import telling, values
from wartable.campaign.aftermath.territories import TERRITORIES
from wartable.campaign.books import Books, Gang, Item, Member, Role
from wartable.campaign.content import Lists
from wartable.campaign.outfitting.wording import ware_label
from wartable.storage import folders
from wartable.storage.files import write_atomically
from wartable.storage.pages import table, tag
from wartable.storage.save_names import safe_stem
from wartable.storage.underhive.printing import APPROXIMATE, card, weapons, with_cards
from wartable.underhive.content import Arm

_STYLE = """
.totals { margin-top: 3mm; table-layout: fixed }
.totals td { font-size: 14pt; font-weight: bold }
.roster :is(th, td):is(:nth-child(-n+2), :nth-child(n+6)),
.lands :is(th, td) { text-align: left; white-space: normal }
.roster :is(th, td), .lands :is(th, td):first-child { overflow-wrap: break-word }
@media screen { .cards { margin-top: 10mm } }
.cards { break-before: page }
"""


def export(lists: Lists, books: Books, gang: int) -> Path:
    """Write the page, over any earlier one of this gang. Raises OSError."""
    name = f"{books.gangs[gang].name} - {books.name}"
    path = folders.printouts() / f"{safe_stem(name)}.html"
    write_atomically(path, page(lists, books, gang))
    return path


def page(lists: Lists, books: Books, gang: int) -> str:
    """It needs no other file, and has no script."""
    owner = books.gangs[gang]
    fighters = sorted(books.roster(gang), key=lambda each: [*Role].index(each.role))
    cards = [
        _card(lists, books, fighter, number)
        for fighter in fighters
        for number in range(len(books.cards(fighter.id)))
    ]
    return with_cards(owner.name, _roster(lists, books, owner, fighters), cards, _STYLE)


def _roster(lists: Lists, books: Books, gang: Gang, fighters: Sequence[Member]) -> Iterator[str]:
    house = f"House {lists.catalogue.houses[gang.house].name}"
    facts = house, gang.player, books.name, telling.date(books), gang.zone
    yield tag("h1", gang.name)
    yield tag("p", " · ".join(filter(None, (*facts, "Overlord" * gang.overlord))))
    totals = f"{gang.rating:,}", gang.reputation, gang.turf, f"{gang.credits:,}"
    yield table("totals", ("Gang Rating", "Reputation", "Turf Size", "Credits"), [totals])
    yield tag("h2", "Fighters")
    yield table(
        "roster",
        ("Name", "Type", "Value", "XP", "Adv.", "Lasting Injuries", "Condition"),
        [
            (
                each.name,
                _role(lists, each),
                values.fighter_value(lists, books, each.id),
                each.xp,
                each.advancements,
                _counted(each.injuries),
                telling.condition(books, each),
            )
            for each in fighters
        ],
    )
    yield tag("h2", "Stash")
    stash = _counted(_ware(lists, each.ware) for each in books.stash(gang.id))
    yield tag("p", stash or "No equipment.")
    yield tag("h2", "Special Territories")
    lands = [TERRITORIES[each.kind] for each in books.holdings(gang.id)]
    rows = [(each.name, each.text) for each in lands]
    yield table("lands", ("Territory", "What it does"), rows) if rows else tag("p", "None.")
    yield tag("h2", "Captives")
    for each in books.captives(gang.id):
        value = values.fighter_value(lists, books, each.id)
        who = f"{each.name}, {_role(lists, each)} of {books.gangs[each.gang].name}"
        yield tag("p", f"{who}, worth {value}. {'May be sold.' * each.saleable}".strip())
    if not books.captives(gang.id):
        yield tag("p", "None.")


def _card(lists: Lists, books: Books, fighter: Member, number: int) -> str:
    cards = books.cards(fighter.id)
    items = cards[number]
    value = fighter.worth + sum(values.item_value(lists, books, each) for each in items)
    facts = [_role(lists, fighter), f"XP {fighter.xp}", f"Advancements {fighter.advancements}"]
    if len(cards) > 1:
        facts.append(f"Set {number + 1} of {len(cards)}")
    arms = [each for each in items if each.ware in lists.catalogue.weapons]
    loose = [each.ware for each in items if each not in arms and each.on is None]
    if fighter.armour and not any(each.startswith("armour.") for each in loose):
        loose.insert(0, fighter.armour)
    hireling = lists.hirelings.get(fighter.hired_as)
    notes = {
        **dict(_perk(lists, each) for each in (*fighter.skills, *loose)),
        "Trade": hireling.text if hireling else "",
        "Lasting Injuries": _counted(fighter.injuries),
        "Condition": telling.condition(books, fighter),
    }
    armed = weapons(lists.catalogue, (_arm(each, items) for each in arms), partial(_perk, lists))
    return card(fighter.name, value, facts, fighter.profile, armed, notes)


def _arm(weapon: Item, items: Sequence[Item]) -> Arm:
    fitted = [each.ware for each in items if each.on == weapon.id]
    return Arm(
        weapon.ware,
        attachments=tuple(each for each in fitted if "/" not in each),
        ammunition=tuple(each.partition("/")[2] for each in fitted if "/" in each),
    )


def _role(lists: Lists, fighter: Member) -> str:
    return telling.role_name(lists, fighter) + APPROXIMATE * (fighter.hired_as in lists.hirelings)


def _ware(lists: Lists, ware: str) -> str:
    weapon = lists.catalogue.weapons.get(ware)
    return telling.ware_name(lists, ware) + APPROXIMATE * bool(weapon and weapon.approximate)


def _perk(lists: Lists, id_: str) -> tuple[str, str]:
    """Its name, and what it does."""
    perk = lists.catalogue.perks.get(id_)
    return ware_label(lists, id_), perk.text if perk else "Not fitted to a weapon."


def _counted(names: Iterable[str]) -> str:
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in Counter(names).items())
