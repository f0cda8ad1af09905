"""The part of the state that belongs to the scenario. None of it is secret."""

from dataclasses import dataclass, replace

FIGHTER_LISTS = ("defilers", "saboteurs", "captives", "freed", "rescuers", "escaped")
"""The fields of a mission that list fighters by id."""


@dataclass(slots=True)
class Mission:
    edges: tuple[str, ...] = ()
    """Each seat's side of the table, where it has one: north, east, south or west."""
    homes: tuple[int, ...] = ()
    """Each seat's own tile, by its place among the terrain's, where it has one."""
    strays: int = 0
    """How many fighters of a trapped gang were set up away from the centre."""
    purpose: str = ""
    """What earns a raid its bonus points."""
    quarry: str = ""
    """The fighter that a raid has come for."""
    alarm: bool = False
    caskets: tuple[str, ...] = ()
    """The caskets that a defender has put down, in the order placed, even once they are gone."""
    looted: int = 0
    """How many caskets of ammunition the attacker has opened."""
    sprung: bool = False
    """Whether the attacker has opened the trapped casket."""
    field_renown: int = 0
    """What the last gang on the table rolled for it."""
    defilers: tuple[str, ...] = ()
    """The fighters that have defiled a relic."""
    duds: tuple[str, ...] = ()
    """The caskets that were opened and found empty, but are still worth carrying off."""
    claimed: int = 0
    """How many caskets have been carried off."""
    head_start: int = 0
    """How many more ambushers act before the first defender."""
    saboteurs: tuple[str, ...] = ()
    """Who took each Wound off the target."""
    wrecked: bool = False
    wrecker: str = ""
    """The fighter that destroyed the target, unless it was given up."""
    captives: tuple[str, ...] = ()
    """The fighters that began the battle in chains."""
    cells: tuple[str, ...] = ()
    """The marker of each captive, even once it is gone."""
    freed: tuple[str, ...] = ()
    rescuers: tuple[str, ...] = ()
    """Each is named once for every captive that it freed."""
    escaped: tuple[str, ...] = ()
    """The captives that have got away."""

    def copy(self) -> "Mission":
        return replace(self)
