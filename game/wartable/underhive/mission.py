"""The part of the state that belongs to the scenario. None of it is secret."""

from dataclasses import dataclass, replace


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
    """The caskets that a defender has filled, in the order placed, even once they are gone."""
    looted: int = 0
    """How many caskets of ammunition the attacker has opened."""

    def copy(self) -> "Mission":
        return replace(self)
