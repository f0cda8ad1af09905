"""Re-rolls, by abilities and by Command Re-roll, and Insane Bravery."""

from wartable.doubles.battle import Battle
from wartable.doubles.powers.terms import Striking
from wartable.doubles.state import Model, Unit
from wartable.engine.requests import Flow


def rerolled(
    battle: Battle,
    unit: Unit,
    kind: str,
    faces: tuple[int, ...],
    *,
    need: int = 0,
    model: Model | None = None,
    attack: Striking | None = None,
    twin_linked: bool = False,
    critical: int = 0,
    sides: int = 6,
) -> Flow[tuple[int, ...]]:
    """The faces once they stand."""
    yield from ()
    return faces


def insane_bravery(battle: Battle, unit: Unit) -> Flow[bool]:
    yield from ()
    return False
