"""Datasheets, army lists and their limits."""
