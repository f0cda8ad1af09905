"""Which mode answers each kind of decision, and the table's keys."""

from collections.abc import Callable

from wartable.engine.requests import Decision
from wartable.underhive.battle import Battle
from wartable_app.actions import Keymap
from wartable_app.tables import open_board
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


def add_keys(keymap: Keymap) -> None:
    open_board.add_keys(keymap)
    keymap.add("underhive.turn-left", "Turn anticlockwise", "Q", repeats=True)
    keymap.add("underhive.turn-right", "Turn clockwise", "E", repeats=True)
    keymap.add("underhive.end", "End the activation, or give up a move", "Enter")
    keymap.add("underhive.turn", "Take the free turn", "V")
    keymap.add("underhive.twin-guns", "Fire both pistols, or one", "X")
    keymap.add("underhive.next-fighter", "Next Ready fighter", "N")


def mode_for(host: Host, battle: Battle) -> Mode:
    decision = host.decision
    if decision is None:
        mode, activation = setting_up.onlooker(host, battle), battle.state.activation
        mode.selected = activation.fighter if activation else None
        return mode
    found = setting_up.mode_for(host, battle, decision)
    return found or _KINDS.get(decision.kind, Picking)(host, battle, decision)
