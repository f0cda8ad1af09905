"""The modes of Doubles are those of `massed.mode`, with its own units."""

from typing import TypeAlias

from wartable.doubles.battle import Battle
from wartable.doubles.state import Unit
from wartable_app.art import text
from wartable_app.tables.doubles import livery
from wartable_app.tables.doubles.figures import Squads
from wartable_app.tables.massed import mode, targeting
from wartable_app.tables.massed.figures import Figures

Spot: TypeAlias = mode.Spot[Unit]


class Mode(mode.Mode[Battle, Unit]):
    @staticmethod
    def figures_of(battle: Battle) -> Figures[Unit]:
        return Squads(battle)


class Deciding(mode.Deciding[Battle, Unit], Mode):
    pass


class Targeting(targeting.Targeting[Battle, Unit], Deciding):
    pass


def named(unit: Unit) -> text.Run:
    """A unit's name, for the prompt line."""
    return mode.named(unit, livery(unit.seat))
