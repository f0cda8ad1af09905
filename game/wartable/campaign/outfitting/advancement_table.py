"""The Advancements that a fighter can buy, what they cost it, and why not."""

from collections.abc import Iterator
from typing import NamedTuple

from wartable.campaign.books import Books, Fate, Member, Role
from wartable.campaign.content import Lists
from wartable.campaign.desk import cite
from wartable.campaign.options import Advance
from wartable.campaign.outfitting import characteristics, skills
from wartable.campaign.outfitting.wording import no, ware_name
from wartable.errors import IllegalChoice

RANDOM_PRIMARY, CHOSEN_PRIMARY = "random-primary", "chosen-primary"
RANDOM_SECONDARY, RANDOM_ANY, PROMOTE = "random-secondary", "random-any", "promote-specialist"
BUYERS = (Role.LEADER, Role.CHAMPION, Role.JUVE, Role.SPECIALIST)


class Row(NamedTuple):
    title: str
    xp: int
    worth: int
    characteristics: tuple[str, ...] = ()


ROWS = {
    "will-or-intelligence": Row("Willpower or Intelligence", 3, 5, ("willpower", "intelligence")),
    "leadership-or-cool": Row("Leadership or Cool", 4, 10, ("leadership", "cool")),
    "initiative": Row("Initiative", 5, 10, ("initiative",)),
    "movement": Row("Movement", 5, 10, ("move",)),
    "ws-or-bs": Row("Weapon Skill or Ballistic Skill", 6, 20, ("weapon_skill", "ballistic_skill")),
    RANDOM_PRIMARY: Row("A random Primary skill", 6, 20),
    "strength-or-toughness": Row("Strength or Toughness", 8, 30, ("strength", "toughness")),
    CHOSEN_PRIMARY: Row("A chosen Primary skill", 9, 20),
    RANDOM_SECONDARY: Row("A random Secondary skill", 9, 35),
    "wounds-or-attacks": Row("Wounds or Attacks", 12, 45, ("wounds", "attacks")),
    PROMOTE: Row("Promotion to Champion, with a random Primary skill", 12, 40),
    RANDOM_ANY: Row("A random skill of any set", 15, 50),
}


class Choice(NamedTuple):
    answer: Advance
    label: str
    """Short, for use beneath its row's title. The answer's own label is whole."""
    refusal: IllegalChoice | None


class Prospect(NamedTuple):
    row: str
    title: str
    rule: str
    xp: int
    """With the surcharge."""
    surcharge: int
    worth: int
    choices: list[Choice]


def surcharge(fighter: Member) -> int:
    return 0 if fighter.role is Role.JUVE else 2 * fighter.advancements


def barred(fighter: Member) -> IllegalChoice | None:
    """Why it can buy nothing, whatever its Experience."""
    if fighter.role is Role.GANGER:
        return no("advance.ganger", f"{fighter.name} is a Ganger, and rolls on reaching 6 XP.")
    if fighter.role not in BUYERS:
        return no("advance.buy", "Hangers-on and Hired Guns gain no Advancements.")
    if fighter.captor is not None:
        return no("advance.buy", f"{fighter.name} is a captive.")
    if fighter.fate is not Fate.SERVING:
        return no("advance.buy", f"{fighter.name} is in no state to learn.")
    return None


def can_afford_any(fighter: Member) -> bool:
    cheapest = min(each.xp for each in ROWS.values())
    return not barred(fighter) and fighter.xp >= cheapest + surcharge(fighter)


def prospects(lists: Lists, books: Books, fighter: int) -> list[Prospect]:
    """Every row that is open to its type."""
    member = books.fighters[fighter]
    if member.role not in BUYERS:
        return []
    extra, found = surcharge(member), []
    for id_, row in ROWS.items():
        if id_ == PROMOTE and member.role is not Role.SPECIALIST:
            continue
        xp, rule = row.xp + extra, cite(f"advance.{id_}")
        closed, short = barred(member), None
        if member.xp < xp:
            sums = f" ({row.xp}, and {extra} for earlier Advancements)" * bool(extra)
            reason = f"That costs {xp} XP{sums}, and {member.name} has {member.xp}."
            short = no("advance.surcharge" if member.xp >= row.xp else rule, reason)
        choices = []
        for choice, label, refusal in _choices(lists, books, member, id_):
            whole = f"{member.name}: {_whole(id_, label)} ({xp} XP, value +{row.worth})"
            answer = Advance(fighter, id_, choice, label=whole)
            choices.append(Choice(answer, label, closed or refusal or short))
        found.append(Prospect(id_, row.title, rule, xp, extra, row.worth, choices))
    return found


def _whole(row: str, label: str) -> str:
    if ROWS[row].characteristics or row == CHOSEN_PRIMARY:
        return label
    return "promotion to Champion, with " * (row == PROMOTE) + f"a random {label} skill"


def _choices(
    lists: Lists, books: Books, fighter: Member, row: str
) -> Iterator[tuple[str, str, IllegalChoice | None]]:
    for each in ROWS[row].characteristics:
        title = characteristics.TITLES[each]
        if change := characteristics.improved(fighter, each):
            yield each, characteristics.described(fighter, change), None
        else:
            reason = f"{fighter.name}'s {title} can be no better."
            yield each, title, no(characteristics.cap_rule(each), reason)
    access = skills.access(lists, books, fighter.id, Role.CHAMPION if row == PROMOTE else None)
    if row == CHOSEN_PRIMARY:
        for skill, label in skills.labelled(lists, access.primary).items():
            known = no("skill.table", f"{fighter.name} already has {ware_name(lists, skill)}.")
            yield skill, label, known if skill in fighter.skills else None
    sets = {
        RANDOM_PRIMARY: access.primary,
        PROMOTE: access.primary,
        RANDOM_SECONDARY: access.secondary,
        RANDOM_ANY: tuple(lists.skills),
    }
    for each in sets.get(row, ()):
        title = each.capitalize()
        known = no("skill.table", f"{fighter.name} already has every {title} skill.")
        yield each, title, None if skills.unknown(lists, fighter, each) else known
