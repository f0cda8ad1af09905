"""What the searching bots know about playing the fantasy battle."""

from wartable.bots.fantasy.foresight import Foresight
from wartable.bots.fantasy.judge import Judge, KeenJudge

__all__ = ["Foresight", "Judge", "KeenJudge"]
