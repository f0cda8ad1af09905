"""Army lists from a few words."""

from wartable.doubles.lists import limits, outfits
from wartable.doubles.lists.rosters import Entry, Roster
from wartable.storage.doubles import kdc


def roster(faction, detachments, *units, limit=1000):
    """A unit is "datasheet[:size][>place it joins][+enhancement]"."""
    entries = []
    for unit in units:
        unit, _, enhancement = unit.partition("+")
        unit, _, joins = unit.partition(">")
        id_, _, size = unit.partition(":")
        groups = outfits.standard(
            kdc.codex(faction).sheets[id_], int(size) if size else None
        ).groups
        entries.append(Entry(id_, groups, enhancement, int(joins) if joins else None))
    return Roster("Test", faction, limit, tuple(detachments.split()), tuple(entries))


def marines(*units, detachments="gladius-task-force", limit=1000):
    return roster("adeptus-astartes", detachments, *units, limit=limit)


def necrons(*units, detachments="hand-of-the-dynasty", limit=1000):
    return roster("necrons", detachments, *units, limit=limit)


def broken(army):
    return [each.rule for each in limits.faults(kdc.codex(army.faction), army)]


ARMOUR, HONOUR, FIRE = (
    f"{each}-gladius-task-force"
    for each in ("artificer-armour", "the-honour-vehement", "fire-discipline")
)
SENTINELS = "enlivened-sentinels-upgrade-hand-of-the-dynasty"
TOOLS = "tools-of-dominion-upgrade-hand-of-the-dynasty"
