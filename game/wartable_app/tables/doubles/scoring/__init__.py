"""The mission on screen: its cards, its decisions, the score sheet and the Scorekeeper."""
