"""Everything that a battle is played with."""

from dataclasses import dataclass

from wartable.doubles.forces import Ability, Army, Weapon
from wartable.doubles.layouts import Layout
from wartable.doubles.mission.cards import Deck


@dataclass(frozen=True, slots=True, eq=False)
class Catalogue:
    """A game holds only the part that it uses."""

    weapons: dict[str, Weapon]
    abilities: dict[str, Ability]
    armies: dict[str, Army]
    layouts: dict[str, Layout]
    deck: Deck
