"""Positions and set-ups that are campaign battles."""

from dataclasses import replace

from tests.underhive.scenarios.stage import gang
from tests.underhive.table import position
from wartable.underhive.content import Arm, Backing, EquipmentSet, Service

HIRED_GUN = {"service": Service.HIRED_GUN, "title": "Hive Scum"}
HANGER_ON = {"service": Service.HANGER_ON, "title": "Slopper"}
TWO_SETS = {"other_sets": (EquipmentSet((Arm("shotgun"),), (), 130),)}


def campaign(*fighters, blues=(), reds=(), **details):
    """As `position`. `blues` and `reds` are fields of each gang's Backing."""
    return position(*fighters, backings=(Backing(**dict(blues)), Backing(**dict(reds))), **details)


def carded(entry, **fields):
    """One of `fighter`'s results, with changes to its card."""
    return replace(entry[0], **fields), entry[1]


def backed(letter, size=4, *, cards=(), caches=0, **backing):
    """As `gang`. `cards` has changes to the cards, by number."""
    plain = gang(letter, size, caches=caches)
    fighters = [replace(each, **dict(cards).get(n, {})) for n, each in enumerate(plain.fighters)]
    return replace(plain, fighters=tuple(fighters), backing=Backing(**backing))


def earned(fighter):
    return [each.rule.removeprefix("campaign.") for each in fighter.deeds for _ in range(each.xp)]
