"""The fantasy battle's modes are those of `massed.mode`, with its own units and quest cards."""

from collections.abc import Mapping
from typing import TypeAlias

from wartable.engine.options import Option
from wartable.fantasy.battle import Battle
from wartable.fantasy.state import Unit
from wartable_app.tables.fantasy.figures import Regiments
from wartable_app.tables.massed import mode, targeting
from wartable_app.tables.massed.figures import Figures

Spot: TypeAlias = mode.Spot[Unit]


class Mode(mode.Mode[Battle, Unit]):
    @staticmethod
    def figures_of(battle: Battle) -> Figures[Unit]:
        return Regiments(battle)

    def quests(self) -> Mapping[str, tuple[str, Option]]:
        """The deciding seat's quest cards that may be clicked, each with a verb and its answer."""
        return {}


class Deciding(mode.Deciding[Battle, Unit], Mode):
    pass


class Targeting(targeting.Targeting[Battle, Unit], Deciding):
    pass
