"""What each of the Arbitrator's corrections changes. `corrections.py` lists them.

Each function refuses a case with IllegalChoice, or says what to post. None alters the books.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from wartable.campaign.aftermath.territories import TERRITORIES
from wartable.campaign.books import Books, Gang, Member, Recovery, Role, Season
from wartable.campaign.changes import Ceded, Claimed, Credits, Reputation, Turf
from wartable.campaign.content import Lists
from wartable.campaign.fighter_changes import (
    Advanced,
    Altered,
    Experience,
    Held,
    Learned,
    Named,
    Promoted,
    Rested,
    Scarred,
)
from wartable.campaign.ledger import Change, Entry
from wartable.campaign.outfitting import characteristics, recruiting
from wartable.campaign.outfitting.wording import a, no, role_title, ware_name
from wartable.underhive import lasting

RULE = "structure.corrections"
FREE = "free"
INJURIES = {each.name: each for each in lasting.TABLE.values() if each.penalties}
"""Those that leave a mark."""
RECOVERIES = {
    Recovery.NONE: "fit",
    Recovery.RESTING: "in recovery",
    Recovery.SPORES: "sick with spores",
}

Mend: TypeAlias = tuple[str, Sequence[Change]]
"""What is put right, in words, and the changes."""


class Case(NamedTuple):
    """A `Correct` whose gang, fighter, amount and choice are known to be possible."""

    lists: Lists
    books: Books
    ledger: Sequence[Entry]
    gang: Gang
    member: Member | None
    amount: int
    thing: str

    @property
    def fighter(self) -> Member:
        assert self.member is not None
        return self.member


def note(case: Case) -> Mend:
    return f"a note on {case.gang.name}", ()


def credits(case: Case) -> Mend:
    words = _adjusted(f"the Stash of {case.gang.name}", case.gang.credits, case.amount, 0)
    return words, [Credits(case.gang.id, case.amount)]


def reputation(case: Case) -> Mend:
    words = _adjusted(f"the Reputation of {case.gang.name}", case.gang.reputation, case.amount, 1)
    return words, [Reputation(case.gang.id, case.amount)]


def turf(case: Case) -> Mend:
    words = _adjusted(f"the Turf Size of {case.gang.name}", case.gang.turf, case.amount, 1)
    return words, [Turf(case.gang.id, case.amount)]


def add_territory(case: Case) -> Mend:
    words = f"{case.gang.name} gain {a(TERRITORIES[case.thing].name)}"
    return words, [Claimed(case.gang.id, case.thing)]


def remove_territory(case: Case) -> Mend:
    held = case.books.territories[int(case.thing)]
    words = f"{case.gang.name} lose their {TERRITORIES[held.kind].name}"
    return words, [Ceded(held.id, case.gang.id, None)]


def experience(case: Case) -> Mend:
    fighter = case.fighter
    words = _adjusted(f"{fighter.name}'s XP", fighter.xp, case.amount, 0)
    return words, [Experience(fighter.id, case.amount)]


def advancements(case: Case) -> Mend:
    fighter = case.fighter
    words = _adjusted(f"{fighter.name}'s Advancement count", fighter.advancements, case.amount, 0)
    return words, [Advanced(fighter.id, 0, case.amount)]


def worth(case: Case) -> Mend:
    fighter = case.fighter
    words = _adjusted(f"{fighter.name}'s value without gear", fighter.worth, case.amount, 0)
    return words, [Advanced(fighter.id, case.amount, 0)]


def characteristic(case: Case) -> Mend:
    fighter, name, better = case.fighter, case.thing, case.amount > 0
    trial = replace(fighter)
    for _ in range(abs(case.amount)):
        step = (characteristics.improved if better else characteristics.worsened)(trial, name)
        now = getattr(trial.profile, name)
        if step is None:
            limit = f"{'better' if better else 'worse'} than {characteristics.shown(name, now)}"
            rule = characteristics.cap_rule(name) if better else "injury.minimums"
            raise no(rule, f"{fighter.name}'s {characteristics.TITLES[name]} cannot be {limit}.")
        trial.profile = trial.profile._replace(**{name: now + step.amount})
    change = Altered(
        fighter.id, name, getattr(trial.profile, name) - getattr(fighter.profile, name)
    )
    return f"{fighter.name}, {characteristics.described(fighter, change)}", [change]


def add_skill(case: Case) -> Mend:
    words = f"{case.fighter.name} gains {ware_name(case.lists, case.thing)}"
    return words, [Learned(case.fighter.id, case.thing)]


def remove_skill(case: Case) -> Mend:
    words = f"{case.fighter.name} loses {ware_name(case.lists, case.thing)}"
    return words, [Learned(case.fighter.id, case.thing, known=False)]


def add_injury(case: Case) -> Mend:
    fighter = case.fighter
    penalties = (characteristics.worsened(fighter, each) for each in INJURIES[case.thing].penalties)
    changes = [*filter(None, penalties), Scarred(fighter.id, case.thing)]
    return f"{fighter.name} suffers the injury {case.thing}", changes


def remove_injury(case: Case) -> Mend:
    """It gives back what that injury took, as far as the caps allow."""
    fighter, scar = case.fighter, Scarred(case.fighter.id, case.thing)
    suffered = next(each.changes for each in reversed(case.ledger) if scar in each.changes)
    taken = (each.characteristic for each in suffered if isinstance(each, Altered))
    restored = filter(None, (characteristics.improved(fighter, each) for each in taken))
    changes = [*restored, replace(scar, healed=True)]
    return f"{fighter.name} is rid of the injury {case.thing}", changes


def recovery(case: Case) -> Mend:
    state = Recovery(case.thing)
    return f"{case.fighter.name} is {RECOVERIES[state]}", [Rested(case.fighter.id, state)]


def captivity(case: Case) -> Mend:
    fighter = case.fighter
    if case.thing == FREE:
        return f"{fighter.name} is free", [Held(fighter.id, None)]
    if case.books.season is Season.DOWNTIME or not case.gang.active:
        raise no("downtime.captives", "Captives are held only within a Turf War.")
    captor = case.books.gangs[int(case.thing)]
    return f"{fighter.name} is held by {captor.name}", [Held(fighter.id, captor.id)]


def name(case: Case) -> Mend:
    fighter = case.fighter
    if recruiting.checked_name(case.books, fighter, case.thing) == fighter.name:
        raise no(RULE, f"{fighter.name} already has that name.")
    return f"{fighter.name} is now called {case.thing}", [Named(fighter.id, case.thing)]


def role(case: Case) -> Mend:
    """A new Leader makes a Champion of the old one."""
    fighter, new = case.fighter, Role(case.thing)
    if fighter.role is Role.LEADER:
        raise no("composition.leader", "A gang needs its Leader: give another fighter that type.")
    if fighter.sets and new not in (Role.LEADER, Role.CHAMPION):
        raise no("equipment.sets", f"{fighter.name} has equipment sets, which {a(new)} cannot.")
    words, changes = f"{fighter.name} is now {a(role_title(new))}", [Promoted(fighter.id, new)]
    for each in case.books.roster(fighter.gang):
        if new is Role.LEADER and each.role is Role.LEADER:
            words = f"{fighter.name} is now the Leader, and {each.name} a Champion"
            changes.append(Promoted(each.id, Role.CHAMPION))
    return words, changes


def _adjusted(what: str, now: int, amount: int, least: int) -> str:
    if now + amount < least:
        raise no(RULE, f"{what[0].upper()}{what[1:]} is {now:,}, and cannot go below {least}.")
    return f"{what} goes from {now:,} to {now + amount:,}"
