"""How to play Underworlds well. Nothing here names a card, a fighter or a warband."""

from wartable.bots.underworlds.foresight import look_ahead as Foresight
from wartable.bots.underworlds.judge import Judge
from wartable.bots.underworlds.keen import KeenJudge

__all__ = ["Foresight", "Judge", "KeenJudge"]
