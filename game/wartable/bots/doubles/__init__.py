"""What the searching bots know about playing 40,000 Doubles."""

from wartable.bots.doubles.foresight import Foresight
from wartable.bots.doubles.judge import Judge, KeenJudge

__all__ = ["Foresight", "Judge", "KeenJudge"]
