"""The rulesets that exist. Each has a package of its name in every layer, loaded on first use."""

from importlib import import_module
from types import ModuleType
from typing import Any

from wartable.engine.ruleset import Ruleset

RULESETS = ("underworlds", "arena", "underhive", "fantasy", "doubles")


def part(layer: str, name: str) -> ModuleType:
    """A ruleset's package within a layer, such as "wartable.storage"."""
    key = str(name).strip().casefold()
    if key not in RULESETS:
        raise ValueError(f'There is no ruleset "{name}". There is: {", ".join(RULESETS)}.')
    return import_module(f"{layer}.{key}")


def ruleset(name: str) -> Ruleset[Any, Any, Any]:
    found: Ruleset[Any, Any, Any] = part("wartable", name).RULESET
    return found
