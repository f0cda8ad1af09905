"""The gang builder."""

from wartable_app.tables.underhive.builder.screen import GangBuilder

__all__ = ["GangBuilder"]
