"""Making the battlefield: by the book, at random, or from a ready-made map."""

from wartable.underhive.building.phases import HANDLERS

__all__ = ["HANDLERS"]
