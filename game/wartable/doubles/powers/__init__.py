"""Abilities, army and detachment rules, enhancements and stratagems."""
