"""Founding a gang for a skirmish."""

from wartable.underhive.lists.at_random import random_gang
from wartable.underhive.lists.limits import Fault, faults
from wartable.underhive.lists.roster import BUDGET, Hire, Roster, cost, gang_of

__all__ = ["BUDGET", "Fault", "Hire", "Roster", "cost", "faults", "gang_of", "random_gang"]
