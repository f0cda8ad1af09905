"""Which mode answers each kind of decision, and the table's keys."""

from collections.abc import Callable

from wartable.engine.requests import Decision
from wartable.underhive.battle import Battle
from wartable_app.tables.kit import Host
from wartable_app.tables.underhive import setting_up
from wartable_app.tables.underhive.acting import Acting
from wartable_app.tables.underhive.activating import Activating, Grouping
from wartable_app.tables.underhive.aiming import Aiming
from wartable_app.tables.underhive.brawling import Striking
from wartable_app.tables.underhive.mode import Mode
from wartable_app.tables.underhive.picking import Picking
from wartable_app.tables.underhive.quitting import Bottling, Fleeing
from wartable_app.tables.underhive.turning import Turning
from wartable_app.tables.underhive.walking import Moving

_KINDS: dict[str, Callable[[Host, Battle, Decision], Mode]] = {
    "activate": Activating,
    "group": Grouping,
    "action": Acting,
    "move": Moving,
    "shot": Aiming,
    "strike": Striking,
    "facing": Turning,
    "bottle": Bottling,
    "flee": Fleeing,
}


def mode_for(host: Host, battle: Battle) -> Mode:
    decision = host.decision
    if decision is None:
        mode, activation = setting_up.onlooker(host, battle), battle.state.activation
        mode.selected = activation.fighter if activation else None
        return mode
    found = setting_up.mode_for(host, battle, decision)
    return found or _KINDS.get(decision.kind, Picking)(host, battle, decision)
