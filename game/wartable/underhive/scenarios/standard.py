"""What a scenario decides before the battle, and what it shows of itself during it."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.engine.requests import Flow, Interlude
from wartable.geometry.plane import Shape
from wartable.underhive.battle import Battle
from wartable.underhive.scenarios.base import ScenarioRules
from wartable.underhive.scenarios.deployment import choose_edges, deploy_at_edges
from wartable.underhive.scenarios.zones import Zone
from wartable.underhive.state import Place


class Area(NamedTuple):
    """Ground that matters to one seat."""

    seat: int
    label: str
    shapes: tuple[Shape, ...]


class Mark(NamedTuple):
    """A piece or fighter that the scenario turns on."""

    id: str
    label: str


class Standard(ScenarioRules):
    def set_aside(self, battle: Battle) -> Interlude:
        """Before the crews are chosen, settle who can be in neither."""
        return ()

    def crew_limit(self, battle: Battle) -> Flow[int | None]:
        """The size of any crew whose role does not give one."""
        yield from ()
        return None

    def worth(self, battle: Battle, seat: int) -> int:
        """The credits that are compared to find the underdog."""
        crew = [each for each in battle.fighters if each.place is Place.WAITING]
        return sum([battle.card(each).cost for each in crew if each.seat == seat])

    def deploy(self, battle: Battle) -> Flow[dict[int, Zone]]:
        """Set up all but those who Infiltrate, and give each seat's deployment zone."""
        yield from choose_edges(battle)
        return (yield from deploy_at_edges(battle))

    def adopt(self, battle: Battle) -> None:
        """Take up the pieces that a position has put on the table, with no deployment."""

    def status(self, battle: Battle, seat: int | None) -> Sequence[str]:
        return ()

    def areas(self, battle: Battle) -> Sequence[Area]:
        return ()

    def marks(self, battle: Battle, seat: int | None) -> Sequence[Mark]:
        return ()


def rules_of(battle: Battle) -> Standard:
    assert isinstance(battle.rules, Standard)
    return battle.rules


def sides(battle: Battle) -> tuple[int, int]:
    """The attacker's seat and the defender's."""
    attacker = battle.state.attacker or 0
    return attacker, 1 - attacker
