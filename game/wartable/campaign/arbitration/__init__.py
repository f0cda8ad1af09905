"""What the Arbitrator does: Zones, Cycles, match-ups, the Showdown and the next Turf War."""
