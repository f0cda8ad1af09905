"""40,000 Doubles' share of the practice tools."""
