"""Which mode answers each kind of decision, and the table's keys."""

from collections.abc import Callable

from wartable.doubles.battle import Battle
from wartable.engine.requests import Decision
from wartable_app.tables.doubles import moving
from wartable_app.tables.doubles.allocating import Allocating
from wartable_app.tables.doubles.attacking import attacking
from wartable_app.tables.doubles.mode import Mode
from wartable_app.tables.doubles.picking import ChoosingRole, Picking, Proposing
from wartable_app.tables.doubles.scoring import choosing
from wartable_app.tables.doubles.using import Dropping, Using
from wartable_app.tables.kit import Host

_KINDS: dict[str, Callable[[Host, Battle, Decision], Mode]] = {
    **dict.fromkeys(("shoot", "fight", "aim"), attacking),
    **dict.fromkeys(("group", "heal", "lethal"), Proposing),
    "role": ChoosingRole,
    "casualties": Allocating,
    **dict.fromkeys(("use", "ability"), Using),
    "token": Dropping,
    **choosing.KINDS,
    **moving.KINDS,
}


def mode_for(host: Host, battle: Battle) -> Mode:
    decision = host.decision
    if decision is None:
        return Mode(host, battle)
    return _KINDS.get(decision.kind, Picking)(host, battle, decision)
