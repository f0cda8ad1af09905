"""The points at which a scenario has a say in the battle."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from wartable.underhive.terrain import Kind, Marker

if TYPE_CHECKING:
    from wartable.engine.requests import Flow, Interlude
    from wartable.underhive.armoury import Wielded
    from wartable.underhive.battle import Battle
    from wartable.underhive.state import Fighter, Phase


class ScenarioRules:
    """Keeps nothing of its own: what it must remember goes in `state.mission`."""

    has_sides = False
    """Whether it needs an attacker and a defender."""
    has_sentries = False
    places_caskets = False
    rolls_crew_limit = False
    clearing = 0.0
    """How far round the centre there are no barricades, and only the defender's obstacles."""
    settles: tuple[str, ...] = ()
    """The parts of the mission that its deployment fills in, and that play depends on."""

    def opening_priority(self, battle: Battle) -> Interlude:
        """Set `state.priority` for the first round, or leave it None to have it rolled for."""
        return ()

    def priority_rolled(self, battle: Battle, faces: tuple[int, int]) -> Interlude:
        """After a Priority roll, with each seat's die."""
        return ()

    def readies(self, battle: Battle, fighter: Fighter) -> bool:
        return True

    def special_turn(self, battle: Battle) -> Flow[Phase] | None:
        """What happens in place of `state.turn`'s turn, if anything. It sets the next turn."""
        return None

    def activating(self, battle: Battle, fighter: Fighter) -> Interlude:
        """As an activation starts. It may lower `state.activation.left`."""
        return ()

    def acted(self, battle: Battle, fighter: Fighter) -> Interlude:
        """After each action of a fighter that is still on the table."""
        return ()

    def fired(self, battle: Battle, fighter: Fighter, gun: Wielded) -> Interlude:
        """After each ranged attack, and each pistol fired in close combat."""
        return ()

    def startled(self, battle: Battle, fighter: Fighter, by: Fighter) -> Interlude:
        """When a fighter is Engaged by an enemy, or Pinned by one's shot."""
        return ()

    def casualty(self, battle: Battle, fighter: Fighter, finished_off: bool) -> None:
        """When a fighter has gone Out of Action or fled."""

    def bars_opening(self, battle: Battle, fighter: Fighter) -> str:
        """Why this fighter may not open caskets, if it may not."""
        return ""

    def opened(self, battle: Battle, fighter: Fighter, casket: Marker) -> None:
        """When a casket has been opened, with the marker that it has become."""

    def is_portable(self, battle: Battle, marker: Marker) -> bool:
        return marker.kind in (Kind.CASKET, Kind.CACHE)

    def battered(self, battle: Battle, piece: Marker, by: Fighter, wounds: int) -> None:
        """When a marker, given as it was before, has lost some Wounds."""

    def locks_tactics(self, battle: Battle, seat: int) -> bool:
        return False

    def never_bottles(self, battle: Battle, seat: int) -> bool:
        return False

    def closing(self, battle: Battle) -> Interlude:
        """As each End phase starts."""
        return ()

    def reinforce(self, battle: Battle) -> Interlude:
        """At the close of each End phase, before the battle is checked for its end."""
        return ()

    def progress(self, battle: Battle) -> int:
        """A number that changes whenever a side gets nearer to the scenario's goal."""
        return 0

    def finish(self, battle: Battle) -> Interlude:
        """The battle is over: give the last points, and set `state.result`."""
        raise NotImplementedError

    def conceded(self, battle: Battle, seat: int) -> None:
        """What giving up costs, beyond the battle itself."""


Rules = TypeVar("Rules", bound=type[ScenarioRules])
KNOWN: dict[str, ScenarioRules] = {}


def scenario(name: str) -> Callable[[Rules], Rules]:
    def register(class_: Rules) -> Rules:
        KNOWN[name] = class_()
        return class_

    return register


def rules_named(name: str) -> ScenarioRules:
    return KNOWN[name]
