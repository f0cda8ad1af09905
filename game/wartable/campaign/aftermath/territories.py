"""The Special Territory table."""

from typing import NamedTuple


class Land(NamedTuple):
    """A kind of Special Territory."""

    kind: str
    name: str
    lowest: int
    highest: int
    text: str
    needs_height: bool = False

    @property
    def rule(self) -> str:
        return f"campaign.territory.{self.kind}"


_TABLE = (
    Land(
        "chem-pit",
        "Chem-pit",
        11,
        16,
        "At income a Ganger may work it for 2D6×10 credits. A double pays nothing and means a "
        "Lasting Injury roll.",
    ),
    Land(
        "settlement",
        "Settlement",
        21,
        23,
        "At income, take a free Juve if the gang has the Gangers for one, or else 10 credits.",
    ),
    Land(
        "mine-workings",
        "Mine Workings",
        24,
        26,
        "At income up to three Gangers or captives may dig for D6×10 credits each. A 1 pays "
        "nothing and puts a Ganger in recovery.",
    ),
    Land(
        "tunnel-network",
        "Tunnel Network",
        31,
        33,
        "Two of the crew may start off the table, and come up at a spot of your choice as the "
        "first round ends.",
    ),
    Land(
        "vent-network",
        "Vent Network",
        34,
        36,
        "Like a Tunnel Network, but for a spot at least 3″ up. It does nothing on a flat table.",
        needs_height=True,
    ),
    Land(
        "drinking-hole",
        "Drinking Hole",
        41,
        43,
        "At income it pays 10 credits for each point of Reputation, up to 80 credits.",
    ),
    Land(
        "guilder-contact",
        "Guilder Contact",
        44,
        46,
        "Captives sell for their full value, and your own fighters come home on a 4+ when sold.",
    ),
    Land("friendly-doc", "Friendly Doc", 51, 53, "A Medical Escort costs 10 credits less."),
    Land(
        "workshop",
        "Workshop",
        54,
        56,
        "Once after each battle, a trader may buy an item up to two rarer than the Availability.",
    ),
    Land(
        "gambling-den",
        "Gambling Den",
        61,
        63,
        "At income roll up to five D6, and earn ten times the total of the 1s to 4s. Three or "
        "more 5s and 6s lose the den.",
    ),
    Land(
        "spore-cave",
        "Spore Cave",
        64,
        66,
        "At income a Ganger may gather D6×10 credits. A 1 means spore sickness instead: a "
        "recovery that ends only on a 4+.",
    ),
)
TERRITORIES = {each.kind: each for each in _TABLE}


def territory_for(d66: int) -> Land:
    return next(each for each in _TABLE if each.lowest <= d66 <= each.highest)
