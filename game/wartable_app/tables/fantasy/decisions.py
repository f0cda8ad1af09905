"""Which mode answers each kind of decision, and the table's keys."""

from collections.abc import Callable

from wartable.engine.requests import Decision
from wartable.fantasy.battle import Battle
from wartable_app.tables.fantasy import moving
from wartable_app.tables.fantasy.allocating import Allocating
from wartable_app.tables.fantasy.attacking import Attacking
from wartable_app.tables.fantasy.casting import Casting, Dispelling, Enchanting
from wartable_app.tables.fantasy.charging import Charging
from wartable_app.tables.fantasy.mode import Mode
from wartable_app.tables.fantasy.picking import (
    Edging,
    Engaging,
    Joining,
    Picking,
    Questing,
    Queuing,
    Testing,
)
from wartable_app.tables.fantasy.placing import Aiming, Conjuring
from wartable_app.tables.kit import Host


def _spell_target(host: Host, battle: Battle, decision: Decision) -> Mode:
    return (Conjuring if decision.free else Enchanting)(host, battle, decision)


_KINDS: dict[str, Callable[[Host, Battle, Decision], Mode]] = {
    **dict.fromkeys(("edge", "flight"), Edging),
    **dict.fromkeys(("mulligan", "score", "discard"), Questing),
    **dict.fromkeys(("shoot", "overwatch", "fight"), Attacking),
    **moving.KINDS,
    "magic": Casting,
    "spell-target": _spell_target,
    "dispel": Dispelling,
    "template": Aiming,
    "charge": Charging,
    "courage": Joining,
    "combat": Engaging,
    "sequence": Queuing,
    "casualties": Allocating,
    "morale": Testing,
}


def mode_for(host: Host, battle: Battle) -> Mode:
    decision = host.decision
    if decision is None:
        return Mode(host, battle)
    return _KINDS.get(decision.kind, Picking)(host, battle, decision)
