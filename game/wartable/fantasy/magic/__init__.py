"""Casting, dispelling, and what spells do."""
