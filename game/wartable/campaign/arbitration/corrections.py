"""What the Arbitrator can correct, as a table that a form can draw."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from wartable.campaign.aftermath.striking import replace_leader
from wartable.campaign.aftermath.territories import TERRITORIES
from wartable.campaign.arbitration import mending, mending_gear, names
from wartable.campaign.arbitration.entrants import gang_of
from wartable.campaign.arbitration.mending import RULE, Case, Mend
from wartable.campaign.arbitration.rating import rerate
from wartable.campaign.arbitration.standings import in_battle
from wartable.campaign.books import Books, Fate, Member, Role
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.options import Correct
from wartable.campaign.outfitting.characteristics import TITLES
from wartable.campaign.outfitting.wording import no, role_title, ware_label
from wartable.engine.requests import Flow
from wartable.engine.words import listed

LONGEST_REASON = 200

_LONGEST_THING = 200
_SWORN = (Role.LEADER, Role.CHAMPION, Role.SPECIALIST, Role.GANGER, Role.JUVE)
_Fighters: TypeAlias = Callable[[Books, int], list[Member]]
_Choices: TypeAlias = Callable[[Lists, Books, int, int | None], dict[str, str]]


class Amount(NamedTuple):
    """It is added to what is there, and is never 0."""

    label: str
    least: int
    most: int


@dataclass(frozen=True, slots=True)
class Correction:
    """One value of `Correct.what`. Each needs a gang and a reason, and says what else."""

    title: str
    help: str
    mend: Callable[[Case], Mend]
    fighters: _Fighters | None = None
    """Those of a gang that it can name, or None if it is about the gang itself."""
    amount: Amount | None = None
    thing: str = ""
    """The label of `Correct.thing`, or empty if it has none."""
    choices: _Choices | None = None
    """The things and their labels, by gang and fighter. None where the thing is typed."""
    stash: bool = False
    """Whether naming no fighter means the Stash."""
    harmless: bool = False
    """Whether it can be made while the gang is in a battle."""


def _sworn(books: Books, gang: int) -> list[Member]:
    return [each for each in books.roster(gang) if each.role in _SWORN]


def _struck_off(books: Books, gang: int) -> list[Member]:
    gone = (each for each in books.fighters if each.fate in (Fate.DEAD, Fate.SOLD, Fate.RETIRED))
    return [each for each in gone if each.gang == gang and each.role is not Role.HIRED_GUN]


def _mortal(books: Books, gang: int) -> list[Member]:
    return [each for each in books.roster(gang) if each.role is not Role.HIRED_GUN]


def _of_a_fighter(choices: Callable[[Lists, Books, Member], dict[str, str]]) -> _Choices:
    return lambda lists, books, _, fighter: (
        {} if fighter is None else choices(lists, books, books.fighters[fighter])
    )


def _new_skills(lists: Lists, _: Books, fighter: Member) -> dict[str, str]:
    return {
        skill: f"{ware_label(lists, skill)} ({name.capitalize()})"
        for name, skills in lists.skills.items()
        for skill in skills
        if skill not in fighter.skills
    }


def _skills(lists: Lists, _: Books, fighter: Member) -> dict[str, str]:
    return {each: ware_label(lists, each) for each in fighter.skills}


def _injuries(_: Lists, __: Books, fighter: Member) -> dict[str, str]:
    return {each: each for each in fighter.injuries}


def _recoveries(_: Lists, __: Books, fighter: Member) -> dict[str, str]:
    others = (each for each in mending.RECOVERIES if each is not fighter.recovery)
    return {each.value: mending.RECOVERIES[each].capitalize() for each in others}


def _captors(_: Lists, books: Books, fighter: Member) -> dict[str, str]:
    rivals = (each for each in books.gangs if each.id not in (fighter.gang, fighter.captor))
    free = {} if fighter.captor is None else {mending.FREE: "Nobody: set free"}
    return free | {str(each.id): each.name for each in rivals if each.active}


def _roles(_: Lists, __: Books, fighter: Member) -> dict[str, str]:
    return {each.value: role_title(each) for each in _SWORN if each is not fighter.role}


def _holdings(_: Lists, books: Books, gang: int, __: int | None) -> dict[str, str]:
    return {str(each.id): TERRITORIES[each.kind].name for each in books.holdings(gang)}


def _change(most: int) -> Amount:
    return Amount("Change", -most, most)


# fmt: off
CORRECTIONS = {
    "credits": Correction(
        "Credits", "Add credits to the Stash, or take them away.",
        mending.credits, amount=_change(10_000), harmless=True,
    ),
    "reputation": Correction(
        "Reputation", "It never goes below 1.",
        mending.reputation, amount=_change(99), harmless=True,
    ),
    "turf": Correction(
        "Turf Size", "It never goes below 1, and no territory is rolled for.",
        mending.turf, amount=_change(99), harmless=True,
    ),
    "add-territory": Correction(
        "Add a Special Territory", "The Turf Size stays as it is.",
        mending.add_territory, thing="Territory",
        choices=lambda *_: {kind: each.name for kind, each in TERRITORIES.items()},
    ),
    "remove-territory": Correction(
        "Remove a Special Territory", "The Turf Size stays as it is.",
        mending.remove_territory, thing="Territory", choices=_holdings,
    ),
    "xp": Correction(
        "Experience", "Add XP, or take it away.",
        mending.experience, _sworn, _change(99), harmless=True,
    ),
    "advancements": Correction(
        "Advancement count", "It sets the surcharge on the next one, and changes nothing else.",
        mending.advancements, _sworn, _change(20), harmless=True,
    ),
    "worth": Correction(
        "A fighter's value", "The credits that its price and Advancements add to the Rating.",
        mending.worth, Books.roster, _change(500),
    ),
    "characteristic": Correction(
        "A characteristic", "Within the usual limits. The fighter's value stays as it is.",
        mending.characteristic, Books.roster, Amount("Better (+) or worse (−)", -9, 9),
        "Characteristic", lambda *_: dict(TITLES),
    ),
    "add-skill": Correction(
        "Add a skill", "The fighter's value and Advancement count stay as they are.",
        mending.add_skill, Books.roster, thing="Skill", choices=_of_a_fighter(_new_skills),
    ),
    "remove-skill": Correction(
        "Remove a skill", "The fighter's value and Advancement count stay as they are.",
        mending.remove_skill, Books.roster, thing="Skill", choices=_of_a_fighter(_skills),
    ),
    "add-injury": Correction(
        "Add a Lasting Injury", "Its penalties apply. Recovery is corrected by itself.",
        mending.add_injury, _sworn, thing="Injury",
        choices=lambda *_: {each: each for each in mending.INJURIES},
    ),
    "remove-injury": Correction(
        "Remove a Lasting Injury", "Its penalties are lifted.",
        mending.remove_injury, _sworn, thing="Injury", choices=_of_a_fighter(_injuries),
    ),
    "recovery": Correction(
        "Recovery", "Put a fighter in recovery, or take it out.",
        mending.recovery, Books.roster, thing="Condition", choices=_of_a_fighter(_recoveries),
    ),
    "captivity": Correction(
        "Captivity", "A new captive cannot be sold until its gang has had a chance to rescue it.",
        mending.captivity, _sworn, thing="Held by", choices=_of_a_fighter(_captors),
    ),
    "add-item": Correction(
        "Add an item", "Free of charge, to the Stash or to a fighter who could carry it.",
        mending_gear.add_item, _sworn, thing="Item", choices=mending_gear.wares, stash=True,
    ),
    "remove-item": Correction(
        "Remove an item", "With no refund. Anything fitted to a weapon goes to the Stash.",
        mending_gear.remove_item, Books.roster, thing="Item", choices=mending_gear.owned,
        stash=True,
    ),
    "move-item": Correction(
        "Move an item", "Choose who gets it. Anything fitted to a weapon goes to the Stash.",
        mending_gear.move_item, _sworn, thing="Item", choices=mending_gear.movable, stash=True,
    ),
    "name": Correction(
        "A fighter's name", "No two on a roster share one.",
        mending.name, Books.roster, thing="New name", harmless=True,
    ),
    "role": Correction(
        "A fighter's type", "The profile stays. A new Leader makes a Champion of the old one.",
        mending.role, _sworn, thing="Type", choices=_of_a_fighter(_roles),
    ),
    "kill": Correction(
        "A death", "The fighter is struck off the roster, and a Leader is replaced as usual.",
        mending_gear.kill, _mortal, thing="Its gear",
        choices=lambda *_: dict(mending_gear.REMAINS),
    ),
    "revive": Correction(
        "Undo a death", "Or a sale or retirement. Its gear returns, unless sold or handed on.",
        mending_gear.revive, _struck_off,
    ),
    "note": Correction(
        "A note", "It goes in the ledger, and changes nothing.", mending.note, harmless=True
    ),
}
# fmt: on


def mend(desk: Desk, answer: Correct) -> Mend:
    """What a correction would do. Raises IllegalChoice."""
    lists, books = desk.lists, desk.books
    if (row := CORRECTIONS.get(answer.what)) is None:
        raise no(RULE, f"What can be corrected is {listed(CORRECTIONS, 'or')}.")
    gang = gang_of(books, answer.gang, RULE)
    if in_battle(books, gang.id) and not row.harmless:
        raise no(RULE, f"{gang.name} are in a battle that depends on this: wait for its result.")
    fighter = _fighter(books, row, answer)
    _check_amount(row.amount, answer.amount)
    thing = names.tidy(answer.thing, "The choice", RULE, _LONGEST_THING)
    if thing and not row.thing:
        raise no(RULE, "This correction takes no choice.")
    if row.choices and thing not in (choices := row.choices(lists, books, gang.id, answer.fighter)):
        problem = "choose one from the list" if choices else "there is none to choose"
        raise no(RULE, f"{row.thing}: {problem}.")
    mended = row.mend(Case(lists, books, desk.ledger, gang, fighter, answer.amount, thing))
    if not _reason(answer):
        raise no(RULE, "Give a reason. It goes in the ledger with the correction.")
    return mended


def correct(desk: Desk, answer: Correct) -> Flow[None]:
    words, changes = mend(desk, answer)
    cause = f"Correction: {words}" if changes else words[0].upper() + words[1:]
    about = () if answer.fighter is None else (answer.fighter,)
    desk.post(answer.gang, RULE, cause, *changes, note=_reason(answer), about=about)
    rerate(desk, answer.gang)
    yield from replace_leader(desk, answer.gang)


def _reason(answer: Correct) -> str:
    return names.tidy(answer.reason, "A reason", RULE, LONGEST_REASON)


def _fighter(books: Books, row: Correction, answer: Correct) -> Member | None:
    if answer.fighter is None and (row.fighters is None or row.stash):
        return None
    if row.fighters is None:
        raise no(RULE, "This correction is about the gang, and names no fighter.")
    for each in row.fighters(books, answer.gang):
        if each.id == answer.fighter:
            return each
    raise no(RULE, f"Choose a fighter of {books.gangs[answer.gang].name} that this can apply to.")


def _check_amount(bounds: Amount | None, amount: int) -> None:
    if bounds is None and amount:
        raise no(RULE, "This correction takes no amount.")
    if bounds and not (amount and bounds.least <= amount <= bounds.most):
        raise no(RULE, f"Give a change from {bounds.least:,} to +{bounds.most:,}, other than 0.")
