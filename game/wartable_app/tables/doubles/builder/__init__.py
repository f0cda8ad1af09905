"""The army builder."""

from wartable_app.tables.doubles.builder.screen import ArmyBuilder

__all__ = ["ArmyBuilder"]
