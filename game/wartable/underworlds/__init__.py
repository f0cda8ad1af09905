"""Warhammer Underworlds: Direchasm."""
