"""Taking a fighter off the roster, and filling a Leader's place."""

from wartable.campaign.books import Books, Fate, Member, Recovery, Role
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Carded, Fated, Held, Lost, Moved, Promoted, Rested
from wartable.campaign.ledger import Change
from wartable.engine.requests import Flow
from wartable.engine.words import counted

_HEIRS = ((Role.CHAMPION,), (Role.SPECIALIST, Role.JUVE), (Role.GANGER,))


def strike_off(
    desk: Desk, fighter: int, fate: Fate, rule: str, cause: str, *, salvage: bool, note: str = ""
) -> None:
    """Call `replace_leader` after."""
    changes = departure(desk.books, fighter, fate, salvage=salvage)
    desk.post(desk.books.fighters[fighter].gang, rule, cause, *changes, note=note)


def departure(books: Books, fighter: int, fate: Fate, *, salvage: bool) -> list[Change]:
    """Its gear goes to the Stash, or without `salvage` is lost.

    Kit that came in its price is never stashed, nor is the armour of the dead.
    """
    member, gear = books.fighters[fighter], books.gear(fighter)
    changes: list[Change] = [Fated(fighter, fate)]
    for item in gear:
        ruined = fate is Fate.DEAD and item.ware.startswith("armour.")
        kept = salvage and not item.included and not ruined
        changes.append(Moved(item.id, item.gang) if kept else Lost(item.id, item.gang, fighter))
    if member.sets:
        changes.append(Carded(fighter, ()))
    if member.captor is not None:
        changes.append(Held(fighter, None))
    if member.recovery is not Recovery.NONE:
        changes.append(Rested(fighter, Recovery.NONE))
    return changes


def replace_leader(desk: Desk, gang: int) -> Flow[None]:
    """Does nothing if the gang has a Leader, or nobody who could lead."""
    roster = desk.books.roster(gang)
    if any(each.role is Role.LEADER for each in roster):
        return
    living = [each for each in roster if each.fate is not Fate.KILLED]
    eligible = _heirs([each for each in living if each.captor is None]) or _heirs(living)
    if not eligible:
        return
    best = min(map(_claim, eligible))
    tied = [each for each in eligible if _claim(each) == best]
    choices = {str(each.id): f"{each.name} ({_claim_in_words(each)})" for each in tied}
    prompt, rule = "These have an equal claim. Choose the new Leader.", "roster.new-leader"
    ids = tuple(each.id for each in tied)
    picked = yield from desk.pick(gang, "new-leader", rule, prompt, choices, fighters=ids)
    heir = desk.books.fighters[int(picked)]
    cause = f"{heir.name} is the new Leader of {desk.books.gangs[gang].name}"
    note = f"The best claim of {len(eligible)} eligible: {_claim_in_words(heir)}."
    desk.post(gang, rule, cause, Promoted(heir.id, Role.LEADER), note=note)


def _heirs(fighters: list[Member]) -> list[Member]:
    tiers = ([each for each in fighters if each.role in roles] for roles in _HEIRS)
    return next(filter(None, tiers), [])


def _claim(fighter: Member) -> tuple[int, int]:
    """The lowest is the best."""
    return fighter.profile.leadership, -fighter.advancements


def _claim_in_words(fighter: Member) -> str:
    advancements = counted(fighter.advancements, "Advancement")
    return f"{fighter.role.title()}, Leadership {fighter.profile.leadership}+, {advancements}"
