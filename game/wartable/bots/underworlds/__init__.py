"""How to play Underworlds well. Nothing here names a card, a fighter or a warband."""

from wartable.bots.underworlds.judge import Judge

__all__ = ["Judge"]
