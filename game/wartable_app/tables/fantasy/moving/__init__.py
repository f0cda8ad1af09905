"""The decisions that put a unit somewhere, on the controls in `tables.massed`."""

from collections.abc import Callable

from wartable.engine.requests import Decision
from wartable.fantasy.battle import Battle
from wartable_app.tables.fantasy.mode import Mode
from wartable_app.tables.fantasy.moving.deploying import Deploying
from wartable_app.tables.fantasy.moving.forming import Forming
from wartable_app.tables.fantasy.moving.ordering import Ordering
from wartable_app.tables.kit import Host

KINDS: dict[str, Callable[[Host, Battle, Decision], Mode]] = {
    "deploy": Deploying,
    "order": Ordering,
    "formation": Forming,
}
