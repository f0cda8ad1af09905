"""A Doubles event: its teams, rounds, pairings and rankings."""
