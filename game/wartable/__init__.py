"""Tabletop wargames with the rules enforced."""
