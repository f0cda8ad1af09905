"""Hex grids and open tables: sight, distances and routes."""
