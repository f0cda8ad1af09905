"""The army builder."""

from wartable_app.tables.fantasy.builder.screen import ArmyBuilder

__all__ = ["ArmyBuilder"]
