"""The decisions that put a unit somewhere, on the controls in `tables.massed`."""

from collections.abc import Callable

from wartable.engine.requests import Decision
from wartable.fantasy.battle import Battle
from wartable_app.actions import Keymap
from wartable_app.tables.fantasy.mode import Mode
from wartable_app.tables.fantasy.moving.deploying import Deploying
from wartable_app.tables.fantasy.moving.forming import Forming
from wartable_app.tables.fantasy.moving.ordering import Ordering
from wartable_app.tables.kit import Host
from wartable_app.tables.massed import handling

KINDS: dict[str, Callable[[Host, Battle, Decision], Mode]] = {
    "deploy": Deploying,
    "order": Ordering,
    "formation": Forming,
}


def add_keys(keymap: Keymap) -> None:
    handling.add_keys(keymap)
    keymap.add("fantasy.advance", "Advance", "V")
    keymap.add("fantasy.retreat", "Retreat, or stay in combat", "R")
    keymap.add("fantasy.hold", "Hold", "O")
    keymap.add("massed.suggest", "Suggest a place for the unit", "G")
