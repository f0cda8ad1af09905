"""Which mode answers each kind of decision, and what it is called."""

from collections.abc import Mapping
from types import MappingProxyType

from wartable.engine.requests import Decision, Roll
from wartable.underworlds.battle import Battle
from wartable.underworlds.options import PickFighter, PickHex, Route
from wartable_app.tables.kit import Host
from wartable_app.tables.underworlds.activation import Activating
from wartable_app.tables.underworlds.awaiting_dice import AwaitingDice
from wartable_app.tables.underworlds.choosing import Choosing, Shedding
from wartable_app.tables.underworlds.mode import Deciding, Mode
from wartable_app.tables.underworlds.picking import Deploying, Picking, Routing, Striking
from wartable_app.tables.underworlds.rerolling import Rerolling


class Decisions:
    """Those of combat and cards. A game's subclass adds the kinds of its own phases."""

    kinds: Mapping[str, tuple[type[Deciding], str]] = MappingProxyType(
        {
            "deploy": (Deploying, "deployment"),
            "activation": (Activating, "activation"),
            "action": (Activating, "extra action"),
            "move": (Routing, "move"),
            "charge": (Routing, "Charge"),
            "push": (Routing, "push"),
            "attack": (Striking, "attack"),
            "scything": (Striking, "attack"),
            "drive-back": (Picking, "attack"),
            "facing": (Picking, "scatter"),
            "scatter": (Picking, "scatter"),
            "reroll": (Rerolling, "re-roll"),
            "reaction": (Choosing, "reaction"),
            "discard": (Shedding, "discard"),
            "free-upgrade": (Choosing, "free upgrade"),
            "first-ability": (Choosing, "roll-off"),
            "power": (Choosing, "power step"),
        }
    )
    """The mode and the title of each. Any other is a "choice", answered as its options suit."""

    def mode_for(self, host: Host, battle: Battle) -> Mode:
        decision = host.decision
        if decision is None:
            waiting = host.view.decision
            return (AwaitingDice if waiting and waiting.kind == Roll.kind else Mode)(host, battle)
        if decision.kind in self.kinds:
            return self.kinds[decision.kind][0](host, battle, decision)
        on_board = any(isinstance(each, PickHex | PickFighter | Route) for each in decision.options)
        return (Picking if on_board else Choosing)(host, battle, decision)

    def title_of(self, decision: Decision) -> str:
        return self.kinds[decision.kind][1] if decision.kind in self.kinds else "choice"
