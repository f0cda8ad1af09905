"""Necromunda: Underhive, on flat Zone Mortalis tiles."""

from wartable.underhive.ruleset import Underhive

RULESET = Underhive()
