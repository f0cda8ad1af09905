"""One table for each ruleset, and the parts that they share."""
