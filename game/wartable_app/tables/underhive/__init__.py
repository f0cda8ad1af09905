"""The table for Underhive."""
