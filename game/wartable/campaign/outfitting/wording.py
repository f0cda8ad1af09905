"""How wares, skills, fighters and refusals are named."""

from wartable.campaign.books import Member, Role
from wartable.campaign.content import Lists
from wartable.campaign.desk import cite
from wartable.errors import IllegalChoice
from wartable.underhive.lists.roster import name_of

NEEDS_HEIGHT = "needs multi-level terrain"


def no(rule: str, reason: str) -> IllegalChoice:
    return IllegalChoice(cite(rule), reason)


def ware_name(lists: Lists, ware: str) -> str:
    """A ware's or a skill's. Ammunition names its gun."""
    name = name_of(lists.catalogue, ware).removesuffix(" (campaign)")
    gun, _, mode = ware.partition("/")
    return f"{name} ({name_of(lists.catalogue, gun).lower()})" if mode else name


def needs_height(lists: Lists, ware: str) -> bool:
    perk = lists.catalogue.perks.get(ware)
    return perk is not None and perk.needs_height


def ware_label(lists: Lists, ware: str) -> str:
    """Its name where it is chosen, which warns of what does nothing on a flat table."""
    return ware_name(lists, ware) + f" ({NEEDS_HEIGHT})" * needs_height(lists, ware)


def role_title(role: str) -> str:
    return "Hired Gun" if role == Role.HIRED_GUN else role.capitalize()


def recruit_title(lists: Lists, recruit: str) -> str:
    return lists.hirelings[recruit].name if recruit in lists.hirelings else role_title(recruit)


def fighter_title(lists: Lists, fighter: Member) -> str:
    """Its type, or its trade if it is a Hanger-on or a Hired Gun."""
    hireling = fighter.role in (Role.HANGER_ON, Role.HIRED_GUN)
    return recruit_title(lists, fighter.hired_as) if hireling else role_title(fighter.role)


def a(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"
