"""How far a characteristic can rise or fall. Each is named as a field of `Profile`."""

from wartable.campaign.books import Member
from wartable.campaign.fighter_changes import Altered
from wartable.engine.words import inches
from wartable.underhive.content import Profile

TITLES = {each: each.replace("_", " ").title() for each in Profile._fields} | {"move": "Movement"}

_TO_ROLL = {
    **dict.fromkeys(("weapon_skill", "ballistic_skill", "initiative"), (2, 6)),
    **dict.fromkeys(("leadership", "cool", "willpower", "intelligence"), (3, 12)),
}
"""The best and the worst that each number to roll can be."""
_MOST_GAINED = {"move": 2, "strength": 2, "toughness": 2, "wounds": 1, "attacks": 1}


def improved(fighter: Member, characteristic: str) -> Altered | None:
    """The change that makes it one better, or None if it is at its best."""
    now = getattr(fighter.profile, characteristic)
    if characteristic in _TO_ROLL:
        best, _ = _TO_ROLL[characteristic]
        return Altered(fighter.id, characteristic, -1) if now > best else None
    best = getattr(fighter.original, characteristic) + _MOST_GAINED[characteristic]
    return Altered(fighter.id, characteristic, 1) if now < best else None


def worsened(fighter: Member, characteristic: str) -> Altered | None:
    """The change that makes it one worse, or None if it is at its worst."""
    now = getattr(fighter.profile, characteristic)
    if characteristic in _TO_ROLL:
        _, worst = _TO_ROLL[characteristic]
        return Altered(fighter.id, characteristic, 1) if now < worst else None
    return Altered(fighter.id, characteristic, -1) if now > 1 else None


def cap_rule(characteristic: str) -> str:
    return "advance.best-targets" if characteristic in _TO_ROLL else "advance.best-amounts"


def shown(characteristic: str, number: int) -> str:
    """As on a card."""
    if characteristic == "move":
        return inches(number)
    return f"{number}+" if characteristic in _TO_ROLL else str(number)


def described(fighter: Member, change: Altered) -> str:
    """Such as "Weapon Skill 4+ to 3+", for a change that has yet to be made."""
    name = change.characteristic
    now = getattr(fighter.profile, name)
    return f"{TITLES[name]} {shown(name, now)} to {shown(name, now + change.amount)}"
