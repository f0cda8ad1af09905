"""What the searching bots know about playing Underhive."""

from wartable.bots.underhive.judge import Judge

__all__ = ["Judge"]
