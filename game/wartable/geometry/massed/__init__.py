"""Whole units of round bases on an open table: where they can go, and what they can see."""
