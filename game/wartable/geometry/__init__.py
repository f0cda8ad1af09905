"""Hex grids and line of sight."""
