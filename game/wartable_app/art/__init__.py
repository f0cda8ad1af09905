"""Procedural pictures: type, glyphs, panels, tokens and grounds."""
