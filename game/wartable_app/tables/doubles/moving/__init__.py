"""The decisions that put a unit somewhere, on the controls in `tables.massed`."""

from collections.abc import Callable

from wartable.doubles.battle import Battle
from wartable.engine.requests import Decision
from wartable_app.tables.doubles.mode import Mode
from wartable_app.tables.doubles.moving.charging import Charging
from wartable_app.tables.doubles.moving.forming import Forming
from wartable_app.tables.doubles.moving.ordering import Ordering
from wartable_app.tables.doubles.moving.removing import Removing
from wartable_app.tables.doubles.moving.stepping import Deploying, Stepping
from wartable_app.tables.doubles.moving.stowing import Stowing
from wartable_app.tables.kit import Host

_Maker = Callable[[Host, Battle, Decision], Mode]
_STEPS: dict[str, _Maker] = {"deploy": Deploying, "movement": Ordering, "charge": Charging}


def _ordering(host: Host, battle: Battle, decision: Decision) -> Mode:
    return _STEPS.get(decision.about["step"], Stepping)(host, battle, decision)


KINDS: dict[str, _Maker] = {
    "formations": Stowing,
    "order": _ordering,
    "formation": Forming,
    "removal": Removing,
}
