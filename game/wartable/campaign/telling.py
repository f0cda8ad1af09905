"""The campaign's dates, steps, fighters and changes in a few words."""

from wartable.campaign import changes, fighter_changes
from wartable.campaign.aftermath.territories import TERRITORIES
from wartable.campaign.books import Books, Fate, Member, Recovery, Season, Step, Task
from wartable.campaign.content import Lists
from wartable.campaign.ledger import Change
from wartable.campaign.outfitting.characteristics import TITLES
from wartable.campaign.outfitting.wording import fighter_title as role_name
from wartable.campaign.outfitting.wording import role_title, ware_name
from wartable.engine.words import capitalised, signed

__all__ = [
    "condition",
    "date",
    "role_name",
    "step_title",
    "task_title",
    "tell",
    "territory_name",
    "ware_name",
]

_TITLES = {
    Task.HUB: "The Arbitrator's desk",
    Task.FOUND: "Found a gang",
    Task.OPEN_WAR: "A Turf War begins",
    Task.OPEN_CYCLE: "A new Cycle",
    Task.ADVANCE: "Buy Advancements",
    Task.HIRED_GUNS: "Recruit Hired Guns",
    Task.SCENARIO: "Determine the scenario",
    Task.MUSTER: "Muster",
    Task.WRAP_UP: "Wrap up",
    Task.INCOME: "Collect income",
    Task.REWARDS: "Receive rewards",
    Task.ACTIONS: "Post-battle actions",
    Task.RECOVER: "Fighters recover",
    Task.RETIRE: "Delete and retire fighters",
    Task.TRADE: "Visit the Trading Post",
    Task.RATE: "Update the Gang Rating",
    Task.REPORT: "Report results",
    Task.ORDER: "Who buys first",
    Task.TOP_DOGS: "The Top Dogs",
    Task.DOWNTIME: "Downtime",
    Task.REGISTER: "Register for the next Turf War",
}
_FATES = {
    Fate.SERVING: "back on the roster",
    Fate.CRITICAL: "critically injured",
    Fate.KILLED: "killed",
    Fate.DEAD: "dead",
    Fate.RETIRED: "retired",
    Fate.SOLD: "sold to the Guilders",
    Fate.RELEASED: "released",
    Fate.LEFT: "left the gang",
}
_RECOVERIES = {
    Recovery.NONE: "recovered",
    Recovery.RESTING: "in recovery",
    Recovery.SPORES: "spore sickness",
}
_AMOUNTS = ("move", "strength", "toughness", "wounds", "attacks")


def date(books: Books) -> str:
    """Such as "Turf War 2, Cycle 3 of 4"."""
    war = f"Turf War {books.war}"
    match books.season:
        case Season.FOUNDING:
            return "Founding the gangs"
        case Season.SHOWDOWN:
            return f"{war}, the Showdown"
        case Season.DOWNTIME:
            return f"Downtime after {war}"
    return f"{war}, Cycle {books.cycle} of {books.cycles}{' (Apotheosis)' * books.apotheosis}"


def step_title(books: Books, step: Step) -> str:
    """With the name of its gang, if it has one."""
    title = task_title(step.task)
    return title if step.gang is None else f"{title}: {books.gangs[step.gang].name}"


def task_title(task: Task) -> str:
    return _TITLES[task]


def territory_name(kind: str) -> str:
    return TERRITORIES[kind].name


def condition(books: Books, fighter: Member) -> str:
    """Why it cannot fight, or "" if it can."""
    ills = [_FATES[fighter.fate]] * (fighter.fate is not Fate.SERVING)
    if fighter.fate is Fate.SERVING:
        if fighter.captor is not None:
            ills.append(f"held by {books.gangs[fighter.captor].name}")
        if fighter.recovery is not Recovery.NONE:
            ills.append(_RECOVERIES[fighter.recovery])
    return capitalised(", ".join(ills))


def tell(lists: Lists, books: Books, change: Change) -> str:
    """Such as "+30 credits", without the name of its gang or fighter. Empty for book-keeping.

    It is as true of an old change as of the latest.
    """
    return _of_a_gang(lists, books, change) or _of_a_fighter(lists, books, change)


def _of_a_gang(lists: Lists, books: Books, change: Change) -> str:
    match change:
        case changes.Credits(_, amount) if amount:
            return f"{signed(amount)} credit{'s' * (abs(amount) != 1)}"
        case changes.Reputation(_, amount) if amount:
            return f"{signed(amount)} Reputation"
        case changes.Turf(_, amount) if amount:
            return f"{signed(amount)} Turf"
        case changes.Rated(_, rating):
            return f"Rating {rating:,}"
        case changes.Claimed(_, kind):
            return f"+ {territory_name(kind)}"
        case changes.Ceded(territory, _, to):
            name = territory_name(books.territories[territory].kind)
            return f"− {name}" if to is None else f"{name} to {books.gangs[to].name}"
        case changes.Briefed(_, scenario):
            return lists.catalogue.scenarios[scenario].name
        case fighter_changes.Acquired(_, _, ware):
            return f"+ {ware_name(lists, ware)}"
        case fighter_changes.Lost(item):
            return f"− {ware_name(lists, books.items[item].ware)}"
        case fighter_changes.Moved(item, _, fighter):
            where = "the Stash" if fighter is None else books.fighters[fighter].name
            return f"{ware_name(lists, books.items[item].ware)} to {where}"
    return ""


def _of_a_fighter(lists: Lists, books: Books, change: Change) -> str:
    match change:
        case fighter_changes.Joined(_, _, name):
            return f"+ {name}"
        case fighter_changes.Promoted(_, role):
            return f"Now a {role_title(role)}"
        case fighter_changes.Transferred(_, gang):
            return f"Joins {books.gangs[gang].name}"
        case fighter_changes.Experience(_, amount) if amount:
            return f"{signed(amount)} XP"
        case fighter_changes.Advanced(_, worth) if worth:
            return f"Value {signed(worth)}"
        case fighter_changes.Altered(_, characteristic, amount) if amount:
            name = TITLES[characteristic]
            if characteristic in _AMOUNTS:
                return f"{signed(amount)} {name}"
            return f"{name} {abs(amount)} {'better' if amount < 0 else 'worse'}"
        case fighter_changes.Learned(_, skill, known):
            return f"{'+' if known else '−'} {ware_name(lists, skill)}"
        case fighter_changes.Scarred(_, injury, healed):
            return f"{injury} healed" if healed else injury
        case fighter_changes.Rested(_, recovery):
            return capitalised(_RECOVERIES[recovery])
        case fighter_changes.Held(_, captor, saleable):
            if captor is None:
                return "No longer a captive"
            return "May be sold" if saleable else f"Held by {books.gangs[captor].name}"
        case fighter_changes.Fated(_, fate):
            return capitalised(_FATES[fate])
    return ""
