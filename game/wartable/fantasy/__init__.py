"""The fantasy mass battle: two armies fight four rounds for quest cards."""

from wartable.fantasy.ruleset import Fantasy

RULESET = Fantasy()
