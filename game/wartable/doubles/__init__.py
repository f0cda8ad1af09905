"""Warhammer 40,000 Doubles: two teams of two fight five rounds on a flat table."""

from wartable.doubles.ruleset import Doubles

RULESET = Doubles()
